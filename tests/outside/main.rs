//! The tests that need outside programs: poppler, MuPDF, qpdf, librsvg, pngcheck, libtiff, TeX,
//! GNU parallel and Chromium. A missing program fails its tests. `.ci/run` installs them all.

#[path = "../common/mod.rs"]
mod common;

mod browser;
mod chromium;
mod latex;
mod parallel;
mod viewers;
