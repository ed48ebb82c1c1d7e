//! The colors of one board: the table that its cells index, and those of its lines and marks.

use std::sync::{Arc, OnceLock};

use super::defect_color::{self, ALARM, Surroundings};
use crate::coloring::{Color, FROM_DEFECT, Pair, SwatchSource, Swatches};
use crate::error::Result;
use crate::options::{BareLook, DefectMark, PageColors, PanelSettings};
use crate::scene::{BARE, ColorIndex, DEFECT, FAULT, FIRST_SWATCH, OUTSIDE, Shades};
use crate::styles::Tones;
use crate::warning::{WarningKind, Warnings};

/// It parts pieces that are black and white.
const MIDDLE_GRAY: Color = Color::hex(0x808080);
/// How far the two tones of a bare board move from the page's color toward its text's. Steps near
/// black are harder to see, so a dark page needs more.
const BARE_ON_LIGHT: [f32; 2] = [0.02, 0.12];
const BARE_ON_DARK: [f32; 2] = [0.10, 0.18];
/// The same for its three kinds of diagonals. In color, those still differ in lightness.
const DIAGONAL_TONES: [f32; 3] = [0.02, 0.16, 0.36];
const DIAGONAL_COLORS: [Color; 3] =
    [Color::hex(0xfbf3d5), Color::hex(0xa6cbe8), Color::hex(0xd9826b)];
/// The same for the lines of `--grid`, and for the highlighted pieces of line art.
const HAIRLINE_TONE: f32 = 0.2;
const HIGHLIGHT_TONE: f32 = 0.16;
/// Pieces of a lower mean Oklab lightness get white outlines.
const DARK_PIECES: f32 = 0.45;
/// A border that alone parts pieces is this far from them, in CIEDE2000, if any color is.
const BORDER_DISTANCE: f32 = 15.0;

/// How much Oklab lightness each facet has over its piece, in the order of `Shade`.
const FACET_STEPS: [f32; 4] = [0.11, 0.045, -0.075, -0.15];
/// Those of an image take only this share of the steps, or they would drown its detail.
const IMAGE_FACET_DEPTH: f32 = 0.8;
/// Facets of darker pieces start from this lightness, since nothing is seen of steps near black.
const DARKEST_FACETED: f32 = 0.2;

/// What decides a board's colors, besides its settings and its swatches.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ColorRequest {
    pub mark: DefectMark,
    /// Whether a faded copy of each swatch is needed.
    pub faded: bool,
    /// Some cells are bare, here or in another step of the proof.
    pub is_unfinished: bool,
}

impl ColorRequest {
    /// Whether some cells come near the page's color, since they are faded or bare.
    fn shows_page(self) -> bool {
        self.faded || self.is_unfinished
    }
}

/// The colors as they are drawn: any simulated vision has been applied.
#[derive(Debug)]
pub(crate) struct BoardColors {
    pub(super) source: SwatchSource,
    pub(super) request: ColorRequest,
    /// By [`ColorIndex`]. Any faded swatches follow the others.
    pub table: Arc<[Color]>,
    /// As they were before any simulated vision.
    pub swatches: Swatches,
    shades: OnceLock<Arc<[Shades]>>,
    /// The closest two colors that may be neighbors.
    pub closest: Option<Pair>,
    /// The color of a cross or of hatching on the defect's cell.
    pub mark: Option<Color>,
    pub border: Color,
    /// Some neighbors may have one color, so that a line or a space must part them.
    pub needs_parting: bool,
    /// Some pieces look like the page, so that a line must go around them.
    pub blends_with_page: bool,
    pub outline: Color,
    pub hairline: Color,
    pub tones: Option<Tones>,
    pub(super) warnings: Warnings,
}

impl BoardColors {
    pub(super) fn new(
        settings: &PanelSettings,
        page: &PageColors,
        source: &SwatchSource,
        request: ColorRequest,
    ) -> Result<Self> {
        let paper = settings.coloring.paper;
        let swatches = swatches_for(settings, source, request)?;
        let warnings = check_swatches(&swatches, settings, request.mark)?;
        let mut table = color_table(&swatches, settings, page, request);
        let tones =
            settings.tone_ink.map(|ink| in_one_ink(&mut table[FIRST_SWATCH.into()..], ink, paper));
        let outline = (settings.outline_color.or(line_ink(settings)))
            .unwrap_or_else(|| outline_color(&swatches, paper));
        let see = |color| page.vision.see(color);
        Ok(Self {
            source: source.clone(),
            request,
            tones: tones.map(|tones| Tones { ink: see(tones.ink), ..tones }),
            table: table.into_iter().map(see).collect(),
            shades: OnceLock::new(),
            closest: swatches.closest(),
            mark: mark_color(settings, request.mark).map(see),
            border: see(border_color(&swatches, settings)),
            needs_parting: swatches.needs_parting,
            blends_with_page: swatches.blends_with_page,
            outline: see(outline),
            hairline: see(paper.toward(ink_on_paper(settings), HAIRLINE_TONE)),
            warnings,
            swatches,
        })
    }

