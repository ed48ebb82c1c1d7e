//! PDF: what is drawn on one page.

use std::collections::BTreeSet;
use std::sync::Arc;

use kurbo::{Point, Rect};
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Name, Ref, Str, TextStr};

use super::file::PdfFile;
use super::font::GLYPH_UNITS;
use super::stream::{ContentStream, PassageCache};
use super::zlib;
use crate::coloring::Role;
use crate::encode::inks::{Inks, Tint};
use crate::encode::thousandths;
use crate::error::Result;
use crate::render::{Canvas, Group, Segment, StyledPath, Symbols, segments};
use crate::scene::{Bitmap, Paint, Scene, Text};
use crate::text::Glyph;

/// A smaller symbol would hardly shrink, and setting up the compressor costs more than drawing it.
const LEAST_COMPRESSED_BYTES: usize = 256;

/// What a straight segment of a board takes.
const SEGMENT_BYTES: usize = 8;

/// The name of an object among a page's resources.
pub(super) fn name(object: Ref) -> String {
    format!("R{}", object.get())
}

pub(super) struct PageContent<'a, 'i> {
    file: &'a mut PdfFile<'i>,
    is_page: bool,
    stream: ContentStream,
    resources: UsedResources,
}

/// The objects that a page refers to.
#[derive(Default)]
pub(super) struct UsedResources {
    pub forms: BTreeSet<Ref>,
    pub fonts: BTreeSet<Ref>,
    pub states: BTreeSet<Ref>,
}

impl<'a, 'i> PageContent<'a, 'i> {
    /// The content of a form, whose unit is a pixel of the scene.
    pub(super) fn of_form(file: &'a mut PdfFile<'i>) -> Self {
        let mut form = Self {
            file,
            stream: ContentStream::default(),
            resources: UsedResources::default(),
            is_page: false,
        };
        form.add(|content| {
            content.set_line_cap(LineCapStyle::ProjectingSquareCap);
        });
        form
    }

    pub(super) fn of_page(file: &'a mut PdfFile<'i>, scene: &Scene) -> Self {
        let mut page = Self { is_page: true, ..Self::of_form(file) };
        let [unit, height] = [1.0, scene.height].map(|pixels| scene.units.in_points(pixels) as f32);
        page.add(|content| {
            content.begin_marked_content_with_properties(Name(b"Figure")).properties().identify(0);
            content.transform([unit, 0.0, 0.0, -unit, 0.0, height]);
        });
        page
    }

    /// Draws the part `shown` of a form into `area`.
    pub(super) fn show_part(&mut self, form: Ref, shown: Rect, area: Rect) -> Result<()> {
        let scale = area.width() / shown.width();
        let origin = area.origin() - shown.origin().to_vec2() * scale;
        self.begin_group(&Group { name: "", transform: Some((origin, scale)), clip: Some(shown) })?;
        self.resources.forms.insert(form);
        self.add(|content| {
            content.x_object(Name(name(form).as_bytes()));
        });
        self.end_group()
    }

    fn add(&mut self, operators: impl FnOnce(&mut Content)) {
        self.stream.push(&lines_of(operators));
    }

    /// Shows some of the glyphs of `text`.
    fn show(&mut self, text: &Text, glyphs: &[Glyph]) {
        let tracking = text.line.tracking;
        let tint = self.file.inks.tint(text.color, Role::Line);
        let is_same_run = |a: &Glyph, b: &Glyph| {
            Arc::ptr_eq(&a.face, &b.face) && a.at.y == b.at.y && a.scale == b.scale
        };
        for run in glyphs.chunk_by(is_same_run) {
            let Glyph { face, scale, .. } = &run[0];
            let font = self.file.fonts.of(face, &mut self.file.next);
            let codes: Vec<u16> = run.iter().map(|glyph| font.code(glyph.id)).collect();
            let id = font.id;
            self.resources.fonts.insert(id);
            self.add(|content| {
                let at = text.start() + run[0].at.to_vec2() * text.size;
                set_fill(content, tint);
                content
                    .begin_text()
                    .set_font(Name(name(id).as_bytes()), (text.size * scale) as f32);
                // Spacing by its own operator lets readers tell it from the spaces between words.
                content.set_char_spacing((tracking * text.size) as f32);
                content.set_text_matrix([
                    1.0,
                    0.0,
                    0.0,
                    -1.0,
                    to_thousandths(at.x),
                    to_thousandths(at.y),
                ]);
                let mut shown = content.show_positioned();
                let mut items = shown.items();
                let mut pen = run[0].at.x;
                for (glyph, code) in run.iter().zip(codes) {
                    let back = to_thousandths((pen - glyph.at.x) / scale * GLYPH_UNITS);
                    if back != 0.0 {
                        items.adjust(back);
                    }
                    items.show(Str(&code.to_be_bytes()));
                    pen = glyph.at.x + face.advance(glyph.id) * scale + tracking;
                }
                drop(items);
                drop(shown);
                content.end_text();
            });
        }
    }

