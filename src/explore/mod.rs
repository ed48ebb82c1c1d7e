//! The live page's answers, drawn with the same code as `render`. `triomino explore` gives them from
//! a server, and the static site from a worker in the browser.
//!
//! No design is kept here. Each question carries the whole [`State`], as the page's address does.

mod blame;
mod board;
mod catalog;
mod command;
mod design;
mod die;
mod download;
mod draft;
mod drawing;
mod exchange;
mod files;
mod gate;
mod piece;
mod places;
mod preview;
mod problem;
mod proof;
mod purpose;
#[cfg(feature = "cli")]
mod server;
mod start;
mod state;
mod substitutes;
mod thumbnail;
mod tilings;

use std::sync::Arc;

use design::Design;
use draft::Draft;
pub(crate) use exchange::Question;
use exchange::{Response, Status};
use files::{FileStore, PageWorld};
use gate::Gate;
use kurbo::Size;
#[cfg(feature = "cli")]
pub(crate) use server::Server;
pub(crate) use start::Start;
use state::State;
use tilings::Tilings;

use crate::control::Control;
use crate::error::{ErrorKind, Result};
use crate::limits;
use crate::options::Shell;
use crate::world::World;

pub(crate) struct Explorer {
    start: Start,
    world: Arc<dyn World>,
    /// The one that commands are quoted for.
    shell: Shell,
    files: FileStore,
    tilings: Tilings,
    /// A save may take a minute, and must not hold up the previews.
    previews: Gate,
    saves: Gate,
}

impl Explorer {
    pub(crate) fn new(start: Start, world: Arc<dyn World>, shell: Shell) -> Self {
        Self {
            start,
            world,
            shell,
            files: FileStore::default(),
            tilings: Tilings::new(),
            previews: Gate::new(limits::PREVIEWS_AT_ONCE),
            saves: Gate::new(1),
        }
    }

    pub(crate) fn answer(&self, question: &Question, control: &Control) -> Response {
        if question.path == "/file" {
            self.files.keep(&question.parameter("id").unwrap_or_default(), &question.body);
            return Response::json(&true.into());
        }
        let Some(given) = self.files.of(question) else {
            return Response::refusal(Status::FileMissing, "a file is missing; choose it again");
        };
        let world = PageWorld { given, started_with: self.start.paths(), base: self.world.clone() };
        self.route(question, &Arc::new(world), control).unwrap_or_else(|error| {
            let is_given_up = error.kind() == ErrorKind::Canceled;
            let status = if is_given_up { Status::TooMuchWork } else { Status::Unprocessable };
            Response::refusal(status, problem::message(&error))
        })
    }

    fn route(
        &self,
        question: &Question,
        page_world: &Arc<PageWorld>,
        control: &Control,
    ) -> Result<Response> {
        let (state, world) = (State::parse(&question.body), page_world.clone() as Arc<dyn World>);
        let design = |state: &State| Design::new(state, self, &world, control);
        let draft = || Draft::new(&state, &self.start, &world);
        match question.path.as_str() {
            "/preview" => {
                let side = |name| question.number(name, 1..=limits::SCREEN_SIDE).map(f64::from);
                let room = Size::new(side("width")?, side("height")?);
                let _place = self.previews.enter(control)?;
                let answer = preview::answer(&state, design, room, page_world, self.shell, control);
                Ok(Response::json(&answer?))
            }
            "/command" => {
                Ok(Response::json(&preview::command_alone(&draft()?, page_world, self.shell)))
            }
            "/piece" => {
                let _place = self.previews.enter(control)?;
                piece::answer(question, &design(&state)?)
            }
            "/picture" => {
                let _place = self.saves.enter(control)?;
                download::picture(&design(&state)?, control)
            }
            "/template" => download::template(&draft()?, page_world),
            "/die" => die::answer(question, state, &self.start, &world),
            "/pulse" => Ok(Response::json(&true.into())),
            "/catalog" => Ok(catalog::answer(&self.start)),
            "/thumbnail" => thumbnail::answer(question, &self.start, world, control),
            "/purpose" => Ok(purpose::answer(question, &world)),
            _ => Ok(Response::refusal(Status::NotFound, "there is no such page; open /")),
        }
    }
}
