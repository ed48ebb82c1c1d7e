//! The little that settings need to know of a board.

use super::{Board, Region, Tiles, Tiling, Window};

/// What is known of a board before it is tiled, which is all that its settings depend on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct BoardSummary {
    pub extent: Window,
    /// The levels of the recursion that tiles it, if one does.
    pub k: Option<u32>,
    /// It lacks a quadrant of that recursion's board.
    pub is_chair: bool,
    pub tiles: Tiles,
}

impl BoardSummary {
    /// That of a whole rectangle that is tiled by Ls.
    pub(crate) fn new(extent: Window, k: Option<u32>) -> Self {
        Self { extent, k, is_chair: false, tiles: Tiles::L }
    }
}

impl Board {
    pub(crate) fn summary(self) -> BoardSummary {
        BoardSummary::new(self.extent(), Some(self.k()))
    }
}

impl Tiling {
    pub(crate) fn summary(&self) -> BoardSummary {
        let k = self.recursion().map(|board| board.k());
        BoardSummary {
            extent: self.extent(),
            k,
            is_chair: self.chair.is_some(),
            tiles: self.tiles(),
        }
    }
}

impl Region {
    pub(crate) fn summary(&self) -> BoardSummary {
        let k = self.as_chair().map(|board| board.k());
        BoardSummary { extent: self.extent(), k, is_chair: k.is_some(), tiles: self.tiles() }
    }
}
