//! Text on and beside a board: labels, and the numbers of rows and columns.

use std::ops::Range;

use super::draft::Draft;
use super::text::{CAP_HEIGHT, Type};
use super::{Anchor, BoardItem, Item, Labels, Point, Rect};
use crate::coloring::Color;
use crate::error::{Error, Result};
use crate::limits;
use crate::words::grouped;

impl Draft<'_> {
    /// One label a piece, on its elbow, all of one size.
    pub(super) fn labels(&self, board: &BoardItem, items: &mut Vec<Item>) -> Result<()> {
        let kind = self.options.labels.unwrap_or(Labels::None);
        if kind == Labels::None {
            return Ok(());
        }
        let legible = self.units.at_least(6.5, 5.0);
        let asked = self.options.font_size.map(|size| self.units.of(size));
        let mut size = (board.cell * 0.46).min(asked.unwrap_or(f64::MAX));
        let too_small = |size: f64| {
            let small = size < legible.min(asked.unwrap_or(f64::MAX));
            if small {
                self.warn("the labels would be too small to read, so they are left out; enlarge the picture, or show fewer cells with --crop");
            }
            small
        };
        if too_small(size) {
            return Ok(());
        }
        if self.labeled_cells.get() + board.window.area() > limits::LABELED_CELLS {
            return Err(Error::limit(format!(
                "labels can go on {} cells (k=9); choose a smaller k, or a window with --crop",
                grouped(limits::LABELED_CELLS)
            )));
        }
        let mut labels = Vec::new();
        for piece in board.pattern.pieces_in(board.window) {
            let mut cells = [piece.shape.elbow()].into_iter().chain(piece.shape.cells());
            let Some(cell) = cells.find(|&cell| board.window.contains(cell)) else { continue };
            let text = piece
                .level
                .filter(|_| kind == Labels::Level)
                .map_or_else(|| board.tiling.name_at(cell), |level| level.to_string());
            let over = board.color(piece.paint);
            let style = Type {
                color: if over.is_dark() { Color::WHITE } else { Color::BLACK },
                over,
                ..self.body(1.0)
            };
            labels.push(style.set(&text, board.cell_rect(cell).center(), Anchor::Middle)?);
        }
        let room = 0.88 * (board.cell - board.border.map_or(0.0, |pen| pen.width));
        size = labels.iter().fold(size, |size, label| size.min(room / label.line.width));
        if too_small(size) {
            return Ok(());
        }
        self.labeled_cells.set(self.labeled_cells.get() + board.window.area());
        items.extend(labels.into_iter().map(|mut label| {
            (label.size, label.at.y) = (size, label.at.y + size * CAP_HEIGHT / 2.0);
            Item::Text(label)
        }));
        Ok(())
    }

    /// The room that axes take to the left of a board and above it.
    pub(super) fn axis_room(&self, size: f64) -> Result<Point> {
        if self.options.axes != Some(true) {
            return Ok(Point::default());
        }
        let last = self.options.origin().show(self.subject.view.last());
        let left = self.body(size).width(&last.row.to_string())? + 0.6 * size;
        Ok(Point::new(self.units.snap(left), self.units.snap(1.35 * size)))
    }

    /// Numbers beside and above `rect`: every one, or every second, fourth and so on as they fit.
    pub(super) fn axes(
        &self,
        rect: Rect,
        cell: f64,
        size: f64,
        items: &mut Vec<Item>,
    ) -> Result<()> {
        if self.options.axes != Some(true) {
            return Ok(());
        }
        let (view, origin) = (self.subject.view, self.options.origin().0);
        let style = Type { color: self.theme.muted, ..self.body(size) };
        let widest = style.width(&(view.last().col + origin).to_string())?;
        // Each number with the distance of its cell's center from the start of the axis.
        let ticks = |range: Range<u32>, room: f64, overhang: f64| {
            let count = f64::from(range.end - range.start);
            let step = ((room / cell).max(count / 256.0).ceil().min(count * 2.0) as u64)
                .next_power_of_two();
            let first = Some(u64::from(range.start).next_multiple_of(step))
                .filter(|&first| first < range.end.into());
            let indexes =
                (first.unwrap_or(range.start.into())..range.end.into()).step_by(step as usize);
            indexes.map(move |index| {
                let along = ((index - u64::from(range.start)) as f64 + 0.5) * cell;
                (
                    (index + u64::from(origin)).to_string(),
                    along.min(count * cell - overhang).max(overhang),
                )
            })
        };
        for (number, along) in ticks(view.row_range(), 1.3 * size, size * CAP_HEIGHT / 2.0) {
            items.push(Item::Text(style.set_centered(
                &number,
                Point::new(rect.x - 0.55 * size, rect.y + along),
                Anchor::End,
            )?));
        }
        for (number, along) in ticks(view.col_range(), 1.3 * widest + 0.3 * size, 0.0) {
            let x = (rect.x + along).min(rect.right() - style.width(&number)? / 2.0);
            items.push(Item::Text(style.set(
                &number,
                Point::new(x, rect.y - 0.55 * size),
                Anchor::Middle,
            )?));
        }
        Ok(())
    }
}
