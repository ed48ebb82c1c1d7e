//! The boards of a gallery: which they are, what their files are called, and their tilings.

use super::Gallery;
use super::naming::Naming;
use crate::error::{Error, Result};
use crate::figure::Member;
use crate::limits;
use crate::selection::Selection;
use crate::tiling::{Cell, Tiling};
use crate::words::grouped;

impl Gallery {
    /// Finding tilings may take seconds, and one command makes several plans, so the last is kept.
    pub(super) fn selection(&self) -> Result<Selection> {
        let Self { pool, criteria, options, control, .. } = self;
        let mut known =
            self.known_selection.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        if let Some((_, selection)) = known.as_ref().filter(|(other, _)| other == criteria) {
            return Ok(selection.clone());
        }
        let selection = Selection::new(pool, criteria, limits::GALLERY_TILINGS, options, control)?;
        *known = Some((criteria.clone(), selection.clone()));
        Ok(selection)
    }

    pub(super) fn naming(&self, selection: &Selection) -> Result<Naming> {
        let (board, origin) = (self.pool.extent()?, self.options.origin());
        let Selection::Tilings(tilings) = selection else {
            return Ok(Naming::new(board, origin, self.format));
        };
        let digits = tilings.catalog(&self.control)?.total().to_string().len();
        // The manifest holds the board, and the page the numbers.
        let is_too_long = digits > limits::NAME_DIGITS
            || board.area() > limits::SETTINGS_BYTES / 2
            || selection.len() * (digits as u64 + 3) > limits::PAGE_BYTES / 4 * 3;
        if is_too_long {
            return Err(Error::limit(format!(
                "the tilings of these {} cells have numbers of {digits} digits, which is too much for the names of so many files; choose a smaller board or ‹+sample›, or draw a ‹+sheet›",
                grouped(board.area())
            )));
        }
        Ok(Naming::numbered(digits, origin, self.format))
    }

    pub(super) fn tiling(&self, selection: &Selection, member: &Member) -> Result<Tiling> {
        let (seed, origin) = (self.options.seed_or_default(), self.options.origin());
        match self.strip {
            Some(strip) => strip.tiling(Cell::default(), seed, origin, &self.control),
            None => selection.tiling(member, seed, origin, &self.control),
        }
    }
}
