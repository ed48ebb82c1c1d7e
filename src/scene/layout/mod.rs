//! Arranges the boards and the text on a page.

mod boards;
mod centered;
mod full;
mod legend;
mod poster;
mod press;
mod stack;

use super::draft::Draft;
use super::model::PrintBoxes;
use super::{Item, Layout};
use crate::error::{Error, Result};
use boards::Boards;

/// Print shops may trim this much off any side.
const SAFE_MM: f64 = 5.0;

/// A finished arrangement.
pub(super) struct Page {
    pub width: f64,
    pub height: f64,
    pub items: Vec<Item>,
    pub boxes: Option<PrintBoxes>,
}

/// The three ways to give the size, in pixels.
#[derive(Debug, Clone, Copy)]
enum Size {
    Cell(f64),
    Width(f64),
    Paper(f64, f64),
}

/// What every layout starts from.
struct Brief<'a> {
    draft: &'a Draft<'a>,
    boards: Boards<'a>,
    size: Size,
    /// The size of ordinary text.
    font: f64,
    /// The shorter side of the page, or an estimate of it.
    scale: f64,
    title: Option<&'a str>,
    caption: Option<&'a str>,
}

pub(super) fn page(draft: &Draft<'_>) -> Result<Page> {
    let (options, units) = (&draft.options, draft.units);
    let layout = options.layout.unwrap_or(Layout::Figure);
    let size = size(draft)?;
    let scale = match size {
        Size::Cell(cell) => {
            cell * f64::from(draft.subject.view.cols) * f64::from(draft.subject.grid().1)
        }
        Size::Width(width) => width,
        Size::Paper(width, height) => width.min(height),
    };
    let font = match options.font_size.map(|size| units.of(size)) {
        Some(0.0) => return Err(Error::invalid("--font-size is 0; give a size such as 8pt")),
        Some(size) => size,
        None if layout != Layout::Figure => scale / 62.0,
        None if units.on_grid => (scale / 56.0).max(14.0),
        None => (scale / 72.0).max(units.points(8.0)),
    };
    let [title, caption] = [&options.title, &options.caption]
        .map(|text| text.as_deref().filter(|text| !text.trim().is_empty()));
    let brief =
        Brief { draft, boards: Boards::new(draft, font)?, size, font, scale, title, caption };
    let page = match layout {
        Layout::Figure | Layout::Centered => centered::page(&brief, layout == Layout::Centered)?,
        Layout::Poster => poster::page(&brief)?,
        Layout::Full => full::page(&brief)?,
    };
    let mut page = press::finish(page, draft);
    // Text is crisper with its baseline between two rows of pixels.
    for item in &mut page.items {
        if let Item::Text(text) = item {
            text.at.y = units.snap(text.at.y);
        }
    }
    Ok(page)
}

fn size(draft: &Draft<'_>) -> Result<Size> {
    let (options, units) = (&draft.options, draft.units);
    let positive = |key: &str, pixels: f64| {
        if pixels > 0.0 {
            Ok(pixels)
        } else {
            Err(Error::invalid(format!(
                "--{key} is too small to hold anything; give a larger size, such as 512 or 89mm"
            )))
        }
    };
    if let Some(sides) = units.paper(options) {
        let [width, height] = sides.map(|side| positive("paper", units.snap(side)));
        return Ok(Size::Paper(width?, height?));
    }
    if let Some(width) = options.width {
        return positive("width", units.snap(units.of(width))).map(Size::Width);
    }
    if let Some(cell) = options.cell {
        return positive("cell", units.of(cell)).map(Size::Cell);
    }
    // About a thousand pixels across, and more once the pieces would get too small to see.
    const CELLS: [f64; 11] = [128.0, 128.0, 96.0, 64.0, 48.0, 32.0, 16.0, 10.0, 8.0, 4.0, 2.0];
    let (view, (rows, cols)) = (draft.subject.view, draft.subject.grid());
    let across =
        (u64::from(view.rows) * u64::from(rows)).max(u64::from(view.cols) * u64::from(cols));
    Ok(Size::Cell(CELLS.get(across.next_power_of_two().ilog2() as usize).copied().unwrap_or(1.0)))
}

impl Brief<'_> {
    /// Whether there is text besides that on and around the boards.
    fn has_text(&self) -> bool {
        self.title.is_some()
            || self.caption.is_some()
            || self.draft.key.is_some()
            || !self.draft.subject.facts.is_empty()
    }

    /// The margin: as given, or else `natural`. On paper it keeps text clear of the knife.
    fn margin(&self, natural: f64) -> f64 {
        let (options, units) = (&self.draft.options, self.draft.units);
        let given = options.margin.map(|margin| units.of(margin));
        let is_trimmed = !units.on_grid && options.paper.is_some();
        let safe = if is_trimmed && (self.has_text() || options.axes == Some(true)) {
            SAFE_MM * units.dpi / 25.4
        } else {
            0.0
        };
        if given.is_some_and(|given| given < safe * 0.999) {
            self.draft.warn("text must stay 5 mm inside the trimmed page, so the margin is 5 mm; to run the tiling off the edges, use --layout full");
        }
        units.snap(given.unwrap_or(natural)).max(safe)
    }

    /// The width within the margins.
    fn inside(&self, width: f64, margin: f64) -> Result<f64> {
        if width > 2.0 * margin {
            return Ok(width - 2.0 * margin);
        }
        let show = |length| self.draft.units.show(length);
        Err(Error::invalid(format!(
            "margins of {} leave no room on a page {} across; give a --margin under {}",
            show(margin),
            show(width),
            show(width / 2.0)
        )))
    }

    /// The facts in one line, or long ones each in its own.
    fn facts_line(&self) -> Option<String> {
        const LINE_CHARS: usize = 90;
        // Lines break between facts only.
        let joined =
            |(name, value): &(&str, String)| format!("{name}: {value}").replace(' ', "\u{a0}");
        let facts: Vec<String> = self.draft.subject.facts.iter().map(joined).collect();
        let is_long = facts.iter().map(|fact| fact.chars().count()).sum::<usize>() > LINE_CHARS;
        (!facts.is_empty()).then(|| facts.join(if is_long { "\n" } else { "\u{a0}\u{a0}·  " }))
    }
}
