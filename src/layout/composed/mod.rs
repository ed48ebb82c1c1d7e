//! The panels of a figure file or a comparison, with the room that their annotations take.
//!
//! Text keeps its size while cells grow, so that room is found by drawing it.

mod annotate;
mod graph;
mod links;
mod pencil;
mod route;
mod rows;
mod strokes;
mod tree;

use annotate::Annotator;
use kurbo::{Point, Rect, Size, Vec2};
use pencil::{Overlay, Pencil};
use rows::SlotDrawing;

use super::Drawn;
use super::arrangement::{Arranged, crisp, no_room};
use super::panel::{Frame, PlacedPanel, axes_room, draw_axes};
use crate::error::Result;
use crate::figure::Figure;
use crate::figure::composition::{Body, Composition, Slot};
use crate::options::{PageSettings, PageSize};
use crate::scene::{Item, Placement};

/// In ems: the usual space between panels, and the width of a panel of text.
const GAP: f64 = 1.6;
const TEXT_WIDTH: f64 = 24.0;
/// In ems: what such a panel leaves for each margin, which is settled only later.
const MARGIN_ALLOWANCE: f64 = 2.0;
/// The search for the largest cell that fits shrinks it by this factor until it does, at most this
/// often, and then halves the remaining range this often.
const SHRINKING: f64 = 0.8;
const SHRINKING_STEPS: usize = 20;
const HALVING_STEPS: usize = 16;

pub(super) struct Composed<'a> {
    figure: &'a Figure,
    composition: &'a Composition,
    pencil: Pencil<'a>,
    /// The space between columns, and between rows.
    gap: Size,
}

/// Where a slot lies, and how large its cells are.
#[derive(Debug, Clone, Copy)]
struct SlotPlace {
    body: Rect,
    /// With its axes and annotations, and once it is in its row, as tall as its heading and caption.
    outer: Rect,
    cell: f64,
}

impl SlotPlace {
    /// A point that is given in the slot's cells.
    fn point(self, point: Point) -> Point {
        self.body.origin() + point.to_vec2() * self.cell
    }

    fn rect(self, rect: Rect) -> Rect {
        rect.scale_from_origin(self.cell) + self.body.origin().to_vec2()
    }

    fn moved(self, by: Vec2) -> Self {
        Self { body: self.body + by, outer: self.outer + by, ..self }
    }
}

impl<'a> Composed<'a> {
    pub(super) fn new(
        figure: &'a Figure,
        composition: &'a Composition,
        page: &'a PageSettings,
        em: f64,
    ) -> Result<Self> {
        let pencil = Pencil { page, em, last_step: composition.last_step };
        let gap = match composition.gap {
            Some(gap) => Size::new(gap, gap),
            None => links::room(composition, pencil)?.max(Size::new(GAP * em, GAP * em)),
        };
        let composed = Self { figure, composition, pencil, gap };
        // Only text can fail, and that fails at any size.
        composed.plan(em)?;
        Ok(composed)
    }

    /// Where the slots lie, and all that is drawn besides their bodies.
    fn plan(&self, cell: f64) -> Result<(Vec<SlotPlace>, Overlay)> {
        let slots = self.composition.slots.iter().enumerate();
        let drawings = slots
            .map(|(index, slot)| self.slot_drawing(index, slot, cell))
            .collect::<Result<_>>()?;
        let (places, mut overlay) =
            rows::arrange(self.composition, drawings, self.gap, self.pencil);
        links::draw_between_slots(self.composition, &places, self.gap, self.pencil, &mut overlay)?;
        if self.pencil.shows_what_is_behind() {
            overlay.drop_idle_grounds(places.iter().map(|place| place.body));
        }
        Ok((places, overlay))
    }

