//! Finds a size at which a raster would be within its limits. Text, margins and other limits make
//! that hard to foresee, so each size is tried before it is suggested.

use super::Picture;
use super::pipeline::Ingredients;
use crate::encode::{Format, RasterMisfit, preflight};
use crate::error::Error;
use crate::options::PageSize;

/// How far each try goes beyond the size that would just do if everything scaled.
const SPARE_FACTORS: [f64; 5] = [1.0, 1.02, 1.1, 1.4, 2.0];

/// The refusal for `misfit`, with the options that are known to mend it.
pub(super) fn refusal(
    picture: &Picture,
    ingredients: &Ingredients,
    format: Format,
    misfit: RasterMisfit,
) -> Error {
    let scene = &picture.document.pages[0];
    let page = &ingredients.pipeline.settings.page;
    let fitting = |key: &str, current: f64| {
        let mut values: Vec<f64> = SPARE_FACTORS
            .iter()
            .map(|spare| {
                if misfit.scale < 1.0 {
                    (current * misfit.scale / spare).floor()
                } else {
                    (current * misfit.scale * spare - 1e-9).ceil()
                }
            })
            .filter(|&value| value >= 1.0)
            .collect();
        values.dedup();
        let fits = |value: &f64| {
            let other = ingredients.with_option(key, &value.to_string());
            other.is_ok_and(|other| preflight::check(&other.document, format).is_ok())
        };
        values.into_iter().find(fits).map(|value| format!("‹+{key}={value}›"))
    };
    let mut remedies = Vec::new();
    if !scene.units.on_grid {
        remedies.extend(fitting("dpi", scene.units.dpi));
    } else {
        let instead = match page.size {
            Some(PageSize::Width(width)) => {
                remedies.extend(fitting("width", width));
                " in place of ‹-width›"
            }
            Some(PageSize::Paper(_)) => " in place of ‹-paper›",
            Some(PageSize::Cell(_)) | None => "",
        };
        remedies.extend(fitting("cell", misfit.cell).map(|remedy| remedy + instead));
    }
    let known = if remedies.is_empty() {
        String::new()
    } else {
        format!("{} would fit; or ", remedies.join(" or "))
    };
    Error::limit(format!("{}; {known}{}", misfit.cause, misfit.other_remedy))
}
