//! Finds the places of the annotations, once the panels exist.

use kurbo::{Point, Rect};

use super::annotation::{AnnotationSpec, Kind};
use super::place::Place;
use crate::coloring::Vision;
use crate::error::{Error, Result};
use crate::figure::Panel;
use crate::figure::composition::{
    Annotation, AnnotationKind, Area, Body, Side, Slot, Spot, SpotKind, Target,
};
use crate::limits;
use crate::tiling::Window;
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
        let text = spec.text.clone();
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
        let kinds = match spec.kind {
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
            Kind::Outline => vec![AnnotationKind::Outline(Area::new(&parts, &[]))],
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
        let color = spec.color.map(|color| self.vision.see(color));
        Ok(kinds.into_iter().map(|kind| Annotation { kind, color, size: spec.size }).collect())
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

    /// The holes that a fill of `parts` leaves as they are: all that are not named by themselves.
    fn spared(&mut self, parts: &[Rect], slot: usize) -> Result<Vec<Rect>> {
        let panel = self
            .board(slot)
            .ok_or_else(|| Error::invalid("a tree has no cells to fill; use `highlight`"))?;
        self.hole_tests += parts.len() * panel.content.tiling.holes().count();
        if self.hole_tests > limits::HOLE_TESTS {
            return Err(Error::limit(format!(
                "the places to fill, times the holes of their boards, are over {}; fill fewer and larger ranges",
                grouped(limits::HOLE_TESTS as u64)
            )));
        }
        let holes = panel.content.tiling.holes().map(|hole| panel.in_cells().cell_rect(hole));
        Ok(holes
            .filter(|hole| {
                parts.iter().any(|part| part.contains_rect(*hole)) && !parts.contains(hole)
            })
            .collect())
    }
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
