//! Builds text from the parts that the forms of input are made of, which random bytes would seldom
//! hit. Any such text is refused or gets a verdict, and the verdict agrees with its faults.
#![no_main]

use triomino::{Cell, ReadOptions, Tiling};

const PARTS: [&str; 48] = [
    "0",
    "1",
    "2",
    "3",
    "0 0 ",
    "1 1 ",
    "2 2 ",
    "10",
    "a",
    "b",
    "aa",
    "X",
    ".",
    "é",
    " ",
    "  ",
    "\t",
    ",",
    ";",
    ":",
    "|",
    "&",
    "\n",
    "\n\n",
    "\r",
    "[",
    "]",
    "(",
    ")",
    "\"",
    "'",
    "+",
    "-",
    "_",
    "+-+-+\n",
    "| ",
    "|_",
    "(0,0)",
    "(0,1)",
    "(1,0)",
    "(1,1)",
    "Enter k: ",
    "Row 1: ",
    "<br>",
    "[,1] ",
    "[,3] ",
    "Columns 1 through 2\n",
    "Column 3\n",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [defect, roles, parts @ ..] = bytes else { return };
    let text: String = parts.iter().map(|&byte| PARTS[usize::from(byte) % PARTS.len()]).collect();
    let options = options(*defect, *roles);
    let Ok(verdict) = Tiling::check(text.as_bytes(), &options) else { return };
    assert_eq!(verdict.faults().count() as u64, verdict.fault_count());
    if let Some(tiling) = verdict.tiling() {
        let cells = u64::from(tiling.rows()) * u64::from(tiling.cols());
        let accounted = 3 * tiling.piece_count() + tiling.holes().count() as u64;
        let may_leave_cells = roles & (OUTSIDE | BARE) != 0;
        assert!(accounted == cells || (may_leave_cells && accounted < cells));
    }
});

/// The bits that give a label a role.
const HOLE: u8 = 1;
const OUTSIDE: u8 = 2;
const BARE: u8 = 4;

fn options(defect: u8, roles: u8) -> ReadOptions {
    let mut options = ReadOptions::new();
    if defect < 16 {
        options = options.defect(Cell::new(u32::from(defect / 4), u32::from(defect % 4)));
    }
    if roles & HOLE != 0 {
        options = options.hole_label("0");
    }
    if roles & OUTSIDE != 0 {
        options = options.outside_label(".");
    }
    if roles & BARE != 0 {
        options = options.bare_label("_");
    }
    options
}
