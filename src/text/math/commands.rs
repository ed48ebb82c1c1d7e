//! The TeX that a formula may use.
//!
//! A formula reaches a TikZ file as it was typed. The parser also takes definitions, links and
//! comments, within which anything could hide, so only symbols and the commands here are allowed.

use crate::error::{Error, Result};
use crate::words::{is_among, nearest, quoted};

/// All are in LaTeX with `amsmath` and `amssymb`.
const COMMANDS: &str = "frac dfrac tfrac binom dbinom tbinom over choose sqrt left right middle \
    big Big bigg Bigg bigl bigr Bigl Bigr biggl biggr Biggl Biggr bigm begin end substack \
    overline underline overbrace underbrace overrightarrow overleftarrow overset underset stackrel \
    hat widehat tilde widetilde bar vec dot ddot acute grave breve check boxed xrightarrow xleftarrow \
    text textrm textit textbf textsf texttt mathrm mathit mathbf mathsf mathtt mathbb mathcal mathfrak \
    boldsymbol operatorname mathop mathbin mathrel mathord displaystyle textstyle scriptstyle \
    limits nolimits quad qquad enspace phantom hphantom vphantom mathstrut \
    not ne neq notin iff implies impliedby colon dots dotsc dotsb cdots ldots vdots ddots \
    mod bmod pmod pod cfrac atop brace brack dddot pmb textnormal textup mathnormal \
    mathopen mathclose mathinner mathpunct scriptscriptstyle thinspace medspace thickspace enskip \
    negthinspace negmedspace negthickspace overleftrightarrow underleftarrow underrightarrow \
    underleftrightarrow dotsm dotsi dotso";
/// Symbols of LaTeX that the parser makes of others, and so does not list.
pub(super) const DERIVED_SYMBOLS: &str = "ulcorner urcorner llcorner lrcorner imath jmath Bbbk \
    gvertneqq lvertneqq ngeqq ngeqslant nleqq nleqslant nshortmid nshortparallel nsubseteqq \
    nsupseteqq varsubsetneq varsubsetneqq varsupsetneq varsupsetneqq varDelta varGamma varLambda \
    varOmega varPhi varPi varPsi varSigma varTheta varUpsilon varXi";
/// The functions that are set upright, and take limits.
pub(super) const FUNCTIONS: &str = "log ln lg exp sin cos tan cot sec csc arcsin arccos arctan \
    sinh cosh tanh coth min max sup inf lim liminf limsup injlim projlim varliminf varlimsup \
    varinjlim varprojlim gcd det dim deg ker arg hom Pr";
/// What `\begin` may open. LaTeX has no others within a line of text.
const ENVIRONMENTS: &str =
    "matrix pmatrix bmatrix Bmatrix vmatrix Vmatrix smallmatrix cases array aligned gathered";
/// The parser knows these symbols, and LaTeX does not.
const FOREIGN_SYMBOLS: &str =
    "degree gt imageof lparen lt oiiint oiint omicron origof rparen varvdots";
/// The parser cannot list its symbols, so only these are offered in place of a misspelled one.
const COMMON_SYMBOLS: &str = "times cdot leq geq equiv approx infty sum prod lfloor rfloor lceil \
    rceil rightarrow setminus subset alpha beta lambda phi theta";
/// What may follow a backslash besides letters.
const ESCAPED: &str = "{}$%&#_|,:;! \\";

/// Fails unless `source` keeps to what is allowed. `is_symbol` knows names such as `\alpha`.
pub(super) fn check(source: &str, is_symbol: impl Fn(&str) -> bool) -> Result<()> {
    if source.trim().is_empty() {
        return Err(Error::invalid("it is empty; put math between single dollar signs"));
    }
    if source.contains(char::is_control) {
        return Err(Error::invalid(
            "it has a tab or a line break; in a TOML file, put text that has backslashes in 'single quotes'",
        ));
    }
    let mut rest = source;
    while let Some(at) = rest.find(['\\', '%', '#', '^']) {
        let (sign, after) = rest[at..].split_at(1);
        let letters = after.bytes().take_while(u8::is_ascii_alphabetic).count();
        rest = match sign {
            // TeX reads `^^5c` as a backslash.
            "^" if after.starts_with('^') => {
                return Err(Error::invalid("it has `^^`; write one `^` and braces, as in 2^{k}"));
            }
            "^" => after,
            "\\" if letters > 0 => {
                let (name, following) = after.split_at(letters);
                check_command(name, &is_symbol)?;
                if name == "begin" {
                    check_environment(following)?;
                }
                following
            }
            "\\" if after.starts_with(|c| ESCAPED.contains(c)) => &after[1..],
            "\\" => return Err(Error::invalid("a backslash begins no command; remove it")),
            _ => return Err(Error::invalid(format!("it has a bare `{sign}`; write `\\{sign}`"))),
        };
    }
    Ok(())
}

fn check_command(name: &str, is_symbol: impl Fn(&str) -> bool) -> Result<()> {
    let command = format!("\\{name}");
    if is_among(FOREIGN_SYMBOLS, name) {
        return Err(Error::invalid(format!(
            "LaTeX has no `{command}`; write it as LaTeX does, such as `<` for `\\lt` or `^\\circ` for `\\degree`"
        )));
    }
    if [COMMANDS, FUNCTIONS, DERIVED_SYMBOLS].iter().any(|names| is_among(names, name))
        || is_symbol(&command)
    {
        return Ok(());
    }
    let known: Vec<&str> =
        [COMMON_SYMBOLS, COMMANDS, FUNCTIONS].iter().flat_map(|names| names.split(' ')).collect();
    let remedy = nearest(name, &known)
        .map_or("use LaTeX's symbols, fractions, roots, accents and brackets".to_owned(), |name| {
            format!("the nearest is `\\{name}`")
        });
    Err(Error::invalid(format!(
        "{} is no symbol or command that triomino sets; {remedy}",
        quoted(&command)
    )))
}

/// `following` is what comes after `\begin`.
fn check_environment(following: &str) -> Result<()> {
    if ENVIRONMENTS
        .split(' ')
        .any(|name| following.trim_start().starts_with(&format!("{{{name}}}")))
    {
        return Ok(());
    }
    Err(Error::invalid(format!(
        "`\\begin` opens nothing that triomino sets; choose from {}",
        ENVIRONMENTS.replace(' ', ", ")
    )))
}
