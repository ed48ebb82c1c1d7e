//! The built-in palettes. `NOTICE.md` has their makers' terms.

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Builtin {
    pub name: &'static str,
    pub credit: &'static str,
    pub colors: &'static [u32],
    /// The indexes of the colors that make a smooth ramp, from dark to light.
    pub ramp: &'static [usize],
    /// A dark page, for palettes that glow on one.
    pub background: Option<u32>,
}

const TOL: &str = "Paul Tol";
const BREWER: &str = "Cynthia Brewer, ColorBrewer";
const OURS: &str = "triomino";

const fn light(
    name: &'static str,
    credit: &'static str,
    colors: &'static [u32],
    ramp: &'static [usize],
) -> Builtin {
    Builtin { name, credit, colors, ramp, background: None }
}

const fn dark(name: &'static str, colors: &'static [u32], background: u32) -> Builtin {
    Builtin { name, credit: OURS, colors, ramp: &[0, 1, 2, 3, 4, 5], background: Some(background) }
}

#[rustfmt::skip]
pub(super) static BUILTINS: [Builtin; 14] = [
    light("tol-medium", TOL, &[0x6699cc, 0x004488, 0xeecc66, 0x994455, 0x997700, 0xee99aa], &[1, 3, 5, 2]),
    light("tol-contrast", TOL, &[0x004488, 0xddaa33, 0xbb5566], &[0, 2, 1]),
    light("tol-bright", TOL, &[0x4477aa, 0xee6677, 0x228833, 0xccbb44, 0x66ccee, 0xaa3377, 0xbbbbbb], &[5, 0, 4]),
    light("tol-vibrant", TOL, &[0xee7733, 0x0077bb, 0x33bbee, 0xee3377, 0xcc3311, 0x009988, 0xbbbbbb], &[1, 3, 0]),
    light("tol-muted", TOL, &[0xcc6677, 0x332288, 0xddcc77, 0x117733, 0x88ccee, 0x882255, 0x44aa99, 0x999933, 0xaa4499], &[1, 5, 0, 2]),
    light("okabe-ito", "Masataka Okabe and Kei Ito", &[0xe69f00, 0x56b4e9, 0x009e73, 0xf0e442, 0x0072b2, 0xd55e00, 0xcc79a7], &[4, 2, 3]),
    light("brewer-set2", BREWER, &[0x66c2a5, 0xfc8d62, 0x8da0cb, 0xe78ac3, 0xa6d854, 0xffd92f, 0xe5c494, 0xb3b3b3], &[2, 3, 1, 5]),
    light("brewer-ylgnbu", BREWER, &[0xffffcc, 0xa1dab4, 0x41b6c4, 0x2c7fb8, 0x253494], &[4, 3, 2, 1, 0]),
    light("grayscale", OURS, &[0x5e5e5e, 0x808080, 0xa4a4a4, 0xc9c9c9, 0xefefef], &[0, 2, 4]),
    light("dusk", OURS, &[0x27306b, 0x624a9e, 0xb2589a, 0xee7d7c, 0xfab77f, 0xfdeec6], &[0, 1, 2, 3, 4, 5]),
    light("lagoon", OURS, &[0x173463, 0x17618a, 0x1d949c, 0x62c0a0, 0xbadfa2, 0xfaf2c3], &[0, 1, 2, 3, 4, 5]),
    light("kiln", OURS, &[0x2b5578, 0x5fa8a0, 0xc9533a, 0xefb550, 0xf3e6c8], &[2, 3, 4]),
    dark("ember", &[0x2c1650, 0x701f6e, 0xbc325a, 0xec6a38, 0xf9b144, 0xfdf0b0], 0x0f0a1c),
    dark("aurora", &[0x1c1c58, 0x3b3a9c, 0x2f78c0, 0x22b3b0, 0x80e29c, 0xf0fbc0], 0x080b1c),
];
