//! How long work is run: threads, progress and cancellation.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::{fmt, thread};

use crate::error::{Error, ErrorKind, Result};
use crate::limits;

type Report = dyn Fn(u64, u64) + Send + Sync;
type Condition = dyn Fn() -> bool + Send + Sync;

/// Threads, progress and cancellation for long work. None of them changes a byte of the output.
///
/// Clones share their cancellation: keep one to stop the work from another thread.
#[derive(Clone, Default)]
pub struct Control {
    threads: usize,
    report: Option<Arc<Report>>,
    canceled: Arc<AtomicBool>,
    /// The work is canceled once this holds.
    is_over: Option<Arc<Condition>>,
}

impl Control {
    /// All cores, and no progress reports.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this many threads, up to 256; 0 means one a core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Calls `report(done, total)` as the work advances, possibly from several threads.
    #[must_use]
    pub fn on_progress(mut self, report: impl Fn(u64, u64) + Send + Sync + 'static) -> Self {
        self.report = Some(Arc::new(report));
        self
    }

    /// Makes the work end soon with [`ErrorKind::Canceled`], leaving no partial file.
    pub fn cancel(&self) {
        self.canceled.store(true, Ordering::Relaxed);
    }

    /// Whether the work has been [canceled](Self::cancel).
    pub fn is_canceled(&self) -> bool {
        if self.is_over.as_ref().is_some_and(|is_over| is_over()) {
            self.cancel();
        }
        self.canceled.load(Ordering::Relaxed)
    }

    /// The same threads and reports, for work that is canceled only once it `is_over`.
    pub(crate) fn until(&self, is_over: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { canceled: Arc::default(), is_over: Some(Arc::new(is_over)), ..self.clone() }
    }

    /// The flag that `cancel` sets.
    pub(crate) fn cancellation(&self) -> Arc<AtomicBool> {
        self.canceled.clone()
    }

    /// For one part of a larger job, which does the reporting itself.
    pub(crate) fn without_reports(&self) -> Self {
        Self { report: None, ..self.clone() }
    }

    /// For part `index` of a job that has `count` equal parts.
    pub(crate) fn part(&self, index: u64, count: u64) -> Self {
        let Some(report) = self.report.clone() else { return self.clone() };
        self.clone().on_progress(move |done, total| report(index * total + done, count * total))
    }

    pub(crate) fn thread_count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
        (if self.threads == 0 { cores() } else { self.threads }).min(limits::THREADS)
    }

    /// Fails if the work has been canceled.
    pub(crate) fn check(&self) -> Result<()> {
        if self.is_canceled() {
            return Err(Error::new(ErrorKind::Canceled, "interrupted"));
        }
        Ok(())
    }

    /// Reports progress, and fails if the work has been canceled.
    pub(crate) fn advance(&self, done: u64, total: u64) -> Result<()> {
        if let Some(report) = &self.report {
            report(done, total);
        }
        self.check()
    }

    /// Runs jobs `0..count` on the threads and hands their results to `take` in order.
    ///
    /// Each thread gets its own `worker()`, and runs at most a few jobs ahead of `take`, so memory
    /// does not grow with `count`.
    pub(crate) fn in_order<T: Send, W: FnMut(usize) -> Result<T>>(
        &self,
        count: usize,
        worker: impl Fn() -> W + Sync,
        mut take: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let mut deliver = |job: usize, result: Result<T>| {
            take(result?)?;
            self.advance(job as u64 + 1, count as u64)
        };
        let threads = self.thread_count().min(count);
        if threads <= 1 {
            let mut work = worker();
            return (0..count).try_for_each(|job| deliver(job, work(job)));
        }
        thread::scope(|scope| {
            let mut queues = Vec::new();
            for first in 0..threads {
                let (sender, receiver) = mpsc::sync_channel(4);
                let worker = &worker;
                thread::Builder::new().spawn_scoped(scope, move || {
                    let mut work = worker();
                    // Sending fails once the receiver has given up.
                    (first..count).step_by(threads).all(|job| sender.send(work(job)).is_ok())
                })?;
                queues.push(receiver);
            }
            // A queue ends early only if its worker panicked, which the scope passes on.
            (0..count)
                .map_while(|job| Some((job, queues[job % threads].recv().ok()?)))
                .try_for_each(|(job, result)| deliver(job, result))
        })
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("threads", &self.threads).finish_non_exhaustive()
    }
}
