//! Colors a large rectangle without listing its pieces. Only the graph of its
//! [groups](Construction) is colored, which grows with its sides and not with its area.

use std::fmt;

use super::classes::Class;
use super::graph::{self, Graph};
use super::pieces::Classes;
use super::schemes::{Unlisted, Values};
use super::{ColorSettings, Legend, SwatchSpec, Touch};
use crate::error::Result;
use crate::tiling::{Construction, LShape, Window};

/// With more, it is worth coloring the graph of all pieces, which nearly always takes no more.
const MOST_CLASSES: usize = 4;

/// A scheme fitted to the part of a constructed rectangle that is in view.
pub(crate) struct GroupPainter {
    spec: SwatchSpec,
    class_of_group: Vec<u8>,
    values: Values<'static>,
}

impl GroupPainter {
    /// `None` if the pieces must be listed. Those of one group may touch at a corner, for instance.
    pub(super) fn new(
        construction: &Construction,
        view: Window,
        settings: &ColorSettings,
    ) -> Result<Option<Self>> {
        let ColorSettings { scheme, touch, ref control, .. } = *settings;
        if touch != Touch::Edge {
            return Ok(None);
        }
        let graph = graph_of(construction);
        let mut colors = with_lattice_first(graph::color(&graph, false, control)?);
        // A fourth color stands out, so only the pieces that need it keep it.
        for loose in Construction::LATTICE_GROUPS..colors.len() {
            colors[loose] = graph.colors_around(loose, &colors).trailing_ones() as u8;
        }
        let classes = Classes::new(None, colors, Construction::LATTICE_GROUPS);
        let unlisted = Unlisted { construction, view, settings };
        let values = scheme.rule().unlisted_values(unlisted, classes.count);
        Ok(values.filter(|_| classes.count <= MOST_CLASSES).map(|values| {
            let spec = SwatchSpec {
                scheme,
                touch,
                classes: classes.count,
                values: values.count,
                is_graded: false,
                shares_classes: false,
            };
            Self { spec, class_of_group: classes.of_piece, values }
        }))
    }

    pub(super) fn spec(&self) -> SwatchSpec {
        self.spec
    }

    pub(super) fn legend(&self) -> Option<Legend> {
        self.values.legend.clone()
    }

    #[inline]
    pub(crate) fn swatch(&self, piece: LShape, group: usize) -> u16 {
        let class = Class { index: self.class_of_group[group].into(), count: self.spec.classes };
        class.shade_of(self.values.of_l(piece)) as u16
    }
}

impl fmt::Debug for GroupPainter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GroupPainter").field("spec", &self.spec).finish_non_exhaustive()
    }
}

/// One vertex a group, with an edge wherever pieces of two groups share one.
fn graph_of(construction: &Construction) -> Graph {
    let mut of_lattice = [vec![1, 2], vec![0, 2], vec![0, 1]];
    let mut of_loose = Vec::new();
    for (own, piece) in (Construction::LATTICE_GROUPS..).zip(construction.loose_pieces()) {
        let beside = piece.cells().map(|cell| cell.neighbors());
        let mut around = Vec::new();
        let near = piece.square().grown(construction.extent());
        construction.for_each_piece_near(near, |other, group| {
            let touches = || other.cells().iter().any(|cell| beside.as_flattened().contains(cell));
            if group != own && !around.contains(&(group as u32)) && touches() {
                around.push(group as u32);
                if let Some(list) = of_lattice.get_mut(group) {
                    list.push(own as u32);
                }
            }
        });
        of_loose.push(around);
    }
    let mut graph = Graph::default();
    of_lattice.iter().chain(&of_loose).for_each(|around| graph.push(around));
    graph
}

/// Renames the colors, so that the groups of the lattice have the classes that the same pieces have
/// in the divide-and-conquer tiling.
fn with_lattice_first(mut colors: Vec<u8>) -> Vec<u8> {
    let mut order: Vec<u8> = Vec::new();
    for color in &mut colors {
        let class = order.iter().position(|known| known == color).unwrap_or_else(|| {
            order.push(*color);
            order.len() - 1
        });
        *color = class as u8;
    }
    colors
}
