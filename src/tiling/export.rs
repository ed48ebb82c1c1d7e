//! Writes a tiling as a numbered matrix or as JSON.

use std::io::Write;

use super::matrix::Patch;
use super::roles::{Roles, Uncovered};
use super::{Cell, Footprint, Numbering, Origin, Tiles, Tiling, Window};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::words::{Keyword, grouped, keywords};

/// The `format` member of tiling JSON.
pub(crate) const JSON_FORMAT: &str = "triomino-tiling";
/// The newest version of tiling JSON. Every earlier one must stay readable.
pub(crate) const JSON_VERSION: u64 = 3;

keywords! {
    /// How a tiling is written as data, as `triomino tile` does.
    pub enum MatrixFormat as "format" {
        /// The pieces' numbers in aligned columns.
        Text = "text" | "txt",
        /// The pieces' numbers, with commas between them.
        Csv = "csv",
        /// A list of the pieces with their cells.
        Json = "json",
    }
}

impl Tiling {
    /// What [`numbers`](Self::numbers) has for a cell outside the board.
    pub const OUTSIDE: i64 = -1;
    /// What it has for a cell that a partial tiling has not covered yet.
    pub const BARE: i64 = -2;

    /// The numbered matrix, row by row: all of it, or the window `crop`. The [pieces](Self::pieces)
    /// count from 1, whatever labels they were read with, and a hole is 0.
    pub fn numbers(&self, crop: Option<Window>) -> Result<Box<dyn Iterator<Item = i64> + '_>> {
        let cells = Export::new(self, crop, Origin(0))?.window.cells();
        Ok(match self.numbering() {
            Numbering::Recursion(board) => Box::new(cells.map(move |cell| {
                board.piece_covering(cell).map_or(0, |piece| piece.number() as i64)
            })),
            Numbering::Matrix(matrix) => {
                let mut count = 0;
                let number = |patch: &Patch| match patch {
                    Patch::Piece(_) | Patch::Polyomino(..) => {
                        count += 1;
                        count
                    }
                    Patch::Outside => Self::OUTSIDE,
                    Patch::Bare => Self::BARE,
                    _ => 0,
                };
                let by_patch: Vec<i64> = matrix.patches().iter().map(number).collect();
                Box::new(cells.map(move |cell| by_patch[matrix.patch_at(cell)]))
            }
        })
    }
}

/// A part of a tiling that is small enough to write.
pub(crate) struct Export {
    tiling: Tiling,
    window: Window,
    origin: Origin,
}

impl Export {
    /// `tiling` is a board's or a region's, so that its pieces are numbered from 1.
    pub(crate) fn new(
        tiling: impl Into<Tiling>,
        crop: Option<Window>,
        origin: Origin,
    ) -> Result<Self> {
        let tiling = tiling.into();
        let window = origin.crop(crop, tiling.extent())?;
        if window.area() > limits::WRITTEN_CELLS {
            return Err(Error::limit(format!(
                "the matrix would have {} cells, and the limit is {} (k=14); choose a smaller k, or a window with ‹+crop›",
                grouped(window.area()),
                grouped(limits::WRITTEN_CELLS)
            )));
        }
        Ok(Self { tiling, window, origin })
    }

    /// The options with which `check` and `--from` read the text or the CSV back, if they need any.
    pub(crate) fn reading_options(&self) -> Option<Note> {
        let tiles = self.tiling.tiles();
        let Uncovered { holes, outside, .. } = &self
            .tiling
            .matrix()
            .filter(|matrix| !matrix.is_plain() || tiles != Tiles::L)?
            .uncovered;
        let [hole_label, outside_label, _] = Roles::WRITTEN;
        let options = [
            (!holes.is_empty()).then(|| format!("‹+hole-label={hole_label}›")),
            (*outside > 0).then(|| format!("‹+outside-label={outside_label}›")),
            (tiles != Tiles::L).then(|| format!("‹+tiles={tiles}›")),
        ];
        let options = options.into_iter().flatten().collect::<Vec<_>>().join(" ");
        Some(Note::new(NoteKind::Advice, format!("to read this matrix back, give {options}")))
    }

