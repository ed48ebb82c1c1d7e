//! A contact sheet: many boards of one size, on one page or several.

use std::sync::Arc;

use super::appearance::Appearance;
use super::panel::{Panel, PanelContent};
use super::{Fact, Figure, describe};
use crate::error::{Error, Result};
use crate::limits;
use crate::options::Command;
use crate::options::Labels;
use crate::tiling::{Cell, Count, Tiling, Window};
use crate::words::grouped;

/// Boards lie where their defects do, unless that takes more than this many places for each board.
const PLACES_PER_BOARD: u64 = 2;
const FOOTER_JOINT: &str = "  ·  ";

/// How [`Gallery::sheet`](crate::Gallery::sheet) arranges and labels the boards.
///
/// ```
/// use triomino::{Format, Gallery, Options, ContactSheet};
///
/// let options = Options::new().set("paper", "a4")?;
/// let handout = ContactSheet::new().per_page(6).board_captions(true);
/// let mut pdf = Vec::new();
/// Gallery::new(2, &options).sheet(&handout)?.write(Format::Pdf, &mut pdf)?;
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ContactSheet {
    pub(crate) per_page: Option<u32>,
    pub(crate) board_captions: bool,
}

impl ContactSheet {
    /// All boards on one page, without captions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Spreads the boards over numbered pages, in the reading order of their defects.
    #[must_use]
    pub fn per_page(self, boards: u32) -> Self {
        Self { per_page: Some(boards), ..self }
    }

    /// Names each board's defect under it, or its number among the tilings.
    #[must_use]
    pub fn board_captions(self, board_captions: bool) -> Self {
        Self { board_captions, ..self }
    }
}

/// What tells a board from the others of its sheet or its gallery.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Member {
    Defect(Cell),
    /// Its number among all tilings of the board.
    Tiling(Count),
}

impl Member {
    pub(crate) fn defect(&self) -> Option<Cell> {
        if let &Self::Defect(cell) = self { Some(cell) } else { None }
    }
}

/// One of the boards of a sheet.
#[derive(Debug)]
pub(crate) struct SheetBoard {
    pub tiling: Tiling,
    pub member: Member,
    /// If not, `tiling` is the bare board.
    pub is_tileable: bool,
}

/// All that a sheet is made from, besides the drawing options.
#[derive(Debug)]
pub(crate) struct SheetContent {
    /// In the order of their members. At least one can be tiled.
    pub boards: Vec<SheetBoard>,
    /// The command that selects the boards.
    pub command: Command,
    pub sheet: ContactSheet,
    /// Each board is drawn with big Ls whose arms are `2^coarsening` cells wide.
    pub coarsening: u32,
}

/// What makes a figure a page of a sheet.
#[derive(Debug, Clone)]
pub(crate) struct SheetPage {
    /// The places for boards. All pages have the same, so that their boards have one size.
    pub grid: Window,
    /// For each panel, what to name under it. Empty without captions.
    pub captions: Vec<Member>,
    /// The last of the whole sheet.
    pub last: Member,
    /// The panels that are crossed out, since their boards have no tiling.
    pub untileable: Vec<usize>,
    /// A line under all boards.
    pub footer: Option<String>,
}

impl SheetPage {
    pub(crate) fn has_text(&self) -> bool {
        !self.captions.is_empty() || self.footer.is_some()
    }
}

/// Where the boards go on their page.
#[derive(Clone, Copy)]
enum Placing {
    /// Each where its defect lies within this part of the board.
    AtDefects(Window),
    /// In reading order, in a grid of this size.
    Packed(Window),
}

/// Tells how large a cell of a figure turns out on a fixed page, if the figure fits at all.
pub(crate) type CellOnPaper<'a> = &'a dyn Fn(&Figure) -> Option<f64>;

