//! Encapsulated PostScript of language level 2, in plain ASCII.

mod font;

use std::io::Write;
use std::sync::Arc;

use font::EmbeddedFont;
pub(super) use font::can_embed;
use kurbo::{BezPath, Point, Rect};

use super::ascii::ascii;
use super::embedding::OutlinedText;
use super::format::Format;
use super::inks::{Inks, Tint};
use super::preflight::ROUNDING;
use crate::coloring::{Color, Role};
use crate::control::Control;
use crate::error::Result;
use crate::options::Encoding;
use crate::render::vector::decimal;
use crate::render::{Canvas, Group, Segment, StyledPath, Symbols, segments, vector};
use crate::scene::{Bitmap, Scene, Text, times};

/// The conventions for structured PostScript allow lines of 255 characters.
const SEGMENTS_A_LINE: usize = 4;
const BYTES_A_LINE: usize = 64;
const COMMENT_CHARS: usize = 200;
/// A procedure is an array, and those hold 65,535 objects. A segment takes at most seven.
const SYMBOL_SEGMENTS: usize = 9000;

/// Short names, in a dictionary of their own so that the including document keeps its own.
const PROLOG: &str = "\
/triomino 32 dict def triomino begin
/m /moveto load def /l /lineto load def /c /curveto load def /z /closepath load def
/f /fill load def /e /eofill load def /s { setlinewidth stroke } bind def
/q /gsave load def /Q /grestore load def
/g /setgray load def /rg /setrgbcolor load def /k /setcmykcolor load def
/u { gsave 3 1 roll translate load exec grestore } bind def
/t { moveto glyphshow } bind def
end";

pub(super) fn write(
    scene: &Scene,
    encoding: &Encoding,
    out: &mut dyn Write,
    control: &Control,
) -> Result<()> {
    let outlined = OutlinedText::new(std::slice::from_ref(scene), encoding, Format::Eps);
    let faces = scene.faces().into_iter().filter(|face| !outlined.has_face(face));
    let fonts: Vec<EmbeddedFont> =
        faces.filter_map(|face| EmbeddedFont::new(face, scene)).collect();

    write_comments(scene, out)?;
    writeln!(out, "%%BeginProlog\n{PROLOG}\n%%EndProlog\n%%BeginSetup")?;
    fonts.iter().try_for_each(|font| font.write(out))?;
    writeln!(out, "%%EndSetup\n%%Page: 1 1\nsave triomino begin")?;
    let unit = decimal(scene.units.in_points(1.0), 9);
    writeln!(
        out,
        "[{unit} 0 0 -{unit} 0 {}] concat",
        decimal(scene.units.in_points(scene.height), 4)
    )?;
    writeln!(
        out,
        "0 0 {} rectclip 2 setlinecap 0 setlinejoin",
        pair(Point::new(scene.width, scene.height))
    )?;

    let mut canvas = EpsWriter {
        out,
        fonts: &fonts,
        inks: Inks::of_pages(std::slice::from_ref(scene), encoding),
        paper: scene.background,
        symbols: Vec::new(),
        procedures: 0,
    };
    vector::draw(scene, &|text| outlined.contains(text), &mut canvas, control)?;
    Ok(writeln!(canvas.out, "end restore showpage\n%%Trailer\n%%EOF")?)
}

fn write_comments(scene: &Scene, out: &mut dyn Write) -> Result<()> {
    let size = [scene.width, scene.height].map(|side| scene.units.in_points(side));
    let [width, height] = size.map(|side| (side - ROUNDING).ceil());
    let [exact_width, exact_height] = size.map(|side| decimal(side, 4));
    let title: String = ascii(&scene.metadata.title)
        .replace(char::is_control, " ")
        .chars()
        .take(COMMENT_CHARS)
        .collect();
    writeln!(out, "%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 {width} {height}")?;
    writeln!(out, "%%HiResBoundingBox: 0 0 {exact_width} {exact_height}")?;
    writeln!(out, "%%Title: {title}\n%%Creator: triomino\n%%LanguageLevel: 2")?;
    writeln!(out, "%%DocumentData: Clean7Bit\n%%Pages: 1\n%%EndComments")?;
    for text in [&scene.metadata.description, &scene.metadata.settings] {
        for line in ascii(text).split(char::is_control).filter(|line| !line.is_empty()) {
            // A line that goes on has `%+` before its next part.
            for (index, part) in line.as_bytes().chunks(COMMENT_CHARS).enumerate() {
                writeln!(
                    out,
                    "%{} {}",
                    if index == 0 { "" } else { "+" },
                    String::from_utf8_lossy(part)
                )?;
            }
        }
    }
    Ok(())
}

struct EpsWriter<'a> {
    out: &'a mut dyn Write,
    fonts: &'a [EmbeddedFont],
    inks: Inks<'a>,
    /// What shows through a bitmap, since PostScript has no transparency.
    paper: Color,
    /// The procedures that draw each symbol, by their numbers.
    symbols: Vec<std::ops::Range<usize>>,
    procedures: usize,
}

fn pair(point: Point) -> String {
    format!("{} {}", decimal(point.x, 3), decimal(point.y, 3))
}

fn write_hex(bytes: &[u8], out: &mut dyn Write) -> Result<()> {
    for line in bytes.chunks(BYTES_A_LINE) {
        line.iter().try_for_each(|byte| write!(out, "{byte:02x}"))?;
        writeln!(out)?;
    }
    Ok(())
}

