//! Writes a board's tiling as a numbered matrix or as JSON.

use std::io::Write;

use super::{Board, Cell, Origin, Window};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::limits;
use crate::words::{Keyword, grouped, keywords};

/// The `format` member of tiling JSON.
pub(super) const JSON_FORMAT: &str = "triomino-tiling";
/// The newest version of tiling JSON. Every earlier one must stay readable.
pub(super) const JSON_VERSION: u64 = 1;

keywords! {
    /// How `tile` writes a tiling.
    pub(crate) enum MatrixFormat as "format" {
        Text = "text" | "txt",
        Csv = "csv",
        Json = "json",
    }
}

/// A part of a board that is small enough to write.
pub(crate) struct Export {
    board: Board,
    window: Window,
    origin: Origin,
}

impl Export {
    pub(crate) fn new(board: Board, crop: Option<Window>, origin: Origin) -> Result<Self> {
        let window = origin.crop(crop, board.extent())?;
        if window.area() > limits::WRITTEN_CELLS {
            return Err(Error::limit(format!(
                "the matrix would have {} cells, and the limit is {} (k=14); choose a smaller k, or a window with --crop",
                grouped(window.area()),
                grouped(limits::WRITTEN_CELLS)
            )));
        }
        Ok(Self { board, window, origin })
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

    /// Numbers grow to the right and downward, so the last 2x2 block has the largest.
    fn widest_number(&self) -> usize {
        match self.board.k() {
            0 => 1,
            _ => self.board.piece_in(1, self.window.last().block(1)).number().ilog10() as usize + 1,
        }
    }

    fn matrix(
        &self,
        separator: u8,
        width: usize,
        out: &mut dyn Write,
        control: &Control,
    ) -> Result<()> {
        const CHUNK: u64 = 1 << 15;
        let (Self { board, window, .. }, cols) = (self, u64::from(self.window.cols));
        let format_chunk = |chunk: usize| {
            let (start, mut text, mut digits) =
                (chunk as u64 * CHUNK, Vec::new(), itoa::Buffer::new());
            for index in start..window.area().min(start + CHUNK) {
                let (down, right) = ((index / cols) as u32, (index % cols) as u32);
                let cell = Cell::new(window.first.row + down, window.first.col + right);
                let number = digits.format(board.piece_at(cell).map_or(0, |piece| piece.number()));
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

    fn json(&self, out: &mut dyn Write, control: &Control) -> Result<()> {
        let Self { board, window, origin } = *self;
        writeln!(out, "{{\n  \"format\": \"{JSON_FORMAT}\",\n  \"version\": {JSON_VERSION},")?;
        writeln!(out, "  \"k\": {},\n  \"origin\": {},", board.k(), origin.0)?;
        writeln!(out, "  \"defect\": [{}],", origin.show(board.defect()))?;
        if window != board.extent() {
            writeln!(
                out,
                "  \"crop\": [{}],",
                Window { first: origin.show(window.first), ..window }
            )?;
        }
        write!(out, "  \"pieces\": [")?;
        let in_view = board
            .pieces_in(window, board.k())
            .filter(|piece| piece.cells().iter().any(|&cell| window.contains(cell)));
        for (index, piece) in in_view.enumerate() {
            let [a, b, c] = piece.cells().map(|cell| origin.show(cell));
            write!(
                out,
                "{}\n    {{\"number\": {}, \"level\": {}, \"gap\": \"{}\", \"cells\": [[{a}], [{b}], [{c}]]}}",
                if index == 0 { "" } else { "," },
                piece.number(),
                piece.level(),
                piece.gap().word(),
            )?;
            if index % 4096 == 0 {
                control.advance(index as u64, window.area() / 3)?;
            }
        }
        Ok(writeln!(out, "\n  ]\n}}")?)
    }
}
