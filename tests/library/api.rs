//! What a program can ask of the library besides pictures.

use triomino::{
    Board, Cell, Color, Control, ErrorKind, FaultKind, Format, Gallery, Palette, Paper, Picture,
    ReadOptions, Region, Tiling, Unit, WarningKind,
};

use crate::common::tilings::{deficient, text};
use crate::common::{Dir, Rng, textbook};
use crate::{bytes, options, picture};

#[test]
fn the_pieces_of_any_tiling_are_those_of_its_matrix() {
    for (matrix, has_levels) in
        [(textbook(3, (2, 5)), true), (deficient(7, &mut Rng::new(3)), false)]
    {
        let tiling = Tiling::read(text(&matrix).as_bytes(), &ReadOptions::new()).unwrap();
        let mut numbers = Vec::new();
        for piece in tiling.pieces() {
            let labels: Vec<u64> =
                piece.cells().map(|cell| matrix[cell.row as usize][cell.col as usize]).collect();
            assert_eq!(labels, [labels[0]; 3]);
            assert_eq!((piece.arm(), piece.level().is_some()), (1, has_levels));
            numbers.push(labels[0]);
        }
        numbers.sort_unstable();
        assert_eq!(numbers, (1..=tiling.piece_count()).collect::<Vec<_>>());
    }
    let huge = Tiling::from(Board::new(31, Cell::new(0, 0)).unwrap());
    let first = huge.pieces().next().unwrap();
    assert_eq!(
        (first.top_left(), first.level()),
        (Cell::new((1 << 30) - 1, (1 << 30) - 1), Some(1))
    );
}

#[test]
fn a_check_gives_the_faults_or_the_tiling() {
    let faulty = Tiling::check(
        "Board:\n1 1 2 2\n1 0 3 2\n4 4 4 5\n6 6 5 5\n".as_bytes(),
        &ReadOptions::new(),
    )
    .unwrap();
    let faults: Vec<_> = faulty.faults().map(|fault| (fault.kind(), fault.cell())).collect();
    let expected = [
        (FaultKind::SecondDefect, Cell::new(1, 2)),
        (FaultKind::StraightTriomino, Cell::new(2, 0)),
        (FaultKind::WrongSize, Cell::new(3, 0)),
    ];
    assert_eq!(faults, expected);
    assert_eq!(
        (faulty.fault_count(), faulty.tiling().is_none(), faulty.notes().len()),
        (3, true, 1)
    );

    let valid = Tiling::check("0 1\n1 1\n".as_bytes(), &ReadOptions::new()).unwrap();
    assert_eq!((valid.faults().count(), valid.tiling().unwrap().piece_count()), (0, 1));
    assert_eq!(
        Tiling::check(&b""[..], &ReadOptions::new()).unwrap_err().kind(),
        ErrorKind::Invalid
    );
}

#[test]
fn an_option_reads_back_as_text_that_sets_it() {
    let given = options("width=3.5IN scheme=Nested axes");
    let get = |key| given.get(key).unwrap();
    assert_eq!(
        [get("width"), get("scheme"), get("axes")].map(Option::unwrap),
        ["3.5in", "nested", "true"]
    );
    assert_eq!(get("title"), None);
    assert!(given.get("shceme").unwrap_err().to_string().contains("nearest is `scheme`"));
}

#[test]
fn warnings_have_a_kind_and_an_option_beside_their_text() {
    let words = "labels=number cell=4";
    let picture = picture(3, (0, 0), words);
    let [warning] = &picture.warnings(Format::Png).unwrap()[..] else { panic!() };
    assert_eq!((warning.kind(), warning.option()), (WarningKind::LeftOut, Some("labels")));

    let summary = Gallery::new(1, &options(words)).save(Dir::new().path("g")).unwrap();
    assert_eq!(&summary.warnings[0], warning);
}

#[test]
fn each_piece_has_the_color_that_is_drawn() {
    let region = Region::rectangle(5, 9).unwrap().tile(1, &Control::new()).unwrap();
    let board = Tiling::from(Board::new(4, Cell::new(3, 9)).unwrap());
    for (tiling, words) in [
        (&board, "scheme=nested"),
        (&board, "scheme=level graded=1 simulate=protan"),
        (&board, "scheme=shuffle highlight=level:3 crop=3,5,7,9"),
        (&region, "scheme=distance"),
    ] {
        let picture =
            Picture::new(tiling, &options(&format!("cell=1 margin=0 border=0 {words}"))).unwrap();
        let pixels = image::load_from_memory(&bytes(&picture, Format::Png)).unwrap().to_rgb8();
        let [board] = picture.boards() else { panic!() };
        let (first, mut covered) = (board.window().first(), 0);
        assert_eq!(pixels.dimensions(), (board.window().cols(), board.window().rows()));
        for (piece, color) in board.pieces() {
            for cell in piece.cells() {
                let (x, y) = (cell.col.wrapping_sub(first.col), cell.row.wrapping_sub(first.row));
                if let Some(pixel) = pixels.get_pixel_checked(x, y) {
                    assert_eq!(pixel.0, color.to_rgb(), "{words} at {cell}");
                    covered += 1;
                }
            }
        }
        assert_eq!(covered + tiling.holes().count(), pixels.pixels().count(), "{words}");
    }
}

#[test]
fn the_values_of_options_read_back() {
    let paper: Paper = "24x36in".parse().unwrap();
    assert_eq!((paper.width().value(), paper.height().unit()), (24.0, Unit::In));
    assert_eq!(paper.height().to_pixels(10.0), 360.0);
    let own: Palette = "#102030,white".parse().unwrap();
    let colors: Vec<_> = own.colors().iter().map(|color| color.to_rgb()).collect();
    assert_eq!((own.name(), colors), (None, vec![[16, 32, 48], [255; 3]]));
    assert!(Palette::builtins().any(|palette| palette.name() == Some("okabe-ito")));
    assert!("transparent".parse::<Color>().unwrap().is_transparent());
}