impl EpsWriter<'_> {
    fn set_color(&mut self, color: Color, role: Role) -> Result<()> {
        let tint = self.inks.tint(color, role);
        tint.shares().try_for_each(|share| write!(self.out, "{share} "))?;
        let operator = match tint {
            Tint::Gray(_) => "g",
            Tint::Rgb(_) => "rg",
            Tint::Cmyk(_) => "k",
        };
        Ok(write!(self.out, "{operator} ")?)
    }

    fn add_path(&mut self, path: &BezPath) -> Result<()> {
        for (index, segment) in segments(path).enumerate() {
            let space = if (index + 1) % SEGMENTS_A_LINE == 0 { '\n' } else { ' ' };
            match segment {
                Segment::Move(to) => write!(self.out, "{} m{space}", pair(to)),
                Segment::Line(to) => write!(self.out, "{} l{space}", pair(to)),
                Segment::Cubic(a, b, to) => {
                    writeln!(self.out, "{} {} {} c", pair(a), pair(b), pair(to))
                }
                Segment::Close => write!(self.out, "z{space}"),
            }?;
        }
        Ok(())
    }
}

impl Canvas for EpsWriter<'_> {
    fn begin_group(&mut self, group: &Group<'_>) -> Result<()> {
        write!(self.out, "q")?;
        if let Some((Point { x, y }, scale)) = group.transform {
            write!(
                self.out,
                " {} {} translate {} dup scale",
                decimal(x, 6),
                decimal(y, 6),
                decimal(scale, 9)
            )?;
        }
        if let Some(clip) = group.clip {
            write!(
                self.out,
                " {} {} rectclip",
                pair(clip.origin()),
                pair(clip.size().to_vec2().to_point())
            )?;
        }
        Ok(writeln!(self.out)?)
    }

    fn end_group(&mut self) -> Result<()> {
        Ok(writeln!(self.out, "Q")?)
    }

    fn draw_path(&mut self, StyledPath { path, paint, .. }: &StyledPath<'_>) -> Result<()> {
        if let Some(color) = paint.fill {
            self.add_path(path)?;
            self.set_color(color, paint.fill_role)?;
            writeln!(self.out, "{}", if paint.is_even_odd { "e" } else { "f" })?;
        }
        if let Some(pen) = paint.stroke {
            self.add_path(path)?;
            self.set_color(pen.color, Role::Line)?;
            writeln!(self.out, "{} s", decimal(pen.width, 6))?;
        }
        Ok(())
    }

    fn text(&mut self, text: &Text) -> Result<()> {
        self.set_color(text.color, Role::Line)?;
        for run in
            text.line.glyphs.chunk_by(|a, b| Arc::ptr_eq(&a.face, &b.face) && a.scale == b.scale)
        {
            let font = self
                .fonts
                .iter()
                .find(|font| Arc::ptr_eq(&font.face, &run[0].face))
                .expect("text in a font that cannot be embedded is drawn as outlines");
            let size = decimal(text.size * run[0].scale, 3);
            writeln!(self.out, "/{} [{size} 0 0 -{size} 0 0] selectfont", font.name)?;
            for glyph in run {
                let at = text.start() + glyph.at.to_vec2() * text.size;
                writeln!(self.out, "/{} {} t", font.glyph_name(glyph.id), pair(at))?;
            }
        }
        writeln!(self.out, "newpath")?;
        text.rules().map_or(Ok(()), |rules| self.fill_as_text("", &rules, text.color))
    }

    fn bitmap(&mut self, Bitmap { pixels, inks, rect }: &Bitmap) -> Result<()> {
        let (width, height) = pixels.dimensions();
        writeln!(
            self.out,
            "q {} translate {} scale",
            pair(rect.origin()),
            pair(rect.size().to_vec2().to_point())
        )?;
        writeln!(self.out, "{width} {height} 8 [{width} 0 0 {height} 0 0]")?;
        writeln!(
            self.out,
            "{{ currentfile {BYTES_A_LINE} string readhexstring pop }} false {} colorimage",
            self.inks.count()
        )?;
        let paper = self.paper.to_rgb();
        let on_paper = |&image::Rgba(pixel): &image::Rgba<u8>| {
            [0, 1, 2].map(|part| {
                times(pixel[part], pixel[3]).saturating_add(times(paper[part], u8::MAX - pixel[3]))
            })
        };
        let mut samples = match inks {
            Some(inks) => inks.to_vec(),
            None => self.inks.samples(pixels.pixels().map(on_paper)),
        };
        // The procedure reads whole lines.
        samples.resize(samples.len().next_multiple_of(BYTES_A_LINE), 0);
        write_hex(&samples, self.out)?;
        self.end_group()
    }

    fn symbols(&mut self) -> Option<&mut dyn Symbols> {
        Some(self)
    }
}

impl Symbols for EpsWriter<'_> {
    fn define(&mut self, paths: &[StyledPath<'_>], _: Rect) -> Result<usize> {
        let (first, mut segments) = (self.procedures, 0);
        writeln!(self.out, "/p{first} {{")?;
        for styled in paths {
            segments += styled.path.elements().len();
            if segments > SYMBOL_SEGMENTS {
                (self.procedures, segments) = (self.procedures + 1, styled.path.elements().len());
                writeln!(self.out, "}} def /p{} {{", self.procedures)?;
            }
            self.draw_path(styled)?;
        }
        writeln!(self.out, "}} def")?;
        self.procedures += 1;
        self.symbols.push(first..self.procedures);
        Ok(self.symbols.len() - 1)
    }

    fn place(&mut self, symbol: usize, at: Point) -> Result<()> {
        for procedure in self.symbols[symbol].clone() {
            writeln!(self.out, "{} /p{procedure} u", pair(at))?;
        }
        Ok(())
    }
}
