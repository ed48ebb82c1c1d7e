//! PDF: the structure of the document. It has no date and no random ID, so every run gives the
//! same bytes.

mod content;
mod font;

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use content::PageContent;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use font::EmbeddedFonts;
pub(super) use font::can_embed;
use image::RgbaImage;
use kurbo::Rect;
use pdf_writer::{Filter, Finish, Name, Pdf, Ref, Str, TextStr};

use super::embedding::OutlinedText;
use super::format::Format;
use crate::control::Control;
use crate::error::Result;
use crate::options::Encoding;
use crate::render::vector;
use crate::scene::{Scene, rect_at};

/// Of ICC version 2, which PDF 1.5 takes. `NOTICE.md` credits it.
const SRGB_PROFILE: &[u8] = include_bytes!("sRGB-v2-magic.icc");

/// The file, and what its pages share.
struct PdfFile {
    pdf: Pdf,
    next: Ref,
    fonts: EmbeddedFonts,
    /// The resources of forms: the color space, if there is one.
    form_resources: Ref,
    /// The graphics state for each opacity, in thousandths.
    states: BTreeMap<u32, Ref>,
    /// The images so far, which later pages may show again.
    images: Vec<(Arc<RgbaImage>, Ref)>,
}

impl PdfFile {
    fn image(&mut self, pixels: &Arc<RgbaImage>) -> Ref {
        if let Some(&(_, id)) = self.images.iter().find(|(known, _)| Arc::ptr_eq(known, pixels)) {
            return id;
        }
        let id = self.next.bump();
        let mask = pixels.pixels().any(|pixel| pixel[3] < u8::MAX).then(|| self.next.bump());
        let mut write = |id: Ref, parts: Range<usize>, mask: Option<Ref>| {
            let samples: Vec<u8> =
                pixels.pixels().flat_map(|pixel| &pixel.0[parts.clone()]).copied().collect();
            let stream = zlib(&samples);
            let mut image = self.pdf.image_xobject(id, &stream);
            image
                .width(pixels.width() as i32)
                .height(pixels.height() as i32)
                .bits_per_component(8)
                .filter(Filter::FlateDecode);
            if parts.len() == 1 {
                image.color_space().device_gray()
            } else {
                image.color_space().device_rgb()
            }
            if let Some(mask) = mask {
                image.s_mask(mask);
            }
        };
        write(id, 0..3, mask);
        if let Some(mask) = mask {
            write(mask, 3..4, None);
        }
        self.images.push((pixels.clone(), id));
        id
    }

    fn state_with_opacity(&mut self, opacity: f64) -> Ref {
        let thousandths = (opacity * 1000.0).round() as u32;
        *self.states.entry(thousandths).or_insert_with(|| {
            let (id, alpha) = (self.next.bump(), thousandths as f32 / 1000.0);
            self.pdf.ext_graphics(id).non_stroking_alpha(alpha).stroking_alpha(alpha);
            id
        })
    }
}

