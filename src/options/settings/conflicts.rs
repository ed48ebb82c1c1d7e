//! Options that cannot hold: on this board, in this job, or beside another option.

use super::fit::{Occasion, Showing};
use super::{is_line_art, is_on, scheme};
use crate::coloring::Scheme;
use crate::error::Error;
use crate::note::{Note, NoteKind};
use crate::options::template::is_builtin_line;
use crate::options::{Labels, Layout, Length, Options, OutlineShape, Outlines, Paper};
use crate::styles::Style;
use crate::tiling::{BoardSummary, Tiles};

const NO_RECURSION: &str = "this board has no recursion";
const TWO_INKS: &str = "the palette has two colors";
const ORDINARY_PROOF: &str = "the proof places pieces of three cells";
/// It is true of every tiling, and the captions of the built-in templates are not.
const GENERAL_CAPTION: &str = "Every piece is the same L of three cells, turned one of four ways.";
/// Only `plain` keeps neighbors apart in exact colors, and it may take this many.
const PLAIN_COLORS: usize = 4;

/// They mean nothing on a screen.
const PRINT_KEYS: [&str; 4] = ["cmyk", "bleed", "crop-marks", "split-onto"];

/// An option whose value cannot stay.
pub(crate) struct Conflict {
    pub key: &'static str,
    /// The nearest value that can; `None` to leave the option out.
    pub substitute: Option<&'static str>,
    /// Why it gives way, as the first half of a sentence.
    reason: &'static str,
    /// The error for a typed value; `None` if a later stage judges that.
    pub(super) refusal: Option<Error>,
}

impl Conflict {
    pub(super) fn new(
        key: &'static str,
        substitute: Option<&'static str>,
        reason: &'static str,
    ) -> Self {
        Self { key, substitute, reason, refusal: None }
    }

    pub(super) fn refusing(self, message: impl Into<String>) -> Self {
        Self { refusal: Some(Error::invalid(message)), ..self }
    }

    /// Says that the picture has the substitute.
    pub(crate) fn note(&self) -> Note {
        let Self { key, substitute, reason, .. } = self;
        let change = match substitute {
            Some(GENERAL_CAPTION) => "with another ‹caption›".to_owned(),
            Some(value) => format!("with ‹{key}={value}›"),
            None => format!("without ‹{key}›"),
        };
        Note::new(NoteKind::GaveWay, format!("{reason}, so it is drawn {change}")).about(key)
    }
}

pub(crate) fn no_recursion(what: &str, remedy: &str) -> Error {
    Error::invalid(format!(
        "{what} needs the recursion, and this is not the divide-and-conquer tiling; {remedy}"
    ))
}

impl Options {
    /// All conflicts. Settling one may end those after it.
    pub(super) fn conflicts(&self, occasion: Occasion) -> Vec<Conflict> {
        let mut conflicts = self.conflicts_with_event();
        if occasion.showing == Showing::HeatMap {
            conflicts.extend(self.conflicts_with_counts());
        }
        conflicts.extend(self.conflicts_with_image(occasion));
        conflicts.extend(self.conflicts_with_screen());
        conflicts
            .extend(occasion.board.into_iter().flat_map(|board| self.conflicts_with_board(board)));
        conflicts.extend(self.conflicts_with_job(occasion.showing));
        conflicts.extend(self.conflicts_with_each_other());
        conflicts
    }

    pub(super) fn has_stock_caption(&self) -> bool {
        self.caption.as_deref().is_some_and(|caption| is_builtin_line("caption", caption))
    }

    /// What explains the tiling makes way for what announces an event.
    fn conflicts_with_event(&self) -> Vec<Conflict> {
        let has_text =
            |key| self.get(key).ok().flatten().is_some_and(|text| !text.trim().is_empty());
        let is_event = ["date", "place", "section"].into_iter().any(has_text);
        let stock = [("caption", self.has_stock_caption()), ("facts", is_on(self.facts))];
        let stock = stock.into_iter().filter(|&(_, is_there)| is_event && is_there);
        stock.map(|(key, _)| Conflict::new(key, None, "the page announces an event")).collect()
    }

    /// In a heat map, the counts alone decide the colors.
    fn conflicts_with_counts(&self) -> Vec<Conflict> {
        let keys = ["scheme", "exact-colors", "touch", "highlight", "level", "image", "lettering"];
        let given = keys.into_iter().filter(|key| self.is_given(key));
        let in_one_ink =
            (is_line_art(self) || self.style == Some(Style::Halftone)).then_some("style");
        let caption = self.has_stock_caption().then_some("caption");
        let conflict = |key| {
            Conflict::new(key, None, "a heat map shows counts").refusing(format!(
                "a heat map colors each cell by its count, so this ‹{key}› does not go with it; leave it out, and choose the colors with ‹+palette›"
            ))
        };
        given.chain(in_one_ink).chain(caption).map(conflict).collect()
    }

