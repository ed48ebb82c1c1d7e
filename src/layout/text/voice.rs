//! How each layout sets its text.

use crate::layout::typography::{BODY, BOLD, HALF_STEP_DOWN, MUTED, SCALE, TextKind, Tone};
use crate::options::PageText;
use crate::scene::Anchor;
use crate::text::FontStyle;

/// Sizes and spaces are in ems.
#[derive(Clone, Copy)]
pub(in crate::layout) struct Voice {
    pub anchor: Anchor,
    /// At its largest. It has the room of `title_lines` lines of that size.
    pub title: TextKind,
    pub title_lines: f64,
    pub subtitle: TextKind,
    pub date: TextKind,
    pub place: TextKind,
    pub caption: TextKind,
    /// The heading of a section, and its lines.
    pub heading: TextKind,
    pub entry: TextKind,
    pub link: TextKind,
    pub credit: TextKind,
    pub facts: Facts,
    pub above_subtitle: f64,
    pub between_paragraphs: f64,
    pub above_foot: f64,
}

/// How the facts are set.
#[derive(Clone, Copy)]
pub(in crate::layout) enum Facts {
    /// Under a rule, each below its name.
    Table,
    Line(TextKind),
    /// The same under a short rule.
    RuledLine(TextKind),
}

/// Large bold type needs less space between its letters and its lines.
const DISPLAY: TextKind = TextKind { tracking: -0.022, leading: 1.04, ..BOLD };

/// Flush left, under a large title.
pub(in crate::layout) const POSTER: Voice = Voice {
    anchor: Anchor::Start,
    title: TextKind { size: SCALE[9] * HALF_STEP_DOWN, ..DISPLAY },
    title_lines: 2.0,
    subtitle: TextKind { size: SCALE[4], tracking: -0.008, leading: 1.2, ..BODY },
    date: TextKind { size: SCALE[4], tracking: -0.008, leading: 1.25, tone: Tone::Accent, ..BOLD },
    place: TextKind { size: SCALE[4], tracking: -0.008, leading: 1.25, ..BODY },
    caption: TextKind { size: SCALE[2], leading: 1.4, ..BODY },
    heading: TextKind { size: SCALE[2], leading: 1.4, tone: Tone::Accent, ..BOLD },
    entry: TextKind { size: SCALE[2], leading: 1.4, ..BODY },
    link: TextKind { size: SCALE[3], leading: 1.25, ..BOLD },
    credit: MUTED,
    facts: Facts::Table,
    above_subtitle: 0.6,
    between_paragraphs: 1.6,
    above_foot: 2.1,
};

/// The same with a title that may be larger still, since it has no frame to match.
pub(in crate::layout) const OPEN: Voice = Voice {
    title: TextKind { size: SCALE[12], leading: 1.0, ..DISPLAY },
    title_lines: 1.5,
    date: TextKind { size: SCALE[5], ..POSTER.date },
    place: TextKind { size: SCALE[5], ..POSTER.place },
    facts: Facts::Line(MUTED),
    between_paragraphs: 2.0,
    above_foot: 2.4,
    ..POSTER
};

/// For the room that a wide picture leaves on an upright page.
pub(in crate::layout) const ROOMY: Voice = Voice {
    title: OPEN.title,
    title_lines: OPEN.title_lines,
    subtitle: TextKind { size: SCALE[5], ..POSTER.subtitle },
    date: TextKind { size: SCALE[6], ..POSTER.date },
    place: TextKind { size: SCALE[6], ..POSTER.place },
    ..POSTER
};

/// Smaller, since it hides what lies under its plate.
pub(in crate::layout) const PLATE: Voice = Voice {
    title: TextKind { size: SCALE[6], tracking: -0.015, leading: 1.08, ..BOLD },
    title_lines: 3.0,
    subtitle: TextKind { size: SCALE[3], leading: 1.25, ..BODY },
    date: TextKind { size: SCALE[3], ..POSTER.date },
    place: TextKind { size: SCALE[3], ..POSTER.place },
    caption: BODY,
    heading: TextKind { tone: Tone::Accent, ..BOLD },
    entry: BODY,
    link: TextKind { size: SCALE[2], ..POSTER.link },
    credit: TextKind { size: SCALE[0], ..MUTED },
    facts: Facts::Line(TextKind { size: SCALE[0], ..MUTED }),
    above_subtitle: 0.4,
    between_paragraphs: 1.0,
    above_foot: 1.3,
    ..POSTER
};

/// Centered, light and widely spaced, as in a museum.
pub(in crate::layout) const CENTERED: Voice = Voice {
    anchor: Anchor::Middle,
    title: TextKind { size: SCALE[7], tracking: 0.11, leading: 1.25, ..BODY },
    subtitle: TextKind { size: SCALE[3], tracking: 0.05, ..MUTED },
    date: TextKind { size: SCALE[3], tracking: 0.05, ..POSTER.date },
    place: TextKind { size: SCALE[3], tracking: 0.05, ..POSTER.place },
    caption: TextKind { style: FontStyle::Italic, size: SCALE[2], ..BODY },
    facts: Facts::RuledLine(TextKind { tracking: 0.07, ..MUTED }),
    above_subtitle: 0.9,
    above_foot: 1.9,
    ..POSTER
};

/// Modest, and but for the title all of one size.
pub(in crate::layout) const FIGURE: Voice = Voice {
    anchor: Anchor::Middle,
    title: TextKind { size: 1.5, leading: 1.2, ..BOLD },
    title_lines: f64::INFINITY,
    subtitle: BODY,
    date: PLATE.heading,
    place: BODY,
    caption: BODY,
    heading: PLATE.heading,
    entry: BODY,
    link: BOLD,
    credit: TextKind { size: 0.9, ..MUTED },
    facts: Facts::Line(MUTED),
    above_subtitle: 0.4,
    between_paragraphs: 0.8,
    above_foot: 0.8,
};

impl Voice {
    /// What is flush left for other scripts is flush right for those that run from the right.
    pub(super) fn for_text(self, text: &PageText) -> Self {
        let is_mirrored = self.anchor == Anchor::Start && text.is_right_to_left();
        Self { anchor: if is_mirrored { Anchor::End } else { self.anchor }, ..self }
    }

    /// In a column beside the board, where the title has more and shorter lines.
    pub(in crate::layout) fn in_column(self) -> Self {
        Self { title_lines: 2.0 * self.title_lines, ..self }
    }
}
