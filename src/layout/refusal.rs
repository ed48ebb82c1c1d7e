//! Finds what keeps a page's text from fitting, by trying the page without each suspect.

use super::context::least_text;
use super::fitting::fits_at_last;
use crate::error::Error;
use crate::figure::Figure;
use crate::options::{Layout, PageSettings};

/// The user chose these sizes, and the art's share gives way to them.
pub(super) const SIZE_OPTIONS: [&str; 4] = ["font-size", "title-size", "logo-size", "margin"];
/// A text of fewer characters cannot be called too long.
const SHORT_TEXT: usize = 24;
/// On a board of up to this many cells a side, one piece takes much of a page.
const COARSE_SIDE: u32 = 16;

/// The typed size without which the text would fit, or the first of several that together keep it from that.
pub(super) fn size_at_fault(figure: &Figure, settings: &PageSettings) -> Option<&'static str> {
    let typed: Vec<&str> = SIZE_OPTIONS.into_iter().filter(|key| settings.is_typed(key)).collect();
    let fits_without = |keys: &[&str]| {
        let mut freer = settings.clone();
        let sizes =
            [&mut freer.font_size, &mut freer.title_size, &mut freer.logo_size, &mut freer.margin];
        for (key, size) in SIZE_OPTIONS.iter().zip(sizes) {
            size.take_if(|_| keys.contains(key));
        }
        freer.typed.retain(|key| !keys.contains(key));
        fits_at_last(figure, &freer)
    };
    let alone = typed.iter().find(|&&key| fits_without(&[key]));
    alone.or_else(|| typed.first().filter(|_| fits_without(&typed))).copied()
}

/// `typed_size` is the one that is [at fault](size_at_fault), if any is.
pub(super) fn refusal(figure: &Figure, settings: &PageSettings, typed_size: Option<&str>) -> Error {
    let fits = |change: &dyn Fn(&mut PageSettings)| {
        let mut changed = settings.clone();
        change(&mut changed);
        fits_at_last(figure, &changed)
    };
    let without_place = |page: &mut PageSettings| {
        page.text_at = None;
        page.typed.retain(|&key| key != "text-at");
    };
    let mut long_texts = settings.text.lengths();
    long_texts.retain(|&(_, length)| length > SHORT_TEXT);
    long_texts.sort_by_key(|&(_, length)| std::cmp::Reverse(length));
    let is_coarse = settings.layout == Layout::Open
        && figure.panels[0].content.view.window.longer_side() <= COARSE_SIDE;

    let message = if let Some(key) = typed_size {
        format!(
            "with this ‹{key}›, the page has no room for all that stands on it; give a smaller ‹+{key}›, a larger size, or less text"
        )
    } else if settings.is_typed("text-at") && fits(&without_place) {
        "at this ‹text-at›, the text would take too much of the page; leave out ‹-text-at›, or give less text".to_owned()
    } else if let Some((key, _)) =
        long_texts.iter().find(|(key, _)| fits(&|page| page.text.remove(key)))
    {
        too_long(key, settings)
    } else if is_coarse {
        "the pieces are too large to open around the text and keep half of the page; give a larger ‹+k›, or ‹+layout=full›".to_owned()
    } else if fits(&|page| page.text.remove("qr")) {
        "the page has no room for the code of ‹qr›; give a larger size, a shorter ‹+link›, or less text".to_owned()
    } else if let Some((key, _)) = long_texts.first() {
        too_long(key, settings)
    } else {
        "the page has no room for the board beside its text and any logos; give a larger size, or leave out some".to_owned()
    };
    Error::invalid(message)
}

fn too_long(key: &str, settings: &PageSettings) -> String {
    let (units, least) = (settings.units, least_text(settings));
    let size = match units.for_print {
        true => format!("{:.0} pt", units.in_points(least)),
        false => format!("{least} px"),
    };
    let cause = match settings.layout {
        Layout::Figure => "it does not fit between the margins".to_owned(),
        _ => format!("even at {size}, the text leaves the tiling too little of it"),
    };
    format!("‹{key}› is too long for this page: {cause}; shorten it, or give a larger size")
}
