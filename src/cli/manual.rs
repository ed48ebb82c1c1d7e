//! `completions` and `man`, both made from the arguments themselves.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, terminal};
use crate::error::Result;
use crate::words;

#[derive(Args)]
#[command(
    after_help = "Example:\n  triomino completions bash > ~/.local/share/bash-completion/completions/triomino"
)]
pub(super) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(super) fn run(self) -> Result<()> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "triomino", &mut script);
        terminal::print(|out| Ok(out.write_all(&script)?))
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  triomino man render | man -l -")]
pub(super) struct Man {
    /// The command whose page to print [default: the overview]
    command: Option<String>,
}

impl Man {
    pub(super) fn run(self) -> Result<()> {
        let mut root = Cli::command().disable_help_subcommand(true);
        root.build();
        let page = match &self.command {
            None => &root,
            Some(name) => root.find_subcommand(name).ok_or_else(|| {
                words::unknown(
                    "command",
                    name,
                    &root.get_subcommands().map(clap::Command::get_name).collect::<Vec<_>>(),
                )
            })?,
        };
        terminal::print(|out| Ok(clap_mangen::Man::new(page.clone()).render(out)?))
    }
}
