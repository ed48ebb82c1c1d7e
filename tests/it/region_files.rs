//! Regions as people and programs write them, and the holes that make them tileable.

use triomino::{Control, Region};

use crate::common::{Dir, Rng, sample_input};

fn tiled(file: impl AsRef<[u8]>) -> String {
    Dir::new().pipe("tile --region - --format csv", file.as_ref()).ok().text()
}

fn npy(kind: &str, elements: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': (3, 3), }}");
    [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), elements].concat()
}

#[test]
fn each_usual_symbol_marks_cells() {
    assert_eq!(tiled(sample_input("region-x.txt")), tiled("###\n###\n"));
    let expected = tiled("##.\n###\n.#.\n");
    assert_eq!(tiled(sample_input("region-01.txt")), expected);
    for text in [
        "xx.\nxxx\n.x.\n",
        "XX\nXXX\n X\n",
        "An odd one\noo.\nooo\n.o.\n",
        "* *\n* * *\n  *\n",
        "110\n111\n010\n",
        "[[1, 1, 0], [1, 1, 1], [0, 1, 0]]",
        "[1 1 0; 1 1 1; 0 1 0]",
        "array([[1, 1, 0],\n       [1, 1, 1],\n       [0, 1, 0]], dtype=uint8)\n",
        "255,255,0\n255,255,255\n0,255,0\n",
        "1,1,0E+00\n,,\n1,1,1\n0,1,0\n",
        "3 3\n1 1 0\n1 1 1\n0 1 0\n",
        "1;1;\n1;1;1\n;1;\n",
        "[[1 1 0]\n [1 1 1]\n [0 1 0]]\n",
        "[[1, 1, 0],\n [1, 1, 1],\n [0, 1, 0]]\n",
        "1.0e+00 1.0e+00 0.0e+00\n1.0e+00 1.0e+00 1.0e+00\n0.0e+00 1.0e+00 0.0e+00\n",
        "TRUE,TRUE,FALSE\nTRUE,TRUE,TRUE\nFALSE,TRUE,FALSE\n",
        "# A comment\n##0\n###\n0#0\n",
    ] {
        assert_eq!(tiled(text), expected, "{text}");
    }
    let mask = [1, 1, 0, 1, 1, 1, 0, 1, 0];
    assert_eq!(tiled(npy("|b1", &mask)), expected);
    assert_eq!(tiled(npy("|u1", &mask.map(|bit| 255 * bit))), expected);
    assert_eq!(
        tiled(npy("<f4", mask.map(|bit| f32::from(bit).to_le_bytes()).as_flattened())),
        expected
    );
    for text in ["oo\noX\n", "xx\nxX\n", "11\n1x\n"] {
        assert_eq!(tiled(text), tiled("##\n#X\n"), "{text}");
    }
}

#[test]
fn no_row_is_lost_and_no_symbol_is_guessed() {
    for (file, phrase) in [
        (sample_input("region-comment.txt"), "line 1"),
        ("###\n###\n###\n.## <- the last row\n".into(), "line 4"),
        ("the top: ###\n###\n###\n".into(), "line 1"),
        ("1 1 1 // the top row\n1 1 1\n1 1 1\n".into(), "line 1"),
        ("##o\n###\n".into(), "line 1 has `o` in a region of `#`"),
        ("NaN,1,0\n1,1,1\n0,1,0\n".into(), "line 1"),
        ("110\n111\n10\n".into(), "line 3"),
        ("10 10\n1 1 0\n1 1 1\n0 1 0\n".into(), "line 1"),
        (npy("|u1", &[1, 2, 3, 1, 1, 1, 0, 0, 0]), "only 0 and 1"),
    ] {
        Dir::new().pipe("tile --region -", &file).ends(2, &[phrase]);
    }
}

#[test]
fn an_empty_row_that_splits_a_region_is_named() {
    let dir = Dir::new();
    dir.pipe("tile --region -", b"###\n###\n\n###\n").ends(1, &["row 2 is empty", "line 3"]);
    dir.pipe("tile --region -", b"###\n###\n\n###\n###\n").ends(0, &["line 3 is empty"]);
}

#[test]
fn automatic_holes_are_few_and_only_where_needed() {
    let mut rng = Rng::new(26);
    let mut with_holes = 0;
    for _ in 0..60 {
        // Overlapping disks make necks, tips and islands, as lettering does.
        let disks: Vec<[i64; 3]> =
            (0..7).map(|_| [36, 36, 7].map(|bound| rng.below(bound) as i64 + 1)).collect();
        let is_cell = |row: i64, col: i64| {
            disks.iter().any(|[y, x, r]| (row - y).pow(2) + (col - x).pow(2) <= r * r + 1)
        };
        let text: String = (0..38)
            .flat_map(|row| {
                (0..38).map(move |col| if is_cell(row, col) { '#' } else { '.' }).chain(['\n'])
            })
            .collect();
        let region = Region::read(text.as_bytes()).unwrap();
        let tiling = region
            .clone()
            .with_auto_holes()
            .tile(0, &Control::new())
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        let holes = tiling.holes().count() as u64;
        assert_eq!(3 * tiling.piece_count() + holes, text.matches('#').count() as u64);
        assert!(
            holes <= 14 && tiling.holes().all(|cell| is_cell(cell.row.into(), cell.col.into())),
            "{holes}\n{text}"
        );
        assert_eq!(holes == 0, region.tile(0, &Control::new()).is_ok());
        with_holes += usize::from(holes > 2);
    }
    assert!(with_holes > 10);
}

#[test]
fn hole_auto_is_offered_names_its_cells_and_works_in_a_figure() {
    let dir = Dir::new();
    dir.write("r.txt", "##.##.##.##\n##.##.##.##\n");
    dir.run("tile --region r.txt").ends(1, &["--hole auto"]);
    let matrix =
        dir.run("tile --region r.txt --hole auto").ends(0, &["leaves out 4 cells: 0,0 0,3"]).stdout;
    dir.pipe("check --hole-label 0 --outside-label .", &matrix).ok();
    dir.write("f.toml", "[[panel]]\nregion = \"r.txt\"\nhole = \"auto\"\n");
    for line in ["render --region r.txt --hole auto", "figure f.toml"] {
        dir.run(&format!("{line} -o a.png")).ends(0, &["leaves out 4 cells"]);
    }
    dir.run("render --board 3x3 --hole auto -o a.png").ends(0, &["leaves out 3 cells"]);
    dir.run("render --board 4x4 --defect none --hole auto -o a.png")
        .ends(0, &["leaves out 1 cell"]);
    assert_eq!(dir.run("tile -k 3 --hole auto").ok().stdout, dir.run("tile -k 3").stdout);
    dir.pipe("tile --region - --hole auto", &[b'#'; 90]).ends(1, &["no few cells"]);
}
