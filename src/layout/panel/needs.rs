//! How large the cells must be for all that a panel's options ask for.

use super::outlines::LEAST_SQUARE;
use super::pens::{LEAST_BORDERS_PER_CELL, LEAST_RULED_CELL};
use super::{LEAST_MARKED_CELL, PlacedPanel};
use crate::layout::Need;
use crate::options::{Outlines, PanelSettings};
use crate::styles::FeatureSize;

/// Details look right at this many times the size at which they just show.
const EASE: f64 = 1.4;
/// For lines between all pieces it takes more.
const EASE_OF_LINES: f64 = 2.0;
/// An outline must be this many times narrower than the squares that it goes around.
const LINES_PER_SQUARE: f64 = 6.0;

impl PlacedPanel<'_> {
    /// The option that makes the pieces more than flat cells: a typed one, if any is.
    pub(super) fn cause_of_style(self) -> &'static str {
        let is_typed = |key: &&str| self.panel.settings().is_typed(key);
        ["style", "spacing", "radius"].into_iter().find(is_typed).unwrap_or("style")
    }

    /// Whether a grid was asked for, and the pieces leave some of it to see.
    pub(super) fn shows_grid(self) -> bool {
        let PanelSettings { grid, style, .. } = self.panel.settings();
        *grid && (self.panel.has_bare_cells() || style.is_line_art() || !style.covers_cells())
    }

    /// Those of the labels depend on their text, and are found as they are set.
    pub(super) fn needs(self) -> Vec<Need> {
        let Self { panel, placement, page } = self;
        let (settings, units) = (panel.settings(), page.units);
        let mut needs = Vec::new();
        let mut add = |option: &'static str, cell: f64, ease: f64| {
            needs.push(Need::new(option, cell / placement.cell, ease))
        };
        // Its smallest pieces are meant to be lost.
        if panel.has_mixed_sizes() {
            return needs;
        }
        let lines = LEAST_BORDERS_PER_CELL * units.line(0.0);
        if settings.style.is_line_art() {
            add("style", lines, EASE_OF_LINES);
        } else if panel.colors.needs_parting && !settings.style.has_spacing() {
            add("exact-colors", lines, EASE_OF_LINES);
        }
        // A zoom shows the rest once it is near enough.
        if panel.content.shot.is_zoom() {
            return needs;
        }
        if !settings.style.is_flat() {
            add(self.cause_of_style(), settings.style.least_arm(units), EASE);
        }
        for (option, size) in
            [("spacing", settings.style.spacing), ("radius", settings.style.radius)]
        {
            if let Some(FeatureSize::Pixels(pixels)) = size {
                add(option, 2.0 * pixels, EASE);
            }
        }
        if let Some(width) = settings.border {
            add("border", LEAST_BORDERS_PER_CELL * width, EASE_OF_LINES);
        }
        if self.shows_grid() {
            add("grid", units.least(LEAST_RULED_CELL), EASE);
        }
        if panel.colors.mark.is_some() && settings.is_typed("defect-mark") {
            add("defect-mark", units.least(LEAST_MARKED_CELL), EASE);
        }
        if let (Some(Outlines::Levels(levels)), Some(board)) =
            (settings.active_outlines(), panel.content.tiling.recursion())
        {
            let side = units.least(LEAST_SQUARE).max(LINES_PER_SQUARE * units.line(0.0));
            add("outlines", side / f64::from(board.k().saturating_sub(levels)).exp2(), EASE);
        }
        needs
    }
}
