//! Names the likely cause of a matrix's faults.

use super::ReadOptions;
use crate::tiling::{Footprint, Label, Matrix, Patch, TileKind, Tiles, Window};
use crate::words::{quoted, shown};

pub(super) fn likely_cause(matrix: &Matrix, options: &ReadOptions) -> Option<String> {
    if matrix.is_tiling() {
        return None;
    }
    if options.defect.is_some() && matrix.grid.is_tiling() {
        return Some(format!(
            "‹defect› names a cell of a piece, and without it the matrix is a tiling; it takes ROW,COL, counted from {}",
            options.origin.0
        ));
    }
    run_together(matrix)
        .map(|cause| format!("{cause}; print a space between them"))
        .or_else(|| other_tiles(matrix))
        .or_else(|| missing_role(matrix))
        .or_else(|| absent_label(matrix))
}

/// A lone number with more digits than any count of the cells.
pub(super) fn run_together(matrix: &Matrix) -> Option<String> {
    let digits = matrix.extent().area().ilog10() as usize + 1;
    let label = matrix.lone_cells().map(|cell| matrix.grid.text(cell)).find(|text| {
        text.len() > digits.max(2) && text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
    })?;
    Some(format!("{} may be several numbers run together", quoted(&label)))
}

/// If several patches are no pieces, and each is a straight triomino or a domino, those may be meant.
fn other_tiles(matrix: &Matrix) -> Option<String> {
    let mut kinds: Vec<Option<TileKind>> = Vec::new();
    for (index, patch) in matrix.patches().iter().enumerate() {
        let &Patch::Other(first, size) = patch else { continue };
        let near = matrix.extent().around(first, 5).cells();
        let bounds = Window::holding(near.filter(|&cell| matrix.patch_at(cell) == index))?;
        kinds.push(Some(TileKind::of(size as usize, bounds)?));
    }
    // A slip makes one or two.
    if kinds.len() < 3 {
        return None;
    }
    let tiles = Tiles::holding(kinds.into_iter().chain(matrix.pieces().map(Footprint::kind)));
    Some(format!("if the pieces are {}, add ‹+tiles={tiles}›", tiles.plural()))
}

/// A label that was given a role, and that no cell holds.
fn absent_label(matrix: &Matrix) -> Option<String> {
    let grid = &matrix.grid;
    let roles = grid.names.roles;
    let mut labels = [roles.hole, roles.outside, roles.bare].into_iter().flatten();
    let absent = labels.find(|label| !grid.labels.contains(label))?;
    Some(format!("no cell holds {}, though an option names it", spelled(matrix, absent)))
}

/// The cells of one label that are in no piece.
struct Leftover {
    label: Label,
    cells: u32,
    largest_patch: u32,
}

/// The leftovers, with the largest patch first, unless they have over two labels.
fn leftovers(matrix: &Matrix) -> Option<Vec<Leftover>> {
    let mut leftovers: Vec<Leftover> = Vec::new();
    for patch in matrix.patches() {
        let (label, size) = match *patch {
            Patch::Lone(cell) => (matrix.grid.label(cell), 1),
            Patch::Other(first, size) => (matrix.grid.label(first), size),
            _ => continue,
        };
        if let Some(known) = leftovers.iter_mut().find(|known| known.label == label) {
            known.cells += size;
            known.largest_patch = known.largest_patch.max(size);
        } else if leftovers.len() < 2 {
            leftovers.push(Leftover { label, cells: size, largest_patch: size });
        } else {
            return None;
        }
    }
    leftovers.sort_by_key(|leftover| std::cmp::Reverse((leftover.largest_patch, leftover.cells)));
    Some(leftovers)
}

/// If the cells outside the pieces hold one mark or two, those may have a role that was not given.
fn missing_role(matrix: &Matrix) -> Option<String> {
    if !matrix.grid.ragged.is_empty() || matrix.pieces().next().is_none() {
        return None;
    }
    let roles = matrix.grid.names.roles;
    let text = |leftover: &Leftover| matrix.grid.names.text(leftover.label);
    let advice = |leftover: &Leftover, meaning: &str, option: &str| {
        let (spelled, typed) =
            (spelled(matrix, leftover.label), shown(text(leftover).replace(char::is_control, "")));
        format!("if {spelled} {meaning}, add ‹+{option}={typed}›")
    };
    let as_holes = |leftover: &Leftover| {
        (roles.hole.is_none() && leftover.largest_patch == 1 && leftover.cells > 1)
            .then(|| advice(leftover, "marks holes", "hole-label"))
    };
    let as_area = |leftover: &Leftover| {
        let outside = advice(leftover, "lies outside the board", "outside-label");
        let bare = advice(leftover, "is yet to be covered", "bare-label");
        match (roles.outside, roles.bare) {
            _ if text(leftover).contains(char::is_alphanumeric) => None,
            (None, None) => Some(format!("{outside}; {bare}")),
            (None, Some(_)) => Some(outside),
            (Some(_), None) => Some(bare),
            (Some(_), Some(_)) => None,
        }
    };
    match &leftovers(matrix)?[..] {
        [only] => as_holes(only).or_else(|| as_area(only)),
        [area, defect] if defect.cells == 1 => as_area(area),
        [area, holes] => Some(format!("{}; {}", as_holes(holes)?, as_area(area)?)),
        _ => None,
    }
}

fn spelled(matrix: &Matrix, label: Label) -> String {
    if label.is_empty() { "a blank".to_owned() } else { quoted(&matrix.grid.names.text(label)) }
}
