//! The page's own files, which are part of the binary.

use crate::explore::exchange::Response;

macro_rules! files {
    ($($name:literal),+ $(,)?) => {
        [$(($name, include_str!(concat!("../../../templates/explorer/", $name)))),+]
    };
}

const FILES: &[(&str, &str)] = &files![
    "index.html",
    "icon.svg",
    "base.css",
    "layout.css",
    "controls.css",
    "backend.js",
    "board.js",
    "cells.js",
    "dom.js",
    "fields.js",
    "files.js",
    "gestures.js",
    "giving.js",
    "main.js",
    "panels.js",
    "pickers.js",
    "overlay.js",
    "rectangles.js",
    "resizing.js",
    "sheet.js",
    "stopped.js",
    "pointing.js",
    "problems.js",
    "proof.js",
    "saving.js",
    "server.js",
    "sketch.js",
    "stage.js",
    "state.js",
    "swatches.js",
    "view.js",
];

pub(super) fn file(path: &str) -> Option<Response> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let content_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Response::ok(content_type, *text))
}
