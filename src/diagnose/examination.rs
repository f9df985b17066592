//! Diagnosing one program twice: on public inputs for its student, and on all for the teacher.

use super::faulty_line::{Inspector, Pointer};
use super::hints::{Evidence, Hint};
use super::{Examiner, Observation, Unfinished, constant, counterexample};
use crate::cases::{Case, Solved};
use crate::judge::Submission;
use crate::results::{Counterexample, Diagnosis, Verdict};
use crate::stress::{Trials, is_failure, is_timeout};
use serde::{Deserialize, Serialize};
use std::cell::Cell;

/// Bundled cases are run so many at a time, until they can tell no more or so many have timed out.
const BUNDLED_BATCH: usize = 8;
const MOST_TIMEOUTS: usize = 3;

/// What one set of runs gives.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reading {
    pub diagnosis: Diagnosis,
    pub notes: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Findings {
    /// Nothing in this or in `counterexample` depends on a secret case.
    pub public: Reading,
    pub counterexample: Option<Counterexample>,
    /// Only where some case is secret.
    pub with_secrets: Option<Reading>,
}

pub struct Examination<'a> {
    examiner: &'a Examiner<'a>,
    submission: &'a Submission,
    observed: &'a [Observation<'a>],
    /// Some step could not be made, so the findings must not be kept.
    is_unfinished: Cell<bool>,
}

impl<'a> Examination<'a> {
    pub fn new(examiner: &'a Examiner<'a>, submission: &'a Submission, observed: &'a [Observation<'a>]) -> Self {
        Self { examiner, submission, observed, is_unfinished: Cell::new(false) }
    }

    /// Findings that lack a part through the machine's fault are an error, which can still be shown.
    pub fn findings(&self) -> Result<Findings, Box<Findings>> {
        let wanted = self.examiner.wanted;
        let (secret, mut public): (Vec<_>, Vec<_>) =
            self.observed.iter().cloned().partition(|seen| seen.outcome.is_secret());
        let mut evidence = self.examiner.forecasts.as_ref().map(Evidence::new);
        let mut findings = Findings::default();

        public.sort_by_key(Observation::size);
        if let Some(evidence) = &mut evidence {
            public.iter().for_each(|seen| evidence.add(seen));
            if wanted.public_diagnosis {
                self.attempt(self.run_bundled_cases(evidence, &mut public));
                public.sort_by_key(Observation::size);
            }
        }
        if wanted.public_diagnosis || secret.is_empty() {
            findings.public = self.reading(evidence.as_ref(), &public, None);
        }
        if let Some(trials) = self.trials().filter(|_| wanted.counterexample) {
            findings.counterexample = self.attempt(counterexample::find(&trials, &public)).flatten();
        }

        if !secret.is_empty() {
            let mut all = [public, secret].concat();
            all.sort_by_key(Observation::size);
            if let Some(evidence) = &mut evidence {
                all.iter().filter(|seen| seen.outcome.is_secret()).for_each(|seen| evidence.add(seen));
            }
            findings.with_secrets = Some(self.reading(evidence.as_ref(), &all, Some(&findings.public)));
        }
        if self.is_unfinished.get() { Err(Box::new(findings)) } else { Ok(findings) }
    }

    fn attempt<T, E>(&self, step: Result<T, E>) -> Option<T> {
        step.inspect_err(|_| self.is_unfinished.set(true)).ok()
    }

    fn trials(&self) -> Option<Trials<'a>> {
        let Examiner { judge, problem, .. } = *self.examiner;
        Some(Trials {
            judge,
            submission: self.submission,
            problem,
            tutor: problem.tutor?,
            is_serial: true,
            observer: &|_| {},
        })
    }

    /// Adds the bundled cases that `public` lacks, from the smallest.
    fn run_bundled_cases(&self, evidence: &mut Evidence, public: &mut Vec<Observation<'a>>) -> Result<(), Unfinished> {
        let Some(trials) = self.trials() else { return Ok(()) };
        // A program that finishes nothing has told all with its first time-out.
        let has_finished_any = self.observed.iter().any(|seen| !is_timeout(&seen.outcome));
        let most_timeouts = if has_finished_any { MOST_TIMEOUTS } else { 1 };
        let mut left = self.examiner.bundled_cases();
        loop {
            let is_new = |case: &Case| public.iter().all(|seen| seen.case.digest != case.digest);
            left = &left[left.iter().position(is_new).unwrap_or(left.len())..];
            let batch = &left[..left.iter().take(BUNDLED_BATCH).take_while(|case| is_new(case)).count()];

            let outcomes = || public.iter().map(|seen| &seen.outcome);
            let is_settled = public.len() >= BUNDLED_BATCH && !evidence.is_open() && outcomes().any(is_failure);
            if batch.is_empty() || is_settled || outcomes().filter(|run| is_timeout(run)).count() >= most_timeouts {
                return Ok(());
            }
            let runs = trials.run(batch, &is_timeout).map_err(|_| Unfinished)?;
            for seen in Observation::of_runs(batch, &runs.cases) {
                evidence.add(&seen);
                public.push(seen);
            }
        }
    }

    /// `earlier` is a reading of some of the same runs, whose faulty line serves again.
    fn reading(&self, evidence: Option<&Evidence>, observed: &[Observation], earlier: Option<&Reading>) -> Reading {
        let hint = evidence.and_then(Evidence::hint).filter(|hint| self.passes_control(hint));
        let mut reading = Reading::default();
        reading.diagnosis.hint = hint.as_ref().map(Hint::text);
        reading.notes.extend(constant::prints_the_same(observed).then(|| constant::NOTE.to_owned()));

        let Examiner { judge, problem, wanted, .. } = *self.examiner;
        let may_have_line = wanted.faulty_line && hint.as_ref().is_none_or(Hint::has_faulty_line);
        let Some(source) = self.submission.solution.source().filter(|_| may_have_line) else { return reading };
        let pointer = match earlier.and_then(|earlier| earlier.diagnosis.faulty_line.clone()) {
            Some(line) => Some(Pointer::Line(line)),
            None => self.attempt(Inspector { judge, problem, source }.inspect(observed, hint.is_some())).flatten(),
        };
        match pointer {
            Some(Pointer::Line(line)) => reading.diagnosis.faulty_line = Some(line),
            Some(Pointer::Note(note)) => reading.notes.push(note),
            None => {}
        }
        reading
    }

    fn passes_control(&self, hint: &Hint) -> bool {
        let (Some(input), Some(trials)) = (hint.control(), self.trials()) else { return true };
        // It has no answer, so only the way that the run ends counts.
        let control = Case::public("control".to_owned(), Solved { input: input.into(), ..Solved::default() });
        let runs = self.attempt(trials.run(&[control], &is_failure));
        runs.is_some_and(|runs| matches!(runs.cases[0].verdict, Verdict::Accepted | Verdict::WrongAnswer))
    }
}
