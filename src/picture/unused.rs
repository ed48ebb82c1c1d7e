//! Finds the options that were typed and change nothing in the picture.

use super::Picture;
use super::findings::{Findings, Look};
use super::pipeline::{Ingredients, Subject};
use crate::coloring::Scheme;
use crate::encode::{Document, Format};
use crate::options::{DefectMark, Layout, PageSettings, PanelSettings, Settings};
use crate::warning::{Warning, Warnings};

const NO_OUTLINES: &str = "no outlines are drawn; add ‹+outlines›";
const NO_TEXT: &str = "the picture has no text";
const NO_TITLE: &str = "there is no title; add ‹+title›";
const NO_DEFECT: &str = "no defect is in view";
const TRIMMED_SHEETS: &str = "the sheets of ‹split-onto› show the trimmed page";
const NO_COLORS: &str = "‹style=line› and ‹style=hatch› draw in black alone";

/// An option, whether it has no effect, and if so the reason and the remedy.
type Rule = (&'static str, bool, &'static str);

/// One panel of a picture, as it was drawn for a `format`.
#[derive(Clone, Copy)]
struct Outcome<'a> {
    document: &'a Document,
    findings: &'a Findings,
    page: &'a PageSettings,
    panel: &'a PanelSettings,
    format: Option<Format>,
}

impl Outcome<'_> {
    /// Each option that has no effect, with the reason and the remedy.
    fn unused_options(self) -> Vec<(&'static str, &'static str)> {
        let rules = [
            self.rules_of_pieces(),
            self.rules_of_layout(),
            self.rules_of_schemes(),
            self.rules_of_lines(),
            self.rules_of_defect(),
            self.rules_of_text(),
            self.rules_of_output(),
        ];
        let unused = rules.into_iter().flatten().filter(|&(_, is_unused, _)| is_unused);
        unused.map(|(key, _, reason)| (key, reason)).collect()
    }

    fn rules_of_pieces(self) -> Vec<Rule> {
        let (panel, drawn) = (self.panel, self.findings.drawn);
        let is_line_art = panel.style.style.is_line_art();
        vec![
            ("scheme", is_line_art, NO_COLORS),
            ("palette", is_line_art, NO_COLORS),
            ("exact-colors", is_line_art, NO_COLORS),
            (
                "exact-colors",
                panel.style.is_toned && panel.image.is_some() && !is_line_art,
                "a halftone has one ink anyway",
            ),
            (
                "max-pieces",
                panel.image.is_none(),
                "the pieces show no image; add ‹+image› or ‹+lettering›",
            ),
            (
                "grid",
                !drawn.hairlines,
                "the pieces cover it; add ‹+style=line›, or show fewer with ‹+level›",
            ),
            ("bare", !drawn.bare_cells, "no cell is bare; see ‹+level›"),
        ]
    }

    fn rules_of_layout(self) -> Vec<Rule> {
        let (page, drawn) = (self.page, self.findings.drawn);
        let covers_page = page.layout.covers_page();
        vec![
            ("landscape", page.paper().is_none(), "there is no paper to turn; add ‹+paper›"),
            (
                "margin",
                covers_page && !drawn.text_within,
                "this ‹layout› runs the tiling off the edges",
            ),
            ("axes", covers_page, "this ‹layout› leaves no room beside the board"),
            (
                "text-at",
                !covers_page,
                "this layout has its own place for the text; see ‹+layout=open›",
            ),
            ("text-at", covers_page && !drawn.text_within, NO_TEXT),
            ("logo-size", page.logos.is_empty(), "there is no logo; add ‹+logo›"),
        ]
    }

    fn rules_of_schemes(self) -> Vec<Rule> {
        let Findings { drawn, has_legend, .. } = *self.findings;
        let (page, scheme) = (self.page, self.panel.coloring.scheme);
        vec![
            (
                "legend",
                !has_legend,
                "there is nothing to look up; the schemes level, orientation and distance have a legend",
            ),
            ("supertile-level", scheme != Scheme::Supertile, "only ‹scheme=supertile› has a level"),
            (
                "seed",
                scheme != Scheme::Shuffle && !(page.layout == Layout::Open && drawn.text_within),
                "nothing here is random; see ‹+scheme=shuffle›, ‹+defect=random› and ‹+board›",
            ),
        ]
    }

    fn rules_of_lines(self) -> Vec<Rule> {
        let (panel, drawn) = (self.panel, self.findings.drawn);
        let is_line_art = panel.style.style.is_line_art();
        let has_heavy_lines = drawn.outlines || drawn.split;
        vec![
            ("outline-shape", !drawn.outlines, NO_OUTLINES),
            (
                "outline-width",
                !has_heavy_lines
                    && panel.active_outlines().is_none()
                    && panel.outline_width != Some(0.0),
                NO_OUTLINES,
            ),
            ("outline-color", !has_heavy_lines && !drawn.inset, NO_OUTLINES),
            (
                "border-color",
                !(drawn.borders || (is_line_art && panel.style.is_toned)),
                "no borders are drawn; give ‹+border›, or larger cells",
            ),
        ]
    }

    fn rules_of_defect(self) -> Vec<Rule> {
        let Findings { drawn, shows_defect, .. } = *self.findings;
        let panel = self.panel;
        let has_mark = matches!(panel.defect_mark, DefectMark::Cross | DefectMark::Hatched);
        vec![
            ("locate", shows_defect && !drawn.ring, "the ring would be larger than the board"),
            ("defect-color", !shows_defect, NO_DEFECT),
            (
                "defect-color",
                panel.defect_mark == DefectMark::Empty,
                "‹defect-mark=empty› draws nothing",
            ),
            ("defect-mark", !shows_defect, NO_DEFECT),
            (
                "defect-mark",
                shows_defect && has_mark && !drawn.defect_mark,
                "the cells are too small for a mark, so the defect is solid",
            ),
        ]
    }

    fn rules_of_text(self) -> Vec<Rule> {
        let Self { document, findings, page, panel, format } = self;
        let has_text = document.last().texts().next().is_some();
        let has_math = document.last().texts().any(|text| text.line.math.is_some());
        let lettering =
            panel.image.as_ref().and_then(|image| image.imagery.source.lettering.as_ref());
        let has_lettering = lettering.is_some();
        vec![
            ("facts", !findings.has_facts, "the panels have no fact in common"),
            ("font", !has_text && !has_lettering, NO_TEXT),
            ("font-size", !has_text, NO_TEXT),
            (
                "text-color",
                !has_text && has_lettering,
                "lettering takes its colors from ‹+palette›",
            ),
            ("text-color", !has_text && !has_lettering, NO_TEXT),
            ("title-font", page.text.title.is_none() && !has_lettering, NO_TITLE),
            ("title-size", page.text.title.is_none(), NO_TITLE),
            (
                "math",
                !has_math && !lettering.is_some_and(|text| text.contains('$')),
                "no text has `$...$`; in a shell, put such text in single quotes",
            ),
            ("text-as-paths", !has_text, NO_TEXT),
            (
                "text-as-paths",
                has_text && format.is_some_and(Format::is_raster),
                "a raster has no live text",
            ),
        ]
    }

    fn rules_of_output(self) -> Vec<Rule> {
        let Self { document, page, format, .. } = self;
        let is_none_of =
            |formats: &[Format]| format.is_some_and(|format| !formats.contains(&format));
        vec![
            ("rgb", is_none_of(&[Format::Png, Format::Tiff, Format::Apng]), "it is a form of PNG"),
            ("rgb", document.encoding.gray, "‹gray› writes one channel"),
            (
                "rgb",
                format == Some(Format::Tiff) && document.encoding.press().is_some(),
                "‹cmyk› writes inks",
            ),
            ("simulate", document.encoding.gray, "‹gray› leaves no hue to see"),
            ("overlap", page.split.is_none(), "there are no sheets; add ‹+split-onto›"),
            ("bleed", page.split.is_some(), TRIMMED_SHEETS),
            ("crop-marks", page.split.is_some(), TRIMMED_SHEETS),
            ("flat", is_none_of(&[Format::Svg, Format::Tikz]), "it is a form of SVG"),
            ("standalone", is_none_of(&[Format::Tikz]), "it is a form of TikZ"),
        ]
    }
}

