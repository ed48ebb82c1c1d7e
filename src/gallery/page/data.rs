//! What the page's script is told about its gallery.

use serde_json::{Value, json};

use super::area::{self, region};
use super::command::RenderOptions;
use crate::error::Result;
use crate::gallery::Plan;
use crate::options::{Shell, flag};
use crate::picture::Picture;
use crate::selection::{untileable_defects, why_untileable};

/// `copy_sizes` are the sizes of the files that the page carries, if it does.
pub(super) fn data(
    plan: &Plan<'_>,
    first: &Picture,
    copy_sizes: Option<&[usize]>,
) -> Result<Value> {
    let (gallery, selection) = (plan.gallery, &plan.manifest.selection);
    let board = gallery.size.extent()?;
    let settings = &plan.pipeline.settings;
    let (defects, names) = (untileable_defects(board), settings.options.cell_names(board));
    let untileable: Vec<Value> =
        defects.iter().map(|defect| json!({"row": defect.row, "col": defect.col})).collect();
    let options = RenderOptions::new(plan, first)?;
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
        // One board has one reason for all of them.
        "reason": defects.first().and_then(|&defect| why_untileable(board, defect, names)),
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
        "isChess": names.is_chess(),
        // Other pictures under the same names get another one, and so are not taken from a cache.
        "edition": zlib_rs::crc32::crc32(0, plan.manifest.to_json().as_bytes()),
        "alt": settings.page.alt,
        "hasLightInk": first.document.last().has_light_ink(),
        "width": width,
        "height": height,
        "area": area::common(plan, first)?,
        "boardArgument": flag(size_key, Some(&size)),
        "arguments": options.flags(Shell::Posix),
        "powerShellArguments": options.flags(Shell::Pwsh),
        "neededFiles": options.files,
        "copySizes": copy_sizes,
    }))
}
