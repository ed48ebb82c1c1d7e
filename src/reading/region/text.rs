//! Reads a region from text: finds its rows, and parts them into [symbols](super::symbols).

use std::ops::RangeInclusive;

use super::symbols::{CELLS, CROSSES, FORM, OUTSIDE, no_cell, spots, symbol_of};
use super::{Sketch, check_size};
use crate::error::{Error, Result};
use crate::input::with_plain_line_ends;
use crate::limits;
use crate::words::{counted, quoted};

/// What spreadsheets put between cells.
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const BRACKETS: [char; 2] = ['[', ']'];
/// Empty lines and spaces may yet turn out to part the rows and the cells.
const LONGEST_SIDE: usize = 2 * limits::READ_SIDE;

pub(super) fn read(text: &str) -> Result<Sketch> {
    if text.contains('\0') {
        return Err(Error::invalid("the file is no text, PNG or .npy file; save text as UTF-8"));
    }
    let text = with_a_line_for_each_list(with_plain_line_ends(text));
    let alphabet = Alphabet::of(&text);
    let mut notes = Vec::new();
    let numbers = alphabet.find_rows(&text, &mut notes)?;
    let mut lines: Vec<(usize, &str)> =
        numbered(&text).filter(|(number, _)| numbers.contains(number)).collect();

    // A piece needs two lines side by side. Where no two are, the gaps only part the symbols.
    if lines.len() > 2
        && lines.iter().enumerate().all(|(at, (_, line))| is_blank(line) == (at % 2 == 1))
    {
        lines.retain(|(_, line)| !is_blank(line));
        notes.push("skipped the empty line between each two rows".to_owned());
    }
    let is_binary = alphabet.cell == Some('1') && lines.iter().any(|(_, line)| line.contains('0'));
    match lines.iter().find(|(_, line)| is_blank(line)) {
        // A row that lay outside would have its zeros.
        Some((number, _)) if is_binary => {
            notes.push(format!("skipped line {number}, and any other that is empty"));
            lines.retain(|(_, line)| !is_blank(line));
        }
        Some((number, _)) => notes
            .push(format!("line {number} is empty, so the region has parts above and below it")),
        None => {}
    }

    let parting = Parting::of(&lines, is_binary);
    let rows = lines.iter().map(|&(number, line)| parting.symbols(number, line));
    let mut rows = rows.collect::<Result<Vec<Vec<char>>>>()?;
    if is_binary {
        check_rectangle(&lines, &rows)?;
    }
    let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
    let extent = check_size(rows.len() as u64, cols as u64)?;
    rows.iter_mut().for_each(|row| row.resize(cols, '.'));
    let spots = spots(&rows.concat(), |at| format!("line {}", lines[at / cols].0))?;
    Ok(Sketch { extent, spots, notes })
}

/// Nested lists and MATLAB's matrices may have all their rows on one line, and NumPy wraps its own in `array(...)`.
fn with_a_line_for_each_list(text: String) -> String {
    let (Some(start), Some(end)) = (text.find('['), text.rfind(']')) else { return text };
    let Some(lists) = text.get(start..=end) else { return text };
    let (before, after) = (&text[..start], &text[end + 1..]);
    let after = if before.ends_with("array(") {
        after.split_once(')').map_or(after, |(_, rest)| rest)
    } else {
        after
    };
    let breaks = ["], [", "],[", "] [", "][", ";\n", ";"];
    let rows = breaks.iter().fold(lists.to_owned(), |rows, between| rows.replace(between, "]\n["));
    format!("{}{rows}{after}", before.trim_end_matches("array("))
}

fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines())
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c) || BRACKETS.contains(&c) || c == '"' || c == '\''
}

fn is_blank(line: &str) -> bool {
    line.chars().all(is_padding)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_padding).filter(|word| !word.is_empty())
}

/// Whether a line has only symbols, and spells some out, as `1.0 0.0` and `True False` do.
fn is_spelled_out(line: &str) -> bool {
    words(line).all(|word| symbol_of(word).is_some())
        && words(line).any(|word| word.len() > 1)
        && words(line).nth(1).is_some()
}

/// The characters that one file draws with. Any others are those of its title.
struct Alphabet {
    /// `None` if it has only crosses.
    cell: Option<char>,
    has_zeros: bool,
}

impl Alphabet {
    fn of(text: &str) -> Self {
        let is_symbol =
            |c: char| CELLS.contains(&c) || CROSSES.contains(&c) || OUTSIDE.contains(&c);
        let drawn =
            || text.lines().filter(|line| line.chars().all(|c| is_symbol(c) || is_padding(c)));
        let count = |symbol: char| drawn().map(|line| line.matches(symbol).count()).sum::<usize>();
        let counts = CELLS.map(|symbol| (count(symbol), symbol));
        let (most, cell) = counts.into_iter().max().unwrap_or_default();
        let has_only_crosses = most == 0 && CROSSES.into_iter().any(|cross| count(cross) > 0);
        let cell = if most > 0 {
            cell
        } else if text.lines().any(is_spelled_out) {
            '1'
        } else {
            '#'
        };
        Self { cell: Some(cell).filter(|_| !has_only_crosses), has_zeros: text.contains('0') }
    }

    fn has(&self, c: char) -> bool {
        Some(c) == self.cell || CROSSES.contains(&c) || c == '.' || (c == '0' && self.has_zeros)
    }

