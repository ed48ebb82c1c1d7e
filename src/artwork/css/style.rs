//! The style of one element: the cascade, variables, and what it takes from its parent.

use std::collections::BTreeMap;
use std::rc::Rc;

use cssparser::Token;
use resvg::usvg::roxmltree::Node;
use svgtypes::FontShorthand;

use super::cannot_draw;
use super::colors::Context;
use super::parts::{Declaration, Part, declarations, parse, text_of};
use super::properties::{self, GEOMETRY, NEUTRAL, UNDRAWN, UNDRAWN_IN_TEXT, is_drawn};
use super::sheet::Matcher;
use crate::coloring::Color;
use crate::error::Result;
use crate::words::{is_among, quoted};

/// Variables may name each other this deep, and a value may then have this many bytes.
const DEEPEST_VARIABLE: u32 = 16;
const LONGEST_VALUE: usize = 1 << 12;
const SHAPES: &str = "rect circle ellipse path image";

type Values = BTreeMap<String, String>;

#[derive(Clone)]
pub(in crate::artwork) struct Style {
    /// What the element sets, as usvg reads it.
    own: Values,
    /// The variables and the tracked properties, of the element or of one above it.
    inherited: Rc<Values>,
    is_page_dark: bool,
}

impl Style {
    /// What the root of a drawing inherits.
    pub(in crate::artwork) fn of_page(text: Color, is_page_dark: bool) -> Self {
        let inherited = Rc::new([("color".to_owned(), text.to_string())].into());
        Self { own: Values::new(), inherited, is_page_dark }
    }

    /// Whether an attribute of this name is part of the style.
    pub(in crate::artwork) fn takes(attribute: &str) -> bool {
        is_drawn(attribute)
            || is_among(
                "vector-effect direction font-variant text-decoration transform-box",
                attribute,
            )
    }

    /// That of `node`, whose parent has this one.
    pub(in crate::artwork) fn of_child(
        &self,
        node: Node<'_, '_>,
        matcher: &Matcher<'_>,
    ) -> Result<Self> {
        let attributes =
            node.attributes().filter(|one| one.namespace().is_none() && Self::takes(one.name()));
        let mut all: Vec<Declaration> = attributes
            .map(|one| Declaration {
                name: one.name().to_owned(),
                value: one.value().trim().to_owned(),
                is_important: false,
            })
            .collect();
        all.extend(matcher.declarations_of(node)?);
        all.extend(declarations(&parse(node.attribute("style").unwrap_or_default())));
        all.sort_by_key(|declaration| declaration.is_important);

        let mut style = Self { own: Values::new(), ..self.clone() };
        style.set_variables(&all);
        // Other colors depend on these two.
        let rank = |name: &str| {
            ["color-scheme", "color"].iter().position(|&first| first == name).unwrap_or(2)
        };
        all.sort_by_key(|declaration| rank(&declaration.name));
        let is_shape = is_among(SHAPES, node.tag_name().name());
        for Declaration { name, value, .. } in all.iter().filter(|one| !one.name.starts_with("--"))
        {
            if is_shape || !is_among(GEOMETRY, name) {
                let value =
                    substituted(value, &style.inherited).unwrap_or_else(|| "unset".to_owned());
                style.declare(name, &value, self)?;
            }
        }
        if node.parent_element().is_none() {
            style.own.insert("color".to_owned(), style.inherited["color"].clone());
        }
        style.check(node)?;
        Ok(style)
    }

    /// A variable's value is settled where it is declared.
    fn set_variables(&mut self, all: &[Declaration]) {
        let variables = || all.iter().filter(|one| one.name.starts_with("--"));
        if variables().next().is_none() {
            return;
        }
        let mut declared = (*self.inherited).clone();
        declared.extend(variables().map(|one| (one.name.clone(), one.value.clone())));
        let mut settled = declared.clone();
        for Declaration { name, .. } in variables() {
            match substituted(&declared[name], &declared) {
                Some(value) => settled.insert(name.clone(), value),
                None => settled.remove(name),
            };
        }
        self.inherited = Rc::new(settled);
    }

    /// A later declaration replaces an earlier one, unless browsers would ignore it.
    fn declare(&mut self, name: &str, value: &str, parent: &Self) -> Result<()> {
        let keyword = value.to_ascii_lowercase();
        let plain = match (name, keyword.as_str()) {
            ("font", _) => return self.declare_font(value, parent),
            ("marker", _) => {
                let mut ends = ["marker-start", "marker-mid", "marker-end"].into_iter();
                return ends.try_for_each(|name| self.declare(name, value, parent));
            }
            // usvg would draw an underline through the letters.
            ("text-decoration", _) => {
                let line = keyword.split(' ').find(|word| word.contains("line")).unwrap_or("none");
                return self.declare("text-decoration-line", line, parent);
            }
            ("background", _) => return self.declare("background-color", value, parent),
            ("color", "currentcolor" | "none") | (_, "unset" | "revert") => None,
            (_, "inherit") if properties::is_tracked(name) || !is_drawn(name) => None,
            (_, "inherit") => Some(keyword),
            (_, "initial") => properties::initial(name).map(String::from),
            _ if is_drawn(name) || name == "transform" || is_among(GEOMETRY, name) => {
                let Some(plain) = properties::plain_value(name, value, self.context(parent, name))?
                else {
                    return Ok(());
                };
                Some(plain)
            }
            _ => Some(keyword),
        };
        if properties::is_tracked(name) {
            let value = plain.clone().or_else(|| parent.inherited.get(name).cloned());
            set(Rc::make_mut(&mut self.inherited), name, value);
        }
        set(&mut self.own, name, plain);
        Ok(())
    }

