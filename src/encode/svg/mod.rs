//! SVG, streamed element by element. It keeps to presentation attributes and `xlink:href`, which
//! every viewer and editor understands.

mod data;
mod font;
mod ids;

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use font::WebFonts;
pub(super) use font::can_embed;
use ids::Ids;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use kurbo::{Point, Rect};
use svg::Node;
use svg::node::element::{
    ClipPath, Definitions, Element, Group as GroupElement, Path as PathElement,
};

use super::embedding::OutlinedText;
use super::format::Format;
use crate::control::Control;
use crate::error::Result;
use crate::options::Encoding;
use crate::render::vector::decimal;
use crate::render::{BitmapCache, Canvas, Group, StyledPath, Symbols, vector};
use crate::scene::{Anchor, Bitmap, Scene, Text, rect_path};
use crate::text::FontStyle;

/// The `data:` address of each bitmap.
pub(super) type AddressCache = BitmapCache<String>;

pub(super) fn write(
    scene: &Scene,
    encoding: &Encoding,
    out: &mut dyn Write,
    control: &Control,
    addresses: &mut AddressCache,
) -> Result<()> {
    let size = |pixels: f64| {
        if scene.units.for_print {
            format!("{}mm", decimal(scene.units.in_mm(pixels), 4))
        } else {
            decimal(pixels, 4)
        }
    };
    let root = svg::Document::new()
        .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
        .set("width", size(scene.width))
        .set("height", size(scene.height))
        .set("viewBox", format!("0 0 {} {}", decimal(scene.width, 4), decimal(scene.height, 4)))
        .set("role", "img");
    let outlined = OutlinedText::new(std::slice::from_ref(scene), encoding, Format::Svg);
    let fonts = WebFonts::new(scene, &outlined);
    let ids = Ids::new(&scene.metadata.settings);
    let mut canvas =
        SvgWriter { out, flat: encoding.flat, fonts: &fonts, ids, symbols: Vec::new(), addresses };
    writeln!(canvas.out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    canvas.open(&root)?;
    for (name, text) in [
        ("title", &scene.metadata.title),
        ("desc", &scene.metadata.description),
        ("metadata", &scene.metadata.settings),
    ] {
        canvas.element(&with_text(name, text))?;
    }
    if !fonts.rules.is_empty() {
        canvas.element(&with_text("style", &fonts.rules))?;
    }
    vector::draw(scene, &|text| outlined.contains(text), &mut canvas, control)?;
    for (area, address) in scene.links() {
        let target = PathElement::new().set("d", data::of(&rect_path(area)));
        let target = target.set("fill", "none").set("pointer-events", "all");
        canvas
            .element(&svg::node::element::Anchor::new().set("xlink:href", address).add(target))?;
    }
    Ok(writeln!(canvas.out, "</svg>")?)
}

struct SvgWriter<'a> {
    out: &'a mut dyn Write,
    flat: bool,
    fonts: &'a WebFonts<'a>,
    ids: Ids,
    /// The reference to each symbol.
    symbols: Vec<String>,
    addresses: &'a mut AddressCache,
}

impl SvgWriter<'_> {
    /// Where an element's name goes. Editors show ids, but those would clash on a shared page.
    fn name_attribute(&self) -> &'static str {
        if self.flat { "id" } else { "data-name" }
    }

    fn element(&mut self, element: &dyn Node) -> Result<()> {
        Ok(self.out.write_all(format!("{element}\n").as_bytes())?)
    }

    /// Writes the start tag of an element without children, which are to follow.
    fn open(&mut self, element: &dyn Node) -> Result<()> {
        Ok(writeln!(self.out, "{}>", element.to_string().trim_end_matches("/>"))?)
    }
}

/// The pixels are encoded anew, so nothing else of the user's file comes along.
fn address_of(bitmap: &Bitmap) -> String {
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive);
    bitmap
        .pixels
        .write_with_encoder(encoder)
        .expect("a bitmap has pixels, and a vector takes them");
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png))
}

fn with_text(name: &str, text: &str) -> Element {
    let mut element = Element::new(name);
    element.append(svg::node::Text::new(text));
    element
}

fn path_element(styled: &StyledPath<'_>) -> PathElement {
    let mut element = PathElement::new()
        .set("d", data::of(styled.path))
        .set("fill", styled.paint.fill.map_or("none".to_owned(), |color| color.to_string()));
    if let Some(pen) = styled.paint.stroke {
        element =
            element.set("stroke", pen.color.to_string()).set("stroke-width", decimal(pen.width, 6));
    }
    if styled.paint.is_translucent() {
        let opacity = decimal(styled.paint.opacity, 3);
        element = element.set("fill-opacity", opacity.as_str()).set("stroke-opacity", opacity);
    }
    if styled.paint.is_even_odd {
        element = element.set("fill-rule", "evenodd");
    }
    if styled.paint.fill.is_none() {
        element = element.set("stroke-linecap", "square");
    }
    element
}

