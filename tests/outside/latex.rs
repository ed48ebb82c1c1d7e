//! Figures in real LaTeX documents.

use crate::common::{CAPTION, Dir, Grid, Pixels, textbook};
use crate::viewers::rendered;

pub fn compile(dir: &Dir, name: &str) -> String {
    dir.tool(&format!("pdflatex -interaction=nonstopmode -halt-on-error {name}")).text()
}

#[test]
fn a_paper_compiles_with_the_pdf_the_png_and_the_tikz() {
    let dir = Dir::new();
    for format in ["pdf", "png", "tex"] {
        dir.run(&format!("render -k 3 --defect 1,6 --template paper --width 80mm --labels number --axes --caption '{CAPTION}' -o board.{format}")).ok();
    }
    dir.run("steps -k 3 --defect 1,6 --template paper --width 165mm -o proof.pdf").ok();
    dir.write("paper.tex", include_str!("paper.tex"));
    let log = compile(&dir, "paper.tex").replace('\n', "");
    assert!(
        log.contains("(PNG copy)")
            && !log.contains("Overfull")
            && !log.to_lowercase().contains("warning"),
        "{log}"
    );
    dir.tool("qpdf --check paper.pdf");
    let text = dir.tool("pdftotext paper.pdf -").text();
    assert_eq!(text.matches(CAPTION).count(), 2, "{text}");
    assert!(!dir.tool("pdffonts paper.pdf").text().contains("Type 3"));
}

#[test]
fn all_ascii_comes_out_literally() {
    let dir = Dir::new();
    let caption =
        r#"a#b $c$ d%e f&g h_i {j} k~l m^n \o <p> q|r "s" t--u v---w x!y z?a b,,c <<d>> @e*"#;
    dir.run(&format!("render -k 0 --width 200mm --caption '{caption}' -o figure.tex")).ok();
    for packages in ["", "\\usepackage[T1]{fontenc}\\usepackage{lmodern}"] {
        dir.write("a.tex", format!("\\documentclass{{article}}{packages}\\usepackage[paperwidth=25cm,margin=1cm]{{geometry}}\\usepackage{{tikz}}\\begin{{document}}\\input{{figure}}\\end{{document}}"));
        compile(&dir, "a.tex");
        let text = dir.tool("pdftotext a.pdf -").text();
        assert!(text.replace(' ', "").contains(&caption.replace(' ', "")), "{text}");
    }
}

#[test]
fn tikz_at_its_limit_compiles_with_default_memory_and_shows_the_tiling() {
    let dir = Dir::new();
    let line = "render -k 6 --defect 40,9 --scheme nested --width 16in --margin 0.8in --standalone -o a.tex";
    // The most that the limits allow: every label, and nearly a thousand characters as outlines.
    let most = format!("--labels number --outlines --axes --caption '{}'", "Ωμέγα@8&ξ ".repeat(99));
    for extra in [most.as_str(), ""] {
        dir.run(&format!("{line} {extra}")).ends(0, &[]);
        compile(&dir, "a.tex");
    }
    let info = dir.tool("pdfinfo a.pdf").text();
    assert!(info.contains("Pages:           1\n") && info.contains("1152 x 1152 pts"), "{info}");
    for pixels in rendered(&dir, 60) {
        pixels.assert_shows(&textbook(6, (40, 9)), Grid::within(&pixels, 64, 0.05), false, "tikz");
    }
}

#[test]
fn tikz_shows_the_same_page_as_png() {
    let dir = Dir::new();
    for format in ["tex", "png"] {
        dir.run(&format!("render -k 31 --crop 7,9,20,30 --defect 12,20 --cell 20 --border 2 --margin 10 --dpi 72 --outlines --locate --standalone -o a.{format}")).ok();
    }
    compile(&dir, "a.tex");
    let [_, mupdf] = rendered(&dir, 72);
    assert!(mupdf.part(0, 0, 620, 420).share_unlike(&Pixels::png(&dir.read("a.png")), 60) < 0.002);
}

#[test]
fn tikz_compiles_under_the_active_characters_of_any_language() {
    let dir = Dir::new();
    dir.run("render -k 2 --template paper --facts --outlines --caption 'a-b: \"c\"; d! e? <f> x=1.5' -o figure.tex").ok();
    for language in ["czech", "slovak", "french", "turkish", "spanish", "dutch"] {
        dir.write("a.tex", format!("\\documentclass{{article}}\\usepackage[T1]{{fontenc}}\\usepackage{{lmodern}}\\usepackage[{language}]{{babel}}\\usepackage{{tikz}}\\begin{{document}}\\input{{figure}}\\end{{document}}"));
        compile(&dir, "a.tex");
        let text = dir.tool("pdftotext a.pdf -").text().replace(' ', "");
        assert!(
            text.contains("a-b:\"c\";d!e?<f>x=1.5") && text.contains("Defect:row0"),
            "{language}: {text}"
        );
    }
}

