//! A picture within a document, whose type size, width and page it takes unless it is told otherwise.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::layers::LayeredPicture;
use crate::coloring::Color;
use crate::encode::Format;
use crate::error::{Error, Errors, Result};
use crate::options::{Layout, Length, Options, ValueOrigin};
use crate::picture::Picture;
use crate::request::{Job, Request};
use crate::scene::POINTS_PER_INCH;
use crate::world::World;

/// The options that are about a file of the picture's own, with what to do instead.
const FILE_OPTIONS: [(&str, &str); 6] = [
    ("cmyk", "convert the whole document for the press"),
    ("split-onto", "split the document's PDF"),
    ("text-as-paths", "the document sets the text"),
    ("rgb", "the picture is no raster"),
    ("flat", "the picture is no file to edit"),
    ("standalone", "it is a form of TikZ"),
];
/// A width went through pixels, and may miss its mark by this many points.
const ROUNDING: f64 = 0.01;

/// Those of a picture without a template. Unless its size is in units of print, a pixel is to be a
/// screen's.
static USUAL_OPTIONS: LazyLock<Options> =
    LazyLock::new(|| Options::template("paper").expect("it is built in").without("dpi"));

/// What the document is like where the picture stands. Lengths are in points.
#[derive(Debug, Clone, Deserialize)]
pub struct Document {
    /// That of its text.
    pub font_size: f64,
    /// That of its lines; `None` if the page grows with them.
    pub width: Option<f64>,
    /// The color of its page, if it has one.
    pub background: Option<String>,
    /// The color of its text, if that is a plain one.
    pub text_color: Option<String>,
}

impl Document {
    /// The picture of `request`, without the text that the typesetter of `world` is to set. Only the
    /// [`layers`](LayeredPicture::layers) draw it.
    pub fn lay_out(&self, request: &Request, world: &Arc<dyn World>) -> Result<LayeredPicture> {
        let given = request.page_options(&**world);
        refuse_file_options(&given)?;
        let request = request.clone().options(&self.defaults(&given, request.job())?);
        let mut picture = request.picture(world.clone())?;
        let mut scale = 1.0;
        let is_size_typed = given.size_origin() == Some(ValueOrigin::Typed);
        let room =
            self.width.filter(|&room| !is_size_typed && width_of(&picture) > room + ROUNDING);
        match room {
            // A poster keeps its proportions, and any other picture its type size.
            Some(room) if given.paper.is_some() => scale = room / width_of(&picture),
            Some(room) => {
                picture =
                    request.set("width", Length::pt(room).to_string()).picture(world.clone())?
            }
            None => {}
        }
        if picture.document.pages.len() > 1 {
            return Err(Error::invalid(
                "‹pages› makes several pictures, and one fits here; leave it out, or draw each step with its ‹+level›",
            ));
        }
        let mut warnings = picture.warnings(Format::Svg)?;
        // The user did not ask for the document's color.
        warnings.retain(|warning| {
            warning.option() != Some("text-color") || given.is_typed("text-color")
        });
        Ok(LayeredPicture::new(picture.document, scale, warnings))
    }

    /// They are stronger than a template, and give way as its options do.
    fn defaults(&self, given: &Options, job: Job) -> Result<Options> {
        let mut options = match given.has_template() {
            true => Options::new(),
            false => USUAL_OPTIONS.clone(),
        };
        let is_whole_page = given.layout.is_some_and(|layout| layout != Layout::Figure)
            || given.origin_of("paper") == ValueOrigin::Template;
        if is_whole_page {
            return Ok(options.without("font-size").without("margin"));
        }
        let mut own = format!("font-size = '{}'\n", Length::pt(self.font_size));
        for (key, color) in [("background", &self.background), ("text-color", &self.text_color)] {
            if let Some(color) = color {
                own += &format!("{key} = '{}'\n", color.parse::<Color>()?);
            }
        }
        let usual = given.width.or(options.width).filter(|width| width.is_physical());
        let usual = usual.map(|width| width.to_pixels(POINTS_PER_INCH));
        let width = match (usual, self.width) {
            // A row of steps fills the line.
            (_, Some(line)) if job == Job::Steps && !given.has_template() => Some(line),
            (Some(usual), Some(line)) => Some(usual.min(line)),
            _ => None,
        };
        own.extend(width.map(|points| format!("width = '{}'\n", Length::pt(points))));
        options = options.overlaid(&Options::from_toml(&own)?, &|_| true);
        // Only the document knows what lies behind a transparent picture, so its color must hold.
        let is_clear = given.background.is_some_and(Color::is_transparent);
        Ok(match options.text_color.filter(|_| is_clear && !given.is_given("text-color")) {
            Some(color) => options.text_color(color),
            None => options,
        })
    }
}

fn width_of(picture: &Picture) -> f64 {
    let scene = picture.document.last();
    scene.units.in_points(scene.width)
}

fn refuse_file_options(options: &Options) -> Result<()> {
    let mut errors = Errors::default();
    for (key, advice) in FILE_OPTIONS {
        // A template's `rgb` changes nothing, but its inks or its sheets would.
        let matters = options.is_typed(key) || ["cmyk", "split-onto"].contains(&key);
        if matters && options.is_given(key) {
            errors.push(Error::invalid(format!(
                "‹{key}› is for a file of its own, and this picture is part of a document; leave it out: {advice}"
            )));
        }
    }
    errors.check()
}
