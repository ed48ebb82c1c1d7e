//! What users ask for: options, their values, and the templates that store them.

mod highlight;
mod length;
mod options;
mod paper;
mod template;
mod values;

pub use highlight::Highlight;
pub use length::Length;
pub use options::Options;
#[cfg(feature = "cli")]
pub(crate) use options::SPECS;
pub use paper::Paper;
#[cfg(feature = "cli")]
pub(crate) use template::BUILTINS;
pub(crate) use values::Form;
pub use values::{DefectMark, Labels, Layout, OutlineShape, Outlines};
