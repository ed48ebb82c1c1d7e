//! How the explorer's server starts, and whom it answers.

#[cfg(target_os = "linux")]
use crate::common::command::TRIOMINO;
#[cfg(target_os = "linux")]
use crate::common::split;
use crate::common::{Dir, Explorer};

#[test]
fn only_its_own_page_is_served_and_within_limits() {
    let explorer = Explorer::start(&Dir::new(), "");
    let host = &explorer.host;
    assert!(host.starts_with("127.0.0.1:"));
    let with =
        |headers: &str| explorer.send(&format!("GET /catalog HTTP/1.1\r\n{headers}\r\n\r\n"));
    with(&format!("Host: {host}\r\nOrigin: http://{host}")).ok();
    with("Host: localhost:9").ok();
    for headers in ["Host: other.example", "Host: localhost.other.example:80", "Accept: */*"] {
        with(headers).refuses(403, "another host");
    }
    for header in ["Origin: http://other.example", "Origin: null", "Sec-Fetch-Site: cross-site"] {
        with(&format!("Host: {host}\r\n{header}")).refuses(403, "another site");
    }
    with(&format!("Host: {host}\r\nContent-Length: 9999999")).refuses(413, "body is over");
    with(&format!("Host: {host}\r\nCookie: {}", "x".repeat(40_000))).refuses(413, "head is over");
    explorer.send("hello\r\n\r\n").refuses(400, "HTTP/1.1");
    explorer.post("/preview?width=99999&height=5", "k=2").refuses(422, "from 1 to 4096");
    explorer.get("/").ok();
}

#[test]
fn a_bad_start_is_refused_with_the_remedy() {
    let dir = Dir::new();
    let running = Explorer::start(&dir, "");
    let port = running.host.rsplit(':').next().unwrap();
    dir.run(&format!("explore --no-open --port {port}")).ends(2, &["--port 0"]);
    for (arguments, phrase) in [
        ("--logo missing.svg", "check the path"),
        ("--scheme nest", "nested"),
        ("-k 2 --defect 9,9", "off the 4x4 board"),
        ("--which 2", "needs --from"),
    ] {
        let run = dir.run(&format!("explore --no-open --port 0 {arguments}")).ends(2, &[phrase]);
        assert_eq!(run.text(), "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_is_opened_on_the_address() {
    let dir = Dir::new();
    // A stand-in for the desktop's opener, which reports through a named pipe.
    dir.write("bin/xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    dir.shell("chmod +x bin/xdg-open && mkfifo opened").ok();
    let mut command = dir.command(TRIOMINO, &split("explore --port 0 --quiet"));
    let explorer = Explorer::spawn(command.env("PATH", dir.path("bin")));
    assert_eq!(dir.shell("timeout 60 cat opened").text().trim(), explorer.address());
}
