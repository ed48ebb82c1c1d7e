//! Checks a document against its format before a byte is written.

use super::{Document, Format};
use crate::error::{Error, Result};
use crate::limits;
use crate::scene::{HAIRLINE_POINTS, Scene};
use crate::words::grouped;

/// Below this, ink spreads over a cell.
const PRINTABLE_CELL_MM: f64 = 0.2;
/// Pillow refuses larger pictures, and Chromium longer sides.
const VIEWABLE_PIXELS: u64 = 178_956_970;
const VIEWABLE_SIDE: u64 = 23_000;
/// Viewers take seconds for this many cells, and four times as long with each k.
const QUICK_CELLS: u64 = 1 << 20;
/// resvg refuses more shapes.
const VIEWABLE_SHAPES: u64 = 1_000_000;

/// Fails if `format` cannot hold the document.
pub(crate) fn check(document: &Document, format: Format) -> Result<()> {
    let (scene, pages) = (&document.pages[0], document.pages.len() as u64);
    if pages > 1 && format != Format::Pdf && !format.is_animation() {
        return Err(Error::invalid(format!(
            "a .{format} file holds one page, and there are {pages}; write .pdf, .gif or .apng, or leave out --pages"
        )));
    }
    match format {
        Format::Png if !scene.encoding.rgb => {
            raster(scene, 1, limits::RASTER_SIDE, limits::RASTER_PIXELS, "")
        }
        Format::Png | Format::Tiff => check_buffered(scene),
        Format::Apng => raster(scene, pages, limits::RASTER_SIDE, limits::BUFFERED_PIXELS, ""),
        Format::Gif => raster(scene, pages, limits::GIF_SIDE, limits::BUFFERED_PIXELS, ""),
        Format::Svg => cells(document, limits::VECTOR_CELLS, "SVG", "PNG"),
        Format::Pdf => cells(document, limits::VECTOR_CELLS, "PDF", "PNG").and(page(
            scene,
            limits::PDF_POINTS,
            "a PDF page",
        )),
        Format::Tikz => cells(document, limits::TIKZ_CELLS, "TikZ", "PDF")
            .and(page(scene, limits::TIKZ_POINTS, "a TikZ picture"))
            .and_then(|()| tex_memory(scene)),
    }
}

/// Fails if the scene is too large to hold in memory as pixels.
pub(crate) fn check_buffered(scene: &Scene) -> Result<()> {
    raster(
        scene,
        1,
        limits::RASTER_SIDE,
        limits::BUFFERED_PIXELS,
        ", or write a PNG without --rgb, which streams",
    )
}

fn raster(
    scene: &Scene,
    frames: u64,
    most_side: u64,
    most_pixels: u64,
    other_remedy: &str,
) -> Result<()> {
    let Some(board) = scene.boards().min_by(|a, b| a.cell.total_cmp(&b.cell)) else {
        return Ok(());
    };
    let (width, height) = scene.pixels();
    let over = (width.max(height) as f64 / most_side as f64)
        .max((width as f64 * height as f64 * frames as f64 / most_pixels as f64).sqrt());
    let fewer_cells = "choose a smaller k, or a window with --crop";
    if over > 1.0 {
        let remedy = match (board.cell / over).floor() {
            _ if !scene.units.on_grid && board.cell >= over => {
                format!("--dpi {} would fit", (scene.units.dpi / over).floor().max(1.0))
            }
            cell @ 1.0.. => format!("--cell {cell} would fit"),
            _ => format!("even one pixel a cell is too much, so {fewer_cells}"),
        };
        return Err(Error::limit(format!(
            "the picture would be {} x {} pixels{}, and the limit is {} a side and {} in all; {remedy}{other_remedy}",
            grouped(width),
            grouped(height),
            if frames > 1 { format!(" in each of {frames} frames") } else { String::new() },
            grouped(most_side),
            grouped(most_pixels)
        )));
    }
    if board.cell < 1.0 - 1e-9 {
        let more = match scene.units.on_grid {
            true => format!("give --cell 1 or a --width of {}", (scene.width / board.cell).ceil()),
            false => format!("give --dpi {}", (scene.units.dpi / board.cell).ceil()),
        };
        return Err(Error::limit(format!(
            "a cell would be {:.3} pixels wide, and needs at least one; {more}, or {fewer_cells}",
            board.cell
        )));
    }
    Ok(())
}

