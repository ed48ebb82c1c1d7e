//! What users ask for: the table of options, their values, and the templates that store them.

mod length;
mod measure;
mod paper;
mod settings;
mod table;
mod template;
mod values;

pub use length::Length;
pub use measure::Measure;
pub use paper::Paper;
pub(crate) use settings::{Encoding, PageColors, PageSettings, PageSize, PanelSettings, Settings};
pub use table::Options;
#[cfg(feature = "cli")]
pub(crate) use table::{OptionSpec, SIZE_KEYS, SPECS};
#[cfg(feature = "cli")]
pub(crate) use template::{TEMPLATES, builtin_template};
pub(crate) use values::Syntax;
pub use values::{Bare, DefectMark, Graded, Labels, Layout, OutlineShape, Outlines};
