//! Pictures in words: titles, alt text and facts.

use super::{DrawnDetails, Fact, Panel, PanelContent};
use crate::options::{Labels, OutlineShape, PanelSettings};
use crate::styles::Style;
use crate::tiling::{SplitRule, Tiles, Tiling, Window};
use crate::words::{counted, grouped};

pub(super) const DEFECT_FACT: &str = "Defect";
pub(super) const PIECES_FACT: &str = "Pieces";

fn size(extent: Window) -> String {
    format!("{} × {}", grouped(extent.rows.into()), grouped(extent.cols.into()))
}

pub(super) fn title(tiling: &Tiling) -> String {
    let are_triominoes = tiling.tiles().common_size() == 3;
    let noun = if are_triominoes { "Triomino tiling" } else { "Tiling" };
    format!("{noun}, {}", size(tiling.extent()).replace(' ', "\u{a0}"))
}

pub(super) fn panel_facts(panel: &Panel) -> Vec<Fact> {
    let PanelContent { tiling, view, .. } = &panel.content;
    facts(tiling, view.window, panel.settings(), panel.piece_count)
}

pub(super) fn facts(
    tiling: &Tiling,
    view: Window,
    settings: &PanelSettings,
    piece_count: u64,
) -> Vec<Fact> {
    let names = settings.names(tiling.extent());
    let k = tiling.board().map_or(String::new(), |board| format!("k = {}, ", board.k()));
    let mut facts = vec![
        ("Board", format!("{k}{}", size(tiling.extent()))),
        match tiling.holes().count() as u64 {
            count @ 2.. => ("Holes", grouped(count)),
            _ => (
                DEFECT_FACT,
                tiling.defect().map_or("none".to_owned(), |defect| names.describe(defect)),
            ),
        },
        (PIECES_FACT, grouped(piece_count)),
    ];
    if tiling.heat().is_some() {
        facts.truncate(1);
    }
    if view != tiling.extent() {
        facts.push(("Window", format!("{} from {}", size(view), names.describe(view.first))));
    }
    facts.into_iter().map(|(name, value)| Fact { name, value }).collect()
}

/// `A board of 8 × 8 cells with its defect at ...`, without a period.
pub(super) fn board(tiling: &Tiling, settings: &PanelSettings) -> String {
    let names = settings.names(tiling.extent());
    let counting = if names.is_chess() {
        String::new()
    } else {
        format!(" (counted from {})", settings.origin.0)
    };
    let defect = tiling
        .defect()
        .map(|defect| format!(" with its defect at {}{counting}", names.describe(defect)));
    let holes = match tiling.holes().count() as u64 {
        count @ 2.. => format!(" with {}", counted(count, "hole")),
        _ => defect.unwrap_or_default(),
    };
    match tiling.outside_count() {
        0 => format!("A board of {} cells{holes}", size(tiling.extent())),
        outside => format!(
            "A region of {} within {}{holes}",
            counted(tiling.extent().area() - outside, "cell"),
            size(tiling.extent())
        ),
    }
}

pub(super) fn picture(tiling: &Tiling, view: Window, settings: &PanelSettings) -> String {
    let mut text = board(tiling, settings);
    if let Some(heat) = tiling.heat() {
        return format!("{text}. {}", heat.description);
    }
    match tiling.faulty_matrix().map(|matrix| matrix.fault_count() as u64) {
        Some(faults @ 1..) => {
            text += &format!(
                ", meant to be tiled by {}. It has {}, marked in red.",
                tiling.allowed_tiles().plural(),
                counted(faults, "fault")
            )
        }
        _ => text += &covering(tiling, settings),
    }
    if view != tiling.extent() {
        text += &format!(
            " The picture shows a window of {} cells from {}.",
            size(view),
            settings.names(tiling.extent()).describe(view.first)
        );
    }
    text
}

pub(super) fn sheet(
    first: &Tiling,
    count: u64,
    in_place: bool,
    settings: &PanelSettings,
) -> String {
    let order = if in_place {
        "laid out as their defects lie on the board"
    } else {
        "in the reading order of their defects"
    };
    format!(
        "{} of {} cells, {order}. Each has one defect{}",
        counted(count, "board"),
        size(first.extent()),
        covering(first, settings)
    )
}

