//! The specimen sheet: every built-in palette, with its colors and a board in each scheme.

use super::text::Type;
use super::{Anchor, Designer, Item, Length, Options, Point, Rect, Scene, Style};
use crate::coloring::{Color, Palette, Scheme, Vision};
use crate::error::Result;
use crate::tiling::{Board, Cell};
use crate::words::Keyword;

const MARGIN: f64 = 32.0;
const NAMES: f64 = 260.0;
const BOARD: f64 = 128.0;
const GAP: f64 = 14.0;
const CHIP: f64 = 26.0;

pub(crate) fn specimen(vision: Vision) -> Result<Scene> {
    let options = Options::new()
        .width(Length::px(BOARD))
        .margin(Length::px(0.0))
        .border(Length::px(0.0))
        .simulate(vision);
    let (board, plain) = (Board::new(4, Cell::new(5, 10))?, Designer::new(&options)?);
    let name = Type {
        fonts: &plain.fonts,
        style: Style::Bold,
        size: 19.0,
        color: plain.theme.text,
        over: Color::WHITE,
        tracking: 0.0,
        leading: 1.0,
    };
    let note = Type { style: Style::Regular, size: 14.0, color: plain.theme.muted, ..name };
    let column = |index: usize| MARGIN + NAMES + index as f64 * (BOARD + GAP);

    let (mut items, mut y) = (Vec::new(), MARGIN + 24.0);
    for (index, scheme) in Scheme::ALL.iter().enumerate() {
        items.push(Item::Text(note.set(
            scheme.word(),
            Point::new(column(index), y - 10.0),
            Anchor::Start,
        )?));
    }
    for palette in Palette::builtins() {
        items.push(Item::Text(name.set(
            &palette.to_string(),
            Point::new(MARGIN, y + 30.0),
            Anchor::Start,
        )?));
        items.push(Item::Text(note.set(
            palette.credit().unwrap_or_default(),
            Point::new(MARGIN, y + 52.0),
            Anchor::Start,
        )?));
        for (index, &color) in palette.colors().iter().enumerate() {
            items.push(Item::Fill(
                Rect::new(MARGIN + index as f64 * CHIP, y + 68.0, CHIP - 2.0, CHIP - 2.0),
                vision.see(color),
            ));
        }
        for (index, &scheme) in Scheme::ALL.iter().enumerate() {
            let sample = Designer::new(&options.clone().scheme(scheme).palette(palette.clone()))?
                .picture(board.into())?;
            for mut item in sample.items {
                item.shift(Point::new(column(index), y));
                items.push(item);
            }
        }
        y += BOARD + GAP;
    }
    Ok(Scene {
        width: column(Scheme::ALL.len()) - GAP + MARGIN,
        height: y - GAP + MARGIN,
        items,
        title: "The palettes of triomino".to_owned(),
        description: "One row for each built-in palette: its name, its maker, its colors, and a tiled board in each scheme.".to_owned(),
        settings: format!("# triomino palettes --simulate {vision} -o FILE\n"),
        ..plain.picture(board.into())?
    })
}
