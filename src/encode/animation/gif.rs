//! Animated GIF. Each frame has its own colors, and is transparent where nothing changes.

use std::borrow::Cow;
use std::io::{self, Write};
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use gif::{DisposalMethod, Encoder, EncodingError, Extension, Frame, Repeat};

use super::change::{Change, RowRun};
use super::{Frames, compress_changes};
use crate::coloring::Color;
use crate::control::Control;
use crate::error::{Error, Result};
use crate::render::{BYTE_COLORS, ColorTable, Rgba, on_white};
use crate::scene::Scene;

/// GIF counts time in hundredths of a second.
pub(crate) const GIF_TICK_MS: u16 = 10;

pub(super) fn write(
    frames: &dyn Frames,
    cover: &Scene,
    out: &mut dyn Write,
    control: &Control,
) -> Result<()> {
    let (width, height) = cover.pixels();
    let mut encoder = Encoder::new(out, width as u16, height as u16, &[]).map_err(failure)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failure)?;
    for comment in [&cover.metadata.description, &cover.metadata.settings] {
        encoder
            .write_raw_extension(Extension::Comment.into(), &[comment.as_bytes()])
            .map_err(failure)?;
    }
    let take = |frame: Frame<'static>, duration: Duration| {
        let delay = (duration.as_millis() as u16 + GIF_TICK_MS / 2) / GIF_TICK_MS;
        encoder.write_lzw_pre_encoded_frame(&Frame { delay, ..frame }).map_err(failure)
    };
    compress_changes(frames, control, compress, take)?;
    encoder.into_inner().map_err(failure)?;
    Ok(())
}

fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(error) => error.into(),
        other => io::Error::other(other).into(),
    }
}

fn compress(scene: &Scene, change: &Change<'_>) -> Result<Frame<'static>> {
    check_cell_colors(scene)?;
    let (mut colors, indexes) = choose_colors(change);
    let transparent = (!change.is_first()).then(|| {
        colors.push(Rgba::default());
        (colors.len() - 1) as u8
    });
    let mut pixels = Vec::with_capacity(change.xs.len() * change.ys.len());
    for run in change.runs() {
        let start = pixels.len();
        for (color, length) in stretches(&run) {
            let index = color.map(|color| indexes[&color]).or(transparent).unwrap_or_default();
            pixels.extend(std::iter::repeat_n(index, length));
        }
        let row = start..pixels.len();
        (1..run.ys.len()).for_each(|_| pixels.extend_from_within(row.clone()));
    }
    let mut frame = Frame {
        left: change.xs.start as u16,
        top: change.ys.start as u16,
        width: change.xs.len() as u16,
        height: change.ys.len() as u16,
        dispose: DisposalMethod::Keep,
        transparent,
        palette: Some(colors.into_iter().flat_map(on_white).collect()),
        buffer: Cow::Owned(pixels),
        ..Frame::default()
    };
    frame.make_lzw_pre_encoded();
    Ok(frame)
}

/// Sharing colors among the cells could make neighbors look alike.
fn check_cell_colors(scene: &Scene) -> Result<()> {
    let colors: HashSet<Color> = scene
        .grids()
        .flat_map(|grid| grid.used_colors().into_iter().map(|index| grid.color(index)))
        .collect();
    if colors.len() > BYTE_COLORS {
        return Err(Error::limit(
            "a frame has over 256 colors, which GIF cannot hold; write .apng, or choose ‹+scheme=plain›",
        ));
    }
    Ok(())
}

/// The stretches of one color along a row, with their lengths. Pixels that stay have no color.
fn stretches<'a>(run: &RowRun<'a>) -> impl Iterator<Item = (Option<Rgba>, usize)> + 'a {
    let RowRun { before, after, .. } = *run;
    let new_color = move |x: usize| before.is_none_or(|old| old[x] != after[x]).then(|| after[x]);
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end;
        let color = (start < after.len()).then(|| new_color(start))?;
        end = (start + 1..after.len()).find(|&x| new_color(x) != color).unwrap_or(after.len());
        Some((color, end - start))
    })
}

/// The colors of a frame, and the index for each color that it should show. Of too many colors,
/// those that matter most are kept exactly, and the rest become the nearest of them.
fn choose_colors(change: &Change<'_>) -> (Vec<Rgba>, HashMap<Rgba, u8>) {
    let mut areas = HashMap::<Rgba, u64>::default();
    for run in change.runs() {
        for (color, length) in stretches(&run) {
            if let Some(color) = color {
                *areas.entry(color).or_default() += (length * run.ys.len()) as u64;
            }
        }
    }
    let mut areas: Vec<(Rgba, u64)> = areas.into_iter().collect();
    areas.sort_unstable();
    // All frames but the first keep one index for transparency.
    let room = if change.is_first() { BYTE_COLORS } else { BYTE_COLORS - 1 };
    let mut table = ColorTable::default();
    table.add_most_needed(&areas, room);
    let indexes = areas.iter().map(|&(color, _)| (color, table.nearest(color) as u8)).collect();
    (table.colors().to_vec(), indexes)
}
