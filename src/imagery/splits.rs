//! Chooses the Ls that split: again and again the one whose parts bring the picture nearest to the
//! image, until there are enough.

use std::collections::BinaryHeap;

use kurbo::Point;

use super::Source;
use super::framing::frame;
use super::pyramid::Pyramid;
use crate::error::{Error, Result};
use crate::limits;
use crate::tiling::{BigPiece, Board, SplitRule, Window};
use crate::words::grouped;

/// A frame of n cells has `PIECES_FACTOR * n^PIECES_POWER` pieces by default. A poster is seen from
/// farther away than a screen, so its pieces may be larger.
const PIECES_FACTOR: f64 = 6.2;
const PIECES_POWER: f64 = 0.62;
/// The cells count as no more than these.
const MOST_COUNTED_CELLS: u64 = 1 << 18;
/// A board suits up to this many times its usual number of pieces.
const CROWDING: f64 = 1.5;
/// The least k that is chosen. On a smaller board, the defect would be a blot.
const LEAST_K: u32 = 7;
/// A letter or two take this k. From each of these numbers of letters on, it is one more.
const LETTERING_K: u32 = 8;
const MANY_LETTERS: [usize; 2] = [4, 16];
/// Flat areas look best with this many arms across the frame, if that takes no more than the second
/// share of the pieces.
const ARMS_ACROSS: u32 = 16;
const FLAT_SHARE: f64 = 0.1;
/// An L whose samples have a lower mean squared error is flat, and gains nothing by splitting.
const FLAT_ERROR: f32 = 1.0;
/// A split is worth the error that it removes. Of the error that it leaves, all but this share counts
/// too, since further splits can remove that.
const LASTING_SHARE: f32 = 0.85;
/// How far a photograph's subject is taken to reach, in shares of the frame. Its error counts this many
/// times more.
const SUBJECT_RADIUS: f64 = 0.27;
const SUBJECT_GAIN: f64 = 3.0;

#[derive(Debug, Clone)]
pub(crate) struct Detail {
    /// All Ls split, down to pieces of three cells.
    pub is_uniform: bool,
    /// The most pieces in the frame; `None` leaves that to its size.
    pub most_pieces: Option<u32>,
    /// That number must hold. Any other gives way to `required`.
    pub is_most_typed: bool,
    /// The Ls that split whatever the image.
    pub required: Option<SplitRule>,
}

/// How soon an L splits, from the last to the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Detail,
    TooLarge { order: u32 },
    Required { order: u32 },
}

impl Detail {
    /// Pieces of one size can only be fewer on a smaller frame.
    pub(super) fn most_cells_across(&self, aspect: f64) -> u32 {
        let Some(most) = self.most_pieces.filter(|_| self.is_uniform) else {
            return u32::MAX;
        };
        // Pieces may reach one cell past the last row and the last column.
        let fits = |&side: &u32| {
            let Window { rows, cols, .. } = frame(aspect, side);
            u64::from(rows + 1) * u64::from(cols + 1) <= 3 * u64::from(most)
        };
        (1..).take_while(fits).last().unwrap_or(1)
    }

    /// The k for a frame of that `aspect`, on a page with room for `2^order` cells across.
    pub(super) fn suitable_k(&self, source: &Source, aspect: f64, order: u32) -> u32 {
        let suits =
            |most: u32, k: u32| usual_count(frame(aspect, 1 << k)) * CROWDING >= most.into();
        match (self.most_pieces, &source.lettering) {
            (Some(_), _) if self.is_uniform => {
                frame(aspect, self.most_cells_across(aspect)).order()
            }
            (Some(most), _) => (LEAST_K..limits::IMAGE_ORDER)
                .find(|&k| suits(most, k))
                .unwrap_or(limits::IMAGE_ORDER),
            (None, Some(text)) => {
                let more =
                    MANY_LETTERS.iter().filter(|&&many| text.chars().count() >= many).count();
                (LETTERING_K + more as u32).min(order + 1).max(LEAST_K)
            }
            // Finer cells would only trace the image's pixels.
            (None, _) => order.min(source.size().max_side().log2().ceil() as u32).max(LEAST_K),
        }
    }

