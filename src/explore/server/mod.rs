//! Takes connections on 127.0.0.1, and cancels the work that nobody waits for.

mod guard;
mod http;
mod page;

use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};
use std::{io, thread};

use http::{Request, TimedReader};

use super::Explorer;
use super::exchange::{Response, Status};
use crate::control::Control;
use crate::error::{Error, Result};
use crate::limits;

/// Connections that are served at a time. A browser opens up to six.
const CONNECTIONS: usize = 24;
const REQUEST_TIME: Duration = Duration::from_secs(limits::REQUEST_SECONDS);
const ANSWER_TIME: Duration = Duration::from_secs(limits::ANSWER_SECONDS);
/// The wait after the system had no room for a connection.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

type Handler<'a> = dyn Fn(&Request, Control) -> Response + Sync + 'a;

pub(crate) struct Server {
    listener: TcpListener,
    pub address: SocketAddr,
}

impl Server {
    /// Port 0 is any that is free.
    pub(crate) fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
            Error::invalid(format!(
                "cannot listen on port {port}: {error}; give another --port, or --port 0 for any that is free"
            ))
        })?;
        Ok(Self { address: listener.local_addr()?, listener })
    }

    /// Answers until the process ends. Each picture gets that many `threads`; 0 means one a core.
    pub(crate) fn run(&self, explorer: &Explorer, threads: usize) {
        let handler = &|Request { method, question, .. }: &Request, control: Control| {
            let file = page::file(&question.path).filter(|_| method == "GET");
            file.unwrap_or_else(|| explorer.answer(question, &control.threads(threads)))
        };
        let accept = || {
            for connection in self.listener.incoming() {
                match connection {
                    Ok(stream) => serve(&stream, handler, ANSWER_TIME),
                    Err(_) => thread::sleep(ACCEPT_PAUSE),
                }
            }
        };
        thread::scope(|scope| {
            for _ in 1..CONNECTIONS {
                // Fewer threads serve too.
                let _ = thread::Builder::new().spawn_scoped(scope, accept);
            }
            accept();
        });
    }
}

/// A connection that fails has lost its client, so nobody is left to tell.
fn serve(stream: &TcpStream, handler: &Handler<'_>, answer_time: Duration) {
    let _ = stream.set_nodelay(true);
    let _ = stream.set_write_timeout(Some(REQUEST_TIME));
    let deadline = Instant::now() + REQUEST_TIME;
    let request = match Request::read(stream, deadline) {
        Ok(request) => request,
        Err(refusal) => {
            let _ = refusal.write(stream).and_then(|()| stream.shutdown(Shutdown::Write));
            // To close with input unread would reset the connection, and lose the refusal.
            return wait_for_close(stream, deadline);
        }
    };
    let control = Control::new();
    thread::scope(|scope| {
        // The page drops the connection of a render that has gone stale.
        scope.spawn(|| {
            wait_for_close(stream, Instant::now() + answer_time);
            control.cancel();
        });
        let answer = catch_unwind(AssertUnwindSafe(|| handler(&request, control.clone())));
        let _ = answer.unwrap_or_else(|_| bug()).write(stream);
        let _ = stream.shutdown(Shutdown::Both);
    });
}

fn wait_for_close(stream: &TcpStream, deadline: Instant) {
    let _ = io::copy(&mut TimedReader { stream, deadline }, &mut io::sink());
}

fn bug() -> Response {
    Response::refusal(Status::Bug, "this is a bug in triomino; please report the terminal's output")
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    /// Both ends of a connection on which `bytes` have been sent.
    fn connection(bytes: &str) -> (TcpStream, TcpStream) {
        let server = Server::bind(0).unwrap();
        let mut client = TcpStream::connect(server.address).unwrap();
        client.write_all(bytes.as_bytes()).unwrap();
        (client, server.listener.accept().unwrap().0)
    }

    const REQUEST: &str = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n";
    const FOREVER: Duration = Duration::from_secs(1 << 20);

    fn work_until_canceled(_: &Request, control: Control) -> Response {
        while control.check().is_ok() {
            thread::yield_now();
        }
        Response::ok("text/plain", "canceled")
    }

    fn answer(mut client: TcpStream) -> String {
        let mut text = String::new();
        client.read_to_string(&mut text).unwrap();
        text
    }

    #[test]
    fn work_is_canceled_when_its_client_leaves() {
        let (client, stream) = connection(REQUEST);
        drop(client);
        let was_canceled = AtomicBool::new(false);
        let handler = |request: &Request, control| {
            let response = work_until_canceled(request, control);
            was_canceled.store(true, Ordering::Relaxed);
            response
        };
        serve(&stream, &handler, FOREVER);
        assert!(was_canceled.into_inner());
    }

    #[test]
    fn work_is_canceled_when_its_time_is_up() {
        let (client, stream) = connection(REQUEST);
        serve(&stream, &work_until_canceled, Duration::ZERO);
        assert!(answer(client).ends_with("canceled"));
    }

    #[test]
    fn a_request_that_stalls_is_refused() {
        let (_client, stream) = connection("GET / HTTP/1.1\r\nHo");
        let refusal = Request::read(&stream, Instant::now() + ACCEPT_PAUSE).err().unwrap();
        let mut bytes = Vec::new();
        refusal.write(&mut bytes).unwrap();
        assert!(bytes.starts_with(b"HTTP/1.1 408"));
    }

    #[test]
    fn a_panic_is_answered() {
        let (client, stream) = connection(REQUEST);
        serve(&stream, &|_, _| panic!("on purpose"), FOREVER);
        assert!(answer(client).starts_with("HTTP/1.1 500"));
    }
}
