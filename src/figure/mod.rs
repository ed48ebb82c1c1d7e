//! What a picture shows, before it has a size: colored panels in rows and columns, and words
//! about them. No paper.

mod appearance;
mod colors;
pub(crate) mod composition;
mod defect_color;
mod describe;
mod motion;
mod panel;
mod sheet;
mod steps;

use std::sync::Arc;

pub(crate) use appearance::Appearance;
pub(crate) use colors::BoardColors;
use composition::Composition;

pub(crate) use motion::Storyboard;
pub use motion::{Motion, MotionPath};
pub(crate) use panel::{Heading, Panel, PanelContent, PanelPieces};
pub use sheet::ContactSheet;
pub(crate) use sheet::{CellOnPaper, Member, SheetBoard, SheetContent, SheetPage};

pub use steps::{StepBy, Steps};
pub(crate) use steps::{columns, emphasis_of_level};

use crate::coloring::Legend;
use crate::error::Result;
use crate::options::Command;
use crate::tiling::Tiling;
use crate::warning::{WarningKind, Warnings};

#[derive(Debug, Clone)]
pub(crate) struct Figure {
    /// At least one.
    pub panels: Vec<Panel>,
    /// The file's title, unless the page has one.
    pub title: String,
    /// The alt text, without what depends on the size.
    pub description: String,
    pub facts: Vec<Fact>,
    /// The command that gives this figure, without the drawing options.
    pub command: Command,
    /// It may become a frame of a video.
    pub is_frame: bool,
    /// Present if it is a page of a contact sheet.
    pub sheet: Option<SheetPage>,
    /// Present if it comes from a figure file or is a comparison. It then places the panels.
    pub composition: Option<Composition>,
}

/// One of the things that `--facts` states.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Fact {
    pub name: &'static str,
    pub value: String,
}

/// A legend, the colors that its swatches index, and the boards that have it, counted from 1.
pub(crate) struct SharedLegend<'a> {
    pub legend: &'a Legend,
    pub colors: &'a BoardColors,
    pub boards: Vec<u32>,
}

impl Figure {
    /// One board, as `render` draws it.
    pub(crate) fn single(tiling: Tiling, appearance: &Arc<Appearance>) -> Result<Self> {
        let content = PanelContent::new(tiling, &appearance.settings)?;
        Ok(Self::of(vec![Panel::new(content, appearance)?]))
    }

    /// These panels, of which there is at least one, with words about the first.
    pub(crate) fn of(panels: Vec<Panel>) -> Self {
        let PanelContent { tiling, view, .. } = &panels[0].content;
        let settings = panels[0].settings();
        let (command, title) = match tiling.heat() {
            Some(_) => (
                Command::new("count").with_switch("each-defect", true),
                "Tilings for each defect".to_owned(),
            ),
            None => (Command::new("render"), describe::title(tiling)),
        };
        Self {
            title,
            description: describe::picture(tiling, view.window, settings),
            facts: describe::panel_facts(&panels[0]),
            command: command.with_all(tiling.arguments(settings.origin)),
            is_frame: false,
            sheet: None,
            composition: None,
            panels,
        }
    }

    /// Whether it has one board, and no place for another.
    pub(crate) fn is_one_board(&self) -> bool {
        self.panels.len() == 1
            && self.composition.is_none()
            && self.sheet.as_ref().is_none_or(|sheet| sheet.grid.area() == 1)
    }

    /// The first panel, and in a composition all: each may have other settings than the rest.
    pub(crate) fn distinct_panels(&self) -> &[Panel] {
        if self.composition.is_some() { &self.panels } else { &self.panels[..1] }
    }

    /// The legends that differ.
    pub(crate) fn legends(&self) -> Vec<SharedLegend<'_>> {
        let swatches = |colors: &BoardColors| {
            (0..colors.swatch_count()).map(|swatch| colors.swatch(swatch)).collect::<Vec<_>>()
        };
        let mut legends: Vec<SharedLegend<'_>> = Vec::new();
        for (number, Panel { legend, colors, .. }) in (1..).zip(self.distinct_panels()) {
            let Some(legend) = legend else { continue };
            let same = legends.iter_mut().find(|other| {
                other.legend.heading == legend.heading && swatches(other.colors) == swatches(colors)
            });
            match same {
                Some(same) => same.boards.push(number),
                None => legends.push(SharedLegend { legend, colors, boards: vec![number] }),
            }
        }
        legends
    }

    /// What is amiss at any size.
    pub(crate) fn warnings(&self) -> Warnings {
        let mut warnings = Warnings::default();
        self.panels.iter().for_each(|panel| panel.add_warnings(&mut warnings));
        let wants_ring = self.panels.iter().any(|panel| panel.settings().locate);
        if wants_ring && self.panels.iter().all(|panel| panel.defect_in_view().is_none()) {
            warnings.add("locate", WarningKind::NoEffect, "no defect is in view, so ‹locate› draws no ring; move the window with ‹+crop›, or leave out ‹-locate›");
        }
        warnings
    }

    /// The alt text, once the layout has found which details are large enough to draw.
    pub(crate) fn description_with(&self, details: DrawnDetails) -> String {
        if self.composition.as_ref().is_some_and(|composition| composition.slots.len() > 1) {
            return self.description.clone();
        }
        let has_counts = self.panels[0].content.tiling.heat().is_some();
        self.description.clone()
            + &describe::details(self.panels[0].settings(), details, has_counts)
    }
}

/// Which of the details that were asked for turned out large enough to draw.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct DrawnDetails {
    pub labels: bool,
    pub outlines: bool,
    pub borders: bool,
    pub hairlines: bool,
    pub bare_cells: bool,
    /// The pieces are shapes, not flat cells.
    pub style: bool,
    /// The smallest pieces of a graded tiling are too small for the style, or for their labels.
    pub has_flat_pieces: bool,
    pub has_unlabeled_pieces: bool,
    pub ring: bool,
    pub inset: bool,
    /// The split that a step of the proof shows.
    pub split: bool,
    /// A cross or hatching on the defect.
    pub defect_mark: bool,
    /// Text that lies within the tiling, on a plate or in a clearing.
    pub text_within: bool,
}
