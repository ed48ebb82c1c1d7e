//! The scheme `distance`: a ramp by the number of splits between a piece and the defect, or in
//! other tilings by the straight distance.

use super::{Field, Listing, RAMP_ENDS, Rule, Unlisted, Values};

use crate::coloring::recipe::Recipe;
use crate::coloring::{Class, ColorSettings, Legend, LegendEntry, Palette, SwatchSpec, Touch};
use crate::error::Result;
use crate::tiling::{Board, Cell, Footprint, Piece, PieceList, Triomino, Window};
use crate::words::grouped;

/// The farthest distance covers three quarters of the board, so it stays off the ramp's dark end.
const RAMP_SHARE: f32 = 0.9;
/// Above 1, so that the far distances, which cover nearly all of the board, get the larger steps.
const BEND_EXPONENT: f32 = 1.7;

/// Where distances are measured in a straight line, the ramp has this many steps. They span the
/// second number of halvings of the greatest distance, since anything nearer is a speck.
const GLOW_STEPS: usize = 28;
const GLOW_HALVINGS: f64 = 5.5;
/// Above 1, so that the far distances, which cover most of the board, rise off the dark end.
const GLOW_EXPONENT: f32 = 1.2;
/// The legend shows every step whose number is a multiple of this.
const GLOW_LEGEND_STRIDE: usize = 9;

pub(super) struct Distance;

impl Rule for Distance {
    fn default_palette(&self) -> &'static str {
        "lagoon"
    }

    fn phrase(&self) -> &'static str {
        "by their distance from the defect"
    }

    fn fewest_colors(&self, _: Touch, _: usize) -> (usize, &'static str) {
        RAMP_ENDS
    }

    fn recipe(&self, palette: &Palette, spec: SwatchSpec) -> Recipe {
        if spec.is_graded {
            return Recipe::shades_along_ramp(palette, spec, |at| {
                1.0 - RAMP_SHARE * (1.0 - at).powf(GLOW_EXPONENT)
            });
        }
        Recipe::shades_along_ramp(palette, spec, |at| {
            1.0 - RAMP_SHARE * (1.0 - at).powf(BEND_EXPONENT)
        })
    }

    fn field(
        &self,
        board: Board,
        view: Window,
        settings: &ColorSettings,
    ) -> Result<Box<dyn Field>> {
        let defect = board.defect();
        // With some defect, any window shows any distance.
        let view = if settings.spans_defects { board.extent() } else { view };
        let part_in_view =
            |order: u32| view.intersect(Window::of_block(defect.block(order), order));
        let in_view = (1..=board.k())
            .filter(|&order| part_in_view(order) != part_in_view(order - 1))
            .fold(0, |bits, order| bits | 1 << order);
        Ok(Box::new(Distances { defect, in_view }))
    }

    fn values<'a>(&self, listing: Listing<'a>, classes: usize) -> Result<Values<'a>> {
        Ok(match listing.list {
            PieceList::Graded { board, .. } => from_defect(*board, listing, classes),
            PieceList::Patches(matrix) => {
                let holes = Holes::new(matrix.extent(), matrix.uncovered.holes.clone());
                let middles = matrix.pieces().map(Footprint::middle);
                let in_view = middles.filter(|&cell| listing.view.contains(cell));
                from_holes(holes, in_view, listing.settings, classes)
            }
        })
    }

    fn unlisted_values(&self, unlisted: Unlisted<'_>, classes: usize) -> Option<Values<'static>> {
        let Unlisted { construction, view, settings } = unlisted;
        let (extent, defect) = (construction.extent(), construction.defect());
        // The farthest cell in view is a corner, and the nearest is the center, moved into the view.
        let center = defect.unwrap_or(Cell::new(extent.rows / 2, extent.cols / 2));
        let (first, last) = (view.first, view.last());
        let extremes = [
            Cell::new(center.row.clamp(first.row, last.row), center.col.clamp(first.col, last.col)),
            first,
            last,
            Cell::new(first.row, last.col),
            Cell::new(last.row, first.col),
        ];
        let holes = Holes::new(extent, defect.into_iter().collect());
        Some(from_holes(holes, extremes.into_iter(), settings, classes))
    }
}

