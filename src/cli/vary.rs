//! `render --vary`: one labeled panel for each combination of some options' values.

use std::collections::HashMap;
use std::path::Path;

use super::source::TilingArgs;
use super::terminal::Terminal;
use crate::coloring::Palette;
use crate::error::{Error, Result};
use crate::figure::columns;
use crate::figure_file::FigureFile;
use crate::limits;
use crate::options::Command;
use crate::options::{Options, SPECS, Settings, Syntax, is_panel_option};
use crate::picture::Picture;
use crate::tiling::{Board, Region, Tiling, parse_k};
use crate::words::{self, grouped, quoted};
use crate::world;

/// What may vary besides the options of a panel.
const BOARD_KEYS: [&str; 3] = ["k", "board", "defect"];
/// These also decide the colors of the page, which all panels share.
const PAGE_COLOR_KEYS: [&str; 2] = ["palette", "style"];

/// One key, and its values in the order in which they were given.
struct Axis {
    key: &'static str,
    values: Vec<String>,
}

/// Each of `arguments` is `KEY=VALUE`.
pub(super) fn comparison(
    arguments: &[String],
    source: &TilingArgs,
    mut options: Options,
    output: &Path,
    terminal: &Terminal,
) -> Result<Picture> {
    let axes = axes(arguments, source, &options).map_err(|error| error.within("--vary"))?;
    let count: usize = axes.iter().map(|axis| axis.values.len()).product();

    // Panels with the same board share its tiling, which standard input gives only once.
    let mut tilings: HashMap<Vec<&str>, Tiling> = HashMap::new();
    let (mut panels, mut held_cells, mut uses_seed) = (Vec::new(), 0, false);
    for index in 0..count {
        let choice = combination(&axes, index);
        let heading = heading(&choice);
        let blame = |error: Error| error.within(format_args!("the panel {}", quoted(&heading)));
        let (mut source, mut own) = (source.clone(), Options::new());
        for &(key, value) in &choice {
            own = apply(key, value, &mut source, own).map_err(blame)?;
        }
        let decides_tiling =
            |key: &str| BOARD_KEYS.contains(&key) || matches!(key, "seed" | "one-based");
        let board: Vec<&str> =
            choice.iter().filter(|(key, _)| decides_tiling(key)).map(|&(_, value)| value).collect();
        if !tilings.contains_key(&board) {
            let tiling = source
                .tiling(&mut options.clone().overlaid(&own, |_| true), output, terminal)
                .map_err(blame)?;
            uses_seed |= source.board.uses_seed(&tiling);
            tilings.insert(board.clone(), tiling);
        }
        let tiling = tilings[&board].clone();
        held_cells += tiling.matrix().map_or(0, |matrix| matrix.extent().area());
        if held_cells > limits::HELD_CELLS {
            return Err(Error::limit(format!(
                "the panels would have over {} cells of rectangles, regions or matrices; compare fewer, or smaller boards",
                grouped(limits::HELD_CELLS)
            )));
        }
        panels.push((heading, tiling, own));
    }

    // As if it had been typed, an option that varies to no effect gets a warning.
    options = options.overlaid(&panels[0].2, |key| !PAGE_COLOR_KEYS.contains(&key));
    if uses_seed {
        options.mark_used("seed");
    }
    let columns = match &axes[..] {
        [.., _, last] => last.values.len(),
        _ if arguments.iter().any(|argument| is_every_defect(argument)) => {
            panels[0].1.cols() as usize
        }
        _ => {
            let aspect = Settings::new(&options, &world::usual())?
                .page
                .paper()
                .map(|paper| paper.width / paper.height);
            columns(count as u32, aspect) as usize
        }
    };
    let varied = arguments.iter().map(|argument| ("vary", argument.replace(char::is_control, " ")));
    let command = Command::new("render")
        .with_all(fixed_board(source, &axes, &panels[0].1, &options))
        .with_all(varied);
    Picture::figure(&FigureFile::comparison(panels, columns, command), &options)
}

fn is_every_defect(argument: &str) -> bool {
    argument.replace(' ', "").eq_ignore_ascii_case("defect=all")
}

