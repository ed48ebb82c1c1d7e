//! The drawing options of a design as text, which gives both its request and its command line.
//! So the two cannot differ.

use std::collections::HashMap;

use super::start::Start;
use super::state::State;
use crate::encode::Format;
use crate::error::Result;
use crate::options::{Command, OptionSpec, Options, SPECS, Shell};
use crate::request::Request;
use crate::words::Argument;
use crate::world::World;

/// The name of a saved picture, before its extension.
pub(super) const FILE_STEM: &str = "tiling";

#[derive(Clone)]
pub(super) struct DrawingArguments {
    /// Its name or path, and its options.
    template: Option<(String, Options)>,
    values: HashMap<&'static str, String>,
}

impl DrawingArguments {
    pub(super) fn new(state: &State, start: &Start, world: &dyn World) -> Result<Self> {
        let template = match state.get("template") {
            Some(name) => Some((name.to_owned(), start.template(name, world)?)),
            None => None,
        };
        let typed = SPECS.iter().filter_map(|spec| Some((spec.key, state.get(spec.key)?.into())));
        Ok(Self { template, values: start.files.iter().cloned().chain(typed).collect() })
    }

    pub(super) fn set(&mut self, key: &'static str, value: impl ToString) {
        self.values.insert(key, value.to_string());
    }

    fn entries(&self) -> impl Iterator<Item = (&'static OptionSpec, &str)> {
        SPECS.iter().filter_map(|spec| Some((spec, self.values.get(spec.key)?.as_str())))
    }

    pub(super) fn add_to(&self, mut request: Request) -> Request {
        if let Some((_, template)) = &self.template {
            request = request.options(template);
        }
        self.entries().fold(request, |request, (spec, value)| request.set(spec.key, value))
    }

    /// The command that draws the board of these `board_arguments`, quoted for `shell`.
    pub(super) fn command(
        &self,
        board_arguments: &[Argument],
        format: Format,
        shell: Shell,
    ) -> String {
        Command::new("render")
            .with_all(board_arguments.iter().cloned())
            .with_some("template", self.template.as_ref().map(|(name, _)| name))
            .with_all(self.entries().map(|(spec, value)| (spec.key, value.to_owned())))
            .with("output", format!("{FILE_STEM}.{format}"))
            .spelled(shell)
    }
}
