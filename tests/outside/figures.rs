//! The sample figures in every format, and in a paper.

use crate::common::{Dir, Pixels, sample_figures};
use crate::latex::compile;
use crate::postscript::ghostscript;

#[test]
fn each_sample_looks_the_same_in_every_format() {
    let dir = Dir::new();
    for (name, path) in sample_figures() {
        for format in ["png", "pdf", "svg", "eps", "tex"] {
            // TikZ leaves text to the document's font, and librsvg to an installed one.
            let more = match format {
                "tex" => "--standalone --text-as-paths",
                "svg" => "--text-as-paths",
                _ => "",
            };
            dir.run(&format!("figure '{path}' --dpi 200 {more} -o a.{format}")).ok();
        }
        dir.tool("mutool draw -q -r 200 -o pdf.png a.pdf");
        // A figure for a document leaves the paper to its page.
        dir.tool("rsvg-convert -b white --dpi-x 200 --dpi-y 200 a.svg -o svg.png");
        compile(&dir, "a.tex");
        dir.tool("mutool draw -q -r 200 -o tex.png a.pdf");
        let png = Pixels::png(&dir.read("a.png"));
        let others = ["pdf", "svg", "tex"]
            .map(|format| (format, Pixels::png(&dir.read(&format!("{format}.png")))));
        for (format, pixels) in others.into_iter().chain([("eps", ghostscript(&dir, "a.eps", 200))])
        {
            let share = png.share_unlike_from_afar(&pixels, 10, 50);
            assert!(share < 0.002, "{name}.{format}: {share}");
        }
    }
}

#[test]
fn a_two_column_article_sets_every_sample_without_a_warning() {
    let dir = Dir::new();
    let mut body = String::new();
    for (name, path) in sample_figures() {
        let is_wide = std::fs::read_to_string(&path).unwrap().contains("width = \"181mm\"");
        let environment = if is_wide { "figure*" } else { "figure" };
        for (format, command) in [("pdf", "includegraphics"), ("tex", "input")] {
            dir.run(&format!("figure '{path}' -o {name}.{format}")).ok();
            body += &format!(
                "\\begin{{{environment}}}[tp]\\centering\\{command}{{{name}.{format}}}\\caption{{The sample {name}, from a .{format} file.}}\\end{{{environment}}}\n\\prose\\prose\n\n"
            );
        }
    }
    dir.write("article.tex", include_str!("article.tex").replace("FIGURES", &body));
    let log = compile(&dir, "article.tex").replace('\n', "");
    std::fs::copy(dir.path("article.pdf"), concat!(env!("CARGO_TARGET_TMPDIR"), "/article.pdf"))
        .unwrap();
    assert!(!log.contains("Overfull") && !log.to_lowercase().contains("warning"), "{log}");
    assert!(!dir.tool("pdffonts article.pdf").text().contains("Type 3"));
    assert_eq!(dir.tool("pdftotext article.pdf -").text().matches("Sixteen Ls").count(), 2);
}

#[test]
fn an_author_draws_on_top_by_named_coordinates() {
    let dir = Dir::new();
    dir.write(
        "f.toml",
        "k = 2\ncell = 20\ndpi = 72\nmargin = 10\ngap = 20\npanel = [{}, {coordinates = 'chess'}]",
    );
    dir.run("figure f.toml --standalone -o f.tex").ok();
    let places = [
        ("(cell-1-2)", (60, 40)),
        ("(corner-4-0)", (10, 90)),
        ("(piece-1)", (60, 60)),
        ("(board.north)", (50, 10)),
        ("(panel2-cell-a1)", (120, 80)),
        ("[on panel2-board] (3,0.5)", (170, 20)),
    ];
    let dots: String = places
        .iter()
        .map(|(place, _)| format!("\\fill{place} [red] circle[radius=3bp];"))
        .collect();
    dir.write("a.tex", format!("\\def\\triominoOverlay{{{dots}}}\\input{{f}}"));
    compile(&dir, "a.tex");
    let [_, pixels] = crate::viewers::rendered(&dir, 72);
    for (place, (x, y)) in places {
        assert_eq!(
            [pixels.at(x - 1, y - 1), pixels.at(x + 1, y + 1)],
            [[255, 0, 0, 255]; 2],
            "{place}"
        );
    }
}

#[test]
fn latex_knows_every_command_that_math_may_use() {
    let source = include_str!("../../src/text/math/commands.rs");
    let list = source.split_once("COMMANDS: &str = \"").unwrap().1.split_once('"').unwrap().0;
    let checks: String = list
        .split([' ', '\\', '\n'])
        .filter(|name| !name.is_empty())
        .map(|name| format!("\\ifdefined\\{name}\\else\\errmessage{{{name}}}\\fi\n"))
        .collect();
    let dir = Dir::new();
    dir.run(r"render -k 1 --math --width 120mm --caption '$\binom{n}{2} \in \mathbb{N}$, $\begin{pmatrix} a & b \\ c & d \end{pmatrix}$ and $x \pmod 3$' --standalone -o f.tex").ok();
    dir.write(
        "a.tex",
        dir.text("f.tex").replace("\\end{document}", &format!("{checks}\\end{{document}}")),
    );
    compile(&dir, "a.tex");
    assert!(dir.tool("pdffonts a.pdf").text().contains("MSBM"));
}
