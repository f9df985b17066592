//! What a teacher wants to know about one problem across the class.

use crate::basics::text::visible;
use crate::results::marks::rounded;
use crate::results::{CaseOutcome, Outcome, Results, Verdict};
use std::collections::BTreeMap;

pub struct Statistics<'a> {
    pub problem: Option<&'a str>,
    pub rows: Vec<&'a Outcome>,
}

pub fn by_problem(results: &Results) -> Vec<Statistics<'_>> {
    let mut rows: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in &results.results {
        rows.entry(row.problem_id()).or_default().push(row);
    }
    rows.into_iter().map(|(problem, rows)| Statistics { problem, rows }).collect()
}

/// The mean of the scores that are known, to one decimal.
pub fn mean_score<'a>(rows: impl IntoIterator<Item = &'a Outcome>) -> Option<f64> {
    let scores: Vec<_> = rows.into_iter().filter_map(|row| row.score).collect();
    (!scores.is_empty()).then(|| rounded(scores.iter().sum::<f64>() / scores.len() as f64, 100.0, 1))
}

pub fn verdict_counts<'a>(rows: impl IntoIterator<Item = &'a Outcome>) -> BTreeMap<Verdict, usize> {
    let mut counts = BTreeMap::new();
    rows.into_iter().for_each(|row| *counts.entry(row.verdict).or_insert(0) += 1);
    counts
}

/// The failures that say how hard a case is.
pub fn counted_failures(row: &Outcome) -> impl Iterator<Item = &CaseOutcome> {
    row.failures().filter(|case| case.verdict != Verdict::JudgeError && !case.not_run)
}

impl<'a> Statistics<'a> {
    /// The cases that fail most, with how many students fail each.
    pub fn hardest_cases(&self) -> Vec<(&'a str, usize)> {
        commonest(self.rows.iter().flat_map(|row| counted_failures(row)).map(|case| case.name.as_str()))
    }

    pub fn commonest_hints(&self) -> Vec<(&'a str, usize)> {
        commonest(self.rows.iter().filter_map(|row| row.hint.as_deref()))
    }

    pub fn title(&self) -> String {
        visible(self.problem.unwrap_or("unknown problem"))
    }
}

fn commonest<'a>(items: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    let mut counts = BTreeMap::new();
    items.for_each(|item| *counts.entry(item).or_insert(0) += 1);
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}
