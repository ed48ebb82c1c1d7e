//! Animated PNG. `png` compresses only on the thread that writes, so it gets finished chunks.

use std::io::Write;
use std::time::Duration;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use png::chunk::{IDAT, fcTL, fdAT};
use png::{BlendOp, DisposeOp};

use super::change::Change;
use super::{Frames, compress_changes};
use crate::control::Control;
use crate::encode::png::{color_type, encoder, failure};
use crate::error::Result;
use crate::render::Channels;
use crate::scene::Scene;

/// The filter that stores each byte as its difference from the one above.
const FILTER_UP: u8 = 2;
const MS_PER_SECOND: u16 = 1000;
/// The number of plays that stands for a loop without end.
const FOREVER: u32 = 0;
/// A chunk's length has 31 bits, so a frame may need several.
const CHUNK_BYTES: usize = 1 << 24;

struct CompressedFrame {
    /// The width, the height, the left and the top, in the order of the chunk `fcTL`.
    rectangle: [u32; 4],
    stream: Vec<u8>,
    /// Viewers that know no animation show this frame.
    is_first: bool,
}

pub(super) fn write(
    frames: &dyn Frames,
    cover: &Scene,
    is_gray: bool,
    out: &mut dyn Write,
    control: &Control,
) -> Result<()> {
    let channels = Channels { is_gray, has_alpha: cover.background.is_transparent() };
    let mut encoder = encoder(cover, out)?;
    encoder.set_color(color_type(channels));
    encoder.set_animated(frames.count() as u32, FOREVER).map_err(failure)?;
    let mut writer = encoder.write_header().map_err(failure)?;

    // The chunks of the animation are numbered in one sequence.
    let mut sequence = 0u32;
    let mut numbered = |content: &[u8]| {
        sequence += 1;
        [&(sequence - 1).to_be_bytes(), content].concat()
    };
    let take = |frame: CompressedFrame, duration| {
        writer.write_chunk(fcTL, &numbered(&frame_control(&frame, duration))).map_err(failure)?;
        for part in frame.stream.chunks(CHUNK_BYTES) {
            if frame.is_first {
                writer.write_chunk(IDAT, part).map_err(failure)?;
            } else {
                writer.write_chunk(fdAT, &numbered(part)).map_err(failure)?;
            }
        }
        Ok(())
    };
    compress_changes(frames, control, |_, change| compress(change, channels), take)?;
    writer.finish().map_err(failure)
}

/// The chunk `fcTL` after its number: the frame replaces its rectangle, and stays.
fn frame_control(frame: &CompressedFrame, duration: Duration) -> Vec<u8> {
    let mut bytes: Vec<u8> = frame.rectangle.into_iter().flat_map(u32::to_be_bytes).collect();
    bytes.extend((duration.as_millis() as u16).to_be_bytes());
    bytes.extend(MS_PER_SECOND.to_be_bytes());
    bytes.extend([DisposeOp::None as u8, BlendOp::Source as u8]);
    bytes
}

fn compress(change: &Change<'_>, channels: Channels) -> Result<CompressedFrame> {
    let mut stream = ZlibEncoder::new(Vec::new(), Compression::default());
    let row_bytes = change.xs.len() * channels.count();
    let mut repeated_row = vec![0; 1 + row_bytes];
    repeated_row[0] = FILTER_UP;
    let (mut above, mut row, mut filtered) = (vec![0; row_bytes], Vec::new(), vec![FILTER_UP]);
    for run in change.runs() {
        row.clear();
        channels.add_row(run.after, &mut row);
        filtered.truncate(1);
        filtered.extend(row.iter().zip(&above).map(|(byte, above)| byte.wrapping_sub(*above)));
        stream.write_all(&filtered)?;
        (1..run.ys.len()).try_for_each(|_| stream.write_all(&repeated_row))?;
        std::mem::swap(&mut above, &mut row);
    }
    let Change { xs, ys, .. } = change;
    Ok(CompressedFrame {
        rectangle: [xs.len(), ys.len(), xs.start, ys.start].map(|pixels| pixels as u32),
        stream: stream.finish()?,
        is_first: change.is_first(),
    })
}
