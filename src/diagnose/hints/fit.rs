//! How well one model of a mistake fits a program's runs.

use crate::judge::BAD_ACCESS;
use crate::problem::Prediction;
use crate::results::printed::digest;
use crate::results::{CaseOutcome, Verdict};

/// Below this number, failures whose output was not foretold could fit by chance.
const LEAST_FAILURES: usize = 3;
/// Any bad program often fails, so a model that says no more must also foretell so many passes.
const LEAST_FORETOLD_PASSES: usize = 5;

/// How much speaks for a model that no run speaks against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Support {
    None,
    /// It foretold which cases fail.
    Failures,
    /// It foretold a wrong output.
    Outputs,
    /// A run did what nothing else explains.
    Conclusive,
}

#[derive(Clone, Default)]
pub struct Fit {
    /// Failures whose very output it foretold.
    exact: usize,
    /// Failures of the sort that it foretold.
    explained: usize,
    /// Among the cases where it often fails: those that did, less the others.
    balance: isize,
    /// It says no more of some case than that it often fails.
    is_vague: bool,
    foretold_passes: usize,
    /// It printed the right answer, and did not stop.
    has_run_on: bool,
    largest_pass: usize,
    least_failure: Option<usize>,
    /// The digest of what is printed above a cap.
    cap: Option<u64>,
}

impl Fit {
    /// Takes a run into account, and says whether the model still fits.
    pub fn admits(&mut self, prediction: Prediction, run: &CaseOutcome) -> bool {
        use Verdict::{MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
        let (verdict, passed) = (run.verdict, run.verdict.passed());
        let wrong_output = run.printed.filter(|_| verdict == WrongAnswer);
        let starts_with_answer = run.printed.is_some_and(|printed| printed.starts_with_answer);
        match prediction {
            Prediction::Passes => {
                self.foretold_passes += 1;
                passed
            }
            Prediction::Anything => true,
            Prediction::Prints(output) => self.exactly(wrong_output.is_some_and(|printed| printed.digest == output)),
            Prediction::RunsOn => {
                self.has_run_on |= starts_with_answer;
                // A slow loop may never fill its buffer.
                let is_silent = run.printed.is_some_and(|printed| printed.digest == digest(b""));
                matches!(verdict, TimeLimit | OutputLimit) && (starts_with_answer || is_silent)
            }
            Prediction::Fails => self.explains(!passed && !starts_with_answer),
            Prediction::MayFail => passed || self.explains(true),
            Prediction::MayTimeOut => passed || self.explains(verdict == TimeLimit),
            Prediction::Exhausts => {
                self.weigh(matches!(verdict, TimeLimit | MemoryLimit) || run.kind == BAD_ACCESS);
                !passed && !starts_with_answer
            }
            Prediction::OftenFails => {
                self.is_vague = true;
                self.weigh(!passed)
            }
            Prediction::OftenGoesWrongLater => {
                self.weigh(!passed);
                passed || verdict == RuntimeError || wrong_output.is_some_and(|printed| printed.goes_wrong_later)
            }
            Prediction::FailsAbove(load) => {
                (passed || self.explains(!matches!(verdict, TimeLimit | MemoryLimit)))
                    && self.has_threshold(load, passed)
            }
            Prediction::IsCappedAbove(load) => {
                let is_at_cap = passed || wrong_output.is_some_and(|printed| self.is_cap(printed.digest));
                is_at_cap && self.has_threshold(load, passed)
            }
        }
    }

    pub fn support(&self) -> Support {
        let has_contrast = !self.is_vague || self.foretold_passes >= LEAST_FORETOLD_PASSES;
        if self.has_run_on {
            Support::Conclusive
        } else if self.exact > 0 {
            Support::Outputs
        } else if self.explained >= LEAST_FAILURES && self.balance >= 0 && has_contrast {
            Support::Failures
        } else {
            Support::None
        }
    }

    /// Whether it is worth more runs.
    pub fn is_hopeful(&self) -> bool {
        self.balance > -(LEAST_FAILURES as isize)
    }

    fn exactly(&mut self, is_as_foretold: bool) -> bool {
        self.exact += usize::from(is_as_foretold);
        is_as_foretold
    }

    fn explains(&mut self, is_as_foretold: bool) -> bool {
        self.explained += usize::from(is_as_foretold);
        is_as_foretold
    }

    /// For what a model only often does, so that no one run rules it out.
    fn weigh(&mut self, is_as_foretold: bool) -> bool {
        self.balance += if self.explains(is_as_foretold) { 1 } else { -1 };
        true
    }

    /// Whether every failure so far had a greater load than every pass.
    fn has_threshold(&mut self, load: usize, passed: bool) -> bool {
        if passed {
            self.largest_pass = self.largest_pass.max(load);
        } else {
            self.least_failure = Some(self.least_failure.map_or(load, |least| least.min(load)));
        }
        self.least_failure.is_none_or(|least| least > self.largest_pass)
    }

    /// The first failure tells the cap, and so foretells the output of the others.
    fn is_cap(&mut self, digest: u64) -> bool {
        self.cap.replace(digest).is_none_or(|cap| self.exactly(cap == digest))
    }
}

#[cfg(test)]
mod tests {
    use super::Prediction::*;
    use super::*;
    use crate::results::Rejection;
    use crate::results::printed::Printed;

