//! Draws text as outlines, with one symbol for each glyph if there is much of it.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;

use super::{Canvas, StyledPath};
use crate::coloring::Color;
use crate::error::Result;
use crate::scene::{Paint, Scene, Text, grow};

/// With fewer glyphs on a page, whole paths are about as small, and easier to edit.
const MANY_GLYPHS: usize = 512;

pub(super) struct GlyphSymbols {
    are_worthwhile: bool,
    /// By the address of the face, the glyph, the bits of its size, and its color.
    symbols: HashMap<(usize, u16, u64, Color), usize>,
}

impl GlyphSymbols {
    pub(super) fn new(scene: &Scene) -> Self {
        let glyphs: usize = scene.texts().map(|text| text.line.glyphs.len()).sum();
        Self { are_worthwhile: glyphs >= MANY_GLYPHS, symbols: HashMap::default() }
    }

    pub(super) fn draw(&mut self, text: &Text, canvas: &mut dyn Canvas) -> Result<()> {
        let Some(symbols) = canvas.symbols().filter(|_| self.are_worthwhile) else {
            return canvas.outlined_text("", text);
        };
        for glyph in &text.line.glyphs {
            let size = text.size * glyph.scale;
            let symbol = match self.symbols.entry((
                Arc::as_ptr(&glyph.face) as usize,
                glyph.id,
                size.to_bits(),
                text.color,
            )) {
                Entry::Occupied(entry) => *entry.get(),
                Entry::Vacant(entry) => {
                    let path = &glyph.face.outline(glyph.id, size);
                    let styled = StyledPath { name: "", path, paint: Paint::text(text.color) };
                    *entry
                        .insert(symbols.define(&[styled], grow(path.control_box(), size.max(1.0)))?)
                }
            };
            symbols.place(symbol, text.start() + glyph.at.to_vec2() * text.size)?;
        }
        text.rules().map_or(Ok(()), |rules| canvas.fill_as_text("", &rules, text.color))
    }
}
