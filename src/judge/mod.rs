//! Judging programs on cases. `test`, `grade` and `stress` all come through here.

mod conclude;
mod crash;
mod faulty_line;
mod hints;
pub mod outputs;
mod record;
mod run;
mod schedule;

pub use hints::Evidence;
pub use run::Judged;
pub use schedule::Judgement;

use crate::basics::cache::{self, Cache};
use crate::basics::interrupt::Interrupt;
use crate::basics::limits::Limits;
use crate::basics::parallel::lock;
use crate::build::language::Languages;
use crate::build::{Build, Builder, Solution};
use crate::cases::{Case, CaseSet};
use crate::problem::Problem;
use crate::results::exhibit::Exhibit;
use crate::results::outcome::{CaseOutcome, Conditions};
use crate::sandbox::{Sandbox, SandboxError};
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub struct Settings {
    pub jobs: usize,
    /// These replace the problem's own limits.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub confined: bool,
    /// Ignores what the cache holds.
    pub fresh: bool,
    /// Files and folders that programs must not see, wherever they lie.
    pub secrets: Vec<PathBuf>,
    pub interrupt: Interrupt,
}

pub struct Judge {
    pub builder: Builder,
    pub jobs: usize,
    time_limit: Option<Duration>,
    memory_limit: Option<u64>,
    forecasts: hints::Forecasts,
    exhibits: Mutex<HashSet<Arc<Exhibit>>>,
}

/// A solution, with its build once there is one.
pub struct Submission {
    pub solution: Solution,
    /// An error here is a fault of the judge.
    build: Mutex<Option<Arc<Result<Build, String>>>>,
    /// It has run far past the time limit with the machine to itself.
    is_surely_slow: AtomicBool,
}

/// One submission to run on some cases.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub submission: &'a Submission,
    pub problem: &'static dyn Problem,
    pub cases: &'a [Case],
    /// Ends the task at the first case, in order, that this holds for.
    pub stop_at: Option<&'a (dyn Fn(&CaseOutcome) -> bool + Sync)>,
    /// Results come from the cache and go to it, and the build is dropped afterwards.
    pub is_recorded: bool,
}

pub enum Event<'a> {
    /// So many more runs are done.
    Advanced(usize),
    /// A task's first failing case, as soon as all cases before it have passed.
    FirstFailure(&'a CaseOutcome),
}

pub type Observer<'a> = &'a (dyn Fn(Event) + Sync);

impl Submission {
    pub fn new(solution: Solution) -> Self {
        Self { solution, build: Mutex::default(), is_surely_slow: AtomicBool::new(false) }
    }
}

impl<'a> Task<'a> {
    pub fn new(submission: &'a Submission, set: &'a CaseSet) -> Self {
        Self { submission, problem: set.problem, cases: &set.cases, stop_at: None, is_recorded: false }
    }
}

impl Judge {
    pub fn new(mut settings: Settings) -> Result<Self, SandboxError> {
        let cache = Cache::new(cache::default_folder(), settings.fresh);
        settings.secrets.extend(cache::default_folder());
        let sandbox = Sandbox::new(settings.confined, settings.secrets, settings.interrupt)?;
        Ok(Self {
            builder: Builder::new(sandbox, cache),
            jobs: settings.jobs,
            time_limit: settings.time_limit,
            memory_limit: settings.memory_limit,
            forecasts: hints::Forecasts::default(),
            exhibits: Mutex::default(),
        })
    }

    /// A class fails the same cases in the same ways, so each exhibit is kept once.
    fn share_exhibits(&self, mut run: Judged) -> Judged {
        for exhibit in &mut run.outcome.exhibits {
            let mut known = lock(&self.exhibits);
            match known.get(exhibit) {
                Some(same) => *exhibit = Arc::clone(same),
                None => _ = known.insert(Arc::clone(exhibit)),
            }
        }
        run
    }

    /// The limits before any language's allowances.
    pub fn limits(&self, problem: &dyn Problem) -> Limits {
        let own = problem.facts().limits;
        Limits { time: self.time_limit.unwrap_or(own.time), memory: self.memory_limit.unwrap_or(own.memory) }
    }

    pub fn conditions(&self, set: &CaseSet, languages: &Languages) -> Conditions {
        let limits = self.limits(set.problem);
        Conditions {
            cases: set.digest(),
            time_limit_ms: limits.time.as_millis() as u64,
            memory_limit_kib: limits.memory / 1024,
            sandbox: self.builder.sandbox.is_confined(),
            languages: cache::short(&languages.digest()),
        }
    }
}
