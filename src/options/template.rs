//! Templates: options stored as versioned TOML.

use std::path::Path;

use super::Options;
use super::provenance::{Source, ValueOrigin};
use super::table::{SPECS, spec};
use super::toml_table::{Entry, Table, Value, at_line};
use super::values::Syntax;
use crate::coloring::Palette;
use crate::diagnostic::Location;
use crate::error::{Error, Errors, Result};
use crate::text::is_file_name;
use crate::words;
use crate::world::{self, World};

/// The newest version of templates. Every earlier one must stay readable.
const VERSION: u32 = 1;

macro_rules! builtins {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../templates/", $name, ".toml")))),+] };
}

/// The name and the text of each built-in template. The first line of a text describes it.
pub(crate) static TEMPLATES: [(&str, &str); 18] = builtins!(
    "paper",
    "paper-gray",
    "slide",
    "nature",
    "ieee",
    "acm",
    "elsevier",
    "plos",
    "poster",
    "poster-dark",
    "poster-full",
    "poster-relief",
    "poster-rounded",
    "poster-graded",
    "poster-stripes",
    "poster-image",
    "event",
    "event-dark"
);

/// The name and the text of the built-in template that `name` means, in any case.
pub(crate) fn builtin_template(name: &str) -> Result<(&'static str, &'static str)> {
    let found = TEMPLATES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown_template(name))
}

/// Whether a built-in template has that `text` for the option `key`.
pub(super) fn is_builtin_line(key: &str, text: &str) -> bool {
    let line = format!("{key} = \"{text}\"");
    TEMPLATES.iter().any(|(_, text)| text.contains(&line))
}

fn unknown_template(name: &str) -> Error {
    words::unknown("template", name, &TEMPLATES.map(|(name, _)| name))
}

/// Where the built-in templates of release 0.1.0 differ from today's: a template, a key, and the
/// value that it had, if any.
const FORMER_VALUES: [(&str, &str, Option<&str>); 5] = [
    ("ieee", "width", Some("88.9mm")),
    ("elsevier", "width", Some("90mm")),
    ("acm", "width", Some("84.8mm")),
    ("nature", "font", None),
    ("nature", "max-height", None),
];

impl Options {
    /// What the same template and typed options meant in an earlier release, if that differs.
    pub(crate) fn as_formerly(&self) -> Option<Self> {
        let mut former = Self::new();
        for (key, _, value) in self.entries() {
            let is_changed = |&&(template, changed, _): &&(&str, &str, _)| {
                self.provenance.template == Some(template) && changed == key && !self.is_typed(key)
            };
            if let Some(value) = FORMER_VALUES
                .iter()
                .find(is_changed)
                .map_or(Some(value.as_str()), |&(.., value)| value)
            {
                former = former.set(key, value).ok()?;
            }
        }
        former.provenance = self.provenance.clone();
        (former != *self).then_some(former)
    }

    /// The options of a built-in template, such as `paper` or `poster`, or of a template file.
    ///
    /// A file that has the name of a built-in template is reached as `./paper`.
    pub fn template(name_or_path: impl AsRef<Path>) -> Result<Self> {
        Self::template_in(name_or_path.as_ref(), &*world::usual())
    }

    pub(crate) fn template_in(path: &Path, world: &dyn World) -> Result<Self> {
        let name = path.to_string_lossy();
        if let Ok((name, text)) = builtin_template(&name) {
            let mut options = Self::from_toml(text)?;
            options.provenance.template = Some(name);
            return Ok(options);
        }
        if !name.contains(['.', '/', '\\']) && !world.contains(path) {
            if world.contains(&path.with_extension("toml")) {
                return Err(Error::invalid(format!(
                    "no template is called {}; for the file, add its extension .toml",
                    words::quoted(&name)
                )));
            }
            return Err(unknown_template(&name));
        }
        let options = Self::parse_template(&world.read_text(path)?, Some(path))
            .map_err(|error| error.in_file(path))?;
        Ok(options.with_files_in(path.parent().unwrap_or(Path::new("")), world))
    }

