//! Values that can be drawn, but that nobody means.

use super::is_on;
use super::page_text::Link;
use crate::error::{Error, Errors};
use crate::options::{Length, Options};
use crate::scene::Units;
use crate::text::{check_math, has_prices};
use crate::warning::{WarningKind, Warnings};
use crate::words::quoted;

/// Refuses math that cannot be set, and prices among it.
pub(super) fn check_texts(options: &Options, errors: &mut Errors) {
    let texts = [
        ("title", &options.title),
        ("subtitle", &options.subtitle),
        ("date", &options.date),
        ("place", &options.place),
        ("caption", &options.caption),
        ("credit", &options.credit),
    ];
    let texts = texts.into_iter().filter_map(|(key, text)| Some((key, text.as_deref()?)));
    let sections = options.section.iter().flat_map(|sections| sections.iter());
    let lines = sections.flat_map(|section| section.lines()).map(|line| ("section", line));
    for (key, text) in texts.chain(lines).filter(|_| is_on(options.math)) {
        if has_prices(text) && options.is_typed_for_this_run(key) {
            errors.push(Error::invalid(format!(
                "‹{key}›: {} seems to have prices, and with ‹math› a dollar sign begins a formula; write `\\$` for each",
                quoted(text)
            )));
        } else {
            errors.keep(check_math(text).map_err(|error| error.of_option(key)));
        }
    }
}

/// Warns of an address that is neither on the web nor of another usual kind.
pub(super) fn check_link(link: Option<&Link>, warnings: &mut Warnings) {
    let Some(Link { text, address: None, .. }) = link else { return };
    if !["mailto:", "tel:"].iter().any(|scheme| text.starts_with(scheme)) {
        let message = format!(
            "{} is no web address, so it is no live link; write it as https://example.org, or mail as mailto:office@example.org",
            quoted(text)
        );
        warnings.add("link", WarningKind::Adjusted, message);
    }
}

/// Refuses each bare number that is so small on paper that its unit seems forgotten. One in a stored
/// file gets a warning.
pub(super) fn check_units(options: &Options, units: Units, errors: &mut Errors) -> Warnings {
    // Each with the least that anyone would mean on paper, and the unit that it usually has.
    let lengths = [
        ("width", options.width, Length::mm(20.0), "mm"),
        ("max-height", options.max_height, Length::mm(20.0), "mm"),
        ("bleed", options.bleed, Length::mm(1.0), "mm"),
        ("overlap", options.overlap, Length::mm(3.0), "mm"),
        ("font-size", options.font_size, Length::pt(5.0), "pt"),
        ("title-size", options.title_size, Length::pt(8.0), "pt"),
        ("logo-size", options.logo_size, Length::mm(5.0), "mm"),
    ];
    let mut warnings = Warnings::default();
    for (key, length, least, unit) in lengths {
        let is_unitless = units.for_print && options.provenance.unitless.contains(&key);
        let Some(length) = length.filter(|length| is_unitless && !length.is_physical()) else {
            continue;
        };
        let pixels = length.value();
        if pixels == 0.0 || pixels >= least.to_pixels(units.dpi) {
            continue;
        }
        let message = format!(
            "‹{key}› has no unit, and {pixels} pixels are {:.2} mm at {} dpi; add the one that you mean, as in {pixels}{unit} or {pixels}px",
            units.in_mm(pixels),
            units.dpi
        );
        if options.is_typed_for_this_run(key) {
            errors.push(Error::invalid(message));
        } else {
            warnings.add(key, WarningKind::MissingUnit, message);
        }
    }
    warnings
}
