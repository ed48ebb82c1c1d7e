//! The tests that run the command, and need nothing else but Rust.

#[path = "../common/mod.rs"]
mod common;
#[path = "../library/drawing.rs"]
mod drawing;

mod animate;
mod archives;
mod arguments;
mod boards;
mod brand;
mod check;
mod color;
mod comparisons;
mod count;
mod defaults;
mod event_pages;
mod events;
mod explore;
mod figure_families;
mod figure_files;
mod files;
mod formats;
mod gallery;
mod graded;

mod habits;
mod image_files;
mod image_pages;
mod images;
mod inks;

mod line_art;
mod lines;
mod logos;
mod manual;
mod manual_tables;
mod math;
mod max_arm;
mod messages;
mod named_boards;
mod open;
mod other_tiles;
mod palette_files;
mod posters;
mod printers;
mod random;
mod random_boards;
mod random_galleries;
mod random_options;
mod raster;
mod reading;
mod rectangle_galleries;
mod reference;
mod region_files;
mod repair;
mod roles;
mod several;
mod sheets;
mod slips;
mod split;
mod steps;
mod stored;
mod styles;
mod templates;
mod text;
mod tiler;
mod tiling_galleries;

mod verdicts;

use drawing::{bytes, cells_of, options, picture, png};
