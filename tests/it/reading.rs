//! Every form in which a matrix comes must read like the clean one.

use triomino::{Board, Cell, ErrorKind, ReadOptions, Tiling};

use crate::common::tilings::{join, text};
use crate::common::{Dir, Matrix, textbook};

fn numbers(matrix: &Matrix, separator: &str) -> String {
    join(matrix, separator, |number| number.to_string())
}

/// Each line of `text` between `before` and `after`.
fn around(text: &str, before: &str, after: &str) -> String {
    text.lines().map(|line| format!("{before}{line}{after}\n")).collect()
}

fn npy(matrix: &Matrix, descr: &str, fortran: bool, element: impl Fn(u64) -> Vec<u8>) -> Vec<u8> {
    let side = matrix.len();
    let header = format!(
        "{{'descr': '{descr}', 'fortran_order': {}, 'shape': ({side}, {side}), }}\n",
        if fortran { "True" } else { "False" }
    );
    let cells = (0..side * side).map(|at| {
        if fortran { matrix[at % side][at / side] } else { matrix[at / side][at % side] }
    });
    [
        b"\x93NUMPY\x01\x00",
        &(header.len() as u16).to_le_bytes()[..],
        header.as_bytes(),
        &cells.flat_map(element).collect::<Vec<_>>(),
    ]
    .concat()
}

