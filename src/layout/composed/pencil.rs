//! The line and the lettering that all annotations share, and what has been drawn with them.

use kurbo::{BezPath, Insets, Point, Rect, Shape as _, Size, Vec2};

use super::strokes;
use crate::coloring::Color;
use crate::error::Result;
use crate::layout::stack::Stack;
use crate::layout::typography::BODY;
use crate::options::PageSettings;
use crate::scene::{Anchor, Item, Paint, Pen, Shape, grow, rect_path};
use crate::text::{TextStyle, Wrap};

/// In ems: the width of a thin line, which is TeX's 0.4 pt beside text of 8 pt.
const THIN_LINE: f64 = 0.05;
/// In ems of the text: how far a ground reaches beside it, and how far a label moves down so that
/// its capitals are centered, and not its line with the room for descenders.
const GROUND_PADDING: f64 = 0.18;
const OPTICAL_DROP: f64 = 0.095;
/// Things that overlap by less than this many pixels only touch.
const TOUCHING: f64 = 1e-6;
/// The name of the patch behind a text.
const GROUND: &str = "text-ground";
/// The names of the lines that may run under a text.
pub(super) const ZOOM_LINE: &str = "zoom";
pub(super) const ARROW_SHAFT: &str = "arrow";

#[derive(Clone, Copy)]
pub(super) struct Pencil<'a> {
    pub page: &'a PageSettings,
    pub em: f64,
    /// What comes with a later step takes its room, and is not drawn.
    pub last_step: u32,
}

impl Pencil<'_> {
    pub(super) fn shows(self, step: u32) -> bool {
        step <= self.last_step
    }

    pub(super) fn ink(self, color: Option<Color>) -> Color {
        color.unwrap_or(self.page.colors.text)
    }

    /// A pen that is `weight` times as wide as a thin line.
    pub(super) fn pen(self, weight: f64, color: Option<Color>) -> Pen {
        Pen { width: self.page.units.line(weight * THIN_LINE * self.em), color: self.ink(color) }
    }

    /// Whether the page's color is not known, so that nothing may be painted in it beside the boards.
    pub(super) fn shows_what_is_behind(self) -> bool {
        self.page.is_see_through || self.page.colors.background.is_transparent()
    }

    pub(super) fn snapped(self, offset: Vec2) -> Vec2 {
        Vec2::new(self.page.units.snap(offset.x), self.page.units.snap(offset.y))
    }

    /// Text that is set flush left within `width`.
    pub(super) fn paragraph(self, text: &str, width: f64) -> Result<Stack> {
        tight(text, BODY.on(self.page, self.em), width, Anchor::Start)
    }

    /// Centered lines, no wider than `width` unless a word is.
    pub(super) fn centered(self, text: &str, width: f64) -> Result<Stack> {
        tight(text, BODY.on(self.page, self.em), width, Anchor::Middle)
    }

    /// Text that breaks only where it was typed so, `size` times as large as ordinary text.
    pub(super) fn label(self, text: &str, size: f64, color: Option<Color>) -> Result<Label> {
        let style = TextStyle { color: self.ink(color), ..BODY.on(self.page, size * self.em) };
        Ok(Label { stack: tight(text, style, f64::INFINITY, Anchor::Middle)?, em: style.size })
    }
}

/// A stack that is only as wide as its widest line.
fn tight(text: &str, style: TextStyle<'_>, width: f64, anchor: Anchor) -> Result<Stack> {
    let wrap = if anchor == Anchor::Start { Wrap::Fill } else { Wrap::Balance };
    let lines = style.wrap(text, width.max(style.widest_word(text)?), wrap)?;
    let widths = lines.iter().map(|line| style.width(line)).collect::<Result<Vec<_>>>()?;
    let mut stack = Stack::new(widths.into_iter().fold(0.0, f64::max), anchor);
    stack.lines(&lines, style)?;
    Ok(stack)
}

pub(super) struct Label {
    stack: Stack,
    em: f64,
}

impl Label {
    /// With the padding of its ground.
    pub(super) fn size(&self) -> Size {
        Size::new(
            self.stack.width + 2.0 * GROUND_PADDING * self.em,
            self.stack.height + GROUND_PADDING * self.em,
        )
    }

    /// Where it lies if it just touches a line through `point`, on the side of the unit vector `outward`.
    pub(super) fn beside(&self, point: Point, outward: Vec2) -> Rect {
        let size = self.size();
        let reach = (size.width * outward.x.abs() + size.height * outward.y.abs()) / 2.0;
        Rect::from_center_size(point + outward * reach, size)
    }
}

