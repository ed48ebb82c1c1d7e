//! Gives each piece of any tiling its swatch. That follows from the piece's class, which keeps
//! neighbors apart, and from its value in the scheme.

use std::sync::Arc;

use super::classes::Class;
use super::graph::{self, Graph};
use super::movement::{Movement, Repeats, capped_classes, local_classes};
use super::schemes::{Listing, Scheme};
use super::{ColorSettings, GroupPainter, Legend, Painter, SwatchSpec, Swatches, Touch, neighbors};
use crate::control::Control;
use crate::error::Result;
use crate::tiling::{Board, Construction, PieceList, PieceSet, Tiling, Window};

/// Recipes expect as many classes as the divide-and-conquer tiling has, or more.
const FEWEST_CLASSES: usize = 3;

pub(crate) enum ColoredPieces {
    /// The fast path: no piece is colored until its block is drawn, and blocks repeat.
    Repeating(Board, Painter),
    /// Nor is any piece of a large rectangle.
    Constructed(Arc<Construction>, GroupPainter),
    Listed(PieceList, ListColors),
    /// By an image or a heat map: with the swatch of each entry, their colors, and what those mean.
    Painted(PieceList, Vec<u16>, Arc<Swatches>, Option<Legend>),
}

/// Where the colors that pieces index come from.
#[derive(Debug, Clone)]
pub(crate) enum SwatchSource {
    /// They have yet to be derived from the palette.
    Scheme(SwatchSpec),
    Image(Arc<Swatches>),
}

pub(crate) struct ListColors {
    /// One for each entry of the list. A patch that is no piece gets an arbitrary one.
    pub swatches: Vec<u16>,
    spec: SwatchSpec,
    legend: Option<Legend>,
}

/// A proper coloring of the entries of a list.
pub(super) struct Classes {
    /// `None` if each piece has found its class by itself, or the scheme has no use for it.
    pub graph: Option<Graph>,
    pub of_piece: Vec<u8>,
    pub count: usize,
}

impl ColoredPieces {
    /// The scheme is fitted to the cells of `view`.
    pub(crate) fn new(
        pieces: PieceSet,
        view: Window,
        settings: &ColorSettings,
        movement: Movement,
    ) -> Result<Self> {
        Ok(match pieces {
            PieceSet::Repeating(board) => {
                Self::Repeating(board, Painter::new(board, view, settings)?)
            }
            PieceSet::Constructed(construction) => {
                match GroupPainter::new(&construction, view, settings)? {
                    Some(painter) => Self::Constructed(construction, painter),
                    None => {
                        let list = PieceList::of_construction(&construction);
                        Self::new(PieceSet::Listed(list), view, settings, movement)?
                    }
                }
            }
            PieceSet::Listed(list) => {
                let colors = ListColors::new(Listing { list: &list, view, settings, movement })?;
                Self::Listed(list, colors)
            }
        })
    }

    /// The swatches that the pieces index.
    pub(crate) fn swatches(&self) -> SwatchSource {
        match self {
            Self::Repeating(_, painter) => SwatchSource::Scheme(painter.spec()),
            Self::Constructed(_, painter) => SwatchSource::Scheme(painter.spec()),
            Self::Listed(_, colors) => SwatchSource::Scheme(colors.spec),
            Self::Painted(_, _, swatches, _) => SwatchSource::Image(swatches.clone()),
        }
    }

    pub(crate) fn legend(&self) -> Option<Legend> {
        match self {
            Self::Repeating(_, painter) => painter.legend(),
            Self::Constructed(_, painter) => painter.legend(),
            Self::Listed(_, colors) => colors.legend.clone(),
            Self::Painted(.., legend) => legend.clone(),
        }
    }
}

/// Does the slow part of coloring `tiling` ahead of its pictures, if it has one. Its matrix keeps the result.
pub(crate) fn find_classes(tiling: &Tiling, touch: Touch, control: &Control) -> Result<()> {
    let list = match tiling.piece_set(None, tiling.extent()) {
        PieceSet::Listed(list) => list,
        PieceSet::Constructed(construction) if touch == Touch::Corner => {
            PieceList::of_construction(&construction)
        }
        PieceSet::Constructed(_) | PieceSet::Repeating(_) => return Ok(()),
    };
    Classes::of_list(&list, touch, Scheme::Plain, control).map(drop)
}

impl Classes {
    fn of_graph(graph: Graph, touch: Touch, control: &Control) -> Result<Self> {
        let of_piece = graph::color(&graph, touch == Touch::Edge, control)?;
        Ok(Self::new(Some(graph), of_piece, FEWEST_CLASSES))
    }

