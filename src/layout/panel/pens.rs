//! How wide the lines of a board are, and which of them are large enough to draw.

use super::PlacedPanel;
use super::outlines::outlines;
use crate::options::Layout;
use crate::scene::{HAIRLINE_POINTS, LeastSize, Mesh, Pen};
use crate::warning::{WarningKind, Warnings};

/// In smaller cells, borders would darken the picture, so there are none by default. Viewers
/// thicken hairlines when they show a whole poster, so there they vanish sooner.
const LEAST_BORDERED_CELL: LeastSize = LeastSize { pixels: 10.0, points: 5.0 };
const LEAST_BORDERED_POSTER_CELL: LeastSize = LeastSize { pixels: 20.0, points: 16.0 };
/// A cell is this many borders wide. In large cells the border grows only with the cell's square
/// root: a cell of one inch is the second number of borders wide.
const BORDERS_PER_CELL: f64 = 28.0;
const BORDERS_PER_INCH_CELL: f64 = 36.0;

/// A border that alone parts the pieces is wider: a cell is this many of it.
const PARTING_BORDERS_PER_CELL: f64 = 14.0;
const LINE_ART_BORDERS_PER_CELL: f64 = 22.0;
/// A cell that is fewer borders wide shows more of them than of its color.
pub(super) const LEAST_BORDERS_PER_CELL: f64 = 4.0;
/// A template's border gives way in a cell that is fewer of them wide.
const TEMPLATE_BORDERS_PER_CELL: f64 = 6.0;
/// A cell is this many of the grid's hairlines wide, and none is wider than this share of the border.
const HAIRLINES_PER_CELL: f64 = 48.0;
const HAIRLINE_SHARE: f64 = 0.7;
/// In smaller cells, hairlines would gray the board.
pub(super) const LEAST_RULED_CELL: LeastSize = LeastSize { pixels: 6.0, points: 2.5 };
/// The heaviest outline is about 1% of the board's width, and at least three borders wide.
const OUTLINES_PER_BOARD: f64 = 105.0;
const BORDERS_PER_OUTLINE: f64 = 3.0;
/// It is at most a third of a cell, unless cells are so tiny that it would then be thinner than
/// one part in this many of the board.
const OUTLINES_PER_CELL: f64 = 3.0;
const THINNEST_OUTLINES_PER_BOARD: f64 = 150.0;
/// A template's may be this many times as wide as that.
const TEMPLATE_OUTLINE_EXCESS: f64 = 3.0;
pub(super) struct Pens {
    pub border: Option<Pen>,
    /// That of the lines between cells.
    pub hairline: Option<Pen>,
    /// From the finest to the heaviest.
    pub outlines: Vec<Mesh>,
    /// That of the first split, whether or not it is drawn.
    pub heaviest: Pen,
    pub frame: Option<Pen>,
}

impl Pens {
    pub(super) fn new(placed: PlacedPanel<'_>, is_shaped: bool, warnings: &mut Warnings) -> Self {
        let PlacedPanel { panel, placement, page } = placed;
        let mut border_width = border_width(placed, is_shaped, warnings);
        let style = panel.settings().style;
        let space_parts_pieces = is_shaped && style.has_spacing() && !style.is_line_art();
        if panel.colors.needs_parting && border_width == 0.0 && !space_parts_pieces {
            border_width = parting_width(placed, warnings);
        }
        if panel.colors.blends_with_page && border_width == 0.0 {
            border_width = width_against_page(placed, warnings);
        }
        let border =
            (border_width > 0.0).then_some(Pen { width: border_width, color: panel.colors.border });
        let span = f64::from(placement.window().longer_side()) * placement.cell;
        let widest = (placement.cell / OUTLINES_PER_CELL).max(span / THINNEST_OUTLINES_PER_BOARD);
        let natural =
            (span / OUTLINES_PER_BOARD).max(BORDERS_PER_OUTLINE * border_width).min(widest);
        let suits = |&width: &f64| {
            panel.settings().is_typed("outline-width") || width <= TEMPLATE_OUTLINE_EXCESS * widest
        };
        let mut width = panel
            .settings()
            .outline_width
            .filter(suits)
            .unwrap_or_else(|| page.units.line(natural));
        // The largest squares that get a line are at most half as wide as the view.
        let is_used = panel.content.outlines.is_some() || panel.content.split.is_some();
        let square = span
            .min(f64::from(1u32 << placement.window().order().saturating_sub(1)) * placement.cell);
        if is_used && width > square / 2.0 {
            let message = format!(
                "an outline of {} would cover most of a square of {}, so the outlines are left out; give a thinner ‹+outline-width› or larger cells",
                page.units.show(width),
                page.units.show(square)
            );
            warnings.add("outline-width", WarningKind::LeftOut, message);
            width = 0.0;
        }
        let heaviest = Pen { width, color: panel.colors.outline };
        let outlines = outlines(placed, heaviest, border_width, warnings);
        let frame = match outlines.last() {
            // The steps of a proof all have one frame, with outlines or without.
            Some(mesh) if !panel.content.is_proof_step => Some(mesh.pen),
            // Pieces that stand apart have their borders around themselves.
            _ if is_shaped && !style.covers_cells() => None,
            _ => border,
        };
        Self { border, hairline: hairline(placed, border, warnings), outlines, heaviest, frame }
    }
}

