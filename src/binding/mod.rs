//! What the packages in `bindings/` need beyond the public API. It may change in any release.

mod document;
mod layers;
mod site;
mod table;

pub use document::Document;
pub use layers::{Layer, LayeredPicture, PlacedText};
pub use site::Site;
pub use table::{OptionRow, drawing_options};

pub use crate::options::ValueKind;
pub use crate::world::{TextExtent, TextRun, Typesetter};
