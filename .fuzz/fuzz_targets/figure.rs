//! Any text is either refused as a figure file, or laid out. Start it from `samples/figures`.
#![no_main]

use std::sync::Arc;

use triomino::{Format, Job, Memory, Request};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let request = Request::new(Job::Figure).set("figure", text);
    if let Ok(picture) = request.picture(Arc::new(Memory::new())) {
        let (width, height) = picture.pixel_size();
        // A format may refuse a picture, but only with an error.
        if width.saturating_mul(height) < 1 << 22 {
            let _ = picture.write(Format::Svg, &mut std::io::sink());
        }
    }
});
