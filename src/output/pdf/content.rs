//! PDF: what is drawn on one page, compressed as it comes.

use std::collections::BTreeSet;
use std::sync::Arc;

use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Name, Ref, Str};
use zlib_rs::DeflateFlush;

use super::File;
use super::zlib::{Compressor, zlib};
use crate::coloring::Color;
use crate::error::Result;
use crate::output::vector::{Canvas, Figure, Group, Symbols};
use crate::scene::{Point, Rect, Scene, Segment, Text};

/// The name of a font or a form among a page's resources.
pub(super) fn name(object: Ref) -> String {
    format!("R{}", object.get())
}

pub(super) struct Page<'a> {
    file: &'a mut File,
    compressor: Compressor,
    stream: Vec<u8>,
    forms: BTreeSet<Ref>,
    fonts: BTreeSet<Ref>,
}

impl<'a> Page<'a> {
    pub(super) fn new(file: &'a mut File, scene: &Scene) -> Self {
        let mut page = Self {
            file,
            compressor: Compressor::new(),
            stream: Vec::new(),
            forms: BTreeSet::new(),
            fonts: BTreeSet::new(),
        };
        let [unit, height] = [1.0, scene.height].map(|pixels| scene.units.in_points(pixels) as f32);
        page.add(|content| {
            content.begin_marked_content_with_properties(Name(b"Figure")).properties().identify(0);
            content
                .transform([unit, 0.0, 0.0, -unit, 0.0, height])
                .set_line_cap(LineCapStyle::ProjectingSquareCap);
        });
        page
    }

    fn add(&mut self, operators: impl FnOnce(&mut Content)) {
        let mut content = Content::new();
        operators(&mut content);
        let mut bytes = content.finish().into_vec();
        bytes.push(b'\n');
        self.push(&bytes);
    }

    fn push(&mut self, bytes: &[u8]) {
        self.compressor.push(bytes, DeflateFlush::NoFlush, &mut self.stream);
    }

    /// The compressed content, and the forms and fonts that it uses.
    pub(super) fn finish(mut self) -> (Vec<u8>, BTreeSet<Ref>, BTreeSet<Ref>) {
        self.compressor.push(b"EMC", DeflateFlush::Finish, &mut self.stream);
        (self.stream, self.forms, self.fonts)
    }
}

/// Four decimals are the fewest that every viewer turns back into the same byte.
fn components(color: Color) -> [f32; 3] {
    color.to_rgb().map(|part| (f32::from(part) / 255.0 * 1e4).ceil() / 1e4)
}

fn round(value: f64) -> f32 {
    ((value * 1000.0).round() / 1000.0) as f32
}

fn draw(content: &mut Content, figure: &Figure<'_>) {
    if figure.path.0.is_empty() {
        return;
    }
    if let Some([red, green, blue]) = figure.fill.map(components) {
        content.set_fill_rgb(red, green, blue);
    }
    if let Some(pen) = figure.stroke {
        let [red, green, blue] = components(pen.color);
        content
            .set_stroke_rgb(red, green, blue)
            .set_line_width(pen.width as f32)
            .set_line_cap(LineCapStyle::ProjectingSquareCap);
    }
    for &segment in &figure.path.0 {
        match segment {
            Segment::Move(point) => content.move_to(round(point.x), round(point.y)),
            Segment::Line(point) => content.line_to(round(point.x), round(point.y)),
            Segment::Cubic(a, b, c) => content.cubic_to(
                round(a.x),
                round(a.y),
                round(b.x),
                round(b.y),
                round(c.x),
                round(c.y),
            ),
            Segment::Close => content.close_path(),
        };
    }
    match (figure.fill, figure.stroke) {
        (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
        (Some(_), None) => content.fill_nonzero(),
        (None, _) => content.stroke(),
    };
}

impl Canvas for Page<'_> {
    fn begin_group(&mut self, group: &Group<'_>) -> Result<()> {
        self.push(b"q\n");
        self.add(|content| {
            if let Some((origin, scale)) = group.transform {
                content.transform(
                    [scale, 0.0, 0.0, scale, origin.x, origin.y].map(|value| value as f32),
                );
            }
            if let Some(Rect { x, y, width, height }) = group.clip {
                content
                    .rect(x as f32, y as f32, width as f32, height as f32)
                    .clip_nonzero()
                    .end_path();
            }
        });
        Ok(())
    }

    fn end_group(&mut self) -> Result<()> {
        self.push(b"Q\n");
        Ok(())
    }

    fn figure(&mut self, figure: &Figure<'_>) -> Result<()> {
        self.add(|content| draw(content, figure));
        Ok(())
    }

    fn text(&mut self, text: &Text) -> Result<()> {
        let (line, start, [red, green, blue]) = (&text.line, text.start(), components(text.color));
        for run in line.glyphs.chunk_by(|a, b| Arc::ptr_eq(&a.face, &b.face) && a.at.y == b.at.y) {
            let (font, face) =
                (self.file.fonts.of(&run[0].face, &mut self.file.next), &run[0].face);
            let codes: Vec<u16> = run
                .iter()
                .map(|glyph| font.code(glyph.id, &line.text[glyph.source.clone()]))
                .collect();
            let id = font.id;
            self.fonts.insert(id);
            self.add(|content| {
                let at =
                    start.shifted(Point::new(run[0].at.x * text.size, run[0].at.y * text.size));
                content
                    .set_fill_rgb(red, green, blue)
                    .begin_text()
                    .set_font(Name(name(id).as_bytes()), text.size as f32);
                // Spacing by its own operator lets readers tell it from the spaces between words.
                content.set_char_spacing((line.tracking * text.size) as f32).set_text_matrix([
                    1.0,
                    0.0,
                    0.0,
                    -1.0,
                    round(at.x),
                    round(at.y),
                ]);
                let mut shown = content.show_positioned();
                let (mut items, mut pen) = (shown.items(), run[0].at.x);
                for (glyph, code) in run.iter().zip(codes) {
                    let back = round((pen - glyph.at.x) * 1000.0);
                    if back != 0.0 {
                        items.adjust(back);
                    }
                    items.show(Str(&code.to_be_bytes()));
                    pen = glyph.at.x + face.advance(glyph.id) + line.tracking;
                }
                drop(items);
                drop(shown);
                content.end_text();
            });
        }
        Ok(())
    }

    fn symbols(&mut self) -> Option<&mut dyn Symbols> {
        Some(self)
    }
}

impl Symbols for Page<'_> {
    fn define(&mut self, figures: &[Figure<'_>], bounds: Rect) -> Result<usize> {
        let (id, mut content) = (self.file.next.bump(), Content::new());
        figures.iter().for_each(|figure| draw(&mut content, figure));
        let stream = zlib(&content.finish());
        let mut form = self.file.pdf.form_xobject(id, &stream);
        form.bbox(pdf_writer::Rect::new(
            bounds.x as f32,
            bounds.y as f32,
            bounds.right() as f32,
            bounds.bottom() as f32,
        ));
        form.filter(Filter::FlateDecode).pair(Name(b"Resources"), self.file.form_resources);
        self.forms.insert(id);
        Ok(id.get() as usize)
    }

    fn place(&mut self, symbol: usize, at: Point) -> Result<()> {
        self.add(|content| {
            content.save_state().transform([1.0, 0.0, 0.0, 1.0, at.x as f32, at.y as f32]);
            content.x_object(Name(name(Ref::new(symbol as i32)).as_bytes())).restore_state();
        });
        Ok(())
    }
}
