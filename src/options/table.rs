//! The one table of drawing options. The library's setters, the command's flags, the keys of
//! templates and the settings stored in pictures and manifests all come from it.

use std::path::PathBuf;

use super::measure::Measure;
use super::provenance::{Provenance, Source, ValueOrigin};
use super::settings::PRINT_DPI;
use super::values::{Graded, OptionValue, Syntax};
use super::{
    BareLook, DefectMark, Labels, Layout, Length, List, OutlineShape, Outlines, Paper, TextAt, list,
};
use crate::coloring::{Color, Palette, Scheme, Touch, Vision};
use crate::error::{Error, Errors, Result};
use crate::note::Note;
use crate::styles::Style;
use crate::tiling::{Coordinates, Highlight, Window};
use crate::words;
use crate::world::World;

/// One option, as the command line presents it.
pub(crate) struct OptionSpec {
    pub key: &'static str,
    pub group: &'static str,
    pub value_name: &'static str,
    pub help: &'static str,
    pub form: Syntax,
    pub choices: fn() -> Vec<&'static str>,
    pub names_file: bool,
    /// Its value is a list, to which each mention of the option adds an item.
    pub repeats: bool,
}

impl OptionSpec {
    /// What the command line gives for `value`, each after a flag of its own.
    pub(crate) fn mentions(&self, value: &str) -> Vec<String> {
        let items = if self.repeats { list::items(value) } else { Vec::new() };
        if items.is_empty() { vec![value.to_owned()] } else { items }
    }
}

/// Three ways to say one thing.
pub(crate) const SIZE_KEYS: [&str; 3] = ["cell", "width", "paper"];

/// The drawing option of that name.
pub(crate) fn spec(key: &str) -> Option<&'static OptionSpec> {
    SPECS.iter().find(|spec| spec.key == key)
}

/// Whether the panels of one page may differ in this option.
pub(crate) fn is_panel_option(key: &str) -> bool {
    let group = spec(key).map(|spec| spec.group);
    match key {
        "background" | "simulate" => false,
        "labels" | "axes" | "legend" => true,
        _ => matches!(group, Some("View" | "Pieces" | "Image" | "Lines" | "Color")),
    }
}

