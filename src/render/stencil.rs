//! How much of each pixel a glyph or a shape covers. Equal ones are worked out once.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use kurbo::{Affine, BezPath, Point, Rect, Shape as _, Vec2};

use super::key::Key;
use super::path_painter::{PathPainter, flattened};
use super::pixels::{Area, Rgba, Strip, snap};
use crate::control::Control;
use crate::error::Result;
use crate::scene::{Scene, Text};
use crate::text::Glyph;

/// In an indexed raster, the steps from no coverage to full coverage. Each costs a color for each
/// background.
pub(super) const SHADES: u8 = 15;
/// Outlines are placed to an eighth of a pixel, so that one has at most 64 stencils. From this
/// size on, a glyph's place is rounded to whole pixels, which nobody can see.
const PHASES: f64 = 8.0;
pub(super) const LARGE_GLYPH_PIXELS: f64 = 96.0;
/// Shapes count as equal if their points agree to this many parts of a pixel.
const SHAPE_PRECISION: f64 = 256.0;
/// From one picture to the next, stencils of this many rows in all are kept: about 4 MiB.
const KEPT_ROWS: usize = 1 << 16;
/// Coverage is painted in tiles of at most this size, which stay in the processor's cache.
const TILE_WIDTH: usize = 1024;
const TILE_HEIGHT: usize = 64;

/// Pixels side by side that are covered alike.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Run {
    pub start: u32,
    pub length: u16,
    /// From 1 to the number of shades.
    pub shade: u8,
}

struct Stencil {
    /// No other stencil of its [`Stencils`] has ever had it.
    number: u64,
    /// Its pixels, counted from the one that holds the outline's origin.
    bounds: Rect,
    /// From the left edge of `bounds`. Rows that are like the one before share its runs.
    runs: Vec<Run>,
    rows: Vec<Range<u32>>,
}

impl Stencil {
    fn new(number: u64, bounds: Rect, by_row: &[Vec<Run>]) -> Self {
        let distinct = || by_row.chunk_by(|a, b| a == b);
        let mut runs = Vec::with_capacity(distinct().map(|equal| equal[0].len()).sum());
        let mut rows = Vec::with_capacity(by_row.len());
        for equal in distinct() {
            let start = runs.len() as u32;
            runs.extend_from_slice(&equal[0]);
            rows.extend(std::iter::repeat_n(start..runs.len() as u32, equal.len()));
        }
        Self { number, bounds, runs, rows }
    }

    #[inline]
    fn row(&self, index: usize) -> &[Run] {
        self.rows.get(index).map_or(&[], |row| &self.runs[row.start as usize..row.end as usize])
    }
}

/// A stencil on the page.
pub(super) struct PlacedStencil {
    stencil: Arc<Stencil>,
    pub left: i64,
    top: i64,
}

impl PlacedStencil {
    pub(super) fn bounds(&self) -> Rect {
        self.stencil.bounds.with_origin((self.left as f64, self.top as f64))
    }

    /// Blends an opaque `ink` into `strip`, as if the stencil lay `shift` pixels farther right and
    /// down. It must have 255 shades.
    pub(super) fn print(
        &self,
        ink: Rgba,
        [right, down]: [i64; 2],
        clip: &Area,
        strip: &mut Strip<'_>,
    ) {
        let (left, top) = (self.left + right, self.top + down);
        let first = top.max(clip.ys.start.max(strip.ys.start) as i64);
        let end = (top + self.stencil.rows.len() as i64).min(clip.ys.end.min(strip.ys.end) as i64);
        for y in first..end {
            let row = strip.row(y as usize);
            for run in self.stencil.row((y - top) as usize) {
                let start = left + i64::from(run.start);
                let [from, to] = [start, start + i64::from(run.length)]
                    .map(|x| x.clamp(clip.xs.start as i64, clip.xs.end as i64) as usize);
                if run.shade == u8::MAX {
                    row[from..to].fill(ink);
                    continue;
                }
                // The two shares are each rounded, and never add up to more than a whole.
                let over = scaled(ink, run.shade);
                for pixel in &mut row[from..to] {
                    *pixel = (over + scaled(*pixel, u8::MAX - run.shade)).to_le_bytes();
                }
            }
        }
    }

    /// Appends all that tells it from another.
    pub(super) fn describe(&self, key: &mut Key) {
        key.add((self.stencil.number, self.left, self.top));
    }

