//! `gallery`: the batch job, its archive, its list and its contact sheet.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::Args;

use super::drawing::DrawingArgs;
use super::render::emit;
use super::report::report;
use super::terminal::{self, COUNT_BAR, SHARE_BAR, Terminal, is_stdio};
use crate::encode::Format;
use crate::error::{Error, ErrorKind, Result};
use crate::request::{Job, Request};
use crate::world::World;

use crate::gallery::{FileFormat, Gallery, Plan, Shard, Summary, archive_path, protect_pictures};

use crate::words::{bytes, counted, grouped};

#[derive(Args)]
#[command(after_help = "\
Run the same command again to finish a gallery that was interrupted.

Examples:
  triomino gallery -k 3 -o gallery
  triomino gallery -k 6 --cell 8 --archive boards.zip
  triomino gallery -k 2 --level 0 --sheet boards.pdf
  triomino gallery -k 3 --paper a4 --sheet handout.pdf --per-page 12 --board-captions
  triomino gallery --board 5x5 --sheet which.png
  triomino gallery --board 6x6 --tilings --unique --sheet tilings.pdf
  triomino gallery -k 12 --sample 100 --seed 7 -o sample
  parallel triomino gallery -k 8 --cell 2 -o gallery --shard {}/16 ::: $(seq 16)")]
pub(super) struct GalleryCommand {
    /// The boards have 2^K cells a side
    #[arg(short, allow_negative_numbers = true, required_unless_present_any = ["board", "region"])]
    k: Option<String>,
    /// Rectangles in place of -k, for each defect that leaves one that can be tiled; with --tilings also a named board
    #[arg(long, value_name = "ROWSxCOLS", conflicts_with = "k")]
    board: Option<String>,
    /// Draws all tilings of one board, in place of all defects
    #[arg(long, help_heading = "Tilings")]
    tilings: bool,
    /// That board, if it is neither -k nor --board
    #[arg(long, value_name = "FILE", help_heading = "Tilings")]
    region: Option<PathBuf>,
    /// Its defect [default: the top left, if one is needed]
    #[arg(long, value_name = "ROW,COL", allow_hyphen_values = true, help_heading = "Tilings")]
    defect: Option<String>,
    /// A further cell of it that stays uncovered; repeat it for more
    #[arg(long, value_name = "ROW,COL|auto", allow_hyphen_values = true, help_heading = "Tilings")]
    hole: Vec<String>,
    /// Its tiles: any of l, i, domino and monomino [default: l]
    #[arg(long, value_name = "LIST", help_heading = "Tilings")]
    tiles: Option<String>,
    /// Keeps the tilings that no straight line runs through
    #[arg(long, help_heading = "Tilings")]
    fault_free: bool,
    /// The folder to write, or an archive
    #[arg(short, long, value_name = "DIR|NAME.zip", required_unless_present_any = ["archive", "sheet", "list", "dry_run"])]
    output: Option<PathBuf>,
    /// Writes the folder's files into one archive; a shard writes NAME.I-of-N.zip
    #[arg(long, value_name = "NAME.zip")]
    archive: Option<PathBuf>,
    /// The format of the files: png, svg or pdf; or text, csv or json for matrices [default: png]
    #[arg(long)]
    format: Option<FileFormat>,
    /// Puts all boards on one page, in the format of this file's extension
    #[arg(long, value_name = "FILE")]
    sheet: Option<PathBuf>,
    /// Spreads the sheet over numbered pages of N boards
    #[arg(long, value_name = "N", requires = "sheet")]
    per_page: Option<String>,
    /// Names each board's defect or number under it on the sheet
    #[arg(long, requires = "sheet")]
    board_captions: bool,
    /// Draws nothing, and prints each picture's path and its defect or number as CSV
    #[arg(long, conflicts_with_all = ["archive", "sheet", "dry_run"])]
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
    #[arg(long, value_name = "FIRST-LAST", help_heading = "Selection")]
    rows: Option<String>,
    /// Only defects in these columns
    #[arg(long, value_name = "FIRST-LAST", help_heading = "Selection")]
    cols: Option<String>,
    /// Only N boards, spread at random by --seed
    #[arg(long, value_name = "N", help_heading = "Selection")]
    sample: Option<String>,
    /// Only share I, from 1, of N even shares
    #[arg(long, value_name = "I/N", help_heading = "Selection", conflicts_with = "sheet")]
    shard: Option<Shard>,
    #[command(flatten)]
    drawing: DrawingArgs,
}

