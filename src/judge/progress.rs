//! Which of a task's cases have a result, and which are still to be run.

use super::skipping::Skip;
use super::{Backlog, Event, Observer, Task};
use crate::results::{CaseOutcome, Verdict};
use std::collections::BTreeSet;
use std::time::Duration;

/// Cases are known by their place in the task.
pub struct Progress<'a> {
    task: &'a Task<'a>,
    observer: Observer<'a>,
    outcomes: Vec<Option<CaseOutcome>>,
    /// Nobody has claimed them yet.
    open: BTreeSet<usize>,
    /// They need no run, as things stand.
    set_aside: Vec<usize>,
    time_outs: BTreeSet<usize>,
    /// Time-outs that stand only while the program has finished no case.
    cut_short: Vec<usize>,
    /// Cases from here on are not wanted.
    end: usize,
    /// How many cases at the start have passed, or `None` once the first failure is told.
    passing_prefix: Option<usize>,
}

impl<'a> Progress<'a> {
    /// `known` has an entry for each case.
    pub fn new(task: &'a Task, observer: Observer<'a>, known: Vec<Option<CaseOutcome>>) -> Self {
        let mut progress = Self {
            task,
            observer,
            outcomes: vec![None; known.len()],
            open: BTreeSet::new(),
            set_aside: Vec::new(),
            time_outs: BTreeSet::new(),
            cut_short: Vec::new(),
            end: known.len(),
            passing_prefix: Some(0),
        };
        for (index, outcome) in known.into_iter().enumerate() {
            match outcome {
                Some(outcome) => progress.note(index, outcome),
                None => _ = progress.open.insert(index),
            }
        }
        observer(Event::Advanced(progress.outcomes.len() - progress.open.len()));
        progress.set_needless_cases_aside();
        progress
    }

    pub fn open_count(&self) -> usize {
        self.open.len()
    }

    pub fn has_timed_out(&self) -> bool {
        !self.time_outs.is_empty()
    }

    pub fn outcome(&self, index: usize) -> Option<&CaseOutcome> {
        self.outcomes[index].as_ref()
    }

    pub fn claim(&mut self) -> Option<usize> {
        self.open.pop_first()
    }

    /// For a program that cannot be run.
    pub fn close(&mut self) {
        (self.observer)(Event::Advanced(std::mem::take(&mut self.open).len()));
    }

    pub fn add(&mut self, index: usize, outcome: CaseOutcome, is_cut_short: bool) {
        self.note(index, outcome);
        (self.observer)(Event::Advanced(1));
        // A task that stops at a failure gives no mark, so there a time-out stands.
        if is_cut_short && self.task.stop_at.is_none() {
            self.cut_short.push(index);
        }
        if self.time_outs.contains(&index) || self.end == index + 1 {
            self.set_needless_cases_aside();
        }
        if self.task.submission.pace.has_finished_a_case() && !self.cut_short.is_empty() {
            self.reopen_cut_short();
        }
        self.tell_first_failure();
    }

    fn note(&mut self, index: usize, outcome: CaseOutcome) {
        if self.task.stop_at.is_some_and(|stops| stops(&outcome)) {
            self.end = self.end.min(index + 1);
        }
        if outcome.verdict == Verdict::TimeLimit {
            self.time_outs.insert(index);
        }
        self.outcomes[index] = Some(outcome);
    }

    fn skip(&self, index: usize) -> Option<Skip> {
        let cases = self.task.cases;
        let earlier = self.time_outs.range(..index).map(|&earlier| &cases[earlier].placement);
        // A fault of the teacher's case is told all the same.
        self.task.skipping.reason(&cases[index].placement, earlier).filter(|_| cases[index].fault.is_none())
    }

    fn set_needless_cases_aside(&mut self) {
        let is_needless = |&index: &usize| index >= self.end || self.skip(index).is_some();
        let needless: Vec<_> = self.open.iter().copied().filter(is_needless).collect();
        (self.observer)(Event::Advanced(needless.len()));
        for index in needless {
            self.open.remove(&index);
            self.set_aside.push(index);
        }
    }

    /// The program can finish after all, so those runs get the second look that they were spared.
    fn reopen_cut_short(&mut self) {
        (self.observer)(Event::Expected(self.cut_short.len() + self.set_aside.len()));
        for index in self.cut_short.drain(..).chain(self.set_aside.drain(..)) {
            self.outcomes[index] = None;
            self.time_outs.remove(&index);
            self.open.insert(index);
        }
        self.set_needless_cases_aside();
    }

    fn tell_first_failure(&mut self) {
        while let Some(next) = self.passing_prefix
            && let Some(Some(outcome)) = self.outcomes.get(next)
        {
            self.passing_prefix = outcome.verdict.passed().then_some(next + 1);
            if self.passing_prefix.is_none() {
                (self.observer)(Event::FirstFailure(outcome));
            }
        }
    }

    /// What is left of a program that has timed out, if it goes on doing so as often as it has.
    pub fn backlog(&self, time_limit: Duration) -> Backlog {
        if !self.has_timed_out() {
            return Backlog::default();
        }
        let (runs, time_outs) = (self.open.len(), self.time_outs.len());
        let likely = (runs * time_outs).div_ceil(self.outcomes.iter().flatten().count());
        let left = self.open.iter().map(|&index| &self.task.cases[index].placement);
        let expected = likely.min(self.task.skipping.most_time_outs(left, time_outs));
        Backlog { runs, time: time_limit.mul_f64(expected as f64) }
    }

    /// In order, up to where the task stopped. A run of a case that was to be skipped does not count.
    pub fn into_outcomes(mut self) -> Vec<CaseOutcome> {
        let outcomes = std::mem::take(&mut self.outcomes).into_iter().take(self.end).enumerate();
        let skipped = |index| Some(self.skip(index)?.outcome(&self.task.cases[index].placement));
        outcomes.map_while(|(index, outcome)| skipped(index).or(outcome)).collect()
    }
}
