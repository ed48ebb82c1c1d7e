//! The text of a page, set for a given width. Every layout has the same parts, in a voice of its own.

mod event;
mod facts;
mod foot;
mod legend;
mod logos;
mod qr;
pub(super) mod voice;

pub(super) use logos::warn_if_coarse;
pub(super) use qr::snap_to_pixels;
use voice::Voice;

use super::context::Context;
use super::fitting::Attempt;
use super::stack::Stack;
use super::typography::{BODY, HALF_STEP_DOWN, SCALE};
use crate::error::Result;
use crate::scene::Anchor;
use crate::text::{TextStyle, Wrap};

/// In ems: lines of a caption that are any longer are hard to read, and so are any shorter
/// than the next two, of which the second is for a tight page.
const LONGEST_LINE: f64 = 41.0;
const SHORTEST_LINES: [f64; 2] = [11.0, 7.5];
/// In ems: about the space before the first letter of a line of small text.
const USUAL_BEARING: f64 = 0.12;
/// For its length alone, a title shrinks no further than to this many times the size of a date.
const LEAST_TITLE: f64 = 1.25;

/// All text, in the three parts that a layout may set apart.
pub(super) struct TextBlock {
    /// The title, the subtitle, the date and the place.
    pub head: Stack,
    /// The caption, the sections and the legend.
    pub body: Stack,
    /// The facts, the link, the credit and the logos.
    pub foot: Stack,
    /// An address of a usual length has not the room for one line.
    breaks_link: bool,
    /// The space above the body, and above the foot.
    gaps: [f64; 2],
}

impl TextBlock {
    pub(super) fn new(context: &Context<'_>, voice: &Voice, width: f64) -> Result<Self> {
        Self::with_widths(context, voice, [width; 3])
    }

    /// Each part has a width of its own.
    pub(super) fn with_widths(
        context: &Context<'_>,
        voice: &Voice,
        widths: [f64; 3],
    ) -> Result<Self> {
        let [head_width, body_width, foot_width] = widths.map(|width| width.max(f64::EPSILON));
        let voice = &voice.for_text(&context.page.text);
        let (sections, pitch) = event::sections(context, voice, body_width)?;
        Ok(Self {
            head: head(context, voice, head_width, pitch)?,
            body: body(context, voice, sections)?,
            foot: foot::foot(context, voice, foot_width)?,
            breaks_link: foot::breaks_link(context, voice, foot_width)?,
            gaps: [voice.between_paragraphs, voice.above_foot].map(|ems| ems * context.em),
        })
    }

    /// The same, but with a foot that is only as wide as the other parts turn out, or as it must be.
    pub(super) fn snug(context: &Context<'_>, voice: &Voice, width: f64) -> Result<Self> {
        /// In ems.
        const LEAST_FOOT: f64 = 28.0;
        let loose = Self::new(context, voice, width)?;
        let used = loose.head.text_width.max(loose.body.text_width).max(LEAST_FOOT * context.em);
        let foot = foot::foot(context, &voice.for_text(&context.page.text), used.min(width))?;
        let is_no_worse = !foot.overflows() && foot.height <= loose.foot.height;
        Ok(if is_no_worse { Self { foot, ..loose } } else { loose })
    }

    /// The parts side by side, for a band that is `width` wide; `None` if they do not fit so.
    pub(super) fn spread(
        context: &Context<'_>,
        voice: &Voice,
        width: f64,
    ) -> Result<Option<Stack>> {
        /// In ems.
        const GUTTER: f64 = 4.0;
        let Self { head, body, foot, .. } = Self::new(context, voice, width)?;
        // A foot is small, and needs less than the other parts.
        let shares = [(head.height, 1.0), (body.height, 1.0), (foot.height, 0.7)];
        let shares = shares.map(|(height, share)| if height > 0.0 { share } else { 0.0 });
        let count = shares.iter().filter(|&&share| share > 0.0).count();
        let gutter = GUTTER * context.em;
        let unit = (width - gutter * (count as f64 - 1.0)) / shares.iter().sum::<f64>();
        let block = Self::with_widths(context, voice, shares.map(|share| share * unit))?;
        if count < 2 || !block.is_sound(context) {
            return Ok(None);
        }
        let mut columns = vec![block.head, block.body, block.foot];
        columns.retain(|part| part.height > 0.0);
        let anchor = voice.for_text(&context.page.text).anchor;
        let mut band = Stack::new(width, anchor);
        band.add(0.0, Stack::spaced(columns, gutter, 0.0, anchor));
        Ok(Some(band))
    }

    /// Whether nothing sticks out, and no text is squeezed while a smaller size is left to try.
    pub(super) fn is_sound(&self, context: &Context<'_>) -> bool {
        let Attempt { is_last, is_tight, .. } = context.attempt;
        let least = if is_last { 0.0 } else { SHORTEST_LINES[usize::from(is_tight)] };
        let least = least * context.style(BODY).size;
        (is_tight || !self.breaks_link)
            && [&self.head, &self.body, &self.foot]
                .into_iter()
                .all(|part| part.height == 0.0 || (!part.overflows() && part.width >= least))
    }

