//! One board of a figure, with its own tiling, view, settings and colors.

use kurbo::Point;

use std::sync::Arc;

use super::appearance::Appearance;
use super::colors::{BoardColors, ColorRequest};
use super::motion::Shot;
use crate::cells::{
    ClearedGrid, Clearing, ConstructedGrid, DiagonalGrid, Fading, MatrixGrid, Progress,
    RecursionGrid, graded_tiles,
};
use crate::coloring::{Color, ColoredPieces, Legend, ListColors};
use crate::error::{Error, Result};
use crate::limits;
use crate::options::{BareLook, DefectMark, ImageSettings, Outlines, PanelSettings};
use crate::scene::{BARE, BLOCK_ORDER, CellGrid, DEFECT, OUTSIDE, Placement, Tile, View};
use crate::tiling::{BigPiece, Cell, Highlight, PieceList, PieceSet, SplitRule, Tiling, Window};
use crate::warning::{WarningKind, Warnings};
use crate::words::grouped;

/// What a panel shows, before it is colored.
#[derive(Debug, Clone)]
pub(crate) struct PanelContent {
    pub tiling: Tiling,
    pub view: View,
    /// The cells that the scheme is fitted to: those in view, unless it enlarges another panel.
    pub scheme_window: Window,
    /// Its row and column among the panels.
    pub place: Cell,
    pub progress: Progress,
    pub highlight: Option<Highlight>,
    pub outlines: Option<Outlines>,
    pub heading: Option<Heading>,
    /// The panel is a step of the proof. Its outlines were not asked for, and show only the splits.
    pub is_proof_step: bool,
    /// A square of the recursion whose split is drawn.
    pub split: Option<Window>,
    pub shot: Shot,
    /// Where pieces are left out: to make room for text, or to make a chair.
    pub clearing: Option<Arc<Clearing>>,
}

/// The line of text above a panel.
#[derive(Debug, Clone)]
pub(crate) struct Heading {
    /// Set in bold, before the note.
    pub letter: Option<String>,
    /// Where it does not fit, it is cut at its colon, or left out.
    pub note: String,
}

impl PanelContent {
    /// What the settings, which have been fitted to `tiling`, ask to see of it.
    pub(crate) fn new(tiling: Tiling, settings: &PanelSettings) -> Result<Self> {
        let window = settings.view_of(tiling.summary())?;
        // The recursion leaves out the pieces by itself, as it does for any level.
        let is_bare = settings.level == Some(0) && tiling.recursion().is_none();
        let tiling = if is_bare { tiling.without_pieces() } else { tiling };
        // One that picks nothing would only fade the picture.
        let is_of_use = |highlight: &&Highlight| {
            settings.is_typed("highlight") || tiling.has_piece_in(highlight)
        };
        let highlight = settings.active_highlight().filter(is_of_use).cloned();
        Ok(Self {
            clearing: Clearing::of_chair(&tiling).map(Arc::new),
            tiling,
            view: window.into(),
            scheme_window: window,
            place: Cell::default(),
            progress: Progress { level: settings.level, number: None },
            highlight,
            outlines: settings.active_outlines(),
            heading: None,
            is_proof_step: false,
            split: None,
            shot: Shot::Still,
        })
    }

    /// That of the image, or of the settings. Toward a clearing, Ls also split until they are as small
    /// as its squares.
    fn split_rule(&self, settings: &PanelSettings) -> Result<Option<SplitRule>> {
        let rule = match settings.image.as_ref().zip(self.tiling.recursion()) {
            Some((image, board)) => Some(image.imagery.split_rule(board, self.shot.refinement())?),
            None => settings.split_rule.clone(),
        };
        let (Some(rule), Some(clearing)) = (&rule, self.clearing.clone()) else { return Ok(rule) };
        Ok(Some(rule.or(move |piece| {
            let squares = piece.coarse.cells().map(|square| Window::of_block(square, piece.order));
            let half_arm = (1 << piece.order) / 2;
            piece.order > clearing.order
                && squares.iter().any(|&square| clearing.is_near(square, half_arm))
        })))
    }

    fn colored(&self, pieces: PieceSet, settings: &PanelSettings) -> Result<ColoredPieces> {
        match (pieces, settings.image.as_deref()) {
            (PieceSet::Listed(list), _) if let Some(heat) = self.tiling.heat() => {
                Ok(ColoredPieces::of_heat(list, heat, &settings.coloring))
            }
            (PieceSet::Listed(list), Some(ImageSettings { imagery, colors })) => {
                colors.of(list, &imagery.covered(self.tiling.summary()), &settings.coloring)
            }
            (PieceSet::Constructed(construction), Some(_)) => {
                self.colored(PieceSet::Listed(PieceList::of_construction(&construction)), settings)
            }
            (pieces, _) => ColoredPieces::new(
                pieces,
                self.scheme_window,
                &settings.coloring,
                self.shot.movement(),
            ),
        }
    }
}

