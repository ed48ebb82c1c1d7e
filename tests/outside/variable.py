"""Writes thin.ttf, a variable font that is Thin by default, and three static fonts to compare it with.

Its one letter, I, is a bar that gets wider with the weight.
"""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from fontTools.varLib.instancer import instantiateVariableFont

NAMES = [".notdef", "space", "I"]
WEIGHTS = {"Thin": 100, "Regular": 400, "Bold": 700, "Black": 900}

pen = TTGlyphPen(None)
pen.moveTo((50, 0))
for point in [(50, 700), (70, 700), (70, 0)]:
    pen.lineTo(point)
pen.closePath()
builder = FontBuilder(1000)
builder.setupGlyphOrder(NAMES)
builder.setupCharacterMap({32: "space", 73: "I"})
builder.setupGlyf({name: (pen if name == "I" else TTGlyphPen(None)).glyph() for name in NAMES})
builder.setupHorizontalMetrics({name: (120, 50) for name in NAMES})
builder.setupHorizontalHeader(ascent=800, descent=-200)
builder.setupNameTable(
    {"familyName": "Bars Thin", "styleName": "Regular", "typographicFamily": "Bars", "psName": "Bars-Thin"}
)
builder.setupOS2(usWeightClass=100, fsType=0)
builder.setupPost()
builder.setupFvar(
    [("wght", 100, 100, 900, "Weight")],
    [{"stylename": name, "location": {"wght": weight}} for name, weight in WEIGHTS.items()],
)
STILL, WIDER = (0, 0), (400, 0)
# The bar's four corners, and then the ends of its advance across and down.
deltas = [STILL, STILL, WIDER, WIDER, STILL, WIDER, STILL, STILL]
builder.setupGvar({".notdef": [], "space": [], "I": [TupleVariation({"wght": (0, 1, 1)}, deltas)]})
builder.save("thin.ttf")

collection = TTCollection()
for name in ["Black", "Bold", "Regular"]:
    font = instantiateVariableFont(TTFont("thin.ttf"), {"wght": WEIGHTS[name]})
    font["name"].setName(f"Bars-{name}", 6, 3, 1, 0x409)
    font["name"].removeNames(platformID=1)
    font.save(f"{name}.ttf")
    collection.fonts.append(TTFont(f"{name}.ttf"))
collection.save("all.ttc")
