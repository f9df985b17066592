//! How verdicts become a score.

use super::CaseOutcome;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scoring {
    /// The share of cases passed.
    #[default]
    Cases,
    /// The share of groups in which every case passed.
    Groups,
    /// 100 if every case passed, else 0.
    All,
}

impl Scoring {
    pub fn score(self, cases: &[CaseOutcome]) -> f64 {
        let mut units = BTreeMap::new();
        for case in cases {
            let unit = match self {
                Self::Cases => &case.name,
                Self::Groups => &*case.group,
                Self::All => "",
            };
            *units.entry(unit).or_insert(true) &= case.verdict.passed();
        }
        let passed = units.values().filter(|&&passed| passed).count();
        let score = (1000.0 * passed as f64 / units.len().max(1) as f64).round() / 10.0;
        // Rounding never gives full marks to a program that failed.
        if passed < units.len() { score.min(99.9) } else { score }
    }
}
