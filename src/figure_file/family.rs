//! A panel that stands for many: for each of several boards, defects or tilings.

use super::board::PanelBoard;
use super::panel::{Content, PanelSpec};
use crate::board_spec::{BoardSpec, Choice, ChosenBoard, Defect, Hole, Tiler};
use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::options::Options;
use crate::tiling::{CellNames, Count, Filter, Region};
use crate::words::counted;
use crate::world::World;

/// The keys that may have a list, from the one that changes slowest.
pub(super) const LIST_KEYS: [&str; 4] = ["k", "board", "defect", "tiling"];

/// What differs among the panels that one stands for.
#[derive(Debug, Clone, Default)]
pub(super) struct Family {
    pub lists: Vec<(&'static str, Vec<String>)>,
    pub has_all_defects: bool,
    pub has_all_tilings: bool,
    /// Which of all tilings.
    pub filter: Filter,
}

impl Family {
    pub(super) fn has_many(&self) -> bool {
        !self.lists.is_empty() || self.has_all_defects || self.has_all_tilings
    }
}

pub(super) fn too_many_panels() -> Error {
    Error::limit(format!(
        "a figure may have {} panels; split it, or draw a sheet with `gallery`",
        limits::PANELS
    ))
}

/// Finds the panels that one stands for.
pub(super) struct Expander<'a, 'b> {
    /// Those of the page.
    pub options: &'a Options,
    pub world: &'a dyn World,
    pub tiler: &'a mut Tiler<'b>,
    pub notes: &'a mut Vec<Note>,
}

impl Expander<'_, '_> {
    /// At least one.
    pub(super) fn panels(&mut self, panel: &PanelSpec) -> Result<Vec<PanelSpec>> {
        let Some(board) = panel.panel_board().filter(|board| board.family.has_many()) else {
            return Ok(vec![panel.clone()]);
        };
        let options = self.options.clone().overlaid(&panel.options, &|_| true);
        let specs = self.boards(board, &options).map_err(|error| board.blame(error))?;
        let member = |spec: BoardSpec| {
            let (mut member, values) = (panel.clone(), placeholders(&spec, &options));
            member.texts_mut().for_each(|text| *text = filled(text, &values));
            if let Content::Board { board, .. } | Content::Tree(board) = &mut member.content {
                (board.spec, board.family) = (spec, Family::default());
            }
            member
        };
        Ok(specs.into_iter().map(member).collect())
    }

    fn boards(&mut self, board: &PanelBoard, options: &Options) -> Result<Vec<BoardSpec>> {
        let family = &board.family;
        for (key, list) in &family.lists {
            if list.iter().filter(|value| value.eq_ignore_ascii_case("random")).count() > 1 {
                let message = "each `random` in a list would be the same, since one seed decides them; write a [[panel]] for each, with its own `seed`";
                return Err(Error::invalid(message).about(key));
            }
        }
        let mut specs = vec![board.spec.clone()];
        for key in LIST_KEYS {
            let list = family.lists.iter().find(|(own, _)| *own == key).map(|(_, list)| list);
            let mut next = Vec::new();
            for mut spec in specs {
                match (key, list) {
                    (_, Some(list)) => {
                        for value in list {
                            spec.set(key, value.as_ref())?;
                            next.push(spec.clone());
                        }
                    }
                    ("defect", None) if family.has_all_defects => {
                        next.extend(self.defects(spec, options)?)
                    }
                    ("tiling", None) if family.has_all_tilings => {
                        next.extend(self.tilings(spec, family.filter, options)?)
                    }
                    _ => next.push(spec),
                }
                if next.len() > limits::PANELS {
                    return Err(too_many_panels());
                }
            }
            specs = next;
        }
        if specs.is_empty() {
            let message = "the panel would show no board, since none has such a tiling; `tiled = false` shows boards without one";
            return Err(Error::new(ErrorKind::Untileable, message));
        }
        Ok(specs)
    }

    fn region(&self, spec: &mut BoardSpec, options: &Options) -> Result<Region> {
        spec.read_input(options.origin(), self.world)?;
        spec.region(options.seed_or_default(), options.origin())
    }