#[test]
fn journal_templates_fit_their_columns_and_posters_need_no_newer_pdf() {
    let dir = Dir::new();
    dir.run("render -k 2 --paper 4x4cm -o poster.pdf").ok();
    for (template, class) in [("ieee", "[journal]{IEEEtran}"), ("elsevier", "[5p]{elsarticle}")] {
        dir.run(&format!("render -k 2 --template {template} -o board.pdf")).ok();
        dir.write("a.tex", format!("\\documentclass{class}\\usepackage{{lmodern,graphicx}}\\begin{{document}}\\twocolumn\\noindent\\includegraphics{{board.pdf}}\\par\\includegraphics{{poster.pdf}}\\end{{document}}"));
        let log = compile(&dir, "a.tex").replace('\n', "");
        assert!(!log.contains("Overfull") && !log.contains("PDF inclusion"), "{log}");
    }
}

#[test]
fn intricate_glyphs_count_by_their_curves() {
    let dir = Dir::new();
    let line = |count| {
        format!(
            "render -k 6 --width 16in --labels number --outlines --axes --standalone --caption '{}' -o a.tex",
            "❄".repeat(count)
        )
    };
    let most = (1..100)
        .map(|tens| 10 * tens)
        .take_while(|&count| dir.run(&format!("{} --dry-run", line(count))).status == Some(0))
        .last()
        .unwrap();
    dir.run(&line(most + 10)).ends(2, &["TeX's memory"]);
    dir.run(&line(most)).ok();
    compile(&dir, "a.tex");
}

#[test]
fn tikz_draws_each_style_and_a_logo_as_png_does() {
    let dir = Dir::new();
    dir.write("logo.svg", include_str!("../../samples/logo.svg"));
    for style in ["rounded", "relief", "stripes --graded=1.5"] {
        for format in ["tex", "png"] {
            dir.run(&format!("render -k 4 --defect 5,10 --paper 500x600px --dpi 72 --style {style} --logo logo.svg --standalone -o a.{format}")).ok();
        }
        compile(&dir, "a.tex");
        let [_, mupdf] = rendered(&dir, 72);
        assert!(
            mupdf.part(0, 0, 500, 600).share_unlike(&Pixels::png(&dir.read("a.png")), 80) < 0.002,
            "{style}"
        );
    }
}

#[test]
fn the_formulas_that_are_taken_compile() {
    let dir = Dir::new();
    let matrix = format!(r"\begin{{pmatrix}}{}1\end{{pmatrix}}", "1&".repeat(9));
    let formulas = [
        &matrix,
        r"\ulcorner a\urcorner\llcorner b\lrcorner \hat\imath\jmath\Bbbk\coth x\dotsm\varGamma",
        r"\begin{array}{|c|r}a&b\\c\end{array}\begin{cases}a&b\\c&d\end{cases}",
        r"x_{\dots}2^{\binom42}2^\frac12x_\alpha x_\mathrm{a}\overline\cong",
        r"\sum\limits_a\sum_a\nolimits^b\lim\limits_a\mathop{a}\limits_b\operatorname*{a}\limits_b",
    ];
    let caption = formulas.map(|formula| format!("${formula}$")).join(" ");
    dir.run(&format!(
        "render -k 0 --width 200mm --math --standalone --caption '{caption}' -o a.tex"
    ))
    .ok();
    assert!(formulas.iter().all(|formula| dir.text("a.tex").contains(formula)));
    compile(&dir, "a.tex");
}

#[test]
fn the_manuals_slides_show_their_tint_behind_each_figure() {
    let dir = Dir::new();
    let manual = include_str!("../../docs/figures.md");
    let slides = manual.split("```latex\n").find(|part| part.contains("{beamer}")).unwrap();
    dir.write("a.tex", slides.split("```").next().unwrap());
    dir.write("f.toml", include_str!("../../samples/figures/three-by-six.toml"));
    dir.run("render -k 3 --template paper --width 60mm --labels number --axes -o board.tex").ok();
    dir.run("figure f.toml --pages -o steps.pdf").ok();
    compile(&dir, "a.tex");
    dir.tool("pdftoppm -r 100 -png a.pdf page");
    let pages: Vec<Pixels> =
        (1..=4).map(|page| Pixels::png(&dir.read(&format!("page-{page}.png")))).collect();
    for page in &pages {
        let white = page.0.pixels().filter(|pixel| pixel.0[..3] == [255; 3]).count();
        assert!(page.at(2, 200)[2] < 240 && white < page.0.len() / 400, "{white}");
    }
    assert!(pages[1].0 != pages[2].0 && pages[2].0 != pages[3].0);
}

#[test]
fn tikz_text_has_the_documents_font_unless_sans_serif_is_asked_for() {
    let dir = Dir::new();
    dir.write("a.tex", "\\documentclass{article}\\usepackage{tikz,lmodern}\\pagestyle{empty}\\begin{document}\\input{board}\\end{document}");
    for (options, font) in [
        ("--template paper", "LMRoman"),
        ("--template paper --font sans-serif", "LMSans"),
        ("--template nature", "LMSans"),
    ] {
        dir.run(&format!("render -k 2 {options} --labels number --title A -o board.tex")).ok();
        compile(&dir, "a.tex");
        let fonts = dir.tool("pdffonts a.pdf").text();
        assert!(
            fonts.contains(font) && fonts.lines().skip(2).all(|line| line.contains(font)),
            "{options}: {fonts}"
        );
    }
}
