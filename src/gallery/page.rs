//! `index.html`: the page that browses a gallery from disk.

use std::path::Path;

use serde_json::json;

use super::Plan;
use crate::input::read_small;
use crate::limits;
use crate::scene::Form;

pub(super) const FILE: &str = "index.html";
const TEMPLATE: &str = include_str!("../../templates/gallery.html");
/// Every version of the page has this line.
const SIGNATURE: &str = r#"<meta name="generator" content="triomino">"#;

pub(super) fn is_free_or_ours(folder: &Path) -> bool {
    let path = folder.join(FILE);
    path.symlink_metadata().is_err()
        || read_small(&path, limits::SETTINGS_BYTES)
            .is_ok_and(|bytes| String::from_utf8_lossy(&bytes).contains(SIGNATURE))
}

pub(super) fn html(plan: &Plan<'_>) -> String {
    let (scene, selection) = (&plan.first.pages[0], plan.manifest.selection);
    let board = scene.boards().next().map(|board| {
        let (rect, window) = (board.rect(), board.window);
        json!({
            "left": rect.x / scene.width,
            "top": rect.y / scene.height,
            "width": rect.width / scene.width,
            "height": rect.height / scene.height,
            "window": [window.first.row, window.first.col, window.rows, window.cols],
        })
    });
    let data = json!({
        "k": plan.gallery.k,
        "pattern": plan.naming.pattern(),
        "digits": plan.naming.digits,
        "origin": plan.naming.origin.0,
        "rows": selection.rows,
        "cols": selection.cols,
        "unique": selection.unique,
        // As text, since JavaScript's numbers have only 53 bits.
        "sample": selection.sample.map(|sample| [sample.count.to_string(), sample.seed.to_string()]),
        "size": scene.pixels(),
        "board": board,
        "options": arguments(plan),
    });
    let title = scene.title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    // Without `<`, nothing in the data can end its script element.
    let data = data.to_string().replace('<', "\\u003c");
    // In one pass, so that users' text is never taken for a placeholder.
    TEMPLATE
        .split("{{data}}")
        .map(|part| part.replace("{{title}}", &title))
        .collect::<Vec<_>>()
        .join(&data)
}

/// The drawing options as arguments for a POSIX shell, each after a space.
fn arguments(plan: &Plan<'_>) -> String {
    let argument = |(key, form, value): (&str, Form, String)| {
        let is_plain = !value.is_empty()
            && value.chars().all(|c| c.is_ascii_alphanumeric() || ".,:-_/".contains(c));
        let joint = if matches!(form, Form::Switch | Form::Optional(_)) || value.starts_with('-') {
            '='
        } else {
            ' '
        };
        match value.as_str() {
            "true" if form == Form::Switch => format!(" --{key}"),
            _ if is_plain => format!(" --{key}{joint}{value}"),
            _ => format!(" --{key}{joint}'{}'", value.replace('\'', r"'\''")),
        }
    };
    plan.designer.options.entries().into_iter().map(argument).collect()
}
