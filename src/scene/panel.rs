//! Draws one panel at a known size: the board, its frame, and whatever lies on it.

use super::draft::{Draft, Painted};
use super::pattern::{Pattern, Placed};
use super::theme::InkRequest;
use super::{BoardItem, DefectMark, Item, Lines, Path, Pen, Point, Rect, Shape, marks};
use crate::error::Result;
use crate::tiling::{Origin, Window};

/// The most faults that get a mark. All of them are colored.
const MARKED_FAULTS: usize = 1000;
/// The most pieces that are drawn over the outlines: all down to level 5.
const LIFTED_PIECES: usize = 341;

/// Where a panel goes, and what surrounds it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Placement {
    pub window: Window,
    pub origin: Point,
    pub cell: f64,
    pub edge: Edge,
}

/// Which sides of a window get a line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Edge {
    All,
    /// Only those on the edge of the board, so that the window is exactly a part of the whole.
    OfBoard,
    None,
    /// None, and no outlines or ring either: the window is an enlargement of a board that has them.
    Inset,
}

impl Draft<'_> {
    pub(super) fn panel(
        &self,
        painted: &Painted<'_>,
        placement: Placement,
        items: &mut Vec<Item>,
    ) -> Result<()> {
        let Placement { window, origin, cell, edge } = placement;
        let (tiling, units) = (&painted.panel.tiling, self.units);
        let mut pens = self.pens(painted, window, cell);
        if edge == Edge::Inset {
            pens.outlines.clear();
        }
        let mut inks = painted.inks.clone();
        if inks.mark.is_some() && cell < units.at_least(6.0, 2.0) {
            inks = self.inks(InkRequest { mark: DefectMark::Solid, ..painted.request })?;
        }
        let board = BoardItem {
            tiling: tiling.clone(),
            window,
            origin,
            cell,
            pattern: painted.pattern.clone(),
            inks,
            border: pens.border,
            outlines: pens.outlines,
        };

        let mut above = Vec::new();
        let defect = tiling
            .defect()
            .filter(|&defect| window.contains(defect))
            .map(|defect| board.cell_rect(defect));
        if let Some(pen) = pens.frame {
            let notch =
                defect.filter(|_| painted.request.mark == DefectMark::Empty && window.area() > 1);
            above.push(frame(&board, edge, notch, pen));
        }
        if let Some(block) = painted.panel.split {
            above.push(split(&board, block, pens.accent));
        }
        // In a step of the proof, the pieces lie on the lines, so that each is seen whole.
        if let Some(k) = tiling
            .board()
            .map(|board| board.k())
            .filter(|_| painted.panel.heading.is_some() || board.pattern.is_partial())
        {
            let outlined = board
                .outlines
                .first()
                .filter(|mesh| matches!(mesh.pattern, Pattern::Squares))
                .map(|mesh| (window, k - mesh.order));
            let crossed = outlined.or(painted
                .panel
                .split
                .and_then(|block| Some((block.intersect(window)?, k + 1 - block.order()))));
            above.extend(
                crossed
                    .into_iter()
                    .flat_map(|(part, level)| lifted(&board, part, level.min(k.max(1) - 1))),
            );
        }
        if let Some(rect) = defect {
            let inside = rect.grown(-pens.border.map_or(0.0, |pen| pen.width / 2.0));
            above.extend(marks::defect(painted.request.mark, inside, &board));
        }
        if let Some(matrix) = tiling.matrix().filter(|_| tiling.board().is_none()) {
            let faults = matrix
                .faults(Origin(0))
                .take(MARKED_FAULTS)
                .filter(|fault| window.contains(fault.cell));
            above.extend(faults.flat_map(|fault| {
                marks::fault(board.cell_rect(fault.cell), &board, self.theme.background)
            }));
        }
        self.labels(&board, &mut above)?;
        if let Some(rect) = defect.filter(|_| {
            self.options.locate == Some(true) && window.longer_side() > 2 && edge != Edge::Inset
        }) {
            above.extend(marks::ring(rect.center(), &board, self.theme.background));
        }
        items.push(Item::Board(Box::new(board)));
        items.append(&mut above);
        Ok(())
    }
}

