//! Counts and numbered tilings, against published values and a plain search.

use std::collections::{HashMap, HashSet};

use triomino::{
    Control, Count, Counts, ErrorKind, Job, Memory, ReadOptions, Region, Request, Tiling,
};

use crate::common::Rng;
use crate::common::all_tilings::{Numbered, all, passing, random_board};

/// `settings` are `key=value` or `switch`, with spaces between them.
fn request(job: Job, settings: &str) -> Request {
    settings.split_whitespace().fold(Request::new(job), |request, setting| {
        let (key, value) = setting.split_once('=').unwrap_or((setting, "true"));
        request.set(key, value)
    })
}

fn counts(settings: &str) -> Counts {
    request(Job::Count, settings).count(&Memory::new()).unwrap()
}

fn total(settings: &str) -> String {
    counts(settings).total().to_string()
}

fn numbered(tiling: &Tiling) -> Numbered {
    let numbers: Vec<i64> = tiling.numbers(None).unwrap().collect();
    numbers.chunks(tiling.cols() as usize).map(<[i64]>::to_vec).collect()
}

fn on_region(job: Job, rows: &[String], tiles: &str) -> Request {
    Request::new(job).set("region", rows.join("\n") + "\n").set("tiles", tiles)
}

#[test]
fn counts_agree_with_published_values() {
    for (settings, expected) in [
        ("board=3x6", "8"),
        ("board=5x9", "384"),
        ("board=6x6", "162"),
        ("board=6x6 fault-free", "2"),
        // OEIS A233807.
        ("board=9x9", "1193600"),
        ("board=12x12", "2033502499954"),
        ("k=3", "30355"),
        ("k=3 each-defect", "943096"),
        ("k=3 tiles=domino", "12988816"),
        ("k=3 tiles=domino hole=0,0 hole=7,7", "0"),
        ("k=0", "1"),
        ("board=5x7", "0"),
    ] {
        assert_eq!(total(settings), expected, "{settings}");
    }
}

#[test]
fn counts_of_many_words_follow_their_formulas() {
    let power_of_two = |exponent: u32| (num_bigint::BigUint::from(1u8) << exponent).to_string();
    assert_eq!(total("board=3x4096"), power_of_two(2048));
    assert_eq!(total("board=aztec:8 tiles=domino"), power_of_two(8 * 9 / 2));
    let (mut last, mut fibonacci) =
        (num_bigint::BigUint::from(1u8), num_bigint::BigUint::from(1u8));
    for _ in 1..1000 {
        (last, fibonacci) = (fibonacci.clone(), fibonacci + last);
    }
    assert_eq!(total("board=1000x2 tiles=domino"), fibonacci.to_string());
    // Mirroring keeps one tiling in 2^50, and the half turn as many.
    let classes =
        (num_bigint::BigUint::from(1u8) << 98u32) + (num_bigint::BigUint::from(1u8) << 49u32);
    assert_eq!(total("board=3x200 unique"), classes.to_string());
}

#[test]
fn random_boards_and_tiles_agree_with_a_plain_search() {
    let (mut with_tilings, mut with_classes, mut with_fault_free) = (0, 0, 0);
    for seed in 0..500 {
        let (rows, tiles) = random_board(&mut Rng::new(seed));
        let expected = all(&rows, tiles);
        for (unique, fault_free) in [(false, false), (true, false), (false, true), (true, true)] {
            let request = on_region(Job::Count, &rows, tiles)
                .set("unique", unique.to_string())
                .set("fault-free", fault_free.to_string());
            let count = passing(&expected, unique, fault_free).len();
            let found = request.count(&Memory::new()).unwrap().total().to_u64();
            assert_eq!(found, Some(count as u64), "{rows:?} {tiles} {unique} {fault_free}");
            with_classes += usize::from(unique && !fault_free && count < expected.len());
            with_fault_free += usize::from(!unique && fault_free && count > 0);
        }
        let usual = on_region(Job::Render, &rows, tiles).tile(&Memory::new());
        match usual {
            Ok(tiling) => assert!(
                expected.contains(&crate::common::all_tilings::renumbered(&numbered(&tiling))),
                "{rows:?} {tiles}"
            ),
            Err(error) => assert!(
                expected.is_empty() && error.kind() == ErrorKind::Untileable,
                "{rows:?} {tiles}: {error}"
            ),
        }
        with_tilings += usize::from(!expected.is_empty());
    }
    assert!(
        with_tilings > 200 && with_classes > 80 && with_fault_free > 80,
        "{with_tilings} {with_classes} {with_fault_free}"
    );
}