    /// Whether at least half of a line is drawn, so that any other character in it is a slip.
    fn is_row(&self, line: &str) -> bool {
        let marks = || line.chars().filter(|&c| !is_padding(c));
        let is_drawn = |c: &char| self.has(*c) || (CELLS.contains(c) && !c.is_ascii_digit());
        !is_blank(line)
            && (2 * marks().filter(is_drawn).count() >= marks().count()
                || (self.cell == Some('1') && is_spelled_out(line)))
    }

    /// Whether a line that is mostly other text may be a row with a comment, a caption or a bad value.
    fn may_hide_row(&self, line: &str) -> bool {
        let line = line.trim_start_matches(is_padding);
        let rest = line.trim_start_matches(|c| self.has(c) || is_padding(c));
        let start = &line[..line.len() - rest.len()];
        let is_comment = start.trim_end() == "#" && rest.starts_with(char::is_alphanumeric);
        let begins_word = start.len() == 1 && rest.starts_with(char::is_alphanumeric);
        let is_drawn = |word: &str| word.len() > 2 && word.chars().all(|c| self.has(c));
        let has_cell = |part: &str| part.contains(|c| Some(c) == self.cell || CROSSES.contains(&c));
        let symbol_count = words(line).filter(|word| symbol_of(word).is_some()).count();
        let has_bad_field =
            2 * symbol_count + usize::from(line.contains(SEPARATORS)) > words(line).count();
        has_bad_field
            || (has_cell(start) && !is_comment && !begins_word)
            || words(rest).any(|word| is_drawn(word) && has_cell(word))
    }

    /// The numbers of the lines from the first row to the last.
    fn find_rows(&self, text: &str, notes: &mut Vec<String>) -> Result<RangeInclusive<usize>> {
        let mut rows =
            numbered(text).filter(|(_, line)| self.is_row(line)).map(|(number, _)| number);
        let written = || numbered(text).filter(|(_, line)| !is_blank(line));
        let Some(first) = rows.next() else {
            let (number, line) = written().next().ok_or_else(no_cell)?;
            return Err(Error::invalid(format!(
                "no line is a row of a region, and line {number} is {}; {FORM}, and nothing else in a row",
                quoted(line.trim())
            )));
        };
        let numbers = first..=rows.last().unwrap_or(first);
        if numbers.end() - first >= LONGEST_SIDE {
            return Err(super::too_large((numbers.end() - first + 1) as u64, 1));
        }
        let around = || written().filter(|(number, _)| !numbers.contains(number));
        if let Some((number, line)) = around().find(|(_, line)| self.may_hide_row(line)) {
            return Err(Error::invalid(format!(
                "line {number}, {}, may be a row of the region or a title; remove the text, or the whole line",
                quoted(line.trim())
            )));
        }
        if let Some((number, line)) = around().next() {
            let more = if around().nth(1).is_some() {
                ", and the other text around the region"
            } else {
                ""
            };
            notes.push(format!("skipped line {number}, {}{more}", quoted(line.trim())));
        }
        Ok(numbers)
    }
}

/// What parts the symbols of a row.
#[derive(Clone, Copy)]
enum Parting {
    /// Each character is one.
    Nothing,
    /// They stand in every second column, from this one on.
    Spaces(usize),
    /// An empty field lies outside.
    Separators,
    /// Any padding, as programs print arrays.
    Padding,
}

impl Parting {
    /// Where the symbols are 0 and 1, which `is_binary` says, a space is none.
    fn of(lines: &[(usize, &str)], is_binary: bool) -> Self {
        let any = |test: fn(&str) -> bool| lines.iter().any(|(_, line)| test(line));
        let is_spaced = |&first: &usize| {
            lines
                .iter()
                .all(|(_, line)| line.chars().skip(1 - first).step_by(2).all(char::is_whitespace))
        };
        if any(|line| line.contains(BRACKETS)) {
            Self::Padding
        } else if any(|line| line.trim_end().contains(SEPARATORS)) {
            Self::Separators
        } else if any(is_spelled_out) || (is_binary && any(|line| line.trim().contains(' '))) {
            Self::Padding
        } else {
            [0, 1].into_iter().find(is_spaced).map_or(Self::Nothing, Self::Spaces)
        }
    }

    fn symbols(self, number: usize, line: &str) -> Result<Vec<char>> {
        let characters = line.trim_end().split_inclusive(|_| true);
        let fields: Box<dyn Iterator<Item = &str>> = match self {
            Self::Nothing => Box::new(characters),
            Self::Spaces(first) => Box::new(characters.skip(first).step_by(2)),
            Self::Separators => Box::new(line.trim_end_matches(is_padding).split(SEPARATORS)),
            Self::Padding => Box::new(words(line)),
        };
        let unknown = |field: &str| {
            let advice = match self {
                Self::Separators => {
                    ", with one symbol between two separators, and no header, index column or tabs to indent"
                }
                _ => "",
            };
            Error::invalid(format!("line {number} has {}; {FORM}{advice}", quoted(field)))
        };
        fields
            .take(LONGEST_SIDE + 1)
            .map(|field| symbol_of(field).ok_or_else(|| unknown(field)))
            .collect()
    }
}

/// Rows of 0 and 1 are equally long. Any other is a line of sizes, or has lost its first zeros in a spreadsheet.
fn check_rectangle(lines: &[(usize, &str)], rows: &[Vec<char>]) -> Result<()> {
    let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
    match lines.iter().zip(rows).find(|(_, row)| row.len() != cols) {
        Some(((number, _), row)) => Err(Error::invalid(format!(
            "line {number} has {} where another has {cols}; give each row all its 0s and 1s, and remove any line of sizes",
            counted(row.len() as u64, "cell")
        ))),
        None => Ok(()),
    }
}
