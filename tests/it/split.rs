//! A large page on small sheets.

use crate::common::{Dir, Pixels};

#[test]
fn the_sheets_are_the_fewest_and_hold_the_picture_once() {
    let dir = Dir::new();
    // A4 shows 186 x 273 mm.
    for (page, sheets) in [
        ("a0", "25 of 210 x 297 mm"),
        ("a0 --landscape", "25 of 297 x 210 mm"),
        ("372x273mm --overlap 0", "2 of 210 x 297 mm"),
        ("362x273mm", "2 of 210 x 297 mm"),
        ("363x273mm", "3 of 210 x 297 mm"),
        ("a6", "1 of 210 x 297 mm"),
        ("6000x200mm", "35 of 210 x 297 mm"),
    ] {
        let report =
            dir.run(&format!("render -k 3 --split-onto a4 --dry-run --paper {page}")).ok().text();
        assert!(report.contains(sheets), "{page}: {report}");
    }
    let line = "render -k 8 --scheme shuffle --paper a0";
    dir.run(&format!("{line} -o whole.pdf")).ok();
    dir.run(&format!("{line} --split-onto a4 -o split.pdf")).ok();
    assert!(dir.read("split.pdf").len() < dir.read("whole.pdf").len() + 60_000);
}

#[test]
fn a_sheet_shows_its_part_at_true_size_inside_the_margins() {
    let dir = Dir::new();
    let line = "render -k 4 --paper 300x300mm --layout full";
    dir.run(&format!("{line} -o whole.pdf")).ok();
    dir.run(&format!("{line} --bleed 3mm --split-onto a4 -o split.pdf"))
        .ends(0, &["--bleed has no effect"]);
    dir.run(&format!("{line} --split-onto a4 -o split.pdf")).ok();
    // Two pixels a millimeter.
    let [whole, sheets] = ["whole.pdf", "split.pdf"]
        .map(|name| Pixels::pdf(&dir.read(name), 2.0 * 25.4 / 72.0 + 1e-5));
    assert_eq!(sheets.len(), 5);
    let last = sheets[4].part(24, 24, 248, 74);
    assert_eq!(last.share_unlike(&whole[0].part(352, 526, 248, 74), 40), 0.0);
    for sheet in sheets {
        for edge in [
            sheet.part(0, 0, 420, 13),
            sheet.part(0, 0, 13, 594),
            sheet.part(407, 0, 13, 594),
            sheet.part(0, 581, 420, 13),
        ] {
            assert!(edge.colors().iter().all(|color| color[3] == 0));
        }
    }
}
