//! Turns a figure file into a figure: it tiles and colors the boards, and places the annotations.

use std::sync::Arc;

use kurbo::Size;

use super::annotation::{AnnotationSpec, Kind};
use super::board::PanelBoard;
use super::family::{Expander, too_many_panels};
use super::panel::{Content, PanelSpec};
use super::resolve::Resolver;
use super::{Common, FigureFile, add_letters, steps};
use crate::board_spec::{BoardSpec, ChosenBoard, Tiler};
use crate::control::Control;
use crate::error::{Error, Errors, Result};
use crate::figure::composition::{Body, Composition, NeighborGraph, RecursionTree, Slot};
use crate::figure::{Appearance, Figure, Panel, PanelContent, columns};
use crate::limits;
use crate::note::Note;
use crate::options::toml_table::at_line;
use crate::options::{Options, PageSettings, PanelSettings, Panels};
use crate::text::check_math;
use crate::tiling::{Highlight, SplitRule};
use crate::world::World;

/// How far borders move from the page's color toward its text's, where they must not pass for edges.
const BORDER_TONE_UNDER_GRAPH: f32 = 0.3;

/// The panels of a family stand in one row if they are no more than this.
const LONGEST_ROW: usize = 4;

/// Makes the panels of one page.
struct Builder<'a> {
    options: &'a Options,
    page: &'a PageSettings,
    world: &'a Arc<dyn World>,
    /// How many will share the page, and those that have been made.
    share: Panels,
    panels: Vec<Panel>,
    tiler: Tiler<'a>,
    notes: Vec<Note>,
}

impl FigureFile {
    /// `options` are the [page's](Self::page_options), and `page` has been settled from them. The
    /// notes are about the panels' boards and options.
    pub(crate) fn figure(
        &self,
        options: &Options,
        page: &PageSettings,
        world: &Arc<dyn World>,
        control: &Control,
    ) -> Result<(Figure, Vec<Note>)> {
        let (mut tiler, mut notes) = (Tiler::new(control), Vec::new());
        let expander = Expander { options, world: &**world, tiler: &mut tiler, notes: &mut notes };
        let file = self.expanded(expander).map_err(|error| self.blame(error))?;
        let count = file.panels.len() as u32;
        let across = file.columns.iter().max().map_or(count, |&most| count.min(most as u32));
        let share = Panels { across: across.max(1), count };
        let builder = Builder { options, page, world, share, tiler, panels: Vec::new(), notes };
        file.build(builder).map_err(|error| self.blame(error))
    }

    /// The figure with a panel for each board, with any letters, and with its columns settled.
    fn expanded(&self, mut expander: Expander<'_, '_>) -> Result<Self> {
        let mut panels = Vec::new();
        for spec in &self.panels {
            panels.extend(
                expander.panels(spec).map_err(|error| spec.blame(error, expander.options))?,
            );
            if panels.len() > limits::PANELS {
                return Err(spec.blame(too_many_panels(), expander.options));
            }
        }
        if self.has_letters {
            add_letters(&mut panels);
        }
        let mut file = Self { panels, ..self.clone() };
        if file.columns.is_empty() {
            let count = file.panels.len();
            let is_wrapped = self.has_family() && count > LONGEST_ROW;
            file.columns = vec![if is_wrapped {
                columns(count as u32, expander.options.paper_aspect()) as usize
            } else {
                count
            }];
        }
        file.check_columns().map(|()| file)
    }

    fn build(&self, mut builder: Builder<'_>) -> Result<(Figure, Vec<Note>)> {
        let Builder { options, page, .. } = builder;
        let mut slots: Vec<Slot> = Vec::new();
        for spec in &self.panels {
            let enlarged = self.enlarged_by_next(&slots);
            slots.push(builder.slot(spec, enlarged).map_err(|error| spec.blame(error, options))?);
        }
        // The cells of an image are no measure of anything.
        let has_image = builder.panels.iter().any(|panel| panel.settings().image.is_some());
        if self.common.map_or(has_image, |common| common == Common::Height) {
            let tallest = slots.iter().map(|slot| slot.size.height).fold(0.0, f64::max);
            for slot in slots.iter_mut().filter(|slot| slot.size.height > 0.0) {
                slot.scale *= tallest / slot.size.height;
            }
        }
        self.annotate(&mut slots, &builder.panels, page)?;

        let rows = match self.columns[..] {
            [columns] => slots.chunks(columns).map(<[Slot]>::len).collect(),
            _ => self.columns.clone(),
        };
        let gap = self.gap.map(|gap| gap.to_pixels(page.units.dpi));
        let (slots, is_grid) = (slots.into(), self.columns.len() == 1);
        let composition = Composition { slots, rows, is_grid, gap, last_step: u32::MAX };
        let command = self.command.clone().with_switch("pages", self.has_pages);
        Ok((Figure::composed(builder.panels, composition, command), builder.notes))
    }

    /// The panel among `slots` from which zoom lines lead to the slot after them.
    fn enlarged_by_next(&self, slots: &[Slot]) -> Option<usize> {
        let leads_on = |zoom: &AnnotationSpec| {
            zoom.kind == Kind::Zoom && zoom.panel == Some(slots.len() as u32 + 1)
        };
        slots.iter().zip(&self.panels).find_map(|(slot, spec)| match slot.body {
            Body::Board { panel, .. } if spec.annotations.iter().any(leads_on) => Some(panel),
            _ => None,
        })
    }

