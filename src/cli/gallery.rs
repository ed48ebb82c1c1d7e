//! `gallery`: the batch job, its list and its contact sheet.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;

use super::drawing::Drawing;
use super::render::{emit, report};
use super::source::parse_k;
use super::terminal::{self, COUNT_BAR, Terminal, is_stdio};
use crate::error::{Error, ErrorKind, Result};
use crate::gallery::{Gallery, Plan, Shard};
use crate::output::Format;
use crate::words::{self, bytes, counted, grouped};

fn parse_range(text: &str) -> Result<RangeInclusive<u32>> {
    let (first, last) = words::span(text)?;
    let [first, last] = [first, last].map(|index| u32::try_from(index).unwrap_or(u32::MAX));
    Ok(first..=last)
}

#[derive(Args)]
#[command(after_help = "\
Run the same command again to finish a gallery that was interrupted.

Examples:
  triomino gallery -k 3 -o gallery
  triomino gallery -k 2 --level 0 --sheet boards.pdf
  triomino gallery -k 12 --sample 100 --seed 7 -o sample
  parallel triomino gallery -k 8 --cell 2 -o gallery --shard {}/16 ::: $(seq 16)")]
pub(super) struct GalleryCommand {
    /// The boards have 2^K cells a side
    #[arg(short, value_parser = parse_k, allow_negative_numbers = true)]
    k: u32,
    /// The folder to write
    #[arg(short, long, value_name = "DIR", required_unless_present_any = ["sheet", "list", "dry_run"])]
    output: Option<PathBuf>,
    /// The format of the pictures: png, svg or pdf [default: png]
    #[arg(long)]
    format: Option<Format>,
    /// Puts all boards on one page, in the format of this file's extension
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// Draws nothing, and prints each picture's path and defect as CSV
    #[arg(long, conflicts_with_all = ["sheet", "dry_run"])]
    list: bool,
    /// Replaces a gallery that was made with other settings or by another release
    #[arg(long)]
    overwrite: bool,
    /// Writes nothing, and reports the count and an estimate of the size
    #[arg(long)]
    dry_run: bool,
    /// Keeps one board of each class under rotation and mirroring
    #[arg(long, help_heading = "Selection")]
    unique: bool,
    /// Only defects in these rows
    #[arg(long, value_name = "FIRST-LAST", value_parser = parse_range, help_heading = "Selection")]
    rows: Option<RangeInclusive<u32>>,
    /// Only defects in these columns
    #[arg(long, value_name = "FIRST-LAST", value_parser = parse_range, help_heading = "Selection")]
    cols: Option<RangeInclusive<u32>>,
    /// Only N boards, spread at random by --seed
    #[arg(long, value_name = "N", help_heading = "Selection")]
    sample: Option<u64>,
    /// Only share I, from 1, of N even shares
    #[arg(long, value_name = "I/N", help_heading = "Selection", conflicts_with = "sheet")]
    shard: Option<Shard>,
    #[command(flatten)]
    drawing: Drawing,
}

impl GalleryCommand {
    pub(super) fn run(self, terminal: &Terminal) -> Result<()> {
        let mut gallery = Gallery::new(self.k, &self.drawing.options()?)
            .format(self.format.unwrap_or(Format::Png))
            .unique(self.unique)
            .overwrite(self.overwrite);
        gallery = self.rows.iter().cloned().fold(gallery, Gallery::rows);
        gallery = self.cols.iter().cloned().fold(gallery, Gallery::cols);
        gallery = self
            .sample
            .into_iter()
            .fold(gallery, Gallery::sample)
            .shard(self.shard.unwrap_or_default());
        self.check_destination()?;
        if self.list {
            return list(&Plan::new(&gallery)?, self.output.as_deref());
        }
        // A sheet that cannot be made is refused before the long work, not after it.
        let sheet = self.sheet.as_deref().map(|path| {
            let (format, picture) = (Format::from_path(path)?, gallery.sheet()?);
            picture.preflight(format).map(|_| (picture, path, format))
        });
        let sheet = sheet.transpose()?;
        match &self.output {
            Some(folder) if self.dry_run => rehearse(&Plan::new(&gallery)?, folder, terminal)?,
            Some(folder) => save(gallery, folder, self.shard, terminal)?,
            None if sheet.is_none() => rehearse(&Plan::new(&gallery)?, Path::new(""), terminal)?,
            None => {}
        }
        sheet.map_or(Ok(()), |(picture, path, format)| {
            emit(picture, path, format, self.dry_run, terminal)
        })
    }

    fn check_destination(&self) -> Result<()> {
        Err(Error::invalid(match self.output.as_deref() {
            Some(folder) if is_stdio(folder) => {
                "a gallery is a folder, so it cannot go to standard output; name one with -o"
            }
            Some(folder) if Format::from_path(folder).is_ok() && !folder.is_dir() => {
                "-o names a folder, and this looks like a picture; give --sheet FILE for one page with all boards, or --format for the pictures in a folder"
            }
            None if self.sheet.is_some() && self.format.is_some() => {
                "--format is that of the pictures in the folder -o; a sheet's comes from its extension"
            }
            _ => return Ok(()),
        }))
    }
}

fn save(gallery: Gallery, folder: &Path, shard: Option<Shard>, terminal: &Terminal) -> Result<()> {
    let start = Instant::now();
    let summary = terminal
        .watch(folder, COUNT_BAR, |control| gallery.control(control).save(folder))
        .inspect_err(|error| {
            if matches!(error.kind(), ErrorKind::Io | ErrorKind::Canceled) && folder.is_dir() {
                terminal.note("the finished pictures are whole; the same command makes the rest");
            }
        })?;
    terminal.warn(&summary.warnings);
    let kept =
        if summary.kept > 0 { format!(", kept {}", grouped(summary.kept)) } else { String::new() };
    terminal.tell(format_args!(
        "{}wrote {} ({}) in {:.1} s{kept}; open {}",
        shard.map_or(String::new(), |shard| format!("shard {shard}: ")),
        counted(summary.written, "picture"),
        bytes(summary.bytes),
        start.elapsed().as_secs_f64(),
        folder.join("index.html").display()
    ));
    Ok(())
}

fn rehearse(plan: &Plan<'_>, folder: &Path, terminal: &Terminal) -> Result<()> {
    let summary = plan.rehearse(folder)?;
    terminal.warn(&summary.warnings);
    terminal::print(|out| {
        writeln!(
            out,
            "{:<16}{} to write, {} there already",
            "pictures:",
            grouped(summary.written),
            grouped(summary.kept)
        )?;
        Ok(writeln!(out, "{:<16}about {}", "size:", bytes(summary.bytes))?)
    })?;
    report(&plan.first)
}

fn list(plan: &Plan<'_>, folder: Option<&Path>) -> Result<()> {
    let mut prefix = folder.map_or(String::new(), |folder| folder.join("").display().to_string());
    // A spreadsheet would take these for the start of a formula.
    if prefix.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        prefix.insert_str(0, "./");
    }
    let quote = if prefix.contains([',', '"', '\n', '\r']) { "\"" } else { "" };
    let prefix = prefix.replace('"', "\"\"");
    terminal::print(|out| {
        writeln!(out, "path,row,col")?;
        Ok(plan.pictures().try_for_each(|(path, defect)| {
            writeln!(out, "{quote}{prefix}{path}{quote},{defect}")
        })?)
    })
}
