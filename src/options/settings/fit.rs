//! Fits options to what they are to show. What was typed is obeyed or refused, and all else gives way.

use super::conflicts::Conflict;
use super::{is_line_art, is_on, scheme};
use crate::coloring::Scheme;
use crate::error::Errors;
use crate::note::{Note, NoteKind};
use crate::options::provenance::{Source, ValueOrigin};
use crate::options::{Length, Options};
use crate::tiling::{BoardSummary, Window};

/// The width of an animation that was given no size. That of a still would make heavy files.
const ANIMATION_WIDTH: u32 = 800;
/// A graded tiling of this reach has only ordinary pieces in the last frame of a zoom.
const ZOOM_REACH: u32 = 6;

/// From this many cells across, the colors of `plain` blur into one, and one cell is lost among them.
pub(crate) const BLURRING_SIDE: u32 = 128;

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
    Refinement,
    /// The number of tilings for each defect.
    HeatMap,
}

impl Showing {
    /// Whether it is one board on one page.
    pub(super) fn is_one_still(self) -> bool {
        matches!(self, Self::Board | Self::HeatMap)
    }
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
        let mut notes = Vec::new();
        let mut fitted = self.clone().with_image_defaults(&mut notes);
        let must_be_settled =
            |conflict: &Conflict| conflict.refusal.is_some() || !self.is_typed(conflict.key);
        while let Some(conflict) = fitted.conflicts(occasion).into_iter().find(must_be_settled) {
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
        fitted = fitted.with_defaults_for(occasion);
        if !self.is_pinned() {
            fitted = fitted.with_screen_size(occasion, &mut notes).with_scheme_for_size(occasion);
        }
        (fitted, notes)
    }

    /// Whether all that was typed can hold on `board`.
    pub(crate) fn suit(&self, board: BoardSummary) -> bool {
        let mut errors = Errors::default();
        let (fitted, _) = self.fitted_to(board.into(), &mut errors);
        let palette = fitted.palette_or_default();
        let may_be_short =
            palette.is_builtin() || !self.is_typed("palette") || is_on(self.exact_colors);
        let needed = scheme(&fitted).fewest_colors(self.touch_or_default());
        errors.check().is_ok() && (may_be_short || palette.colors().len() >= needed)
    }

    /// Sets an option to a value that nobody gave.
    pub(crate) fn choosing(self, key: &'static str, value: impl ToString) -> Self {
        let mut options = self.set(key, &value.to_string()).expect("our own values are valid");
        options.provenance.record(key, Source::of(ValueOrigin::Default));
        options
    }

    /// What a heat map or a chair has, unless it was given.
    fn with_defaults_for(self, occasion: Occasion) -> Self {
        let is_chair = occasion.board.is_some_and(|board| board.is_chair);
        let defaults: &[(&'static str, &str)] = match occasion.showing {
            Showing::HeatMap => &[("palette", "lagoon"), ("labels", "number"), ("legend", "true")],
            _ if is_chair && self.outlines.is_some() => &[("outline-shape", "supertile")],
            _ => &[],
        };
        let choose = |options: Self, &(key, value): &(&'static str, &str)| {
            let is_decided = options.is_given(key) || options.is_typed(key);
            if is_decided { options } else { options.choosing(key, value) }
        };
        defaults.iter().fold(self, choose)
    }

    /// The number of cells along the longer side of what is in view.
    fn side(&self, occasion: Occasion) -> u32 {
        self.crop.or(occasion.board.map(|board| board.extent)).map_or(0, Window::longer_side)
    }

    /// Gives an animation a size for the screen.
    pub(super) fn with_screen_size(mut self, occasion: Occasion, notes: &mut Vec<Note>) -> Self {
        let is_animated = matches!(
            occasion.showing,
            Showing::Walk | Showing::Zoom | Showing::EndlessZoom | Showing::Refinement
        );
        if !is_animated || self.size_origin().is_some() {
            return self;
        }
        let side = self.side(occasion);

        let has_own_pieces = self.graded.is_some() || self.max_arm.is_some() || self.has_image();
        if occasion.showing == Showing::Zoom && side > ANIMATION_WIDTH / 2 && !has_own_pieces {
            let graded = self.clone().choosing("graded", ZOOM_REACH);
            if graded.conflicts(occasion).is_empty() {
                self = graded;
                let message = "the first frames have no room for every piece, so the zoom is drawn with ‹graded›; ‹+graded=none› draws them all";
                notes.push(Note::new(NoteKind::Simplified, message));
            }
        }
        if self.split_rule().is_some() || self.has_image() {
            self.choosing("width", Length::px(ANIMATION_WIDTH.into()))
        } else if side >= BLURRING_SIDE {
            self.choosing("cell", Length::px((ANIMATION_WIDTH / side).max(1).into()))
        } else {
            self
        }
    }

    /// Gives a large view a scheme that shows its structure, unless its colors were chosen.
    fn with_scheme_for_size(self, occasion: Occasion) -> Self {
        match self.scheme_for_size(occasion) {
            Some(scheme) => self.choosing("scheme", scheme),
            None => self,
        }
    }

    /// The scheme that the size of the view calls for, if it calls for any but the usual one.
    pub(crate) fn scheme_for_size(&self, occasion: Occasion) -> Option<Scheme> {
        // What a list of colors means depends on the scheme that it was made for.
        let has_own_colors = self.scheme.is_some()
            || self.has_image()
            || self.is_typed("palette")
            || !self.palette_or_default().is_builtin()
            || is_on(self.exact_colors)
            || is_line_art(self);
        // The few pieces of the first levels do not blur, and need strong colors on the bare board.
        let is_sparse = matches!(occasion.showing, Showing::Steps { .. })
            || self.level.is_some_and(|level| level < BLURRING_SIDE.ilog2());
        let is_large = self.side(occasion) >= BLURRING_SIDE && self.reach().is_none();
        let board = occasion.board.filter(|_| is_large && !is_sparse && !has_own_colors)?;
        Some(if board.k.is_some() { Scheme::Nested } else { Scheme::Distance })
    }
}
