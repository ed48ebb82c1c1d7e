//! Fits a poster's text to its page. Type shrinks until the art has its share. Where that does not
//! help, a template's own text goes, and then the user is told what is too long.

use std::borrow::Cow;

use kurbo::Size;

use super::context::{Context, PageScale, least_text};
use super::refusal::{SIZE_OPTIONS, refusal, size_at_fault};
use super::{Drawn, centered, full, open, poster};
use crate::error::Result;
use crate::figure::Figure;
use crate::options::{Layout, PageSettings, PageSize, ValueOrigin};
use crate::warning::{WarningKind, Warnings};

/// From one attempt to the next, type and spaces shrink by this factor.
const SHRINKING: f64 = 0.94;
/// A page is tight once an em is down to this share of the least text, which body text has then
/// reached; or once type has shrunk to the second share.
const TIGHT_EM: f64 = 0.8;
const TIGHT_SHRINK: f64 = 0.55;
/// At this share of the least text, the em is the last: smaller spaces would not part the texts.
const LAST_EM: f64 = 0.5;
/// After that, the title alone shrinks to these shares, but never under the other texts.
const TITLE_SHARES: [f64; 5] = [0.8, 0.64, 0.51, 0.41, 0.0];
/// A picture that was given no size doubles at most this often to hold its text.
const DOUBLINGS: usize = 3;

/// One try at a layout.
#[derive(Debug, Clone, Copy)]
pub(super) struct Attempt {
    /// The factor on all sizes that were not typed.
    pub shrink: f64,
    /// A further factor on the title alone.
    pub title_share: f64,
    /// Arrangements that look less good are welcome now.
    pub is_tight: bool,
    /// Nothing can shrink any further.
    pub is_last: bool,
    /// The art must have its share of the page.
    pub keeps_share: bool,
}

impl Attempt {
    const FIRST: Self =
        Self { shrink: 1.0, title_share: 1.0, is_tight: false, is_last: false, keeps_share: true };
}

/// A figure as it was laid out.
pub(super) struct Laid {
    pub drawn: Drawn,
    pub trimmed: Size,
    /// As it was given, or as the layout chose it.
    pub size: PageSize,
}

pub(super) fn lay_out(figure: &Figure, given: &PageSettings) -> Result<Laid> {
    let mut settings = Cow::Borrowed(given);
    let sizes = if given.size_origin == ValueOrigin::Default { 1 + DOUBLINGS } else { 0 };
    for _ in 0..sizes {
        if let Some(laid) = shrinking(figure, &settings, |attempt| attempt.is_tight)? {
            return Ok(laid);
        }
        let doubled = match PageScale::new(figure, &settings).size {
            PageSize::Cell(cell) => PageSize::Cell(2.0 * cell),
            PageSize::Width(width) => PageSize::Width(2.0 * width),
            PageSize::Paper(paper) => PageSize::Paper(2.0 * paper),
        };
        settings.to_mut().size = Some(doubled);
    }
    with_less_text(figure, Cow::Borrowed(given))
}

/// Leaves out what a template has brought, one after the other, until the rest fits.
fn with_less_text(figure: &Figure, mut settings: Cow<'_, PageSettings>) -> Result<Laid> {
    let mut left_out = Warnings::default();
    let mut spare = spare_texts(figure, &settings).into_iter().peekable();
    let mut laid = loop {
        // What comes last is worth the smallest type.
        let is_dear = spare.peek().is_none_or(|&key| key == "title");
        if let Some(laid) = shrinking(figure, &settings, |attempt| attempt.is_tight && !is_dear)? {
            break laid;
        }
        let Some(key) = spare.next() else { break with_less_art(figure, &settings)? };
        settings.to_mut().text.remove(key);
        let message = format!(
            "the page has no room for all text, so it is drawn without the template's ‹{key}›"
        );
        left_out.add(key, WarningKind::LeftOut, message);
    };
    laid.drawn.warnings.append(&left_out);
    Ok(laid)
}

