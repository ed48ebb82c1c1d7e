//! The grid of panels, with their axes and headings, and the inset.

use crate::error::{Error, Result};
use crate::scene::draft::Draft;
use crate::scene::panel::{Edge, Placement};
use crate::scene::text::Type;
use crate::scene::{Anchor, Item, Lines, Pen, Point, Rect, Style};
use crate::tiling::Window;

pub(super) struct Boards<'a> {
    draft: &'a Draft<'a>,
    font: f64,
    /// The columns and rows of panels.
    count: Point,
    /// The columns and rows of cells in a panel.
    cells: Point,
    /// The room to the left of each board and above it.
    gutter: Point,
    /// The space between panels, in cells.
    gap: f64,
}

impl<'a> Boards<'a> {
    pub(super) fn new(draft: &'a Draft<'a>, font: f64) -> Result<Self> {
        let (view, (rows, cols)) = (draft.subject.view, draft.subject.grid());
        let mut gutter = draft.axis_room(font)?;
        if draft.subject.panels[0].heading.is_some() {
            gutter.y += draft.units.snap(1.6 * font);
        }
        let (count, cells) =
            (Point::new(cols.into(), rows.into()), Point::new(view.cols.into(), view.rows.into()));
        Ok(Self {
            draft,
            font,
            count,
            cells,
            gutter,
            gap: (f64::from(view.longer_side()) / 10.0).max(0.5),
        })
    }

    /// From one panel to the next.
    fn pitch(&self, cell: f64) -> Point {
        let gap =
            if self.draft.units.on_grid { (self.gap * cell).floor() } else { self.gap * cell };
        Point::new(
            self.gutter.x + self.cells.x * cell + gap,
            self.gutter.y + self.cells.y * cell + gap,
        )
    }

    /// The width and height of all panels.
    pub(super) fn extent(&self, cell: f64) -> Point {
        let pitch = self.pitch(cell);
        Point::new(
            (self.count.x - 1.0) * pitch.x + self.gutter.x + self.cells.x * cell,
            (self.count.y - 1.0) * pitch.y + self.gutter.y + self.cells.y * cell,
        )
    }

    /// The largest cell at which the panels fit.
    pub(super) fn fit(&self, width: f64, height: f64) -> Result<f64> {
        let along = |room: f64, count: f64, gutter: f64, cells: f64| {
            (room - count * gutter) / (count * (cells + self.gap) - self.gap)
        };
        let cell = along(width, self.count.x, self.gutter.x, self.cells.x).min(along(
            height,
            self.count.y,
            self.gutter.y,
            self.cells.y,
        ));
        if cell <= 0.0 {
            return Err(Error::invalid(
                "the margins and the text leave no room for the board; give a larger size, a smaller --margin or --font-size, or less text",
            ));
        }
        // Whole pixels are crisper, if the margin is free to take the little that they leave.
        let is_free = self.draft.units.on_grid && self.draft.options.margin.is_none();
        Ok(if is_free && cell.floor() > 0.96 * cell { cell.floor() } else { cell })
    }

    /// Draws the panels with their top left at `at`, and returns where the first board lies.
    pub(super) fn draw(
        &self,
        at: Point,
        cell: f64,
        margin: f64,
        items: &mut Vec<Item>,
    ) -> Result<Rect> {
        let (draft, pitch, mut first) = (self.draft, self.pitch(cell), None);
        let edge = if margin > 0.0 || draft.painted.len() > 1 { Edge::All } else { Edge::OfBoard };
        for painted in &draft.painted {
            let place = painted.panel.place;
            let corner = Point::new(
                at.x + f64::from(place.col) * pitch.x,
                at.y + f64::from(place.row) * pitch.y,
            );
            let origin = Point::new(
                draft.units.snap(corner.x + self.gutter.x),
                draft.units.snap(corner.y + self.gutter.y),
            );
            let rect = Rect::new(origin.x, origin.y, self.cells.x * cell, self.cells.y * cell);
            draft.panel(
                painted,
                Placement { window: draft.subject.view, origin, cell, edge },
                items,
            )?;
            draft.axes(rect, cell, self.font, items)?;
            if let Some((letter, note)) = &painted.panel.heading {
                self.heading(
                    letter,
                    note,
                    Point::new(rect.x, corner.y + 0.9 * self.font),
                    rect.width,
                    items,
                )?;
            }
            first = first.or(Some(rect));
        }
        Ok(first.unwrap_or_default())
    }

