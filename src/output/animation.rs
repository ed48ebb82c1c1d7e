//! APNG and GIF: one frame a page, in a loop that rests on the last.

use std::borrow::Cow;
use std::io::{self, Write};

use super::raster::Raster;
use super::{Document, png, rgb};
use crate::control::Control;
use crate::error::{Error, Result};

/// How long frame `index` shows, in milliseconds.
fn duration(document: &Document, index: usize) -> u16 {
    let delay = document.delay.as_millis() as u16;
    if index + 1 == document.pages.len() { delay.saturating_mul(3).max(1000) } else { delay }
}

pub(super) fn apng(document: &Document, out: &mut dyn Write, control: &Control) -> Result<()> {
    let (pages, count) = (&document.pages, document.pages.len());
    let alpha = pages[0].background.is_transparent();
    let mut encoder = png::encoder(&pages[count - 1], out)?;
    encoder.set_color(if alpha { ::png::ColorType::Rgba } else { ::png::ColorType::Rgb });
    encoder.set_filter(::png::Filter::Up);
    encoder.set_animated(count as u32, 0).map_err(png::failure)?;
    let mut writer = encoder.write_header().map_err(png::failure)?;
    for (index, page) in pages.iter().enumerate() {
        let frame = rgb::true_color(&Raster::new(page), alpha, control)?;
        writer
            .set_frame_delay(duration(document, index), 1000)
            .and_then(|()| writer.write_image_data(&frame))
            .map_err(png::failure)?;
        control.advance(index as u64 + 1, count as u64)?;
    }
    writer.finish().map_err(png::failure)
}

pub(super) fn gif(document: &Document, out: &mut dyn Write, control: &Control) -> Result<()> {
    let failure = |error| match error {
        gif::EncodingError::Io(error) => Error::from(error),
        other => io::Error::other(other).into(),
    };
    let (pages, count) = (&document.pages, document.pages.len());
    let (width, height) = pages[0].pixels();
    let mut encoder = gif::Encoder::new(out, width as u16, height as u16, &[]).map_err(failure)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failure)?;
    let comments = [pages[count - 1].description.as_bytes(), pages[count - 1].settings.as_bytes()];
    for comment in comments {
        encoder.write_raw_extension(gif::Extension::Comment.into(), &[comment]).map_err(failure)?;
    }
    for (index, page) in pages.iter().enumerate() {
        // A frame holds 256 colors, so text gets fewer shades where there are many.
        let mut rasters = [15, 7, 3, 1].into_iter().map(|shades| Raster::with_shades(page, shades));
        let raster = rasters.find(|raster| raster.table.colors.len() <= 256).ok_or_else(|| {
            Error::limit("a frame has over 256 colors, which GIF cannot hold; write .apng, or choose --scheme plain")
        })?;
        let frame = gif::Frame {
            width: width as u16,
            height: height as u16,
            delay: duration(document, index) / 10,
            palette: Some(raster.table.on_white().concat()),
            buffer: Cow::Owned(rgb::pixels(&raster, control, |_| {
                (0..=255).map(|index| [index]).collect()
            })?),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).map_err(failure)?;
        control.advance(index as u64 + 1, count as u64)?;
    }
    encoder.into_inner().map_err(failure)?;
    Ok(())
}
