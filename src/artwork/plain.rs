//! Writes a drawing's SVG again with only what usvg draws rightly: no style sheet, no variable, and
//! colors in sRGB. What usvg would leave out in silence is refused.

use std::collections::{BTreeMap, HashMap};

use kurbo::Affine;
use resvg::usvg::roxmltree::{Document, Node};

use super::css::{Matcher, Sheet, Style, cannot_draw, links_to};
use super::fonts::TO_OUTLINES;
use super::{DEEPEST_NESTING, Surroundings, strokes, too_intricate};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::words::{escaped_xml, quoted};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const XML: &str = "http://www.w3.org/XML/1998/namespace";
/// The stops of gradients and the parts of filters count here, and so do hidden layers.
const MOST_ELEMENTS: usize = 5 * limits::DRAWING_ELEMENTS;
const MOST_BYTES: usize = 2 * limits::DRAWING_BYTES as usize;
const UNSEEN: [&str; 6] = ["style", "script", "metadata", "title", "desc", "font"];
/// These are drawn wherever they are named, even from within what is hidden.
const RESOURCES: [&str; 7] =
    ["linearGradient", "radialGradient", "pattern", "mask", "clipPath", "marker", "filter"];
/// usvg takes these only in a `style` attribute.
const STYLE_ONLY: [&str; 4] = ["mix-blend-mode", "isolation", "font-kerning", "image-rendering"];

pub(super) fn rewrite(document: &Document<'_>, surroundings: &Surroundings<'_>) -> Result<String> {
    let sheet = Sheet::of(document, surroundings.is_dark())?;
    let mut ids = HashMap::new();
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            ids.entry(id).or_insert(node);
        }
    }
    let mut writer = Writer {
        matcher: sheet.matcher()?,
        has_own_fonts: sheet.has_own_fonts,
        ids,
        copies: String::new(),
        elements: 0,
        bytes: 0,
    };
    let page = Place {
        style: Style::of_page(surroundings.text, surroundings.is_dark()),
        transform: Some(Affine::IDENTITY),
        depth: 0,
        is_hidden: false,
        is_copy: false,
    };
    writer.element(document.root_element(), &page, None)
}

/// What an element takes from those above it.
struct Place {
    style: Style,
    /// To the pixels of the drawing at its own size; `None` where only usvg knows it.
    transform: Option<Affine>,
    depth: u32,
    is_hidden: bool,
    /// It is within the copy that a `use` gets, and so has no id.
    is_copy: bool,
}

struct Writer<'a> {
    matcher: Matcher<'a>,
    has_own_fonts: bool,
    ids: HashMap<&'a str, Node<'a, 'a>>,
    /// Each `use` gets its own copy, since variables reach from it into what it shows.
    copies: String,
    elements: usize,
    bytes: usize,
}

impl<'a> Writer<'a> {
    /// `node` with all that is in it. The top of a copy has a `new_id`.
    fn element(
        &mut self,
        node: Node<'a, 'a>,
        above: &Place,
        new_id: Option<&str>,
    ) -> Result<String> {
        let name = node.tag_name().name();
        self.elements += 1;
        if self.elements > MOST_ELEMENTS || self.bytes > MOST_BYTES || above.depth > DEEPEST_NESTING
        {
            return Err(too_intricate());
        }
        let is_hidden = above.is_hidden && !RESOURCES.contains(&name);
        if !matches!(node.tag_name().namespace(), None | Some(SVG))
            || UNSEEN.contains(&name)
            || (is_hidden && name == "use")
        {
            return Ok(String::new());
        }
        let style = match above.style.of_child(node, &self.matcher) {
            Err(error) if is_hidden && error.kind() != ErrorKind::Limit => return Ok(String::new()),
            style => style?,
        };
        let is_stored = name == "defs" || (name == "symbol" && new_id.is_none());
        let place = Place {
            transform: strokes::transform_within(node, &style, above.transform),
            depth: above.depth + 1,
            is_hidden: is_hidden || is_stored || style.get("display") == Some("none"),
            is_copy: above.is_copy || new_id.is_some(),
            style,
        };
        let mut attributes = attributes(node, &place);
        attributes.extend(new_id.map(|id| ("id", id.to_owned())));
        if !place.is_hidden {
            self.check(node, &place.style)?;
            attributes.extend(strokes::unscaled(node, &place.style, place.transform)?);
            if let ("use", Some(link)) = (name, attributes.get_mut("href")) {
                *link = self.copy(link, &place)?;
            }
        }

        let mut text = format!("<{name}");
        text.extend(
            attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", escaped_xml(value))),
        );
        text.push('>');
        self.bytes += text.len();
        for child in node.children() {
            if child.is_element() {
                text += &self.element(child, &place, None)?;
            } else if let Some(characters) = child.text().filter(|_| child.is_text()) {
                self.bytes += characters.len();
                text += &escaped_xml(characters);
            }
        }
        if above.depth == 0 {
            text += &format!("<defs>{}</defs>", self.copies);
        }
        Ok(text + &format!("</{name}>"))
    }

