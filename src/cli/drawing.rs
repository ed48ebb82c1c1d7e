//! The drawing options as arguments, made from the library's one table of them.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{
    Arg, ArgAction, ArgGroup, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser,
};

use crate::options::{SIZE_KEYS, SPECS, Syntax};
use crate::request::Request;

/// The options that `--help` explains. It only names the others.
const COMMON_KEYS: [&str; 14] = [
    "cell",
    "width",
    "paper",
    "crop",
    "style",
    "border",
    "outlines",
    "scheme",
    "palette",
    "title",
    "caption",
    "labels",
    "image",
    "lettering",
];

/// A template, and the options that override it.
pub(super) struct DrawingArgs {
    pub template: Option<PathBuf>,
    pub values: Vec<(&'static str, String)>,
}

impl DrawingArgs {
    pub(super) fn add_to(&self, request: Request) -> Request {
        let request = request.set_given("template", &self.template);
        self.values.iter().fold(request, |request, (key, value)| request.set(key, value))
    }
}

/// Offers keywords to help and completions, but leaves the judging of them to the library, whose
/// messages name the nearest one.
#[derive(Clone)]
struct KeywordHints(fn() -> Vec<&'static str>);

impl TypedValueParser for KeywordHints {
    type Value = String;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let choices = self.0();
        (!choices.is_empty()).then(|| Box::new(choices.into_iter().map(PossibleValue::new)) as _)
    }
}

impl Args for DrawingArgs {
    fn augment_args(command: Command) -> Command {
        let template = Arg::new("template")
            .long("template")
            .value_name("NAME|FILE")
            .value_parser(value_parser!(PathBuf))
            .help("Saved options: a name from `triomino templates`, or a TOML file")
            .help_heading(None);
        let args = SPECS.iter().map(|spec| {
            let arg = Arg::new(spec.key)
                .long(spec.key)
                .value_name(spec.value_name)
                .help_heading(spec.group)
                .hide_short_help(!COMMON_KEYS.contains(&spec.key));
            let arg = arg
                .help(spec.help.trim().trim_end_matches('.'))
                .value_parser(KeywordHints(spec.choices));
            let arg = if spec.repeats { arg.action(ArgAction::Append) } else { arg };
            match spec.form {
                // `--axes=false` undoes a template's `axes = true`.
                Syntax::Switch => {
                    arg.num_args(0..=1).require_equals(true).default_missing_value("true")
                }
                Syntax::Optional(value) => {
                    arg.num_args(0..=1).require_equals(true).default_missing_value(value)
                }
                _ if spec.names_file => arg.value_hint(ValueHint::FilePath),
                // So that a negative length gets a message about lengths.
                _ => arg
                    .allow_hyphen_values(spec.value_name.starts_with("LEN"))
                    .allow_negative_numbers(true),
            }
        });
        let others: Vec<String> = SPECS
            .iter()
            .filter(|spec| !COMMON_KEYS.contains(&spec.key))
            .map(|spec| format!("--{}", spec.key))
            .collect();
        let help_all = Arg::new("help-all")
            .long("help-all")
            .action(ArgAction::HelpLong)
            .help_heading("More")
            .help(format!("Explains the other options too: {}", others.join(" ")))
            .long_help("Prints this help");
        command.arg(template).args(args).arg(help_all).group(ArgGroup::new("size").args(SIZE_KEYS))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for DrawingArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let values = SPECS.iter().flat_map(|spec| {
            let mentions = matches.get_many::<String>(spec.key).into_iter().flatten();
            mentions.map(|value| (spec.key, value.clone()))
        });
        Ok(Self { template: matches.get_one("template").cloned(), values: values.collect() })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// For a command that seldom draws: its help lists no drawing options but those that are `shown`.
pub(super) fn hidden_unless_among(arg: Arg, shown: &[&str]) -> Arg {
    let is_drawing = arg.get_help_heading().is_some_and(|heading| heading != "Running");
    if is_drawing && !shown.contains(&arg.get_id().as_str()) {
        arg.hide(true)
    } else {
        arg.hide_short_help(false)
    }
}
