//! What changed since earlier results.

use crate::basics::text::count;
use crate::results::{Outcome, Results, Verdict};
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Default)]
pub struct Changes {
    pub newly_failing: Vec<String>,
    pub newly_passing: Vec<String>,
    /// Scores and points that differ, whether or not a case does.
    pub moved: Vec<String>,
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
        let is_one_renamed = old.results.len() == 1 && changes.matched == 1;
        if new.shard.is_none() && !is_one_renamed {
            changes.add_losses(old, new);
        }
        changes
    }

    fn add_losses(&mut self, old: &Results, new: &Results) {
        let present: HashSet<_> = new.results.iter().map(Outcome::identity).collect();
        let problems: HashSet<_> = new.results.iter().filter_map(Outcome::problem_id).collect();
        let mut lost_problems = BTreeSet::new();
        for row in old.results.iter().filter(|row| !present.contains(&row.identity())) {
            let loss = format!("{} {}: no longer there", row.student(), row.problem);
            match row.problem_id().filter(|id| !problems.contains(id)) {
                Some(id) => _ = lost_problems.insert(id),
                None if row.passed > 0 => self.newly_failing.push(loss),
                None => self.moved.push(loss),
            }
        }
        self.newly_failing.extend(lost_problems.into_iter().map(|id| format!("{id}: the problem is no longer there")));
    }

    fn add(&mut self, before: &Outcome, now: &Outcome) {
        self.matched += 1;
        let who = format!("{} {}", now.student(), now.problem);
        let shown = |number: Option<f64>| number.map_or("none".to_owned(), |number| number.to_string());
        let points = |row: &Outcome| row.mark.as_ref().map(|mark| mark.points);
        if before.score != now.score {
            self.moved.push(format!("{who}: score {} to {}", shown(before.score), shown(now.score)));
        }
        if let Some((old, new)) = points(before).zip(points(now)).filter(|(old, new)| old != new) {
            self.moved.push(format!("{who}: points {} to {}", shown(old), shown(new)));
        }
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

    /// Why `new` must not become the baseline, since a later run would then miss something.
    pub fn objection(&self, new: &Results) -> Option<&'static str> {
        if self.has_regression() || self.is_unrelated() {
            Some("these results are not as good")
        } else if new.shard.is_some() {
            Some("these results are only one shard")
        } else {
            new.results.iter().any(|row| row.verdict == Verdict::JudgeError).then_some("not everything could be judged")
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
