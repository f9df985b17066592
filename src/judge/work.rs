//! One task under way, which any number of workers can take part in.

use super::progress::Progress;
use super::record::Record;
use super::run::{self, Judged, Launcher};
use super::{Backlog, Judge, Observer, Referee, Runs, Task};
use crate::basics::cache::Key;
use crate::basics::parallel::lock;
use crate::build::precompiled::Header;
use crate::build::{Build, BuildError, Program, Remarks, Solution, Source, Variant};
use crate::cases::Case;
use crate::results::{CaseOutcome, Rejection, Verdict};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A slow task saves its results this often, so that little is lost if the judge is killed.
const SAVE_INTERVAL: Duration = Duration::from_secs(2);

/// How long a worker stays with a task.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stay {
    UntilTimeOut,
    ToTheEnd,
}

/// Is told how a task's backlog has changed: what it was, and what it is.
pub type BacklogWatcher<'a> = &'a (dyn Fn(Backlog, Backlog) + Sync);

pub struct Work<'a> {
    judge: &'a Judge,
    task: &'a Task<'a>,
    backlog_watcher: BacklogWatcher<'a>,
    record_key: Option<Key>,
    pub header: Option<Arc<Header>>,
    /// For each case, whether its result came from the cache.
    is_recalled: Vec<bool>,
    state: Mutex<State<'a>>,
}

struct State<'a> {
    remarks: Option<Result<Remarks, String>>,
    progress: Progress<'a>,
    backlog: Backlog,
    workers: usize,
    unsaved: Vec<usize>,
    saved_at: Instant,
}

impl State<'_> {
    fn has_work_for(&self, stay: Stay) -> bool {
        self.progress.open_count() > 0 && (stay == Stay::ToTheEnd || !self.progress.has_timed_out())
    }
}

fn judge_error(case: &Case, message: String) -> CaseOutcome {
    CaseOutcome::new(Err(Rejection::judge_error(message))).on(&case.placement)
}

impl<'a> Work<'a> {
    /// Starts a task from what the cache already knows.
    pub fn resume(judge: &'a Judge, task: &'a Task, observer: Observer<'a>, watcher: BacklogWatcher<'a>) -> Self {
        let source = task.submission.solution.source().filter(|_| task.is_recorded);
        let record_key = source.and_then(|source| judge.key(source, task.problem));
        let record = record_key.and_then(|key| judge.cache.get::<Record>(&key));
        let recall = |case: &Case| record.as_ref()?.recall(case).filter(|_| case.fault.is_none());
        let mut known: Vec<_> = task.cases.iter().map(|case| Some(judge.share_exhibits(recall(case)?))).collect();
        for outcome in known.iter().flatten() {
            task.submission.pace.learn(run::was_stopped_for_cpu(outcome));
        }
        let is_recalled = known.iter().map(Option::is_some).collect();
        for (outcome, case) in known.iter_mut().zip(task.cases) {
            if let Some(fault) = &case.fault {
                *outcome = Some(judge_error(case, fault.clone()));
            }
        }
        let mut progress = Progress::new(task, observer, known);
        if record.as_ref().is_some_and(|record| record.remarks.is_compile_error) {
            progress.close();
        }
        let state = Mutex::new(State {
            remarks: record.map(|record| Ok(record.remarks)),
            progress,
            backlog: Backlog::default(),
            workers: 0,
            unsaved: Vec::new(),
            saved_at: Instant::now(),
        });
        let work = Self { judge, task, backlog_watcher: watcher, record_key, header: None, is_recalled, state };
        work.report_backlog(&mut lock(&work.state));
        work
    }

    pub fn open_count(&self) -> usize {
        lock(&self.state).progress.open_count()
    }

