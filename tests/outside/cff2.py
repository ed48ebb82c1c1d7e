"""Writes cff2.otf: a font with CFF2 outlines, whose one letter, A, is a triangle."""

from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString

names = [".notdef", "space", "A"]
triangle = [50, 0, "rmoveto", 500, 0, -250, 700, "rlineto"]
font = FontBuilder(1000, isTTF=False)
font.setupGlyphOrder(names)
font.setupCharacterMap({32: "space", 65: "A"})
font.setupNameTable({"familyName": "Triangle", "styleName": "Regular"})
font.setupCFF2({name: T2CharString(program=triangle if name == "A" else []) for name in names})
font.setupHorizontalMetrics({name: (600, 50) for name in names})
font.setupHorizontalHeader(ascent=800, descent=-200)
font.setupOS2(fsType=0)
font.setupPost()
font.save("cff2.otf")
