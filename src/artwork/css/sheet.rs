//! The rules of a drawing's `style` elements, and which of them apply to an element.

use std::cell::Cell;

use cssparser::Token;
use resvg::usvg::roxmltree::{Document, Node};
use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::parts::{Declaration, Part, between_commas, declarations, parse, text_of, words};
use super::{cannot_draw, links_to};
use crate::artwork::too_intricate;
use crate::error::Result;
use crate::words::quoted;

/// The most that selectors may look at elements, and the most parts of one selector.
const MOST_STEPS: u64 = 20_000_000;
const LONGEST_SELECTOR: usize = 256;
/// `simplecss` has no `:root`. An attribute of this name has the same specificity.
const ROOT: &str = "is-the-root";
/// Nothing in a still picture is in these states.
const STATES: [&str; 8] =
    ["hover", "active", "focus", "focus-visible", "focus-within", "target", "visited", "host"];

#[derive(Default)]
pub(in crate::artwork) struct Sheet {
    /// Each with its selectors, of which only the text is kept.
    rules: Vec<(Vec<String>, Vec<Declaration>)>,
    pub has_own_fonts: bool,
}

/// The selectors of a sheet, from the weakest to the strongest.
pub(in crate::artwork) struct Matcher<'a> {
    rules: Vec<(Selector<'a>, &'a [Declaration])>,
    steps: Cell<u64>,
}

impl Sheet {
    /// Rules for a dark color scheme apply on a dark page.
    pub(in crate::artwork) fn of(document: &Document<'_>, is_page_dark: bool) -> Result<Self> {
        let mut sheet = Self::default();
        for node in document.descendants() {
            if let Some(link) = node.pi().filter(|pi| pi.target == "xml-stylesheet") {
                return Err(links_to(link.value.unwrap_or_default()));
            }
            if node.has_tag_name("style")
                && applies(node.attribute("media").unwrap_or("all"), is_page_dark)?
            {
                let css: String = node
                    .children()
                    .filter(Node::is_text)
                    .filter_map(|child| child.text())
                    .collect();
                sheet.add(&parse(&css), is_page_dark)?;
            }
        }
        Ok(sheet)
    }

    fn add(&mut self, parts: &[Part<'_>], is_page_dark: bool) -> Result<()> {
        for rule in parts.split_inclusive(|part| {
            matches!(part.token, Token::CurlyBracketBlock | Token::Semicolon)
        }) {
            let start = rule.iter().position(|part| !matches!(part.token, Token::WhiteSpace(_)));
            let [head @ .., block] = &rule[start.unwrap_or(rule.len())..] else { continue };
            let [Part { token: Token::AtKeyword(name), .. }, condition @ ..] = head else {
                self.add_rule(head, &block.inner)?;
                continue;
            };
            let is_taken = match name.to_ascii_lowercase().as_str() {
                "media" => applies(&text_of(condition), is_page_dark)?,
                "supports" => is_supported(condition)?,
                "import" => return Err(links_to(&text_of(condition))),
                "layer" | "container" | "scope" | "property" => {
                    return Err(cannot_draw(format_args!("the CSS rule @{name}")));
                }
                other => {
                    self.has_own_fonts |= other == "font-face";
                    false
                }
            };
            if is_taken {
                self.add(&block.inner, is_page_dark)?;
            }
        }
        Ok(())
    }

    fn add_rule(&mut self, selectors: &[Part<'_>], block: &[Part<'_>]) -> Result<()> {
        if block.iter().any(|part| part.token == Token::CurlyBracketBlock) {
            return Err(cannot_draw("CSS rules within each other"));
        }
        if between_commas(selectors).iter().any(|one| one.len() > LONGEST_SELECTOR) {
            return Err(too_intricate());
        }
        let is_for_a_state = |parts: &[Part<'_>]| {
            let mut pairs = parts.array_windows();
            pairs.any(|[colon, name]| {
                colon.token == Token::Colon
                    && (name.token == Token::Colon || STATES.contains(&name.text))
            })
        };
        let selectors =
            between_commas(selectors).into_iter().filter(|parts| !is_for_a_state(parts));
        let selectors =
            selectors.map(|parts| text_of(parts).replace(":root", &format!("[{ROOT}]")));
        self.rules.push((selectors.filter(|text| !text.is_empty()).collect(), declarations(block)));
        Ok(())
    }

    pub(in crate::artwork) fn matcher(&self) -> Result<Matcher<'_>> {
        let mut rules = Vec::new();
        for (selectors, declarations) in self.rules.iter().filter(|(_, all)| !all.is_empty()) {
            for text in selectors {
                let unknown = || cannot_draw(format_args!("the CSS selector {}", quoted(text)));
                rules.push((Selector::parse(text).ok_or_else(unknown)?, &declarations[..]));
            }
        }
        rules.sort_by_cached_key(|(selector, _)| selector.specificity());
        Ok(Matcher { rules, steps: Cell::new(0) })
    }
}

