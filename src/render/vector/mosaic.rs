//! Draws a mosaic: with one symbol for each motif in each color, or else piece by piece.

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use kurbo::Affine;

use super::{Canvas, Group, StyledPath, Symbols};
use crate::control::Control;
use crate::error::Result;
use crate::render::key::Key;
use crate::scene::{Mosaic, Motif, Shades, Stamp, grow};

/// Progress is reported, and cancellation checked, once for this many stamps.
const STAMPS_A_REPORT: u64 = 4096;
/// No scheme has more colors.
const MANY_COLORS: u64 = 512;

/// The symbols of all mosaics of a page, so that the boards of a sheet share them.
#[derive(Default)]
pub(super) struct MotifSymbols {
    /// A number for each distinct motif.
    motifs: HashMap<Key, usize>,
    symbols: HashMap<(usize, Shades), usize>,
}

impl MotifSymbols {
    fn number_of(&mut self, motif: &Motif) -> usize {
        let next = self.motifs.len();
        *self.motifs.entry(Key::of_motif(motif)).or_insert(next)
    }
}

pub(super) fn draw_mosaic(
    mosaic: &Mosaic,
    name: &str,
    known: &mut MotifSymbols,
    canvas: &mut dyn Canvas,
    control: &Control,
) -> Result<()> {
    let origin = mosaic.placement.origin;
    let clip = mosaic.placement.bounds() - origin.to_vec2();
    canvas.begin_group(&Group { name, transform: Some((origin, 1.0)), clip: Some(clip) })?;
    match canvas.symbols() {
        Some(_) if has_few_repeats(mosaic) => draw_in_turn(mosaic, canvas, control)?,
        Some(symbols) => place_symbols(mosaic, known, symbols, control)?,
        None => draw_pieces(mosaic, name, canvas, control)?,
    }
    canvas.end_group()
}

/// Whether most symbols would be used only once or twice, as with the colors of a photograph. Each
/// costs more than its paths, which are also compressed better together.
fn has_few_repeats(mosaic: &Mosaic) -> bool {
    let colors = mosaic.stamps.colors().len() as u64;
    colors > MANY_COLORS && colors * mosaic.motifs.len() as u64 > mosaic.stamps.count()
}

fn draw_in_turn(mosaic: &Mosaic, canvas: &mut dyn Canvas, control: &Control) -> Result<()> {
    for (done, stamp) in (0..).zip(mosaic.all_stamps()) {
        report(done, mosaic, control)?;
        draw_parts(mosaic, stamp, "", canvas)?;
    }
    Ok(())
}

fn report(done: u64, mosaic: &Mosaic, control: &Control) -> Result<()> {
    if !done.is_multiple_of(STAMPS_A_REPORT) {
        return Ok(());
    }
    control.advance(done, mosaic.stamps.count().max(done))
}

fn draw_parts(mosaic: &Mosaic, stamp: Stamp, name: &str, canvas: &mut dyn Canvas) -> Result<()> {
    mosaic.motifs[stamp.motif].parts.iter().try_for_each(|(path, ink)| {
        let path = &(Affine::translate(stamp.at) * path);
        canvas.draw_path(&StyledPath { name, path, paint: ink.paint(mosaic.shades_of(stamp)) })
    })
}

fn place_symbols(
    mosaic: &Mosaic,
    known: &mut MotifSymbols,
    symbols: &mut dyn Symbols,
    control: &Control,
) -> Result<()> {
    let numbers: Vec<usize> = mosaic.motifs.iter().map(|motif| known.number_of(motif)).collect();
    for (done, stamp) in (0..).zip(mosaic.all_stamps()) {
        report(done, mosaic, control)?;
        let (motif, shades) = (&mosaic.motifs[stamp.motif], mosaic.shades_of(stamp));
        let symbol = match known.symbols.entry((numbers[stamp.motif], *shades)) {
            Entry::Occupied(entry) => *entry.get(),
            Entry::Vacant(entry) => {
                let paths: Vec<StyledPath<'_>> = motif
                    .parts
                    .iter()
                    .map(|(path, ink)| StyledPath { name: "", path, paint: ink.paint(shades) })
                    .collect();
                // A symbol is cut off at its bounds, which must leave room for smoothed edges.
                let spare = motif.bounds.size().max_side().max(1.0);
                *entry.insert(symbols.define(&paths, grow(motif.bounds, spare))?)
            }
        };
        symbols.place(symbol, stamp.at.to_point())?;
    }
    Ok(())
}

/// What lies under the pieces has no layer, so it still comes first.
fn draw_pieces(
    mosaic: &Mosaic,
    name: &str,
    canvas: &mut dyn Canvas,
    control: &Control,
) -> Result<()> {
    let mut stamps: Vec<Stamp> = mosaic.all_stamps().collect();
    stamps.sort_by_key(|stamp| stamp.layer);
    for layer in stamps.chunk_by(|a, b| a.layer == b.layer) {
        let part = layer[0].layer.map_or("shapes".to_owned(), |level| format!("level-{level}"));
        canvas.begin_group(&Group { name: &format!("{name}-{part}"), ..Group::default() })?;
        for &stamp in layer {
            control.check()?;
            let name =
                stamp.number.map_or(String::new(), |number| format!("{name}-piece-{number}"));
            let is_grouped = mosaic.motifs[stamp.motif].parts.len() > 1 && !name.is_empty();
            if is_grouped {
                canvas.begin_group(&Group { name: &name, ..Group::default() })?;
            }
            draw_parts(mosaic, stamp, if is_grouped { "" } else { &name }, canvas)?;
            if is_grouped {
                canvas.end_group()?;
            }
        }
        canvas.end_group()?;
    }
    Ok(())
}
