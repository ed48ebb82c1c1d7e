//! The line around a panel.

use super::PlacedPanel;
use crate::scene::{Item, Lines, Pen, sides};
use crate::tiling::{Cell, Window};

/// Which sides of a view get a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Frame {
    AllSides,
    /// Only those on the edge of the board, so that a window is exactly a part of the whole picture.
    BoardSides,
    None,
    /// None, and no outlines or ring either: the view enlarges a board that has them.
    Enlargement,
}

impl Frame {
    /// The lines of the frame. They leave out the cells on the board's edge that are not on the
    /// board, and with `has_notches` the holes there.
    pub(super) fn lines(
        self,
        placed: PlacedPanel<'_>,
        has_notches: bool,
        pen: Pen,
        border: Option<Pen>,
    ) -> Item {
        let PlacedPanel { panel, placement, .. } = placed;
        let (window, last) = (placement.window(), panel.content.tiling.extent().last());
        // Which of the top, right, bottom and left side of `cells` lie on the board's edge.
        let on_board_edge = |cells: Window| {
            [
                cells.first.row == 0,
                cells.last().col == last.col,
                cells.last().row == last.row,
                cells.first.col == 0,
            ]
        };
        let tiling = &panel.content.tiling;
        let mut open: Vec<Cell> = if has_notches { tiling.holes().collect() } else { Vec::new() };
        if tiling.outside_count() > 0 {
            let rim = window
                .cells()
                .filter(|&cell| on_board_edge(Window::of_block(cell, 0)).contains(&true));
            open.extend(rim.filter(|&cell| tiling.is_outside(cell)));
        }
        open.retain(|&cell| window.contains(cell));
        open.sort_unstable();
        let mut segments = Vec::new();
        for (side, [from, to]) in sides(placement.bounds()).into_iter().enumerate() {
            match self {
                Self::AllSides => {}
                Self::BoardSides if on_board_edge(window)[side] => {}
                _ => continue,
            }
            // The stretches between the open cells, which come in reading order.
            let mut start = from;
            for &open in open.iter().filter(|&&open| on_board_edge(Window::of_block(open, 0))[side])
            {
                let [before, after] = sides(placement.cell_rect(open))[side];
                segments.push([std::mem::replace(&mut start, after), before]);
            }
            segments.push([start, to]);
        }
        if !open.is_empty() {
            segments.retain(|[from, to]| from.distance(*to) > placement.cell / 2.0);
        }
        if Some(pen) == border {
            Item::Lines(Lines::border("frame", segments, pen, placed.typical_arm()))
        } else {
            Item::Lines(Lines::new("frame", segments, pen))
        }
    }
}
