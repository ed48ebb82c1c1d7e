//! What keeps the colors of a graded tiling steady from one frame, or one view, to the next.

use foldhash::HashMap;

use super::graph::Graph;
use super::{Classes, Touch};
use crate::tiling::{BigPiece, Board, Gap, PieceList, Window, big_neighbors};

/// The endless tiling repeats every this many orders.
pub(super) const PERIOD_ORDERS: u32 = 2;
/// Smaller Ls are far under a pixel in any frame. They feel that the defect is a cell and not a
/// point, so they do not repeat exactly, and their contacts are ignored.
const LEAST_REPEATING_ORDER: u32 = 8;
/// The Ls that stand for their copies are this many orders below the view: as large as most of
/// those in it.
const ORDERS_BELOW_VIEW: u32 = 4;

/// What differs between the frames of an animation. A zoom has the factor by which this frame
/// enlarges the first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Movement {
    None,
    Wander,
    Zoom(f64),
    EndlessZoom(f64),
}

impl Movement {
    pub(super) fn zoom_factor(self) -> f64 {
        match self {
            Self::Zoom(factor) | Self::EndlessZoom(factor) => factor,
            Self::None | Self::Wander => 1.0,
        }
    }

    pub(super) fn is_endless(self) -> bool {
        matches!(self, Self::EndlessZoom(_))
    }
}

/// Classes that depend on each L alone, if neighbors are at most `orders_apart`. Coloring the graph
/// takes fewer, but gives other ones with each defect.
pub(super) fn local_classes(pieces: &[BigPiece], orders_apart: u32, touch: Touch) -> Classes {
    let orders = orders_apart as usize + 1;
    let class_of =
        |piece: &BigPiece| touch.class(&piece.coarse).shade_of(piece.order as usize % orders) as u8;
    Classes {
        graph: None,
        of_piece: pieces.iter().map(class_of).collect(),
        count: orders * touch.class_count(),
    }
}

/// Classes that do not depend on the view. The Ls of order `cap` have those of ordinary pieces. Each
/// smaller one then takes such a class too, or else the first that its neighbors have left.
pub(super) fn capped_classes(pieces: &[BigPiece], cap: u32, touch: Touch) -> Classes {
    let neighbors = big_neighbors(pieces, touch.steps());
    let mut of_piece: Vec<u8> = Vec::with_capacity(pieces.len());
    for (piece, around) in pieces.iter().zip(neighbors) {
        let earlier = around.iter().filter_map(|&other| of_piece.get(other as usize));
        let taken = earlier.fold(0u32, |taken, class| taken | 1 << class);
        let usual = touch.class(&piece.coarse).index as u32;
        let is_free = piece.order == cap || taken >> usual & 1 == 0;
        of_piece.push(if is_free { usual } else { taken.trailing_ones() } as u8);
    }
    Classes::new(None, of_piece, touch.class_count())
}

/// The Ls of the endless tiling, with those that its zoom maps onto each other taken as one.
pub(super) struct Repeats {
    /// One L for all its copies.
    pub originals: PieceList,
    /// The originals are neighbors if any of their copies are.
    pub graph: Graph,
    /// For each L of the tiling, its place among the originals.
    pub original_of: Vec<usize>,
}

impl Repeats {
    pub(super) fn new(board: Board, view: Window, pieces: &[BigPiece], touch: Touch) -> Self {
        let top = view.order() - ORDERS_BELOW_VIEW;
        let is_original =
            |piece: &&BigPiece| (top - PERIOD_ORDERS + 1..=top).contains(&piece.order);
        let originals: Vec<BigPiece> = pieces.iter().filter(is_original).copied().collect();
        let places: HashMap<_, usize> =
            originals.iter().map(|&piece| pose(board, piece)).zip(0..).collect();
        let found: Vec<Option<usize>> =
            pieces.iter().map(|&piece| places.get(&pose(board, piece)).copied()).collect();

        let repeating =
            |index: usize| found[index].filter(|_| pieces[index].order >= LEAST_REPEATING_ORDER);
        let mut joined = vec![Vec::new(); originals.len()];
        for (index, around) in big_neighbors(pieces, touch.steps()).iter().enumerate() {
            if let Some(original) = repeating(index) {
                let others = around.iter().filter_map(|&other| repeating(other as usize));
                joined[original].extend(others.map(|other| other as u32));
            }
        }
        let mut graph = Graph::default();
        for mut around in joined {
            around.sort_unstable();
            around.dedup();
            graph.push(&around);
        }
        let original_of = found.into_iter().map(Option::unwrap_or_default).collect();
        let originals =
            PieceList::Graded { board, pieces: originals, most_orders_apart: None, cap: None };
        Self { originals, graph, original_of }
    }
}

/// What an L shares with its copies: its place in the period, its gap, and how many of its arms it
/// lies below the defect and to the right of it.
fn pose(board: Board, piece: BigPiece) -> (u32, Gap, [i64; 2]) {
    let (corner, defect) = (piece.coarse.shape().corner, board.defect().block(piece.order));
    let apart = |at: u32, from: u32| i64::from(at) - i64::from(from);
    let offset = [apart(corner.row, defect.row), apart(corner.col, defect.col)];
    (piece.order % PERIOD_ORDERS, piece.coarse.gap(), offset)
}
