//! Runs the stages: from options through settings, a figure and a scene to a document.

use std::sync::Arc;

use super::{ColoredBoard, Picture};
use crate::coloring::Pair;
use crate::control::Control;
use crate::encode::Document;
use crate::error::{Error, Result};
use crate::figure::{
    Appearance, BoardColors, CellOnPaper, DrawnDetails, Figure, SheetContent, Steps, Storyboard,
};
use crate::figure_file::FigureFile;
use crate::note::{Note, NoteKind};
use crate::options::{Occasion, Options, Settings};
use crate::text::FaceSource;
use crate::text::looks_like_math;
use crate::tiling::Tiling;
use crate::warning::Warnings;
use crate::words::grouped;
use crate::world::World;
use crate::{layout, limits};

/// From a view of this order on, the colors of `plain` blur into one.
const BLURRING_ORDER: u32 = 7;

/// What a picture is of.
#[derive(Debug, Clone)]
pub(crate) enum Subject {
    Single(Tiling),
    Steps(Tiling, Steps),
    Sheet(Arc<SheetContent>),
    /// A figure file, or a comparison, and what cancels the tiling of its boards.
    Composed(Arc<FigureFile>, Control),
    /// One frame of an animation.
    Frame(Arc<Storyboard>, u32),
}

/// All that a picture was made from.
#[derive(Debug, Clone)]
pub(super) struct Ingredients {
    pub pipeline: Arc<Pipeline>,
    pub subject: Subject,
}

impl Ingredients {
    /// The picture again, with one option changed.
    pub(super) fn with_option(&self, key: &str, value: &str) -> Result<Picture> {
        let Pipeline { settings, occasion, world, .. } = &*self.pipeline;
        Pipeline::new(&settings.options.clone().set(key, value)?, *occasion, world)?
            .draw(self.subject.clone())
    }
}

/// What the stages found, whatever the format.
#[derive(Debug, Clone, Default)]
pub(crate) struct Findings {
    pub(super) warnings: Warnings,
    pub(super) notes: Vec<Note>,
    pub(super) drawn: DrawnDetails,
    pub(super) has_legend: bool,
    pub(super) shows_defect: bool,
    pub(super) has_facts: bool,
    /// One for each panel that may have settings of its own.
    pub(super) looks: Vec<Look>,
    pub(super) boards: Vec<ColoredBoard>,
}

#[derive(Debug, Clone)]
pub(super) struct Look {
    pub appearance: Arc<Appearance>,
    pub colors: Arc<BoardColors>,
}

