//! The textbook's recursion, and tilings that are not it.

use super::Rng;

/// Piece numbers from 1, with 0 for the defect.
pub type Matrix = Vec<Vec<u64>>;

pub fn textbook(k: u32, defect: (u32, u32)) -> Matrix {
    textbook_window(k, defect, [0, 0, 1 << k, 1 << k])
}

/// The plain recursion. Calls that miss the window only count the pieces that they would place.
pub fn textbook_window(k: u32, defect: (u32, u32), window: [u32; 4]) -> Matrix {
    struct Tiler {
        window: [u64; 4],
        matrix: Matrix,
        count: u64,
    }
    impl Tiler {
        fn tile(&mut self, top: u64, left: u64, size: u64, hole: (u64, u64)) {
            let [row, col, rows, cols] = self.window;
            if size == 1
                || top >= row + rows
                || left >= col + cols
                || top + size <= row
                || left + size <= col
            {
                self.count += (size * size - 1) / 3;
                return;
            }
            self.count += 1;
            let (number, half) = (self.count, size / 2);
            for (down, right) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                let mut inner = hole;
                if (hole.0 >= top + half, hole.1 >= left + half) != (down == 1, right == 1) {
                    inner = (top + half - 1 + down, left + half - 1 + right);
                    if (row..row + rows).contains(&inner.0) && (col..col + cols).contains(&inner.1)
                    {
                        self.matrix[(inner.0 - row) as usize][(inner.1 - col) as usize] = number;
                    }
                }
                self.tile(top + down * half, left + right * half, half, inner);
            }
        }
    }
    let mut tiler = Tiler {
        window: window.map(u64::from),
        matrix: vec![vec![0; window[3] as usize]; window[2] as usize],
        count: 0,
    };
    tiler.tile(0, 0, 1 << k, (defect.0.into(), defect.1.into()));
    tiler.matrix
}

/// One line a row.
pub fn join(matrix: &Matrix, separator: &str, cell: impl Fn(u64) -> String) -> String {
    matrix
        .iter()
        .map(|row| {
            row.iter().map(|&number| cell(number)).collect::<Vec<_>>().join(separator) + "\n"
        })
        .collect()
}

pub fn text(matrix: &Matrix) -> String {
    join(matrix, " ", |number| number.to_string())
}

const FREE: u64 = u64::MAX;

/// Covers the free cells of a rectangle at random, by backtracking, with `numbers`.
fn cover(
    matrix: &mut Matrix,
    area: [usize; 4],
    numbers: &[u64],
    rng: &mut Rng,
    budget: &mut usize,
) -> bool {
    let [top, left, bottom, right] = area;
    let Some((row, col)) = (top..bottom)
        .flat_map(|row| (left..right).map(move |col| (row, col)))
        .find(|&(row, col)| matrix[row][col] == FREE)
    else {
        return true;
    };
    let start = rng.below(4);
    for shape in 0..4 {
        let others = [[(0, 1), (1, 0)], [(0, 1), (1, 1)], [(1, 0), (1, 1)], [(1, 0), (1, -1)]]
            [(start + shape) % 4];
        let cells = [(0, 0), others[0], others[1]]
            .map(|(down, across)| (row + down, col.wrapping_add_signed(across)));
        if *budget > 0
            && cells.iter().all(|&(row, col)| {
                row < bottom && (left..right).contains(&col) && matrix[row][col] == FREE
            })
        {
            *budget -= 1;
            cells.iter().for_each(|&(row, col)| matrix[row][col] = numbers[0]);
            if cover(matrix, [row, left, bottom, right], &numbers[1..], rng, budget) {
                return true;
            }
            cells.iter().for_each(|&(row, col)| matrix[row][col] = FREE);
        }
    }
    false
}

/// A random tiling of a small square with one defect.
pub fn deficient(side: usize, rng: &mut Rng) -> Matrix {
    let numbers: Vec<u64> = (1..=(side * side / 3) as u64).collect();
    loop {
        let mut matrix = vec![vec![FREE; side]; side];
        matrix[rng.below(side)][rng.below(side)] = 0;
        if cover(&mut matrix, [0, 0, side, side], &numbers, rng, &mut 20_000) {
            return matrix;
        }
    }
}

/// Squares of 6x6 cells, each of six 2x3 bricks that all lie or all stand, each split either way.
pub fn bricks(rows: usize, cols: usize, rng: &mut Rng) -> Matrix {
    let (mut matrix, mut count) = (vec![vec![FREE; 6 * cols]; 6 * rows], 0);
    for square in 0..rows * cols {
        let (height, width) = rng.pick(&[(2, 3), (3, 2)]);
        for brick in 0..6 {
            let (top, left) = (
                square / cols * 6 + brick / (6 / width) * height,
                square % cols * 6 + brick % (6 / width) * width,
            );
            assert!(cover(
                &mut matrix,
                [top, left, top + height, left + width],
                &[count + 1, count + 2],
                rng,
                &mut 100
            ));
            count += 2;
        }
    }
    matrix
}

/// Takes the whole pieces out of small squares, `times` over, and covers their cells anew.
pub fn rearrange(matrix: &mut Matrix, times: usize, rng: &mut Rng) {
    for _ in 0..times {
        let (top, left) = (rng.below(matrix.len() - 4), rng.below(matrix[0].len() - 4));
        let cells = || (top..top + 5).flat_map(|row| (left..left + 5).map(move |col| (row, col)));
        let mut inside: Vec<u64> = cells().map(|(row, col)| matrix[row][col]).collect();
        inside.sort_unstable();
        let whole: Vec<u64> = inside
            .chunk_by(|a, b| a == b)
            .filter(|piece| piece.len() == 3)
            .map(|piece| piece[0])
            .collect();
        for (row, col) in cells() {
            if whole.contains(&matrix[row][col]) {
                matrix[row][col] = FREE;
            }
        }
        assert!(cover(matrix, [top, left, top + 5, left + 5], &whole, rng, &mut 1_000_000));
    }
}
