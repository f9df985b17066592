//! Naming the likely mistake, when a program's results fit one model on every case run.

use crate::basics::cache::Key;
use crate::basics::parallel::lock;
use crate::cases::Case;
use crate::problem::{Prediction, Tutor};
use crate::results::printed::digest;
use crate::results::{CaseOutcome, Verdict};
use std::collections::{BTreeSet, HashMap};
use std::sync::Mutex;

/// Below these numbers a fit could be chance.
const LEAST_RUNS: usize = 10;
const LEAST_PASSES: usize = 5;
const LEAST_FAILURES: usize = 3;
const MOST_FORECASTS: usize = 50_000;

/// Predictions by case and model, made once for a whole class. Outputs are kept as digests.
#[derive(Default)]
pub struct Forecasts(Mutex<HashMap<(Key, usize), Prediction<u64>>>);

impl Forecasts {
    fn get(&self, tutor: &dyn Tutor, case: &Case, model: usize) -> Option<Prediction<u64>> {
        if let Some(known) = lock(&self.0).get(&(case.digest, model)) {
            return Some(*known);
        }
        let solved = case.solved().ok()?;
        let forecast = (tutor.facts().mistakes[model].predict)(&solved)
            .map_output(|output| tutor.check(&solved, &output).is_err().then(|| digest(&output)));
        let mut known = lock(&self.0);
        if known.len() < MOST_FORECASTS {
            known.insert((case.digest, model), forecast);
        }
        Some(forecast)
    }
}

/// How one model fits the runs so far.
#[derive(Default)]
struct Fit {
    model: usize,
    /// Failures whose very output it predicted.
    exact: usize,
    /// Failures that it predicted or allowed.
    explained: usize,
    /// Failures less passes, among the cases where it often fails.
    balance: isize,
    largest_pass: usize,
    least_failure: Option<usize>,
}

impl Fit {
    /// Takes a run into account, and says whether the model still fits.
    fn admits(&mut self, forecast: Prediction<u64>, run: &CaseOutcome) -> bool {
        let verdict = run.verdict;
        let failed = !verdict.passed();
        let is_exact = match (forecast, run.printed) {
            (Prediction::Prints(digest), Some(printed)) => verdict == Verdict::WrongAnswer && printed.digest == digest,
            (Prediction::RunsOn, Some(printed)) => {
                matches!(verdict, Verdict::TimeLimit | Verdict::OutputLimit) && printed.starts_with_answer
            }
            _ => false,
        };
        self.exact += usize::from(is_exact);
        self.explained += usize::from(failed && !matches!(forecast, Prediction::Anything));
        match forecast {
            Prediction::Passes => !failed,
            Prediction::Prints(_) | Prediction::RunsOn => is_exact,
            Prediction::Fails => run.printed.is_some_and(|printed| !printed.starts_with_answer),
            Prediction::MayTimeOut => !failed || verdict == Verdict::TimeLimit,
            Prediction::MayFail | Prediction::Anything => true,
            Prediction::OftenGoesWrongLater => {
                self.balance += if failed { 1 } else { -1 };
                match verdict {
                    Verdict::WrongAnswer => run.printed.is_some_and(|printed| printed.goes_wrong_later),
                    _ => matches!(verdict, Verdict::Accepted | Verdict::RuntimeError),
                }
            }
            Prediction::FailsAbove(load) => {
                if failed {
                    self.least_failure = Some(self.least_failure.map_or(load, |least| least.min(load)));
                } else {
                    self.largest_pass = self.largest_pass.max(load);
                }
                let is_slow = matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
                !is_slow && self.least_failure.is_none_or(|least| least > self.largest_pass.max(LEAST_THRESHOLD))
            }
        }
    }
}

/// A program that fails on loads as small as this has a mistake of logic, not of size.
const LEAST_THRESHOLD: usize = 15;

pub struct Evidence<'a> {
    tutor: &'a dyn Tutor,
    forecasts: &'a Forecasts,
    fits: Vec<Fit>,
    runs: usize,
    passes: usize,
}

impl<'a> Evidence<'a> {
    pub fn new(tutor: &'a dyn Tutor, forecasts: &'a Forecasts) -> Self {
        let fits = (0..tutor.facts().mistakes.len()).map(|model| Fit { model, ..Fit::default() });
        Self { tutor, forecasts, fits: fits.collect(), runs: 0, passes: 0 }
    }

    pub fn add(&mut self, cases: &[Case], runs: &[CaseOutcome]) {
        for (case, run) in cases.iter().zip(runs).filter(|(_, run)| run.verdict != Verdict::JudgeError) {
            self.runs += 1;
            self.passes += usize::from(run.verdict.passed());
            self.fits.retain_mut(|fit| {
                self.forecasts.get(self.tutor, case, fit.model).is_some_and(|forecast| fit.admits(forecast, run))
            });
        }
    }

    /// A model that foretold outputs beats one that only foretold failures. A tie gives no hint.
    pub fn hint(&self) -> Option<&'static str> {
        let hints = |is_convincing: &dyn Fn(&Fit) -> bool| -> BTreeSet<_> {
            let fits = self.fits.iter().filter(|fit| self.runs >= LEAST_RUNS && is_convincing(fit));
            fits.map(|fit| self.tutor.facts().mistakes[fit.model].hint).collect()
        };
        let mut best = hints(&|fit| fit.exact > 0);
        if best.is_empty() && self.passes >= LEAST_PASSES {
            best = hints(&|fit| fit.explained >= LEAST_FAILURES && fit.balance >= 0);
        }
        best.pop_first().filter(|_| best.is_empty())
    }
}
