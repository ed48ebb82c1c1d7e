//! Bad arguments, limits, and the command's own help.

use crate::common::Dir;

/// A command line, and what its refusal must say.
const REFUSALS: &[(&str, &[&str])] = &[
    ("render -k 32 -o a.png", &["from 0 to 31"]),
    ("render -k -1 -o a.png", &["from 0 to 31"]),
    ("render -k 3 --defect 9,0 -o a.png", &["row 9 is off the 8x8 board; rows run from 0 to 7"]),
    (
        "tile -k 3 --defect 1,0 --one-based",
        &["column 0 is off the 8x8 board; columns run from 1 to 8"],
    ),
    ("render -k 3 --defect -1,2 -o a.png", &["ROW,COL"]),
    ("render -k 3 -o a.jpg", &["unknown extension .jpg", ".png"]),
    ("render -k 3 -o -", &["--format"]),
    ("tile -k 3 -o a.png", &[".csv", "render"]),
    ("render -k 10 --width 500 -o a.png", &["needs at least one", "--cell 1 in place of --width"]),
    ("render -k 12 --width 89mm --dpi 300 -o a.tif", &["needs at least one", "--dpi"]),
    ("render -k 3 --cell 0 -o a.png", &["--cell"]),
    ("render -k 3 --cell -4 -o a.png", &["--cell", "out of range"]),
    ("render -k 3 --width NaN -o a.png", &["--width", "not a length"]),
    ("render -k 3 --margin 3furlong -o a.png", &["unknown unit"]),
    ("render -k 3 --cell 4 --width 9 -o a.png", &["cannot be used with"]),
    ("render -k 3 --scheme nestet -o a.png", &["nearest is `nested`"]),
    ("render -k 3 --palette okabe -o a.png", &["nearest is `okabe-ito`"]),
    ("render -k 3 --palette red,gren,blue -o a.png", &["`gren`", "nearest is `green`"]),
    ("render -k 3 --level 4 -o a.png", &["levels 0 to 3"]),
    ("render -k 3 --crop 4,4,5,2 -o a.png", &["runs off", "4 rows and 4 columns fit"]),
    ("tile -k 3 --crop 0,0,0,2", &["empty"]),
    ("render -k 31 --crop 2147483647,0,4294967295,1 -o a.png", &["runs off"]),
    ("render -k 3 --paper a6 --margin 6cm -o a.pdf", &["leave no room", "52.5 mm"]),
    ("render -k 3 --paper a4 --dpi 0 -o a.png", &["--dpi is 0"]),
    ("steps -k 3 --pages -o a.png", &["one page", ".pdf"]),
    ("gallery -k 3 --format tif -o g", &["png, svg or pdf"]),
    ("gallery -k 3 --shard 0/4 -o g", &["from 1 to N"]),
    ("gallery -k 3 --rows 2-8 -o g", &["row 8 is off"]),
    ("gallery -k 3 --sample 65 -o g", &["64 boards"]),
    ("gallery -k 3 --unique --rows 5-7 -o g", &["no board is selected"]),
    ("gallery -k 3 -o all.pdf", &["--sheet"]),
    ("gallery -k 3 --sheet a.png --format svg", &["extension"]),
    ("render -k 3 --highlight level:2,3 -o a.png", &["`level:` before each level"]),
    (
        "render -k 3 --font NoSuchFont -o a.png",
        &["no installed TrueType or OpenType font called `NoSuchFont`"],
    ),
    ("render -k 3 --defect j1 -o a.png", &["j1 is off the 8x8 board", "a1 to h8"]),
    ("render -o a.png", &["-k"]),
    ("render -k 3 --vary scheme -o a.png", &["KEY=VALUE"]),
    ("render -k 3 --vary shceme=all -o a.png", &["nearest is `scheme`"]),
    ("render -k 3 --vary title=a -o a.png", &["whole page"]),
    ("render -k 3 --vary border=all -o a.png", &["no list of choices"]),
    ("render -k 3 --vary k=2 -o a.png", &["named twice"]),
    ("render --vary style=all -o a.png", &["no board is named"]),
    ("render -k 3 --style line --vary style=hatch -o a.png", &["--style fixes it"]),
    ("render -k 31 --vary defect=all -o a.png", &["256", "`gallery` with --sheet"]),
    ("render --vary k=1 --vary k=3 --defect 5,5 -o a.png", &["k\u{a0}=\u{a0}1", "row 5 is off"]),
    ("render -k 3 --paper a0 --split-onto a4 -o a.png", &["write a PDF"]),
    ("render -k 3 --paper a0 --split-onto a4 --overlap 15cm -o a.pdf", &["92mm or less"]),
    ("render -k 3 --paper a0 --split-onto 3x3cm -o a.pdf", &["74 mm"]),
    ("render -k 3 --paper 99x99in --split-onto 8x8cm -o a.pdf", &["1,024"]),
    ("steps -k 3 --pages --split-onto a4 -o a.pdf", &["one page"]),
    ("gallery -k 1 --split-onto a4 --format pdf -o g", &["--sheet"]),
    // Slips.
    ("-k 3 -o a.png", &["start with a command"]),
    ("render -k 3 --outlines 2 -o a.png", &["write --outlines=2"]),
    ("render -k 3 --defect 2 3 -o a.png", &["commas"]),
    ("render m.txt -o a.png", &["--from FILE"]),
    ("render --size 8 -o a.png", &["-k K"]),
    ("render -k 3 --colors red -o a.png", &["--palette"]),
    ("render -k 3 -o a.png --palette", &["in quotes"]),
    // The limits.
    ("render -k 19 -o a.png", &["68,719,476,736", "--crop"]),
    ("render -k 31 -o a.png", &["1,000,000 a side", "--crop"]),
    ("render -k 31 --crop 0,0,1,1000001 --margin 0 -o a.png", &["1,000,000 a side"]),
    ("render -k 14 --cell 64 --margin 0 -o a.png", &["--cell 16 would fit"]),
    ("render -k 12 --cell 8 -o a.tif", &["536,870,912", "a PNG file"]),
    ("render -k 3 --paper a0 --dpi 1200 -o a.tif", &["536,870,912", "--dpi 588 would fit"]),
    ("render -k 13 -o a.svg", &["16,777,216", "PNG"]),
    ("render -k 31 --outlines --scheme nested --template poster -o a.pdf", &["16,777,216"]),
    ("render -k 7 -o a.tex", &["4,352", "PDF"]),
    ("render -k 3 --paper 6x1000cm -o a.pdf", &["14400 pt"]),
    ("render -k 10 --cell 64 --labels number -o a.png", &["262,144"]),
    ("render -k 9 --cell 9999 --labels number -o a.png", &["1,000,000 a side"]),
    ("tile -k 15", &["268,435,456", "--crop"]),
    ("steps -k 31 --by piece -o a.gif", &["1,366"]),
    ("steps -k 6 --by piece --labels number --cell 100 -o a.gif", &["262,144"]),
    ("steps -k 6 --by piece --cell 100 -o a.gif", &["536,870,912"]),
    ("render -k 6 --labels number --cell 40 --text-as-paths -o a.tex", &["TeX's memory"]),
    ("steps -k 1 --cell 40000 -o a.gif", &["65,535"]),
    ("gallery -k 13 -o g", &["16,777,216", "--shard I/4"]),
    ("gallery -k 31 -o g", &["16,777,216"]),
    ("gallery -k 9 --sheet a.png", &["65,536"]),
    ("gallery -k 8 --cell 1 --sheet a.pdf", &["16,777,216"]),
    ("gallery -k 8 --cell 50 --sheet a.png", &["1,000,000"]),
];

