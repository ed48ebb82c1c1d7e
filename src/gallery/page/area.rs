//! Where the cells lie in a gallery's pictures, as shares of their sides.

use kurbo::Rect;
use serde_json::{Value, json};

use crate::error::Result;
use crate::figure::Member;
use crate::gallery::Plan;
use crate::layout::DEFECT_CLEARANCE;
use crate::options::Layout;
use crate::picture::Picture;
use crate::scene::Scene;
use crate::tiling::Window;

pub(super) fn region(window: Window) -> Value {
    json!({"row": window.first.row, "col": window.first.col, "rows": window.rows, "cols": window.cols})
}

/// The rectangle of the cells, and the `window` of the board that they are. `None` if text moves them
/// from picture to picture.
pub(super) fn common(plan: &Plan<'_>, first: &Picture) -> Result<Option<Value>> {
    let settings = &plan.pipeline.settings;
    let view = settings.panel.origin.crop(settings.panel.crop, plan.gallery.pool.extent()?)?;
    if settings.page.layout == Layout::Open {
        return Ok(None);
    }
    if settings.page.layout == Layout::Full {
        // A window's corner may be a defect that leaves no tiling.
        let in_corner = plan.picture(&Member::Defect(view.first));
        return Ok(sliding(in_corner.as_ref().unwrap_or(first).document.last(), view));
    }
    let fixed = |picture: &Picture| {
        let scene = picture.document.last();
        Some(area(scene.boards().next()?.rect_of(view), view, scene))
    };
    let (selection, common) = (plan.manifest.selection(), fixed(first));
    for index in [selection.len() / 2, selection.len() - 1] {
        if fixed(&plan.picture(&selection.get(index))?) != common {
            return Ok(None);
        }
    }
    Ok(common)
}

/// The layout `full` centers the cells on the page, and slides them as far as it takes to keep the
/// defect within `clear`. In `scene` they have slid the farthest.
fn sliding(scene: &Scene, view: Window) -> Option<Value> {
    let board = scene.boards().next()?;
    let (page, slid) = (board.bounds(), board.rect_of(view));
    let slack = slid.center() - page.center();
    let clear = page.inflate(-DEFECT_CLEARANCE * page.width(), -DEFECT_CLEARANCE * page.height());
    let mut centered = area(slid - slack, view, scene);
    centered["clear"] = area(clear, view, scene);
    centered["slack"] =
        json!({"x": slack.x.abs() / scene.width, "y": slack.y.abs() / scene.height});
    Some(centered)
}

fn area(rect: Rect, window: Window, scene: &Scene) -> Value {
    json!({
        "left": rect.x0 / scene.width,
        "top": rect.y0 / scene.height,
        "width": rect.width() / scene.width,
        "height": rect.height() / scene.height,
        "window": region(window),
    })
}
