//! Comparisons: one labeled panel for each combination of some options' values.

use super::panel::PanelSpec;
use super::{Common, FigureFile};
use crate::board_spec::{BoardSpec, Shape};
use crate::coloring::Palette;
use crate::diagnostic::Line;
use crate::error::{Error, Result};
use crate::figure::columns;
use crate::limits;
use crate::options::{Command, OptionValue, Options, SPECS, Syntax, is_panel_option, spec};
use crate::tiling::{Board, BoardSummary, Window};
use crate::words::{self, Argument, grouped, quoted};

/// What may vary besides the options of a panel.
const BOARD_KEYS: [&str; 5] = ["k", "board", "defect", "tiles", "tiling"];
/// These also decide the colors of the page, which all panels share.
const PAGE_COLOR_KEYS: [&str; 2] = ["palette", "style"];

/// One key, and its values in the order in which they were given.
struct Axis {
    key: &'static str,
    values: Vec<String>,
    /// They were named by `all`.
    is_all: bool,
}

impl FigureFile {
    /// Boards at a common height, each under a heading. Each of `arguments` is `KEY=VALUE`, and
    /// changes `board` or `options`. It also returns the options to draw the figure with.
    pub(crate) fn comparison(
        arguments: &[String],
        board: &BoardSpec,
        options: &Options,
    ) -> Result<(Self, Options)> {
        let mut axes = axes(arguments, board, options).map_err(|error| error.of_option("vary"))?;
        keep_what_applies(&mut axes, board, options);
        let count: usize = axes.iter().map(|axis| axis.values.len()).product();
        let panel = |index: usize| panel(&combination(&axes, index), board);
        let panels = (0..count).map(panel).collect::<Result<Vec<PanelSpec>>>()?;
        let options =
            options.clone().overlaid(&panels[0].options, &|key| !PAGE_COLOR_KEYS.contains(&key));

        let columns = match (&axes[..], extent(board)) {
            ([.., _, last], _) => last.values.len(),
            (_, Some(extent)) if arguments.iter().any(|argument| is_every_defect(argument)) => {
                extent.cols as usize
            }
            _ => columns(count as u32, options.paper_aspect()) as usize,
        };
        let varied =
            arguments.iter().map(|argument| ("vary", argument.replace(char::is_control, " ")));
        let figure = Self {
            path: None,
            command: Command::new("render")
                .with_all(fixed_arguments(board, &options))
                .with_all(varied),
            template: Options::new(),
            options: Options::new(),
            columns: vec![columns],
            columns_line: Line::default(),
            has_letters: false,
            has_pages: false,
            common: Some(Common::Height),
            gap: None,
            panels,
        };
        Ok((figure, options))
    }
}

