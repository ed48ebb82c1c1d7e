//! A column of things, built from the top down and placed as a whole.

use crate::coloring::Color;
use crate::error::Result;
use crate::scene::text::{CAP_HEIGHT, Type};
use crate::scene::{Anchor, Item, Point, Rect};

/// The depth of descenders, in ems.
const DESCENT: f64 = 0.24;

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

    pub(super) fn of(width: f64, height: f64, items: Vec<Item>) -> Self {
        Self { height, items, ..Self::new(width, Anchor::Start) }
    }

    /// Leaves `gap` after whatever is there already.
    fn skip(&mut self, gap: f64) {
        self.height += if self.height > 0.0 { gap } else { 0.0 };
    }

    /// Adds a paragraph, from the top of its capitals to the bottom of its descenders.
    pub(super) fn text(
        &mut self,
        gap: f64,
        text: Option<&str>,
        style: Type<'_>,
        balanced: bool,
    ) -> Result<()> {
        let Some(text) = text else { return Ok(()) };
        self.skip(gap);
        let mut baseline = self.height + (CAP_HEIGHT + 0.05 - style.leading) * style.size;
        for line in style.wrap(text, self.width, balanced)? {
            baseline += style.leading * style.size;
            let text = style.set(
                &line,
                Point::new(self.width * self.anchor.fraction(), baseline),
                self.anchor,
            )?;
            self.text_width = self.text_width.max(text.line.width * text.size);
            self.items.extend((!line.is_empty()).then_some(Item::Text(text)));
        }
        self.height = baseline + DESCENT * style.size;
        Ok(())
    }

    /// Adds a title, in a smaller size if it would break a word or take over `lines` lines.
    pub(super) fn title(
        &mut self,
        text: Option<&str>,
        mut style: Type<'_>,
        lines: usize,
    ) -> Result<()> {
        let Some(title) = text else { return Ok(()) };
        for _ in 0..8 {
            if style.widest_word(title)? <= self.width
                && style.wrap(title, self.width, false)?.len() <= lines
            {
                break;
            }
            style.size *= 0.9;
        }
        self.text(0.0, text, style, true)
    }

    pub(super) fn rule(&mut self, gap: f64, width: f64, thickness: f64, color: Color) {
        self.skip(gap);
        self.items.push(Item::Fill(
            Rect::new((self.width - width) * self.anchor.fraction(), self.height, width, thickness),
            color,
        ));
        self.height += thickness;
    }

    pub(super) fn add(&mut self, gap: f64, other: Option<Self>) {
        let Some(other) = other else { return };
        self.skip(gap);
        let (at, height) = (
            Point::new((self.width - other.width) * self.anchor.fraction(), self.height),
            other.height,
        );
        self.text_width = self.text_width.max(other.text_width);
        other.place(at, &mut self.items);
        self.height += height;
    }

    /// The height, with `gap` if there is anything to keep a gap from.
    pub(super) fn height_with(&self, gap: f64) -> f64 {
        if self.height > 0.0 { self.height + gap } else { 0.0 }
    }

    pub(super) fn place(self, at: Point, items: &mut Vec<Item>) {
        for mut item in self.items {
            item.shift(at);
            items.push(item);
        }
    }
}
