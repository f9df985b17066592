//! What changed since earlier results.

use crate::basics::text::count;
use crate::results::{Outcome, Results, Verdict};
use std::collections::{HashMap, HashSet};

#[derive(Default)]
pub struct Changes {
    pub newly_failing: Vec<String>,
    pub newly_passing: Vec<String>,
    /// Rows that the baseline does not have.
    pub unmatched: usize,
    matched: usize,
}

/// Whether each case passed, as far as that is known.
fn passes(row: &Outcome) -> HashMap<&str, bool> {
    let judged = row.cases.iter().filter(|case| case.verdict != Verdict::JudgeError);
    judged.map(|case| (case.name.as_str(), case.verdict.passed())).collect()
}

impl Changes {
    pub fn between(old: &Results, new: &Results) -> Self {
        let old_rows: HashMap<_, _> = old.results.iter().map(|row| (row.identity(), row)).collect();
        let mut changes = Self::default();
        for row in &new.results {
            // A single program may have been renamed between the two runs.
            let only = old
                .results
                .first()
                .filter(|only| old.results.len() == 1 && new.results.len() == 1 && only.problem == row.problem);
            match old_rows.get(&row.identity()).copied().or(only) {
                Some(before) => changes.add(before, row),
                None => changes.unmatched += 1,
            }
        }
        // A shard does not hold everyone, and a single program was matched above under any name.
        if new.shard.is_none() && old.results.len() > 1 {
            let present: HashSet<_> = new.results.iter().map(Outcome::identity).collect();
            let problems: HashSet<_> = new.results.iter().map(|row| &row.problem).collect();
            let gone =
                old.results.iter().filter(|row| problems.contains(&row.problem) && !present.contains(&row.identity()));
            let lost = gone.filter(|row| row.passed > 0);
            changes.newly_failing.extend(lost.map(|row| format!("{} {}: no longer there", row.student(), row.problem)));
        }
        changes
    }

    fn add(&mut self, before: &Outcome, now: &Outcome) {
        self.matched += 1;
        let who = format!("{} {}", now.student(), now.problem);
        let never_ran = |row: &Outcome| row.cases.is_empty() && row.verdict != Verdict::JudgeError;
        if never_ran(now) && before.passed > 0 {
            self.newly_failing.push(format!("{who}: {}, where {} passed", now.verdict, count(before.passed, "case")));
        }
        let passed_before = passes(before);
        for case in now.cases.iter().filter(|case| case.verdict != Verdict::JudgeError) {
            let passed = passed_before.get(case.name.as_str()).copied().or(never_ran(before).then_some(false));
            match (passed, case.verdict.passed()) {
                (Some(false), true) => self.newly_passing.push(format!("{who} {}", case.name)),
                (Some(true), false) => self.newly_failing.push(format!("{who} {}: {}", case.name, case.verdict)),
                (None, false) => {
                    self.newly_failing.push(format!("{who} {}: {}, not in the baseline", case.name, case.verdict))
                }
                _ => {}
            }
        }
    }

    pub fn has_regression(&self) -> bool {
        !self.newly_failing.is_empty()
    }

    /// There are results, and the baseline knows none of them.
    pub fn is_unrelated(&self) -> bool {
        self.matched == 0 && self.unmatched > 0
    }
}
