//! Remedies for common mistakes on a command line, which clap can only call unexpected.

use clap::CommandFactory;
use clap::builder::StyledStr;
use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::Cli;
use crate::figure_file::FigureFile;
use crate::options::{SPECS, Syntax};
use crate::words::nearest;

/// Adds a tip to `error`, if `args` show a common mistake. They start with the program's name.
pub(super) fn explain(mut error: clap::Error, args: &[String]) -> clap::Error {
    let culprit = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let tip = match error.kind() {
        ErrorKind::UnknownArgument => {
            // Clap suggests names that are far from what was typed.
            if error.remove(ContextKind::SuggestedArg).is_some() {
                // It has that name too.
                error.remove(ContextKind::Usage);
            }
            unexpected(&culprit, args)
        }
        ErrorKind::InvalidSubcommand if args.get(1).is_some_and(|word| word == "poster") => {
            error.remove(ContextKind::SuggestedSubcommand);
            Some("a poster is drawn by `render` with --template poster or event".to_owned())
        }
        ErrorKind::InvalidValue if culprit.contains("COLOR") => {
            Some("a shell takes # for a comment, so put colors in quotes".to_owned())
        }
        _ => None,
    };
    if let Some(tip) = tip {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![StyledStr::from(tip)]));
    }
    error
}

fn unexpected(culprit: &str, args: &[String]) -> Option<String> {
    let at = args.iter().rposition(|arg| arg.split('=').next() == Some(culprit))?;
    let before = |steps: usize| at.checked_sub(steps).map_or("", |index| args[index].as_str());
    let needs_equals = |flag: &str| {
        let spec = SPECS.iter().find(|spec| flag.strip_prefix("--") == Some(spec.key));
        spec.is_some_and(|spec| matches!(spec.form, Syntax::Switch | Syntax::Optional(_)))
    };
    Some(match culprit {
        _ if at == 1 => "start with a command, such as `render`".to_owned(),
        "--size" | "-n" => "-k K gives a board of 2^K cells a side".to_owned(),
        "--colors" | "--color" => "colors are given with --palette".to_owned(),
        "--photo" | "--picture" => "a photograph is given with --image".to_owned(),
        "--location" | "--venue" => "an event's place is given with --place".to_owned(),
        "--portrait" => "--landscape=false keeps the paper upright".to_owned(),
        _ if culprit.starts_with('-') => {
            return unknown_flag(culprit.trim_start_matches('-'), args);
        }
        _ if before(1) == "--qr" => format!("write --link {culprit} --qr"),
        _ if needs_equals(before(1)) => format!("write {}={culprit}", before(1)),
        _ if matches!(before(2), "--defect" | "--crop") => {
            format!("{} takes numbers with commas between them, and no spaces", before(2))
        }
        _ if matches!(args[1].as_str(), "render" | "steps") => {
            "a matrix is read with --from FILE and a photograph with --image FILE, and the picture is named with -o FILE".to_owned()
        }
        _ => return None,
    })
}

/// Where the option called `name` belongs, or else the nearest one that the command has.
fn unknown_flag(name: &str, args: &[String]) -> Option<String> {
    let mut cli = Cli::command();
    cli.build();
    let command = args.iter().skip(1).find_map(|arg| cli.find_subcommand(arg))?;
    if command.get_name() == "figure" && FigureFile::keys().contains(&name) {
        return Some(format!("`{name}` is a key of figure files; put it into the file"));
    }
    if command.get_name() == "gallery" && name == "tiling" {
        return Some("--tilings draws all tilings, and `render --tiling N` one".to_owned());
    }
    let owners: Vec<String> = cli
        .get_subcommands()
        .filter(|other| flags(other).any(|flag| flag == name))
        .map(|other| format!("`{}`", other.get_name()))
        .collect();
    if !owners.is_empty() {
        return Some(format!("--{name} is an option of {}", owners.join(", ")));
    }
    let known: Vec<&str> = flags(command).collect();
    nearest(name, &known).map(|flag| format!("a similar argument exists: '--{flag}'"))
}

fn flags(command: &clap::Command) -> impl Iterator<Item = &str> {
    command.get_arguments().filter(|arg| !arg.is_hide_set()).filter_map(clap::Arg::get_long)
}
