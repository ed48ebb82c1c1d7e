//! Splits one row into its cells.

/// What stands between two cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::reading) enum Separator {
    Char(char),
    /// Any run of white space.
    Space,
    /// Any run of white space, bars, brackets, commas and semicolons.
    SpaceOrMarks,
    /// Nothing: every character is a cell.
    Nothing,
    /// Nothing, but for a divider between the left and the right half.
    Halves,
    /// Nothing, and every cell has this many characters, as with `%2d`.
    Width(usize),
}

/// The cells of a row, without padding and quotes. Each is a slice of the row's text.
type Cells<'a> = Box<dyn Iterator<Item = &'a str> + 'a>;

impl Separator {
    pub(super) fn split(self, line: &str) -> Cells<'_> {
        match self {
            Self::Char(mark) => {
                let mut quoted = false;
                let ends_cell = move |c: char| {
                    quoted ^= c == '"';
                    c == mark && !quoted
                };
                Box::new(line.split(ends_cell).map(|cell| unquote(cell.trim())))
            }
            Self::Space => Box::new(line.split_whitespace().map(unquote)),
            Self::SpaceOrMarks => {
                // A blank in quotes falls apart into two quotes.
                Box::new(
                    between_marks(line).filter(|cell| !matches!(*cell, "'" | "\"")).map(unquote),
                )
            }
            Self::Nothing => Box::new(characters(line.trim_end())),
            Self::Halves if has_halves(line) => Box::new(between_marks(line).flat_map(characters)),
            Self::Halves => Box::new(std::iter::once(line.trim())),
            Self::Width(width) => of_width(line, width),
        }
    }
}

fn between_marks(line: &str) -> impl Iterator<Item = &str> {
    let is_mark = |c: char| {
        c.is_whitespace() || matches!(c, '|' | '[' | ']' | '(' | ')' | '{' | '}' | ',' | ';')
    };
    line.split(is_mark).filter(|cell| !cell.is_empty())
}

/// Whether the line is two words of one length, perhaps behind a prompt.
fn has_halves(line: &str) -> bool {
    let words: Vec<&str> = between_marks(line).collect();
    let [ref prompt @ .., left, right] = words[..] else { return false };
    let length = left.chars().count();
    length > 1
        && length == right.chars().count()
        && prompt.first().is_none_or(|word| word.contains(char::is_alphabetic))
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true).map(str::trim)
}

fn of_width(line: &str, width: usize) -> Cells<'_> {
    // A prompt has any length, so the cells behind one are counted from the end of the line.
    let may_have_prompt = line.contains(char::is_alphabetic);
    let mut count = if may_have_prompt { width - line.chars().count() % width } else { 0 };
    let ends_cell = move |_| {
        count += 1;
        count % width == 0
    };
    Box::new(line.split_inclusive(ends_cell).map(str::trim))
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