    /// The compressed content, and what it refers to.
    pub(super) fn finish(mut self, cache: &mut PassageCache) -> (Vec<u8>, UsedResources) {
        if self.is_page {
            self.stream.push(b"EMC");
        }
        (self.stream.finish(cache), self.resources)
    }
}

fn set_fill(content: &mut Content, tint: Tint) {
    let operator = match tint {
        Tint::Gray(_) => "g",
        Tint::Rgb(_) => "rg",
        Tint::Cmyk(_) => "k",
    };
    content.op(operator).operands(tint.shares());
}

fn set_stroke(content: &mut Content, tint: Tint) {
    let operator = match tint {
        Tint::Gray(_) => "G",
        Tint::Rgb(_) => "RG",
        Tint::Cmyk(_) => "K",
    };
    content.op(operator).operands(tint.shares());
}

fn to_thousandths(value: f64) -> f32 {
    (thousandths::of(value) as f64 / 1000.0) as f32
}

/// The operators that `add` adds, each on a line.
fn lines_of(add: impl FnOnce(&mut Content)) -> Vec<u8> {
    let mut content = Content::new();
    add(&mut content);
    let mut bytes = content.finish().into_vec();
    bytes.push(b'\n');
    bytes
}

/// The operators that draw `styled`.
fn path_operators(&StyledPath { path, paint, .. }: &StyledPath<'_>, inks: Inks<'_>) -> Vec<u8> {
    let painting = match (paint.fill, paint.stroke) {
        _ if path.elements().is_empty() => return Vec::new(),
        (None, None) => return Vec::new(),
        (Some(_), Some(_)) if paint.is_even_odd => "B*\n",
        (Some(_), None) if paint.is_even_odd => "f*\n",
        (Some(_), Some(_)) => "B\n",
        (Some(_), None) => "f\n",
        (None, Some(_)) => "S\n",
    };
    let mut operators = lines_of(|content| {
        if let Some(color) = paint.fill {
            set_fill(content, inks.tint(color, paint.fill_role));
        }
        if let Some(pen) = paint.stroke {
            set_stroke(content, inks.tint(pen.color, Role::Line));
            content
                .set_line_width(pen.width as f32)
                .set_line_cap(LineCapStyle::ProjectingSquareCap);
        }
    });
    // `Content` takes several times as long for each number.
    let mut text = String::with_capacity(SEGMENT_BYTES * path.elements().len());
    let mut add = |points: &[Point], operator: char| {
        for value in points.iter().flat_map(|point| [point.x, point.y]) {
            thousandths::push(&mut text, thousandths::of(value));
            text.push(' ');
        }
        text.push(operator);
        text.push('\n');
    };
    for segment in segments(path) {
        match segment {
            Segment::Move(point) => add(&[point], 'm'),
            Segment::Line(point) => add(&[point], 'l'),
            Segment::Cubic(a, b, c) => add(&[a, b, c], 'c'),
            Segment::Close => add(&[], 'h'),
        }
    }
    operators.extend_from_slice(text.as_bytes());
    operators.extend_from_slice(painting.as_bytes());
    operators
}

impl Canvas for PageContent<'_, '_> {
    fn begin_group(&mut self, group: &Group<'_>) -> Result<()> {
        self.stream.push(b"q\n");
        self.add(|content| {
            if let Some((origin, scale)) = group.transform {
                content.transform(
                    [scale, 0.0, 0.0, scale, origin.x, origin.y].map(|value| value as f32),
                );
            }
            if let Some(clip) = group.clip {
                content
                    .rect(clip.x0 as f32, clip.y0 as f32, clip.width() as f32, clip.height() as f32)
                    .clip_nonzero()
                    .end_path();
            }
        });
        Ok(())
    }

