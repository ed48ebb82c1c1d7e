//! The tables of commands and options in `docs/reference.md` are made from the command's help.
//!
//! After a change to an option or its help, run `TRIOMINO_RENEW=1 cargo test manual_tables`.

use crate::common::Dir;

/// Those of the headings in a command's help that hold its own options.
const OWN_GROUPS: [&str; 3] = ["Options", "Tilings", "Selection"];

/// A command or an option, under its heading.
struct Entry {
    group: String,
    usage: String,
    help: String,
}

impl Entry {
    /// As in `--output`, or `-k` for one that has no long name.
    fn flag(&self) -> &str {
        self.usage.split([' ', '[']).rfind(|word| word.starts_with('-')).unwrap()
    }

    fn row(&self) -> String {
        let usage = self.usage.replace("[=<BOOL>]", "").replace(['<', '>'], "");
        let (help, values) =
            self.help.split_once(" [possible values: ").unwrap_or((&self.help, ""));
        let help = help.replace("[default: ", "(default: ").replace(']', ")");
        let values = match values.strip_suffix(']') {
            Some(values) => format!(" Values: `{}`.", values.replace(", ", "`, `")),
            None => String::new(),
        };
        row(&[&format!("`{}`", usage.replace(", ", "`, `")), &format!("{}.{values}", coded(&help))])
    }
}

/// Sets the flags in `text` as code.
fn coded(text: &str) -> String {
    let code = |word: &str| {
        let flag = word.trim_end_matches([',', ';', ':', '.']);
        if word.starts_with('-') {
            word.replacen(flag, &format!("`{flag}`"), 1)
        } else {
            word.into()
        }
    };
    text.split(' ').map(code).collect::<Vec<_>>().join(" ")
}

fn row(cells: &[&str]) -> String {
    let cells: Vec<String> = cells.iter().map(|cell| cell.replace('|', r"\|")).collect();
    format!("| {} |\n", cells.join(" | "))
}

fn table(head: &[&str], rows: impl Iterator<Item = String>) -> String {
    format!("{}{}|\n{}", row(head), "|---".repeat(head.len()), rows.collect::<String>())
}

/// Reads the help that `line` prints, however it is wrapped.
fn entries(line: &str) -> Vec<Entry> {
    let help = Dir::new().run(line).ok().text();
    let (mut entries, mut group) = (Vec::<Entry>::new(), "");
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        let text = line.trim();
        match line.len() - line.trim_start().len() {
            0 => group = text.trim_end_matches(':'),
            1..=6 => {
                let (usage, help) = text.split_once("  ").unwrap_or((text, ""));
                entries.push(Entry {
                    group: group.into(),
                    usage: usage.into(),
                    help: help.trim().into(),
                });
            }
            _ => {
                let help = &mut entries.last_mut().unwrap().help;
                *help = format!("{help} {text}").trim().into();
            }
        }
    }
    entries
}

fn commands() -> impl Iterator<Item = Entry> {
    entries("--help").into_iter().filter(|entry| entry.group == "Commands" && entry.usage != "help")
}

pub fn command_names() -> Vec<String> {
    commands().map(|command| command.usage).collect()
}

/// It leaves out the options that are `shared` with `render`.
fn command_table(shared: &[Entry]) -> String {
    let is_shared = |option: &Entry| shared.iter().any(|other| other.flag() == option.flag());
    let command_row = |Entry { usage: name, help, .. }| {
        let has_all = Dir::new().run(&format!("{name} --help-all")).status == Some(0);
        let options = entries(&format!("{name} --help{}", if has_all { "-all" } else { "" }));
        let own = options.iter().filter(|option| OWN_GROUPS.contains(&option.group.as_str()));
        let own = own.filter(|option| !is_shared(option));
        let flags: Vec<String> = own.map(|option| format!("`{}`", option.flag())).collect();
        let flags =
            if name == "render" { "[Below](#boards-and-output)".into() } else { flags.join(", ") };
        row(&[&format!("`{name}`"), &help, &flags])
    };
    table(&["Command", "What it does", "Its own options"], commands().map(command_row))
}

fn option_table(options: &[Entry]) -> String {
    table(&["Option", "Meaning"], options.iter().map(Entry::row))
}

#[test]
fn the_references_tables_are_those_of_the_help() {
    let options = entries("render --help-all");
    let mut groups = options.chunk_by(|a, b| a.group == b.group);
    let own = option_table(groups.next().unwrap());
    let drawing: Vec<String> = groups
        .filter(|group| !["Running", "More", "Examples"].contains(&group[0].group.as_str()))
        .map(|group| format!("### {}\n\n{}", group[0].group, option_table(group)))
        .collect();

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md");
    let page = std::fs::read_to_string(path).unwrap();
    let mut renewed = page.clone();
    for (name, tables) in
        [("commands", command_table(&options)), ("render", own), ("drawing", drawing.join("\n"))]
    {
        let marker = format!("<!-- generated: {name} -->\n");
        let start = renewed.find(&marker).unwrap() + marker.len();
        let end = start + renewed[start..].find("<!-- end -->").unwrap();
        renewed.replace_range(start..end, &format!("\n{tables}\n"));
    }
    if renewed != page {
        assert!(
            std::env::var_os("TRIOMINO_RENEW").is_some(),
            "docs/reference.md is stale; run `TRIOMINO_RENEW=1 cargo test manual_tables`"
        );
        std::fs::write(path, renewed).unwrap();
    }
}
