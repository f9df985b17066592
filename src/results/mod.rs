//! Results as plain data. This is the JSON format, and every report is made from it alone.

pub mod baseline;
mod delivery;
mod diagnosis;
pub mod diff;
pub mod exhibit;
pub mod json;
pub mod marks;
pub mod material;
mod outcome;
mod placement;
mod pool;
pub mod printed;
mod rejection;
mod scoring;
mod verdict;

pub use delivery::{Alias, Delivery, Platform};
pub use diagnosis::{Counterexample, Diagnosis, FaultyLine, Fix};
pub use outcome::{CaseOutcome, Outcome};
pub use placement::{Placement, Visibility};
pub use pool::ExhibitPool;
pub use rejection::Rejection;
pub use scoring::Scoring;
pub use verdict::Verdict;

use crate::basics::text::natural_order;
use material::FailedCases;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;

pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    #[serde(deserialize_with = "json::read_format")]
    pub format: u32,
    /// What each problem was judged on.
    #[serde(default)]
    pub conditions: BTreeMap<String, Conditions>,
    #[serde(default)]
    pub scoring: Scoring,
    /// A hash of each key of the assignment file that only judging can apply.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub judged_under: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    #[serde(deserialize_with = "json::read_rows")]
    pub results: Vec<Outcome>,
    #[serde(default, skip_serializing_if = "FailedCases::is_empty")]
    pub failed_cases: FailedCases,
}

/// For ready-made outputs there are only the cases.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Conditions {
    /// A hash of the cases' names and inputs.
    pub cases: String,
    pub time_limit_ms: u64,
    pub memory_limit_kib: u64,
    pub sandbox: bool,
    /// A hash of the languages' commands and allowances.
    pub languages: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: usize,
    pub of: usize,
    /// A hash of the whole class's names and problems.
    pub class: String,
}

impl Results {
    pub fn new(conditions: BTreeMap<String, Conditions>, scoring: Scoring, results: Vec<Outcome>) -> Self {
        Self {
            format: FORMAT,
            conditions,
            scoring,
            judged_under: BTreeMap::new(),
            shard: None,
            results,
            failed_cases: FailedCases::default(),
        }
    }

    /// With the rows in natural order of name, id and problem.
    pub fn sorted(mut self) -> Self {
        self.results.sort_by(|left, right| {
            natural_order(&left.name, &right.name).then_with(|| left.identity().cmp(&right.identity()))
        });
        self
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.of)
    }
}