    fn declare_font(&mut self, value: &str, parent: &Self) -> Result<()> {
        let in_pixels: String = parse(value)
            .iter()
            .map(|part| properties::rem_as_pixels(part).unwrap_or(part.text.to_owned()))
            .collect();
        let Ok(font) = FontShorthand::from_str(&in_pixels) else { return Ok(()) };
        [
            ("font-style", font.font_style),
            ("font-variant", font.font_variant),
            ("font-weight", font.font_weight),
            ("font-stretch", font.font_stretch),
            ("font-size", Some(font.font_size)),
            ("font-family", Some(font.font_family)),
        ]
        .into_iter()
        .try_for_each(|(name, value)| self.declare(name, value.unwrap_or("normal"), parent))
    }

    /// For the colors in the property `name`.
    fn context<'a>(&'a self, parent: &'a Self, name: &str) -> Context<'a> {
        let schemes = self.get("color-scheme").unwrap_or("light");
        let is_dark = schemes.contains("dark") && (self.is_page_dark || !schemes.contains("light"));
        Context {
            current: &(if name == "color" { parent } else { self }).inherited["color"],
            is_dark,
        }
    }

    /// Refuses what would change the picture in a browser, and not here.
    fn check(&self, node: Node<'_, '_>) -> Result<()> {
        let is_text = is_among("text tspan textPath", node.tag_name().name());
        let names = UNDRAWN.split(' ').chain(UNDRAWN_IN_TEXT.split(' ').filter(|_| is_text));
        let mut undrawn = names.filter_map(|name| Some((name, self.get(name)?)));
        let is_moved = self.get("transform").or(node.attribute("transform")).is_some();
        let own_box = self.get("transform-box").filter(|&value| is_moved && value != "view-box");
        match undrawn
            .find(|(_, value)| !is_among(NEUTRAL, value))
            .or(own_box.map(|value| ("transform-box", value)))
        {
            Some((name, value)) => {
                Err(cannot_draw(format_args!("the CSS {}", quoted(&format!("{name}: {value}")))))
            }
            None => Ok(()),
        }
    }

    /// The value of a property that the element sets, or of a tracked one.
    pub(in crate::artwork) fn get(&self, name: &str) -> Option<&str> {
        self.own.get(name).or(self.inherited.get(name)).map(String::as_str)
    }

    /// The properties that usvg draws.
    pub(in crate::artwork) fn drawn(&self) -> impl Iterator<Item = (&str, &str)> {
        let own = self.own.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        own.filter(|&(name, _)| is_drawn(name) || name == "transform" || is_among(GEOMETRY, name))
    }
}

fn set(values: &mut Values, name: &str, value: Option<String>) {
    match value {
        Some(value) => values.insert(name.to_owned(), value),
        None => values.remove(name),
    };
}

/// `value` with each `var(...)` replaced; `None` if one has no value.
fn substituted(value: &str, variables: &Values) -> Option<String> {
    if !value.to_ascii_lowercase().contains("var(") {
        return Some(value.to_owned());
    }
    let mut substitution = Substitution { variables, text: String::new(), steps: LONGEST_VALUE };
    substitution.add(&parse(value), 0)?;
    Some(substitution.text.trim().to_owned())
}

struct Substitution<'a> {
    variables: &'a Values,
    text: String,
    /// Variables that name each other twice over would never end.
    steps: usize,
}

impl Substitution<'_> {
    fn add(&mut self, parts: &[Part<'_>], depth: u32) -> Option<()> {
        for part in parts {
            self.steps = self
                .steps
                .checked_sub(1)
                .filter(|_| depth < DEEPEST_VARIABLE && self.text.len() < LONGEST_VALUE)?;
            match part.function().as_deref() {
                Some("var") => {
                    let mut halves = part.inner.splitn(2, |part| part.token == Token::Comma);
                    match self.variables.get(&text_of(halves.next()?)) {
                        Some(value) => self.add(&parse(value), depth + 1)?,
                        None => self.add(halves.next()?, depth + 1)?,
                    }
                }
                Some(name) => {
                    self.text += &format!("{name}(");
                    self.add(&part.inner, depth + 1)?;
                    self.text.push(')');
                }
                None => self.text += part.text,
            }
        }
        Some(())
    }
}
