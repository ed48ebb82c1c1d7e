//! The answer to a request for a count.

use super::Request;
use super::task::Task;
use crate::error::{Error, Result};
use crate::note::{Note, NoteKind};
use crate::tiling::Count;
use crate::world::World;

/// How many tilings a board has. [`Request::count`] makes it.
#[derive(Debug, Clone)]
pub struct Counts {
    total: Count,
    by_defect: Option<Vec<Vec<Option<Count>>>>,
    notes: Vec<Note>,
}

impl Counts {
    /// The number of tilings; with `each-defect`, that for all defects together.
    pub fn total(&self) -> &Count {
        &self.total
    }

    /// With `each-defect`, the rows of the board: the count for a defect in each cell, and `None` outside.
    pub fn by_defect(&self) -> Option<&[Vec<Option<Count>>]> {
        self.by_defect.as_deref()
    }

    /// What was inferred or chosen, such as the place of a defect that was not named.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }
}

impl Request {
    /// Counts the tilings. It fails unless the job is [`Job::Count`](super::Job::Count).
    ///
    /// ```
    /// use triomino::{Job, Memory, Request};
    ///
    /// let request = Request::new(Job::Count).set("board", "6x6").set("fault-free", "true");
    /// assert_eq!(request.count(&Memory::new())?.total().to_u64(), Some(2));
    /// # Ok::<(), triomino::Error>(())
    /// ```
    pub fn count(&self, world: &dyn World) -> Result<Counts> {
        let Task::Count { filter, each_defect } = self.task else {
            return Err(Error::invalid(
                "only the job `count` gives a count; ask for this one's picture",
            ));
        };
        let (region, options, mut notes) = self.counted_region(world)?;
        if each_defect {
            let counts = region.count_each_defect(filter, &self.control)?;
            let by_defect = counts.chunks(region.cols() as usize).map(<[_]>::to_vec).collect();
            return Ok(Counts {
                total: counts.iter().flatten().sum(),
                by_defect: Some(by_defect),
                notes,
            });
        }
        let (region, on_holes) =
            region.with_holes_found(options.seed_or_default(), &self.control)?;
        notes.extend(on_holes);
        if let Some(defect) = region.defect().filter(|_| self.board.defect.is_none()) {
            let name = options.cell_names(region.extent()).of(defect);
            let message =
                format!("the count is for ‹defect={name}›; ‹+each-defect=true› gives it for all");
            notes.push(Note::new(NoteKind::Inferred, message).about("defect"));
        }
        let total = region
            .count_passing(filter, &self.control)
            .map_err(|error| error.with_notes(&notes))?;
        Ok(Counts { total, by_defect: None, notes })
    }
}
