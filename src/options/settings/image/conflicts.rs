//! Options that cannot hold beside an image or lettering.

use crate::limits;
use crate::options::settings::conflicts::Conflict;
use crate::options::settings::{Occasion, Showing, is_on};
use crate::options::{Options, OutlineShape};
use crate::words::grouped;

impl Options {
    /// The option that makes the pieces show an image.
    fn image_key(&self) -> &'static str {
        if self.image_file().is_some() { "image" } else { "lettering" }
    }

    pub(in crate::options::settings) fn conflicts_with_image(
        &self,
        occasion: Occasion,
    ) -> Vec<Conflict> {
        if !self.has_image() {
            return Vec::new();
        }
        let key = self.image_key();
        let mut conflicts = Vec::new();
        if self.image_file().is_some() && self.lettering_text().is_some() {
            let weaker = if self.is_typed("lettering") { "image" } else { "lettering" };
            conflicts.push(Conflict::new(weaker, None, "the pieces show only one thing").refusing(
                "‹image› and ‹lettering› both say what the pieces show; keep one, and give any words as ‹+title›",
            ));
        }
        if matches!(occasion.showing, Showing::Steps { .. }) {
            conflicts.push(Conflict::new(key, None, "the proof has its own colors").refusing(format!(
                "`steps` shows the proof in its own colors, so it takes no ‹{key}›; to see the picture emerge, use `animate` with ‹+path=refine›"
            )));
        }
        if self.scheme.is_some() && self.is_typed("scheme") {
            conflicts.push(Conflict::new("scheme", None, "the pieces show an image").refusing(format!(
                "‹{key}› gives the pieces their colors, and so would ‹scheme›; leave out ‹-scheme›, and choose colors with ‹+palette›"
            )));
        }
        if is_on(self.exact_colors) && self.palette.is_none() && self.image_file().is_some() {
            conflicts.push(Conflict::new("exact-colors", None, "no inks are named").refusing(
                "‹exact-colors› gives each piece of the image one of your inks, and none is named; give them as in ‹+palette=navy,ivory›",
            ));
        }
        let has_big_ls =
            occasion.board.is_none_or(|board| board.k.is_some()) && !self.has_pieces_of_one_size();
        if has_big_ls && self.outline_shape == Some(OutlineShape::Square) {
            conflicts.push(Conflict::new("outline-shape", None, "squares would cut big Ls").refusing(format!(
                "the squares of ‹outline-shape=square› would cut the big Ls of ‹{key}›; leave out ‹-outline-shape›, and the outlines go around Ls"
            )));
        }
        let Some(board) = occasion.board.filter(|board| board.k.is_none()) else {
            return conflicts;
        };
        let pieces = board.extent.area() / 3;
        if pieces > limits::CAPPED_PIECES {
            conflicts.push(Conflict::new(key, None, "the board has too many pieces").refusing(format!(
                "‹{key}› colors up to {} pieces, and this board has room for {}; choose a smaller one",
                grouped(limits::CAPPED_PIECES),
                grouped(pieces)
            )));
        }
        if self.max_pieces.is_some() {
            conflicts.push(Conflict::new("max-pieces", None, "this board's pieces are fixed").refusing(
                "‹max-pieces› needs the recursion, and this board's pieces are fixed; leave it out, or leave out the board",
            ));
        }
        conflicts
    }
}
