//! The tree of the recursion's calls, each shown by the piece that it places.

use kurbo::{Rect, Size};

use crate::coloring::Color;
use crate::error::{Error, Result};
use crate::figure::{Panel, PanelPieces};
use crate::limits;
use crate::options::Labels;
use crate::options::no_recursion;
use crate::tiling::Gap;

/// The levels that a tree shows unless it is told otherwise.
const USUAL_DEPTH: u32 = 3;
/// In cells: from leaf to leaf, from level to level, and the room for labels under the leaves.
const LEAF_PITCH: f64 = 1.25;
const LEVEL_PITCH: f64 = 3.0;
const LABEL_ROOM: f64 = 0.9;
/// The side of a leaf's square in cells, and how much each level above adds to that.
const LEAF_SIDE: f64 = 0.9;
const SIDE_STEP: f64 = 0.2;

#[derive(Debug)]
pub(crate) struct RecursionTree {
    /// In the order of the calls.
    pub nodes: Vec<Node>,
    pub size: Size,
}

#[derive(Debug)]
pub(crate) struct Node {
    /// The square that its piece is drawn in.
    pub square: Rect,
    pub gap: Gap,
    pub color: Color,
    /// What its piece is called, and what is written beside it.
    pub name: String,
    pub label: Option<String>,
    /// An index into the nodes.
    pub parent: Option<usize>,
    pub is_leaf: bool,
}

impl RecursionTree {
    pub(crate) fn new(panel: &Panel) -> Result<Self> {
        let (tiling, settings) = (&panel.content.tiling, panel.settings());
        let board = tiling.board().ok_or_else(|| no_recursion("`tree`", "give `k`"))?;
        let PanelPieces::Cells(cells) = &panel.pieces else {
            return Err(Error::invalid(
                "a tree shows pieces of three cells, and `graded` and `max-arm` merge those; give `graded = \"none\"`, and no `max-arm`",
            ));
        };
        let depth = settings.level.unwrap_or(USUAL_DEPTH).min(board.k());
        if !(1..=limits::TREE_LEVELS).contains(&depth) {
            return Err(Error::limit(format!(
                "the tree would have {depth} levels, and may have 1 to {}; give another `level` or `k`",
                limits::TREE_LEVELS
            )));
        }
        let count_on = |level: u32| f64::from(4u32.pow(level - 1));
        let side_on = |level: u32| LEAF_SIDE + SIDE_STEP * f64::from(depth - level);
        let top_of = |level: u32| LEVEL_PITCH * f64::from(level - 1);
        let width = LEAF_PITCH * count_on(depth);

        let mut nodes = Vec::new();
        // For each level, the indexes of its nodes so far.
        let mut by_level = vec![Vec::new(); depth as usize + 1];
        for tile in cells.tiles(board.extent(), depth) {
            let level = tile.layer.unwrap_or(1);
            let x = (by_level[level as usize].len() as f64 + 0.5) * width / count_on(level);
            let (side, name) = (side_on(level), tiling.name_at(tile.naming_cell()));
            by_level[level as usize].push(nodes.len());
            nodes.push(Node {
                square: Rect::from_origin_size((x - side / 2.0, top_of(level)), (side, side)),
                gap: tile.shape.as_l().expect("the recursion places Ls").gap,
                color: panel.colors.table[usize::from(tile.color)],
                label: match settings.labels {
                    Labels::None => None,
                    Labels::Number => Some(name.clone()),
                    Labels::Level => Some(level.to_string()),
                },
                name,
                parent: by_level[level as usize - 1].last().copied(),
                is_leaf: level == depth,
            });
        }
        let label_room = if settings.labels == Labels::None { 0.0 } else { LABEL_ROOM };
        Ok(Self { nodes, size: Size::new(width, top_of(depth) + LEAF_SIDE + label_room) })
    }
}
