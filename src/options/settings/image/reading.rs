//! Reads the image or sets the lettering, once for all settings that are made from the same options.

use std::path::Path;
use std::sync::Arc;

use crate::artwork::Surroundings;
use crate::error::Result;
use crate::imagery::{Framing, Source};
use crate::options::Options;
use crate::options::settings::page_text::with_line_breaks;
use crate::options::settings::{PageColors, is_on};
use crate::text::Fonts;
use crate::warning::Warnings;
use crate::world::World;

/// The options that each is made from.
const IMAGE_KEYS: &[&str] = &["image"];
const LETTERING_KEYS: &[&str] =
    &["image", "lettering", "title-font", "font", "math", "paper", "background", "palette"];
/// Without a paper, lettering is broken to fill a frame this wide, over its height.
const LETTERING_ASPECT: f64 = 2.0;

/// An image as it was read.
#[derive(Debug, Clone)]
pub(crate) struct ReadImage {
    /// The values of the options that it was read from; none if its file may have changed since.
    values: Vec<Option<String>>,
    source: Arc<Source>,
}

impl ReadImage {
    /// For another request, which must look at the file again.
    pub(crate) fn possibly_stale(self) -> Self {
        Self { values: Vec::new(), ..self }
    }
}

impl Options {
    /// The image or the lettering, once it has been [read](Self::read_image).
    pub(crate) fn source(&self) -> Option<&Arc<Source>> {
        self.provenance.image.as_ref().filter(|_| self.has_image()).map(|image| &image.source)
    }

    /// Reads the image or sets the lettering, unless these options have done so before.
    pub(crate) fn read_image(&mut self, world: &Arc<dyn World>) -> Result<()> {
        if !self.has_image() {
            return Ok(());
        }
        let keys = if self.lettering_text().is_some() { LETTERING_KEYS } else { IMAGE_KEYS };
        let mut values: Vec<Option<String>> =
            keys.iter().map(|key| self.get(key).ok().flatten()).collect();
        // In a panel, lettering is not broken to suit the page.
        values.extend(self.lettering_text().and(self.provenance.panels).map(|_| None));
        let known = self.provenance.image.as_ref();
        if known.is_some_and(|known| known.values == values) {
            return Ok(());
        }
        let (fitted, page, medium) = self.clone().with_read_image(None).rough_page(&**world);
        let source = if let Some(text) = fitted.lettering_text() {
            let lettering = fitted.set_lettering(text, world);
            let lettering = lettering.map_err(|error| error.of_option("lettering"))?;
            let names_ground =
                fitted.is_typed("palette") && fitted.palette_or_default().colors().len() > 1;
            let is_bare = page.background.is_transparent() && !names_ground;
            Arc::new(if is_bare { lettering.without_plate() } else { lettering })
        } else {
            let PageColors { text, background, vision, .. } = page;
            let press = medium.press.as_deref();
            let surroundings = Surroundings { text, background, vision, press, world };
            let path = fitted.image_file().unwrap_or(Path::new(""));
            Source::read(path, &surroundings, known.map(|known| &known.source))
                .map_err(|error| error.of_option("image"))?
        };
        self.provenance.image = Some(ReadImage { values, source });
        Ok(())
    }

    pub(crate) fn image_as_read(&self) -> Option<ReadImage> {
        self.provenance.image.clone()
    }

    /// With an image that other options have read, and that may spare these the work.
    pub(crate) fn with_read_image(mut self, image: Option<ReadImage>) -> Self {
        self.provenance.image = image;
        self
    }

    /// In the title's font. If that cannot be had, the settings say so.
    fn set_lettering(&self, text: &str, world: &Arc<dyn World>) -> Result<Source> {
        let wanted = self.title_font.as_deref().or(self.font.as_deref());
        let own = |font: &Path| {
            Fonts::new("title-font", font, None, world, &mut Warnings::default()).ok()
        };
        let fonts = wanted.and_then(own).unwrap_or_else(|| Fonts::builtin(world));
        let Framing { aspect, free } = self.framing();
        let aspect = aspect
            .map(|aspect| if self.may_turn_paper() { aspect.max(1.0 / aspect) } else { aspect });
        let aspect =
            aspect.map_or(LETTERING_ASPECT, |aspect| aspect * free.width() / free.height());
        let has_math = is_on(self.math);
        Source::lettering(
            &with_line_breaks(text, has_math),
            &fonts.with_outlines(),
            has_math,
            aspect,
        )
    }
}
