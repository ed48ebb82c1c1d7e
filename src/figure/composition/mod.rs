//! Panels that differ, with their headings and annotations: what a figure file or a comparison shows.
//!
//! Places are in a panel's own cells, from the top left of what it shows.

mod annotation;
mod area;
mod graph;
mod tree;

use std::collections::BTreeSet;
use std::sync::Arc;

pub(crate) use annotation::{Annotation, AnnotationKind, MarkShape, Side, Spot, SpotKind, Target};
pub(crate) use area::Area;
pub(crate) use graph::NeighborGraph;
use kurbo::Size;
pub(crate) use tree::RecursionTree;

use super::{Figure, Panel, describe};
use crate::error::{Error, Result};
use crate::limits;
use crate::options::Command;
use crate::words::counted;

/// The alt text tells of no more panels than this.
const DESCRIBED_PANELS: usize = 16;

#[derive(Debug, Clone)]
pub(crate) struct Composition {
    /// In reading order.
    pub slots: Arc<[Slot]>,
    /// The number of slots in each row.
    pub rows: Vec<usize>,
    /// The columns line up. Otherwise each row is centered by itself.
    pub is_grid: bool,
    /// The space between slots in pixels; `None` fits it to the text.
    pub gap: Option<f64>,
    /// What comes with a later step takes its room, and is not drawn.
    pub last_step: u32,
}

/// One place in the rows, and all that belongs to it.
#[derive(Debug)]
pub(crate) struct Slot {
    pub body: Body,
    /// The size of the body in its own cells, and that of such a cell in the page's cells.
    pub size: Size,
    pub scale: f64,
    /// The text above it, and that below it.
    pub heading: Option<String>,
    pub caption: Option<String>,
    pub annotations: Vec<Annotation>,
    /// It appears with this step, as the figure is built up.
    pub step: u32,
}

/// Each `panel` is an index into the figure's panels.
#[derive(Debug)]
pub(crate) enum Body {
    Board {
        panel: usize,
        graph: Option<NeighborGraph>,
    },
    Tree {
        panel: usize,
        tree: RecursionTree,
    },
    /// `width` is in pixels, if it was given.
    Text {
        text: String,
        width: Option<f64>,
    },
}

impl Composition {
    pub(crate) fn slots_by_row(&self) -> impl Iterator<Item = std::ops::Range<usize>> + '_ {
        self.rows.iter().scan(0, |next, &count| Some(std::mem::replace(next, *next + count)..*next))
    }

    /// About how many of the page's cells fit across all bodies, and down them.
    pub(crate) fn cell_count(&self) -> Size {
        let mut count = Size::ZERO;
        for row in self.slots_by_row() {
            let sizes = || self.slots[row.clone()].iter().map(|slot| slot.size * slot.scale);
            count.width = count.width.max(sizes().map(|size| size.width).sum());
            count.height += sizes().map(|size| size.height).fold(0.0, f64::max);
        }
        count
    }
}

impl Figure {
    /// There is at least one of `panels`. `command` gives the figure again.
    pub(crate) fn composed(panels: Vec<Panel>, composition: Composition, command: Command) -> Self {
        let mut sentences = Vec::new();
        if composition.slots.len() > 1 {
            sentences.push(format!("{}.", counted(composition.slots.len() as u64, "panel")));
        }
        for slot in composition.slots.iter().take(DESCRIBED_PANELS) {
            sentences
                .extend(slot.heading.iter().chain(&slot.caption).map(|text| format!("{text}:")));
            sentences.push(describe_body(&slot.body, &panels));
        }
        let facts: Vec<_> = panels.iter().map(describe::panel_facts).collect();
        let mut figure = Self::of(panels);
        figure.facts.retain(|fact| facts.iter().all(|own| own.contains(fact)));
        if composition.slots.len() > 1 {
            figure.title = "Triomino tilings".to_owned();
        }
        Self { description: sentences.join(" "), command, composition: Some(composition), ..figure }
    }

    /// One figure for each step of its composition, with all that has appeared by then.
    pub(crate) fn built_up(self) -> Result<Vec<Self>> {
        let Some(composition) = &self.composition else { return Ok(vec![self]) };
        let of_annotations = composition
            .slots
            .iter()
            .flat_map(|slot| &slot.annotations)
            .map(|annotation| annotation.step);
        let steps: BTreeSet<u32> =
            composition.slots.iter().map(|slot| slot.step).chain(of_annotations).collect();
        if steps.len() > limits::PANELS {
            return Err(Error::limit(format!(
                "‹pages› would make {} pages, and the limit is {}; let several parts share a `step`",
                steps.len(),
                limits::PANELS
            )));
        }
        let page = |last_step: u32| Self {
            composition: Some(Composition { last_step, ..composition.clone() }),
            ..self.clone()
        };
        Ok(steps.into_iter().map(page).collect())
    }
}

fn describe_body(body: &Body, panels: &[Panel]) -> String {
    match body {
        Body::Board { panel, graph } => {
            let panel = &panels[*panel];
            let board = describe::picture(
                &panel.content.tiling,
                panel.content.view.window,
                panel.settings(),
            );
            if graph.is_some() {
                board + " The graph of neighbors lies over the pieces."
            } else {
                board
            }
        }
        Body::Tree { tree, .. } => format!(
            "The tree of the recursion, with {}.",
            counted(tree.nodes.len() as u64, "piece")
        ),
        Body::Text { text, .. } => text.clone(),
    }
}
