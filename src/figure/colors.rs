//! The colors of one board: the table that its cells index, and those of its lines and marks.

use std::sync::{Arc, OnceLock};

use crate::coloring::{Color, ColorSettings, NEIGHBORS_APART, Pair, Palette, SwatchSpec, Swatches};
use crate::error::{Error, Result};
use crate::limits;
use crate::options::{BareLook, DefectMark, PageColors, PanelSettings};
use crate::scene::{BARE, ColorIndex, DEFECT, FAULT, FIRST_SWATCH, OUTSIDE, Shades};
use crate::warning::{WarningKind, Warnings};

/// The red of faults.
const ALARM: Color = Color::hex(0xd7191c);
/// It parts pieces that are black and white.
const MIDDLE_GRAY: Color = Color::hex(0x808080);
/// How far the two tones of a bare board move from the page's color toward its text's. Steps near
/// black are harder to see, so a dark page needs more.
const BARE_ON_LIGHT: [f32; 2] = [0.02, 0.12];
const BARE_ON_DARK: [f32; 2] = [0.10, 0.18];
/// The same for the lines of `--grid`, and for the highlighted pieces of line art.
const HAIRLINE_TONE: f32 = 0.2;
const HIGHLIGHT_TONE: f32 = 0.16;
/// Pieces of a lower mean Oklab lightness get white outlines.
const DARK_PIECES: f32 = 0.45;
/// The defect keeps its usual color if that is this far, in CIEDE2000, from the pieces around it.
const DEFECT_DISTANCE: f32 = 15.0;
/// Otherwise it takes the first of some other colors that is this far from them.
const OTHER_DEFECT_DISTANCE: f32 = 12.0;

/// How much Oklab lightness each facet has over its piece, in the order of `Shade`.
const FACET_STEPS: [f32; 4] = [0.11, 0.045, -0.075, -0.15];
/// Facets of darker pieces start from this lightness, since nothing is seen of steps near black.
const DARKEST_FACETED: f32 = 0.2;

/// What decides a board's colors, besides its settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct ColorRequest {
    pub spec: SwatchSpec,
    pub mark: DefectMark,
    /// Whether a faded copy of each swatch is needed.
    pub faded: bool,
}

/// The colors as they are drawn: any simulated vision has been applied.
#[derive(Debug)]
pub(crate) struct BoardColors {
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
    pub outline: Color,
    pub hairline: Color,
    pub(super) warnings: Warnings,
}

impl BoardColors {
    pub(super) fn new(
        settings: &PanelSettings,
        page: &PageColors,
        request: ColorRequest,
    ) -> Result<Self> {
        let palette = &settings.coloring.palette;
        let paper = page.true_paper;
        let is_line_art = settings.style.style.is_line_art();
        let line_ink =
            is_line_art.then_some(if paper.is_dark() { Color::WHITE } else { Color::BLACK });
        let on_paper = line_ink.unwrap_or(if paper.is_dark() { Color::WHITE } else { Color::INK });
        let swatches = match line_ink {
            // Line art cannot fade, so the pieces that stand out are tinted instead.
            Some(ink) if request.faded => {
                Swatches::all(paper.toward(ink, HIGHLIGHT_TONE), request.spec)
            }
            Some(_) => Swatches::all(paper, request.spec),
            None => Swatches::new(&settings.coloring, request.spec)?,
        };
        let mut warnings = Warnings::default();
        if let Some(pair) = swatches.too_close {
            warnings.add(
                "palette",
                WarningKind::CloseColors,
                format!("{pair} are hard to tell apart; make one of them lighter or darker"),
            );
        }

        let closest = swatches.closest();
        if let Some(pair) = closest
            && pair.distance < NEIGHBORS_APART
            && swatches.too_close.is_none()
        {
            let message = format!(
                "neighbors may be {pair}, which look alike; choose a ‹+palette› with more range, or ‹+scheme=plain›"
            );
            warnings.add("palette", WarningKind::CloseColors, message);
        }

        let defect = match request.mark {
            DefectMark::Solid => settings
                .defect_color
                .or(line_ink)
                .unwrap_or_else(|| standing_out(&swatches, palette)),
            DefectMark::Empty if page.background.is_transparent() => Color::TRANSPARENT,
            DefectMark::Empty | DefectMark::Cross | DefectMark::Hatched => paper,
        };
        let mark = matches!(request.mark, DefectMark::Cross | DefectMark::Hatched)
            .then(|| settings.defect_color.unwrap_or(on_paper));
        // In line art, a defect that is left empty shows by its borders.
        if mark.is_none() && !(is_line_art && request.mark == DefectMark::Empty) {
            let closest = swatches.closest_to(defect);
            if closest.colors[1] == defect {
                return Err(Error::invalid(format!(
                    "the defect would be {defect}, like some of the pieces; choose another ‹+defect-color› or ‹+defect-mark›"
                )).about("defect-color"));
            }
            if closest.hides_a_cell() {
                let remedy = match request.mark {
                    DefectMark::Empty => "give ‹+defect-mark=cross›, or another ‹+background›",
                    _ if closest.colors[1].is_dark() => {
                        "give a light ‹+defect-color›, or ‹+defect-mark=cross›"
                    }
                    _ => "give a dark ‹+defect-color›, or ‹+defect-mark=cross›",
                };
                warnings.add(
                    "defect-color",
                    WarningKind::CloseColors,
                    format!("the defect is hard to tell from the pieces: {closest}; {remedy}"),
                );
            }
        }

        let mut table = vec![Color::WHITE; usize::from(FIRST_SWATCH)];
        table[usize::from(DEFECT)] = defect;
        table[usize::from(FAULT)] = ALARM;
        table[usize::from(OUTSIDE)] =
            if page.background.is_transparent() { Color::TRANSPARENT } else { paper };
        let tones = if paper.is_dark() { BARE_ON_DARK } else { BARE_ON_LIGHT };
        for (index, tone) in BARE.into_iter().zip(tones) {
            table[usize::from(index)] = match settings.bare {
                BareLook::Checkered => paper.toward(on_paper, tone),
                BareLook::Plain => paper,
            };
        }
        table.extend(&swatches.colors);
        if request.faded {
            table.extend(if is_line_art {
                vec![paper; swatches.colors.len()]
            } else {
                swatches.faded(paper)
            });
        }

        let see = |color| page.vision.see(color);
        let outline = settings
            .outline_color
            .or(line_ink)
            .unwrap_or_else(|| outline_color(&swatches, palette));
        Ok(Self {
            request,
            table: table.into_iter().map(see).collect(),

            shades: OnceLock::new(),
            closest,
            mark: mark.map(see),
            border: see(settings
                .border_color
                .or(line_ink)
                .unwrap_or_else(|| border_color(&swatches, palette, paper))),
            needs_parting: swatches.needs_parting,
            outline: see(outline),
            hairline: see(paper.toward(on_paper, HAIRLINE_TONE)),
            warnings,
            swatches,
        })
    }

