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
use crate::encode::lzw::{Dialect, LzwEncoder};
use crate::error::{Error, Result};
use crate::render::{BYTE_COLORS, ColorTable, Rgba, on_white};
use crate::scene::Scene;

/// GIF counts time in hundredths of a second.
pub(crate) const GIF_TICK_MS: u16 = 10;
/// The format has no shorter indexes.
const LEAST_INDEX_BITS: u32 = 2;

/// Pixels side by side that get one color, or that stay as they are, and their number.
type Stretch = (Option<Rgba>, usize);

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
    let runs: Vec<(usize, Vec<Stretch>)> =
        change.runs().map(|run| (run.ys.len(), stretches(&run))).collect();
    let (mut colors, indexes) = choose_colors(&runs, change.is_first());
    let transparent = (!change.is_first()).then(|| {
        colors.push(Rgba::default());
        (colors.len() - 1) as u8
    });
    let bits = colors.len().next_power_of_two().ilog2().max(LEAST_INDEX_BITS);
    let mut lzw = LzwEncoder::new(Dialect::Gif { bits });
    let index_of = |color: Option<Rgba>| color.map(|color| indexes[&color]).or(transparent);
    for (rows, stretches) in &runs {
        let row: Vec<(u8, usize)> = stretches
            .iter()
            .map(|&(color, length)| (index_of(color).unwrap_or_default(), length))
            .collect();
        (0..*rows).flat_map(|_| &row).for_each(|&(index, length)| lzw.run(index, length));
    }
    Ok(Frame {
        left: change.xs.start as u16,
        top: change.ys.start as u16,
        width: change.xs.len() as u16,
        height: change.ys.len() as u16,
        dispose: DisposalMethod::Keep,
        transparent,
        palette: Some(colors.into_iter().flat_map(on_white).collect()),
        buffer: Cow::Owned([vec![bits as u8], lzw.finish()].concat()),
        ..Frame::default()
    })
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

fn stretches(&RowRun { before, after, .. }: &RowRun<'_>) -> Vec<Stretch> {
    if before == Some(after) {
        return vec![(None, after.len())];
    }
    let mut stretches: Vec<Stretch> = Vec::new();
    for (x, &pixel) in after.iter().enumerate() {
        let color = before.is_none_or(|old| old[x] != pixel).then_some(pixel);
        match stretches.last_mut() {
            Some((last, length)) if *last == color => *length += 1,
            _ => stretches.push((color, 1)),
        }
    }
    stretches
}

/// The colors of a frame, and the index for each color that it should show. Of too many colors,
/// those that matter most are kept exactly, and the rest become the nearest of them.
/// `runs` has each distinct row, after the number of times that it comes.
fn choose_colors(runs: &[(usize, Vec<Stretch>)], is_first: bool) -> (Vec<Rgba>, HashMap<Rgba, u8>) {
    let mut areas = HashMap::<Rgba, u64>::default();
    for (rows, stretches) in runs {
        for &(color, length) in stretches {
            if let Some(color) = color {
                *areas.entry(color).or_default() += (length * rows) as u64;
            }
        }
    }
    let mut areas: Vec<(Rgba, u64)> = areas.into_iter().collect();
    areas.sort_unstable();
    // All frames but the first keep one index for transparency.
    let room = if is_first { BYTE_COLORS } else { BYTE_COLORS - 1 };
    let mut table = ColorTable::default();
    table.add_most_needed(&areas, room);
    let indexes = areas.iter().map(|&(color, _)| (color, table.nearest(color) as u8)).collect();
    (table.colors().to_vec(), indexes)
}
