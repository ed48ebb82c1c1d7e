//! Checks a document against its format before a byte is written.

use super::{Document, Format};
use crate::error::{Error, Result};
use crate::limits;
use crate::options::Encoding;
use crate::scene::{Item, MM_PER_INCH, POINTS_PER_INCH, Scene};
use crate::words::grouped;

/// Sizes went through pixels, so one that is meant to be at a limit may miss it by this much.
pub(super) const ROUNDING: f64 = 1e-6;

/// Fails if `format` cannot hold the document.
pub(crate) fn check(document: &Document, format: Format) -> Result<()> {
    let (scene, pages) = (&document.pages[0], document.pages.len() as u64);
    if pages > 1 && format != Format::Pdf && !format.is_animation() {
        return Err(Error::invalid(format!(
            "a .{format} file holds one page, and there are {pages}; write .pdf, .gif or .apng, or leave out ‹-pages› or ‹-per-page›"
        )));
    }
    if !document.sheets.is_empty() && format != Format::Pdf {
        return Err(Error::invalid(format!(
            "‹split-onto› makes several sheets, and a .{format} file holds one page; write a PDF, or leave out ‹-split-onto›"
        )));
    }
    if let Some(misfit) = raster_misfit(document, format) {
        return Err(misfit.into());
    }
    if !format.is_raster() && stamp_count(document) > limits::VECTOR_STAMPS {
        return Err(Error::limit(format!(
            "the picture has {} shaped pieces, and the limit for vector formats is {}; choose a smaller k, a window with ‹+crop›, ‹+graded›, or PNG",
            grouped(stamp_count(document)),
            grouped(limits::VECTOR_STAMPS)
        )));
    }
    match format {
        Format::Png | Format::Tiff | Format::Apng | Format::Gif => Ok(()),
        Format::Svg => cells(document, limits::VECTOR_CELLS, "SVG", "PNG"),
        Format::Pdf => cells(document, limits::VECTOR_CELLS, "PDF", "PNG").and(page(
            document.sheets.first().map_or(scene, |sheet| &sheet.scene),
            limits::PDF_POINTS,
            "a PDF page",
        )),
        Format::Eps => cells(document, limits::VECTOR_CELLS, "EPS", "PNG")
            .and(page(scene, limits::PDF_POINTS, "an EPS picture"))
            .and(is_opaque(scene)),
        Format::Tikz => cells(document, limits::TIKZ_CELLS, "TikZ", "PDF")
            .and(page(scene, limits::TIKZ_POINTS, "a TikZ picture"))
            .and_then(|()| fits_tex(scene, &document.encoding)),
    }
}

/// Why a picture cannot be a raster at its size.
pub(crate) struct RasterMisfit {
    pub cause: String,
    /// The smallest cell, and the factor that would bring the picture just within its limit.
    pub cell: f64,
    pub scale: f64,
    /// What helps besides another size.
    pub other_remedy: &'static str,
}

impl From<RasterMisfit> for Error {
    fn from(misfit: RasterMisfit) -> Self {
        Self::limit(format!("{}; {}", misfit.cause, misfit.other_remedy))
    }
}

const FEWER_CELLS: &str = "choose a smaller k, or a window with ‹+crop›";
const STREAMING: &str = "choose a smaller k, a window with ‹+crop›, or a PNG file, which streams";

pub(crate) fn raster_misfit(document: &Document, format: Format) -> Option<RasterMisfit> {
    let (scene, frames) = (&document.pages[0], document.frames().len() as u64);
    match format {
        Format::Png => misfit(scene, 1, limits::RASTER_SIDE, limits::RASTER_PIXELS, FEWER_CELLS),
        Format::Tiff => misfit(scene, 1, limits::RASTER_SIDE, limits::BUFFERED_PIXELS, STREAMING),
        Format::Apng => {
            misfit(scene, frames, limits::RASTER_SIDE, limits::BUFFERED_PIXELS, FEWER_CELLS)
        }
        Format::Gif => {
            misfit(scene, frames, limits::GIF_SIDE, limits::BUFFERED_PIXELS, FEWER_CELLS)
        }
        Format::Svg | Format::Pdf | Format::Tikz | Format::Eps => None,
    }
}

