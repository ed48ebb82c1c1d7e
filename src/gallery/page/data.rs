//! What the page's script is told about its gallery.

use serde_json::{Value, json};

use crate::error::Result;
use crate::gallery::Plan;
use crate::options::{Shell, flag};
use crate::picture::Picture;
use crate::selection::untileable_defects;
use crate::tiling::Window;

/// `copy_sizes` are the sizes of the files that the page carries, if it does.
pub(super) fn data(
    plan: &Plan<'_>,
    first: &Picture,
    copy_sizes: Option<&[usize]>,
) -> Result<Value> {
    let (gallery, selection) = (plan.gallery, &plan.manifest.selection);
    let board = gallery.size.extent()?;
    let untileable: Vec<Value> = untileable_defects(board)
        .iter()
        .map(|defect| json!({"row": defect.row, "col": defect.col}))
        .collect();
    let (size_key, size) = gallery.size.argument();
    let (width, height) = first.pixel_size();
    // As text, since JavaScript's numbers have only 53 bits.
    let sample = selection
        .sample
        .map(|sample| json!({"count": sample.count.to_string(), "seed": sample.seed.to_string()}));
    Ok(json!({
        "rows": board.rows,
        "cols": board.cols,
        "untileable": untileable,
        "selection": {
            "range": region(selection.range()),
            "isNarrowed": selection.is_narrowed(board),
            "isUnique": selection.unique,
            "isTriangular": selection.is_triangular,
            "sample": sample,
        },
        "filePattern": plan.naming.pattern(),
        "imagePattern": plan.naming.previews().unwrap_or(plan.naming).pattern(),
        "digits": plan.naming.digits,
        "origin": plan.naming.origin.0,
        "width": width,
        "height": height,
        "area": common_area(plan, first)?,
        "boardArgument": flag(size_key, Some(&size)),
        "arguments": plan.pipeline.settings.recorded.flags(Shell::Posix),
    "powerShellArguments": plan.pipeline.settings.recorded.flags(Shell::Pwsh),
        "copySizes": copy_sizes,
    }))
}

fn region(window: Window) -> Value {
    json!({"row": window.first.row, "col": window.first.col, "rows": window.rows, "cols": window.cols})
}

/// Where the cells lie in all pictures. The layout `full` moves them to keep the defect in view,
/// so then there is no such place.
fn common_area(plan: &Plan<'_>, first: &Picture) -> Result<Option<Value>> {
    let selection = &plan.manifest.selection;
    let common = area(first);
    for index in [selection.len() / 2, selection.len() - 1] {
        if area(&plan.picture(selection.get(index))?) != common {
            return Ok(None);
        }
    }
    Ok(common)
}

/// Where the cells lie in `picture`, as shares of its sides.
fn area(picture: &Picture) -> Option<Value> {
    let scene = picture.document.last();
    let board = scene.boards().next()?;
    let rect = board.rect_of(board.window());
    Some(json!({
        "left": rect.x0 / scene.width,
        "top": rect.y0 / scene.height,
        "width": rect.width() / scene.width,
        "height": rect.height() / scene.height,
        "window": region(board.window()),
    }))
}
