//! `check`.

use super::console::Console;
use super::protocols::Protocol;
use super::values::{self, NamedProblem};
use super::{Exit, Finished};
use crate::basics::files;
use crate::basics::limits::Bounds;
use crate::cases::{self, CaseError};
use crate::problem::Solved;
use crate::report::explain;
use crate::results::{Rejection, Verdict};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
#[command(
    override_usage = "bfsjudge check <PROBLEM> <INPUT> <OUTPUT> [ANSWER]\n       bfsjudge check --protocol <PROTOCOL> <PROBLEM> <ARGS>..."
)]
pub struct Check {
    /// Take another judge's arguments, and give its exit codes
    #[arg(long)]
    protocol: Option<Protocol>,
    /// pots or find-a-way
    problem: String,
    /// The input, the output to judge, and optionally the expected output. One may be - for stdin
    #[arg(value_name = "ARGS", allow_hyphen_values = true)]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> Finished {
        // Under a protocol even a mistyped problem must end with that protocol's code.
        let problem = values::problem(&self.problem).map_err(|cause| format!("`{}`: {cause}", self.problem));
        if let Some(protocol) = self.protocol {
            return Ok(protocol.check(problem, &self.files));
        }
        let problem = problem?;
        let ([input, output] | [input, output, _]) = &self.files[..] else {
            return Err("give the files in this order: `bfsjudge check PROBLEM INPUT OUTPUT [ANSWER]`".into());
        };
        if self.files.iter().filter(|path| files::is_standard_stream(path)).count() > 1 {
            return Err("only one of the files can be `-`".into());
        }
        let solved = cases::read_input(problem, input, Bounds::Solver).map_err(|error| {
            let is_swapped = matches!(error, CaseError::Illegal { .. })
                && output.is_file()
                && cases::read_input(problem, output, Bounds::Solver).is_ok();
            let advice = if is_swapped {
                ". The second file is a legal input: are the two swapped? INPUT comes before OUTPUT"
            } else {
                ""
            };
            format!("{error}{advice}")
        })?;
        self.files.get(2).map_or(Ok(()), |answer| check_jury(problem, &solved, answer))?;
        match problem.check(&solved, &files::read_text(output)?) {
            Ok(()) => {
                Console::Stdout.say(&explain::block(Verdict::Accepted, Verdict::Accepted.meaning(), "", &[]));
                Ok(Exit::Done)
            }
            Err(rejection) if rejection.verdict == Verdict::JudgeError => Err(rejection.message.into()),
            Err(rejection) => {
                Console::Stdout.say(&explained(&rejection));
                Ok(Exit::Rejected)
            }
        }
    }
}

pub fn explained(rejection: &Rejection) -> String {
    explain::block(rejection.verdict, rejection.kind, &rejection.message, &rejection.exhibits)
}

/// The reference decides, so an empty answer is no loss. A wrong one is the jury's fault.
pub fn check_jury(problem: NamedProblem, solved: &Solved, answer: &Path) -> Result<(), String> {
    let expected = files::read_text(answer).map_err(|error| error.to_string())?;
    if expected.trim_ascii().is_empty() {
        return Ok(());
    }
    (problem.check_expected(solved, &expected))
        .map_err(|rejection| format!("the jury's answer, {}, is wrong: {}", files::label(answer), rejection.message))
}
