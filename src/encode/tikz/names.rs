//! Named coordinates on each board, for authors who draw on top of the picture.

use std::io::Write;

use kurbo::Point;

use crate::error::Result;
use crate::limits;
use crate::render::vector::decimal;
use crate::scene::{Chart, Item, Scene};

const NAMES_A_LINE: usize = 6;

/// The names of the second board begin with `panel2-`, and so on.
pub(super) fn write(scene: &Scene, out: &mut dyn Write) -> Result<()> {
    let charts = scene.items.iter().filter_map(|item| match item {
        Item::Chart(chart) => Some(&**chart),
        _ => None,
    });
    let points = |pixels: f64| decimal(scene.units.in_points(pixels), 3);
    let mut cells = 0u64;
    for (number, Chart { placement, landmarks }) in
        (1..).zip(charts).take(limits::TIKZ_NAMED_BOARDS)
    {
        let prefix = if number == 1 { String::new() } else { format!("panel{number}-") };
        let (bounds, Point { x, y }) = (placement.bounds(), placement.origin);
        let [width, height] = [bounds.width(), bounds.height()].map(points);
        writeln!(
            out,
            "  \\node[anchor=north west, minimum width={width}bp, minimum height={height}bp] ({prefix}board) at ({},{}) {{}};",
            points(bounds.x0),
            points(bounds.y0)
        )?;
        let cell = decimal(scene.units.in_points(placement.cell), 5);
        writeln!(
            out,
            "  \\tikzset{{on {prefix}board/.style={{shift={{({}bp,{}bp)}}, x={cell}bp, y=-{cell}bp}}}}",
            points(x),
            points(-y)
        )?;

        cells = cells.saturating_add(placement.window().area());
        if cells > limits::TIKZ_NAMED_CELLS {
            continue;
        }
        let entry = |(name, at): (String, Point)| {
            format!("{name}/{}/{}", decimal(at.x, 1), decimal(at.y, 1))
        };
        let entries: Vec<String> = landmarks.list().into_iter().map(entry).collect();
        let lines: Vec<String> = entries.chunks(NAMES_A_LINE).map(|line| line.join(", ")).collect();
        writeln!(out, "  \\foreach \\place/\\across/\\down in {{{}}}", lines.join(",\n      "))?;
        writeln!(
            out,
            "    {{\\path[on {prefix}board] (\\across,\\down) coordinate ({prefix}\\place);}}"
        )?;
    }
    Ok(())
}
