//! What the page and its text ask of an image's frame.

use kurbo::Rect;

use crate::imagery::Framing;
use crate::options::{Layout, Options};

/// Text that lies on the art leaves it this share of the page's longer side, and the art keeps the
/// second share of that from its edges.
const FREE_SHARE: f64 = 0.52;
const FREE_MARGIN: f64 = 0.04;

impl Options {
    /// Whether the page is a sheet of paper that nothing keeps upright.
    pub(super) fn may_turn_paper(&self) -> bool {
        self.landscape.is_none()
            && self.provenance.panels.is_none()
            && self.paper.is_some_and(|paper| paper.is_named_sheet())
            && (matches!(self.layout, None | Some(Layout::Figure | Layout::Centered))
                || !self.has_words())
    }

    /// Whether the page has text or a logo.
    pub(super) fn has_words(&self) -> bool {
        self.has_text() || self.is_given("logo")
    }

    /// A panel has its image in its own proportions.
    pub(super) fn framing(&self) -> Framing {
        let Some(paper) = self.paper_aspect().filter(|_| self.provenance.panels.is_none()) else {
            return Framing::OWN;
        };
        let has_text = self.has_words();
        if self.layout.is_some_and(Layout::covers_page) {
            let free = if has_text { self.free_of_text(paper) } else { Framing::OWN.free };
            let free = free.inflate(-FREE_MARGIN * free.width(), -FREE_MARGIN * free.height());
            return Framing { aspect: Some(paper), free };
        }
        // Lettering has no proportions to keep, and a poster's text leaves room for a square.
        let is_square = has_text && self.layout.is_some_and(|layout| layout != Layout::Figure);
        let aspect = if has_text { is_square.then_some(1.0) } else { Some(paper) };
        Framing { aspect: aspect.filter(|_| self.lettering_text().is_some()), ..Framing::OWN }
    }

    /// The end of a page of that `aspect` that is away from the text on it.
    fn free_of_text(&self, aspect: f64) -> Rect {
        let (across, down) = self.text_at_or_default().shares();
        let away = |text: f64| if text > 0.5 { (0.0, FREE_SHARE) } else { (1.0 - FREE_SHARE, 1.0) };
        if down == 0.5 || (across != 0.5 && aspect > 1.0) {
            let (left, right) = away(across);
            Rect::new(left, 0.0, right, 1.0)
        } else {
            let (top, bottom) = away(down);
            Rect::new(0.0, top, 1.0, bottom)
        }
    }
}