/// What lies over the bodies. Text comes last, so that no line runs over it.
#[derive(Default)]
pub(super) struct Overlay {
    pub shapes: Vec<Item>,
    pub texts: Vec<Item>,
    /// The room beside the board that is in use.
    taken: Vec<Rect>,
    bounds: Option<Rect>,
}

impl Overlay {
    pub(super) fn bounds(&self) -> Rect {
        self.bounds.unwrap_or_default()
    }

    pub(super) fn include(&mut self, rect: Rect) {
        self.bounds = Some(self.bounds.map_or(rect, |bounds| bounds.union(rect)));
    }

    /// Lets `draw` take its room, and keeps what it drew only if that `is_shown`.
    pub(super) fn showing<T>(&mut self, is_shown: bool, draw: impl FnOnce(&mut Self) -> T) -> T {
        let (shapes, texts) = (self.shapes.len(), self.texts.len());
        let result = draw(self);
        if !is_shown {
            self.shapes.truncate(shapes);
            self.texts.truncate(texts);
        }
        result
    }

    /// Keeps later annotations out of `rect`.
    pub(super) fn reserve(&mut self, rect: Rect) {
        self.include(rect);
        self.taken.push(rect);
    }

    /// The same for the strips that `room` adds to the sides of `body`.
    pub(super) fn reserve_around(&mut self, body: Rect, room: Insets) {
        let outer = body + room;
        self.reserve(Rect { x0: outer.x0, x1: body.x0, ..body });
        self.reserve(Rect { y0: outer.y0, y1: body.y0, ..body });
        self.reserve(Rect { y0: body.y1, y1: outer.y1, ..body });
    }

    /// How far `rect` must move along the axis `outward` to be clear of all that is reserved.
    pub(super) fn way_out(&self, rect: Rect, outward: Vec2) -> Vec2 {
        let span = |rect: Rect| {
            let [a, b] = [rect.origin(), Point::new(rect.x1, rect.y1)]
                .map(|corner| corner.to_vec2().dot(outward));
            (a.min(b), a.max(b))
        };
        let mut in_order = self.taken.clone();
        in_order.sort_by(|&a, &b| span(a).0.total_cmp(&span(b).0));
        let touching = TOUCHING * rect.size().max_side().max(1.0);
        let mut shift = Vec2::ZERO;
        for other in in_order {
            if other.intersect(rect + shift).size().min_side() > touching {
                shift += outward * (span(other).1 - span(rect + shift).0);
            }
        }
        shift
    }

    pub(super) fn add_shape(&mut self, name: &'static str, path: BezPath, paint: Paint) {
        self.include(grow(path.bounding_box(), paint.stroke.map_or(0.0, |pen| pen.width / 2.0)));
        self.shapes.push(Item::Shape(Shape { name, path, paint }));
    }

    /// Puts `label` into `rect`, over a `ground` that hides the lines there.
    pub(super) fn add_label(&mut self, label: Label, rect: Rect, ground: Option<Color>) {
        self.include(rect);
        self.texts
            .extend(ground.map(|color| Item::Shape(Shape::filled(GROUND, rect_path(rect), color))));
        let Label { stack, em } = label;
        let corner = rect.center() - Vec2::new(stack.width, stack.height) / 2.0;
        stack.place(corner + Vec2::new(0.0, OPTICAL_DROP * em), &mut self.texts);
    }

    /// Keeps a text's ground only where it hides something: one of the `boards`, or a line.
    pub(super) fn drop_idle_grounds(&mut self, boards: impl Iterator<Item = Rect> + Clone) {
        let lines = || {
            self.shapes.iter().flat_map(|item| match item {
                Item::Shape(shape) if [ZOOM_LINE, ARROW_SHAFT].contains(&shape.name) => {
                    Some(&shape.path)
                }
                _ => None,
            })
        };
        let hides = |rect: Rect| {
            boards.clone().any(|board| !board.intersect(rect).is_zero_area())
                || lines().any(|line| !strokes::within(line, &[rect]).is_empty())
        };
        self.texts.retain(|item| match item {
            Item::Shape(shape) if shape.name == GROUND => hides(shape.path.bounding_box()),
            _ => true,
        });
    }

    pub(super) fn append(&mut self, mut other: Self, shift: Vec2) {
        self.include(other.bounds() + shift);
        other.shapes.iter_mut().chain(&mut other.texts).for_each(|item| item.translate(shift));
        self.shapes.append(&mut other.shapes);
        self.texts.append(&mut other.texts);
    }

    pub(super) fn into_items(self) -> impl Iterator<Item = Item> {
        self.shapes.into_iter().chain(self.texts)
    }
}