    /// Takes the files that the options name to lie in `folder`.
    pub(crate) fn with_files_in(mut self, folder: &Path, world: &dyn World) -> Self {
        // A font may also be the name of a family.
        for file in self.files_mut().filter(|file| !file.as_os_str().is_empty()) {
            if is_file_name(file) || world.contains(&folder.join(&file)) {
                *file = folder.join(&file);
            }
        }
        self
    }

    /// The options in the text of a template.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::parse_template(text, None)
    }

    fn parse_template(text: &str, file: Option<&Path>) -> Result<Self> {
        let mut table = Table::parse(text)?;
        if table.entries.is_empty() {
            return Err(Error::invalid(
                "the template is empty; `triomino templates paper` prints one to start from",
            ));
        }
        table.check_version("template", VERSION)?;
        let known: Vec<&str> = SPECS.iter().map(|spec| spec.key).chain(["version"]).collect();
        let mut errors = Errors::default();
        for entry in table.take_all(|key| !known.contains(&key)).entries {
            errors.push(at_line(entry.line, unknown_key(&entry, &known)));
        }
        errors.and(Self::from_table(&table, ValueOrigin::Template, file))
    }

    /// Each key of `table` is that of an option. The table lies in `file`, if that is known.
    pub(crate) fn from_table(
        table: &Table,
        origin: ValueOrigin,
        file: Option<&Path>,
    ) -> Result<Self> {
        let (mut options, mut errors) = (Self::new(), Errors::default());
        for entry in &table.entries {
            let set = |value: &str| options.clone().set(&entry.key, value);
            let takes_list = matches!(entry.key.as_str(), "palette" | "crop" | "highlight");
            errors.keep(
                options.check_one_size(&entry.key).map_err(|error| at_line(entry.line, error)),
            );
            let read = if spec(&entry.key).is_some_and(|spec| spec.repeats) {
                entry.read_list(set)
            } else if takes_list {
                entry.read_joined(set)
            } else {
                entry.read(set)
            };
            let (Some(more), Some(spec)) = (errors.keep(read), spec(&entry.key)) else { continue };
            options = more;
            // The lines of a template without a file, such as a built-in one, would help nobody.
            let has_line = file.is_some() || origin == ValueOrigin::Typed;
            let location =
                Location { file: file.map(Path::to_owned), line: has_line.then_some(entry.line) };
            options.provenance.record(spec.key, Source { origin, location });
        }
        if origin == ValueOrigin::Template {
            options.provenance.page = options.palette.as_ref().and_then(Palette::background);
        }
        errors.and(Ok(options))
    }

    /// The options that are set, as the text of a template.
    pub fn to_toml(&self) -> String {
        let mut text = format!("version = {VERSION}\n");
        for (key, form, value) in self.entries() {
            // TOML's integers have a sign, so the largest seeds go in quotes.
            let bare =
                form == Syntax::Switch || (form != Syntax::Text && value.parse::<i64>().is_ok());
            let items = spec(key).map(|spec| spec.mentions(&value)).unwrap_or_default();
            let items: Vec<String> = items.iter().map(|item| one_line_string(item)).collect();
            text += &match &items[..] {
                _ if bare => format!("{key} = {value}\n"),
                [one] => format!("{key} = {one}\n"),
                _ => format!("{key} = [{}]\n", items.join(", ")),
            };
        }
        text
    }
}

/// JSON's strings are TOML's basic strings, and unlike TOML's own writer never span lines.
fn one_line_string(value: &str) -> String {
    serde_json::Value::from(value).to_string().replace('\u{7f}', "\\u007f")
}

fn unknown_key(Entry { key, value, .. }: &Entry, known: &[&str]) -> Error {
    match key.as_str() {
        "panel" | "annotations" => {
            Error::invalid("this is a figure file, not a template; draw it with `triomino figure`")
        }
        _ if matches!(value, Value::Table(_)) => {
            Error::invalid(format!("a template has no tables; remove the line [{key}]"))
        }
        "k" | "defect" | "from" | "output" | "format" | "threads" => {
            Error::invalid(format!("`{key}` is not a drawing option; give it on the command line"))
        }
        _ => words::unknown("key", key, known),
    }
}
