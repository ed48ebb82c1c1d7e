//! The scheme `orientation`: one hue for each of the four gaps.

use super::{Field, Listing, Rule, Unlisted, Values};
use crate::coloring::color::Color;
use crate::coloring::recipe::Recipe;
use crate::coloring::{Class, ColorSettings, Legend, LegendEntry, Palette, SwatchSpec, Touch};
use crate::error::Result;
use crate::tiling::{Board, Cell, Footprint, Gap, Piece, PieceList, TileKind, Tiles, Window};
use crate::words::Keyword;

pub(super) struct Orientation;

impl Rule for Orientation {
    fn default_palette(&self) -> &'static str {
        "kiln"
    }

    fn phrase(&self) -> &'static str {
        "by their orientation"
    }

    fn fewest_colors(&self, _: Touch, _: usize) -> (usize, &'static str) {
        (Gap::ALL.len(), "one for each way that a piece can turn")
    }

    fn recipe(&self, palette: &Palette, spec: SwatchSpec) -> Recipe {
        Recipe::shades_of(palette.pick(Gap::ALL.len()), palette, spec)
    }

    /// With fewer than four colors, opposite gaps share one, which keeps the diagonals.
    fn exact_colors(&self, palette: &Palette, spec: SwatchSpec) -> Vec<Color> {
        let by_gap = match *palette.colors() {
            [a, b] => vec![a, b, b, a],
            [a, b, c] => vec![a, b, c, a],
            _ => palette.pick(Gap::ALL.len()),
        };
        (0..Gap::ALL.len() * spec.classes).map(|swatch| by_gap[swatch / spec.classes]).collect()
    }

    fn field(&self, _: Board, _: Window, _: &ColorSettings) -> Result<Box<dyn Field>> {
        Ok(Box::new(Gaps))
    }

    fn values<'a>(&self, listing: Listing<'a>, classes: usize) -> Result<Values<'a>> {
        if let PieceList::Patches(matrix) = listing.list
            && matrix.tiles() != Tiles::L
        {
            return Ok(of_other_tiles(matrix.tiles(), classes));
        }
        Ok(of_ls(classes))
    }

    fn unlisted_values(&self, _: Unlisted<'_>, classes: usize) -> Option<Values<'static>> {
        Some(of_ls(classes))
    }
}

fn of_ls<'a>(classes: usize) -> Values<'a> {
    let values = Values::new(Gap::ALL.len(), |piece| piece.gap() as usize);
    Values { legend: Gaps.legend(classes), ..values }
}

/// Straight pieces lie across or down. Dominoes alone have two hues for each, by the color of their
/// first cell on a chessboard, as is usual for Aztec diamonds. Any other shapes take the hues in turn.
fn of_other_tiles<'a>(tiles: Tiles, classes: usize) -> Values<'a> {
    if !tiles.kinds().all(|kind| matches!(kind, TileKind::I | TileKind::Domino)) {
        return Values::of_patches(Gap::ALL.len(), |piece| piece.shape_index() % Gap::ALL.len());
    }
    let hues = if tiles == Tiles::only(TileKind::Domino) { 2 } else { 1 };
    let value = move |piece: Footprint<'_>| {
        let bounds = piece.bounds();
        hues * usize::from(bounds.rows > 1) + bounds.first.parity() as usize % hues
    };
    let entry = |(way, name): (usize, &str)| {
        let swatches = (0..hues).map(|hue| (way * hues + hue) * classes);
        LegendEntry::squares(name.to_owned(), swatches.collect())
    };
    let entries = ["across", "down"].into_iter().enumerate().map(entry).collect();
    let legend = Some(Legend { heading: "Direction".into(), entries });
    Values { legend, ..Values::of_patches(Gap::ALL.len(), value) }
}

#[derive(Debug)]
struct Gaps;

impl Field for Gaps {
    fn value_count(&self) -> usize {
        Gap::ALL.len()
    }

    fn swatch(&self, piece: &Piece, class: Class) -> usize {
        class.shade_of(piece.gap() as usize)
    }

    fn block_context(&self, _: Cell, _: u32) -> Option<u32> {
        Some(0)
    }

    fn legend(&self, classes: usize) -> Option<Legend> {
        let entry = |&gap: &Gap| LegendEntry {
            name: gap.word().replace('-', " "),
            swatches: vec![gap as usize * classes],
            gap: Some(gap),
        };
        Some(Legend { heading: "Gap".into(), entries: Gap::ALL.iter().map(entry).collect() })
    }
}