    fn end_group(&mut self) -> Result<()> {
        self.stream.push(b"Q\n");
        Ok(())
    }

    fn draw_path(&mut self, styled: &StyledPath<'_>) -> Result<()> {
        let inks = self.file.inks;
        if !styled.paint.is_translucent() {
            self.stream.push(&path_operators(styled, inks));
            return Ok(());
        }
        let state = self.file.state_with_opacity(styled.paint.opacity);
        self.resources.states.insert(state);
        self.add(|content| {
            content.save_state().set_parameters(Name(name(state).as_bytes()));
        });
        // In one operation, PDF would knock the fill out from under the stroke.
        for paint in [Paint { stroke: None, ..styled.paint }, Paint { fill: None, ..styled.paint }]
        {
            self.stream.push(&path_operators(&StyledPath { paint, ..*styled }, inks));
        }
        self.stream.push(b"Q\n");
        Ok(())
    }

    fn text(&mut self, text: &Text) -> Result<()> {
        let line = &text.line;
        // The glyphs from `shown` on have not been written yet.
        let (mut shown, mut seen) = (0, 0);
        for cluster in line.glyphs.chunk_by(|_, next| next.source.is_empty()) {
            let characters = &line.text[cluster[0].source.clone()];
            if !self
                .file
                .fonts
                .of(&cluster[0].face, &mut self.file.next)
                .spells(cluster, characters)
            {
                self.show(text, &line.glyphs[shown..seen]);
                self.add(|content| {
                    content
                        .begin_marked_content_with_properties(Name(b"Span"))
                        .properties()
                        .actual_text(TextStr(characters));
                });
                self.show(text, cluster);
                self.stream.push(b"EMC\n");
                shown = seen + cluster.len();
            }
            seen += cluster.len();
        }
        self.show(text, &line.glyphs[shown..]);
        text.rules().map_or(Ok(()), |rules| self.fill_as_text("", &rules, text.color))
    }

    fn bitmap(&mut self, bitmap @ Bitmap { rect, .. }: &Bitmap) -> Result<()> {
        let id = self.file.image(bitmap);
        self.resources.forms.insert(id);
        self.add(|content| {
            // An image fills the unit square, with its first row at the top of an upward axis.
            let matrix = [rect.width(), 0.0, 0.0, -rect.height(), rect.x0, rect.y1];
            content.save_state().transform(matrix.map(to_thousandths));
            content.x_object(Name(name(id).as_bytes())).restore_state();
        });
        Ok(())
    }

    fn symbols(&mut self) -> Option<&mut dyn Symbols> {
        Some(self)
    }
}

impl Symbols for PageContent<'_, '_> {
    fn define(&mut self, paths: &[StyledPath<'_>], bounds: Rect) -> Result<usize> {
        let id = self.file.next.bump();
        let plain: Vec<u8> =
            paths.iter().flat_map(|styled| path_operators(styled, self.file.inks)).collect();
        let is_compressed = plain.len() >= LEAST_COMPRESSED_BYTES;
        let stream = if is_compressed { zlib(&plain) } else { plain };
        let mut form = self.file.pdf.form_xobject(id, &stream);
        form.bbox(pdf_writer::Rect::new(
            bounds.x0 as f32,
            bounds.y0 as f32,
            bounds.x1 as f32,
            bounds.y1 as f32,
        ));
        if is_compressed {
            form.filter(Filter::FlateDecode);
        }
        form.pair(Name(b"Resources"), self.file.form_resources);
        self.resources.forms.insert(id);
        Ok(id.get() as usize)
    }

    fn place(&mut self, symbol: usize, at: Point) -> Result<()> {
        self.add(|content| {
            content.save_state().transform([
                1.0,
                0.0,
                0.0,
                1.0,
                to_thousandths(at.x),
                to_thousandths(at.y),
            ]);
            content.x_object(Name(name(Ref::new(symbol as i32)).as_bytes())).restore_state();
        });
        Ok(())
    }
}