pub(super) fn write(
    scenes: &[Scene],
    encoding: &Encoding,
    out: &mut dyn Write,
    control: &Control,
) -> Result<()> {
    let outlined = OutlinedText::new(scenes, encoding, Format::Pdf);
    let mut next = Ref::new(1);
    let [catalog, tree, info, structure, document, form_resources] = [(); 6].map(|()| next.bump());
    let profile = scenes[0].boxes.map(|_| next.bump());
    let mut file = PdfFile {
        pdf: Pdf::new(),
        next,
        fonts: EmbeddedFonts::default(),
        form_resources,
        states: BTreeMap::new(),
        images: Vec::new(),
    };
    // ActualText needs 1.5, and pdfTeX warns of anything newer.
    file.pdf.set_version(1, 5);
    let name_colors = |resources: &mut pdf_writer::writers::Resources<'_>| {
        if let Some(profile) = profile {
            resources
                .color_spaces()
                .insert(Name(b"DefaultRGB"))
                .array()
                .item(Name(b"ICCBased"))
                .item(profile);
        }
    };
    name_colors(&mut file.pdf.indirect(form_resources).start());

    let (mut pages, mut figures) = (Vec::new(), Vec::new());
    for (index, scene) in scenes.iter().enumerate() {
        let mut canvas = PageContent::new(&mut file, scene);
        vector::draw(scene, &|text| outlined.contains(text), &mut canvas, control)?;
        let (content, used) = canvas.finish();
        let [id, stream, figure] = [(); 3].map(|()| file.next.bump());
        file.pdf.stream(stream, &content).filter(Filter::FlateDecode);

        let in_points = |rect: Rect| {
            let [left, top, right, bottom] =
                [rect.x0, scene.height - rect.y0, rect.x1, scene.height - rect.y1]
                    .map(|at| scene.units.in_points(at) as f32);
            pdf_writer::Rect::new(left, bottom, right, top)
        };
        let mut page = file.pdf.page(id);
        page.parent(tree)
            .contents(stream)
            .media_box(in_points(rect_at(0.0, 0.0, scene.width, scene.height)))
            .struct_parents(index as i32);
        if let Some(boxes) = scene.boxes {
            page.trim_box(in_points(boxes.trim)).bleed_box(in_points(boxes.bleed));
        }
        let mut resources = page.resources();
        name_colors(&mut resources);
        for (kind, objects) in
            [(&b"XObject"[..], used.forms), (b"Font", used.fonts), (b"ExtGState", used.states)]
        {
            if objects.is_empty() {
                continue;
            }
            let mut names = resources.insert(Name(kind)).dict();
            for object in objects {
                names.pair(Name(content::name(object).as_bytes()), object);
            }
        }
        resources.finish();
        page.finish();

        // The whole page is one figure, which is where alt text goes.
        let mut element = file.pdf.indirect(figure).dict();
        element
            .pair(Name(b"Type"), Name(b"StructElem"))
            .pair(Name(b"S"), Name(b"Figure"))
            .pair(Name(b"P"), document);
        element
            .pair(Name(b"Pg"), id)
            .pair(Name(b"K"), 0)
            .pair(Name(b"Alt"), TextStr(&scene.metadata.description));
        pages.push(id);
        figures.push(figure);
    }

    let PdfFile { mut pdf, mut next, fonts, .. } = file;
    fonts.write(&mut pdf, &mut next)?;
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    write_structure(&mut pdf, structure, document, &figures);
    let last = &scenes[scenes.len() - 1];
    pdf.document_info(info)
        .title(TextStr(&last.metadata.title))
        .subject(TextStr(&last.metadata.description))
        .creator(TextStr("triomino"))
        .pair(Name(b"Settings"), TextStr(&last.metadata.settings));
    let mut root = pdf.catalog(catalog);
    root.pages(tree).pair(Name(b"StructTreeRoot"), structure);
    root.mark_info().marked(true);
    if let Some(profile) = profile {
        let mut intents = root.insert(Name(b"OutputIntents")).array();
        let mut intent = intents.push().dict();
        intent.pair(Name(b"Type"), Name(b"OutputIntent")).pair(Name(b"S"), Name(b"GTS_PDFX"));
        intent
            .pair(Name(b"OutputConditionIdentifier"), Str(b"sRGB IEC61966-2.1"))
            .pair(Name(b"DestOutputProfile"), profile);
    }
    root.finish();
    if let Some(profile) = profile {
        pdf.icc_profile(profile, &zlib(SRGB_PROFILE)).n(3).filter(Filter::FlateDecode);
    }
    Ok(out.write_all(&pdf.finish())?)
}

fn write_structure(pdf: &mut Pdf, id: Ref, document: Ref, figures: &[Ref]) {
    let mut element = pdf.indirect(document).dict();
    element
        .pair(Name(b"Type"), Name(b"StructElem"))
        .pair(Name(b"S"), Name(b"Document"))
        .pair(Name(b"P"), id);
    element.insert(Name(b"K")).array().items(figures.iter().copied());
    element.finish();

    let mut root = pdf.indirect(id).dict();
    root.pair(Name(b"Type"), Name(b"StructTreeRoot"));
    root.pair(Name(b"K"), document);
    let mut parents = root.insert(Name(b"ParentTree")).dict();
    let mut numbers = parents.insert(Name(b"Nums")).array();
    for (page, &figure) in figures.iter().enumerate() {
        numbers.item(page as i32).push().array().item(figure);
    }
}

/// Writing to a vector cannot fail.
const IN_MEMORY: &str = "a vector takes all bytes";

fn compressor() -> ZlibEncoder<Vec<u8>> {
    ZlibEncoder::new(Vec::new(), Compression::default())
}

/// `data` as one zlib stream.
fn zlib(data: &[u8]) -> Vec<u8> {
    let mut encoder = compressor();
    encoder.write_all(data).and_then(|()| encoder.finish()).expect(IN_MEMORY)
}
