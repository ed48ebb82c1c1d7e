//! The forms in which programs print a board. Each has a small reader that proposes blocks of
//! labels, and knows nothing of the others.

mod brackets;
mod keyed;
mod lines;
mod lists;
mod separator;
mod table;
mod triples;
mod walls;

use std::io::BufRead;

use lists::ListRow;
pub(super) use separator::Separator;

use super::frame;
use super::proposal::Proposal;
use crate::error::Result;
use crate::tiling::{Label, LabelGrid, Roles};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    /// One row a line.
    Table(Separator),
    /// One row a line, behind a caption.
    Captioned(Separator),
    Lists(ListRow),
    Keyed,
    Walls,
    Triples,
}

impl Form {
    /// The form of a text that shows no board in any other.
    pub(super) const PLAIN: Self = Self::Table(Separator::Space);

    /// Of forms that give the same board, the first is taken.
    pub(super) const ALL: [Self; 21] = [
        Self::Lists(ListRow::List),
        Self::Table(Separator::Char(',')),
        Self::Table(Separator::Char(';')),
        Self::Table(Separator::Char('|')),
        Self::Table(Separator::Char('&')),
        Self::Table(Separator::Char(':')),
        Self::Table(Separator::Char('\t')),
        Self::PLAIN,
        Self::Table(Separator::SpaceOrMarks),
        Self::Table(Separator::Nothing),
        Self::Table(Separator::Halves),
        Self::Table(Separator::Width(2)),
        Self::Table(Separator::Width(3)),
        Self::Table(Separator::Width(4)),
        Self::Captioned(Separator::Char(',')),
        Self::Captioned(Separator::SpaceOrMarks),
        Self::Captioned(Separator::Nothing),
        Self::Lists(ListRow::String),
        Self::Keyed,
        Self::Walls,
        Self::Triples,
    ];

    pub(super) fn read(self, input: &mut dyn BufRead, roles: &Roles) -> Result<Proposal> {
        match self {
            Self::Table(separator) => frame::blocks(table::read(input, separator, roles)?, roles),
            Self::Captioned(separator) => {
                frame::blocks(table::read_captioned(input, separator)?, roles)
            }
            Self::Lists(row) => {
                let (rows, unclosed) = lists::read(input, row)?;
                Ok(Proposal { unclosed, ..frame::blocks(rows, roles)? })
            }
            Self::Keyed => keyed::read(input).map(Proposal::from),
            Self::Walls => walls::read(input).map(Proposal::from),
            Self::Triples => triples::read(input).map(Proposal::from),
        }
    }

    /// A quick test that spares most readers most texts.
    pub(super) fn may_fit(self, text: &str) -> bool {
        match self {
            Self::Table(Separator::Char(mark)) => text.contains(mark),
            Self::Lists(_) | Self::Keyed => text.contains(['[', '{', '(']),
            Self::Captioned(_) => text.contains(char::is_alphabetic),
            Self::Walls => text.contains(['|', '│', '┃', '║']),
            Self::Table(_) | Self::Triples => true,
        }
    }

    /// Whether the form finds some grid in nearly any text, so that only whole pieces speak for it.
    pub(super) fn needs_pieces(self) -> bool {
        !matches!(self, Self::Table(_) | Self::Lists(ListRow::List) | Self::Keyed)
            || matches!(self, Self::Table(Separator::Halves | Separator::Width(_)))
    }

    /// Whether a wrong split has left the real separators among the cells.
    pub(super) fn has_separators_as_cells(self, grid: &LabelGrid) -> bool {
        let mut names = grid.labels.iter().filter_map(|&label| grid.names.name(label));
        match self {
            Self::Table(Separator::Nothing) | Self::Captioned(Separator::Nothing) => {
                has_separator_columns(grid)
            }
            Self::Table(Separator::Width(_)) => names.any(|name| name.contains([' ', ',', '|'])),
            Self::Table(Separator::Space) => names.any(|name| name.len() > 1 && name.contains('|')),
            _ => false,
        }
    }

    /// Whether the labels are the user's own. Otherwise the reader gave each piece a number.
    pub(super) fn has_labels(self) -> bool {
        !matches!(self, Self::Walls | Self::Triples)
    }

    /// Whether the form is how `tile` itself prints, and so needs no note.
    pub(super) fn is_own(self) -> bool {
        matches!(self, Self::Table(Separator::Space | Separator::Char(',')))
    }

    /// Completes "read as".
    pub(super) fn describe(self) -> String {
        match self {
            Self::Table(Separator::Char('\t')) => "cells parted by tabs".into(),
            Self::Table(Separator::Char(mark)) => format!("cells parted by `{mark}`"),
            Self::Table(Separator::Space) => "cells parted by spaces".into(),
            Self::Table(Separator::SpaceOrMarks) => "cells between dividers or brackets".into(),
            Self::Table(Separator::Nothing) => "one character a cell".into(),
            Self::Table(Separator::Halves) => "one character a cell, with a divider".into(),
            Self::Table(Separator::Width(width)) => format!("cells of {width} characters each"),
            Self::Captioned(_) => "rows that each follow a caption".into(),
            Self::Lists(ListRow::List) => "lists in brackets".into(),
            Self::Lists(ListRow::String) => "a list of strings, one a row".into(),
            Self::Keyed => "a list of cells, each with its label".into(),
            Self::Walls => "a drawing of the walls between the pieces".into(),
            Self::Triples => "a list of pieces, each as three cells (row, column)".into(),
        }
    }
}

/// Whether separators fill a column, or are more than the cells of a few pieces could be.
fn has_separator_columns(grid: &LabelGrid) -> bool {
    const TWO_PIECES: usize = 6;
    let is_separator = |label: Label| {
        label == Label::BLANK || grid.names.name(label).is_some_and(|name| ",;|&:".contains(name))
    };
    let cols = grid.extent.cols as usize;
    let fills = |col: usize| grid.labels.iter().copied().skip(col).step_by(cols).all(is_separator);
    let count = grid.labels.iter().filter(|&&label| is_separator(label)).count();
    (0..cols).any(fills) || (count > TWO_PIECES + 1 && 4 * count > grid.labels.len())
}
