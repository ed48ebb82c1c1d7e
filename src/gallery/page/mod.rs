//! `index.html`: the page that browses a gallery, from disk or from a server.

mod area;
mod command;
mod copies;
mod data;
mod title;

use std::path::Path;

pub(super) use copies::Copies;
use title::Title;

use super::Plan;
use super::picture_file::is_cut_from;
use crate::error::Result;
use crate::limits;
use crate::picture::Picture;
use crate::world;

pub(super) const FILE: &str = "index.html";
macro_rules! templates {
    ($($name:literal),+) => { &[$(include_str!(concat!("../../../templates/gallery/", $name))),+] };
}
const TEMPLATE: &str = include_str!("../../../templates/gallery/page.html");
const STYLE: &str = include_str!("../../../templates/gallery/style.css");
/// For each kind of gallery: the controls that choose a board, and then the parts of its one script.
const OF_DEFECTS: &[&str] = templates!(
    "defects.html",
    "gallery.js",
    "names.js",
    "files.js",
    "selection.js",
    "picker.js",
    "stage.js",
    "marks.js",
    "thumbnails.js",
    "actions.js",
    "words.js",
    "main.js"
);
const OF_TILINGS: &[&str] = templates!(
    "tilings.html",
    "gallery.js",
    "files.js",
    "thumbnails.js",
    "actions.js",
    "tilings.js"
);
/// Every version of the page has this line.
const SIGNATURE: &str = r#"<meta name="generator" content="triomino">"#;

fn read(folder: &Path) -> Result<String> {
    let bytes = world::usual().read(&folder.join(FILE), limits::PAGE_BYTES)?;
    // Only ASCII is looked for, and a mark tells of an editor that saved the page as UTF-16.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

pub(super) fn is_free_or_ours(folder: &Path) -> bool {
    folder.join(FILE).symlink_metadata().is_err()
        || read(folder)
            .is_ok_and(|text| text.contains(SIGNATURE) || is_cut_from(text.as_bytes(), TEMPLATE))
}

/// Whether the page is there to its end. One that is may have been edited, and so is kept.
pub(super) fn is_whole(folder: &Path) -> bool {
    read(folder).is_ok_and(|text| text.contains("</html>"))
}

/// The page of all shards. `first` is the gallery's first picture.
pub(super) fn html(plan: &Plan<'_>, first: &Picture, copies: Option<&Copies>) -> Result<String> {
    let sizes: Option<Vec<usize>> =
        copies.map(|copies| copies.files.iter().map(Vec::len).collect());
    let data = data::data(plan, first, sizes.as_deref())?;
    let title = Title::new(&first.document.last().metadata.title, &plan.pipeline.settings.page)?;
    let (parts, moves) = match plan.naming.is_numbered {
        true => (OF_TILINGS, "lead to other tilings"),
        false => (OF_DEFECTS, "move the defect"),
    };
    Ok(fill(&[
        ("controls", parts[0].trim_end()),
        ("moves", moves),
        ("title", &title.plain),
        ("heading", &title.heading),
        ("style", STYLE),
        // Without `<`, nothing in the data can end its script element.
        ("data", &data.to_string().replace('<', "\\u003c")),
        ("script", &parts[1..].join("\n")),
        ("copies", copies.map_or("", |copies| &copies.packed)),
    ]))
}

/// The template with a value for each `{{name}}`. It takes one pass, so that users' text is never
/// taken for a placeholder.
fn fill(values: &[(&str, &str)]) -> String {
    let mut page = String::new();
    for part in TEMPLATE.split("}}") {
        let (text, name) = part.split_once("{{").unwrap_or((part, ""));
        page += text;
        page.extend(values.iter().filter(|(key, _)| *key == name).map(|(_, value)| *value));
    }
    page
}
