//! `/picture` and `/template`: the files that the browser saves.

use std::io::{self, Write};
use std::path::{self, Path};

use super::design::Design;
use super::exchange::Response;
use super::files::PageWorld;
use crate::control::Control;
use crate::error::Result;
use crate::options::SPECS;
use crate::{limits, words};

const CONTENT_TYPE: &str = "application/octet-stream";

pub(super) fn picture(design: &Design, control: &Control) -> Result<Response> {
    if let Some(obstacle) = &design.board.obstacle {
        return Err(obstacle.clone().into());
    }
    let mut file = LimitedBuffer { bytes: Vec::new(), most: limits::DOWNLOAD_BYTES };
    design.picture.clone().control(control.clone()).write(design.format, &mut file)?;
    Ok(Response::ok(CONTENT_TYPE, file.bytes))
}

pub(super) fn template(design: &Design, world: &PageWorld) -> Result<Response> {
    let mut options = design.options.clone();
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
