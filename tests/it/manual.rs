//! The manual is true: each command that it shows works, and each link leads somewhere.
//!
//! A command stands in a `sh` block or in inline code, and must succeed without a warning. In a `text`
//! block it follows `$ `, and must print the rest of the block. It must then succeed too, unless
//! the text before the next heading says "The exit status is 1".

use std::path::{Path, PathBuf};

use crate::common::command::TRIOMINO;
use crate::common::profile::press_profile;
use crate::common::{Dir, Explorer};
use crate::manual_tables::command_names;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Their commands are the benchmark's jobs and the maintainers'.
const NOT_RUN: [&str; 2] = ["docs/architecture.md", "docs/performance.md"];
/// The programs that a script may need, each with the test that runs that script from its page.
const OUTSIDE: [(&str, &str); 2] =
    [("ffmpeg ", "tests/outside/video.rs"), ("parallel ", "tests/outside/parallel.rs")];
/// The README's first command is for those who have not installed it.
const THROUGH_CARGO: &str = "cargo run --release -- ";

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap()
}

fn entries(folder: &str) -> impl Iterator<Item = String> {
    let entries = std::fs::read_dir(Path::new(ROOT).join(folder)).unwrap();
    entries.map(move |entry| format!("{folder}/{}", entry.unwrap().file_name().display()))
}

fn pages() -> Vec<String> {
    entries("docs").chain(["README.md".into(), "CHANGELOG.md".into()]).collect()
}

/// The parts of a page in their order: prose, and fenced blocks with their language.
fn parts(page: &str) -> Vec<(Option<&str>, &str)> {
    let parts = page.split("\n```").enumerate().map(|(index, part)| match index % 2 {
        0 => (None, part),
        _ => part.split_once('\n').map(|(language, code)| (Some(language), code)).unwrap(),
    });
    parts.collect()
}

fn prose(page: &str) -> String {
    parts(page).into_iter().filter(|part| part.0.is_none()).map(|part| part.1).collect()
}

struct Example {
    script: String,
    status: i32,
    /// What it prints, if the page shows that.
    output: Option<String>,
}

impl Example {
    fn new(script: &str) -> Self {
        Self { script: script.to_owned(), status: 0, output: None }
    }

    fn from_transcript(transcript: &str, following: &str) -> Self {
        let (script, output) = transcript.split_once('\n').unwrap();
        let fails = following.split("\n#").next().unwrap().contains("The exit status is 1");
        Self { status: fails.into(), output: Some(output.to_owned()), ..Self::new(script) }
    }

    fn run(&self, dir: &Dir, page: &str) {
        let script = &self.script;
        if let Some((_, test)) =
            OUTSIDE.iter().find(|(program, _)| script.lines().any(|line| line.starts_with(program)))
        {
            assert!(read(test).contains(page), "{test} does not run `{script}` of {page}");
        } else if let Some(arguments) = script.strip_prefix("triomino explore") {
            Explorer::start(dir, arguments).get("/").ok();
        } else {
            let slurm = "SLURM_CPUS_PER_TASK=2 SLURM_ARRAY_TASK_ID=64";
            let run = dir.shell(&format!(
                "set -e\n{slurm}\ntriomino() {{ '{TRIOMINO}' \"$@\"; }}\n{script}"
            ));
            let printed = format!("{}{}", run.stderr, run.text());
            let report = format!("{page}: `{script}` printed:\n{printed}");
            assert_eq!(run.status, Some(self.status), "{report}");
            assert!(!run.stderr.contains("warning:"), "{report}");
            if let Some(output) = &self.output {
                assert!(output.split_whitespace().eq(printed.split_whitespace()), "{report}");
            }
        }
    }
}

/// How often `text` has `triomino` before one of its `commands`, however that is set.
fn count_commands(text: &str, commands: &[String]) -> usize {
    let words: Vec<&str> = text.split(|c: char| c.is_whitespace() || c == '`').collect();
    let is_command = |word: &str| word.starts_with('-') || commands.iter().any(|name| name == word);
    words.windows(2).filter(|pair| pair[0].ends_with("triomino") && is_command(pair[1])).count()
}

fn examples(page: &str, commands: &[String]) -> Vec<Example> {
    let text = read(page).replace(THROUGH_CARGO, "triomino ");
    let parts = parts(&text);
    let mut examples = Vec::new();
    for (index, &(language, part)) in parts.iter().enumerate() {
        match (language, part.strip_prefix("$ ")) {
            (None, _) => examples.extend(part.split('`').skip(1).step_by(2).map(Example::new)),
            // The test suite itself is not to be run again.
            (Some("sh"), _) => examples.push(Example::new(&part.replace("\ncargo test", ""))),
            (Some("text"), Some(transcript)) => {
                examples.push(Example::from_transcript(transcript, parts[index + 1].1));
            }
            _ => {}
        }
    }
    let count = |example: &Example| count_commands(&example.script, commands);
    examples.retain(|example| count(example) > 0);
    assert_eq!(
        examples.iter().map(count).sum::<usize>(),
        count_commands(&text, commands),
        "{page} shows a command where it would not be run"
    );
    examples
}

fn copy_into(dir: &Dir, path: &str) {
    let source = Path::new(ROOT).join(path);
    if source.is_dir() {
        entries(path).for_each(|entry| copy_into(dir, &entry));
    } else if source.extension().is_none_or(|end| end != "png" && end != "gif") {
        dir.write(path, std::fs::read(source).unwrap());
    }
}

/// The sources of the samples, and the files that the manual takes its reader to have.
fn readers_folder() -> Dir {
    let dir = Dir::new();
    copy_into(&dir, "samples");
    let figure_page = read("docs/figure-files.md");
    let figure = parts(&figure_page).into_iter().find(|part| part.0 == Some("toml")).unwrap().1;
    dir.write("figure.toml", figure);
    dir.write("theirs.icc", press_profile());
    dir.write("output.txt", "0 1 2 2\n1 1 3 2\n4 3 3 5\n4 4 5 5\n");
    dir.write("my_tiler", "#!/bin/sh\ncat output.txt\n");
    dir.tool("chmod +x my_tiler");
    dir
}

#[test]
fn every_command_works() {
    let commands = command_names();
    let mut count = 0;
    for page in pages().iter().filter(|page| !NOT_RUN.contains(&page.as_str())) {
        let dir = readers_folder();
        for example in examples(page, &commands) {
            example.run(&dir, page);
            count += 1;
        }
    }
    assert!(count > 50, "{count}");
}

/// The targets of a page's links and pictures, other than those on the web.
fn links(page: &str) -> Vec<String> {
    let prose = prose(&read(page));
    let between = |start: &'static str, end: char| {
        prose.split(start).skip(1).map(move |rest| rest.split(end).next().unwrap().to_owned())
    };
    between("](", ')').chain(between("src=\"", '"')).filter(|link| !link.contains("://")).collect()
}

/// The anchors that GitHub makes of a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
    };
    prose(&read(page)).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_resolves() {
    let mut broken = Vec::new();
    for page in pages() {
        for link in links(&page) {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, ""));
            let own: PathBuf = [ROOT, &page].iter().collect();
            let target = if file.is_empty() { own } else { own.with_file_name(file) };
            let has_anchor = || anchor.is_empty() || anchors(&target).iter().any(|it| it == anchor);
            if !(target.exists() && has_anchor()) {
                broken.push(format!("{page}: {link}"));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_leads_to_every_page() {
    let links = links("README.md");
    for page in entries("docs") {
        assert!(links.iter().any(|link| link.starts_with(&page)), "README.md lacks {page}");
    }
}
