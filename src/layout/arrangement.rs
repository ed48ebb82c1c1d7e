//! The panels in their rows and columns, at one size of cell, with their axes and headings.

use kurbo::{Insets, Point, Rect, Size, Vec2};

use super::Drawn;
use super::panel::{Frame, PlacedPanel, axes_room, draw_axes, ring_room};
use super::sheet::{CAPTION_ROOM, Captions, Footer, cross};
use super::typography::{BODY, BOLD};
use crate::error::{Error, Result};
use crate::figure::{Figure, Heading, Panel};
use crate::options::PageSettings;
use crate::scene::{Anchor, Item, Placement, Text};

/// The space between panels is a tenth of the largest panel's side, and at least half a cell.
const SIDES_PER_GAP: f64 = 10.0;
const LEAST_GAP_CELLS: f64 = 0.5;
/// Cells shrink to whole pixels if that leaves them at least this share of their size.
pub(super) const WHOLE_PIXEL_SHARE: f64 = 0.96;
/// In ems: the room for a heading, the depth of its baseline, and the space after its letter.
const HEADING_ROOM: f64 = 1.6;
const HEADING_BASELINE: f64 = 0.9;
const AFTER_LETTER: f64 = 0.6;

/// A figure's panels with all that belongs to them, as the layouts of the page see them.
pub(super) trait Arranged {
    /// The size of all panels together.
    fn extent(&self, cell: f64) -> Size;

    /// The largest cell at which the panels fit.
    fn fit(&self, width: f64, height: f64) -> Result<f64>;

    /// Draws the panels with their top left at `at`, and returns where the first board lies.
    fn draw(&self, at: Point, cell: f64, margin: f64, drawn: &mut Drawn) -> Result<Placement>;
}

/// One column or one row of panels.
#[derive(Debug, Clone, Copy, Default)]
struct Track {
    /// The room before the boards for axes and headings, in pixels.
    gutter: f64,
    /// The room after them for axes.
    foot: f64,
    /// The size of the largest board, in cells.
    cells: f64,
}

pub(super) struct Arrangement<'a> {
    figure: &'a Figure,
    page: &'a PageSettings,
    em: f64,
    columns: Vec<Track>,
    rows: Vec<Track>,
    /// The space between panels, in cells.
    gap: f64,
    /// The room around each board for its ring, in cells.
    pad: f64,
    captions: Option<Captions<'a>>,
    footer: Option<Footer<'a>>,
}

impl<'a> Arrangement<'a> {
    /// The boards alone. [`Self::with_text_size`] adds the room for their text.
    pub(super) fn new(figure: &'a Figure, page: &'a PageSettings) -> Self {
        let contents = || figure.panels.iter().map(|panel| &panel.content);
        let grid = figure.sheet.as_ref().map(|sheet| sheet.grid);
        let columns = tracks(
            grid.map_or(0, |grid| grid.cols),
            contents().map(|content| (content.place.col, content.view.visible.width())),
        );
        let rows = tracks(
            grid.map_or(0, |grid| grid.rows),
            contents().map(|content| (content.place.row, content.view.visible.height())),
        );
        let largest = columns.iter().chain(&rows).map(|track| track.cells).fold(0.0, f64::max);
        let gap = (largest / SIDES_PER_GAP).max(LEAST_GAP_CELLS);
        Self { figure, page, em: 0.0, columns, rows, gap, pad: 0.0, captions: None, footer: None }
    }

    pub(super) fn with_text_size(mut self, em: f64) -> Result<Self> {
        self.em = em;
        for panel in &self.figure.panels {
            let mut room = axes_room(panel, self.page, em)?;
            if panel.content.heading.is_some() {
                room.y0 += self.page.units.snap(HEADING_ROOM * em);
            }
            let column = &mut self.columns[panel.content.place.col as usize];
            column.gutter = column.gutter.max(room.x0);
            let row = &mut self.rows[panel.content.place.row as usize];
            row.gutter = row.gutter.max(room.y0);
            row.foot = row.foot.max(room.y1);
        }
        if let Some(sheet) = &self.figure.sheet {
            // A last page that is not full keeps the measures of the others.
            for tracks in [&mut self.columns, &mut self.rows] {
                let widest = tracks.iter().map(|track| track.gutter).fold(0.0, f64::max);
                let foot = tracks.iter().map(|track| track.foot).fold(0.0, f64::max);
                tracks.iter_mut().for_each(|track| (track.gutter, track.foot) = (widest, foot));
            }
            self.captions = Captions::new(self.figure, self.page, em)?;
            self.footer = Footer::new(sheet, self.page, em);
        }
        Ok(self)
    }

