//! How a text separates its rows and cells, and how one row is split.

use std::borrow::Cow;
use std::collections::BTreeMap;

/// What stands between two cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    Char(char),
    /// Any run of white space.
    Space,
    /// Each cell has its own brackets: `[1][1]`.
    Brackets,
    /// Nothing: every character is a cell.
    Nothing,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Dialect {
    /// One row a line.
    Lines(Separator),
    /// One row a pair of innermost brackets, on any number of lines.
    Lists,
}

pub(super) fn detect(head: &str) -> Dialect {
    let lines: Vec<_> =
        head.split(['\n', '\r']).map(clean).filter(|line| !is_decoration(line)).take(200).collect();
    if lines.iter().any(|line| has_bracketed_cells(line)) {
        return Dialect::Lines(Separator::Brackets);
    }
    if has_lists(&lines) {
        return Dialect::Lists;
    }
    // The right separator gives the most lines with one and the same number of clean cells. On
    // a tie the later one wins: `1, 2` is split at the comma.
    let chars = [':', '&', '|', ',', ';', '\t'].map(Separator::Char);
    let candidates = [Separator::Nothing, Separator::Space].into_iter().chain(chars);
    let best = candidates
        .map(|separator| (evidence(&lines, separator), separator))
        .max_by_key(|&(cells, _)| cells);
    Dialect::Lines(
        best.filter(|&(cells, _)| cells > 0).map_or(Separator::Space, |(_, separator)| separator),
    )
}

fn has_bracketed_cells(line: &str) -> bool {
    let is_cell = |part: &str| {
        part.trim_start()
            .strip_prefix('[')
            .is_some_and(|cell| !cell.trim().contains(['[', ',', ' ']))
    };
    line.trim_end()
        .strip_suffix(']')
        .is_some_and(|line| line.contains(']') && line.split(']').all(is_cell))
}

fn has_lists(lines: &[Cow<'_, str>]) -> bool {
    let nested = |line: &str| {
        let mut marks = line.chars().filter(|c| !c.is_whitespace()).peekable();
        std::iter::from_fn(|| Some((marks.next()?, *marks.peek()?)))
            .any(|(a, b)| "[{(".contains(a) && "[{(".contains(b))
    };
    let opens = |line: &&Cow<'_, str>| line.trim_start().starts_with(['[', '{', '(']);
    lines.iter().any(|line| nested(line) && !line.contains('\\'))
        || lines.iter().filter(opens).count() >= 2
}

/// How many cells are equal to the one beside or above them, on the lines of the best width.
/// Every cell of a tiling but the defect has such a partner, and a wrong split has few.
fn evidence(lines: &[Cow<'_, str>], separator: Separator) -> usize {
    let mut by_width = BTreeMap::<usize, usize>::new();
    let mut above = Vec::new();
    for line in lines {
        let line = without_prompt(line, separator).unwrap_or(line);
        let cells: Vec<&str> = split(line, separator).map(|(_, cell)| cell).collect();
        let glued = |cell: &&str| match separator {
            Separator::Nothing => cell.contains([',', ';', '|', '&', ':', '"']),
            Separator::Space => cell.contains([',', ';', '|', '&']),
            Separator::Char(_) | Separator::Brackets => cell.contains([' ', '\t', ';', '|']),
        };
        let flaws = cells.iter().filter(|cell| glued(cell)).count();
        // Single characters stand side by side. The row of a blank defect is not needed as evidence.
        let is_parted = separator == Separator::Nothing && (flaws > 0 || cells.contains(&""));
        if cells.len() < 2 || is_parted || flaws * 3 >= cells.len() {
            continue;
        }
        let paired = |index: usize| {
            let cell = Some(&cells[index]);
            !cells[index].is_empty() && (cell == cells.get(index + 1) || cell == above.get(index))
        };
        *by_width.entry(cells.len()).or_default() +=
            1 + 2 * (0..cells.len()).filter(|&index| paired(index)).count();
        above = cells;
    }
    let best = by_width.into_values().max().unwrap_or(0);
    // Digits repeat within any numbers, so a split into characters is the last resort.
    if separator == Separator::Nothing { best / 2 } else { best }
}

/// A line without terminal colors and LaTeX's row ends, rules and math marks.
pub(super) fn clean(line: &str) -> Cow<'_, str> {
    if line.is_ascii() && !line.contains(['\\', '\x1b', '\x1a']) {
        return line.into();
    }
    let mut parts = line.split('\x1b');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        text += part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |(_, rest)| rest);
    }
    if text.contains('&') {
        text = text.split("\\\\").next().unwrap_or_default().replace('$', "");
        for rule in ["\\hline", "\\toprule", "\\midrule", "\\bottomrule"] {
            text = text.replace(rule, "");
        }
    }
    text.replace(['\x1a', '\u{feff}', '\u{200b}'], "")
        .replace(['│', '┃', '║'], "|")
        .replace('\u{2212}', "-")
        .into()
}

/// Blank lines, rules of ASCII and Markdown tables, code fences and LaTeX commands.
pub(super) fn is_decoration(line: &str) -> bool {
    let line = line.trim();
    let rule = |c: char| "-=+|:_ \t".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    line.starts_with("```")
        || (line.starts_with('\\') && !line.contains('&'))
        || (line.len() != 1 && line.chars().all(rule))
}

/// What follows a prompt such as `Enter k:`, which shares a line with the first row when a
/// program's input is piped in.
pub(super) fn without_prompt(line: &str, separator: Separator) -> Option<&str> {
    if separator == Separator::Char(':') {
        return None;
    }
    let (prompt, rest) = line.rsplit_once([':', '?', '>', '='])?;
    let has_word =
        prompt.as_bytes().windows(3).any(|three| three.iter().all(u8::is_ascii_alphabetic));
    has_word.then_some(rest)
}

/// The cells of one row, without padding and quotes, each with the offset of its first byte.
pub(super) fn split(
    line: &str,
    separator: Separator,
) -> Box<dyn Iterator<Item = (usize, &str)> + '_> {
    let place = move |cell: &str| cell.as_ptr() as usize - line.as_ptr() as usize;
    match separator {
        Separator::Nothing => Box::new(
            line.trim_end().char_indices().map(|(at, c)| (at, line[at..at + c.len_utf8()].trim())),
        ),
        Separator::Space => {
            Box::new(line.split_whitespace().map(move |cell| (place(cell), unquote(cell))))
        }
        Separator::Brackets => Box::new(
            line.split(']')
                .map(move |cell| (place(cell), cell.trim().trim_start_matches('[').trim())),
        ),
        Separator::Char(mark) => {
            let mut quoted = false;
            let ends_cell = move |c: char| {
                quoted ^= c == '"';
                c == mark && !quoted
            };
            Box::new(line.split(ends_cell).map(move |cell| (place(cell), unquote(cell.trim()))))
        }
    }
}

fn unquote(cell: &str) -> &str {
    if cell.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        // NumPy 2 prints the members of a list as `np.int64(7)`.
        return cell
            .strip_prefix("np.")
            .and_then(|rest| rest.split_once('(')?.1.strip_suffix(')'))
            .unwrap_or(cell);
    }
    let pairs =
        [("\"", "\""), ("'", "'"), ("=\"", "\""), ("“", "”"), ("**", "**"), ("`", "`"), ("[", "]")];
    let inner = pairs.iter().find_map(|(open, close)| cell.strip_prefix(open)?.strip_suffix(close));
    inner.map_or(cell, str::trim)
}
