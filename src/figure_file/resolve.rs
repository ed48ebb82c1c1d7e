//! Finds the places of the annotations, once the panels exist.

use kurbo::{Point, Rect};

use super::annotation::{AnnotationSpec, Kind};
use super::place::Place;
use crate::coloring::{Color, Vision};
use crate::error::{Error, Result};
use crate::figure::Panel;
use crate::figure::composition::{
    Annotation, AnnotationKind, Area, Body, Side, Slot, Spot, SpotKind, Target,
};
use crate::limits;
use crate::tiling::{Cell, Window};
use crate::words::{counted, grouped};

pub(super) struct Resolver<'a> {
    pub slots: &'a [Slot],
    pub panels: &'a [Panel],
    pub vision: Vision,
    /// The marks of all annotations so far.
    pub marks: usize,
    /// For all fills so far, their places times the holes of their boards.
    pub hole_tests: usize,
}

impl<'a> Resolver<'a> {
    /// The annotations that `spec` stands for in slot number `slot`: text is set at each of its
    /// places, and an arrow starts from each.
    pub(super) fn resolve(
        &mut self,
        spec: &AnnotationSpec,
        slot: usize,
        step: u32,
    ) -> Result<Vec<Annotation>> {
        let other = self.other_slot(spec, slot)?;
        let is_link = matches!(spec.kind, Kind::Arrow | Kind::Zoom);
        if !is_link && matches!(self.slots[slot].body, Body::Text { .. }) {
            return Err(Error::invalid(
                "a panel of text takes only arrows; use its `heading` or `caption`",
            ));
        }
        let spots: Vec<Spot> =
            spec.places.iter().map(|place| self.spot(place, slot, other)).collect::<Result<_>>()?;
        let parts: Vec<Rect> = spots.iter().flat_map(|spot| spot.parts.clone()).collect();
        let (text, vision) = (spec.text.clone(), self.vision);
        let target =
            || Ok::<_, Error>(Target { slot: other, spot: self.spot(&spec.to, other, slot)? });
        if matches!(spec.kind, Kind::Fill | Kind::Outline)
            && spots.iter().any(|spot| spot.kind == SpotKind::Corner)
        {
            return Err(Error::invalid(format!(
                "a corner has no area to {}; name cells",
                spec.kind
            )));
        }
        let annotation = |kind: AnnotationKind, color: Option<Color>| Annotation {
            kind,
            color: color.map(|color| vision.see(color)),
            size: spec.size,
            step,
        };
        let kinds = match spec.kind {
            Kind::Colors => {
                let fills = by_color(self.on_cells(spec, &spec.grid.colors, slot)?).into_iter();
                let fill = |(color, cells): (Color, Vec<Rect>)| {
                    annotation(AnnotationKind::Fill(Area::new(&cells, &[])), Some(color))
                };
                return Ok(fills.map(fill).collect());
            }
            Kind::Texts => {
                let text = |(cell, text): (Rect, &String)| AnnotationKind::Text {
                    text: text.clone(),
                    at: Spot::of_rect(SpotKind::Cells, cell),
                    side: None,
                };
                self.on_cells(spec, &spec.grid.texts, slot)?.into_iter().map(text).collect()
            }
            Kind::Line => vec![AnnotationKind::Line {
                points: spots.iter().map(|spot| spot.focus).collect(),
                is_dashed: spec.is_dashed,
            }],
            Kind::Text => spots
                .into_iter()
                .map(|at| AnnotationKind::Text {
                    text: text.clone().unwrap_or_default(),
                    at,
                    side: spec.side,
                })
                .collect(),
            Kind::Dimension | Kind::Brace => vec![dimension(spec, &parts)?],
            Kind::Mark => vec![AnnotationKind::Marks {
                shape: spec.shape,
                centers: self.centers(&spots, slot)?,
            }],
            Kind::Fill => {
                vec![AnnotationKind::Fill(Area::new(&parts, &self.spared(&parts, slot)?))]
            }
            Kind::Outline => {
                let is_whole = spots.iter().any(|spot| spot.kind == SpotKind::Whole);
                let outside = if is_whole { self.outside(slot) } else { Vec::new() };
                vec![AnnotationKind::Outline(Area::new(&parts, &outside))]
            }
            Kind::Arrow => {
                let to = target()?;
                if other == slot
                    && spots
                        .iter()
                        .any(|from| from.focus == to.spot.focus || from.kind == SpotKind::Whole)
                {
                    return Err(Error::invalid(
                        "the arrow ends where it starts; give another `to`, or a `panel`",
                    ));
                }
                spots
                    .into_iter()
                    .map(|from| AnnotationKind::Arrow {
                        text: text.clone(),
                        from,
                        to: to.clone(),
                        bend: spec.bend,
                    })
                    .collect()
            }
            Kind::Zoom => {
                let to = target()?;
                spots
                    .into_iter()
                    .map(|from| AnnotationKind::Zoom { from, to: to.clone() })
                    .collect()
            }
        };
        Ok(kinds.into_iter().map(|kind| annotation(kind, spec.color)).collect())
    }