    pub(crate) fn swatch_count(&self) -> usize {
        self.swatches.colors.len()
    }

    pub(crate) fn swatch(&self, swatch: usize) -> Color {
        self.table[usize::from(FIRST_SWATCH) + swatch]
    }

    /// The table with the facets of each color.
    pub(crate) fn shades(&self) -> Arc<[Shades]> {
        let depth = if self.swatches.are_of_image() { IMAGE_FACET_DEPTH } else { 1.0 };
        let shades_of = |&color: &Color| {
            let lift = (DARKEST_FACETED - color.lightness()).max(0.0);
            let [lit, bright, dim, dark] =
                FACET_STEPS.map(|step| color.lightened(lift + depth * step));
            [color, lit, bright, dim, dark]
        };
        self.shades.get_or_init(|| self.table.iter().map(shades_of).collect()).clone()
    }

    /// What is added to a swatch's index to fade it.
    pub(super) fn fade_offset(&self) -> ColorIndex {
        self.swatch_count() as ColorIndex
    }
}

/// The one ink of line art.
fn line_ink(settings: &PanelSettings) -> Option<Color> {
    settings.style.is_line_art().then_some(settings.coloring.paper.plain_ink())
}

/// A color that shows on the page.
fn ink_on_paper(settings: &PanelSettings) -> Color {
    let usual = if settings.coloring.paper.is_dark() { Color::WHITE } else { Color::INK };
    line_ink(settings).unwrap_or(usual)
}

fn swatches_for(
    settings: &PanelSettings,
    source: &SwatchSource,
    request: ColorRequest,
) -> Result<Swatches> {
    let coloring = &settings.coloring;
    Ok(match (source, line_ink(settings)) {
        (SwatchSource::Image(swatches), _) => Swatches::clone(swatches),
        // Line art cannot fade, so the pieces that stand out are tinted instead.
        (&SwatchSource::Scheme(spec), Some(ink)) if request.faded => {
            Swatches::all(coloring.paper.toward(ink, HIGHLIGHT_TONE), spec)
        }
        (&SwatchSource::Scheme(spec), Some(_)) => Swatches::all(coloring.paper, spec),
        (&SwatchSource::Scheme(spec), None) => {
            let defect = defect_color::given(settings, request.mark)
                .or(defect_color::reserved(coloring, request.shows_page()));
            Swatches::new(coloring, spec, defect)?
        }
    })
}

/// Finds the given colors that are too much alike, among the pieces and against the defect.
fn check_swatches(
    swatches: &Swatches,
    settings: &PanelSettings,
    mark: DefectMark,
) -> Result<Warnings> {
    let mut warnings = Warnings::default();
    if let Some(pair) = swatches.too_close {
        warnings.add(
            "palette",
            WarningKind::CloseColors,
            format!("{pair} are hard to tell apart; make one of them lighter or darker"),
        );
    }
    let shows_by_borders = settings.style.is_line_art() && mark == DefectMark::Empty;
    if let Some(color) = defect_color::given(settings, mark).filter(|_| !shows_by_borders) {
        Surroundings::among(swatches, settings).check(color, mark, &mut warnings)?;
    }
    Ok(warnings)
}

/// The color of each [`ColorIndex`].
fn color_table(
    swatches: &Swatches,
    settings: &PanelSettings,
    page: &PageColors,
    request: ColorRequest,
) -> Vec<Color> {
    let paper = settings.coloring.paper;
    let empty = if page.background.is_transparent() { Color::TRANSPARENT } else { paper };
    let faded = match (request.shows_page(), settings.style.is_line_art()) {
        (false, _) => Vec::new(),
        (true, true) => vec![paper; swatches.colors.len()],
        (true, false) => swatches.faded(&settings.coloring),
    };
    let mut table = vec![Color::WHITE; usize::from(FIRST_SWATCH)];
    table[usize::from(DEFECT)] = match request.mark {
        DefectMark::Solid => solid_defect_color(swatches, &faded, settings, request),
        DefectMark::Empty => empty,
        DefectMark::Cross | DefectMark::Hatched => paper,
    };
    table[usize::from(FAULT)] = ALARM;
    table[usize::from(OUTSIDE)] = empty;
    for (index, color) in BARE.into_iter().zip(bare_tones(settings)) {
        table[usize::from(index)] = color;
    }
    table.extend(&swatches.colors);
    table.extend(faded.iter().filter(|_| request.faded));
    table
}

