//! Where a picture ends up: on a screen, in gray, or on a press. Colors are chosen by how they look there.

use std::sync::Arc;

use super::{Color, Pair, Press, Role, Vision};

#[derive(Debug, Clone, Default)]
pub(crate) struct Medium {
    pub is_gray: bool,
    pub press: Option<Arc<Press>>,
}

impl Medium {
    /// What becomes of an area of that color.
    pub(crate) fn look(&self, color: Color) -> Color {
        match (&self.press, self.is_gray) {
            (None, false) => color,
            (None, true) => Vision::Gray.see(color),
            (Some(press), false) => press.look_of(press.inks(color, Role::Area)),
            (Some(press), true) => {
                Vision::Gray.see(press.look_of(press.black_ink(color, Role::Area)))
            }
        }
    }

    /// What becomes of two colors.
    pub(crate) fn pair(&self, colors: [Color; 2]) -> Pair {
        let colors = colors.map(|color| self.look(color));
        Pair { colors, distance: Vision::Normal.distance(colors[0], colors[1]) }
    }

    /// The CIEDE2000 between `color` and the nearest of `others`.
    pub(crate) fn clearance(&self, color: Color, others: &[Color]) -> f32 {
        others.iter().map(|&other| self.pair([color, other]).distance).fold(f32::MAX, f32::min)
    }
}
