//! The picture for the screen, and all that the page says about it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use kurbo::Size;
use serde_json::{Value, json};

use super::blame::{self, Findings};
use super::design::Design;
use super::draft::Draft;
use super::drawing::{Drawing, REGION_FILE};
use super::files::PageWorld;
use super::places;
use super::problem::Problem;
use super::state::State;
use super::substitutes::{Cells, Substitutes};
use crate::control::Control;
use crate::error::Result;
use crate::options::Shell;
use crate::picture::screen;
use crate::scene::Scene;
use crate::words::grouped;

/// A state with errors has an answer like any other. That has no picture, but the colors and the
/// restart of its sound fields.
pub(super) fn answer(
    state: &State,
    design_of: impl Fn(&State) -> Result<Design>,
    room: Size,
    world: &PageWorld,
    shell: Shell,
    control: &Control,
) -> Result<Value> {
    let Findings { problems: errors, mended } = blame::find(state, &design_of)?;
    let Some(design) = mended else { return Ok(json!({"problems": errors})) };
    let palette = design.options.palette_or_default();
    let colors: Vec<String> = palette.colors().iter().map(ToString::to_string).collect();
    let has_own_colors = design.options.has_image() && design.options.palette.is_none();
    let mut answer = json!({
        "palette": {"name": (!has_own_colors).then(|| palette.to_string()), "colors": colors},
        "style": design.options.style.map(|style| style.to_string()),
        "scheme": design.options.scheme.map(|scheme| scheme.to_string()),
        "restart": design.draft.restart(world, shell),
        "problems": errors,
    });
    if !errors.is_empty() {
        return Ok(answer);
    }
    let (mut problems, can_save) = problems(&design, state, design_of)?;
    let on_screen = design.picture.document.on_screen();
    let scene = &on_screen.pages[0];
    match screen::png(scene, room, control) {
        Ok(png) => answer["picture"] = picture(&design, scene, &png),
        Err(error) => drop(problems.splice(..0, Problem::all_of(&error))),
    }
    answer["problems"] = json!(problems);
    answer["command"] = json!(design.command);
    answer["canSave"] = json!(can_save);
    answer["size"] = json!(size_in_words(scene));
    answer["drawing"] = json!(design.draft.drawing.as_ref().map(drawing));
    Ok(answer)
}

/// For a state whose picture is too much work. It tiles nothing.
pub(super) fn command_alone(draft: &Draft, world: &PageWorld, shell: Shell) -> Value {
    let arguments = Substitutes::new(draft, Cells::of(draft), world).arguments;
    let command = draft.command(&arguments, shell);
    json!({"command": command, "drawing": draft.drawing.as_ref().map(drawing)})
}

/// What `render` would say, and whether it would write the file.
fn problems(
    design: &Design,
    state: &State,
    design_of: impl Fn(&State) -> Result<Design>,
) -> Result<(Vec<Problem>, bool)> {
    let mut problems: Vec<Problem> = design.substitutions.iter().map(Problem::of_note).collect();
    if let Some(obstacle) = &design.board.obstacle {
        let field = obstacle.option().filter(|&key| key == "tiling").unwrap_or("shape");
        problems.insert(0, Problem::new(obstacle).beside(field));
        return Ok((problems, false));
    }
    let warnings_of = |design: &Design| design.picture.warnings(design.draft.format);
    let warnings = warnings_of(design);
    match &warnings {
        Ok(all) => problems.extend(all.iter().map(Problem::new)),
        Err(error) => {
            let attempt = |state: &State| warnings_of(&design_of(state)?);
            for diagnostic in error.diagnostics().iter().rev() {
                let key = blame::key_at_fault(diagnostic, state, &attempt)?;
                problems.insert(0, Problem::new(diagnostic).beside(key.unwrap_or("format")));
            }
        }
    }
    problems.extend(design.picture.notes().iter().map(Problem::of_note));
    Ok((problems, warnings.is_ok()))
}

fn picture(design: &Design, scene: &Scene, png: &[u8]) -> Value {
    let mut picture = places::of(design, scene);
    picture["source"] = json!(format!("data:image/png;base64,{}", STANDARD.encode(png)));
    picture["description"] = json!(design.picture.description());
    picture["hasLightInk"] = json!(scene.has_light_ink());
    picture["hasText"] = json!(scene.texts().next().is_some());
    picture
}

fn size_in_words(scene: &Scene) -> String {
    let (width, height) = scene.pixels();
    let pixels = format!("{} × {} px", grouped(width), grouped(height));
    if !scene.units.for_print {
        return pixels;
    }
    let page = scene.boxes.map_or(Size::new(scene.width, scene.height), |boxes| boxes.trim.size());
    let [width, height] = [page.width, page.height].map(|side| scene.units.in_mm(side));
    format!("{width:.0} × {height:.0} mm, {pixels}")
}

fn drawing(drawing: &Drawing) -> Value {
    json!({"file": REGION_FILE, "text": drawing.text})
}