    pub(crate) fn write(
        &self,
        format: MatrixFormat,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<()> {
        match format {
            MatrixFormat::Text => self.matrix(b' ', self.widest_number(), out, control),
            MatrixFormat::Csv => self.matrix(b',', 0, out, control),
            MatrixFormat::Json => self.json(out, control),
        }
    }

    fn widest_number(&self) -> usize {
        let largest = match self.tiling.board() {
            // Numbers grow to the right and downward, so the last 2x2 block has the largest.
            Some(board) if board.k() > 0 => board.piece_in(1, self.window.last().block(1)).number(),
            _ => self.tiling.piece_count(),
        };
        largest.max(1).ilog10() as usize + 1
    }

    fn matrix(
        &self,
        separator: u8,
        width: usize,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<()> {
        const CHUNK: u64 = 1 << 15;
        let (Self { tiling, window, .. }, cols) = (self, u64::from(self.window.cols));
        let format_chunk = |chunk: usize| {
            let start = chunk as u64 * CHUNK;
            let mut text = Vec::new();
            let mut digits = itoa::Buffer::new();
            for index in start..window.area().min(start + CHUNK) {
                let (down, right) = ((index / cols) as u32, (index % cols) as u32);
                let cell = Cell::new(window.first.row + down, window.first.col + right);
                let number = match tiling.numbering() {
                    Numbering::Recursion(board) => {
                        digits.format(board.piece_covering(cell).map_or(0, |piece| piece.number()))
                    }
                    Numbering::Matrix(matrix) => matrix
                        .number_at(cell)
                        .map_or(Roles::WRITTEN[1], |number| digits.format(number)),
                };
                text.resize(text.len() + width.saturating_sub(number.len()), b' ');
                text.extend_from_slice(number.as_bytes());
                text.push(if right + 1 == window.cols { b'\n' } else { separator });
            }
            Ok(text)
        };
        control.in_order(
            window.area().div_ceil(CHUNK) as usize,
            || format_chunk,
            |text| Ok(out.write_all(&text)?),
        )
    }

    /// Version 1 holds the divide-and-conquer tiling, version 2 any other by Ls, and version 3 other tiles.
    fn json(&self, out: &mut dyn Write, control: &Control) -> Result<()> {
        let Self { ref tiling, window, origin } = *self;
        let version = match (tiling.board(), tiling.tiles()) {
            (Some(_), _) => 1,
            (None, Tiles::L) => 2,
            (None, _) => JSON_VERSION,
        };
        writeln!(out, "{{\n  \"format\": \"{JSON_FORMAT}\",\n  \"version\": {version},")?;
        match tiling.board() {
            Some(board) => writeln!(out, "  \"k\": {},", board.k())?,
            None => {
                writeln!(out, "  \"rows\": {},\n  \"cols\": {},", tiling.rows(), tiling.cols())?
            }
        }
        if tiling.tiles() != Tiles::L {
            let words: Vec<&str> = tiling.tiles().kinds().map(Keyword::word).collect();
            writeln!(out, "  \"tiles\": {},", serde_json::json!(words))?;
        }
        let pair = |cell: Cell| format!("[{}]", origin.show(cell));
        writeln!(
            out,
            "  \"origin\": {},\n  \"defect\": {},",
            origin.0,
            tiling.defect().map_or("null".to_owned(), pair)
        )?;
        if window != tiling.extent() {
            writeln!(
                out,
                "  \"crop\": [{}],",
                Window { first: origin.show(window.first), ..window }
            )?;
        }
        let is_in_view = |shape: Footprint<'_>| shape.cells().any(|cell| window.contains(cell));
        let pieces: Box<dyn Iterator<Item = (u64, Option<u32>, Footprint<'_>)>> = match tiling
            .numbering()
        {
            Numbering::Recursion(board) => {
                Box::new(board.pieces_in(window, board.k()).map(|piece| {
                    (piece.number(), Some(piece.level()), Footprint::L(piece.shape()))
                }))
            }
            Numbering::Matrix(matrix) => {
                let holes = tiling
                    .holes()
                    .filter(|&hole| window.contains(hole) && Some(hole) != tiling.defect());
                writeln!(
                    out,
                    "  \"holes\": [{}],",
                    holes.map(pair).collect::<Vec<_>>().join(", ")
                )?;
                let runs = matrix
                    .outside_runs(window)
                    .map(|run| format!("[{},{}]", origin.show(run.first), run.cols));
                writeln!(out, "  \"outside\": [{}],", runs.collect::<Vec<_>>().join(", "))?;
                Box::new((1..).zip(matrix.pieces()).map(|(number, shape)| (number, None, shape)))
            }
        };
        write!(out, "  \"pieces\": [")?;
        for (index, (number, level, shape)) in
            pieces.filter(|&(.., shape)| is_in_view(shape)).enumerate()
        {
            write!(out, "{}\n    {{\"number\": {number}, ", if index == 0 { "" } else { "," })?;
            if let Some(level) = level {
                write!(out, "\"level\": {level}, ")?;
            }
            match (shape.as_l(), shape.kind()) {
                (Some(shape), _) => write!(out, "\"gap\": \"{}\", ", shape.gap.word())?,
                (None, Some(kind)) => write!(out, "\"tile\": \"{kind}\", ")?,
                (None, None) => {}
            }
            for (place, cell) in shape.cells().enumerate() {
                write!(
                    out,
                    "{}[{}]",
                    if place == 0 { "\"cells\": [" } else { ", " },
                    origin.show(cell)
                )?;
            }
            write!(out, "]}}")?;
            if index % 4096 == 0 {
                control.advance(index as u64, window.area() / 3)?;
            }
        }
        Ok(writeln!(out, "\n  ]\n}}")?)
    }
}
