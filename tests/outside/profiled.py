"""Writes logos that carry the profiles in the folder that it is given."""

import base64
import sys
from pathlib import Path

from PIL import Image


def save(name, mode, left, right, profile, **options):
    image = Image.new(mode, (480, 240), left)
    image.paste(right, (240, 0, 480, 240))
    if profile:
        options["icc_profile"] = Path(sys.argv[1], f"{profile}.icc").read_bytes()
    image.save(name, quality=100, **options)


GREEN, BLACK = (255, 0, 255, 0), (0, 0, 0, 255)
save("wide.png", "RGB", (150, 90, 60), (0, 0, 0), "rommrgb")
save("adobe.jpg", "RGB", (60, 160, 90), (0, 0, 0), "a98")
save("gray.png", "L", 90, 0, "sgray")
save("inks.jpg", "CMYK", GREEN, BLACK, "default_cmyk")
save("progressive.jpg", "CMYK", GREEN, BLACK, "default_cmyk", progressive=True)
save("bare.jpg", "CMYK", GREEN, BLACK, None)
data = base64.b64encode(Path("wide.png").read_bytes()).decode()
Path("within.svg").write_text(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1">'
    f'<image width="2" height="1" href="data:image/png;base64,{data}"/></svg>'
)
