//! Path data in as few characters as the grammar allows.

use kurbo::{BezPath, Point};

use crate::encode::thousandths;
use crate::render::{Segment, segments};

/// Points are rounded to thousandths first, so that relative steps add up exactly.
pub(super) fn of(path: &BezPath) -> String {
    let mut data = String::new();
    let mut at = [0, 0];
    let mut start = [0, 0];
    for segment in segments(path) {
        let from = at;
        let mut step = |point: Point| {
            at = [thousandths::of(point.x), thousandths::of(point.y)];
            [at[0].saturating_sub(from[0]), at[1].saturating_sub(from[1])]
        };
        match segment {
            Segment::Move(point) => {
                command(&mut data, 'm', &step(point));
                start = at;
            }
            Segment::Line(point) => match step(point) {
                [x, 0] => command(&mut data, 'h', &[x]),
                [0, y] => command(&mut data, 'v', &[y]),
                both => command(&mut data, 'l', &both),
            },
            Segment::Cubic(a, b, c) => command(&mut data, 'c', [a, b, c].map(step).as_flattened()),
            Segment::Close => {
                data.push('z');
                at = start;
            }
        }
    }
    data
}

#[inline]
fn command(data: &mut String, letter: char, numbers: &[i64]) {
    data.push(letter);
    for (index, &number) in numbers.iter().enumerate() {
        if index > 0 && number >= 0 {
            data.push(' ');
        }
        thousandths::push(data, number);
    }
}
