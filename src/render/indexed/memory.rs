//! What one thread remembers from picture to picture of a gallery, so that it draws equal text once.

use foldhash::HashMap;

use crate::render::pixels::Rgba;
use crate::render::stencil::Stencils;

/// With more bytes of keys than this, the blends start afresh.
const KEPT_BYTES: usize = 2 << 20;

pub(crate) struct RasterMemory {
    pub(super) stencils: Stencils,
    /// The blends in some rows, by the description of those.
    blends: HashMap<Vec<u16>, Vec<Rgba>>,
    bytes: usize,
}

impl Default for RasterMemory {
    fn default() -> Self {
        Self { stencils: Stencils::with_few_shades(), blends: HashMap::default(), bytes: 0 }
    }
}

impl RasterMemory {
    pub(super) fn blends(&self, key: &[u16]) -> Option<&[Rgba]> {
        self.blends.get(key).map(Vec::as_slice)
    }

    pub(super) fn keep_blends(&mut self, key: &[u16], blends: &[Rgba]) {
        self.bytes += size_of_val(key) + size_of_val(blends);
        if self.bytes > KEPT_BYTES {
            self.blends.clear();
            self.bytes = 0;
        }
        self.blends.insert(key.to_vec(), blends.to_vec());
    }
}
