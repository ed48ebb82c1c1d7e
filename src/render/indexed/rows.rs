//! Draws the rows of an indexed raster, on one thread.

use std::ops::Range;

use foldhash::HashMap;

use super::table::{ColorTable, Index, blend};
use super::{Sprite, Sprites};
use crate::render::grid::GridRows;
use crate::render::key::Key;
use crate::render::pixels::{Area, Rgba};
use crate::render::stencil::{PlacedStencil, SHADES};

/// What becomes of a blend.
pub(super) enum Blending<'a> {
    /// It is added to the table.
    Collect(ColorTable),
    /// It is replaced by the nearest color of the table.
    Nearest(&'a ColorTable),
}

/// The index of each shade of one ink over one color, as far as it has been needed.
type Ramp = [Option<u16>; SHADES as usize];

/// Finds the index of each blend once.
struct Blender<'a> {
    blending: Blending<'a>,
    /// By the ink and the color under it, a place among the ramps.
    places: HashMap<[u16; 2], usize>,
    ramps: Vec<Ramp>,
    /// The entry of `places` that was used last. Nearly always, the next pixel needs the same.
    latest: Option<([u16; 2], usize)>,
}

impl<'a> Blender<'a> {
    fn new(blending: Blending<'a>) -> Self {
        Self { blending, places: HashMap::default(), ramps: Vec::new(), latest: None }
    }

    fn table(&self) -> &ColorTable {
        match &self.blending {
            Blending::Collect(table) => table,
            Blending::Nearest(table) => table,
        }
    }

    #[inline]
    fn index(&mut self, ink: u16, under: u16, shade: u8) -> u16 {
        let known = self
            .latest
            .filter(|&(pair, _)| pair == [ink, under])
            .and_then(|(_, place)| self.ramps[place][usize::from(shade)]);
        known.unwrap_or_else(|| self.look_up(ink, under, shade))
    }

    fn look_up(&mut self, ink: u16, under: u16, shade: u8) -> u16 {
        let place = *self.places.entry([ink, under]).or_insert_with(|| {
            self.ramps.push(Ramp::default());
            self.ramps.len() - 1
        });
        self.latest = Some(([ink, under], place));
        let mixed = |table: &ColorTable| {
            blend(table.colors()[usize::from(ink)], table.colors()[usize::from(under)], shade)
        };
        *self.ramps[place][usize::from(shade)].get_or_insert_with(|| match &mut self.blending {
            Blending::Collect(table) => table.add(mixed(table)),
            Blending::Nearest(table) => table.nearest(mixed(table)),
        })
    }

    /// Draws the part of `stencil` that lies in `row`, which is row `y` of the page.
    fn draw<P: Index>(&mut self, stencil: &PlacedStencil, ink: u16, y: usize, row: &mut [P]) {
        for run in stencil.runs(y) {
            let start = stencil.left + i64::from(run.start);
            let [from, to] = [start, start + i64::from(run.length)]
                .map(|x| x.clamp(0, row.len() as i64) as usize);
            if run.shade == SHADES {
                row[from..to].fill(P::new(ink));
                continue;
            }
            for pixel in &mut row[from..to] {
                *pixel = P::new(self.index(ink, (*pixel).into(), run.shade));
            }
        }
    }
}

