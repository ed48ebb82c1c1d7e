//! The picture for the screen, and all that the page says about it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use kurbo::{Rect, Size, Vec2};
use serde_json::{Value, json};

use super::board::{Drawing, REGION_FILE};
use super::design::Design;
use super::draft::Draft;
use super::problem::Problem;
use crate::control::Control;
use crate::error::{ErrorKind, Result};
use crate::options::Shell;
use crate::picture::screen;
use crate::scene::Scene;
use crate::tiling::Cell;
use crate::words::grouped;

const MOST_MARKED_HOLES: usize = 256;

/// A design that fails is an answer like any other: it has problems, and no picture.
pub(super) fn answer(design: Result<Design>, room: Size, control: &Control) -> Result<Value> {
    let design = match design {
        Ok(design) => design,
        Err(error) if error.kind() == ErrorKind::Canceled => return Err(error),
        Err(error) => return Ok(json!({"problems": Problem::all_of(&error)})),
    };
    let (mut problems, can_save) = problems(&design);
    let on_screen = design.picture.document.on_screen();
    let scene = &on_screen.pages[0];
    let picture = match screen::png(scene, room, control) {
        Ok(png) => picture(&design, scene, &png),
        Err(error) => {
            problems.splice(..0, Problem::all_of(&error));
            Value::Null
        }
    };
    let palette = design.options.palette_or_default();
    let colors: Vec<String> = palette.colors().iter().map(ToString::to_string).collect();
    Ok(json!({
        "palette": {"name": palette.to_string(), "colors": colors},
        "picture": picture,
        "problems": problems,
        "command": design.command,
        "canSave": can_save,
        "size": size_in_words(scene),
        "drawing": design.drawing.as_ref().map(drawing),
    }))
}

/// For a state whose picture is too much work. It tiles nothing.
pub(super) fn command_alone(draft: &Draft, shell: Shell) -> Value {
    json!({"command": draft.likely_command(shell), "drawing": draft.drawing.as_ref().map(drawing)})
}

/// What `render` would say, and whether it would write the file.
fn problems(design: &Design) -> (Vec<Problem>, bool) {
    let mut problems: Vec<Problem> = design.substitutions.iter().map(Problem::of_note).collect();
    if let Some(obstacle) = &design.board.obstacle {
        problems.insert(0, Problem::new(obstacle).beside("shape"));
        return (problems, false);
    }
    let warnings = design.picture.warnings(design.format);
    match &warnings {
        Ok(all) => problems.extend(all.iter().map(Problem::new)),
        Err(error) => {
            let errors = Problem::all_of(error).into_iter().map(|error| error.beside("format"));
            problems.splice(..0, errors);
        }
    }
    problems.extend(design.picture.notes().iter().map(Problem::of_note));
    (problems, warnings.is_ok())
}

fn picture(design: &Design, scene: &Scene, png: &[u8]) -> Value {
    let tiling = &design.board.tiling;
    // On a bare board they would be hard to see.
    let marked_holes = if design.board.obstacle.is_some() { MOST_MARKED_HOLES } else { 0 };
    let mut picture = json!({
        "source": format!("data:image/png;base64,{}", STANDARD.encode(png)),
        "description": design.picture.description(),
        "rows": tiling.rows(),
        "cols": tiling.cols(),
        "k": tiling.board().map(|board| board.k()),
        "defect": tiling.defect().map(cell),
        "markedHoles": tiling.holes().take(marked_holes).map(cell).collect::<Vec<_>>(),
        "origin": design.options.origin().0,
    });
    if let Some(placement) = design.placement() {
        let Rect { x0, y0, x1, y1 } = placement.bounds();
        let (across, down) = (scene.width, scene.height);
        let first = placement.window().first;
        // Where the board lies, in shares of the page, and which cells show there.
        picture["frame"] = rect(Rect::new(x0 / across, y0 / down, x1 / across, y1 / down));
        picture["view"] =
            rect(placement.view.visible + Vec2::new(first.col.into(), first.row.into()));
    }
    picture
}

fn size_in_words(scene: &Scene) -> String {
    let (width, height) = scene.pixels();
    let pixels = format!("{} × {} px", grouped(width), grouped(height));
    if !scene.units.for_print {
        return pixels;
    }
    let page = scene.boxes.map_or(Size::new(scene.width, scene.height), |boxes| boxes.trim.size());
    let [width, height] = [page.width, page.height].map(|side| scene.units.in_mm(side));
    format!("{width:.0} × {height:.0} mm, {pixels}")
}

fn drawing(Drawing { text, corner }: &Drawing) -> Value {
    json!({"file": REGION_FILE, "text": text, "corner": cell(*corner)})
}

fn cell(cell: Cell) -> Value {
    json!({"row": cell.row, "col": cell.col})
}

fn rect(rect: Rect) -> Value {
    json!({"x": rect.x0, "y": rect.y0, "width": rect.width(), "height": rect.height()})
}
