//! Gives each piece of the divide-and-conquer tiling its swatch: a function of its class, which
//! keeps neighbors apart, and of a field, which shows the structure.

use super::shuffle::Shuffle;
use super::{Demand, Palette, Scheme, Touch};
use crate::error::{Error, Result};
use crate::tiling::{Board, Cell, Gap, Piece, Window};
use crate::words::Keyword;

/// How much each scale of supertiles counts in `nested`, the largest first.
const WEIGHTS: [u32; 7] = [10, 12, 10, 8, 6, 4, 3];
/// The most steps along the ramp of `nested`. With five classes the colors still fit in a byte.
const RAMP_STEPS: u32 = 36;

#[derive(Debug, Clone, Copy)]
enum Field {
    Plain,
    Level,
    Orientation,
    /// The side of a supertile's squares is `2^order`.
    Supertile {
        order: u32,
    },
    /// Bit j is set if the window shows pieces whose smallest block with the defect has order j.
    Distance {
        seen: u32,
    },
    /// The largest scale has squares of side `2^top`.
    Nested {
        top: u32,
        total: u32,
    },
    Shuffle(Shuffle),
}

/// A scheme fitted to the part of a board that is in view.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Painter {
    board: Board,
    demand: Demand,
    field: Field,
}

/// What a legend explains.
#[derive(Debug, Clone)]
pub(crate) struct Key {
    pub heading: &'static str,
    /// A name, its swatches, and the shape to draw them in if it is not a square.
    pub entries: Vec<(String, Vec<usize>, Option<Gap>)>,
}

impl Key {
    pub(super) fn of_gaps(classes: usize) -> Self {
        let entry =
            |&gap: &Gap| (gap.word().replace('-', " "), vec![gap as usize * classes], Some(gap));
        Self { heading: "Gap", entries: Gap::ALL.iter().map(entry).collect() }
    }
}

impl Painter {
    pub(crate) fn new(
        board: Board,
        view: Window,
        scheme: Scheme,
        touch: Touch,
        palette: &Palette,
        seed: u64,
        supertile_level: Option<u32>,
    ) -> Result<Self> {
        let mut demand = Demand { scheme, touch, classes: touch.class_count(), fields: 1 };
        let order = view.order();
        let (field, fields) = match scheme {
            Scheme::Plain => (Field::Plain, 1),
            Scheme::Level => (Field::Level, order.max(2) - 1),
            Scheme::Orientation => (Field::Orientation, 4),
            Scheme::Supertile => {
                (Field::Supertile { order: supertile_order(board, order, supertile_level)? }, 4)
            }
            Scheme::Distance => {
                let seen = distances_in(view, board);
                (Field::Distance { seen }, seen.count_ones().max(1))
            }
            Scheme::Nested => {
                let top = order.saturating_sub(1);
                let total = scales(top).map(|(_, weight)| weight * DEFECT_HEIGHT).sum::<u32>();
                (Field::Nested { top, total }, (total + 1).min(RAMP_STEPS))
            }
            Scheme::Shuffle => (
                Field::Shuffle(Shuffle { board, touch, seed, colors: demand.shuffled(palette) }),
                1,
            ),
        };
        demand.fields = fields as usize;
        Ok(Self { board, demand, field })
    }

    pub(crate) fn demand(&self) -> Demand {
        self.demand
    }

    /// The index of the piece's color in the [`Swatches`](super::Swatches).
    #[inline]
    pub(crate) fn swatch(&self, piece: &Piece) -> usize {
        let Demand { touch, classes, fields, .. } = self.demand;
        let class = touch.class(piece);
        // A piece lies within one supertile at every scale, so any of its cells speaks for it.
        let cell = || piece.shape().elbow();
        let field = match self.field {
            Field::Plain => 0,
            Field::Level if piece.order == 1 => 0,
            Field::Level => return classes - 1 + (piece.order as usize - 2).min(fields - 1),
            Field::Orientation => piece.gap() as usize,
            Field::Supertile { order } => self.supertile(cell(), order),
            Field::Distance { seen } => self.rank(cell(), seen),
            Field::Nested { top, total } => {
                ((self.height(cell(), top, 0) * (fields as u32 - 1) + total / 2) / total.max(1))
                    as usize
            }
            Field::Shuffle(shuffle) => return shuffle.color(piece),
        };
        field * classes + class
    }

