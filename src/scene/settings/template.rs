//! Templates: options stored as versioned TOML.

use std::collections::HashSet;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::Options;
use super::options::SPECS;
use super::values::Form;
use crate::error::{Error, Result};
use crate::input::read_small;
use crate::{limits, words};

/// The newest version of templates. Every earlier one must stay readable.
const VERSION: i64 = 1;

macro_rules! builtins {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../../templates/", $name, ".toml")))),+] };
}

/// The name and the text of each built-in template. The first line of a text describes it.
pub(crate) static BUILTINS: [(&str, &str); 11] = builtins!(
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
    "poster-full"
);

impl Options {
    /// The options of a built-in template, such as `paper` or `poster`, or of a template file.
    ///
    /// A file that has the name of a built-in template is reached as `./paper`.
    pub fn template(name_or_path: impl AsRef<Path>) -> Result<Self> {
        let path = name_or_path.as_ref();
        let name = path.to_string_lossy();
        if let Some((_, text)) =
            BUILTINS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&name))
        {
            return Self::from_toml(text);
        }
        if !name.contains(['.', '/', '\\']) && !path.exists() {
            if path.with_extension("toml").exists() {
                return Err(Error::invalid(format!(
                    "no template is called {}; for the file, add its extension .toml",
                    words::quoted(&name)
                )));
            }
            return Err(words::unknown("template", &name, &BUILTINS.map(|(name, _)| name)));
        }
        let bytes = read_small(path, limits::SETTINGS_BYTES)?;
        let encoding = if str::from_utf8(&bytes).is_ok() {
            encoding_rs::UTF_8
        } else {
            encoding_rs::WINDOWS_1252
        };
        // A byte-order mark overrides the encoding.
        let mut options = Self::from_toml(&encoding.decode(&bytes).0)
            .map_err(|error| error.within(path.display()))?;
        options.font = options.font.map(|font| path.parent().unwrap_or(Path::new("")).join(font));
        Ok(options)
    }

    /// The options in the text of a template.
    pub fn from_toml(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let at = |offset: usize| {
            format!("line {}", 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count())
        };
        let table = DeTable::parse(&text).map_err(|error| {
            let message = format!(
                "{}; write each option as `key = \"value\"`, with straight quotes",
                error.message().trim_end().replace('\n', ": ")
            );
            Error::invalid(message).within(at(error.span().map_or(0, |span| span.start)))
        })?;
        if table.get_ref().is_empty() {
            return Err(Error::invalid(
                "the template is empty; `triomino templates paper` prints one to start from",
            ));
        }
        let mut entries: Vec<_> = table
            .get_ref()
            .iter()
            .map(|(key, value)| {
                (key.span().start, key.get_ref().to_lowercase().replace('_', "-"), value.get_ref())
            })
            .collect();
        entries.sort_by_key(|&(offset, ref key, _)| (key != "version", offset));

        let (mut options, mut size_key, mut seen) = (Self::new(), None, HashSet::new());
        for (offset, key, value) in entries {
            let mut apply = |options: Self| {
                let known: Vec<&str> =
                    SPECS.iter().map(|spec| spec.key).chain(["version"]).collect();
                if !known.contains(&key.as_str()) {
                    return Err(unknown_key(&key, value, &known));
                }
                if !seen.insert(key.clone()) {
                    return Err(Error::invalid(format!("`{key}` is given twice; keep one")));
                }
                if value.is_array() && !matches!(key.as_str(), "palette" | "crop" | "highlight") {
                    return Err(Error::invalid(format!("`{key}` takes one value, not a list")));
                }
                let value = as_text(value)?;
                if key == "version" {
                    return check_version(&value).map(|()| options);
                }
                if matches!(key.as_str(), "cell" | "width" | "paper")
                    && let Some(other) = size_key.replace(key.clone())
                {
                    return Err(Error::invalid(format!(
                        "`{other}` and `{key}` both give the size; keep one"
                    )));
                }
                options.set(&key, &value).map_err(|error| error.within(&key))
            };
            options = apply(options).map_err(|error| error.within(at(offset)))?;
        }
        Ok(options)
    }

    /// The options that are set, as the text of a template.
    pub fn to_toml(&self) -> String {
        let mut text = format!("version = {VERSION}\n");
        for (key, form, value) in self.entries() {
            // TOML's integers have a sign, so the largest seeds go in quotes.
            let bare = form == Form::Switch || (form != Form::Text && value.parse::<i64>().is_ok());
            text += &format!("{key} = {}\n", if bare { value } else { one_line_string(&value) });
        }
        text
    }
}

/// JSON's strings are TOML's basic strings, and unlike TOML's own writer never span lines.
fn one_line_string(value: &str) -> String {
    serde_json::Value::from(value).to_string().replace('\u{7f}', "\\u007f")
}

/// A template without a version is of version 1, now and in every later release.
fn check_version(value: &str) -> Result<()> {
    match value.trim().trim_end_matches(".0").parse() {
        Ok(1..=VERSION) => Ok(()),
        _ => Err(Error::invalid(format!(
            "the template has version {}, and this triomino reads version {VERSION}; upgrade triomino, or correct the version",
            words::quoted(value)
        ))),
    }
}

fn unknown_key(key: &str, value: &DeValue<'_>, known: &[&str]) -> Error {
    match key {
        _ if value.is_table() => {
            Error::invalid(format!("a template has no sections; remove the line [{key}]"))
        }
        "k" | "defect" | "from" | "output" | "format" | "threads" => {
            Error::invalid(format!("`{key}` is not a drawing option; give it on the command line"))
        }
        _ => words::unknown("key", key, known),
    }
}

/// A value as the command line would give it. A list stands for its items with commas between.
fn as_text(value: &DeValue<'_>) -> Result<String> {
    Ok(match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| number.to_string(), |number| number.to_string()),
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(switch) => switch.to_string(),
        DeValue::Datetime(date) => date.to_string(),
        DeValue::Array(items) => {
            items.iter().map(|item| as_text(item.get_ref())).collect::<Result<Vec<_>>>()?.join(",")
        }
        DeValue::Table(_) => {
            return Err(Error::invalid(
                "a template has no sections; write each option as `key = \"value\"`",
            ));
        }
    })
}
