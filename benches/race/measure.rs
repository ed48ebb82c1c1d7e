//! Runs one job as a process of its own, and takes its wall time, memory and output.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

#[derive(Debug, Clone, Copy)]
pub struct Figures {
    pub seconds: f64,
    pub peak_mib: f64,
    pub bytes: u64,
    pub files: u64,
}

/// The output of a job that must be refused.
pub const REFUSED: &str = "refused.png";

/// A program and its arguments, which runs in a fresh folder.
#[derive(Clone)]
pub struct Job(Vec<String>);

impl Job {
    pub fn new(program: &Path, line: &str) -> Self {
        let words = line.split(' ').map(|word| word.replace('_', " "));
        Self([program.display().to_string()].into_iter().chain(words).collect())
    }

    /// In `line`, `_` is a space within a word.
    pub fn product(line: &str) -> Self {
        Self::new(Path::new(env!("CARGO_BIN_EXE_triomino")), &format!("{line} --quiet"))
    }

    /// The same arguments for another build of the product.
    fn with_program(&self, program: &str) -> Self {
        Self([&[program.to_owned()], &self.0[1..]].concat())
    }

    /// One of this program's other roles.
    pub fn own(line: &str) -> Self {
        Self::new(&std::env::current_exe().unwrap(), line)
    }
}

/// The role in which this program times a child. The system reports the peak memory of all
/// children together, so each job needs a parent of its own.
pub fn as_parent(args: &[String]) {
    let start = Instant::now();
    let output = Command::new(&args[0]).args(&args[1..]).stdout(Stdio::null()).output().unwrap();
    let seconds = start.elapsed().as_secs_f64();
    let is_refusal = args.iter().any(|arg| arg == REFUSED);
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.success(), !is_refusal, "{args:?}: {message}");
    println!("{seconds} {}", peak_mib());
}

#[cfg(unix)]
fn peak_mib() -> f64 {
    use nix::sys::resource::{UsageWho, getrusage};
    let unit = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 / f64::from(unit)
}

#[cfg(not(unix))]
fn peak_mib() -> f64 {
    f64::NAN
}

/// A scratch folder. Nothing in it is deleted until the end, since ext4 creates files more slowly
/// just after others were deleted.
pub struct Track {
    folder: tempfile::TempDir,
    runs: std::cell::Cell<u32>,
    /// Another build, which runs each of the product's jobs too.
    baseline: Option<String>,
    /// Each such job, with our figures and those of the other build.
    compared: std::cell::RefCell<Vec<(String, [Figures; 2])>>,
}