fn from_defect<'a>(board: Board, listing: Listing<'a>, classes: usize) -> Values<'a> {
    let Listing { view, settings, movement, .. } = listing;
    let view = if settings.spans_defects { None } else { Some(view) };
    let glow = Glow::new(board.defect(), view, board.extent()).enlarged(movement.zoom_factor());
    let legend = (!movement.is_endless()).then(|| glow.legend(classes));
    let value = move |piece: Triomino| {
        let (elbow, half_arm) = (piece.elbow(), f64::from(piece.arm()) / 2.0);
        glow.step([elbow.row, elbow.col].map(|at| f64::from(at) + half_arm))
    };
    Values { legend, ..Values::new(GLOW_STEPS, value) }
}

/// The cells that distances are measured from.
struct Holes {
    extent: Window,
    cells: Vec<Cell>,
    /// What [`nearest_holes`] gives, if there are several.
    nearest: Vec<u32>,
}

impl Holes {
    fn new(extent: Window, cells: Vec<Cell>) -> Self {
        let nearest = if cells.len() > 1 { nearest_holes(extent, &cells) } else { Vec::new() };
        Self { extent, cells, nearest }
    }

    fn middle(&self) -> [f64; 2] {
        [self.extent.rows, self.extent.cols].map(|side| f64::from(side) / 2.0)
    }

    /// From the nearest hole, or without any from the middle of the board.
    fn distance(&self, cell: Cell) -> f64 {
        let index = self.nearest.get(self.extent.index_of(cell)).map_or(0, |&index| index as usize);
        let from = self.cells.get(index).copied().map_or(self.middle(), center_of);
        let [row, col] = center_of(cell);
        (row - from[0]).hypot(col - from[1])
    }
}

/// By the distance from the `holes`, on a ramp that spans the cells `in_view`.
fn from_holes(
    holes: Holes,
    in_view: impl Iterator<Item = Cell>,
    settings: &ColorSettings,
    classes: usize,
) -> Values<'static> {
    let glow = if settings.spans_defects {
        Glow::new(Cell::default(), None, holes.extent)
    } else {
        let distances = in_view.map(|cell| holes.distance(cell));
        let (least, most) = distances.fold((f64::MAX, 0.0), |(least, most), distance| {
            (distance.min(least), distance.max(most))
        });
        Glow::between(holes.middle(), least.min(most), most)
    };
    let heading = match holes.cells.len() {
        0 => "Cells from the middle",
        1 => "Cells from the defect",
        _ => "Cells from a hole",
    };
    let legend = Some(Legend { heading: heading.into(), ..glow.legend(classes) });
    let value = move |piece: Footprint<'_>| glow.step_at(holes.distance(piece.middle()));
    Values { legend, ..Values::of_patches(GLOW_STEPS, value) }
}

fn center_of(cell: Cell) -> [f64; 2] {
    [cell.row, cell.col].map(|at| f64::from(at) + 0.5)
}

/// For each cell in reading order, the index of the hole that is nearest, or all but nearest. Each
/// cell takes its neighbors' holes where those are nearer, in one pass each way.
fn nearest_holes(extent: Window, holes: &[Cell]) -> Vec<u32> {
    let mut nearest = vec![0; extent.area() as usize];
    (0..).zip(holes).for_each(|(index, &hole)| nearest[extent.index_of(hole)] = index);
    let mut improve = |cell: Cell| {
        let apart = |&index: &u32| {
            let hole = holes[index as usize];
            hole.row.abs_diff(cell.row).pow(2) + hole.col.abs_diff(cell.col).pow(2)
        };
        let around =
            [cell].into_iter().chain(cell.neighbors()).filter(|&cell| extent.contains(cell));
        nearest[extent.index_of(cell)] =
            around.map(|cell| nearest[extent.index_of(cell)]).min_by_key(apart).unwrap_or(0);
    };
    for row in extent.row_range().chain(extent.row_range().rev()) {
        extent
            .col_range()
            .chain(extent.col_range().rev())
            .for_each(|col| improve(Cell::new(row, col)));
    }
    nearest
}