    /// The Ls that split, in the order in which they do.
    pub(super) fn splits(
        &self,
        source: &Source,
        board: Board,
        pyramid: &Pyramid,
    ) -> Result<Vec<BigPiece>> {
        let frame = pyramid.frame;
        // The edges of lettering split all the way by default.
        let usual = if source.lettering.is_some() {
            limits::CAPPED_PIECES
        } else {
            usual_count(frame) as u64
        };
        let most = self.most_pieces.map_or(usual, u64::from);
        let largest = largest_order(frame, most);
        let is_in_frame = |piece: &BigPiece| piece.touches(frame);

        // The heap has errors as their bits, which sort as they do, and places in `pieces`.
        let (mut pieces, mut heap, mut splits) = (Vec::new(), BinaryHeap::new(), Vec::new());
        let mut fresh: Vec<BigPiece> = board.nested_pieces().filter(is_in_frame).collect();
        let mut count = fresh.len() as u64;
        loop {
            self.check(count)?;
            for piece in fresh {
                let urgency = self.urgency(piece, board, pyramid, largest);
                heap.extend(
                    urgency.map(|(urgency, error)| (urgency, error.to_bits(), pieces.len())),
                );
                pieces.push(piece);
            }
            let Some((urgency, _, index)) = heap.pop() else { return Ok(splits) };
            fresh = pieces[index].split(board).into_iter().filter(is_in_frame).collect();
            count += fresh.len() as u64 - 1;
            if count > most && !matches!(urgency, Urgency::Required { .. }) {
                return Ok(splits);
            }
            splits.push(pieces[index]);
        }
    }

    /// With the error that counts; `None` if it stays whole. Ls over the order `largest` look coarse.
    fn urgency(
        &self,
        piece: BigPiece,
        board: Board,
        pyramid: &Pyramid,
        largest: u32,
    ) -> Option<(Urgency, f32)> {
        let (order, squares) = (piece.order, piece.coarse.cells());
        if order == 0 {
            return None;
        }
        let patch = pyramid.patch(squares, order);
        let error_of = |part: BigPiece| pyramid.patch(part.coarse.cells(), part.order).error;
        let left: f32 = piece.split(board).into_iter().map(error_of).sum();
        let gain = (patch.error - LASTING_SHARE * left).max(0.0);
        let error = prominence(piece, pyramid) * gain;
        let is_required =
            self.is_uniform || self.required.as_ref().is_some_and(|rule| rule.splits(board, piece));
        let urgency = if is_required {
            Urgency::Required { order }
        } else if order > largest {
            Urgency::TooLarge { order }
        } else if order <= pyramid.finest || error < FLAT_ERROR * patch.weight {
            return None;
        } else {
            Urgency::Detail
        };
        Some((urgency, error))
    }

    /// Refuses a `count` of pieces that the board or other options require, if it is too many.
    fn check(&self, count: u64) -> Result<()> {
        if let Some(most) =
            self.most_pieces.filter(|&most| self.is_most_typed && count > most.into())
        {
            return Err(Error::invalid(format!(
                "‹max-pieces› is {most}, and it takes more Ls to go around the defect and to follow any ‹graded› or ‹max-arm›; give a larger ‹+max-pieces›"
            )));
        }
        if count > limits::CAPPED_PIECES {
            return Err(Error::limit(format!(
                "the image would have over {} pieces; give a smaller ‹+k›, a larger ‹+max-arm›, or their number as ‹+max-pieces›",
                grouped(limits::CAPPED_PIECES)
            )));
        }
        Ok(())
    }
}

/// The factor by which the error of an L counts. Hard edges and textures would otherwise take the
/// pieces that a face needs, and a subject is most often near the middle.
fn prominence(piece: BigPiece, pyramid: &Pyramid) -> f32 {
    // A logo and letters need even edges.
    let Pyramid { frame, subject: Some(subject), .. } = *pyramid else { return 1.0 };
    let place = piece.square().rect().center();
    let place = Point::new(place.x / f64::from(frame.cols), place.y / f64::from(frame.rows));
    (1.0 + SUBJECT_GAIN * (-place.distance_squared(subject) / SUBJECT_RADIUS.powi(2)).exp()) as f32
}

fn usual_count(frame: Window) -> f64 {
    PIECES_FACTOR * (frame.area().min(MOST_COUNTED_CELLS) as f64).powf(PIECES_POWER)
}

/// `frame`, grown until it leaves no sliver of the largest Ls. Its longer side is a power of two.
pub(super) fn in_whole_arms(frame: Window) -> Window {
    let arm = (frame.longer_side() / ARMS_ACROSS).max(1);
    Window::whole(frame.rows.next_multiple_of(arm), frame.cols.next_multiple_of(arm))
}

/// The order of the largest Ls, in a frame that has up to `most` pieces.
fn largest_order(frame: Window, most: u64) -> u32 {
    let usual = (frame.longer_side() / ARMS_ACROSS).max(1).ilog2();
    let is_cheap =
        |&order: &u32| frame.blocks(order).area() as f64 / 3.0 <= FLAT_SHARE * most as f64;
    (usual..limits::K).find(is_cheap).unwrap_or(limits::K)
}
