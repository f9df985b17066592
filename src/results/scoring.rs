//! How verdicts become a score.

use super::marks::rounded;
use super::{CaseOutcome, Visibility};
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
    /// The part of the score that a case counts in, which is earned only if all its cases pass.
    /// Samples earn nothing where there are other cases, since their answers are handed out.
    pub fn unit<'a>(self, name: &'a str, group: &'a str, earns: bool) -> Option<&'a str> {
        match self {
            Self::All => Some(""),
            Self::Cases => earns.then_some(name),
            Self::Groups => earns.then_some(group),
        }
    }

    /// From 0 to 1.
    pub fn share(self, cases: &[CaseOutcome]) -> f64 {
        let is_sample = |case: &CaseOutcome| case.visibility == Visibility::Sample;
        let has_only_samples = cases.iter().all(is_sample);
        let mut units = BTreeMap::new();
        for case in cases {
            if let Some(unit) = self.unit(&case.name, &case.group, has_only_samples || !is_sample(case)) {
                *units.entry(unit).or_insert(true) &= case.verdict.passed();
            }
        }
        units.values().filter(|&&passed| passed).count() as f64 / units.len().max(1) as f64
    }

    /// From 0 to 100, with one decimal. A program that fails any case, even a sample, never gets 100.
    pub fn score(self, cases: &[CaseOutcome]) -> f64 {
        let score = rounded(100.0 * self.share(cases), 100.0, 1);
        if cases.iter().all(|case| case.verdict.passed()) { score } else { score.min(99.9) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::{Placement, Rejection};

    /// A case with `!` before its name fails.
    fn cases(names: &str) -> Vec<CaseOutcome> {
        let case = |name: &str| {
            let checked = if name.starts_with('!') { Err(Rejection::wrong("", String::new())) } else { Ok(()) };
            CaseOutcome::new(checked).on(&Placement::of_name(name.trim_start_matches('!').into(), Visibility::Secret))
        };
        names.split(' ').map(case).collect()
    }

    #[test]
    fn samples_earn_nothing_beside_other_cases() {
        let expected = [
            ("sample/1 !secret/1", [0.0, 0.0, 0.0]),
            ("sample/1 a/1 a/2 !b/1", [66.7, 50.0, 0.0]),
            ("!sample/1 a/1", [99.9, 99.9, 0.0]),
            ("sample/1 !sample/2", [50.0, 0.0, 0.0]),
            ("sample/1 a/1", [100.0, 100.0, 100.0]),
        ];
        for (names, scores) in expected {
            let scorings = [Scoring::Cases, Scoring::Groups, Scoring::All];
            assert_eq!(scorings.map(|scoring| scoring.score(&cases(names))), scores, "{names}");
        }
    }
}
