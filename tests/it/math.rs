//! TeX math in text.

use triomino::{Board, Cell, ErrorKind, Format, Options, Picture};

use crate::bytes;
use crate::common::{Dir, Pixels};

fn captioned(caption: &str, has_math: bool) -> Result<Picture, triomino::Error> {
    let options = crate::options("width=400 font-size=24 dpi=72").caption(caption).math(has_math);
    Picture::new(Board::new(1, Cell::new(0, 0))?, &options)
}

fn tikz(caption: &str, has_math: bool) -> String {
    let text =
        String::from_utf8(bytes(&captioned(caption, has_math).unwrap(), Format::Tikz)).unwrap();
    text.lines().filter(|line| !line.starts_with('%')).collect()
}

#[test]
fn math_looks_alike_in_every_format_and_unlike_its_source() {
    let caption = r"So $\frac{4^k - 1}{3} \le \sqrt{\alpha_1}$ holds";
    let picture = captioned(caption, true).unwrap();
    let png = Pixels::png(&bytes(&picture, Format::Png));
    let pdf = Pixels::pdf(&bytes(&picture, Format::Pdf), 1.0).remove(0);
    let svg = Pixels::svg(&bytes(&picture, Format::Svg), 0.75);
    let ink = |pixels: &Pixels| {
        let text = pixels.part(0, 400, 400, png.size().1 - 402);
        text.0.pixels().map(|pixel| f64::from(255 - pixel[0])).sum::<f64>()
    };
    for other in [pdf, svg] {
        assert_eq!(png.share_unlike_from_afar(&other, 4, 70), 0.0);
        assert!((ink(&other) / ink(&png) - 1.0).abs() < 0.06);
    }
    assert_ne!(captioned(caption, false).unwrap().pixel_size(), picture.pixel_size());
}

#[test]
fn tikz_keeps_math_as_math_and_other_text_literal() {
    assert!(tikz(r"$2^{k}$ & \$5", true).contains(r"{$2^{k}${}\ \& {\char36}5}"));
    assert!(!tikz("$2^k$", false).contains("$2"));
    // A formula is never broken, however narrow the page.
    let long = "a + b + c + d + e + f + g + h";
    assert!(tikz(&format!("Some words before ${long}$"), true).contains(long));
}

#[test]
fn nothing_but_math_reaches_tex() {
    for (source, cause) in [
        (r"$\input{x}$", r"`\input` is no symbol"),
        (r"$\write18{x}$", r"`\write`"),
        (r"$\def\a{\input{x}}$", r"`\def`"),
        (r"$\text{\input{x}}$", r"`\input`"),
        (r"$\href{x}{y}$", r"`\href`"),
        (r"$\csname input\endcsname$", r"`\csname`"),
        (r"$\begin{document}$", "choose from matrix"),
        (r"$\begin{alignat}{999999999}a\end{alignat}$", "choose from matrix"),
        (r"$\begin{dcases}a\end{dcases}$", "choose from matrix"),
        (r"$a \gt b$", r"LaTeX has no `\gt`"),
        (r"$a \tims b$", r"the nearest is `\times`"),
        ("$\u{c}rac12$", "single quotes"),
        (r"$^^5cinput x$", "`^^`"),
        (r"$x % \input{x}$", "bare `%`"),
        (r"$x}$", "correct the TeX"),
        (r"$\frac{1$", "correct the TeX"),
        ("$a \times b$", "single quotes"),
        ("$$x$$", "empty"),
        ("costs $5", r"write `\$`"),
        ("$☃$", "outside the dollar signs"),
        (&format!("${}x{}$", "{".repeat(900), "}".repeat(900)), "correct the TeX"),
    ] {
        let error = captioned(source, true).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Invalid && error.to_string().contains(cause),
            "{source}: {error}"
        );
    }
    let dir = Dir::new();
    dir.run(r"render -k 1 --math --title $\input{x}$ -o a.tex").ends(2, &["--title"]);
    assert!(dir.names("").is_empty());
}

#[test]
fn math_without_a_formula_gets_a_warning() {
    let picture =
        Picture::new(Board::new(1, Cell::new(0, 0)).unwrap(), &Options::new().math(true)).unwrap();
    assert!(picture.warnings(Format::Png).unwrap()[0].to_string().contains("`math` has no effect"));
}

#[test]
fn what_looks_like_math_gets_a_note_and_prices_none() {
    for (caption, is_noted) in [("$2^k$ cells", true), ("$n$", true), ("$5 or $6", false)] {
        let board = Board::new(1, Cell::new(0, 0)).unwrap();
        let picture = Picture::new(board, &Options::new().caption(caption)).unwrap();
        assert_eq!(
            picture.notes().iter().any(|note| note.to_string().contains("`math = true`")),
            is_noted,
            "{caption}"
        );
    }
}

#[test]
fn what_would_stop_latex_is_refused() {
    let matrix = format!(r"\begin{{pmatrix}}{}1\end{{pmatrix}}", "1&".repeat(10));
    for (source, cause) in [
        (matrix.as_str(), "10 columns"),
        (r"\begin{array}{c:c}a&b\end{array}", "no columns `c:c`"),
        (r"\begin{cases}a&b&c\end{cases}", "2 columns"),
        (r"\begin{gathered}a&b\end{gathered}", "1 column"),
        (r"x_\dots", "needs braces"),
        (r"2^\binom42", "needs braces"),
        (r"x^\cong", "needs braces"),
        (r"\hat\mathbf x", "Unexpected end of input in a macro argument"),
        (r"a\limits_b", "no operator"),
    ] {
        let error = captioned(&format!("${source}$"), true).unwrap_err();
        assert!(error.to_string().contains(cause), "{source}: {error}");
    }
}
