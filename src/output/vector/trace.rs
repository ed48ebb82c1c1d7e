//! Turns the cells and the edges of a block into few, short paths.

use crate::scene::pattern::{SIDE, set_bits};
use crate::scene::{Path, Point};

/// One bit a cell, or an edge, of a block.
pub(super) type Bits = [u32; SIDE];

/// The outlines of the set cells: clockwise, and counterclockwise around holes.
pub(super) fn outline(cells: &Bits) -> Path {
    const STEPS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    let row = |y: usize| cells.get(y).map_or(0, |&bits| u64::from(bits));
    // For each direction, the corners from which an edge leaves that has a set cell on its right.
    let mut leaving: [[u64; SIDE + 1]; 4] = [
        std::array::from_fn(|y| row(y) & !row(y.wrapping_sub(1))),
        std::array::from_fn(|y| row(y) << 1 & !row(y)),
        std::array::from_fn(|y| (row(y.wrapping_sub(1)) & !row(y)) << 1),
        std::array::from_fn(|y| row(y.wrapping_sub(1)) & !(row(y.wrapping_sub(1)) << 1)),
    ];
    let (mut path, mut corners) = (Path::default(), Vec::new());
    for start_y in 0..SIDE {
        while leaving[0][start_y] != 0 {
            let start = (leaving[0][start_y].trailing_zeros() as usize, start_y);
            let ((mut x, mut y), mut direction) = (start, 0);
            corners.push(Point::new(x as f64, y as f64));
            loop {
                leaving[direction][y] &= !(1 << x);
                (x, y) = (
                    x.wrapping_add_signed(STEPS[direction].0),
                    y.wrapping_add_signed(STEPS[direction].1),
                );
                // Turning right first keeps cells that touch only at a corner in separate loops.
                let onward = [1, 0, 3]
                    .map(|turn| (direction + turn) % 4)
                    .into_iter()
                    .find(|&next| leaving[next][y] >> x & 1 == 1);
                let Some(next) = onward.filter(|_| (x, y) != start) else { break };
                if std::mem::replace(&mut direction, next) != next {
                    corners.push(Point::new(x as f64, y as f64));
                }
            }
            path.polygon(corners.drain(..));
        }
    }
    path
}

/// The top and left edges as lines, with neighbors in one line merged. `place` maps a corner.
pub(super) fn lines(top: &Bits, left: &Bits, place: impl Fn(usize, usize) -> Point) -> Path {
    let runs = |bits: u32| {
        set_bits(bits & !(bits << 1))
            .map(move |start| (start, start + (bits >> start).trailing_ones() as usize))
    };
    let mut path = Path::default();
    for (y, &bits) in top.iter().enumerate() {
        runs(bits).for_each(|(from, to)| path.line([place(from, y), place(to, y)]));
    }
    for x in 0..SIDE {
        let column =
            left.iter().enumerate().fold(0, |column, (y, bits)| column | (bits >> x & 1) << y);
        runs(column).for_each(|(from, to)| path.line([place(x, from), place(x, to)]));
    }
    path
}
