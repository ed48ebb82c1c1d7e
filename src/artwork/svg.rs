//! Drawings in SVG. `usvg` resolves the [plain](super::plain) file to paths.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use flate2::read::GzDecoder;
use image::RgbaImage;
use kurbo::Size;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{self, Group, ImageHrefResolver, ImageKind, Node, Resolvers, Tree};

use super::css::{FONT_SIZE, links_to};
use super::fonts::DrawingFonts;
use super::{DEEPEST_NESTING, MOST_LAYERS, Surroundings, pixels, plain, too_intricate};
use crate::error::{Error, Result};
use crate::input::as_utf8;
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::scene::unpremultiply;
use crate::words::quoted;

const GZIP: [u8; 2] = [0x1f, 0x8b];

pub(super) fn read(
    bytes: &[u8],
    surroundings: &Surroundings<'_>,
    notes: &mut Vec<Note>,
) -> Result<Tree> {
    let tree = parse(bytes, surroundings, notes)?;
    let mut counts = Counts::default();
    counts.add(tree.root())?;
    if counts.visible == 0 {
        return Err(Error::invalid(
            "the drawing shows nothing; check it in a browser, and export it again",
        ));
    }
    Ok(tree)
}

pub(super) fn size_of(tree: &Tree) -> Size {
    Size::new(tree.size().width().into(), tree.size().height().into())
}

/// The file, which may be compressed, in the plain SVG that usvg draws rightly.
fn plain_text(bytes: &[u8], surroundings: &Surroundings<'_>) -> Result<String> {
    let mut unpacked = Vec::new();
    if bytes.starts_with(&GZIP) {
        GzDecoder::new(bytes)
            .take(limits::DRAWING_BYTES + 1)
            .read_to_end(&mut unpacked)
            .map_err(pixels::broken)?;
    }
    if bytes.len().max(unpacked.len()) as u64 > limits::DRAWING_BYTES {
        return Err(Error::limit(format!(
            "this is no PNG, JPEG or WebP, and a drawing may have {} MiB, also once it is unpacked; simplify it, or export it as PNG",
            limits::DRAWING_BYTES >> 20
        )));
    }
    let text = io::read_to_string(as_utf8(if unpacked.is_empty() { bytes } else { &unpacked })?)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    plain::rewrite(
        &Document::parse_with_options(text.trim_start(), options).map_err(unreadable)?,
        surroundings,
    )
}

fn unreadable(error: impl ToString) -> Error {
    Error::invalid(format!(
        "this is no PNG, JPEG or WebP, and no SVG that can be read ({}); export it as one of those",
        quoted(&error.to_string())
    ))
}

fn tree_of(
    bytes: &[u8],
    surroundings: &Surroundings<'_>,
    options: &usvg::Options,
    resolvers: &Resolvers<'_>,
) -> Result<Tree> {
    Tree::from_str(&plain_text(bytes, surroundings)?, options, resolvers).map_err(|error| {
        match error {
            usvg::Error::ElementsLimitReached => too_intricate(),
            other => unreadable(other),
        }
    })
}

fn parse(bytes: &[u8], surroundings: &Surroundings<'_>, notes: &mut Vec<Note>) -> Result<Tree> {
    // usvg leaves out a picture that it is not given, so the reason is kept for later.
    let refusal = OnceLock::new();
    let unless_refused =
        |picture: Result<ImageKind>| picture.map_err(|error| refusal.set(error)).ok();
    let embedded = Mutex::new(Embedded::default());
    let count = |change: &dyn Fn(&mut Embedded) -> Result<()>| {
        change(&mut embedded.lock().unwrap_or_else(PoisonError::into_inner))
    };
    let fonts = DrawingFonts::new(surroundings.world);
    let resolvers = Resolvers {
        image_href: ImageHrefResolver {
            resolve_data: Box::new(|_, data, options, resolvers| {
                let picture = || {
                    if !pixels::is_picture(&data) {
                        count(&|all| all.add_drawing())?;
                        return tree_of(&data, surroundings, options, resolvers)
                            .map(ImageKind::SVG);
                    }
                    let png = pixels::as_plain_png(&data, surroundings.press, &|pixels| {
                        count(&|all| all.add_pixels(pixels))
                    })?;
                    Ok(ImageKind::PNG(Arc::new(png)))
                };
                refusal.get().is_none().then(|| unless_refused(picture()))?
            }),
            // By default, usvg would read that file.
            resolve_string: Box::new(|link, _, _| unless_refused(Err(links_to(link)))),
        },
        font: &fonts,
    };
    let options = usvg::Options {
        max_depth: DEEPEST_NESTING,
        font_family: "sans-serif".to_owned(),
        font_size: FONT_SIZE,
        ..usvg::Options::default()
    };
    let tree = tree_of(bytes, surroundings, &options, &resolvers);
    drop(resolvers);
    notes.extend(fonts.finish()?.map(|text| Note::new(NoteKind::MayVary, text)));
    refusal.into_inner().map_or(tree, Err)
}

/// The pictures within a drawing so far.
#[derive(Default)]
struct Embedded {
    pixels: u64,
    drawings: u32,
}

impl Embedded {
    fn add_pixels(&mut self, count: u64) -> Result<()> {
        self.pixels += count;
        pixels::check_pixel_count(self.pixels, limits::DRAWING_PIXELS)
    }

    /// Each may hold others, and be as intricate as a whole drawing.
    fn add_drawing(&mut self) -> Result<()> {
        const MOST_DRAWINGS: u32 = 16;
        self.drawings += 1;
        if self.drawings > MOST_DRAWINGS { Err(too_intricate()) } else { Ok(()) }
    }
}

#[derive(Default)]
struct Counts {
    elements: usize,
    visible: usize,
    layers: usize,
}

impl Counts {
    /// Fails as soon as there are too many.
    fn add(&mut self, group: &Group) -> Result<()> {
        self.layers += usize::from(group.should_isolate())
            + group.filters().iter().map(|filter| filter.nodes().len()).sum::<usize>();
        for node in group.children() {
            self.elements += 1;
            if self.elements > limits::DRAWING_ELEMENTS || self.layers > MOST_LAYERS {
                return Err(too_intricate());
            }
            match node {
                Node::Group(inner) => self.add(inner)?,
                _ => self.visible += 1,
            }
            // Masks, clips, patterns and pictures have contents of their own.
            let mut result = Ok(());
            node.subroots(|inner| {
                if result.is_ok() {
                    result = self.add(inner)
                }
            });
            result?;
        }
        Ok(())
    }
}

pub(super) fn rasterized(tree: &Tree, longest_side: u32) -> RgbaImage {
    let size = size_of(tree);
    let scale = f64::from(longest_side) / size.max_side();
    let [width, height] =
        [size.width, size.height].map(|side| ((side * scale).round() as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).expect("both sides are small and not 0");
    resvg::render(tree, Transform::from_scale(scale as f32, scale as f32), &mut pixmap.as_mut());
    let mut pixels = RgbaImage::from_raw(width, height, pixmap.take()).expect("it has that size");
    unpremultiply(&mut pixels);
    pixels
}
