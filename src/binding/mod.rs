//! What the packages in `bindings/` need beyond the public API. It may change in any release.

mod conventions;
mod document;
mod layers;
mod site;
mod table;

pub use conventions::{adapted_to, common_warnings, keys, with_chance};
#[cfg(not(target_family = "wasm"))]
pub use conventions::{animation_destination, names_archive};
pub use document::Document;
pub use layers::{Layer, LayeredPicture, PlacedText};
pub use site::Site;
pub use table::{OptionRow, drawing_options};

pub use crate::options::ValueKind;
pub use crate::world::{TextExtent, TextRun, Typesetter};
