//! Contact sheets: packing, pages and captions.

use resvg::usvg::roxmltree::Document;
use triomino::{ContactSheet, Format, Gallery, WarningKind};

use crate::common::{Dir, Grid, Pixels, textbook};
use crate::{bytes, options};

/// The texts of an SVG, in their order.
pub fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts
        .map(|text| {
            text.descendants()
                .filter(|node| node.is_text())
                .filter_map(|node| node.text())
                .collect()
        })
        .collect()
}

/// The share of the page that is not white.
fn inked(page: &Pixels) -> f64 {
    let (width, height) = page.size();
    let points = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    points.filter(|&(x, y)| page.at(x, y)[..3] != [255; 3]).count() as f64
        / f64::from(width * height)
}

#[test]
fn a_packed_sheet_fills_its_page_either_way_up() {
    for paper in ["paper=420x594px", "paper=594x420px"] {
        let gallery = Gallery::new(3, &options(&format!("{paper} title=Boards"))).sample(24);
        let page = Pixels::png(&bytes(
            &gallery.sheet(&triomino::ContactSheet::new()).unwrap(),
            Format::Png,
        ));
        // In five columns and five rows, the boards would cover under 0.45.
        assert!(inked(&page) > 0.52, "{paper}: {}", inked(&page));
    }
}

#[test]
fn pages_have_their_boards_in_order_and_at_one_size() {
    let gallery = Gallery::new(2, &options("cell=12 margin=0 border=0"));
    let picture = gallery.sheet(&ContactSheet::new().per_page(6)).unwrap();
    let pages = Pixels::pdf(&bytes(&picture, Format::Pdf), 4.0 / 3.0 + 1e-6);
    assert_eq!(pages.len(), 3);
    assert!(pages.iter().all(|page| page.size() == pages[0].size()));
    for index in 0..16 {
        let place = index % 6;
        let grid =
            Grid { x: f64::from(54 * (place % 3)), y: f64::from(54 * (place / 3)), cell: 12.0 };
        let expected = textbook(2, (index / 4, index % 4));
        pages[index as usize / 6].assert_shows(&expected, grid, false, "page");
    }
    assert_eq!(pages[2].part(54, 54, 100, 48).colors().len(), 1);
    assert!(picture.description().ends_with("Page 3 of 3."));
}

#[test]
fn captions_name_the_defects_in_words_or_in_short_or_are_left_out_with_a_warning() {
    let sheet = |words: &str| {
        Gallery::new(1, &options(words)).sheet(&ContactSheet::new().board_captions(true)).unwrap()
    };
    let captions =
        |words: &str| texts(&String::from_utf8(bytes(&sheet(words), Format::Svg)).unwrap());
    assert_eq!(
        captions("cell=80 one-based"),
        ["row 1, column 1", "row 1, column 2", "row 2, column 1", "row 2, column 2"]
    );
    assert_eq!(captions("cell=12"), ["0,0", "0,1", "1,0", "1,1"]);
    assert!(captions("cell=3").is_empty());
    assert_eq!(sheet("cell=3").warnings(Format::Svg).unwrap()[0].kind(), WarningKind::LeftOut);
}

#[test]
fn a_handout_keeps_its_margins_in_every_layout() {
    for layout in ["figure", "poster", "centered"] {
        let options = options(&format!("paper=300x420px margin=20 title=Boards layout={layout}"));
        let handout = ContactSheet::new().per_page(16).board_captions(true);
        let sheet = Gallery::new(2, &options).sheet(&handout).unwrap();
        let page = Pixels::png(&bytes(&sheet, Format::Png));
        for edge in
            [page.part(0, 0, 300, 18), page.part(0, 402, 300, 18), page.part(282, 0, 18, 420)]
        {
            assert_eq!(edge.colors().len(), 1, "{layout}");
        }
    }
}

#[test]
fn what_a_sheet_cannot_be_is_refused() {
    let dir = Dir::new();
    for (line, phrase) in [
        ("-k 2 --per-page 4 -o g", "--sheet"),
        ("-k 2 --board-captions -o g", "--sheet"),
        ("-k 2 --per-page 0 --sheet a.pdf", "at least 1"),
        ("-k 2 --per-page 4 --sheet a.png", "--per-page"),
        ("-k 2 --per-page 1 --layout full --sheet a.pdf", "another layout"),
        ("-k 7 --per-page 1 --sheet a.pdf", "--per-page 4 or more"),
        ("-k 5 --per-page 9 --labels number --sheet a.pdf", "262,144"),
        ("--board 70x70 --sheet a.png", "16,777,216"),
    ] {
        dir.run(&format!("gallery {line}")).ends(2, &[phrase]);
    }
    assert!(dir.names("").is_empty());
}
