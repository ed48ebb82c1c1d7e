//! What a scheme's colors mean.

use std::borrow::Cow;

use crate::tiling::Gap;

#[derive(Debug, Clone)]
pub(crate) struct Legend {
    pub heading: Cow<'static, str>,
    pub entries: Vec<LegendEntry>,
}

#[derive(Debug, Clone)]
pub(crate) struct LegendEntry {
    pub name: String,
    pub swatches: Vec<usize>,
    /// If given, each swatch is drawn as an L with this gap, and otherwise as a square.
    pub gap: Option<Gap>,
}

impl LegendEntry {
    pub(super) fn squares(name: String, swatches: Vec<usize>) -> Self {
        Self { name, swatches, gap: None }
    }
}
