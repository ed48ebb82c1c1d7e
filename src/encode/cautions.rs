//! Foresees what a print shop or a viewer will object to.

use super::Document;
use super::animation::GIF_TICK_MS;
use super::embedding::OutlinedText;
use super::format::Format;
use super::preflight::{ROUNDING, cell_count, stamp_count};
use crate::limits;
use crate::scene::{HAIRLINE_POINTS, Scene};
use crate::warning::{Warning, WarningKind, Warnings};
use crate::words;
use crate::words::grouped;

/// Chromium refuses more pixels, whatever their shape.
const CHROMIUM_PIXELS: u64 = 23_000 * 23_000;
/// Viewers take seconds for this many cells, and four times as long with each k.
const QUICK_CELLS: u64 = 1 << 20;
const QUICK_STAMPS: u64 = 1 << 16;
/// Viewers and editors stall on vector files over this size, and mail servers refuse them.
const HEAVY_BYTES: u64 = 20_000_000;
/// About how many bytes of SVG each of these takes. A PDF is smaller, but unpacks to as much.
const BYTES_A_TILE: u64 = 90;
const BYTES_A_SHAPED_TILE: u64 = 300;
const BYTES_A_LINE_OF_TEXT: u64 = 150;
const BYTES_AN_OUTLINED_GLYPH: u64 = 300;
const BYTES_A_REUSED_GLYPH: u64 = 55;
const BYTES_A_CELL_WITHOUT_REPEATS: u64 = 7;

/// What a print shop or a viewer is likely to object to, each with its remedy.
pub(crate) fn add_warnings(document: &Document, format: Format, warnings: &mut Warnings) {
    let (scene, cells) = (&document.pages[0], cell_count(document) / document.pages.len() as u64);
    let (units, (width, height)) = (scene.units, scene.pixels());
    let thinnest = scene.thinnest_line().map(|width| units.in_points(width));
    if let Some(points) =
        thinnest.filter(|&points| units.for_print && points < HAIRLINE_POINTS - ROUNDING)
    {
        warnings.add("border", WarningKind::TooFineToPrint, format!("the thinnest line is {points:.2} pt, and presses may lose lines under 0.25 pt; give ‹+border=0.25pt› or ‹+border=0›, and no thinner ‹+outline-width›"));
    }
    if format.is_raster()
        && let Some(grid) = scene.grids().find(|grid| grid.border != grid.border_in_raster())
    {
        let message = format!(
            "in whole pixels the border would cover most of a cell of {:.1} px, so it is left out; give larger cells or more ‹+dpi›, or write SVG or PDF",
            grid.placement.cell
        );
        warnings.add("border", WarningKind::LeftOut, message);
    }
    let pixels = width.saturating_mul(height);
    if format.is_raster() && pixels > limits::CHOSEN_PIXELS {
        let viewers = if pixels > CHROMIUM_PIXELS {
            "browsers and Pillow"
        } else {
            "Pillow and programs like it"
        };
        let message = format!(
            "at {} x {} pixels, {viewers} may refuse the picture; for viewing, give a smaller size or a window with ‹+crop›",
            grouped(width),
            grouped(height)
        );
        warnings.push(Warning::new(WarningKind::HeavyFile, message));
    }
    if matches!(format, Format::Svg | Format::Pdf | Format::Eps) {
        warnings.extend(heavy_vectors(document, format, cells));
        for face in OutlinedText::new(&document.pages, &document.encoding, format).faces {
            let (cause, remedy) = match face.may_be_embedded() {
                true => (format!("cannot be embedded in a .{format} file"), "a plain TrueType"),
                false => ("has a license that forbids embedding it".to_owned(), "another"),
            };
            let message = format!(
                "the font {} {cause}, so its text is drawn as outlines; for live text, give {remedy} ‹+font›",
                face.family()
            );
            warnings.add("font", WarningKind::Adjusted, message);
        }
    }
    if let Some(press) = document.encoding.press().filter(|_| !format.holds_inks()) {
        warnings.add("cmyk", WarningKind::Adjusted, format!("a .{format} file holds no CMYK, so this is a soft proof: how {} prints the picture, in sRGB; send the shop a PDF, TIFF or EPS", press.name));
    }
    let delay = document.delay.as_millis() as u16;
    if format == Format::Gif && !delay.is_multiple_of(GIF_TICK_MS) {
        let shown = (delay + GIF_TICK_MS / 2) / GIF_TICK_MS * GIF_TICK_MS;
        warnings.push(Warning::new(WarningKind::Adjusted, format!("GIF counts in steps of {GIF_TICK_MS} ms, so the delay is {shown} ms; write .apng for exactly {delay}")));
    }
    if scene.background.is_transparent() && matches!(format, Format::Tiff | Format::Gif) {
        warnings.add("background", WarningKind::Adjusted, format!("the background of a .{format} file is white, not transparent; write PNG, SVG or PDF to keep it"));
    }
}

/// A warning that names what weighs most, if the file will be too heavy. `cells` are those of a page.
fn heavy_vectors(document: &Document, format: Format, cells: u64) -> Option<Warning> {
    let texts = || document.pages.iter().flat_map(Scene::texts);
    let is_flat = format == Format::Svg && document.encoding.flat;
    let bytes_a_glyph = if is_flat { BYTES_AN_OUTLINED_GLYPH } else { BYTES_A_REUSED_GLYPH };
    let text = if document.encoding.text_as_paths {
        (
            texts().map(|text| text.line.glyphs.len() as u64).sum::<u64>() * bytes_a_glyph,
            "leave out ‹-text-as-paths› or ‹-labels›",
        )
    } else {
        (texts().count() as u64 * BYTES_A_LINE_OF_TEXT, "leave out ‹-labels›")
    };
    let boards = if is_flat {
        (
            cells / 3 * BYTES_A_TILE + stamp_count(document) * BYTES_A_SHAPED_TILE,
            "leave out ‹-flat›",
        )
    } else {
        let grids = document.pages.iter().flat_map(Scene::grids);
        let unique: u64 =
            grids.filter(|grid| !grid.cells.has_repeats()).map(|grid| grid.window().area()).sum();
        (unique * BYTES_A_CELL_WITHOUT_REPEATS, "write a PNG")
    };
    let message = if text.0 + boards.0 > HEAVY_BYTES {
        let remedy = text.max(boards).1;
        format!(
            "with some {} of shapes, the file is too heavy for most viewers; {remedy}, or show a window with ‹+crop›",
            words::bytes(text.0 + boards.0)
        )
    } else if stamp_count(document) > QUICK_STAMPS {
        format!(
            "viewers will draw {} shaped pieces slowly; write a PNG, or a window with ‹+crop›",
            grouped(stamp_count(document))
        )
    } else if cells > QUICK_CELLS {
        format!(
            "viewers will draw {} cells slowly; write a PNG, or a window with ‹+crop›",
            grouped(cells)
        )
    } else {
        return None;
    };
    Some(Warning::new(WarningKind::HeavyFile, message))
}
