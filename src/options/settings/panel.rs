//! The settings of one panel: what is shown of its board, and how.

use std::sync::Arc;

use super::{ImageSettings, PageSettings, is_line_art, is_on, palette, scheme};
use crate::coloring::{Color, ColorSettings, Scheme};
use crate::control::Control;
use crate::error::{Error, Errors, Result};
use crate::options::length::Length;
use crate::options::table::Options;
use crate::options::values::{BareLook, DefectMark, Labels, OutlineShape, Outlines};

use crate::styles::{Style, StyleSettings};
use crate::tiling::{BoardSummary, CellNames, Coordinates, Highlight, Origin, SplitRule, Window};

#[derive(Debug, Clone)]
pub(crate) struct PanelSettings {
    pub origin: Origin,
    pub coordinates: Coordinates,
    /// As it was typed, counted from `origin`; `None` for the whole board.
    pub crop: Option<Window>,
    /// The last level that is shown; `None` for all.
    pub level: Option<u32>,
    /// `None` leaves it to the figure, as do the outlines: the steps of the proof have their own.
    pub highlight: Option<Highlight>,
    pub outlines: Option<Outlines>,
    pub outline_shape: OutlineShape,
    pub outline_width: Option<f64>,
    /// `None` for a color that stands out from the pieces, here, for the defect and for borders.
    pub outline_color: Option<Color>,
    pub defect_color: Option<Color>,
    pub defect_mark: DefectMark,
    pub border: Option<f64>,
    pub border_color: Option<Color>,
    /// Hairlines run between all cells that show the page, or at least between the bare ones.
    pub grid: bool,
    pub rules_bare_cells: bool,
    pub bare: BareLook,
    pub style: StyleSettings,
    /// When a big L splits; `None` for ordinary pieces.
    pub split_rule: Option<SplitRule>,
    /// It has the last word on which Ls split, and on their colors.
    pub image: Option<Arc<ImageSettings>>,
    /// Present if the style [is toned](StyleSettings::is_toned).
    pub tone_ink: Option<Color>,
    pub coloring: ColorSettings,
    pub labels: Labels,
    pub axes: bool,
    pub legend: bool,
    pub locate: bool,
    /// A defect that is lost in a large view gets a ring, though none was asked for.
    pub locates_if_lost: bool,
    pub inset: bool,
    /// The keys of the options that were typed. All others give way.
    pub typed: Vec<&'static str>,
}

impl PanelSettings {
    /// The panel goes on that `page`. What is wrong goes into `errors`.
    pub(crate) fn new(options: &Options, page: &PageSettings, errors: &mut Errors) -> Self {
        let units = page.units;
        let opaque = [
            ("border-color", options.border_color),
            ("outline-color", options.outline_color),
            ("defect-color", options.defect_color),
        ];
        for (key, _) in opaque.iter().filter(|(_, color)| color.is_some_and(Color::is_transparent))
        {
            errors.push(Error::invalid(format!(
                "‹{key}› cannot be transparent; use ‹+border=0›, ‹+outlines=none› or ‹+defect-mark=empty›"
            )));
        }
        let pixels = |length: Length| length.to_pixels(units.dpi);

        if options.max_arm == Some(0) {
            errors.push(Error::invalid("‹max-arm› is 0; give a number of cells, such as 16"));
        }
        errors.keep(options.check_max_pieces());
        let is_graded =
            options.reach().is_some() || (options.has_image() && !options.has_pieces_of_one_size());
        let usual_outline = if is_graded { OutlineShape::Supertile } else { OutlineShape::Square };
        let bare = options.bare.unwrap_or(if is_line_art(options) {
            BareLook::Plain
        } else {
            BareLook::Checkered
        });
        let [spacing, radius] =
            [options.spacing, options.radius].map(|size| size.map(|size| size.at_dpi(units.dpi)));
        let style = StyleSettings::new(options.style.unwrap_or(Style::Solid), spacing, radius);
        let style = options.style_for_image(style);
        Self {
            origin: options.origin(),
            coordinates: options.coordinates_or_default(),
            grid: is_on(options.grid),
            rules_bare_cells: options
                .grid
                .unwrap_or(is_line_art(options) && bare == BareLook::Plain),
            bare,
            crop: options.crop,
            level: options.level,
            highlight: options.highlight.clone(),
            outlines: options.outlines,
            outline_shape: options.outline_shape.unwrap_or(usual_outline),
            split_rule: options.split_rule(),
            outline_width: options.outline_width.map(pixels),
            outline_color: options.outline_color,
            defect_color: options.defect_color,
            defect_mark: options.defect_mark.unwrap_or(DefectMark::Solid),
            border: options.border.map(pixels),
            border_color: options.border_color,
            style,
            image: ImageSettings::new(options, &page.colors, style).map(Arc::new),
            tone_ink: options.tone_ink(page.colors.true_paper),
            coloring: coloring(options, page),
            labels: options.labels.unwrap_or(Labels::None),
            axes: is_on(options.axes),
            legend: is_on(options.legend),
            locate: is_on(options.locate),
            locates_if_lost: locates_if_lost(options, page),
            inset: is_on(options.inset),
            typed: options.typed_keys(),
        }
    }