fn hairline(placed: PlacedPanel<'_>, border: Option<Pen>, warnings: &mut Warnings) -> Option<Pen> {
    let (units, cell, settings) =
        (placed.page.units, placed.placement.cell, placed.panel.settings());
    if !settings.rules_bare_cells || placed.panel.is_graded() {
        return None;
    }
    if cell < units.least(LEAST_RULED_CELL) {
        if placed.shows_grid() {
            warnings.add("grid", WarningKind::LeftOut, "the cells are too small for ‹grid›, so it is left out; enlarge the picture, or show fewer cells with ‹+crop›");
        }
        return None;
    }
    let widest = border.map_or(f64::INFINITY, |pen| HAIRLINE_SHARE * pen.width);
    Some(Pen {
        width: units.line(widest.min(cell / HAIRLINES_PER_CELL)),
        color: placed.panel.colors.hairline,
    })
}

/// The width of the lines between pieces; 0 for none.
fn border_width(placed: PlacedPanel<'_>, is_shaped: bool, warnings: &mut Warnings) -> f64 {
    let (units, cell) = (placed.page.units, placed.typical_arm());
    let least_cell = match placed.page.layout {
        Layout::Figure => LEAST_BORDERED_CELL,
        _ => LEAST_BORDERED_POSTER_CELL,
    };
    let settings = placed.panel.settings();
    // A template's width must be printable, and must leave the cell its color.
    let given = match settings.border {
        Some(width) if width > 0.0 && !settings.is_typed("border") => {
            let width =
                if units.for_print { width.max(units.points(HAIRLINE_POINTS)) } else { width };
            Some(width).filter(|&width| width <= cell / TEMPLATE_BORDERS_PER_CELL)
        }
        border => border,
    };
    match given {
        None if is_shaped
            || placed.panel.colors.swatches.are_of_image()
            || placed.panel.colors.needs_parting
            || cell < units.least(least_cell) =>
        {
            0.0
        }
        None => units.line(
            (cell / BORDERS_PER_CELL).min(cell.sqrt() * units.dpi.sqrt() / BORDERS_PER_INCH_CELL),
        ),
        Some(width) if width > cell / 2.0 => {
            let message = format!(
                "a border of {} would cover most of a cell of {}, so it is left out; give a thinner ‹+border› or larger cells",
                units.show(width),
                units.show(cell)
            );
            warnings.add("border", WarningKind::LeftOut, message);
            0.0
        }
        Some(width) => width,
    }
}

/// The width of a border that nobody asked for, and that must part neighbors of one color.
fn parting_width(placed: PlacedPanel<'_>, warnings: &mut Warnings) -> f64 {
    let (units, cell) = (placed.page.units, placed.typical_arm());
    let style = placed.panel.settings().style;
    let (option, cause, borders_per_cell) = if style.is_line_art() {
        // A border must stand out from the hatching.
        let is_hatched = style.is_busy();
        (
            "style",
            format!("with ‹style={}› the pieces have no colors", style.style),
            if is_hatched { PARTING_BORDERS_PER_CELL } else { LINE_ART_BORDERS_PER_CELL },
        )
    } else {
        (
            "exact-colors",
            "with ‹exact-colors› some neighbors share a color".to_owned(),
            PARTING_BORDERS_PER_CELL,
        )
    };
    let mut width = units.line(cell / borders_per_cell);
    if style.is_line_art() {
        // It has nothing else to show, however fine that gets.
        width = width.min(cell / LEAST_BORDERS_PER_CELL);
    }
    if width > cell / 2.0 {
        warnings.add(option, WarningKind::LeftOut, format!("{cause}, and the cells are too small for a line between them; enlarge the picture, or show fewer pieces with ‹+crop› or ‹+graded›"));
        return 0.0;
    }
    if placed.panel.settings().border == Some(0.0) {
        warnings.add("border", WarningKind::Adjusted, format!("{cause}, so a border parts them although it is set to 0; give its width with ‹+border›"));
    }
    width
}

/// The width of a border that nobody asked for, and that must part pieces from a page of their color.
fn width_against_page(placed: PlacedPanel<'_>, warnings: &mut Warnings) -> f64 {
    let (settings, cell) = (placed.panel.settings(), placed.typical_arm());
    let width = placed.page.units.line(cell / BORDERS_PER_CELL);
    if !settings.is_typed("border") && width <= cell / LEAST_BORDERS_PER_CELL {
        return width;
    }
    if placed.page.margin != Some(0.0) {
        warnings.add("palette", WarningKind::CloseColors, "some pieces look like the page, and no border parts them from it; give another ‹+background›, or a ‹+border› and cells with room for it");
    }
    0.0
}
