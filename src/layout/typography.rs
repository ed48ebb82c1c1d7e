//! Kinds of text, such as a title or a caption, at no size in particular.

use crate::options::PageSettings;
use crate::text::{FontStyle, TextStyle};

/// The one scale of type sizes on a poster, in ems. Each is a quarter larger than the one before.
pub(super) const SCALE: [f64; 13] = {
    let (mut sizes, mut step) = ([0.8; 13], 1);
    while step < sizes.len() {
        sizes[step] = 1.25 * sizes[step - 1];
        step += 1;
    }
    sizes
};
/// Type that must shrink does so by half a step of that scale at a time.
pub(super) const HALF_STEP_DOWN: f64 = 0.894_427_190_999_916;

/// Which of the page's colors a text has.
#[derive(Debug, Clone, Copy)]
pub(super) enum Tone {
    Plain,
    /// Secondary text is fainter.
    Muted,
    Accent,
}

/// One kind of text. Its measures are multiples of the page's body size.
#[derive(Debug, Clone, Copy)]
pub(super) struct TextKind {
    pub style: FontStyle,
    pub size: f64,
    /// Extra space after each character, in ems of this text.
    pub tracking: f64,
    /// From baseline to baseline, in ems of this text.
    pub leading: f64,
    pub tone: Tone,
}

/// Ordinary text, from which all other kinds differ.
pub(super) const BODY: TextKind = TextKind {
    style: FontStyle::Regular,
    size: 1.0,
    tracking: 0.0,
    leading: 1.35,
    tone: Tone::Plain,
};
pub(super) const BOLD: TextKind = TextKind { style: FontStyle::Bold, ..BODY };
pub(super) const MUTED: TextKind = TextKind { tone: Tone::Muted, ..BODY };

impl TextKind {
    /// This kind on a page whose ordinary text has the size `em`.
    pub(super) fn on(self, page: &PageSettings, em: f64) -> TextStyle<'_> {
        TextStyle {
            fonts: &page.fonts,
            style: self.style,
            size: self.size * em,
            color: match self.tone {
                Tone::Plain => page.colors.text,
                Tone::Muted => page.colors.muted,
                Tone::Accent => page.colors.accent,
            },
            tracking: self.tracking,
            leading: self.leading,
            has_math: page.math,
        }
    }
}
