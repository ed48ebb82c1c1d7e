//! Logos in SVG. `usvg` resolves the file to paths, and leaves out scripts and links.

use std::io;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use image::{DynamicImage, RgbaImage};
use kurbo::Size;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Group, ImageHrefResolver, ImageKind, Node, Resolvers, Tree};

use super::fonts::LogoFonts;
use super::{Art, paths, pixels};
use crate::error::{Error, Result};
use crate::input::as_utf8;
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::scene::unpremultiply;
use crate::words::{grouped, quoted};
use crate::world::World;

/// The most groups that may lie within each other, and the most that need a layer of their own,
/// as filters and masks do. Each layer takes as long as drawing the whole logo.
const DEEPEST_NESTING: u32 = 128;
const MOST_LAYERS: usize = 200;

pub(super) fn read(
    bytes: &[u8],
    world: &Arc<dyn World>,
    notes: &mut Vec<Note>,
) -> Result<(Size, Art)> {
    let tree = parse(&io::read_to_string(as_utf8(bytes)?)?, world, notes)?;
    let mut counts = Counts::default();
    counts.add(tree.root())?;
    if counts.visible == 0 {
        return Err(Error::invalid(
            "the logo shows nothing; check it in a browser, and export it again",
        ));
    }
    let size = Size::new(tree.size().width().into(), tree.size().height().into());
    let art = match paths::shapes(tree.root(), size.to_rect()) {
        Ok(shapes) => Art::Shapes(shapes),
        Err(feature) => {
            notes.push(Note::new(NoteKind::Simplified, format!("the logo has {feature}, so it is drawn as pixels; only paths with solid fills and strokes stay vector")).about("logo"));
            Art::Pixels(Arc::new(rasterized(&tree, size)))
        }
    };
    Ok((size, art))
}

fn parse(text: &str, world: &Arc<dyn World>, notes: &mut Vec<Note>) -> Result<Tree> {
    let (refusal, pixel_count) = (OnceLock::new(), Mutex::new(0));
    let refuse = |error: Error| {
        refusal.get_or_init(|| error);
        None
    };
    let embedded = |data: Arc<Vec<u8>>| {
        let decoder = pixels::decoder(&data)?;
        let mut count = pixel_count.lock().unwrap_or_else(PoisonError::into_inner);
        *count += pixels::pixel_count(&decoder);
        pixels::check_pixel_count(*count)?;
        // resvg would leave out a damaged picture in silence.
        DynamicImage::from_decoder(decoder).map_err(pixels::broken)?;
        Ok(if data.starts_with(b"\x89PNG") { ImageKind::PNG(data) } else { ImageKind::JPEG(data) })
    };
    let fonts = LogoFonts::new(world);
    let resolvers = Resolvers {
        image_href: ImageHrefResolver {
            resolve_data: Box::new(|mime, data, options, resolvers| match mime {
                "image/svg+xml" => {
                    Tree::from_data_nested(&data, options, resolvers).ok().map(ImageKind::SVG)
                }
                _ => embedded(data).map_or_else(refuse, Some),
            }),
            // By default, usvg would read that file.
            resolve_string: Box::new(|link, _, _| {
                refuse(Error::invalid(format!(
                    "the logo links to {}, and no other file is ever read; embed that picture in it",
                    quoted(link)
                )))
            }),
        },
        font: &fonts,
    };
    let options = usvg::Options {
        max_depth: DEEPEST_NESTING,
        font_family: "sans-serif".to_owned(),
        ..usvg::Options::default()
    };
    let tree = Tree::from_str(text, &options, &resolvers).map_err(|error| match error {
        usvg::Error::ElementsLimitReached => too_intricate(),
        other => Error::invalid(format!("this is no PNG, no JPEG, and no SVG that can be read ({}); export the logo as one of those", quoted(&other.to_string()))),
    });
    drop(resolvers);
    notes.extend(fonts.finish()?.map(|text| Note::new(NoteKind::MayVary, text).about("logo")));
    refusal.into_inner().map_or(tree, Err)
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
            if self.elements > limits::LOGO_ELEMENTS || self.layers > MOST_LAYERS {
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

fn too_intricate() -> Error {
    Error::limit(format!(
        "the logo has over {} elements, {MOST_LAYERS} effects or {DEEPEST_NESTING} levels of groups; simplify it, or export it as PNG",
        grouped(limits::LOGO_ELEMENTS as u64)
    ))
}

fn rasterized(tree: &Tree, size: Size) -> RgbaImage {
    let scale = f64::from(pixels::LONGEST_SIDE) / size.max_side();
    let [width, height] =
        [size.width, size.height].map(|side| ((side * scale).round() as u32).max(1));
    let mut pixmap = Pixmap::new(width, height).expect("both sides are small and not 0");
    resvg::render(tree, Transform::from_scale(scale as f32, scale as f32), &mut pixmap.as_mut());
    let mut pixels = RgbaImage::from_raw(width, height, pixmap.take()).expect("it has that size");
    unpremultiply(&mut pixels);
    pixels
}