    pub(crate) fn swatch_count(&self) -> usize {
        self.swatches.colors.len()
    }

    /// The swatches that the same pieces would get from another palette.
    pub(crate) fn swatches_from(
        &self,
        palette: Palette,
        settings: &PanelSettings,
    ) -> Result<Swatches> {
        Swatches::new(&ColorSettings { palette, ..settings.coloring.clone() }, self.request.spec)
    }

    pub(crate) fn swatch(&self, swatch: usize) -> Color {
        self.table[usize::from(FIRST_SWATCH) + swatch]
    }

    /// The table with the facets of each color.
    pub(crate) fn shades(&self) -> Arc<[Shades]> {
        let shades_of = |&color: &Color| {
            let lift = (DARKEST_FACETED - color.lightness()).max(0.0);
            let [lit, bright, dim, dark] = FACET_STEPS.map(|step| color.lightened(lift + step));
            [color, lit, bright, dim, dark]
        };
        self.shades.get_or_init(|| self.table.iter().map(shades_of).collect()).clone()
    }

    /// What is added to a swatch's index to fade it.
    pub(super) fn fade_offset(&self) -> ColorIndex {
        self.swatch_count() as ColorIndex
    }
}

/// The usual dark color. But where the border alone parts two pieces, it must show against all
/// colors, and then the page's own comes first.
fn border_color(swatches: &Swatches, palette: &Palette, paper: Color) -> Color {
    let usual = palette.background().unwrap_or(Color::INK);
    if !swatches.needs_parting {
        return usual;
    }
    let shortfall = |color: Color| (DEFECT_DISTANCE - swatches.closest_to(color).distance).max(0.0);
    [paper, usual, Color::WHITE, Color::INK, MIDDLE_GRAY]
        .into_iter()
        .min_by(|&a, &b| shortfall(a).total_cmp(&shortfall(b)))
        .unwrap_or(usual)
}

/// White on dark pieces or a dark page, and otherwise black.
fn outline_color(swatches: &Swatches, palette: &Palette) -> Color {
    let lightness: f32 = swatches.colors.iter().map(|color| color.lightness()).sum();
    let is_dark =
        palette.background().is_some() || lightness / (swatches.colors.len() as f32) < DARK_PIECES;
    if is_dark { Color::WHITE } else { Color::INK }
}

/// The usual dark color if it stands out from the pieces, and otherwise the color that does so most.
fn standing_out(swatches: &Swatches, palette: &Palette) -> Color {
    let usual = palette.background().unwrap_or(Color::INK);
    let distance = |color: Color| swatches.closest_to(color).distance;
    // Among a user's own colors, the user gets a warning and the choice.
    let is_lost = palette.is_builtin() && swatches.closest_to(usual).hides_a_cell();
    if distance(usual) >= DEFECT_DISTANCE && !is_lost {
        return usual;
    }
    // More candidates than a palette has colors, so that one of them is always free.
    let magentas = (0..limits::PALETTE_COLORS as u8).map(|step| Color::rgb(255, 0, 255 - step));
    let candidates = [Color::WHITE, Color::BLACK, ALARM].into_iter().chain(magentas);
    let shortfall = |color: Color| (OTHER_DEFECT_DISTANCE - distance(color)).max(0.0);
    candidates.min_by(|&a, &b| shortfall(a).total_cmp(&shortfall(b))).unwrap_or(usual)
}