    /// One slot, with the top left of its body at the origin.
    fn slot_drawing(&self, index: usize, slot: &Slot, cell: f64) -> Result<SlotDrawing> {
        let Pencil { page, em, .. } = self.pencil;
        let cell = cell * slot.scale;
        let mut overlay = Overlay::default();
        let mut body = (slot.size * cell).to_rect();
        let mut board = None;
        match &slot.body {
            Body::Board { panel, .. } => {
                let panel = board.insert(&self.figure.panels[*panel]);
                let placement = Placement::new(panel.content.view, Point::ZERO, cell);
                let with_ring = body + PlacedPanel { panel, placement, page }.ring_overhang();
                overlay.include(with_ring);
                overlay.reserve_around(with_ring, axes_room(panel, page, em)?);
            }
            Body::Tree { .. } => {}
            Body::Text { text, width } => {
                let paragraph =
                    self.pencil.paragraph(text, width.unwrap_or(self.text_width(index)))?;
                body = Size::new(paragraph.width, paragraph.height).to_rect();
                paragraph.place(Point::ZERO, &mut overlay.texts);
            }
        }
        overlay.include(body);
        let place = SlotPlace { body, outer: body, cell };
        let has_links = links::are_drawn(self.composition);
        Annotator { slot, index, board, place, pencil: self.pencil, has_links }
            .draw(&mut overlay)?;
        SlotDrawing::new(slot, SlotPlace { outer: overlay.bounds(), ..place }, overlay, self.pencil)
    }

    /// The usual width of a panel of text: at most its share of its row on the page.
    fn text_width(&self, slot: usize) -> f64 {
        let Pencil { page, em, .. } = self.pencil;
        let page_width = match page.size {
            Some(PageSize::Width(width) | PageSize::Paper(Size { width, .. })) => width,
            Some(PageSize::Cell(_)) | None => f64::INFINITY,
        };
        let row = self.composition.slots_by_row().find(|row| row.contains(&slot));
        let room = page_width - 2.0 * page.margin.unwrap_or(MARGIN_ALLOWANCE * em);
        (room / row.map_or(1, |row| row.len()) as f64 - self.gap.width).min(TEXT_WIDTH * em)
    }

    fn draw_body(&self, slot: &Slot, place: SlotPlace, drawn: &mut Drawn) -> Result<()> {
        let Pencil { page, em, .. } = self.pencil;
        match &slot.body {
            Body::Board { panel, graph } => {
                let panel = &self.figure.panels[*panel];
                let placement = Placement::new(panel.content.view, place.body.origin(), place.cell);
                let fills = annotate::fills(slot, place, self.pencil);
                let placed = PlacedPanel { panel, placement, page };
                placed.draw_with_fills(Frame::AllSides, &fills, drawn)?;
                draw_axes(placed, em, &mut drawn.items)?;
                drawn
                    .items
                    .extend(graph.iter().flat_map(|graph| graph::items(graph, place, self.pencil)));
            }
            Body::Tree { panel, tree } => {
                tree::draw(tree, &self.figure.panels[*panel], place, self.pencil, &mut drawn.items)?
            }
            Body::Text { .. } => {}
        }
        Ok(())
    }
}

impl Arranged for Composed<'_> {
    fn extent(&self, cell: f64) -> Size {
        let (_, overlay) = self.plan(cell).expect("the same text was set when this was made");
        let size = overlay.bounds().size();
        if self.pencil.page.units.on_grid { size.ceil() } else { size }
    }

    fn fit(&self, width: f64, height: f64) -> Result<f64> {
        let fits = |cell: f64| {
            let extent = self.extent(cell);
            extent.width <= width && extent.height <= height
        };
        let cells = self.composition.cell_count();
        let largest = (width / cells.width).min(height / cells.height);
        let mut tries = std::iter::successors(Some(largest), |cell| Some(cell * SHRINKING))
            .take(SHRINKING_STEPS);
        let mut fitting = tries.find(|&cell| cell > 0.0 && fits(cell)).ok_or_else(no_room)?;
        let mut too_large = largest.min(fitting / SHRINKING);
        for _ in 0..HALVING_STEPS {
            let middle = fitting.midpoint(too_large);
            if fits(middle) { fitting = middle } else { too_large = middle }
        }
        Ok(crisp(fitting, self.pencil.page))
    }

    fn draw(&self, at: Point, cell: f64, _: f64, drawn: &mut Drawn) -> Result<Placement> {
        let (places, overlay) = self.plan(cell)?;
        let shift = self.pencil.snapped(at - overlay.bounds().origin());
        for (slot, place) in self
            .composition
            .slots
            .iter()
            .zip(&places)
            .filter(|(slot, _)| self.pencil.shows(slot.step))
        {
            self.draw_body(slot, place.moved(shift), drawn)?;
        }
        drawn.items.extend(overlay.into_items().map(|mut item: Item| {
            item.translate(shift);
            item
        }));
        Ok(Placement::new(
            self.figure.panels[0].content.view,
            places[0].body.origin() + shift,
            cell,
        ))
    }
}
