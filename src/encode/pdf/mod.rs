//! PDF: the structure of the document. Nothing in it depends on the clock or on chance, so every
//! run gives the same bytes.

mod content;
mod file;
mod font;
mod standard;
mod stream;

use std::io::Write;

use content::PageContent;
use file::{ImageStreams, PdfFile, write_resources};
use flate2::Compression;
use flate2::write::ZlibEncoder;
pub(super) use font::can_embed;
use kurbo::Rect;
use pdf_writer::types::{ActionType, AnnotationType};
use pdf_writer::{Filter, Finish, Name, Pdf, Ref, Str, TextStr};
use standard::OutputIntent;
use stream::PassageCache;

use super::Document;
use super::embedding::OutlinedText;
use super::format::Format;
use super::inks::Inks;
use crate::control::Control;
use crate::error::Result;
use crate::options::PressJob;
use crate::render::{BitmapCache, vector};
use crate::scene::{PartSheet, PrintBoxes, Scene, rect_at};

const CREATOR: &str = "triomino";

/// What has been compressed for earlier files. It saves time, and changes no byte.
#[derive(Default)]
pub(super) struct PdfCache {
    passages: PassageCache,
    images: BitmapCache<ImageStreams>,
}

/// A file whose pages are being written.
struct PdfWriter<'a> {
    file: PdfFile<'a>,
    job: Option<&'a PressJob>,
    outlined: OutlinedText,
    control: &'a Control,
    passages: &'a mut PassageCache,
    /// The parent of all pages, and that of their elements in the structure.
    page_tree: Ref,
    document_element: Ref,
    pages: Vec<Ref>,
    figures: Vec<Ref>,
    /// Of all content so far.
    checksum: u32,
}

pub(super) fn write(
    document: &Document,
    out: &mut dyn Write,
    control: &Control,
    PdfCache { passages, images }: &mut PdfCache,
) -> Result<()> {
    let Document { pages, sheets, encoding, .. } = document;
    let mut file = PdfFile::new(Inks::of(document), pages[0].boxes.is_some(), images);
    let mut writer = PdfWriter {
        page_tree: file.next.bump(),
        document_element: file.next.bump(),
        file,
        job: encoding.press_job.as_deref(),
        outlined: OutlinedText::new(pages, encoding, Format::Pdf),
        control,
        passages,
        pages: Vec::new(),
        figures: Vec::new(),
        checksum: 0,
    };
    if sheets.is_empty() {
        pages.iter().try_for_each(|scene| writer.add_page(scene, None))?;
    } else {
        let whole = writer.add_form(&pages[0])?;
        sheets.iter().try_for_each(|sheet| writer.add_page(&sheet.scene, Some((whole, sheet))))?;
    }
    Ok(out.write_all(&writer.finish(document.last())?)?)
}

