//! A column of text and rules, built from the top down and placed as a whole.

use kurbo::Point;

use crate::error::Result;
use crate::scene::{Anchor, Item, Pen, Text, rect_at};
use crate::text::{CAP_HEIGHT, TextStyle, Wrap};

/// In ems: the depth of descenders, and how far ascenders reach above the capitals.
const DESCENT: f64 = 0.24;
const OVERSHOOT: f64 = 0.05;
/// A title that does not fit shrinks by this factor, at most this often.
const TITLE_SHRINK: f64 = 0.9;
const TITLE_SHRINK_STEPS: usize = 8;

pub(super) struct Stack {
    pub width: f64,
    pub height: f64,
    /// The width of the widest line of text.
    pub text_width: f64,
    anchor: Anchor,
    items: Vec<Item>,
}

impl Stack {
    pub(super) fn new(width: f64, anchor: Anchor) -> Self {
        Self { width, height: 0.0, text_width: 0.0, anchor, items: Vec::new() }
    }

    /// Items that have been arranged already, within that size.
    pub(super) fn of(width: f64, height: f64, items: Vec<Item>) -> Self {
        Self { height, items, ..Self::new(width, Anchor::Start) }
    }

    /// Leaves `gap` after whatever is there already.
    fn skip(&mut self, gap: f64) {
        self.height = self.height_with(gap);
    }

    /// Adds a paragraph, from the top of its ascenders to the bottom of its descenders.
    pub(super) fn text(
        &mut self,
        gap: f64,
        text: Option<&str>,
        style: TextStyle<'_>,
        wrap: Wrap,
    ) -> Result<()> {
        let Some(text) = text else { return Ok(()) };
        self.skip(gap);
        self.lines(&style.wrap(text, self.width, wrap)?, style)
    }

    /// Adds lines as they are.
    pub(super) fn lines(&mut self, lines: &[String], style: TextStyle<'_>) -> Result<()> {
        let mut baseline = self.height + (CAP_HEIGHT + OVERSHOOT - style.leading) * style.size;
        for line in lines {
            baseline += style.leading * style.size;
            if !line.is_empty() {
                let at = Point::new(self.width * self.anchor.fraction(), baseline);
                let mut text = Text::new(line, style, at, self.anchor)?;
                // A tall formula pushes the lines apart.
                text.at.y += (text.line.ascent - CAP_HEIGHT - OVERSHOOT).max(0.0) * style.size;
                baseline = text.at.y + (text.line.descent - DESCENT).max(0.0) * style.size;
                self.text_width = self.text_width.max(text.width());
                self.items.push(Item::Text(text));
            }
        }
        self.height = baseline + DESCENT * style.size;
        Ok(())
    }

    /// Adds a title, in a smaller size if it would break a word or take more than `most_lines`.
    pub(super) fn title(
        &mut self,
        text: Option<&str>,
        mut style: TextStyle<'_>,
        most_lines: usize,
    ) -> Result<()> {
        let Some(title) = text else { return Ok(()) };
        for _ in 0..TITLE_SHRINK_STEPS {
            if style.widest_word(title)? <= self.width
                && style.wrap(title, self.width, Wrap::Fill)?.len() <= most_lines
            {
                break;
            }
            style.size *= TITLE_SHRINK;
        }
        self.text(0.0, text, style, Wrap::Heading)
    }

    pub(super) fn rule(&mut self, gap: f64, width: f64, pen: Pen) {
        self.skip(gap);
        let x = (self.width - width) * self.anchor.fraction();
        self.items.push(Item::Fill(rect_at(x, self.height, width, pen.width), pen.color));
        self.height += pen.width;
    }

    /// Adds another stack, unless that is empty.
    pub(super) fn add(&mut self, gap: f64, other: Self) {
        if other.height == 0.0 {
            return;
        }
        self.skip(gap);
        let at = Point::new((self.width - other.width) * self.anchor.fraction(), self.height);
        self.text_width = self.text_width.max(other.text_width);
        self.height += other.height;
        other.place(at, &mut self.items);
    }

    /// The height, with `gap` if there is anything to keep a gap from.
    pub(super) fn height_with(&self, gap: f64) -> f64 {
        if self.height > 0.0 { self.height + gap } else { 0.0 }
    }

    pub(super) fn place(self, at: Point, items: &mut Vec<Item>) {
        for mut item in self.items {
            item.translate(at.to_vec2());
            items.push(item);
        }
    }
}
