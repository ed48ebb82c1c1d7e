//! Which levels of the recursion are outlined, and how wide the lines of each are.

use std::sync::Arc;

use super::PlacedPanel;
use crate::cells::{ClearedGrid, RecursionGrid, SplitGrid, SquareGrid};
use crate::options::{BLURRING_SIDE, OutlineShape, Outlines};
use crate::scene::{CellGrid, LeastSize, Mesh, MeshKind, Pen};
use crate::warning::{WarningKind, Warnings};

/// The finest outline is this many borders wide.
const FINEST_OUTLINE: f64 = 1.5;

/// The most levels that `--outlines` draws by itself: the eye tells no more weights apart.
const AUTO_LEVELS: u32 = 5;
/// By itself it outlines no squares smaller than this, or than this many of the finest line.
const LEAST_AUTO_SQUARE: LeastSize = LeastSize { pixels: 20.0, points: 8.0 };
const LEAST_AUTO_SQUARE_LINES: f64 = 10.0;
/// The same for levels that were asked for, which go on for as long as they show at all.
pub(super) const LEAST_SQUARE: LeastSize = LeastSize { pixels: 4.0, points: 2.0 };
const LEAST_SQUARE_LINES: f64 = 3.0;

/// Whether an outline of this width goes around each central piece. A wider one would hide the
/// piece that way, so it runs straight, and the piece is drawn again on top of it.
pub(super) fn goes_around_pieces(width: f64, cell: f64) -> bool {
    width <= cell / 2.0
}

/// From the finest to the `heaviest`.
pub(super) fn outlines(
    placed: PlacedPanel<'_>,
    heaviest: Pen,
    border: f64,
    warnings: &mut Warnings,
) -> Vec<Mesh> {
    let PlacedPanel { panel, placement, page } = placed;
    let (Some(wanted), Some(board)) = (panel.content.outlines, panel.content.tiling.recursion())
    else {
        return Vec::new();
    };
    let (units, k) = (page.units, board.k());
    if k == 0 || heaviest.width == 0.0 {
        return Vec::new();
    }
    let mut finest = units.line(FINEST_OUTLINE * border);
    if units.on_grid && border > 0.0 {
        finest = finest.max(border + 1.0);
    }
    finest = finest.min(heaviest.width);

    // The first level whose squares are smaller than the view. The lines of earlier levels are
    // among its lines.
    let view_order = placement.window().order();
    let first = (k + 1).saturating_sub(view_order).clamp(1, k);
    // The last level, down to `limit`, whose squares are at least `least_side` wide.
    let last_legible = |limit: u32, least_side: f64| {
        let is_legible =
            |level: &u32| f64::from(1u32 << (k - level)) * placement.cell >= least_side;
        (first + 1..=limit).take_while(is_legible).last().unwrap_or(first).min(limit)
    };
    let last = match wanted {
        Outlines::Auto => {
            // On all but the smallest boards, squares of 2x2 cells would drown the pieces.
            let least_cells = if view_order > 3 { 4.0 } else { 2.0 };
            let least_side = units
                .least(LEAST_AUTO_SQUARE)
                .max(LEAST_AUTO_SQUARE_LINES * finest)
                .max(least_cells * placement.cell);
            last_legible((first + AUTO_LEVELS - 1).min(k), least_side)
        }
        // Finer ones would bury the pieces of a large board.
        Outlines::Levels(levels)
            if panel.content.is_proof_step && placement.window().longer_side() >= BLURRING_SIDE =>
        {
            last_legible(levels.min(k), units.least(LEAST_AUTO_SQUARE))
        }
        Outlines::Levels(levels) => {
            let last = last_legible(
                levels.min(k),
                units.least(LEAST_SQUARE).max(LEAST_SQUARE_LINES * finest),
            );
            if last < levels.min(k) && !panel.content.is_proof_step {
                warnings.add("outlines", WarningKind::LeftOut, format!("outlines below level {last} are too fine to show, so they are left out; enlarge the picture, or give ‹+outlines={last}›"));
            }
            last
        }
    };

    // From level to level, the width grows by one factor.
    let mut meshes: Vec<Mesh> = Vec::new();
    for level in (first.min(last)..=last).rev() {
        let rise =
            if last <= first { 1.0 } else { f64::from(last - level) / f64::from(last - first) };
        let mut width = finest * (heaviest.width / finest).powf(rise);
        if units.on_grid && rise < 1.0 {
            // Whole pixels must still differ from level to level, where there is room for that.
            let finer = meshes.last().map_or(0.0, |mesh| mesh.pen.width);
            width = width.round().max(finer + 1.0).min(heaviest.width);
        }
        let coarse = board.coarsened(k - level);
        let (mut edges, mut order): (Arc<dyn CellGrid>, u32) = match panel.settings().outline_shape
        {
            OutlineShape::Supertile => (Arc::new(RecursionGrid::edges(coarse)), k - level),
            OutlineShape::Square if goes_around_pieces(width, placement.cell) => {
                (Arc::new(SplitGrid { board, level, progress: panel.content.progress }), 0)
            }
            OutlineShape::Square => (Arc::new(SquareGrid { extent: coarse.extent() }), k - level),
        };
        if let Some(clearing) = &panel.content.clearing {
            let cleared = ClearedGrid::new(edges, order, clearing.clone());
            order = cleared.order;
            edges = Arc::new(cleared);
        }
        meshes.push(Mesh {
            edges,
            order,
            kind: MeshKind::Outlines(level),
            pen: Pen { width, ..heaviest },
        });
    }
    meshes
}