    /// The head with the body under it, and the foot.
    pub(super) fn upper_and_foot(self) -> (Stack, Stack) {
        let Self { mut head, body, foot, gaps, .. } = self;
        head.add(gaps[0], body);
        (head, foot)
    }

    /// The head, and the body with the foot under it.
    /// The foot moves down to make those two `least_height` high.
    pub(super) fn head_and_lower(self, least_height: f64) -> (Stack, Stack) {
        let Self { head, body, foot, gaps, .. } = self;
        let body = over_foot(body, gaps[1], foot, least_height);
        (head, body)
    }

    /// All parts, one under the other. The foot moves down to make that `least_height` high.
    pub(super) fn column(self, least_height: f64) -> Stack {
        let least_gap = self.gaps[1];
        let (upper, foot) = self.upper_and_foot();
        over_foot(upper, least_gap, foot, least_height)
    }

    /// That of all parts one under the other, with no space to spare.
    pub(super) fn height(&self) -> f64 {
        let under = |above: f64, gap: f64, part: &Stack| match (above, part.height) {
            (0.0, height) | (height, 0.0) => height,
            _ => above + gap + part.height,
        };
        under(under(self.head.height, self.gaps[0], &self.body), self.gaps[1], &self.foot)
    }
}

fn over_foot(mut upper: Stack, least_gap: f64, foot: Stack, least_height: f64) -> Stack {
    if foot.height > 0.0 {
        upper.height = upper.height_with(least_gap).max(least_height - foot.height);
        upper.add(0.0, foot);
    }
    upper
}

/// The columns of the sections are `pitch` apart.
fn head(context: &Context<'_>, voice: &Voice, width: f64, pitch: Option<f64>) -> Result<Stack> {
    let (text, em) = (&context.page.text, context.em);
    let mut stack = Stack::new(width, voice.anchor);
    if let Some(title) = &text.title {
        stack.title(title, title_style(context, voice, title, width)?)?;
        stack.align_ink(USUAL_BEARING * em);
    }
    if let Some(subtitle) = &text.subtitle {
        let style = context.unbroken(context.style(voice.subtitle), subtitle, width)?;
        stack.text(voice.above_subtitle * em, Some(subtitle), style, Wrap::Balance)?;
    }
    stack.add(voice.between_paragraphs * em, event::date_and_place(context, voice, width, pitch)?);
    Ok(stack)
}

/// Unless its size was given, a title shrinks until no word is cut and its lines fit into their room.
fn title_style<'a>(
    context: &Context<'a>,
    voice: &Voice,
    title: &str,
    width: f64,
) -> Result<TextStyle<'a>> {
    let page = context.page;
    let mut style = voice.title.on(page, context.title_em);
    if let Some(fonts) = &page.title_fonts {
        // Tighter spacing was chosen for the built-in font.
        style = TextStyle { fonts, tracking: style.tracking.max(0.0), ..style };
    }
    let above_date = LEAST_TITLE * context.style(voice.date).size;
    match page.title_size {
        Some(size) if page.is_typed("title-size") => return Ok(TextStyle { size, ..style }),
        Some(size) => style.size = size * context.attempt.shrink,
        None if !context.is_poster() => {}
        None => {
            let room = voice.title_lines * style.size;
            while style.size > above_date
                && style.wrap(title, width, Wrap::Heading)?.len() as f64 * style.size > room
            {
                style.size *= HALF_STEP_DOWN;
            }
            style.size = style.size.max(above_date);
        }
    }
    let least = above_date.min(style.size).max(context.least_text);
    style.size = least.max(style.size * context.attempt.title_share);
    context.unbroken(style, title, width)
}

fn body(context: &Context<'_>, voice: &Voice, sections: Stack) -> Result<Stack> {
    let (width, gap) = (sections.width, voice.between_paragraphs * context.em);
    let mut stack = Stack::new(width, voice.anchor);
    let legend = || legend::legend(context, context.style(BODY), width, voice.anchor);
    // Centered text stands right under the board, which the legend explains.
    let is_centered = voice.anchor == Anchor::Middle;
    if is_centered {
        stack.add(gap, legend()?);
    }
    if let Some(heading) = context.plate_heading() {
        stack.text(gap, Some(heading), context.style(voice.link), Wrap::Balance)?;
    }
    let style = context.style(voice.caption);
    let longest = if context.is_poster() {
        LONGEST_LINE * context.em.max(style.size / SCALE[2])
    } else {
        width
    };
    let mut caption = Stack::new(width.min(longest), voice.anchor);
    caption.text(0.0, context.page.text.caption.as_deref(), style, Wrap::Balance)?;
    stack.add(gap, caption);
    stack.add(gap, sections);
    if !is_centered {
        stack.add(gap, legend()?);
    }
    Ok(stack)
}
