//! Refuses formulas that our parser takes and that would stop LaTeX: too many columns, a command
//! where braces are needed, and limits without an operator.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::commands::{DERIVED_SYMBOLS, FUNCTIONS};
use crate::error::{Error, Result};
use crate::words::{counted, is_among, quoted};

/// `amsmath`'s `MaxMatrixCols`.
const MATRIX_COLUMNS: usize = 10;
const TWO_ARGUMENTS: &str = "frac dfrac tfrac cfrac binom dbinom tbinom overset underset stackrel";
const ONE_ARGUMENT: &str = "sqrt overline underline overbrace underbrace overrightarrow \
    overleftarrow overleftrightarrow underleftarrow underrightarrow underleftrightarrow hat widehat \
    tilde widetilde bar vec dot ddot dddot acute grave breve check mathring boxed xrightarrow \
    xleftarrow boldsymbol pmb operatorname mathop mathbin mathrel mathord mathopen mathclose \
    mathinner mathpunct phantom hphantom vphantom";
/// These act on what stands around them, and so are no argument.
const INFIXES: &str = "over choose atop brace brack limits nolimits";
/// These take one argument too.
const FONTS: &str = "text textrm textit textbf textsf texttt textnormal textup mathrm mathit \
    mathbf mathsf mathtt mathbb mathcal mathfrak mathnormal";
/// These take their argument as `^` does: a symbol, or whatever LaTeX turns into one group.
const LIKE_SCRIPTS: &str = "^ _ sqrt mathop mathbin mathrel mathord mathopen mathclose \
    mathinner mathpunct";

const OPERATORS: &str = "sum prod coprod int iint iiint oint intop smallint bigcap bigcup bigodot \
    bigoplus bigotimes bigsqcup biguplus bigvee bigwedge mathop operatorname overbrace underbrace";
/// With the operators, the symbols that LaTeX builds of several.
const COMPOUND_SYMBOLS: &str = "And Join Longrightarrow longrightarrow allowbreak bowtie cong \
    dashleftarrow dashrightarrow ddots doteq ldots mathellipsis models nobreak nobreakspace space";

/// `source` has been parsed, so its braces match and are not nested deeply.
pub(super) fn check(source: &str, is_symbol: fn(&str) -> bool) -> Result<()> {
    Reader { tokens: tokens(source).into_iter().peekable(), is_symbol }.list(None)
}

/// Commands and characters, without spaces.
fn tokens(mut source: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = source.chars().next() {
        let after = &source[first.len_utf8()..];
        let name = match first {
            '\\' => after.bytes().take_while(u8::is_ascii_alphabetic).count().max(1),
            _ => 0,
        };
        let (token, rest) = source.split_at(first.len_utf8() + name);
        tokens.extend(Some(token).filter(|&token| token != " "));
        source = rest;
    }
    tokens
}

/// A command without its backslash, or a character.
fn name_of(token: &str) -> &str {
    token.strip_prefix('\\').filter(|name| name.starts_with(char::is_alphabetic)).unwrap_or(token)
}

fn argument_count(name: &str) -> usize {
    if is_among(TWO_ARGUMENTS, name) {
        return 2;
    }
    usize::from(is_among(ONE_ARGUMENT, name) || is_among(FONTS, name))
}

struct Reader<'a> {
    tokens: Peekable<IntoIter<&'a str>>,
    is_symbol: fn(&str) -> bool,
}

impl Reader<'_> {
    /// Reads to the end of a group, or of a `table` with that name and number of columns.
    fn list(&mut self, table: Option<(&str, usize)>) -> Result<()> {
        let (mut column, mut follows_operator) = (1, false);
        while let Some(token) = self.tokens.next() {
            match name_of(token) {
                "}" | "end" => break,
                "^" | "_" => {
                    self.argument(token)?;
                    continue;
                }
                "limits" | "nolimits" if follows_operator => continue,
                "limits" | "nolimits" => {
                    return Err(Error::invalid(format!(
                        "`{token}` follows no operator; remove it, or write \\mathop{{a}}{token}"
                    )));
                }
                "{" => self.list(None)?,
                "begin" => self.table()?,
                "substack" if self.tokens.next_if_eq(&"{").is_some() => {
                    self.list(Some(("substack", 1)))?
                }
                "\\\\" => column = 1,
                "&" => column += 1,
                _ => self.arguments(token)?,
            }
            if let Some((name, most)) = table.filter(|&(_, most)| column > most) {
                return Err(Error::invalid(format!(
                    "a row has more `&` than fit the {} of this `{name}`; remove some, or use an `array` with a letter for each column",
                    counted(most as u64, "column")
                )));
            }
            follows_operator =
                [OPERATORS, FUNCTIONS].iter().any(|all| is_among(all, name_of(token)));
        }
        Ok(())
    }

    fn table(&mut self) -> Result<()> {
        let name = self.word();
        let columns = match name.as_str() {
            "array" => array_columns(&self.word())?,
            "cases" => 2,
            "gathered" => 1,
            "aligned" | "smallmatrix" => usize::MAX,
            _ => MATRIX_COLUMNS,
        };
        self.list(Some((&name, columns)))
    }

    /// The characters of the next argument.
    fn word(&mut self) -> String {
        match self.tokens.next() {
            Some("{") => self.tokens.by_ref().take_while(|&token| token != "}").collect(),
            other => other.unwrap_or_default().to_owned(),
        }
    }

    fn arguments(&mut self, command: &str) -> Result<()> {
        let name = name_of(command);
        if name == "operatorname" {
            self.tokens.next_if_eq(&"*");
        }
        // What follows an optional argument is read like any other part of the formula.
        if self.tokens.peek() == Some(&"[") {
            return Ok(());
        }
        (0..argument_count(name)).try_for_each(|_| self.argument(command))
    }

    /// One argument of `owner`.
    fn argument(&mut self, owner: &str) -> Result<()> {
        let Some(token) = self.tokens.next() else { return Ok(()) };
        if token == "{" {
            return self.list(None);
        }
        let name = name_of(token);
        let is_group = is_among(FONTS, name) || name == "frac";
        let is_whole = argument_count(name) == 0 && !is_among(INFIXES, name);
        let fits = match name_of(owner) {
            "overline" => is_whole || is_group,
            owner if is_among(LIKE_SCRIPTS, owner) => self.is_single(token) || is_group,
            _ => is_whole,
        };
        if !fits {
            return Err(Error::invalid(format!(
                "LaTeX needs braces around {} after `{owner}`; write {owner}{{{token} ...}}",
                quoted(token)
            )));
        }
        self.arguments(token)
    }

    /// Whether LaTeX takes `token` for one symbol.
    fn is_single(&self, token: &str) -> bool {
        let name = name_of(token);
        if name == token {
            return !matches!(token, "'" | "~" | "\\," | "\\:" | "\\;" | "\\!" | "\\ " | "\\\\");
        }
        let is_compound = is_among(COMPOUND_SYMBOLS, name) || is_among(OPERATORS, name);
        ((self.is_symbol)(token) && !is_compound && argument_count(name) == 0)
            || is_among(DERIVED_SYMBOLS, name)
    }
}

/// The number of columns that the letters of an `array` ask for.
fn array_columns(letters: &str) -> Result<usize> {
    let count = letters.chars().filter(|&letter| letter != '|').count();
    if count == 0 || !letters.chars().all(|letter| "lcr|".contains(letter)) {
        return Err(Error::invalid(format!(
            "LaTeX's `array` has no columns {}; write l, c or r for each, and | for a line",
            quoted(letters)
        )));
    }
    Ok(count)
}
