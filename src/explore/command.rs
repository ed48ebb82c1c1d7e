//! The drawing options of a design as text, which gives both its request and its command line.
//! So the two cannot differ.

use std::collections::HashMap;

use super::start::Start;
use super::state::State;
use crate::error::Result;
use crate::options::{Options, SIZE_KEYS, SPECS};
use crate::request::{Job, Request};
use crate::tiling::{Origin, Window};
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
        // The earlier sizes stay in the state, and hold again if the last one is reset.
        let size = state.keys().find(|key| SIZE_KEYS.contains(key));
        let keys = SPECS.iter().map(|spec| spec.key);
        let keys = keys.filter(|&key| !SIZE_KEYS.contains(&key) || Some(key) == size);
        let typed = keys.filter_map(|key| Some((key, state.get(key)?.into())));
        Ok(Self { template, values: start.files.iter().cloned().chain(typed).collect() })
    }

    pub(super) fn set(&mut self, key: &'static str, value: impl ToString) {
        self.values.insert(key, value.to_string());
    }

    /// Shows `view` of a `board` whose cells are typed from `origin`.
    pub(super) fn set_view(&mut self, view: Window, board: Window, origin: Origin) {
        self.set("crop", Window { first: origin.show(view.first), ..view });
        if view == board && self.template.as_ref().is_none_or(|(_, options)| options.crop.is_none())
        {
            self.unset("crop");
        }
    }

    pub(super) fn unset(&mut self, key: &str) {
        self.values.remove(key);
    }

    /// As they are read, without the values that are wrong.
    pub(super) fn options(&self, world: &dyn World) -> Options {
        self.add_to(Request::new(Job::Render)).sketched_options(world)
    }

    fn entries(&self) -> impl Iterator<Item = Argument> {
        SPECS.iter().flat_map(|spec| {
            let mentions = self.values.get(spec.key).map(|value| spec.mentions(value));
            mentions.into_iter().flatten().map(|value| (spec.key, value))
        })
    }

    pub(super) fn add_to(&self, mut request: Request) -> Request {
        if let Some((_, template)) = &self.template {
            request = request.options(template);
        }
        self.entries().fold(request, |request, (key, value)| request.set(key, value))
    }

    /// The arguments of a command that has these options.
    pub(super) fn list(&self) -> impl Iterator<Item = Argument> {
        let template = self.template.iter().map(|(name, _)| ("template", name.clone()));
        template.chain(self.entries())
    }
}
