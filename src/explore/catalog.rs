//! `/catalog`: all that the page makes its controls from, so that it knows no option by itself.

use serde_json::{Map, Value, json};

use super::command::FILE_STEM;
use super::exchange::Response;
use super::problem::{help, label};
use super::start::Start;
use crate::coloring::Palette;
use crate::encode::Format;
use crate::limits;
use crate::options::{
    OptionSpec, Options, Paper, SIZE_KEYS, SPECS, Syntax, TEMPLATES, ValueKind, flag,
};
use crate::words::Keyword;

pub(super) fn answer(start: &Start) -> Response {
    let board_file = start.board_file.as_ref().map(|file| {
        let (is_tiled, arguments) = (file.is_tiled(), file.arguments());
        let flags = arguments.iter().map(|(key, value)| flag(key, Some(value)));
        json!({"arguments": flags.collect::<Vec<_>>().join(" "), "isTiled": is_tiled})
    });
    Response::json(&json!({
        "start": object(start.state.iter().cloned()),
        "files": object(start.files.iter().cloned()),
        "boardFile": board_file,
        "options": SPECS.iter().map(option).collect::<Vec<_>>(),
        "sizeKeys": SIZE_KEYS,
        "templates": templates(start),
        "formats": Format::ALL.iter().map(|format| format.word()).collect::<Vec<_>>(),
        "fileStem": FILE_STEM,
        "limits": {
            "k": limits::K,
            "drawnSide": limits::DRAWN_SIDE,
            "screenSide": limits::SCREEN_SIDE,
            "fileBytes": limits::GIVEN_BYTES,
            "seconds": limits::ANSWER_SECONDS,
        },
    }))
}

fn option(spec: &OptionSpec) -> Value {
    let control = match spec.kind() {
        ValueKind::File => "file",
        ValueKind::Switch => "switch",
        ValueKind::Optional => "optional",
        ValueKind::Choice => "choice",
        ValueKind::Color => "color",
        ValueKind::Text => "text",
        _ => "value",
    };
    let usual = if let Syntax::Optional(usual) = spec.form { Some(usual) } else { None };
    // These take other values too.
    let suggestions: Vec<String> = match spec.kind() {
        ValueKind::Palette => Palette::builtins().map(|palette| palette.to_string()).collect(),
        ValueKind::Paper => Paper::names().map(String::from).collect(),
        _ => Vec::new(),
    };
    json!({
        "key": spec.key,
        "label": label(spec.key),
        "group": spec.group,
        "help": help(spec.help),
        "valueName": spec.value_name,
        "control": control,
        "repeats": spec.repeats,
        "usual": usual,
        "choices": (spec.choices)(),
        "suggestions": suggestions,
    })
}

fn templates(start: &Start) -> Vec<Value> {
    let template = |name: &str, help: &str, options: &Options| {
        let values = values_of(options);
        json!({"name": name, "help": help, "values": values})
    };
    let own = start.template_file.iter().map(|(path, options)| template(path, path, options));
    let builtins = TEMPLATES.iter().filter_map(|(name, text)| {
        let help = text.lines().next()?.trim_start_matches("# ");
        Some(template(name, help, &Options::from_toml(text).ok()?))
    });
    own.chain(builtins).collect()
}

pub(super) fn values_of(options: &Options) -> Map<String, Value> {
    object(options.entries().into_iter().map(|(key, _, value)| (key, value)))
}

fn object(entries: impl Iterator<Item = (&'static str, String)>) -> Map<String, Value> {
    entries.map(|(key, value)| (key.to_owned(), value.into())).collect()
}
