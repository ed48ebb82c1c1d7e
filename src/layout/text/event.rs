//! What announces an event: its date and its place, and its sections in columns.

use super::voice::Voice;
use crate::error::Result;
use crate::layout::context::Context;
use crate::layout::stack::Stack;
use crate::layout::typography::HALF_STEP_DOWN;
use crate::options::Section;
use crate::scene::Anchor;
use crate::text::{TextStyle, Wrap};

/// In ems of their own text: the least and the most space between a date and a place, the gutter
/// between columns, and how far the further lines of an entry are set in.
const AFTER_DATE: [f64; 2] = [0.8, 4.5];
const GUTTER: f64 = 1.8;
const HANGING_INDENT: f64 = 0.9;
/// In the same ems: a column is as wide as its longest line, or at least this wide.
const LEAST_COLUMN: f64 = 10.0;
/// A section runs on into another column only in parts of at least this many entries.
const LEAST_PART: usize = 3;

/// On one line if each has one and that has the room, and otherwise one under the other. The place moves over to the
/// second column of the sections, if those are `pitch` apart and that one is near.
pub(super) fn date_and_place(
    context: &Context<'_>,
    voice: &Voice,
    width: f64,
    pitch: Option<f64>,
) -> Result<Stack> {
    let text = &context.page.text;
    let mut lines = Vec::new();
    for (text, kind) in [(&text.date, voice.date), (&text.place, voice.place)] {
        let Some(text) = text else { continue };
        // A date reads best on one line, and so does a place.
        let mut style = context.style(kind);
        let longest = text
            .lines()
            .map(|line| style.width(line))
            .try_fold(0.0, |all: f64, one| one.map(|one| all.max(one)))?;
        let mut smaller = std::iter::successors(Some(1.0), |share| Some(share * HALF_STEP_DOWN))
            .take_while(|share| share * style.size >= context.style(voice.link).size);
        style.size *= smaller.find(|share| share * longest <= width).unwrap_or(1.0);
        let mut stack = Stack::new(width, voice.anchor);
        stack.text(0.0, Some(text), context.unbroken(style, text, width)?, Wrap::Balance)?;
        lines.push(stack.trimmed());
    }
    let style = context.style(voice.date);
    let mut stack = Stack::new(width, voice.anchor);
    let [least, most] = AFTER_DATE.map(|ems| ems * style.size);
    let is_one_line = |stack: &Stack| stack.items().len() == 1;
    let mut between = if lines.iter().all(is_one_line) { least } else { width };
    if let ([date, place], Some(pitch)) = (&lines[..], pitch)
        && voice.anchor != Anchor::Middle
        && (between..=most).contains(&(pitch - date.width))
        && pitch + place.width <= width
    {
        between = pitch - date.width;
    }
    stack.flow(Stack::line_gap(style), between, lines);
    Ok(stack)
}

/// A section, or the part of one that fills a column.
struct Part<'a> {
    /// `None` where the section runs on.
    heading: Option<&'a str>,
    entries: &'a [String],
}

