//! What a page says, each text in its role.

use unicode_bidi::{Direction, get_base_direction};

use super::is_on;
use crate::error::{Error, Errors};
use crate::options::Options;
use crate::options::template::is_builtin_line;
use crate::text::math_delimiters;
use crate::words::quoted;

/// None of these texts is ever blank.
#[derive(Debug, Clone, Default)]
pub(crate) struct PageText {
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub date: Option<String>,
    pub place: Option<String>,
    pub sections: Vec<Section>,
    pub caption: Option<String>,
    pub link: Option<Link>,
    pub credit: Option<String>,
    pub facts: bool,
    /// The page has no room for a template's legend.
    pub hides_legend: bool,
    /// The title is that of a built-in template.
    pub has_stock_title: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Section {
    pub heading: String,
    pub lines: Vec<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct Link {
    /// As it was typed.
    pub text: String,
    /// Where it leads, in ASCII; `None` unless that is a page on the web.
    pub address: Option<String>,
    pub has_code: bool,
}

impl PageText {
    pub(super) fn new(options: &Options, errors: &mut Errors) -> Self {
        let unless_blank =
            |text: &Option<String>| text.clone().filter(|text| !text.trim().is_empty());
        let link = unless_blank(&options.link);
        if link.is_none() && options.must_show("qr") {
            errors.push(Error::invalid("‹qr› has no address to encode; give it with ‹+link›"));
        }
        let sections = options.section.iter().flat_map(|sections| sections.iter());
        let in_lines = |text: &String| with_line_breaks(text, is_on(options.math));
        let is_stock = |title: &String| is_builtin_line("title", title);
        Self {
            title: unless_blank(&options.title),
            subtitle: unless_blank(&options.subtitle),
            date: unless_blank(&options.date.as_ref().map(in_lines)),
            place: unless_blank(&options.place.as_ref().map(in_lines)),
            sections: sections.filter_map(|text| Section::new(&in_lines(text))).collect(),
            caption: unless_blank(&options.caption),
            link: link.map(|text| Link::new(text.trim(), is_on(options.qr), errors)),
            credit: unless_blank(&options.credit),
            facts: is_on(options.facts),
            hides_legend: false,
            has_stock_title: !options.is_typed("title")
                && options.title.as_ref().is_some_and(is_stock),
        }
    }

    /// Whether the first of its texts runs from the right.
    pub(crate) fn is_right_to_left(&self) -> bool {
        let headings = self.sections.iter().map(|section| &section.heading);
        let texts = [&self.title, &self.subtitle, &self.date, &self.place].into_iter().flatten();
        let first = texts.chain(headings).chain(&self.caption).next();
        first.is_some_and(|text| get_base_direction(text.as_str()) == Direction::Rtl)
    }

    /// The option of each text that there is, with its number of characters.
    pub(crate) fn lengths(&self) -> Vec<(&'static str, usize)> {
        let length = |text: &String| text.chars().count();
        let of = |text: &Option<String>| text.as_ref().map_or(0, length);
        let lines = self.sections.iter().flat_map(|one| one.lines.iter().chain([&one.heading]));
        let all = [
            ("title", of(&self.title)),
            ("subtitle", of(&self.subtitle)),
            ("date", of(&self.date)),
            ("place", of(&self.place)),
            ("section", lines.map(length).sum()),
            ("caption", of(&self.caption)),
            ("link", self.link.as_ref().map_or(0, |link| length(&link.text))),
            ("credit", of(&self.credit)),
            ("facts", self.facts.into()),
        ];
        all.into_iter().filter(|&(_, length)| length > 0).collect()
    }

    /// Leaves out the legend, the code, or one of the options that [`lengths`](Self::lengths) names.
    pub(crate) fn remove(&mut self, key: &str) {
        match key {
            "title" => self.title = None,
            "subtitle" => self.subtitle = None,
            "date" => self.date = None,
            "place" => self.place = None,
            "section" => self.sections.clear(),
            "caption" => self.caption = None,
            "link" => self.link = None,
            "credit" => self.credit = None,
            "legend" => self.hides_legend = true,
            "facts" => self.facts = false,
            "qr" => self.link.iter_mut().for_each(|link| link.has_code = false),
            _ => unreachable!("{key} is no text of a page"),
        }
    }
}

/// Not every shell can pass a line break, so in a text without any, `\n` stands for one, and `\\n`
/// for itself. In a formula it begins a command.
pub(super) fn with_line_breaks(text: &str, has_math: bool) -> String {
    if text.contains('\n') {
        return text.to_owned();
    }
    let dollars = if has_math { math_delimiters(text) } else { Vec::new() };
    let is_in_formula = |at: usize| dollars.partition_point(|&dollar| dollar < at) % 2 == 1;
    let mut result = text.to_owned();
    for (at, _) in text.rmatch_indices("\\n").filter(|&(at, _)| !is_in_formula(at)) {
        result.replace_range(at..at + 2, if text[..at].ends_with('\\') { "n" } else { "\n" });
    }
    result
}

impl Section {
    fn new(text: &str) -> Option<Self> {
        let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        Some(Self { heading: lines.next()?.to_owned(), lines: lines.map(String::from).collect() })
    }
}

impl Link {
    fn new(text: &str, has_code: bool, errors: &mut Errors) -> Self {
        if text.contains(char::is_whitespace) {
            errors.push(Error::invalid(format!(
                "‹link›: {} is no address, since it has a space; give the address alone, with %20 for any space in it, and other words in ‹+caption›",
                quoted(text)
            )));
        }
        Self { text: text.to_owned(), address: web_address(text), has_code }
    }
}

/// One that begins with its host, as posters print them, is taken to be `https`.
fn web_address(text: &str) -> Option<String> {
    let before_path = text.split(['/', '?', '#']).next().unwrap_or_default();
    let is_port = |port: &str| port.parse::<u16>().is_ok();
    let host = before_path.rsplit_once(':').filter(|(_, port)| is_port(port));
    let host = host.map_or(before_path, |(host, _)| host);
    let is_label =
        |label: &str| !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '-');
    let address = match text.split_once("://") {
        Some((scheme, rest))
            if ["http", "https"].contains(&&*scheme.to_lowercase()) && !rest.is_empty() =>
        {
            format!("{}://{rest}", scheme.to_lowercase())
        }
        _ if host.contains('.') && host.split('.').all(is_label) => format!("https://{text}"),
        _ => return None,
    };
    Some(percent_encoding::utf8_percent_encode(&address, NOT_IN_ADDRESS).to_string())
}

/// Besides all that is not ASCII.
const NOT_IN_ADDRESS: &percent_encoding::AsciiSet =
    &percent_encoding::CONTROLS.add(b'"').add(b'<').add(b'>').add(b'\\').add(b'`');
