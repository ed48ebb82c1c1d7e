//! The order in which the parts of a figure appear, as it is built up page by page.

use super::panel::PanelSpec;

/// The step of a panel, and that of each of its annotations.
pub(super) struct PanelSteps {
    pub own: u32,
    pub annotations: Vec<u32>,
}

/// Each panel and each annotation is a step of its own, unless the file gives any a `step`. All others
/// then come as early as they can. No annotation comes before the panels that it lies on.
pub(super) fn of(panels: &[PanelSpec]) -> Vec<PanelSteps> {
    let has_step = |panel: &PanelSpec| {
        panel.step.is_some() || panel.annotations.iter().any(|annotation| annotation.step.is_some())
    };
    let (is_given, mut last) = (panels.iter().any(has_step), 0);
    let mut step = |given: Option<u32>| {
        last += 1;
        if is_given { given.unwrap_or(1) } else { last }
    };
    let mut all: Vec<PanelSteps> = Vec::new();
    for panel in panels {
        let own = step(panel.step);
        let annotations = panel.annotations.iter().map(|annotation| step(annotation.step).max(own));
        all.push(PanelSteps { own, annotations: annotations.collect() });
    }
    let of_panels: Vec<u32> = all.iter().map(|steps| steps.own).collect();
    for (panel, steps) in panels.iter().zip(&mut all) {
        for (annotation, step) in panel.annotations.iter().zip(&mut steps.annotations) {
            let target = annotation
                .panel
                .and_then(|number| of_panels.get((number as usize).checked_sub(1)?));
            *step = target.map_or(*step, |&target| target.max(*step));
        }
    }
    all
}