impl Findings {
    /// The closest two colors that may be neighbors.
    pub(crate) fn closest_colors(&self) -> Option<Pair> {
        self.looks
            .iter()
            .filter_map(|look| look.colors.closest)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

/// Options that have been settled once, for any number of pictures.
#[derive(Debug)]
pub(crate) struct Pipeline {
    occasion: Occasion,
    pub settings: Settings,
    appearance: Arc<Appearance>,
    pub world: Arc<dyn World>,
}

impl Pipeline {
    pub(crate) fn new(
        options: &Options,
        occasion: Occasion,
        world: &Arc<dyn World>,
    ) -> Result<Arc<Self>> {
        let settings = Settings::new(options, occasion, world)?;
        let appearance = Appearance::new(settings.panel.clone(), settings.page.colors);
        Ok(Arc::new(Self { occasion, settings, appearance, world: world.clone() }))
    }

    pub(crate) fn draw(self: &Arc<Self>, subject: Subject) -> Result<Picture> {
        let options = &self.settings.options;
        let drawn = match &subject {
            Subject::Single(tiling) => Figure::single(tiling.clone(), &self.appearance)
                .and_then(|figure| self.lay_out(&[figure])),
            Subject::Steps(tiling, steps) => self.steps(tiling.clone(), steps),
            Subject::Sheet(content) => self.sheet(content),
            Subject::Composed(file, control) => self.composed(file, control),
            Subject::Frame(storyboard, frame) => {
                storyboard.figure(*frame).and_then(|figure| self.lay_out(&[figure]))
            }
        };
        let mut picture = drawn.map_err(|error| options.blame(error))?;
        picture.add_notes(&self.settings.notes);
        if options.math.is_none()
            && picture.document.last().texts().any(|text| looks_like_math(&text.line.text))
        {
            picture.findings.notes.push(Note::new(NoteKind::Advice, "dollar signs are drawn as they are; ‹+math=true› sets what is between them as TeX").about("math"));
        }
        Ok(Picture {
            ingredients: Some(Ingredients { pipeline: self.clone(), subject }),
            ..picture
        })
    }

    fn composed(&self, file: &FigureFile, control: &Control) -> Result<Picture> {
        let Settings { options, page, .. } = &self.settings;
        let (figure, notes) = file.figure(options, page, &*self.world, control)?;
        let mut picture = self.lay_out(&[figure])?;
        picture.add_notes(&notes);
        Ok(picture)
    }

    fn sheet(&self, content: &SheetContent) -> Result<Picture> {
        let mut settings = self.settings.panel.clone();
        settings.coloring.spans_defects = true;
        let appearance = Appearance::new(settings, self.settings.page.colors);
        let page = &self.settings.page;
        let cell: CellOnPaper<'_> =
            &|figure| Some(layout::page(figure, page).ok()?.scene.boards().next()?.cell);
        self.lay_out(&content.figures(&appearance, page.paper().map(|_| cell))?)
    }

    fn steps(&self, tiling: Tiling, steps: &Steps) -> Result<Picture> {
        let aspect = self.settings.page.paper().map(|paper| paper.width / paper.height);
        let figures = Figure::steps(tiling, steps, &self.appearance, aspect)?;
        let mut picture = self.lay_out(&figures)?;
        if let Some(delay) = steps.delay {
            picture.document.delay = delay;
        }
        if let (true, Some(last)) = (steps.pages, figures.last())
            && let Some(finished) = last.finished(&self.appearance)?
        {
            picture.document.finale = Some(layout::page(&finished, &self.settings.page)?.scene);
        }
        Ok(picture)
    }

    /// One page for each figure, of which there is at least one. The last has the most on it.
    pub(super) fn lay_out(&self, figures: &[Figure]) -> Result<Picture> {
        let (last, others) = figures.split_last().expect("a picture has a page");
        // It is made first, to refuse too many labels before they fill the memory.
        let last_page = layout::page(last, &self.settings.page)?;
        if !others.is_empty()
            && last.sheet.is_none()
            && (last_page.scene.texts().count() * figures.len()) as u64 > limits::LABELED_CELLS
        {
            return Err(Error::limit(format!(
                "the steps would have over {} labels in all; choose a smaller k or ‹+by=level›, or leave out ‹-labels›",
                grouped(limits::LABELED_CELLS)
            )).about("labels"));
        }
        let mut scenes = Vec::new();
        let mut findings = Findings {
            has_legend: !last.legends().is_empty(),
            has_facts: !last.facts.is_empty(),
            looks: last
                .distinct_panels()
                .iter()
                .map(|panel| Look {
                    appearance: panel.appearance.clone(),
                    colors: panel.colors.clone(),
                })
                .collect(),
            boards: last.panels.iter().map(ColoredBoard::of).collect(),
            shows_defect: last.panels.iter().any(|panel| panel.defect_in_view().is_some()),

            drawn: last_page.details,
            ..Findings::default()
        };
        let view = last.panels[0].content.view.window;
        let is_recursive =
            last.panels[0].content.tiling.board().is_some() && !last.panels[0].is_graded();
        if findings.drawn.has_flat_pieces {
            findings.notes.push(
                Note::new(
                    NoteKind::Simplified,
                    "the smallest pieces are too small for the style, so they are drawn flat",
                )
                .about("style"),
            );
        }
        if findings.drawn.has_unlabeled_pieces {
            findings.notes.push(
                Note::new(
                    NoteKind::Simplified,
                    "the smallest pieces have no room for their labels",
                )
                .about("labels"),
            );
        }
        if !self.settings.is_scheme_chosen
            && last.composition.is_none()
            && is_recursive
            && view.order() >= BLURRING_ORDER
        {
            findings.notes.push(Note::new(NoteKind::Advice, "at this size the three colors of the default scheme blur into one; ‹+scheme=nested› shows the structure").about("scheme"));
        }
        let other_pages = others.iter().map(|figure| layout::page(figure, &self.settings.page));
        for page in other_pages.chain([Ok(last_page)]) {
            let page = page?;
            findings.warnings.append(&page.warnings);
            scenes.push(page.scene);
        }
        for face in scenes[scenes.len() - 1]
            .faces()
            .into_iter()
            .filter(|face| face.source == FaceSource::Fallback)
        {
            findings.notes.push(Note::new(NoteKind::MayVary, format!("some characters are in the installed font {}, so another machine may draw them differently", face.family())).about("font"));
        }
        findings.notes.extend(self.settings.page.logo.iter().flat_map(|logo| logo.notes.clone()));
        let sheets = match (self.settings.page.split, &scenes[..]) {
            (None, _) => Vec::new(),
            (Some(split), [page]) => layout::split(page, split, &self.settings.page)?,
            (Some(_), _) => {
                return Err(Error::invalid(
                    "‹split-onto› splits one page, and there are several; leave out ‹-split-onto›, ‹-pages› or ‹-per-page›",
                ));
            }
        };
        let document = Document { sheets, ..Document::new(scenes, self.settings.encoding.clone()) };
        Ok(Picture { findings, ..Picture::of(document) })
    }
}
