//! Any bytes are either refused as a logo, or give a page that can be written. Start it from
//! `tests/outside/logos`.
#![no_main]

use std::sync::Arc;

use triomino::{Format, Job, Memory, Request};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let background = if bytes.len().is_multiple_of(2) { "white" } else { "black" };
    let request =
        Request::new(Job::Render).set("k", "0").set("logo", "logo").set("background", background);
    if let Ok(picture) = request.picture(Arc::new(Memory::new().with_file("logo", bytes))) {
        picture.write(Format::Png, &mut std::io::sink()).unwrap();
    }
});