/// A ramp by the logarithm of the straight distance from the defect.
struct Glow {
    /// As a row and a column.
    center: [f64; 2],
    /// The distances at the two ends of the ramp, in cells.
    farthest: f64,
    nearest: f64,
}

impl Glow {
    /// Fitted to `view`, or else to any defect on the board. A view that is far from the defect stays at the
    /// far end, so that the glow is only ever around the defect.
    fn new(defect: Cell, view: Option<Window>, board: Window) -> Self {
        let center = center_of(defect);
        let (view, from) = view.map_or((board, [0.5; 2]), |view| (view, center));
        let spans = [(view.row_range(), from[0]), (view.col_range(), from[1])];
        let [down, across] =
            spans.map(|(span, at)| (at - f64::from(span.start)).max(f64::from(span.end) - at));
        Self::between(center, 0.0, down.hypot(across))
    }

    fn between(center: [f64; 2], nearest: f64, farthest: f64) -> Self {
        let farthest = farthest.max(nearest + 1.0).max(2.0);
        Self { center, farthest, nearest: nearest.max(farthest / GLOW_HALVINGS.exp2()).max(1.0) }
    }

    /// Fitted to a view that a zoom has enlarged, so that the glow stays in its place on the page.
    fn enlarged(self, factor: f64) -> Self {
        let farthest = (self.farthest / factor).max(2.0);
        Self { farthest, nearest: (self.nearest / factor).max(1.0), ..self }
    }

    fn step(&self, [row, col]: [f64; 2]) -> usize {
        self.step_at((row - self.center[0]).hypot(col - self.center[1]))
    }

    fn step_at(&self, distance: f64) -> usize {
        let share = (self.farthest / distance).ln() / (self.farthest / self.nearest).ln();
        (share.clamp(0.0, 1.0) * (GLOW_STEPS - 1) as f64).round() as usize
    }

    fn legend(&self, classes: usize) -> Legend {
        let entry = |step: usize| {
            let share = step as f64 / (GLOW_STEPS - 1) as f64;
            let distance = self.farthest * (self.nearest / self.farthest).powf(share);
            LegendEntry::squares(grouped(distance.round() as u64), vec![step * classes])
        };
        let mut entries: Vec<LegendEntry> =
            (0..GLOW_STEPS).rev().step_by(GLOW_LEGEND_STRIDE).map(entry).collect();
        entries.dedup_by(|a, b| a.name == b.name);
        Legend { heading: "Cells from the defect".into(), entries }
    }
}

/// A cell's distance is the order of the smallest block that holds both it and the defect.
#[derive(Debug)]
struct Distances {
    defect: Cell,
    /// Bit j is set if the view has cells of distance j. Only those get a step of the ramp.
    in_view: u32,
}

impl Distances {
    /// How many of the distances in view are greater than that of `cell`.
    fn rank(&self, cell: Cell) -> usize {
        let differing_bits = (cell.row ^ self.defect.row) | (cell.col ^ self.defect.col);
        let distance = u32::BITS - differing_bits.leading_zeros();
        ((self.in_view >> distance >> 1).count_ones() as usize).min(self.value_count() - 1)
    }
}

impl Field for Distances {
    fn value_count(&self) -> usize {
        self.in_view.count_ones().max(1) as usize
    }

    fn swatch(&self, piece: &Piece, class: Class) -> usize {
        class.shade_of(self.rank(piece.shape().elbow()))
    }

    fn block_context(&self, block: Cell, order: u32) -> Option<u32> {
        Some(self.rank(Window::of_block(block, order).first) as u32)
    }

    fn legend(&self, classes: usize) -> Option<Legend> {
        let distances = (0..u32::BITS).filter(|distance| self.in_view >> distance & 1 == 1);
        let entries: Vec<LegendEntry> = distances
            .zip((0..self.value_count()).rev())
            .map(|(distance, rank)| {
                LegendEntry::squares(distance.to_string(), vec![rank * classes])
            })
            .collect();
        (!entries.is_empty())
            .then_some(Legend { heading: "Splits from the defect".into(), entries })
    }
}
