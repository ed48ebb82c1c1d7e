//! The first step of settling options: which of them apply to the board.

use super::scheme;
use crate::error::{Error, Errors};
use crate::note::{Note, NoteKind};
use crate::options::provenance::{Source, ValueOrigin};
use crate::options::{Labels, Options, Outlines};
use crate::tiling::BoardSummary;

/// An option whose value means something only in the divide-and-conquer tiling.
pub(crate) struct Misfit {
    pub key: &'static str,
    /// What a message calls it.
    name: String,
    /// The nearest value that suits any tiling; `None` to leave the option out.
    pub substitute: Option<&'static str>,
    remedy: &'static str,
}

impl Misfit {
    /// Says that the picture has the substitute.
    pub(crate) fn note(&self) -> Note {
        let Self { key, substitute, .. } = self;
        let change = match substitute {
            Some(value) => format!("with ‹{key}={value}›"),
            None => format!("without ‹{key}›"),
        };
        Note::new(
            NoteKind::GaveWay,
            format!("this board has no recursion, so it is drawn {change}"),
        )
    }
}

pub(crate) fn no_recursion(what: &str, remedy: &str) -> Error {
    Error::invalid(format!(
        "{what} needs the recursion, and this is not the divide-and-conquer tiling; {remedy}"
    ))
}

impl Options {
    /// The options that need the recursion.
    pub(crate) fn needing_recursion(&self) -> Vec<Misfit> {
        let mut misfits = Vec::new();
        let mut add = |key, name: &str, substitute, remedy| {
            misfits.push(Misfit { key, name: name.to_owned(), substitute, remedy });
        };
        let scheme = scheme(self);
        if scheme.needs_recursion() {
            let remedy = "use ‹+scheme=plain›, orientation, distance or shuffle";
            add("scheme", &format!("‹scheme={scheme}›"), Some("plain"), remedy);
        }
        if self.outlines.is_some_and(|outlines| outlines != Outlines::Levels(0)) {
            add("outlines", "‹outlines›", Some("none"), "leave it out, or give ‹+outlines=none›");
        }
        if self.reach().is_some() {
            add("graded", "‹graded›", Some("none"), "leave it out, or give ‹+graded=none›");
        }
        if self.level.is_some() {
            add("level", "‹level›", None, "leave out ‹-level›");
        }
        if self.labels == Some(Labels::Level) {
            add("labels", "‹labels=level›", Some("number"), "use ‹+labels=number›");
        }
        if self.highlight.as_ref().is_some_and(|highlight| !highlight.levels.is_empty()) {
            add("highlight", "‹highlight› by level", Some("none"), "highlight by number");
        }
        misfits
    }

    /// These options as they apply to `board`. A typed one that does not is an error, and any
    /// other gives way, with a note.
    pub(crate) fn fitted_to(&self, board: BoardSummary, errors: &mut Errors) -> (Self, Vec<Note>) {
        let (mut fitted, mut notes) = (self.clone(), Vec::new());
        errors.keep(self.origin().crop(self.crop, board.extent));
        match board.k {
            Some(k) => {
                if let Some(level) = self.level.filter(|&level| level > k) {
                    errors.push(Error::invalid(format!(
                        "‹level› is {level}, but this board has levels 0 to {k}"
                    )));
                }
            }
            None => {
                for misfit in self.needing_recursion() {
                    match self.is_typed(misfit.key) {
                        true => errors.push(no_recursion(&misfit.name, misfit.remedy)),
                        false => notes.push(misfit.note()),
                    }
                    fitted = match misfit.substitute {
                        Some(value) => {
                            fitted.set(misfit.key, value).expect("substitutes are valid")
                        }
                        None => fitted.without(misfit.key),
                    };
                    fitted.provenance.record(misfit.key, Source::of(ValueOrigin::Default));
                }
            }
        }
        (fitted, notes)
    }
}
