//! Draws a board piece by piece, in one group a level, for people to edit.

use super::{Drawing, Figure, Group};
use crate::error::Result;
use crate::scene::{Path, Rect};
use crate::tiling::Window;

impl Drawing<'_> {
    pub(super) fn pieces(&mut self) -> Result<()> {
        let (board, first) = (self.board, self.board.window.first);
        let stroke = self.begin_lines("pieces", board.border)?;
        // Among bare cells, no piece draws the defect's border.
        if let Some(defect) = board.tiling.defect().filter(|&defect| {
            stroke.is_some() && board.pattern.is_partial() && board.window.contains(defect)
        }) {
            let path = Path::of_rect(self.local(Window::of_block(defect, 0)));
            self.canvas.figure(&Figure {
                name: &format!("{}-defect", self.name),
                path: &path,
                fill: None,
                stroke,
            })?;
        }
        let recursion = board.tiling.board();
        let levels: Vec<Option<u32>> =
            recursion.map_or(vec![None], |board| (1..=board.k()).map(Some).collect());
        let (mut drawn, total) = (0, board.window.area() / 3);
        for level in levels {
            let mut pieces = board
                .pattern
                .pieces_down_to(board.window, level.unwrap_or(0))
                .filter(|piece| piece.level == level)
                .peekable();
            let group = level
                .filter(|_| pieces.peek().is_some())
                .map(|level| format!("{}-level-{level}", self.name));
            if let Some(name) = &group {
                self.canvas.begin_group(&Group { name, ..Group::default() })?;
            }
            for piece in pieces {
                drawn += 1;
                if drawn % 4096 == 0 {
                    self.control.advance(drawn, total)?;
                }
                // Users' own labels may repeat, and names must not.
                let number = recursion
                    .and_then(|board| board.piece_at(piece.shape.elbow()))
                    .map_or(drawn, |piece| piece.number());
                let (corner, local) =
                    (piece.shape.corner, |at: u32, first: u32| f64::from(at) - f64::from(first));
                let path = Path::of_piece(
                    Rect::new(local(corner.col, first.col), local(corner.row, first.row), 2.0, 2.0),
                    piece.shape.gap,
                );
                self.canvas.figure(&Figure {
                    name: &format!("{}-piece-{number}", self.name),
                    path: &path,
                    fill: Some(board.color(piece.paint)),
                    stroke,
                })?;
            }
            if group.is_some() {
                self.canvas.end_group()?;
            }
        }
        self.canvas.end_group()
    }
}
