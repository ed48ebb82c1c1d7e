//! How a picture is cut into bands of rows.

use std::ops::{Range, RangeInclusive};

use super::pixels::snap;
use crate::scene::{Placement, Scene};

/// The strips that a picture is cut into, so that each can be drawn and compressed by itself. The
/// picture alone decides their bounds, never the number of threads.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Bands {
    picture_rows: usize,
    band_rows: usize,
    /// The first band starts this many rows above the picture.
    lead: usize,
    /// A row within a band, which cuts that band in two.
    cut: Option<usize>,
}

impl Bands {
    pub(super) fn new(scene: &Scene, band_rows: usize) -> Self {
        Self { picture_rows: scene.pixels().1 as usize, band_rows, lead: 0, cut: None }
    }

    /// Bands of `cells` rows of a board, as far as `allowed` has room for that many rows of pixels.
    /// They begin with the board's, so that many are alike from one picture of a gallery to the next.
    pub(super) fn along(
        scene: &Scene,
        board: Placement,
        cells: u32,
        allowed: RangeInclusive<usize>,
    ) -> Self {
        let Placement { view, origin, cell } = board;
        let rows = (cell * f64::from(cells)).round() as usize;
        let rows = rows.clamp(*allowed.start(), *allowed.end());
        let aligned = snap(origin.y - f64::from(view.window.first.row % cells) * cell);
        Self { lead: (-aligned).rem_euclid(rows as i64) as usize, ..Self::new(scene, rows) }
    }

    /// The same, with the band that holds the row `y` cut in two.
    pub(super) fn halved_at(self, y: f64) -> Self {
        let (rows, lead) = (self.band_rows as i64, self.lead as i64);
        let middle = (snap(y) + lead) / rows * rows + rows / 2 - lead;
        let cut = usize::try_from(middle).ok().filter(|row| (1..self.picture_rows).contains(row));
        Self { cut, ..self }
    }

    pub(crate) fn count(self) -> usize {
        (self.picture_rows + self.lead).div_ceil(self.band_rows) + usize::from(self.cut.is_some())
    }

    pub(crate) fn rows(self, band: usize) -> Range<usize> {
        let Some(cut) = self.cut else { return self.uncut_rows(band) };
        match (cut + self.lead) / self.band_rows {
            halved if band < halved => self.uncut_rows(band),
            halved if band == halved => self.uncut_rows(halved).start..cut,
            halved if band == halved + 1 => cut..self.uncut_rows(halved).end,
            _ => self.uncut_rows(band - 1),
        }
    }

    fn uncut_rows(self, band: usize) -> Range<usize> {
        let top = (band * self.band_rows).saturating_sub(self.lead);
        top..((band + 1) * self.band_rows - self.lead).min(self.picture_rows)
    }
}
