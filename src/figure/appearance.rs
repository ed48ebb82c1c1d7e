//! How panels look, and what those that look alike share.

use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::colors::{BoardColors, ColorRequest};
use crate::cells::BlockCaches;
use crate::coloring::{SwatchSource, SwatchSpec};
use crate::error::Result;
use crate::options::{PageColors, PanelSettings};

/// One panel's settings, with the colors and the blocks that have been derived from them. Deriving
/// takes up to milliseconds, so all pictures of a gallery share one.
#[derive(Debug)]
pub(crate) struct Appearance {
    pub settings: PanelSettings,
    page_colors: PageColors,
    colors: Mutex<HashMap<(SwatchSpec, ColorRequest), Arc<BoardColors>>>,
    pub(super) blocks: BlockCaches,
}

impl Appearance {
    pub(crate) fn new(settings: PanelSettings, page_colors: PageColors) -> Arc<Self> {
        Arc::new(Self {
            settings,
            page_colors,
            colors: Mutex::default(),
            blocks: BlockCaches::default(),
        })
    }

    pub(super) fn colors(
        &self,
        source: &SwatchSource,
        request: ColorRequest,
    ) -> Result<Arc<BoardColors>> {
        let new =
            || BoardColors::new(&self.settings, &self.page_colors, source, request).map(Arc::new);
        // No two boards have the same colors of an image.
        let &SwatchSource::Scheme(spec) = source else { return new() };
        let mut known = self.colors.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(colors) = known.get(&(spec, request)) {
            return Ok(colors.clone());
        }
        let colors = new()?;
        known.insert((spec, request), colors.clone());
        Ok(colors)
    }
}