#[test]
fn the_count_for_each_defect_agrees_with_a_plain_search() {
    let mut nonzero = 0;
    for seed in 1000..1120 {
        let (rows, tiles) = random_board(&mut Rng::new(seed));
        let (unique, fault_free) = (seed % 2 == 1, seed % 3 == 1);
        let request = on_region(Job::Count, &rows, tiles).set("each-defect", "true");
        let request =
            request.set("unique", unique.to_string()).set("fault-free", fault_free.to_string());
        let counts = request.count(&Memory::new()).unwrap();
        for (row, line) in counts.by_defect().unwrap().iter().enumerate() {
            for (col, count) in line.iter().enumerate() {
                let mut holed = rows.clone();
                holed[row].replace_range(col..=col, "X");
                let expected = match rows[row].as_bytes()[col] {
                    b'#' => Some(passing(&all(&holed, tiles), unique, fault_free).len() as u64),
                    b'X' => Some(0),
                    _ => None,
                };
                assert_eq!(
                    count.clone(),
                    expected.map(Count::from),
                    "{rows:?} {tiles} {row},{col}"
                );
                nonzero += usize::from(expected > Some(0));
            }
        }
    }
    assert!(nonzero > 300, "{nonzero}");
}

#[test]
fn a_table_that_is_not_held_whole_gives_the_same_counts_and_tilings() {
    let each = counts("k=4 each-defect");
    for (row, col) in [(0, 0), (6, 11), (15, 14)] {
        let count = each.by_defect().unwrap()[row][col].as_ref().unwrap();
        assert_eq!(count.to_string(), total(&format!("k=4 defect={row},{col}")));
    }
    let last = each.by_defect().unwrap()[0][0].clone().unwrap();
    let tile =
        |number: &str| request(Job::Render, &format!("k=4 tiling={number}")).tile(&Memory::new());
    let tilings = ["1", "2", "99999999999999999999999", &last.to_string()]
        .map(|number| numbered(&tile(number).unwrap()));
    assert_eq!(tilings.iter().collect::<HashSet<_>>().len(), 4);
    for tiling in tilings {
        let text: String =
            tiling.iter().map(|row| format!("{row:?}\n").replace(['[', ']'], "")).collect();
        assert_eq!(Tiling::read(text.as_bytes(), &ReadOptions::new()).unwrap().piece_count(), 85);
    }
    assert_eq!(tile(&format!("{last}0")).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn every_number_gives_the_tiling_that_the_manuals_order_has_there() {
    let squares = [(6, 6), (3, 6), (5, 9)].map(|(rows, cols)| (vec!["#".repeat(cols); rows], "l"));
    let mut checked = 0;
    for (rows, tiles) in
        squares.into_iter().chain((0..150).map(|seed| random_board(&mut Rng::new(seed))))
    {
        let expected = all(&rows, tiles);
        let region = Region::read((rows.join("\n") + "\n").as_bytes())
            .unwrap()
            .with_tiles(tiles.parse().unwrap());
        for (number, tiling) in (1..).zip(&expected).step_by(1 + expected.len() / 400) {
            let found =
                region.clone().with_tiling(Count::from(number)).tile(0, &Control::new()).unwrap();
            assert_eq!(numbered(&found), *tiling, "{rows:?} {tiles} {number}");
            checked += 1;
        }
        let beyond =
            region.with_tiling(Count::from(expected.len() as u64 + 1)).tile(0, &Control::new());
        let kind = if expected.is_empty() { ErrorKind::Untileable } else { ErrorKind::Invalid };
        assert_eq!(beyond.unwrap_err().kind(), kind);
    }
    assert!(checked > 2000, "{checked}");
}

#[test]
fn a_random_tiling_is_uniform() {
    const DRAWS_EACH: usize = 40;
    let mut seen: HashMap<Numbered, usize> = HashMap::new();
    for seed in 0..162 * DRAWS_EACH {
        let request = request(Job::Render, &format!("board=6x6 tiling=random seed={seed}"));
        *seen.entry(numbered(&request.tile(&Memory::new()).unwrap())).or_default() += 1;
    }
    assert_eq!(seen.len(), 162);
    let chi_squared =
        seen.values().map(|&count| count.abs_diff(DRAWS_EACH).pow(2)).sum::<usize>() / DRAWS_EACH;
    // With 161 degrees of freedom, one uniform source in 500 falls outside.
    assert!((111..=223).contains(&chi_squared), "{chi_squared}");
}

#[test]
fn a_random_tiling_is_uniform_where_there_are_more_than_fit_in_a_word() {
    // Each of the 100 bricks of this strip lies either way, whatever the others do.
    let mut is_turned = [0; 100];
    for seed in 0..400 {
        let request = request(Job::Render, &format!("board=200x3 tiling=random seed={seed}"));
        let tiling = numbered(&request.tile(&Memory::new()).unwrap());
        for (count, rows) in is_turned.iter_mut().zip(tiling.chunks(2)) {
            *count += usize::from(rows[0][0] == rows[0][1]);
        }
    }
    assert!(is_turned.iter().all(|count| (160..=240).contains(count)), "{is_turned:?}");
}

#[test]
fn work_that_would_not_fit_is_refused_with_the_largest_square_that_does() {
    for (settings, largest) in [
        ("board=27x27", "26x26"),
        ("board=4095x4095", "26x26"),
        ("board=15x15 tiles=i", "13x13"),
        ("board=15x15 fault-free", "13x13"),
        ("board=21x21 unique", "18x18"),
        ("board=22x22 each-defect", "21x21"),
        ("board=19x4096 each-defect", "21x21"),
    ] {
        let error = request(Job::Count, settings).count(&Memory::new()).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Limit && error.to_string().ends_with(largest),
            "{settings}: {error}"
        );
    }
}

#[test]
fn every_mode_handles_a_chessboard_with_any_tiles() {
    // A limit is checked before the work begins, so work that has begun may be canceled.
    for tiles in ["l", "i", "domino", "l,i,domino,monomino"] {
        for modes in [
            "unique",
            "fault-free",
            "each-defect",
            "unique fault-free",
            "each-defect unique fault-free",
        ] {
            let defect = if tiles == "domino" && modes.contains("each") { "hole=0,0" } else { "" };
            let control = Control::new();
            control.cancel();
            let request = request(Job::Count, &format!("k=3 tiles={tiles} {modes} {defect}"))
                .control(control);
            assert_eq!(
                request.count(&Memory::new()).unwrap_err().kind(),
                ErrorKind::Canceled,
                "{tiles} {modes}"
            );
        }
    }
}

#[test]
fn a_count_reports_its_progress_and_is_the_same_on_any_threads() {
    let reports = std::sync::Arc::new(std::sync::Mutex::new(Vec::new()));
    let log = reports.clone();
    let control = Control::new()
        .threads(3)
        .on_progress(move |done, total| log.lock().unwrap().push((done, total)));
    let region = Region::rectangle(18, 18).unwrap();
    assert_eq!(region.count(&control).unwrap(), region.count(&Control::new().threads(1)).unwrap());
    let reports = reports.lock().unwrap();
    assert!(
        reports.len() > 100
            && reports.is_sorted()
            && reports.last().is_some_and(|(done, total)| done == total)
    );
}

#[test]
fn the_matrix_of_any_tiling_reads_back_though_its_rows_may_count() {
    for seed in 0..6000 {
        let mut rng = Rng::new(seed);
        let tiles = ["i", "domino", "l,i", "l,domino", "monomino", "l,i,domino,monomino"];
        let tiles = tiles[seed as usize % tiles.len()];
        let (rows, cols) = (1 + rng.below(7), 1 + rng.below(7));
        let settings =
            format!("board={rows}x{cols} defect=none tiles={tiles} tiling=random seed={seed}");
        let Ok(tiling) = request(Job::Render, &settings).tile(&Memory::new()) else { continue };
        let matrix = numbered(&tiling);
        for (title, separator) in [("", " "), ("", ","), ("The tiling\n", "\t")] {
            let line = |row: &Vec<i64>| {
                row.iter().map(i64::to_string).collect::<Vec<_>>().join(separator) + "\n"
            };
            let title = if rows > 1 && cols > 1 { title } else { "" };
            let text = title.to_owned() + &matrix.iter().map(line).collect::<String>();
            let read =
                Tiling::read(text.as_bytes(), &ReadOptions::new().tiles(tiles.parse().unwrap()));
            assert_eq!(
                read.map(|read| numbered(&read)).map_err(|error| error.to_string()),
                Ok(matrix.clone()),
                "{tiles}\n{text}"
            );
        }
    }
}
