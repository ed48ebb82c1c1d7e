//! Any bytes are either refused, or a region. A small one has no tiling, or one that covers just
//! its cells. Start it from `tests/inputs`.
#![no_main]

use triomino::{Control, Region};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(region) = Region::read(bytes) else { return };
    if region.rows() * region.cols() > 1024 {
        return;
    }
    let (cells, control) = (region.cell_count(), Control::new());
    if let Ok(tiling) = region.tile(0, &control) {
        assert_eq!(3 * tiling.piece_count(), cells);
    } else if let Ok(tiling) = region.with_auto_holes().tile(0, &control) {
        let left_out = cells - 3 * tiling.piece_count();
        assert!(left_out > 0 && left_out <= tiling.holes().count() as u64);
    }
});
