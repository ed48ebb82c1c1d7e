//! The pieces of a panel with their lines: as flat cells, or as shapes in a style.

use std::sync::Arc;

use super::pens::Pens;
use super::{PlacedPanel, splits};
use crate::cells::HairlineGrid;
use crate::figure::{BoardColors, PanelPieces};
use crate::layout::Drawn;
use crate::scene::{BARE, ColorIndex, FIRST_SWATCH, GridItem, Item, Mesh, MeshKind, OUTSIDE, Pen};
use crate::styles::{Style, Stylist};
use crate::warning::{WarningKind, Warnings};

/// A middling arm of a graded tiling is one part in this many of the view.
const MIDDLING_ARMS_ACROSS: f64 = 32.0;
/// Among pieces of mixed sizes, the most of an arm that the border takes. An image's detail lies in
/// its smallest pieces, which must keep their colors.
const MOST_GRADED_BORDER: f64 = 0.14;
const MOST_IMAGE_BORDER: f64 = 0.07;
/// Flat cells lie on whole pixels, and would shiver in a zoom. From this many pixels on, their
/// pieces are shapes, which glide.
const LEAST_GLIDING_CELL: f64 = 2.0;

impl PlacedPanel<'_> {
    /// Whether the pieces are drawn as shapes. Warns if they are too small for that.
    pub(super) fn is_shaped(self, warnings: &mut Warnings) -> bool {
        let (style, units) = (self.panel.settings().style, self.page.units);
        if self.panel.content.shot.is_zoom() && !self.panel.is_graded() {
            return !style.is_flat() || self.placement.cell >= LEAST_GLIDING_CELL;
        }
        if style.is_flat() {
            return false;
        }
        if self.panel.has_mixed_sizes() {
            return true;
        }
        let least = style.least_arm(units);
        if self.placement.cell < least {
            let what = if style.style == Style::Solid {
                "‹spacing› and ‹radius›".to_owned()
            } else {
                format!("‹style={}›", style.style)
            };
            let message = format!(
                "cells of {} are too small for {what}, so the pieces are drawn flat; cells need {}, so enlarge the picture, or show fewer pieces with {}",
                units.show(self.placement.cell),
                units.show(least),
                if self.panel.settings().image.is_some() {
                    "‹+max-pieces›"
                } else {
                    "a smaller k, ‹+crop› or ‹+graded›"
                }
            );
            warnings.add(self.cause_of_style(), WarningKind::LeftOut, message);
        }
        self.placement.cell >= least
    }

    /// The size that lines are fitted to: a cell, or in a graded tiling a middling arm.
    pub(super) fn typical_arm(self) -> f64 {
        let middling = self.placement.bounds().size().max_side() / MIDDLING_ARMS_ACROSS;
        if self.panel.has_mixed_sizes() {
            middling.max(self.placement.cell)
        } else {
            self.placement.cell
        }
    }

    fn stylist(self, border: Option<Pen>, colors: &BoardColors) -> Stylist {
        let settings = self.panel.settings();
        let most_border =
            if settings.image.is_some() { MOST_IMAGE_BORDER } else { MOST_GRADED_BORDER };
        Stylist {
            settings: settings.style,
            most_border,
            border,
            placement: self.placement,
            units: self.page.units,
            is_graded: self.panel.has_mixed_sizes(),
            swatch_count: colors.swatch_count(),
            tones: colors.tones.clone(),
            cells: match &self.panel.pieces {
                PanelPieces::Cells(cells) => Some(cells.clone()),
                PanelPieces::Graded(_) => None,
            },
        }
    }

    /// The space between the largest pieces.
    pub(crate) fn widest_spacing(self) -> f64 {
        let cell = self.placement.cell;
        let arm = match &self.panel.pieces {
            PanelPieces::Cells(_) if !self.is_shaped(&mut Warnings::default()) => return 0.0,
            PanelPieces::Cells(_) => cell,
            PanelPieces::Graded(tiles) => {
                tiles.first().map_or(cell, |tile| cell * f64::from(tile.order).exp2())
            }
        };
        self.stylist(None, &self.panel.colors)
            .spacing(arm.min(self.placement.bounds().size().max_side()))
    }

    /// The lines between cells, unless the pieces would cover them all.
    fn hairlines(self, grid: &GridItem, pen: Pen, is_shaped: bool) -> Option<Mesh> {
        let settings = self.panel.settings();
        let follows_borders = settings.grid && is_shaped && !settings.style.covers_cells();
        let shows_in_pieces = settings.grid && settings.style.style == Style::Line;
        let shows_on = |index: ColorIndex| match index {
            OUTSIDE => false,
            FIRST_SWATCH.. if shows_in_pieces && grid.color(index) == self.page.colors.paper() => {
                true
            }
            _ => follows_borders || BARE.contains(&index),
        };
        let indexes = 0..grid.colors.len() as ColorIndex;
        if !indexes.clone().any(|index| shows_on(index) && grid.cells.may_use(index)) {
            return None;
        }
        let edges = HairlineGrid {
            cells: grid.cells.clone(),
            shows_on: indexes.map(shows_on).collect(),
            follows_borders,
        };
        Some(Mesh { edges: Arc::new(edges), order: 0, kind: MeshKind::Hairlines, pen })
    }

    /// `fills` lie over the pieces, and under their lines.
    pub(super) fn draw_board(
        self,
        is_shaped: bool,
        pens: &Pens,
        colors: &BoardColors,
        frame: Option<Item>,
        fills: &[Item],
        drawn: &mut Drawn,
    ) {
        let Self { panel, placement, page } = self;
        let stylist = self.stylist(pens.border, colors);
        if is_shaped {
            stylist.add_warnings(&mut drawn.warnings);
        }
        let cells = match &panel.pieces {
            PanelPieces::Cells(cells) => cells,
            PanelPieces::Graded(tiles) => {
                self.draw_big_pieces(tiles, stylist, colors, fills, &pens.outlines, drawn);
                drawn.items.extend(frame);
                return;
            }
        };
        let grid = GridItem {
            cells: cells.clone(),
            placement,
            colors: colors.table.clone(),
            is_filled: true,
            border: pens.border,
            outlines: pens.outlines.clone(),
        };
        let (split, crossed) = splits::split_and_crossed_tiles(
            &panel.content,
            &grid,
            pens.heaviest,
            panel.settings().outline_shape,
        );
        let hairlines = pens.hairline.and_then(|pen| self.hairlines(&grid, pen, is_shaped));
        drawn.details.hairlines |= hairlines.is_some();
        let items = &mut drawn.items;
        if is_shaped {
            let pieces =
                Item::Mosaic(Box::new(stylist.grid_mosaic(cells.clone(), colors.shades())));
            items.extend(self.shaped_layers(&grid, pieces, hairlines, fills));
            items.extend(frame.into_iter().chain(split));
            if !crossed.is_empty() {
                let lifted = stylist.lifted_mosaic(&crossed, &colors.shades(), page.colors.paper());
                items.push(Item::Mosaic(Box::new(lifted)));
            }
        } else {
            let lifted = splits::lifted(&grid, &crossed);
            items.extend(flat_layers(grid, hairlines, fills));
            items.extend(frame.into_iter().chain(split).chain(lifted));
        }
    }

    /// From the bottom: any cells with their `hairlines`, the `pieces`, the `fills`, and the lines.
    fn shaped_layers(
        self,
        grid: &GridItem,
        pieces: Item,
        hairlines: Option<Mesh>,
        fills: &[Item],
    ) -> Vec<Item> {
        let is_covered = self.panel.settings().style.covers_cells();
        // Shaped pieces bring their own borders, but bare cells and fills do not.
        let needs_borders = is_covered && (!fills.is_empty() || grid.cells.is_partial());
        let lines =
            borders(grid).filter(|_| needs_borders).into_iter().chain(grid.outlines.clone());
        let mut items = Vec::from_iter(layer(grid, is_covered, hairlines));
        items.push(pieces);
        items.extend_from_slice(fills);
        items.extend(layer(grid, false, lines));
        items
    }
}

