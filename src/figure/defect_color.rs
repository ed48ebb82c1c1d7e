//! The color of the defect, which must stand out from all that lies around it.

use crate::coloring::{Color, ColorSettings, FROM_DEFECT, Medium, Pair, Swatches};
use crate::error::{Error, Result};
use crate::limits;
use crate::options::{DefectMark, PanelSettings};
use crate::warning::{WarningKind, Warnings};

/// The red of faults.
pub(super) const ALARM: Color = Color::hex(0xd7191c);
/// In CIEDE2000, the defect's color differs this much even from pieces that lie far from it.
const FROM_FAR_PIECES: f32 = 2.0;

/// What a defect may have around it.
pub(super) struct Surroundings<'a> {
    /// The nearest pieces, faded or not, and any bare cells.
    pub near: Vec<Color>,
    pieces: &'a [Color],
    medium: &'a Medium,
}

/// The defect's color if that is not ours to choose, so that the pieces must keep away from it.
pub(super) fn given(settings: &PanelSettings, mark: DefectMark) -> Option<Color> {
    match mark {
        DefectMark::Solid => settings.defect_color.filter(|_| settings.is_typed("defect-color")),
        DefectMark::Empty => Some(settings.coloring.paper),
        DefectMark::Cross | DefectMark::Hatched => None,
    }
}

/// A color that is kept free for the defect, where the pieces could leave none that suits it.
pub(super) fn reserved(coloring: &ColorSettings, shows_page: bool) -> Option<Color> {
    if shows_page && coloring.paper.is_dark() {
        Some(Color::WHITE)
    } else {
        coloring.is_gray().then_some(Color::INK)
    }
}

impl<'a> Surroundings<'a> {
    /// The pieces alone, unfaded.
    pub(super) fn among(swatches: &'a Swatches, settings: &'a PanelSettings) -> Self {
        Self {
            near: swatches.near_defect().to_vec(),
            // An image may have any color somewhere.
            pieces: if swatches.are_of_image() { swatches.near_defect() } else { &swatches.colors },
            medium: &settings.coloring.medium,
        }
    }

    /// Refuses a `color` that was given to the defect and that pieces have too, and warns of one like theirs.
    pub(super) fn check(
        &self,
        color: Color,
        mark: DefectMark,
        warnings: &mut Warnings,
    ) -> Result<()> {
        if self.pieces.contains(&color) {
            return Err(Error::invalid(format!(
                "the defect would be {color}, like some of the pieces; choose another ‹+defect-color› or ‹+defect-mark›"
            )).about("defect-color"));
        }
        if let Some(pair) = self.hiding(color) {
            let remedy = match mark {
                DefectMark::Empty => "give ‹+defect-mark=cross›, or another ‹+background›",
                _ if pair.colors[1].is_dark() => {
                    "give a light ‹+defect-color›, or ‹+defect-mark=cross›"
                }
                _ => "give a dark ‹+defect-color›, or ‹+defect-mark=cross›",
            };
            let message = format!("the defect is hard to tell from the pieces: {pair}; {remedy}");
            warnings.add("defect-color", WarningKind::CloseColors, message);
        }
        Ok(())
    }

    /// `color` and the color near it that hides it, if one does.
    fn hiding(&self, color: Color) -> Option<Pair> {
        let pairs = self.near.iter().map(|&other| self.medium.pair([color, other]));
        pairs.filter(|pair| pair.hides_a_cell()).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// A template's color or the usual dark one if it stands out, and otherwise the first that does.
    /// In an image, white would glare like a dead pixel, so there the darkest gray comes first.
    pub(super) fn standing_out(&self, settings: &PanelSettings, is_in_image: bool) -> Color {
        let usual = settings.coloring.palette.background().unwrap_or(Color::INK);
        // More candidates than a palette has colors, so that one of them is always free.
        let magentas = (0..limits::PALETTE_COLORS as u8).map(|step| Color::rgb(255, 0, 255 - step));
        let grays = (1..16).map(|step| Color::rgb(16 * step, 16 * step, 16 * step));
        let candidates = (settings.defect_color.into_iter())
            .chain([Color::INK].into_iter().chain(grays.clone()).filter(|_| is_in_image))
            .chain([usual, Color::INK, Color::WHITE, Color::BLACK, ALARM])
            .chain(magentas)
            .chain(grays);
        let mut best = (f32::MIN, usual);
        for color in candidates {
            let is_lost = self.hiding(color).is_some()
                || self.medium.clearance(color, self.pieces) < FROM_FAR_PIECES;
            let clearance = self.medium.clearance(color, &self.near).min(FROM_DEFECT)
                - if is_lost { FROM_DEFECT } else { 0.0 };
            if clearance >= FROM_DEFECT {
                return color;
            }
            if clearance > best.0 {
                best = (clearance, color);
            }
        }
        best.1
    }
}
