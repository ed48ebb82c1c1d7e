//! An animation at a size for the screen.

use std::borrow::Cow;
use std::time::Duration;

use super::Animation;
use crate::encode::Format;
use crate::encode::animation::{self, Frames};
use crate::error::Result;
use crate::limits;
use crate::options::Encoding;
use crate::picture::{Picture, Preview, screen};
use crate::scene::Scene;

impl Animation {
    /// Like [`Picture::preview`], as an animated PNG. If its frames would have over 2^28 pixels in
    /// all, it is the first frame alone.
    pub fn preview(&self, most_side: u32) -> Result<Preview> {
        let first = self.scene(0)?;
        let size = screen::shown_size(&first, most_side);
        let needed = |sample: &Picture| screen::scale(sample.document.last(), size);
        let factor = self.samples.iter().map(needed).fold(0.0, f64::max).min(1.0);
        let pixels = self.size.area() * factor * factor * f64::from(self.frame_count());
        if pixels > limits::PREVIEW_ANIMATION_PIXELS as f64 {
            return self.frame(0)?.control(self.control.clone()).preview(most_side);
        }
        let (frames, mut png) = (ScaledFrames { frames: self, factor }, Vec::new());
        let (cover, encoding) = (first.into_owned().scaled(factor), Encoding::default());
        animation::write(&frames, &cover, &encoding, Format::Apng, &mut png, &self.control)?;
        Ok(Preview::new(png, size))
    }
}

struct ScaledFrames<'a> {
    frames: &'a dyn Frames,
    factor: f64,
}

impl Frames for ScaledFrames<'_> {
    fn count(&self) -> usize {
        self.frames.count()
    }

    fn scene(&self, index: usize) -> Result<Cow<'_, Scene>> {
        Ok(Cow::Owned(self.frames.scene(index)?.into_owned().scaled(self.factor)))
    }

    fn duration(&self, index: usize) -> Duration {
        self.frames.duration(index)
    }
}