/// From the bottom: the cells, the `fills`, and the lines.
fn flat_layers(grid: GridItem, hairlines: Option<Mesh>, fills: &[Item]) -> Vec<Item> {
    if hairlines.is_none() && fills.is_empty() {
        return vec![Item::Grid(Box::new(grid))];
    }
    let lines = hairlines.into_iter().chain(borders(&grid)).chain(grid.outlines.clone());
    if fills.is_empty() {
        return Vec::from_iter(layer(&grid, true, lines));
    }
    let mut items = Vec::from_iter(layer(&grid, true, []));
    items.extend_from_slice(fills);
    items.extend(layer(&grid, false, lines));
    items
}

/// The borders of `grid` on their own, so that other things can lie between them and its cells.
fn borders(grid: &GridItem) -> Option<Mesh> {
    grid.border.map(|pen| Mesh {
        edges: grid.cells.clone(),
        order: 0,
        kind: MeshKind::Borders,
        pen,
    })
}

/// `grid` with these `lines` in place of its own; `None` if that leaves nothing to draw.
fn layer(grid: &GridItem, is_filled: bool, lines: impl IntoIterator<Item = Mesh>) -> Option<Item> {
    let outlines = lines.into_iter().collect();
    let item = GridItem { is_filled, border: None, outlines, ..grid.clone() };
    (is_filled || !item.outlines.is_empty()).then(|| Item::Grid(Box::new(item)))
}