    /// The answer is always `1 2`. A run is `AC`, `TLE`, `RE`, or else a wrong output.
    fn run(what: &str) -> CaseOutcome {
        let (verdict, output) = match what {
            "AC" => return CaseOutcome::new(Ok(())),
            "TLE" => (Verdict::TimeLimit, ""),
            "RE" => (Verdict::RuntimeError, ""),
            output => (Verdict::WrongAnswer, output),
        };
        let failed = CaseOutcome::new(Err(Rejection { verdict, ..Rejection::wrong("", String::new()) }));
        CaseOutcome { printed: Some(Printed::new(output.as_bytes(), b"1 2")), ..failed }
    }

    #[test]
    fn a_model_is_supported_or_ruled_out_by_runs() {
        let seven = Prints(digest(b"7"));
        let (ruled_out, none) = (None, Some(Support::None));
        let (failures, outputs) = (Some(Support::Failures), Some(Support::Outputs));
        let table: [(&[(Prediction, &str)], _); 19] = [
            (&[(Passes, "AC"), (seven, "7")], outputs),
            (&[(seven, "8")], ruled_out),
            (&[(seven, "7"), (Passes, "RE")], ruled_out),
            (&[(Anything, "RE"); 3], none),
            (&[(Fails, "RE"); 2], none),
            (&[(Fails, "RE"); 3], failures),
            (&[(Fails, "1 2 3")], ruled_out),
            (&[(MayTimeOut, "7")], ruled_out),
            (&[(Exhausts, "TLE"); 3], failures),
            (&[(Exhausts, "7"); 3], none),
            (&[(OftenFails, "7"); 3], none),
            (&[(RunsOn, "TLE"); 3], none),
            (&[(RunsOn, "1 2")], ruled_out),
            (&[(OftenGoesWrongLater, "7 2")], ruled_out),
            (&[(FailsAbove(20), "AC"), (FailsAbove(30), "7"), (FailsAbove(40), "RE"), (FailsAbove(50), "8")], failures),
            (&[(FailsAbove(30), "7"), (FailsAbove(40), "AC")], ruled_out),
            (&[(IsCappedAbove(30), "7")], none),
            (&[(IsCappedAbove(30), "7"), (IsCappedAbove(40), "7")], outputs),
            (&[(IsCappedAbove(30), "7"), (IsCappedAbove(40), "8")], ruled_out),
        ];
        for (runs, support) in table {
            let mut fit = Fit::default();
            let fits = runs.iter().all(|&(prediction, what)| fit.admits(prediction, &run(what)));
            assert_eq!(fits.then(|| fit.support()), support, "{runs:?}");
        }
    }
}
