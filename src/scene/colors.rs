//! All colors of a scene, each with its role: to list them, or to put others in their place.

use std::sync::Arc;

use super::{Bitmap, GridItem, Ink, Item, Mosaic, Pen, Scene};
use crate::coloring::{Color, Role};

type Colors<'a> = Box<dyn Iterator<Item = (Color, Role)> + 'a>;

impl Scene {
    /// The role of a filled shape. Rules, marks and arrowheads in the ink of the text are lines.
    pub(crate) fn role_of_fill(&self, color: Color) -> Role {
        role_of_fill(color, self.background)
    }

    /// Every color that may be drawn. Many come more than once.
    pub(crate) fn colors(&self) -> impl Iterator<Item = (Color, Role)> + '_ {
        let of_items = self.items.iter().flat_map(|item| self.colors_of(item));
        [(self.background, Role::Area)]
            .into_iter()
            .chain(of_items)
            .filter(|(color, _)| !color.is_transparent())
    }

    fn colors_of<'a>(&self, item: &'a Item) -> Colors<'a> {
        let line = |pen: Pen| (pen.color, Role::Line);
        let fill = |color: Color| (color, self.role_of_fill(color));
        match item {
            Item::Grid(grid) => {
                let cells = if grid.is_filled { grid.used_colors() } else { Vec::new() };
                Box::new(
                    cells
                        .into_iter()
                        .map(|index| (grid.color(index), Role::Area))
                        .chain(grid.pens().map(line)),
                )
            }
            Item::Mosaic(mosaic) => {
                let mut inks: Vec<Ink> = Vec::new();
                for &(_, ink) in mosaic.motifs.iter().flat_map(|motif| &motif.parts) {
                    if !inks.contains(&ink) {
                        inks.push(ink);
                    }
                }
                let used = mosaic.stamps.colors();
                Box::new(inks.into_iter().flat_map(move |ink| {
                    let role = if matches!(ink, Ink::Fill(_)) { Role::Area } else { Role::Line };
                    let shades =
                        used.clone().into_iter().map(|color| &mosaic.shades[usize::from(color)]);
                    shades.map(move |shades| (ink.color(shades), role))
                }))
            }
            Item::Lines(lines) => Box::new([line(lines.pen)].into_iter()),
            Item::Fill(_, color) => Box::new([fill(*color)].into_iter()),
            Item::Shape(shape) => {
                Box::new(shape.paint.fill.map(fill).into_iter().chain(shape.paint.stroke.map(line)))
            }
            Item::Text(text) => Box::new([(text.color, Role::Line)].into_iter()),
            // Its colors are never turned into inks.
            Item::Bitmap(Bitmap { inks: Some(_), .. }) => Box::new(std::iter::empty()),
            Item::Bitmap(bitmap) => {
                let visible = bitmap.pixels.pixels().filter(|pixel| pixel[3] > 0);
                Box::new(
                    visible.map(|pixel| (Color::rgb(pixel[0], pixel[1], pixel[2]), Role::Area)),
                )
            }
            Item::Chart(_) | Item::Link(..) => Box::new(std::iter::empty()),
        }
    }

    /// The same scene with `change` applied to each opaque color.
    pub(crate) fn recolored(&self, change: &dyn Fn(Color, Role) -> Color) -> Self {
        let change = |color: &mut Color, role: Role| {
            if !color.is_transparent() {
                *color = change(*color, role);
            }
        };
        let change_fill = |color: &mut Color| change(color, role_of_fill(*color, self.background));
        let mut scene = self.clone();
        change(&mut scene.background, Role::Area);
        for item in &mut scene.items {
            match item {
                Item::Grid(grid) => recolor_grid(grid, &change),
                Item::Mosaic(mosaic) => recolor_mosaic(mosaic, &change),
                Item::Lines(lines) => change(&mut lines.pen.color, Role::Line),
                Item::Fill(_, color) => change_fill(color),
                Item::Shape(shape) => {
                    shape.paint.fill.iter_mut().for_each(change_fill);
                    shape
                        .paint
                        .stroke
                        .iter_mut()
                        .for_each(|pen| change(&mut pen.color, Role::Line));
                }
                Item::Text(text) => change(&mut text.color, Role::Line),
                Item::Bitmap(bitmap) => {
                    for image::Rgba([red, green, blue, _]) in
                        Arc::make_mut(&mut bitmap.pixels).pixels_mut()
                    {
                        let mut color = Color::rgb(*red, *green, *blue);
                        change(&mut color, Role::Area);
                        [*red, *green, *blue] = color.to_rgb();
                    }
                }
                Item::Chart(_) | Item::Link(..) => {}
            }
        }
        scene
    }
}

fn role_of_fill(color: Color, background: Color) -> Role {
    if color != background && color.is_near_black() { Role::Line } else { Role::Area }
}

fn recolor_grid(grid: &mut GridItem, change: &dyn Fn(&mut Color, Role)) {
    Arc::make_mut(&mut grid.colors).iter_mut().for_each(|color| change(color, Role::Area));
    let pens = grid.border.iter_mut().chain(grid.outlines.iter_mut().map(|mesh| &mut mesh.pen));
    pens.for_each(|pen| change(&mut pen.color, Role::Line));
}

fn recolor_mosaic(mosaic: &mut Mosaic, change: &dyn Fn(&mut Color, Role)) {
    Arc::make_mut(&mut mosaic.shades)
        .iter_mut()
        .flatten()
        .for_each(|color| change(color, Role::Area));
    for (_, ink) in mosaic.motifs.iter_mut().flat_map(|motif| &mut motif.parts) {
        if let Ink::Stroke(Pen { color, .. }) | Ink::Plain(color) = ink {
            change(color, Role::Line);
        }
    }
}
