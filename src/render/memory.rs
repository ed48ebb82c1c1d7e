//! What one thread remembers from picture to picture of a gallery, so that it draws equal things once.

use std::sync::Arc;

use super::bitmap_cache::BitmapCache;
use super::key::{Key, KeyCache};
use super::pixels::Rgba;
use super::resample::Resampler;
use super::stencil::Stencils;
use crate::scene::Bitmap;

/// The most that each of the caches keeps.
const KEPT_BYTES: usize = 2 << 20;

pub(crate) struct RasterMemory {
    /// Those of the indexed rasterizer, and the blends that they make in some rows.
    pub(super) stencils: Stencils,
    pub(super) blends: KeyCache<Vec<Rgba>>,
    resamplers: BitmapCache<Arc<Resampler>>,
    numbers: KeyCache<u64>,
    numbers_given: u64,
}

impl Default for RasterMemory {
    fn default() -> Self {
        Self {
            stencils: Stencils::with_few_shades(),
            blends: KeyCache::new(KEPT_BYTES),
            resamplers: BitmapCache::default(),
            numbers: KeyCache::new(KEPT_BYTES),
            numbers_given: 0,
        }
    }
}

impl RasterMemory {
    pub(super) fn resampler(&mut self, bitmap: &Bitmap) -> Arc<Resampler> {
        let area = [bitmap.rect.x0, bitmap.rect.y0, bitmap.rect.x1, bitmap.rect.y1];
        let make = || Arc::new(Resampler::new(bitmap));
        self.resamplers.get_or_make(bitmap, area.map(f64::to_bits), make).clone()
    }

    /// A number that stands for a long key within others. No other key ever gets it.
    pub(super) fn number_for(&mut self, key: Key) -> u64 {
        self.numbers.get(&key).copied().unwrap_or_else(|| {
            self.numbers_given += 1;
            self.numbers.insert(key, self.numbers_given, size_of::<u64>());
            self.numbers_given
        })
    }
}
