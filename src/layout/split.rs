//! Splits a large page onto small sheets, which are cut and glued into the whole.

use kurbo::{Point, Rect, Size, Vec2};

use super::stack::Stack;
use super::typography::{BODY, BOLD, TextKind};
use crate::coloring::Color;
use crate::error::{Error, Result};
use crate::limits;
use crate::options::{PageSettings, Split};
use crate::scene::{
    Anchor, Item, Lines, Metadata, PartSheet, Pen, Scene, Text, corners, grow, sides,
};
use crate::text::{TextStyle, Wrap};
use crate::words::{counted, grouped, letters};

/// Office printers leave up to a quarter of an inch blank. The marks and the sheet's name lie
/// between that and the picture.
const MARGIN_MM: f64 = 12.0;
const MARK_GAP_MM: f64 = 1.0;
const CUT_MARK_MM: f64 = 4.0;
const OVERLAP_MARK_MM: f64 = 2.0;
const NAME_BASELINE_MM: f64 = 7.5;
/// The least that the margins must leave of a sheet's side.
const LEAST_ROOM_MM: f64 = 50.0;
/// In points: the lines, the sheet's name, and the text of the map.
const LINE_POINTS: f64 = 0.4;
const NAME_POINTS: f64 = 7.0;
const MAP_TEXT_POINTS: f64 = 10.0;
/// A name on the map is at most this share of its sheet's shorter side, and its ground reaches this
/// many ems around it.
const MAP_NAME_SHARE: f64 = 0.25;
const MAP_NAME_PADDING: f64 = 0.3;
/// The lines of the map, and their halo, are this many times as wide as the marks.
const MAP_LINE_WEIGHT: f64 = 1.5;
const MAP_HALO_WEIGHT: f64 = 4.0;
/// A page that is this share of a step too long needs no further sheet: it went through pixels.
const ROUNDING: f64 = 1e-9;

struct Splitter<'a> {
    settings: &'a PageSettings,
    page: &'a Scene,
    /// The part of the page that is printed: all but its bleed and its crop marks.
    whole: Rect,
    sheet: Size,
    /// The part of a sheet that the picture may take.
    room: Rect,
    overlap: f64,
    rows: u32,
    cols: u32,
}

/// A map of the whole, and then the sheets in reading order.
pub(crate) fn split(page: &Scene, split: Split, settings: &PageSettings) -> Result<Vec<PartSheet>> {
    let Size { width, height } = split.sheet;
    check_room(split, settings)?;
    let [upright, turned] = [Size::new(width, height), Size::new(height, width)]
        .map(|sheet| Splitter::new(page, sheet, split.overlap, settings));
    let splitter = if turned.count() < upright.count() { turned } else { upright };
    if splitter.count() > limits::SPLIT_SHEETS {
        return Err(Error::limit(format!(
            "the page would take {} sheets, and the limit is {}; give larger sheets with ‹+split-onto›, or a smaller page",
            grouped(splitter.count()),
            grouped(limits::SPLIT_SHEETS)
        )).about("split-onto"));
    }
    [splitter.map()]
        .into_iter()
        .chain(splitter.places().map(|(row, col)| splitter.part(row, col)))
        .collect()
}

fn check_room(Split { sheet, overlap }: Split, settings: &PageSettings) -> Result<()> {
    let units = settings.units;
    let room = units.in_mm(sheet.min_side()) - 2.0 * MARGIN_MM;
    if room < LEAST_ROOM_MM {
        return Err(Error::invalid(format!(
            "‹split-onto› needs sheets of {} mm a side or more, to hold a printer's margins; give a paper such as a4",
            LEAST_ROOM_MM + 2.0 * MARGIN_MM
        )));
    }
    if units.in_mm(overlap) > room / 2.0 {
        return Err(Error::invalid(format!(
            "‹overlap› is over half of what a sheet shows; give {}mm or less",
            (room / 2.0).floor()
        )));
    }
    Ok(())
}

