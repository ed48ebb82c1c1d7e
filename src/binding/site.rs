//! The explorer without its server, for a worker in the browser.

use std::fmt;
use std::sync::Arc;

use crate::control::Control;
use crate::explore::{Explorer, Question, Start};
use crate::options::Shell;
use crate::world::Memory;

/// It answers the explorer's page, and reads nothing but the files that the page sends.
pub struct Site(Explorer);

impl Site {
    /// Commands are quoted for PowerShell if the visitor `has_windows`.
    pub fn new(has_windows: bool) -> Self {
        let shell = if has_windows { Shell::Pwsh } else { Shell::Posix };
        Self(Explorer::new(Start::usual(), Arc::new(Memory::new()), shell))
    }

    /// The status and the body that the server would give for a request to `target`.
    pub fn answer(&self, target: &str, body: &[u8]) -> (u16, Vec<u8>) {
        let response = self.0.answer(&Question::new(target, body.to_vec()), &Control::new());
        (response.status as u16, response.body)
    }
}

impl fmt::Debug for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Site")
    }
}
