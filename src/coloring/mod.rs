//! Classes, schemes, palettes and color vision. No sizes, no formats.

mod classes;
mod color;
mod from_image;
mod graph;
mod groups;
mod heat;
mod legend;
mod medium;
mod movement;
mod neighbors;
mod painter;
mod palette;
mod palette_file;
mod palette_text;
mod palettes;
mod pieces;
mod press;
mod profile;
mod ramp;
mod recipe;
mod schemes;
mod separate;
mod spacing;
mod swatches;
mod vision;

use classes::Class;
pub use classes::Touch;
pub use color::Color;
pub(crate) use from_image::{Covered, ImageColors, Mapping};
pub(crate) use groups::GroupPainter;
pub(crate) use legend::{Legend, LegendEntry};
pub(crate) use medium::Medium;
pub(crate) use movement::Movement;
pub(crate) use painter::{Painter, PainterFit};
pub use palette::Palette;
use pieces::Classes;
pub(crate) use pieces::{ColoredPieces, ListColors, SwatchSource, find_classes};
pub(crate) use press::{Cmyk, Press, Role};
pub(crate) use profile::PictureProfile;
pub use schemes::Scheme;
pub(crate) use spacing::FROM_DEFECT;
pub(crate) use swatches::{SwatchSpec, Swatches};
pub use vision::Vision;
pub(crate) use vision::{HARD_TO_TELL, Pair};

use crate::control::Control;

/// How the pieces of one board are colored.
#[derive(Debug, Clone)]
pub(crate) struct ColorSettings {
    pub scheme: Scheme,
    pub palette: Palette,
    pub touch: Touch,
    pub seed: u64,
    /// `None` fits the level to the view.
    pub supertile_level: Option<u32>,
    /// Boards with other defects are shown too, so each color must mean the same on all.
    pub spans_defects: bool,
    /// Pieces get only the palette's own colors, even where neighbors then share one.
    pub is_exact: bool,
    /// A list that was typed is refused if it is too short. Any other palette is extended.
    pub is_list_typed: bool,
    /// The colors of the list stay as they are, even if they are near each other or the page.
    pub keeps_colors: bool,
    /// The opaque color of the page.
    pub paper: Color,
    pub medium: Medium,
    /// It stops the coloring of a large board, which takes seconds.
    pub control: Control,
}
