//! A request gives what the typed API gives, and its values know where they came from.

use std::sync::Arc;

use triomino::{
    Animation, Board, Cell, ContactSheet, Control, ErrorKind, FigureFile, Format, Gallery, Job,
    Memory, Motion, MotionPath, NoteKind, Options, Picture, Region, Request, StepBy, Steps,
    ValueOrigin,
};

use crate::{bytes, options};

fn from_json(json: &str) -> Result<Picture, triomino::Error> {
    Request::from_json(json)?.picture(Arc::new(Memory::new()))
}

#[test]
fn every_job_is_read_from_json() {
    let (board, small) = (Board::new(2, Cell::new(1, 2)).unwrap(), options("cell=9"));
    let holes = [Cell::new(0, 0), Cell::new(0, 1), Cell::new(1, 0)];
    let region = holes.into_iter().try_fold(Region::rectangle(6, 6).unwrap(), Region::with_hole);
    let figure = FigureFile::from_toml("k = 2").unwrap();
    let sheet = ContactSheet::new().board_captions(true);
    for (json, expected) in [
        (
            r#""k": 2, "defect": [1, 2], "Font_Size": "9pt", "axes": true, "title": null"#,
            Picture::new(board, &options("cell=9 font-size=9pt axes")),
        ),
        (
            r#""board": "6x6", "hole": [[0, 0], "0,1", "a5"], "seed": 4, "palette": ["red", "gold", "navy", "tan"]"#,
            Picture::new(
                region.unwrap().tile(4, &Control::new()).unwrap(),
                &options("cell=9 seed=4 palette=red,gold,navy,tan"),
            ),
        ),
        (
            r#""job": "steps", "k": 2, "defect": "1,2", "by": "piece", "per_row": 2"#,
            Picture::steps(board, &small, &Steps::new().by(StepBy::Piece).per_row(2)),
        ),
        (r#""job": "figure", "figure": "k = 2""#, Picture::figure(&figure, &small)),
        (
            r#""job": "sheet", "k": 2, "rows": "0-1", "unique": true, "board_captions": true"#,
            Gallery::new(2, &small).rows(0..=1).unique(true).sheet(&sheet),
        ),
    ] {
        let picture = from_json(&format!(r#"{{"cell": 9, {json}}}"#)).unwrap();
        assert!(bytes(&picture, Format::Svg) == bytes(&expected.unwrap(), Format::Svg), "{json}");
    }

    let json = r#"{"job": "animate", "k": 2, "defect": [1, 2], "frames": 3, "cell": 9}"#;
    let animation = Request::from_json(json).unwrap().animation(Arc::new(Memory::new()));
    let expected = Animation::new(board, &small, &Motion::new(MotionPath::Wander).frames(3));
    let [gif, expected] = [animation, expected].map(|animation| {
        let mut gif = Vec::new();
        animation.unwrap().write(Format::Gif, &mut gif).unwrap();
        gif
    });
    assert!(gif == expected);
    assert_eq!(from_json(r#"{"vary": ["k=1", "k=2", "k=3"]}"#).unwrap().boards().len(), 3);
}

#[test]
fn lists_and_objects_give_what_their_text_gives() {
    let svg = |json: &str| bytes(&from_json(&format!("{{{json}}}")).unwrap(), Format::Svg);
    for (data, text) in [
        (r#""board": [2, 3], "paper": ["5cm", "4cm"]"#, r#""board": "2x3", "paper": "5x4cm""#),
        (r#""region": [[true, false], [1, 1]]"#, r#""region": "x.\nxx""#),
        (r#""region": [".x", "xx"]"#, r#""region": ".x\nxx""#),
        (r#""matrix": [["a", null], ["a", "a"]]"#, r#""matrix": "a 0\na a""#),
        (
            r#""k": 1, "vary": [{"style": "all"}, {"defect": [[0, 1], "a1"]}]"#,
            r#""k": 1, "vary": ["style=all", "defect=0,1", "defect=a1"]"#,
        ),
        (
            r#""job": "figure", "figure": {"font_size": "9pt", "title": null, "panel": [
                {"board": [2, 3], "annotations": [{"mark": [[0, 0], [1, 2]]}]}, {"k": 1}]}"#,
            r#""job": "figure", "figure": "font-size = '9pt'\npanel = [{board = '2x3', annotations = [{mark = ['a2', 'c1']}]}, {k = 1}]""#,
        ),
    ] {
        assert!(svg(data) == svg(text), "{data}");
    }
}

#[test]
fn a_figure_that_is_data_names_the_panel_and_the_annotation_at_fault() {
    for (figure, start) in [
        (r#"{"k": 1, "font_size": "big"}"#, "`font-size`: "),
        (r#"{"k": 1, "panel": [{}, {"scheme": "plane"}]}"#, "panel 2: `scheme`: "),
        (r#"{"k": 1, "panel": [{}, {"defect": [5, 5]}]}"#, "panel 2: `defect`: "),
        (
            r#"{"k": 1, "panel": [{"annotations": [{"fill": "a1"}, {"fill": "piece 9"}]}]}"#,
            "panel 1: annotation 2: ",
        ),
    ] {
        let error = from_json(&format!(r#"{{"job": "figure", "figure": {figure}}}"#)).unwrap_err();
        assert!(error.to_string().starts_with(start), "{error}");
        assert_eq!(error.diagnostics()[0].line(), None);
    }
}

#[test]
fn json_that_is_no_request_is_refused_with_the_cause() {
    for (json, cause) in [
        ("[1]", "write an object"),
        (r#"{"job": "stpes"}"#, "nearest is `steps`"),
        ("{}", "no board is named"),
        (r#"{"k": 1, "frames": 3}"#, "unknown option `frames`"),
        (r#"{"k": 1, "title": {}}"#, "`title`: it takes text"),
        (r#"{"k": 1, "board": "2x3"}"#, "both name the board"),
        (r#"{"k": 1, "cell": 3, "width": 90}"#, "both give the size"),
        (r#"{"job": "figure"}"#, "no figure is named"),
        (r#"{"job": "figure", "figure": "k = 1", "defect": "0,0"}"#, "takes no `defect`"),
        (r#"{"job": "sheet", "k": 1, "defect": "0,0"}"#, "takes no `defect`"),
    ] {
        let error = from_json(json).unwrap_err();
        assert!(error.to_string().contains(cause), "{json}: {error}");
    }
}

#[test]
fn a_value_knows_its_origin() {
    let options = Options::template("paper").unwrap();
    assert_eq!(options.origin_of("width"), ValueOrigin::Template);
    let options = options.set("cell", "8").unwrap();
    let origins = ["cell", "width", "title"].map(|key| options.origin_of(key));
    assert_eq!(origins, [ValueOrigin::Typed, ValueOrigin::Default, ValueOrigin::Default]);
}

#[test]
fn what_needs_the_recursion_gives_way_unless_it_was_typed() {
    let world = Memory::new();

    let colors = |picture: &Picture| picture.boards()[0].pieces().collect::<Vec<_>>();
    for (key, value) in [
        ("scheme", "nested"),
        ("graded", "2"),
        ("outlines", "auto"),
        ("level", "1"),
        ("labels", "level"),
        ("highlight", "level:2"),
    ] {
        let world = Arc::new(world.clone().with_file("t.toml", format!("{key} = '{value}'")));
        for request in [
            Request::new(Job::Render).set("board", "5x9"),
            Request::new(Job::Figure).set("figure", "board = '5x9'"),
        ] {
            let picture = request.clone().set("template", "t.toml").picture(world.clone()).unwrap();
            let scheme = if key == "scheme" { "distance" } else { "plain" };
            let expected =
                from_json(&format!(r#"{{"board": "5x9", "scheme": "{scheme}"}}"#)).unwrap();
            assert_eq!(colors(&picture), colors(&expected), "{key}");
            let note = &picture.notes()[0];
            assert_eq!((note.kind(), note.option()), (NoteKind::GaveWay, Some(key)));

            let error = request.set(key, value).picture(world.clone()).unwrap_err();
            assert_eq!(error.diagnostics()[0].option(), Some(key), "{error}");
        }
    }
}

#[test]
fn tiling_is_canceled_in_every_job() {
    let control = Control::new();
    control.cancel();
    let region = "##..\n####\n####\n..##\n";
    for request in [
        Request::new(Job::Render).set("region", region),
        Request::new(Job::Render).set("region", region).set("vary", "style=all"),
        Request::new(Job::Figure).set("figure", format!("region = '''\n{region}'''")),
    ] {
        let error = request.control(control.clone()).picture(Arc::new(Memory::new())).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Canceled);
    }
}

#[test]
fn a_square_with_one_hole_has_the_recursion_however_it_is_named() {
    let draw = |board: &str| {
        from_json(&format!(r#"{{{board}, "template": "poster-graded", "scheme": "nested"}}"#))
            .unwrap()
    };
    let expected = draw(r#""k": 2, "defect": "1,2""#);
    for board in [
        r#""board": "4x4", "defect": "1,2""#,
        r#""k": 2, "defect": "none", "hole": "1,2""#,
        r#""region": "\u0023###\n##X#\n####\n####""#,
        r#""job": "figure", "figure": "board = '4x4'\ndefect = '1,2'""#,
    ] {
        let picture = draw(board);
        assert!(picture.boards()[0].pieces().eq(expected.boards()[0].pieces()), "{board}");
        assert_eq!(picture.notes(), expected.notes());
    }
}

#[test]
fn a_bare_panel_ignores_the_level_of_the_page() {
    let figure = FigureFile::from_toml("k = 2\nlevel = 3\npanel = [{tiled = false}, {k = 3}]");
    let picture = Picture::figure(&figure.unwrap(), &Options::new()).unwrap();
    let counts: Vec<usize> = picture.boards().iter().map(|board| board.pieces().count()).collect();
    assert_eq!(counts, [0, 21]);
}

#[test]
fn each_varied_defect_is_checked_against_the_matrix() {
    let compare = |other: &str| {
        from_json(&format!(r#"{{"matrix": "0 1\n1 1", "vary": ["defect=0,0", "defect={other}"]}}"#))
    };
    compare("a2").unwrap();
    assert!(compare("9,9").unwrap_err().to_string().contains("row 9 is off"));
}
