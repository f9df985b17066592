//! Building each checker, once for all workers.

use crate::basics::cache::Key;
use crate::basics::parallel::lock;
use crate::build::Program;
use crate::judge::Judge;
use crate::problem::own::{CustomChecker, program};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

type Built = Result<Arc<[Program]>, String>;

/// By the checker's digest.
#[derive(Default)]
pub struct CheckerPrograms(Mutex<HashMap<Key, Arc<OnceLock<Built>>>>);

impl CheckerPrograms {
    pub(super) fn built(&self, judge: &Judge, checker: &CustomChecker) -> Built {
        let slot = Arc::clone(lock(&self.0).entry(checker.digest).or_default());
        let build = |path: &std::path::PathBuf| {
            let built = program::build(path, &checker.folder, &judge.builder, &judge.languages, checker.limits);
            built.map_err(|error| format!("the checker cannot be built: {error}"))
        };
        slot.get_or_init(|| checker.programs.iter().map(build).collect()).clone()
    }
}