    /// All that the swatches within a block of order 3 or more, without the defect, depend on
    /// besides its taken corner, on any board with this k and this view. `None` if no two blocks are alike.
    pub(crate) fn context(&self, block: Cell, block_order: u32) -> Option<u32> {
        let cell = Window::of_block(block, block_order).first;
        // The block's own piece is a smallest piece of the scale one order down.
        let parity = (block.row ^ block.col) & 1;
        Some(match self.field {
            Field::Plain | Field::Level | Field::Orientation => 0,
            Field::Supertile { order } if order < block_order => parity,
            Field::Supertile { order } => self.supertile(cell, order) as u32,
            Field::Distance { seen } => self.rank(cell, seen) as u32,
            Field::Nested { top, .. } => 2 * self.height(cell, top, block_order) + parity,
            Field::Shuffle(_) => return None,
        })
    }

    /// How many of the distances that are `seen` are greater than that of `cell`.
    fn rank(&self, cell: Cell, seen: u32) -> usize {
        ((seen >> distance(cell, self.board) >> 1).count_ones() as usize)
            .min(self.demand.fields - 1)
    }

    /// The class of the supertile of that order at `cell`, or 3 in the enlarged defect.
    fn supertile(&self, cell: Cell, order: u32) -> usize {
        self.board
            .coarsened(order)
            .piece_at(cell.block(order))
            .map_or(3, |piece| Touch::Edge.class(&piece))
    }

    /// The weighted sum over the scales of `nested` from `top` down to `lowest`.
    fn height(&self, cell: Cell, top: u32, lowest: u32) -> u32 {
        let scales = scales(top).take_while(|&(order, _)| order >= lowest);
        scales.map(|(order, weight)| weight * HEIGHTS[self.supertile(cell, order)]).sum()
    }

    /// The legend, for the schemes whose colors can be looked up.
    pub(crate) fn key(&self) -> Option<Key> {
        let Demand { classes, fields, .. } = self.demand;
        let k = self.board.k();
        match self.field {
            Field::Level if k > 0 => {
                let top = (fields as u32 + 1).min(k);
                let larger = (2..=top).rev().map(|order| {
                    let level = k - order + 1;
                    let name = if order == top && level > 1 {
                        format!("1–{level}")
                    } else {
                        level.to_string()
                    };
                    (name, vec![classes + order as usize - 3], None)
                });
                Some(Key {
                    heading: "Level",
                    entries: larger
                        .chain([(k.to_string(), (0..classes - 1).collect(), None)])
                        .collect(),
                })
            }
            Field::Orientation => Some(Key::of_gaps(classes)),
            Field::Distance { seen } if seen != 0 => {
                let orders = (0..32).filter(|order| seen >> order & 1 == 1).enumerate();
                let entries = orders.map(|(rank, order)| {
                    (order.to_string(), vec![(fields - 1 - rank) * classes], None)
                });
                Some(Key { heading: "Splits from the defect", entries: entries.collect() })
            }
            _ => None,
        }
    }
}

/// What a supertile adds to `nested`, by its class; the last is the enlarged defect.
const HEIGHTS: [u32; 4] = [0, 1, 3, DEFECT_HEIGHT];
const DEFECT_HEIGHT: u32 = 3;

/// The orders and weights of the scales of `nested`.
fn scales(top: u32) -> impl Iterator<Item = (u32, u32)> {
    (1..=top).rev().zip(WEIGHTS)
}

fn supertile_order(board: Board, view_order: u32, level: Option<u32>) -> Result<u32> {
    match level {
        // Eight squares across show the big Ls as a tiling of their own.
        None => Ok(view_order.saturating_sub(3).max(1).min(board.k())),
        Some(level @ 1..) if level <= board.k() => Ok(board.k() - level),
        Some(level) => Err(Error::invalid(format!(
            "--supertile-level is {level}, but this board has levels 1 to {}",
            board.k()
        ))),
    }
}

/// The order of the smallest block that holds both `cell` and the defect.
fn distance(cell: Cell, board: Board) -> u32 {
    let defect = board.defect();
    u32::BITS - ((cell.row ^ defect.row) | (cell.col ^ defect.col)).leading_zeros()
}

/// The distances that occur in `view`, as bits.
fn distances_in(view: Window, board: Board) -> u32 {
    let shown = |order: u32| view.intersect(Window::of_block(board.defect().block(order), order));
    (1..=board.k())
        .filter(|&order| shown(order) != shown(order - 1))
        .fold(0, |seen, order| seen | 1 << order)
}
