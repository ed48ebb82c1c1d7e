//! Reads the panels of a figure file.

use std::ops::RangeInclusive;
use std::path::Path;

use super::annotation::AnnotationSpec;
use super::board::{self, PanelBoard};
use super::family::too_many_panels;
use super::{PAGE_KEYS, folder_of, read_number, read_step, read_text, refuse};
use crate::board_spec::BoardSpec;
use crate::diagnostic::{Line, Location};
use crate::error::{Error, Errors, Result};
use crate::limits;
use crate::options::toml_table::{Table, at_line};
use crate::options::{Length, OptionValue, Options, SPECS, ValueOrigin, is_panel_option};
use crate::words::quoted;

/// A panel's keys, besides drawing options and those that name its board.
const OWN_KEYS: [&str; 8] =
    ["heading", "scale", "step", "tree", "graph", "annotations", "text", "text-width"];
/// Those that a panel of text takes.
const TEXT_KEYS: [&str; 6] = ["text", "text-width", "step", "heading", "caption", "annotations"];
/// A tree has no use for these.
const BOARD_ONLY_KEYS: [&str; 15] = [
    "tiled",
    "crop",
    "style",
    "spacing",
    "radius",
    "grid",
    "bare",
    "outlines",
    "outline-shape",
    "outline-width",
    "outline-color",
    "defect-mark",
    "defect-color",
    "locate",
    "axes",
];
const SCALES: RangeInclusive<f64> = 0.001..=1000.0;
const ANNOTATION_EXAMPLE: &str = "{ text = \"A\", at = \"0,0\" }";

/// The keys of a panel that are no drawing options.
pub(super) fn keys() -> impl Iterator<Item = &'static str> {
    board::keys().chain(OWN_KEYS)
}

#[derive(Debug, Clone)]
pub(super) struct PanelSpec {
    /// `None` in a comparison, which has no file.
    line: Option<Line>,
    pub content: Content,
    pub options: Options,
    pub heading: Option<String>,
    pub caption: Option<String>,
    pub scale: f64,
    /// The page on which it appears, as the figure is built up.
    pub step: Option<u32>,
    pub annotations: Vec<AnnotationSpec>,
}

#[derive(Debug, Clone)]
pub(super) enum Content {
    Board { board: PanelBoard, has_graph: bool },
    Tree(PanelBoard),
    Text { text: String, width: Option<Length> },
}

/// `top` is the top of the file without the page's keys. It holds the panels and what they all
/// have, or it is the one panel itself.
pub(super) fn read_all(mut top: Table, file: Option<&Path>) -> Result<Vec<PanelSpec>> {
    let tables = match top.take("panel") {
        Some(entry) => entry.into_tables("[[panel]], with its keys on the lines below")?,
        None => vec![std::mem::take(&mut top)],
    };
    if let Some(table) = tables.get(limits::PANELS) {
        return Err(at_line(table.line, too_many_panels()));
    }
    let shared = read_annotations(&mut top)?;
    let (mut panels, mut annotations, mut errors) = (Vec::new(), 0, Errors::default());
    for table in tables {
        let line = table.line;
        let Some(panel) = errors.keep(PanelSpec::read(table, &top, &shared, file)) else {
            continue;
        };
        annotations += panel.annotations.len();
        if annotations > limits::ANNOTATIONS {
            return Err(at_line(
                line,
                Error::limit(format!(
                    "a figure may have {} annotations; list several places in one",
                    limits::ANNOTATIONS
                )),
            ));
        }
        panels.push(panel);
    }
    errors.check()?;
    if panels.iter().all(PanelSpec::is_text) {
        return Err(Error::invalid("the figure has no board; add a line such as `k = 3`"));
    }
    Ok(panels)
}

fn read_annotations(table: &mut Table) -> Result<Vec<AnnotationSpec>> {
    let Some(entry) = table.take("annotations") else { return Ok(Vec::new()) };
    entry.into_tables(ANNOTATION_EXAMPLE)?.into_iter().map(AnnotationSpec::read).collect()
}

fn check_keys(table: &Table) -> Result<()> {
    let options = SPECS.iter().map(|spec| spec.key);
    let known: Vec<&str> = keys()
        .chain(["caption"])
        .chain(options.clone().filter(|key| is_panel_option(key)))
        .collect();
    for entry in table.entries.iter().filter(|entry| !known.contains(&entry.key.as_str())) {
        if entry.key == "title" {
            return refuse(entry.line, "`title` is the page's; a panel has a `heading`");
        }
        if options.clone().chain(PAGE_KEYS).any(|key| key == entry.key) {
            return refuse(
                entry.line,
                format!(
                    "`{}` holds for the whole page; move it above the first [[panel]]",
                    entry.key
                ),
            );
        }
    }
    table.check_keys(&known)?;
    match table.entries.iter().find(|entry| !TEXT_KEYS.contains(&entry.key.as_str())) {
        Some(entry) if table.has("text") => refuse(
            entry.line,
            format!(
                "a panel with `text` shows no board, so it takes no `{}`; for text on a board, use `annotations`",
                entry.key
            ),
        ),
        _ => Ok(()),
    }
}

