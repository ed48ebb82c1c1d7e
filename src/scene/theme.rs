//! The colors of a picture: those of the page, and the table that a board's paints index.

use std::sync::Arc;

use super::pattern::{BARE, DEFECT, FAULT, FIRST_SWATCH, Paint, Store};
use super::{DefectMark, Options};
use crate::coloring::{Color, Demand, HARD_TO_TELL, Palette, Swatches, Vision};
use crate::error::{Error, Result};

const INK: Color = Color::INK;
const ALARM: Color = Color::hex(0xd7191c);

/// The page's colors, as they are drawn: any simulated vision has been applied.
#[derive(Debug, Clone, Copy)]
pub(super) struct Theme {
    pub vision: Vision,
    pub background: Color,
    /// The background, or white in place of a transparent one, as it really is.
    paper: Color,
    pub text: Color,
    pub muted: Color,
    pub border: Color,
}

impl Theme {
    pub(super) fn new(options: &Options, palette: &Palette) -> Result<Self> {
        let opaque = [
            ("border-color", options.border_color),
            ("outline-color", options.outline_color),
            ("defect-color", options.defect_color),
        ];
        if let Some((key, _)) =
            opaque.iter().find(|(_, color)| color.is_some_and(Color::is_transparent))
        {
            return Err(Error::invalid(format!(
                "--{key} cannot be transparent; use --border 0, --outlines=none or --defect-mark empty"
            )));
        }
        let vision = options.simulate.unwrap_or(Vision::Normal);
        let background = options.background.or(palette.background()).unwrap_or(Color::WHITE);
        let paper = if background.is_transparent() { Color::WHITE } else { background };
        let text = if paper.is_dark() { Color::hex(0xf4f4f4) } else { INK };
        Ok(Self {
            vision,
            background: vision.see(background),
            paper,
            text: vision.see(text),
            muted: vision.see(text.toward(paper, 0.32)),
            border: vision.see(options.border_color.or(palette.background()).unwrap_or(INK)),
        })
    }

    /// The opaque color of the page.
    pub(super) fn paper(&self) -> Color {
        self.vision.see(self.paper)
    }
}

/// A board's colors, as they are drawn.
#[derive(Debug)]
pub(crate) struct Inks {
    /// By paint.
    pub colors: Vec<Color>,
    pub swatches: Swatches,
    /// The color of a cross or of hatching on the defect's cell.
    pub(super) mark: Option<Color>,
    pub(super) outline: Color,
    /// The color of the ring around the defect, and of its halo.
    pub(super) ring: [Color; 2],
    pub(super) warnings: Vec<String>,
    /// The blocks that have been painted in these colors.
    pub(super) store: Arc<Store>,
}

/// What decides a board's colors, besides the options.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct InkRequest {
    pub demand: Demand,
    pub mark: DefectMark,
    pub faded: bool,
}

impl Inks {
    pub(super) fn new(
        options: &Options,
        palette: &Palette,
        theme: &Theme,
        request: InkRequest,
    ) -> Result<Self> {
        let swatches = Swatches::new(palette, request.demand)?;
        let mut warnings: Vec<String> = swatches.warning.iter().cloned().collect();
        let ink = palette.background().unwrap_or(INK);
        let on_paper = if theme.paper.is_dark() { Color::WHITE } else { INK };
        let (defect, mark) = match request.mark {
            DefectMark::Solid => {
                (options.defect_color.unwrap_or_else(|| standing_out(&swatches, ink)), None)
            }
            DefectMark::Cross | DefectMark::Hatched => {
                (theme.paper, Some(options.defect_color.unwrap_or(on_paper)))
            }
            DefectMark::Empty => (
                if theme.background.is_transparent() { Color::TRANSPARENT } else { theme.paper },
                None,
            ),
        };
        let closest = swatches.closest_to(defect);
        if mark.is_none() && closest.colors[1] == defect {
            return Err(Error::invalid(format!(
                "the defect would be {defect}, like some of the pieces; choose another --defect-color or --defect-mark"
            )));
        }
        if mark.is_none() && closest.distance < HARD_TO_TELL && options.defect_color.is_some() {
            warnings.push(format!("the defect is hard to tell from the pieces: {closest}; choose another --defect-color"));
        }

        let mut colors = vec![Color::WHITE; usize::from(FIRST_SWATCH)];
        let mut put = |paint: Paint, color| colors[usize::from(paint)] = color;
        put(DEFECT, defect);
        put(BARE[0], theme.paper.toward(on_paper, if theme.paper.is_dark() { 0.10 } else { 0.02 }));
        put(BARE[1], theme.paper.toward(on_paper, if theme.paper.is_dark() { 0.18 } else { 0.12 }));
        put(FAULT, ALARM);
        colors.extend(&swatches.colors);
        if request.faded {
            colors.extend(swatches.faded(theme.paper));
        }
        let mean = swatches.colors.iter().map(|color| color.lightness()).sum::<f32>()
            / swatches.colors.len() as f32;
        let outline =
            options.outline_color.unwrap_or(if palette.background().is_some() || mean < 0.45 {
                Color::WHITE
            } else {
                INK
            });
        let see = |color| theme.vision.see(color);
        Ok(Self {
            colors: colors.into_iter().map(see).collect(),
            swatches,
            mark: mark.map(see),
            outline: see(outline),
            ring: [INK, Color::WHITE],
            store: Arc::default(),
            warnings,
        })
    }

    /// What is added to a swatch's paint to fade it.
    pub(super) fn fade(&self) -> Paint {
        self.swatches.colors.len() as Paint
    }
}

/// `ink` if it stands out from the pieces, and otherwise the color that does so most.
fn standing_out(swatches: &Swatches, ink: Color) -> Color {
    let room = |color: Color| swatches.closest_to(color).distance;
    if room(ink) >= 15.0 {
        return ink;
    }
    // More candidates than a palette has colors, so that one of them is always free.
    let others = [Color::WHITE, Color::BLACK, ALARM]
        .into_iter()
        .chain((0..32).map(|step| Color::rgb(255, 0, 255 - step)));
    let mut ranked: Vec<(f32, Color)> =
        others.map(|color| (room(color).min(12.0), color)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked[0].1
}
