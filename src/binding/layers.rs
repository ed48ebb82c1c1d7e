//! A picture as drawings without text, and the places of the text that a typesetter lays over each.

use kurbo::Rect;
use serde::Serialize;

use crate::coloring::Color;
use crate::control::Control;
use crate::encode::{self, Document, Format};
use crate::error::Result;
use crate::options::Encoding;
use crate::scene::{Anchor, Item, Scene, Text};
use crate::warning::Warning;

/// A picture that is laid out for a typesetter.
#[derive(Debug)]
pub struct LayeredPicture {
    scene: Scene,
    /// The points that one of the scene's pixels takes in the document.
    points: f64,
    /// What is amiss with it.
    pub warnings: Vec<Warning>,
}

/// A drawing of the picture's size, and the text that lies over it.
#[derive(Debug, Serialize)]
pub struct Layer {
    /// The drawing.
    pub svg: String,
    /// The text.
    pub texts: Vec<PlacedText>,
}

/// Text in one font, within one line. Lengths are points, from the top left of the picture.
#[derive(Debug, Serialize)]
pub struct PlacedText {
    text: String,
    family: Option<String>,
    bold: bool,
    italic: bool,
    /// A point on the baseline, and how far along the text it lies, from 0 to 1.
    x: f64,
    y: f64,
    anchor: f64,
    size: f64,
    tracking: f64,
    color: String,
}

impl LayeredPicture {
    /// The one page of `document`, `scale` times its true size.
    pub(super) fn new(mut document: Document, scale: f64, warnings: Vec<Warning>) -> Self {
        let scene = document.pages.swap_remove(0);
        Self { points: scene.units.in_points(scale), scene, warnings }
    }

    /// Its width and its height, in points.
    pub fn size(&self) -> (f64, f64) {
        (self.scene.width * self.points, self.scene.height * self.points)
    }

    /// Its alt text.
    pub fn description(&self) -> &str {
        &self.scene.metadata.description
    }

    /// From the bottom up. There is only one, unless something covers text, as an inset may.
    pub fn layers(mut self) -> Result<Vec<Layer>> {
        let items = std::mem::take(&mut self.scene.items);
        let mut layers = Vec::new();
        let (mut drawn, mut texts) = (Vec::new(), Vec::new());
        // Around each stretch of this layer's text.
        let mut lettered: Vec<Rect> = Vec::new();
        for run in items.chunk_by(|a, b| a.as_text().is_some() && b.as_text().is_some()) {
            let bounds = run.iter().map(Item::bounds).reduce(|all, one| all.union(one));
            let bounds = bounds.unwrap_or_default();
            if run[0].as_text().is_some() {
                lettered.push(bounds);
                texts.extend(
                    run.iter().filter_map(Item::as_text).flat_map(|text| self.placed(text)),
                );
            } else if lettered.iter().any(|text| text.intersect(bounds).area() > 0.0) {
                layers.push(self.layer(std::mem::take(&mut drawn), std::mem::take(&mut texts))?);
                lettered.clear();
                self.scene.background = Color::TRANSPARENT;
            }
            // Formulas in TeX are the picture's own to draw.
            let is_drawn =
                |item: &&Item| item.as_text().is_none_or(|text| text.line.math.is_some());
            drawn.extend(run.iter().filter(is_drawn).cloned());
        }
        layers.push(self.layer(drawn, texts)?);
        Ok(layers)
    }

    fn layer(&self, items: Vec<Item>, texts: Vec<PlacedText>) -> Result<Layer> {
        let document =
            Document::new(vec![Scene { items, ..self.scene.clone() }], Encoding::default());
        let mut svg = Vec::new();
        encode::write(&document, Format::Svg, &mut svg, &Control::new(), None)?;
        Ok(Layer { svg: String::from_utf8(svg).expect("SVG is written as UTF-8"), texts })
    }

    fn placed<'a>(&self, text: &'a Text) -> impl Iterator<Item = PlacedText> + use<'a> {
        let (line, points) = (&text.line, self.points);
        // A typesetter's line may differ a little from the sum of its words, so it keeps its anchor.
        let (x, anchor) = match line.math {
            None => (text.at.x, text.anchor),
            Some(_) => (text.start().x, Anchor::Start),
        };
        line.boxes.iter().map(move |kept| PlacedText {
            text: kept.run.text.clone(),
            family: kept.run.family.clone(),
            bold: kept.run.is_bold,
            italic: kept.run.is_italic,
            x: (x + kept.left * text.size) * points,
            y: text.at.y * points,
            anchor: anchor.fraction(),
            size: text.size * points,
            tracking: line.tracking * text.size * points,
            color: text.color.to_string(),
        })
    }
}