    /// The runs in row `y` of the page.
    #[inline]
    pub(super) fn runs(&self, y: usize) -> &[Run] {
        let row = usize::try_from(y as i64 - self.top).ok();
        row.map_or(&[], |row| self.stencil.row(row))
    }
}

/// Each part of `pixel` [`times`](crate::scene::times) `share`, with the first in the lowest byte.
/// All four are multiplied at once, in 16 bits each.
#[inline]
fn scaled(pixel: Rgba, share: u8) -> u32 {
    const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
    const HALVES: u64 = 0x0080_0080_0080_0080;
    let pixel = u64::from(u32::from_le_bytes(pixel));
    let products = ((pixel | pixel << 24) & LOW_BYTES) * u64::from(share) + HALVES;
    // To divide by 255, add a 256th and divide by 256.
    let parts = ((products + ((products >> 8) & LOW_BYTES)) >> 8) & LOW_BYTES;
    (parts | parts >> 24) as u32
}

#[derive(PartialEq, Eq, Hash)]
enum OutlineKey {
    /// The address of the face, the glyph, and the bits of its size.
    Glyph(usize, u16, u64),
    /// Its path, and whether it is filled by the even-odd rule.
    Shape(Key, bool),
}

/// Makes the stencils of one page, or of several in turn.
pub(super) struct Stencils {
    page: Rect,
    shades: u8,
    control: Control,
    /// By outline, and by its place within a pixel.
    known: HashMap<(OutlineKey, [u8; 2]), Arc<Stencil>>,
    known_rows: usize,
    made: u64,
    painter: Option<Box<PathPainter>>,
    /// The pixels of the tile being painted, and the runs of each row. Most stencils are so small
    /// that to allocate these anew would take a third of their time.
    tile: Vec<Rgba>,
    by_row: Vec<Vec<Run>>,
}

impl Stencils {
    /// For indexed rasters.
    pub(super) fn with_few_shades() -> Self {
        Self { shades: SHADES, ..Self::for_small_outlines() }
    }

    /// What follows is for `scene`. The stencils of earlier scenes stay, unless they are many or large.
    pub(super) fn begin(&mut self, scene: &Scene, control: &Control) {
        let page = Rect::new(0.0, 0.0, scene.width, scene.height).expand();

        // What is cut off a stencil depends on the page.
        if page != self.page || self.known_rows > KEPT_ROWS {
            self.known.clear();
            self.known_rows = 0;
        }
        (self.page, self.control) = (page, control.clone());
    }

    /// With 255 shades, and never cut off at a page.
    pub(super) fn for_small_outlines() -> Self {
        let page = Rect::new(0.0, 0.0, f64::INFINITY, f64::INFINITY);
        Self {
            page,
            shades: u8::MAX,
            control: Control::new(),
            known: HashMap::default(),
            known_rows: 0,
            made: 0,
            painter: None,
            tile: Vec::new(),
            by_row: Vec::new(),
        }
    }

    /// One stencil a glyph, and one for the rules of formulas.
    pub(super) fn of_text(&mut self, text: &Text) -> Result<Vec<PlacedStencil>> {
        let place = |glyph: &Glyph| {
            let at = text.start() + glyph.at.to_vec2() * text.size;
            let at = if text.size < LARGE_GLYPH_PIXELS { at } else { at.round() };
            let size = text.size * glyph.scale;
            let key =
                OutlineKey::Glyph(Arc::as_ptr(&glyph.face) as usize, glyph.id, size.to_bits());
            self.place(key, at, || glyph.face.outline(glyph.id, size))
        };
        let mut stencils: Vec<PlacedStencil> =
            text.line.glyphs.iter().map(place).collect::<Result<_>>()?;
        if let Some(rules) = text.rules() {
            stencils.push(self.of_path(&rules, false)?);
        }
        Ok(stencils)
    }

    pub(super) fn of_path(&mut self, path: &BezPath, is_even_odd: bool) -> Result<PlacedStencil> {
        let at = path.control_box().origin();
        self.of_outline(&(Affine::translate(-at.to_vec2()) * path), at, is_even_odd)
    }

    /// The stencil of `outline`, moved so that its origin lies at `at`.
    pub(super) fn of_outline(
        &mut self,
        outline: &BezPath,
        at: Point,
        is_even_odd: bool,
    ) -> Result<PlacedStencil> {
        let mut key = Key::default();
        key.add_rounded_path(outline, |at| snap(at * SHAPE_PRECISION));
        self.place(OutlineKey::Shape(key, is_even_odd), at, || outline.clone())
    }

