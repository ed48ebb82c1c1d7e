//! Settles only a part of a request, for work that makes no picture of it.

use std::sync::Arc;

use super::Request;
use super::resolver::Resolver;
use super::task::Task;
use crate::board_spec::ChosenBoard;
use crate::error::Result;
use crate::note::Note;
use crate::options::Options;
use crate::selection::{Criteria, Pool};
use crate::tiling::Region;
use crate::world::World;

impl Request {
    /// The drawing options, for work that goes its own way from there.
    pub(crate) fn drawing_options(&self, world: &dyn World) -> Result<Options> {
        let Resolver { options, errors, .. } = Resolver::new(self, world);
        errors.and(Ok(options))
    }

    /// Those of the page, with any that a figure has for it, and without the values that are wrong.
    #[cfg(feature = "bindings")]
    pub(crate) fn page_options(&self, world: &dyn World) -> Options {
        let mut resolver = Resolver::new(self, world);
        if let Task::Figure { .. } = self.task {
            resolver.plan();
        }
        resolver.options
    }

    /// The drawing options, without the values that are wrong.
    pub(crate) fn sketched_options(&self, world: &dyn World) -> Options {
        Resolver::new(self, world).options
    }

    /// The drawing options and the board, without the values that are wrong.
    pub(crate) fn sketch(&self, world: &Arc<dyn World>) -> (Options, Option<ChosenBoard>) {
        let mut resolver = Resolver::new(self, &**world);
        resolver.read_image(world);
        let board = resolver.board();
        (resolver.options, board)
    }

    /// The one board and what is worth knowing about it, for work that draws nothing.
    pub(crate) fn chosen_board(
        &self,
        world: &dyn World,
    ) -> Result<(ChosenBoard, Options, Vec<Note>)> {
        let mut resolver = Resolver::new(self, world);
        let board = resolver.board();
        resolver.finish(board)
    }

    /// The same for a count.
    pub(super) fn counted_region(&self, world: &dyn World) -> Result<(Region, Options, Vec<Note>)> {
        let mut resolver = Resolver::new(self, world);
        let region = resolver.region(matches!(self.task, Task::Count { each_defect: true, .. }));
        resolver.finish(region)
    }

    /// The boards of a sheet, and their drawing options.
    pub(crate) fn selection(&self, world: &dyn World) -> Result<(Pool, Criteria, Options)> {
        let mut resolver = Resolver::new(self, world);
        let pool = resolver.pool();
        resolver.errors.check()?;
        let criteria = if let Task::Sheet { criteria, .. } = &self.task {
            criteria.clone()
        } else {
            Criteria::default()
        };
        Ok((pool.expect("only an error leaves no pool"), criteria, resolver.options))
    }
}
