//! Runs the stages: from options through settings, a figure and a scene to a document.

use std::borrow::Cow;
use std::sync::Arc;

use super::Picture;
use super::findings::Findings;
use super::fitting::{Fitted, finer_pixels, fit};
use crate::control::Control;
use crate::encode::Document;
use crate::error::{Error, Result};
use crate::figure::{Appearance, CellOnPaper, Figure, SheetContent, Steps, Storyboard};
use crate::figure_file::FigureFile;
use crate::note::{Note, NoteKind};
use crate::options::{Occasion, Options, PageSettings, Settings, ValueOrigin};
use crate::scene::{PartSheet, Scene};
use crate::text::looks_like_math;
use crate::tiling::Tiling;
use crate::warning::Warnings;
use crate::words::grouped;
use crate::world::World;
use crate::{layout, limits};

/// What a picture is of.
#[derive(Debug, Clone)]
pub(crate) enum Subject {
    Single(Tiling),
    Steps(Tiling, Steps),
    Sheet(Arc<SheetContent>),
    /// A figure file, or a comparison.
    Composed(Arc<FigureFile>),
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

/// Options that have been settled once, for any number of pictures.
#[derive(Debug, Clone)]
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

    /// The same, with a `control` that can cancel the coloring of its boards.
    pub(crate) fn under(&self, control: &Control) -> Arc<Self> {
        let mut settings = self.settings.clone();
        settings.panel.coloring.control = control.without_reports();
        let appearance = Appearance::new(settings.panel.clone(), settings.page.colors);
        Arc::new(Self { settings, appearance, ..self.clone() })
    }

    pub(crate) fn draw(self: &Arc<Self>, subject: Subject) -> Result<Picture> {
        let options = &self.settings.options;
        let drawn = match &subject {
            Subject::Single(tiling) => Figure::single(tiling.clone(), &self.appearance)
                .and_then(|figure| self.lay_out(&[figure])),
            Subject::Steps(tiling, steps) => self.steps(tiling.clone(), steps),
            Subject::Sheet(content) => self.sheet(content),
            Subject::Composed(file) => self.composed(file),
            Subject::Frame(storyboard, frame) => {
                storyboard.figure(*frame).and_then(|figure| self.lay_out(&[figure]))
            }
        };
        let mut picture = drawn.map_err(|error| options.blame(error))?;
        if !matches!(subject, Subject::Frame(..))
            && let Some((key, value)) = finer_pixels(picture.document.last(), &self.settings)
        {
            let finer =
                Self::new(&options.clone().choosing(key, &value), self.occasion, &self.world)?;
            picture = finer.under(&self.settings.panel.coloring.control).draw(subject)?;
            let message = format!("each cell needs a pixel, so it is drawn with ‹{key}={value}›");
            picture.add_notes(&[Note::new(NoteKind::GaveWay, message)]);
            picture.add_notes(&self.settings.notes);
            return Ok(picture);
        }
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

    fn composed(&self, file: &FigureFile) -> Result<Picture> {
        let Settings { options, page, panel, .. } = &self.settings;
        let control = &panel.coloring.control;
        let figure_of = |file: &FigureFile| file.figure(options, page, &self.world, control);
        if let Some(Ok((sketch, _))) = file.sketch(options).as_ref().map(figure_of) {
            fit(&sketch, &self.settings)?;
        }
        let (figure, notes) = figure_of(file)?;
        let pages = if file.has_pages { figure.built_up()? } else { vec![figure] };
        let mut picture = self.lay_out(&pages)?;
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
        let (mut picture, page) = self.lay_out_with_settings(&figures)?;
        if let Some(delay) = steps.delay {
            picture.document.delay = delay;
        }
        if let (true, Some(last)) = (steps.pages, figures.last())
            && let Some(finished) = last.finished(&self.appearance)?
        {
            picture.document.finale = Some(layout::page(&finished, &page)?.scene);
        }
        Ok(picture)
    }

    /// The pipeline with the page that `figure` needs, for all frames of its animation.
    pub(crate) fn sized_for(&self, figure: &Figure) -> Result<Arc<Self>> {
        let Fitted { settings: fitted, notes, page } = fit(figure, &self.settings)?;
        let mut settings = self.settings.clone();
        settings.page = PageSettings {
            size: Some(page.size),
            size_origin: ValueOrigin::Typed,
            ..fitted.into_owned()
        };
        settings.notes.extend(notes);
        Ok(Arc::new(Self { settings, ..self.clone() }))
    }

    /// One page for each figure, of which there is at least one. The last has the most on it.
    pub(super) fn lay_out(&self, figures: &[Figure]) -> Result<Picture> {
        Ok(self.lay_out_with_settings(figures)?.0)
    }

    /// The same, and the settings of the page as they were fitted to the last figure.
    fn lay_out_with_settings(
        &self,
        figures: &[Figure],
    ) -> Result<(Picture, Cow<'_, PageSettings>)> {
        let (last, others) = figures.split_last().expect("a picture has a page");
        // It is made first, to refuse too many labels before they fill the memory.
        let mut fitted = fit(last, &self.settings)?;
        if !others.is_empty() && last.sheet.is_none() {
            check_label_count(fitted.page.scene.texts().count() * figures.len())?;
        }
        let (mut scenes, warnings) = earlier_pages(others, &fitted.settings)?;
        let findings = findings(last, &mut fitted, warnings);
        let Fitted { page, settings, .. } = fitted;
        scenes.push(page.scene);
        let sheets = split(&scenes, &settings)?;
        let document = Document { sheets, ..Document::new(scenes, self.settings.encoding.clone()) };
        Ok((Picture { findings, ..Picture::of(document) }, settings))
    }
}

fn check_label_count(count: usize) -> Result<()> {
    if count as u64 <= limits::LABELED_CELLS {
        return Ok(());
    }
    Err(Error::limit(format!(
        "the steps would have over {} labels in all; choose a smaller k or ‹+by=level›, or leave out ‹-labels›",
        grouped(limits::LABELED_CELLS)
    )).about("labels"))
}

/// The pages of `figures`, with the `settings` that were fitted to the last page.
fn earlier_pages(figures: &[Figure], settings: &PageSettings) -> Result<(Vec<Scene>, Warnings)> {
    let (mut scenes, mut warnings) = (Vec::new(), Warnings::default());
    for figure in figures {
        let page = layout::page(figure, settings)?;
        warnings.append(&page.warnings);
        scenes.push(page.scene);
    }
    Ok((scenes, warnings))
}

/// What there is to say of the `last` figure as it was `fitted`, after the `warnings` of earlier pages.
fn findings(last: &Figure, fitted: &mut Fitted<'_>, mut warnings: Warnings) -> Findings {
    warnings.append(&fitted.page.warnings);
    let mut findings = Findings::new(last, &fitted.page);
    findings.warnings = fitted.sort_out(warnings, last);
    findings.notes.append(&mut fitted.notes);
    findings.notes.extend(fitted.settings.notes().cloned());
    findings
}

/// The small sheets that the one page is split onto, if it is.
fn split(pages: &[Scene], settings: &PageSettings) -> Result<Vec<PartSheet>> {
    match (settings.split, pages) {
        (None, _) => Ok(Vec::new()),
        (Some(split), [page]) => layout::split(page, split, settings),
        (Some(_), _) => Err(Error::invalid(
            "‹split-onto› splits one page, and there are several; leave out ‹-split-onto›, ‹-pages› or ‹-per-page›",
        )),
    }
}
