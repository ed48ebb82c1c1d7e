//! Every limit on the size of a request. `docs/reference.md` lists them for users.

/// The largest k: coordinates fit in 32 bits and piece numbers in 64.
pub(crate) const K: u32 = 31;
/// Pixels along one side of a raster. libpng refuses more.
pub(crate) const RASTER_SIDE: u64 = 1_000_000;
/// Pixels in a raster that is streamed.
pub(crate) const RASTER_PIXELS: u64 = 1 << 36;
/// Pixels in a raster that is held whole, in all frames of an animation, or in a TIFF, whose
/// offsets have 32 bits.
pub(crate) const BUFFERED_PIXELS: u64 = 1 << 29;
/// Pixels along one side of a GIF, which stores its size in 16 bits.
pub(crate) const GIF_SIDE: u64 = 65_535;
/// Cells drawn in one SVG or PDF file.
pub(crate) const VECTOR_CELLS: u64 = 1 << 24;
/// Cells drawn in one TikZ file, which must fit in TeX's default memory.
pub(crate) const TIKZ_CELLS: u64 = 1 << 12;
/// Characters drawn as outlines in one TikZ file. Each takes as much of TeX's memory as ten pieces.
pub(crate) const TIKZ_OUTLINED_GLYPHS: usize = 1000;
/// Points along one side of a PDF page.
pub(crate) const PDF_POINTS: f64 = 14_400.0;
/// Points along one side of a TikZ picture. Clipped pieces reach up to three times as far, and
/// TeX's largest dimension is 16,383 pt.
pub(crate) const TIKZ_POINTS: f64 = 5_000.0;
/// Cells in a matrix that is written.
pub(crate) const WRITTEN_CELLS: u64 = 1 << 28;
/// Cells along one side of a matrix that is read.
pub(crate) const READ_SIDE: usize = 4096;
/// Bytes of input for one matrix: 64 a cell at the largest size.
pub(crate) const READ_BYTES: u64 = 1 << 30;
/// Pictures in one gallery run or shard.
pub(crate) const GALLERY_PICTURES: u64 = 1 << 24;
/// Boards on one contact sheet.
pub(crate) const SHEET_BOARDS: u64 = 1 << 16;
/// Panels, pages or frames of `steps`: every piece at k=6, and the bare board.
pub(crate) const STEPS: u64 = 1366;
/// Cells that carry labels, on all boards of a picture.
pub(crate) const LABELED_CELLS: u64 = 1 << 18;
/// Colors in a user's palette.
pub(crate) const PALETTE_COLORS: usize = 32;
/// Characters in a title or a caption.
pub(crate) const TEXT_CHARS: usize = 2000;
/// Bytes in a template or a gallery's manifest.
pub(crate) const SETTINGS_BYTES: u64 = 1 << 20;
/// Bytes in a font file.
pub(crate) const FONT_BYTES: u64 = 1 << 27;
/// The value of a length, in its own unit.
pub(crate) const LENGTH: f64 = 1e7;
/// Pixels per inch.
pub(crate) const DPI: u32 = 100_000;
/// Worker threads.
pub(crate) const THREADS: usize = 256;
