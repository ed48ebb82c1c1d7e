//! What has been made of a bitmap for one picture serves the next.

use std::hash::Hash;
use std::sync::Arc;

use image::RgbaImage;

use super::key::Key;
use crate::limits;
use crate::scene::Bitmap;

/// It holds the latest bitmaps, as many as a page may have, and tells them apart by their address.
pub(crate) struct BitmapCache<V>(Vec<(Arc<RgbaImage>, Key, V)>);

impl<V> Default for BitmapCache<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V> BitmapCache<V> {
    /// `variant` is all that `make` depends on besides the pixels.
    pub(crate) fn get_or_make(
        &mut self,
        bitmap: &Bitmap,
        variant: impl Hash,
        make: impl FnOnce() -> V,
    ) -> &V {
        let mut key = Key::default();
        key.add(variant);
        let mut known = self.0.iter();
        let place = known
            .position(|(pixels, other, _)| Arc::ptr_eq(pixels, &bitmap.pixels) && *other == key);
        if place.is_none() {
            self.0.truncate(limits::LOGOS - 1);
            self.0.insert(0, (bitmap.pixels.clone(), key, make()));
        }
        &self.0[place.unwrap_or(0)].2
    }
}
