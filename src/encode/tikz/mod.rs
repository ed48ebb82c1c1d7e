//! TikZ: one line a piece, in named colors, for authors to edit.

mod names;
mod text;

use std::io::Write;

use kurbo::{BezPath, Point};
use text::as_latex;

use super::inks::{Inks, Tint};
use crate::coloring::{Color, Role};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::options::Encoding;
use crate::render::vector::decimal;
use crate::render::{Canvas, Group, Segment, StyledPath, Symbols, segments, vector};
use crate::scene::{Bitmap, Item, Scene, Text, corners};
use crate::text::FontStyle;

pub(super) fn write(
    scene: &Scene,
    encoding: &Encoding,
    out: &mut dyn Write,
    control: &Control,
) -> Result<()> {
    let unit = scene.units.in_points(1.0);
    let mut canvas = TikzWriter {
        body: String::new(),
        inks: Inks::of_pages(std::slice::from_ref(scene), encoding),
        colors: Vec::new(),
        family: if encoding.is_sans_serif { "\\sffamily" } else { "\\selectfont" },
        scopes: vec![Scope { points: unit, coordinate: unit }],
    };
    vector::draw(scene, &|_| encoding.text_as_paths, &mut canvas, control)?;

    for line in [&scene.metadata.description, &scene.metadata.settings]
        .into_iter()
        .flat_map(|text| text.trim_end().split(['\n', '\r']))
    {
        writeln!(out, "% {line}")?;
    }
    let [width, height] = [scene.width, scene.height].map(|side| decimal(side * unit, 3));
    let has_math = scene.texts().any(|text| text.line.math.is_some());
    let packages = if has_math { "amsmath,amssymb,tikz" } else { "tikz" };
    if encoding.standalone {
        writeln!(
            out,
            "\\documentclass{{article}}\n\\usepackage[paperwidth={width}bp,paperheight={height}bp,margin=0pt]{{geometry}}"
        )?;
        writeln!(
            out,
            "\\usepackage{{fix-cm}}\n\\usepackage{{{packages}}}\n\\pagestyle{{empty}}\n\\topskip=0pt\n\\begin{{document}}\n\\vbox to 0pt{{\\hbox{{%"
        )?;
    } else {
        writeln!(out, "% Needs \\usepackage{{{packages}}}.")?;
    }
    // Languages of babel make these characters active, which TikZ cannot parse.
    let ordinary: String =
        "!\"'*+,-./:;<=>?`|".bytes().map(|code| format!("\\catcode{code} 12 ")).collect();
    writeln!(out, "\\begingroup{ordinary}%")?;
    writeln!(
        out,
        "\\begin{{tikzpicture}}[x=1bp, y=-1bp, line cap=rect, line join=miter, inner sep=0pt, outer sep=0pt]"
    )?;
    for (index, &tint) in canvas.colors.iter().enumerate() {
        let shares = || tint.shares().map(|share| share.to_string()).collect::<Vec<_>>().join(",");
        let (model, value) = match tint {
            Tint::Rgb([red, green, blue]) => ("HTML", format!("{red:02X}{green:02X}{blue:02X}")),
            Tint::Gray(_) => ("gray", shares()),
            Tint::Cmyk(_) => ("cmyk", shares()),
        };
        writeln!(out, "  \\definecolor{{triomino{}}}{{{model}}}{{{value}}}", index + 1)?;
    }
    writeln!(
        out,
        "  \\begin{{scope}}\\clip (0,0) rectangle ({width},{height});\n{}  \\end{{scope}}",
        canvas.body
    )?;
    names::write(scene, out)?;
    writeln!(
        out,
        "  \\ifdefined\\triominoOverlay\\triominoOverlay\\fi\n\\end{{tikzpicture}}\\endgroup%"
    )?;
    if encoding.standalone {
        writeln!(out, "}}\\vss}}\n\\end{{document}}")?;
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Scope {
    /// The length of the scene's unit here, in points.
    points: f64,
    /// The same in TikZ's coordinates, which are points on the page and cells on a board.
    coordinate: f64,
}

struct TikzWriter<'a> {
    body: String,
    inks: Inks<'a>,
    colors: Vec<Tint>,
    /// The command that selects the font, once its size is set.
    family: &'static str,
    scopes: Vec<Scope>,
}

impl TikzWriter<'_> {
    fn scope(&self) -> Scope {
        self.scopes[self.scopes.len() - 1]
    }

    fn line(&mut self, code: &str, comment: &str) {
        let comment = if comment.is_empty() { String::new() } else { format!(" % {comment}") };
        self.body += &format!("{}{code}{comment}\n", "  ".repeat(self.scopes.len()));
    }

    fn color(&mut self, color: Color, role: Role) -> String {
        let color = self.inks.tint(color, role);
        let index =
            self.colors.iter().position(|&known| known == color).unwrap_or(self.colors.len());
        self.colors.extend((index == self.colors.len()).then_some(color));
        format!("triomino{}", index + 1)
    }

    fn point(&self, point: Point) -> String {
        let scale = self.scope().coordinate;
        format!("({},{})", decimal(point.x * scale, 3), decimal(point.y * scale, 3))
    }

    fn path_code(&self, path: &BezPath) -> String {
        let mut code = String::new();
        for (index, segment) in segments(path).enumerate() {
            // TeX reads a line at a time, into a buffer of limited size.
            code += if index % 16 == 15 { "\n      " } else { " " };
            code += &match segment {
                Segment::Move(point) => self.point(point),
                Segment::Line(point) => format!("-- {}", self.point(point)),
                Segment::Cubic(a, b, c) => format!(
                    ".. controls {} and {} .. {}",
                    self.point(a),
                    self.point(b),
                    self.point(c)
                ),
                Segment::Close => "-- cycle".to_owned(),
            };
        }
        code
    }
}

