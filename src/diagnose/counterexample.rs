//! One small input that a program fails on. Budgets count runs, so it is the same on every machine.

use super::Observation;
use crate::build::Solution;
use crate::results::exhibit::Exhibit;
use crate::results::{Counterexample, Verdict};
use crate::stress::{Budget, Failure, Halt, Repeat, Trials, is_failure, is_timeout};
use std::path::Path;
use std::sync::Arc;

/// No seed that a teacher would choose, so that the inputs are nobody's secret cases.
const SEED: u64 = 0x636f_756e_7465_7278;
/// For a compiled language. One that is allowed more time gets fewer runs in proportion.
const RUNS_PER_SCALE: f64 = 120.0;
const SHRINKING_RUNS: f64 = 150.0;
const INPUT_LINES_SHOWN: usize = 24;
const ANSWER_LINES_SHOWN: usize = 9;

/// `public` is in order of size.
pub fn find(trials: &Trials, public: &[Observation]) -> Result<Option<Counterexample>, Halt> {
    let solution = &trials.submission.solution;
    let slowness = solution.source().and_then(|source| source.language.time_factor).unwrap_or(1.0).max(1.0);
    let budget = |runs: f64| Budget::Runs((runs / slowness) as usize);

    let known = public.iter().filter(|seen| is_failure(&seen.outcome)).min_by_key(|seen| is_timeout(&seen.outcome));
    let failure = match known {
        Some(seen) => Failure::of(seen.case, seen.outcome.clone()),
        None => trials.first_generated_failure(SEED, || budget(RUNS_PER_SCALE))?,
    };
    let failure = match failure {
        // Each step would cost the whole time limit.
        Some(failure) if is_timeout(&failure.outcome) => failure,
        Some(failure) => trials.simplify(failure, budget(SHRINKING_RUNS))?,
        None => return Ok(None),
    };

    let problem = trials.problem;
    let options = Repeat::limit_options(problem.limits, trials.tutor.facts().limits);
    let repeat = Repeat { problem: &problem.id, solution: file_name(solution), options };
    let input = String::from_utf8_lossy(&failure.solved.input).into_owned();
    Ok(Some(Counterexample {
        command: repeat.on_input(&input, None),
        input,
        exhibits: exhibits(&failure),
        verdict: failure.outcome.verdict,
        message: failure.outcome.message,
    }))
}

fn file_name(solution: &Solution) -> &Path {
    match solution {
        Solution::Source(source) => Path::new(&source.shown_name),
        Solution::Executable(path) => path.file_name().map_or(path, Path::new),
    }
}

/// A case's own exhibits show little of its input, and after a crash nothing of its answer.
fn exhibits(Failure { solved, outcome }: &Failure) -> Vec<Arc<Exhibit>> {
    const INPUT: &str = "input";
    let is_input = |exhibit: &Exhibit| matches!(exhibit, Exhibit::Listing(listing) if listing.title == INPUT);
    let mut exhibits = vec![Arc::new(Exhibit::head(INPUT, &solved.input, INPUT_LINES_SHOWN))];
    exhibits.extend(outcome.exhibits.iter().filter(|exhibit| !is_input(exhibit)).cloned());
    if outcome.verdict != Verdict::WrongAnswer {
        exhibits.push(Arc::new(Exhibit::head("expected", &solved.answer, ANSWER_LINES_SHOWN)));
    }
    exhibits
}