impl SheetContent {
    /// One figure for each page.
    pub(crate) fn figures(
        &self,
        appearance: &Arc<Appearance>,
        on_paper: Option<CellOnPaper<'_>>,
    ) -> Result<Vec<Figure>> {
        self.check(appearance)?;
        let placing = match self.span() {
            Some(span) => Placing::AtDefects(span),
            None => Placing::Packed(self.packed_grid(appearance, on_paper)?),
        };
        let pages = self.boards.chunks(self.boards_a_page()).enumerate();
        pages.map(|(index, boards)| self.page(index, boards, placing, appearance)).collect()
    }

    fn tileable(&self) -> impl Iterator<Item = &SheetBoard> {
        self.boards.iter().filter(|board| board.is_tileable)
    }

    fn boards_a_page(&self) -> usize {
        let all = self.boards.len();
        self.sheet.per_page.map_or(all, |boards| all.min(boards as usize))
    }

    fn page_count(&self) -> u64 {
        self.boards.len().div_ceil(self.boards_a_page()) as u64
    }

    fn check(&self, appearance: &Appearance) -> Result<()> {
        if self.sheet.per_page == Some(0) {
            return Err(Error::invalid("‹per-page› is 0; give at least 1"));
        }
        let count = self.boards.len() as u64;
        if self.page_count() > limits::SHEET_PAGES {
            return Err(Error::limit(format!(
                "the sheet would have {} pages, and the limit is {}; give ‹+per-page={}› or more, or select fewer boards",
                grouped(self.page_count()),
                grouped(limits::SHEET_PAGES),
                count.div_ceil(limits::SHEET_PAGES)
            )).about("per-page"));
        }
        // The layout counts the labels of one page at a time.
        let settings = &appearance.settings;
        let view = settings.origin.crop(settings.crop, self.boards[0].tiling.extent())?;
        if self.page_count() > 1
            && settings.labels != Labels::None
            && view.area().saturating_mul(count) > limits::LABELED_CELLS
        {
            return Err(Error::limit(format!(
                "the pages would have over {} labeled cells in all; select fewer boards, or leave out ‹-labels›",
                grouped(limits::LABELED_CELLS)
            )).about("labels"));
        }
        Ok(())
    }

    /// The part of the board that holds the defects, unless the boards are to be packed.
    fn span(&self) -> Option<Window> {
        let corner = |pick: fn(u32, u32) -> u32| {
            let defects = self.boards.iter().filter_map(|board| board.member.defect());
            defects.reduce(|a, b| Cell::new(pick(a.row, b.row), pick(a.col, b.col)))
        };
        let span = Window::between(corner(u32::min)?, corner(u32::max)?);
        let is_dense = span.area() <= PLACES_PER_BOARD * self.boards.len() as u64;
        (is_dense && self.sheet.per_page.is_none()).then_some(span)
    }

    /// On paper, the grid that makes the boards largest. Otherwise one that is about square.
    fn packed_grid(
        &self,
        appearance: &Arc<Appearance>,
        on_paper: Option<CellOnPaper<'_>>,
    ) -> Result<Window> {
        let count = self.boards_a_page() as u32;
        let with_columns = |columns: u32| Window::whole(count.div_ceil(columns), columns);
        // One board in the whole grid takes the same room as all of them.
        let mut trial =
            self.page(0, &self.boards[..1], Placing::Packed(with_columns(1)), appearance)?;
        let view = trial.panels[0].content.view.window;
        let square_columns =
            (f64::from(count) * f64::from(view.rows) / f64::from(view.cols)).sqrt();
        let mut best = with_columns((square_columns.ceil() as u32).clamp(1, count));
        let Some(cell_on_paper) = on_paper else { return Ok(best) };

        let mut grids: Vec<Window> = (1..=count).map(with_columns).collect();
        // A further column that saves no row only makes the boards smaller.
        grids.dedup_by_key(|grid| grid.rows);
        let mut largest_cell = 0.0;
        for grid in grids {
            if let Some(page) = &mut trial.sheet {
                page.grid = grid;
            }
            if let Some(cell) = cell_on_paper(&trial).filter(|&cell| cell > largest_cell) {
                (best, largest_cell) = (grid, cell);
            }
        }
        Ok(best)
    }

