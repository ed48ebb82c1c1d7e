//! The copies of its pictures that the page of a small gallery carries.
//!
//! A browser lets a page on disk show the files beside it, but not save them. It can only save
//! bytes that it holds itself.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;

use crate::encode::{EncoderCache, Format};
use crate::error::Result;
use crate::gallery::{FileFormat, Plan};
use crate::limits;
use crate::picture::Picture;

/// The copies are all held in memory, and weigh on the page. These bounds admit k=5 at its usual
/// size, and keep both costs small.
const MOST_PICTURES: u64 = 1 << 10;
const MOST_BYTES: u64 = 1 << 23;
const MOST_PIXELS: u64 = 1 << 31;
const MOST_PIXELS_EACH: u64 = 1 << 24;
/// A thread takes this many neighbors at a time.
const BATCH_PICTURES: u64 = 16;
/// Neighbors share long stretches of bytes, which even a quick search finds.
const COMPRESSION: Compression = Compression::new(3);

pub(in crate::gallery) struct Copies {
    format: FileFormat,
    /// The files, in the order of the boards.
    pub files: Vec<Vec<u8>>,
    /// All files one after the other, as a zlib stream in Base64.
    pub packed: String,
}

impl Copies {
    /// Those of all shards, unless the gallery is too large.
    pub fn new(plan: &Plan<'_>, first: &Picture) -> Result<Option<Self>> {
        let (selection, format) = (plan.manifest.selection(), plan.naming.format);
        let count = selection.len();
        let (width, height) = first.pixel_size();
        let pixels = width.saturating_mul(height);
        let has_many_pixels = pixels > MOST_PIXELS_EACH.min(MOST_PIXELS / count);
        if count > MOST_PICTURES
            || (format == FileFormat::Picture(Format::Png) && has_many_pixels)
            || plan.bytes_of(&selection.get(0))?.len() as u64 > MOST_BYTES / count
        {
            return Ok(None);
        }

        let all_threads = plan.gallery.control.without_reports();
        let one_thread = &all_threads.clone().threads(1);
        let worker = || {
            let mut cache = EncoderCache::default();
            move |job: usize| {
                let start = job as u64 * BATCH_PICTURES;
                let file = |index: u64| {
                    let mut file = Vec::new();
                    plan.write(
                        &selection.get(index),
                        format,
                        &mut file,
                        one_thread,
                        Some(&mut cache),
                    )?;
                    Ok(file)
                };
                (start..count.min(start + BATCH_PICTURES)).map(file).collect::<Result<Vec<_>>>()
            }
        };
        let mut files = Vec::new();
        let mut stream = ZlibEncoder::new(Vec::new(), COMPRESSION);
        all_threads.in_order(count.div_ceil(BATCH_PICTURES) as usize, worker, |batch| {
            batch.iter().try_for_each(|file| stream.write_all(file))?;
            files.extend(batch);
            Ok(())
        })?;
        let packed = STANDARD.encode(stream.finish()?);
        // The first picture may be far smaller than the rest, and a later run must read the page.
        let fits_page = packed.len() as u64 <= limits::PAGE_BYTES / 2;
        Ok(fits_page.then_some(Self { format, files, packed }))
    }

    /// The file of board number `index`, if the copies are in that format. It need not be drawn again.
    pub fn file(&self, index: u64, format: FileFormat) -> Option<&[u8]> {
        (format == self.format).then(|| &self.files[index as usize][..])
    }
}
