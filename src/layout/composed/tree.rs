//! Draws the tree of the recursion.

use kurbo::{BezPath, Point};

use super::SlotPlace;
use super::pencil::Pencil;
use crate::error::Result;
use crate::figure::Panel;
use crate::figure::composition::RecursionTree;
use crate::layout::typography::BODY;
use crate::scene::{Anchor, Item, Paint, Pen, Shape, Text, add_line, l_path};
use crate::text::CAP_HEIGHT;

/// In cells: the space between a piece and its lines or its label, and the largest label.
const CLEARANCE: f64 = 0.16;
const LARGEST_LABEL: f64 = 0.62;

pub(super) fn draw(
    tree: &RecursionTree,
    panel: &Panel,
    place: SlotPlace,
    pencil: Pencil<'_>,
    items: &mut Vec<Item>,
) -> Result<()> {
    let thin = pencil.pen(1.0, None);
    let border =
        Pen { width: panel.settings().border.unwrap_or(thin.width), color: panel.colors.border };
    let clearance = CLEARANCE * place.cell;
    let style = BODY.on(pencil.page, pencil.em.min(LARGEST_LABEL * place.cell));

    let mut lines = BezPath::new();
    let mut labels = Vec::new();
    for node in &tree.nodes {
        let square = place.rect(node.square);
        let Point { x, y } = square.center();
        if let Some(parent) = node.parent.map(|parent| place.rect(tree.nodes[parent].square)) {
            add_line(
                &mut lines,
                [
                    Point::new(parent.center().x, parent.y1 + clearance),
                    Point::new(x, square.y0 - clearance),
                ],
            );
        }
        let paint =
            Paint { stroke: (border.width > 0.0).then_some(border), ..Paint::fill(node.color) };
        items.push(Item::Shape(Shape {
            name: "tree-piece",
            path: l_path(square, node.gap),
            paint,
        }));
        if let Some(label) = &node.label {
            labels.push(Item::Text(if node.is_leaf {
                let baseline = square.y1 + 2.0 * clearance + CAP_HEIGHT * style.size;
                Text::new(label, style, Point::new(x, baseline), Anchor::Middle)?
            } else {
                Text::new(label, style, Point::new(square.x1 + clearance, y), Anchor::Start)?
                    .centered_vertically()
            }));
        }
    }
    if !lines.is_empty() {
        items.push(Item::Shape(Shape {
            name: "tree-lines",
            path: lines,
            paint: Paint::stroke(thin),
        }));
    }
    items.append(&mut labels);
    Ok(())
}
