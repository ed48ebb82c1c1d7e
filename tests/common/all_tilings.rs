//! Lists every tiling of a small board by plain backtracking, in the order that the manual gives.

use std::collections::HashMap;

use super::Rng;

/// A hole is 0, a cell outside -1, and the pieces count from 1 in the reading order of their first cells.
pub type Numbered = Vec<Vec<i64>>;

/// Each as a drawing, in the manual's order.
const ROTATIONS: [(&str, &str); 9] = [
    ("l", "##/#."),
    ("l", "##/.#"),
    ("l", ".#/##"),
    ("l", "#./##"),
    ("i", "###"),
    ("i", "#/#/#"),
    ("domino", "##"),
    ("domino", "#/#"),
    ("monomino", "#"),
];
const FREE: i64 = i64::MAX;

fn transposed(board: &Numbered) -> Numbered {
    (0..board[0].len()).map(|col| board.iter().map(|row| row[col]).collect()).collect()
}

pub fn renumbered(board: &Numbered) -> Numbered {
    let mut numbers = HashMap::new();
    let mut number = |label: i64| {
        let next = numbers.len() as i64 + 1;
        if label <= 0 { label } else { *numbers.entry(label).or_insert(next) }
    };
    board.iter().map(|row| row.iter().map(|&label| number(label)).collect()).collect()
}

/// `rows` have `#`, `X` and `.`, and no empty row or column at any side.
pub fn all(rows: &[String], tiles: &str) -> Vec<Numbered> {
    let label = |symbol| match symbol {
        '#' => FREE,
        'X' => 0,
        _ => -1,
    };
    let board: Numbered = rows.iter().map(|row| row.chars().map(label).collect()).collect();
    let is_wide = board[0].len() > board.len();
    let steps = |(_, drawing): &(&str, &str)| {
        let first = drawing.find('#').unwrap() as isize;
        let lines = drawing.split('/').enumerate();
        lines
            .flat_map(|(down, line)| {
                line.match_indices('#').map(move |(at, _)| (down, at as isize - first))
            })
            .collect()
    };
    let shapes: Vec<Vec<(usize, isize)>> = ROTATIONS
        .iter()
        .filter(|(name, _)| tiles.split(',').any(|tile| tile == *name))
        .map(steps)
        .collect();
    let mut found = Vec::new();
    fill(&mut if is_wide { transposed(&board) } else { board }, &shapes, 1, &mut found);
    found
        .iter()
        .map(|tiling| renumbered(&if is_wide { transposed(tiling) } else { tiling.clone() }))
        .collect()
}

fn fill(
    board: &mut Numbered,
    shapes: &[Vec<(usize, isize)>],
    number: i64,
    found: &mut Vec<Numbered>,
) {
    let Some(index) = board.iter().flatten().position(|&label| label == FREE) else {
        return found.push(board.clone());
    };
    let (row, col) = (index / board[0].len(), index % board[0].len());
    for shape in shapes {
        let cells: Vec<(usize, usize)> = shape
            .iter()
            .map(|&(down, right)| (row + down, col.wrapping_add_signed(right)))
            .collect();
        if cells
            .iter()
            .all(|&(row, col)| board.get(row).and_then(|row| row.get(col)) == Some(&FREE))
        {
            cells.iter().for_each(|&(row, col)| board[row][col] = number);
            fill(board, shapes, number + 1, found);
            cells.iter().for_each(|&(row, col)| board[row][col] = FREE);
        }
    }
}

pub fn is_fault_free(tiling: &Numbered) -> bool {
    let has_no_line = |tiling: &Numbered| {
        tiling.windows(2).all(|rows| {
            rows[0].iter().zip(&rows[1]).any(|(above, below)| above == below && *above > 0)
        })
    };
    has_no_line(tiling) && has_no_line(&transposed(tiling))
}

/// The numbers, from 1, of the tilings that pass.
pub fn passing(tilings: &[Numbered], unique: bool, fault_free: bool) -> Vec<usize> {
    let (mut seen, mut numbers) = (std::collections::HashSet::new(), Vec::new());
    for (number, tiling) in (1..).zip(tilings) {
        if (unique && seen.contains(tiling)) || (fault_free && !is_fault_free(tiling)) {
            continue;
        }
        numbers.push(number);
        let mut image = tiling.clone();
        for _ in 0..4 {
            image = transposed(&image);
            seen.insert(renumbered(&image));
            image.reverse();
            seen.insert(renumbered(&image));
        }
    }
    numbers
}

/// A small board and a set of tiles. Half of the boards are symmetric, in one way or another.
pub fn random_board(rng: &mut Rng) -> (Vec<String>, &'static str) {
    let (tiles, most_cells) = rng.pick(&[
        ("l", 42),
        ("l", 42),
        ("i", 49),
        ("domino", 30),
        ("l,i", 25),
        ("l,domino", 20),
        ("i,domino", 20),
        ("l,monomino", 12),
        ("domino,monomino", 12),
        ("l,i,domino,monomino", 9),
    ]);
    loop {
        let rows = 1 + rng.below(7);
        let cols = if rng.below(2) == 0 { rows } else { 1 + rng.below(7) };
        let mut board = vec![vec!['#'; cols]; rows];
        let symmetry = rng.below(8);
        for _ in 0..rng.below(4) {
            let (mut row, mut col, symbol) =
                (rng.below(rows), rng.below(cols), rng.pick(&['X', '.']));
            for _ in 0..4 {
                board[row][col] = symbol;
                (row, col) = match symmetry {
                    0 => (rows - 1 - row, cols - 1 - col),
                    1 => (row, cols - 1 - col),
                    2 if rows == cols => (col, row),
                    3 if rows == cols => (col, rows - 1 - row),
                    _ => (row, col),
                };
            }
        }
        let has_cell =
            |mut line: Box<dyn Iterator<Item = char> + '_>| line.any(|symbol| symbol != '.');
        let is_tight =
            [0, rows - 1].iter().all(|&row| has_cell(Box::new(board[row].iter().copied())))
                && [0, cols - 1]
                    .iter()
                    .all(|&col| has_cell(Box::new(board.iter().map(move |row| row[col]))));
        let cells = board.iter().flatten().filter(|&&symbol| symbol == '#').count();
        // A region's text with an empty row, or with one row, is read with more care than is needed here.
        let is_plain = board.iter().all(|row| row.contains(&'#'));
        if is_tight && is_plain && (1..=most_cells).contains(&cells) {
            return (board.into_iter().map(String::from_iter).collect(), tiles);
        }
    }
}
