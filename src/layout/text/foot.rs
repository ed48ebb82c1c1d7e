//! The foot of a page: the facts, the link with its code, and the credit and the logos.

use kurbo::Rect;

use super::voice::Voice;
use super::{facts, logos, qr};
use crate::error::Result;
use crate::layout::context::Context;
use crate::layout::stack::Stack;
use crate::scene::{Anchor, Item};
use crate::text::{TextStyle, Wrap};

/// In ems: the space between things that stand side by side, and between the link and the credit.
const BESIDE: f64 = 2.2;
const ABOVE_CREDIT: f64 = 0.6;
/// In ems of the credit: it stands beside a logo or a code only with lines of this length.
const LEAST_CREDIT_WIDTH: f64 = 16.0;

pub(super) fn foot(context: &Context<'_>, voice: &Voice, width: f64) -> Result<Stack> {
    let mut stack = facts::facts(context, voice, width)?;
    let (mut signed, beside_code) = signature(context, voice, width, 0.0)?;
    if beside_code > 0.0 && context.page.text.link.as_ref().is_some_and(|link| link.has_code) {
        let (matched, beside_now) = signature(context, voice, width, beside_code)?;
        if beside_now == beside_code {
            signed = matched;
        }
    }
    stack.add(voice.between_paragraphs * context.em, signed);
    Ok(stack)
}

/// Where text is set flush left and there is room, the code stands at the right, and beside it a
/// single logo. Otherwise all stand under each other. It also returns the height of what stands left
/// of the code, which the code matches if it is told that as `beside_code`.
fn signature(
    context: &Context<'_>,
    voice: &Voice,
    width: f64,
    beside_code: f64,
) -> Result<(Stack, f64)> {
    let (gap, beside) = (voice.between_paragraphs * context.em, BESIDE * context.em);
    let mut stack = Stack::new(width, voice.anchor);
    let host = match &context.page.logos[..] {
        [single] => Some(logos::host(context, single, width)),
        _ => None,
    };
    let marks: Vec<Stack> = host.into_iter().chain(qr::code(context, beside_code)?).collect();
    let left_over = width - marks.iter().map(|mark| mark.width + beside).sum::<f64>();
    let least = least_width_of_words(context, voice)?;
    if voice.anchor == Anchor::Middle || left_over < least || least == 0.0 {
        stack.flow(gap, beside, marks);
        stack.add(gap / 2.0, words(context, voice, width)?);
        stack.add(gap, logos::with_partners(context, width, voice.anchor));
        return Ok((stack, 0.0));
    }

    let mut left = words(context, voice, left_over)?;
    let logos_beside = logos::with_partners(context, left_over, voice.anchor);
    let logos_below = logos::with_partners(context, width, voice.anchor);
    let stand_beside = !logos_beside.overflows() && logos_beside.height <= logos_below.height;
    let below = if stand_beside {
        left.add(gap, logos_beside);
        None
    } else {
        Some(logos_below)
    };
    let beside_code = left.height;
    let row = [left].into_iter().chain(marks).collect();
    stack.add(0.0, Stack::spaced(row, beside, 1.0, voice.anchor));
    below.into_iter().for_each(|logos| stack.add(gap, logos));
    Ok((stack, beside_code))
}

/// 0 if there are none.
fn least_width_of_words(context: &Context<'_>, voice: &Voice) -> Result<f64> {
    let (text, credit) = (&context.page.text, context.style(voice.credit));
    let of_link = text.link.as_ref().map(|link| link_style(context, voice).width(&link.text));
    let of_credit = text.credit.as_ref().map(|text| credit.width(text));
    let of_credit = of_credit.transpose()?.unwrap_or(0.0).min(LEAST_CREDIT_WIDTH * credit.size);
    Ok(of_link.transpose()?.unwrap_or(0.0).max(of_credit))
}

/// Whether an address that is short enough to type needs more than one line of that `width`.
pub(super) fn breaks_link(context: &Context<'_>, voice: &Voice, width: f64) -> Result<bool> {
    const MOST_CHARS: usize = 32;
    let link =
        context.page.text.link.as_ref().filter(|link| link.text.chars().count() <= MOST_CHARS);
    let style = TextStyle { size: context.style(voice.entry).size, ..link_style(context, voice) };
    link.map_or(Ok(false), |link| Ok(style.width(&link.text)? > width))
}

/// A dollar sign in an address begins no formula.
fn link_style<'a>(context: &Context<'a>, voice: &Voice) -> TextStyle<'a> {
    TextStyle { has_math: false, ..context.style(voice.link) }
}

/// The link, and under it the credit.
fn words(context: &Context<'_>, voice: &Voice, width: f64) -> Result<Stack> {
    let text = &context.page.text;
    let mut stack = Stack::new(width, voice.anchor);
    if let Some(link) = &text.link {
        // A break in an address misleads, so it first shrinks to the size of ordinary text.
        let mut style = link_style(context, voice);
        if style.width(&link.text)? > width {
            style.size = context.style(voice.entry).size;
        }
        stack.text(0.0, Some(&link.text), style, Wrap::Heading)?;
        let area = stack.items().iter().map(Item::bounds).reduce(|all, line| all.union(line));
        let live = |address: &String| Item::Link(area.unwrap_or(Rect::ZERO), address.clone());
        stack.overlay(link.address.as_ref().map(live));
    }
    let style = context.style(voice.credit);
    stack.text(ABOVE_CREDIT * context.em, text.credit.as_deref(), style, Wrap::Balance)?;
    Ok(stack)
}