/// Whether a list of media queries holds for a picture on a screen.
fn applies(queries: &str, is_page_dark: bool) -> Result<bool> {
    let holds = |condition: &str| match condition {
        ""
        | "all"
        | "screen"
        | "onlyscreen"
        | "(prefers-reduced-motion)"
        | "(prefers-reduced-motion:reduce)" => Ok(true),
        "print" | "(prefers-reduced-motion:no-preference)" | "(forced-colors:active)" => Ok(false),
        "(prefers-color-scheme:dark)" => Ok(is_page_dark),
        "(prefers-color-scheme:light)" => Ok(!is_page_dark),
        _ => Err(cannot_draw(format_args!("CSS for the media {}", quoted(queries)))),
    };
    let plain = queries.to_ascii_lowercase().replace(char::is_whitespace, "");
    let query = |query: &str| {
        query.split("and").try_fold(true, |all, condition| Ok(all & holds(condition)?))
    };
    plain.split(',').try_fold(false, |any, text| query(text).map(|holds| any | holds))
}

/// Design programs ask only whether a color's function is known.
fn is_supported(condition: &[Part<'_>]) -> Result<bool> {
    match words(condition)[..] {
        [only]
            if declarations(&only.inner)
                .iter()
                .any(|asked| csscolorparser::parse(&asked.value).is_ok()) =>
        {
            Ok(true)
        }
        _ => Err(cannot_draw(format_args!("CSS that depends on {}", quoted(&text_of(condition))))),
    }
}

impl Matcher<'_> {
    /// The declarations that apply to `node`, from the weakest rule to the strongest.
    pub(super) fn declarations_of(&self, node: Node<'_, '_>) -> Result<Vec<Declaration>> {
        let element = Element { node, steps: &self.steps };
        let matching =
            self.rules.iter().filter(|(selector, _)| element.step() && selector.matches(&element));
        let found: Vec<Declaration> = matching.flat_map(|(_, all)| all.iter().cloned()).collect();
        // Each declaration has yet to be read, which takes time too.
        self.steps.set(
            self.steps.get() + found.iter().map(|one| 10 + one.value.len() as u64).sum::<u64>(),
        );
        if element.step() { Ok(found) } else { Err(too_intricate()) }
    }
}

struct Element<'a> {
    node: Node<'a, 'a>,
    steps: &'a Cell<u64>,
}

impl Element<'_> {
    /// Whether there are steps left. Matching backtracks, and so could take very long.
    fn step(&self) -> bool {
        self.steps.replace(self.steps.get() + 1) < MOST_STEPS
    }
}

impl simplecss::Element for Element<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.node.parent_element().filter(|_| self.step()).map(|node| Self { node, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.node.prev_sibling_element().filter(|_| self.step()).map(|node| Self { node, ..*self })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        match name {
            ROOT => self.node.parent_element().is_none(),
            _ => self.node.attribute(name).is_some_and(|value| operator.matches(value)),
        }
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.node.prev_sibling_element().is_none()
    }
}
