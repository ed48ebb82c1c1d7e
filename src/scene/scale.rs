//! The same scene at another resolution, with every decision of its layout kept.

use std::sync::Arc;

use kurbo::Affine;

use super::{ColorIndex, Ink, Item, Motif, Pen, Placement, Scene, Stamp, Stamps};

impl Scene {
    /// The scene with `factor` times as many pixels along each side.
    pub(crate) fn scaled(mut self, factor: f64) -> Self {
        self.width *= factor;
        self.height *= factor;
        self.units.dpi *= factor;
        if let Some(boxes) = &mut self.boxes {
            boxes.trim = boxes.trim.scale_from_origin(factor);
            boxes.bleed = boxes.bleed.scale_from_origin(factor);
        }
        self.items.iter_mut().for_each(|item| scale_item(item, factor));
        self
    }
}

fn scale_item(item: &mut Item, factor: f64) {
    let scale = Affine::scale(factor);
    let scale_pen = |pen: &mut Pen| pen.width *= factor;
    let scale_placement = |placement: &mut Placement| {
        placement.origin = scale * placement.origin;
        placement.cell *= factor;
    };
    match item {
        Item::Grid(grid) => {
            scale_placement(&mut grid.placement);
            grid.border.iter_mut().for_each(scale_pen);
            grid.outlines.iter_mut().for_each(|mesh| scale_pen(&mut mesh.pen));
        }
        Item::Mosaic(mosaic) => {
            scale_placement(&mut mosaic.placement);
            mosaic.finest_pen.iter_mut().for_each(scale_pen);
            mosaic.motifs = mosaic.motifs.iter().map(|motif| scaled_motif(motif, factor)).collect();
            mosaic.stamps = Arc::new(ScaledStamps { stamps: mosaic.stamps.clone(), factor });
        }
        Item::Lines(lines) => {
            lines.segments.iter_mut().flatten().for_each(|end| *end = scale * *end);
            scale_pen(&mut lines.pen);
        }
        Item::Chart(chart) => scale_placement(&mut chart.placement),
        Item::Fill(rect, _) | Item::Link(rect, _) => *rect = rect.scale_from_origin(factor),
        Item::Shape(shape) => {
            shape.path.apply_affine(scale);
            shape.paint.stroke.iter_mut().for_each(scale_pen);
        }
        Item::Text(text) => {
            text.at = scale * text.at;
            text.size *= factor;
        }
        Item::Bitmap(bitmap) => bitmap.rect = bitmap.rect.scale_from_origin(factor),
    }
}

fn scaled_motif(motif: &Motif, factor: f64) -> Motif {
    let mut parts = motif.parts.clone();
    for (path, ink) in &mut parts {
        path.apply_affine(Affine::scale(factor));
        if let Ink::Stroke(pen) = ink {
            pen.width *= factor;
        }
    }
    Motif::new(parts)
}

#[derive(Debug)]
struct ScaledStamps {
    stamps: Arc<dyn Stamps>,
    factor: f64,
}

impl Stamps for ScaledStamps {
    fn between(&self, top: f64, bottom: f64) -> Box<dyn Iterator<Item = Stamp> + '_> {
        let stamps = self.stamps.between(top / self.factor, bottom / self.factor);
        Box::new(stamps.map(|stamp| Stamp { at: stamp.at * self.factor, ..stamp }))
    }

    fn count(&self) -> u64 {
        self.stamps.count()
    }

    fn colors(&self) -> Vec<ColorIndex> {
        self.stamps.colors()
    }
}
