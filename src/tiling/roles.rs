//! What the labels of a matrix stand for: which are no pieces, and what shapes the others may have.

use super::grid::{Label, LabelNames};
use super::{Cell, Matrix, Patch, Tiles, Window};
use crate::error::{Error, Result};
use crate::limits;
use crate::words::quoted;

/// The labels as the user typed them. An empty text stands for blank cells.
#[derive(Debug, Clone, Default)]
pub(crate) struct Roles {
    pub hole: Option<String>,
    pub outside: Option<String>,
    pub bare: Option<String>,
    pub tiles: Tiles,
}

impl Roles {
    /// What `tile` prints for a hole, a cell outside, and a bare cell.
    pub(crate) const WRITTEN: [&str; 3] = ["0", ".", "_"];

    /// The roles of [`WRITTEN`](Self::WRITTEN).
    pub(crate) fn written() -> Self {
        let [hole, outside, bare] = Self::WRITTEN.map(|text| Some(text.to_owned()));
        Self { hole, outside, bare, tiles: Tiles::L }
    }

    /// These roles, and those of `usual` that are not given and whose label has no other role.
    pub(crate) fn or(self, usual: Self) -> Self {
        let given = [&self.hole, &self.outside, &self.bare];
        let free = |label: Option<String>| Some(label).filter(|label| !given.contains(&label))?;
        let [hole, outside, bare] = [usual.hole, usual.outside, usual.bare].map(free);
        Self {
            hole: self.hole.or(hole),
            outside: self.outside.or(outside),
            bare: self.bare.or(bare),
            tiles: self.tiles,
        }
    }

    /// Each label that was given, after the option that gives it.
    pub(crate) fn given(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let all = [
            ("hole-label", &self.hole),
            ("outside-label", &self.outside),
            ("bare-label", &self.bare),
        ];
        all.into_iter().filter_map(|(option, text)| Some((option, text.as_deref()?.trim())))
    }

    /// Fails if a label has two roles, or is longer than any cell.
    pub(crate) fn check(&self) -> Result<()> {
        let (mut names, mut seen) = (LabelNames::default(), Vec::new());
        for (option, text) in self.given() {
            if text.len() > limits::LABEL_BYTES {
                return Err(Error::limit(format!(
                    "‹{option}› has over {} bytes, which no label may; give the label of one cell",
                    limits::LABEL_BYTES
                )));
            }
            let label = names.label(text);
            if let Some((other, _)) = seen.iter().find(|&&(_, earlier)| earlier == label) {
                return Err(Error::invalid(format!(
                    "‹{other}› and ‹{option}› are both {}; give each its own label",
                    quoted(text)
                )));
            }
            seen.push((option, label));
        }
        Ok(())
    }
}

/// [`Roles`] among the labels of one matrix.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct RoleLabels {
    pub hole: Option<Label>,
    pub outside: Option<Label>,
    pub bare: Option<Label>,
    pub tiles: Tiles,
}

impl RoleLabels {
    pub(crate) fn contains(self, label: Label) -> bool {
        [self.hole, self.outside, self.bare].contains(&Some(label))
    }

    /// What the connected cells of `label` that begin at `first` are, if the label has a role.
    pub(super) fn patch(self, label: Label, first: Cell) -> Option<Patch> {
        let roles = [
            (self.hole, Patch::Hole(first)),
            (self.outside, Patch::Outside),
            (self.bare, Patch::Bare),
        ];
        roles.into_iter().find(|&(own, _)| own == Some(label)).map(|(_, patch)| patch)
    }
}

impl LabelNames {
    /// Gives the labels their `roles`.
    pub(crate) fn assign(&mut self, roles: &Roles) {
        let mut label = |text: &Option<String>| text.as_ref().map(|text| self.label(text.trim()));
        self.roles = RoleLabels {
            hole: label(&roles.hole),
            outside: label(&roles.outside),
            bare: label(&roles.bare),
            tiles: roles.tiles,
        };
    }
}

/// The cells of a matrix that are in no piece and are no fault.
#[derive(Debug, Default)]
pub(crate) struct Uncovered {
    /// The defect first, if there is one.
    pub holes: Vec<Cell>,
    pub outside: u64,
    pub bare: u64,
}

impl Uncovered {
    pub(crate) fn count(&self) -> u64 {
        self.holes.len() as u64 + self.outside + self.bare
    }

    /// Whether there is no more than a defect.
    pub(crate) fn is_plain(&self) -> bool {
        self.holes.len() <= 1 && self.outside + self.bare == 0
    }
}

impl Matrix {
    pub(super) fn count_uncovered(&self) -> Uncovered {
        let roles = self.grid.names.roles;
        let others = self.patches().iter().filter_map(|patch| match *patch {
            Patch::Hole(cell) if Some(cell) != self.defect => Some(cell),
            _ => None,
        });
        let count = |role: Option<Label>| {
            let Some(role) = role else { return 0 };
            let is_defect = self.defect.is_some_and(|defect| self.grid.label(defect) == role);
            self.grid.labels.iter().filter(|&&label| label == role).count() as u64
                - u64::from(is_defect)
        };
        Uncovered {
            holes: self.defect.into_iter().chain(others).collect(),
            outside: count(roles.outside),
            bare: count(roles.bare),
        }
    }

    /// Whether pieces cover the whole rectangle, but for one cell at most.
    pub(crate) fn is_plain(&self) -> bool {
        self.is_tiling() && self.uncovered.is_plain()
    }

    pub(crate) fn is_outside(&self, cell: Cell) -> bool {
        self.patches()[self.patch_at(cell)] == Patch::Outside
    }

    /// The cells of `window` that lie outside the board, as stretches of a row.
    pub(crate) fn outside_runs(&self, window: Window) -> impl Iterator<Item = Window> + '_ {
        let is_outside = move |cell: Cell| window.contains(cell) && self.is_outside(cell);
        let starts = window.cells().filter(move |&cell| {
            is_outside(cell) && !is_outside(Cell::new(cell.row, cell.col.wrapping_sub(1)))
        });
        starts.map(move |first| {
            let run = (first.col..).take_while(|&col| is_outside(Cell::new(first.row, col)));
            Window { first, rows: 1, cols: run.count() as u32 }
        })
    }
}
