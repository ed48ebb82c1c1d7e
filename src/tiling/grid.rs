//! A rectangle of labels, as read from a file.

use foldhash::HashMap;

use super::{Cell, Window};

/// A cell's label in 32 bits: a small whole number stands for itself, and anything else is an
/// entry of [`Names`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Label(u32);

impl Label {
    const FIRST_NAME: u32 = 1 << 31;
    /// A cell with nothing in it.
    pub(super) const BLANK: Self = Self(u32::MAX - 1);
    /// A cell that its row is too short to have.
    pub(super) const MISSING: Self = Self(u32::MAX);

    pub(super) fn number(self) -> Option<u32> {
        (self.0 < Self::FIRST_NAME).then_some(self.0)
    }

    pub(super) fn is_empty(self) -> bool {
        self == Self::BLANK || self == Self::MISSING
    }
}

/// The labels that are not small whole numbers.
#[derive(Debug, Default)]
pub(super) struct Names {
    texts: Vec<Box<str>>,
    labels: HashMap<Box<str>, Label>,
}

impl Names {
    /// The label written as `text`. All spellings of a whole number give the same label: `7`,
    /// `07`, `7.`, `7.0`, `7,00` and `7.0e+00`.
    pub(super) fn label(&mut self, text: &str) -> Label {
        if text.is_empty() {
            return Label::BLANK;
        }
        match text.parse::<i64>().ok().or_else(|| whole_decimal(text)) {
            Some(number) => self.label_number(number),
            None => self.intern(text),
        }
    }

    pub(super) fn label_number(&mut self, number: i64) -> Label {
        match u32::try_from(number) {
            Ok(small) if small < Label::FIRST_NAME => Label(small),
            _ => self.intern(itoa::Buffer::new().format(number)),
        }
    }

    fn intern(&mut self, text: &str) -> Label {
        if let Some(&label) = self.labels.get(text) {
            return label;
        }
        let label = Label(Label::FIRST_NAME + self.texts.len() as u32);
        self.texts.push(text.into());
        self.labels.insert(text.into(), label);
        label
    }

    pub(super) fn text(&self, label: Label) -> String {
        match label.number() {
            Some(number) => number.to_string(),
            None if label.is_empty() => String::new(),
            None => self.texts[(label.0 - Label::FIRST_NAME) as usize].to_string(),
        }
    }
}

/// A whole number written with a decimal point or comma, or an exponent. `1.000` and `1,000` are left as text:
/// they may be a thousand, and as text they cannot merge with piece 1.
fn whole_decimal(text: &str) -> Option<i64> {
    let is_numeric = text.starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+');
    let has_mark = text.contains(['.', ',']) || text.contains("e+") || text.contains("E+");
    if !is_numeric
        || !has_mark
        || text.split_once(['.', ',']).is_some_and(|(_, fraction)| fraction.len() == 3)
    {
        return None;
    }
    let value: f64 = text.replace(',', ".").parse().ok()?;
    (value.fract() == 0.0 && value.abs() < 1e15).then_some(value as i64)
}

/// A row that has more or fewer cells than most.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ragged {
    pub row: u32,
    pub line: usize,
    pub cells: usize,
}

/// A rectangle of labels. Short rows end in [`Label::MISSING`], and long ones are cut.
#[derive(Debug)]
pub(super) struct Grid {
    pub extent: Window,
    pub labels: Vec<Label>,
    pub names: Names,
    pub ragged: Vec<Ragged>,
}

impl Grid {
    pub(super) fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.extent.cols as usize + cell.col as usize
    }

    pub(super) fn label(&self, cell: Cell) -> Label {
        self.labels[self.index(cell)]
    }

    /// The label of `cell` as its file spelled it, numbers in their plain form.
    pub(super) fn text(&self, cell: Cell) -> String {
        self.names.text(self.label(cell))
    }
}