/// The colored pieces of a panel.
#[derive(Debug, Clone)]
pub(crate) enum PanelPieces {
    Cells(Arc<dyn CellGrid>),
    /// From the largest to the smallest. Some may be missing that are far out of view.
    Graded(Arc<[Tile<'static>]>),
}

impl PanelPieces {
    fn new(
        colored: ColoredPieces,
        fading: Option<Fading>,
        content: &PanelContent,
        appearance: &Appearance,
    ) -> Self {
        // A typed highlight means the file's own labels. That of a step does not.
        let numbering =
            appearance.settings.highlight.as_ref().and_then(|_| content.tiling.matrix());
        let (list, swatches) = match colored {
            ColoredPieces::Repeating(board, painter) => {
                let grid = RecursionGrid::new(board, painter, content.progress, &appearance.blocks);
                return Self::Cells(Arc::new(match fading {
                    Some(fading) => grid.with_fading(fading, numbering.cloned()),
                    None => grid,
                }));
            }
            ColoredPieces::Constructed(construction, painter) => {
                return Self::Cells(Arc::new(ConstructedGrid { construction, painter, fading }));
            }
            ColoredPieces::Listed(list, ListColors { swatches, .. })
            | ColoredPieces::Painted(list, swatches, ..) => (list, swatches),
        };
        match list {
            PieceList::Graded { board, pieces, .. } => {
                let numbering = numbering.map(|matrix| &**matrix);
                let mut tiles = graded_tiles(board, &pieces, &swatches, fading.as_ref(), numbering);
                if let Some(last) = content.progress.level {
                    tiles.retain(|tile| tile.layer <= Some(last));
                }
                Self::Graded(tiles.into())
            }
            PieceList::Patches(matrix) => {
                Self::Cells(Arc::new(MatrixGrid::new(matrix, &swatches, fading.as_ref())))
            }
        }
    }

    fn without(self, clearing: &Arc<Clearing>) -> Self {
        match self {
            Self::Cells(cells) => {
                Self::Cells(Arc::new(ClearedGrid::new(cells, 0, clearing.clone())))
            }
            Self::Graded(tiles) => Self::Graded(
                tiles.iter().copied().filter(|tile| !clearing.hides_tile(tile)).collect(),
            ),
        }
    }

    /// Those with a cell in `window`.
    pub(crate) fn tiles(&self, window: Window) -> Box<dyn Iterator<Item = Tile<'_>> + '_> {
        let shows = move |tile: &Tile| tile.parts().any(|part| part.intersect(window).is_some());
        match self {
            Self::Cells(cells) => cells.tiles(window, u32::MAX),
            Self::Graded(tiles) => Box::new(tiles.iter().copied().filter(shows)),
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Panel {
    pub content: PanelContent,
    pub appearance: Arc<Appearance>,
    pub pieces: PanelPieces,
    /// `None` for ordinary pieces.
    pub split_rule: Option<SplitRule>,
    /// On the whole board, or in an image. A big L counts as one, unless a cap has made it to suit the view.
    pub piece_count: u64,
    pub colors: Arc<BoardColors>,
    /// Present if one is wanted and the scheme has one.
    pub legend: Option<Legend>,
}

impl Panel {
    pub(crate) fn new(content: PanelContent, appearance: &Arc<Appearance>) -> Result<Self> {
        let settings = &appearance.settings;
        let PanelContent { tiling, highlight, .. } = &content;
        let split_rule = content.split_rule(settings)?;
        let (rule, view) = (split_rule.as_ref(), content.view.window);
        SplitRule::check_count(rule.map(|rule| (rule, view)))?;
        let pieces = tiling.piece_set(rule, view);
        let piece_count = match &pieces {
            PieceSet::Listed(PieceList::Graded { pieces, cap: None, .. }) => {
                let frame = settings.frame_on(tiling.summary());
                let is_on_board = |piece: &&BigPiece| !tiling.is_outside(piece.triomino().elbow());
                pieces.iter().filter(is_on_board).filter(|piece| piece.touches(frame)).count()
                    as u64
            }
            _ => tiling.piece_count(),
        };
        let colored = content.colored(pieces, settings)?;
        let legend = if settings.legend { colored.legend() } else { None };

        // With faults, the sound pieces fade so that the faults stand out.
        let faded = highlight.is_some() || tiling.faulty_matrix().is_some();
        let is_unfinished = content.is_proof_step
            || tiling
                .recursion()
                .zip(content.progress.level)
                .is_some_and(|(board, level)| level < board.k())
            || tiling.bare_count() > 0;
        let colors = appearance.colors(
            &colored.swatches(),
            ColorRequest { mark: settings.defect_mark, faded, is_unfinished },
        )?;
        let fading = faded.then(|| Fading {
            highlight: highlight.clone().unwrap_or_default(),
            offset: colors.fade_offset(),
        });
        let mut pieces = PanelPieces::new(colored, fading, &content, appearance);
        if let PanelPieces::Cells(cells) = &mut pieces
            && settings.bare == BareLook::Diagonals
            && cells.may_use(BARE[0])
        {
            *cells = Arc::new(DiagonalGrid(cells.clone()));
        }
        if let Some(clearing) = &content.clearing {
            pieces = pieces.without(clearing);
        }
        Ok(Self {
            content,
            appearance: appearance.clone(),
            pieces,
            split_rule,
            piece_count,
            colors,
            legend,
        })
    }

    /// The same panel, with the pieces of `clearing` left out. Its scheme is fitted to the cells that
    /// are `shown`, unless a legend has told of its colors already.
    pub(crate) fn cleared(&self, mut clearing: Clearing, shown: Window) -> Result<Self> {
        Clearing::of_chair(&self.content.tiling).inspect(|quadrant| clearing.include(quadrant));
        let scheme_window = if self.legend.is_some() { self.content.scheme_window } else { shown };
        let clearing = Some(Arc::new(clearing));
        let content = PanelContent { clearing, scheme_window, ..self.content.clone() };
        Self::new(content, &self.appearance)
    }

    /// Refuses a picture that has `copies` like each of `panels`, if their images take too many pieces.
    pub(crate) fn check_pieces_of_images(panels: &[Self], copies: u64) -> Result<()> {
        let of_images = panels.iter().filter(|panel| panel.settings().image.is_some());
        if copies * of_images.map(|panel| panel.piece_count).sum::<u64>() <= limits::CAPPED_PIECES {
            return Ok(());
        }
        Err(Error::limit(format!(
            "the boards would show their images in over {} pieces in all; show fewer boards, or give a smaller ‹+max-pieces›",
            grouped(limits::CAPPED_PIECES)
        )))
    }

    pub(crate) fn settings(&self) -> &PanelSettings {
        &self.appearance.settings
    }

    /// Measures in cells from the top left of what it shows.
    pub(crate) fn in_cells(&self) -> Placement {
        Placement::new(self.content.view, Point::ZERO, 1.0)
    }

    /// The color of the cell at a point [in cells](Self::in_cells); `None` beside the board.
    pub(crate) fn color_at(&self, point: Point) -> Option<Color> {
        let window = self.content.view.window;
        if !self.in_cells().bounds().contains(point) {
            return None;
        }
        let cell = Cell::new(window.first.row + point.y as u32, window.first.col + point.x as u32);
        let index = match &self.pieces {
            PanelPieces::Cells(cells) => cells.block(cell.block(BLOCK_ORDER)).color(cell),
            PanelPieces::Graded(_) if self.content.tiling.defect() == Some(cell) => DEFECT,
            PanelPieces::Graded(_) => self
                .pieces
                .tiles(Window::of_block(cell, 0))
                .next()
                .map_or(BARE[1], |tile| tile.color),
        };
        Some(self.colors.table[usize::from(index)])
            .filter(|color| index != OUTSIDE && !color.is_transparent())
    }

    pub(crate) fn is_graded(&self) -> bool {
        matches!(self.pieces, PanelPieces::Graded(_))
    }

    /// Whether it is graded, unless an image has had all its Ls split.
    pub(crate) fn has_mixed_sizes(&self) -> bool {
        let is_uniform =
            self.settings().image.as_ref().is_some_and(|image| image.imagery.is_uniform());
        self.is_graded() && !(is_uniform && self.content.shot.refinement() == 1.0)
    }

    pub(crate) fn has_bare_cells(&self) -> bool {
        match &self.pieces {
            PanelPieces::Cells(cells) => cells.may_use(BARE[0]),
            PanelPieces::Graded(_) => {
                let PanelContent { tiling, progress, .. } = &self.content;
                progress.level.is_some_and(|level| Some(level) < tiling.summary().k)
            }
        }
    }

    /// The defect, or else another hole.
    pub(crate) fn defect_in_view(&self) -> Option<Cell> {
        self.content.tiling.holes().find(|&hole| self.content.view.window.contains(hole))
    }

    /// The colors for cells that are too small for the defect's mark.
    pub(crate) fn colors_with_solid_defect(&self) -> Result<Arc<BoardColors>> {
        self.appearance.colors(
            &self.colors.source,
            ColorRequest { mark: DefectMark::Solid, ..self.colors.request },
        )
    }

    pub(super) fn add_warnings(&self, warnings: &mut Warnings) {
        let PanelContent { tiling, highlight, .. } = &self.content;
        if let Some(highlight) = highlight
            && self.settings().highlight.is_some()
            && !tiling.has_piece_in(highlight)
        {
            warnings.add(
                "highlight",
                WarningKind::NoEffect,
                format!("‹highlight={highlight}› picks no piece of this board, so all are faded"),
            );
        }
        warnings.append(&self.colors.warnings);
    }
}
