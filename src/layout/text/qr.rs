//! The QR code of the link.

use kurbo::{BezPath, Size};
use qrcode::{EcLevel, QrCode};

use crate::coloring::Color;
use crate::error::{Error, Result};
use crate::layout::context::Context;
use crate::layout::stack::Stack;
use crate::scene::{Item, Shape, Units, add_polygon, corners, rect_at, rect_path};

/// What vector editors call its two shapes.
const GROUND: &str = "qr-ground";
const MODULES: &str = "qr";
/// The light margin that the standard asks for, in modules.
const QUIET_ZONE: usize = 4;
/// Its usual side with that margin, in ems, and the factor by which it may grow to match its neighbors.
const SIDE: f64 = 7.5;
const MOST_GROWTH: f64 = 1.5;
/// A phone cannot read smaller modules: on a screen, and on paper.
const LEAST_MODULE_PIXELS: f64 = 3.0;
const LEAST_MODULE_MM: f64 = 0.4;

/// It is black on white on any page, since not every reader takes a light code on a dark ground.
/// It is as high as what stands `beside` it, if that is about its usual size.
pub(super) fn code(context: &Context<'_>, beside: f64) -> Result<Option<Stack>> {
    let Some(link) = context.page.text.link.as_ref().filter(|link| link.has_code) else {
        return Ok(None);
    };
    let content = link.address.as_ref().unwrap_or(&link.text);
    let code = QrCode::with_error_correction_level(content, EcLevel::M).map_err(|_| {
        Error::limit("‹link› is too long for a QR code; give a shorter address, or leave out ‹-qr›")
    })?;
    let units = context.units;
    let count = (code.width() + 2 * QUIET_ZONE) as f64;
    let least = if units.for_print { units.mm(LEAST_MODULE_MM) } else { LEAST_MODULE_PIXELS };
    let usual = SIDE * context.em;
    let side = if (usual..MOST_GROWTH * usual).contains(&beside) { beside } else { usual };
    let module = (side / count).max(least);
    let module = if units.on_grid { module.round().max(least.ceil()) } else { module };

    let mut path = BezPath::new();
    for (row, modules) in code.to_colors().chunks(code.width()).enumerate() {
        let mut col = 0;
        for run in modules.chunk_by(PartialEq::eq) {
            if run[0] == qrcode::Color::Dark {
                let [left, top] = [col, row].map(|at| (at + QUIET_ZONE) as f64 * module);
                add_polygon(
                    &mut path,
                    corners(rect_at(left, top, run.len() as f64 * module, module)),
                );
            }
            col += run.len();
        }
    }
    let side = count * module;
    let square = Size::new(side, side).to_rect();
    let shapes = [(GROUND, rect_path(square), Color::WHITE), (MODULES, path, Color::BLACK)];
    let shapes = shapes.map(|(name, path, color)| Item::Shape(Shape::filled(name, path, color)));
    let mut stack = Stack::of(side, side, shapes.into());
    stack.overlay(link.address.clone().map(|address| Item::Link(square, address)));
    Ok(Some(stack))
}

/// Moves `item` onto whole pixels if it is part of a code, whose modules would otherwise blur.
pub(in crate::layout) fn snap_to_pixels(item: &mut Item, units: Units) {
    if units.on_grid && matches!(item, Item::Shape(Shape { name: GROUND | MODULES, .. })) {
        let corner = item.bounds().origin();
        // Both shapes must go the same way from the middle between two pixels.
        item.translate((corner + (0.001, 0.001)).round() - corner);
    }
}