fn forms(m: &Matrix) -> Vec<(&'static str, Vec<u8>)> {
    let side = m.len();
    let defect_as = |mark: &'static str| {
        move |number: u64| if number == 0 { mark.to_owned() } else { number.to_string() }
    };
    let (plain, csv, commas) = (text(m), numbers(m, ","), numbers(m, ", "));
    let padded = |width: usize, mark: &'static str| {
        join(m, "", |number| format!("{:>width$}", defect_as(mark)(number)))
    };
    let list = |open: &str, close: &str, between: &str| {
        format!("{open}{}{close}", around(&commas, open, close).trim().replace('\n', between))
    };
    let rule = format!("+{}\n", "----+".repeat(side));
    let header =
        |separator: &str| (0..side).map(|col| col.to_string()).collect::<Vec<_>>().join(separator);
    let indexed = |text: &str, separator: &str| {
        text.lines()
            .enumerate()
            .map(|(row, line)| format!("{row}{separator}{line}\n"))
            .collect::<String>()
    };
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let wrapped = |row: &Vec<u64>| {
        row.chunks(5)
            .map(|part| part.iter().map(|number| format!("{number:3}")).collect::<String>())
            .collect::<Vec<_>>()
            .join("\n  ")
    };
    let texts = [
        ("spaces", plain.clone()),
        ("C, padded", padded(4, "0")),
        ("C, trailing tabs", join(m, "", |number| format!("{number}\t"))),
        ("C, leading zeros", join(m, " ", |number| format!("{number:03}"))),
        ("C, a bracket a cell", join(m, "", |number| format!("[{number:3}]"))),
        ("C, initializer", format!("int board[{side}][{side}] = {};", list("{", "}", ",\n"))),
        ("C, too narrow", padded(2, "0")),
        ("defect -1", padded(4, "-1")),
        ("defect X", padded(4, "X")),
        ("defect #", join(m, " ", defect_as("#"))),
        ("defect None", list("[", "]", ", ").replace("[0", "[None").replace(" 0", " None")),
        ("defect blank, right-aligned", padded(4, "")),
        (
            "defect blank, left-aligned",
            join(m, "", |number| format!("{:<4}", defect_as("")(number))),
        ),
        ("defect blank, CSV", join(m, ",", defect_as(""))),
        ("defect blank, tabs", join(m, "\t", defect_as(""))),
        ("blank lines between rows", plain.replace('\n', "\n\n")),
        ("terminal colors", join(m, " ", |number| format!("\x1b[3{}m{number}\x1b[0m", number % 7))),
        (
            "named pieces",
            join(m, " ", |number| if number == 0 { "hole".into() } else { format!("T{number}") }),
        ),
        ("Java, Arrays.toString", around(&commas, "[", "]")),
        ("Java, deepToString", list("[", "]", ", ")),
        ("Python, pprint", format!("board = {}", list("[", "]", ",\n "))),
        ("Python, tuples", list("(", ")", ", ")),
        (
            "Python, strings",
            format!("[{}]", around(&join(m, ", ", |number| format!("'{number}'")), "[", "],")),
        ),
        (
            "Python, NumPy scalars",
            around(&join(m, ", ", |number| format!("np.int64({number})")), "[", "]"),
        ),
        ("JSON, indented", serde_json::to_string_pretty(m).unwrap()),
        ("NumPy, print", format!("[{}]", around(&padded(3, "0"), " [", "]").trim())),
        (
            "NumPy, wrapped",
            format!("[[{}]]", m.iter().map(wrapped).collect::<Vec<_>>().join("]\n [")),
        ),
        (
            "NumPy, floats",
            format!(
                "[{}]",
                around(&join(m, " ", |number| format!("{number:2}.")), " [", "]").trim()
            ),
        ),
        (
            "NumPy, strings",
            format!(
                "[{}]",
                around(&join(m, " ", |number| format!("'{}'", defect_as(" ")(number))), " [", "]")
                    .trim()
            ),
        ),
        (
            "NumPy, savetxt alone",
            join(m, " ", |number| format!("{:.18e}", number as f64).replace('e', "e+0")),
        ),
        (
            "defect blank, a bracket a cell",
            join(m, " ", |number| format!("[{:>3}]", defect_as("")(number))),
        ),
        ("NumPy, repr", format!("array({}, dtype=int32)", list("[", "]", ",\n       "))),
        (
            "NumPy, savetxt",
            format!(
                "# the board\n{}",
                join(m, " ", |number| format!("{:.18e}", number as f64).replace('e', "e+0"))
            ),
        ),
        ("pandas, print", format!("   {}\n{}", header("  "), indexed(&plain, "  "))),
        ("pandas, to_csv", format!(",{}\n{}", header(","), indexed(&csv, ","))),
        ("semicolons and decimal commas", join(m, ";", |number| format!("{number},00"))),
        ("floats", join(m, ",", |number| format!("{number}.0"))),
        ("exponents", join(m, ",", |number| format!("{:E}", number as f64).replace('E', "E+0"))),
        ("quotes", join(m, ",", |number| format!("\"{number}\""))),
        ("Excel's hint", format!("sep=;\n{}", numbers(m, ";"))),
        ("byte-order mark and CRLF", format!("\u{feff}{}", csv.replace('\n', "\r\n"))),
        ("CR", csv.replace('\n', "\r")),
        (
            "trailing separators and empty rows",
            format!("{0}\n{1}{0}\n{0}\n", ",".repeat(side + 2), around(&csv, ",", ",,")),
        ),
        (
            "a title in a sheet",
            format!(
                "My board{0}\n{0}\n{csv}Total,21{1}\n",
                ",".repeat(side - 1),
                ",".repeat(side - 2)
            ),
        ),
        (
            "Markdown",
            around(&numbers(m, " | "), "| ", " |").replacen(
                '\n',
                &format!("\n|{}\n", ":-:|".repeat(side)),
                1,
            ),
        ),
        (
            "Markdown, header",
            format!(
                "| {} |\n|{}\n{}",
                header(" | "),
                "---|".repeat(side),
                around(&numbers(m, " | "), "| ", " |")
            ),
        ),
        ("code fence", format!("```text\n{plain}```\n")),
        (
            "ASCII grid",
            format!(
                "{rule}{}",
                around(
                    &join(m, "|", |number| format!("{number:3} ")),
                    "|",
                    &format!("|\n{}", rule.trim())
                )
            ),
        ),
        (
            "LaTeX",
            format!(
                "\\begin{{tabular}}{{|*{{{side}}}{{c|}}}}\n\\hline\n{}\\end{{tabular}}\n",
                around(&join(m, " & ", |number| format!("${number}$")), "", " \\\\ \\hline")
            ),
        ),
        (
            "a prompt and a summary",
            format!(
                "Enter k: 3\nEnter the defect (row, col): 1 2\nThe tiled board is:\n{plain}Used 21 tiles in 0.5 ms\n"
            ),
        ),
        ("a prompt on the first row", format!("Enter the size: Enter the defect: {plain}")),
        (
            "a title of as many words as columns",
            format!(
                "{}\n{plain}",
                ["Here", "is", "the", "board", "that", "you", "asked", "for"][..side.min(8)]
                    .join(" ")
            ),
        ),
        ("comments", format!("# Exported: 2020-06-23\n# Source: me\n{csv}")),
        ("the side", format!("{side}\n{plain}")),
        ("both sides", format!("{side} {side}\n{plain}")),
        ("k and the defect", format!("{}\n7 5\n{plain}", side.ilog2())),
        ("a count below", format!("{plain}{}\n", side * side / 3 + 1000)),
        (
            "numbered rows",
            plain.lines().enumerate().map(|(row, line)| format!("Row {row}: {line}\n")).collect(),
        ),
    ];
    let binary = [
        ("UTF-16 LE", utf16(&format!("\u{feff}{}", numbers(m, "\t")), u16::to_le_bytes)),
        ("UTF-16 BE", utf16(&format!("\u{feff}{csv}"), u16::to_be_bytes)),
        ("Windows-1252", [&b"Gr\xf6\xdfe des Bretts\n"[..], plain.as_bytes()].concat()),
        (".npy of int64", npy(m, "<i8", false, |number| (number as i64 - 1).to_le_bytes().into())),
        (
            ".npy of floats, by column",
            npy(m, ">f4", true, |number| (number as f32).to_be_bytes().into()),
        ),
        (
            ".npy of strings",
            npy(m, "<U1", false, |number| (0x100 + number as u32).to_le_bytes().into()),
        ),
    ];
    texts.into_iter().map(|(name, text)| (name, text.into_bytes())).chain(binary).collect()
}

