//! Reads the files that a board names, and places its defect and its holes. Nothing is searched yet.

use std::io::Read;

use super::{BoardSpec, Choice, Defect, Hole, Input, Shape};
use crate::error::{Error, ErrorKind, Errors, Result};
use crate::note::Note;
use crate::reading::ReadOptions;
use crate::tiling::{
    Board, BoardSummary, Cell, CellNames, Origin, Pick, Region, Roles, Tiles, Tiling, Window,
};
use crate::world::World;

/// A board whose uncovered cells are settled.
#[derive(Debug, Clone)]
pub(crate) enum ChosenBoard {
    Tiled(Tiling),
    /// It is yet to be tiled, which may take a search.
    Untiled(Region),
}

impl ChosenBoard {
    pub(crate) fn summary(&self) -> BoardSummary {
        match self {
            Self::Tiled(tiling) => tiling.summary(),
            Self::Untiled(region) => region.summary(),
        }
    }

    /// `None` unless its tiling is the divide-and-conquer one.
    pub(crate) fn recursive(&self) -> Option<Board> {
        match self {
            Self::Tiled(tiling) => tiling.board(),
            Self::Untiled(_) => None,
        }
    }

    /// Makes the reason why it has no tiling call its cells by these `names`.
    pub(crate) fn named_by(self, names: CellNames) -> Self {
        match self {
            Self::Untiled(region) => Self::Untiled(region.named_by(names)),
            Self::Tiled(_) => self,
        }
    }

    pub(crate) fn defect(&self) -> Option<Cell> {
        match self {
            Self::Tiled(tiling) => tiling.defect(),
            Self::Untiled(region) => region.defect(),
        }
    }
}

impl Input {
    fn read<T>(
        &self,
        world: &dyn World,
        reader: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        match self {
            Self::File(path) => world.read_with(path, reader),
            Self::Text(text) => reader(&mut text.as_bytes()),
        }
    }
}

impl BoardSpec {
    /// Reads any region or matrix, which is then never read again: standard input gives it only
    /// once. It returns what the reader skipped or inferred.
    pub(crate) fn read_input(&mut self, origin: Origin, world: &dyn World) -> Result<Vec<Note>> {
        self.check()?;
        let read = match &self.shape {
            Some(Shape::UnreadRegion(input)) => input
                .read(world, |input| Region::read(input))
                .map(|region| (region.notes().to_vec(), Shape::Region(region))),
            Some(Shape::UnreadMatrix(input)) => {
                read_matrix(input, self.read_options(origin), self.tiles, world)
                    .map(|tiling| (tiling.notes().to_vec(), Shape::Tiled(tiling)))
            }
            _ => return Ok(Vec::new()),
        };
        let (notes, shape) = read.map_err(|error| match &self.shape_argument {
            Some((key, _)) => error.about(key),
            None => error,
        })?;
        self.shape = Some(shape);
        Ok(notes)
    }

    /// The input must have been [read](Self::read_input). A random defect follows `seed`.
    pub(crate) fn settle(&self, seed: Option<u64>, origin: Origin) -> Result<ChosenBoard> {
        let is_by_chance = seed.is_none() && self.chance.is_some();
        let seed = seed.or(self.chance).unwrap_or(0);
        if let Some(k) = self.recursive_k() {
            return Ok(ChosenBoard::Tiled(self.recursive(k, seed, origin)?.into()));
        }
        if let Some(Shape::Tiled(tiling)) = &self.shape {
            return Ok(ChosenBoard::Tiled(tiling.clone()));
        }
        let pick = self.tiling.clone().map(|choice| match choice {
            Choice::Number(number) => Pick::Number(number),
            Choice::Random => Pick::Random { seed, is_by_chance },
        });
        let region = self.region(seed, origin)?.with_pick(pick);
        // A square of 2^k cells with one hole has the recursion, however it was named.
        Ok(match region.as_board().filter(|_| !self.is_bare) {
            Some(board) => ChosenBoard::Tiled(board.into()),
            None => ChosenBoard::Untiled(region),
        })
    }

    /// The board with its holes and its tiles, whichever way it would be tiled. The input must have
    /// been [read](Self::read_input).
    pub(crate) fn region(&self, seed: u64, origin: Origin) -> Result<Region> {
        let region = match &self.shape {
            Some(Shape::Square(k)) => Region::rectangle(1 << k, 1 << k).map_err(|_| {
                Error::limit("only the divide-and-conquer tiling goes past k=12, and ‹hole›, ‹defect=none›, ‹tiles›, ‹tiling› and counts need another; choose a smaller k")
            })?,
            Some(Shape::Rectangle(region) | Shape::Region(region)) => region.clone(),
            Some(Shape::UnreadMatrix(_) | Shape::Tiled(_)) => {
                return Err(Error::invalid("a matrix is one tiling, and this takes a board; give ‹+k›, ‹+board› or ‹+region›"));
            }
            Some(Shape::UnreadRegion(_)) | None => {
                return Err(Error::invalid(
                    "no board is named; give ‹+k›, ‹+board›, ‹+region› or ‹+from›, or an ‹+image› or ‹+lettering›",
                ));
            }
        };
        self.uncover(
            region.with_tiles(self.tiles.unwrap_or_default()).counted_from(origin),
            seed,
            origin,
        )
    }

