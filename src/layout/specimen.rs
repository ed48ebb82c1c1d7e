//! The specimen sheet: every built-in palette, with its colors and a board in each scheme.

use kurbo::{Point, Vec2};

use super::typography::{BOLD, MUTED};
use crate::coloring::{Palette, Scheme, Vision};
use crate::error::Result;
use crate::figure::{Appearance, Figure};
use crate::options::{Command, Occasion};
use crate::options::{Length, Options, Settings};
use crate::scene::{Anchor, Item, Metadata, Scene, Text, rect_at};
use crate::tiling::{Board, Cell};
use crate::words::Keyword;
use crate::world;

/// Lengths in pixels.
const MARGIN: f64 = 32.0;
const NAMES_WIDTH: f64 = 260.0;
const BOARD_SIDE: f64 = 128.0;
const BETWEEN_BOARDS: f64 = 14.0;
const SWATCH_PITCH: f64 = 26.0;
const SWATCH_SIDE: f64 = 24.0;
const NAME_SIZE: f64 = 19.0;
const NOTE_SIZE: f64 = 14.0;
/// The room for the schemes' names, and the height of their baseline above the first boards.
const HEADER_HEIGHT: f64 = 24.0;
const HEADER_BASELINE: f64 = 10.0;
/// How far below the top of its row a palette has its name, its credit and its colors.
const NAME_BASELINE: f64 = 30.0;
const CREDIT_BASELINE: f64 = 52.0;
const SWATCHES_TOP: f64 = 68.0;

pub(crate) fn specimen(vision: Vision) -> Result<Scene> {
    let options = Options::new()
        .width(Length::px(BOARD_SIDE))
        .margin(Length::px(0.0))
        .border(Length::px(0.0))
        .simulate(vision);
    let page = Settings::new(&options, Occasion::default(), &world::usual())?.page;
    let (name, note) = (BOLD.on(&page, NAME_SIZE), MUTED.on(&page, NOTE_SIZE));
    let text = |text: &str, style, x: f64, y: f64| {
        Text::new(text, style, Point::new(x, y), Anchor::Start).map(Item::Text)
    };
    let column = |index: usize| MARGIN + NAMES_WIDTH + index as f64 * (BOARD_SIDE + BETWEEN_BOARDS);

    let mut items = Vec::new();
    let mut top = MARGIN + HEADER_HEIGHT;
    for (index, scheme) in Scheme::ALL.iter().enumerate() {
        items.push(text(scheme.word(), note, column(index), top - HEADER_BASELINE)?);
    }
    for palette in Palette::builtins() {
        items.push(text(&palette.to_string(), name, MARGIN, top + NAME_BASELINE)?);
        items.push(text(
            palette.credit().unwrap_or_default(),
            note,
            MARGIN,
            top + CREDIT_BASELINE,
        )?);
        for (index, &color) in palette.colors().iter().enumerate() {
            let square = rect_at(
                MARGIN + index as f64 * SWATCH_PITCH,
                top + SWATCHES_TOP,
                SWATCH_SIDE,
                SWATCH_SIDE,
            );
            items.push(Item::Fill(square, vision.see(color)));
        }
        for (index, &scheme) in Scheme::ALL.iter().enumerate() {
            for mut item in sample(&options.clone().scheme(scheme).palette(palette.clone()))? {
                item.translate(Vec2::new(column(index), top));
                items.push(item);
            }
        }
        top += BOARD_SIDE + BETWEEN_BOARDS;
    }
    let metadata = Metadata {
        title: "The palettes of triomino".to_owned(),
        description: "One row for each built-in palette: its name, its maker, its colors, and a tiled board in each scheme.".to_owned(),
        settings: format!("# {}\n", Command::new("palettes").with("simulate", vision).with("output", "FILE")),
    };
    Ok(Scene {
        is_see_through: false,
        width: column(Scheme::ALL.len()) - BETWEEN_BOARDS + MARGIN,
        height: top - BETWEEN_BOARDS + MARGIN,
        units: page.units,
        background: page.colors.background,
        items,
        boxes: None,
        metadata,
    })
}

/// One small board, drawn with these options.
fn sample(options: &Options) -> Result<Vec<Item>> {
    let Settings { page, panel, .. } =
        Settings::new(options, Occasion::default(), &world::usual())?;
    let board = Board::new(4, Cell::new(5, 10))?;
    let figure = Figure::single(board.into(), &Appearance::new(panel, page.colors))?;
    Ok(super::page(&figure, &page)?.scene.items)
}
