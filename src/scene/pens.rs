//! How wide the lines of a board are, and which of them are large enough to draw.

use super::draft::{Draft, Painted};
use super::model::Mesh;
use super::pattern::{Pattern, Recursion};
use super::{Layout, OutlineShape, Outlines, Pen};
use crate::tiling::Window;

/// The most levels that `--outlines` draws by itself: the eye tells no more weights apart.
const AUTO_LEVELS: u32 = 5;

pub(super) struct Pens {
    pub border: Option<Pen>,
    /// From the finest to the heaviest.
    pub outlines: Vec<Mesh>,
    /// For the outer edge.
    pub frame: Option<Pen>,
    /// For a split or a square that is pointed out.
    pub accent: Pen,
}

impl Draft<'_> {
    /// The pens for `view` at `cell` pixels a cell.
    pub(super) fn pens(&self, painted: &Painted<'_>, view: Window, cell: f64) -> Pens {
        let border = self.border(cell).map(|width| Pen { width, color: self.theme.border });
        let thin = border.map_or(0.0, |pen| pen.width);
        let span = f64::from(view.longer_side()) * cell;
        // It may hide a third of a large cell, and whole cells where they are specks.
        let natural = (span / 105.0).max(3.0 * thin).min((cell / 3.0).max(span / 150.0));
        let heaviest = self
            .options
            .outline_width
            .map_or_else(|| self.units.line(natural), |width| self.units.of(width));
        let accent = Pen { width: heaviest, color: painted.inks.outline };
        let outlines = self.outlines(painted, view, cell, accent, thin);
        let frame = outlines
            .last()
            .map(|mesh| mesh.pen)
            .filter(|_| painted.panel.heading.is_none())
            .or(border);
        Pens { border, outlines, frame, accent }
    }

    fn border(&self, cell: f64) -> Option<f64> {
        let units = self.units;
        let Some(width) = self.options.border.map(|width| units.of(width)) else {
            // Lines grow more slowly than cells, and vanish before they would darken the picture.
            // Viewers thicken hairlines when they show a whole poster, so there they vanish sooner.
            let is_poster = self.options.layout.is_some_and(|layout| layout != Layout::Figure);
            return (cell
                >= if is_poster { units.at_least(20.0, 16.0) } else { units.at_least(10.0, 5.0) })
            .then(|| units.line((cell / 28.0).min(cell.sqrt() * units.dpi.sqrt() / 36.0)));
        };
        if width > cell / 2.0 {
            self.warn(&format!(
                "a border of {} would cover most of a cell of {}, so it is left out; give a thinner --border or larger cells",
                units.show(width),
                units.show(cell)
            ));
            return None;
        }
        (width > 0.0).then_some(width)
    }

    fn outlines(
        &self,
        painted: &Painted<'_>,
        view: Window,
        cell: f64,
        heaviest: Pen,
        border: f64,
    ) -> Vec<Mesh> {
        let (Some(wanted), Some(board)) = (painted.panel.outlines, painted.panel.tiling.board())
        else {
            return Vec::new();
        };
        let (units, k) = (self.units, board.k());
        if k == 0 || heaviest.width == 0.0 {
            return Vec::new();
        }
        // The first level whose squares are smaller than the view. The lines of earlier levels are
        // among its lines.
        let first = (k + 1).saturating_sub(view.order()).clamp(1, k);
        let side = |level: u32| f64::from(1u32 << (k - level)) * cell;
        let finest = units
            .line(1.5 * border)
            .max(if units.on_grid && border > 0.0 { border + 1.0 } else { 0.0 })
            .min(heaviest.width);
        let deepest = |last: u32, least: f64| {
            (first + 1..=last)
                .take_while(|&level| side(level) >= least)
                .last()
                .unwrap_or(first)
                .min(last)
        };
        let last = match wanted {
            Outlines::Auto => deepest(
                (first + AUTO_LEVELS - 1).min(k),
                units
                    .at_least(20.0, 8.0)
                    .max(10.0 * finest)
                    .max(cell * if view.order() > 3 { 4.0 } else { 2.0 }),
            ),
            Outlines::Levels(levels) => {
                let last = deepest(levels.min(k), units.at_least(4.0, 2.0).max(3.0 * finest));
                if last < levels.min(k) && painted.panel.heading.is_none() {
                    self.warn(&format!("outlines below level {last} are too fine to show, so they are left out; enlarge the picture, or give --outlines={last}"));
                }
                last
            }
        };
        let mut width = 0.0;
        let mesh = |level: u32| {
            let rise =
                if last <= first { 1.0 } else { f64::from(last - level) / f64::from(last - first) };
            let even = finest * (heaviest.width / finest).powf(rise);
            // Whole pixels must still differ from level to level, where there is room for that.
            width = if units.on_grid && rise < 1.0 {
                even.round().max(width + 1.0).min(heaviest.width)
            } else {
                even
            };
            let order = k - level;
            let pattern = match self.options.outline_shape {
                Some(OutlineShape::Supertile) => {
                    Pattern::Recursion(Recursion::whole(board.coarsened(order)))
                }
                _ => Pattern::Squares,
            };
            Mesh { pattern, order, pen: Pen { width, ..heaviest } }
        };
        (first.min(last)..=last).rev().map(mesh).collect()
    }
}
