//! The rows of a text as labels. Titles and summaries are rows too, until they are sorted out.

use std::ops::Range;

use super::wrapped::Heading;
use crate::error::Result;
use crate::limits;
use crate::reading::{check_total, too_large};
use crate::tiling::{Label, LabelNames, RoleLabels};
use crate::words::quoted;

#[derive(Debug, Default)]
pub(super) struct TextRow {
    pub line: usize,
    pub labels: Vec<Label>,
    /// The start of the line, for messages.
    pub excerpt: String,
    /// The number of empty lines and rules just above.
    pub gap: usize,
    /// The row is surrounding text.
    pub is_prose: bool,
    /// The row has only the characters that rules are drawn with.
    pub is_rule: bool,
    /// The row is a rule that crosses another, as between quadrants.
    pub is_divider: bool,
    pub heading: Option<Heading>,
    /// The column of a cell left blank, if the row's cells line up with those of the row beside it.
    pub aligned_blank: Option<usize>,
    /// The column at which a blank has been put back.
    pub restored_blank: Option<usize>,
    /// The prompt that has been cut from the start of the line.
    pub prompt: Option<String>,
}

impl TextRow {
    pub(super) fn width(&self) -> usize {
        self.labels.len()
    }

    /// Whether it has labels, and each has a role.
    pub(super) fn has_only(&self, roles: RoleLabels) -> bool {
        self.filled().next().is_some() && self.filled().all(|label| roles.contains(label))
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = Label> + '_ {
        self.labels.iter().copied().filter(|label| !label.is_empty())
    }
}

/// Collects the rows that a form's reader finds.
#[derive(Debug, Default)]
pub(in crate::reading) struct TextRows {
    pub(super) rows: Vec<TextRow>,
    pub(super) names: LabelNames,
    /// The characters that each cell of the last row takes.
    last_spans: Vec<Range<usize>>,
    gap: usize,
    cells: usize,
}

impl TextRows {
    /// Adds a row. Its `cells` are slices of `text`.
    pub fn push<'a>(
        &mut self,
        line: usize,
        text: &'a str,
        cells: impl Iterator<Item = &'a str>,
    ) -> Result<()> {
        let mut row = TextRow { is_rule: is_rule(text), ..TextRow::default() };
        row.is_divider = row.is_rule
            && text.trim_start().starts_with(['-', '─', '='])
            && text.contains(['+', '┼']);
        row.labels.reserve(self.last_spans.len());
        let mut spans = Vec::with_capacity(self.last_spans.len());
        let mut ruler = Ruler { text, is_ascii: text.is_ascii(), bytes: 0, chars: 0 };
        for cell in cells {
            if row.width() > limits::READ_ROW_CELLS {
                if cell.is_empty() || row.is_rule {
                    continue;
                }
                return Err(too_large(&format!("over {} cells on line {line}", limits::READ_SIDE)));
            }
            // Of a cell too long to be a label, the end is kept: it may be one behind a prompt.
            let excess = cell.len().saturating_sub(limits::LABEL_BYTES);
            row.is_prose |= excess > 0;
            row.labels.push(self.names.label(&cell[cell.ceil_char_boundary(excess)..]));
            spans.push(ruler.span(cell));
        }
        if row.filled().next().is_none() {
            self.push_gap();
            return Ok(());
        }
        if let Some(last) = self.rows.last_mut().filter(|_| !row.is_rule) {
            row.aligned_blank = blank_column(&spans, &self.last_spans);
            last.aligned_blank = blank_column(&self.last_spans, &spans).or(last.aligned_blank);
        }
        self.last_spans = spans;
        self.add(line, text, row)
    }

    /// Adds text that cannot be a row in this form.
    pub fn push_prose(&mut self, line: usize, text: &str) -> Result<()> {
        if text.trim().is_empty() || is_rule(text) {
            self.push_gap();
            return Ok(());
        }
        self.last_spans.clear();
        self.add(line, text, TextRow { is_prose: true, ..TextRow::default() })
    }

    /// Takes the rows of `line`, which is the latest, for text after all.
    pub fn demote_line(&mut self, line: usize) {
        let rows = self.rows.iter_mut().rev().take_while(|row| row.line == line);
        rows.for_each(|row| row.is_prose = true);
    }

    pub fn push_gap(&mut self) {
        self.gap += 1;
    }

    fn add(&mut self, line: usize, text: &str, mut row: TextRow) -> Result<()> {
        row.labels.shrink_to_fit();
        self.cells += row.width();
        let gap = std::mem::take(&mut self.gap);
        let (excerpt, heading) = (quoted(text.trim()), Heading::parse(text));
        self.rows.push(TextRow { line, excerpt, gap, heading, ..row });
        check_total(self.rows.len(), self.cells)
    }
}

/// Rules of ASCII and Markdown tables, and code fences.
fn is_rule(line: &str) -> bool {
    let draws_rules =
        |c: char| "-=+|:_*#~ \t".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    line.trim_start().starts_with("```") || (line.len() > 1 && line.chars().all(draws_rules))
}

/// Measures cells from left to right, in characters, since that is how programs pad them.
struct Ruler<'a> {
    text: &'a str,
    is_ascii: bool,
    bytes: usize,
    chars: usize,
}

impl Ruler<'_> {
    fn span(&mut self, cell: &str) -> Range<usize> {
        let start = cell.as_ptr().addr() - self.text.as_ptr().addr();
        self.advance(start)..self.advance(start + cell.len())
    }

    fn advance(&mut self, to: usize) -> usize {
        if self.is_ascii {
            return to;
        }
        self.chars += self.text[self.bytes..to].chars().count();
        self.bytes = to;
        self.chars
    }
}

/// The one cell of `full` that has no cell of `short` in its place.
fn blank_column(short: &[Range<usize>], full: &[Range<usize>]) -> Option<usize> {
    if short.len() + 1 != full.len() {
        return None;
    }
    let overlap = |(a, b): &(&Range<usize>, &Range<usize>)| {
        // Padding at the left, at the right or on both sides keeps the shorter within the longer.
        (a.start <= b.start && b.end <= a.end) || (b.start <= a.start && a.end <= b.end)
    };
    let column = short.iter().zip(full).take_while(overlap).count();
    short[column..]
        .iter()
        .zip(&full[column + 1..])
        .all(|pair| overlap(&pair))
        .then_some(column)
        .or_else(|| widest_space(short, full))
}

/// Where cells are not padded to one width, a blank shows as a wider space before the next cell.
fn widest_space(short: &[Range<usize>], full: &[Range<usize>]) -> Option<usize> {
    let usual = full.get(1)?.start - full[0].end;
    let is_indented = short.first()?.start > full[0].start;
    let inner = (1..short.len()).filter(|&col| short[col].start - short[col - 1].end > usual);
    let mut wide = is_indented.then_some(0).into_iter().chain(inner);
    wide.next().filter(|_| wide.next().is_none())
}
