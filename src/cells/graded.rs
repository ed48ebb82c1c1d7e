//! The tiles of a graded tiling. They are few, so they need no grid.

use super::Fading;
use crate::scene::{FIRST_SWATCH, Tile};
use crate::tiling::{BigPiece, Board, Footprint, Matrix};

/// `swatches` has one for each piece. A highlight goes by the labels of `numbering`, if given.
pub(crate) fn graded_tiles(
    board: Board,
    pieces: &[BigPiece],
    swatches: &[u16],
    fading: Option<&Fading>,
    numbering: Option<&Matrix>,
) -> Vec<Tile<'static>> {
    let tile = |(big, &swatch): (&BigPiece, &u16)| {
        let piece = big.enlarged(board);
        Tile {
            shape: Footprint::L(big.coarse.shape()),
            order: big.order,
            color: FIRST_SWATCH
                + swatch
                + fading.map_or(0, |fading| fading.offset_for(&piece, numbering)),
            layer: Some(piece.level()),
            number: Some(piece.number()),
        }
    };
    pieces.iter().zip(swatches).map(tile).collect()
}