impl GalleryCommand {
    pub(super) fn run(mut self, world: &Arc<dyn World>, terminal: &Terminal) -> Result<()> {
        if !self.list {
            self.take_archive_from_output()?;
        }
        let request = self.request();
        let gallery = self.gallery(&request, world)?;
        self.check_destination()?;
        if self.overwrite && (self.list || self.output.is_none()) {
            terminal.warn_unused("overwrite", "no folder is written");
        }
        if self.tilings && (self.sheet.is_none() || self.output.is_some() || self.archive.is_some())
        {
            terminal.watch(Path::new(""), SHARE_BAR, |control| {
                gallery.clone().control(control).find_boards()
            })?;
        }
        if self.list {
            let heading = if self.tilings { "path,tiling" } else { "path,row,col" };
            return list(&Plan::new(&gallery.forecast())?, heading, self.output.as_deref());
        }
        if let Some(sheet) = &self.sheet {
            let plan = self.output.as_ref().map(|_| Plan::new(&gallery)).transpose()?;
            protect_pictures(sheet, plan.as_ref().zip(self.output.as_deref()))?;
        }
        let archive = self.checked_archive(&gallery, &**world)?;
        // A sheet that cannot be made is refused before the long work, not after it.
        let sheet = self.sheet.as_deref().map(|path| {
            let format = Format::from_path(path)?;
            let picture = terminal.watch(path, SHARE_BAR, |control| {
                request.clone().control(control).picture(world.clone())
            })?;
            world.protect(path)?;
            picture.warnings(format).map(|_| (picture, path, format))
        });
        let sheet = sheet.transpose()?;
        if !self.dry_run {
            if let Some(folder) = &self.output {
                self.save(gallery.clone(), folder, terminal)?;
            }
            if let Some((name, path)) = self.archive.as_deref().zip(archive.as_deref()) {
                self.save_archive(gallery, name, path, terminal)?;
            }
        } else if let Some(folder) = &self.output {
            let gallery = gallery.forecast().for_folder(folder);
            let plan = Plan::new(&gallery)?;
            dry_run(&plan, &plan.dry_run(folder)?, terminal)?;
        } else if archive.is_some() {
            let gallery = gallery.forecast();
            let plan = Plan::new(&gallery)?;
            dry_run(&plan, &plan.dry_run_archive()?, terminal)?;
        } else if sheet.is_none() {
            let gallery = gallery.forecast();
            let plan = Plan::new(&gallery)?;
            dry_run(&plan, &plan.dry_run(Path::new(""))?, terminal)?;
        }
        sheet.map_or(Ok(()), |(picture, path, format)| {
            emit(picture, path, format, self.dry_run, terminal)
        })
    }

    /// `-o NAME.zip` is the archive, unless it names a folder.
    fn take_archive_from_output(&mut self) -> Result<()> {
        let is_archive = |path: &mut PathBuf| Gallery::names_archive(path);
        let Some(path) = self.output.take_if(is_archive) else { return Ok(()) };
        match self.archive.replace(path) {
            Some(_) => Err(Error::invalid(
                "-o and --archive both name an archive; keep one, or name a folder with -o",
            )),
            None => Ok(()),
        }
    }

    fn file_format(&self) -> FileFormat {
        self.format.unwrap_or(FileFormat::Picture(Format::Png))
    }

    /// The request for the sheet, whose boards are also those of the folder and the archive.
    fn request(&self) -> Request {
        let request = Request::new(Job::Sheet)
            .set_given("k", &self.k)
            .set_given("board", &self.board)
            .set_given("region", &self.region)
            .set_given("hole", &self.hole)
            .set_given("defect", &self.defect)
            .set_given("tiles", &self.tiles)
            .set("tilings", self.tilings.to_string())
            .set("fault-free", self.fault_free.to_string())
            .set("unique", self.unique.to_string())
            .set_given("rows", &self.rows)
            .set_given("cols", &self.cols)
            .set_given("sample", &self.sample)
            .set_given("per-page", &self.per_page)
            .set("board-captions", self.board_captions.to_string());
        self.drawing.add_to(request)
    }

    fn gallery(&self, request: &Request, world: &Arc<dyn World>) -> Result<Gallery> {
        let gallery = request.gallery(world.clone())?.overwrite(self.overwrite);
        let gallery = match self.file_format() {
            FileFormat::Picture(format) => gallery.format(format),
            FileFormat::Matrix(format) => gallery.matrices(format),
        };
        Ok(match self.shard {
            Some(shard) => gallery.shard(shard),
            None => gallery,
        })
    }

    /// The file that `--archive` writes, if that may be done.
    fn checked_archive(&self, gallery: &Gallery, world: &dyn World) -> Result<Option<PathBuf>> {
        let Some(name) = &self.archive else { return Ok(None) };
        let path = if is_stdio(name) { name.clone() } else { archive_path(name, self.shard)? };
        if is_stdio(name) && io::stdout().is_terminal() && !self.dry_run {
            return Err(Error::invalid(
                "an archive would garble the terminal; redirect standard output, or name a file",
            ));
        }
        if self.output.as_ref() == Some(&path) {
            return Err(Error::invalid(
                "-o and --archive have the same name; leave out -o, or give the folder another",
            ));
        }

        if self.output.is_some() {
            // The folder comes first, and its long work must not end in a refusal.
            Plan::new(&gallery.forecast())?.check_archive()?;
            world.protect(&path)?;
        }
        Ok(Some(path))
    }