/// The options whose text may be left out, in that order.
fn spare_texts(figure: &Figure, settings: &PageSettings) -> Vec<&'static str> {
    let (text, panels) = (&settings.text, figure.distinct_panels());
    let is_legend_typed = panels.iter().any(|panel| panel.settings().is_typed("legend"));
    let is_title_styled =
        SIZE_OPTIONS.iter().chain(&["title-font"]).any(|key| settings.is_typed(key));
    let texts = [
        ("facts", text.facts),
        ("caption", text.caption.is_some()),
        ("legend", !is_legend_typed && !figure.legends().is_empty()),
        ("title", text.has_stock_title && !is_title_styled),
    ];
    let is_spare = |&(key, is_there): &(&str, bool)| is_there && !settings.is_typed(key);
    let spare = texts.into_iter().filter(is_spare).map(|(key, _)| key);
    spare.filter(|_| settings.layout != Layout::Figure).collect()
}

/// Tries ever smaller type, up to the attempt that `is_enough`. `None` if the text never fits.
fn shrinking(
    figure: &Figure,
    settings: &PageSettings,
    is_enough: impl Fn(Attempt) -> bool,
) -> Result<Option<Laid>> {
    for attempt in attempts(figure, settings) {
        let laid = try_layout(figure, settings, attempt)?;
        if laid.is_some() || is_enough(attempt) {
            return Ok(laid);
        }
    }
    Ok(None)
}

/// There is at least one.
fn attempts(figure: &Figure, settings: &PageSettings) -> Vec<Attempt> {
    if settings.layout == Layout::Figure {
        return vec![Attempt { is_tight: true, is_last: true, ..Attempt::FIRST }];
    }
    let em = settings.font_size.unwrap_or_else(|| PageScale::new(figure, settings).usual_em);
    let in_least_texts = em / least_text(settings);
    let is_least = |shrink: f64| shrink * in_least_texts <= LAST_EM;
    let shrinks =
        std::iter::successors(Some(1.0), |&last| (!is_least(last)).then_some(last * SHRINKING));
    let attempt = |shrink: f64| Attempt {
        shrink,
        is_tight: shrink <= TIGHT_SHRINK || shrink * in_least_texts <= TIGHT_EM,
        ..Attempt::FIRST
    };
    let mut all: Vec<Attempt> = shrinks.map(attempt).collect();
    let least = all[all.len() - 1];
    all.extend(TITLE_SHARES.map(|title_share| Attempt {
        title_share,
        is_last: title_share == 0.0,
        ..least
    }));
    all
}

fn last_attempt(figure: &Figure, settings: &PageSettings) -> Attempt {
    attempts(figure, settings).pop().expect("there is at least one")
}

/// `None` if the text does not fit.
fn try_layout(figure: &Figure, settings: &PageSettings, attempt: Attempt) -> Result<Option<Laid>> {
    let context = Context::new(figure, settings, attempt)?;
    let mut drawn = Drawn::default();
    let trimmed = match settings.layout {
        Layout::Figure => centered::figure(&context, &mut drawn)?,
        Layout::Centered | Layout::Exhibit => centered::poster(&context, &mut drawn)?,
        Layout::Poster => poster::draw(&context, &mut drawn)?,
        Layout::Full => full::draw(&context, &mut drawn)?,
        Layout::Open => open::draw(&context, &mut drawn)?,
    };
    Ok(trimmed.map(|trimmed| Laid { drawn, trimmed, size: context.size }))
}

/// Typed sizes hold at the cost of the art, and so does the text around several boards.
fn with_less_art(figure: &Figure, settings: &PageSettings) -> Result<Laid> {
    let typed = size_at_fault(figure, settings);
    let attempt = Attempt { keeps_share: false, ..last_attempt(figure, settings) };
    let may_lose_share = typed.is_some() || !figure.is_one_board();
    let laid = if may_lose_share { try_layout(figure, settings, attempt)? } else { None };
    let Some(mut laid) = laid else { return Err(refusal(figure, settings, typed)) };
    if let Some(key) = typed.filter(|_| figure.is_one_board()) {
        let message = format!(
            "with this ‹{key}›, the text leaves the tiling little of the page; give a smaller ‹+{key}›, or less text"
        );
        laid.drawn.warnings.add(key, WarningKind::Adjusted, message);
    }
    Ok(laid)
}

/// Whether the text fits once all has shrunk.
pub(super) fn fits_at_last(figure: &Figure, settings: &PageSettings) -> bool {
    let laid = try_layout(figure, settings, last_attempt(figure, settings));
    laid.is_ok_and(|laid| laid.is_some())
}
