//! What the command line gave: the first state, and every file of the disk that the explorer will
//! ever read.

use std::path::PathBuf;
use std::sync::Mutex;

use crate::board_spec::{BoardSpec, Shape};
use crate::error::Result;
use crate::options::{Options, ReadImage, builtin_template, list, spec};
use crate::tiling::Cell;
use crate::world::World;

#[derive(Default)]
pub(crate) struct Start {
    /// The state of a page whose address has none.
    pub(super) state: Vec<(&'static str, String)>,
    /// The options that name files. A design has them, unless the page gives others.
    pub(super) files: Vec<(&'static str, String)>,
    /// The path of a template's file, and its options.
    pub(super) template_file: Option<(String, Options)>,
    /// The board of `--region` or `--from`, with its file read.
    pub(super) board_file: Option<BoardSpec>,
    /// The image of the last question, which the next one most often has too.
    pub(super) last_image: Mutex<Option<ReadImage>>,
}

impl Start {
    /// The board that the page starts with, unless one is named.
    pub(crate) const USUAL_K: u32 = 5;
    pub(crate) const USUAL_DEFECT: Cell = Cell::new(10, 21);

    /// That of a page without a command line.
    #[cfg(feature = "bindings")]
    pub(crate) fn usual() -> Self {
        let state =
            vec![("k", Self::USUAL_K.to_string()), ("defect", Self::USUAL_DEFECT.to_string())];
        Self { state, ..Self::default() }
    }

    /// Adds an option of the command line, which has been checked.
    pub(crate) fn set(&mut self, key: &'static str, value: String) {
        if spec(key).is_some_and(|spec| spec.names_file) {
            self.files.push((key, value));
        } else {
            self.state.push((key, value));
        }
    }

    pub(crate) fn set_template(&mut self, name_or_path: String, world: &dyn World) -> Result<()> {
        if let Ok((name, _)) = builtin_template(&name_or_path) {
            self.set("template", name.to_owned());
        } else {
            let mut options = Options::template_in(name_or_path.as_ref(), world)?;
            options.read_palette(world)?;
            self.template_file = Some((name_or_path.clone(), options));
            self.set("template", name_or_path);
        }
        Ok(())
    }

    /// `board` has been read. Its defect, holes and tiles go into the state, unless it is a matrix.
    pub(crate) fn set_board(&mut self, mut board: BoardSpec) {
        if !board.is_tiled() {
            let arguments = board.arguments().into_iter();
            let (holes, others): (Vec<_>, Vec<_>) = arguments.partition(|&(key, _)| key == "hole");
            self.state.extend(others.into_iter().filter(|&(key, _)| key != "region"));
            if !holes.is_empty() {
                let cells: Vec<String> = holes.into_iter().map(|(_, cell)| cell).collect();
                self.set("hole", cells.join(" "));
            }
            (board.defect, board.holes, board.tiles, board.tiling) = (None, Vec::new(), None, None);
        }
        let is_named = board.shape_argument.as_ref().is_some_and(|&(key, _)| key == "board");
        if !is_named && matches!(board.shape, Some(Shape::Region(_) | Shape::Tiled(_))) {
            self.set("file", "true".to_owned());
            self.board_file = Some(board);
        }
    }

    /// The files of the disk that a design may read.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        let of_template =
            self.template_file.iter().flat_map(|(_, options)| options.files().cloned());
        let typed = self.files.iter().flat_map(|(_, paths)| list::items(paths));
        typed.map(PathBuf::from).chain(of_template).collect()
    }

    /// The options of a template that the page names. `world` has only the files that it may read.
    pub(super) fn template(&self, name: &str, world: &dyn World) -> Result<Options> {
        match &self.template_file {
            Some((path, options)) if path == name && !world.contains(name.as_ref()) => {
                Ok(options.clone())
            }
            _ => {
                Options::template_in(name.as_ref(), world).map_err(|error| error.about("template"))
            }
        }
    }
}
