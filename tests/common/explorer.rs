//! A running `triomino explore`, and plain requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use super::command::{Dir, TRIOMINO, split};

pub struct Explorer {
    child: Child,
    /// As in `127.0.0.1:8733`.
    pub host: String,
}

pub struct Answer {
    pub status: u16,
    pub body: Vec<u8>,
}

impl Answer {
    #[track_caller]
    pub fn ok(self) -> Vec<u8> {
        assert_eq!(self.status, 200, "{}", String::from_utf8_lossy(&self.body));
        self.body
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_slice(&self.ok()).unwrap()
    }

    #[track_caller]
    pub fn refuses(self, status: u16, phrase: &str) {
        let text = String::from_utf8_lossy(&self.body);
        assert!(self.status == status && text.contains(phrase), "{}: {text}", self.status);
    }
}

impl Explorer {
    /// On a free port, with `dir` as its folder.
    pub fn start(dir: &Dir, arguments: &str) -> Self {
        Self::start_build(TRIOMINO, dir, arguments)
    }

    /// The same with any build of the command.
    pub fn start_build(program: &str, dir: &Dir, arguments: &str) -> Self {
        let line = format!("explore --port 0 --no-open --quiet {arguments}");
        Self::spawn(&mut dir.command(program, &split(&line)))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut child = command.stderr(Stdio::inherit()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let host = line.strip_prefix("http://").and_then(|rest| rest.strip_suffix("/\n"));
        Self { host: host.expect("the first line is the address").to_owned(), child }
    }

    pub fn process_id(&self) -> u32 {
        self.child.id()
    }

    pub fn address(&self) -> String {
        format!("http://{}/", self.host)
    }

    pub fn send(&self, request: &str) -> Answer {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4;
        let status = String::from_utf8_lossy(&bytes[9..12]).parse().unwrap();
        Answer { status, body: bytes.split_off(body) }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: {}\r\n\r\n", self.host))
    }

    pub fn post(&self, path: &str, state: &str) -> Answer {
        let (host, length) = (&self.host, state.len());
        self.send(&format!(
            "POST {path} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{state}"
        ))
    }
}

impl Drop for Explorer {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Pastes a command that the explorer gave into a shell, and returns the file that it writes.
#[track_caller]
pub fn run_copied(dir: &Dir, command: &str) -> Vec<u8> {
    dir.shell(&format!("triomino() {{ \"$TRIOMINO\" \"$@\"; }}\n{command}")).ok();
    let name = command.rsplit(' ').next().unwrap();
    let bytes = dir.read(name);
    std::fs::remove_file(dir.path(name)).unwrap();
    bytes
}
