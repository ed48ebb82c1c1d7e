//! PDF: the structure of the document. It has no date and no random ID, so every run gives the
//! same bytes.

mod content;
mod font;
mod zlib;

use std::io::Write;

use pdf_writer::{Filter, Finish, Name, Pdf, Ref, Str, TextStr};

use super::vector;
use crate::control::Control;
use crate::error::Result;
use crate::scene::{Rect, Scene};
use content::Page;
use font::Fonts;
use zlib::zlib;

/// The file, and what its pages share.
struct File {
    pdf: Pdf,
    next: Ref,
    fonts: Fonts,
    /// The resources of forms: the color space, if there is one.
    form_resources: Ref,
}

pub(super) fn write(scenes: &[Scene], out: &mut dyn Write, control: &Control) -> Result<()> {
    let mut next = Ref::new(1);
    let [catalog, tree, info, structure, form_resources] = [(); 5].map(|()| next.bump());
    let profile = scenes[0].boxes.map(|_| next.bump());
    let mut file = File { pdf: Pdf::new(), next, fonts: Fonts::default(), form_resources };
    // pdfTeX warns of figures newer than 1.5, and the profile needs 1.7.
    file.pdf.set_version(1, if profile.is_some() { 7 } else { 5 });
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
        let mut canvas = Page::new(&mut file, scene);
        vector::draw(scene, &mut canvas, control)?;
        let (content, forms, fonts) = canvas.finish();
        let [id, stream, figure] = [(); 3].map(|()| file.next.bump());
        file.pdf.stream(stream, &content).filter(Filter::FlateDecode);

        let in_points = |rect: Rect| {
            let [left, top, right, bottom] =
                [rect.x, scene.height - rect.y, rect.right(), scene.height - rect.bottom()]
                    .map(|at| scene.units.in_points(at) as f32);
            pdf_writer::Rect::new(left, bottom, right, top)
        };
        let mut page = file.pdf.page(id);
        page.parent(tree)
            .contents(stream)
            .media_box(in_points(Rect::new(0.0, 0.0, scene.width, scene.height)))
            .struct_parents(index as i32);
        if let Some(boxes) = scene.boxes {
            page.trim_box(in_points(boxes.trim)).bleed_box(in_points(boxes.bleed));
        }
        let mut resources = page.resources();
        name_colors(&mut resources);
        for (kind, objects) in [(&b"XObject"[..], forms), (b"Font", fonts)] {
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
            .pair(Name(b"P"), structure);
        element
            .pair(Name(b"Pg"), id)
            .pair(Name(b"K"), 0)
            .pair(Name(b"Alt"), TextStr(&scene.description));
        pages.push(id);
        figures.push(figure);
    }

    let File { mut pdf, mut next, fonts, .. } = file;
    fonts.write(&mut pdf, &mut next)?;
    pdf.pages(tree).count(pages.len() as i32).kids(pages);
    write_structure(&mut pdf, structure, &figures);
    let last = &scenes[scenes.len() - 1];
    pdf.document_info(info)
        .title(TextStr(&last.title))
        .subject(TextStr(&last.description))
        .creator(TextStr("triomino"))
        .pair(Name(b"Settings"), TextStr(&last.settings));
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
        pdf.icc_profile(profile, &zlib(&srgb_profile())).n(3).filter(Filter::FlateDecode);
    }
    Ok(out.write_all(&pdf.finish())?)
}

fn write_structure(pdf: &mut Pdf, id: Ref, figures: &[Ref]) {
    let mut root = pdf.indirect(id).dict();
    root.pair(Name(b"Type"), Name(b"StructTreeRoot"));
    root.insert(Name(b"K")).array().items(figures.iter().copied());
    let mut parents = root.insert(Name(b"ParentTree")).dict();
    let mut numbers = parents.insert(Name(b"Nums")).array();
    for (page, &figure) in figures.iter().enumerate() {
        numbers.item(page as i32).push().array().item(figure);
    }
}

fn srgb_profile() -> Vec<u8> {
    let mut profile =
        moxcms::ColorProfile::new_srgb().encode().expect("the built-in profile can be encoded");
    // The header holds the time of encoding, as six 16-bit numbers.
    profile[24..36].copy_from_slice([2026u16, 1, 1, 0, 0, 0].map(u16::to_be_bytes).as_flattened());
    profile
}
