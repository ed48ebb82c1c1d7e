//! Settles a request in two steps. The first reads its files and finds all that is wrong with its
//! options. The second tiles its boards, which may take long, and lays them out.

use std::sync::Arc;

use super::Request;
use super::plan::Plan;
use super::resolver::Resolver;
use crate::animation::Animation;
use crate::board_spec::{ChosenBoard, Tiler};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::note::{Note, NoteKind};
use crate::options::{Options, PanelSettings};
use crate::picture::{Picture, Pipeline, Subject};
use crate::tiling::Tiling;
use crate::world::World;

/// A request in which nothing was found wrong.
pub(crate) struct Settled {
    plan: Plan,
    pipeline: Arc<Pipeline>,
    /// About its board.
    notes: Vec<Note>,
}

impl Request {
    pub(crate) fn settle(&self, world: &Arc<dyn World>) -> Result<Settled> {
        let mut resolver = Resolver::new(self, &**world);
        resolver.read_image(world);
        let plan = resolver.plan();
        let Resolver { options, mut notes, errors, .. } = resolver;
        let occasion = plan.as_ref().map(Plan::occasion).unwrap_or_default();
        let pipeline = Pipeline::new(&options, occasion, world);
        let pipeline = errors.and(pipeline).map_err(|error| error.with_notes(&notes))?;
        if let Some(Plan::Single(board) | Plan::Animation(Some(board), _)) = &plan {
            notes.extend(note_on_hidden_defect(board, &pipeline.settings.panel));
        }
        Ok(Settled { plan: plan.expect("only an error leaves no plan"), pipeline, notes })
    }
}

/// Says so if an image leaves the defect out of the picture.
fn note_on_hidden_defect(board: &ChosenBoard, settings: &PanelSettings) -> Option<Note> {
    let frame = settings.frame_on(board.summary());
    board.defect().filter(|&defect| !frame.contains(defect))?;
    let message = format!(
        "the image covers {} rows and {} columns of the board, and the defect lies beyond those; to see it, leave out ‹-defect›",
        frame.rows, frame.cols
    );
    Some(Note::new(NoteKind::Advice, message).about("defect"))
}

impl Settled {
    /// As they apply to the board.
    pub(crate) fn options(&self) -> &Options {
        &self.pipeline.settings.options
    }

    pub(crate) fn panel(&self) -> &PanelSettings {
        &self.pipeline.settings.panel
    }

    /// The board, if that is all that is drawn.
    pub(crate) fn board(&self) -> Option<&ChosenBoard> {
        if let Plan::Single(board) = &self.plan { Some(board) } else { None }
    }

    /// The picture of the one board, which the caller has tiled.
    pub(crate) fn picture_of(&self, tiling: Tiling, control: &Control) -> Result<Picture> {
        self.pipeline.under(control).draw(Subject::Single(tiling))
    }

    pub(crate) fn picture(&self, control: &Control) -> Result<Picture> {
        let options = self.options();
        let subject = match &self.plan {
            Plan::Single(board) => Subject::Single(self.tile(board, control)?),
            Plan::Steps(board, steps) => Subject::Steps(self.tile(board, control)?, steps.clone()),
            Plan::Composed(file) => Subject::Composed(file.clone()),
            Plan::Sheet(pool, criteria, sheet) => {
                Subject::Sheet(criteria.sheet(pool, sheet, options, control)?.into())
            }
            Plan::HeatMap(region, filter) => Subject::Single(region.heat_map(*filter, control)?),
            Plan::Animation(..) => {
                return Ok(self.animation(control)?.frame(0)?.control(control.clone()));
            }
        };
        let mut picture = self
            .pipeline
            .under(control)
            .draw(subject)
            .map_err(|error| error.with_notes(&self.notes))?;
        picture.add_notes(&self.notes);
        Ok(picture.control(control.clone()))
    }

    pub(crate) fn animation(&self, control: &Control) -> Result<Animation> {
        let Plan::Animation(board, motion) = &self.plan else {
            return Err(Error::invalid(
                "only the job `animate` makes an animation; ask for this one's picture",
            ));
        };
        let tiling = board.as_ref().map(|board| self.tile(board, control)).transpose()?;
        Ok(Animation::plan(self.pipeline.clone(), tiling, motion, &self.notes)?
            .control(control.clone()))
    }

    fn tile(&self, board: &ChosenBoard, control: &Control) -> Result<Tiling> {
        let options = self.options();
        Tiler::new(control)
            .tile(board, options.seed_or_default(), options.is_bare())
            .map_err(|error| error.with_notes(&self.notes))
    }
}
