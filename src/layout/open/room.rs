//! The room that the text takes in the layout `open`, before any piece is looked at.

use kurbo::Rect;

use crate::layout::context::Context;
use crate::layout::stack::Stack;
use crate::options::TextAt;
use crate::scene::{Item, grow};

/// In ems: no piece comes nearer to the text.
pub(super) const PADDING: f64 = 1.4;
/// Large type wants more: this share of its size.
const PADDING_OF_TYPE: f64 = 0.14;
/// Between the text and an edge of the page, art of under this share of the shorter side would be a sliver.
const LEAST_ART: f64 = 0.13;

/// What no piece may touch, if `text` lies within `bounds`: each line and logo with its padding, all
/// from there to the edges of the `page` at which it stands, and the bays between its lines.
pub(super) fn kept_free(
    context: &Context<'_>,
    text: &Stack,
    bounds: Rect,
    at: TextAt,
    page: Rect,
) -> Vec<Rect> {
    let (across, down) = at.shares();
    let beyond = grow(page, page.size().max_side());
    let inner = grow(page, -LEAST_ART * context.scale);
    let is_column = down == 0.5;
    let room = |item: &Item| {
        let padding =
            PADDING * context.em + PADDING_OF_TYPE * item.as_text().map_or(0.0, |text| text.size);
        let own = grow(item.bounds() + bounds.origin().to_vec2(), padding);
        let edge = |own: f64, is_reached: bool, beyond: f64| if is_reached { beyond } else { own };
        Rect {
            x0: edge(own.x0, across < 1.0 || own.x0 < inner.x0, beyond.x0),
            x1: edge(own.x1, across > 0.0 || own.x1 > inner.x1, beyond.x1),
            y0: edge(
                own.y0,
                is_column || own.y0 < inner.y0 || (down == 0.0 && own.y0 < bounds.y0),
                beyond.y0,
            ),
            y1: edge(
                own.y1,
                is_column || own.y1 > inner.y1 || (down == 1.0 && own.y1 > bounds.y1),
                beyond.y1,
            ),
        }
    };
    let lines = outermost(text.items().iter().map(room));
    let bay = |a: &Rect, b: &Rect| Rect { x0: a.x0.max(b.x0), x1: a.x1.min(b.x1), ..a.union(*b) };
    outermost(lines.iter().flat_map(|a| lines.iter().map(move |b| bay(a, b))))
}

/// Those that lie within no other. A logo may have thousands of shapes.
fn outermost(all: impl Iterator<Item = Rect>) -> Vec<Rect> {
    let mut kept: Vec<Rect> = Vec::new();
    for rect in all {
        if !kept.iter().any(|other| other.contains_rect(rect)) {
            kept.retain(|&other| !rect.contains_rect(other));
            kept.push(rect);
        }
    }
    kept
}