    /// Colors the graph of the pieces, unless their matrix has been through that.
    fn of_list(list: &PieceList, touch: Touch, scheme: Scheme, control: &Control) -> Result<Self> {
        let graph = || neighbors::graph(list, touch, control);
        let PieceList::Patches(matrix) = list else {
            return Self::of_graph(graph()?, touch, control);
        };
        let known = &matrix.classes[touch as usize];
        if let Some(of_piece) = known.get() {
            let graph = scheme.rule().needs_graph(of_piece.len()).then(graph);
            return Ok(Self::new(graph.transpose()?, of_piece.clone(), FEWEST_CLASSES));
        }
        let classes = Self::of_graph(graph()?, touch, control)?;
        known.get_or_init(|| classes.of_piece.clone());
        Ok(classes)
    }

    /// It counts no fewer classes than `fewest`.
    pub(super) fn new(graph: Option<Graph>, of_piece: Vec<u8>, fewest: usize) -> Self {
        let used = of_piece.iter().max().map_or(0, |&last| usize::from(last) + 1);
        Self { graph, of_piece, count: used.max(fewest) }
    }
}

impl ListColors {
    /// The frames of an animation take their classes so that the colors stay steady.
    fn new(listing: Listing<'_>) -> Result<Self> {
        let touch = listing.settings.touch;
        match (listing.list, listing.movement) {
            (
                PieceList::Graded { pieces, most_orders_apart: Some(apart), .. },
                Movement::Wander,
            ) => Self::with_classes(listing, local_classes(pieces, *apart, touch)),
            (PieceList::Graded { board, pieces, .. }, Movement::EndlessZoom(_)) => {
                Self::repeating(listing, Repeats::new(*board, listing.view, pieces, touch))
            }
            (list, _) => {
                let ColorSettings { scheme, palette, control, .. } = listing.settings;
                if let PieceList::Graded { pieces, cap: Some(cap), .. } = list {
                    let classes = capped_classes(pieces, *cap, touch);
                    // To color the graph may take fewer.
                    let is_short = palette.colors().len() < classes.count;
                    if palette.is_builtin() || !scheme.uses_own_colors() || !is_short {
                        return Self::with_classes(listing, classes);
                    }
                }
                Self::with_classes(listing, Classes::of_list(list, touch, *scheme, control)?)
            }
        }
    }

    /// Gives each L the swatch of its original.
    fn repeating(listing: Listing<'_>, repeats: Repeats) -> Result<Self> {
        let ColorSettings { touch, control, .. } = listing.settings;
        let classes = Classes::of_graph(repeats.graph, *touch, control)?;
        let mut colors =
            Self::with_classes(Listing { list: &repeats.originals, ..listing }, classes)?;
        colors.swatches = repeats.original_of.iter().map(|&at| colors.swatches[at]).collect();
        // This scheme goes by the place on the page, which repeats by itself.
        if listing.settings.scheme == Scheme::Distance {
            let count = colors.spec.classes;
            let classes: Vec<u8> =
                colors.swatches.iter().map(|&swatch| (usize::from(swatch) % count) as u8).collect();
            colors = Self::with_values(listing, &classes, colors.spec)?;
        }
        Ok(colors)
    }

    fn with_classes(listing: Listing<'_>, mut classes: Classes) -> Result<Self> {
        let ColorSettings { scheme, touch, is_exact, ref palette, .. } = *listing.settings;
        let is_short_of_colors =
            is_exact && scheme == Scheme::Plain && palette.colors().len() < classes.count;
        let mut shares_classes = false;
        if let (PieceList::Graded { pieces, .. }, true) = (listing.list, is_short_of_colors) {
            // Neighbors will share colors anyway, so the classes may as well show the recursion.
            classes.of_piece =
                pieces.iter().map(|piece| Touch::Edge.class(&piece.coarse).index as u8).collect();
            (classes.count, classes.graph, shares_classes) =
                (Touch::Edge.class_count(), None, true);
        }
        let is_graded = listing.list.board().is_some();
        let spec = SwatchSpec {
            scheme,
            touch,
            classes: classes.count,
            values: 1,
            is_graded,
            shares_classes,
        };
        scheme.rule().scatter(&mut classes, listing);
        listing.settings.control.check()?;
        Self::with_values(listing, &classes.of_piece, spec)
    }

    /// Each piece gets its class's shade of the color for its value.
    fn with_values(listing: Listing<'_>, classes: &[u8], spec: SwatchSpec) -> Result<Self> {
        let values = spec.scheme.rule().values(listing, spec.classes)?;
        let swatch = |(index, &class): (usize, &u8)| {
            let value = values.of_entry(listing.list, index);
            Class { index: class.into(), count: spec.classes }.shade_of(value) as u16
        };
        let swatches = classes.iter().enumerate().map(swatch).collect();
        Ok(Self {
            swatches,
            spec: SwatchSpec { values: values.count, ..spec },
            legend: values.legend,
        })
    }
}