/// What a thread remembers of a sprite from row to row.
enum ActiveSprite<'a, P> {
    Rect(P),
    Grid(Box<GridRows<'a, P>>),
    Stencils { ink: u16, parts: &'a [PlacedStencil] },
}

impl<'a, P: Index> ActiveSprite<'a, P> {
    fn new(sprite: &'a Sprite<'a>, area: &Area) -> Self {
        match sprite {
            Sprite::Rect(index) => Self::Rect(P::new(*index)),
            Sprite::Grid(colors) => Self::Grid(Box::new(GridRows::new(colors, area, P::new))),
            Sprite::Stencils { ink, parts } => Self::Stencils { ink: *ink, parts },
        }
    }
}

pub(crate) struct IndexedRows<'a, P> {
    sprites: &'a Sprites<'a>,
    blender: Blender<'a>,
    /// The sprites that reach into the current rows, with their places in the drawing order.
    active: Vec<(usize, ActiveSprite<'a, P>)>,
    /// The places in `active` of those that reach into the current row, and the row where that changes.
    visible: Vec<usize>,
    visible_until: usize,
    row: Vec<P>,
    /// The row before, held back until it is known how often it repeats.
    held: Vec<P>,
}

impl<'a, P: Index> IndexedRows<'a, P> {
    pub(super) fn new(sprites: &'a Sprites<'a>, blending: Blending<'a>) -> Self {
        Self {
            sprites,
            blender: Blender::new(blending),
            active: Vec::new(),
            visible: Vec::new(),
            visible_until: 0,
            row: Vec::new(),
            held: Vec::new(),
        }
    }

    /// Keeps the sprites that reach into `ys`, and starts those that are new.
    fn activate(&mut self, ys: &Range<usize>) {
        let list = &self.sprites.list;
        self.active.retain(|(order, _)| list[*order].0.meets_rows(ys));
        let (kept, mut next_kept) = (self.active.len(), 0);
        for (order, (area, sprite)) in list.iter().enumerate() {
            if next_kept < kept && self.active[next_kept].0 == order {
                next_kept += 1;
            } else if area.meets_rows(ys) {
                self.active.push((order, ActiveSprite::new(sprite, area)));
            }
        }
        self.active.sort_by_key(|&(order, _)| order);
    }

    /// Calls `emit` with each run of equal rows among `ys`: the row, and how many there are.
    pub(crate) fn draw(&mut self, ys: Range<usize>, mut emit: impl FnMut(&[P], usize)) {
        self.activate(&ys);
        self.visible_until = 0;
        let mut y = ys.start;
        let mut repeats = 0;
        while y < ys.end {
            let next = self.draw_row(y).min(ys.end);
            if repeats == 0 || self.row != self.held {
                if repeats > 0 {
                    emit(&self.held, std::mem::take(&mut repeats));
                }
                std::mem::swap(&mut self.row, &mut self.held);
            }
            repeats += next - y;
            y = next;
        }
        emit(&self.held, repeats);
    }

    /// The blends that the rows `ys` make, beyond the colors of `flat`.
    pub(super) fn collect_blends(&mut self, ys: Range<usize>, flat: &ColorTable) -> Vec<Rgba> {
        self.draw(ys, |_, _| {});
        let used =
            std::mem::replace(&mut self.blender, Blender::new(Blending::Collect(flat.clone())));
        used.table().colors()[flat.colors().len()..].to_vec()
    }

    fn find_visible(&mut self, y: usize) {
        self.visible.clear();
        self.visible_until = usize::MAX;
        for (place, (order, _)) in self.active.iter().enumerate() {
            let ys = &self.sprites.list[*order].0.ys;
            if y < ys.start {
                self.visible_until = self.visible_until.min(ys.start);
            } else if y < ys.end {
                self.visible.push(place);
                self.visible_until = self.visible_until.min(ys.end);
            }
        }
    }

    /// Draws row `y`, and returns the first row that may differ from it.
    fn draw_row(&mut self, y: usize) -> usize {
        self.row.resize(self.sprites.width, P::new(0));
        if let Some(background) = self.sprites.background {
            self.row.fill(P::new(background));
        }
        if y >= self.visible_until {
            self.find_visible(y);
        }
        let mut next = self.visible_until;
        for &place in &self.visible {
            let (order, active) = &mut self.active[place];
            let area = &self.sprites.list[*order].0;
            next = next.min(match active {
                ActiveSprite::Rect(index) => {
                    self.row[area.xs.clone()].fill(*index);
                    area.ys.end
                }
                ActiveSprite::Grid(grid) => grid.draw(y, &mut self.row).min(area.ys.end),
                ActiveSprite::Stencils { ink, parts } => {
                    for part in *parts {
                        self.blender.draw(part, *ink, y, &mut self.row);
                    }
                    y + 1
                }
            });
        }
        next
    }

    /// Appends to `key` all that the rows `ys` depend on: equal keys mean equal rows, in any
    /// picture that was drawn with the same memory. Returns `false` if a defect lies in them.
    pub(crate) fn describe(&mut self, ys: Range<usize>, key: &mut Key) -> bool {
        self.activate(&ys);
        key.add((self.sprites.width, &ys, self.sprites.background));
        // The indexes of blends depend on all colors of the picture.
        if self.active.iter().any(|(_, active)| matches!(active, ActiveSprite::Stencils { .. })) {
            key.add(self.blender.table().colors().as_flattened());
        }
        self.active.iter_mut().all(|(order, active)| {
            let area = self.sprites.list[*order].0.in_rows(&ys);
            key.add((std::mem::discriminant(active), &area));
            match active {
                ActiveSprite::Rect(index) => key.add(index),
                ActiveSprite::Grid(grid) => return grid.describe(area.ys, key),
                ActiveSprite::Stencils { ink, parts } => {
                    key.add((ink, parts.len()));
                    parts.iter().for_each(|part| part.describe(key));
                }
            }
            true
        })
    }
}