/// The color that was typed, or the picture's one ink, or else one that stands out.
fn solid_defect_color(
    swatches: &Swatches,
    faded: &[Color],
    settings: &PanelSettings,
    request: ColorRequest,
) -> Color {
    let one_ink =
        line_ink(settings).or(settings.tone_ink).filter(|_| settings.defect_color.is_none());
    if let Some(color) = defect_color::given(settings, DefectMark::Solid).or(one_ink) {
        return color;
    }
    let mut around = Surroundings::among(swatches, settings);
    around.near.extend(faded.iter().rev().take(swatches.near_defect().len()));
    if request.is_unfinished {
        around.near.extend(bare_tones(settings).into_iter().chain([settings.coloring.paper]));
    }
    around.standing_out(settings, swatches.are_of_image())
}

/// `None` unless the defect has a cross or hatching.
fn mark_color(settings: &PanelSettings, mark: DefectMark) -> Option<Color> {
    let coloring = &settings.coloring;
    let shows_on_paper = |&color: &Color| {
        settings.is_typed("defect-color")
            || coloring.medium.clearance(color, &[coloring.paper]) >= FROM_DEFECT
    };
    matches!(mark, DefectMark::Cross | DefectMark::Hatched)
        .then(|| settings.defect_color.filter(shows_on_paper).unwrap_or(ink_on_paper(settings)))
}

/// The colors of bare cells.
fn bare_tones(settings: &PanelSettings) -> [Color; 3] {
    let (paper, ink) = (settings.coloring.paper, ink_on_paper(settings));
    let [light, dark] = if paper.is_dark() { BARE_ON_DARK } else { BARE_ON_LIGHT };
    let has_one_ink =
        settings.style.is_line_art() || settings.coloring.is_exact || settings.tone_ink.is_some();
    match settings.bare {
        BareLook::Checkered => [light, dark, dark].map(|tone| paper.toward(ink, tone)),
        BareLook::Plain => [paper; 3],
        BareLook::Diagonals if has_one_ink => DIAGONAL_TONES.map(|tone| paper.toward(ink, tone)),
        BareLook::Diagonals => DIAGONAL_COLORS,
    }
}

/// Gives each of `swatches` the share of `ink` that makes `paper` as light as it is, and turns it
/// into that mixture, which pieces have that are too small for a shape.
fn in_one_ink(swatches: &mut [Color], ink: Color, paper: Color) -> Tones {
    let range = ink.lightness() - paper.lightness();
    let mix = |swatch: &mut Color| {
        if swatch.is_transparent() {
            return 0.0;
        }
        let strength =
            if range == 0.0 { 1.0 } else { (swatch.lightness() - paper.lightness()) / range };
        let strength = strength.clamp(0.0, 1.0);
        *swatch = paper.toward(ink, strength);
        f64::from(strength)
    };
    Tones { ink, strengths: swatches.iter_mut().map(mix).collect() }
}

/// The usual dark color. But where the border alone parts two pieces, it must show against all
/// colors, and then the page's own comes first.
fn border_color(swatches: &Swatches, settings: &PanelSettings) -> Color {
    let (coloring, on_paper) = (&settings.coloring, ink_on_paper(settings));
    let is_needed = swatches.needs_parting || swatches.blends_with_page;
    if let Some(color) =
        settings.border_color.filter(|_| settings.is_typed("border-color") || !is_needed)
    {
        return color;
    }
    // An image in exact colors gets no further ink.
    if swatches.are_of_image() && is_needed {
        return coloring.paper.clearest_of(swatches.colors.iter().copied()).unwrap_or(on_paper);
    }
    let usual = if swatches.blends_with_page {
        on_paper
    } else {
        coloring.palette.background().unwrap_or(Color::INK)
    };
    if !swatches.needs_parting {
        return usual;
    }
    let shortfall = |color: Color| {
        (BORDER_DISTANCE - coloring.medium.clearance(color, &swatches.colors)).max(0.0)
    };
    (settings.border_color.into_iter().chain(line_ink(settings)))
        .chain([coloring.paper, usual, Color::WHITE, Color::INK, MIDDLE_GRAY])
        .min_by(|&a, &b| shortfall(a).total_cmp(&shortfall(b)))
        .unwrap_or(usual)
}

/// White on dark pieces or a dark page, and otherwise black.
fn outline_color(swatches: &Swatches, paper: Color) -> Color {
    let lightness: f32 = swatches.colors.iter().map(|color| color.lightness()).sum();
    let is_dark = paper.is_dark() || lightness / (swatches.colors.len() as f32) < DARK_PIECES;
    if is_dark { Color::WHITE } else { Color::INK }
}