impl Track {
    pub fn new() -> Self {
        Self {
            folder: tempfile::tempdir().unwrap(),
            runs: 0.into(),
            baseline: std::env::var("TRIOMINO_BASELINE").ok(),
            compared: Vec::new().into(),
        }
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Where the last job wrote.
    pub fn last(&self) -> PathBuf {
        self.path().join(self.runs.get().to_string())
    }

    fn once(&self, job: &Job) -> Figures {
        self.runs.set(self.runs.get() + 1);
        std::fs::create_dir(self.last()).unwrap();
        // What earlier jobs wrote must not be flushed on this one's time.
        let _ = Command::new("sync").status();
        let args = &job.0;
        let output = Command::new(std::env::current_exe().unwrap())
            .arg("measure")
            .args(args)
            .current_dir(self.last())
            .stderr(Stdio::inherit())
            .output()
            .unwrap();
        let numbers: Vec<f64> = String::from_utf8_lossy(&output.stdout)
            .split_whitespace()
            .map(|number| number.parse().unwrap())
            .collect();
        let (bytes, files) = size(&self.last());
        Figures { seconds: numbers[0], peak_mib: numbers[1], bytes, files }
    }

    /// Runs the jobs in turn, `rounds` times over: the median time and the greatest memory of each.
    pub fn race<const N: usize>(&self, rounds: usize, jobs: [&Job; N]) -> [Figures; N] {
        let mut runs = [(); N].map(|()| (Vec::new(), Vec::new()));
        for _ in 0..rounds {
            for (job, (ours, theirs)) in jobs.iter().zip(&mut runs) {
                // Ours runs last, so that its files are those of `last`.
                theirs.extend(self.baseline_of(job).map(|other| self.once_and_remove(&other)));
                ours.push(self.once(job));
            }
        }
        std::array::from_fn(|job| {
            let (ours, theirs) = &runs[job];
            if !theirs.is_empty() {
                let line = jobs[job].0[1..].join(" ").replace(" --quiet", "");
                self.compared.borrow_mut().push((line, [median(ours), median(theirs)]));
            }
            median(ours)
        })
    }

    /// The path of the other build.
    pub fn baseline(&self) -> Option<&str> {
        self.baseline.as_deref()
    }

    /// Our figures and those of the other build, which there must be.
    pub fn race_baseline(&self, rounds: usize, job: &Job) -> [Figures; 2] {
        self.race(rounds, [job]);
        self.compared.borrow().last().expect("a baseline has run the job too").1
    }

    fn baseline_of(&self, job: &Job) -> Option<Job> {
        let is_ours = job.0[0] == env!("CARGO_BIN_EXE_triomino");
        self.baseline.as_ref().filter(|_| is_ours).map(|program| job.with_program(program))
    }

    /// An archive may have gigabytes, and removing one file slows nothing.
    fn once_and_remove(&self, job: &Job) -> Figures {
        let figures = self.once(job);
        let _ = std::fs::remove_file(self.last().join("out.zip"));
        figures
    }

    /// How the jobs that have run compare with the baseline's.
    pub fn report_on_baseline(&self) {
        /// Shorter jobs are mostly the start of the process.
        const LEAST_SECONDS: f64 = 0.010;
        const MOST_RATIO: f64 = 1.1;
        let mut jobs = self.compared.take();
        jobs.retain(|(_, [_, theirs])| theirs.seconds > LEAST_SECONDS);
        let ratio = |[ours, theirs]: &[Figures; 2]| ours.seconds / theirs.seconds;
        jobs.sort_by(|(_, a), (_, b)| ratio(b).total_cmp(&ratio(a)));
        let Some((_, middle)) = jobs.get(jobs.len() / 2) else { return };
        println!("\n## Over the baseline\n");
        println!(
            "{} jobs take over 10 ms, at a median of {:.2} times the baseline's.\n",
            jobs.len(),
            ratio(middle)
        );
        println!(
            "| Over {MOST_RATIO} times | Time | Times the baseline's | Size | Memory |\n|---|--:|--:|--:|--:|"
        );
        for (line, pair @ [ours, theirs]) in
            jobs.iter().filter(|(_, pair)| ratio(pair) > MOST_RATIO)
        {
            println!(
                "| `{line}` | {:.1} ms | {:.2} | {:.2} | {:.2} |",
                ours.seconds * 1e3,
                ratio(pair),
                ours.bytes as f64 / theirs.bytes as f64,
                ours.peak_mib / theirs.peak_mib
            );
        }
    }
}

/// How a figure stands against its target.
pub fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

/// The run of the median time, with the greatest memory of all.
fn median(runs: &[Figures]) -> Figures {
    let mut runs = runs.to_vec();
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Figures {
        peak_mib: runs.iter().map(|run| run.peak_mib).fold(f64::NAN, f64::max),
        ..runs[runs.len() / 2]
    }
}

fn size(path: &Path) -> (u64, u64) {
    match std::fs::read_dir(path) {
        Ok(entries) => entries
            .map(|entry| size(&entry.unwrap().path()))
            .fold((0, 0), |sum, one| (sum.0 + one.0, sum.1 + one.1)),
        Err(_) => (path.metadata().unwrap().len(), 1),
    }
}
