//! Where the user's options cannot show the board, others take their place. Those that change
//! what the pieces are have a note.

use super::command::DrawingArguments;
use super::draft::Draft;
use crate::coloring::Scheme;
use crate::error::Errors;
use crate::figure::emphasis_of_level;
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::options::{Graded, Options, ValueOrigin};
use crate::tiling::{Board, BoardSummary, SplitRule};
use crate::words::grouped;
use crate::world::World;

/// Where big Ls stand for the pieces, the view is this many of their arms wide, or down to half that.
pub(super) const ARMS_ACROSS: u32 = 64;
/// The few pieces of the proof's first levels are larger, with this many arms across the view. Each
/// square of the level keeps the second number across, so that it is seen to be still bare.
pub(super) const PROOF_ARMS_ACROSS: u32 = 16;
const PROOF_ARMS_A_SQUARE: u32 = 4;
/// A window on a graded tiling is at least this many arms wide, as its whole board is.
const GRADED_ARMS_ACROSS: u32 = 4;
/// In pixels: about that of a picture of 64 cells, or of any larger view.
const ZOOMED_WIDTH: u32 = 1200;

pub(super) struct Substitutes {
    /// All options that the picture is drawn with.
    pub arguments: DrawingArguments,
    pub notes: Vec<Note>,
}

/// Whether each cell gets a pixel when the whole board is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cells {
    Visible,
    TooFine,
}

impl Cells {
    /// As far as their number tells. Only the layout knows whether the picture has pixels enough.
    pub(super) fn of(draft: &Draft) -> Self {
        let side = draft.board.as_ref().map_or(0, |board| board.summary().extent.longer_side());
        if side > limits::EXPLORED_SIDE { Self::TooFine } else { Self::Visible }
    }
}

impl Substitutes {
    pub(super) fn new(draft: &Draft, cells: Cells, world: &dyn World) -> Self {
        let mut this = Self { arguments: draft.arguments.clone(), notes: Vec::new() };
        let Some(chosen) = &draft.board else { return this };
        let (recursive, summary) = (chosen.recursive(), chosen.summary());
        match (recursive, draft.step) {
            (None, _) => this.do_without_recursion(&draft.wanted),
            (Some(board), Some(level)) => this.show_step(level, board.k(), &draft.wanted),
            (Some(_), None) => {}
        }
        if draft.wanted.crop.is_some() {
            this.keep_scheme(summary, world);
        }
        this.keep_text_in_scale(&draft.wanted);
        if let Some(board) = recursive {
            this.cap_arms(board, summary, draft, cells);
        }
        this
    }

    /// Adding a hole to a poster should show the holes, and not that its fields no longer fit.
    fn do_without_recursion(&mut self, wanted: &Options) {
        for conflict in wanted.needing_recursion() {
            match conflict.substitute {
                Some(value) => self.arguments.set(conflict.key, value),
                // A template's gives way by itself.
                None if wanted.origin_of(conflict.key) != ValueOrigin::Typed => continue,
                None => self.arguments.unset(conflict.key),
            }
            self.notes.push(conflict.note());
        }
    }

    /// The options that draw what `steps` shows at that level.
    fn show_step(&mut self, level: u32, k: u32, wanted: &Options) {
        self.arguments.set("level", level);
        if level > 0 {
            let (highlight, outlines) = emphasis_of_level(level, k);
            self.arguments.set("highlight", highlight);
            self.arguments.set("outlines", outlines);
        }
        if wanted.reach().is_some() {
            self.arguments.set("graded", "none");
            let message = "the proof is not graded";
            self.notes.push(Note::new(NoteKind::GaveWay, message).about("graded"));
        }
    }

    /// The default scheme goes by the size of the view, and must not change in the midst of a zoom.
    fn keep_scheme(&mut self, board: BoardSummary, world: &dyn World) {
        let of_whole = self.arguments.options(world).without("crop");
        if let Some(scheme) = of_whole.scheme_for_size(board.into()) {
            self.arguments.set("scheme", scheme);
        }
    }

    /// Without a size, a view of few cells gets a small picture, on which text would crowd the board.
    fn keep_text_in_scale(&mut self, wanted: &Options) {
        let is_small = wanted.crop.is_some_and(|view| view.longer_side() <= ARMS_ACROSS);
        // Labels may need a picture that grows for them.
        let is_free = wanted.size_origin().is_none() && !wanted.is_given("labels");
        if is_small && is_free && wanted.has_text() {
            self.arguments.set("width", ZOOMED_WIDTH);
        }
    }

    /// Makes the Ls split as they grow on the screen.
    fn cap_arms(&mut self, board: Board, summary: BoardSummary, draft: &Draft, cells: Cells) {
        let wanted = &draft.wanted;
        if wanted.has_image() || wanted.max_arm.is_some() || wanted.graded == Some(Graded::Off) {
            return;
        }
        let side = wanted.crop.unwrap_or(board.extent()).longer_side();
        // A template's grading gives way to some options.
        let reach = wanted.fitted_to(summary.into(), &mut Errors::default()).0.reach();
        let (arm, message) = if reach.is_some() && draft.step.is_none() {
            let arm = 1 << (side / GRADED_ARMS_ACROSS).max(1).ilog2();
            if SplitRule::of(reach, Some(arm)).and_then(|rule| rule.cap_on(board)).is_none() {
                return;
            }
            (arm, format!("big Ls split as you zoom, so it is drawn with ‹max-arm={arm}›"))
        } else if cells == Cells::TooFine || draft.step.is_some_and(|level| level > 0) {
            let across = |arms: u32| side.div_ceil(arms).next_power_of_two();
            let mut arm = across(ARMS_ACROSS);
            if let Some(level) = draft.step.filter(|_| arm > 1) {
                let square = 1 << (board.k() - level);
                arm = (square / PROOF_ARMS_A_SQUARE).clamp(arm, across(PROOF_ARMS_ACROSS));
            }
            // These color big Ls in another way, and would leap at the last split.
            let stays_big = matches!(wanted.scheme, Some(Scheme::Level | Scheme::Distance));
            if arm == 1 && !(stays_big && draft.step.is_none()) {
                return;
            }
            let message = format!(
                "the pieces are too small to see, so big Ls with arms of {} cells stand for them",
                grouped(arm.into())
            );
            (arm, message)
        } else {
            return;
        };
        self.arguments.set("max-arm", arm);
        if arm > 1 {
            self.notes.push(Note::new(NoteKind::GaveWay, message).about("max-arm"));
        }
    }
}
