//! Where the cells lie in the preview, for the page to read a pointer by. Cells are counted as the page
//! has them, and rectangles on the picture are in shares of its sides.

use kurbo::{Rect, Vec2};
use serde_json::{Value, json};

use super::design::Design;
use crate::scene::{Item, Placement, Scene};
use crate::tiling::{Cell, Window};

const MOST_MARKED_HOLES: usize = 256;

pub(super) fn of(design: &Design, scene: &Scene) -> Value {
    let (tiling, corner) = (&design.board.tiling, design.draft.corner());
    let cells = |window: Window| rect(window.rect() + shift(corner));
    let on_page = |Rect { x0, y0, x1, y1 }: Rect| {
        let (across, down) = (scene.width, scene.height);
        rect(Rect::new(x0 / across, y0 / down, x1 / across, y1 / down))
    };
    let view = |placement: Placement| {
        rect(placement.view.visible + shift(placement.window().first) + shift(corner))
    };
    let cell = |Cell { row, col }| json!({"row": corner.row + row, "col": corner.col + col});

    let obstacle = design.board.obstacle.as_ref();
    // On a bare board they would be hard to see.
    let marked_holes = tiling.holes().take(if obstacle.is_some() { MOST_MARKED_HOLES } else { 0 });
    let at_fault = obstacle.and_then(|obstacle| obstacle.cells).map(|corners| {
        let [first, last] = corners.map(|(row, col)| Cell::new(row, col));
        cells(Window::between(first, last))
    });
    // The board ends with its chart. A plate of text may follow, and the inset on its mat.
    let later_items = scene.items.iter().skip_while(|item| !matches!(item, Item::Chart(_)));
    let covers = later_items.filter_map(|item| match *item {
        Item::Fill(area, _) => Some(on_page(area)),
        _ => None,
    });
    let board = scene.boards().next();
    let inset = scene
        .boards()
        .last()
        .filter(|last| Some(last.bounds()) != board.map(|first| first.bounds()));
    json!({
        "extent": cells(design.frame),
        "k": tiling.board().map(|board| board.k()),
        "defect": tiling.defect().map(cell),
        "markedHoles": marked_holes.map(cell).collect::<Vec<_>>(),
        "atFault": at_fault,
        "frame": board.map(|board| on_page(board.bounds())),
        "view": board.map(view),
        "covers": covers.collect::<Vec<_>>(),
        "inset": inset.map(|inset| json!({"frame": on_page(inset.bounds()), "view": view(inset)})),
    })
}

pub(super) fn shift(cell: Cell) -> Vec2 {
    Vec2::new(cell.col.into(), cell.row.into())
}

fn rect(rect: Rect) -> Value {
    json!({"x": rect.x0, "y": rect.y0, "width": rect.width(), "height": rect.height()})
}