    /// What a template has for print makes way on a screen's page.
    fn conflicts_with_screen(&self) -> Vec<Conflict> {
        let is_typed = self.is_typed("paper");
        // A template that gives its own page in pixels may mean it for print.
        let is_screen = |paper: Paper| match is_typed {
            true => paper.is_in_pixels() && !self.is_typed("dpi"),
            false => paper.is_common_screen() && self.dpi.is_none(),
        };
        if self.is_pinned() || !self.paper.is_some_and(is_screen) {
            return Vec::new();
        }
        let lengths = [
            ("margin", self.margin),
            ("font-size", self.font_size),
            ("title-size", self.title_size),
            ("logo-size", self.logo_size),
        ];
        let physical =
            lengths.into_iter().filter(|(_, length)| length.is_some_and(Length::is_physical));
        let of_other_page = physical.map(|(key, _)| key).chain(["gray", "dpi", "landscape"]);
        let keys = PRINT_KEYS.into_iter().chain(of_other_page.filter(|_| is_typed));
        let given = keys.filter(|key| self.is_given(key));
        given.map(|key| Conflict::new(key, None, "the page is a screen's")).collect()
    }

    fn conflicts_with_board(&self, board: BoardSummary) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        if let Err(error) = self.origin().crop(self.crop, board.extent) {
            let conflict = Conflict::new("crop", None, "the window does not lie on this board");
            conflicts.push(Conflict { refusal: Some(error), ..conflict });
        }
        if self.has_stock_caption() && (board.k.is_none() || board.is_chair) {
            conflicts.push(match board.tiles {
                Tiles::L if board.is_chair => {
                    Conflict::new("caption", Some(GENERAL_CAPTION), "a chair has no defect")
                }
                Tiles::L => Conflict::new("caption", Some(GENERAL_CAPTION), NO_RECURSION),
                _ => Conflict::new("caption", None, "the board has other tiles than the L"),
            });
        }
        let Some(k) = board.k else {
            conflicts.extend(self.needing_recursion());
            return conflicts;
        };
        const TOO_DEEP: &str = "this board has fewer levels";
        if let Some(level) = self.level.filter(|&level| level > k) {
            let message = format!("‹level› is {level}, but this board has levels 0 to {k}");
            conflicts.push(Conflict::new("level", None, TOO_DEEP).refusing(message));
        }
        if self.supertile_level.is_some_and(|level| level > k) {
            conflicts.push(Conflict::new("supertile-level", None, TOO_DEEP));
        }
        conflicts
    }

    /// The options that need the recursion.
    pub(crate) fn needing_recursion(&self) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        let mut add = |key, name: &str, substitute, remedy| {
            let conflict = Conflict::new(key, substitute, NO_RECURSION);
            conflicts.push(Conflict { refusal: Some(no_recursion(name, remedy)), ..conflict });
        };
        let scheme = scheme(self);
        if scheme.needs_recursion() {
            // It takes any palette that those schemes take.
            let remedy = "use ‹+scheme=plain›, orientation, distance or shuffle";
            add("scheme", &format!("‹scheme={scheme}›"), Some("distance"), remedy);
        }
        if self.has_outlines() {
            add("outlines", "‹outlines›", Some("none"), "leave it out, or give ‹+outlines=none›");
        }
        if self.reach().is_some() {
            add("graded", "‹graded›", Some("none"), "leave it out, or give ‹+graded=none›");
        }
        if self.max_arm.is_some() {
            add("max-arm", "‹max-arm›", None, "leave out ‹-max-arm›");
        }
        if self.level.is_some_and(|level| level > 0) {
            add(
                "level",
                "‹level›",
                None,
                "leave out ‹-level›, or give ‹+level=0› for the bare board",
            );
        }
        if self.labels == Some(Labels::Level) {
            add("labels", "‹labels=level›", Some("number"), "use ‹+labels=number›");
        }
        if self.highlight.as_ref().is_some_and(|highlight| !highlight.levels.is_empty()) {
            add("highlight", "‹highlight› by level", Some("none"), "highlight by number");
        }
        conflicts
    }

    fn has_outlines(&self) -> bool {
        self.outlines.is_some_and(|outlines| outlines != Outlines::Levels(0))
    }

    fn conflicts_with_job(&self, showing: Showing) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        if matches!(showing, Showing::Steps { .. }) && self.reach().is_some() {
            conflicts.push(Conflict::new("graded", Some("none"), ORDINARY_PROOF).refusing(
                "`steps` places pieces of three cells, and ‹graded› merges those into big Ls; give ‹+graded=none›, or draw it with `render`",
            ));
        }
        if matches!(showing, Showing::Steps { .. }) && self.max_arm.is_some() {
            conflicts.push(Conflict::new("max-arm", None, ORDINARY_PROOF).refusing(
                "`steps` places pieces of three cells, and ‹max-arm› merges those into big Ls; leave out ‹-max-arm›, or draw one step with `render` and ‹+level›",
            ));
        }
        let has_panels = matches!(
            showing,
            Showing::Steps { has_pages: false } | Showing::Sheet { .. } | Showing::Figure
        );
        if has_panels && self.layout.is_some_and(Layout::covers_page) {
            conflicts.push(Conflict::new("layout", Some("centered"), "the page has panels"));
        }
        if showing != Showing::Board && self.layout == Some(Layout::Open) {
            let conflict =
                Conflict::new("layout", Some("full"), "the board changes from page to page");
            conflicts.push(conflict.refusing(
                "‹layout=open› cuts one still board to the shape of its text; for steps, panels, sheets and animations, choose another ‹+layout›",
            ));
        }
        let has_one_page = matches!(
            showing,
            Showing::Board
                | Showing::HeatMap
                | Showing::Figure
                | Showing::Steps { has_pages: false }
                | Showing::Sheet { has_pages: false }
        );
        if !has_one_page && self.split_onto.is_some() {
            conflicts.push(Conflict::new("split-onto", None, "this has several pages or frames"));
        }
        if matches!(showing, Showing::Zoom | Showing::EndlessZoom) && is_on(self.inset) {
            let reason = "the zoom enlarges the defect's surroundings itself";
            conflicts.push(Conflict::new("inset", Some("false"), reason).refusing(
                "‹inset› enlarges the defect's surroundings, and so does the zoom; give ‹+inset=false›, or ‹+path=wander›",
            ));
        }
        if showing == Showing::EndlessZoom && self.reach().is_some() {
            conflicts.extend(self.needing_a_board());
        }
        conflicts
    }

    /// The options that cannot repeat, as an endless zoom does.
    fn needing_a_board(&self) -> impl Iterator<Item = Conflict> {
        let particulars = [
            ("cell", self.cell.is_some(), "give ‹+width›"),
            ("max-arm", self.max_arm.is_some(), "leave it out"),
            ("crop", self.crop.is_some(), "leave it out"),
            ("axes", is_on(self.axes), "give ‹+axes=false›"),
            (
                "labels",
                self.labels.is_some_and(|labels| labels != Labels::None),
                "give ‹+labels=none›",
            ),
            (
                "highlight",
                self.highlight.as_ref().is_some_and(|highlight| !highlight.is_empty()),
                "give ‹+highlight=none›",
            ),
            ("outlines", self.has_outlines(), "give ‹+outlines=none›"),
            ("supertile-level", self.supertile_level.is_some(), "leave it out"),
        ];
        particulars.into_iter().filter(|&(_, is_given, _)| is_given).map(|(key, _, remedy)| {
            Conflict::new(key, None, "the zoom is endless").refusing(format!(
                "‹{key}› goes by the cells, pieces or levels of one board, and an endless zoom has no first or last of those; {remedy}, or name a board with ‹+k›"
            ))
        })
    }

    fn conflicts_with_each_other(&self) -> Vec<Conflict> {
        let mut conflicts = Vec::new();
        let ungraded = [
            (
                "outline-shape",
                self.outline_shape == Some(OutlineShape::Square),
                "squares would cut big Ls",
                "the squares of ‹outline-shape=square› would cut the big Ls of ‹graded›; leave out ‹-outline-shape›, and the outlines go around Ls",
            ),
            (
                "level",
                self.level.is_some(),
                "big Ls have no bare cells between them",
                "‹level› shows the pieces that the recursion has placed so far, and ‹graded› merges those into big Ls; use ‹+highlight› level:1-N, or ‹+graded=none›",
            ),
        ];
        for (key, is_given, reason, message) in ungraded {
            if is_given && self.reach().is_some() {
                conflicts.push(if self.is_typed(key) && !self.is_typed("graded") {
                    Conflict::new("graded", Some("none"), reason)
                } else {
                    Conflict::new(key, None, reason).refusing(message)
                });
            }
        }
        // A gradient between a brand's two colors would show neither of them.
        let has_two_inks = self.layout == Some(Layout::Open)
            && !self.has_image()
            && self.is_typed("palette")
            && self.palette_or_default().colors().len() == 2
            && self.exact_colors != Some(false)
            && !self.is_typed("scheme");
        if has_two_inks && scheme(self) != Scheme::Plain {
            conflicts.push(Conflict::new("scheme", Some("plain"), TWO_INKS));
        }
        if has_two_inks && !is_on(self.exact_colors) && !is_line_art(self) {
            conflicts.push(Conflict::new("exact-colors", Some("true"), TWO_INKS));
        }
        if self.is_typed("graded") && self.reach().is_none() && self.max_arm.is_some() {
            conflicts.push(Conflict::new("max-arm", None, "every piece was asked for"));
        }
        if self.is_typed("border") && self.border.map(Length::value) == Some(0.0) {
            const NO_LINES: &str = "no border parts the pieces";
            let colors = self.palette_or_default().colors().len();
            let shares_colors = is_on(self.exact_colors)
                && (scheme(self) != Scheme::Plain || colors < PLAIN_COLORS);
            if is_line_art(self) {
                conflicts.push(Conflict::new("style", Some("solid"), NO_LINES));
            } else if shares_colors
                && self.spacing.is_none()
                && !self.is_typed("exact-colors")
                && matches!(self.style, None | Some(Style::Solid | Style::Relief))
            {
                conflicts.push(Conflict::new("spacing", Some("8%"), NO_LINES));
            }
        }
        conflicts
    }
}
