//! Draws one panel at a known size: the board, its frame, and whatever lies on it.

mod axes;
mod big_pieces;
mod board;
mod frame;
mod labels;
mod landmarks;
mod marks;
mod needs;
mod outlines;
mod pens;
mod ring;
mod splits;

pub(crate) use axes::{axes_room, draw_axes};
pub(crate) use frame::Frame;
use labels::Ground;
use pens::Pens;
pub(crate) use ring::{ring_room, warn_if_ring_is_cut};

use super::Drawn;
use crate::error::Result;
use crate::figure::Panel;
use crate::options::{DefectMark, PageSettings};
use crate::scene::{Item, LeastSize, Placement};
use crate::tiling::Origin;

/// In smaller cells, a cross or hatching on the defect would be a smudge, so it is solid.
const LEAST_MARKED_CELL: LeastSize = LeastSize { pixels: 6.0, points: 2.0 };
/// The most faults that get a mark, and holes a ring. All of them are colored.
const MARKED_FAULTS: usize = 1000;

/// A panel and where it goes. The placement's view may differ from the panel's own, as an inset's does.
#[derive(Clone, Copy)]
pub(crate) struct PlacedPanel<'a> {
    pub panel: &'a Panel,
    pub placement: Placement,
    pub page: &'a PageSettings,
}

impl PlacedPanel<'_> {
    pub(super) fn draw(self, frame: Frame, drawn: &mut Drawn) -> Result<()> {
        self.draw_with_fills(frame, &[], drawn)
    }

    /// `fills` lie over the pieces, and under their lines, marks and labels.
    pub(super) fn draw_with_fills(
        self,
        frame: Frame,
        fills: &[Item],
        drawn: &mut Drawn,
    ) -> Result<()> {
        let Self { panel, placement, page } = self;
        let (settings, window) = (panel.settings(), placement.window());
        drawn.needs.extend(self.needs());
        let is_shaped = self.is_shaped(&mut drawn.warnings);
        let mut pens = Pens::new(self, is_shaped, &mut drawn.warnings);
        if frame == Frame::Enlargement {
            pens.outlines.clear();
        }
        drawn.details.style |= is_shaped;
        drawn.details.outlines |= !pens.outlines.is_empty();
        drawn.details.borders |= pens.border.is_some();
        drawn.details.bare_cells |= panel.has_bare_cells();
        drawn.details.split |= panel.content.split.is_some();
        drawn.details.inset |= frame == Frame::Enlargement;
        let colors = if panel.colors.mark.is_some()
            && placement.cell < page.units.least(LEAST_MARKED_CELL)
        {
            panel.colors_with_solid_defect()?
        } else {
            panel.colors.clone()
        };
        let tiling = &panel.content.tiling;
        let holes = || tiling.holes().filter(|&hole| window.contains(hole));
        let has_notches = settings.defect_mark == DefectMark::Empty && window.area() > 1;
        let frame_lines = pens.frame.map(|pen| frame.lines(self, has_notches, pen, pens.border));
        self.draw_board(is_shaped, &pens, &colors, frame_lines, fills, drawn);
        if let Some(color) = colors.mark {
            for hole in holes() {
                drawn.details.defect_mark = true;
                drawn.items.push(marks::defect(
                    settings.defect_mark,
                    hole,
                    placement,
                    pens.border,
                    color,
                ));
            }
        }
        if let Some(matrix) = tiling.faulty_matrix() {
            for fault in matrix.faults(Origin(0)).take(MARKED_FAULTS) {
                if window.contains(fault.cell()) {
                    drawn.items.extend(marks::fault(fault.cell(), placement));
                }
            }
        }
        if frame != Frame::Enlargement {
            drawn.items.push(landmarks::chart(self));
        }
        let rings = if frame == Frame::Enlargement { Vec::new() } else { self.rings() };
        drawn.details.ring |= !rings.is_empty();
        drawn.items.extend(rings.iter().flat_map(|&(ring, cell)| ring.items(cell, placement)));
        labels::draw(self, Ground { is_shaped, border: pens.border, rings: &rings }, drawn)
    }
}
