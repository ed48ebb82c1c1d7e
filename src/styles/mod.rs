//! Turns pieces of a known size into shapes, one file a style. No pages.

mod contour;
mod graded;
mod grid;
mod halftone;
mod hatch;
mod line;
mod relief;
mod rounded;
mod solid;
mod stripes;
mod stylist;

use contour::Contour;
use kurbo::BezPath;
pub(crate) use stylist::{Stylist, Tones};

use crate::coloring::Color;
use crate::scene::{Ink, LeastSize, Pen, Units};
use crate::words::keywords;

keywords! {
    /// How a piece is drawn.
    pub enum Style as "style" {
        /// In one flat color.
        Solid = "solid",
        /// With round corners, and space around it.
        Rounded = "rounded",
        /// With facets that are lit from above.
        Relief = "relief",
        /// As concentric outlines.
        Stripes = "stripes",
        /// As its outline alone, in black.
        Line = "line",
        /// In black, with a hatching that its neighbors do not have.
        Hatch = "hatch" | "hatched",
        /// In one ink, as thick as the image or the scheme is dark there.
        Halftone = "halftone",
    }
}

impl Style {
    fn rule(self) -> &'static Rule {
        match self {
            Self::Solid => &solid::RULE,
            Self::Rounded => &rounded::RULE,
            Self::Relief => &relief::RULE,
            Self::Stripes => &stripes::RULE,
            Self::Line => &line::RULE,
            Self::Hatch => &hatch::RULE,
            Self::Halftone => &halftone::RULE,
        }
    }

    /// Completes `The pieces are ...` in a picture's description.
    pub(crate) fn phrase(self) -> &'static str {
        self.rule().phrase
    }

    /// Whether it draws in one ink, whatever the palette.
    pub(crate) fn is_line_art(self) -> bool {
        self.rule().is_line_art
    }

    /// A little more than the lines and curves that a piece of an image has on average.
    pub(crate) fn segments_a_piece(self) -> u32 {
        self.rule().segments_a_piece
    }
}

/// All that there is to know about one style.
struct Rule {
    phrase: &'static str,
    /// The space between pieces and the radius of their corners, as shares of an arm, unless the
    /// user gives them.
    spacing: f64,
    radius: f64,
    /// A narrower arm cannot show the style.
    least_arm: LeastSize,
    is_open: bool,
    is_line_art: bool,
    /// Pieces of different swatches have different parts.
    is_patterned: bool,
    segments_a_piece: u32,
    parts: fn(&Body) -> Vec<(BezPath, Ink)>,
}

/// A piece that has been spaced and rounded, for a style to fill.
struct Body {
    contour: Contour,
    /// The width of its arms before the spacing, and half of it after.
    arm: f64,
    half_width: f64,
    /// The longer side of the rectangle around it.
    length: f64,
    /// The longer side of the view that it lies in.
    span: f64,
    /// The finest detail that can be seen and printed.
    least_detail: f64,
    /// The number of its pattern, and the pen to draw that with.
    pattern: usize,
    fine_pen: Option<Pen>,
    /// The one ink of a toned piece, and how much of it that takes, from 0 to 1.
    tone: Option<(Color, f64)>,
}

/// The size of a feature of the pieces.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum FeatureSize {
    Pixels(f64),
    ShareOfArm(f64),
}

impl FeatureSize {
    fn on_arm(self, arm: f64) -> f64 {
        match self {
            Self::Pixels(pixels) => pixels,
            Self::ShareOfArm(share) => share * arm,
        }
    }
}

/// What the user chose. `None` leaves a size to the style.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct StyleSettings {
    pub style: Style,
    pub spacing: Option<FeatureSize>,
    pub radius: Option<FeatureSize>,
    /// The share of an arm that the spacing takes if none is given.
    pub usual_spacing: f64,
    /// The pieces are in one ink, of which each has as much as its color is strong. So it is in a
    /// halftone, and in line art of an image.
    pub is_toned: bool,
}

impl StyleSettings {
    pub(crate) fn new(
        style: Style,
        spacing: Option<FeatureSize>,
        radius: Option<FeatureSize>,
    ) -> Self {
        let (usual_spacing, is_toned) = (style.rule().spacing, style == Style::Halftone);
        Self { style, spacing, radius, usual_spacing, is_toned }
    }

    /// Whether the page shows through a piece.
    pub(crate) fn is_open(self) -> bool {
        self.is_toned || self.style.rule().is_open
    }

    /// Whether text on a piece needs a ground of its own.
    pub(crate) fn is_busy(self) -> bool {
        self.is_open() || self.style.rule().is_patterned
    }

    /// Whether the pieces have no color, and only their borders show them.
    pub(crate) fn is_line_art(self) -> bool {
        self.style.is_line_art() && !self.is_toned
    }

    pub(crate) fn has_spacing(self) -> bool {
        self.spacing.map_or(self.usual_spacing, |spacing| spacing.on_arm(1.0)) > 0.0
    }

    fn has_radius(self) -> bool {
        self.radius.map_or(self.style.rule().radius, |radius| radius.on_arm(1.0)) > 0.0
    }

    /// Whether the pieces cover their cells, and so hide whatever lies under the board.
    pub(crate) fn covers_cells(self) -> bool {
        !self.has_spacing() && !self.has_radius() && !self.is_open()
    }

    /// Whether the pieces are just their cells in one color.
    pub(crate) fn is_flat(self) -> bool {
        self.covers_cells() && matches!(self.style, Style::Solid | Style::Rounded | Style::Line)
    }

    pub(crate) fn least_arm(self, units: Units) -> f64 {
        let style = if self.is_toned { Style::Halftone } else { self.style };
        units.least(style.rule().least_arm)
    }
}