    /// With room for the rings, of which the page gives `free` cells around a single board anyway.
    pub(super) fn with_ring_room(self, free: f64) -> Self {
        if !self.page.has_ring_room {
            return self;
        }
        let panel = &self.figure.panels[0];
        let has_neighbors = !self.figure.is_one_board()
            || panel.settings().axes
            || panel.content.heading.is_some()
            || self.captions.is_some();
        Self { pad: (ring_room(panel) - if has_neighbors { 0.0 } else { free }).max(0.0), ..self }
    }

    fn pad(&self, cell: f64) -> f64 {
        if self.page.units.on_grid { (self.pad * cell).ceil() } else { self.pad * cell }
    }

    /// The number of cells across all columns, and down all rows.
    pub(super) fn cell_count(&self) -> Size {
        let count = |tracks: &[Track]| tracks.iter().map(|track| track.cells).sum();
        Size::new(count(&self.columns), count(&self.rows))
    }

    /// Where each track begins, and where the last one ends. Each has the room `after` its boards.
    fn offsets(&self, tracks: &[Track], cell: f64, after: f64) -> (Vec<f64>, f64) {
        let gap = if self.page.units.on_grid { (self.gap * cell).floor() } else { self.gap * cell };
        let mut starts = Vec::with_capacity(tracks.len());
        let mut end = -gap;
        for track in tracks {
            starts.push(end + gap);
            end = end
                + gap
                + track.gutter
                + track.cells * cell
                + 2.0 * self.pad(cell)
                + track.foot
                + after;
        }
        (starts, end)
    }

    fn caption_room(&self, cell: f64) -> f64 {
        self.captions.as_ref().map_or(0.0, |captions| captions.room(cell))
    }

    fn footer_room(&self) -> f64 {
        self.footer.as_ref().map_or(0.0, |footer| footer.room)
    }

    fn draw_heading(
        &self,
        heading: &Heading,
        mut at: Point,
        right: f64,
        items: &mut Vec<Item>,
    ) -> Result<()> {
        if let Some(letter) = &heading.letter {
            let letter = Text::new(letter, BOLD.on(self.page, self.em), at, Anchor::Start)?;
            at.x += letter.width() + AFTER_LETTER * self.em;
            items.push(Item::Text(letter));
        }
        let before_colon = heading.note.split(':').next().unwrap_or_default();
        for note in [&heading.note, before_colon] {
            let note = Text::new(note, BODY.on(self.page, self.em), at, Anchor::Start)?;
            if at.x + note.width() <= right {
                items.push(Item::Text(note));
                break;
            }
        }
        Ok(())
    }
}