    /// Unless a board is named, it is the square of that k.
    pub(crate) fn suggest_k(&mut self, k: u32) {
        if !self.has_shape() {
            self.shape = Some(Shape::Square(k));
        }
    }

    /// Its summary, if it needs a defect that is random or not named yet, and can have that anywhere.
    pub(crate) fn summary_if_defect_is_free(&self) -> Option<BoardSummary> {
        /// A rectangle with a narrower side has no tiling for some defects.
        const LEAST_SIDE: u32 = 6;
        let summary = match self.shape.as_ref()? {
            Shape::Square(k) => Some(BoardSummary::new(Board::cells(*k).ok()?, Some(*k))),
            Shape::Rectangle(region) => Some(region.extent())
                .filter(|cells| cells.area() % 3 == 1 && cells.rows.min(cells.cols) >= LEAST_SIDE)
                .map(|extent| {
                    let is_square = extent.rows == extent.cols && extent.rows.is_power_of_two();
                    BoardSummary::new(extent, is_square.then(|| extent.order()))
                }),
            _ => None,
        };
        let is_usual = self.tiles.unwrap_or_default() == Tiles::L && self.tiling.is_none();
        summary.filter(|_| {
            is_usual && self.holes.is_empty() && matches!(self.defect, None | Some(Defect::Random))
        })
    }

    /// Puts [such a defect](Self::summary_if_defect_is_free) that far down and across, unless it is random. It is counted from
    /// `origin`.
    pub(crate) fn suggest_defect(&mut self, [down, across]: [f64; 2], origin: Origin) {
        if let Some(Window { rows, cols, .. }) = self
            .summary_if_defect_is_free()
            .map(|board| board.extent)
            .filter(|_| self.defect.is_none())
        {
            let cell =
                Cell::new((down * f64::from(rows)) as u32, (across * f64::from(cols)) as u32);
            self.defect = Some(Defect::At(origin.show(cell).into()));
        }
    }

    /// Puts the cell that it `chose` in place of a defect that is random, or counted otherwise.
    pub(crate) fn name_defect(&mut self, chose: &ChosenBoard, names: CellNames) {
        if let (Some(Defect::At(_) | Defect::Random), Some(cell)) = (self.defect, chose.defect()) {
            self.defect = Some(Defect::At(names.of(cell)));
        }
    }

    fn recursive(&self, k: u32, seed: u64, origin: Origin) -> Result<Board> {
        match self.defect {
            Some(Defect::At(typed)) => {
                let defect = typed.on(Board::cells(k)?, origin);
                Board::new(k, defect.map_err(|error| error.of_option("defect"))?)
            }
            Some(Defect::Random) => {
                let (anywhere, whole) = (Board::random(k, seed)?.defect(), Board::cells(k)?);
                let Window { rows, cols, .. } = self.random_within.unwrap_or(whole);
                let scaled = |at: u32, count: u32| ((u64::from(at) * u64::from(count)) >> k) as u32;
                Board::new(k, Cell::new(scaled(anywhere.row, rows), scaled(anywhere.col, cols)))
            }
            _ => Board::new(k, Cell::default()),
        }
    }

    /// `region` with the holes and the defect.
    fn uncover(&self, mut region: Region, seed: u64, origin: Origin) -> Result<Region> {
        let (extent, mut errors) = (region.extent(), Errors::default());
        for &hole in &self.holes {
            let Hole::At(typed) = hole else {
                region = region.with_auto_holes();
                continue;
            };
            let hole = typed.on(extent, origin).and_then(|hole| region.add_hole(hole));
            errors.keep(hole.map_err(|error| error.of_option("hole")));
        }
        errors.and(match self.defect {
            Some(Defect::At(typed)) => typed
                .on(extent, origin)
                .and_then(|defect| region.with_defect(defect))
                .map_err(|error| error.of_option("defect")),
            Some(Defect::Random) => region.with_random_defect(seed),
            None if !matches!(self.shape, Some(Shape::Region(_))) => region.with_usual_defect(),
            None | Some(Defect::None) => Ok(region),
        })
    }
}

/// One that is typed in place may have pieces of any shape, unless `tiles` were given.
fn read_matrix(
    input: &Input,
    mut options: ReadOptions,
    tiles: Option<Tiles>,
    world: &dyn World,
) -> Result<Tiling> {
    let Input::Text(text) = input else {
        return input
            .read(world, |input| Tiling::read_unchecked(input, &options))?
            .checked(options.origin);
    };
    options.roles = options.roles.or(Roles::written());
    let tiling = Tiling::typed(text, &options, tiles.unwrap_or(Tiles::ANY))?;
    tiling.checked(options.origin).map_err(|error| {
        // The notes would speak of labels that nobody gave.
        error
            .without_notes()
            .of_kind(ErrorKind::Invalid)
            .followed_by("in a `matrix`, 0 is a hole, _ a bare cell and . lies outside")
    })
}
