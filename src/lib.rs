//! Tiles a 2^k x 2^k chessboard that has one defective cell with L-triominoes, colors the pieces
//! so that neighbors differ, and draws the result.
//!
//! ```
//! use triomino::{Board, Cell, Options, Outlines, Picture, Scheme};
//!
//! let board = Board::new(5, Cell::new(10, 6))?;
//! let options = Options::new().scheme(Scheme::Nested).outlines(Outlines::Auto);
//! let path = std::env::temp_dir().join("board.png");
//! Picture::new(board, &options)?.save(&path)?;
//! # assert!(std::fs::read(&path)?.starts_with(b"\x89PNG"));
//! # std::fs::remove_file(path)?;
//! # Ok::<(), triomino::Error>(())
//! ```
//!
//! - [`Board`] is the tiling itself: its [`Triomino`]es in order, and the piece at any cell, up to
//!   k = 31. [`Tiling`] also reads and [checks](Tiling::check) the matrix that another program
//!   printed.
//! - [`Region`] tiles any other board: rectangles, regions and holes, also with other [`Tiles`]. It
//!   [counts](Region::count) their tilings too.
//! - [`Options`] say how to draw, with the names that the command line and templates use.
//! - [`Picture`] writes PNG, SVG, PDF, EPS, TikZ, TIFF and animations, or hands out [`image`] buffers.
//! - [`Request`] names a job, a board and options as text or JSON, and a [`World`] has its files
//!   and fonts, on the disk or in [`Memory`].
//! - [`Diagnostic`] is an error, a warning or a note, with the option at fault and remedies.
//! - [`FigureFile`] holds the panels and annotations of a figure for a paper.
//! - [`Animation`] makes a loop in which the defect walks, or the view zooms.
//! - [`Gallery`] draws the boards of all 4^k defects.
//!
//! The default feature `cli` builds the `triomino` command. Libraries do without it:
//! `default-features = false`.

#![warn(missing_docs, missing_debug_implementations, unnameable_types)]
// Some of the inside serves the command alone, or the gallery, which WebAssembly does without.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/figure-files.md")]
#[doc = include_str!("../docs/library.md")]
struct Manual;

// The files are what all layers share. The folders are the layers: see `docs/architecture.md`.
mod animation;
mod artwork;
#[cfg(feature = "bindings")]
#[doc(hidden)]
pub mod binding;
mod board_spec;
mod cells;
#[cfg(feature = "cli")]
mod cli;
mod coloring;
mod control;
mod date;
mod diagnostic;
mod encode;
mod error;
#[cfg(any(feature = "cli", feature = "bindings"))]
mod explore;
mod figure;
mod figure_file;
#[cfg(not(target_family = "wasm"))]
mod file;
#[cfg(not(target_family = "wasm"))]
mod gallery;
mod imagery;
mod input;
mod layout;
mod limits;
mod message;
mod note;
mod options;
mod picture;
mod random;
mod reading;
mod render;
mod request;
mod scene;
mod selection;
mod styles;
mod text;
mod tiling;
mod warning;
mod words;
mod world;

pub use animation::Animation;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use coloring::{Color, Palette, Scheme, Touch, Vision};
pub use control::Control;
pub use diagnostic::{Diagnostic, DiagnosticKind, Severity};
pub use encode::Format;
pub use error::{Error, ErrorKind};
pub use figure::{ContactSheet, Motion, MotionPath, StepBy, Steps};
pub use figure_file::FigureFile;
#[cfg(not(target_family = "wasm"))]
pub use gallery::{Gallery, Shard, Summary};
/// Version 0.25 of `image`, whose buffers [`Picture`] hands out.
pub use image;
pub use message::{Message, Remedy};
pub use note::{Note, NoteKind};
pub use options::{
    BareLook, DefectMark, Graded, Labels, Layout, Length, List, Measure, Options, OutlineShape,
    Outlines, Paper, TextAt, Unit, ValueOrigin,
};
pub use picture::{ColoredBoard, Picture, Preview};
pub use reading::{ReadOptions, Verdict};
pub use request::{Counts, Job, Request};
pub use styles::Style;
pub use tiling::{
    Board, Cell, Coordinates, Count, Fault, FaultKind, Gap, Highlight, MatrixFormat, Pieces,
    Region, Tiles, Tiling, Triomino, Window,
};
pub use warning::{Warning, WarningKind};
#[cfg(not(target_family = "wasm"))]
pub use world::Disk;
pub use world::{FontLibrary, Memory, World};
