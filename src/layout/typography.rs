//! Kinds of text, such as a title or a caption, at no size in particular.

use crate::options::PageSettings;
use crate::text::{FontStyle, TextStyle};

/// One kind of text. Its measures are multiples of the page's body size.
#[derive(Debug, Clone, Copy)]
pub(super) struct TextKind {
    pub style: FontStyle,
    pub size: f64,
    /// Extra space after each character, in ems of this text.
    pub tracking: f64,
    /// From baseline to baseline, in ems of this text.
    pub leading: f64,
    /// Secondary text is fainter.
    pub is_muted: bool,
}

/// Ordinary text, from which all other kinds differ.
pub(super) const BODY: TextKind = TextKind {
    style: FontStyle::Regular,
    size: 1.0,
    tracking: 0.0,
    leading: 1.35,
    is_muted: false,
};
pub(super) const BOLD: TextKind = TextKind { style: FontStyle::Bold, ..BODY };
pub(super) const MUTED: TextKind = TextKind { is_muted: true, ..BODY };

impl TextKind {
    /// This kind on a page whose ordinary text has the size `em`.
    pub(super) fn on(self, page: &PageSettings, em: f64) -> TextStyle<'_> {
        TextStyle {
            fonts: &page.fonts,
            style: self.style,
            size: self.size * em,
            color: if self.is_muted { page.colors.muted } else { page.colors.text },
            tracking: self.tracking,
            leading: self.leading,
            has_math: page.math,
        }
    }
}
