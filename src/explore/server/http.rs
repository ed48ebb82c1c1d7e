//! One request and one response on a connection, within limits of size and time.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Instant;

use super::guard;
use crate::explore::exchange::{Question, Response, Status};
use crate::{limits, words};

const MOST_HEADERS: usize = 64;

/// The page may load its own files and nothing else, and no other page may frame or embed it.
const COMMON_HEADERS: &str = "\
Connection: close\r\n\
Cache-Control: no-store\r\n\
Content-Security-Policy: default-src 'self'; img-src 'self' data: blob:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'\r\n\
Cross-Origin-Resource-Policy: same-origin\r\n\
X-Content-Type-Options: nosniff\r\n";

pub(super) struct Request {
    pub method: String,
    pub question: Question,
    headers: Vec<(String, String)>,
}

impl Request {
    /// Reads a request that arrives before `deadline`, from the explorer's own page. The error is the answer to give.
    pub(super) fn read(stream: &TcpStream, deadline: Instant) -> Result<Self, Response> {
        let mut input = TimedReader { stream, deadline };
        let mut request = Self::read_head(&mut input)?;
        guard::check(&request)?;
        let length = request.body_length()?;
        let body = &mut request.question.body;
        let received = body.len().min(length);
        body.resize(length, 0);
        input.read_exact(&mut body[received..]).map_err(|_| incomplete())?;
        Ok(request)
    }

    /// The body is as much of it as came with the head.
    fn read_head(input: &mut impl Read) -> Result<Self, Response> {
        let mut bytes = vec![0; limits::REQUEST_HEAD_BYTES];
        let mut filled = 0;
        while filled < bytes.len() {
            filled += match input.read(&mut bytes[filled..]) {
                Ok(0) | Err(_) => return Err(incomplete()),
                Ok(count) => count,
            };
            let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
            let mut head = httparse::Request::new(&mut headers);
            let status = head.parse(&bytes[..filled]).map_err(|error| {
                Response::refusal(Status::BadRequest, format!("{error}; send HTTP/1.1"))
            })?;
            if let httparse::Status::Complete(length) = status {
                return Ok(Self::new(&head, &bytes[length..filled]));
            }
        }
        Err(too_large("head", limits::REQUEST_HEAD_BYTES))
    }

    fn new(head: &httparse::Request<'_, '_>, body: &[u8]) -> Self {
        let headers = head.headers.iter().map(|header| {
            (header.name.to_ascii_lowercase(), String::from_utf8_lossy(header.value).into_owned())
        });
        Self {
            method: head.method.unwrap_or_default().to_owned(),
            question: Question::new(head.path.unwrap_or_default(), body.to_vec()),
            headers: headers.collect(),
        }
    }

    fn body_length(&self) -> Result<usize, Response> {
        let is_chunked = self.header("transfer-encoding").is_some();
        let is_file = self.question.path == "/file";
        let most = if is_file { limits::GIVEN_BYTES } else { limits::REQUEST_BODY_BYTES };
        match self.header("content-length").unwrap_or("0").parse() {
            Ok(length) if length > most => Err(too_large("body", most)),
            Ok(length) if !is_chunked => Ok(length),
            _ => Err(Response::refusal(
                Status::BadRequest,
                "the body's length is unknown; give it as Content-Length",
            )),
        }
    }

    /// `name` is in lowercase.
    pub(super) fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

fn incomplete() -> Response {
    let message = format!(
        "the request did not arrive whole within {} s; send it again",
        limits::REQUEST_SECONDS
    );
    Response::refusal(Status::Timeout, message)
}

fn too_large(part: &str, most: usize) -> Response {
    let message = format!("the request's {part} is over {}; shorten it", words::bytes(most as u64));
    Response::refusal(Status::TooLarge, message)
}

/// Reads until a deadline, however slowly the bytes trickle in.
pub(super) struct TimedReader<'a> {
    pub stream: &'a TcpStream,
    pub deadline: Instant,
}

impl Read for TimedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

impl Response {
    pub(super) fn write(&self, mut out: impl Write) -> io::Result<()> {
        let head = format!(
            "HTTP/1.1 {} \r\nContent-Type: {}\r\nContent-Length: {}\r\n{COMMON_HEADERS}\r\n",
            self.status as u16,
            self.content_type,
            self.body.len()
        );
        out.write_all(head.as_bytes())?;
        out.write_all(&self.body)
    }
}