/// In rows of columns, as low as the width allows. All lines lie on one grid of baselines. It
/// also returns the distance from one column to the next, if there are several.
pub(super) fn sections(
    context: &Context<'_>,
    voice: &Voice,
    width: f64,
) -> Result<(Stack, Option<f64>)> {
    let sections = &context.page.text.sections;
    let (heading, entry) = (context.style(voice.heading), context.style(voice.entry));
    let mut longest = 0.0f64;
    let mut widest_word = 0.0f64;
    for Section { heading: first, lines } in sections {
        for (line, style) in lines.iter().map(|line| (line, entry)).chain([(first, heading)]) {
            longest = longest.max(style.width(line)?);
            widest_word = widest_word.max(style.widest_word(line)? + HANGING_INDENT * entry.size);
        }
    }
    let gutter = GUTTER * entry.size;
    let least = longest.min(widest_word.max(LEAST_COLUMN * entry.size));
    let most_columns = (((width + gutter) / (least + gutter)) as usize).max(1);

    let mut best = (Stack::new(width, voice.anchor), None);
    for columns in
        1..=most_columns.min(sections.iter().map(|one| 1 + one.lines.len() / LEAST_PART).sum())
    {
        // Four sections stand two by two, not three and one.
        let rows = |columns: usize| sections.len().div_ceil(columns);
        if (2..sections.len()).contains(&columns) && rows(columns) == rows(columns - 1) {
            continue;
        }
        // Columns of short lines stay within sight of each other.
        let pitch = ((width + gutter) / columns as f64).min(longest + 2.0 * gutter);
        let grid = Grid { voice, heading, entry, columns, pitch, column_width: pitch - gutter };
        let stack = grid.set(&parts(sections, columns), width)?;
        // Another column must save a line.
        if columns == 1 || stack.height < best.0.height - entry.size {
            best = (stack, (columns > 1).then_some(pitch));
        }
    }
    Ok(best)
}

/// Where there are more columns than sections, the longest sections run on into them.
fn parts(sections: &[Section], columns: usize) -> Vec<Part<'_>> {
    let count = |most: usize| {
        sections.iter().map(|one| one.lines.len().div_ceil(most).max(1)).sum::<usize>()
    };
    let longest = sections.iter().map(|one| one.lines.len()).fold(LEAST_PART, usize::max);
    let most = (LEAST_PART..longest).find(|&most| count(most) <= columns).unwrap_or(longest);
    let mut parts = Vec::new();
    for Section { heading, lines } in sections {
        let pieces = lines.len().div_ceil(most).min(lines.len() / LEAST_PART).max(1);
        let mut chunks = lines.chunks(lines.len().div_ceil(pieces).max(1));
        parts.push(Part { heading: Some(heading), entries: chunks.next().unwrap_or_default() });
        parts.extend(chunks.map(|entries| Part { heading: None, entries }));
    }
    parts
}

/// Columns of one width.
struct Grid<'a> {
    voice: &'a Voice,
    heading: TextStyle<'a>,
    entry: TextStyle<'a>,
    columns: usize,
    /// From one column to the next.
    pitch: f64,
    column_width: f64,
}

impl Grid<'_> {
    fn set(&self, parts: &[Part<'_>], width: f64) -> Result<Stack> {
        let mut stack = Stack::new(width, self.voice.anchor);
        let blank_line = Stack::line_gap(self.entry) + self.entry.leading * self.entry.size;
        for row in parts.chunks(self.columns) {
            let mut columns = Vec::new();
            for (index, part) in row.iter().enumerate() {
                columns.push((index as f64 * self.pitch, self.column(part)?));
            }
            stack.add(blank_line, Stack::row(columns, 0.0, self.voice.anchor));
        }
        Ok(stack)
    }

    fn column(&self, part: &Part<'_>) -> Result<Stack> {
        let (anchor, gap) = (self.voice.anchor, Stack::line_gap(self.entry));
        let mut stack = Stack::new(self.column_width, anchor);
        stack.text(0.0, Some(part.heading.unwrap_or_default()), self.heading, Wrap::Balance)?;
        // In a list, an indent tells the rest of an entry from the next one.
        let is_list = anchor != Anchor::Middle && part.entries.len() > 1;
        let indent = if is_list { HANGING_INDENT * self.entry.size } else { 0.0 };
        for entry in part.entries {
            let fits = self.entry.width(entry)? <= self.column_width;
            let width = if fits { self.column_width } else { self.column_width - indent };
            for (index, line) in
                self.entry.wrap(entry, width, Wrap::Balance)?.into_iter().enumerate()
            {
                let mut own = Stack::new(width, anchor);
                own.lines(&[line], self.entry)?;
                stack.add(
                    gap,
                    if index == 0 { own } else { Stack::row(vec![(indent, own)], 0.0, anchor) },
                );
            }
        }
        Ok(stack)
    }
}
