//! Options and figures as JSON, which is how other languages give their lists and dictionaries.

use serde_json::{Map, Value as Json};

use super::toml_table::{Entry, Table, Value, key_of};
use crate::diagnostic::Line;

/// The outermost object, which is no panel and no annotation.
pub(crate) const TOP: Line = Line::Data { panel: None, annotation: None };

impl Table {
    /// The members of an object that stands at `line`. One that is `null` is left out.
    pub(crate) fn from_json(members: &Map<String, Json>, line: Line) -> Self {
        let entry = |(name, json): (&String, &Json)| {
            let key = key_of(name);
            Entry { value: Value::from_json(&key, json, line), key, line }
        };
        let given = members.iter().filter(|(_, json)| !json.is_null());
        Self { line, entries: given.map(entry).collect() }
    }
}

impl Value {
    /// The value of `key`. A board or a paper may be a pair, and a region or a matrix a list of rows.
    pub(crate) fn from_json(key: &str, json: &Json, line: Line) -> Self {
        match (key, json) {
            ("colors" | "texts", Json::Array(rows)) => {
                Self::Text(rows.iter().map(|row| entries_of(row) + "\n").collect())
            }
            ("board" | "paper" | "split-onto", Json::Array(sides))
                if key != "board" || sides.iter().all(is_side) =>
            {
                Self::Text(sides.iter().map(text_of).collect::<Vec<_>>().join("x"))
            }
            ("region" | "matrix", Json::Array(rows)) => {
                Self::Text(rows.iter().map(|row| row_of(row) + "\n").collect())
            }
            (_, Json::Array(items)) => {
                let item = |(number, item)| Self::from_json(key, item, within(line, key, number));
                Self::List((1..).zip(items).map(item).collect())
            }
            (_, Json::Object(members)) => Self::Table(Table::from_json(members, line)),
            (_, single) => Self::Text(text_of(single)),
        }
    }
}

/// Where that item of the list `key` stands, if the list stands at `line`.
fn within(line: Line, key: &str, number: usize) -> Line {
    match (key, line) {
        ("panel", _) => Line::Data { panel: Some(number), annotation: None },
        ("annotations", Line::Data { panel, .. }) => Line::Data { panel, annotation: Some(number) },
        _ => line,
    }
}

/// A row is text, or a list of cells. An empty cell is a 0, as is one that a mask leaves out.
fn row_of(row: &Json) -> String {
    let cell = |cell: &Json| match cell {
        Json::Null | Json::Bool(false) => "0".to_owned(),
        Json::Bool(true) => "1".to_owned(),
        label => text_of(label),
    };
    match row {
        Json::Array(cells) => cells.iter().map(cell).collect::<Vec<_>>().join(","),
        text => text_of(text),
    }
}

/// A row of a grid is text, or a list in which `null` stands for nothing.
fn entries_of(row: &Json) -> String {
    let entry = |entry: &Json| {
        if entry.is_null() { ".".to_owned() } else { text_of(entry).replace(' ', "\u{a0}") }
    };
    row.as_array().map_or_else(
        || text_of(row),
        |entries| entries.iter().map(entry).collect::<Vec<_>>().join(" "),
    )
}

/// Whether it is one side of a board, and not a whole board in a list of them.
fn is_side(json: &Json) -> bool {
    !json.is_array() && !text_of(json).contains(['x', 'X', '×', ':'])
}

fn text_of(json: &Json) -> String {
    json.as_str().map_or_else(|| json.to_string(), String::from)
}
