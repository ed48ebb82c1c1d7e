//! The graded tiling, built from its definition: an L is an inner corner, an arm and a direction.

use super::Matrix;

/// The inner corner as x and y, the width of the arms, and the direction of the gap along x and y.
pub type BigL = (i64, i64, i64, i64, i64);

/// The three squares of an L, each as its top left x and y.
fn squares((x, y, arm, a, b): BigL) -> [(i64, i64); 3] {
    [(-a, -b), (a, -b), (-a, b)].map(|(dx, dy)| (x + dx.min(0) * arm, y + dy.min(0) * arm))
}

pub fn graded(k: u32, defect: (u32, u32), reach: f64) -> Vec<BigL> {
    capped(k, defect, reach, i64::MAX)
}

/// The same, with no arm over `max_arm`. With a `reach` of 0, no L splits for another reason.
pub fn capped(k: u32, (row, col): (u32, u32), reach: f64, max_arm: i64) -> Vec<BigL> {
    let (row, col) = (i64::from(row), i64::from(col));
    let around_defect = |order: u32| {
        let arm = 1i64 << order;
        let center = |at: i64| at / (2 * arm) * (2 * arm) + arm;
        let side = |at: i64| if at < center(at) { -1 } else { 1 };
        (center(col), center(row), arm, side(col), side(row))
    };
    let (mut open, mut done): (Vec<BigL>, _) = ((0..k).map(around_defect).collect(), Vec::new());
    while let Some(piece @ (x, y, arm, a, b)) = open.pop() {
        let apart = |at: i64, start: i64| {
            let center = at as f64 + 0.5;
            center - center.clamp(start as f64, (start + arm) as f64)
        };
        let distances = squares(piece).map(|(left, top)| apart(col, left).hypot(apart(row, top)));
        let is_far = distances.iter().all(|&distance| distance >= reach * arm as f64);
        if arm == 1 || (is_far && arm <= max_arm) {
            done.push(piece);
            continue;
        }
        let h = arm / 2;
        open.extend([
            (x - a * h, y - b * h, h, a, b),
            (x, y, h, a, b),
            (x + a * h, y - b * h, h, -a, b),
            (x - a * h, y + b * h, h, a, -b),
        ]);
    }
    done.sort_unstable();
    done
}

/// Each cell with the number of its big L, and 0 for the defect.
pub fn graded_matrix(k: u32, defect: (u32, u32), reach: f64) -> Matrix {
    matrix_of(k, graded(k, defect, reach))
}

pub fn matrix_of(k: u32, pieces: Vec<BigL>) -> Matrix {
    let mut matrix = vec![vec![0; 1 << k]; 1 << k];
    for (number, piece) in (1..).zip(pieces) {
        for (left, top) in squares(piece) {
            for row in &mut matrix[top as usize..(top + piece.2) as usize] {
                row[left as usize..(left + piece.2) as usize].fill(number);
            }
        }
    }
    matrix
}