#[test]
fn every_form_reads_like_the_clean_matrix() {
    let mut failures = Vec::new();
    for (k, defect) in
        [(1, (1, 0)), (2, (0, 0)), (2, (3, 3)), (3, (1, 6)), (3, (0, 7)), (3, (7, 0)), (4, (9, 9))]
    {
        for (name, bytes) in forms(&textbook(k, defect)) {
            let found = Tiling::read(&bytes[..], &ReadOptions::new())
                .map(|tiling| tiling.board())
                .map_err(|error| error.to_string());
            if found != Ok(Board::new(k, Cell::new(defect.0, defect.1)).ok()) {
                failures.push(format!("{name}, k={k}, {defect:?}: {found:?}"));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn npy_headers_may_be_spelled_in_other_ways() {
    // 1.0 and 0.0 in 16 bits.
    let cells = [0x3c00u16, 0x3c00, 0, 0x3c00].map(u16::to_le_bytes).concat();
    for header in [
        "{'descr': '<f2', 'fortran_order': False, 'shape': (2, 2), }",
        "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 2, ), }",
        "{'descr': '<i2', 'fortran_order': False, 'shape': (2L, 2L), }",
        r#"{"descr": "<u2", "fortran_order": False, "shape": (2, 2)}"#,
    ] {
        let length = (header.len() as u16).to_le_bytes();
        let bytes = [b"\x93NUMPY\x01\x00", &length[..], header.as_bytes(), &cells].concat();
        let board = Tiling::read(&bytes[..], &ReadOptions::new()).unwrap().board();
        assert_eq!(board, Board::new(1, Cell::new(1, 0)).ok(), "{header}");
    }
}

#[test]
fn our_own_output_reads_back() {
    let dir = Dir::new();
    for (k, defect) in [(0, "0,0"), (1, "0,1"), (6, "9,40")] {
        for format in ["text", "csv", "json"] {
            let tiling =
                Tiling::read(
                    &dir.run(&format!("tile -k {k} --defect {defect} --format {format}"))
                        .ok()
                        .stdout[..],
                    &ReadOptions::new(),
                )
                .unwrap();
            assert_eq!(
                (tiling.board(), tiling.notes()),
                (Board::new(k, defect.parse().unwrap()).ok(), &[][..])
            );
        }
    }
    let window =
        dir.run("tile -k 20 --defect 6,7 --one-based --crop 5,5,4,4 --format json").ok().stdout;
    assert_eq!(
        Tiling::read(&window[..], &ReadOptions::new()).unwrap().board(),
        Board::new(2, Cell::new(1, 2)).ok()
    );
}

#[test]
fn a_few_reused_letters_are_enough() {
    for input in [
        "A A B B\nA C C B\nB C # A\nB B A A\n",
        "AABB\nACCB\nBC.A\nBBAA\n",
        "Board 4 4\nAABB\nACCB\nBC A\nBBAA\n",
        "🟥🟥🟦🟦\n🟥🟩🟩🟦\n🟦🟩⬛🟥\n🟦🟦🟥🟥",
        "1122\n1332\n2301\n2211\n",
    ] {
        assert_eq!(
            Tiling::read(input.as_bytes(), &ReadOptions::new()).unwrap().board(),
            Board::new(2, Cell::new(2, 2)).ok(),
            "{input}"
        );
    }
}

#[test]
fn a_small_tiling_is_not_mistaken_for_a_header_or_a_size() {
    for (input, size) in [
        ("0 1\n1 1\n", (2, 2)),
        ("2 2\n2 3\n3 3\n", (3, 2)),
        ("3 3 2\n3 2 2\n", (2, 3)),
        ("10 10\n10 11\n11 11\n", (3, 2)),
        ("X\n", (1, 1)),
    ] {
        let tiling = Tiling::read(input.as_bytes(), &ReadOptions::new()).unwrap();
        assert_eq!(((tiling.rows(), tiling.cols()), tiling.notes()), (size, &[][..]), "{input}");
    }
}

#[test]
fn whatever_is_skipped_is_reported() {
    let tiling = Tiling::read(&b"Size: 2\n 1  1\n    1\nDone\n"[..], &ReadOptions::new()).unwrap();
    assert_eq!(
        tiling.notes().iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "line 1 is not part of the matrix: `Size: 2`",
            "line 4 is not part of the matrix: `Done`",
            "cell 1 of line 3 is blank, so it is the defect"
        ]
    );
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let board = text(&textbook(2, (0, 0)));
    let json = String::from_utf8(Dir::new().run("tile -k 1 --format json").ok().stdout).unwrap();
    let cases: Vec<(Vec<u8>, &str)> = vec![
        (" \n\n".into(), "empty"),
        ("Segmentation fault (core dumped)\n".into(), "no matrix"),
        ("Enter n:\n8\n".into(), "no matrix"),
        (
            "Traceback (most recent call last):\n  File \"t.py\", line 9, in <module>\n    board[r][c] = -1\nIndexError: list index out of range\n".into(),
            "no matrix",
        ),
        (
            Dir::new().run("tile -k 3 --crop 1,1,4,4 --format json").ok().stdout,
            r#"`k = 3` `defect = "0,0"` `crop = "1,1,4,4"`"#,
        ),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".into(), "binary"),
        (b"PK\x03\x04abc".into(), "save the sheet as CSV"),
        ("[[ 3  3  4 ...  8  9  9]\n [ 3  2  2 ...  7  7  9]]".into(), "numpy.savetxt"),
        ("[[1, 1], [1, ".into(), "cut short"),
        (board.replace('\n', " ").into(), "one row a line"),
        (npy(&textbook(2, (0, 0)), "<i8", false, |_| vec![0; 7]), "cut short"),
        (npy(&textbook(2, (0, 0)), "|O", false, |_| vec![0; 8]), "not a two-dimensional array"),
        (json[..json.len() - 9].into(), "cut short"),
        (json.replace("\"version\": 1", "\"version\": 4").into(), "upgrade"),
        (json.replace("[1,1]", "[0,0]").into(), "give each cell once"),
        (format!("// mine\n{json}").into(), "text before"),
        (r#"{"board": [[1, 1], [1, 0]]}"#.into(), "list of rows"),
    ];
    for (input, phrase) in cases {
        let error = Tiling::read(&input[..], &ReadOptions::new()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Invalid && error.to_string().contains(phrase),
            "{phrase}: {error}"
        );
    }
}

/// Repeats a text without end, and counts what is taken.
struct Endless(&'static [u8], usize);

impl std::io::Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        buffer.iter_mut().zip(self.1..).for_each(|(byte, at)| *byte = self.0[at % self.0.len()]);
        self.1 += buffer.len();
        Ok(buffer.len())
    }
}

#[test]
fn endless_input_is_refused_early() {
    for text in [
        "1 1\n",
        "1 ",
        "a",
        "\0",
        "\n",
        "[1],",
        "[[1,1],",
        "[",
        "]",
        ",,\n",
        "word after word\n",
        "[]",
        "|_ _|\n",
        "(0,0) (0,1) (1,0)\n",
    ] {
        let mut input = Endless(text.as_bytes(), 0);
        assert!(Tiling::read(&mut input, &ReadOptions::new()).is_err());
        assert!(input.1 < 10 << 20, "{text:?}: {} bytes", input.1);
    }
}
