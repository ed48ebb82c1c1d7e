//! The names of a panel's corners, cells and pieces.

use std::collections::HashSet;
use std::sync::Arc;

use kurbo::{Point, Vec2};

use super::PlacedPanel;
use crate::figure::PanelPieces;
use crate::scene::{Chart, Item, Landmarks, Placement};
use crate::tiling::{Cell, CellNames, Origin, Tiling, TypedCell, Window};

#[derive(Debug)]
struct BoardLandmarks {
    tiling: Tiling,
    pieces: PanelPieces,
    window: Window,
    names: CellNames,
    origin: Origin,
}

pub(super) fn chart(PlacedPanel { panel, placement, .. }: PlacedPanel<'_>) -> Item {
    let landmarks = BoardLandmarks {
        tiling: panel.content.tiling.clone(),
        pieces: panel.pieces.clone(),
        window: placement.window(),
        names: panel.settings().names(panel.content.tiling.extent()),
        origin: panel.settings().origin,
    };
    Item::Chart(Box::new(Chart { placement, landmarks: Arc::new(landmarks) }))
}

impl Landmarks for BoardLandmarks {
    fn list(&self) -> Vec<(String, Point)> {
        let Self { window, .. } = *self;
        let in_cells = Placement::new(window.into(), Point::ZERO, 1.0);
        let name = |kind: &str, cell: TypedCell| format!("{kind}-{cell}").replace(',', "-");
        let mut list = Vec::new();

        let corners = Window { rows: window.rows + 1, cols: window.cols + 1, ..window };
        for corner in corners.cells() {
            let Cell { row, col } = window.offset_of(corner);
            list.push((
                name("corner", self.origin.show(corner).into()),
                Vec2::new(col.into(), row.into()).to_point(),
            ));
        }
        for cell in window.cells() {
            list.push((name("cell", self.names.of(cell)), in_cells.cell_rect(cell).center()));
        }
        let mut seen = HashSet::new();
        for tile in self.pieces.tiles(window) {
            let label = self.tiling.name_at(tile.naming_cell());
            let elbow = in_cells.rect_of(tile.middle());
            if label.bytes().all(|byte| byte.is_ascii_alphanumeric()) && seen.insert(label.clone())
            {
                list.push((format!("piece-{label}"), elbow.center()));
            }
        }
        list
    }
}
