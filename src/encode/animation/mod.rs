//! APNG and GIF: frames in a loop. They are drawn and compressed on all threads, a few at a time,
//! and each holds only the rectangle in which it differs from the one before.

mod apng;
mod change;
mod gif;

use std::borrow::Cow;
use std::io::Write;
use std::time::Duration;

use change::{Change, FramePixels};
pub(super) use gif::GIF_TICK_MS;

use super::{Document, Format};
use crate::control::Control;
use crate::error::Result;
use crate::options::Encoding;
use crate::scene::Scene;

/// A thread takes up to this many frames in a row. It must also draw the one before them, so
/// fewer would waste time, and more would hold more of the file in memory.
const FRAMES_A_BATCH: usize = 12;
/// A document's last frame shows this many times as long as the others, and at least a second.
const RESTING_DELAYS: u32 = 3;
const LEAST_REST: Duration = Duration::from_secs(1);

/// The frames of an animation, which need not exist until they are asked for.
pub(crate) trait Frames: Sync {
    /// At least one.
    fn count(&self) -> usize;

    /// All scenes are of one size.
    fn scene(&self, index: usize) -> Result<Cow<'_, Scene>>;

    /// How long the frame shows: at most a minute.
    fn duration(&self, index: usize) -> Duration;
}

impl Frames for Document {
    fn count(&self) -> usize {
        self.pages.len() + usize::from(self.finale.is_some())
    }

    fn scene(&self, index: usize) -> Result<Cow<'_, Scene>> {
        Ok(Cow::Borrowed(self.pages.get(index).or(self.finale.as_ref()).unwrap_or(self.last())))
    }

    fn duration(&self, index: usize) -> Duration {
        if index + 1 == self.count() {
            (RESTING_DELAYS * self.delay).max(LEAST_REST)
        } else {
            self.delay
        }
    }
}

/// Writes GIF if that is the `format`, and otherwise APNG. The file gets the size and the texts of
/// the scene `cover`.
pub(crate) fn write(
    frames: &dyn Frames,
    cover: &Scene,
    encoding: &Encoding,
    format: Format,
    out: &mut dyn Write,
    control: &Control,
) -> Result<()> {
    if format == Format::Gif {
        gif::write(frames, cover, out, control)
    } else {
        apng::write(frames, cover, encoding.gray, out, control)
    }
}

/// Runs `compress` on what each frame changes, and hands the results to `take` in order.
fn compress_changes<T: Send>(
    frames: &dyn Frames,
    control: &Control,
    compress: impl Fn(&Scene, &Change<'_>) -> Result<T> + Sync,
    mut take: impl FnMut(T, Duration) -> Result<()>,
) -> Result<()> {
    let count = frames.count();
    let batch_size = count.div_ceil(control.thread_count()).min(FRAMES_A_BATCH);
    let compress = &compress;
    let worker = || {
        // The frame that this thread drew last, with its index.
        let mut latest: Option<(usize, FramePixels)> = None;
        move |batch: usize| {
            let first = batch * batch_size;
            if first > 0 && latest.as_ref().is_none_or(|(index, _)| index + 1 != first) {
                latest = Some((first - 1, FramePixels::draw(&*frames.scene(first - 1)?, control)?));
            }
            let mut results = Vec::new();
            for index in first..count.min(first + batch_size) {
                let scene = frames.scene(index)?;
                let pixels = FramePixels::draw(&scene, control)?;
                let change = Change::between(latest.as_ref().map(|(_, before)| before), &pixels);
                results.push((compress(&scene, &change)?, frames.duration(index)));
                latest = Some((index, pixels));
            }
            Ok(results)
        }
    };
    control.in_order(count.div_ceil(batch_size), worker, |results| {
        results.into_iter().try_for_each(|(result, duration)| take(result, duration))
    })
}
