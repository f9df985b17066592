//! Running programs on cases. Every command that judges comes through here.

pub mod answers;
mod checker;
pub mod conclude;
mod crash;
pub mod outputs;
mod pace;
mod progress;
mod record;
mod run;
mod schedule;
mod skipping;
mod task;
mod work;

pub use checker::{Referee, check_one};
pub use crash::BAD_ACCESS;
pub use run::Launcher;
pub use skipping::Skipping;
pub use task::{Backlog, Event, Observer, Runs, Submission, Task};

use crate::basics::cache::{self, Cache, Key};
use crate::basics::interrupt::{Interrupt, Interrupted};
use crate::basics::parallel::{self, lock};
use crate::build::language::Languages;
use crate::build::{Builder, Program, Source};
use crate::problem::Problem;
use crate::results::{CaseOutcome, Conditions, ExhibitPool};
use crate::sandbox::{Sandbox, SandboxError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

pub struct Settings {
    /// `None` uses every core.
    pub jobs: Option<usize>,
    pub languages: Languages,
    pub confined: bool,
    /// Ignores what the cache holds.
    pub fresh: bool,
    /// Files and folders that programs must not see, wherever they lie.
    pub secrets: Vec<PathBuf>,
    pub interrupt: Interrupt,
}

/// The machinery that one command's runs share.
pub struct Judge {
    jobs: usize,
    languages: Languages,
    sandbox: Arc<Sandbox>,
    cache: Arc<Cache>,
    builder: Builder,
    checkers: checker::CheckerPrograms,
    exhibits: Mutex<ExhibitPool>,
}

impl Judge {
    pub fn new(mut settings: Settings) -> Result<Self, SandboxError> {
        let cache = Arc::new(Cache::new(cache::default_folder(), settings.fresh));
        settings.secrets.extend(cache::default_folder());
        let sandbox = Arc::new(Sandbox::new(settings.confined, settings.secrets, settings.interrupt)?);
        Ok(Self {
            jobs: settings.jobs.unwrap_or_else(parallel::core_count),
            languages: settings.languages,
            builder: Builder::new(Arc::clone(&sandbox), Arc::clone(&cache)),
            sandbox,
            cache,
            checkers: checker::CheckerPrograms::default(),
            exhibits: Mutex::default(),
        })
    }

    /// The runs of each task, in the order of the tasks.
    pub fn run(&self, tasks: &[Task], observer: Observer) -> Result<Vec<Runs>, Interrupted> {
        schedule::run_all(self, tasks, observer)
    }

    pub fn run_one(&self, task: Task, observer: Observer) -> Result<Runs, Interrupted> {
        self.run(&[task], observer)?.pop().ok_or(Interrupted)
    }

    /// For running a program outside a task, where no verdict is wanted.
    pub fn launcher(&self, program: &Program) -> Result<Launcher<'_>, SandboxError> {
        Launcher::new(&self.sandbox, program)
    }

    /// A hash of all that a task's results depend on, but for the cases.
    fn key(&self, source: &Source, problem: &Problem) -> Option<Key> {
        let build = self.builder.key(source).ok()?;
        let Problem { id, limits, .. } = problem;
        let checker = problem.checker_program().map(|checker| *self.checkers.key(self, checker).as_bytes());
        Some(cache::key(&("record", build.as_bytes(), id, limits.time, limits.memory, checker)))
    }

    /// What `find` finds out by building or running `source`, from the cache if it is known.
    /// `question` names the search, and holds all else that it depends on, such as the cases' digests.
    /// `find` gives an error wherever the machine may have had a part, and that is never kept.
    pub fn remember<T: Serialize + DeserializeOwned, E>(
        &self,
        source: &Source,
        problem: &Problem,
        question: &impl Serialize,
        find: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        match self.key(source, problem) {
            Some(key) => self.cache.remember(&cache::key(&(key.as_bytes(), question)), find),
            None => find(),
        }
    }

    pub fn conditions(&self, problem: &Problem) -> Conditions {
        Conditions {
            cases: problem.cases.digest(),
            time_limit_ms: problem.limits.time.as_millis() as u64,
            memory_limit_kib: problem.limits.memory / 1024,
            sandbox: self.sandbox.is_confined(),
            languages: cache::short(&self.languages.digest()),
        }
    }

    pub fn jobs(&self) -> usize {
        self.jobs
    }

    pub fn languages(&self) -> &Languages {
        &self.languages
    }

    pub fn builder(&self) -> &Builder {
        &self.builder
    }

    pub fn interrupt(&self) -> &Interrupt {
        self.sandbox.interrupt()
    }

    fn share_exhibits(&self, mut outcome: CaseOutcome) -> CaseOutcome {
        lock(&self.exhibits).share(&mut outcome);
        outcome
    }
}
