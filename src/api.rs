//! The library's public functions.

use crate::basics::interrupt::Interrupt;
use crate::basics::limits::{Bounds, LimitChanges};
use crate::basics::text::{self, InputError};
use crate::build::language::Languages;
use crate::cases::{self, Case};
use crate::course::Assignment;
use crate::grading::{Grading, GradingError, Rules};
use crate::intake::HandedIn;
use crate::judge::{Judge, Settings, check_one};
use crate::problem::{Catalogue, Changes, Problem, ProblemError, SingleError};
use crate::results::{CaseOutcome, Outcome};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Why nothing could be judged. A wrong output is not an error, but a [`Verdict`](crate::Verdict).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No built-in problem has this name, and there is no such folder or zip.
    #[error("there is no problem called `{0}`")]
    UnknownProblem(String),
    /// Only a built-in problem can do this.
    #[error("this needs a built-in problem, and `{0}` is not one")]
    NotBuiltin(String),
    /// The input is not legal.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The cases or a problem of your own cannot be read, or hold something that cannot be judged.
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

/// How [`judge`] runs. The default is the problem's cases and limits, and every core.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// A folder or zip of cases.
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

fn single_case(problem: &Problem, input: &[u8]) -> Result<Case, Error> {
    problem.case_of_text(input).map_err(|error| match error {
        SingleError::Input(error) => Error::Input(error),
        other => Error::Cases(other.into()),
    })
}

fn start_judge(problem: &Problem, options: &Options) -> Result<Judge, Error> {
    // A copy that is no helper would run the caller's `main`, come here, and copy itself without end.
    if crate::sandbox::is_helper() {
        return Err(Error::Setup("`serve_if_helper` must be called first in `main`".into()));
    }
    let settings = Settings {
        jobs: options.jobs.map(usize::from),
        languages: Languages::load(None).map_err(|error| Error::Setup(error.into()))?,
        confined: !options.no_sandbox,
        fresh: false,
        secrets: problem.cases.locations.clone(),
        interrupt: Interrupt::default(),
    };
    Judge::new(settings).map_err(|error| Error::Setup(error.into()))
}

/// The reference answer of a built-in problem.
///
/// ```
/// assert_eq!(bfsjudge::solve("find-a-way", "2 3\nYM@\n...\n")?, "33\n");
/// assert!(bfsjudge::solve("pots", "3 5").is_err());
/// # Ok::<(), bfsjudge::Error>(())
/// ```
pub fn solve(problem: &str, input: impl AsRef<[u8]>) -> Result<String, Error> {
    let tutor = problem_named(problem)?.require_tutor().map_err(|error| Error::NotBuiltin(error.0))?;
    let solved = tutor.solve(BufReader::new(text::decoded(input.as_ref())), Bounds::Solver)?;
    Ok(String::from_utf8_lossy(&solved.answer).into_owned())
}

/// Judges one output. Any shortest list of moves is accepted.
///
/// For a problem of your own, the input must be that of one of its cases. If it has a checker, the
/// calling program must call [`serve_if_helper`](crate::serve_if_helper) first in `main`.
///
/// ```
/// let checked = bfsjudge::check("pots", "3 5 5", "1\nfill(2)\n")?;
/// assert_eq!(checked.verdict, bfsjudge::Verdict::WrongAnswer);
/// assert_eq!(checked.message, "line 2: `fill(2)` must be `FILL(2)`: letter case matters");
/// # Ok::<(), bfsjudge::Error>(())
/// ```
pub fn check(problem: &str, input: impl AsRef<[u8]>, output: impl AsRef<[u8]>) -> Result<CaseOutcome, Error> {
    let problem = problem_named(problem)?;
    let case = single_case(&problem, input.as_ref())?;
    let output = cases::plain_text(output.as_ref()).map_err(|error| Error::Solution(error.into()))?;
    let start_judge = || start_judge(&problem, &Options::default()).map_err(|error| error.to_string());
    Ok(CaseOutcome::new(check_one(&problem, &case, &output, start_judge)))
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
///
/// let own = bfsjudge::judge("examples/knight", "examples/knight/solution.c", &Default::default())?;
/// assert_eq!((own.problem.as_str(), own.score), ("knight", Some(100.0)));
/// let checked = bfsjudge::check("examples/knight", "3\n1 1\n2 2\n", "1\n2 2\n")?;
/// assert_eq!(checked.verdict, bfsjudge::Verdict::WrongAnswer);
/// # Ok::<(), bfsjudge::Error>(())
/// ```
pub fn judge(problem: &str, solution: impl AsRef<Path>, options: &Options) -> Result<Outcome, Error> {
    let (problem, path) = (problem_named(problem)?, solution.as_ref());
    let limits = LimitChanges { time: options.time_limit, memory: options.memory_limit };
    let changes = Changes { cases: options.cases.as_deref(), bounds: Bounds::Statement, limits };
    let problem = problem.loaded(changes).map_err(|error| Error::Cases(error.into()))?;
    let judge = start_judge(&problem, options)?;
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