fn name(row: u32, col: u32) -> String {
    format!("{}{}", letters(row).to_uppercase(), col + 1)
}

impl<'a> Splitter<'a> {
    fn new(page: &'a Scene, sheet: Size, overlap: f64, settings: &'a PageSettings) -> Self {
        let whole =
            page.boxes.map_or(Size::new(page.width, page.height).to_rect(), |boxes| boxes.trim);
        let room = grow(sheet.to_rect(), -settings.units.mm(MARGIN_MM));
        let count = |length: f64, room: f64| {
            ((length - overlap) / (room - overlap) - ROUNDING).ceil().max(1.0) as u32
        };
        Self {
            settings,
            page,
            whole,
            sheet,
            room,
            overlap,
            rows: count(whole.height(), room.height()),
            cols: count(whole.width(), room.width()),
        }
    }

    fn count(&self) -> u64 {
        u64::from(self.rows) * u64::from(self.cols)
    }

    fn places(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let cols = self.cols;
        (0..self.rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
    }

    fn mm(&self, length: f64) -> f64 {
        self.settings.units.mm(length)
    }

    /// The part of the page on one sheet.
    fn shown(&self, row: u32, col: u32) -> Rect {
        let step = self.room.size() - Size::new(self.overlap, self.overlap);
        let corner = self.whole.origin()
            + Vec2::new(f64::from(col) * step.width, f64::from(row) * step.height);
        Rect::from_origin_size(corner, self.room.size()).intersect(self.whole)
    }

    /// In black, since the page's own text may be white.
    fn style(&self, kind: TextKind, points: f64) -> TextStyle<'a> {
        TextStyle {
            color: Color::BLACK,
            ..kind.on(self.settings, self.settings.units.points(points))
        }
    }

    fn lines(
        &self,
        name: &'static str,
        segments: Vec<[Point; 2]>,
        weight: f64,
        color: Color,
    ) -> Item {
        Item::Lines(Lines::new(
            name,
            segments,
            Pen { width: self.settings.units.points(weight * LINE_POINTS), color },
        ))
    }

    fn sheet(&self, shown: Rect, area: Rect, items: Vec<Item>, description: String) -> PartSheet {
        let mut units = self.page.units;
        units.on_grid = false;
        let metadata = Metadata { description, ..self.page.metadata.clone() };
        let scene = Scene {
            is_see_through: false,
            width: self.sheet.width,
            height: self.sheet.height,
            units,
            background: Color::TRANSPARENT,
            items,
            boxes: None,
            metadata,
        };
        PartSheet { shown, area, scene }
    }

    fn part(&self, row: u32, col: u32) -> Result<PartSheet> {
        let shown = self.shown(row, col);
        let area = shown.with_origin(self.room.origin());
        let mut marks = Vec::new();
        let mut mark = |at: Point, outward: Vec2, length: f64| {
            let ends = [MARK_GAP_MM, MARK_GAP_MM + length]
                .map(|distance| at + outward * self.mm(distance));
            marks.push(sides(Rect::from_points(ends[0], ends[1]))[usize::from(outward.x == 0.0)]);
        };
        for corner in corners(area) {
            let outward = corner - area.center();
            let (across, down) =
                (Vec2::new(outward.x.signum(), 0.0), Vec2::new(0.0, outward.y.signum()));
            mark(corner, across, CUT_MARK_MM);
            mark(corner, down, CUT_MARK_MM);
            // Where the cut edge of the next sheet goes.
            if across.x > 0.0 && col + 1 < self.cols {
                mark(corner - across * self.overlap, down, OVERLAP_MARK_MM);
            }
            if down.y > 0.0 && row + 1 < self.rows {
                mark(corner - down * self.overlap, across, OVERLAP_MARK_MM);
            }
        }

        let position = format!(
            "{}: row {} of {}, column {} of {}",
            name(row, col),
            row + 1,
            self.rows,
            col + 1,
            self.cols
        );
        // It keeps clear of the marks at the right edge of a narrow part.
        let (x, anchor) = if area.x1 > self.room.center().x {
            (self.room.x0 + self.mm(CUT_MARK_MM), Anchor::Start)
        } else {
            (self.room.x1, Anchor::End)
        };
        let at = Point::new(x, self.sheet.height - self.mm(NAME_BASELINE_MM));
        let text = Text::new(&position, self.style(BODY, NAME_POINTS), at, anchor)?;
        let items = vec![self.lines("cut-marks", marks, 1.0, Color::BLACK), Item::Text(text)];
        Ok(self.sheet(shown, area, items, format!("Sheet {position}.")))
    }

