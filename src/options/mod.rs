//! What users ask for: the table of options, their values, and the templates that store them.

mod command;
pub(crate) mod json_table;
mod kind;
mod length;
pub(crate) mod list;
mod measure;
mod paper;
mod provenance;
mod settings;
mod shell;
mod table;
mod template;
pub(crate) mod toml_table;
mod values;

pub(crate) use command::{Command, argument, flag};
pub use kind::ValueKind;
pub use length::{Length, Unit};
pub use list::List;
pub use measure::Measure;
pub use paper::Paper;
pub use provenance::ValueOrigin;
pub(crate) use settings::{
    BLURRING_SIDE, Encoding, ImageSettings, Occasion, PageColors, PageSettings, PageSize, PageText,
    PanelSettings, Panels, PressJob, ReadImage, SCREEN_DPI, Section, Settings, Showing, Split,
    no_recursion,
};

pub use table::Options;
pub(crate) use table::{OptionSpec, SIZE_KEYS, SPECS, is_panel_option, spec};

pub(crate) use template::{TEMPLATES, builtin_template};

pub(crate) use shell::Shell;
pub use values::{BareLook, DefectMark, Graded, Labels, Layout, OutlineShape, Outlines, TextAt};
pub(crate) use values::{OptionValue, Syntax};
