//! What a contact sheet adds to its boards: captions, a footer, and a cross on any without a tiling.

use kurbo::{BezPath, Point, Rect, Vec2};

use super::typography::{BODY, MUTED};
use super::{Drawn, Need};
use crate::error::Result;
use crate::figure::{Figure, Member, SheetPage};
use crate::options::PageSettings;
use crate::scene::{Anchor, Item, LeastSize, Shape, Text, add_polygon};
use crate::text::TextStyle;
use crate::tiling::{Cell, CellNames};
use crate::warning::WarningKind;

/// In ems of the text itself: the room that it takes under the boards, and its baseline's depth.
pub(super) const CAPTION_ROOM: f64 = 1.7;
const CAPTION_BASELINE: f64 = 1.25;
const FOOTER_ROOM: f64 = 2.6;
const FOOTER_BASELINE: f64 = 2.3;
/// A caption fills at most this share of its board's width, so that neighbors stay apart.
const CAPTION_FILL: f64 = 0.92;
const LEAST_CAPTION: LeastSize = LeastSize { pixels: 8.0, points: 4.0 };
/// They are read with ease at this many times that size.
const CAPTION_EASE: f64 = 1.25;
/// As shares of a board's shorter side: how far the ends of a cross keep from its edges, and the
/// width of the bars.
const CROSS_INSET: f64 = 0.06;
const CROSS_WIDTH: f64 = 0.022;

/// Two bars from corner to corner of `board`. They are filled, which keeps a raster indexed.
pub(super) fn cross(board: Rect, page: &PageSettings) -> Item {
    let side = board.size().min_side();
    let Rect { x0, y0, x1, y1 } = board.inset(-CROSS_INSET * side);
    let half_width = page.units.line(CROSS_WIDTH * side) / 2.0;
    let mut path = BezPath::new();
    for (from, to) in [((x0, y0), (x1, y1)), ((x1, y0), (x0, y1))] {
        let (from, to) = (Point::from(from), Point::from(to));
        let aside: Vec2 = (to - from).normalize().turn_90() * half_width;
        add_polygon(&mut path, [from + aside, to + aside, to - aside, from - aside]);
    }
    Item::Shape(Shape::filled("no-tiling", path, page.colors.muted))
}

/// The captions of one page. All of a sheet have one size and one form, fitted to the widest.
pub(super) struct Captions<'a> {
    page: &'a PageSettings,
    members: &'a [Member],
    names: CellNames,
    /// They are never larger than body text.
    pub largest: f64,
    /// The size at which `12,5` fits under a board, for cells of one pixel.
    pub size_per_cell: f64,
    /// The same for `row 12, column 5`.
    size_per_cell_in_words: f64,
}

impl<'a> Captions<'a> {
    pub(super) fn new(figure: &'a Figure, page: &'a PageSettings, em: f64) -> Result<Option<Self>> {
        let Some(sheet) = figure.sheet.as_ref().filter(|sheet| !sheet.captions.is_empty()) else {
            return Ok(None);
        };
        let panel = &figure.panels[0];
        let board = panel.content.tiling.extent();
        let names = panel.settings().names(board);
        let widest = match &sheet.last {
            Member::Defect(_) if names.is_chess() => Member::Defect(Cell::new(0, board.last().col)),
            Member::Defect(_) => Member::Defect(board.last()),
            last => last.clone(),
        };
        let room = CAPTION_FILL * panel.content.view.visible.width();
        let size_per_cell = |text: String| -> Result<f64> {
            let text = Text::new(&text, BODY.on(page, em), Point::ZERO, Anchor::Start)?;
            Ok(em * room / text.width())
        };
        Ok(Some(Self {
            page,
            members: &sheet.captions,
            names,
            largest: em,
            size_per_cell: size_per_cell(caption(&widest, names, false))?,
            size_per_cell_in_words: size_per_cell(caption(&widest, names, true))?,
        }))
    }

    /// `None` if the boards are too small for captions that can be read.
    fn size(&self, cell: f64) -> Option<f64> {
        let size = self.largest.min(self.size_per_cell * cell);
        (size >= self.page.units.least(LEAST_CAPTION).min(self.largest)).then_some(size)
    }

    /// The room under each row of boards.
    pub(super) fn room(&self, cell: f64) -> f64 {
        let room = self.size(cell).map_or(0.0, |size| CAPTION_ROOM * size);
        if self.page.units.on_grid { room.floor() } else { room }
    }

    /// Draws the caption of panel number `index`, whose board lies at `board`.
    pub(super) fn draw(
        &self,
        index: usize,
        board: Rect,
        cell: f64,
        drawn: &mut Drawn,
    ) -> Result<()> {
        let Some(size) = self.size(cell) else {
            let least = self.page.units.least(LEAST_CAPTION).min(self.largest);
            drawn.needs.push(Need::new(
                "board-captions",
                least / (self.size_per_cell * cell),
                CAPTION_EASE,
            ));
            drawn.warnings.add("board-captions", WarningKind::LeftOut, "the boards are too small for captions that can be read, so those are left out; give a larger size, or fewer boards a page with ‹+per-page›");
            return Ok(());
        };
        let words_fit = size <= self.size_per_cell_in_words * cell;
        let text = caption(&self.members[index], self.names, words_fit);
        let at = Point::new(board.center().x, board.y1 + CAPTION_BASELINE * size);
        drawn.items.push(Item::Text(Text::new(
            &text,
            BODY.on(self.page, size),
            at,
            Anchor::Middle,
        )?));
        Ok(())
    }
}

fn caption(member: &Member, names: CellNames, is_in_words: bool) -> String {
    match (member, is_in_words) {
        (&Member::Defect(defect), true) => names.describe(defect),
        (&Member::Defect(defect), false) => names.of(defect).to_string(),
        (Member::Tiling(number), true) => format!("tiling {number}"),
        (Member::Tiling(number), false) => number.to_string(),
    }
}

/// The line under all boards of a page, such as its number.
pub(super) struct Footer<'a> {
    text: &'a str,
    style: TextStyle<'a>,
    pub room: f64,
}

impl<'a> Footer<'a> {
    pub(super) fn new(sheet: &'a SheetPage, page: &'a PageSettings, em: f64) -> Option<Self> {
        let room = page.units.snap(FOOTER_ROOM * em);
        Some(Self { text: sheet.footer.as_deref()?, style: MUTED.on(page, em), room })
    }

    /// Draws it at the foot of `area`, and smaller if that is too narrow for it.
    pub(super) fn draw(&self, area: Rect, drawn: &mut Drawn) -> Result<()> {
        let baseline = area.y1 - self.room + FOOTER_BASELINE * self.style.size;
        let at = Point::new(area.center().x, baseline);
        let width = Text::new(self.text, self.style, at, Anchor::Middle)?.width();
        let size = self.style.size * (area.width() / width).min(1.0);
        let text = Text::new(self.text, TextStyle { size, ..self.style }, at, Anchor::Middle)?;
        drawn.items.push(Item::Text(text));
        Ok(())
    }
}
