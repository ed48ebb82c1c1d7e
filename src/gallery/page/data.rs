//! What the page's script is told about its gallery.

use serde_json::{Value, json};

use super::area::{self, region};
use super::command::RenderOptions;
use crate::error::Result;
use crate::gallery::Plan;
use crate::options::{Shell, argument};
use crate::picture::Picture;
use crate::selection::{Defects, Pool, Selection, Tilings, untileable_defects, why_untileable};

/// `copy_sizes` are the sizes of the files that the page carries, if it does.
pub(super) fn data(
    plan: &Plan<'_>,
    first: &Picture,
    copy_sizes: Option<&[usize]>,
) -> Result<Value> {
    let (board, selection) = (plan.gallery.pool.extent()?, plan.manifest.selection());
    let mut options = RenderOptions::new(plan, first)?;
    let mut arguments = selection.arguments();
    for (_, value) in arguments.iter_mut().filter(|(key, _)| *key == "region") {
        if let Pool::Tilings(_, Some(file)) = &plan.gallery.pool {
            value.clone_from(file);
        }
        options.files.insert(0, value.clone());
    }
    let flags = |shell: Shell| -> Vec<String> {
        arguments.iter().map(|(key, value)| argument(key, Some(value), shell)).collect()
    };
    let (width, height) = first.pixel_size();
    let mut data = json!({
        "rows": board.rows,
        "cols": board.cols,
        "filePattern": plan.naming.pattern(),
        "imagePattern": plan.naming.previews().unwrap_or(plan.naming).pattern(),
        "digits": plan.naming.digits,
        // Other pictures under the same names get another one, and so are not taken from a cache.
        "edition": zlib_rs::crc32::crc32(0, plan.manifest.to_json().as_bytes()),
        "alt": plan.pipeline.settings.page.alt,
        "hasLightInk": first.document.last().has_light_ink(),
        "width": width,
        "height": height,
        "boardArguments": flags(Shell::Posix),
        "powerShellBoardArguments": flags(Shell::Pwsh),
        "arguments": options.flags(Shell::Posix),
        "powerShellArguments": options.flags(Shell::Pwsh),
        "neededFiles": options.files,
        "copySizes": copy_sizes,
    });
    let own = match selection {
        Selection::Defects(_, defects) => of_defects(plan, first, defects)?,
        Selection::Tilings(tilings) => of_tilings(plan, tilings)?,
    };
    for (key, value) in own.as_object().into_iter().flatten() {
        data[key] = value.clone();
    }
    Ok(data)
}

fn of_defects(plan: &Plan<'_>, first: &Picture, selection: &Defects) -> Result<Value> {
    let board = plan.gallery.pool.extent()?;
    let (defects, names) =
        (untileable_defects(board), plan.pipeline.settings.options.cell_names(board));
    let untileable: Vec<Value> =
        defects.iter().map(|defect| json!({"row": defect.row, "col": defect.col})).collect();
    // As text, since JavaScript's numbers have only 53 bits.
    let sample = selection
        .sample
        .map(|sample| json!({"count": sample.count.to_string(), "seed": sample.seed.to_string()}));
    Ok(json!({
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
        "origin": plan.naming.origin.0,
        "isChess": names.is_chess(),
        "area": area::common(plan, first)?,
    }))
}

fn of_tilings(plan: &Plan<'_>, tilings: &Tilings) -> Result<Value> {
    let (total, numbers) = (tilings.catalog(&plan.gallery.control)?.total(), tilings.numbers());
    let has_all = total.to_u64() == Some(numbers.len() as u64);
    Ok(json!({
        "total": total.to_string(),
        "numbers": (!has_all).then(|| numbers.iter().map(ToString::to_string).collect::<Vec<_>>()),
        "tiles": tilings.region.tiles().plural(),
        "isUnique": tilings.filter.unique,
        "isFaultFree": tilings.filter.fault_free,
        "isSample": tilings.sample.is_some(),
    }))
}
