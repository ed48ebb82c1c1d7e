//! The report of `check --json`. `docs/input.md` lists its members.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::outside_and_bare;
use crate::cli::terminal;
use crate::error::Result;
use crate::options::flag;
use crate::reading::Verdict;
use crate::tiling::{Cell, Fault, Origin};
use crate::words::Keyword;

const FORMAT: &str = "triomino-check";
const VERSION: u32 = 1;

/// The board that stands for all, and then each board.
#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    decisive: &'a BoardReport<'a>,
    boards: &'a [BoardReport<'a>],
}

#[derive(Serialize)]
struct BoardReport<'a> {
    format: &'static str,
    version: u32,
    valid: bool,
    rows: u32,
    cols: u32,
    origin: u32,
    defect: Option<[u32; 2]>,
    piece_count: u64,
    hole_count: usize,
    outside_count: u64,
    bare_count: u64,
    divide_and_conquer: bool,
    k: Option<u32>,
    notes: Vec<String>,
    faults: Faults<'a>,
}

/// There may be millions, so each is made as it is written.
struct Faults<'a>(&'a Verdict, Origin);

#[derive(Serialize)]
struct FaultReport {
    kind: &'static str,
    row: u32,
    col: u32,
    message: String,
}

pub(super) fn write(verdicts: &[Verdict], origin: Origin, out: &mut dyn Write) -> Result<()> {
    let boards: Vec<BoardReport<'_>> =
        verdicts.iter().map(|verdict| BoardReport::new(verdict, origin)).collect();
    let report = Report { decisive: &boards[Verdict::decisive(verdicts)], boards: &boards };
    serde_json::to_writer_pretty(&mut *out, &report).map_err(io::Error::from)?;
    Ok(writeln!(out)?)
}

impl<'a> BoardReport<'a> {
    fn new(verdict: &'a Verdict, origin: Origin) -> Self {
        let tiling = &verdict.as_read;
        let (outside_count, bare_count) = outside_and_bare(tiling);
        Self {
            format: FORMAT,
            version: VERSION,
            valid: verdict.fault_count() == 0,
            rows: tiling.rows(),
            cols: tiling.cols(),
            origin: origin.0,
            defect: tiling.defect().map(|cell| origin.show(cell)).map(|cell| [cell.row, cell.col]),
            piece_count: tiling.piece_count(),
            hole_count: tiling.holes().count(),
            outside_count,
            bare_count,
            divide_and_conquer: tiling.board().is_some(),
            k: tiling.board().map(|board| board.k()),
            notes: tiling.notes().iter().map(terminal::spelled).collect(),
            faults: Faults(verdict, origin),
        }
    }
}

impl Serialize for Faults<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(verdict, origin) = self;
        let report = |fault: Fault| {
            let Cell { row, col } = origin.show(fault.cell());
            FaultReport {
                kind: fault.kind().word(),
                row,
                col,
                message: fault.message().spelled(flag),
            }
        };
        serializer.collect_seq(verdict.faults().map(report))
    }
}