    pub fn source_to_compile(&self) -> Option<&'a Source> {
        let submission = self.task.submission;
        let needs_build = self.open_count() > 0 && lock(&submission.build).is_none();
        submission.solution.source().filter(|source| needs_build && self.judge.builder.needs_compiling(source))
    }

    /// Runs cases while there are any to claim. The last worker to leave saves the results.
    pub fn take_part(&self, stay: Stay) {
        {
            let mut state = lock(&self.state);
            let is_taken = self.task.is_serial && state.workers > 0;
            if is_taken || !state.has_work_for(stay) || self.is_interrupted() {
                return;
            }
            state.workers += 1;
        }
        let build = self.build_once();
        let remarks = build.as_ref().as_ref().map(|build| build.remarks.clone()).map_err(String::clone);
        lock(&self.state).remarks = Some(remarks);
        match build.as_ref() {
            Ok(Build { program: Some(program), .. }) => self.run_open_cases(program, stay),
            _ => lock(&self.state).progress.close(),
        }
        let mut state = lock(&self.state);
        state.workers -= 1;
        self.report_backlog(&mut state);
        if state.workers == 0 {
            self.save(&mut state);
            if state.progress.open_count() == 0 && !self.task.keeps_build {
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
        let limits = self.task.problem.limits;
        match &self.task.submission.solution {
            Solution::Executable(path) => {
                Ok(Build { remarks: Remarks::default(), program: Some(Program::of_executable(path, limits)) })
            }
            Solution::Source(source) => {
                self.judge.builder.build(source, Variant::Ordinary(self.header.as_deref()), limits)
            }
        }
    }

    fn claim(&self, stay: Stay) -> Option<usize> {
        let mut state = lock(&self.state);
        if state.has_work_for(stay) { state.progress.claim() } else { None }
    }

    fn run_open_cases(&self, program: &Program, stay: Stay) {
        let (mut launcher, mut referee) = (None, Referee::new(self.judge, self.task.problem));
        while let Some(index) = self.claim(stay) {
            let case = &self.task.cases[index];
            let Judged { outcome, is_cut_short } = (self.run_case(program, &mut launcher, &mut referee, case))
                .unwrap_or_else(|error| Judged { outcome: judge_error(case, error.to_string()), is_cut_short: false });
            if self.is_interrupted() {
                return;
            }
            let is_time_out = outcome.verdict == Verdict::TimeLimit;
            let outcome = self.judge.share_exhibits(outcome);
            let mut state = lock(&self.state);
            state.progress.add(index, outcome, is_cut_short);
            state.unsaved.push(index);
            if is_time_out {
                self.report_backlog(&mut state);
            }
            if state.saved_at.elapsed() > SAVE_INTERVAL {
                self.save(&mut state);
            }
        }
    }

    /// After a fault the launcher is not put back, so that the next case gets a new one.
    fn run_case(
        &self,
        program: &Program,
        kept: &mut Option<Launcher<'a>>,
        referee: &mut Referee,
        case: &Case,
    ) -> Result<Judged, BuildError> {
        let mut launcher = match kept.take() {
            Some(launcher) => launcher,
            None => self.judge.launcher(program)?,
        };
        let judged = run::run_case(self.judge, self.task, program, &mut launcher, referee, case)?;
        *kept = Some(launcher);
        Ok(judged)
    }

    fn report_backlog(&self, state: &mut State) {
        let limits = self.task.problem.limits;
        let source = self.task.submission.solution.source();
        let backlog = state.progress.backlog(source.map_or(limits, |source| source.language.limits(limits)).time);
        let before = std::mem::replace(&mut state.backlog, backlog);
        if before != backlog {
            (self.backlog_watcher)(before, backlog);
        }
    }

    fn save(&self, state: &mut State) {
        state.saved_at = Instant::now();
        let unsaved = std::mem::take(&mut state.unsaved).into_iter();
        if let (Some(key), Some(Ok(remarks))) = (&self.record_key, &state.remarks) {
            let runs = unsaved.filter_map(|index| Some((&self.task.cases[index], state.progress.outcome(index)?)));
            Record::extend(&self.judge.cache, key, remarks, runs);
        }
    }

    pub fn into_runs(self) -> Runs {
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        let cases = state.progress.into_outcomes();
        Runs {
            remarks: state.remarks.unwrap_or_else(|| Ok(Remarks::default())),
            recalled: cases
                .iter()
                .zip(self.is_recalled)
                .filter(|(case, is_recalled)| *is_recalled && !case.not_run)
                .count(),
            cases,
        }
    }
}
