//! Keys that tell whether two parts of pictures are equal, so that one can serve for both.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foldhash::HashMap;
use kurbo::{BezPath, Point};

use super::segments::{Segment, segments};
use crate::scene::{Ink, Motif, Paint, Pen, Text};

/// All that something depends on, as bytes. It is no digest, so only equal things have equal keys.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(Vec<u8>);

/// Collects what a value would have hashed, which tells it from all others of its type.
struct Collector<'a>(&'a mut Vec<u8>);

impl Hasher for Collector<'_> {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        unreachable!("values only write to a hasher")
    }
}

impl Key {
    pub(super) fn of_motif(motif: &Motif) -> Self {
        let mut key = Self::default();
        for (path, ink) in &motif.parts {
            key.add_path(path);
            key.add(std::mem::discriminant(ink));
            match *ink {
                Ink::Fill(shade) => key.add(shade as u8),
                Ink::Plain(color) => key.add(color),
                Ink::Stroke(pen) => key.add_pen(Some(pen)),
            }
        }
        key
    }

    pub(super) fn of_shape(path: &BezPath, paint: Paint) -> Self {
        let mut key = Self::default();
        key.add_path(path);
        key.add((paint.fill, paint.is_even_odd, paint.opacity.to_bits()));
        key.add_pen(paint.stroke);
        key
    }

    /// It holds as long as the text's fonts stay loaded.
    pub(super) fn of_text(text: &Text) -> Self {
        let mut key = Self::default();
        key.add((text.color, text.size.to_bits(), text.line.glyphs.len()));
        key.add_point(text.start());
        for glyph in &text.line.glyphs {
            key.add((Arc::as_ptr(&glyph.face), glyph.id, glyph.scale.to_bits()));
            key.add_point(glyph.at);
        }
        key.add_path(&text.rules().unwrap_or_default());
        key
    }

    /// Empties it, but keeps its memory.
    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub(crate) fn add(&mut self, value: impl Hash) {
        value.hash(&mut Collector(&mut self.0));
    }

    #[inline]
    pub(super) fn add_point(&mut self, point: Point) {
        self.add((point.x.to_bits(), point.y.to_bits()));
    }

    fn add_pen(&mut self, pen: Option<Pen>) {
        self.add(pen.map(|pen| (pen.color, pen.width.to_bits())));
    }

    fn add_path(&mut self, path: &BezPath) {
        self.add_rounded_path(path, f64::to_bits);
    }

    /// Paths count as equal if `round` gives the same for all their coordinates.
    pub(super) fn add_rounded_path<T: Hash>(&mut self, path: &BezPath, round: impl Fn(f64) -> T) {
        self.add(path.elements().len());
        for segment in segments(path) {
            self.add(std::mem::discriminant(&segment));
            let points: &[Point] = match segment {
                Segment::Move(to) | Segment::Line(to) => &[to],
                Segment::Cubic(first, second, to) => &[first, second, to],
                Segment::Close => &[],
            };
            points.iter().for_each(|point| self.add((round(point.x), round(point.y))));
        }
    }
}

/// What has been worked out for some keys. When it is full it starts afresh.
pub(crate) struct KeyCache<V> {
    values: HashMap<Key, V>,
    bytes: usize,
    most_bytes: usize,
}

impl<V> KeyCache<V> {
    pub(crate) fn new(most_bytes: usize) -> Self {
        Self { values: HashMap::default(), bytes: 0, most_bytes }
    }

    pub(crate) fn get(&self, key: &Key) -> Option<&V> {
        self.values.get(key)
    }

    /// Keeps a `value` that takes about that many `bytes`.
    pub(crate) fn insert(&mut self, key: Key, value: V, bytes: usize) {
        if self.bytes > self.most_bytes {
            self.values.clear();
            self.bytes = 0;
        }
        self.bytes += key.0.len() + bytes;
        self.values.insert(key, value);
    }
}
