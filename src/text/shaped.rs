//! Keeps the lines that have been shaped. A layout tries its text several times, and the pictures
//! of a gallery have most of theirs in common.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use super::line::ShapedLine;
use super::paragraph::TextStyle;
use crate::error::Result;

/// With more lines than this, it starts afresh.
const KEPT_LINES: usize = 8192;

#[derive(Debug, PartialEq, Eq, Hash)]
struct LineKey {
    text: String,
    style: u8,
    tracking_bits: u64,
    has_math: bool,
}

#[derive(Debug, Default)]
pub(super) struct ShapedLines(Mutex<HashMap<LineKey, ShapedLine>>);

impl ShapedLines {
    pub(super) fn get_or_shape(&self, text: &str, style: &TextStyle<'_>) -> Result<ShapedLine> {
        let TextStyle { fonts, style, tracking, has_math, .. } = *style;
        let key = LineKey {
            text: text.to_owned(),
            style: style as u8,
            tracking_bits: tracking.to_bits(),
            has_math,
        };
        let lines = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(line) = lines().get(&key) {
            return Ok(line.clone());
        }
        let shape =
            if has_math && text.contains('$') { ShapedLine::with_math } else { ShapedLine::new };
        let line = shape(text, style, tracking, fonts)?;
        let mut lines = lines();
        if lines.len() >= KEPT_LINES {
            lines.clear();
        }
        lines.insert(key, line.clone());
        Ok(line)
    }
}
