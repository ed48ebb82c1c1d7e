//! Fits options to what they are to show. What was typed is obeyed or refused, and all else gives way.

use super::conflicts::Conflict;
use crate::error::Errors;
use crate::note::Note;
use crate::options::provenance::{Source, ValueOrigin};
use crate::options::{Length, Options};
use crate::tiling::BoardSummary;

/// The width of an animation that was given no size. That of a still would make heavy files.
const ANIMATION_WIDTH: u32 = 800;

/// All that settings depend on, besides the options and their files.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Occasion {
    /// `None` if each panel has its own.
    pub board: Option<BoardSummary>,
    pub showing: Showing,
}

/// What is shown of the boards.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Showing {
    /// One board, on its page or in a panel of a figure.
    #[default]
    Board,
    /// The page of a figure file or of a comparison.
    Figure,
    Steps {
        has_pages: bool,
    },
    Sheet {
        has_pages: bool,
    },
    Walk,
    Zoom,
    EndlessZoom,
}

impl From<BoardSummary> for Occasion {
    fn from(board: BoardSummary) -> Self {
        Self { board: Some(board), showing: Showing::Board }
    }
}

impl Options {
    /// These options as they apply on that `occasion`, and a note on each that gave way. A typed one
    /// that cannot hold goes into `errors`.
    pub(crate) fn fitted_to(&self, occasion: Occasion, errors: &mut Errors) -> (Self, Vec<Note>) {
        let (mut fitted, mut notes) = (self.clone(), Vec::new());
        let is_due =
            |conflict: &Conflict| conflict.refusal.is_some() || !self.is_typed(conflict.key);
        while let Some(conflict) = fitted.conflicts(occasion).into_iter().find(is_due) {
            fitted = match conflict.substitute {
                Some(value) => fitted.choosing(conflict.key, value),
                None => fitted.without(conflict.key),
            };
            if self.is_typed(conflict.key) {
                conflict.refusal.into_iter().for_each(|refusal| errors.push(refusal));
            } else {
                notes.push(conflict.note());
            }
        }
        (fitted.sized_for(occasion), notes)
    }

    /// Sets an option to a value that nobody gave.
    pub(super) fn choosing(self, key: &'static str, value: impl ToString) -> Self {
        let mut options = self.set(key, &value.to_string()).expect("our own values are valid");
        options.provenance.record(key, Source::of(ValueOrigin::Default));
        options
    }

    /// Gives an animation a size for the screen.
    fn sized_for(self, occasion: Occasion) -> Self {
        let is_animated =
            matches!(occasion.showing, Showing::Walk | Showing::Zoom | Showing::EndlessZoom);
        if is_animated && self.size_origin().is_none() && self.reach().is_some() {
            return self.choosing("width", Length::px(ANIMATION_WIDTH.into()));
        }
        self
    }
}
