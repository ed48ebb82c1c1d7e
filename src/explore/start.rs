//! What the command line gave: the first state, and every file that the explorer will ever read.

use crate::error::Result;
use crate::options::{Options, builtin_template, spec};
use crate::tiling::{Region, Tiling};
use crate::words::Argument;

#[derive(Default)]
pub(crate) struct Start {
    /// The state of a page whose address has none.
    pub(super) state: Vec<(&'static str, String)>,
    /// The options that name files. They are part of every design.
    pub(super) files: Vec<(&'static str, String)>,
    /// The path of a template's file, and its options.
    pub(super) template_file: Option<(String, Options)>,
    pub(super) board_file: Option<BoardFile>,
}

/// The file of `--region` or `--from`.
pub(crate) struct BoardFile {
    /// The option, the path, and any options that say how to read it.
    pub arguments: Vec<Argument>,
    pub content: FileContent,
}

pub(crate) enum FileContent {
    Region(Region),
    /// With the defect, if the command line named it.
    Matrix {
        tiling: Tiling,
        names_defect: bool,
    },
}

impl Start {
    /// Adds an option of the command line, which has been checked.
    pub(crate) fn set(&mut self, key: &'static str, value: String) {
        if spec(key).is_some_and(|spec| spec.names_file) {
            self.files.push((key, value));
        } else {
            self.state.push((key, value));
        }
    }

    pub(crate) fn set_template(&mut self, name_or_path: String) -> Result<()> {
        if let Ok((name, _)) = builtin_template(&name_or_path) {
            self.set("template", name.to_owned());
        } else {
            self.template_file = Some((name_or_path.clone(), Options::template(&name_or_path)?));
            self.set("template", name_or_path);
        }
        Ok(())
    }

    pub(crate) fn set_board_file(&mut self, file: BoardFile) {
        self.set("file", "true".to_owned());
        self.board_file = Some(file);
    }

    /// The options of a template that the page names. It opens no file.
    pub(super) fn template(&self, name: &str) -> Result<Options> {
        match &self.template_file {
            Some((path, options)) if path == name => Ok(options.clone()),
            _ => Options::template(
                builtin_template(name).map_err(|error| error.of_option("template"))?.0,
            ),
        }
    }
}
