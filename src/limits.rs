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
/// Pixels in a picture whose size we choose. Pillow refuses more.
pub(crate) const CHOSEN_PIXELS: u64 = 178_956_970;
/// Pixels along one side of a GIF, which stores its size in 16 bits.
pub(crate) const GIF_SIDE: u64 = 65_535;
/// Cells drawn in one SVG or PDF file.
pub(crate) const VECTOR_CELLS: u64 = 1 << 24;
/// Shaped pieces in one SVG or PDF file. librsvg refuses twice as many.
pub(crate) const VECTOR_STAMPS: u64 = 1 << 18;
/// The Ls that `max-arm` or an image leaves in view, on all boards of a picture: enough for 1,024 x 1,024 squares.
pub(crate) const CAPPED_PIECES: u64 = 360_000;
/// Cells drawn in one TikZ file, which must fit in TeX's default memory: a board of k=6, and a window
/// of 16 x 16 beside it.
pub(crate) const TIKZ_CELLS: u64 = (1 << 12) + (1 << 8);
/// Lines and curves of the shapes and the outlined text in one TikZ file: what TeX's memory holds
/// beside the largest board with all its labels. That takes 2.1 of its 5 million words, and a segment 60.
pub(crate) const TIKZ_OUTLINE_SEGMENTS: usize = 35_000;
/// The boards that get names in a TikZ file, and the cells of those whose cells and pieces do. Each
/// name takes five of TeX's control sequences.
pub(crate) const TIKZ_NAMED_BOARDS: usize = 256;
pub(crate) const TIKZ_NAMED_CELLS: u64 = 1 << 10;
/// Points along one side of a PDF page.
pub(crate) const PDF_POINTS: f64 = 14_400.0;
/// The fewest points along one side of a PDF page, which holds for TikZ too.
pub(crate) const LEAST_PAGE_POINTS: f64 = 3.0;
/// Points along one side of a TikZ picture. Clipped pieces reach up to three times as far, and
/// TeX's largest dimension is 16,383 pt.
pub(crate) const TIKZ_POINTS: f64 = 5_000.0;
/// Cells in a matrix that is written.
pub(crate) const WRITTEN_CELLS: u64 = 1 << 28;
/// Cells along one side of a matrix that is read.
pub(crate) const READ_SIDE: usize = 4096;
/// Cells in one row of the input: the widest matrix, with room for a prompt or a sheet's margin.
pub(crate) const READ_ROW_CELLS: usize = READ_SIDE + 256;
/// Cells in all boards of one input: the largest twice, empty and filled, with room to spare.
pub(crate) const READ_CELLS: usize = 40_000_000;
/// Lines of one input that are not empty: over twice those of every step at k=6.
pub(crate) const READ_LINES: usize = 1 << 18;
/// Bytes in a cell's label.
pub(crate) const LABEL_BYTES: usize = 64;
/// Bytes of input for one matrix: 64 a cell at the largest size.
pub(crate) const READ_BYTES: u64 = 1 << 30;
/// Cells of the rectangle around a region that a file draws, and the bytes of that file.
pub(crate) const REGION_CELLS: u64 = 1 << 22;
pub(crate) const REGION_BYTES: u64 = 1 << 25;
/// Steps of the search for one region's tiling: the solver's decisions, and the cells of its windows.
pub(crate) const SEARCH_STEPS: u64 = 6_000_000;
/// Cells of a board that is searched for a tiling with other tiles than the L.
pub(crate) const MIXED_CELLS: u64 = 1 << 18;
/// Bytes of the tables that count tilings: enough for a plain count of Ls that is 26 cells wide.
pub(crate) const COUNT_BYTES: u64 = 1 << 31;
/// Digits in the number of a tiling.
pub(crate) const COUNT_DIGITS: usize = 100_000;
/// Tilings that are looked at one by one, to list the unique or the fault-free ones.
pub(crate) const FILTERED_TILINGS: u64 = 1 << 24;
/// Tilings in one gallery, which is enough for 9x9, and the digits that their files' names may have.
pub(crate) const GALLERY_TILINGS: u64 = 1 << 21;
pub(crate) const NAME_DIGITS: usize = 160;
/// Pictures in one gallery run or shard.
pub(crate) const GALLERY_PICTURES: u64 = 1 << 24;
/// Pictures in one archive, whose directory is held in memory until the end.
pub(crate) const ARCHIVE_PICTURES: u64 = 1 << 20;
/// Boards on one contact sheet.
pub(crate) const SHEET_BOARDS: u64 = 1 << 16;
/// Cells of all boards on a sheet of rectangles, whose tilings are held in memory.
pub(crate) const SHEET_RECTANGLE_CELLS: u64 = 1 << 24;
/// Pages of one contact sheet.
pub(crate) const SHEET_PAGES: u64 = 1 << 12;
/// Panels, pages or frames of `steps`: every piece at k=6, and the bare board.
pub(crate) const STEPS: u64 = 1366;
/// Frames of `animate`, whose numbers have four digits.
pub(crate) const FRAMES: u32 = 10_000;
/// Pixels in one frame of an APNG or a GIF from `animate`: those of 8K video. Each thread holds two.
pub(crate) const FRAME_PIXELS: u64 = 1 << 25;
/// Cells that carry labels, on all boards of a picture.
pub(crate) const LABELED_CELLS: u64 = 1 << 18;
/// Panels of a figure file or of a comparison, and the cells of those whose tilings are held in memory.
pub(crate) const PANELS: usize = 256;
pub(crate) const HELD_CELLS: u64 = 1 << 24;
/// Annotations of all panels, the places in one annotation, and the marks of all.
pub(crate) const ANNOTATIONS: usize = 2048;
pub(crate) const PLACES: usize = 256;
pub(crate) const MARKS: usize = 1 << 14;
/// The filled places of a figure, times the holes of their boards.
pub(crate) const HOLE_TESTS: usize = 1 << 20;
/// Pieces in a graph of neighbors: more than k=6 has.
pub(crate) const GRAPH_VERTICES: usize = 2048;
/// Levels of a recursion tree, which then has 256 leaves.
pub(crate) const TREE_LEVELS: u32 = 5;
/// Colors in a user's palette.
pub(crate) const PALETTE_COLORS: usize = 32;
/// Characters in a title or a caption.
pub(crate) const TEXT_CHARS: usize = 2000;
/// Bytes in a template or a gallery's manifest.
pub(crate) const SETTINGS_BYTES: u64 = 1 << 20;
/// Bytes in a gallery's page, which may carry copies of the pictures.
pub(crate) const PAGE_BYTES: u64 = 1 << 25;
/// Bytes in the profile of a press.
pub(crate) const PROFILE_BYTES: u64 = 1 << 25;
/// Sheets that a page is split onto.
pub(crate) const SPLIT_SHEETS: u64 = 1 << 10;
/// Bytes in a font file.
pub(crate) const FONT_BYTES: u64 = 1 << 27;
/// Logos on a page.
pub(crate) const LOGOS: usize = 8;
/// Characters in all sections of a page.
pub(crate) const SECTION_CHARS: usize = 8000;
/// Bytes in the file of a logo or an image, its pixels, which are more than a phone's 108 megapixels,
/// and those along a side.
pub(crate) const PICTURE_BYTES: u64 = 1 << 28;
pub(crate) const PICTURE_PIXELS: u64 = 1 << 27;
pub(crate) const PICTURE_SIDE: u32 = 65_535;
/// Bytes in an SVG file, and the pixels of all pictures within it.
pub(crate) const DRAWING_BYTES: u64 = 1 << 24;
pub(crate) const DRAWING_PIXELS: u64 = 1 << 25;
/// An image is sampled on at most 2 to this power of squares along its longer side.
pub(crate) const IMAGE_ORDER: u32 = 10;
/// Characters of lettering.
pub(crate) const LETTERING_CHARS: usize = 60;
/// Shapes and groups in an SVG file, counting each use.
pub(crate) const DRAWING_ELEMENTS: usize = 20_000;
/// The value of a length, in its own unit.
pub(crate) const LENGTH: f64 = 1e7;
/// The least value of a length that is not 0.
pub(crate) const LEAST_LENGTH: f64 = 1e-6;
/// Pixels per inch.
pub(crate) const DPI: u32 = 100_000;
/// Worker threads.
pub(crate) const THREADS: usize = 256;
/// Bytes in the head of a request to the explorer, and in its body.
pub(crate) const REQUEST_HEAD_BYTES: usize = 1 << 15;
pub(crate) const REQUEST_BODY_BYTES: usize = 1 << 18;
/// Bytes in a file that is given to the explorer's page; and how many such files are kept, with how
/// many bytes in all.
pub(crate) const GIVEN_BYTES: usize = 1 << 25;
pub(crate) const KEPT_FILES: usize = 64;
pub(crate) const KEPT_BYTES: usize = 1 << 28;
/// Seconds in which a request must arrive, and in which the explorer must have its answer.
pub(crate) const REQUEST_SECONDS: u64 = 10;
pub(crate) const ANSWER_SECONDS: u64 = 60;
/// Bytes in a file that the explorer saves, which it holds in memory.
pub(crate) const DOWNLOAD_BYTES: usize = 1 << 28;
/// Pixels in a preview: enough for the largest rectangle on a poster.
pub(crate) const PREVIEW_PIXELS: u64 = 1 << 25;
/// Pixels in all frames of an animation's preview.
pub(crate) const PREVIEW_ANIMATION_PIXELS: u64 = 1 << 28;
/// Pixels along one side of the room that the explorer's page has for its preview.
pub(crate) const SCREEN_SIDE: u32 = 4096;
/// Previews that the explorer works on at a time: one that is being abandoned, and the next.
pub(crate) const PREVIEWS_AT_ONCE: usize = 2;
/// Cells along one side of a board of which the explorer draws every piece, unless it is told to.
pub(crate) const EXPLORED_SIDE: u32 = 2048;
/// Cells along one side of a region that is drawn in the explorer.
pub(crate) const DRAWN_SIDE: u32 = 64;
