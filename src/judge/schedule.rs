//! The judging loop. Each worker takes a task of its own while there is one, and then helps
//! with the cases of the others, so building and running overlap and no core idles.

use super::record::Record;
use super::{Event, Judge, Judged, Observer, Task};
use crate::basics::cache::{self, Key};
use crate::basics::interrupt::Interrupted;
use crate::basics::parallel::{self, lock};
use crate::build::precompiled::{self, Header};
use crate::build::{Build, Program, Remarks, Solution, Variant};
use crate::results::Verdict;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

/// A slow task saves its results this often, so that little is lost if the judge is killed.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

/// All that running a task found out.
#[derive(Clone)]
pub struct Judgement {
    /// An error is a fault of the judge.
    pub remarks: Result<Remarks, String>,
    /// In the order of the cases, up to where the task stopped.
    pub runs: Vec<Judged>,
    /// How many of the runs came from the cache.
    pub recalled: usize,
}

struct Work<'a> {
    task: &'a Task<'a>,
    record_key: Option<Key>,
    header: Option<Arc<Header>>,
    /// The cases that have no result yet, and how many of them were claimed.
    open: Vec<usize>,
    claimed: AtomicUsize,
    progress: Mutex<Progress>,
}

struct Progress {
    remarks: Option<Result<Remarks, String>>,
    runs: Vec<Option<Judged>>,
    /// Cases from here on are not needed.
    end: usize,
    /// How many cases at the start have passed, or `None` once the first failure is told.
    passing_prefix: Option<usize>,
    workers: usize,
    unsaved: Vec<usize>,
    saved_at: Instant,
}

impl Judge {
    pub fn judge(&self, tasks: &[Task], observer: Observer) -> Result<Vec<Judgement>, Interrupted> {
        let mut works = parallel::map(tasks, |task| self.resume(task, observer));
        let to_compile: Vec<_> = works.iter().map(|work| self.source_to_compile(work)).collect();
        let plan = precompiled::plan(&to_compile, self.jobs);
        for (work, header) in works.iter_mut().zip(plan) {
            work.header = header;
        }

        // The slowest header is started first and needed last, so that nobody waits for it.
        let mut queue: Vec<_> = works.iter().filter(|work| !work.open.is_empty()).collect();
        queue.sort_by_key(|work| work.header.as_ref().map(|header| (header.weight(), Arc::as_ptr(header))));
        let mut headers: Vec<_> = queue.iter().filter_map(|work| work.header.as_ref()).collect();
        headers.dedup_by(|one, other| Arc::ptr_eq(one, other));
        let open_runs = queue.iter().map(|work| work.open.len()).sum();
        let (headers, unclaimed) = (Mutex::new(headers), Mutex::new(queue.iter()));
        parallel::on_threads(self.jobs.min(open_runs), || {
            while let Some(header) = { lock(&headers).pop() } {
                header.file(&self.builder);
            }
            let own = std::iter::from_fn(|| lock(&unclaimed).next());
            for work in own.chain(&queue) {
                self.work_on(work, observer);
            }
        });
        self.builder.sandbox.interrupt().check()?;
        Ok(works.into_iter().map(Work::into_judgement).collect())
    }

    pub fn judge_one(&self, task: Task, observer: Observer) -> Result<Judgement, Interrupted> {
        self.judge(&[task], observer)?.pop().ok_or(Interrupted)
    }

