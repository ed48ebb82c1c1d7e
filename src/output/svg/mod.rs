//! SVG, streamed element by element. It keeps to presentation attributes and `xlink:href`, which
//! every viewer and editor understands.

mod data;
mod font;

use std::io::Write;

use svg::Node;
use svg::node::element::{
    ClipPath, Definitions, Element, Group as GroupElement, Path as PathElement, Use,
};

use super::vector::{self, Canvas, Figure, Group, Symbols, decimal};
use crate::control::Control;
use crate::error::Result;
use crate::scene::{Path, Point, Rect, Scene, Style, Text};

pub(super) fn write(scene: &Scene, out: &mut dyn Write, control: &Control) -> Result<()> {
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
    let mut canvas = Writer { out, flat: scene.encoding.flat, symbols: 0 };
    writeln!(canvas.out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    canvas.open(&root)?;
    for (name, text) in
        [("title", &scene.title), ("desc", &scene.description), ("metadata", &scene.settings)]
    {
        canvas.element(&with_text(name, text))?;
    }
    if let Some(rules) = font::rules(scene).filter(|_| !scene.encoding.text_as_paths) {
        canvas.element(&with_text("style", &rules))?;
    }
    vector::draw(scene, &mut canvas, control)?;
    Ok(writeln!(canvas.out, "</svg>")?)
}

struct Writer<'a> {
    out: &'a mut dyn Write,
    flat: bool,
    symbols: usize,
}

impl Writer<'_> {
    fn element(&mut self, element: &dyn Node) -> Result<()> {
        Ok(self.out.write_all(format!("{element}\n").as_bytes())?)
    }

    /// Writes the start tag of an element without children, which are to follow.
    fn open(&mut self, element: &dyn Node) -> Result<()> {
        Ok(writeln!(self.out, "{}>", element.to_string().trim_end_matches("/>"))?)
    }
}

fn with_text(name: &str, text: &str) -> Element {
    let mut element = Element::new(name);
    element.append(svg::node::Text::new(text));
    element
}

fn path_element(figure: &Figure<'_>) -> PathElement {
    let mut element = PathElement::new()
        .set("d", data::of(figure.path))
        .set("fill", figure.fill.map_or("none".to_owned(), |color| color.to_string()));
    if let Some(pen) = figure.stroke {
        element =
            element.set("stroke", pen.color.to_string()).set("stroke-width", decimal(pen.width, 6));
    }
    if figure.fill.is_none() {
        element = element.set("stroke-linecap", "square");
    }
    if figure.name.is_empty() { element } else { element.set("id", figure.name) }
}

impl Canvas for Writer<'_> {
    fn begin_group(&mut self, group: &Group<'_>) -> Result<()> {
        let mut element = GroupElement::new().set("id", group.name);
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
            let id = format!("{}-clip", group.name);
            self.element(
                &ClipPath::new()
                    .set("id", id.as_str())
                    .add(PathElement::new().set("d", data::of(&Path::of_rect(clip)))),
            )?;
            element = element.set("clip-path", format!("url(#{id})"));
        }
        self.open(&element)
    }

    fn end_group(&mut self) -> Result<()> {
        Ok(self.out.write_all(b"</g>\n")?)
    }

    fn figure(&mut self, figure: &Figure<'_>) -> Result<()> {
        self.element(&path_element(figure))
    }

    fn text(&mut self, text: &Text) -> Result<()> {
        let Text { line, at, anchor, size, color, .. } = text;
        // Viewers space the last letter too, which would pull centered text to the left.
        let spacing = line.tracking * size;
        let own_face = line.glyphs.first().is_some_and(|glyph| glyph.face.style.is_none());
        let attributes = [
            ("x", decimal(at.x + spacing * anchor.fraction(), 3), true),
            ("y", decimal(at.y, 3), true),
            ("font-family", font::families(text), true),
            ("font-size", decimal(*size, 3), true),
            ("fill", color.to_string(), true),
            ("text-anchor", ["start", "middle", "end"][*anchor as usize].to_owned(), true),
            ("font-weight", "bold".to_owned(), line.style == Style::Bold && !own_face),
            ("font-style", "italic".to_owned(), line.style == Style::Italic && !own_face),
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

    fn symbols(&mut self) -> Option<&mut dyn Symbols> {
        if self.flat { None } else { Some(self) }
    }
}

impl Symbols for Writer<'_> {
    fn define(&mut self, figures: &[Figure<'_>], _: Rect) -> Result<usize> {
        self.symbols += 1;
        let group = figures
            .iter()
            .fold(GroupElement::new().set("id", format!("b{}", self.symbols)), |group, figure| {
                group.add(path_element(figure))
            });
        self.element(&Definitions::new().add(group))?;
        Ok(self.symbols)
    }

    fn place(&mut self, symbol: usize, at: Point) -> Result<()> {
        self.element(
            &Use::new()
                .set("xlink:href", format!("#b{symbol}"))
                .set("x", at.x as i64)
                .set("y", at.y as i64),
        )
    }
}
