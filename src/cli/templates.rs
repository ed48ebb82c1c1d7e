//! `templates`: the built-in templates.

use clap::Args;

use super::terminal;
use crate::error::Result;
use crate::scene::TEMPLATES;
use crate::words;

#[derive(Args)]
#[command(after_help = "Example:\n  triomino templates paper > mine.toml")]
pub(super) struct Templates {
    /// The template to print, as a start for your own
    name: Option<String>,
}

impl Templates {
    pub(super) fn run(self) -> Result<()> {
        let text = match &self.name {
            None => TEMPLATES
                .map(|(name, text)| {
                    format!(
                        "{name:<13}{}\n",
                        text.lines().next().unwrap_or_default().trim_start_matches("# ")
                    )
                })
                .concat(),
            Some(wanted) => {
                let found = TEMPLATES.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
                found
                    .ok_or_else(|| {
                        words::unknown("template", wanted, &TEMPLATES.map(|(name, _)| name))
                    })?
                    .1
                    .to_owned()
            }
        };
        terminal::print(|out| Ok(out.write_all(text.as_bytes())?))
    }
}
