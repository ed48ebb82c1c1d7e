//! Options with every default settled. Layout and encoding never look at [`Options`].
//!
//! Lengths are in pixels. A length that depends on how large the cells turn out is `None` if the
//! user left it open, and the layout fits it.

mod conflicts;
mod encoding;
mod fit;
mod image;
mod page;
mod page_colors;
mod page_text;
mod panel;
mod slips;

use std::path::PathBuf;
use std::sync::Arc;

pub(crate) use conflicts::no_recursion;
pub(crate) use encoding::{Encoding, PressJob};
pub(crate) use fit::{BLURRING_SIDE, Occasion, Showing};
pub(crate) use image::{ImageSettings, Panels, ReadImage};
pub(super) use page::PRINT_DPI;
pub(crate) use page::{PageSettings, PageSize, SCREEN_DPI, Split};
pub(crate) use page_colors::PageColors;
pub(crate) use page_text::{PageText, Section};
pub(crate) use panel::PanelSettings;

use super::table::Options;
use super::{Graded, Layout, TextAt};
use crate::coloring::{Color, Palette, Scheme, Touch};
use crate::error::{Errors, Result};
use crate::note::Note;
use crate::styles::Style;
use crate::tiling::{CellNames, Coordinates, Origin, SplitRule, Window};
use crate::world::World;

/// Gold letters on a deep blue.
const LETTERING_COLORS: [Color; 2] = [Color::hex(0x1b3a6b), Color::hex(0xf2b632)];

#[derive(Debug, Clone)]
pub(crate) struct Settings {
    pub page: PageSettings,
    pub panel: PanelSettings,
    pub encoding: Encoding,
    /// The options as they apply to the board.
    pub options: Options,
    /// The same, as pictures and manifests record them.
    pub recorded: Options,
    /// Which options gave way.
    pub notes: Vec<Note>,
}

impl Settings {
    /// It fails with all that is wrong.
    pub(crate) fn new(given: &Options, occasion: Occasion, world: &Arc<dyn World>) -> Result<Self> {
        given.check()?;
        let mut errors = Errors::default();
        let mut options = given.clone();
        let mut notes = errors.keep(options.read_palette(&**world)).unwrap_or_default();
        errors.keep(options.read_image(world));
        notes.extend(options.source().into_iter().flat_map(|source| source.notes.clone()));
        let (options, given_way) = options.fitted_to(occasion, &mut errors);
        notes.extend(given_way);
        let encoding = Encoding::new(&options, &**world);
        let medium = encoding.as_ref().map(Encoding::medium).unwrap_or_default();
        let options = options.with_fitted_page(occasion, &medium);
        // Where a file lies is private, and must not change a byte of the output.
        let mut recorded = options.clone();
        for file in recorded.files_mut() {
            *file = file.file_name().map(PathBuf::from).unwrap_or_default();
        }
        let mut page = PageSettings::new(&options, recorded.to_toml(), medium, world, &mut errors);
        if occasion.showing.is_one_still() {
            page.limit_height();
        }
        let panel = PanelSettings::new(&options, &page, &mut errors);
        let encoding = errors.and(encoding).map_err(|error| given.blame(error))?;
        Ok(Self { page, panel, encoding, options, recorded, notes })
    }
}

/// Every switch is off by default.
fn is_on(switch: Option<bool>) -> bool {
    switch.unwrap_or(false)
}

fn is_line_art(options: &Options) -> bool {
    options.style.is_some_and(Style::is_line_art)
}

/// Line art has no use for colors, and takes only the classes of the plainest scheme.
fn scheme(options: &Options) -> Scheme {
    options.scheme.filter(|_| !is_line_art(options)).unwrap_or(Scheme::Plain)
}

fn palette(options: &Options) -> Palette {
    match &options.palette {
        Some(palette) if !is_line_art(options) => palette.clone(),
        _ if options.lettering_text().is_some() => {
            Palette::from_colors(LETTERING_COLORS).expect("they are opaque")
        }
        _ => scheme(options).default_palette(),
    }
}

/// The settings that commands need by themselves, as to choose the board.
impl Options {
    pub(crate) fn palette_or_default(&self) -> Palette {
        palette(self)
    }

    /// When a big L splits; `None` for ordinary pieces.
    pub(crate) fn split_rule(&self) -> Option<SplitRule> {
        SplitRule::of(self.reach(), self.max_arm)
    }

    /// The grading's reach, in arms; `None` if it is not graded.
    pub(crate) fn reach(&self) -> Option<f64> {
        match self.graded {
            Some(Graded::Reach(reach)) => Some(reach),
            Some(Graded::Off) | None => None,
        }
    }

    /// How far down and across the board a defect looks best, if the usual corner will not do. In the
    /// layout `open`, that is a third of the way from the edges that are far from the text.
    fn place_for_defect(&self) -> Option<[f64; 2]> {
        let (across, down) = self.text_at_or_default().shares();
        let away = |text: f64| if text > 0.5 { 1.0 / 3.0 } else { 2.0 / 3.0 };
        (self.layout == Some(Layout::Open) && self.crop.is_none())
            .then(|| [away(down), away(across)])
    }

    /// Whether no piece is shown, so that the board need not have a tiling.
    pub(crate) fn is_bare(&self) -> bool {
        self.level == Some(0)
    }

    pub(crate) fn origin(&self) -> Origin {
        Origin::new(is_on(self.one_based))
    }

    pub(crate) fn coordinates_or_default(&self) -> Coordinates {
        self.coordinates.unwrap_or(Coordinates::Numbers)
    }

    /// What the cells of `board` are called.
    pub(crate) fn cell_names(&self, board: Window) -> CellNames {
        CellNames::new(self.coordinates_or_default(), self.origin(), board)
    }

    pub(crate) fn touch_or_default(&self) -> Touch {
        self.touch.unwrap_or(Touch::Edge)
    }

    fn text_at_or_default(&self) -> TextAt {
        self.text_at.unwrap_or(TextAt::BottomLeft)
    }

    pub(crate) fn seed_or_default(&self) -> u64 {
        self.seed.unwrap_or(0)
    }
}
