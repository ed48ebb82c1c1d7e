//! Pictures and animations. Each way to write one also returns its warnings for that format.

use std::path::PathBuf;

use pyo3::prelude::*;
use triomino::{Control, Format, Preview, binding};

use crate::diagnostics::{OrRaise, spelled};
use crate::interrupt::run;
use crate::request::Request;

/// An SVG of up to this many cells is written before Ctrl-C could matter, so it gets no thread,
/// which would take half as long again.
const QUICK_CELLS: u64 = 1 << 10;

type Warnings = Vec<String>;

/// A PNG, and the width and the height at which to show it.
type Shown = (Vec<u8>, u32, u32);

fn shown(Preview { png, width, height, .. }: Preview) -> Shown {
    (png, width, height)
}

fn cell_count(picture: &triomino::Picture) -> u64 {
    let windows = picture.boards().iter().map(|board| board.window());
    windows
        .map(|window| u64::from(window.rows()) * u64::from(window.cols()))
        .fold(0, u64::saturating_add)
}

#[pyclass(frozen, module = "triomino._native")]
pub struct Picture {
    pub picture: triomino::Picture,
    pub source: Request,
}

#[pymethods]
impl Picture {
    #[getter]
    fn pixel_size(&self) -> (u64, u64) {
        self.picture.pixel_size()
    }

    #[getter]
    fn description(&self) -> &str {
        self.picture.description()
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        spelled(self.picture.notes())
    }

    #[getter]
    fn common_warnings(&self) -> Warnings {
        spelled(&binding::common_warnings(&self.picture))
    }

    fn to_bytes(&self, py: Python<'_>, format: &str) -> PyResult<(Vec<u8>, Warnings)> {
        let format = format.parse().or_raise()?;
        let picture = self.adapted_to(py, format)?;
        let is_quick = format == Format::Svg && cell_count(&picture) <= QUICK_CELLS;
        let write = move |control: Control| {
            let (warnings, mut file) = (spelled(&picture.warnings(format)?), Vec::new());
            picture.control(control).write(format, &mut file).map(|()| (file, warnings))
        };
        if is_quick { py.detach(|| write(Control::new())).or_raise() } else { run(py, write) }
    }

    fn save(&self, py: Python<'_>, path: PathBuf, format: Option<&str>) -> PyResult<Warnings> {
        let format = format.map_or_else(|| Format::from_path(&path), str::parse).or_raise()?;
        let picture = self.adapted_to(py, format)?;
        run(py, move |control| {
            let warnings = spelled(&picture.warnings(format)?);
            picture.control(control).save_as(format, path).map(|()| warnings)
        })
    }

    /// Row by row, as RGBA.
    fn pixels(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let picture = self.picture.clone();
        run(py, |control| Ok(picture.control(control).to_rgba_image()?.into_raw()))
    }

    fn preview(&self, py: Python<'_>, most_side: u32) -> PyResult<Shown> {
        let picture = self.picture.clone();
        run(py, move |control| picture.control(control).preview(most_side).map(shown))
    }
}

impl Picture {
    fn adapted_to(&self, py: Python<'_>, format: Format) -> PyResult<triomino::Picture> {
        match self.source.adapted_to(format) {
            Some(other) => Ok(other.picture(py)?.picture),
            None => Ok(self.picture.clone()),
        }
    }
}

#[pyclass(frozen, module = "triomino._native")]
pub struct Animation(pub triomino::Animation);

#[pymethods]
impl Animation {
    #[getter]
    fn frame_count(&self) -> u32 {
        self.0.frame_count()
    }

    #[getter]
    fn description(&self) -> &str {
        self.0.description()
    }

    #[getter]
    fn notes(&self) -> Vec<String> {
        spelled(self.0.notes())
    }

    fn to_bytes(&self, py: Python<'_>, format: &str) -> PyResult<(Vec<u8>, Warnings)> {
        let (animation, format) = (self.0.clone(), format.parse().or_raise()?);
        run(py, move |control| {
            let (warnings, mut file) = (spelled(&animation.warnings(format)?), Vec::new());
            animation.control(control).write(format, &mut file).map(|()| (file, warnings))
        })
    }

    fn save(&self, py: Python<'_>, path: PathBuf, format: Option<&str>) -> PyResult<Warnings> {
        let (animation, format) = (self.0.clone(), format.map(str::parse).transpose().or_raise()?);
        let (format, has_frames) = binding::animation_destination(&path, format).or_raise()?;
        run(py, move |control| {
            let warnings = spelled(&animation.warnings(format)?);
            match animation.control(control) {
                animation if has_frames => animation.save_frames(format, path),
                animation => animation.save_as(format, path),
            }?;
            Ok(warnings)
        })
    }

    fn preview(&self, py: Python<'_>, most_side: u32) -> PyResult<Shown> {
        let animation = self.0.clone();
        run(py, move |control| animation.control(control).preview(most_side).map(shown))
    }
}