    /// Each defect that leaves a tiling, or on a bare board each.
    fn defects(&mut self, mut spec: BoardSpec, options: &Options) -> Result<Vec<BoardSpec>> {
        spec.defect = Some(Defect::None);
        let region = self.region(&mut spec, options)?;
        if region.cell_count() > limits::PANELS as u64 {
            return Err(too_many_panels().about("defect"));
        }
        let (origin, is_bare) = (options.origin(), spec.is_bare || options.is_bare());
        let mut specs = Vec::new();
        for cell in region.extent().cells().filter(|&cell| region.is_free(cell)) {
            spec.defect = Some(Defect::At(origin.show(cell).into()));
            let board = spec.settle(options.seed, origin)?;
            match self.tiler.tile(&board, options.seed_or_default(), is_bare) {
                Ok(_) => specs.push(spec.clone()),
                Err(error) if error.kind() == ErrorKind::Untileable => {}
                Err(error) => return Err(error),
            }
        }
        let left_out = region.cell_count() - specs.len() as u64;
        if left_out > 0 && !specs.is_empty() {
            let message = format!(
                "`defect = \"all\"` leaves out {} without a tiling",
                counted(left_out, "board")
            );
            self.notes.push(Note::new(NoteKind::Inferred, message));
        }
        Ok(specs)
    }

    fn tilings(
        &mut self,
        mut spec: BoardSpec,
        filter: Filter,
        options: &Options,
    ) -> Result<Vec<BoardSpec>> {
        let control = self.tiler.control;
        let (region, _) = self
            .region(&mut spec, options)?
            .with_holes_found(options.seed_or_default(), control)?;
        let catalog = region.catalog("tiling", control)?;
        let numbers = catalog.select(filter, limits::PANELS as u64, control).map_err(|error| {
            match error.kind() {
                ErrorKind::Limit => too_many_panels()
                    .within(format_args!("the board has {} tilings", catalog.total().grouped())),
                _ => error,
            }
        });
        if spec.holes.contains(&Hole::Auto) {
            spec.holes =
                region.holes().map(|hole| Hole::At(options.origin().show(hole).into())).collect();
        }
        let numbered = |number: u64| {
            spec.tiling = Some(Choice::Number(Count::from(number)));
            spec.clone()
        };
        Ok(numbers.map_err(|error| error.about("tiling"))?.into_iter().map(numbered).collect())
    }
}

/// What the texts of a panel may name of its board.
fn placeholders(spec: &BoardSpec, options: &Options) -> Vec<(&'static str, String)> {
    let mut values = spec.arguments();
    values.retain(|(key, _)| ["k", "board", "tiling"].contains(key));
    let board: Option<ChosenBoard> = spec.settle(options.seed, options.origin()).ok();
    if let Some((defect, board)) = board.and_then(|board| Some((board.defect()?, board.summary())))
    {
        let names: CellNames = options.cell_names(board.extent);
        let shown = options.origin().show(defect);
        values.extend([("row", shown.row.to_string()), ("col", shown.col.to_string())]);
        values.push(("defect", names.of(defect).to_string()));
    }
    values
}

/// Whether braces after `text` are TeX's own, as in `2^{k}` and `\frac{k}{k}`.
fn takes_tex_argument(text: &str) -> bool {
    let is_in_formula = text.matches('$').count() % 2 == 1;
    let is_after_command = text.trim_end_matches(|c: char| c.is_ascii_alphabetic()).ends_with('\\');
    text.ends_with(['^', '_']) || (is_in_formula && (is_after_command || text.ends_with('}')))
}

/// `text` with each `{name}` replaced, unless it is an argument in TeX.
fn filled(text: &str, values: &[(&str, String)]) -> String {
    let mut parts = text.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (name, rest) = part.split_once('}').unwrap_or_default();
        match values.iter().find(|(key, _)| *key == name && !takes_tex_argument(&filled)) {
            Some((_, value)) => filled += &format!("{value}{rest}"),
            None => filled += &format!("{{{part}"),
        }
    }
    filled
}

#[cfg(test)]
mod tests {
    use super::filled;

    #[test]
    fn arguments_in_tex_keep_their_braces() {
        for (text, expected) in [
            ("{k}{k} $k = {k}$", "33 $k = 3$"),
            (r"$\mathbb{k} \frac{k}{k} 2^{k}$ {k}", r"$\mathbb{k} \frac{k}{k} 2^{k}$ 3"),
            (r"$2^{{k}} \frac{{k}}{2} \times {k}$", r"$2^{3} \frac{3}{2} \times 3$"),
        ] {
            assert_eq!(filled(text, &[("k", "3".to_owned())]), expected);
        }
    }
}
