//! `/picture` and `/template`: the files that the browser saves.

use std::io::{self, Write};
use std::path::{self, Path};
use std::sync::Arc;

use super::design::Design;
use super::draft::Draft;
use super::exchange::Response;
use super::files::PageWorld;
use crate::control::Control;
use crate::error::Result;
use crate::options::{Occasion, SPECS, Settings};
use crate::request::{Job, Request};
use crate::world::World;
use crate::{limits, words};

const CONTENT_TYPE: &str = "application/octet-stream";

pub(super) fn picture(design: &Design, control: &Control) -> Result<Response> {
    if let Some(obstacle) = &design.board.obstacle {
        return Err(obstacle.clone().into());
    }
    let mut file = LimitedBuffer { bytes: Vec::new(), most: limits::DOWNLOAD_BYTES };
    design.picture.clone().control(control.clone()).write(design.draft.format, &mut file)?;
    Ok(Response::ok(CONTENT_TYPE, file.bytes))
}

/// The user's own look, for any board: without the view, and what stands in for options in that.
pub(super) fn template(draft: &Draft, world: &Arc<PageWorld>) -> Result<Response> {
    let wanted = draft.arguments.add_to(Request::new(Job::Render)).drawing_options(&**world)?;
    let any_world = world.clone() as Arc<dyn World>;
    let mut options =
        Settings::new(&wanted.without("crop"), Occasion::default(), &any_world)?.options;
    // A template's paths count from its own folder, and only the browser knows which that will be.
    for spec in SPECS.iter().filter(|spec| spec.names_file) {
        if let Some(file) = options.get(spec.key)?.filter(|file| world.is_on_disk(Path::new(file)))
        {
            options = options.set(spec.key, &path::absolute(file)?.to_string_lossy())?;
        }
    }
    Ok(Response::ok(CONTENT_TYPE, options.to_toml()))
}

struct LimitedBuffer {
    bytes: Vec<u8>,
    most: usize,
}

impl Write for LimitedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.most {
            return Err(io::Error::other(format!(
                "the file is over {}, the limit in the explorer; copy the command and run it",
                words::bytes(self.most as u64)
            )));
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_over_the_limit_is_refused_with_the_remedy() {
        let mut file = LimitedBuffer { bytes: Vec::new(), most: 4 };
        file.write_all(b"1234").unwrap();
        assert!(file.write_all(b"5").unwrap_err().to_string().contains("copy the command"));
    }
}