    pub(crate) fn is_typed(&self, key: &str) -> bool {
        self.typed.contains(&key)
    }

    /// The cells of `board` that may be shown: those of any image, or else all.
    pub(crate) fn frame_on(&self, board: BoardSummary) -> Window {
        self.image.as_ref().map_or(board.extent, |image| image.imagery.frame(board))
    }

    /// The cells of `board` that are shown.
    pub(crate) fn view_of(&self, board: BoardSummary) -> Result<Window> {
        let (view, frame) = (self.origin.crop(self.crop, board.extent)?, self.frame_on(board));
        if view.intersect(frame) == Some(view) {
            return Ok(view);
        }
        if self.crop.is_none() || !self.is_typed("crop") {
            return Ok(frame);
        }
        Err(Error::invalid(format!(
            "the image covers {} rows and {} columns of the board, and ‹crop› reaches past those; give a ‹+crop› within them",
            frame.rows, frame.cols
        )))
    }

    /// What the cells of `board` are called.
    pub(crate) fn names(&self, board: Window) -> CellNames {
        CellNames::new(self.coordinates, self.origin, board)
    }

    /// The highlight, unless it is `none`.
    pub(crate) fn active_highlight(&self) -> Option<&Highlight> {
        self.highlight.as_ref().filter(|highlight| !highlight.is_empty())
    }

    /// The outlines, unless they are `none`.
    pub(crate) fn active_outlines(&self) -> Option<Outlines> {
        self.outlines.filter(|&outlines| outlines != Outlines::Levels(0))
    }
}

fn coloring(options: &Options, page: &PageSettings) -> ColorSettings {
    let palette = palette(options);
    let is_exact = is_on(options.exact_colors) && !is_line_art(options);
    let is_list_typed = !palette.is_builtin() && options.is_typed("palette");
    // A template's list gives way only to a page that was typed. In gray no list can stay as it is.
    let is_list_fixed = is_list_typed || (!palette.is_builtin() && !options.is_typed("background"));
    let settings = ColorSettings {
        scheme: scheme(options),
        palette,
        touch: options.touch_or_default(),
        seed: options.seed_or_default(),
        supertile_level: options.supertile_level,
        spans_defects: false,
        is_exact,
        is_list_typed,
        keeps_colors: is_list_fixed && (is_exact || !page.medium.is_gray),
        paper: page.colors.true_paper,
        medium: page.medium.clone(),
        control: Control::new(),
    };
    settings.with_fitted_palette()
}

fn locates_if_lost(options: &Options, page: &PageSettings) -> bool {
    let leads_to_defect =
        options.reach().is_some() || scheme(options) == Scheme::Distance || is_on(options.inset);
    // These ask for the cells and nothing else, or for each at a known place.
    let is_plain = options.scheme == Some(Scheme::Plain)
        || page.margin == Some(0.0)
        || (options.is_typed("cell") && options.is_typed("margin"));
    options.locate.is_none()
        && !options.has_image()
        && !leads_to_defect
        && !is_plain
        && !options.is_pinned()
}
