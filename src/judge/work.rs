//! One task under way, which any number of workers can take part in.

use super::record::Record;
use super::run::{self, Launcher};
use super::{Event, Judge, Observer, Runs, Task};
use crate::basics::cache::Key;
use crate::basics::parallel::lock;
use crate::build::precompiled::Header;
use crate::build::{Build, BuildError, Program, Remarks, Solution, Source, Variant};
use crate::cases::Case;
use crate::results::{CaseOutcome, Rejection};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A slow task saves its results this often, so that little is lost if the judge is killed.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

pub struct Work<'a> {
    judge: &'a Judge,
    task: &'a Task<'a>,
    observer: Observer<'a>,
    record_key: Option<Key>,
    pub header: Option<Arc<Header>>,
    /// The cases that have no result yet, and how many of them were claimed.
    open: Vec<usize>,
    claimed: AtomicUsize,
    progress: Mutex<Progress>,
}

struct Progress {
    remarks: Option<Result<Remarks, String>>,
    outcomes: Vec<Option<CaseOutcome>>,
    /// Cases from here on are not needed.
    end: usize,
    /// How many cases at the start have passed, or `None` once the first failure is told.
    passing_prefix: Option<usize>,
    workers: usize,
    unsaved: Vec<usize>,
    saved_at: Instant,
}

fn judge_error(case: &Case, message: String) -> CaseOutcome {
    CaseOutcome::new(Err(Rejection::judge_error(message))).on(&case.placement)
}

impl<'a> Work<'a> {
    /// Starts a task from what the cache already knows.
    pub fn resume(judge: &'a Judge, task: &'a Task, observer: Observer<'a>) -> Self {
        let record_key = task.is_recorded.then(|| judge.key(task)).flatten();
        let record = record_key.and_then(|key| Record::load(&judge.cache, &key));
        let known = |case: &Case| match &case.fault {
            Some(fault) => Some(judge_error(case, fault.clone())),
            None => Some(judge.share_exhibits(record.as_ref()?.recall(case)?)),
        };
        let outcomes: Vec<_> = task.cases.iter().map(known).collect();
        let compiles = record.as_ref().is_none_or(|record| !record.remarks.is_compile_error);
        let open: Vec<_> = (0..outcomes.len()).filter(|&index| compiles && outcomes[index].is_none()).collect();
        observer(Event::Advanced(outcomes.len() - open.len()));
        let progress = Mutex::new(Progress {
            remarks: record.map(|record| Ok(record.remarks)),
            end: outcomes.len(),
            outcomes,
            passing_prefix: Some(0),
            workers: 0,
            unsaved: Vec::new(),
            saved_at: Instant::now(),
        });
        Self { judge, task, observer, record_key, header: None, open, claimed: AtomicUsize::new(0), progress }
    }

    pub fn open_count(&self) -> usize {
        self.open.len()
    }

