//! Diagnosing the rows of one problem.

use super::examination::{Examination, Findings};
use super::hints::Forecasts;
use super::{Observation, Wanted, advice};
use crate::build::Solution;
use crate::cases::Case;
use crate::intake::Row;
use crate::judge::{Judge, Submission};
use crate::problem::{Problem, reference};
use crate::results::{Outcome, Verdict};
use std::sync::OnceLock;

pub struct Examiner<'a> {
    pub(super) judge: &'a Judge,
    pub(super) problem: &'a Problem,
    pub(super) wanted: Wanted,
    pub(super) forecasts: Option<Forecasts>,
    bundled: OnceLock<Vec<Case>>,
}

impl<'a> Examiner<'a> {
    pub fn new(judge: &'a Judge, problem: &'a Problem, wanted: Wanted) -> Self {
        // A suggested change is for the student, and the search for it starts from their diagnosis.
        let wanted = Wanted {
            public_diagnosis: wanted.public_diagnosis || wanted.fix,
            faulty_line: wanted.faulty_line || wanted.fix,
            ..wanted
        };
        Self { judge, problem, wanted, forecasts: problem.tutor.map(Forecasts::new), bundled: OnceLock::new() }
    }

    /// `outcome` is that of the row's program on `cases`.
    pub fn diagnose(&self, mut outcome: Outcome, row: &Row, cases: &[Case]) -> Outcome {
        if let Some(source) = row.source() {
            outcome.notes.extend(advice::find(source, &outcome.diagnostics, outcome.verdict));
        }
        let has_run = outcome.verdict != Verdict::JudgeError && !outcome.cases.is_empty();
        let Some(solution) = row.solution().filter(|_| has_run) else { return outcome };

        let Findings { public, counterexample, with_secrets } = self.findings(solution, &outcome, cases);
        let for_teacher = with_secrets.as_ref().unwrap_or(&public).clone();
        outcome.hint = for_teacher.diagnosis.hint;
        outcome.faulty_line = for_teacher.diagnosis.faulty_line;
        outcome.teacher_notes.extend(for_teacher.notes.into_iter().filter(|note| !public.notes.contains(note)));
        outcome.notes.extend(public.notes);
        outcome.public_diagnosis = (with_secrets.is_some() && self.wanted.public_diagnosis).then_some(public.diagnosis);
        outcome.counterexample = counterexample;
        outcome
    }

    fn findings(&self, solution: &Solution, outcome: &Outcome, cases: &[Case]) -> Findings {
        let observed = Observation::of_runs(cases, &outcome.cases);
        let examine = || {
            let submission = Submission::after(solution.clone(), &outcome.cases);
            Examination::new(self, &submission, &observed).findings()
        };
        let findings = match solution.source() {
            Some(source) => {
                let Wanted { public_diagnosis, faulty_line, counterexample, .. } = self.wanted;
                let runs: Vec<_> = observed.iter().map(Observation::essentials).collect();
                let question = ("findings", [public_diagnosis, faulty_line, counterexample], &source.shown_name, runs);
                self.judge.remember(source, self.problem, &question, examine)
            }
            None => examine(),
        };
        findings.unwrap_or_else(|unfinished| *unfinished)
    }

    /// From the smallest.
    pub(super) fn bundled_cases(&self) -> &[Case] {
        self.bundled.get_or_init(|| {
            let bundled = self.problem.tutor.and_then(|tutor| reference::bundled_cases(tutor).ok());
            let mut cases = bundled.unwrap_or_default().all;
            cases.sort_by_key(|case| case.input().length());
            cases
        })
    }
}
