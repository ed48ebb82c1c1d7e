//! Errors, warnings and notes are values, which name options and no flags.

use std::path::Path;
use std::sync::Arc;

use triomino::{Error, Format, Job, Memory, NoteKind, Remedy, Request, Severity};

fn request(job: Job, words: &str) -> Request {
    let pairs = words.split(' ').map(|word| word.split_once('=').unwrap());
    pairs.fold(Request::new(job), |request, (key, value)| request.set(key, value))
}

fn refusal(words: &str) -> Error {
    request(Job::Render, words).picture(Arc::new(Memory::new())).unwrap_err()
}

fn at_fault(error: &Error) -> Vec<&str> {
    let mut options: Vec<&str> =
        error.diagnostics().iter().map(|problem| problem.option().unwrap()).collect();
    options.sort_unstable();
    options
}

#[test]
fn all_bad_options_are_reported_at_once() {
    let error = refusal(
        "board=5x9 defect=9,9 hole=7,7 margin=wide palette=nope colour=red dpi=0 font-size=0 logo=none.svg \
         font=Nonesuch cmyk=none.icc border-color=transparent text-color=transparent template=none.toml",
    );
    let expected = "border-color cmyk colour defect dpi font font-size hole logo margin palette template text-color";
    assert_eq!(at_fault(&error).join(" "), expected);
    assert_eq!(error.to_string().lines().count(), 13);

    let error = refusal("board=5x9 scheme=level graded=2 crop=0,0,9,9 margin=-1");
    assert_eq!(at_fault(&error), ["crop", "graded", "margin", "scheme"]);
    // A board that could not be read is not also called missing.
    assert_eq!(at_fault(&refusal("k=99 cell=x")), ["cell", "k"]);
}

#[test]
fn the_option_at_fault_is_not_that_of_the_remedy() {
    for (words, option) in [
        ("k=3 palette=red", "palette"),
        ("k=3 palette=red,blue,gold defect-color=red", "defect-color"),
        ("k=3 width=100 margin=90", "margin"),
        ("k=3 level=4", "level"),
        ("k=3 title=$\\frac$ math=true", "title"),
    ] {
        assert_eq!(at_fault(&refusal(words)), [option], "{words}");
    }
}

#[test]
fn remedies_are_data_that_can_be_applied() {
    let world = Arc::new(Memory::new());
    for words in ["board=5x5 defect=1,1", "board=4x5 defect=none", "board=5x9 scheme=nested"] {
        let error = refusal(words);
        let apply = |request: Request, remedy: Remedy| match remedy {
            Remedy::Set { option, value } => request.set(&option, value),
            other => panic!("{other:?}"),
        };
        let mended =
            error.diagnostics()[0].remedies().into_iter().fold(request(Job::Render, words), apply);
        mended.picture(world.clone()).unwrap();
    }
    let leave_out = Remedy::LeaveOut { option: "level".into() };
    assert_eq!(refusal("board=5x9 level=1").diagnostics()[0].remedies()[0], leave_out);

    let picture = request(Job::Render, "k=2 title=$x$").picture(world).unwrap();
    let [note] = picture.notes() else { panic!() };
    assert_eq!((note.severity(), note.kind()), (Severity::Note, NoteKind::Advice));
    assert_eq!(note.remedies(), [Remedy::Set { option: "math".into(), value: "true".into() }]);
}

#[test]
fn each_front_end_spells_options_its_own_way() {
    let error = refusal("board=5x9 scheme=nested");
    assert!(error.to_string().starts_with("`scheme = \"nested\"` needs the recursion"), "{error}");
    let python = |option: &str, value: Option<&str>| format!("{option}={:?}", value.unwrap());
    assert!(error.diagnostics()[0].spelled(python).contains("use scheme=\"plain\","));

    // What a user typed never becomes an option.
    let error = refusal("k=1 style=‹+cell=3›");
    assert_eq!(error.diagnostics()[0].remedies(), []);
}

#[test]
fn a_value_from_a_file_is_blamed_with_its_line() {
    let world = Memory::new()
        .with_file("t.toml", "cell = 9\nfont-size = 0\n")
        .with_file("two.toml", "cell = 'x'\n\nmagrin = 3\n")
        .with_file("top.toml", "k = 2\n\ndpi = 0\n")
        .with_file("board.toml", "[[panel]]\nk = 2\ndefect = '9,9'\n")
        .with_file("panel.toml", "[[panel]]\nk = 2\n[[panel]]\nboard = '2x3'\nscheme = 'level'\n")
        .with_file("unused.toml", "k = 2\nlandscape = true\n");
    let world = Arc::new(world);
    for (job, words, file, lines) in [
        (Job::Render, "k=1 template=t.toml", "t.toml", &[2][..]),
        (Job::Render, "k=1 template=two.toml", "two.toml", &[1, 3]),
        (Job::Figure, "file=top.toml", "top.toml", &[3]),
        (Job::Figure, "file=board.toml", "board.toml", &[3]),
        (Job::Figure, "file=panel.toml", "panel.toml", &[5]),
    ] {
        let error = request(job, words).picture(world.clone()).unwrap_err();
        let mut found: Vec<_> =
            error.diagnostics().iter().map(|problem| (problem.file(), problem.line())).collect();
        found.sort_unstable();
        let expected: Vec<_> =
            lines.iter().map(|&line| (Some(Path::new(file)), Some(line))).collect();
        assert_eq!(found, expected, "{error}");
    }
    let picture = request(Job::Figure, "file=unused.toml").picture(world.clone()).unwrap();
    let warning = picture.warnings(Format::Png).unwrap()[0].to_string();
    assert!(warning.starts_with("unused.toml: line 2: `landscape` has no effect"), "{warning}");

    // What overrides a file's value is not blamed on the file.
    let error =
        request(Job::Render, "k=1 template=t.toml font-size=0pt").picture(world).unwrap_err();
    assert_eq!(error.diagnostics()[0].file(), None);
}

#[test]
fn an_option_from_outside_a_panel_names_that_panel_and_keeps_its_own_place() {
    let world = Memory::new()
        .with_file("t.toml", "border-color = 'none'")
        .with_file("f.toml", "k = 2")
        .with_file("g.toml", "level = 3\n[[panel]]\nk = 3\n[[panel]]\nk = 2");
    let world = Arc::new(world);
    for (job, words, start) in [
        (
            Job::Figure,
            "file=f.toml level=7",
            "f.toml: the figure's panel from line 1: `level` is 7",
        ),
        (
            Job::Figure,
            "file=g.toml",
            "g.toml: line 1: the figure's panel from line 4: `level` is 3",
        ),
        (
            Job::Render,
            "k=2 template=t.toml vary=style=line",
            "t.toml: line 1: `border-color` cannot be transparent",
        ),
    ] {
        let error = request(job, words).picture(world.clone()).unwrap_err().to_string();
        assert!(error.starts_with(start), "{error}");
    }
}
