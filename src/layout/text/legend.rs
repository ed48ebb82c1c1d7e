//! The legend: swatches and names, flowed into lines.

use kurbo::Point;

use crate::coloring::LegendEntry;
use crate::error::Result;
use crate::figure::SharedLegend;
use crate::layout::context::Context;
use crate::layout::stack::Stack;
use crate::scene::{Anchor, Item, Shape, Text, Units, l_path, rect_at};
use crate::text::{FontStyle, TextStyle, Wrap};

/// In ems: the side of a swatch, the space between it and its name, and that between two lines.
const SWATCH_SIDE: f64 = 1.1;
const BEFORE_NAME: f64 = 0.35;
const BETWEEN_LINES: f64 = 0.5;

/// The figure's legends, of which there may be none.
pub(super) fn legend(
    context: &Context<'_>,
    style: TextStyle<'_>,
    width: f64,
    anchor: Anchor,
) -> Result<Stack> {
    let mut lines = Stack::new(width, anchor);
    let legends = context.legends();
    for shared in &legends {
        let mut heading = shared.legend.heading.to_string();
        if legends.iter().filter(|other| other.legend.heading == heading).count() > 1 {
            let boards: Vec<String> = shared.boards.iter().map(u32::to_string).collect();
            let noun = if boards.len() == 1 { "board" } else { "boards" };
            heading += &format!(", {noun} {}", boards.join(", "));
        }
        add_legend(&mut lines, &heading, shared, style, context.units)?;
    }
    Ok(lines)
}

fn add_legend(
    lines: &mut Stack,
    heading: &str,
    SharedLegend { legend, colors, .. }: &SharedLegend<'_>,
    style: TextStyle<'_>,
    units: Units,
) -> Result<()> {
    let em = style.size;
    let side = units.snap(SWATCH_SIDE * em);
    let named = |mut items: Vec<Item>, name: &str, style: TextStyle<'_>, x: f64| -> Result<Stack> {
        let name = Text::new(name, style, Point::new(x, side / 2.0), Anchor::Start)?;
        let width = x + name.width();
        items.push(Item::Text(name.centered_vertically()));
        Ok(Stack::of(width, side, items))
    };
    let bold = TextStyle { style: FontStyle::Bold, ..style };
    let mut entries = vec![named(Vec::new(), heading, bold, 0.0)?];
    let is_heading_long = entries[0].width > lines.width;
    if is_heading_long {
        entries.clear();
        lines.text(BETWEEN_LINES * em, Some(heading), bold, Wrap::Heading)?;
    }
    for LegendEntry { name, swatches, gap } in &legend.entries {
        let item = |(index, &swatch): (usize, &usize)| {
            let square = rect_at(index as f64 * side, 0.0, side, side);
            let color = colors.swatch(swatch);
            match *gap {
                Some(gap) => Item::Shape(Shape::filled("legend", l_path(square, gap), color)),
                None => Item::Fill(square, color),
            }
        };
        let x = swatches.len() as f64 * side + BEFORE_NAME * em;
        entries.push(named(swatches.iter().enumerate().map(item).collect(), name, style, x)?);
    }

    if is_heading_long {
        lines.flow(BETWEEN_LINES * em, em, entries);
    } else {
        lines.flow_under_heading(BETWEEN_LINES * em, em, entries);
    }
    Ok(())
}