impl Arranged for Arrangement<'_> {
    fn extent(&self, cell: f64) -> Size {
        let (_, width) = self.offsets(&self.columns, cell, 0.0);
        let (_, height) = self.offsets(&self.rows, cell, self.caption_room(cell));
        Size::new(width, height + self.footer_room())
    }

    fn fit(&self, width: f64, height: f64) -> Result<f64> {
        // Each track may take more room after its boards, in pixels and in cells.
        let along = |room: f64, tracks: &[Track], more_pixels: f64, more_cells: f64| {
            let pixels: f64 =
                tracks.iter().map(|track| track.gutter + track.foot + more_pixels).sum();
            let cells: f64 = tracks
                .iter()
                .map(|track| track.cells + 2.0 * self.pad + self.gap + more_cells)
                .sum();
            // Each pad is rounded up to whole pixels.
            let rounding = if self.pad > 0.0 { 2.0 * tracks.len() as f64 } else { 0.0 };
            (room - pixels - rounding) / (cells - self.gap)
        };
        let down = |pixels, cells| along(height - self.footer_room(), &self.rows, pixels, cells);
        let by_height = match &self.captions {
            // Captions have their full size, or shrink with the boards if that takes less room.
            Some(captions) => down(CAPTION_ROOM * captions.largest, 0.0)
                .max(down(0.0, CAPTION_ROOM * captions.size_per_cell)),
            None => down(0.0, 0.0),
        };
        let cell = along(width, &self.columns, 0.0, 0.0).min(by_height);
        if cell <= 0.0 {
            return Err(no_room());
        }
        Ok(crisp(cell, self.page))
    }

    fn draw(&self, at: Point, cell: f64, margin: f64, drawn: &mut Drawn) -> Result<Placement> {
        let (lefts, _) = self.offsets(&self.columns, cell, 0.0);
        let (tops, _) = self.offsets(&self.rows, cell, self.caption_room(cell));
        let pad = self.pad(cell);
        let snap = |length| self.page.units.snap(length);
        let frame = if margin > 0.0 || !self.figure.is_one_board() {
            Frame::AllSides
        } else {
            Frame::BoardSides
        };
        let place = |panel: &Panel| {
            let (row, col) = (panel.content.place.row as usize, panel.content.place.col as usize);
            let corner = at + Vec2::new(lefts[col], tops[row]);
            let board = Point::new(
                snap(corner.x + self.columns[col].gutter + pad),
                snap(corner.y + self.rows[row].gutter + pad),
            );
            (corner, Placement::new(panel.content.view, board, cell))
        };
        for (index, panel) in self.figure.panels.iter().enumerate() {
            let (corner, placement) = place(panel);
            let placement = panel.content.shot.narrow(placement);
            let placed = PlacedPanel { panel, placement, page: self.page };
            placed.draw(frame, drawn)?;
            draw_axes(placed, self.em, &mut drawn.items)?;
            if let Some(heading) = &panel.content.heading {
                let bounds = placement.bounds();
                let start = Point::new(bounds.x0, corner.y + HEADING_BASELINE * self.em);
                self.draw_heading(heading, start, bounds.x1, &mut drawn.items)?;
            }
            if let Some(captions) = &self.captions {
                let foot = Insets::new(
                    0.0,
                    0.0,
                    0.0,
                    pad + self.rows[panel.content.place.row as usize].foot,
                );
                captions.draw(index, placement.bounds() + foot, cell, drawn)?;
            }
        }
        for &index in self.figure.sheet.iter().flat_map(|sheet| &sheet.untileable) {
            let (_, placement) = place(&self.figure.panels[index]);
            drawn.items.push(cross(placement.bounds(), self.page));
        }
        if let Some(footer) = &self.footer {
            footer.draw(Rect::from_origin_size(at, self.extent(cell)), drawn)?;
        }
        Ok(place(&self.figure.panels[0]).1)
    }
}

/// Whole pixels are crisper, if the margin is free to take the little that they leave.
pub(super) fn crisp(cell: f64, page: &PageSettings) -> f64 {
    let may_shrink = page.units.on_grid && page.margin.is_none();
    if may_shrink && cell.floor() > WHOLE_PIXEL_SHARE * cell { cell.floor() } else { cell }
}

pub(super) fn no_room() -> Error {
    Error::invalid(
        "the margins and the text leave no room for the board; give a larger size, a smaller ‹+margin› or ‹+font-size›, or less text",
    )
}

/// The tracks that hold boards of these indexes and sizes, and no fewer than `least`. An empty one
/// is as large as the largest.
fn tracks(least: u32, boards: impl Iterator<Item = (u32, f64)>) -> Vec<Track> {
    let mut tracks = vec![Track::default(); least as usize];
    for (index, cells) in boards {
        let index = index as usize;
        tracks.resize(tracks.len().max(index + 1), Track::default());
        tracks[index].cells = tracks[index].cells.max(cells);
    }
    let largest = tracks.iter().map(|track| track.cells).fold(0.0, f64::max);
    tracks.iter_mut().filter(|track| track.cells == 0.0).for_each(|track| track.cells = largest);
    tracks
}
