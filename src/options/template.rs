//! Templates: options stored as versioned TOML.

use std::path::Path;

use super::Options;
use super::table::{SIZE_KEYS, SPECS};
use super::toml_table::{Entry, Table, Value, at_line};
use super::values::Syntax;
use crate::error::{Error, Result};
use crate::text::is_file_name;
use crate::words;
use crate::world::{self, World};

/// The newest version of templates. Every earlier one must stay readable.
const VERSION: u32 = 1;

macro_rules! builtins {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../templates/", $name, ".toml")))),+] };
}

/// The name and the text of each built-in template. The first line of a text describes it.
pub(crate) static TEMPLATES: [(&str, &str); 15] = builtins!(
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
    "poster-stripes"
);

/// The name and the text of the built-in template that `name` means, in any case.
pub(crate) fn builtin_template(name: &str) -> Result<(&'static str, &'static str)> {
    let found = TEMPLATES.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown_template(name))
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
                self.provenance.template == Some(template)
                    && changed == key
                    && !self.provenance.typed.contains(&key)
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
        let options =
            Self::from_toml(&world.read_text(path)?).map_err(|error| error.in_file(path))?;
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
        let mut table = Table::parse(text)?;
        if table.entries.is_empty() {
            return Err(Error::invalid(
                "the template is empty; `triomino templates paper` prints one to start from",
            ));
        }
        table.check_version("template", VERSION)?;
        let known: Vec<&str> = SPECS.iter().map(|spec| spec.key).chain(["version"]).collect();
        if let Some(entry) = table.entries.iter().find(|entry| !known.contains(&entry.key.as_str()))
        {
            return Err(at_line(entry.line, unknown_key(entry, &known)));
        }
        Self::from_table(&table)
    }

    /// Each key of `table` is that of an option.
    pub(crate) fn from_table(table: &Table) -> Result<Self> {
        let mut sizes =
            table.entries.iter().filter(|entry| SIZE_KEYS.contains(&entry.key.as_str()));
        if let (Some(one), Some(other)) = (sizes.next(), sizes.next()) {
            let message = format!("`{}` and `{}` both give the size; keep one", one.key, other.key);
            return Err(at_line(other.line, Error::invalid(message)));
        }
        let mut options = Self::new();
        for entry in &table.entries {
            let set = |value: &str| options.set(&entry.key, value);
            let takes_list = matches!(entry.key.as_str(), "palette" | "crop" | "highlight");
            options = if takes_list { entry.read_joined(set) } else { entry.read(set) }?;
        }
        options.provenance.typed.clear();
        Ok(options)
    }

    /// The options that are set, as the text of a template.
    pub fn to_toml(&self) -> String {
        let mut text = format!("version = {VERSION}\n");
        for (key, form, value) in self.entries() {
            // TOML's integers have a sign, so the largest seeds go in quotes.
            let bare =
                form == Syntax::Switch || (form != Syntax::Text && value.parse::<i64>().is_ok());
            text += &format!("{key} = {}\n", if bare { value } else { one_line_string(&value) });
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
            Error::invalid(format!("a template has no sections; remove the line [{key}]"))
        }
        "k" | "defect" | "from" | "output" | "format" | "threads" => {
            Error::invalid(format!("`{key}` is not a drawing option; give it on the command line"))
        }
        _ => words::unknown("key", key, known),
    }
}
