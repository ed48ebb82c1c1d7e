//! What a request asks to be drawn, between the two steps of settling it.

use std::sync::Arc;

use crate::board_spec::ChosenBoard;
use crate::figure::{ContactSheet, Motion, MotionPath, Steps};
use crate::figure_file::FigureFile;
use crate::options::{Occasion, Showing};
use crate::selection::{Criteria, Pool};
use crate::tiling::{BoardSummary, Filter, Region};

/// What is to be drawn, before its boards are tiled.
pub(super) enum Plan {
    Single(ChosenBoard),
    Steps(ChosenBoard, Steps),
    Composed(Arc<FigureFile>),
    Sheet(Pool, Criteria, ContactSheet),
    /// Without a board, it is the endless zoom.
    Animation(Option<ChosenBoard>, Motion),
    HeatMap(Region, Filter),
}

impl Plan {
    pub(super) fn occasion(&self) -> Occasion {
        let (board, showing) = match self {
            Self::Single(board) => (Some(board.summary()), Showing::Board),
            Self::Steps(board, steps) => {
                (Some(board.summary()), Showing::Steps { has_pages: steps.pages })
            }
            Self::Composed(_) => (None, Showing::Figure),
            Self::Sheet(pool, _, sheet) => {
                (pool.summary().ok(), Showing::Sheet { has_pages: sheet.per_page.is_some() })
            }
            Self::Animation(Some(board), motion) => match motion.path {
                MotionPath::Wander => (Some(board.summary()), Showing::Walk),
                MotionPath::Zoom => (Some(board.summary()), Showing::Zoom),
                MotionPath::Refine => (Some(board.summary()), Showing::Refinement),
            },
            Self::Animation(None, _) => (None, Showing::EndlessZoom),
            Self::HeatMap(region, _) => {
                (Some(BoardSummary::new(region.extent(), None)), Showing::HeatMap)
            }
        };
        Occasion { board, showing }
    }
}
