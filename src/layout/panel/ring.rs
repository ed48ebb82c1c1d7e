//! The ring around the defect, and the room that it takes beside the board.

use kurbo::{Insets, Point, Rect, Shape as _};

use super::{MARKED_FAULTS, PlacedPanel};
use crate::coloring::Color;
use crate::figure::Panel;
use crate::options::BLURRING_SIDE;
use crate::scene::{Item, Placement, Shape, grow, ring_path};
use crate::tiling::{Cell, Window};
use crate::warning::{WarningKind, Warnings};

/// The ring clears the cell's corners, and on a large board its diameter is a thirteenth of the side.
const LEAST_RADIUS: f64 = 1.15;
const RADII_PER_BOARD: f64 = 26.0;
/// The radius is this many times half the ring's width. The halo is twice as wide as the ring.
const HALF_WIDTHS_PER_RADIUS: f64 = 13.0;

/// The same for a ring that nobody asked for. It fits into the usual margin.
const SMALL_RADII_PER_BOARD: f64 = 84.0;
const SMALL_HALF_WIDTHS_PER_RADIUS: f64 = 8.0;

/// What vector editors call the outer band.
const HALO: &str = "halo";

/// In cells.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ring {
    radius: f64,
    half_width: f64,
}

impl Ring {
    /// The ring that `--locate` asks for, in that view.
    pub(super) fn usual(view: Window) -> Self {
        let radius = LEAST_RADIUS.max(f64::from(view.longer_side()) / RADII_PER_BOARD);
        Self { radius, half_width: radius / HALF_WIDTHS_PER_RADIUS }
    }

    /// The ring that the defect has if it lies in `view`, which is the panel's or a part of that.
    fn of(panel: &Panel, view: Window) -> Option<Self> {
        let (settings, content) = (panel.settings(), &panel.content);
        if settings.locate {
            return (view.longer_side() > 2).then(|| Self::usual(view));
        }
        let is_lost = content.view.window.longer_side() >= BLURRING_SIDE
            && content.tiling.defect().is_some()
            && !content.shot.is_zoom();
        let radius = f64::from(content.view.window.longer_side()) / SMALL_RADII_PER_BOARD;
        let small = Self { radius, half_width: radius / SMALL_HALF_WIDTHS_PER_RADIUS };
        // Among a step's outlines, that one would be lost too.
        let ring = if content.is_proof_step { Self::usual(view) } else { small };
        (settings.locates_if_lost && is_lost).then_some(ring)
    }

    /// From its center to the outside of its halo.
    fn reach(self) -> f64 {
        self.radius + 2.0 * self.half_width
    }

    /// A dark ring in a light halo, so that it shows on any color.
    pub(super) fn items(self, cell: Cell, placement: Placement) -> [Item; 2] {
        let center = placement.cell_rect(cell).center();
        let [radius, half_width] =
            [self.radius, self.half_width].map(|cells| cells * placement.cell);
        let band = |half_width: f64| ring_path(center, radius - half_width, radius + half_width);
        [
            Item::Shape(Shape::filled(HALO, band(2.0 * half_width), Color::WHITE)),
            Item::Shape(Shape::filled("ring", band(half_width), Color::INK)),
        ]
    }
}

/// How many cells the ring may reach past each side of the board. It is the same wherever the defect
/// lies, so that the board keeps its place from one picture of a gallery or an animation to the next.
pub(crate) fn ring_room(panel: &Panel) -> f64 {
    Ring::of(panel, panel.content.view.window)
        .map_or(0.0, |ring| ring.reach() + ring.half_width - 0.5)
}

/// Warns if a ring among `items` reaches past the `page`, where typed values left no room for it.
pub(crate) fn warn_if_ring_is_cut(items: &[Item], page: Rect, warnings: &mut Warnings) {
    let is_cut = |item: &Item| matches!(item, Item::Shape(shape) if shape.name == HALO && !grow(page, 0.5).contains_rect(shape.path.bounding_box()));
    if items.iter().any(is_cut) {
        warnings.add("locate", WarningKind::Adjusted, "the edge of the page cuts the ring of ‹locate›; give a wider ‹+margin›, another ‹+layout›, or a ‹+defect› farther in");
    }
}

impl PlacedPanel<'_> {
    /// Each ring, with the cell that it goes around.
    pub(super) fn rings(self) -> Vec<(Ring, Cell)> {
        let (tiling, window) = (&self.panel.content.tiling, self.placement.window());
        let Some(ring) = Ring::of(self.panel, window) else { return Vec::new() };
        // Without a defect, every hole is as much of interest as the others.
        let is_ringed = |&hole: &Cell| {
            window.contains(hole) && tiling.defect().is_none_or(|defect| hole == defect)
        };
        let rings = tiling.holes().filter(is_ringed).take(MARKED_FAULTS).map(|hole| (ring, hole));
        rings.filter(|&ring| self.panel.settings().locate || !self.page_cuts(ring)).collect()
    }

    fn bounds_of(self, (ring, cell): (Ring, Cell)) -> Rect {
        grow(self.placement.cell_rect(cell), (ring.reach() - 0.5) * self.placement.cell)
    }

    /// Only a tiling that covers the page leaves no room beside the board.
    fn page_cuts(self, ring: (Ring, Cell)) -> bool {
        self.page.layout.covers_page()
            && !self.placement.bounds().contains_rect(self.bounds_of(ring))
    }

    /// How far the rings reach past each side of the board.
    pub(crate) fn ring_overhang(self) -> Insets {
        let Self { panel, placement, page } = self;
        if !page.has_ring_room {
            return Insets::ZERO;
        }
        // What stands beside the board must not jump from frame to frame.
        if !panel.content.shot.is_still() {
            return Insets::uniform(
                ring_room(panel) * placement.cell / panel.content.shot.enlargement(),
            );
        }

        let bounds = placement.bounds();
        self.rings()
            .into_iter()
            .map(|ring| self.bounds_of(ring))
            .fold(bounds, |all, ring| all.union(ring))
            - bounds
    }

    /// Whether one of `rings` comes within `distance` of `point`.
    pub(super) fn crosses(self, rings: &[(Ring, Cell)], point: Point, distance: f64) -> bool {
        rings.iter().any(|&(ring, cell)| {
            let from_center =
                self.placement.cell_rect(cell).center().distance(point) / self.placement.cell;
            (from_center - ring.radius).abs()
                < 2.0 * ring.half_width + distance / self.placement.cell
        })
    }
}