    /// The stencil of an outline whose origin lies at `at`.
    fn place(
        &mut self,
        key: OutlineKey,
        at: Point,
        outline: impl FnOnce() -> BezPath,
    ) -> Result<PlacedStencil> {
        let at = (at.to_vec2() * PHASES).round() / PHASES;
        let (pixel, phase) = (at.floor(), at - at.floor());
        let is_even_odd = matches!(key, OutlineKey::Shape(_, true));
        let key = (key, [phase.x, phase.y].map(|part| (part * PHASES) as u8));
        let stencil = match self.known.get(&key) {
            Some(stencil) => stencil.clone(),
            None => {
                let path = flattened(&(Affine::translate(phase) * outline()));
                let bounds = path.bounding_box().expand();
                if bounds.area() > self.page.area() {
                    // Most of it is off the page, so only the rest is made, for this place alone.
                    Arc::new(self.paint(&path, bounds.intersect(self.page - pixel), is_even_odd)?)
                } else {
                    let stencil = Arc::new(self.paint(&path, bounds, is_even_odd)?);
                    self.known_rows += stencil.rows.len();
                    self.known.insert(key, stencil.clone());
                    stencil
                }
            }
        };
        let corner = stencil.bounds.origin() + pixel;
        Ok(PlacedStencil { stencil, left: corner.x as i64, top: corner.y as i64 })
    }

    fn paint(&mut self, path: &BezPath, bounds: Rect, is_even_odd: bool) -> Result<Stencil> {
        let (width, height) = (bounds.width() as usize, bounds.height() as usize);
        let painter = self.painter.get_or_insert_with(|| Box::new(PathPainter::new()));
        self.by_row.resize(self.by_row.len().max(height), Vec::new());
        let (rows, pixels) = (&mut self.by_row[..height], &mut self.tile);
        rows.iter_mut().for_each(Vec::clear);
        for (top, rows) in (0..).step_by(TILE_HEIGHT).zip(rows.chunks_mut(TILE_HEIGHT)) {
            self.control.check()?;
            for left in (0..width).step_by(TILE_WIDTH) {
                let tile_width = TILE_WIDTH.min(width - left);
                let corner = bounds.origin() + Vec2::new(left as f64, f64::from(top));
                pixels.clear();
                pixels.resize(tile_width * rows.len(), [0; 4]);
                painter.begin(tile_width, rows.len());
                painter.set_even_odd(is_even_odd);
                painter.fill(path, Affine::translate(-corner.to_vec2()), [u8::MAX; 4]);
                painter.paint(pixels);
                for (runs, row) in rows.iter_mut().zip(pixels.chunks(tile_width)) {
                    add_runs(row, left, self.shades, runs);
                }
            }
        }
        self.made += 1;
        Ok(Stencil::new(self.made, bounds, rows))
    }
}

/// Appends the runs of a row of pixels, which starts `left` pixels into the stencil.
fn add_runs(mut row: &[[u8; 4]], mut left: usize, shades: u8, runs: &mut Vec<Run>) {
    /// Comparing this many pixels at once takes vector instructions.
    const CHUNK: usize = 16;
    while let Some(&first) = row.first() {
        let is_equal = |chunk: &&[Rgba; CHUNK]| chunk[1] == first && **chunk == [first; CHUNK];
        let equal_chunks = row.as_chunks().0.iter().take_while(is_equal).count();
        let rest = &row[equal_chunks * CHUNK..];
        let length =
            equal_chunks * CHUNK + rest.iter().take_while(|&&pixel| pixel == first).count();
        let shade = ((u32::from(first[3]) * u32::from(shades) + 127) / 255) as u8;
        if shade > 0 {
            runs.push(Run { start: left as u32, length: length as u16, shade });
        }
        row = &row[length..];
        left += length;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::times;

    #[test]
    fn four_parts_at_once_are_scaled_as_each_by_itself() {
        for (part, share) in
            (0..=u8::MAX).flat_map(|part| (0..=u8::MAX).map(move |share| (part, share)))
        {
            let pixel = [part, !part, part.wrapping_mul(7), part / 2];
            assert_eq!(scaled(pixel, share).to_le_bytes(), pixel.map(|part| times(part, share)));
        }
    }
}
