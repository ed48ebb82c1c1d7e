//! Settles options, template, units, layout and text into one checked description of a picture.
//! No formats.
//!
//! A [`Designer`] holds what the options alone decide. It turns a `Subject` (one board, the steps
//! of the proof, a contact sheet) into a [`Scene`].

mod annotate;
mod describe;
mod designer;
mod draft;
mod geometry;
mod layout;
mod marks;
mod model;
mod panel;
pub(crate) mod pattern;
mod pens;
mod settings;
#[cfg(feature = "cli")]
mod specimen;
mod steps;
mod subject;
mod text;
mod theme;
mod units;

pub(crate) use designer::Designer;
pub(crate) use geometry::{Path, Point, Rect, Segment};
pub(crate) use model::{Anchor, BoardItem, Item, Lines, Pen, Scene, Shape, Text};
pub(crate) use settings::Form;
#[cfg(feature = "cli")]
pub(crate) use settings::{BUILTINS as TEMPLATES, SPECS};
pub use settings::{
    DefectMark, Highlight, Labels, Layout, Length, Options, OutlineShape, Outlines, Paper,
};
#[cfg(feature = "cli")]
pub(crate) use specimen::specimen;
pub use steps::{StepBy, Steps};
pub(crate) use text::{Face, Style};
pub(crate) use theme::Inks;
pub(crate) use units::{HAIRLINE_POINTS, Units};
