//! Where the value of each option came from.

use std::path::Path;

use super::settings::{Panels, ReadImage};
use super::table::{Options, SIZE_KEYS};
use crate::coloring::Color;
use crate::diagnostic::{Diagnostic, DiagnosticKind, Location};
use crate::error::Error;

/// Where the value of an option came from. What was typed is obeyed or refused; the others give
/// way where they do not suit the picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueOrigin {
    /// It was set by itself: by a setter, on the command line, or in a figure file.
    Typed,
    /// A template has it.
    Template,
    /// Nobody gave one.
    Default,
}

#[derive(Debug, Clone)]
pub(super) struct Source {
    pub origin: ValueOrigin,
    /// Empty unless a user's file has the value.
    pub location: Location,
}

impl Source {
    pub(super) fn of(origin: ValueOrigin) -> Self {
        Self { origin, location: Location::default() }
    }
}

/// It plays no part in comparing options.
#[derive(Debug, Clone, Default)]
pub(super) struct Provenance {
    sources: Vec<(&'static str, Source)>,
    /// The keys that served before anything was drawn, as a seed does that placed the defect.
    pub used: Vec<&'static str>,
    /// The keys whose text ended in no letter, which for a length means that it had no unit.
    pub unitless: Vec<&'static str>,
    /// The dark page that a template's palette brought. It stays under another palette.
    pub page: Option<Color>,
    /// The image or the lettering, so that it is read only once.
    pub image: Option<ReadImage>,
    /// The options are those of one of these.
    pub panels: Option<Panels>,
    /// The picture is to be written as TikZ.
    pub is_for_tex: bool,
    /// The options resume a gallery that was begun before defaults were fitted to the picture.
    pub is_pinned: bool,
    /// The built-in template that the options began with.
    pub template: Option<&'static str>,
}

impl PartialEq for Provenance {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Provenance {
    pub(super) fn record(&mut self, key: &'static str, source: Source) {
        self.sources.retain(|&(other, _)| other != key);
        self.sources.push((key, source));
    }

    pub(super) fn set_unitless(&mut self, key: &'static str, is_unitless: bool) {
        self.unitless.retain(|&other| other != key);
        self.unitless.extend(is_unitless.then_some(key));
    }

    pub(super) fn source(&self, key: &str) -> Option<&Source> {
        self.sources.iter().find(|&&(other, _)| other == key).map(|(_, source)| source)
    }

    pub(super) fn forget(&mut self, keys: &[&str]) {
        self.sources.retain(|(key, _)| !keys.contains(key));
    }
}

impl Options {
    /// Where the value of the option named `key` came from.
    pub fn origin_of(&self, key: &str) -> ValueOrigin {
        self.provenance.source(key).map_or(ValueOrigin::Default, |source| source.origin)
    }

    /// Where the size came from, in any of the ways to give it; `None` if there is none.
    pub(crate) fn size_origin(&self) -> Option<ValueOrigin> {
        SIZE_KEYS.into_iter().find(|key| self.is_given(key)).map(|key| self.origin_of(key))
    }

    /// Whether a template gave any of them.
    #[cfg(feature = "bindings")]
    pub(crate) fn has_template(&self) -> bool {
        self.provenance.sources.iter().any(|(_, source)| source.origin == ValueOrigin::Template)
    }

    /// The name of the built-in template that the options began with.
    pub(crate) fn builtin_template(&self) -> Option<&'static str> {
        self.provenance.template
    }

    /// The file of the template that gave any of them.
    pub(crate) fn template_file(&self) -> Option<&Path> {
        let sources = self.provenance.sources.iter().map(|(_, source)| source);
        let mut of_template = sources.filter(|source| source.origin == ValueOrigin::Template);
        of_template.find_map(|source| source.location.file.as_deref())
    }

    pub(super) fn typed_keys(&self) -> Vec<&'static str> {
        let sources = self.provenance.sources.iter();
        sources
            .filter(|(_, source)| source.origin == ValueOrigin::Typed)
            .map(|&(key, _)| key)
            .collect()
    }

    pub(crate) fn is_typed(&self, key: &str) -> bool {
        self.origin_of(key) == ValueOrigin::Typed
    }

    /// Whether the value was typed for this run. One from a stored file must stay usable, and is not
    /// refused for seeming a slip.
    pub(super) fn is_typed_for_this_run(&self, key: &str) -> bool {
        !self.is_pinned()
            && self.provenance.source(key).is_some_and(|source| {
                source.origin == ValueOrigin::Typed && source.location.line.is_none()
            })
    }

    /// Whether the option has a value, other than that of a switch that is off.
    pub(crate) fn is_given(&self, key: &str) -> bool {
        self.get(key).is_ok_and(|value| value.is_some_and(|value| value != "false"))
    }

    /// Whether the user expects the option to change the picture. A template sets many just in case.
    pub(crate) fn must_show(&self, key: &str) -> bool {
        self.is_typed(key) && self.is_given(key) && !self.has_served(key)
    }

    /// These options, pinned to the defaults of release 0.2: its scheme, its page, its size and its marks.
    pub(crate) fn pinned(mut self) -> Self {
        self.provenance.is_pinned = true;
        self
    }

    pub(crate) fn is_pinned(&self) -> bool {
        self.provenance.is_pinned
    }

    /// Tells the stages that the option has served already, so that they do not call it unused.
    pub(crate) fn mark_used(&mut self, key: &'static str) {
        self.provenance.used.push(key);
    }

    pub(crate) fn has_served(&self, key: &str) -> bool {
        self.provenance.used.contains(&key)
    }

    /// Adds the file and the line that gave the option at fault, if a file did.
    pub(crate) fn with_line<K: DiagnosticKind>(&self, diagnostic: Diagnostic<K>) -> Diagnostic<K> {
        match diagnostic.option().and_then(|key| self.provenance.source(key)) {
            Some(source) if diagnostic.location.line.is_none() => {
                diagnostic.located(&source.location)
            }
            _ => diagnostic,
        }
    }

    /// The same for each problem of `error`.
    pub(crate) fn blame(&self, error: Error) -> Error {
        error.map(|problem| self.with_line(problem))
    }
}
