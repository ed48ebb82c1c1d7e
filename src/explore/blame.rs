//! Finds all that is wrong with a state, and the field at fault for each, by leaving fields out.

use super::design::Design;
use super::problem::Problem;
use super::state::{SHAPE_KEYS, State};
use crate::diagnostic::Diagnostic;
use crate::error::{Error, ErrorKind, Result};

pub(super) struct Findings {
    pub problems: Vec<Problem>,
    /// The design without the fields at fault, if that can be drawn.
    pub mended: Option<Design>,
}

/// One error may hide others that a later stage would find, so it goes on without the fields at fault.
/// It fails only if the work is canceled.
pub(super) fn find(state: &State, design: impl Fn(&State) -> Result<Design>) -> Result<Findings> {
    let (mut state, mut problems) = (state.clone(), Vec::new());
    loop {
        let error = match unless_canceled(design(&state))? {
            Ok(design) => return Ok(Findings { problems, mended: Some(design) }),
            Err(error) => error,
        };
        let mut mended = state.clone();
        for diagnostic in error.diagnostics() {
            let mut problem = Problem::new(diagnostic);
            if let Some(key) = key_at_fault(diagnostic, &state, &design)? {
                problem = problem.beside(key);
                mended = mended.without(key);
            }
            if !problems.contains(&problem) {
                problems.push(problem);
            }
        }
        if mended.keys().count() == state.keys().count() {
            return Ok(Findings { problems, mended: None });
        }
        state = mended;
    }
}

/// The key that `diagnostic` names, if the user gave that. Otherwise it is the last edit without which
/// the error goes away. `None` if that is the board itself, which cannot be left out.
pub(super) fn key_at_fault<'a, T>(
    diagnostic: &Diagnostic<ErrorKind>,
    state: &'a State,
    attempt: &impl Fn(&State) -> Result<T>,
) -> Result<Option<&'a str>> {
    let is_optional = |key: &&str| !SHAPE_KEYS.contains(key);
    if let Some(named) = state.keys().find(|&key| Some(key) == diagnostic.option()) {
        return Ok(Some(named).filter(is_optional));
    }
    // Other sizes in it do not make it another error.
    let gist = |other: &Diagnostic<ErrorKind>| other.to_string().replace(char::is_numeric, "");
    let persists =
        |error: &Error| error.diagnostics().iter().any(|one| gist(one) == gist(diagnostic));
    let mut suspects: Vec<&str> = state.keys().filter(is_optional).collect();
    // To try these may take another tiling, in place of the one that is kept.
    suspects.sort_by_key(|key| ["seed", "defect", "hole", "tiles", "tiling"].contains(key));
    for key in suspects {
        let outcome = unless_canceled(attempt(&state.clone().without(key)))?;
        if !outcome.is_err_and(|error| persists(&error)) {
            return Ok(Some(key));
        }
    }
    Ok(None)
}

/// A cancellation is the outer error, and any other the inner one.
fn unless_canceled<T>(outcome: Result<T>) -> Result<Result<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Canceled => Err(error),
        outcome => Ok(outcome),
    }
}