/// The outer edge. An empty defect that lies on it leaves a notch.
fn frame(board: &BoardItem, edge: Edge, notch: Option<Rect>, pen: Pen) -> Item {
    let (window, last) = (board.window, board.tiling.extent().last());
    let on_board = [
        window.first.row == 0,
        window.last().col == last.col,
        window.last().row == last.row,
        window.first.col == 0,
    ];
    let mut segments = Vec::new();
    for (index, [from, to]) in board.rect().sides().into_iter().enumerate() {
        if matches!(edge, Edge::None | Edge::Inset) || (edge == Edge::OfBoard && !on_board[index]) {
            continue;
        }
        let apart = |a: Point, b: Point| {
            ((a.x - b.x).abs() > board.cell / 2.0, (a.y - b.y).abs() > board.cell / 2.0)
        };
        match notch.map(|notch| notch.sides()[index]) {
            Some([start, end])
                if on_board[index]
                    && !(if index % 2 == 0 {
                        apart(from, start).1
                    } else {
                        apart(from, start).0
                    }) =>
            {
                segments.extend(
                    [[from, start], [end, to]]
                        .into_iter()
                        .filter(|&[a, b]| apart(a, b) != (false, false)),
                );
            }
            _ => segments.push([from, to]),
        }
    }
    Item::Lines(Lines { name: "frame", segments, pen })
}

/// The pieces down to `level` that have a cell in `part`, drawn again; none if they are so many
/// that they are specks.
fn lifted(board: &BoardItem, part: Window, level: u32) -> Vec<Item> {
    let whole =
        |piece: &Placed| piece.shape.cells().iter().all(|&cell| board.window.contains(cell));
    let pieces: Vec<Placed> =
        board.pattern.pieces_down_to(part, level).filter(whole).take(LIFTED_PIECES + 1).collect();
    let (mut items, mut segments) = (Vec::new(), Vec::new());
    for piece in pieces.iter().filter(|_| pieces.len() <= LIFTED_PIECES) {
        let corners = board
            .rect_of(Window { first: piece.shape.corner, rows: 2, cols: 2 })
            .piece_corners(piece.shape.gap);
        let mut path = Path::default();
        path.polygon(corners);
        items.push(Item::Shape(Shape {
            name: "lifted",
            path,
            color: board.color(piece.paint),
            over: Vec::new(),
        }));
        let side = |index: usize| [corners[index], corners[(index + 1) % 6]];
        segments.extend(
            (0..6).map(side).map(|[a, b]| if a.x + a.y < b.x + b.y { [a, b] } else { [b, a] }),
        );
    }
    items.extend(
        board
            .border
            .filter(|_| !segments.is_empty())
            .map(|pen| Item::Lines(Lines { name: "lifted-borders", segments, pen })),
    );
    items
}

/// The square of `block` and, if its quadrants are more than cells, the cross that splits it.
fn split(board: &BoardItem, block: Window, pen: Pen) -> Item {
    let (whole, view) = (board.rect_of(block), board.rect());
    let mut segments = whole.sides().to_vec();
    if block.rows > 2 {
        let Point { x, y } = whole.center();
        segments.extend([
            [Point::new(whole.x, y), Point::new(whole.right(), y)],
            [Point::new(x, whole.y), Point::new(x, whole.bottom())],
        ]);
    }
    let reach = view.grown(board.cell / 4.0);
    segments.retain(|[from, to]| {
        to.x >= reach.x && from.x <= reach.right() && to.y >= reach.y && from.y <= reach.bottom()
    });
    for point in segments.iter_mut().flatten() {
        *point =
            Point::new(point.x.clamp(view.x, view.right()), point.y.clamp(view.y, view.bottom()));
    }
    Item::Lines(Lines { name: "split", segments, pen })
}
