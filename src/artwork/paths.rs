//! Turns an SVG of solid paths into shapes. Strokes become fills, which keeps their dashes, caps and
//! joins alike in every format.

use kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Rect, Shape as _, Stroke, StrokeOpts};
use resvg::tiny_skia::{PathSegment, Transform};
use resvg::usvg::{self, FillRule, Group, LineCap, LineJoin, Node, PaintOrder};

use crate::coloring::Color;
use crate::scene::{CURVE_TOLERANCE, Paint, Shape, clipped, grow};

/// What keeps a logo from staying vector, as it completes `the logo has ...`.
type Feature = &'static str;

/// The logo is worked on at this size, at which a tolerance of a fraction of a unit is invisible.
const WORKING_SIZE: f64 = 2000.0;
/// A stroke of more dashes would swell the file.
const MOST_DASHES: f64 = 2000.0;

/// The shapes, cut off at `page`.
pub(super) fn shapes(root: &Group, page: Rect) -> Result<Vec<Shape>, Feature> {
    let scale = WORKING_SIZE / page.size().max_side();
    let mut shapes = Vec::new();
    add_group(root, Affine::scale(scale), page.scale_from_origin(scale), &mut shapes)?;
    shapes.retain(|shape| !shape.path.is_empty());
    shapes.iter_mut().for_each(|shape| shape.path.apply_affine(Affine::scale(1.0 / scale)));
    Ok(shapes)
}

fn add_group(
    group: &Group,
    outer: Affine,
    mut clip: Rect,
    shapes: &mut Vec<Shape>,
) -> Result<(), Feature> {
    if group.mask().is_some()
        || !group.filters().is_empty()
        || group.blend_mode() != usvg::BlendMode::Normal
    {
        return Err("a mask, a filter or a blend mode");
    }
    let transform = outer * affine(group.transform());
    if let Some(path) = group.clip_path() {
        clip = clip.intersect(clip_rect(path, transform).ok_or("a clipping path")?);
    }
    let first = shapes.len();
    for node in group.children() {
        match node {
            Node::Group(inner) => add_group(inner, transform, clip, shapes)?,
            Node::Text(text) => add_group(text.flattened(), transform, clip, shapes)?,
            Node::Path(path) if path.is_visible() => add_path(path, transform, clip, shapes)?,
            Node::Path(_) => {}
            Node::Image(_) => return Err("a picture within it"),
        }
    }
    // Each shape can take the group's opacity only if none lies over another.
    let (opacity, added) = (f64::from(group.opacity().get()), &mut shapes[first..]);
    if opacity < 1.0 && added.len() > 1 {
        return Err("a translucent group");
    }
    added.iter_mut().for_each(|shape| shape.paint.opacity *= opacity);
    Ok(())
}

/// The upright rectangle that a clipping path is, if it is one. Design programs wrap whole logos in those.
fn clip_rect(clip: &usvg::ClipPath, outer: Affine) -> Option<Rect> {
    let (mut group, mut transform) = (clip.root(), outer * affine(clip.transform()));
    while let [Node::Group(inner)] = group.children()
        && !inner.should_isolate()
    {
        (group, transform) = (inner, transform * affine(inner.transform()));
    }
    let ([Node::Path(path)], None) = (group.children(), clip.clip_path()) else { return None };
    let path = transform * outline(path);
    let bounds = path.bounding_box();
    (path.elements().len() <= 6 && bounds.area() - path.area().abs() < bounds.area() * 1e-6)
        .then_some(bounds)
}

fn add_path(
    path: &usvg::Path,
    transform: Affine,
    clip: Rect,
    shapes: &mut Vec<Shape>,
) -> Result<(), Feature> {
    let mut add = |outline: BezPath, paint: &usvg::Paint, opacity: f32, is_even_odd: bool| {
        let usvg::Paint::Color(color) = paint else { return Err("a gradient or a pattern") };
        let mut path = transform * outline;
        if !path.is_finite() {
            return Err("numbers that are out of range");
        }
        if !grow(clip, CURVE_TOLERANCE).contains_rect(path.bounding_box()) {
            path = clipped(&path, clip);
        }
        let paint = Paint {
            opacity: opacity.into(),
            is_even_odd,
            ..Paint::fill(Color::rgb(color.red, color.green, color.blue))
        };
        shapes.push(Shape { name: "logo", path, paint });
        Ok(())
    };
    let fill_comes_first = path.paint_order() == PaintOrder::FillAndStroke;
    for is_fill in [fill_comes_first, !fill_comes_first] {
        match (is_fill, path.fill(), path.stroke()) {
            (true, Some(fill), _) => add(
                outline(path),
                fill.paint(),
                fill.opacity().get(),
                fill.rule() == FillRule::EvenOdd,
            )?,
            (false, _, Some(stroke)) => add(
                stroked(&outline(path), stroke, transform)?,
                stroke.paint(),
                stroke.opacity().get(),
                false,
            )?,
            _ => {}
        }
    }
    Ok(())
}

fn stroked(path: &BezPath, stroke: &usvg::Stroke, transform: Affine) -> Result<BezPath, Feature> {
    let cap = match stroke.linecap() {
        LineCap::Butt => Cap::Butt,
        LineCap::Round => Cap::Round,
        LineCap::Square => Cap::Square,
    };
    let join = match stroke.linejoin() {
        LineJoin::Miter | LineJoin::MiterClip => Join::Miter,
        LineJoin::Round => Join::Round,
        LineJoin::Bevel => Join::Bevel,
    };
    let width = f64::from(stroke.width().get());
    let tolerance = (CURVE_TOLERANCE / transform.determinant().abs().sqrt())
        .max(1e-6 * (path.control_box().size().max_side() + width));
    let dashes: Vec<f64> =
        stroke.dasharray().unwrap_or_default().iter().map(|&dash| dash.into()).collect();
    let period: f64 = dashes.iter().sum();
    if !dashes.is_empty() && path.perimeter(tolerance) > MOST_DASHES * period {
        return Err("a line of very many dashes");
    }
    let offset =
        if dashes.is_empty() { 0.0 } else { f64::from(stroke.dashoffset()).rem_euclid(period) };
    let style = Stroke::new(width)
        .with_caps(cap)
        .with_join(join)
        .with_miter_limit(stroke.miterlimit().get().into())
        .with_dashes(offset, dashes);
    Ok(kurbo::stroke(path, &style, &StrokeOpts::default(), tolerance))
}

fn outline(path: &usvg::Path) -> BezPath {
    let point = |point: resvg::tiny_skia::Point| Point::new(point.x.into(), point.y.into());
    let element = |segment| match segment {
        PathSegment::MoveTo(to) => PathEl::MoveTo(point(to)),
        PathSegment::LineTo(to) => PathEl::LineTo(point(to)),
        PathSegment::QuadTo(control, to) => PathEl::QuadTo(point(control), point(to)),
        PathSegment::CubicTo(first, second, to) => {
            PathEl::CurveTo(point(first), point(second), point(to))
        }
        PathSegment::Close => PathEl::ClosePath,
    };
    path.data().segments().map(element).collect()
}

fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}
