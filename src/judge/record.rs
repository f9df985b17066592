//! Results in the cache: one entry for each program and limits, with a run for each case.

use crate::basics::cache::{self, Cache, Key};
use crate::build::Remarks;
use crate::cases::Case;
use crate::results::printed::Printed;
use crate::results::{CaseOutcome, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Default, Serialize, Deserialize)]
pub struct Record {
    pub remarks: Remarks,
    /// By the hash of the case.
    runs: HashMap<String, (CaseOutcome, Option<Printed>)>,
}

impl Record {
    pub fn recall(&self, case: &Case) -> Option<CaseOutcome> {
        let (outcome, printed) = self.runs.get(&cache::short(&case.digest))?.clone();
        Some(CaseOutcome { printed, ..outcome }.on(&case.placement))
    }

    /// Adds to the stored record, so that runs on other cases are kept. A `JE` is never saved.
    pub fn extend<'a>(
        cache: &Cache,
        key: &Key,
        remarks: &Remarks,
        runs: impl Iterator<Item = (&'a Case, &'a CaseOutcome)>,
    ) {
        let mut record = Self { remarks: remarks.clone(), ..cache.get(key).unwrap_or_default() };
        for (case, outcome) in runs.filter(|(_, outcome)| outcome.verdict != Verdict::JudgeError) {
            record.runs.insert(cache::short(&case.digest), (outcome.clone(), outcome.printed));
        }
        cache.put(key, &record);
    }
}