#[test]
fn bad_arguments_and_limits_exit_2_with_the_cause_and_write_nothing() {
    let dir = Dir::new();
    for (line, phrases) in REFUSALS {
        // Under a cap of 2 GiB, a refusal that came only after allocating would crash.
        let run = if cfg!(target_os = "linux") {
            dir.shell(&format!("ulimit -v 2097152; exec \"$TRIOMINO\" {line}"))
        } else {
            dir.run(line)
        };
        assert!(run.ends(2, phrases).stdout.is_empty());
        assert_eq!(std::fs::read_dir(dir.path("")).unwrap().count(), 0, "{line}");
    }
}

#[test]
fn each_command_describes_itself_as_the_list_of_commands_does() {
    let dir = Dir::new();
    let list = dir.run("--help").ok().text();
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    for command in
        "render steps figure animate explore gallery tile check palettes templates".split(' ')
    {
        let help = dir.run(&format!("{command} --help")).ok().text();
        let description = words(help.split("\n\n").next().unwrap());
        assert!(words(&list).contains(&format!("{command} {description}")), "{help}");
    }
}

#[test]
fn help_completions_and_manual_come_from_the_same_options() {
    let dir = Dir::new();
    let help = dir.run("render --help").ok().text();
    assert!(
        ["Size:", "Color:", "Text:", "Examples:", "--outline-shape"]
            .iter()
            .all(|part| help.contains(part))
    );
    for shell in ["bash", "zsh", "fish"] {
        let script = dir.run(&format!("completions {shell}")).ok().text();
        assert!(script.contains("outline-shape") && script.contains("supertile"), "{shell}");
    }
    let all = dir.run("render --help-all").ok().text();
    assert!(
        help.lines().count() < 90
            && !help.contains("heaviest outline")
            && all.contains("heaviest outline"),
        "{help}"
    );
    assert!(dir.run("man").ok().text().contains(".TH triomino 1"));
    assert!(dir.run("man gallery").ok().text().contains("shard"));
}

#[test]
fn the_reference_names_every_option() {
    let dir = Dir::new();
    let documented = flags(include_str!("../../docs/reference.md"));
    for command in
        ["render", "steps", "figure", "animate", "explore", "gallery", "tile", "check", "palettes"]
    {
        let help = dir.run(&format!("{command} --help")).ok().text();
        flags(&help)
            .into_iter()
            .for_each(|flag| assert!(documented.contains(flag), "docs/reference.md lacks {flag}"));
    }
}

/// Each whole word that is a long option, but for `--help`.
pub fn flags(text: &str) -> std::collections::BTreeSet<&str> {
    text.split(|c: char| !c.is_ascii_lowercase() && c != '-')
        .filter(|word| word.starts_with("--") && *word != "--help")
        .collect()
}
