//! Building each checker, once for all workers.

use crate::basics::cache::{self, Key};
use crate::basics::parallel::lock;
use crate::build::Program;
use crate::judge::Judge;
use crate::problem::own::{CustomChecker, program};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

type Built = Result<Arc<[Program]>, String>;

/// By the checker's digest.
#[derive(Default)]
pub struct CheckerPrograms(Mutex<HashMap<Key, Arc<Known>>>);

#[derive(Default)]
struct Known {
    key: OnceLock<Key>,
    built: OnceLock<Built>,
}

impl CheckerPrograms {
    fn known(&self, checker: &CustomChecker) -> Arc<Known> {
        Arc::clone(lock(&self.0).entry(checker.digest).or_default())
    }

    /// A hash of what the checker depends on outside the problem: its toolchain, and what is installed with it.
    pub fn key(&self, judge: &Judge, checker: &CustomChecker) -> Key {
        let of_program = |path: &PathBuf| {
            let solution = program::open(path, &judge.languages).ok()?;
            Some(*judge.builder.key(solution.source()?).ok()?.as_bytes())
        };
        *self.known(checker).key.get_or_init(|| cache::key(&Vec::from_iter(checker.programs.iter().map(of_program))))
    }

    pub(super) fn built(&self, judge: &Judge, checker: &CustomChecker) -> Built {
        let build = |path: &PathBuf| {
            let built = program::build(path, &checker.folder, &judge.builder, &judge.languages, checker.limits);
            built.map_err(|error| format!("the checker cannot be built: {error}"))
        };
        self.known(checker).built.get_or_init(|| checker.programs.iter().map(build).collect()).clone()
    }
}
