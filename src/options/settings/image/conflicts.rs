//! Options that cannot hold beside an image or lettering, and the defaults that those change.

use crate::coloring::Color;
use crate::limits;
use crate::note::{Note, NoteKind};
use crate::options::settings::conflicts::Conflict;
use crate::options::settings::{Occasion, Showing, is_line_art, is_on};
use crate::options::{Options, OutlineShape};
use crate::styles::Style;
use crate::words::grouped;

const SHOWS_IMAGE: &str = "the pieces show an image";
/// A paper turns on its side for an image that is wider than this, over its height.
const WIDE_IMAGE: f64 = 1.15;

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
            conflicts.push(Conflict::new("scheme", None, SHOWS_IMAGE).refusing(format!(
                "‹{key}› gives the pieces their colors, and so would ‹scheme›; leave out ‹-scheme›, and choose colors with ‹+palette›"
            )));
        }
        if is_line_art(self)
            && (self.has_pieces_of_one_size()
                || occasion.board.is_some_and(|board| board.k.is_none()))
        {
            conflicts.push(Conflict::new("style", Some("halftone"), "all pieces have one size").refusing(format!(
                "line art shows ‹{key}› by the sizes of its pieces, and here all have one size; use ‹+style=halftone›"
            )));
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

    /// Without what a template has for the colors and the sizes of its own pattern, and with the
    /// defaults of an image.
    pub(in crate::options::settings) fn with_image_defaults(
        mut self,
        notes: &mut Vec<Note>,
    ) -> Self {
        if !self.has_image() {
            return self;
        }
        // A list of colors is made for its scheme. One in a user's template that has none is their own.
        let is_for_pattern = self.builtin_template().is_some() || self.scheme.is_some();
        let has_own_colors = self.image_file().is_some() && self.style != Some(Style::Halftone);
        let loses_palette = is_for_pattern
            && has_own_colors
            && !self.is_typed("exact-colors")
            && !self.is_typed("palette")
            && !self.palette_or_default().is_gray();
        if loses_palette && self.palette.is_some() && !is_line_art(&self) {
            let message =
                "the image keeps its own colors; to map its tones onto others, give ‹+palette›";
            notes.push(Note::new(NoteKind::GaveWay, message).about("palette"));
        }
        let of_pattern = [
            ("palette", loses_palette),
            ("exact-colors", loses_palette),
            ("scheme", true),
            ("legend", true),
            ("graded", self.reach().is_some()),
            ("caption", self.has_stock_caption()),
            ("border", self.style == Some(Style::Halftone)),
        ];
        for (key, gives_way) in of_pattern {
            if gives_way && !self.is_typed(key) {
                self = self.without(key);
            }
        }
        let is_wide = self.source().is_some_and(|source| source.aspect() > WIDE_IMAGE);
        if is_wide && self.may_turn_paper() {
            let message = "the image is wide, so the paper lies on its side; ‹+landscape=false› keeps it upright";
            notes.push(Note::new(NoteKind::GaveWay, message).about("landscape"));
            self = self.choosing("landscape", true);
        }
        if self.style.is_none() && self.border.is_none() && !is_on(self.exact_colors) {
            self = self.choosing("style", Style::Relief);
        }
        self
    }

    /// The one ink of a halftone on that `paper`; `None` in any other style.
    pub(crate) fn halftone_ink(&self, paper: Color) -> Option<Color> {
        let plain = if paper.is_dark() { Color::WHITE } else { Color::BLACK };
        let colors = self.palette.iter().flat_map(|palette| palette.colors()).copied();
        let strongest = colors.max_by(|a, b| a.contrast_on(paper).total_cmp(&b.contrast_on(paper)));
        (self.style == Some(Style::Halftone)).then(|| strongest.unwrap_or(plain))
    }
}
