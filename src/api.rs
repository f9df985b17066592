//! The library's public functions.

use crate::basics::interrupt::Interrupt;
use crate::basics::limits::{Bounds, LimitChanges};
use crate::basics::text::{self, InputError};
use crate::build::language::Languages;
use crate::cases::Solved;
use crate::course::Assignment;
use crate::grading::{Grading, GradingError, Rules};
use crate::intake::HandedIn;
use crate::judge::{Judge, Settings};
use crate::problem::{Catalogue, Changes, Problem, ProblemError};
use crate::results::{CaseOutcome, Outcome};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Why nothing could be judged. A wrong output is not an error, but a [`Verdict`](crate::Verdict).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No problem has this name.
    #[error("there is no problem called `{0}`")]
    UnknownProblem(String),
    /// The input is not legal.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The cases cannot be read, or one of them is not legal.
    #[error(transparent)]
    Cases(Cause),
    /// The solution cannot be read, or is in no known language.
    #[error(transparent)]
    Solution(Cause),
    /// Programs cannot be run here.
    #[error(transparent)]
    Setup(Cause),
}

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// How [`judge`] runs. The default is the bundled cases, the problem's limits and every core.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// A folder of cases.
    pub cases: Option<PathBuf>,
    /// How many cases run at once.
    pub jobs: Option<std::num::NonZero<usize>>,
    /// CPU time for each case, before the language's allowance.
    pub time_limit: Option<Duration>,
    /// Peak resident bytes, before the language's allowance.
    pub memory_limit: Option<u64>,
    /// Runs the program with all of the caller's rights.
    pub no_sandbox: bool,
}

fn problem_named(name: &str) -> Result<Problem, Error> {
    Problem::find(name).map_err(|error| match error {
        ProblemError::Unknown(unknown) => Error::UnknownProblem(unknown.name),
        ProblemError::Own(error) => Error::Cases(error.into()),
    })
}

fn solved(problem: &Problem, input: &[u8]) -> Result<Solved, Error> {
    let tutor = problem.require_tutor().map_err(|error| Error::Cases(error.into()))?;
    Ok(tutor.solve(BufReader::new(text::decoded(input)), Bounds::Solver)?)
}

/// The reference answer.
///
/// ```
/// assert_eq!(bfsjudge::solve("find-a-way", "2 3\nYM@\n...\n")?, "33\n");
/// assert!(bfsjudge::solve("pots", "3 5").is_err());
/// # Ok::<(), bfsjudge::Error>(())
/// ```
pub fn solve(problem: &str, input: impl AsRef<[u8]>) -> Result<String, Error> {
    let solved = solved(&problem_named(problem)?, input.as_ref())?;
    Ok(String::from_utf8_lossy(&solved.answer).into_owned())
}

/// Judges one output. Any shortest list of moves is accepted.
///
/// ```
/// let checked = bfsjudge::check("pots", "3 5 5", "1\nfill(2)\n")?;
/// assert_eq!(checked.verdict, bfsjudge::Verdict::WrongAnswer);
/// assert_eq!(checked.message, "line 2: `fill(2)` must be `FILL(2)`: letter case matters");
/// # Ok::<(), bfsjudge::Error>(())
/// ```
pub fn check(problem: &str, input: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> Result<CaseOutcome, Error> {
    let problem = problem_named(problem)?;
    let output = text::decode(output.as_ref().to_vec());
    Ok(CaseOutcome::new(problem.check(&solved(&problem, input.as_ref())?, &output)))
}

/// Judges a source file or an executable on every case.
///
/// The calling program must call [`serve_if_helper`](crate::serve_if_helper) first in `main`.
///
/// ```standalone_crate
/// bfsjudge::serve_if_helper();
///
/// let mut options = bfsjudge::Options::default();
/// options.cases = Some("cases/pots/sample".into());
/// let outcome = bfsjudge::judge("pots", "submissions/pots/AC/bfs.c", &options)?;
/// assert_eq!(outcome.score, Some(100.0));
/// # Ok::<(), bfsjudge::Error>(())
/// ```
pub fn judge(problem: &str, solution: impl AsRef<Path>, options: &Options) -> Result<Outcome, Error> {
    let (problem, path) = (problem_named(problem)?, solution.as_ref());
    // A copy that is no helper would run the caller's `main`, come here, and copy itself without end.
    if crate::sandbox::is_helper() {
        return Err(Error::Setup("`serve_if_helper` must be called first in `main`".into()));
    }
    let limits = LimitChanges { time: options.time_limit, memory: options.memory_limit };
    let changes = Changes { cases: options.cases.as_deref(), bounds: Bounds::Statement, limits };
    let problem = problem.loaded(changes).map_err(|error| Error::Cases(error.into()))?;
    let settings = Settings {
        jobs: options.jobs.map(usize::from),
        languages: Languages::load(None).map_err(|error| Error::Setup(error.into()))?,
        confined: !options.no_sandbox,
        fresh: false,
        secrets: problem.cases.locations.clone(),
        interrupt: Interrupt::default(),
    };
    let judge = Judge::new(settings).map_err(|error| Error::Setup(error.into()))?;
    let catalogue = Catalogue { problems: vec![problem] };
    let grading = Grading {
        judge: &judge,
        catalogue: &catalogue,
        assignment: &Assignment::default(),
        rules: Rules::default(),
        observer: &|_| {},
    };
    match grading.run(&HandedIn::Program { path, problem: &catalogue.problems[0].id }) {
        Ok(mut graded) => Ok(graded.results.results.remove(0)),
        Err(GradingError::File(error)) => Err(Error::Solution(error.into())),
        Err(error) => Err(Error::Setup(error.into())),
    }
}
