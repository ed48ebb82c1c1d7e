//! The live page's answers, drawn with the same code as `render`. `triomino explore` gives them from
//! a server, and the static site from a worker in the browser.
//!
//! No design is kept here. Each question carries the whole [`State`], as the page's address does.

mod board;
mod catalog;
mod command;
mod design;
mod download;
mod exchange;
mod piece;
mod preview;
mod problem;
#[cfg(feature = "cli")]
mod server;
mod start;
mod state;
mod thumbnail;

use std::sync::Arc;

use board::LastTiling;
use design::Design;
pub(crate) use exchange::Question;
use exchange::{Response, Status};
use kurbo::Size;
#[cfg(feature = "cli")]
pub(crate) use server::Server;
pub(crate) use start::Start;
use state::State;

use crate::control::Control;
use crate::error::Result;
use crate::limits;
use crate::options::Shell;
use crate::world::World;

pub(crate) struct Explorer {
    start: Start,
    world: Arc<dyn World>,
    /// The one that commands are quoted for.
    shell: Shell,
    last_tiling: LastTiling,
}

impl Explorer {
    pub(crate) fn new(start: Start, world: Arc<dyn World>, shell: Shell) -> Self {
        Self { start, world, shell, last_tiling: LastTiling::default() }
    }

    pub(crate) fn answer(&self, question: &Question, control: &Control) -> Response {
        self.route(question, control).unwrap_or_else(|error| {
            Response::refusal(Status::Unprocessable, problem::message(&error))
        })
    }

    fn route(&self, question: &Question, control: &Control) -> Result<Response> {
        let state = State::parse(&question.body);
        let design = || Design::new(&state, self, control);
        match question.path.as_str() {
            "/preview" => {
                let side = |name| question.number(name, 1..=limits::SCREEN_SIDE).map(f64::from);
                let room = Size::new(side("width")?, side("height")?);
                Ok(Response::json(&preview::answer(design(), room, self.shell, control)))
            }
            "/piece" => piece::answer(question, &design()?),
            "/picture" => download::picture(&design()?, control),
            "/template" => download::template(&design()?, &*self.world),
            "/catalog" => Ok(catalog::answer(&self.start)),
            "/thumbnail" => thumbnail::answer(question, self, control),
            _ => Ok(Response::refusal(Status::NotFound, "there is no such page; open /")),
        }
    }
}
