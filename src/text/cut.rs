//! The weight, width, slant and optical size of a face, and how near it comes to those that are wanted.

use skrifa::attribute::Style;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::layout::FeatureParams;
use skrifa::{FontRef, MetadataProvider, Tag};

const WEIGHT: Tag = Tag::new(b"wght");
const WIDTH: Tag = Tag::new(b"wdth");
const ITALIC: Tag = Tag::new(b"ital");
const SLANT: Tag = Tag::new(b"slnt");
const OPTICAL_SIZE: Tag = Tag::new(b"opsz");

pub(super) const BOLD_WEIGHT: f32 = 700.0;
/// The size of running text, for which the math fonts were drawn too.
pub(crate) const TEXT_POINTS: f32 = 10.0;
/// In degrees, the slant that stands for an italic. It counts against the clock.
const OBLIQUE: f32 = -14.0;

/// A value for each axis of a variable font.
pub(crate) type Variations = Vec<(Tag, f32)>;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Cut {
    /// As in CSS: 400 is regular.
    pub weight: f32,
    /// In percent of the normal width.
    pub width: f32,
    pub is_italic: bool,
    /// The size that it was drawn for, if it was for one.
    pub points: Option<f32>,
    /// Empty for a static font.
    pub(super) variations: Variations,
}

impl Cut {
    pub(crate) fn regular(points: Option<f32>) -> Self {
        Self { weight: 400.0, width: 100.0, is_italic: false, points, variations: Vec::new() }
    }

    /// That of `font` with these `variations`.
    pub(super) fn of(font: &FontRef<'_>, variations: Variations) -> Self {
        let attributes = font.attributes();
        let axis = |tag: Tag| value_of(&variations, tag);
        Self {
            weight: axis(WEIGHT).unwrap_or(attributes.weight.value()),
            width: axis(WIDTH).unwrap_or(attributes.stretch.percentage()),
            is_italic: axis(ITALIC)
                .or(axis(SLANT))
                .map_or(attributes.style != Style::Normal, |value| value != 0.0),
            points: axis(OPTICAL_SIZE).or_else(|| design_size(font)),
            variations,
        }
    }

    /// What comes nearest to this one of all that `font` can be.
    pub(super) fn nearest_in(&self, font: &FontRef<'_>) -> Self {
        let axes = font.axes();
        let has_italic_axis = axes.get_by_tag(ITALIC).is_some();
        let variations = axes.iter().map(|axis| {
            let wanted = match axis.tag() {
                WEIGHT => Some(self.weight),
                WIDTH => Some(self.width),
                ITALIC => Some(u8::from(self.is_italic).into()),
                SLANT => Some(if self.is_italic && !has_italic_axis { OBLIQUE } else { 0.0 }),
                OPTICAL_SIZE => self.points,
                other => value_of(&self.variations, other),
            };
            // `clamp` would panic on a broken font's range.
            let value =
                wanted.unwrap_or(axis.default_value()).max(axis.min_value()).min(axis.max_value());
            (axis.tag(), value)
        });
        Self::of(font, variations.collect())
    }

    /// The least is the nearest. As in CSS, the width counts first, then the slant and the weight.
    pub(super) fn distance_to(&self, wanted: &Self) -> [u32; 5] {
        let size = |cut: &Self| cut.points.unwrap_or(TEXT_POINTS);
        [
            (self.width - wanted.width).abs() as u32,
            (self.is_italic != wanted.is_italic).into(),
            (self.weight - wanted.weight).abs() as u32,
            (1000.0 * (size(self) / size(wanted)).ln().abs()) as u32,
            // A static font can be embedded as it is.
            self.variations.len() as u32,
        ]
    }
}

fn value_of(variations: &Variations, tag: Tag) -> Option<f32> {
    variations.iter().find(|(other, _)| *other == tag).map(|&(_, value)| value)
}

/// From the feature `size`, which counts in tenths of a point.
fn design_size(font: &FontRef<'_>) -> Option<f32> {
    let list = font.gpos().ok()?.feature_list().ok()?;
    let record =
        list.feature_records().iter().find(|record| record.feature_tag() == Tag::new(b"size"))?;
    match record.feature(list.offset_data()).ok()?.feature_params()?.ok()? {
        FeatureParams::Size(size) if size.design_size() > 0 => {
            Some(f32::from(size.design_size()) / 10.0)
        }
        _ => None,
    }
}
