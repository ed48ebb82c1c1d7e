//! The legend: swatches and names, flowed into lines.

use super::stack::Stack;
use crate::error::Result;
use crate::scene::draft::Draft;
use crate::scene::pattern::FIRST_SWATCH;
use crate::scene::text::Type;
use crate::scene::{Anchor, Item, Path, Point, Rect, Shape, Style};

/// The legend, if the picture has one.
pub(super) fn legend(
    draft: &Draft<'_>,
    style: Type<'_>,
    width: f64,
    anchor: Anchor,
) -> Result<Option<Stack>> {
    let Some(key) = &draft.key else { return Ok(None) };
    let (size, inks) = (style.size, &draft.painted[0].inks);
    let chip = draft.units.snap(1.1 * size);
    let word = |style: Type<'_>, text: &str, x: f64, mut items: Vec<Item>| -> Result<Stack> {
        items.push(Item::Text(style.set_centered(
            text,
            Point::new(x, chip / 2.0),
            Anchor::Start,
        )?));
        Ok(Stack::of(x + style.width(text)?, chip, items))
    };
    let mut entries =
        vec![word(Type { style: Style::Bold, ..style }, key.heading, 0.0, Vec::new())?];
    for (name, swatches, gap) in &key.entries {
        let chips = swatches.iter().enumerate().map(|(index, swatch)| {
            let (rect, color) = (
                Rect::new(index as f64 * chip, 0.0, chip, chip),
                inks.colors[usize::from(FIRST_SWATCH) + swatch],
            );
            gap.map_or(Item::Fill(rect, color), |gap| {
                Item::Shape(Shape {
                    name: "legend",
                    path: Path::of_piece(rect, gap),
                    color,
                    over: vec![style.over],
                })
            })
        });
        entries.push(word(
            style,
            name,
            swatches.len() as f64 * chip + 0.35 * size,
            chips.collect(),
        )?);
    }

    let (mut lines, mut items, mut used) = (Stack::new(width, anchor), Vec::new(), 0.0);
    let mut end_line = |items: Vec<Item>, used: f64| {
        let mut line = Stack::of(used, chip, items);
        line.text_width = used;
        lines.add(0.5 * size, Some(line));
    };
    for entry in entries {
        if used > 0.0 && used + size + entry.width > width {
            end_line(std::mem::take(&mut items), std::mem::take(&mut used));
        }
        let x = if used > 0.0 { used + size } else { 0.0 };
        used = x + entry.width;
        entry.place(Point::new(x, 0.0), &mut items);
    }
    end_line(items, used);
    Ok(Some(lines))
}
