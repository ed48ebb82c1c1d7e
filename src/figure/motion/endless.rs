//! The endless zoom: a graded tiling around the point a third of the way down and two thirds across
//! repeats when it is enlarged four times.
//!
//! On a board of side 1, that point is (1/3, 2/3), or in binary (0.0101..., 0.1010...). So it has the
//! same place in its square of side 1/4 as on the board, and enlarging by 4 about it takes each
//! supertile around it to the one that is two orders larger. Whether an L splits depends only on its
//! distance in arms, so the graded tiling repeats too.

use kurbo::Vec2;

use super::zoom::Zoom;
use super::{Motion, MotionPath};
use crate::error::{Error, Result};
use crate::figure::{Fact, Figure, describe};
use crate::options::{PanelSettings, Settings};
use crate::tiling::{Board, Cell, Tiling, Window};

/// The view is so many cells wide that no frame shows where the splitting ends, and the board is
/// larger still, so that its edge plays no part. Both orders are even, as the period is two.
const BOARD_ORDER: u32 = 30;
const VIEW_ORDER: u32 = 24;
const SIDE: u32 = 1 << BOARD_ORDER;
const DEFECT: Cell = Cell::new(SIDE / 3, 2 * SIDE / 3);
const PERIOD: f64 = 4.0;
/// Where the zoom leads, as shares of the width and the height of the board, and of every frame.
pub(super) const TARGET_SHARES: Vec2 = Vec2::new(2.0 / 3.0, 1.0 / 3.0);

pub(super) fn tiling() -> Tiling {
    Board::new(BOARD_ORDER, DEFECT).expect("the defect is on the board").into()
}

pub(super) fn view() -> Window {
    Window::of_block(DEFECT.block(VIEW_ORDER), VIEW_ORDER)
}

pub(super) fn zoom() -> Zoom {
    Zoom { target: (TARGET_SHARES * f64::from(SIDE)).to_point(), depth: PERIOD, is_endless: true }
}

/// Refuses whatever cannot repeat.
pub(super) fn check(motion: &Motion, settings: &Settings) -> Result<()> {
    if motion.path != MotionPath::Zoom || settings.options.reach().is_none() {
        return Err(Error::invalid(
            "only ‹path=zoom› with ‹graded› is endless; add those, or name a board with ‹+k›",
        ));
    }
    Ok(())
}

/// Replaces the words about the board that stands in for the endless one.
pub(super) fn describe(figure: &mut Figure, settings: &PanelSettings) {
    figure.title = "Endless triomino tiling".to_owned();
    figure.description = format!(
        "An endless zoom on a board that is tiled by Ls which get smaller toward one point. The pieces are colored {}.",
        settings.coloring.scheme.phrase()
    );
    let facts = [
        ("Board", "endless"),
        (describe::DEFECT_FACT, "⅓ down, ⅔ across"),
        ("Repeats", "at 4 times the size"),
    ];
    figure.facts = facts.map(|(name, value)| Fact { name, value: value.to_owned() }).into();
}
