//! Random tilings, right and broken, in each form and amid random text, never get a wrong verdict.

use std::collections::BTreeMap;

use triomino::{ReadOptions, Tiling};

use crate::common::tilings::{bricks, deficient};
use crate::common::{Matrix, Rng, textbook};
use crate::printers::{PRINTERS, Printer, triples};

/// `#` stands for a random digit.
const LINES: [&str; 18] = [
    "",
    "Tromino tiling",
    "Enter the size of the board: #",
    "Missing cell (row, col): (#, #)",
    "defect at # #",
    "[INFO] x",
    "[DEBUG] step #",
    "#",
    "# #",
    "k = #",
    "Time: 0.# ms",
    "--------",
    "棋盘覆盖的结果如下：",
    "Размер доски #",
    "Done",
    "Used # tiles, # left",
    "1) solve; 2) quit",
    "Press any key to continue . . .",
];

const PROMPTS: [&str; 5] =
    ["Enter k: ", "size?", "give the row and the column ", "请输入：", "n = "];

fn cases() -> u64 {
    std::env::var("TRIOMINO_CASES").map_or(3000, |count| count.parse().unwrap())
}

fn random_tiling(rng: &mut Rng) -> Matrix {
    match rng.below(5) {
        0 => deficient(rng.pick(&[4, 5, 7]), rng),
        1 => bricks(1, 1 + rng.below(2), rng),
        _ => {
            let k = 2 + rng.below(3) as u32;
            textbook(k, (rng.below(1 << k) as u32, rng.below(1 << k) as u32))
        }
    }
}

/// Whether each label but 0 lies on the three cells of an L, and 0 on one cell at most.
fn is_tiling(matrix: &Matrix) -> bool {
    let mut places = BTreeMap::<u64, Vec<(usize, usize)>>::new();
    for (r, row) in matrix.iter().enumerate() {
        row.iter()
            .enumerate()
            .for_each(|(c, &label)| places.entry(label).or_default().push((r, c)));
    }
    let are_near =
        |a: &(usize, usize), b: &(usize, usize)| a.0.abs_diff(b.0) < 2 && a.1.abs_diff(b.1) < 2;
    places.iter().all(|(&label, cells)| match label {
        0 => cells.len() == 1,
        _ => cells.len() == 3 && cells.iter().all(|a| cells.iter().all(|b| are_near(a, b))),
    })
}

/// Swaps two cells, so that each label keeps its count, until that breaks a piece.
fn broken(matrix: &Matrix, rng: &mut Rng) -> Matrix {
    loop {
        let mut copy = matrix.clone();
        let [a, b] = [(); 2].map(|()| (rng.below(matrix.len()), rng.below(matrix[0].len())));
        (copy[a.0][a.1], copy[b.0][b.1]) = (matrix[b.0][b.1], matrix[a.0][a.1]);
        if !is_tiling(&copy) {
            return copy;
        }
    }
}

fn random_text(rng: &mut Rng) -> String {
    let lines: String = (0..rng.below(4)).map(|_| format!("{}\n", rng.pick(&LINES))).collect();
    lines
        .chars()
        .map(|c| if c == '#' { char::from(b'0' + rng.below(10) as u8) } else { c })
        .collect()
}

#[test]
fn no_verdict_is_wrong_and_few_inputs_are_refused() {
    let list = Printer { name: "triples", print: triples };
    let (mut wrong, mut refused) = (Vec::new(), Vec::new());
    for seed in 0..cases() {
        let rng = &mut Rng::new(seed);
        let Printer { name, print } = PRINTERS.get(rng.below(PRINTERS.len() + 1)).unwrap_or(&list);
        let (right, is_right) = (random_tiling(rng), rng.below(2) == 0);
        let matrix = if is_right { right } else { broken(&right, rng) };
        let prompt = if rng.below(4) == 0 { rng.pick(&PROMPTS) } else { "" };
        let input = format!("{}{prompt}{}{}", random_text(rng), print(&matrix), random_text(rng));
        let size = is_right.then_some((matrix.len() as u32, matrix[0].len() as u32));
        let case =
            |found: String| format!("seed {seed}, {name}, right: {is_right}: {found}\n{input}");
        match Tiling::check(input.as_bytes(), &ReadOptions::new()) {
            Ok(verdict) if verdict.tiling().map(|found| (found.rows(), found.cols())) == size => {}
            Ok(verdict) => wrong.push(case(format!("{:?}", verdict.notes()))),
            Err(error) => refused.push(case(error.to_string())),
        }
    }
    let first = |cases: &[String]| cases[..cases.len().min(8)].join("\n");
    assert!(wrong.is_empty(), "{} wrong:\n{}", wrong.len(), first(&wrong));
    assert!(
        100 * refused.len() as u64 <= cases(),
        "{} refused:\n{}",
        refused.len(),
        first(&refused)
    );
}

#[test]
fn mangled_input_is_refused_or_gets_a_verdict_that_adds_up() {
    let mut verdicts = 0;
    for seed in 0..cases() {
        let rng = &mut Rng::new(seed);
        let print = PRINTERS[rng.below(PRINTERS.len())].print;
        let board = print(&textbook(1 + rng.below(2) as u32, (0, 1)));
        let mut text: Vec<char> = (random_text(rng) + &board + &board).chars().collect();
        for _ in 0..rng.below(12) {
            let (from, to) = (rng.below(text.len()), rng.below(text.len()));
            match rng.below(3) {
                0 => text.insert(to, text[from]),
                1 => text.swap(from, to),
                _ => text[to] = rng.pick(&[' ', '\n', ',', '|', '0', 'é']),
            }
        }
        let text = String::from_iter(text);
        let Ok(verdict) = Tiling::check(text.as_bytes(), &ReadOptions::new()) else { continue };
        verdicts += 1;
        assert_eq!(verdict.faults().count() as u64, verdict.fault_count(), "{text}");
        if let Some(tiling) = verdict.tiling() {
            let covered = 3 * tiling.piece_count() + u64::from(tiling.defect().is_some());
            assert_eq!(u64::from(tiling.rows() * tiling.cols()), covered, "{text}");
        }
    }
    assert!(verdicts > cases() / 2);
}
