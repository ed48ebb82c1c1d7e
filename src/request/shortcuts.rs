//! The usual requests of a program, with typed values and the files of the disk.

use std::sync::Arc;

use super::task::{FigureSource, Task};
use super::{Job, Request};
use crate::animation::Animation;
use crate::error::Result;
use crate::figure::{ContactSheet, Motion, Steps};
use crate::figure_file::FigureFile;
use crate::options::Options;
use crate::picture::Picture;
use crate::selection::{Criteria, Pool};
use crate::tiling::{Region, Tiling};
use crate::world;

impl Picture {
    /// The picture of a [`Board`](crate::Board) or a [`Tiling`].
    pub fn new(tiling: impl Into<Tiling>, options: &Options) -> Result<Self> {
        Request::new(Job::Render).tiling(tiling).options(options).picture(world::usual())
    }

    /// The proof, step by step. The tiling must be the divide-and-conquer one.
    pub fn steps(tiling: impl Into<Tiling>, options: &Options, steps: &Steps) -> Result<Self> {
        Request::of(Task::Steps(steps.clone()))
            .tiling(tiling)
            .options(options)
            .picture(world::usual())
    }

    /// The panels and annotations of a figure file.
    ///
    /// Those of `options` that were set one by one override the top of the file. Those that come
    /// from a template override only the file's own template. A panel's own options always hold.
    pub fn figure(file: &FigureFile, options: &Options) -> Result<Self> {
        let source = FigureSource::Read(Arc::new(file.clone()));
        Request::of(Task::Figure { source: Some(source), has_pages: false })
            .options(options)
            .picture(world::usual())
    }
}

impl Animation {
    /// `motion` on a [`Board`](crate::Board), or a zoom on any [`Tiling`]. The option `seed`
    /// chooses the defect's walk.
    pub fn new(tiling: impl Into<Tiling>, options: &Options, motion: &Motion) -> Result<Self> {
        Request::of(Task::Animate(motion.clone()))
            .tiling(tiling)
            .options(options)
            .animation(world::usual())
    }

    /// The zoom on a graded tiling whose last frame leads into its first. It fails unless
    /// `options` are [graded](Options::graded) and `motion` is a zoom.
    pub fn endless_zoom(options: &Options, motion: &Motion) -> Result<Self> {
        Request::of(Task::Animate(motion.clone())).options(options).animation(world::usual())
    }
}

impl Request {
    pub(crate) fn sheet(pool: &Pool, criteria: &Criteria, sheet: &ContactSheet) -> Self {
        let has_tilings = matches!(pool, Pool::Tilings(..));
        let request =
            Self::of(Task::Sheet { criteria: criteria.clone(), sheet: sheet.clone(), has_tilings });
        match pool {
            Pool::Defects(size) => {
                let (key, value) = size.argument();
                request.set(key, value)
            }
            Pool::Tilings(region, _) => Self { board: Region::clone(region).into(), ..request },
        }
    }
}
