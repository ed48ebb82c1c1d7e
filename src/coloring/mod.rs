//! Classes, schemes, palettes and color vision. No sizes, no formats.

mod classes;
mod color;
mod graph;
mod painter;
mod palette;
mod palettes;
mod ramp;
mod regions;
mod scheme;
mod separate;
mod shuffle;
mod swatches;
mod vision;

pub use classes::Touch;
pub use color::Color;
pub(crate) use painter::{Key, Painter};
pub use palette::Palette;
pub(crate) use regions::RegionColoring;
pub use scheme::Scheme;
pub(crate) use swatches::{Demand, Swatches};
pub use vision::Vision;
pub(crate) use vision::{HARD_TO_TELL, Pair};
