//! Places a figure and its text on a page, which gives a scene. No formats.

mod arrangement;
mod beside;
mod centered;
mod composed;
mod context;
mod cover;
mod fitting;
mod full;
mod inset;
mod open;
mod panel;
mod plan;
mod poster;
mod press;
mod refusal;
mod sheet;
#[cfg(feature = "cli")]
mod specimen;
mod split;
mod stack;
mod text;
mod typography;

use fitting::Laid;
pub(crate) use full::DEFECT_CLEARANCE;
use kurbo::{Rect, Size};
#[cfg(feature = "cli")]
pub(crate) use specimen::specimen;
pub(crate) use split::split;

use crate::error::Result;
use crate::figure::{DrawnDetails, Figure, Panel};
use crate::options::{PageSettings, PageSize};
use crate::scene::{Item, Metadata, Scene, Text};
use crate::warning::{WarningKind, Warnings};

/// A figure on its page.
#[derive(Debug)]
pub(crate) struct Page {
    pub scene: Scene,
    pub warnings: Warnings,
    pub details: DrawnDetails,
    /// As it was given, or as the layout chose it.
    pub size: PageSize,
    pub needs: Vec<Need>,
    /// What was drawn in place of the figure's one panel, if pieces of that gave way to text.
    pub cleared: Option<Panel>,
}

/// By what factor the picture must grow for an option to show. It may be under 1.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Need {
    pub option: &'static str,
    /// For it to show at all, and for it to show well.
    pub least: f64,
    pub ample: f64,
}

impl Need {
    fn new(option: &'static str, least: f64, ease: f64) -> Self {
        Self { option, least, ample: least * ease }
    }
}

/// What a layout has drawn so far, and what it found on the way.
#[derive(Default)]
struct Drawn {
    items: Vec<Item>,
    warnings: Warnings,
    /// The cells of all panels that got labels.
    labeled_cells: u64,
    needs: Vec<Need>,
    details: DrawnDetails,
    cleared: Option<Panel>,
}

impl Drawn {
    /// Lays a sheet of the page's color over `area`. Labels that it would cut are left out.
    fn cover(&mut self, area: Rect, settings: &PageSettings) {
        let is_under = |text: &Text| {
            let start = text.start();
            area.overlaps(Rect::new(start.x, start.y - text.size, start.x + text.width(), start.y))
        };
        self.items.retain(|item| !item.as_text().is_some_and(is_under));
        self.items.push(Item::Fill(area, settings.colors.paper()));
    }
}

/// Draws no cell, so it is quick at any size.
pub(crate) fn page(figure: &Figure, settings: &PageSettings) -> Result<Page> {
    let Laid { mut drawn, trimmed, size: given_size } = fitting::lay_out(figure, settings)?;
    let found = std::mem::replace(&mut drawn.warnings, settings.warnings.clone());
    drawn.warnings.append(&figure.warnings());
    drawn.warnings.append(&found);
    if trimmed.height > settings.max_height + 0.5 {
        let show = |length| settings.units.show(length);
        let message = format!(
            "the picture is {} high, which is over the ‹max-height› of {}; give its size as ‹+width›, so that it can shrink",
            show(trimmed.height),
            show(settings.max_height)
        );
        drawn.warnings.add("max-height", WarningKind::NoEffect, message);
    }
    panel::warn_if_ring_is_cut(&drawn.items, trimmed.to_rect(), &mut drawn.warnings);
    text::warn_if_coarse(&drawn.items, settings, &mut drawn.warnings);
    let trimmed = if figure.is_frame { with_even_sides(trimmed, settings) } else { trimmed };
    let Drawn { mut items, warnings, details, needs, cleared, .. } = drawn;
    let (size, boxes) = press::add_bleed_and_marks(trimmed, settings, &mut items);
    // Text is crisper with its baseline between two rows of pixels.
    for item in &mut items {
        if let Item::Text(text) = item {
            text.at.y = settings.units.snap(text.at.y);
        }
        text::snap_to_pixels(item, settings.units);
    }

    let metadata = Metadata {
        title: settings.text.title.as_ref().unwrap_or(&figure.title).clone(),
        description: settings.alt.clone().unwrap_or_else(|| figure.description_with(details)),
        settings: format!("# {}\n{}", figure.command, settings.template),
    };
    let scene = Scene {
        is_see_through: settings.is_see_through,
        width: size.width,
        height: size.height,
        units: settings.units,
        background: settings.colors.background,
        items,
        boxes,
        metadata,
    };
    Ok(Page { scene, warnings, details, size: given_size, needs, cleared })
}

/// Adds a pixel to each side that is odd, unless the user gave it. H.264 takes only even sides.
fn with_even_sides(page: Size, settings: &PageSettings) -> Size {
    let around = 2.0 * press::room_around(settings);
    let even = |side: f64| side + (side + around).round() % 2.0;
    match settings.size {
        Some(PageSize::Paper(_)) => page,
        Some(PageSize::Width(_)) => Size::new(page.width, even(page.height)),
        Some(PageSize::Cell(_)) | None => Size::new(even(page.width), even(page.height)),
    }
}
