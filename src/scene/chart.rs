//! Names for the places on a board, for formats in which authors draw on top of the picture.

use std::fmt;
use std::sync::Arc;

use kurbo::Point;

use super::grid::Placement;

/// It draws nothing.
#[derive(Debug, Clone)]
pub(crate) struct Chart {
    pub placement: Placement,
    pub landmarks: Arc<dyn Landmarks>,
}

/// Few formats ask for them, so they are found only then.
pub(crate) trait Landmarks: fmt::Debug + Send + Sync {
    /// Each name, of letters, digits and hyphens, with its place in cells from the window's corner.
    fn list(&self) -> Vec<(String, Point)>;
}
