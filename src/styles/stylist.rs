//! Settles the spacing, the radius and the border for pieces of any size, and makes their motifs.

use std::ops::Range;
use std::sync::Arc;

use kurbo::Vec2;

use super::contour::Contour;
use super::{Body, FeatureSize, Style, StyleSettings};
use crate::coloring::Color;
use crate::scene::{
    CellGrid, FIRST_SWATCH, Ink, LeastSize, Mosaic, Motif, Pen, Placement, Shade, Shades, Stamp,
    Stamps, Tile, Units,
};
use crate::tiling::{Cell, Footprint, Gap, LShape, Window};
use crate::warning::{WarningKind, Warnings};
use crate::words::Keyword;

/// The most of an arm that the spacing takes. Among pieces of mixed sizes it takes less, since a
/// length that suits the large ones would wipe out the small.
const MOST_SPACING: f64 = 0.6;
const MOST_GRADED_SPACING: f64 = 0.2;
/// By default, large pieces of mixed sizes all have one spacing: one part in this many of the view.
const GRADED_SPACINGS_ACROSS: f64 = 170.0;
/// A radius of half an arm makes its end a half circle.
const MOST_RADIUS: f64 = 0.5;
/// From the first width of an arm in pixels down to the second, spacing and border dwindle away.
const DWINDLING_ARMS: [f64; 2] = [5.0, 1.5];
/// A stripe or a gap that is any finer is lost.
const LEAST_DETAIL: LeastSize = LeastSize { pixels: 1.5, points: 0.4 };
/// The lines of a pattern have this share of the border's width.
const FINE_PEN_SHARE: f64 = 1.0 / 3.0;
/// Where two shapes touch, what lies behind them shows in the seam. Copies that lie under them and
/// are larger by over half a pixel prevent that.
pub(super) const SEAM_OVERLAP: f64 = 0.75;

/// The one ink of pieces that are [toned](StyleSettings::is_toned).
#[derive(Debug, Clone)]
pub(crate) struct Tones {
    pub ink: Color,
    /// How much of it each swatch takes, faded or not, from 0 to 1.
    pub strengths: Arc<[f64]>,
}

/// One style, fitted to one view.
#[derive(Debug, Clone)]
pub(crate) struct Stylist {
    pub settings: StyleSettings,
    pub border: Option<Pen>,
    pub placement: Placement,
    pub units: Units,
    /// The pieces are of mixed sizes.
    pub is_graded: bool,
    /// Among those, the most of an arm that the border takes.
    pub most_border: f64,
    /// The number of swatches, without their faded copies.
    pub swatch_count: usize,
    pub tones: Option<Tones>,
    /// The grid of the pieces, unless they are graded.
    pub cells: Option<Arc<dyn CellGrid>>,
}

