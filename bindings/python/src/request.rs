//! A request with its world, and each thing that can be made of it.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use triomino::{Control, Count, Disk, Error, Format, Memory, World, binding};

use crate::diagnostics::{OrRaise, refusal, spelled};
use crate::interrupt::run;
use crate::pictures::{Animation, Picture};
use crate::tilings::{Tiling, Verdict};

/// A folder with such an ending was surely meant to be an archive.
const OTHER_ARCHIVES: [&str; 7] = ["tar", "gz", "tgz", "bz2", "xz", "7z", "rar"];

#[pyclass(frozen, module = "triomino._native")]
#[derive(Clone)]
pub struct Request {
    request: triomino::Request,
    world: Arc<dyn World>,
    disk: Arc<Disk>,
}

/// A board that was made by an earlier request.
#[derive(FromPyObject)]
enum Board<'py> {
    Tiling(PyRef<'py, Tiling>),
    Verdict(PyRef<'py, Verdict>),
}

/// The numbers of files that were written and kept, their bytes, the warnings and the notes.
type Summary = (u64, u64, u64, Vec<String>, Vec<String>);

/// A whole number in base 256, with its lowest digit first.
type Digits = Vec<u8>;
/// Row by row, with `None` outside the board.
type ByDefect = Vec<Vec<Option<Digits>>>;

#[pymethods]
impl Request {
    /// `files` were given as bytes, and `json` has their names.
    #[new]
    fn new(
        json: &str,
        files: HashMap<String, PyBackedBytes>,
        board: Option<Board<'_>>,
    ) -> PyResult<Self> {
        let request = triomino::Request::from_json(json).or_raise()?;
        let request = binding::with_chance(request, RandomState::new().hash_one(json));
        // The disk that a board was read from keeps its picture from replacing that file.
        let (request, disk) = match board {
            Some(Board::Tiling(board)) => (request.tiling(&board.tiling), board.disk.clone()),
            Some(Board::Verdict(board)) => (request.faults_of(&board.verdict), board.disk.clone()),
            None => (request, Arc::new(Disk::new())),
        };
        let memory =
            files.iter().fold(Memory::new(), |all, (name, file)| all.with_file(name, &**file));
        Ok(Self { request, world: Arc::new(memory.over(disk.clone())), disk })
    }

    fn tile(&self, py: Python<'_>) -> PyResult<Tiling> {
        let tiling = self.run(py, |request, world| request.tile(&*world))?;
        Ok(Tiling { tiling, disk: self.disk.clone() })
    }

    fn check(&self, py: Python<'_>) -> PyResult<Verdict> {
        let verdict = self.run(py, |request, world| request.check(&*world))?;
        Ok(Verdict { verdict, disk: self.disk.clone() })
    }

    fn count(&self, py: Python<'_>) -> PyResult<(Digits, Option<ByDefect>)> {
        let counts = self.run(py, |request, world| request.count(&*world))?;
        let row = |row: &Vec<Option<Count>>| {
            row.iter().map(|count| count.as_ref().map(Count::to_le_bytes)).collect()
        };
        Ok((
            counts.total().to_le_bytes(),
            counts.by_defect().map(|rows| rows.iter().map(row).collect()),
        ))
    }

    pub fn picture(&self, py: Python<'_>) -> PyResult<Picture> {
        let picture = self.run(py, |request, world| request.picture(world))?;
        Ok(Picture { picture, source: self.clone() })
    }

    fn animation(&self, py: Python<'_>) -> PyResult<Animation> {
        self.run(py, |request, world| request.animation(world)).map(Animation)
    }

    fn gallery(
        &self,
        py: Python<'_>,
        output: PathBuf,
        format: String,
        shard: Option<String>,
        overwrite: bool,
        threads: usize,
    ) -> PyResult<Summary> {
        if !output.is_dir() && Format::from_path(&output).is_ok() {
            let message = "`output` names a folder or a .zip, and this looks like a picture; `sheet` puts all boards on one page";
            return Err(refusal("OptionError", message.to_owned(), vec!["output".to_owned()]));
        }
        let is_other_archive =
            |ending: &OsStr| OTHER_ARCHIVES.iter().any(|other| ending.eq_ignore_ascii_case(other));
        if !output.is_dir() && output.extension().is_some_and(is_other_archive) {
            let message =
                "`output` names a folder or a .zip, and no other kind of archive; end it in .zip";
            return Err(refusal("OptionError", message.to_owned(), vec!["output".to_owned()]));
        }
        let is_archive = binding::names_archive(&output);
        let Self { request, world, .. } = self.clone();
        let done = run(py, move |control| {
            let mut gallery =
                request.gallery(world)?.overwrite(overwrite).control(control.threads(threads));
            gallery = match format.parse() {
                Ok(matrices) => gallery.matrices(matrices),
                Err(_) => gallery.format(format.parse()?),
            };
            if let Some(shard) = shard {
                gallery = gallery.shard(shard.parse()?);
            }
            if is_archive { gallery.save_archive(output) } else { gallery.save(output) }
        })?;
        Ok((done.written, done.kept, done.bytes, spelled(&done.warnings), spelled(&done.notes)))
    }
}

impl Request {
    pub fn adapted_to(&self, format: Format) -> Option<Self> {
        Some(Self { request: binding::adapted_to(&self.request, format)?, ..self.clone() })
    }

    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        make: fn(triomino::Request, Arc<dyn World>) -> Result<T, Error>,
    ) -> PyResult<T> {
        let Self { request, world, .. } = self.clone();
        run(py, move |control: Control| make(request.control(control), world))
    }
}