    /// Page number `index`, from 0, which has these `boards`.
    fn page(
        &self,
        index: usize,
        boards: &[SheetBoard],
        placing: Placing,
        appearance: &Arc<Appearance>,
    ) -> Result<Figure> {
        let settings = &appearance.settings;
        let panel = |(order, board): (u32, &SheetBoard)| {
            let place = match placing {
                Placing::AtDefects(span) => {
                    span.offset_of(board.member.defect().unwrap_or(span.first))
                }
                Placing::Packed(grid) => Cell::new(order / grid.cols, order % grid.cols),
            };
            let tiling = match board.tiling.board() {
                Some(board) if self.coarsening > 0 => board.coarsened(self.coarsening).into(),
                _ => board.tiling.clone(),
            };
            let mut content = PanelContent::new(tiling, settings)?;
            if !board.is_tileable {
                content.highlight = None;
            }
            let panel = Panel::new(PanelContent { place, ..content }, appearance)?;
            Panel::check_pieces_of_images(std::slice::from_ref(&panel), self.boards.len() as u64)?;
            Ok(panel)
        };
        let mut figure = Figure::of((0..).zip(boards).map(panel).collect::<Result<_>>()?);

        let is_in_place = matches!(placing, Placing::AtDefects(_));
        let typical = &self.tileable().next().unwrap_or(&boards[0]).tiling;
        let has_defects = boards[0].member.defect().is_some();
        figure.description = match has_defects {
            true => describe::sheet(typical, boards.len() as u64, is_in_place, settings),
            false => describe::sheet_of_tilings(typical, boards.len() as u64, settings),
        };
        let view = settings.origin.crop(settings.crop, typical.extent())?;
        figure.title = describe::title(typical);
        figure.facts = describe::facts(typical, view, settings, typical.piece_count());
        figure.command = self
            .command
            .clone()
            .with_some("per-page", self.sheet.per_page)
            .with_switch("board-captions", self.sheet.board_captions)
            .with("sheet", "FILE");
        let differs = |board: &SheetBoard| board.tiling.piece_count() != typical.piece_count();
        if figure.panels[0].is_graded() || (!has_defects && self.boards.iter().any(differs)) {
            // Each board has another number of them.
            figure.facts.retain(|fact| fact.name != describe::PIECES_FACT);
        }
        let value = grouped(self.tileable().count() as u64);
        match figure.facts.iter_mut().find(|fact| has_defects && fact.name == describe::DEFECT_FACT)
        {
            Some(fact) => *fact = Fact { name: "Boards", value },
            None => figure.facts.push(Fact { name: "Tilings", value }),
        }

        let (Placing::AtDefects(grid) | Placing::Packed(grid)) = placing;
        let page = self.marks(index, boards, grid);
        if let Some(footer) = &page.footer {
            figure.description += &format!(" {}.", footer.replace(FOOTER_JOINT, ". "));
        }
        Ok(Figure { sheet: Some(page), ..figure })
    }

    /// What page number `index` has besides its `boards`.
    fn marks(&self, index: usize, boards: &[SheetBoard], grid: Window) -> SheetPage {
        let mut captions = Vec::new();
        if self.sheet.board_captions {
            captions.extend(boards.iter().map(|board| board.member.clone()));
        }
        let mut footer = Vec::new();
        if self.coarsening > 0 {
            footer
                .push(format!("Each L stands for {} pieces", grouped(1 << (2 * self.coarsening))));
        }
        if self.boards.iter().any(|board| !board.is_tileable) {
            footer.push("A board that is crossed out has no tiling".to_owned());
        }
        if self.sheet.per_page.is_some() {
            footer.push(format!("Page {} of {}", index + 1, self.page_count()));
        }
        SheetPage {
            grid,
            captions,
            last: self.boards[self.boards.len() - 1].member.clone(),
            untileable: (0..boards.len()).filter(|&at| !boards[at].is_tileable).collect(),
            footer: (!footer.is_empty()).then(|| footer.join(FOOTER_JOINT)),
        }
    }
}