impl PdfWriter<'_> {
    /// Stores a scene once, for several pages to show.
    fn add_form(&mut self, scene: &Scene) -> Result<Ref> {
        let mut canvas = PageContent::of_form(&mut self.file);
        vector::draw(scene, &|text| self.outlined.contains(text), &mut canvas, self.control)?;
        let (content, used) = canvas.finish(self.passages);
        self.checksum = zlib_rs::crc32::crc32(self.checksum, &content);
        let id = self.file.next.bump();
        let mut form = self.file.pdf.form_xobject(id, &content);
        form.bbox(pdf_writer::Rect::new(0.0, 0.0, scene.width as f32, scene.height as f32))
            .filter(Filter::FlateDecode);
        write_resources(form.resources(), used, self.file.rgb_profile);
        Ok(id)
    }

    /// Under `scene` may lie a part of a form.
    fn add_page(&mut self, scene: &Scene, part: Option<(Ref, &PartSheet)>) -> Result<()> {
        let mut canvas = PageContent::of_page(&mut self.file, scene);
        if let Some((form, sheet)) = part {
            canvas.show_part(form, sheet.shown, sheet.area)?;
        }
        vector::draw(scene, &|text| self.outlined.contains(text), &mut canvas, self.control)?;
        let (content, used) = canvas.finish(self.passages);
        self.checksum = zlib_rs::crc32::crc32(self.checksum, &content);

        let may_blend = self.file.may_blend();
        let file = &mut self.file;
        let [id, stream, figure] = [(); 3].map(|()| file.next.bump());
        file.pdf.stream(stream, &content).filter(Filter::FlateDecode);
        let in_points = |rect: Rect| {
            let [left, top, right, bottom] =
                [rect.x0, scene.height - rect.y0, rect.x1, scene.height - rect.y1]
                    .map(|at| scene.units.in_points(at) as f32);
            pdf_writer::Rect::new(left, bottom, right, top)
        };
        let media = rect_at(0.0, 0.0, scene.width, scene.height);
        // PDF/X allows no annotation within the printed area.
        let mut links = Vec::new();
        for (area, address) in scene.links().filter(|_| self.job.is_none()) {
            let link = file.next.bump();
            write_link(&mut file.pdf, link, in_points(area), address);
            links.push(link);
        }
        let mut page = file.pdf.page(id);
        if !links.is_empty() {
            page.annotations(links);
        }
        page.parent(self.page_tree)
            .contents(stream)
            .media_box(in_points(media))
            .struct_parents(self.pages.len() as i32);
        // In PDF/X, every page says where it is trimmed.
        if let Some(boxes) =
            scene.boxes.or(self.job.map(|_| PrintBoxes { trim: media, bleed: media }))
        {
            page.trim_box(in_points(boxes.trim)).bleed_box(in_points(boxes.bleed));
        }
        // Viewers would otherwise blend in RGB.
        match file.inks {
            Inks::Press(_) | Inks::Black(_) if may_blend => {
                page.group().transparency().color_space().device_cmyk()
            }
            Inks::Gray if may_blend => page.group().transparency().color_space().device_gray(),
            _ => {}
        }
        write_resources(page.resources(), used, file.rgb_profile);
        page.finish();

        // The whole page is one figure, which is where alt text goes.
        file.pdf
            .indirect(figure)
            .dict()
            .pair(Name(b"Type"), Name(b"StructElem"))
            .pair(Name(b"S"), Name(b"Figure"))
            .pair(Name(b"P"), self.document_element)
            .pair(Name(b"Pg"), id)
            .pair(Name(b"K"), 0)
            .pair(Name(b"Alt"), TextStr(&scene.metadata.description));
        self.pages.push(id);
        self.figures.push(figure);
        Ok(())
    }

    /// The file gets the texts of the scene `cover`.
    fn finish(self, Scene { metadata, .. }: &Scene) -> Result<Vec<u8>> {
        let PdfFile { mut pdf, mut next, fonts, rgb_profile, .. } = self.file;
        // ActualText needs 1.5, and pdfTeX warns of anything newer. PDF/X-4 is based on 1.6.
        pdf.set_version(1, if self.job.is_some() { 6 } else { 5 });
        fonts.write(&mut pdf, &mut next)?;
        let intent = match self.job {
            Some(job) => Some(OutputIntent::of_press(&mut pdf, next.bump(), job)),
            None => rgb_profile.map(|profile| OutputIntent::srgb(&mut pdf, profile)),
        };
        let xmp = self.job.map(|job| {
            let id = next.bump();
            standard::write_pdfx_metadata(&mut pdf, id, metadata, job, self.checksum);
            id
        });
        pdf.pages(self.page_tree).count(self.pages.len() as i32).kids(self.pages);
        let structure = next.bump();
        write_structure(&mut pdf, structure, self.document_element, &self.figures);

        // A gallery looks for the creator near the end of the file.
        let mut info = pdf.document_info(next.bump());
        info.title(TextStr(&metadata.title))
            .subject(TextStr(&metadata.description))
            .creator(TextStr(CREATOR));
        info.pair(Name(b"Settings"), TextStr(&metadata.settings));
        if let Some(job) = self.job {
            standard::add_pdfx_info(&mut info, job);
        }
        info.finish();

        let mut catalog = pdf.catalog(next.bump());
        catalog.pages(self.page_tree).pair(Name(b"StructTreeRoot"), structure);
        catalog.mark_info().marked(true);
        if let Some(intent) = intent {
            intent.add_to(&mut catalog);
        }
        if let Some(xmp) = xmp {
            catalog.metadata(xmp);
        }
        catalog.finish();
        Ok(pdf.finish())
    }
}

fn write_link(pdf: &mut Pdf, id: Ref, area: pdf_writer::Rect, address: &str) {
    let mut link = pdf.annotation(id);
    link.subtype(AnnotationType::Link).rect(area).contents(TextStr(address));
    link.border(0.0, 0.0, 0.0, None);
    link.action().action_type(ActionType::Uri).uri(Str(address.as_bytes()));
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

/// `data` as one zlib stream.
fn zlib(data: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(data).and_then(|()| encoder.finish()).expect(IN_MEMORY)
}
