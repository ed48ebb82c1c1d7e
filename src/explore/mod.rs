//! The live page: a server that draws with the same code as `render`, and the page's files.
//!
//! The server keeps no design. Each request carries the whole [`State`], as the page's address does.

mod board;
mod catalog;
mod command;
mod design;
mod download;
mod guard;
mod http;
mod page;
mod piece;
mod preview;
mod problem;
mod server;
mod start;
mod state;
mod thumbnail;

use std::sync::Arc;

use board::LastTiling;
use design::Design;
use http::{Request, Response, Status};
use kurbo::Size;
pub(crate) use server::Server;
pub(crate) use start::Start;
use state::State;

use crate::control::Control;
use crate::error::Result;
use crate::limits;
use crate::world::World;

pub(crate) struct Explorer {
    start: Start,
    world: Arc<dyn World>,
    last_tiling: LastTiling,
    /// For each picture; 0 means one a core.
    threads: usize,
}

impl Explorer {
    pub(crate) fn new(start: Start, world: Arc<dyn World>, threads: usize) -> Self {
        Self { start, world, last_tiling: LastTiling::default(), threads }
    }

    /// Answers until the process ends.
    pub(crate) fn serve(&self, server: &Server) {
        server.run(&|request, control| {
            self.answer(request, &control.threads(self.threads)).unwrap_or_else(|error| {
                Response::refusal(Status::Unprocessable, problem::message(&error))
            })
        });
    }

    fn answer(&self, request: &Request, control: &Control) -> Result<Response> {
        let state = State::parse(&request.body);
        let design = || Design::new(&state, self, control);
        match (request.method.as_str(), request.path.as_str()) {
            ("POST", "/preview") => {
                let side = |name| request.number(name, 1..=limits::SCREEN_SIDE).map(f64::from);
                let room = Size::new(side("width")?, side("height")?);
                Ok(Response::json(&preview::answer(design(), room, control)))
            }
            ("POST", "/piece") => piece::answer(request, &design()?),
            ("POST", "/picture") => download::picture(&design()?, control),
            ("POST", "/template") => download::template(&design()?, &*self.world),
            ("GET", "/catalog") => Ok(catalog::answer(&self.start)),
            ("GET", "/thumbnail") => thumbnail::answer(request, self, control),
            ("GET", path) if let Some(file) = page::file(path) => Ok(file),
            _ => Ok(Response::refusal(Status::NotFound, "there is no such page; open /")),
        }
    }
}
