//! A rectangle of labels, as read from a file.

use foldhash::HashMap;

use super::roles::RoleLabels;
use super::{Cell, Window};

/// What programs fill an empty board with.
pub(crate) const MARKS: [&str; 10] = ["0", "-1", ".", "-", "_", "None", "null", "nan", "NaN", "NA"];

/// A cell's label in 32 bits: a small whole number stands for itself, and anything else is an
/// entry of [`LabelNames`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Label(u32);

impl Label {
    const FIRST_NAME: u32 = 1 << 31;
    /// Stands in for the label of cells that were never filled, while the pieces are found.
    pub(crate) const UNFILLED: Self = Self(u32::MAX - 2);
    /// A cell with nothing in it.
    pub(crate) const BLANK: Self = Self(u32::MAX - 1);
    /// A cell that its row is too short to have.
    pub(crate) const MISSING: Self = Self(u32::MAX);

    /// The label of a number below 2^31.
    pub(crate) fn small(number: u32) -> Self {
        assert!(number < Self::FIRST_NAME);
        Self(number)
    }

    pub(crate) fn number(self) -> Option<u32> {
        (self.0 < Self::FIRST_NAME).then_some(self.0)
    }

    /// Its place among [`LabelNames::texts`], if it is neither a number nor empty.
    pub(crate) fn name_index(self) -> Option<usize> {
        self.0
            .checked_sub(Self::FIRST_NAME)
            .filter(|_| !self.is_empty())
            .map(|index| index as usize)
    }

    pub(crate) fn is_empty(self) -> bool {
        matches!(self, Self::UNFILLED | Self::BLANK | Self::MISSING)
    }
}

/// The labels that are not small whole numbers, and those that have a role.
#[derive(Debug, Default)]
pub(crate) struct LabelNames {
    texts: Vec<Box<str>>,
    labels: HashMap<Box<str>, Label>,
    pub roles: RoleLabels,
}

impl LabelNames {
    /// Enough to find the patches among labels that have these `roles`, but not to spell them.
    pub(crate) fn nameless(roles: RoleLabels) -> Self {
        Self { roles, ..Self::default() }
    }

    /// The label written as `text`. All spellings of a whole number give the same label: `7`,
    /// `07`, `7.`, `7.0`, `7,00` and `7.0e+00`.
    pub(crate) fn label(&mut self, text: &str) -> Label {
        if text.is_empty() {
            return Label::BLANK;
        }
        match text.parse::<i64>().ok().or_else(|| whole_decimal(text)) {
            Some(number) => self.label_number(number),
            None => self.intern(text),
        }
    }

    pub(crate) fn label_number(&mut self, number: i64) -> Label {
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

    pub(crate) fn texts(&self) -> impl ExactSizeIterator<Item = &str> {
        self.texts.iter().map(|text| &**text)
    }

    /// The text of a label that is neither a number nor empty.
    pub(crate) fn name(&self, label: Label) -> Option<&str> {
        label.name_index().map(|index| &*self.texts[index])
    }

    /// The label that [`text`](Self::text) spells this way, unless it is a name that no cell has.
    pub(crate) fn find(&self, text: &str) -> Option<Label> {
        match text.parse() {
            Ok(small) if small < Label::FIRST_NAME => Some(Label(small)),
            _ if text.is_empty() => Some(Label::BLANK),
            _ => self.labels.get(text).copied(),
        }
    }

    pub(crate) fn text(&self, label: Label) -> String {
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
pub(crate) struct Ragged {
    pub row: u32,
    pub line: usize,
    pub cells: usize,
}

/// A rectangle of labels. Short rows end in [`Label::MISSING`], and long ones are cut.
#[derive(Debug)]
pub(crate) struct LabelGrid {
    pub extent: Window,
    pub labels: Vec<Label>,
    pub names: LabelNames,
    pub ragged: Vec<Ragged>,
}

impl LabelGrid {
    /// A grid whose cells are all blank.
    pub(crate) fn blank(extent: Window) -> Self {
        Self {
            extent,
            labels: vec![Label::BLANK; extent.area() as usize],
            names: LabelNames::default(),
            ragged: Vec::new(),
        }
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.extent.cols as usize + cell.col as usize
    }

    pub(crate) fn label(&self, cell: Cell) -> Label {
        self.labels[self.index(cell)]
    }

    /// The label of `cell` as its file spelled it, numbers in their plain form.
    pub(crate) fn text(&self, cell: Cell) -> String {
        self.names.text(self.label(cell))
    }
}
