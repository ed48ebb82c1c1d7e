//! Draws the annotations that lie within one slot.

use kurbo::{Affine, BezPath, Point, Rect, Shape as _};

use super::links::Way;
use super::pencil::{Overlay, Pencil};
use super::{SlotPlace, links, strokes};
use crate::coloring::Color;
use crate::error::Result;
use crate::figure::Panel;
use crate::figure::composition::{Annotation, AnnotationKind, Area, MarkShape, Side, Slot, Spot};
use crate::scene::{Item, Lines, Paint, Shape, add_line, corners, grow, rect_path, sides};

/// In ems: the space between a place and what stands beside it, from that place to the line of a
/// dimension, the length of that line's arrowheads, and the depth of a brace.
const DISTANCE: f64 = 0.25;
const DIMENSION_DISTANCE: f64 = 0.65;
const DIMENSION_HEAD: f64 = 0.5;
const BRACE_DEPTH: f64 = 0.6;
/// An arrowhead takes at most this share of its line.
const MOST_HEAD_SHARE: f64 = 0.35;
/// The weights of pens, in thin lines.
const BRACE_WEIGHT: f64 = 1.4;
const MARK_WEIGHT: f64 = 2.0;
const OUTLINE_WEIGHT: f64 = 3.75;
const LINE_WEIGHT: f64 = 3.0;
/// From one dash to the next is this many times the line's width. Without its caps, a dash takes the
/// second share of that.
const DASH_PERIOD: f64 = 5.5;
const DASH_SHARE: f64 = 0.42;
const MOST_DASHES: f64 = 1000.0;
/// The radius of a dot is the first share of a cell, and at least the second of an em.
const DOT_RADIUS: f64 = 0.16;
const LEAST_DOT_RADIUS: f64 = 0.12;
/// How far a fill without a color of its own moves from the page's color toward its text's.
const FILL_TONE: f32 = 0.16;

/// The fills of a slot, which the panel draws under its lines.
pub(super) fn fills(slot: &Slot, place: SlotPlace, pencil: Pencil<'_>) -> Vec<Item> {
    let item = |(area, color): (&Area, Color)| {
        let path = area.rects.iter().flat_map(|&rect| rect_path(place.rect(rect))).collect();
        Item::Shape(Shape::filled("fill", path, color))
    };
    filled_areas(slot, pencil).map(item).collect()
}

fn filled_areas<'a>(
    slot: &'a Slot,
    pencil: Pencil<'_>,
) -> impl DoubleEndedIterator<Item = (&'a Area, Color)> + use<'a> {
    let usual = pencil.page.colors.paper().toward(pencil.ink(None), FILL_TONE);
    let last_step = pencil.last_step;
    let shown = slot.annotations.iter().filter(move |annotation| annotation.step <= last_step);
    shown.filter_map(move |annotation| match &annotation.kind {
        AnnotationKind::Fill(area) => Some((area, annotation.color.unwrap_or(usual))),
        _ => None,
    })
}

#[derive(Clone, Copy)]
pub(super) struct Annotator<'a> {
    pub slot: &'a Slot,
    /// Its place among the slots.
    pub index: usize,
    /// `None` if the slot shows a tree or text.
    pub board: Option<&'a Panel>,
    /// With the top left of the body at the origin.
    pub place: SlotPlace,
    pub pencil: Pencil<'a>,
    /// Arrows or zoom lines may cross text anywhere on the page.
    pub has_links: bool,
}