impl Stylist {
    /// One piece of each shape, in the order of [`Footprint::shape_index`].
    fn shapes(&self) -> impl Iterator<Item = Footprint<'_>> {
        let corner = Cell::default();
        let ls = Gap::ALL.iter().map(move |&gap| Footprint::L(LShape { corner, gap }));
        let others = self.cells.iter().flat_map(|cells| cells.polyominoes());
        ls.chain(others.map(move |shape| Footprint::Other(corner, shape)))
    }

    pub(super) fn shape_count(&self) -> usize {
        Gap::ALL.len() + self.cells.as_ref().map_or(0, |cells| cells.polyominoes().len())
    }

    /// The longer side of the view.
    pub(super) fn span(&self) -> f64 {
        self.placement.bounds().size().max_side()
    }

    /// Warns of a spacing or a radius that pieces of one size have no room for.
    pub(crate) fn add_warnings(&self, warnings: &mut Warnings) {
        let arm = self.placement.cell;
        let sizes = [
            ("spacing", self.settings.spacing, MOST_SPACING),
            ("radius", self.settings.radius, MOST_RADIUS),
        ];
        for (key, size, most) in sizes {
            let most = if self.is_graded && key == "spacing" { MOST_GRADED_SPACING } else { most };
            let is_over = match size {
                Some(FeatureSize::ShareOfArm(share)) => share > most,
                Some(FeatureSize::Pixels(pixels)) => !self.is_graded && pixels > most * arm,
                None => false,
            };
            if is_over {
                let percent = most * 100.0;
                let message = format!(
                    "‹{key}› can be {percent}% of a piece's arm at most, so that is what is drawn; give ‹+{key}={percent}%› or less"
                );
                warnings.add(key, WarningKind::Adjusted, message);
            }
        }
    }

    /// 1 for all but the smallest pieces of a graded tiling, and 0 for specks.
    fn presence(&self, arm: f64) -> f64 {
        let [whole, gone] = DWINDLING_ARMS;
        if self.is_graded { ((arm - gone) / (whole - gone)).clamp(0.0, 1.0) } else { 1.0 }
    }

    pub(crate) fn spacing(&self, arm: f64) -> f64 {
        let usual = self.settings.usual_spacing * arm;
        let spacing = match self.settings.spacing {
            Some(spacing) => spacing.on_arm(arm),
            None if self.is_graded => usual.min(self.span() / GRADED_SPACINGS_ACROSS),
            None => usual,
        };
        let most = if self.is_graded { MOST_GRADED_SPACING } else { MOST_SPACING };
        spacing.min(most * arm) * self.presence(arm)
    }

    pub(super) fn shows_style(&self, arm: f64) -> bool {
        arm >= self.settings.least_arm(self.units)
    }

    /// `outline`, which has arms of that width, with its spacing and its radius.
    pub(super) fn body(&self, outline: Contour, arm: f64) -> Body {
        let spacing = self.spacing(arm);
        let half_width = (arm - spacing) / 2.0;
        let wanted = self
            .settings
            .radius
            .unwrap_or(FeatureSize::ShareOfArm(self.settings.style.rule().radius));
        let radius = wanted.on_arm(arm).min(half_width) * self.presence(arm);
        // The inner corner runs parallel to the outer corner of a piece that lies in it.
        let inner_radius = if radius > 0.0 { radius + spacing } else { 0.0 };
        Body {
            contour: outline.inset(spacing / 2.0).rounded(radius, inner_radius),
            arm,
            half_width,
            length: arm,
            pattern: 0,
            tone: None,
            fine_pen: self.fine_pen(),
            span: self.span(),
            least_detail: self.units.least(LEAST_DETAIL),
        }
    }

    /// The pen of the style's patterns, if it has any.
    fn fine_pen(&self) -> Option<Pen> {
        let border = self.border.filter(|_| self.settings.style.rule().is_patterned)?;
        Some(Pen { width: self.units.line(FINE_PEN_SHARE * border.width), ..border })
    }

    /// The motifs of the pieces of one size: one for each shape, in each pattern.
    pub(super) fn pieces(&self, arm: f64) -> Vec<Motif> {
        let patterns = match &self.tones {
            Some(tones) => tones.strengths.len(),
            None if self.fine_pen().is_some() => self.swatch_count,
            None => 1,
        };
        (0..patterns)
            .flat_map(|pattern| self.shapes().map(move |shape| self.piece(arm, shape, pattern)))
            .collect()
    }

    fn piece(&self, arm: f64, shape: Footprint<'_>, pattern: usize) -> Motif {
        let tone = self.tones.as_ref().map(|tones| (tones.ink, tones.strengths[pattern]));
        let length = arm * f64::from(shape.bounds().longer_side());
        let body = Body { pattern, tone, length, ..self.body(Contour::of_piece(arm, shape), arm) };
        let style = if self.shows_style(arm) { self.settings.style } else { Style::Solid };
        let mut parts = (style.rule().parts)(&body);
        if let Some(mut pen) = self.border {
            if self.is_graded {
                pen.width = pen.width.min(self.most_border * arm) * self.presence(arm);
            }
            if pen.width > 0.0 {
                parts.push((body.contour.path(), Ink::Stroke(pen)));
            }
        }
        Motif::new(parts)
    }

    /// A cell that no piece covers.
    pub(super) fn cell(&self) -> Motif {
        let side = self.placement.cell;
        filled(&self.body(Contour::of_square(side), side).contour)
    }

    /// What lies under a piece to close its seams, for each shape: the piece in one color, larger by `overlap`.
    pub(super) fn underlays(&self, arm: f64, overlap: f64) -> Vec<Motif> {
        let underlay = |shape: Footprint<'_>| {
            filled(&self.body(Contour::of_piece(arm, shape), arm).contour.inset(-overlap))
        };
        self.shapes().map(underlay).collect()
    }

    /// The stamp of `tile`, among `motifs` from [`pieces`](Self::pieces) or [`underlays`](Self::underlays).
    pub(super) fn stamp(&self, tile: Tile, motifs: Range<usize>) -> Stamp {
        let shapes = self.shape_count();
        // A faded swatch has the pattern of its original.
        let pattern = usize::from(tile.color - FIRST_SWATCH) % (motifs.len() / shapes);
        Stamp {
            motif: motifs.start + pattern * shapes + tile.shape.shape_index(),
            at: self.offset_of(tile.bounds()),
            color: tile.color,
            layer: tile.layer,
            number: tile.number,
        }
    }

    pub(super) fn offset_of(&self, cells: Window) -> Vec2 {
        self.placement.rect_of(cells).origin() - self.placement.origin
    }

    pub(super) fn mosaic(
        &self,
        motifs: Vec<Motif>,
        shades: Arc<[Shades]>,
        stamps: impl Stamps + 'static,
    ) -> Mosaic {
        Mosaic {
            placement: self.placement,
            motifs,
            shades,
            stamps: Arc::new(stamps),
            finest_pen: self.fine_pen().or(self.border),
        }
    }
}

pub(super) fn filled(contour: &Contour) -> Motif {
    Motif::new(vec![(contour.path(), Ink::Fill(Shade::Own))])
}
