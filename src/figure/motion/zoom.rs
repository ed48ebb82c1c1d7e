//! The zoom. The page is laid out for the first frame, and each frame then narrows the view within
//! the same bounds, so that nothing but the board moves.

use kurbo::{Point, Rect, Vec2};

use super::endless;
use super::endless::TARGET_SHARES;
use crate::coloring::Movement;
use crate::scene::{Placement, View};
use crate::tiling::{Cell, Window};

/// A zoom ends with this many cells across, but it always at least doubles their size.
const FINAL_CELLS: f64 = 8.0;
const LEAST_DEPTH: f64 = 2.0;

/// How a panel takes part in an animation.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Shot {
    Still,
    Wander,
    /// With the factor by which this frame enlarges the first.
    Zoom(Zoom, f64),
    /// With how far its image has emerged, from 0 to 1.
    Refinement(f64),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Zoom {
    /// What it closes in on, in cells from the board's corner.
    pub(super) target: Point,
    /// The factor by which it enlarges in all.
    pub(super) depth: f64,
    /// At that depth the picture is the first one again.
    pub(super) is_endless: bool,
}

impl Zoom {
    /// Toward the defect if that is in `view`, and otherwise toward the center.
    pub(super) fn toward(defect: Option<Cell>, view: Window) -> Self {
        let cells = match defect.filter(|&defect| view.contains(defect)) {
            Some(defect) => Window::of_block(defect, 0),
            None => view,
        };
        Self {
            target: View::from(cells).visible.center() + corner_of(cells),
            depth: (f64::from(view.longer_side()) / FINAL_CELLS).max(LEAST_DEPTH),
            is_endless: false,
        }
    }

    pub(super) fn shot(self, frame: u32, frame_count: u32) -> Shot {
        // The full depth of an endless zoom is the first frame of its next round.
        let steps = if self.is_endless { frame_count } else { frame_count - 1 };
        Shot::Zoom(self, self.depth.powf(f64::from(frame) / f64::from(steps)))
    }

    /// What is left of `start` when it is enlarged by `factor`.
    fn visible_part(self, start: Rect, factor: f64) -> Rect {
        let size = start.size() / factor;
        if self.is_endless {
            // The target has the same place on a page of any shape.
            let before = Vec2::new(TARGET_SHARES.x * size.width, TARGET_SHARES.y * size.height);
            return Rect::from_origin_size(self.target - before, size);
        }
        // One point stays in its place on the page. It is chosen to leave the target in the middle
        // at the end, as far as that keeps the view within `start`.
        let best = self.target + (self.target - start.center()) / (self.depth - 1.0);
        let fixed = Point::new(best.x.clamp(start.x0, start.x1), best.y.clamp(start.y0, start.y1));
        Rect::from_origin_size(fixed + (start.origin() - fixed) / factor, size)
    }
}

impl Shot {
    pub(crate) fn is_zoom(self) -> bool {
        matches!(self, Self::Zoom(..))
    }

    pub(crate) fn is_still(self) -> bool {
        matches!(self, Self::Still)
    }

    /// The factor by which this frame enlarges the first.
    pub(crate) fn enlargement(self) -> f64 {
        if let Self::Zoom(_, factor) = self { factor } else { 1.0 }
    }

    /// How far an image has emerged, from 0 to 1.
    pub(crate) fn refinement(self) -> f64 {
        if let Self::Refinement(progress) = self { progress } else { 1.0 }
    }

    /// What this frame shows within the bounds of the first frame's placement.
    pub(crate) fn narrow(self, first: Placement) -> Placement {
        let Self::Zoom(zoom, factor) = self else { return first };
        let whole = first.window();
        let visible = zoom.visible_part(first.view.visible + corner_of(whole), factor);
        // Rounding must not reach past the view. An endless zoom has its own, which `whole` need not hold.
        let limits = if zoom.is_endless { endless::tiling().extent() } else { whole };
        let cell_at = |x: f64, y: f64| {
            let row = (y as u32).clamp(limits.first.row, limits.last().row);
            Cell::new(row, (x as u32).clamp(limits.first.col, limits.last().col))
        };
        let touched = visible.expand();
        let window = Window::between(
            cell_at(touched.x0, touched.y0),
            cell_at(touched.x1 - 1.0, touched.y1 - 1.0),
        );
        let view = View { window, visible: visible - corner_of(window) };
        Placement::new(view, first.bounds().origin(), first.cell * factor)
    }

    pub(crate) fn movement(self) -> Movement {
        match self {
            Self::Still | Self::Refinement(_) => Movement::None,
            Self::Wander => Movement::Wander,
            Self::Zoom(zoom, factor) if zoom.is_endless => Movement::EndlessZoom(factor),
            Self::Zoom(_, factor) => Movement::Zoom(factor),
        }
    }
}

fn corner_of(window: Window) -> Vec2 {
    Vec2::new(window.first.col.into(), window.first.row.into())
}
