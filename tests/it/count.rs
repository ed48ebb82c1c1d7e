//! The command `count`, and its heat map.

use crate::common::pixels::lab;
use crate::common::{Dir, Grid, Pixels};

#[test]
fn it_prints_only_the_number_or_the_matrix() {
    let dir = Dir::new();
    let run = dir.run("count --board 12x12").ok();
    assert_eq!((run.text().as_str(), run.stderr.as_str()), ("2033502499954\n", ""));
    assert_eq!(dir.run("count -k 3").ends(0, &["--defect 0,0"]).text(), "30355\n");
    assert_eq!(dir.run("count --board 3x5").ok().text(), "0\n");
    let matrix = dir.run("count --board 5x5 --each-defect").ok().text();
    assert_eq!(
        matrix.lines().take(3).collect::<Vec<_>>(),
        [" 8  0 16  0  8", " 0  0  0  0  0", "16  0 32  0 16"]
    );
    dir.write("r.txt", "##.\n###\n.##\n");
    dir.run("count --region r.txt --each-defect -o a.csv").ok();
    assert_eq!(dir.text("a.csv"), "1,1,.\n1,1,1\n.,1,1\n");
    let json = dir.run("count --region r.txt --each-defect --format json").ok().stdout;
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&json).unwrap(),
        serde_json::json!([[1, 1, null], [1, 1, 1], [null, 1, 1]])
    );
    assert_ne!(
        dir.run("count --board disk:8 --hole auto").ends(0, &["leaves out 1 cell"]).text(),
        "0\n"
    );
}

#[test]
fn what_does_not_go_with_a_count_is_refused() {
    let dir = Dir::new();
    dir.write("r.txt", "##\n##\n");
    for (line, phrase) in [
        ("-k 3 -o a.png", "--each-defect"),
        ("-k 3 --each-defect --defect 1,1", "--hole"),
        ("-k 3 --each-defect --hole auto", "name the holes"),
        ("-k 3 --tiling 4", "about all"),
        ("-k 20", "smaller k"),
        ("-k 3 --tiles t", "choices: l, i, domino, monomino"),
        ("-k 3 -o a.doc", "unknown extension"),
        ("-k 3 --each-defect --style line -o a.png", "heat map"),
        ("-k 3 --each-defect --scheme nested -o a.png", "heat map"),
        ("--region r.txt -o r.txt", "is an input"),
    ] {
        dir.run(&format!("count {line}")).ends(2, &[phrase]);
    }
    assert_eq!(dir.names(""), ["r.txt"]);
    dir.run("count --board 6x6 --title A").ends(0, &["--title has no effect"]);
    dir.run("count -k 2 --each-defect --axes").ends(0, &["for the heat map, add -o"]);
}

#[test]
fn a_greater_count_is_darker_and_each_cell_shows_its_own() {
    let dir = Dir::new();
    let text = dir.run("count -k 3 --each-defect").ok().text();
    let counts: Vec<u64> = text.split_whitespace().map(|count| count.parse().unwrap()).collect();
    let line = "count -k 3 --each-defect --cell 60 --margin 0";
    assert_eq!(dir.run(&format!("{line} --labels none -o a.png")).ok().stderr, "");
    let (pixels, grid) = (Pixels::png(&dir.read("a.png")), Grid { x: 0.0, y: 0.0, cell: 60.0 });
    let lightness = |index: usize| lab(pixels.cell(grid, index / 8, index % 8)).l;
    for (a, b) in (0..64).flat_map(|a| (0..64).map(move |b| (a, b))) {
        assert!(counts[a] != counts[b] || lightness(a) == lightness(b));
        assert!(counts[a] < counts[b] + 1000 || lightness(a) < lightness(b));
    }
    dir.run(&format!("{line} -o a.svg")).ok();
    let svg = dir.text("a.svg");
    let tree = resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
    let texts: Vec<&str> = tree
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .collect();
    assert!(texts[..64].iter().copied().eq(text.split_whitespace()));
    assert_eq!(texts[64..], ["Tilings", "5853", "14020", "22187", "30355"]);
}

#[test]
fn the_legend_can_be_turned_off() {
    let dir = Dir::new();
    for (options, has_legend) in [("", true), ("--legend=false", false)] {
        dir.run(&format!("count -k 3 --each-defect {options} -o a.svg")).ok();
        assert_eq!(dir.text("a.svg").contains(">14020<"), has_legend, "{options}");
    }
}

#[test]
fn a_legend_of_two_lines_keeps_its_scale_on_one() {
    let dir = Dir::new();
    dir.run("count -k 3 --each-defect --width 8cm --font-size 11pt -o a.svg").ok();
    let svg = dir.text("a.svg");
    let line_of = |entry: &str| {
        let start = &svg[..svg.rfind(&format!(">{entry}<")).unwrap()];
        start.rsplit(" y=\"").next().unwrap().split('"').next().unwrap().parse::<f64>().unwrap()
    };
    let [heading, first, last] = ["Tilings", "5853", "30355"].map(line_of);
    assert!(heading < first && first == last, "{heading} {first} {last}");
}

#[test]
fn counts_that_are_all_zero_for_the_area_come_with_the_reason() {
    let dir = Dir::new();
    for output in ["", "-o a.png"] {
        dir.run(&format!("count --board 6x6 --each-defect {output}")).ends(0, &["leaves 35 cells"]);
        assert_eq!(dir.run(&format!("count --board 5x5 --each-defect {output}")).ok().stderr, "");
    }
}

#[test]
fn a_long_heading_of_the_legend_stays_on_the_page() {
    let dir = Dir::new();
    dir.run("count --board 7x7 --each-defect --fault-free --unique --template paper --width 40mm --margin 1mm -o a.png").ok();
    let pixels = Pixels::png(&dir.read("a.png"));
    let (width, height) = pixels.size();
    for x in [0, width - 4] {
        assert_eq!(pixels.part(x, 0, 4, height).colors().len(), 1);
    }
}

#[test]
fn long_counts_are_rounded_and_those_without_room_are_left_out() {
    let dir = Dir::new();
    dir.run("count --board 13x13 --each-defect -o a.svg").ok();
    let corner = dir.run("count --board 13x13").ok().text();
    let raised: String = (corner.trim().len() - 3)
        .to_string()
        .chars()
        .map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize - 48).unwrap())
        .collect();
    let rounded = (corner[..4].parse::<u32>().unwrap() + 5) / 10;
    assert!(
        dir.text("a.svg").contains(&raised) && dir.text("a.svg").contains(&format!(">{rounded}<"))
    );
    let run = dir.run("count --board 13x13 --each-defect --cell 8 -o b.svg").ok();
    assert!(!run.stderr.contains("warning"), "{}", run.stderr);
    assert!(dir.text("b.svg").matches("<text").count() < 10);
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_a_count_and_leaves_no_file() {
    let dir = Dir::new();
    let run =
        dir.shell(r#"(sleep 0.5; kill -TERM $$) & exec "$TRIOMINO" count --board 21x900 -o a.txt"#);
    run.ends(130, &[]);
    assert!(dir.names("").is_empty());
}
