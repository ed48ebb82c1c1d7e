//! Which rectangles can be tiled, whole or less one cell: the theorems of Chu and Johnsonbaugh,
//! and of Ash and Golomb. `docs/boards.md` has their sources.

use crate::tiling::{Cell, CellNames, Window};

/// Why a rectangle has no tiling.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Obstacle {
    /// The cells to cover do not number a multiple of 3.
    Count,
    OneWide,
    /// 3 x n, with n odd.
    ThreeByOdd,
    /// 2 x n, with the defect in the last line of a group of three.
    TwoWide,
    FiveByFive,
    /// 5 x n, with the defect in the middle of the second line from an end.
    FiveWide,
}

/// `None` if `rectangle` can be tiled without `defect`, which lies in it.
pub(crate) fn obstacle(rectangle: Window, defect: Option<Cell>) -> Option<Obstacle> {
    let Window { first, rows, cols } = rectangle;
    if rectangle.area() % 3 != u64::from(defect.is_some()) {
        return Some(Obstacle::Count);
    }
    let (short, long) = (rows.min(cols), rows.max(cols));
    let Some(defect) = defect else {
        return match short {
            1 => Some(Obstacle::OneWide),
            3 if long % 2 == 1 => Some(Obstacle::ThreeByOdd),
            _ => None,
        };
    };
    let (down, right) = (defect.row - first.row, defect.col - first.col);
    let (across, along) = if rows <= cols { (down, right) } else { (right, down) };
    match (short, long) {
        (1, 2..) => Some(Obstacle::OneWide),
        (2, _) if along % 3 == 2 => Some(Obstacle::TwoWide),
        (5, 5) if across % 2 == 1 || along % 2 == 1 => Some(Obstacle::FiveByFive),
        (5, 8..) if across == 2 && (along == 1 || along == long - 2) => Some(Obstacle::FiveWide),
        _ => None,
    }
}

impl Obstacle {
    /// What the theorem says of `board`, as a sentence without a period.
    pub(crate) fn statement(self, board: Window, names: CellNames) -> String {
        let Window { rows, cols, .. } = board;
        let (across, along) = if rows <= cols { ("row", "column") } else { ("column", "row") };
        let name = |line: &str, index: u32| match line {
            "row" => names.row_number(index).to_string(),
            _ => names.column(index),
        };
        // Each third line, as far as the board has them.
        let third_lines = || (2..rows.max(cols)).step_by(3).map(|index| name(along, index));
        match self {
            Self::Count => "each piece covers 3 cells".to_owned(),
            Self::OneWide => format!("a piece needs two {across}s, and the board has one"),
            Self::ThreeByOdd => "by Chu and Johnsonbaugh's theorem, a board of 3 x n cells can be tiled only if n is even".to_owned(),
            Self::TwoWide => format!(
                "on a board of two {across}s, a defect in {along} {}{} leaves 3m + 1 cells on each side, and the piece in its {along} takes 2 of one side, so neither count becomes a multiple of 3",
                third_lines().take(3).collect::<Vec<_>>().join(", "),
                if third_lines().nth(3).is_some() { " and so on" } else { "" }
            ),
            Self::FiveByFive => {
                let [rows, cols] =
                    ["row", "column"].map(|line| [0, 2, 4].map(|at| name(line, at)).join(", "));
                format!(
                    "no piece covers two of the 9 cells in rows {rows} and columns {cols}, and there are only 8 pieces, so the defect must be one of those cells"
                )
            }
            Self::FiveWide => format!(
                "by Ash and Golomb's theorem, a board of five {across}s cannot be tiled with its defect in {across} {} and {along} {} or {}",
                name(across, 2), name(along, 1), name(along, rows.max(cols) - 2)
            ),
        }
    }
}