fn panel(choice: &[(&'static str, &str)], board: &BoardSpec) -> Result<PanelSpec> {
    let heading = heading(choice);
    let blame =
        |error: Error| error.within(format_args!("the panel {}", quoted(&heading))).about("vary");
    let (mut board, mut own) = (board.clone(), Options::new());
    for &(key, value) in choice {
        if BOARD_KEYS.contains(&key) {
            board.set(key, value.as_ref()).map_err(blame)?;
        } else {
            own = own.set(key, value).map_err(blame)?;
        }
    }
    Ok(PanelSpec::compared(heading, board, own))
}

/// All cells of a square or a rectangle.
fn extent(board: &BoardSpec) -> Option<Window> {
    match board.shape.as_ref()? {
        Shape::Square(k) => Board::cells(*k).ok(),
        Shape::Rectangle(region) => Some(region.extent()),
        _ => None,
    }
}

/// Whether `argument`, which is `KEY=VALUE`, is for `key`.
pub(crate) fn varies(argument: &str, key: &str) -> bool {
    argument
        .split_once('=')
        .is_some_and(|(typed, _)| known_key(typed).is_ok_and(|known| known == key))
}

fn is_every_defect(argument: &str) -> bool {
    argument.replace(' ', "").eq_ignore_ascii_case("defect=all")
}

fn axes(arguments: &[String], board: &BoardSpec, options: &Options) -> Result<Vec<Axis>> {
    let mut axes: Vec<Axis> = Vec::new();
    for argument in arguments {
        let (typed, value) = argument.split_once('=').ok_or_else(|| {
            Error::invalid(format!(
                "{} is not KEY=VALUE; write it as in scheme=nested, once for each value",
                quoted(argument)
            ))
        })?;
        let key = known_key(typed)?;
        check_not_fixed(key, board, options)?;
        let is_all = value.trim().eq_ignore_ascii_case("all");
        let values =
            if is_all { all_values(key, board, options)? } else { vec![value.trim().to_owned()] };
        match axes.iter_mut().find(|axis| axis.key == key) {
            Some(axis) => {
                axis.values.extend(values);
                axis.is_all = false;
            }
            None => axes.push(Axis { key, values, is_all }),
        }
        check_count(axes.iter().map(|axis| axis.values.len() as u64).product())?;
    }
    let shapes = axes.iter().filter(|axis| matches!(axis.key, "k" | "board")).count();
    match shapes + usize::from(board.has_shape()) {
        0 if options.has_image()
            || axes.iter().any(|axis| matches!(axis.key, "image" | "lettering")) =>
        {
            Ok(axes)
        }
        0 => Err(Error::invalid(
            "no board is named; give ‹+k›, ‹+board›, ‹+region› or ‹+from›, or vary `k`",
        )),
        1 => Ok(axes),
        _ => Err(Error::invalid(
            "the board is named twice; to vary `k` or `board`, leave out ‹-k›, ‹-board›, ‹-region› and ‹-from›",
        )),
    }
}

/// Takes the values that some board or some typed option would refuse out of those that `all` named.
fn keep_what_applies(axes: &mut [Axis], board: &BoardSpec, options: &Options) {
    let shapes = axes.iter().filter(|axis| matches!(axis.key, "k" | "board"));
    let shaped =
        shapes.flat_map(|axis| axis.values.iter().map(|value| panel(&[(axis.key, value)], board)));
    let specs: Vec<BoardSpec> = shaped
        .flatten()
        .filter_map(|panel| panel.board().cloned())
        .chain([board.clone()])
        .collect();
    let boards: Vec<BoardSummary> = specs
        .iter()
        .filter_map(|spec| Some(spec.settle(options.seed, options.origin()).ok()?.summary()))
        .collect();
    for axis in axes.iter_mut().filter(|axis| axis.is_all && !BOARD_KEYS.contains(&axis.key)) {
        let applies = |value: &&String| {
            options
                .clone()
                .set(axis.key, value)
                .is_ok_and(|options| boards.iter().all(|&board| options.suit(board)))
        };
        let values: Vec<String> = axis.values.iter().filter(applies).cloned().collect();
        // If none does, the panels say why.
        if !values.is_empty() {
            axis.values = values;
        }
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

fn check_not_fixed(key: &str, board: &BoardSpec, options: &Options) -> Result<()> {
    if options.is_typed(key)
        || (!matches!(key, "k" | "board")
            && board.arguments().iter().any(|&(given, _)| given == key))
    {
        return Err(Error::invalid(format!(
            "`{key}` varies, and ‹{key}› fixes it; give that value with ‹+vary› too"
        )));
    }
    Ok(())
}

fn check_count(count: u64) -> Result<()> {
    if count <= limits::PANELS as u64 {
        return Ok(());
    }
    Err(Error::limit(format!(
        "there would be {} panels, and the limit is {}; give fewer values, or use `gallery` with ‹+sheet› for all defects",
        grouped(count),
        limits::PANELS
    )))
}

fn all_values(key: &str, board: &BoardSpec, options: &Options) -> Result<Vec<String>> {
    match (key, spec(key), extent(board)) {
        ("defect", _, Some(board)) => {
            check_count(board.area())?;
            Ok(board.cells().map(|cell| options.origin().show(cell).to_string()).collect())
        }
        ("tiling", ..) => {
            Err(Error::invalid("for all tilings, use `gallery` with ‹+tilings=true› and ‹+sheet›"))
        }
        ("palette", ..) => Ok(Palette::builtins().map(|palette| palette.to_string()).collect()),
        (_, Some(spec), _) if spec.form == Syntax::Switch => {
            Ok(vec!["false".to_owned(), "true".to_owned()])
        }
        (_, Some(spec), _) if !(spec.choices)().is_empty() => {
            Ok((spec.choices)().into_iter().map(String::from).collect())
        }
        _ => Err(Error::invalid(format!(
            "`{key}` has no list of choices here, so `all` names none; repeat ‹+vary› {key}=VALUE for each value"
        ))),
    }
}

/// The value of each key in panel number `index`. The last key changes fastest.
fn combination(axes: &[Axis], mut index: usize) -> Vec<(&'static str, &str)> {
    let mut choice = Vec::new();
    for Axis { key, values, .. } in axes.iter().rev() {
        choice.push((*key, values[index % values.len()].as_str()));
        index /= values.len();
    }
    choice.reverse();
    choice
}

fn heading(choice: &[(&str, &str)]) -> String {
    let part = |&(key, value): &(&str, &str)| {
        let value = value.replace(char::is_control, " ");
        let name = key.replace('-', " ");
        let is_switch = spec(key).is_some_and(|spec| spec.form == Syntax::Switch);
        match key {
            _ if is_switch && bool::parse(&value).is_ok_and(|is_on| is_on) => {
                format!("with {name}")
            }
            _ if is_switch || value.eq_ignore_ascii_case("none") => format!("without {name}"),
            "scheme" | "style" | "palette" | "board" | "tiles" | "image" | "lettering" => value,
            "defect" if !value.eq_ignore_ascii_case("random") => format!("defect at {value}"),
            "k" => format!("k\u{a0}=\u{a0}{value}"),
            _ => format!("{name} {value}"),
        }
    };
    choice.iter().map(part).collect::<Vec<_>>().join(", ")
}

/// The options that name what all panels' boards have in common. Where a file lies is private.
fn fixed_arguments(board: &BoardSpec, options: &Options) -> Vec<Argument> {
    let mut board = board.clone();
    if let Ok(chosen) = board.settle(options.seed, options.origin()) {
        board.name_defect(&chosen, options.cell_names(chosen.summary().extent));
    }
    let hide_file = |(key, value): Argument| match key {
        "region" => (key, "FILE".to_owned()),
        "from" | "matrix" => ("from", "FILE".to_owned()),
        _ => (key, value),
    };
    board.arguments().into_iter().map(hide_file).collect()
}
