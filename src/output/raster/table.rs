//! The colors of a raster: those of the scene, and the blends along smoothed edges.

use foldhash::HashMap;

use crate::coloring::Color;

/// Sixteen levels, as many as the coverage of an edge resolves.
pub(super) const SHADES: u8 = 15;

/// The type of a pixel: a byte if the table is small enough.
pub(crate) trait Index: Copy + PartialEq + Send + 'static {
    fn new(index: u16) -> Self;
    fn get(self) -> usize;
}

impl Index for u8 {
    fn new(index: u16) -> Self {
        index as Self
    }

    fn get(self) -> usize {
        self.into()
    }
}

impl Index for u16 {
    fn new(index: u16) -> Self {
        index
    }

    fn get(self) -> usize {
        self.into()
    }
}

/// The blends of one ink over one color: where they start in the table's list of them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Blends {
    pub under: u16,
    first: usize,
}

pub(crate) struct Table {
    /// RGBA, not premultiplied.
    pub colors: Vec<[u8; 4]>,
    pub(super) shades: u8,
    indexes: HashMap<[u8; 4], u16>,
    blends: Vec<u16>,
    known_blends: HashMap<(Color, Color), Blends>,
}

impl Table {
    pub(super) fn new(shades: u8) -> Self {
        Self {
            colors: Vec::new(),
            shades,
            indexes: HashMap::default(),
            blends: Vec::new(),
            known_blends: HashMap::default(),
        }
    }

    pub(super) fn index(&mut self, color: Color) -> u16 {
        self.add(color.to_rgba())
    }

    fn add(&mut self, rgba: [u8; 4]) -> u16 {
        *self.indexes.entry(rgba).or_insert_with(|| {
            self.colors.push(rgba);
            (self.colors.len() - 1) as u16
        })
    }

    /// Adds the steps from `under` to `ink`. They are mixed in sRGB, as viewers smooth text.
    pub(super) fn blends(&mut self, ink: Color, under: Color) -> Blends {
        if let Some(&blends) = self.known_blends.get(&(ink, under)) {
            return blends;
        }
        let blends = Blends { under: self.index(under), first: self.blends.len() };
        let (top, bottom, shades) = (ink.to_rgba(), under.to_rgba(), u32::from(self.shades));
        for shade in 1..shades {
            let mix = |part: usize| {
                ((u32::from(top[part]) * shade
                    + u32::from(bottom[part]) * (shades - shade)
                    + shades / 2)
                    / shades) as u8
            };
            let index = self.add(if under.is_transparent() {
                [top[0], top[1], top[2], mix(3)]
            } else {
                [0, 1, 2, 3].map(mix)
            });
            self.blends.push(index);
        }
        self.known_blends.insert((ink, under), blends);
        blends
    }

    /// The index of a shade between none and full.
    pub(super) fn shade(&self, blends: Blends, shade: u8) -> u16 {
        self.blends[blends.first + usize::from(shade) - 1]
    }

    pub(crate) fn has_alpha(&self) -> bool {
        self.colors.iter().any(|color| color[3] < 255)
    }

    /// The colors as they look on white.
    pub(crate) fn on_white(&self) -> Vec<[u8; 3]> {
        let over =
            |part: u8, alpha: u8| 255 - ((255 - u32::from(part)) * u32::from(alpha) / 255) as u8;
        self.colors
            .iter()
            .map(|&[red, green, blue, alpha]| [red, green, blue].map(|part| over(part, alpha)))
            .collect()
    }

    /// Appends the RGBA of `row`, or its RGB.
    pub(crate) fn expand<P: Index>(&self, row: &[P], alpha: bool, out: &mut Vec<u8>) {
        let colors = row.iter().map(|index| self.colors[index.get()]);
        if alpha {
            out.extend(colors.flatten())
        } else {
            out.extend(colors.flat_map(|[red, green, blue, _]| [red, green, blue]))
        }
    }
}