fn cell_count(document: &Document) -> u64 {
    document
        .pages
        .iter()
        .flat_map(Scene::boards)
        .fold(0, |sum, board| sum.saturating_add(board.window.area()))
}

fn cells(document: &Document, most: u64, name: &str, other_format: &str) -> Result<()> {
    match cell_count(document) {
        count if count > most => Err(Error::limit(format!(
            "the picture has {} cells, and the limit for {name} is {} (one board of k={}); choose a smaller k, a window with --crop, or {other_format}",
            grouped(count),
            grouped(most),
            most.ilog2() / 2
        ))),
        _ => Ok(()),
    }
}

fn tex_memory(scene: &Scene) -> Result<()> {
    match super::tikz::outlined_glyphs(scene) {
        count if count > limits::TIKZ_OUTLINED_GLYPHS => Err(Error::limit(format!(
            "{} characters would be drawn as outlines, and TeX's memory holds {}; leave out --text-as-paths and --font, or write a PDF",
            grouped(count as u64),
            grouped(limits::TIKZ_OUTLINED_GLYPHS as u64)
        ))),
        _ => Ok(()),
    }
}

fn page(scene: &Scene, most: f64, name: &str) -> Result<()> {
    let [width, height] = [scene.width, scene.height].map(|side| scene.units.in_points(side));
    if width.max(height) > most + 1e-6 {
        return Err(Error::limit(format!(
            "the page would be {width:.0} x {height:.0} pt, and {name} may be {most} pt ({:.0} mm) a side; give a smaller size and have it printed enlarged",
            most * 25.4 / 72.0
        )));
    }
    if width.min(height) < 3.0 {
        return Err(Error::limit(format!(
            "the page would be {width:.2} x {height:.2} pt, and {name} needs 3 pt a side; give a larger size"
        )));
    }
    Ok(())
}

/// What a print shop or a viewer is likely to object to, each with its remedy.
pub(crate) fn warnings(document: &Document, format: Format) -> Vec<String> {
    let mut warnings: Vec<String> = Vec::new();
    for warning in document.pages.iter().flat_map(|page| &page.warnings) {
        if !warnings.contains(warning) {
            warnings.push(warning.clone());
        }
    }
    let (scene, cells) = (&document.pages[0], cell_count(document) / document.pages.len() as u64);
    let (units, (width, height)) = (scene.units, scene.pixels());
    let thinnest = scene.thinnest_line().map(|width| units.in_points(width));
    if let Some(points) =
        thinnest.filter(|&points| units.for_print && points < HAIRLINE_POINTS - 1e-6)
    {
        warnings.push(format!("the thinnest line is {points:.2} pt, and presses may lose lines under 0.25 pt; give --border 0.25pt or --border 0"));
    }
    let cell = scene.boards().map(|board| units.in_mm(board.cell)).reduce(f64::min);
    if let Some(mm) = cell.filter(|&mm| units.for_print && mm < PRINTABLE_CELL_MM) {
        warnings.push(format!("a cell is {mm:.3} mm wide, too small to print; enlarge the page, or choose a smaller k or a window with --crop"));
    }
    if format.is_raster()
        && (width.saturating_mul(height) > VIEWABLE_PIXELS || width.max(height) > VIEWABLE_SIDE)
    {
        warnings.push(format!(
            "at {} x {} pixels, browsers and Pillow may refuse the picture; for viewing, give a smaller size or a window with --crop",
            grouped(width),
            grouped(height)
        ));
    }
    if format == Format::Svg && scene.encoding.flat && cells / 3 > VIEWABLE_SHAPES {
        warnings.push(
            "with over a million shapes, many viewers will refuse the SVG; leave out --flat"
                .to_owned(),
        );
    } else if !format.is_raster() && cells > QUICK_CELLS {
        warnings.push(format!(
            "viewers will draw {} cells slowly; write a PNG, or a window with --crop",
            grouped(cells)
        ));
    }
    if scene.background.is_transparent() && matches!(format, Format::Tiff | Format::Gif) {
        warnings.push(format!("the background of a .{format} file is white, not transparent; write PNG, SVG or PDF to keep it"));
    }
    warnings
}