pub(super) fn sheet_of_tilings(first: &Tiling, count: u64, settings: &PanelSettings) -> String {
    let tiles = first.allowed_tiles();
    format!("{}, in {} by {}.", board(first, settings), counted(count, "tiling"), tiles.plural())
}

/// The rest of a sentence about a board, and how its pieces are drawn.
fn covering(tiling: &Tiling, settings: &PanelSettings) -> String {
    let k = tiling.recursion().map(|board| board.k());
    let is_partial = tiling.bare_count() > 0;
    let mut text = match settings
        .level
        .filter(|&level| level == 0 && k.is_none() || Some(level) < k)
    {
        Some(0) => return ", before any piece is placed.".to_owned(),
        _ if is_partial && tiling.piece_count() == 0 => return ", with no piece on it.".to_owned(),
        _ if is_partial => format!(", covered in part by {}.", pieces(tiling)),
        _ if tiling.piece_count() == 0 => return ", which needs no piece.".to_owned(),
        Some(level) if tiling.board().is_none() => {
            format!(", with the pieces that its substitution places down to level {level}.")
        }
        Some(level) => format!(
            ", with the {} that divide and conquer places down to level {level}.",
            triominoes((1 << (2 * level)) / 3)
        ),
        None if let Some(image) = &settings.image => {
            let shown = match &image.imagery.source.lettering {
                Some(text) => format!(
                    "the lettering “{}”",
                    text.split_whitespace().collect::<Vec<_>>().join(" ")
                ),
                None => "an image".to_owned(),
            };
            let pieces = if k.is_none() || image.imagery.is_uniform() {
                tiling.tiles().plural()
            } else {
                "Ls of many sizes".to_owned()
            };
            format!(", tiled by {pieces} that show {shown}.")
        }
        None if settings.split_rule.as_ref().is_some_and(SplitRule::is_uniform) => {
            ", tiled by big Ls that are each made of L-triominoes.".to_owned()
        }
        None if settings.split_rule.is_some() => {
            ", tiled by Ls that get smaller toward the defect.".to_owned()
        }
        None => format!(", tiled by {}.", pieces(tiling)),
    };
    if !settings.style.is_line_art() && settings.image.is_none() {
        text += &format!(
            " The pieces are colored {}.",
            if settings.coloring.is_exact {
                "with the palette's own colors alone"
            } else {
                settings.coloring.scheme.phrase()
            }
        );
    }
    match settings.active_highlight() {
        Some(highlight) if settings.style.is_line_art() => {
            text += &format!(" The highlighted pieces ({highlight}) are gray.")
        }
        Some(highlight) => {
            text += &format!(" All but the highlighted ones ({highlight}) are faded.")
        }
        None => {}
    }
    text
}

/// What is said only of things that turned out large enough to draw.
pub(super) fn details(settings: &PanelSettings, drawn: DrawnDetails, has_counts: bool) -> String {
    let mut text = String::new();
    if settings.style.style == Style::Line || (drawn.style && settings.style.style != Style::Solid)
    {
        text += &format!(" They are {}.", settings.style.style.phrase());
    }
    if drawn.ring {
        text += " A ring marks the defect.";
    }
    if drawn.labels {
        text += match settings.labels {
            Labels::Number if has_counts => " Each cell shows its count.",
            Labels::Number => " Each piece shows its number.",
            Labels::Level => " Each piece shows its recursion level.",
            Labels::None => "",
        };
    }
    if drawn.outlines && settings.active_outlines().is_some() {
        text += match settings.outline_shape {
            OutlineShape::Supertile => " Outlines show the large Ls that the pieces form.",
            OutlineShape::Square => " Outlines show the squares of the recursion.",
        };
    }
    text
}

fn pieces(tiling: &Tiling) -> String {
    match (tiling.tiles(), tiling.piece_count()) {
        (Tiles::L, count) => triominoes(count),
        (_, 1) => "1 piece".to_owned(),
        (tiles, count) => format!("{} {}", grouped(count), tiles.plural()),
    }
}

fn triominoes(count: u64) -> String {
    format!("{} L-triomino{}", grouped(count), if count == 1 { "" } else { "es" })
}
