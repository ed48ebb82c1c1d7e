//! How far apart colors are kept, in CIEDE2000, and the palette as it is fitted to the page.

use super::separate::{Obstacle, Room, TargetColor};
use super::{Color, ColorSettings, Vision};

/// Between colors that may be neighbors: the 4 that the manual promises, and some to spare.
const NEIGHBORS: f32 = 4.2;
/// In gray, a scheme's values and the classes share one axis. So all classes together get the first
/// distance, and each at least the second.
const GRAY_CLASSES: f32 = 9.0;
const GRAY_NEIGHBORS: f32 = 2.5;
/// Grays that stand for a palette's colors share the first distance, and each takes at most the second.
const GRAY_RANGE: f32 = 55.0;
const AMPLE_GRAYS: f32 = 12.0;
/// From the page. A derived shade is one of many, a palette's own color covers more of the board,
/// and an exact one often stands alone between gaps. Gray has less room.
const SHADE_FROM_PAGE: f32 = 6.0;
const COLOR_FROM_PAGE: f32 = 10.0;
const EXACT_FROM_PAGE: f32 = 15.0;
const GRAY_FROM_PAGE: f32 = 7.0;
/// Between the defect and the pieces around it.
pub(crate) const FROM_DEFECT: f32 = 12.0;
const GRAY_FROM_DEFECT: f32 = 18.0;
/// An ink that is lost on the page turns from light to dark, or back, around this Oklab lightness.
const MIDDLE_INK: f32 = 0.62;

impl ColorSettings {
    /// Whether only lightness tells the pieces apart.
    pub(crate) fn is_gray(&self) -> bool {
        self.medium.is_gray || self.palette.is_gray()
    }

    /// With the palette that the schemes draw from on this page and in this medium.
    pub(crate) fn with_fitted_palette(self) -> Self {
        let (palette, page) = (&self.palette, self.page_obstacle(false));
        let is_clear = |color: Color| self.medium.clearance(color, &[page.color]) >= page.distance;
        let fitted = match (self.is_exact, self.keeps_colors) {
            (_, true) => palette.clone(),
            (true, false) if palette.is_builtin() => palette.retaining(is_clear),
            (true, false) => {
                let turned = |&ink: &Color| {
                    if is_clear(ink) {
                        ink
                    } else {
                        ink.lightened(2.0 * (MIDDLE_INK - ink.lightness()))
                    }
                };
                let inks: Vec<Color> = palette.colors().iter().map(turned).collect();
                palette
                    .recolored(self.room(vec![page]).separate(&TargetColor::each(&inks), NEIGHBORS))
            }
            (false, false) if self.medium.is_gray => {
                let grays: Vec<Color> =
                    palette.colors().iter().map(|&color| Vision::Gray.see(color)).collect();
                let distance = self.between_colors(grays.len());
                palette
                    .recolored(self.room(Vec::new()).separate(&TargetColor::each(&grays), distance))
            }
            (false, false) => palette.clone(),
        };
        Self { palette: fitted.on_page(self.paper), ..self }
    }

    pub(super) fn room(&self, obstacles: Vec<Obstacle>) -> Room<'_> {
        Room { medium: &self.medium, is_gray: self.is_gray(), obstacles }
    }

    /// Between `count` colors that each stand for one class.
    pub(super) fn between_colors(&self, count: usize) -> f32 {
        match self.is_gray() {
            true => (GRAY_RANGE / count as f32).clamp(GRAY_NEIGHBORS, AMPLE_GRAYS),
            false => NEIGHBORS,
        }
    }

    /// Between the shades of that many classes.
    pub(super) fn between_shades(&self, classes: usize) -> f32 {
        NEIGHBORS * class_spacing(self.is_gray(), classes)
    }

    pub(super) fn around_defect(&self) -> f32 {
        if self.is_gray() { GRAY_FROM_DEFECT } else { FROM_DEFECT }
    }

    /// The page, which derived shades or else the palette's colors keep away from.
    pub(super) fn page_obstacle(&self, is_for_shades: bool) -> Obstacle {
        // Steps near black are harder to see than CIEDE2000 says.
        let distance = if is_for_shades && !self.paper.is_dark() {
            SHADE_FROM_PAGE
        } else if self.is_gray() {
            GRAY_FROM_PAGE
        } else if self.is_exact {
            EXACT_FROM_PAGE
        } else {
            COLOR_FROM_PAGE
        };
        Obstacle::new(self.paper, distance)
    }
}

/// The share of their usual distance that the classes can keep.
pub(super) fn class_spacing(is_gray: bool, classes: usize) -> f32 {
    if is_gray { (GRAY_CLASSES / classes as f32).max(GRAY_NEIGHBORS) / NEIGHBORS } else { 1.0 }
}
