//! `check`.

use super::console::Console;
use super::options::{ProblemArgument, SetupOptions, start_judge};
use super::{Exit, Finished, values};
use crate::basics::files;
use crate::basics::interrupt::Interrupt;
use crate::cases;
use crate::interop::protocols::{Checking, Protocol};
use crate::judge;
use crate::problem::CheckFiles;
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
    #[command(flatten)]
    setup: SetupOptions,
}

impl Check {
    pub fn run(self, interrupt: &Interrupt) -> Finished {
        let start_judge = || {
            let settings = self.setup.settings(Vec::new(), interrupt).map_err(|error| error.to_string())?;
            start_judge(settings).map_err(|error| error.to_string())
        };
        if let Some(protocol) = self.protocol {
            let problem = self.problem.find().map_err(|error| error.to_string());
            return Ok(Exit::of_reply(protocol.check(&Checking { problem, start_judge: &start_judge }, &self.files)));
        }
        let problem = self.problem.find()?;
        let files = self.files()?;
        let case = problem.case_of_files(files)?;
        if let Some(fault) = case.fault {
            return Err(fault.into());
        }
        match judge::check_one(&problem, &case, &cases::read_plain(files.output)?, start_judge) {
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

    fn files(&self) -> Result<CheckFiles<'_>, &'static str> {
        let ([input, output] | [input, output, _]) = &self.files[..] else {
            return Err("give the files in this order: `bfsjudge check PROBLEM INPUT OUTPUT [ANSWER]`");
        };
        if self.files.iter().filter(|path| files::is_standard_stream(path)).count() > 1 {
            return Err("only one of the files can be `-`");
        }
        Ok(CheckFiles { input, output, answer: self.files.get(2).map(PathBuf::as_path) })
    }
}