    /// Starts a task from what the cache already knows.
    fn resume<'a>(&self, task: &'a Task, observer: Observer) -> Work<'a> {
        let record_key = task.is_recorded.then(|| self.record_key(task)).flatten();
        let (remarks, recorded) = match record_key.and_then(|key| self.load_record(&key)) {
            Some(Record { remarks, runs }) => (Some(remarks), runs),
            None => Default::default(),
        };
        let runs: Vec<_> = (task.cases.iter())
            .map(|case| match &case.fault {
                Some(fault) => Some(Judged::judge_error(case, fault.clone())),
                None if recorded.is_empty() => None,
                None => recorded.get(&cache::short(&case.digest)).cloned().map(|mut run| {
                    run.outcome.name.clone_from(&case.name);
                    self.share_exhibits(run)
                }),
            })
            .collect();
        let compiles = remarks.as_ref().is_none_or(|remarks| remarks.compile_error.is_none());
        let open: Vec<_> = (0..runs.len()).filter(|&index| compiles && runs[index].is_none()).collect();
        observer(Event::Advanced(runs.len() - open.len()));
        let progress = Progress {
            remarks: remarks.map(Ok),
            end: runs.len(),
            runs,
            passing_prefix: Some(0),
            workers: 0,
            unsaved: Vec::new(),
            saved_at: Instant::now(),
        };
        Work { task, record_key, header: None, open, claimed: AtomicUsize::new(0), progress: Mutex::new(progress) }
    }

    fn source_to_compile<'a>(&self, work: &Work<'a>) -> Option<&'a crate::build::Source> {
        let submission = work.task.submission;
        let source =
            submission.solution.source().filter(|_| !work.open.is_empty() && lock(&submission.build).is_none())?;
        self.builder.key(source).is_ok_and(|key| !self.builder.cache.has(&key)).then_some(source)
    }

    fn work_on(&self, work: &Work, observer: Observer) {
        let is_interrupted = || self.builder.sandbox.interrupt().signal().is_some();
        {
            let mut progress = lock(&work.progress);
            if work.claimed.load(Ordering::Relaxed) >= work.open.len() || is_interrupted() {
                return;
            }
            progress.workers += 1;
        }
        let build = self.build_once(work);
        let remarks = build.as_ref().as_ref().map(|build| build.remarks.clone()).map_err(String::clone);
        lock(&work.progress).remarks = Some(remarks);
        match build.as_ref().as_ref().ok().and_then(|build| build.program.as_ref()) {
            Some(program) => self.run_open_cases(work, program, observer),
            None => {
                let claimed = work.claimed.swap(work.open.len(), Ordering::Relaxed);
                observer(Event::Advanced(work.open.len().saturating_sub(claimed)));
            }
        }
        let mut progress = lock(&work.progress);
        progress.workers -= 1;
        if progress.workers == 0 && work.task.is_recorded {
            self.save(work, &mut progress);
            *lock(&work.task.submission.build) = None;
        }
    }

    fn build_once(&self, work: &Work) -> Arc<Result<Build, String>> {
        let Task { submission, problem, .. } = *work.task;
        let limits = self.limits(problem);
        let build = || match &submission.solution {
            Solution::Executable(path) => {
                Ok(Build { remarks: Remarks::default(), program: Some(Program::of_executable(path, limits)) })
            }
            Solution::Source(source) => {
                let build = self.builder.build(source, Variant::Ordinary(work.header.as_deref()), limits)?;
                if build.program.is_none() {
                    self.builder.try_example(&source.language)?;
                }
                Ok(build)
            }
        };
        let described = || Arc::new(build().map_err(|error: crate::build::BuildError| error.to_string()));
        Arc::clone(lock(&submission.build).get_or_insert_with(described))
    }

    fn run_open_cases(&self, work: &Work, program: &Program, observer: Observer) {
        let mut bench = None;
        while let Some(&index) = work.open.get(work.claimed.fetch_add(1, Ordering::Relaxed)) {
            if index >= lock(&work.progress).end {
                return;
            }
            let case = &work.task.cases[index];
            // After a fault the helper is dropped, and the next case gets a new one.
            let judged =
                bench.take().map_or_else(|| self.bench(program), Ok).map_err(Into::into).and_then(|mut used| {
                    let judged = self.run_case(work.task, program, &mut used, case)?;
                    bench = Some(used);
                    Ok::<_, crate::build::BuildError>(judged)
                });
            if self.builder.sandbox.interrupt().signal().is_some() {
                return;
            }
            let judged = judged.unwrap_or_else(|error| Judged::judge_error(case, error.to_string()));
            let mut progress = lock(&work.progress);
            progress.add(index, judged, work.task, observer);
            if progress.saved_at.elapsed() > SAVE_INTERVAL {
                self.save(work, &mut progress);
            }
        }
    }

    /// A `JE` is never saved.
    fn save(&self, work: &Work, progress: &mut Progress) {
        progress.saved_at = Instant::now();
        let unsaved = std::mem::take(&mut progress.unsaved);
        if let (Some(key), Some(Ok(remarks))) = (&work.record_key, &progress.remarks) {
            let runs = unsaved.into_iter().filter_map(|index| {
                let run = progress.runs[index].clone().filter(|run| run.outcome.verdict != Verdict::JudgeError)?;
                Some((cache::short(&work.task.cases[index].digest), run))
            });
            self.save_record(key, Record { remarks: remarks.clone(), runs: runs.collect() });
        }
    }
}

impl Progress {
    fn add(&mut self, index: usize, judged: Judged, task: &Task, observer: Observer) {
        if task.stop_at.is_some_and(|stops| stops(&judged.outcome)) {
            self.end = self.end.min(index + 1);
        }
        self.runs[index] = Some(judged);
        self.unsaved.push(index);
        observer(Event::Advanced(1));
        while let Some(next) = self.passing_prefix
            && let Some(Some(Judged { outcome, .. })) = self.runs.get(next)
        {
            self.passing_prefix = outcome.verdict.passed().then_some(next + 1);
            if self.passing_prefix.is_none() {
                observer(Event::FirstFailure(outcome));
            }
        }
    }
}

impl Work<'_> {
    fn into_judgement(self) -> Judgement {
        let progress = self.progress.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        let runs: Vec<_> = progress.runs.into_iter().take(progress.end).map_while(|run| run).collect();
        let faults = self.task.cases.iter().filter(|case| case.fault.is_some()).count();
        Judgement {
            remarks: progress.remarks.unwrap_or_else(|| Ok(Remarks::default())),
            recalled: self.task.cases.len() - self.open.len() - faults,
            runs,
        }
    }
}