    /// Those `entries` of the grid of `spec` that are in view, each with the rectangle of its cell.
    fn on_cells<'e, T>(
        &self,
        spec: &AnnotationSpec,
        entries: &'e [(Cell, T)],
        slot: usize,
    ) -> Result<Vec<(Rect, &'e T)>> {
        let panel = self
            .board(slot)
            .ok_or_else(|| Error::invalid("a tree has no cells; put the grid on a board"))?;
        let (grid, view) =
            (spec.grid.extent.unwrap_or(Window::whole(1, 1)), panel.content.view.window);
        let board = panel.content.tiling.extent();
        let has_size = |cells: &Window| (cells.rows, cells.cols) == (grid.rows, grid.cols);
        let covered = [board, view].into_iter().find(has_size).ok_or_else(|| {
            Error::invalid(format!(
                "`{}` has {}x{} entries, and the board has {}x{} cells; give one for each, with . where there is nothing",
                spec.kind, grid.rows, grid.cols, board.rows, board.cols
            ))
        })?;
        let placed = entries.iter().map(|(cell, entry)| (covered.first.plus(*cell), entry));
        let in_view = placed.filter(|&(cell, _)| view.contains(cell));
        Ok(in_view.map(|(cell, entry)| (panel.in_cells().cell_rect(cell), entry)).collect())
    }

    /// The stretches of rows that lie outside the board in `slot`.
    fn outside(&self, slot: usize) -> Vec<Rect> {
        let Some((panel, matrix)) =
            self.board(slot).and_then(|panel| Some((panel, panel.content.tiling.matrix()?)))
        else {
            return Vec::new();
        };
        matrix
            .outside_runs(panel.content.view.window)
            .map(|run| panel.in_cells().rect_of(run))
            .collect()
    }

    fn other_slot(&self, spec: &AnnotationSpec, own: usize) -> Result<usize> {
        match spec.panel.map(|number| number as usize) {
            None => Ok(own),
            Some(number) if (1..=self.slots.len()).contains(&number) => Ok(number - 1),
            Some(number) => Err(Error::invalid(format!(
                "there is no panel {number}; the figure has {}, counted from 1",
                counted(self.slots.len() as u64, "panel")
            ))),
        }
    }

    fn board(&self, slot: usize) -> Option<&'a Panel> {
        match self.slots[slot].body {
            Body::Board { panel, .. } => Some(&self.panels[panel]),
            _ => None,
        }
    }

    /// `other` is the slot at the other end of a link, or else `slot` itself.
    fn spot(&self, place: &Place, slot: usize, other: usize) -> Result<Spot> {
        let other_window: Option<Window> =
            self.board(other).filter(|_| other != slot).map(|panel| panel.content.view.window);
        place.spot(&self.slots[slot], self.panels, other_window)
    }

    /// The center of each cell of the spots, and each corner among them.
    fn centers(&mut self, spots: &[Spot], slot: usize) -> Result<Vec<Point>> {
        let mut centers = Vec::new();
        for spot in spots {
            if spot.kind == SpotKind::Corner || self.board(slot).is_none() {
                centers.push(spot.focus);
                continue;
            }
            let cells = spot.parts.iter().flat_map(|part| {
                let cells = Window::whole(part.height() as u32, part.width() as u32).cells();
                cells.map(|cell| {
                    Point::new(
                        part.x0 + f64::from(cell.col) + 0.5,
                        part.y0 + f64::from(cell.row) + 0.5,
                    )
                })
            });
            let outside =
                if spot.kind == SpotKind::Whole { self.outside(slot) } else { Vec::new() };
            let cells = cells.filter(|&center| !outside.iter().any(|run| run.contains(center)));
            centers.extend(cells.take((limits::MARKS + 1).saturating_sub(centers.len())));
        }
        self.marks += centers.len();
        if self.marks > limits::MARKS {
            return Err(Error::limit(format!(
                "a figure may have {} marks; use `fill` for a large area",
                grouped(limits::MARKS as u64)
            )));
        }
        Ok(centers)
    }

    /// What a fill of `parts` leaves as it is: the holes and the outside, unless a cell is named by itself.
    fn spared(&mut self, parts: &[Rect], slot: usize) -> Result<Vec<Rect>> {
        let panel = self
            .board(slot)
            .ok_or_else(|| Error::invalid("a tree has no cells to fill; use `highlight`"))?;
        let outside = self.outside(slot);
        self.hole_tests += parts.len() * (panel.content.tiling.holes().count() + outside.len());
        if self.hole_tests > limits::HOLE_TESTS {
            return Err(Error::limit(format!(
                "the places to fill, times the holes of their boards, are over {}; fill fewer and larger ranges",
                grouped(limits::HOLE_TESTS as u64)
            )));
        }
        let holes = panel.content.tiling.holes().map(|hole| panel.in_cells().cell_rect(hole));
        let shared =
            holes.chain(outside).flat_map(|gap| parts.iter().map(move |part| part.intersect(gap)));
        let is_named = |cells: &Rect| cells.area() == 1.0 && parts.contains(cells);
        Ok(shared.filter(|cells| !cells.is_zero_area() && !is_named(cells)).collect())
    }
}

/// The cells of each color, in the order in which the colors first come.
fn by_color(cells: Vec<(Rect, &Color)>) -> Vec<(Color, Vec<Rect>)> {
    let mut groups: Vec<(Color, Vec<Rect>)> = Vec::new();
    for (cell, &color) in cells {
        match groups.iter_mut().find(|(known, _)| *known == color) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((color, vec![cell])),
        }
    }
    groups
}

/// Without text, it gives the number of cells.
fn dimension(spec: &AnnotationSpec, parts: &[Rect]) -> Result<AnnotationKind> {
    let extent = parts.iter().fold(parts[0], |extent, &part| extent.union(part));
    let side = spec.side.unwrap_or(Side::Top);
    let length =
        if matches!(side, Side::Top | Side::Bottom) { extent.width() } else { extent.height() };
    if length == 0.0 {
        return Err(Error::invalid(format!(
            "the place has no length along its {side}; name cells, two corners, or another `side`"
        )));
    }
    let text = spec.text.clone().unwrap_or_else(|| grouped(length.round() as u64));
    Ok(AnnotationKind::Dimension { text, extent, side, is_brace: spec.kind == Kind::Brace })
}
