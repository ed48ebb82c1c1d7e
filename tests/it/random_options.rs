//! The values that the random tests draw from. Every drawing option has some.

use triomino::Format;

use crate::common::SCHEMES;

const WILD: [&str; 14] = [
    "0",
    "-3",
    "NaN",
    "inf",
    "1e300",
    "9999999",
    "9999999in",
    "0.000001",
    "0.4",
    "1",
    "37.5",
    "3mm",
    "0.1pt",
    "2in",
];
pub const FORMATS: [Format; 8] = [
    Format::Eps,
    Format::Png,
    Format::Svg,
    Format::Pdf,
    Format::Tiff,
    Format::Tikz,
    Format::Gif,
    Format::Apng,
];

/// Options that leave the centers of the cells as they are.
pub const QUIET: &[(&str, &[&str])] = &[
    ("scheme", &SCHEMES),
    (
        "palette",
        &[
            "dusk",
            "grayscale",
            "ember",
            "okabe-ito",
            "red,blue,gold,teal,white,black,pink,navy,tan",
            "264653-2a9d8f-e9c46a-f4a261-e76f51-8ab17d-6d597a-b5179e",
        ],
    ),
    ("seed", &["0", "18446744073709551615"]),
    ("supertile-level", &["1"]),
    ("background", &["transparent", "black", "ivory"]),
    ("highlight", &["1-5", "level:2", "0-18446744073709551615,level:31"]),
    ("border", &["0", "1", "2"]),
    ("rgb", &["true"]),
    ("flat", &["true"]),
    ("standalone", &["true"]),
];

/// All other options, with values that people would give.
pub const LOUD: &[(&str, &[&str])] = &[
    ("cell", &["3", "12", "2mm", "7.5"]),
    ("width", &["300", "60mm"]),
    ("paper", &["74x105mm", "400x290px", "3x4in", "banner", "square"]),
    ("dpi", &["72", "150"]),
    ("max-height", &["500", "90mm"]),
    ("margin", &["0", "9", "1mm"]),
    ("bleed", &["0", "4", "3mm"]),
    ("border", &["0.4", "1", "0.5pt"]),
    ("font-size", &["9", "4pt"]),
    ("outline-width", &["0", "3", "1pt"]),
    ("outlines", &["auto", "1", "3", "31", "4294967295"]),
    ("outline-shape", &["supertile"]),
    ("level", &["0", "1"]),
    ("layout", &["poster", "centered", "full"]),
    ("layout", &["poster", "exhibit", "open"]),
    ("text-at", &["top-right", "bottom", "left"]),
    ("labels", &["number", "level"]),
    ("defect-mark", &["cross", "hatched", "empty"]),
    ("defect-color", &["lime"]),
    ("border-color", &["gray"]),
    ("outline-color", &["red"]),
    ("simulate", &["gray", "protan"]),
    (
        "title",
        &[
            "",
            " ",
            "T",
            "A title\n\nof  some length, with Averyveryverylongword",
            "e\u{301}\u{200b}",
        ],
    ),
    ("caption", &["Caption", r"$\frac{4^k-1}{3}$ for \$\$ and $\sqrt{x}$"]),
    ("alt", &["<Alt> & text"]),
    ("font", &[FONT]),
    ("title-font", &[FONT]),
    ("title-size", &["20", "9pt"]),
    ("subtitle", &["A subtitle"]),
    ("credit", &["© <A & B>"]),
    ("text-color", &["navy"]),
    ("date", &["14 June"]),
    ("place", &["<Hall> & yard"]),
    ("section", &["Talks\nTilings\n\nFree", r"One\nTwo"]),
    ("link", &["example.org", "https://example.org/?a=1&b=$2", "javascript:void(0)"]),
    ("qr", &["true"]),
    ("logo", &[LOGO, LOGOS]),
    ("logo-size", &["20px", "6mm"]),
    ("style", &["rounded", "relief", "stripes", "line", "hatch", "halftone"]),
    ("spacing", &["0", "2", "15%", "100%"]),
    ("radius", &["0", "1mm", "50%"]),
    ("graded", &["1", "2.5", "none"]),
    ("max-arm", &["1", "3", "4", "1024"]),
    ("exact-colors", &["true"]),
    ("landscape", &["true"]),
    ("crop-marks", &["true"]),
    ("locate", &["true"]),
    ("inset", &["true"]),
    ("facts", &["true"]),
    ("axes", &["true"]),
    ("legend", &["true"]),
    ("text-as-paths", &["true"]),
    ("one-based", &["true"]),
    ("coordinates", &["chess"]),
    ("grid", &["true", "false"]),
    ("bare", &["plain", "checkered", "diagonals"]),
    ("math", &["true"]),
    ("gray", &["true"]),
    ("cmyk", &["", "", "", "", "", PROFILE]),
    ("split-onto", &["a4", "100x80mm"]),
    ("overlap", &["0", "5mm"]),
];

/// What the pieces may show. Those refuse much of the rest, so they have cases of their own.
pub const IMAGES: &[(&str, &[&str])] = &[
    ("image", &[PHOTO, PHOTO, LOGO]),
    ("lettering", &["7", "Two words", "e\u{301}\\n$x$"]),
    ("max-pieces", &["40", "300", "2000"]),
];

/// Values that are mostly refused. A case has at most one, since the first refusal hides the rest.
pub const HOSTILE: &[(&str, &[&str])] = &[
    ("cell", &WILD),
    ("width", &WILD),
    ("paper", &["1x1px", "1x9999999px", "0.001x3mm", "9999999x9999999in"]),
    ("dpi", &["0", "1", "100000", "4294967295"]),
    ("margin", &WILD),
    ("bleed", &WILD),
    ("max-height", &WILD),
    ("border", &WILD),
    ("font-size", &WILD),
    ("outline-width", &WILD),
    ("spacing", &WILD),
    ("radius", &WILD),
    ("overlap", &WILD),
    ("title-size", &WILD),
    ("logo-size", &WILD),
    ("graded", &WILD),
    ("max-arm", &WILD),
    ("max-pieces", &WILD),
    ("level", &["30", "99"]),
    ("supertile-level", &["0", "3", "31"]),
    ("palette", &["red,blue", "red", PALETTE]),
];

pub const FONT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/random.ttf");
/// Reading it takes long, so few cases do.
pub const PROFILE: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/random.icc");
pub const PHOTO: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/random.jpg");
pub const PALETTE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/palette.gpl");
pub const LOGO: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/logo.svg");
const LOGOS: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/samples/logo.svg\n\n",
    env!("CARGO_MANIFEST_DIR"),
    "/samples/logo.svg"
);
