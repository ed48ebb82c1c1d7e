//! Loops of pictures. A frame is made when it is written, so memory does not grow with their number.

mod preview;
#[cfg(not(target_family = "wasm"))]
mod save;
mod warnings;

use std::borrow::Cow;
use std::io::Write;

use std::sync::Arc;
use std::time::Duration;

use kurbo::Size;

use crate::control::Control;
use crate::encode::Format;
use crate::encode::animation::{self, Frames};
use crate::error::{Error, Result};
use crate::figure::{Motion, Storyboard};
use crate::note::Note;

use crate::picture::{Picture, Pipeline, Subject};
use crate::scene::Scene;
use crate::tiling::Tiling;
use crate::warning::{Warning, WarningKind};
use crate::words::grouped;

use crate::limits;

/// A loop in which the defect walks, the view zooms or an image emerges, ready to be written as APNG, as GIF or as
/// numbered frames.
///
/// ```
/// use triomino::{Animation, Board, Cell, Format, Motion, MotionPath, Options};
///
/// let motion = Motion::new(MotionPath::Wander).frames(12);
/// let animation = Animation::new(Board::new(2, Cell::new(1, 2))?, &Options::new(), &motion)?;
/// let mut gif = Vec::new();
/// animation.write(Format::Gif, &mut gif)?;
/// assert!(gif.starts_with(b"GIF89a"));
/// # Ok::<(), triomino::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Animation {
    pipeline: Arc<Pipeline>,
    storyboard: Arc<Storyboard>,
    /// The frames that stand for all in checks, from the first on.
    samples: Vec<Picture>,
    /// The size of every frame. Text that changes could make some smaller.
    size: Size,
    is_delay_given: bool,
    control: Control,
}

impl Animation {
    /// Without a `tiling`, it is the endless zoom. It has `notes` besides its own.
    pub(crate) fn plan(
        pipeline: Arc<Pipeline>,
        tiling: Option<Tiling>,
        motion: &Motion,
        notes: &[Note],
    ) -> Result<Self> {
        let settings = &pipeline.settings;
        let storyboard = match tiling {
            Some(tiling) => Storyboard::new(tiling, motion, settings),
            None => Storyboard::endless_zoom(motion, settings),
        };
        let blame = |error: Error| settings.options.blame(error);
        let storyboard = storyboard.map_err(blame)?;
        let mut animation = Self {
            pipeline: storyboard
                .figure(0)
                .and_then(|first| pipeline.sized_for(&first))
                .map_err(blame)?,
            storyboard: Arc::new(storyboard),
            samples: Vec::new(),
            size: Size::ZERO,
            is_delay_given: motion.delay.is_some(),
            control: Control::new(),
        };
        for frame in animation.storyboard.telling_frames() {
            let sample = animation.at_own_size(frame)?;
            let scene = sample.document.last();
            animation.size = animation.size.max(Size::new(scene.width, scene.height));
            animation.samples.push(sample);
        }
        animation.samples[0].add_notes(notes);
        Ok(animation)
    }

    /// Sets the threads, the progress reports and the cancellation for writing this animation.
    #[must_use]
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// The number of frames in the loop.
    pub fn frame_count(&self) -> u32 {
        self.storyboard.frame_count
    }

    /// One frame, counted from 0. Past the last, the loop starts again.
    pub fn frame(&self, index: u32) -> Result<Picture> {
        let mut picture = self.at_own_size(index % self.frame_count())?;
        for scene in &mut picture.document.pages {
            (scene.width, scene.height) = self.size.into();
        }
        Ok(picture)
    }

    fn at_own_size(&self, index: u32) -> Result<Picture> {
        let mut picture = self.pipeline.draw(Subject::Frame(self.storyboard.clone(), index))?;
        picture.document.delay = self.storyboard.delay;
        Ok(picture)
    }

    /// Checks the animation against the limits of `format`, and returns warnings. A format other
    /// than APNG and GIF is that of [numbered frames](Self::save_frames).
    pub fn warnings(&self, format: Format) -> Result<Vec<Warning>> {
        self.check(format)?;
        let mut warnings = warnings::of_frames(&self.samples, format)?;
        if self.storyboard.is_endless() {
            // The zoom never reaches its defect, so nobody has to tell that from the pieces.
            let of_defect = (WarningKind::CloseColors, Some("defect-color"));
            warnings.retain(|warning| (warning.kind(), warning.option()) != of_defect);
        }
        if self.is_delay_given && !format.is_animation() {
            warnings.push(Warning::unused("delay", "numbered frames have no pace of their own"));
        }
        Ok(warnings)
    }

    /// The first frame in words.
    pub fn description(&self) -> &str {
        self.samples[0].description()
    }

    /// What is worth knowing though nothing is amiss.
    pub fn notes(&self) -> &[Note] {
        self.samples[0].notes()
    }

    fn check(&self, format: Format) -> Result<()> {
        self.samples.iter().try_for_each(|sample| sample.check(format))?;
        let (width, height) = self.samples[0].pixel_size();
        let pixels = width.saturating_mul(height);
        if format.is_animation() && pixels > limits::FRAME_PIXELS {
            return Err(Error::limit(format!(
                "a frame would be {} x {} pixels, and the limit is {}; give a size for the screen, such as ‹+width=800› or ‹+paper=1920x1080px›, or write numbered frames",
                grouped(width),
                grouped(height),
                grouped(limits::FRAME_PIXELS)
            )));
        }
        let in_all = pixels.saturating_mul(self.frame_count().into());
        if format.is_raster() && in_all > limits::RASTER_PIXELS {
            return Err(Error::limit(format!(
                "the frames would have {} pixels in all, and the limit is {}; give fewer ‹+frames›, or a smaller size",
                grouped(in_all),
                grouped(limits::RASTER_PIXELS)
            )));
        }
        Ok(())
    }

    /// Writes APNG or GIF to `out`, in many small pieces: give it a buffer.
    pub fn write(&self, format: Format, mut out: impl Write) -> Result<()> {
        self.check_as_one_file(format)?;
        animation::write(
            self,
            &*self.scene(0)?,
            &self.pipeline.settings.encoding,
            format,
            &mut out,
            &self.control,
        )?;
        Ok(out.flush()?)
    }

    pub(crate) fn check_as_one_file(&self, format: Format) -> Result<()> {
        if !format.is_animation() {
            return Err(Error::invalid(format!(
                "a .{format} file does not move; write .apng or .gif, or name a folder for numbered frames"
            )));
        }
        self.check(format)
    }
}

impl Frames for Animation {
    fn count(&self) -> usize {
        self.frame_count() as usize
    }

    fn scene(&self, index: usize) -> Result<Cow<'_, Scene>> {
        let mut document = self.frame(index as u32)?.document;
        if let Cow::Owned(proof) = document.on_screen() {
            document = proof;
        }
        Ok(Cow::Owned(document.pages.swap_remove(0)))
    }

    fn duration(&self, _: usize) -> Duration {
        self.storyboard.delay
    }
}