    pub fn source_to_compile(&self) -> Option<&'a Source> {
        let submission = self.task.submission;
        let needs_build = !self.open.is_empty() && lock(&submission.build).is_none();
        submission.solution.source().filter(|source| needs_build && self.judge.builder.needs_compiling(source))
    }

    /// Runs cases until none is left to claim. The last worker to leave saves the results.
    pub fn take_part(&self) {
        {
            let mut progress = lock(&self.progress);
            if self.claimed.load(Ordering::Relaxed) >= self.open.len() || self.is_interrupted() {
                return;
            }
            progress.workers += 1;
        }
        let build = self.build_once();
        let remarks = build.as_ref().as_ref().map(|build| build.remarks.clone()).map_err(String::clone);
        lock(&self.progress).remarks = Some(remarks);
        if let Ok(Build { program: Some(program), .. }) = build.as_ref() {
            self.run_open_cases(program);
        } else {
            let claimed = self.claimed.swap(self.open.len(), Ordering::Relaxed);
            (self.observer)(Event::Advanced(self.open.len().saturating_sub(claimed)));
        }
        let mut progress = lock(&self.progress);
        progress.workers -= 1;
        if progress.workers == 0 {
            self.save(&mut progress);
            if !self.task.keeps_build {
                *lock(&self.task.submission.build) = None;
            }
        }
    }

    fn is_interrupted(&self) -> bool {
        self.judge.interrupt().signal().is_some()
    }

    fn build_once(&self) -> Arc<Result<Build, String>> {
        let mut build = lock(&self.task.submission.build);
        Arc::clone(build.get_or_insert_with(|| Arc::new(self.build().map_err(|error| error.to_string()))))
    }

    fn build(&self) -> Result<Build, BuildError> {
        let (builder, limits) = (&self.judge.builder, self.task.problem.limits);
        match &self.task.submission.solution {
            Solution::Executable(path) => {
                Ok(Build { remarks: Remarks::default(), program: Some(Program::of_executable(path, limits)) })
            }
            Solution::Source(source) => {
                let build = builder.build(source, Variant::Ordinary(self.header.as_deref()), limits)?;
                if build.program.is_none() {
                    builder.try_example(&source.language)?;
                }
                Ok(build)
            }
        }
    }

    fn run_open_cases(&self, program: &Program) {
        let mut launcher = None;
        while let Some(&index) = self.open.get(self.claimed.fetch_add(1, Ordering::Relaxed)) {
            if index >= lock(&self.progress).end {
                return;
            }
            let case = &self.task.cases[index];
            let outcome = self.run_case(program, &mut launcher, case);
            if self.is_interrupted() {
                return;
            }
            let mut progress = lock(&self.progress);
            self.add(&mut progress, index, outcome.unwrap_or_else(|error| judge_error(case, error.to_string())));
            if progress.saved_at.elapsed() > SAVE_INTERVAL {
                self.save(&mut progress);
            }
        }
    }

    /// After a fault the launcher is not put back, so that the next case gets a new one.
    fn run_case(
        &self,
        program: &Program,
        kept: &mut Option<Launcher<'a>>,
        case: &Case,
    ) -> Result<CaseOutcome, BuildError> {
        let mut launcher = match kept.take() {
            Some(launcher) => launcher,
            None => self.judge.launcher(program)?,
        };
        let outcome = run::run_case(self.judge, self.task, program, &mut launcher, case)?;
        *kept = Some(launcher);
        Ok(self.judge.share_exhibits(outcome))
    }

    fn add(&self, progress: &mut Progress, index: usize, outcome: CaseOutcome) {
        if self.task.stop_at.is_some_and(|stops| stops(&outcome)) {
            progress.end = progress.end.min(index + 1);
        }
        progress.outcomes[index] = Some(outcome);
        progress.unsaved.push(index);
        (self.observer)(Event::Advanced(1));
        while let Some(next) = progress.passing_prefix
            && let Some(Some(outcome)) = progress.outcomes.get(next)
        {
            progress.passing_prefix = outcome.verdict.passed().then_some(next + 1);
            if progress.passing_prefix.is_none() {
                (self.observer)(Event::FirstFailure(outcome));
            }
        }
    }

    fn save(&self, progress: &mut Progress) {
        progress.saved_at = Instant::now();
        let unsaved = std::mem::take(&mut progress.unsaved).into_iter();
        if let (Some(key), Some(Ok(remarks))) = (&self.record_key, &progress.remarks) {
            let runs = unsaved.filter_map(|index| Some((&self.task.cases[index], progress.outcomes[index].as_ref()?)));
            Record::extend(&self.judge.cache, key, remarks, runs);
        }
    }

    pub fn into_runs(self) -> Runs {
        let progress = self.progress.into_inner().unwrap_or_else(PoisonError::into_inner);
        let faults = self.task.cases.iter().filter(|case| case.fault.is_some()).count();
        Runs {
            remarks: progress.remarks.unwrap_or_else(|| Ok(Remarks::default())),
            cases: progress.outcomes.into_iter().take(progress.end).map_while(|outcome| outcome).collect(),
            recalled: self.task.cases.len() - self.open.len() - faults,
        }
    }
}