    fn check_destination(&self) -> Result<()> {
        Err(Error::invalid(match self.output.as_deref() {
            Some(folder) if is_stdio(folder) => {
                "a gallery is a folder, so it cannot go to standard output; name one with -o, or give --archive - for a ZIP stream"
            }
            Some(folder) if Format::from_path(folder).is_ok() && !folder.is_dir() => {
                "-o names a folder, and this looks like a picture; give --sheet FILE for one page with all boards, or --format for the pictures in a folder"
            }
            None if self.sheet.is_some() && self.archive.is_none() && self.format.is_some() => {
                "--format is that of the pictures in the folder -o; a sheet's comes from its extension"
            }
            _ => return Ok(()),
        }))
    }

    fn save(&self, gallery: Gallery, folder: &Path, terminal: &Terminal) -> Result<()> {
        let start = Instant::now();
        let summary = terminal
            .watch(folder, COUNT_BAR, |control| gallery.control(control).save(folder))
            .inspect_err(|error| {
                if matches!(error.kind(), ErrorKind::Io | ErrorKind::Canceled) && folder.is_dir() {
                    terminal
                        .note("the finished pictures are whole; the same command makes the rest");
                }
            })?;
        let place = match self.file_format() {
            FileFormat::Picture(_) => format!("open {}", folder.join("index.html").display()),
            FileFormat::Matrix(_) => format!("see {}", folder.display()),
        };
        self.conclude(&summary, start, &place, terminal);
        Ok(())
    }

    /// Writes the archive called `name`, which for this shard is the file `path`.
    fn save_archive(
        &self,
        gallery: Gallery,
        name: &Path,
        path: &Path,
        terminal: &Terminal,
    ) -> Result<()> {
        let start = Instant::now();
        let mut summary = Summary::default();
        terminal.watch(path, COUNT_BAR, |control| {
            let gallery = gallery.control(control);
            if is_stdio(path) {
                terminal::print(|out| gallery.write_archive(out).map(|done| summary = done))
            } else {
                gallery.save_archive(name).map(|done| summary = done)
            }
        })?;
        let place = if is_stdio(path) {
            "the archive went to standard output".to_owned()
        } else {
            format!("the archive is {}", path.display())
        };
        if self.output.is_some() {
            // They were shown with the folder.
            summary.warnings.clear();
            summary.notes.clear();
        }
        self.conclude(&summary, start, &place, terminal);
        Ok(())
    }

    /// Says what a run did since `start`, and ends with the `place` of its files.
    fn conclude(&self, summary: &Summary, start: Instant, place: &str, terminal: &Terminal) {
        remark(summary, terminal);
        let kept = if summary.kept > 0 {
            format!(", kept {}", grouped(summary.kept))
        } else {
            String::new()
        };
        terminal.tell(format_args!(
            "{}wrote {} ({}) in {:.1} s{kept}; {place}",
            self.shard.map_or(String::new(), |shard| format!("shard {shard}: ")),
            counted(summary.written, self.file_format().noun()),
            bytes(summary.bytes),
            start.elapsed().as_secs_f64(),
        ));
    }
}

fn remark(summary: &Summary, terminal: &Terminal) {
    terminal.report(&summary.warnings);
    terminal.report(&summary.notes);
}

fn dry_run(plan: &Plan<'_>, summary: &Summary, terminal: &Terminal) -> Result<()> {
    remark(summary, terminal);
    terminal::print(|out| {
        writeln!(
            out,
            "{:<16}{} to write, {} there already",
            if plan.first.is_some() { "pictures:" } else { "matrices:" },
            grouped(summary.written),
            grouped(summary.kept)
        )?;
        Ok(writeln!(out, "{:<16}about {}", "size:", bytes(summary.bytes))?)
    })?;
    plan.first.as_ref().filter(|_| !plan.gallery.draws_strips()).map_or(Ok(()), report)
}

fn list(plan: &Plan<'_>, heading: &str, folder: Option<&Path>) -> Result<()> {
    let mut prefix = folder.map_or(String::new(), |folder| folder.join("").display().to_string());
    // A spreadsheet would take these for the start of a formula.
    if prefix.starts_with(['=', '+', '-', '@', '\t', '\r']) {
        prefix.insert_str(0, "./");
    }
    let quote = if prefix.contains([',', '"', '\n', '\r']) { "\"" } else { "" };
    let prefix = prefix.replace('"', "\"\"");
    terminal::print(|out| {
        writeln!(out, "{heading}")?;
        Ok(plan
            .pictures()
            .try_for_each(|(path, name)| writeln!(out, "{quote}{prefix}{path}{quote},{name}"))?)
    })
}
