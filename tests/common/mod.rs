//! What both test suites share. None of it uses the library: it is the independent check.
#![allow(dead_code)]

pub mod command;
pub mod pixels;
pub mod tilings;

pub use command::{Dir, split};
pub use pixels::{Grid, Pixels};
pub use tilings::{Matrix, textbook, textbook_window};

pub const SCHEMES: [&str; 7] =
    ["plain", "level", "orientation", "supertile", "distance", "nested", "shuffle"];
pub const CAPTION: &str = r"Müller & <Söhne> (50%) \ $x_1$";

/// A small seeded generator (xorshift64*).
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 >> 12;
        self.0 ^= self.0 << 25;
        self.0 ^= self.0 >> 27;
        (self.0.wrapping_mul(0x2545_f491_4f6c_dd1d) >> 32) as usize % bound
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}
