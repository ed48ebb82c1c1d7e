//! Where an image lies on the board. It is never stretched.

use kurbo::{Point, Rect, Size, Vec2};

use super::Source;
use crate::tiling::Window;

/// Where a photograph is taken to have its subject, in shares of its width and height.
const SUBJECT: Point = Point::new(0.5, 0.38);

/// What the page asks of the frame: the cells that show the image.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Framing {
    /// Its width over its height; `None` for the image's own.
    pub aspect: Option<f64>,
    /// The part that no text will cover, in shares of its width and height.
    pub free: Rect,
}

impl Framing {
    /// The image in its own proportions, with no text on it.
    pub(crate) const OWN: Self = Self { aspect: None, free: Rect::new(0.0, 0.0, 1.0, 1.0) };

    pub(super) fn aspect_for(self, source: &Source) -> f64 {
        self.aspect.unwrap_or(source.aspect())
    }

    /// Where a photograph's subject should lie, in shares of the frame.
    pub(super) fn subject(self) -> Point {
        self.free.origin()
            + Vec2::new(SUBJECT.x * self.free.width(), SUBJECT.y * self.free.height())
    }

    /// The part of `source` that `frame` shows, in pixels. A photograph fills the frame and is cut
    /// to it. What has a ground stays whole within the free part, and its ground fills the rest.
    pub(super) fn shown_part(self, source: &Source, frame: Window) -> Rect {
        let (image, frame) = (source.size(), frame.rect().size());
        let pixels_a_cell = |room: Size| [image.width / room.width, image.height / room.height];
        if !source.has_ground {
            let [across, down] = pixels_a_cell(frame);
            let size = frame * across.min(down);
            let (cut, place) = ((image - size).max(Size::ZERO), self.subject());
            let left = (SUBJECT.x * image.width - place.x * size.width).clamp(0.0, cut.width);
            let top = (SUBJECT.y * image.height - place.y * size.height).clamp(0.0, cut.height);
            return Rect::from_origin_size((left, top), size);
        }
        let free = Size::new(self.free.width() * frame.width, self.free.height() * frame.height);
        let [across, down] = pixels_a_cell(free);
        let (size, middle) = (frame * across.max(down), self.free.center());
        let before = Vec2::new(middle.x * size.width, middle.y * size.height);
        Rect::from_origin_size(image.to_rect().center() - before, size)
    }
}

/// The cells of a frame of that `aspect`, with `longer_side` of them along its longer side.
pub(super) fn frame(aspect: f64, longer_side: u32) -> Window {
    let shorter = ((f64::from(longer_side) / aspect.max(1.0 / aspect)).round() as u32).max(1);
    if aspect > 1.0 {
        Window::whole(shorter, longer_side)
    } else {
        Window::whole(longer_side, shorter)
    }
}