impl Annotator<'_> {
    pub(super) fn draw(self, overlay: &mut Overlay) -> Result<()> {
        self.slot.annotations.iter().try_for_each(|annotation| {
            overlay.showing(self.pencil.shows(annotation.step), |overlay| {
                self.annotation(annotation, overlay)
            })
        })
    }

    fn annotation(self, annotation: &Annotation, overlay: &mut Overlay) -> Result<()> {
        match &annotation.kind {
            AnnotationKind::Text { text, at, side } => {
                self.text(annotation, text, at, *side, overlay)?
            }
            AnnotationKind::Dimension { text, extent, side, is_brace } => {
                self.dimension(annotation, text, *extent, *side, *is_brace, overlay)?
            }
            AnnotationKind::Marks { shape, centers } => {
                self.marks(annotation, *shape, centers, overlay)
            }
            AnnotationKind::Outline(area) => self.outline(annotation, area, overlay),
            AnnotationKind::Line { points, is_dashed } => {
                self.line(annotation, points, *is_dashed, overlay)
            }
            AnnotationKind::Arrow { to, .. } | AnnotationKind::Zoom { to, .. }
                if to.slot == self.index =>
            {
                links::draw(annotation, [self.place; 2], Way::Direct, self.pencil, overlay)?
            }
            AnnotationKind::Fill(_)
            | AnnotationKind::Arrow { .. }
            | AnnotationKind::Zoom { .. } => {}
        }
        Ok(())
    }

    fn line(
        self,
        annotation: &Annotation,
        points: &[Point],
        is_dashed: bool,
        overlay: &mut Overlay,
    ) {
        let pen = self.pencil.pen(annotation.size * LINE_WEIGHT, annotation.color);
        let mut path = BezPath::new();
        for pair in points.windows(2) {
            let [from, to] = [pair[0], pair[1]].map(|point| self.place.point(point));
            let period = DASH_PERIOD * pen.width;
            // The dashes are stretched a little, so that one lies at either end.
            let periods =
                if is_dashed { (from.distance(to) / period).round().min(MOST_DASHES) } else { 0.0 };
            let at = |periods_along: f64| from.lerp(to, periods_along / (periods + DASH_SHARE));
            for dash in (0..=periods as u32).map(f64::from) {
                add_line(&mut path, [at(dash), at(dash + DASH_SHARE)]);
            }
        }
        overlay.add_shape("line", path, Paint::stroke(pen));
    }

    fn color_under(self, point: Point) -> Color {
        let in_cells = (point.to_vec2() / self.place.cell).to_point();
        let mut fills = filled_areas(self.slot, self.pencil).rev();
        let fill = fills.find(|(area, _)| area.rects.iter().any(|rect| rect.contains(in_cells)));
        let on_board = fill.map(|(_, color)| color).or_else(|| self.board?.color_at(in_cells));
        on_board.unwrap_or(self.pencil.page.colors.paper())
    }

    /// The given color, or else one that shows on `ground`.
    fn ink_on(self, ground: Color, given: Option<Color>) -> Color {
        match given {
            Some(color) => color,
            None if ground == self.pencil.page.colors.paper() => self.pencil.ink(None),
            None if ground.is_dark() => Color::WHITE,
            None => Color::BLACK,
        }
    }

    /// The color behind text in `rect`, and whether that must be drawn to keep lines away from it.
    fn ground(self, rect: Rect) -> (Color, bool) {
        let paper = self.pencil.page.colors.paper();
        if rect.intersect(self.place.body).is_zero_area() {
            return (paper, self.has_links);
        }
        let color = self.color_under(rect.center());
        let cells = rect.scale_from_origin(1.0 / self.place.cell).expand();
        let is_busy = self.board.is_some_and(|panel| panel.settings().style.is_busy());
        let is_one_color =
            corners(rect).into_iter().all(|corner| self.color_under(corner) == color);
        (if is_one_color { color } else { paper }, cells.area() > 1.0 || is_busy || self.has_links)
    }

    fn add_text(
        self,
        annotation: &Annotation,
        text: &str,
        rect: Rect,
        overlay: &mut Overlay,
    ) -> Result<()> {
        let (ground, is_drawn) = self.ground(rect);
        let label = self.pencil.label(
            text,
            annotation.size,
            Some(self.ink_on(ground, annotation.color)),
        )?;
        overlay.add_label(label, rect, is_drawn.then_some(ground));
        Ok(())
    }

    fn text(
        self,
        annotation: &Annotation,
        text: &str,
        at: &Spot,
        side: Option<Side>,
        overlay: &mut Overlay,
    ) -> Result<()> {
        let label = self.pencil.label(text, annotation.size, None)?;
        let rect = match side {
            None => Rect::from_center_size(self.place.point(at.focus), label.size()),
            Some(side) => {
                let [from, to] = sides(self.place.rect(at.bounds()))[side as usize];
                let rect = label.beside(
                    from.midpoint(to) + side.outward() * (DISTANCE * self.pencil.em),
                    side.outward(),
                );
                let rect = rect + overlay.way_out(rect, side.outward());
                overlay.reserve(rect);
                rect
            }
        };
        self.add_text(annotation, text, rect, overlay)
    }

    fn dimension(
        self,
        annotation: &Annotation,
        text: &str,
        extent: Rect,
        side: Side,
        is_brace: bool,
        overlay: &mut Overlay,
    ) -> Result<()> {
        let (em, outward) = (self.pencil.em, side.outward());
        let ends = sides(self.place.rect(extent))[side as usize];
        let (mut line, mut heads) = (BezPath::new(), BezPath::new());
        let depth = if is_brace {
            line = strokes::brace(
                ends.map(|end| end + outward * (DISTANCE * em)),
                outward * (BRACE_DEPTH * em),
            );
            DISTANCE + BRACE_DEPTH
        } else {
            let [from, to] = ends.map(|end| end + outward * (DIMENSION_DISTANCE * em));
            let head = (DIMENSION_HEAD * em).min(MOST_HEAD_SHARE * from.distance(to));
            let shaft = [(from, to), (to, from)].map(|(tip, other)| {
                strokes::add_arrowhead(&mut heads, tip, (tip - other).normalize(), head)
            });
            add_line(&mut line, shaft);
            DIMENSION_DISTANCE
        };
        let label = self.pencil.label(text, annotation.size, None)?;
        let rect = label
            .beside(ends[0].midpoint(ends[1]) + outward * ((depth + DISTANCE / 2.0) * em), outward);

        let room = Rect::from_points(ends[0], ends[1]).union(line.bounding_box()).union(rect);
        let shift = overlay.way_out(room, outward);
        overlay.reserve(room + shift);
        let pen = self.pencil.pen(if is_brace { BRACE_WEIGHT } else { 1.0 }, annotation.color);
        overlay.add_shape("dimension", Affine::translate(shift) * line, Paint::stroke(pen));
        if !is_brace {
            overlay.add_shape(
                "arrowheads",
                Affine::translate(shift) * heads,
                Paint::fill(pen.color),
            );
        }
        if text.is_empty() {
            Ok(())
        } else {
            self.add_text(annotation, text, rect + shift, overlay)
        }
    }

    fn marks(
        self,
        annotation: &Annotation,
        shape: MarkShape,
        centers: &[Point],
        overlay: &mut Overlay,
    ) {
        let radius =
            annotation.size * (DOT_RADIUS * self.place.cell).max(LEAST_DOT_RADIUS * self.pencil.em);
        for center in centers.iter().map(|&center| self.place.point(center)) {
            let color = self.ink_on(self.color_under(center), annotation.color);
            let paint = if strokes::is_open(shape) {
                Paint::stroke(self.pencil.pen(MARK_WEIGHT, Some(color)))
            } else {
                Paint::fill(color)
            };
            overlay.add_shape("mark", strokes::mark(shape, center, radius), paint);
        }
    }

    fn outline(self, annotation: &Annotation, area: &Area, overlay: &mut Overlay) {
        let mut pen = self.pencil.pen(annotation.size * OUTLINE_WEIGHT, annotation.color);
        if let Some(width) =
            self.board.and_then(|panel| panel.settings().outline_width).filter(|&width| width > 0.0)
        {
            pen.width = annotation.size * width;
        }
        let segments: Vec<[Point; 2]> =
            area.edges.iter().map(|edge| edge.map(|end| self.place.point(end))).collect();
        for &[from, to] in &segments {
            overlay.include(grow(Rect::from_points(from, to), pen.width / 2.0));
        }
        overlay.shapes.push(Item::Lines(Lines::new("heavy-outline", segments, pen)));
    }
}