    fn annotate(&self, slots: &mut [Slot], panels: &[Panel], page: &PageSettings) -> Result<()> {
        let mut resolver =
            Resolver { slots, panels, vision: page.colors.vision, marks: 0, hole_tests: 0 };
        let (mut by_slot, mut count) = (Vec::new(), 0);
        let steps = steps::of(&self.panels);
        for (index, panel) in self.panels.iter().enumerate() {
            let mut annotations = Vec::new();
            for (spec, &step) in panel.annotations.iter().zip(&steps[index].annotations) {
                let resolved = check_texts(spec.texts(), page)
                    .and_then(|()| resolver.resolve(spec, index, step));
                annotations.extend(resolved.map_err(|error| at_line(spec.line, error))?);
                if count + annotations.len() > limits::ANNOTATIONS {
                    let message = format!(
                        "a figure may have {} annotations, counting each text and arrow; remove some",
                        limits::ANNOTATIONS
                    );
                    return Err(at_line(spec.line, Error::limit(message)));
                }
            }
            count += annotations.len();
            by_slot.push(annotations);
        }
        for ((slot, annotations), steps) in slots.iter_mut().zip(by_slot).zip(steps) {
            (slot.annotations, slot.step) = (annotations, steps.own);
        }
        Ok(())
    }
}

fn check_texts<'a>(texts: impl IntoIterator<Item = &'a String>, page: &PageSettings) -> Result<()> {
    texts.into_iter().filter(|_| page.math).try_for_each(|text| check_math(text))
}

impl Builder<'_> {
    /// A slot without its annotations and its step. It may show part of the panel `enlarged`.
    fn slot(&mut self, spec: &PanelSpec, enlarged: Option<usize>) -> Result<Slot> {
        check_texts(spec.texts(), self.page)?;
        let panel = self.panels.len();
        let (body, size) = match &spec.content {
            Content::Board { board, has_graph } => {
                let own = self.add_panel(board, &spec.options, *has_graph, enlarged)?;
                let graph = has_graph.then(|| NeighborGraph::new(own)).transpose()?;
                (Body::Board { panel, graph }, own.content.view.visible.size())
            }
            Content::Tree(board) => {
                let tree =
                    RecursionTree::new(self.add_panel(board, &spec.options, false, None)?)?;
                let size = tree.size;
                (Body::Tree { panel, tree }, size)
            }
            Content::Text { text, width } => {
                let width = width.map(|width| width.to_pixels(self.page.units.dpi));
                (Body::Text { text: text.clone(), width }, Size::ZERO)
            }
        };
        Ok(Slot {
            body,
            size,
            scale: spec.scale,
            heading: spec.heading.clone(),
            caption: spec.caption.clone(),
            annotations: Vec::new(),
            step: 1,
        })
    }

    fn choose(&mut self, spec: &BoardSpec, options: &mut Options) -> Result<ChosenBoard> {
        let (mut spec, origin) = (spec.clone(), options.origin());
        spec.read_input(origin, &**self.world)?;
        if options.has_image() {
            options.suggest_board(&mut spec, false, &**self.world);
        }
        let chosen = spec.settle(options.seed, origin)?;
        let names = options.cell_names(chosen.summary().extent);
        self.notes.extend(spec.note_on_chance(&chosen, options.seed, names));
        Ok(chosen.named_by(names))
    }

    /// Under a graph the pieces fade and their borders turn pale, unless the options say otherwise.
    fn add_panel(
        &mut self,
        board: &PanelBoard,
        own_options: &Options,
        has_graph: bool,
        enlarged: Option<usize>,
    ) -> Result<&Panel> {
        let mut options = self.options.clone().overlaid(own_options, &|_| true);
        if board.spec.is_bare {
            options = options.without("level");
        }
        board.check_named(options.has_image())?;
        if options.has_image() {
            options = options.for_panel(self.share);
            options.read_image(self.world).map_err(|error| options.blame(error))?;
        }
        let chosen = self.choose(&board.spec, &mut options).map_err(|error| board.blame(error))?;
        let mut errors = Errors::default();
        self.notes.extend(errors.keep(options.read_palette(&**self.world)).unwrap_or_default());
        let (mut fitted, notes) = options.fitted_to(chosen.summary().into(), &mut errors);
        self.notes.extend(notes);
        if board.spec.is_bare && chosen.summary().k.is_some() {
            fitted = fitted.level(0);
        }
        let mut settings = PanelSettings::new(&fitted, self.page, &mut errors);
        errors.check().map_err(|error| options.blame(error))?;
        settings.coloring.control = self.tiler.control.clone();
        let tiling = self.tiler.tile(
            &chosen,
            options.seed_or_default(),
            board.spec.is_bare || fitted.is_bare(),
        )?;
        let mut content = PanelContent::new(tiling, &settings)?;
        if let Some(other) = enlarged.map(|panel| &self.panels[panel].content)
            && other.tiling.extent() == content.tiling.extent()
            && other.scheme_window.intersect(content.view.window) == Some(content.view.window)
        {
            content.scheme_window = other.scheme_window;
        }
        if has_graph {
            let paper = self.page.colors.true_paper;
            settings
                .border_color
                .get_or_insert(paper.toward(self.page.colors.text, BORDER_TONE_UNDER_GRAPH));
        }
        if has_graph && settings.highlight.is_none() {
            content.highlight = Some(Highlight::default());
        }
        let earlier = self.panels.iter().map(|panel| (panel.settings(), &panel.content));
        let rules = earlier.chain([(&settings, &content)]).filter_map(|(settings, content)| {
            Some((settings.split_rule.as_ref()?, content.view.window))
        });
        SplitRule::check_count(rules).map_err(|error| options.blame(error))?;
        let panel = Panel::new(content, &Appearance::new(settings, self.page.colors));
        self.panels.push(panel.map_err(|error| options.blame(error))?);
        Panel::check_pieces_of_images(&self.panels, 1)?;
        Ok(&self.panels[self.panels.len() - 1])
    }
}
