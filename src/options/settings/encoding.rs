//! The settings of the file: the form of its format, and its inks.

use std::sync::Arc;

use super::is_on;
use crate::coloring::{Medium, Press};
use crate::date::Date;
use crate::error::{Error, Result};
use crate::options::table::Options;
use crate::text::asks_for_sans_serif;
use crate::world::World;

/// The first of January 2000. PDF/X requires dates, and the clock's would change the bytes.
const USUAL_DATE: u64 = 946_684_800;

#[derive(Debug, Clone, Default)]
pub(crate) struct Encoding {
    pub rgb: bool,
    pub flat: bool,
    pub standalone: bool,
    pub text_as_paths: bool,
    /// TikZ sets text in the document's sans serif font, and not in its usual one.
    pub is_sans_serif: bool,
    /// The scene's colors have been made neutral, and the file is to have one channel.
    pub gray: bool,
    pub press_job: Option<Arc<PressJob>>,
}

#[derive(Debug)]
pub(crate) struct PressJob {
    pub press: Arc<Press>,
    /// That which a PDF/X file states.
    pub date: Date,
}

impl Encoding {
    pub(super) fn new(options: &Options, world: &dyn World) -> Result<Self> {
        let press_job = match options.cmyk.as_deref().filter(|path| !path.as_os_str().is_empty()) {
            Some(path) => {
                let press = Press::read(path, world).map_err(|error| error.of_option("cmyk"))?;
                Some(Arc::new(PressJob { press: Arc::new(press), date: date(world)? }))
            }
            None => None,
        };
        Ok(Self {
            rgb: is_on(options.rgb),
            flat: is_on(options.flat),
            standalone: is_on(options.standalone),
            text_as_paths: is_on(options.text_as_paths),
            is_sans_serif: options.font.as_deref().is_some_and(asks_for_sans_serif),
            gray: is_on(options.gray),
            press_job,
        })
    }

    pub(crate) fn press(&self) -> Option<&Press> {
        self.press_job.as_ref().map(|job| &*job.press)
    }

    pub(super) fn medium(&self) -> Medium {
        Medium { is_gray: self.gray, press: self.press_job.as_ref().map(|job| job.press.clone()) }
    }
}

fn date(world: &dyn World) -> Result<Date> {
    let seconds = world.date()?.unwrap_or(USUAL_DATE);
    Date::from_seconds(seconds).ok_or_else(|| {
        Error::invalid(format!(
            "the date {seconds} is past the year 9999; give it in seconds since 1970"
        ))
    })
}
