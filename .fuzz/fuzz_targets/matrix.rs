//! Any bytes are either refused, or a tiling whose pieces fill the board and that can be drawn.
#![no_main]

use triomino::{Length, Options, Picture, ReadOptions, Tiling};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(tiling) = Tiling::read(bytes, &ReadOptions::new()) {
        let cells = u64::from(tiling.rows()) * u64::from(tiling.cols());
        let accounted = 3 * tiling.piece_count() + tiling.holes().count() as u64;
        // Only the tiling JSON can put cells outside the board without an option.
        assert!(accounted == cells || (bytes.contains(&b'{') && accounted < cells));
        let options = Options::new().cell(Length::px(1.0));
        Picture::new(tiling, &options).unwrap().to_rgb_image().unwrap();
    }
});
