//! Paints paths with smooth edges. This is the only file that knows `vello_cpu`.

use kurbo::{Affine, BezPath, Cap, Join, Rect, Stroke};
use vello_cpu::color::AlphaColor;
use vello_cpu::peniko::Fill;
use vello_cpu::{
    Level, PixmapMut, RasterizerSettings, RenderContext, RenderSettings, Resources, TargetInit,
};

use super::pixels::Rgba;
use crate::scene::CURVE_TOLERANCE;

/// Collects paths, and then paints them over pixels.
pub(super) struct PathPainter {
    context: RenderContext,
    resources: Resources,
}

impl PathPainter {
    /// The most pixels along a side of what is painted at once. `vello_cpu` counts them in 16
    /// bits, and places them with the 24 of an `f32`.
    pub(super) const LONGEST_SIDE: usize = 1 << 14;

    pub(super) fn new() -> Self {
        // Wider vector instructions round differently, and every machine must give the same bytes.
        let settings = RenderSettings { level: Level::baseline(), num_threads: 0 };
        Self { context: RenderContext::new_with(1, 1, settings), resources: Resources::new() }
    }

    /// Forgets all paths. The next ones will be painted on that many pixels.
    pub(super) fn begin(&mut self, width: usize, height: usize) {
        self.context.reset_and_resize(width as u16, height as u16);
    }

    /// Chooses the rule for the fills that follow, which at first is the nonzero rule.
    pub(super) fn set_even_odd(&mut self, is_even_odd: bool) {
        self.context.set_fill_rule(if is_even_odd { Fill::EvenOdd } else { Fill::NonZero });
    }

    pub(super) fn fill(
        &mut self,
        path: &BezPath,
        transform: Affine,
        [red, green, blue, alpha]: Rgba,
    ) {
        self.context.set_transform(transform);
        self.context.set_paint(AlphaColor::from_rgba8(red, green, blue, alpha));
        self.context.fill_path(path);
    }

    pub(super) fn stroke(
        &mut self,
        path: &BezPath,
        transform: Affine,
        width: f64,
        [red, green, blue, alpha]: Rgba,
    ) {
        self.context.set_transform(transform);
        self.context.set_paint(AlphaColor::from_rgba8(red, green, blue, alpha));
        self.context.set_stroke(Stroke::new(width).with_caps(Cap::Square).with_join(Join::Miter));
        self.context.stroke_path(path);
    }

    /// Until [`Self::end_clip`], paths are cut off at `rect`.
    pub(super) fn begin_clip(&mut self, rect: Rect) {
        self.context.reset_transform();
        self.context.push_clip_rect(&rect);
    }

    pub(super) fn end_clip(&mut self) {
        self.context.pop_clip();
    }

    /// Paints the paths over `pixels`, which are premultiplied.
    pub(super) fn paint(&mut self, pixels: &mut [[u8; 4]]) {
        self.context.flush();
        let target =
            PixmapMut::new(self.context.width(), self.context.height(), pixels.as_flattened_mut())
                .expect("the pixels have the size that was given to `begin`");
        let settings = RasterizerSettings {
            target_init: TargetInit::SrcOver,
            ..RasterizerSettings::default()
        };
        self.context.render_with(target, &mut self.resources, settings);
    }
}

/// `path` with straight lines for its curves. `vello_cpu` lets those stray by a quarter of a pixel,
/// which makes small text thin.
pub(super) fn flattened(path: &BezPath) -> BezPath {
    let mut lines = Vec::with_capacity(2 * path.elements().len());
    kurbo::flatten(path, CURVE_TOLERANCE, |element| lines.push(element));
    BezPath::from_vec(lines)
}
