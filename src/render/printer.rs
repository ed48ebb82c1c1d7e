//! Prints a mosaic of small motifs through stencils, so that equal pieces are painted only once.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use kurbo::Point;

use super::pixels::{Area, Strip, snap};
use super::stencil::{PlacedStencil, Stencils};
use crate::error::Result;
use crate::scene::{Mosaic, Motif, Stamp};

/// A larger motif has few equals, and its stencils would take much memory.
const LARGEST_MOTIF: f64 = 256.0;
/// A mosaic of this many stamps has its small ones printed, which then pays for their stencils, unless
/// it would take more than the second number of parts. Each has a copy of the motifs.
const MANY_STAMPS: usize = 4096;
const MOST_PARTS: usize = 8;
/// Stamps are placed to a quarter of a pixel along each axis.
const PHASES: i64 = 4;

pub(super) struct Printer<'a> {
    mosaic: &'a Mosaic,
    /// By motif and by its place within a pixel, one for each part. Each is made when first needed.
    stencils: Vec<Vec<PlacedStencil>>,
}

impl<'a> Printer<'a> {
    /// `mosaic` in parts that are drawn in turn, each with whether it suits a printer. An image has
    /// a few large Ls, and thousands of small ones.
    pub(super) fn parts_of(mosaic: &Mosaic) -> Vec<(Cow<'_, Mosaic>, bool)> {
        let is_small = |motif: &Motif| motif.bounds.size().max_side() <= LARGEST_MOTIF;
        let are_all_small = mosaic.motifs.iter().all(is_small);
        let many = mosaic.stamps.as_list().filter(|stamps| stamps.len() >= MANY_STAMPS);
        let Some(stamps) = many.filter(|_| !are_all_small) else {
            return vec![(Cow::Borrowed(mosaic), are_all_small)];
        };
        let is_printed = |stamp: &Stamp| is_small(&mosaic.motifs[stamp.motif]);
        let runs = || stamps.chunk_by(|a, b| is_printed(a) == is_printed(b));
        if runs().nth(MOST_PARTS).is_some() {
            return vec![(Cow::Borrowed(mosaic), false)];
        }
        let part = |run: &[Stamp]| {
            let part = Mosaic { stamps: Arc::new(run.to_vec()), ..mosaic.clone() };
            (Cow::Owned(part), is_printed(&run[0]))
        };
        runs().map(part).collect()
    }

    pub(super) fn new(mosaic: &'a Mosaic) -> Self {
        let count = mosaic.motifs.len() * (PHASES * PHASES) as usize;
        Self { mosaic, stencils: std::iter::repeat_with(Vec::new).take(count).collect() }
    }

    pub(super) fn print(
        &mut self,
        clip: &Area,
        stencils: &mut Stencils,
        strip: &mut Strip<'_>,
    ) -> Result<()> {
        let mosaic = self.mosaic;
        let origin = mosaic.placement.origin;
        for stamp in stamps_near(mosaic, &strip.ys) {
            let at = origin + stamp.at;
            let steps = [at.x, at.y].map(|along| snap(along * PHASES as f64));
            let [across, down] = steps.map(|steps| steps.rem_euclid(PHASES));
            let parts = &mosaic.motifs[stamp.motif].parts;
            let known = &mut self.stencils[(stamp.motif * PHASES as usize + down as usize)
                * PHASES as usize
                + across as usize];
            if known.is_empty() {
                let phase = Point::new(across as f64 / PHASES as f64, down as f64 / PHASES as f64);
                *known = parts
                    .iter()
                    .map(|(path, ink)| stencils.of_outline(&ink.area_of(path), phase, false))
                    .collect::<Result<_>>()?;
            }
            for (stencil, (_, ink)) in known.iter().zip(parts) {
                let color = ink.color(mosaic.shades_of(stamp)).to_rgba();
                stencil.print(color, steps.map(|steps| steps.div_euclid(PHASES)), clip, strip);
            }
        }
        Ok(())
    }
}

/// In the order of drawing, the stamps that may touch the rows `ys`.
pub(super) fn stamps_near<'a>(
    mosaic: &'a Mosaic,
    ys: &Range<usize>,
) -> Box<dyn Iterator<Item = Stamp> + 'a> {
    let [top, bottom] = [ys.start, ys.end].map(|y| y as f64 - mosaic.placement.origin.y);
    let is_near = move |stamp: &Stamp| {
        let bounds = mosaic.motifs[stamp.motif].bounds + stamp.at;
        bounds.y1 + 1.0 > top && bounds.y0 - 1.0 < bottom
    };
    match mosaic.stamps.as_list() {
        Some(all) => Box::new(all.iter().copied().filter(is_near)),
        None => Box::new(mosaic.stamps.between(top, bottom).filter(is_near)),
    }
}
