//! The tiler and `tile`, against the plain recursion and the published matrices.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use triomino::{Board, Cell, Gap};

use crate::common::tilings::join;
use crate::common::{Dir, Matrix, textbook, textbook_window};

const PUBLISHED: [(&str, &str); 2] = [
    (
        "2,2",
        " 3  3  4  4  8  8  9  9\n 3  2  2  4  8  7  7  9\n 5  2  0  6 10 10  7 11\n 5  5  6  6  1 10 11 11\n\
         13 13 14  1  1 18 19 19\n13 12 14 14 18 18 17 19\n15 12 12 16 20 17 17 21\n15 15 16 16 20 20 21 21\n",
    ),
    (
        "1,2",
        " 3  3  4  4  8  8  9  9\n 3  2  0  4  8  7  7  9\n 5  2  2  6 10 10  7 11\n 5  5  6  6  1 10 11 11\n\
         13 13 14  1  1 18 19 19\n13 12 14 14 18 18 17 19\n15 12 12 16 20 17 17 21\n15 15 16 16 20 20 21 21\n",
    ),
];

fn by_cell(board: &Board, [row, col, rows, cols]: [u32; 4]) -> Matrix {
    let number =
        |row, col| board.piece_at(Cell::new(row, col)).map_or(0, |piece| piece.number().unwrap());
    (row..row + rows).map(|row| (col..col + cols).map(|col| number(row, col)).collect()).collect()
}

#[test]
fn tile_prints_the_published_matrices_and_nothing_else() {
    for (defect, matrix) in PUBLISHED {
        let run = Dir::new().run(&format!("tile -k 3 --defect {defect}")).ok();
        assert_eq!((run.text().as_str(), run.stderr.as_str()), (matrix, ""));
    }
    assert_eq!(Dir::new().run("tile -k 3 --defect 3,3 --one-based").ok().text(), PUBLISHED[0].1);
    assert_eq!(Dir::new().run("tile -k 0").ok().text(), "0\n");
}

#[test]
fn every_defect_up_to_k5_gives_the_plain_recursion() {
    for k in 0..=5 {
        for defect in (0..1 << (2 * k)).map(|index| (index >> k, index % (1 << k))) {
            let (board, expected) =
                (Board::new(k, Cell::new(defect.0, defect.1)).unwrap(), textbook(k, defect));
            assert_eq!(by_cell(&board, [0, 0, 1 << k, 1 << k]), expected);
            assert_eq!(board.pieces().count() as u64, board.piece_count());
            assert_eq!(3 * board.piece_count() + 1, 1 << (2 * k));
            for (piece, number) in board.pieces().zip(1..) {
                assert_eq!(piece.number().unwrap(), number);
                for cell in piece.cells() {
                    assert_eq!(
                        (expected[cell.row as usize][cell.col as usize], board.piece_at(cell)),
                        (number, Some(piece))
                    );
                }
            }
        }
    }
}

#[test]
fn a_piece_knows_its_level_and_gap() {
    let board = Board::new(3, Cell::new(1, 6)).unwrap();
    let first: Vec<_> =
        board.pieces().take(4).map(|piece| (piece.level().unwrap(), piece.gap())).collect();
    assert_eq!(
        first,
        [(1, Gap::TopRight), (2, Gap::BottomRight), (3, Gap::BottomRight), (3, Gap::BottomLeft)]
    );
    assert_eq!(board.piece_at(Cell::new(8, 0)), None);
}

/// Mostly near the edges of large blocks, where the closed forms have the most to get wrong.
fn coordinate(k: u32, (bits, order, offset): (u32, u32, i32)) -> u32 {
    (bits >> (order % (k + 1)) << (order % (k + 1))).wrapping_add_signed(offset)
        & ((1u64 << k) - 1) as u32
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_window_up_to_k31_equals_the_pruned_recursion(k in 0..=31u32, draws in any::<[(u32, u32); 4]>(), offsets in [-5..3, -5..3, -5..3, -5..3], near in any::<bool>()) {
        let [a, b, c, d] = [0, 1, 2, 3].map(|index| coordinate(k, (draws[index].0, draws[index].1, offsets[index])));
        let (board, size) = (Board::new(k, Cell::new(a, b)).unwrap(), 8.min(1 << k));
        let corner = if near { [a, b].map(|at| at.saturating_sub(3)) } else { [c, d] }.map(|at| at.min(board.side() - size));
        let window = [corner[0], corner[1], size, size];
        prop_assert_eq!(by_cell(&board, window), textbook_window(k, (a, b), window));
        for (piece, number) in board.pieces().take(40).zip(1..) {
            prop_assert_eq!((piece.number().unwrap(), board.piece_at(piece.cells().nth(1).unwrap())), (number, Some(piece)));
        }
    }
}

#[test]
fn csv_and_windows_hold_the_same_numbers() {
    let (dir, csv) = (Dir::new(), |matrix: &Matrix| join(matrix, ",", |number| number.to_string()));
    dir.run("tile -k 8 --defect 90,171 -o board.CSV").ok();
    assert_eq!(dir.text("board.CSV"), csv(&textbook(8, (90, 171))));
    let far = u32::MAX / 2 - 4;
    let window =
        dir.run(&format!("tile -k 31 --defect 5,7 --crop {far},{far},5,5 --format csv")).ok();
    assert_eq!(window.text(), csv(&textbook_window(31, (5, 7), [far, far, 5, 5])));
    let aligned = dir.run("tile -k 9 --crop 250,250,12,12").ok().text();
    assert!(aligned.lines().all(|line| line.len() == aligned.lines().next().unwrap().len()));
}

#[test]
fn json_has_each_pieces_number_level_gap_and_cells() {
    let json: serde_json::Value = serde_json::from_slice(
        &Dir::new().run("tile -k 3 --defect 2,7 --one-based --format json").ok().stdout,
    )
    .unwrap();
    assert_eq!(
        (&json["version"], &json["origin"], &json["defect"]),
        (&1.into(), &1.into(), &vec![2, 7].into())
    );
    assert_eq!(
        json["pieces"][0],
        serde_json::json!({"number": 1, "level": 1, "gap": "top-right", "cells": [[4, 4], [5, 4], [5, 5]]})
    );
    let mut matrix = vec![vec![0; 8]; 8];
    for piece in json["pieces"].as_array().unwrap() {
        for cell in piece["cells"].as_array().unwrap() {
            matrix[cell[0].as_u64().unwrap() as usize - 1]
                [cell[1].as_u64().unwrap() as usize - 1] = piece["number"].as_u64().unwrap();
        }
    }
    assert_eq!(matrix, textbook(3, (1, 6)));
}

#[test]
fn a_random_defect_follows_its_seed_or_says_where_it_fell() {
    let dir = Dir::new();
    let draw = |seed: u32| dir.run(&format!("tile -k 5 --defect random --seed {seed}")).ok().text();
    assert_eq!(draw(7), draw(7));
    assert_ne!(draw(7), draw(8));
    let unseeded = dir.run("tile -k 5 --defect random").ok();
    let defect = unseeded.stderr.split([' ', ';']).nth(3).unwrap();
    assert_eq!(unseeded.text(), dir.run(&format!("tile -k 5 --defect {defect}")).ok().text());
    let seen: std::collections::HashSet<_> =
        (0..300).map(|seed| Board::random(2, seed).unwrap().defect()).collect();
    assert_eq!(seen.len(), 16);
}
