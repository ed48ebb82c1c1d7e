//! A scene as rows of pixels, from whichever rasterizer suits it.

use std::ops::Range;

use super::bands::Bands;
use super::indexed::{BYTE_COLORS, IndexedRaster, IndexedRows};
use super::key::Key;
use super::memory::RasterMemory;
use super::pixels::Rgba;
use super::smooth::{SmoothRaster, SmoothRows};
use crate::control::Control;
use crate::error::Result;
use crate::scene::Scene;

enum Rasterizer<'a> {
    Indexed(IndexedRaster<'a>),
    Smooth(SmoothRaster<'a>),
}

pub(crate) struct Raster<'a> {
    pub width: usize,
    pub height: usize,
    rasterizer: Rasterizer<'a>,
}

impl<'a> Raster<'a> {
    /// Takes the indexed rasterizer where it can, since that is far quicker and gives smaller files.
    pub(crate) fn new(scene: &'a Scene, control: &Control) -> Result<Self> {
        Self::with_memory(scene, control, None)
    }

    /// With a `memory` of earlier pictures, it uses no other thread.
    pub(crate) fn with_memory(
        scene: &'a Scene,
        control: &Control,
        memory: Option<&mut RasterMemory>,
    ) -> Result<Self> {
        let rasterizer = if scene.items.iter().all(IndexedRaster::can_draw) {
            Rasterizer::Indexed(IndexedRaster::new(scene, control, memory)?)
        } else {
            Rasterizer::Smooth(SmoothRaster::new(scene, memory))
        };
        let (width, height) = scene.pixels();
        Ok(Self { width: width as usize, height: height as usize, rasterizer })
    }

    /// The raster as indexes of one byte each, if it can be had that way.
    pub(crate) fn as_indexed(&self) -> Option<&IndexedRaster<'a>> {
        match &self.rasterizer {
            Rasterizer::Indexed(raster) if raster.table.colors().len() <= BYTE_COLORS => {
                Some(raster)
            }
            _ => None,
        }
    }

    pub(crate) fn bands(&self) -> Bands {
        match &self.rasterizer {
            Rasterizer::Indexed(raster) => raster.bands,
            Rasterizer::Smooth(raster) => raster.bands,
        }
    }

    /// Whether some pixels may be less than opaque.
    pub(crate) fn has_alpha(&self) -> bool {
        match &self.rasterizer {
            Rasterizer::Indexed(raster) => raster.table.has_alpha(),
            Rasterizer::Smooth(raster) => raster.has_alpha(),
        }
    }

    /// A source of rows for one thread.
    pub(crate) fn color_rows(&self) -> ColorRows<'_> {
        match &self.rasterizer {
            Rasterizer::Indexed(raster) => ColorRows::Indexed {
                rows: Box::new(raster.rows()),
                colors: raster.table.colors(),
                row: Vec::new(),
            },
            Rasterizer::Smooth(raster) => ColorRows::Smooth(Box::new(raster.rows())),
        }
    }
}

pub(crate) enum ColorRows<'a> {
    Indexed { rows: Box<IndexedRows<'a, u16>>, colors: &'a [Rgba], row: Vec<Rgba> },
    Smooth(Box<SmoothRows<'a>>),
}

impl ColorRows<'_> {
    /// Calls `emit` with each run of equal rows among `ys`: the row, and how many there are.
    pub(crate) fn draw(&mut self, ys: Range<usize>, mut emit: impl FnMut(&[Rgba], usize)) {
        match self {
            Self::Indexed { rows, colors, row } => rows.draw(ys, |indexes, count| {
                row.clear();
                row.extend(indexes.iter().map(|&index| colors[usize::from(index)]));
                emit(row, count);
            }),
            Self::Smooth(rows) => rows.draw(ys, emit),
        }
    }

    /// Appends to `key` all that the rows `ys` depend on. Returns `false` if they are not worth keeping.
    pub(crate) fn describe(&mut self, ys: Range<usize>, key: &mut Key) -> bool {
        key.add(std::mem::discriminant(self));
        match self {
            Self::Indexed { rows, colors, .. } => {
                key.add(colors.as_flattened());
                rows.describe(ys, key)
            }
            Self::Smooth(rows) => rows.describe(ys, key),
        }
    }
}
