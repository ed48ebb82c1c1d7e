//! The label on each piece.

use kurbo::Point;

use super::PlacedPanel;
use super::ring::Ring;
use crate::error::{Error, Result};
use crate::figure::PanelPieces;
use crate::layout::typography::BODY;
use crate::layout::{Drawn, Need};
use crate::limits;
use crate::options::{Labels, PageSettings};
use crate::scene::{Anchor, Item, LeastSize, Pen, Shape, Text, Tile, disk_path};
use crate::text::TextStyle;
use crate::tiling::Cell;
use crate::warning::WarningKind;
use crate::words::grouped;

/// Smaller labels cannot be read, and are left out unless `--font-size` asks for them.
const LEGIBLE: LeastSize = LeastSize { pixels: 6.5, points: 5.0 };
/// They are read with ease at this many times that size.
const EASE: f64 = 1.35;
/// The size of labels as a share of a cell, at which three digits fit.
const SIZE_SHARE: f64 = 0.46;
/// The share of the room between a cell's borders that the longest label may fill.
const WIDTH_SHARE: f64 = 0.88;

/// The radius of the disk under a label, as a share of an arm.
const DISK_SHARE: f64 = 0.4;

/// What the labels are written on.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub is_shaped: bool,
    pub border: Option<Pen>,
    pub rings: &'a [(Ring, Cell)],
}

/// One label a piece, on its elbow. Pieces of one size have labels of one size.
pub(super) fn draw(placed: PlacedPanel<'_>, ground: Ground<'_>, drawn: &mut Drawn) -> Result<()> {
    let PlacedPanel { panel, placement, page } = placed;
    if panel.settings().labels == Labels::None {
        return Ok(());
    }
    let window = placement.window();
    let is_legible = |arm: f64| (arm * SIZE_SHARE).min(largest_size(page)) >= least_size(page);
    let count = |cells: u64, drawn: &mut Drawn| {
        drawn.labeled_cells += cells;
        if drawn.labeled_cells <= limits::LABELED_CELLS {
            return Ok(());
        }
        Err(Error::limit(format!(
            "labels can go on {} cells (k=9); choose a smaller k, or a window with ‹+crop›",
            grouped(limits::LABELED_CELLS)
        ))
        .about("labels"))
    };
    // Labels that have reached their font's size gain nothing from larger cells.
    let need = |size: f64| {
        let may_grow = size < largest_size(page) && !panel.content.shot.is_zoom();
        may_grow.then(|| Need::new("labels", least_size(page) / size, EASE))
    };
    // For each size of pieces, its labels.
    let mut sizes = Vec::new();
    match &panel.pieces {
        PanelPieces::Cells(cells) if is_legible(placement.cell) => {
            count(window.area(), drawn)?;
            let tiles: Vec<Tile> = cells.tiles(window, u32::MAX).collect();
            let (labels, size) = labels_of(placed, &tiles, placement.cell, ground)?;
            drawn.needs.extend(need(size));
            sizes.push(labels);
        }
        PanelPieces::Cells(_) => {
            drawn.needs.extend(need(placement.cell * SIZE_SHARE));
            sizes.push(None);
        }
        PanelPieces::Graded(tiles) => {
            for tiles in tiles.chunk_by(|a, b| a.order == b.order) {
                let arm = placement.cell * f64::from(1u32 << tiles[0].order);
                let labels =
                    if is_legible(arm) { labels_of(placed, tiles, arm, ground)?.0 } else { None };
                count(3 * labels.as_ref().map_or(0, Vec::len) as u64, drawn)?;
                sizes.push(labels);
            }
        }
    }
    let is_incomplete = sizes.iter().any(Option::is_none);
    let labels: Vec<Item> = sizes.into_iter().flatten().flatten().collect();
    if is_incomplete && labels.is_empty() {
        drawn.warnings.add("labels", WarningKind::LeftOut, "the labels would be too small to read, so they are left out; enlarge the picture, or show fewer cells with ‹+crop›");
    }
    drawn.details.labels |= !labels.is_empty();
    drawn.details.has_unlabeled_pieces |= is_incomplete && !labels.is_empty();
    drawn.items.extend(labels);
    Ok(())
}

fn largest_size(page: &PageSettings) -> f64 {
    page.font_size.unwrap_or(f64::MAX)
}

fn least_size(page: &PageSettings) -> f64 {
    page.units.least(LEGIBLE).min(largest_size(page))
}

/// The labels of tiles whose arms are `arm` wide; `None` if they would be too small. And their size.
fn labels_of(
    placed: PlacedPanel<'_>,
    tiles: &[Tile],
    arm: f64,
    ground: Ground<'_>,
) -> Result<(Option<Vec<Item>>, f64)> {
    let PlacedPanel { panel, placement, page } = placed;
    let Ground { is_shaped, border, rings } = ground;
    let settings = panel.settings();
    let has_disks = is_shaped && settings.style.is_busy();
    let largest = (arm * SIZE_SHARE).min(largest_size(page));
    let (mut items, mut labels) = (Vec::new(), Vec::new());
    for tile in tiles {
        let text = match (settings.labels, tile.layer) {
            (Labels::Level, Some(level)) => level.to_string(),
            _ => panel.content.tiling.name_at(tile.naming_cell()),
        };
        let fill = panel.colors.table[usize::from(tile.color)];
        let color = fill.plain_ink();
        let label = Text::new(
            &text,
            TextStyle { color, ..BODY.on(page, largest) },
            Point::ZERO,
            Anchor::Middle,
        )?;
        // A zoom and a full page cut through cells, and must not cut their labels.
        let free =
            placement.bounds().inflate(-label.width().min(WIDTH_SHARE * arm) / 2.0, -largest / 2.0);
        let in_view = tile
            .parts()
            .filter(|&quadrant| quadrant.intersect(placement.window()) == Some(quadrant));
        let mut centers = in_view.map(|quadrant| placement.rect_of(quadrant).center());
        let Some(center) = centers.find(|&center| free.contains(center)) else { continue };
        if has_disks || placed.crosses(rings, center, DISK_SHARE * arm) {
            items.push(Item::Shape(Shape::filled(
                "label-ground",
                disk_path(center, DISK_SHARE * arm),
                fill,
            )));
        }
        labels.push(Text { at: center, ..label });
    }
    let inside =
        if is_shaped && settings.style.has_spacing() { 2.0 * DISK_SHARE * arm } else { arm };
    let room = WIDTH_SHARE * (inside - border.map_or(0.0, |pen| pen.width.min(arm / 2.0)));
    let size = labels.iter().fold(largest, |size, label| size.min(room / label.line.width));
    items.extend(
        labels.into_iter().map(|label| Item::Text(Text { size, ..label }.centered_vertically())),
    );
    Ok(((size >= least_size(page)).then_some(items), size))
}
