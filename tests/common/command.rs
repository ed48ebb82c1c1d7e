//! Runs the command, and other programs, in a scratch folder.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Without the feature `cli` there is no command, and running it fails.
pub const TRIOMINO: &str = match option_env!("CARGO_BIN_EXE_triomino") {
    Some(path) => path,
    None => "",
};

/// Splits at spaces, but not within single quotes.
pub fn split(line: &str) -> Vec<String> {
    let mut quoted = false;
    let is_break = |c: char| {
        quoted ^= c == '\'';
        c == ' ' && !quoted
    };
    line.split(is_break)
        .filter(|word| !word.is_empty())
        .map(|word| word.replace('\'', ""))
        .collect()
}

#[derive(Debug)]
pub struct Run {
    pub line: String,
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.status, Some(0), "`{}` failed: {}{}", self.line, self.stderr, self.text());
        self
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    /// Asserts the exit status, and that standard error has each of `phrases`.
    #[track_caller]
    pub fn ends(self, status: i32, phrases: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "`{}`: {}", self.line, self.stderr);
        for phrase in phrases {
            assert!(
                self.stderr.contains(phrase),
                "`{}` did not say {phrase:?}: {}",
                self.line,
                self.stderr
            );
        }
        self
    }
}

pub struct Dir(tempfile::TempDir);

impl Dir {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    /// Every file below `folder`, hidden ones too, by its path.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        fn walk(path: &Path, prefix: &str, files: &mut BTreeMap<String, Vec<u8>>) {
            for entry in std::fs::read_dir(path).unwrap().map(Result::unwrap) {
                let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
                if entry.path().is_dir() {
                    walk(&entry.path(), &format!("{name}/"), files);
                } else {
                    files.insert(name, std::fs::read(entry.path()).unwrap());
                }
            }
        }
        let mut files = BTreeMap::new();
        walk(&self.path(folder), "", &mut files);
        files
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        self.files(folder).into_keys().collect()
    }

    pub fn command(&self, program: &str, args: &[String]) -> Command {
        let mut command = Command::new(program);
        command
            .args(args)
            .current_dir(self.0.path())
            .env("TRIOMINO", TRIOMINO)
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn execute(&self, program: &str, args: &[String], input: &[u8]) -> Run {
        let mut child = self.command(program, args).spawn().unwrap_or_else(|error| {
            panic!("cannot run {program} ({error}); `.ci/run` lists the packages to install")
        });
        let mut stdin = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        Run {
            line: format!("{program} {}", args.join(" ")),
            status: output.status.code(),
            stdout: output.stdout,
            stderr,
        }
    }

    /// Runs `triomino` with these arguments.
    pub fn run(&self, line: &str) -> Run {
        self.pipe(line, b"")
    }

    pub fn pipe(&self, line: &str, input: &[u8]) -> Run {
        self.execute(TRIOMINO, &split(line), input)
    }

    /// Runs another program, which must be there and succeed.
    #[track_caller]
    pub fn tool(&self, line: &str) -> Run {
        let words = split(line);
        self.execute(&words[0], &words[1..], b"").ok()
    }

    /// Runs a shell script in which `$TRIOMINO` is the command.
    pub fn shell(&self, script: &str) -> Run {
        self.execute("sh", &["-c".into(), script.into()], b"")
    }
}
