//! `check`.

use super::console::Console;
use super::options::ProblemArgument;
use super::{Exit, Finished, values};
use crate::basics::files;
use crate::basics::limits::Bounds;
use crate::cases::CaseError;
use crate::interop::protocols::Protocol;
use crate::problem::reference::{self, check_jury};
use crate::report::explain;
use crate::results::Verdict;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(
    override_usage = "bfsjudge check <PROBLEM> <INPUT> <OUTPUT> [ANSWER]\n       bfsjudge check --protocol <PROTOCOL> <PROBLEM> <ARGS>..."
)]
pub struct Check {
    /// Take another judge's arguments, and give its exit codes
    #[arg(long, value_parser = values::protocol())]
    protocol: Option<Protocol>,
    #[command(flatten)]
    problem: ProblemArgument,
    /// The input, the output to judge, and optionally the expected output. One may be - for stdin
    #[arg(value_name = "ARGS", allow_hyphen_values = true)]
    files: Vec<PathBuf>,
}

impl Check {
    pub fn run(self) -> Finished {
        // Under a protocol even a mistyped problem must end with that protocol's code.
        let tutor = (self.problem.find().map_err(|error| error.to_string()))
            .and_then(|problem| problem.require_tutor().map_err(|error| error.to_string()));
        if let Some(protocol) = self.protocol {
            return Ok(Exit::of_reply(protocol.check(tutor, &self.files)));
        }
        let tutor = tutor?;
        let ([input, output] | [input, output, _]) = &self.files[..] else {
            return Err("give the files in this order: `bfsjudge check PROBLEM INPUT OUTPUT [ANSWER]`".into());
        };
        if self.files.iter().filter(|path| files::is_standard_stream(path)).count() > 1 {
            return Err("only one of the files can be `-`".into());
        }
        let solved = reference::read_input(tutor, input, Bounds::Solver).map_err(|error| {
            let is_swapped = matches!(error, CaseError::Illegal { .. })
                && output.is_file()
                && reference::read_input(tutor, output, Bounds::Solver).is_ok();
            let advice = if is_swapped {
                ". The second file is a legal input: are the two swapped? INPUT comes before OUTPUT"
            } else {
                ""
            };
            format!("{error}{advice}")
        })?;
        self.files.get(2).map_or(Ok(()), |answer| check_jury(tutor, &solved, answer))?;
        match tutor.check(&solved, &files::read_text(output)?) {
            Ok(()) => {
                Console::Stdout.say(&explain::block(Verdict::Accepted, Verdict::Accepted.meaning(), "", &[]));
                Ok(Exit::Done)
            }
            Err(rejection) if rejection.verdict == Verdict::JudgeError => Err(rejection.message.into()),
            Err(rejection) => {
                Console::Stdout.say(&explain::rejection(&rejection));
                Ok(Exit::Rejected)
            }
        }
    }
}