    fn heading(
        &self,
        letter: &str,
        note: &str,
        mut at: Point,
        width: f64,
        items: &mut Vec<Item>,
    ) -> Result<()> {
        let (body, right) = (self.draft.body(self.font), at.x + width);
        if !letter.is_empty() {
            let bold = Type { style: Style::Bold, ..body };
            items.push(Item::Text(bold.set(letter, at, Anchor::Start)?));
            at.x += bold.width(letter)? + 0.6 * self.font;
        }
        for note in [note, note.split(':').next().unwrap_or_default()] {
            if at.x + body.width(note)? <= right {
                items.push(Item::Text(body.set(note, at, Anchor::Start)?));
                break;
            }
        }
        Ok(())
    }

    /// The cells that the inset enlarges, if there is to be one.
    pub(super) fn inset_window(&self) -> Option<Window> {
        let draft = self.draft;
        draft.options.inset.filter(|&inset| inset)?;
        let (tiling, view) = (&draft.subject.panels[0].tiling, draft.subject.view);
        let defect =
            tiling.defect().filter(|_| view.longer_side() >= 32 && draft.painted.len() == 1);
        if defect.is_none() {
            draft.warn("an inset needs one board, with a defect and at least 32 cells a side, so it is left out");
        }
        Some(tiling.extent().around(defect?, if view.longer_side() > 64 { 15 } else { 7 }))
    }

    /// Draws `window` enlarged into `square`, and its outline on the board that is in `items`.
    pub(super) fn inset(&self, window: Window, square: Rect, items: &mut Vec<Item>) -> Result<()> {
        let (draft, painted) = (self.draft, &self.draft.painted[0]);
        let pen =
            Pen { width: draft.units.line(square.width / 110.0), color: painted.inks.outline };
        let source = items.iter().find_map(|item| match item {
            Item::Board(board) => Some(board.rect_of(window.intersect(board.window)?)),
            _ => None,
        });
        items.extend(source.map(|rect| {
            Item::Lines(Lines { name: "inset-source", segments: rect.sides().into(), pen })
        }));
        let cell = square.width / f64::from(window.longer_side());
        let origin = Point::new(draft.units.snap(square.x), draft.units.snap(square.y));
        draft.panel(painted, Placement { window, origin, cell, edge: Edge::Inset }, items)?;
        let rect = Rect::new(
            origin.x,
            origin.y,
            f64::from(window.cols) * cell,
            f64::from(window.rows) * cell,
        );
        items.push(Item::Lines(Lines { name: "inset-frame", segments: rect.sides().into(), pen }));
        Ok(())
    }

    /// Draws any inset within `area`, in the top corner that is farther from the defect.
    pub(super) fn inset_over(&self, area: Rect, items: &mut Vec<Item>) -> Result<()> {
        let Some(window) = self.inset_window() else { return Ok(()) };
        let side = self.draft.units.snap(0.27 * area.width.min(area.height));
        let (view, space) = (self.draft.subject.view, self.draft.units.snap(side / 7.0));
        let on_right = window.first.col < view.first.col + view.cols / 2;
        let square = Rect::new(
            if on_right { area.right() - space - side } else { area.x + space },
            area.y + space,
            side,
            side,
        );
        items.push(Item::Fill(square.grown(side / 28.0), self.draft.theme.paper()));
        self.inset(window, square, items)
    }
}
