//! Pictures in words: titles, alt text and facts.

use super::{Labels, Options, OutlineShape, Outlines};
use crate::coloring::Scheme;
use crate::tiling::{Board, Origin, Tiling, Window};
use crate::words::{counted, grouped};

pub(super) const DEFECT: &str = "Defect";

fn size(extent: Window) -> String {
    format!("{} × {}", grouped(extent.rows.into()), grouped(extent.cols.into()))
}

pub(super) fn title(extent: Window) -> String {
    format!("Triomino tiling, {}", size(extent).replace(' ', "\u{a0}"))
}

/// The arguments that name the tiling.
pub(super) fn arguments(tiling: &Tiling, origin: Origin) -> String {
    match tiling.board().filter(|_| tiling.matrix().is_none()) {
        Some(board) => format!("-k {} --defect {}", board.k(), origin.show(board.defect())),
        None => "--from FILE".to_owned(),
    }
}

pub(super) fn facts(tiling: &Tiling, view: Window, origin: Origin) -> Vec<(&'static str, String)> {
    let k = tiling.board().map_or(String::new(), |board| format!("k = {}, ", board.k()));
    let mut facts = vec![
        ("Board", format!("{k}{}", size(tiling.extent()))),
        (DEFECT, tiling.defect().map_or("none".to_owned(), |defect| origin.describe(defect))),
        ("Pieces", grouped(tiling.piece_count())),
    ];
    if view != tiling.extent() {
        facts.push(("Window", format!("{} from {}", size(view), origin.describe(view.first))));
    }
    facts
}

/// `A board of 8 × 8 cells with its defect at ...`, without a period.
pub(super) fn board(tiling: &Tiling, origin: Origin) -> String {
    let defect = tiling.defect().map(|defect| {
        format!(" with its defect at {} (counted from {})", origin.describe(defect), origin.0)
    });
    format!("A board of {} cells{}", size(tiling.extent()), defect.unwrap_or_default())
}

pub(super) fn picture(tiling: &Tiling, view: Window, options: &Options) -> String {
    let mut text = board(tiling, options.origin());
    match tiling.matrix().map(|matrix| matrix.fault_count() as u64) {
        Some(faults @ 1..) => {
            text += &format!(
                ", meant to be tiled by L-triominoes. It has {}, marked in red.",
                counted(faults, "fault")
            )
        }
        _ => text += &covering(tiling, options),
    }
    if view != tiling.extent() {
        text += &format!(
            " The picture shows a window of {} cells from {}.",
            size(view),
            options.origin().describe(view.first)
        );
    }
    if options.locate == Some(true) && tiling.defect().is_some_and(|defect| view.contains(defect)) {
        text += " A ring marks the defect.";
    }
    text
}

pub(super) fn sheet(first: Board, count: u64, in_place: bool, options: &Options) -> String {
    let order = if in_place {
        "laid out as their defects lie on the board"
    } else {
        "in the reading order of their defects"
    };
    format!(
        "{} of {} cells, {order}. Each has one defect{}",
        counted(count, "board"),
        size(first.extent()),
        covering(&first.into(), options)
    )
}

/// The rest of a sentence about a board, and how its pieces are drawn.
fn covering(tiling: &Tiling, options: &Options) -> String {
    let k = tiling.board().map(|board| board.k());
    let mut text = match options.level.filter(|&level| Some(level) < k) {
        Some(0) => return ", before any piece is placed.".to_owned(),
        _ if tiling.piece_count() == 0 => return ", which needs no piece.".to_owned(),
        Some(level) => format!(
            ", with the {} that divide and conquer places down to level {level}.",
            counted((1 << (2 * level)) / 3, "L-triomino").replace("triominos", "triominoes")
        ),
        None => format!(
            ", tiled by {}.",
            counted(tiling.piece_count(), "L-triomino").replace("triominos", "triominoes")
        ),
    };
    text +=
        &format!(" The pieces are colored {}.", options.scheme.unwrap_or(Scheme::Plain).phrase());
    if let Some(highlight) = options.highlight.as_ref().filter(|highlight| !highlight.is_empty()) {
        text += &format!(" All but the highlighted ones ({highlight}) are faded.");
    }
    text
}

/// What is said only of things that turned out large enough to draw.
pub(super) fn extras(options: &Options, has_labels: bool, has_outlines: bool) -> String {
    let labels = match options.labels.filter(|_| has_labels) {
        Some(Labels::Number) => " Each piece shows its number.",
        Some(Labels::Level) => " Each piece shows its recursion level.",
        _ => "",
    };
    let outlines = match options.outline_shape {
        _ if !has_outlines || matches!(options.outlines, None | Some(Outlines::Levels(0))) => "",
        Some(OutlineShape::Supertile) => " Outlines show the large Ls that the pieces form.",
        _ => " Outlines show the squares of the recursion.",
    };
    format!("{labels}{outlines}")
}