impl Canvas for SvgWriter<'_> {
    fn begin_group(&mut self, group: &Group<'_>) -> Result<()> {
        let mut element = GroupElement::new().set(self.name_attribute(), group.name);
        if let Some((Point { x, y }, scale)) = group.transform {
            element = element.set(
                "transform",
                format!(
                    "translate({} {}) scale({})",
                    decimal(x, 6),
                    decimal(y, 6),
                    decimal(scale, 9)
                ),
            );
        }
        if let Some(clip) = group.clip {
            let outline = data::of(&rect_path(clip));
            let id = self.ids.next('c', &outline);
            self.element(
                &ClipPath::new().set("id", id.as_str()).add(PathElement::new().set("d", outline)),
            )?;
            element = element.set("clip-path", format!("url(#{id})"));
        }
        self.open(&element)
    }

    fn end_group(&mut self) -> Result<()> {
        Ok(self.out.write_all(b"</g>\n")?)
    }

    fn draw_path(&mut self, styled: &StyledPath<'_>) -> Result<()> {
        let element = path_element(styled);
        self.element(&if styled.name.is_empty() {
            element
        } else {
            element.set(self.name_attribute(), styled.name)
        })
    }

    fn text(&mut self, text: &Text) -> Result<()> {
        let Text { line, at, anchor, size, color, .. } = text;
        // A viewer would shape the text again, and knows no math.
        if line.math.is_some() {
            self.open(&GroupElement::new().set("aria-label", line.text.as_str()))?;
            self.outlined_text("", text)?;
            return self.end_group();
        }
        // Viewers space the last letter too, which would pull centered text to the left.
        let spacing = line.tracking * size;
        // A user's one face serves for every style, and must not be made bold or slanted.
        let style = line
            .glyphs
            .iter()
            .map(|glyph| glyph.face.style)
            .find(|&style| style != FontStyle::Regular);
        // Viewers disagree on which end of a line from the right is its start, but not on its middle.
        let (x, anchor) = if line.is_right_to_left {
            (text.start().x + text.width() / 2.0, &Anchor::Middle)
        } else {
            (at.x, anchor)
        };
        let variations = font::variation_style(text);
        let attributes = [
            ("x", decimal(x + spacing * anchor.fraction(), 3), true),
            ("y", decimal(at.y, 3), true),
            ("font-family", self.fonts.families_of(text), true),
            ("font-size", decimal(*size, 3), true),
            ("fill", color.to_string(), true),
            ("text-anchor", ["start", "middle", "end"][*anchor as usize].to_owned(), true),
            ("font-weight", "bold".to_owned(), style == Some(FontStyle::Bold)),
            ("font-style", "italic".to_owned(), style == Some(FontStyle::Italic)),
            ("style", variations.clone().unwrap_or_default(), variations.is_some()),
            ("direction", "rtl".to_owned(), line.is_right_to_left),
            ("letter-spacing", decimal(spacing, 3), spacing != 0.0),
            ("xml:space", "preserve".to_owned(), line.text.contains(' ')),
        ];
        // The crate's own text element puts line breaks around its content.
        let mut element = with_text("text", &line.text);
        for (name, value, _) in attributes.into_iter().filter(|&(.., applies)| applies) {
            element.assign(name, value);
        }
        self.element(&element)
    }

    /// The address is long, and nothing in it needs escaping.
    fn bitmap(&mut self, bitmap: &Bitmap) -> Result<()> {
        let address = self.addresses.get_or_make(bitmap, (), || address_of(bitmap));
        let rect = bitmap.rect;
        let [x, y, width, height] =
            [rect.x0, rect.y0, rect.width(), rect.height()].map(|length| decimal(length, 3));
        Ok(writeln!(
            self.out,
            r#"<image height="{height}" preserveAspectRatio="none" width="{width}" x="{x}" xlink:href="{address}" y="{y}"/>"#
        )?)
    }

    fn symbols(&mut self) -> Option<&mut dyn Symbols> {
        if self.flat { None } else { Some(self) }
    }
}

impl Symbols for SvgWriter<'_> {
    fn define(&mut self, paths: &[StyledPath<'_>], _: Rect) -> Result<usize> {
        let group =
            paths.iter().fold(GroupElement::new(), |group, styled| group.add(path_element(styled)));
        let id = self.ids.next('b', &group.to_string());
        self.symbols.push(format!("#{id}"));
        self.element(&Definitions::new().add(group.set("id", id)))?;
        Ok(self.symbols.len() - 1)
    }

    /// A large board has thousands of these, and nothing in them needs escaping.
    fn place(&mut self, symbol: usize, at: Point) -> Result<()> {
        let (reference, x, y) = (&self.symbols[symbol], decimal(at.x, 2), decimal(at.y, 2));
        Ok(writeln!(self.out, r#"<use x="{x}" xlink:href="{reference}" y="{y}"/>"#)?)
    }
}