    fn instructions(&self) -> Result<Stack> {
        let size = self.whole.size() / self.mm(1.0);
        let heading = format!(
            "{} for a page of {:.0} × {:.0} mm",
            counted(self.count(), "sheet"),
            size.width,
            size.height
        );
        let joining = if self.overlap > 0.0 {
            "Cut off each sheet's top and left margins along the long marks. Starting at the top left, glue each over its neighbors, with its cut edges on their short marks."
        } else {
            "Cut off each sheet's margins along the marks, and join the sheets edge to edge."
        };
        // Small sheets get smaller text, which leaves room for the map.
        let points =
            MAP_TEXT_POINTS.min(NAME_POINTS * self.room.size().min_side() / self.mm(LEAST_ROOM_MM));
        let body = self.style(BODY, points);
        let mut stack = Stack::new(self.room.width(), Anchor::Start);
        stack.text(0.0, Some(&heading), self.style(BOLD, points), Wrap::Fill)?;
        stack.text(
            body.size / 2.0,
            Some(&format!("Print at 100%, on one side. {joining}")),
            body,
            Wrap::Fill,
        )?;
        Ok(stack)
    }

    fn map(&self) -> Result<PartSheet> {
        let instructions = self.instructions()?;
        let top = self.room.y0 + instructions.height + self.mm(CUT_MARK_MM);
        let free = Rect { y0: top.min(self.room.y1 - self.mm(MARGIN_MM)), ..self.room };
        let scale =
            (free.width() / self.whole.width()).min(free.height() / self.whole.height()).min(1.0);
        let area = Rect::from_center_size(free.center(), self.whole.size() * scale);
        let on_map = |rect: Rect| {
            (rect - self.whole.origin().to_vec2()).scale_from_origin(scale)
                + area.origin().to_vec2()
        };

        let mut style = self.style(BOLD, MAP_TEXT_POINTS);
        style.size = style.size.min(MAP_NAME_SHARE * scale * self.room.size().min_side());
        let (mut edges, mut grounds, mut names) = (sides(area).to_vec(), Vec::new(), Vec::new());
        for (row, col) in self.places() {
            let part = on_map(self.shown(row, col));
            let [top, _, _, left] = sides(part);
            edges.extend([top, left]);
            let text = Text::new(&name(row, col), style, part.center(), Anchor::Middle)?;
            let ground = grow(
                Rect::from_center_size(part.center(), (text.width(), style.size)),
                MAP_NAME_PADDING * style.size,
            );
            grounds.push(Item::Fill(ground, Color::WHITE));
            names.push(Item::Text(text.centered_vertically()));
        }
        // A white halo keeps the lines visible on a dark picture.
        let halo = self.lines("halo", edges.clone(), MAP_HALO_WEIGHT, Color::WHITE);
        let mut items = [
            vec![halo, self.lines("sheets", edges, MAP_LINE_WEIGHT, Color::BLACK)],
            grounds,
            names,
        ]
        .concat();
        instructions.place(self.room.origin(), &mut items);
        Ok(self.sheet(
            self.whole,
            area,
            items,
            format!("A map of the sheets. {}", self.page.metadata.description),
        ))
    }
}
