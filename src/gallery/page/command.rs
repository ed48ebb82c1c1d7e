//! The options of the `render` command that the page shows, and the files that it needs.

use std::path::Path;

use crate::coloring::Scheme;
use crate::error::Result;
use crate::gallery::{FileFormat, Plan};
use crate::options::{Layout, Options, Shell, ValueOrigin, argument};
use crate::picture::{Picture, Pipeline, Subject};
use crate::words::Argument;

pub(super) struct RenderOptions {
    arguments: Vec<Argument>,
    /// Where a file lies is private, so the command has only its name.
    pub files: Vec<String>,
}

impl RenderOptions {
    /// A template's options give way where typed ones are refused or warned of, so the command names
    /// the template. A visitor may lack a template's file, so that is spelled out where it does no harm.
    pub(super) fn new(plan: &Plan<'_>, first: &Picture) -> Result<Self> {
        let (given, settings) = (&plan.gallery.options, &plan.pipeline.settings);
        let template = match (given.builtin_template(), given.template_file()) {
            // An earlier release's template may have had other values.
            _ if given.is_pinned() => None,
            (Some(name), _) => Some(name.to_owned()),
            (None, Some(file)) if !may_be_typed(plan, first)? => Some(name_of(file)),
            _ => None,
        };
        let is_typed = |key: &str| given.origin_of(key) == ValueOrigin::Typed;
        // `render` has no sample for it to choose.
        let is_of_use = |key: &str| key != "seed" || uses_seed(plan);
        let entries = settings.recorded.entries().into_iter();
        let options = entries
            .filter(|&(key, ..)| is_of_use(key) && (template.is_none() || is_typed(key)))
            .map(|(key, _, value)| (key, value));

        let own_template = given.template_file().filter(|_| template.is_some());
        // The colors of a palette's file are spelled out, and a font may be an installed one.
        let palette = settings.options.palette.as_ref().and_then(|palette| palette.file.as_ref());
        let is_read = |file: &&Path| {
            plan.gallery.world.contains(file)
                && (palette.is_none_or(|palette| palette != file)
                    || (own_template.is_some() && !is_typed("palette")))
        };
        let named = given.files().map(|file| file.as_path()).filter(is_read);
        let mut files: Vec<String> = own_template.into_iter().chain(named).map(name_of).collect();
        files.dedup();
        let template = template.clone().map(|name| ("template", name));
        Ok(Self { arguments: template.into_iter().chain(options).collect(), files })
    }

    /// Each option as a flag with its value.
    pub(super) fn flags(&self, shell: Shell) -> Vec<String> {
        self.arguments.iter().map(|(key, value)| argument(key, Some(value), shell)).collect()
    }
}

fn name_of(file: &Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether it decides a board's tiling, its colors or the edge of its clearing.
fn uses_seed(plan: &Plan<'_>) -> bool {
    let settings = &plan.pipeline.settings;
    plan.gallery.pool.is_seeded()
        || settings.page.layout == Layout::Open
        || settings.panel.coloring.scheme == Scheme::Shuffle
}

/// Whether the `first` picture has the same size and the same warnings if all its options are typed.
fn may_be_typed(plan: &Plan<'_>, first: &Picture) -> Result<bool> {
    let (gallery, FileFormat::Picture(format)) = (plan.gallery, plan.naming.format) else {
        return Ok(true);
    };
    let typed = || -> Result<bool> {
        let mut entries = plan.pipeline.settings.options.entries().into_iter();
        let options =
            entries.try_fold(Options::new(), |all, (key, _, value)| all.set(key, &value))?;
        let pipeline = Pipeline::new(&options, gallery.pool.summary()?.into(), &gallery.world)?;
        let selection = plan.manifest.selection();
        let tiling = gallery.tiling(selection, &selection.get(0))?;
        let picture = pipeline.draw(Subject::Single(tiling))?;
        let has_more_warnings = picture.warnings(format)?.len() > first.warnings(format)?.len();
        Ok(picture.pixel_size() == first.pixel_size() && !has_more_warnings)
    };
    let is_harmless = typed().unwrap_or(false);
    gallery.control.check().map(|()| is_harmless)
}
