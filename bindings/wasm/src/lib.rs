//! The one WebAssembly module. It speaks Typst's plugin protocol, in which each argument and the
//! result are bytes, and `bindings/site/module.js` speaks that too.
#![cfg(target_family = "wasm")]

mod files;
mod measures;
mod typst;

use std::sync::{Arc, OnceLock};

use triomino::binding::{Site, adapted_to, drawing_options};
use triomino::{Error, Format, Job, Request};
use wasm_minimal_protocol::{initiate_protocol, wasm_func};

initiate_protocol!();

/// The table of drawing options, as JSON.
#[wasm_func]
pub fn options() -> Result<Vec<u8>, serde_json::Error> {
    serde_json::to_vec(&drawing_options())
}

/// The file of `format` for a `request` in JSON. The files that it names are [packed](files::unpack).
#[wasm_func]
pub fn draw(request: &[u8], format: &[u8], files: &[u8]) -> Result<Vec<u8>, String> {
    let world = Arc::new(files::unpack(files)?);
    let write = || -> Result<Vec<u8>, Error> {
        let request = Request::from_json(&String::from_utf8_lossy(request))?;
        let (format, mut file): (Format, _) =
            (String::from_utf8_lossy(format).parse()?, Vec::new());
        match adapted_to(&request, format).unwrap_or(request) {
            request if request.job() == Job::Animate => {
                request.animation(world)?.write(format, &mut file)
            }
            request => request.picture(world)?.write(format, &mut file),
        }?;
        Ok(file)
    };
    write().map_err(|error| error.to_string())
}

/// A picture for a Typst document, as an [`Answer`](typst::Answer) in JSON.
#[wasm_func]
pub fn typeset(request: &[u8], setting: &[u8], files: &[u8]) -> Result<Vec<u8>, String> {
    let setting = serde_json::from_slice(setting).map_err(|error| error.to_string())?;
    let answer = typst::answer(&String::from_utf8_lossy(request), setting, files::unpack(files)?);
    serde_json::to_vec(&answer).map_err(|error| error.to_string())
}

/// The count for a `request`, as a [`Tally`](typst::Tally) in JSON.
#[wasm_func]
pub fn count(request: &[u8], files: &[u8]) -> Result<Vec<u8>, String> {
    let tally = typst::tally(&String::from_utf8_lossy(request), files::unpack(files)?);
    serde_json::to_vec(&tally).map_err(|error| error.to_string())
}

/// What `triomino explore` would answer: two bytes of status, the low one first, and then the body.
/// It keeps the page's files from call to call, so it is not for Typst.
#[wasm_func]
pub fn explore(target: &[u8], body: &[u8], platform: &[u8]) -> Vec<u8> {
    static SITE: OnceLock<Site> = OnceLock::new();
    let site = SITE.get_or_init(|| Site::new(platform.starts_with(b"Win")));
    let (status, mut answer) = site.answer(&String::from_utf8_lossy(target), body);
    answer.splice(..0, status.to_le_bytes());
    answer
}
