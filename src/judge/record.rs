//! Results in the cache: one entry for each program and limits, with a run for each case.

use super::{Judge, Judged, Task};
use crate::basics::cache::{self, Key};
use crate::build::Remarks;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub remarks: Remarks,
    /// By the hash of the case.
    pub runs: HashMap<String, Judged>,
}

impl Judge {
    /// A hash of all that a task's results depend on, but for the cases.
    pub fn record_key(&self, task: &Task) -> Option<Key> {
        let build = self.builder.key(task.submission.solution.source()?).ok()?;
        let limits = self.limits(task.problem);
        Some(cache::key(&("record", build.as_bytes(), task.problem.facts().id, limits.time, limits.memory)))
    }

    pub(super) fn load_record(&self, key: &Key) -> Option<Record> {
        serde_json::from_slice(&self.builder.cache.get(key)?).ok()
    }

    /// Adds to the stored record, so that runs on other cases are kept.
    pub(super) fn save_record(&self, key: &Key, new: Record) {
        let mut runs = self.load_record(key).unwrap_or_default().runs;
        runs.extend(new.runs);
        if let Ok(bytes) = serde_json::to_vec(&Record { runs, ..new }) {
            self.builder.cache.put(key, &bytes);
        }
    }
}
