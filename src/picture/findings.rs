//! What the stages found out about a picture, whatever its format.

use std::sync::Arc;

use super::ColoredBoard;
use crate::coloring::Pair;
use crate::figure::{Appearance, BoardColors, DrawnDetails, Figure, Panel};
use crate::layout::Page;
use crate::note::{Note, NoteKind};
use crate::text::FaceSource;
use crate::warning::Warnings;

#[derive(Debug, Clone, Default)]
pub(crate) struct Findings {
    pub(super) warnings: Warnings,
    pub(super) notes: Vec<Note>,
    pub(super) drawn: DrawnDetails,
    pub(super) has_legend: bool,
    pub(super) shows_defect: bool,
    pub(super) has_facts: bool,
    /// One for each panel that may have settings of its own.
    pub(super) looks: Vec<Look>,
    pub(super) boards: Vec<ColoredBoard>,
}

#[derive(Debug, Clone)]
pub(super) struct Look {
    pub appearance: Arc<Appearance>,
    pub colors: Arc<BoardColors>,
}

impl Findings {
    /// Those of `figure`, which is on `page`. They have no warnings yet.
    pub(super) fn new(figure: &Figure, page: &Page) -> Self {
        let look = |panel: &Panel| Look {
            appearance: panel.appearance.clone(),
            colors: panel.colors.clone(),
        };
        let cleared = page.cleared.as_ref().map(std::slice::from_ref);
        Self {
            warnings: Warnings::default(),
            notes: notes_on_holes(figure).into_iter().chain(notes_on(page)).collect(),
            drawn: page.details,
            has_legend: !figure.legends().is_empty(),
            shows_defect: figure.panels.iter().any(|panel| panel.defect_in_view().is_some()),
            has_facts: !figure.facts.is_empty(),
            looks: cleared.unwrap_or(figure.distinct_panels()).iter().map(look).collect(),
            boards: cleared.unwrap_or(&figure.panels).iter().map(ColoredBoard::of).collect(),
        }
    }

    /// The pieces and the cells that an image has chosen, if it is on the one board.
    #[cfg(feature = "cli")]
    pub(crate) fn image_in_words(&self) -> Option<String> {
        use crate::words::{counted, grouped};
        let ([look], [board]) = (&self.looks[..], &self.boards[..]) else { return None };
        let (window, pieces) = (board.window(), || board.pieces().count() as u64);
        let [rows, cols] = [window.rows, window.cols].map(|count| grouped(count.into()));
        let has_image = look.appearance.settings.image.is_some();
        has_image
            .then(|| format!("{} on {rows} rows and {cols} columns", counted(pieces(), "piece")))
    }

    /// The closest two colors that may be neighbors.
    pub(crate) fn closest_colors(&self) -> Option<Pair> {
        self.looks
            .iter()
            .filter_map(|look| look.colors.closest)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

/// Which cells were left out to tile the boards, each said once.
fn notes_on_holes(figure: &Figure) -> Vec<Note> {
    let mut notes = Vec::new();
    for note in figure.panels.iter().flat_map(|panel| panel.content.tiling.notes()) {
        if note.option() == Some("hole") && !notes.contains(note) {
            notes.push(note.clone());
        }
    }
    notes
}

fn notes_on(page: &Page) -> Vec<Note> {
    let mut notes = Vec::new();
    if page.details.has_flat_pieces {
        let message = "the smallest pieces are too small for the style, so they are drawn flat";
        notes.push(Note::new(NoteKind::Simplified, message).about("style"));
    }
    if page.details.has_unlabeled_pieces {
        let message = "the smallest pieces have no room for their labels";
        notes.push(Note::new(NoteKind::Simplified, message).about("labels"));
    }
    for face in page.scene.faces().into_iter().filter(|face| face.source == FaceSource::Fallback) {
        let message = format!(
            "some characters are in the installed font {}, so another machine may draw them differently",
            face.family()
        );
        notes.push(Note::new(NoteKind::MayVary, message).about("font"));
    }
    notes
}
