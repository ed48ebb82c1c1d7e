//! What the page asks and what it gets, whether a server or the browser's own worker carries them.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::error::{Error, Result};

pub(crate) struct Question {
    /// As in `/preview`.
    pub path: String,
    pub query: String,
    /// The page's state, or a file.
    pub body: Vec<u8>,
}

impl Question {
    /// `target` is a path, with any query after it.
    pub(crate) fn new(target: &str, body: Vec<u8>) -> Self {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        Self { path: path.to_owned(), query: query.to_owned(), body }
    }

    /// Each value of `name` in the query.
    pub(super) fn parameters(&self, name: &str) -> impl Iterator<Item = Cow<'_, str>> {
        let pairs = form_urlencoded::parse(self.query.as_bytes());
        pairs.filter(move |(key, _)| key == name).map(|(_, value)| value)
    }

    pub(super) fn parameter(&self, name: &str) -> Option<Cow<'_, str>> {
        self.parameters(name).next()
    }

    /// A whole number in the query.
    pub(super) fn number(&self, name: &str, range: RangeInclusive<u32>) -> Result<u32> {
        let number = self.parameter(name).and_then(|text| text.parse().ok());
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = range.into_inner();
            Error::invalid(format!("the query needs a `{name}` from {least} to {most}"))
        })
    }
}

/// The numbers are those of HTTP.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Ok = 200,
    BadRequest = 400,
    Forbidden = 403,
    NotFound = 404,
    Timeout = 408,
    /// The page is to send its files again.
    FileMissing = 409,
    TooLarge = 413,
    Unprocessable = 422,
    Bug = 500,
    /// The work was given up, and is left to the command.
    TooMuchWork = 503,
}

pub(crate) struct Response {
    pub status: Status,
    pub content_type: &'static str,
    pub body: Vec<u8>,
}

impl Response {
    pub(super) fn ok(content_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: Status::Ok, content_type, body: body.into() }
    }

    pub(super) fn json(value: &serde_json::Value) -> Self {
        Self::ok("application/json", value.to_string())
    }

    pub(super) fn refusal(status: Status, message: impl Into<String>) -> Self {
        Self { status, ..Self::ok("text/plain; charset=utf-8", message.into()) }
    }
}
