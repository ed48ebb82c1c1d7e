//! `animate`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::drawing::DrawingArgs;
use super::source::TilingArgs;
use super::terminal::{self, SHARE_BAR, Terminal, is_stdio};
use crate::animation::Animation;
use crate::request::{Job, Request};
use crate::world::World;

use crate::encode::Format;
use crate::error::{Error, Result};

#[derive(Args)]
#[command(after_help = "\
Examples:
  triomino animate -k 4 --defect 5,9 --path wander -o wander.gif
  triomino animate --path zoom --graded -o endless.apng
  triomino animate --image photo.jpg --path refine -o emerging.apng
  triomino animate -k 8 --defect 90,171 --path zoom --scheme nested --width 720 -o frames/")]
// The endless zoom has no board.
#[command(mut_group("source", |source| source.required(false)))]
pub(super) struct Animate {
    /// What moves: the defect in `wander`, the view in `zoom`, an image's Ls in `refine`. With --graded and no board, the zoom is endless [default: wander, or refine for an image]
    #[arg(long, value_name = "WHAT")]
    path: Option<String>,
    #[command(flatten)]
    source: TilingArgs,
    /// An .apng or .gif file, or a folder for numbered frames; `-` is standard output
    #[arg(short, long, value_name = "FILE|FOLDER")]
    output: PathBuf,
    /// The format, whatever the extension: apng or gif, or that of the frames in a folder [default there: png]
    #[arg(long)]
    format: Option<Format>,
    /// The number of frames [default: 64 steps, 30 for each doubling of the zoom, or 48 to refine]
    #[arg(long, value_name = "N")]
    frames: Option<String>,
    /// How long each frame shows, in milliseconds [default: 200 for a step, 40 in a zoom, 120 to refine]
    #[arg(long, value_name = "MS")]
    delay: Option<String>,
    #[command(flatten)]
    drawing: DrawingArgs,
}

impl Animate {
    pub(super) fn run(self, world: &Arc<dyn World>, terminal: &Terminal) -> Result<()> {
        let output = self.output.as_path();
        let (format, is_folder) = self.destination()?;
        let request = Request::new(Job::Animate)
            .set_given("path", &self.path)
            .set_given("frames", &self.frames)
            .set_given("delay", &self.delay);
        let settled = self.drawing.add_to(self.source.add_to(request, terminal)).settle(world)?;
        world.protect(output)?;
        let animation = terminal.watch(output, SHARE_BAR, |control| settled.animation(&control))?;
        if !is_folder {
            animation.check_as_one_file(format)?;
        }
        terminal.report(&animation.warnings(format)?);
        terminal.report(animation.notes());
        terminal.watch(output, SHARE_BAR, |control| {
            let animation = animation.control(control.clone());
            if is_folder {
                animation.save_frames(format, output)
            } else {
                terminal::deliver(output, &control, |out| animation.write(format, out))
            }
        })
    }

    /// The format, and whether the output is a folder of frames in that format.
    fn destination(&self) -> Result<(Format, bool)> {
        let output = self.output.as_path();
        if is_stdio(output) {
            return match self.format {
                None => Err(Error::invalid(
                    "standard output has no extension to pick the format; add --format apng or gif",
                )),
                Some(_) if io::stdout().is_terminal() => Err(Error::invalid(
                    "an animation would garble the terminal; redirect standard output, or name a file with -o",
                )),
                Some(format) => Ok((format, false)),
            };
        }
        Animation::destination(output, self.format)
    }
}
