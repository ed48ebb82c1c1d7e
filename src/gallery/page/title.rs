//! The gallery's title as HTML, with any math set as in the pictures.

use kurbo::{PathEl, Point, Shape as _};

use crate::coloring::Color;
use crate::error::Result;
use crate::options::PageSettings;
use crate::text::{FontStyle, Span, TextStyle, in_characters, spans};
use crate::words::escaped_xml;

/// The size at which a formula is outlined, so that whole numbers are fine enough.
const EM: f64 = 1000.0;

pub(super) struct Title {
    /// For the window's bar, which takes no markup.
    pub plain: String,
    pub heading: String,
}

impl Title {
    pub(super) fn new(text: &str, page: &PageSettings) -> Result<Self> {
        let parts = if page.math { spans(text)? } else { vec![Span::Prose(text.to_owned())] };
        let mut title = Self { plain: String::new(), heading: String::new() };
        for part in parts {
            match part {
                Span::Prose(prose) => {
                    title.plain += &escaped_xml(&prose);
                    title.heading += &escaped_xml(&prose);
                }
                Span::Math(source) => {
                    let likeness = escaped_xml(&in_characters(&source)?);
                    title.heading += &formula(&source, &likeness, page)?;
                    title.plain += &likeness;
                }
            }
        }
        Ok(title)
    }
}

/// Its outlines, which stand on the baseline of the text around them and take its color.
fn formula(source: &str, label: &str, page: &PageSettings) -> Result<String> {
    let style = TextStyle {
        fonts: &page.fonts,
        style: FontStyle::Regular,
        size: EM,
        color: Color::BLACK,
        tracking: 0.0,
        leading: 1.0,
        has_math: true,
    };
    let line = style.shape(&format!("${source}$"))?;
    let outlines = [line.path(Point::ZERO, EM)].into_iter().chain(line.rules(Point::ZERO, EM));
    let (mut paths, mut top, mut bottom) = (String::new(), 0.0f64, 0.0f64);
    for mut outline in outlines {
        let bounds = outline.bounding_box().expand();
        (top, bottom) = (top.min(bounds.y0), bottom.max(bounds.y1));
        outline.elements_mut().iter_mut().for_each(round);
        paths += &format!(r#"<path d="{}"/>"#, outline.to_svg());
    }
    let (width, height) = ((line.width * EM).round(), bottom - top);
    Ok(format!(
        r#"<svg role="img" aria-label="{label}" viewBox="0 {top} {width} {height}" style="width: {}em; vertical-align: {}em">{paths}</svg>"#,
        width / EM,
        -bottom / EM
    ))
}

fn round(element: &mut PathEl) {
    *element = match *element {
        PathEl::MoveTo(to) => PathEl::MoveTo(to.round()),
        PathEl::LineTo(to) => PathEl::LineTo(to.round()),
        PathEl::QuadTo(a, to) => PathEl::QuadTo(a.round(), to.round()),
        PathEl::CurveTo(a, b, to) => PathEl::CurveTo(a.round(), b.round(), to.round()),
        PathEl::ClosePath => PathEl::ClosePath,
    };
}
