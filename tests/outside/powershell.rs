//! Copied commands in PowerShell.

use crate::common::command::TRIOMINO;
use crate::common::{Dir, Explorer, split};

#[test]
fn the_explorers_command_writes_the_same_picture_in_powershell() {
    let dir = Dir::new();
    let mut command = dir.command(TRIOMINO, &split("explore --port 0 --no-open --quiet"));
    let explorer = Explorer::spawn(command.env("PSModulePath", "modules").env_remove("MSYSTEM"));
    let state = form_urlencoded::Serializer::new(String::new())
        .extend_pairs([
            ("k", "2"),
            ("defect", "1,2"),
            ("format", "svg"),
            ("palette", "#14453d,#f0c987,#d02060"),
            ("title", "$HOME's `n ‘day’; (x) & \"y\"!"),
            ("caption", "-5 @ $2^k$\n*"),
            ("credit", ""),
        ])
        .finish();
    let copied = explorer.post("/preview?width=400&height=400", &state).json()["command"]
        .as_str()
        .unwrap()
        .to_owned();
    dir.write(
        "copied.ps1",
        format!("Set-Alias triomino $env:TRIOMINO\n{copied}\nexit $LASTEXITCODE"),
    );
    dir.tool("env POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off pwsh -NoProfile -File copied.ps1");
    assert!(dir.read("tiling.svg") == explorer.post("/picture", &state).ok(), "{copied}");
}
