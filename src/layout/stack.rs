//! A column of text and rules, built from the top down and placed as a whole.

use kurbo::{Point, Shape as _};

use crate::error::Result;
use crate::scene::{Anchor, Item, Pen, Text, rect_at};
use crate::text::{CAP_HEIGHT, TextStyle, Wrap};

/// In ems: the depth of descenders, and how far ascenders reach above the capitals.
const DESCENT: f64 = 0.24;
const OVERSHOOT: f64 = 0.05;
/// In ems: no letter without an accent is taller, and the least space between the ink of two lines.
const TALLEST_LETTER: f64 = 0.8;
const BETWEEN_INKS: f64 = 0.03;
/// Widths went through ems, and may miss each other by this share.
const WIDTH_TOLERANCE: f64 = 0.002;

pub(super) struct Stack {
    pub width: f64,
    pub height: f64,
    /// The width of the widest thing in it.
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
        Self { height, text_width: width, items, ..Self::new(width, Anchor::Start) }
    }

    /// `parts` side by side, each at the given distance from where lines of that `anchor` begin. Those
    /// that are lower than the tallest leave the share `above` of the difference above them.
    pub(super) fn row(parts: Vec<(f64, Self)>, above: f64, anchor: Anchor) -> Self {
        let height = parts.iter().map(|(_, part)| part.height).fold(0.0, f64::max);
        let used = |part: &Self| {
            if anchor == Anchor::Middle { part.width.max(part.text_width) } else { part.text_width }
        };
        let width = parts.iter().map(|(indent, part)| indent + used(part)).fold(0.0, f64::max);
        let mut items = Vec::new();
        for (indent, part) in parts {
            let left = if anchor == Anchor::End { width - indent - part.width } else { indent };
            let top = (height - part.height) * above;
            part.place(Point::new(left, top), &mut items);
        }
        Self::of(width, height, items)
    }

    /// A [row](Self::row) of `parts` that are `between` apart.
    pub(super) fn spaced(parts: Vec<Self>, between: f64, above: f64, anchor: Anchor) -> Self {
        let (mut row, mut indent) = (Vec::new(), 0.0);
        for part in parts {
            let next = indent + part.width + between;
            row.push((indent, part));
            indent = next;
        }
        Self::row(row, above, anchor)
    }

    /// Adds `parts` as words in lines, `between` apart and with `gap` above each line.
    pub(super) fn flow(&mut self, gap: f64, between: f64, parts: Vec<Self>) {
        let (lines, _) = break_lines(&parts, between, self.width * (1.0 + WIDTH_TOLERANCE));
        self.add_lines(gap, between, parts, &lines);
    }

    /// The same for a heading and its entries, in as many lines but with no entry astray: the heading
    /// gets a line of its own if that costs none, and the other lines are of about one width.
    pub(super) fn flow_under_heading(&mut self, gap: f64, between: f64, parts: Vec<Self>) {
        let width = self.width * (1.0 + WIDTH_TOLERANCE);
        let together = even_lines(&parts, between, width);
        let apart = [vec![1], even_lines(&parts[1..], between, width)].concat();
        let lines = if apart.len() <= together.len() { apart } else { together };
        self.add_lines(gap, between, parts, &lines);
    }

    /// `lines` has the number of parts in each.
    fn add_lines(&mut self, gap: f64, between: f64, parts: Vec<Self>, lines: &[usize]) {
        let mut parts = parts.into_iter();
        for &count in lines {
            let line = parts.by_ref().take(count).collect();
            self.add(gap, Self::spaced(line, between, 0.5, self.anchor));
        }
    }

    /// Only as wide as what is in it.
    pub(super) fn trimmed(self) -> Self {
        let left = (self.text_width - self.width) * self.anchor.fraction();
        let (width, height, mut items) = (self.text_width, self.height, Vec::new());
        self.place(Point::new(left, 0.0), &mut items);
        Self::of(width, height, items)
    }

    /// Adds items that have their places already.
    pub(super) fn overlay(&mut self, items: impl IntoIterator<Item = Item>) {
        self.items.extend(items);
    }

    pub(super) fn items(&self) -> &[Item] {
        &self.items
    }

    /// The space between two stacks that makes their lines follow each other like those of one.
    pub(super) fn line_gap(style: TextStyle<'_>) -> f64 {
        (style.leading - (CAP_HEIGHT + OVERSHOOT) - DESCENT) * style.size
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

    /// Adds a title, whose lines are close. They move apart where accents and descenders need that.
    pub(super) fn title(&mut self, text: &str, mut style: TextStyle<'_>) -> Result<()> {
        let lines = style.wrap(text, self.width, Wrap::Heading)?;
        let ink = |line: &String| {
            Ok(Text::new(line, style, Point::ZERO, Anchor::Start)?.path().bounding_box())
        };
        let inks = lines.iter().map(ink).collect::<Result<Vec<_>>>()?;
        let needed =
            inks.windows(2).map(|pair| (pair[0].y1 - pair[1].y0) / style.size + BETWEEN_INKS);
        style.leading = needed.fold(style.leading, f64::max);
        let accents = inks.first().map_or(0.0, |ink| -ink.y0 / style.size - TALLEST_LETTER);
        self.height += accents.max(0.0) * style.size;
        self.lines(&lines, style)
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

    /// Takes the space before each line's first letter away, which in large type looks like an indent.
    /// It leaves `kept` of it, as small type has too.
    pub(super) fn align_ink(&mut self, kept: f64) {
        /// In ems. Any more is a space that the user typed.
        const MOST_BEARING: f64 = 0.1;
        for item in self.items.iter_mut().filter(|_| self.anchor == Anchor::Start) {
            // A typesetter's text has no glyphs here.
            if let Item::Text(text) = item
                && text.line.boxes.is_empty()
            {
                let bearing = text.path().bounding_box().x0 - text.at.x;
                let bearing = bearing - kept.min(bearing.max(0.0));
                text.at.x -= bearing.clamp(-MOST_BEARING * text.size, MOST_BEARING * text.size);
            }
        }
    }

    /// Whether something in it is wider than it is.
    pub(super) fn overflows(&self) -> bool {
        self.text_width > self.width * (1.0 + WIDTH_TOLERANCE)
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

/// The number of `parts` in each of the fewest lines of that `width`, with the widest as narrow as it can be.
fn even_lines(parts: &[Stack], between: f64, width: f64) -> Vec<usize> {
    let (mut lines, mut widest) = break_lines(parts, between, width);
    loop {
        let (other, width) = break_lines(parts, between, widest * (1.0 - WIDTH_TOLERANCE));
        if other.len() > lines.len() || width >= widest {
            return lines;
        }
        (lines, widest) = (other, width);
    }
}

/// The number of `parts` in each line of at most that `width`, and the width of the widest.
fn break_lines(parts: &[Stack], between: f64, width: f64) -> (Vec<usize>, f64) {
    let (mut lines, mut count, mut left, mut widest) = (Vec::new(), 0, 0.0, 0.0f64);
    for part in parts {
        if count > 0 && left + part.width > width {
            lines.push(count);
            (count, left) = (0, 0.0);
        }
        widest = widest.max(left + part.width);
        (count, left) = (count + 1, left + part.width + between);
    }
    lines.push(count);
    (lines, widest)
}