macro_rules! options {
    ($($group:literal { $(#[doc = $help:literal] $field:ident: $type:ty $([$into:ty])? = $key:literal $value_name:literal,)+ })+) => {
        /// How a picture is drawn. Each setter has the name and meaning of a command-line option
        /// and of a template's key; whatever is left unset gets a default that fits the picture.
        ///
        /// ```
        /// use triomino::{Length, Options, Scheme};
        ///
        /// let figure = Options::template("paper")?.width(Length::mm(89.0)).scheme(Scheme::Level);
        /// let same = Options::template("paper")?.set("width", "89mm")?.set("scheme", "level")?;
        /// assert_eq!(figure, same);
        /// # Ok::<(), triomino::Error>(())
        /// ```
        #[derive(Debug, Clone, Default, PartialEq)]
        pub struct Options {
            $($(pub(crate) $field: Option<$type>,)+)+
            pub(super) provenance: Provenance,
        }

        pub(crate) static SPECS: &[OptionSpec] = &[$($(OptionSpec {
            key: $key,
            group: $group,
            value_name: $value_name,
            help: $help,
            form: <$type>::FORM,
            choices: <$type>::choices,
            names_file: <$type>::NAMES_FILE,
            repeats: <$type>::REPEATS,
        },)+)+];

        impl Options {
            $($(
                #[doc = $help]
                #[must_use]
                pub fn $field(mut self, value: options!(@argument $type $(, $into)?)) -> Self {
                    self.clear_other_sizes($key);
                    self.provenance.record($key, Source::of(ValueOrigin::Typed));
                    self.provenance.set_unitless($key, false);
                    self.$field = Some(value.into());
                    self
                }
            )+)+

            /// Sets the option named `key` from text, as the command line does. The items of a
            /// [`List`] have a blank line between them.
            pub fn set(self, key: &str, value: &str) -> Result<Self> {
                match key {
                    $($($key => {
                        let parsed = <$type as OptionValue>::parse(value)?;
                        parsed.check()?;
                        let mut options = self.$field(parsed);
                        options.provenance.set_unitless($key, !value.trim_end().ends_with(char::is_alphabetic));
                        Ok(options)
                    })+)+
                    _ => Err(words::unknown("option", key, &[$($($key,)+)+])),
                }
            }

            /// The option named `key`, as text that [`set`](Self::set) takes; `None` if it is not set.
            pub fn get(&self, key: &str) -> Result<Option<String>> {
                match key {
                    $($($key => Ok(self.$field.as_ref().map(OptionValue::show)),)+)+
                    _ => Err(words::unknown("option", key, &[$($($key,)+)+])),
                }
            }

            /// The options that are set, as text that `set` takes.
            pub(crate) fn entries(&self) -> Vec<(&'static str, Syntax, String)> {
                let all = [$($(self.$field.as_ref().map(|value| ($key, <$type>::FORM, value.show())),)+)+];
                all.into_iter().flatten().collect()
            }

            /// These options, with those of `others` in their place wherever their key is `wanted`.
            pub(crate) fn overlaid(mut self, others: &Self, wanted: &dyn Fn(&str) -> bool) -> Self {
                $($(if others.$field.is_some() && wanted($key) {
                    self.clear_other_sizes($key);
                    self.$field.clone_from(&others.$field);
                    self.provenance.set_unitless($key, others.provenance.unitless.contains(&$key));
                    let source = others.provenance.source($key).cloned();
                    self.provenance.record($key, source.unwrap_or(Source::of(ValueOrigin::Default)));
                })+)+
                self.provenance.image = others.provenance.image.clone().or(self.provenance.image);
                self.provenance.is_for_tex |= others.provenance.is_for_tex;
                self.provenance.page = others.provenance.page.or(self.provenance.page);
                self
            }

            pub(crate) fn without(mut self, key: &str) -> Self {
                $($(if key == $key {
                    self.$field = None;
                })+)+
                self.provenance.forget(&[key]);
                self
            }

            /// Refuses values that are unusable in any picture.
            pub(crate) fn check(&self) -> Result<()> {
                let mut errors = Errors::default();
                $($(if let Some(value) = &self.$field {
                    errors.keep(value.check().map_err(|error| error.of_option($key)));
                })+)+
                errors.check()
            }
        }
    };
    (@argument $type:ty) => { $type };
    (@argument $type:ty, $into:ty) => { impl Into<$into> };
}

options! {
    "Size" {
        /// The side of one cell: pixels, or with a unit (px, pt, mm, cm, in).
        cell: Length = "cell" "LEN",
        /// The width of the whole picture.
        width: Length = "width" "LEN",
        /// Shrinks the boards so that the picture is no higher than this, unless --cell or --paper is given.
        max_height: Length = "max-height" "LEN",
        /// The page: a0-a6, b0-b2, letter, legal, tabloid, slide, square, story, banner, or a size such as 24x36in.
        paper: Paper = "paper" "NAME",
        /// Turns the paper on its side.
        landscape: bool = "landscape" "BOOL",
        /// Pixels per inch; by default 300 for print sizes and 96 for pixel sizes.
        dpi: u32 = "dpi" "N",
        /// The space around the board and the text; by default about 2%, and more on paper.
        margin: Length = "margin" "LEN",
        /// How far the background runs past the trimmed page.
        bleed: Length = "bleed" "LEN",
        /// Adds marks for trimming outside the bleed.
        crop_marks: bool = "crop-marks" "BOOL",
        /// How the board and the text are arranged; by default `figure`.
        layout: Layout = "layout" "NAME",
        /// The corner or side where the text stands, in the layouts `open` and `full`.
        text_at: TextAt = "text-at" "WHERE",
    }
    "View" {
        /// Shows only this window on the board.
        crop: Window = "crop" "ROW,COL,ROWS,COLS",
        /// Shows only the pieces down to this level; 0 is the bare board.
        level: u32 = "level" "N",
        /// Picks out pieces and fades the rest: `1,5-9`, `level:2-3` or `none`.
        highlight: Highlight = "highlight" "LIST",
        /// Draws a ring around the defect; from 128 cells across, a small one is there by default.
        locate: bool = "locate" "BOOL",
        /// Adds an enlargement of the defect's surroundings.
        inset: bool = "inset" "BOOL",
        /// Counts rows and columns from 1, in what is typed and what is shown.
        one_based: bool = "one-based" "BOOL",
        /// How cells are named: by `numbers`, or as in `chess`, from a1 at the bottom left.
        coordinates: Coordinates = "coordinates" "NAMES",
    }
    "Pieces" {
        /// How a piece is drawn.
        style: Style = "style" "NAME",
        /// The space between pieces: a length, or up to 60% of a piece's arm.
        spacing: Measure [Measure] = "spacing" "LEN|PERCENT",
        /// The radius of the pieces' corners: a length, or up to 50% of a piece's arm.
        radius: Measure [Measure] = "radius" "LEN|PERCENT",
        /// Big Ls that split only within T arms of the defect: from 1 to 32, or `none`. Without a value, T is 3.
        graded: Graded = "graded" "T",
        /// Big Ls whose arms are at most this many cells wide.
        max_arm: u32 = "max-arm" "CELLS",
    }
    "Image" {
        /// A photograph or a logo for the pieces to show: a PNG, JPEG, WebP or SVG file.
        image: PathBuf [PathBuf] = "image" "FILE",
        /// A word or a year for the pieces to show, in the title's font.
        lettering: String [String] = "lettering" "TEXT",
        /// The most pieces that an image or lettering has; more show finer detail.
        max_pieces: u32 = "max-pieces" "N",
    }
    "Lines" {
        /// The width of the line between pieces; 0 for none.
        border: Length = "border" "LEN",
        /// Draws hairlines between the cells, which filled pieces cover.
        grid: bool = "grid" "BOOL",
        /// Outlines the recursion down to a level, or `none`. `auto`, or no value, gives up to five legible levels.
        outlines: Outlines = "outlines" "LEVELS",
        /// What the outlines go around; by default `square`.
        outline_shape: OutlineShape = "outline-shape" "SHAPE",
        /// The width of the heaviest outline; by default about 1% of the board.
        outline_width: Length = "outline-width" "LEN",
    }
    "Color" {
        /// What the colors show.
        scheme: Scheme = "scheme" "NAME",
        /// A name from `triomino palettes`, colors with commas or hyphens between them, or a file of colors.
        palette: Palette = "palette" "NAME|COLORS|FILE",
        /// Colors the pieces with the palette's own colors alone; lines part neighbors that share one.
        exact_colors: bool = "exact-colors" "BOOL",
        /// Which pieces must differ in color; by default those that share an edge.
        touch: Touch = "touch" "WHERE",
        /// The level whose big Ls the `supertile` scheme shows.
        supertile_level: u32 = "supertile-level" "N",
        /// The seed of all that is random; by default 0.
        seed: u64 = "seed" "N",
        /// The page's color, or `transparent`.
        background: Color = "background" "COLOR",
        /// The color of the lines between pieces.
        border_color: Color = "border-color" "COLOR",
        /// The color of the outlines.
        outline_color: Color = "outline-color" "COLOR",
        /// The color of the defect, or of its mark.
        defect_color: Color = "defect-color" "COLOR",
        /// How the defect is drawn; by default `solid`.
        defect_mark: DefectMark = "defect-mark" "MARK",
        /// The look of the cells that no piece covers; by default `checkered`, or in line art `plain`.
        bare: BareLook = "bare" "LOOK",
        /// Previews the picture as color-blind viewers see it, or in gray.
        simulate: Vision = "simulate" "VISION",
    }
    "Text" {
        /// The title; long ones are wrapped.
        title: String [String] = "title" "TEXT",
        /// A line below the title.
        subtitle: String [String] = "subtitle" "TEXT",
        /// When an event takes place.
        date: String [String] = "date" "TEXT",
        /// Where it takes place.
        place: String [String] = "place" "TEXT",
        /// A heading, and on further lines what stands under it. Several flow into columns.
        section: List<String> [List<String>] = "section" "TEXT",
        /// A web address. It is a live link in SVG and PDF.
        link: String [String] = "link" "URL",
        /// Adds the link's QR code.
        qr: bool = "qr" "BOOL",
        /// The caption.
        caption: String [String] = "caption" "TEXT",
        /// Small print at the foot of the page, such as who made the picture.
        credit: String [String] = "credit" "TEXT",
        /// A logo for the foot of the page: an SVG, PNG, JPEG or WebP file. Up to seven more form a row of partners.
        logo: List<PathBuf> [List<PathBuf>] = "logo" "FILE",
        /// The height of the first logo, which the others follow.
        logo_size: Length = "logo-size" "LEN",
        /// States k, the defect and the number of pieces.
        facts: bool = "facts" "BOOL",
        /// What is written on each piece.
        labels: Labels = "labels" "WHAT",
        /// Numbers the rows and columns.
        axes: bool = "axes" "BOOL",
        /// Explains the colors of the schemes level, orientation and distance.
        legend: bool = "legend" "BOOL",
        /// A font file, or the name of an installed family, to use in place of Noto Sans.
        font: PathBuf [PathBuf] = "font" "FILE",
        /// The size of captions, and the largest size of labels.
        font_size: Length = "font-size" "LEN",
        /// The font of the title alone: a file, or the name of an installed family.
        title_font: PathBuf [PathBuf] = "title-font" "FILE",
        /// The size of the title.
        title_size: Length = "title-size" "LEN",
        /// The color of all text but labels.
        text_color: Color = "text-color" "COLOR",
        /// Typesets `$...$` in any text as TeX math.
        math: bool = "math" "BOOL",
        /// Turns text into outlines in the vector formats.
        text_as_paths: bool = "text-as-paths" "BOOL",
        /// Alt text, in place of the description that is made for each picture.
        alt: String [String] = "alt" "TEXT",
    }
    "Print" {
        /// Converts to the inks of a press, whose ICC profile this is. A PDF is then PDF/X-4.
        cmyk: PathBuf [PathBuf] = "cmyk" "PROFILE",
        /// Writes true gray, which prints with black ink alone.
        gray: bool = "gray" "BOOL",
        /// Splits the page onto sheets of this paper, at true size, in one PDF.
        split_onto: Paper = "split-onto" "PAPER",
        /// How far those sheets overlap; by default 10mm.
        overlap: Length = "overlap" "LEN",
    }
    "Format" {
        /// Writes a true-color PNG in place of an indexed one.
        rgb: bool = "rgb" "BOOL",
        /// Writes an SVG with one shape a piece, in named groups, for vector editors.
        flat: bool = "flat" "BOOL",
        /// Writes TikZ as a whole LaTeX document.
        standalone: bool = "standalone" "BOOL",
    }
}

impl Options {
    /// No option set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The width of the paper over its height, if there is a paper.
    pub(crate) fn paper_aspect(&self) -> Option<f64> {
        let dpi = self.dpi.map_or(f64::from(PRINT_DPI), f64::from);
        let aspect =
            self.paper.map(|paper| paper.width.to_pixels(dpi) / paper.height.to_pixels(dpi))?;
        Some(if self.landscape == Some(true) { aspect.max(1.0 / aspect) } else { aspect })
    }

    /// The files that the options name.
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let palette = self.palette.iter().flat_map(|palette| &palette.file);
        let logos = self.logo.iter().flat_map(|logos| &logos.0);
        palette
            .chain(&self.font)
            .chain(&self.title_font)
            .chain(logos)
            .chain(&self.image)
            .chain(&self.cmyk)
    }

    pub(super) fn files_mut(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let palette = self.palette.iter_mut().flat_map(|palette| &mut palette.file);
        palette
            .chain(&mut self.font)
            .chain(&mut self.title_font)
            .chain(self.logo.iter_mut().flat_map(|logos| &mut logos.0))
            .chain(&mut self.image)
            .chain(&mut self.cmyk)
    }

    /// Puts the colors of a palette's file in its place, so that pictures and manifests record those.
    pub(crate) fn read_palette(&mut self, world: &dyn World) -> Result<Vec<Note>> {
        let read = self.palette.as_mut().map_or(Ok(Vec::new()), |palette| palette.read(world));
        read.map_err(|error| error.of_option("palette"))
    }

    /// Fails if `key` gives the size, and another option does already.
    pub(crate) fn check_one_size(&self, key: &str) -> Result<()> {
        match SIZE_KEYS.into_iter().find(|&other| other != key && self.is_given(other)) {
            Some(other) if SIZE_KEYS.contains(&key) => {
                Err(Error::invalid(format!("‹{other}› and ‹{key}› both give the size; keep one"))
                    .about(key))
            }
            _ => Ok(()),
        }
    }

    /// Of the ways to give the size, the last one given wins.
    fn clear_other_sizes(&mut self, key: &str) {
        if SIZE_KEYS.contains(&key) {
            (self.cell, self.width, self.paper) = (None, None, None);
            self.provenance.forget(&SIZE_KEYS);
        }
    }
}