/// Fails if the scene is too large to hold in memory as pixels.
pub(crate) fn check_buffered(scene: &Scene) -> Result<()> {
    misfit(scene, 1, limits::RASTER_SIDE, limits::BUFFERED_PIXELS, STREAMING)
        .map_or(Ok(()), |misfit| Err(misfit.into()))
}

fn misfit(
    scene: &Scene,
    frames: u64,
    most_side: u64,
    most_pixels: u64,
    other_remedy: &'static str,
) -> Option<RasterMisfit> {
    let cell = scene.boards().map(|board| board.cell).fold(f64::INFINITY, f64::min);
    let (width, height) = scene.pixels();
    let pixels = width as f64 * height as f64 * frames as f64;
    let excess =
        (width.max(height) as f64 / most_side as f64).max((pixels / most_pixels as f64).sqrt());
    if excess > 1.0 {
        let cause = format!(
            "the picture would be {} x {} pixels{}, and the limit is {} a side and {} in all",
            grouped(width),
            grouped(height),
            if frames > 1 { format!(" in each of {frames} frames") } else { String::new() },
            grouped(most_side),
            grouped(most_pixels)
        );
        return Some(RasterMisfit { cause, cell, scale: 1.0 / excess, other_remedy });
    }
    // The pieces of a mosaic may be of any size.
    scene.grids().any(|grid| grid.placement.cell < 1.0 - ROUNDING).then(|| RasterMisfit {
        cause: format!("a cell would be {cell:.3} pixels wide, and needs at least one"),
        cell,
        scale: 1.0 / cell,
        other_remedy: FEWER_CELLS,
    })
}

pub(super) fn cell_count(document: &Document) -> u64 {
    document
        .pages
        .iter()
        .flat_map(Scene::grids)
        .fold(0, |sum, board| sum.saturating_add(board.window().area()))
}

pub(super) fn stamp_count(document: &Document) -> u64 {
    document
        .pages
        .iter()
        .flat_map(Scene::mosaics)
        .fold(0, |sum, mosaic| sum.saturating_add(mosaic.stamps.count()))
}

fn cells(document: &Document, most: u64, name: &str, other_format: &str) -> Result<()> {
    match cell_count(document) {
        count if count > most => Err(Error::limit(format!(
            "the picture has {} cells, and the limit for {name} is {} (one board of k={}); choose a smaller k, a window with ‹+crop›, or {other_format}",
            grouped(count),
            grouped(most),
            most.ilog2() / 2
        ))),
        _ => Ok(()),
    }
}

fn is_opaque(scene: &Scene) -> Result<()> {
    if scene
        .items
        .iter()
        .any(|item| matches!(item, Item::Shape(shape) if shape.paint.is_translucent()))
    {
        return Err(Error::invalid(
            "EPS has no transparency, and parts of the logo are translucent; give an opaque logo or a PNG of it, or write a PDF",
        ));
    }
    Ok(())
}

fn fits_tex(scene: &Scene, encoding: &Encoding) -> Result<()> {
    if scene.items.iter().any(|item| matches!(item, Item::Bitmap(_))) {
        return Err(super::tikz::no_bitmaps());
    }
    let limit = limits::TIKZ_OUTLINE_SEGMENTS;
    if super::tikz::outline_segments(scene, encoding, limit) <= limit {
        return Ok(());
    }
    Err(Error::limit(format!(
        "shapes and outlined text would take over {} lines and curves, more than TeX's memory holds; write a PDF, give an image a smaller ‹+max-pieces›, or leave out ‹-style›, ‹-logo›, ‹-text-as-paths› and ‹-font›",
        grouped(limit as u64)
    )))
}

fn page(scene: &Scene, most: f64, name: &str) -> Result<()> {
    let [width, height] = [scene.width, scene.height].map(|side| scene.units.in_points(side));
    if width.max(height) > most + ROUNDING {
        return Err(Error::limit(format!(
            "the page would be {width:.0} x {height:.0} pt, and {name} may be {most} pt ({:.0} mm) a side; give a smaller size and have it printed enlarged",
            most * MM_PER_INCH / POINTS_PER_INCH
        )));
    }
    if width.min(height) < limits::LEAST_PAGE_POINTS {
        return Err(Error::limit(format!(
            "the page would be {width:.2} x {height:.2} pt, and {name} needs {} pt a side; give a larger size",
            limits::LEAST_PAGE_POINTS
        )));
    }
    Ok(())
}
