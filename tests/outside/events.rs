//! One template as a whole family, read back by ZBar, poppler and qpdf; and its fields in the explorer.

use crate::common::{Dir, Pixels};
use crate::visitor::Visitor;

const ADDRESS: &str = "https://example.org/order";

/// The sample's template and its logos, with a real press.
fn with_template() -> Dir {
    let dir = Dir::new();
    let sample = |name: &str| {
        std::fs::read(format!("{}/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    for name in ["logo.svg", "event/partner-1.svg", "event/partner-2.svg", "event/partner-3.svg"] {
        dir.write(name, sample(name));
    }
    dir.write(
        "event/event.toml",
        [sample("event/event.toml"), b"cmyk = 'press.icc'\n".to_vec()].concat(),
    );
    std::fs::copy(
        dir.tool("kpsewhich FOGRA39L_coated.icc").text().trim(),
        dir.path("event/press.icc"),
    )
    .unwrap();
    dir
}

fn scanned(dir: &Dir, file: &str) -> String {
    dir.tool(&format!("zbarimg -q --raw --nodbus -Sdisable -Sqrcode.enable {file}"))
        .text()
        .trim()
        .to_owned()
}

#[test]
fn one_template_gives_a_press_poster_and_four_screens_whose_codes_scan() {
    let dir = with_template();
    let render = |paper: &str, file: &str| {
        dir.run(&format!("render -k 8 --template event/event.toml --paper {paper} -o {file}")).ok();
    };
    render("a1", "a1.pdf");
    dir.tool("qpdf --check a1.pdf");
    let info = dir.tool("pdfinfo -box a1.pdf").text();
    let trim = info.lines().find(|line| line.starts_with("TrimBox")).unwrap();
    assert_eq!(
        trim.split_whitespace().collect::<Vec<_>>(),
        ["TrimBox:", "8.50", "8.50", "1692.28", "2392.44"]
    );
    let pdf = String::from_utf8_lossy(&dir.read("a1.pdf")).into_owned();
    assert!(pdf.contains("PDF/X-4") && !pdf.contains("/Annots"));
    let text = dir.tool("pdftotext a1.pdf -").text();
    for phrase in
        ["repetition", "14–16 June", "Main Hall", "Counting by transfer", "example.org/order"]
    {
        assert!(text.contains(phrase), "{text}");
    }
    dir.tool("pdftoppm -r 60 -png -singlefile a1.pdf a1");
    assert_eq!(scanned(&dir, "a1.png"), ADDRESS);

    for (paper, size) in [
        ("square", (1080, 1080)),
        ("story", (1080, 1920)),
        ("banner", (1500, 500)),
        ("slide", (1920, 1080)),
    ] {
        render(paper, "screen.png");
        assert_eq!(Pixels::png(&dir.read("screen.png")).size(), size);
        assert_eq!(scanned(&dir, "screen.png"), ADDRESS, "{paper}");
    }
    render("slide", "slide.pdf");
    assert!(dir.tool("pdfinfo -url slide.pdf").text().contains(ADDRESS));
}

/// The art must have nothing that a reader takes for part of a code.
#[test]
fn the_code_is_found_on_the_whole_page_of_each_template() {
    let dir = Dir::new();
    for template in ["event", "event-dark"] {
        for paper in ["a2", "square", "story", "slide", "banner"] {
            dir.run(&format!("render -k 8 --template {template} --paper {paper} --date June --link {ADDRESS} --qr -o a.pdf")).ok();
            dir.tool("pdftoppm -r 96 -png -singlefile a.pdf a");
            assert_eq!(scanned(&dir, "a.png"), ADDRESS, "{template} on {paper}");
        }
    }
}

#[test]
fn a_long_address_scans_in_every_layout_and_vector_format() {
    let dir = Dir::new();
    let address = format!("{ADDRESS}?from=poster&day=14&room=main-hall&code=0123456789abcdef");
    for (layout, format, rasterize) in [
        ("figure", "eps", "gs -q -dSAFER -dEPSCrop -r200 -sDEVICE=png16m -o a.png a.eps"),
        ("centered", "svg", "rsvg-convert -d 200 -p 200 a.svg -o a.png"),
        ("poster", "pdf", "mutool draw -q -r 200 -o a.png a.pdf"),
        ("full", "pdf", "pdftoppm -r 200 -png -singlefile a.pdf a"),
    ] {
        let page = "--paper a6 --background #101020 --title T";
        dir.run(&format!(
            "render -k 4 {page} --layout {layout} --link '{address}' --qr -o a.{format}"
        ))
        .ok();
        dir.tool(rasterize);
        assert_eq!(scanned(&dir, "a.png"), address, "{layout}");
    }
}

#[test]
fn the_explorer_has_fields_for_a_whole_event() {
    let mut visitor = Visitor::new(1400, 900);
    let _explorer = visitor.explore("-k 7 --template event --paper square");
    for name in ["host.svg", "a.svg", "b.svg"] {
        visitor.dir.write(name, include_str!("../../samples/logo.svg"));
    }
    visitor.replace_text("#field-date", "14 June");
    visitor.replace_text("#field-place", "Main Hall");
    visitor.replace_text("#field-section", "Talks\nOne\n\nFilms");
    visitor.replace_text("#field-link", "example.org/order");
    visitor.click("#field-qr");
    visitor.drops("#stage", &["host.svg", "a.svg"]);
    visitor.has_command("--logo host.svg --logo a.svg");
    visitor.picks("logo][data-adds", "b.svg");
    visitor.has_command("--logo host.svg --logo a.svg --logo b.svg");
    visitor.has_command("--date '14 June' --place 'Main Hall'");
    visitor.has_command("One' --section Films --link example.org/order --qr");
    let saved = visitor.saves_what_the_command_makes("tiling.png");
    visitor.dir.write("saved.png", saved);
    assert_eq!(scanned(&visitor.dir, "saved.png"), ADDRESS);
    visitor.browser.screenshot("explorer-event");
    visitor.picks("logo", "b.svg");
    visitor.has_command("--qr --logo b.svg -o");
    visitor.assert_clean();
}
