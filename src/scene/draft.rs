//! A subject on its way to a scene: its panels are painted, and then sized and placed.

use std::cell::{Cell as Counter, RefCell};
use std::ops::Deref;
use std::sync::Arc;

use super::pattern::{DEFECT, FAULT, FIRST_SWATCH, Paint, Pattern, Recursion};
use super::subject::{Panel, Subject};
use super::text::Type;
use super::theme::InkRequest;
use super::{DefectMark, Designer, Inks, Style};
use crate::coloring::{Key, Painter, RegionColoring, Touch};
use crate::error::Result;
use crate::tiling::{Form, Matrix, Source, Window};

/// A panel with its colors.
pub(super) struct Painted<'a> {
    pub panel: &'a Panel,
    pub pattern: Pattern,
    pub request: InkRequest,
    pub inks: Arc<Inks>,
}

pub(super) struct Draft<'a> {
    designer: &'a Designer,
    pub subject: &'a Subject,
    pub painted: Vec<Painted<'a>>,
    /// The legend, if one is wanted and the scheme has one.
    pub key: Option<Key>,
    pub labeled_cells: Counter<u64>,
    warnings: RefCell<Vec<String>>,
}

impl Deref for Draft<'_> {
    type Target = Designer;

    fn deref(&self) -> &Designer {
        self.designer
    }
}

impl<'a> Draft<'a> {
    pub(super) fn new(designer: &'a Designer, subject: &'a Subject) -> Result<Self> {
        let mut draft = Self {
            designer,
            subject,
            painted: Vec::new(),
            key: None,
            labeled_cells: Counter::new(0),
            warnings: RefCell::new(designer.units.doubts(&designer.options).collect()),
        };
        for panel in &subject.panels {
            let painted = draft.paint(panel, subject.view)?;
            painted.inks.warnings.iter().for_each(|warning| draft.warn(warning));
            draft.painted.push(painted);
        }
        draft.key = draft.key.filter(|_| designer.options.legend == Some(true));
        let mut defects = subject.panels.iter().filter_map(|panel| panel.tiling.defect());
        if designer.options.locate == Some(true) && !defects.any(|cell| subject.view.contains(cell))
        {
            draft.warn("no defect is in view, so --locate draws no ring; move the window with --crop, or leave out --locate");
        }
        Ok(draft)
    }

    /// Adds a warning, unless it has been given.
    pub(super) fn warn(&self, warning: &str) {
        let mut warnings = self.warnings.borrow_mut();
        if !warnings.iter().any(|given| given == warning) {
            warnings.push(warning.to_owned());
        }
    }

    pub(super) fn into_warnings(self) -> Vec<String> {
        self.warnings.into_inner()
    }

    /// Ordinary text on the page.
    pub(super) fn body(&self, size: f64) -> Type<'a> {
        let Designer { fonts, theme, .. } = self.designer;
        Type {
            fonts,
            style: Style::Regular,
            size,
            color: theme.text,
            over: theme.background,
            tracking: 0.0,
            leading: 1.35,
        }
    }

    fn paint(&mut self, panel: &'a Panel, view: Window) -> Result<Painted<'a>> {
        let Designer { options, scheme, palette, .. } = self.designer;
        let (touch, seed) = (options.touch.unwrap_or(Touch::Edge), options.seed.unwrap_or(0));
        let mark = options.defect_mark.unwrap_or(DefectMark::Solid);
        if let Some(highlight) = &panel.highlight
            && panel.tiling.matrix().is_none()
            && !highlight.picks_any(
                panel.tiling.board().map_or(0, |board| board.k()),
                panel.tiling.piece_count(),
            )
        {
            self.warn(&format!(
                "--highlight {highlight} picks no piece of this board, so all are faded"
            ));
        }
        match panel.tiling.source() {
            Source::Recursive(board, matrix) => {
                let painter = Painter::new(
                    *board,
                    view,
                    *scheme,
                    touch,
                    palette,
                    seed,
                    options.supertile_level,
                )?;
                let request =
                    InkRequest { demand: painter.demand(), mark, faded: panel.highlight.is_some() };
                let inks = self.inks(request)?;
                self.key = self.key.take().or_else(|| painter.key());
                let pattern = Pattern::Recursion(Recursion {
                    board: *board,
                    painter: Some(painter),
                    level: panel.level.unwrap_or(board.k()),
                    number: panel.number.unwrap_or(u64::MAX),
                    highlight: panel.highlight.clone().map(|highlight| (highlight, inks.fade())),
                    // A step's own piece goes by the textbook's numbers, whatever the file used.
                    numbering: matrix.clone().filter(|_| options.highlight.is_some()),
                    // Faded blocks depend on the highlight, which varies from step to step.
                    store: if request.faded { Arc::default() } else { inks.store.clone() },
                });
                Ok(Painted { panel, pattern, request, inks })
            }
            Source::Other(matrix) => {
                let coloring = RegionColoring::new(matrix, *scheme, touch, palette, seed);
                let request = InkRequest {
                    demand: coloring.demand,
                    mark,
                    faded: panel.highlight.is_some() || !matrix.is_tiling(),
                };
                let inks = self.inks(request)?;
                let paints = region_paints(
                    matrix,
                    &coloring.swatches,
                    panel,
                    request.faded.then(|| inks.fade()),
                );
                self.key = coloring.key;
                Ok(Painted {
                    panel,
                    pattern: Pattern::Regions(matrix.clone(), paints),
                    request,
                    inks,
                })
            }
        }
    }
}

/// With faults, the sound pieces fade so that the faults stand out.
fn region_paints(
    matrix: &Matrix,
    swatches: &[u8],
    panel: &Panel,
    fade: Option<Paint>,
) -> Arc<[Paint]> {
    let paint = |(form, &swatch): (&Form, &u8)| match *form {
        Form::Piece(shape) => {
            let picked = panel
                .highlight
                .as_ref()
                .is_some_and(|highlight| highlight.picks(0, || matrix.number_at(shape.elbow())));
            FIRST_SWATCH + Paint::from(swatch) + fade.filter(|_| !picked).unwrap_or(0)
        }
        Form::Lone(cell) if Some(cell) == panel.tiling.defect() => DEFECT,
        _ => FAULT,
    };
    matrix.forms().iter().zip(swatches).map(paint).collect()
}