impl PanelSpec {
    pub(super) fn compared(heading: String, board: BoardSpec, options: Options) -> Self {
        Self {
            line: None,
            content: Content::Board { board: board.into(), has_graph: false },
            options,
            heading: Some(heading),
            caption: None,
            scale: 1.0,
            step: None,
            annotations: Vec::new(),
        }
    }

    /// A panel with a board also gets the keys of `top` that it lacks, and the `shared` annotations.
    fn read(
        mut table: Table,
        top: &Table,
        shared: &[AnnotationSpec],
        file: Option<&Path>,
    ) -> Result<Self> {
        check_keys(&table)?;
        let own = table.entries.iter().map(|entry| (entry.key.clone(), entry.line));
        let own: Vec<(String, Line)> = own.collect();
        let line_of = |key: &str| own.iter().find(|(own, _)| own == key).map(|&(_, line)| line);
        let is_text = table.has("text");
        if !is_text {
            let inherited = top
                .entries
                .iter()
                .filter(|entry| !table.has(&entry.key) && board::may_inherit(&table, &entry.key));
            table.entries.extend(inherited.cloned().collect::<Vec<_>>());
            check_keys(&table)?;
        }
        let (line, folder) = (table.line, folder_of(file));
        let mut switch =
            |key: &str| table.read(key, bool::parse).map(|switch| switch.unwrap_or(false));
        let (is_tree, has_graph) = (switch("tree")?, switch("graph")?);
        if is_tree
            && let Some((key, line)) =
                BOARD_ONLY_KEYS.iter().find_map(|key| Some((key, line_of(key)?)))
        {
            return refuse(
                line,
                format!("a tree shows no board, so it takes no `{key}`; leave it out"),
            );
        }
        let mut annotations = if is_text || is_tree { Vec::new() } else { shared.to_vec() };
        annotations.extend(read_annotations(&mut table)?);

        let content = match (table.read("text", read_text)?, table.read("text-width", str::parse)?)
        {
            (Some(text), width) => Content::Text { text, width },
            (None, Some(_)) => {
                return refuse(
                    line_of("text-width").unwrap_or(line),
                    "`text-width` is for a panel with `text`; leave it out",
                );
            }
            _ if is_tree && has_graph => {
                return refuse(
                    line,
                    "a panel shows a `tree` or a `graph`, not both; give each its own",
                );
            }
            _ if is_tree => Content::Tree(PanelBoard::read(&mut table, folder)?),
            _ => Content::Board { board: PanelBoard::read(&mut table, folder)?, has_graph },
        };
        if let Content::Board { board, .. } = &content
            && board.spec.is_bare
            && let Some(line) = line_of("level")
        {
            return refuse(
                line,
                "with `tiled = false` there is no level to show; keep one of them",
            );
        }
        Ok(Self {
            line: Some(line),
            content,
            heading: table.read("heading", read_text)?.filter(|text| !text.trim().is_empty()),
            caption: table.read("caption", read_text)?.filter(|text| !text.trim().is_empty()),
            scale: table.read("scale", |text| read_number(text, SCALES))?.unwrap_or(1.0),
            step: table.read("step", read_step)?,
            annotations,
            options: Options::from_table(&table, ValueOrigin::Typed, file)?,
        })
    }

    pub(super) fn board(&self) -> Option<&BoardSpec> {
        self.panel_board().map(|board| &board.spec)
    }

    pub(super) fn panel_board(&self) -> Option<&PanelBoard> {
        match &self.content {
            Content::Board { board, .. } | Content::Tree(board) => Some(board),
            Content::Text { .. } => None,
        }
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self.content, Content::Text { .. })
    }

    /// All text of the panel itself.
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        let body = match &self.content {
            Content::Text { text, .. } => Some(text),
            _ => None,
        };
        self.heading.iter().chain(&self.caption).chain(body)
    }

    /// Its heading, its caption and the texts of its annotations.
    pub(super) fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let of_annotations =
            self.annotations.iter_mut().flat_map(|annotation| &mut annotation.text);
        self.heading.iter_mut().chain(&mut self.caption).chain(of_annotations)
    }

    /// Says which panel `error` is about. The panel's line serves, unless the option at fault was
    /// given above it or among the `page`'s options.
    pub(super) fn blame(&self, error: Error, page: &Options) -> Error {
        let Some(line) = self.line else {
            let heading = quoted(self.heading.as_deref().unwrap_or_default());
            return error.map(|problem| problem.prefixed(format_args!("the panel {heading}")));
        };
        error.map(|problem| {
            let is_of_page = |key: &str| page.is_given(key) && !self.options.is_given(key);
            if problem.location.line.is_some_and(|own| own < line)
                || problem.option().is_some_and(is_of_page)
            {
                match line {
                    Line::Number(line) => {
                        problem.prefixed(format_args!("the figure's panel from line {line}"))
                    }
                    Line::Data { panel: None, .. } => problem,
                    Line::Data { panel: Some(number), .. } => {
                        problem.prefixed(format_args!("panel {number}"))
                    }
                }
            } else {
                problem.located(&Location { file: None, line: Some(line) })
            }
        })
    }
}
