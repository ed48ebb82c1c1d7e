//! A region that was drawn on the page's pad. Its board leaves out the empty rows and columns around
//! it, but the page counts cells as they lie on the pad, so that they stay where they are while it grows.

use super::state::State;
use crate::error::{Error, Errors, Result};
use crate::limits;
use crate::options::Options;
use crate::tiling::{Cell, CellNames, TypedCell, Window};

/// The name under which it is saved, and by which the command finds it.
pub(super) const REGION_FILE: &str = "region.txt";

#[derive(Clone)]
pub(super) struct Drawing {
    /// The board, as a region's file.
    pub text: String,
    pub pad: Window,
    /// Where the board lies on the pad.
    pub used: Window,
}

impl Drawing {
    /// `sketch` has `/` between its rows.
    pub(super) fn parse(sketch: &str) -> Result<Self> {
        let rows: Vec<&str> = sketch.split('/').collect();
        let side = rows.iter().map(|row| row.len()).fold(rows.len(), usize::max);
        let most = limits::DRAWN_SIDE as usize;
        if side > most {
            return Err(Error::limit(format!(
                "a drawing has at most {most} cells a side; for a larger region, give its file under Board"
            )));
        }
        if sketch.contains(|symbol| !"#X./".contains(symbol)) {
            return Err(Error::invalid("a drawing has only `#`, `X`, `.` and `/`; draw it anew"));
        }
        let symbol_at = |cell: Cell| {
            let row = rows.get(cell.row as usize).unwrap_or(&"");
            row.as_bytes().get(cell.col as usize).map_or('.', |&byte| char::from(byte))
        };
        let pad = Window::whole(side as u32, side as u32);
        let used = Window::holding(pad.cells().filter(|&cell| symbol_at(cell) != '.'))
            .filter(|_| sketch.contains('#'))
            .ok_or_else(|| Error::invalid("the drawing has no cell yet; paint some under Board"))?;
        let line = |row| used.col_range().map(move |col| symbol_at(Cell::new(row, col)));
        let text = used.row_range().flat_map(|row| line(row).chain(['\n'])).collect();
        Ok(Self { text, pad, used })
    }

    /// What the page calls the cells of the board.
    pub(super) fn names(&self, options: &Options) -> CellNames {
        options.cell_names(self.pad).of_part(self.used.first)
    }

    /// `state`, with its defect, its holes and its crop counted from the board's own corner.
    pub(super) fn recounted(&self, state: &State, options: &Options) -> Result<State> {
        let (mut recounted, mut errors) = (state.clone(), Errors::default());
        let mut recount = |key: &str, name: &str| {
            errors.keep(self.recount(name, options).map_err(|error| error.of_option(key)))
        };
        if let Some(defect) = state.get("defect").and_then(|name| recount("defect", name)) {
            recounted = recounted.with("defect", defect);
        }
        if state.get("hole").is_some() {
            let holes = state.holes().into_iter().filter_map(|name| recount("hole", &name));
            recounted = recounted.with("hole", holes.collect::<Vec<_>>().join(" "));
        }
        if let Some(typed) = state.get("crop").and_then(|text| text.parse().ok()) {
            let view = errors.keep(options.origin().crop(Some(typed), self.pad));
            recounted = match view.and_then(|view| view.intersect(self.used)) {
                Some(view) if view != self.used => {
                    let first = options.origin().show(self.used.offset_of(view.first));
                    recounted.with("crop", Window { first, ..view })
                }
                _ => recounted.without("crop"),
            };
        }
        errors.and(Ok(recounted))
    }

    /// A word such as `none` stays as it is, and so does a slip, for the request to refuse.
    fn recount(&self, name: &str, options: &Options) -> Result<String> {
        let Ok(typed) = name.parse::<TypedCell>() else { return Ok(name.to_owned()) };
        let cell = typed.on(self.pad, options.origin())?;
        let is_drawn = |own: &Cell| {
            let row = self.text.lines().nth(own.row as usize).unwrap_or_default();
            row.as_bytes()[own.col as usize] != b'.'
        };
        let own = self.used.contains(cell).then(|| self.used.offset_of(cell)).filter(is_drawn);
        let own = own.ok_or_else(|| {
            Error::invalid(format!("{typed} lies outside the drawing; choose one of its cells"))
        })?;
        Ok(options.cell_names(self.used).of(own).to_string())
    }
}
