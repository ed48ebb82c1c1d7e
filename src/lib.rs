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
//! - [`Board`] is the tiling itself: its [`Piece`]s in order, and the piece at any cell, up to
//!   k = 31. [`Tiling`] also reads the matrix that another program printed.
//! - [`Options`] say how to draw, with the names that the command line and templates use.
//! - [`Picture`] writes PNG, SVG, PDF, TikZ, TIFF and animations, or hands out [`image`] buffers.
//! - [`Gallery`] draws the boards of all 4^k defects.
//!
//! The default feature `cli` builds the `triomino` command. Libraries do without it:
//! `default-features = false`.

#![warn(missing_docs, missing_debug_implementations)]
// Some of the inside serves the command alone.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

// What all layers share.
mod control;
mod error;
mod input;
mod limits;
mod random;
mod words;

// The layers. Each imports only those above it in this list.
mod tiling;

mod coloring;

mod scene;

mod output;

mod picture;

mod gallery;

#[cfg(feature = "cli")]
mod cli;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as __main;
pub use coloring::{Color, Palette, Scheme, Touch, Vision};
pub use control::Control;
pub use error::{Error, ErrorKind};
pub use gallery::{Gallery, Shard, Summary};
/// Version 0.25 of `image`, whose buffers [`Picture`] hands out.
pub use image;
pub use output::Format;
pub use picture::Picture;
pub use scene::{
    DefectMark, Highlight, Labels, Layout, Length, Options, OutlineShape, Outlines, Paper, StepBy,
    Steps,
};
pub use tiling::{Board, Cell, Gap, Piece, Pieces, Tiling, Window};
