//! The pieces of a picture with their colors, for a program that draws or plots them itself.

use std::sync::Arc;

use crate::coloring::Color;
use crate::figure::{Panel, PanelPieces};
use crate::scene::Tile;
use crate::tiling::{Cell, Triomino, Window};

/// One of the boards of a [`Picture`](crate::Picture).
///
/// ```
/// use triomino::{Board, Cell, Options, Picture};
///
/// let options = Options::new().set("palette", "red,gold,navy")?;
/// let picture = Picture::new(Board::new(2, Cell::new(0, 0))?, &options)?;
/// let colors: Vec<[u8; 3]> = picture.boards()[0].pieces().map(|(_, color)| color.to_rgb()).collect();
/// assert!(colors.len() == 5 && colors.contains(&[255, 0, 0]));
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct ColoredBoard {
    window: Window,
    pieces: PanelPieces,
    colors: Arc<[Color]>,
}

impl ColoredBoard {
    pub(super) fn of(panel: &Panel) -> Self {
        let (pieces, colors) = (panel.pieces.clone(), panel.colors.table.clone());
        Self { window: panel.content.view.window, pieces, colors }
    }

    /// The cells that it shows.
    pub fn window(&self) -> Window {
        self.window
    }

    pub(crate) fn is_graded(&self) -> bool {
        matches!(self.pieces, PanelPieces::Graded(_))
    }

    /// The one that is drawn on `cell`.
    pub(crate) fn tile_at(&self, cell: Cell) -> Option<Tile<'_>> {
        self.pieces.tiles(Window::of_block(cell, 0)).next()
    }

    /// Each L that has a cell in the window, with its color in sRGB: faded if it is not
    /// highlighted, and as any simulated vision or gray has it. They are computed as they are asked for.
    pub fn pieces(&self) -> impl Iterator<Item = (Triomino, Color)> + '_ {
        self.pieces.tiles(self.window).filter_map(|tile| {
            let piece = Triomino::new(tile.shape.as_l()?, tile.order, tile.layer);
            Some((piece, self.colors[usize::from(tile.color)]))
        })
    }
}
