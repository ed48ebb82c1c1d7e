//! Any text is either refused, or a color or a palette that prints as something equal. As a
//! palette's file, it is refused or drawn.
#![no_main]

use std::sync::Arc;

use triomino::{Color, Job, Memory, Palette, Request};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(color) = text.parse::<Color>() {
        assert_eq!(color.to_string().parse::<Color>().unwrap(), color);
    }
    if let Ok(palette) = text.parse::<Palette>() {
        assert_eq!(palette.to_string().parse::<Palette>().unwrap(), palette);
    }
    let request = Request::new(Job::Render).set("k", "0").set("palette", "p.txt");
    let _ = request.picture(Arc::new(Memory::new().with_file("p.txt", text)));
});
