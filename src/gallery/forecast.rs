//! Foresees a gallery of large rectangles, of which even one would take seconds to tile and draw.
//! A strip of the board stands in for the whole.

use std::path::Path;

use super::{Gallery, Plan};
use crate::error::Result;
use crate::selection::{BoardSize, Pool};

/// A rectangle of more cells is foreseen by a strip of at least this many lines.
const QUICK_CELLS: u64 = 1 << 19;
const STRIP_LINES: u32 = 64;
/// Taking off any multiple of this many lines leaves a rectangle that can be tiled.
const PERIOD: u32 = 6;

/// With one of these, a strip is drawn otherwise than the same part of the board.
const WHOLE_BOARD_KEYS: [&str; 6] = ["crop", "width", "paper", "max-height", "labels", "highlight"];
/// A forecast may be this many times too large.
const MOST_EXCESS: u64 = 10;

impl Gallery {
    /// The gallery for counting and estimating. Its plan has the same boards and the same manifest,
    /// but its files may be those of strips, so it must write none.
    pub(crate) fn forecast(&self) -> Self {
        let shorten = |side: u32| side - side.saturating_sub(STRIP_LINES) / PERIOD * PERIOD;
        let strip = match self.pool {
            Pool::Defects(BoardSize::Rectangle { rows, cols })
                if u64::from(rows) * u64::from(cols) > QUICK_CELLS
                    && !WHOLE_BOARD_KEYS.iter().any(|key| self.options.is_given(key)) =>
            {
                Some(if rows <= cols { (shorten(rows), cols) } else { (rows, shorten(cols)) })
            }
            _ => None,
        };
        Self {
            strip: strip.map(|(rows, cols)| BoardSize::Rectangle { rows, cols }),
            ..self.clone()
        }
    }

    /// Fails if the forecast is refused, or is far too large for the disk of `destination`.
    pub(super) fn refuse_early(&self, destination: &Path) -> Result<()> {
        let forecast = self.forecast();
        if !forecast.draws_strips() {
            return Ok(());
        }
        let plan = Plan::new(&forecast)?;
        let bytes = plan.typical_bytes()?;
        let check = |bytes: u64| plan.check_space(destination, plan.len(), |_| Ok(bytes));
        // Only a sure lack is refused here. The second check puts the forecast itself in the message.
        check(bytes / MOST_EXCESS).or_else(|_| check(bytes))
    }

    pub(crate) fn draws_strips(&self) -> bool {
        self.strip.is_some()
    }

    /// How many of the boards that it draws make one of the gallery's.
    pub(super) fn strips_a_board(&self) -> u64 {
        let area = |pool: &Pool| pool.extent().map_or(1, |extent| extent.area());
        self.strip.map_or(1, |strip| area(&self.pool) / area(&Pool::Defects(strip)))
    }
}