fn axes(arguments: &[String], source: &TilingArgs, options: &Options) -> Result<Vec<Axis>> {
    let mut axes: Vec<Axis> = Vec::new();
    for argument in arguments {
        let (typed, value) = argument.split_once('=').ok_or_else(|| {
            Error::invalid(format!(
                "{} is not KEY=VALUE; write it as in scheme=nested, once for each value",
                quoted(argument)
            ))
        })?;
        let key = known_key(typed)?;
        check_not_fixed(key, source, options)?;
        let values = if value.trim().eq_ignore_ascii_case("all") {
            all_values(key, source, options)?
        } else {
            vec![value.trim().to_owned()]
        };
        match axes.iter_mut().find(|axis| axis.key == key) {
            Some(axis) => axis.values.extend(values),
            None => axes.push(Axis { key, values }),
        }
        check_count(axes.iter().map(|axis| axis.values.len() as u64).product())?;
    }
    let shapes = axes.iter().filter(|axis| matches!(axis.key, "k" | "board")).count();
    match shapes + usize::from(source.names_a_board()) {
        0 => Err(Error::invalid(
            "no board is named; give -k, --board, --region or --from, or vary `k`",
        )),
        1 => Ok(axes),
        _ => Err(Error::invalid(
            "the board is named twice; to vary `k` or `board`, leave out -k, --board, --region and --from",
        )),
    }
}

fn known_key(typed: &str) -> Result<&'static str> {
    let name = typed.trim().trim_start_matches('-').to_ascii_lowercase().replace('_', "-");
    let known: Vec<&str> =
        BOARD_KEYS.into_iter().chain(SPECS.iter().map(|spec| spec.key)).collect();
    match known.iter().find(|&&key| key == name) {
        Some(key) if BOARD_KEYS.contains(key) || is_panel_option(key) => Ok(key),
        Some(key) => Err(Error::invalid(format!(
            "`{key}` holds for the whole page, so panels cannot differ in it; draw one picture for each value"
        ))),
        None => Err(words::unknown("key", typed, &known)),
    }
}

fn check_not_fixed(key: &str, source: &TilingArgs, options: &Options) -> Result<()> {
    if options.was_set_by_itself(key) || (key == "defect" && source.board.defect.is_some()) {
        return Err(Error::invalid(format!(
            "`{key}` varies, and --{key} fixes it; give that value with --vary too"
        )));
    }
    Ok(())
}

fn check_count(count: u64) -> Result<()> {
    if count <= limits::PANELS as u64 {
        return Ok(());
    }
    Err(Error::limit(format!(
        "there would be {} panels, and the limit is {}; give fewer values, or use `gallery --sheet` for all defects",
        grouped(count),
        limits::PANELS
    )))
}

fn all_values(key: &str, source: &TilingArgs, options: &Options) -> Result<Vec<String>> {
    let spec = SPECS.iter().find(|spec| spec.key == key);
    let board = source.board.k.map(Board::cells).transpose()?.or(source
        .board
        .board
        .as_ref()
        .map(Region::extent));
    match (key, spec, board) {
        ("defect", _, Some(board)) => {
            check_count(board.area())?;
            Ok(board.cells().map(|cell| options.origin().show(cell).to_string()).collect())
        }
        ("palette", ..) => Ok(Palette::builtins().map(|palette| palette.to_string()).collect()),
        (_, Some(spec), _) if spec.form == Syntax::Switch => {
            Ok(vec!["false".to_owned(), "true".to_owned()])
        }
        (_, Some(spec), _) if !(spec.choices)().is_empty() => {
            Ok((spec.choices)().into_iter().map(String::from).collect())
        }
        _ => Err(Error::invalid(format!(
            "`{key}` has no list of choices here, so `all` names none; repeat --vary {key}=VALUE for each value"
        ))),
    }
}

/// The value of each key in panel number `index`. The last key changes fastest.
fn combination(axes: &[Axis], mut index: usize) -> Vec<(&'static str, &str)> {
    let mut choice = Vec::new();
    for Axis { key, values } in axes.iter().rev() {
        choice.push((*key, values[index % values.len()].as_str()));
        index /= values.len();
    }
    choice.reverse();
    choice
}

fn heading(choice: &[(&str, &str)]) -> String {
    let part = |&(key, value): &(&str, &str)| {
        let value = value.replace(char::is_control, " ");
        if key == "k" { format!("k\u{a0}=\u{a0}{value}") } else { format!("{key}: {value}") }
    };
    choice.iter().map(part).collect::<Vec<_>>().join(", ")
}

fn apply(key: &str, value: &str, source: &mut TilingArgs, options: Options) -> Result<Options> {
    match key {
        "k" => source.board.k = Some(parse_k(value)?),
        "board" => source.board.board = Some(Region::parse_rectangle(value)?),
        "defect" => source.board.defect = Some(value.parse()?),
        _ => return options.set(key, value),
    }
    Ok(options)
}

/// The arguments for what all panels' boards have in common.
fn fixed_board(
    source: &TilingArgs,
    axes: &[Axis],
    first: &Tiling,
    options: &Options,
) -> Vec<words::Argument> {
    let mut all = first.arguments(options.origin());
    all.retain(|&(key, _)| match key {
        "k" | "board" => source.names_a_board(),
        "defect" => source.board.defect.is_some(),
        key => axes.iter().all(|axis| axis.key != key),
    });
    all
}
