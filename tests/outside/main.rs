//! The tests that need outside programs: poppler, MuPDF, qpdf, librsvg, pngcheck, libtiff, TeX,
//! Ghostscript, Little CMS, GNU parallel, unzip, bsdtar, FFmpeg, ZBar, PowerShell, Chromium and Firefox. A missing program fails its tests. `.ci/run`
//! installs them all.

#[path = "../common/mod.rs"]
mod common;

mod archives;
mod browser;
mod chromium;
mod events;
mod explorer_cells;
mod explorer_fields;
mod explorer_files;
mod explorer_page;
mod explorer_visitor;
mod explorer_zoom;
mod faults;
mod figures;
mod firefox;
mod firefox_pages;
mod font_choice;
mod fonts;
mod gallery_page;
mod gallery_truth;
mod gallery_visitor;
mod latex;
mod logos;
mod parallel;
mod postscript;
mod powershell;
mod press;
mod tilings_page;
mod video;
mod viewers;
mod visitor;