pub(super) fn warn_of_unused(
    picture: &Picture,
    ingredients: &Ingredients,
    format: Option<Format>,
    warnings: &mut Warnings,
) {
    let Settings { options, page, .. } = &ingredients.pipeline.settings;
    let Picture { document, findings, .. } = picture;
    let unused_with = |look: &Look| {
        Outcome { document, findings, page, panel: &look.appearance.settings, format }
            .unused_options()
    };
    let by_look: Vec<_> = findings.looks.iter().map(unused_with).collect();
    // The panels of a figure have options of their own.
    let mut all_options = vec![options];
    if let Subject::Composed(file) = &ingredients.subject {
        all_options.extend(file.panel_options());
    }
    for &(key, reason) in by_look.first().into_iter().flatten() {
        let is_unused_by_all =
            by_look.iter().all(|unused| unused.iter().any(|&(other, _)| other == key));
        let typed = all_options.iter().find(|options| options.must_show(key));
        if let Some(typed) = typed.filter(|_| is_unused_by_all && !options.has_served(key)) {
            warnings.push(typed.with_line(Warning::unused(key, reason)));
        }
    }
    if let Subject::Steps(_, steps) = &ingredients.subject {
        if steps.per_row.is_some() && steps.pages {
            warnings.push(Warning::unused("per-row", "each step has a page or a frame of its own"));
        }
        if steps.delay.is_some() && format.is_some_and(|format| !format.is_animation()) {
            warnings.push(Warning::unused("delay", "only .gif and .apng are animated"));
        }
    }
}