    /// Copies what a `use` at `place` shows, and returns the link to the copy.
    fn copy(&mut self, link: &str, place: &Place) -> Result<String> {
        let id = link.trim().strip_prefix('#').ok_or_else(|| links_to(link))?;
        let Some(&original) = self.ids.get(id) else { return Ok(link.to_owned()) };
        let id = format!("triomino-copy-{}", self.elements);
        let copy = self.element(original, place, Some(&id))?;
        self.copies += &copy;
        Ok(format!("#{id}"))
    }

    /// Refuses an element that shows in its own program, and would not here.
    fn check(&self, node: Node<'_, '_>, style: &Style) -> Result<()> {
        let has_text = || {
            node.descendants().any(|part| {
                part.is_text() && part.text().is_some_and(|text| !text.trim().is_empty())
            })
        };
        let refuse_text = |kind: &str| {
            Err(Error::invalid(format!(
                "the drawing has {kind}, which cannot be drawn; {TO_OUTLINES}, or export it as PNG"
            )))
        };
        // Illustrator keeps its own data in a `foreignObject` that no other program takes.
        let is_for_browsers =
            node.attribute("requiredExtensions").is_none_or(|name| name.contains("xhtml"));
        match node.tag_name().name() {
            "flowRoot" if has_text() => {
                return Err(Error::invalid(
                    "the drawing has flowed text, which only Inkscape draws; convert it to paths there, with Path > Object to Path",
                ));
            }
            "text" if self.has_own_fonts && has_text() => {
                return refuse_text("text in a font that it carries");
            }
            "foreignObject" if is_for_browsers && node.first_element_child().is_some() => {
                return Err(cannot_draw(
                    "HTML in it, as for wrapped text, a blurred background or an angular gradient",
                ));
            }
            "animate" | "animateTransform" | "animateMotion" | "set" => {
                return Err(Error::invalid(
                    "the drawing is animated; export a still picture of it",
                ));
            }
            _ => {}
        }
        let is_computed = |value: &&str| value.contains("calc(") || value.contains("var(");
        let mut plain = node.attributes().filter(|one| {
            one.namespace().is_none()
                && !one.name().starts_with("data-")
                && !Style::takes(one.name())
                && !["style", "class"].contains(&one.name())
        });
        if let Some(computed) = plain.find_map(|one| Some(one.value()).filter(is_computed)) {
            return Err(cannot_draw(format_args!("the attribute {}", quoted(computed))));
        }
        for paint in ["fill", "stroke"].into_iter().filter_map(|name| style.get(name)) {
            let server =
                paint.strip_prefix("url(#").and_then(|rest| self.ids.get(rest.split(')').next()?));
            if let Some(name) =
                server.map(|node| node.tag_name().name()).filter(|name| !RESOURCES.contains(name))
            {
                return Err(cannot_draw(format_args!("a fill of the kind {}", quoted(name))));
            }
        }
        Ok(())
    }
}

/// The attributes of `node`, with its style among them.
fn attributes<'a>(node: Node<'a, 'a>, place: &'a Place) -> BTreeMap<&'a str, String> {
    let mut attributes = BTreeMap::new();
    for attribute in node.attributes() {
        let name = match (attribute.namespace(), attribute.name()) {
            (None, "style" | "class") => continue,
            (None, "id") if place.is_copy => continue,
            (None, name) if !Style::takes(name) => name,
            (Some(XLINK), "href") if !attributes.contains_key("href") => "href",
            (Some(XML), "space") => "xml:space",
            _ => continue,
        };
        attributes.insert(name, attribute.value().to_owned());
    }
    for (name, value) in place.style.drawn() {
        if STYLE_ONLY.contains(&name) {
            *attributes.entry("style").or_default() += &format!("{name}:{value};");
        } else {
            attributes.insert(name, value.to_owned());
        }
    }
    if matches!(place.style.get("white-space"), Some("pre" | "pre-wrap")) {
        attributes.insert("xml:space", "preserve".to_owned());
    }
    attributes
}