impl Canvas for TikzWriter<'_> {
    fn begin_group(&mut self, group: &Group<'_>) -> Result<()> {
        let (mut scope, mut options) = (self.scope(), String::new());
        if let Some((origin, scale)) = group.transform {
            scope = Scope { points: scope.points * scale, coordinate: 1.0 };
            options = format!(
                "[shift={{{}}}, x={1}bp, y=-{1}bp]",
                self.point(origin),
                decimal(scope.points, 5)
            );
        }
        self.line(&format!("\\begin{{scope}}{options}"), group.name);
        self.scopes.push(scope);
        if let Some(clip) = group.clip {
            self.line(
                &format!(
                    "\\clip {} rectangle {};",
                    self.point(clip.origin()),
                    self.point(corners(clip)[2])
                ),
                "",
            );
        }
        Ok(())
    }

    fn end_group(&mut self) -> Result<()> {
        self.scopes.pop();
        self.line("\\end{scope}", "");
        Ok(())
    }

    fn draw_path(&mut self, styled: &StyledPath<'_>) -> Result<()> {
        let mut options: Vec<String> = styled
            .paint
            .fill
            .map(|color| format!("fill={}", self.color(color, styled.paint.fill_role)))
            .into_iter()
            .collect();
        if let Some(pen) = styled.paint.stroke {
            options.push(format!(
                "draw={}, line width={}bp",
                self.color(pen.color, Role::Line),
                decimal(pen.width * self.scope().points, 3)
            ));
        }
        if styled.paint.is_even_odd {
            options.push("even odd rule".to_owned());
        }
        if styled.paint.is_translucent() {
            options.push(format!("opacity={}", decimal(styled.paint.opacity, 3)));
        }
        self.line(
            &format!("\\path[{}]{};", options.join(", "), self.path_code(styled.path)),
            styled.name,
        );
        Ok(())
    }

    fn text(&mut self, text: &Text) -> Result<()> {
        let Text { line, at, anchor, size, color, .. } = text;
        let Some(escaped) = as_latex(text) else {
            return self.outlined_text(&line.text, text);
        };
        let anchor = ["base west", "base", "base east"][*anchor as usize];
        let color = self.color(*color, Role::Line);
        let size = decimal(size * self.scope().points, 2);
        let style = match line.style {
            FontStyle::Regular => "",
            FontStyle::Bold => "\\bfseries",
            FontStyle::Italic => "\\itshape",
        };
        let font = format!("\\fontsize{{{size}bp}}{{{size}bp}}{}{style}", self.family);
        self.line(
            &format!(
                "\\node[anchor={anchor}, text={color}, font={font}] at {} {{{escaped}}};",
                self.point(*at)
            ),
            "",
        );
        Ok(())
    }

    fn bitmap(&mut self, _: &Bitmap) -> Result<()> {
        Err(no_bitmaps())
    }

    fn symbols(&mut self) -> Option<&mut dyn Symbols> {
        None
    }
}

pub(super) fn no_bitmaps() -> Error {
    Error::invalid(
        "TikZ cannot hold a logo that is made of pixels; give an SVG of paths with solid fills and strokes, or write a PDF",
    )
}

/// The number of lines and curves in shaped pieces, in other shapes and in the text that would be
/// drawn as outlines, counted up to a little over `limit`.
pub(super) fn outline_segments(scene: &Scene, encoding: &Encoding, limit: usize) -> usize {
    let texts = scene.texts().filter(|text| encoding.text_as_paths || as_latex(text).is_none());
    let shapes = scene.items.iter().map(|item| match item {
        Item::Shape(shape) => shape.path.elements().len(),
        _ => 0,
    });
    let parts = scene
        .mosaics()
        .flat_map(|mosaic| mosaic.all_stamps().flat_map(|stamp| &mosaic.motifs[stamp.motif].parts));
    let mut count = 0;
    for segments in texts
        .flat_map(Text::outlines)
        .map(|path| path.elements().len())
        .chain(shapes)
        .chain(parts.map(|(path, _)| path.elements().len()))
    {
        count += segments;
        if count > limit {
            break;
        }
    }
    count
}
