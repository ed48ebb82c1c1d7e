//! The defaults that an image or lettering changes.

use crate::coloring::Color;
use crate::error::Errors;
use crate::note::{Note, NoteKind};
use crate::options::settings::{PageText, is_on};
use crate::options::{DefectMark, Options, TextAt};
use crate::styles::Style;

/// A paper turns on its side for an image that is wider than this, over its height.
const WIDE_IMAGE: f64 = 1.15;
/// A page that shows less than this share of a photograph may well lose a part of its subject.
const LEAST_SHOWN_SHARE: f64 = 0.5;

impl Options {
    pub(in crate::options::settings) fn with_image_defaults(self, notes: &mut Vec<Note>) -> Self {
        if !self.has_image() {
            return self;
        }
        let options = self
            .without_pattern(notes)
            .with_turned_paper(notes)
            .with_look_for_image()
            .with_text_over_calm();
        notes.extend(options.note_on_cutting());
        options
    }

    /// Without what a template has for its own pattern. Each built-in one has a pattern, and so has
    /// any that names a scheme. All other templates mean what they say of an image.
    fn without_pattern(mut self, notes: &mut Vec<Note>) -> Self {
        if self.builtin_template().is_none() && self.scheme.is_none() {
            return self;
        }
        let is_toned = self.tone_ink(Color::WHITE).is_some();
        let keeps_own_colors = self.image_file().is_some()
            && !is_toned
            && !self.is_typed("exact-colors")
            && !self.is_typed("palette")
            && !self.palette_or_default().is_gray();
        if keeps_own_colors && self.palette.is_some() {
            let message =
                "the image keeps its own colors; to map its tones onto others, give ‹+palette›";
            notes.push(Note::new(NoteKind::GaveWay, message).about("palette"));
        }
        let of_pattern = [
            ("palette", keeps_own_colors),
            ("exact-colors", keeps_own_colors),
            ("scheme", true),
            ("legend", true),
            ("graded", self.reach().is_some()),
            ("caption", self.has_stock_caption()),
            ("border", is_toned),
        ];
        for (key, gives_way) in of_pattern {
            if gives_way && !self.is_typed(key) {
                self = self.without(key);
            }
        }
        self
    }

    fn with_turned_paper(self, notes: &mut Vec<Note>) -> Self {
        if !self.may_turn_paper()
            || self.source().is_none_or(|source| source.aspect() <= WIDE_IMAGE)
        {
            return self;
        }
        let message = "the picture is wide, so the paper lies on its side; ‹+landscape=false› keeps it upright";
        notes.push(Note::new(NoteKind::GaveWay, message).about("landscape"));
        self.choosing("landscape", true)
    }

    fn with_look_for_image(mut self) -> Self {
        if self.style.is_none() && self.border.is_none() && !is_on(self.exact_colors) {
            self = self.choosing("style", Style::Relief);
        }
        // With no piece around it, a defect would be a speck of dirt.
        let is_alone = self.background.is_some_and(Color::is_transparent)
            && self.source().is_some_and(|source| source.is_cut_out());
        if is_alone && self.defect_mark.is_none() && self.defect_color.is_none() {
            self = self.choosing("defect-mark", DefectMark::Empty);
        }
        self
    }

    /// Text that lies on a photograph moves up into an empty sky.
    fn with_text_over_calm(self) -> Self {
        let photograph = self.source().filter(|source| !source.has_ground);
        let upright = self.framing().aspect.filter(|&aspect| aspect <= 1.0);
        let is_free = self.text_at.is_none() && self.has_words();
        match photograph.zip(upright) {
            Some((photograph, aspect)) if is_free && photograph.is_calm_at_top(aspect) => {
                // The text's errors are reported when the page is settled.
                let text = PageText::new(&self, &mut Errors::default());
                let corner =
                    if text.is_right_to_left() { TextAt::TopRight } else { TextAt::TopLeft };
                self.choosing("text-at", corner)
            }
            _ => self,
        }
    }

    fn note_on_cutting(&self) -> Option<Note> {
        let photograph = self.source().filter(|source| !source.has_ground)?;
        let ratio = self.framing().aspect? / photograph.aspect();
        let shown = Some(ratio.min(1.0 / ratio)).filter(|&shown| shown < LEAST_SHOWN_SHARE)?;
        let message = format!(
            "this ‹layout› fills the page, and so shows only {:.0}% of the image; ‹+layout=poster› shows all of it",
            100.0 * shown
        );
        Some(Note::new(NoteKind::Advice, message).about("layout"))
    }
}
