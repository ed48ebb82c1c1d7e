//! What the command decides on its own, so that the packages decide alike.

#[cfg(not(target_family = "wasm"))]
use std::path::Path;

use crate::encode::Format;
use crate::picture::Picture;
use crate::request::{Job, Request};
use crate::warning::Warning;
#[cfg(not(target_family = "wasm"))]
use crate::{animation::Animation, error::Result, gallery::Gallery};

/// All that a request for `job` may [set](Request::set).
pub fn keys(job: Job) -> Vec<&'static str> {
    job.keys()
}

/// `request`, with a `number` that settles what is `random` if it has no `seed`.
pub fn with_chance(request: Request, number: u64) -> Request {
    request.chance(number)
}

/// The request for a file of `format`, if that needs another.
pub fn adapted_to(request: &Request, format: Format) -> Option<Request> {
    request.adapted_to(format)
}

/// Those of the picture's [warnings](Picture::warnings) that hold in every format.
pub fn common_warnings(picture: &Picture) -> Vec<Warning> {
    picture.warnings_for(None)
}

/// The format of an animation, and whether `output` is a folder for its numbered frames.
#[cfg(not(target_family = "wasm"))]
pub fn animation_destination(output: &Path, format: Option<Format>) -> Result<(Format, bool)> {
    Animation::destination(output, format)
}

/// Whether a gallery's `output` is an archive, and not a folder.
#[cfg(not(target_family = "wasm"))]
pub fn names_archive(output: &Path) -> bool {
    Gallery::names_archive(output)
}
