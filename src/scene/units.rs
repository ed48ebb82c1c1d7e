//! The page's resolution, and the sizes below which things cannot be seen or printed.

use super::{Length, Options};
use crate::error::{Error, Result};
use crate::limits;

/// Print shops and journals refuse thinner lines.
pub(crate) const HAIRLINE_POINTS: f64 = 0.25;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Units {
    pub dpi: f64,
    /// The picture is meant for paper: its size or its resolution was given.
    pub for_print: bool,
    /// The size was given in pixels, so that even vector formats keep to the pixel grid.
    pub on_grid: bool,
}

impl Units {
    pub(super) fn new(options: &Options) -> Result<Self> {
        let size = options.cell.or(options.width).or(options.paper.map(|paper| paper.height));
        let physical = size.is_some_and(Length::is_physical);
        let dpi = options.dpi.unwrap_or(if physical { 300 } else { 96 });
        if !(1..=limits::DPI).contains(&dpi) {
            return Err(Error::invalid(format!(
                "--dpi is {dpi}, but it runs from 1 to {}; print usually takes 300",
                limits::DPI
            )));
        }
        Ok(Self {
            dpi: dpi.into(),
            for_print: physical || options.dpi.is_some(),
            on_grid: !physical,
        })
    }

    /// A warning for each length in pixels that is so small on paper that its unit seems forgotten.
    pub(super) fn doubts(self, options: &Options) -> impl Iterator<Item = String> {
        let lengths = [
            ("width", options.width, Length::mm(20.0), "mm"),
            ("bleed", options.bleed, Length::mm(1.0), "mm"),
            ("font-size", options.font_size, Length::pt(5.0), "pt"),
        ];
        lengths.into_iter().filter_map(move |(key, length, least, unit)| {
            let pixels = self.of(length.filter(|length| self.for_print && !length.is_physical())?);
            (pixels > 0.0 && pixels < self.of(least)).then(|| {
                format!(
                    "--{key} is {pixels} pixels, which is {:.2} mm at {} dpi; if you meant {pixels}{unit}, add the unit",
                    self.in_mm(pixels),
                    self.dpi
                )
            })
        })
    }

    /// The width and height of the paper, if there is one, turned as `--landscape` asks.
    pub(super) fn paper(self, options: &Options) -> Option<[f64; 2]> {
        let [width, height] =
            options.paper.map(|paper| [paper.width, paper.height])?.map(|side| self.of(side));
        let is_turned = options.landscape == Some(true) && height > width;
        Some(if is_turned { [height, width] } else { [width, height] })
    }

    pub(super) fn of(self, length: Length) -> f64 {
        length.to_pixels(self.dpi)
    }

    pub(super) fn points(self, points: f64) -> f64 {
        self.of(Length::pt(points))
    }

    pub(crate) fn in_points(self, pixels: f64) -> f64 {
        pixels * 72.0 / self.dpi
    }

    pub(crate) fn in_mm(self, pixels: f64) -> f64 {
        pixels * 25.4 / self.dpi
    }

    /// At least `pixels`, and on paper at least `points`.
    pub(super) fn at_least(self, pixels: f64, points: f64) -> f64 {
        if self.for_print { pixels.max(self.points(points)) } else { pixels }
    }

    pub(super) fn snap(self, length: f64) -> f64 {
        if self.on_grid { length.round() } else { length }
    }

    /// `width`, made into that of a line that can be seen and printed.
    pub(super) fn line(self, width: f64) -> f64 {
        let least = self.at_least(0.0, HAIRLINE_POINTS);
        if self.on_grid { width.round().max(least.ceil()).max(1.0) } else { width.max(least) }
    }

    /// A length as a message gives it.
    pub(crate) fn show(self, pixels: f64) -> String {
        let (value, unit) = if self.on_grid { (pixels, "px") } else { (self.in_mm(pixels), "mm") };
        let digits = if value < 0.1 { 4 } else { 2 };
        format!(
            "{} {unit}",
            format!("{value:.digits$}").trim_end_matches('0').trim_end_matches('.')
        )
    }
}
