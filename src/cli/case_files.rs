//! The commands for a setter's files: `validate`, `generate` and `export`.

use super::console::{self, Console, Progress};
use super::options::{ProblemArgument, mention_strays};
use super::{Exit, Finished, values};
use crate::basics::files::{self, label};
use crate::basics::limits::Bounds;
use crate::basics::text::count;
use crate::basics::{parallel, random};
use crate::cases::CaseError;
use crate::interop::{export, protocols};
use crate::problem::{Changes, Scale, generate, reference};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Validate {
    /// Be an ICPC input validator: read stdin, demand the exact form, and exit 42 or 43
    #[arg(long, value_parser = ["kattis"])]
    protocol: Option<String>,
    #[command(flatten)]
    problem: ProblemArgument,
    /// Input files, or folders or zips of cases, or - for stdin
    #[arg(value_name = "PATH", required_unless_present = "protocol")]
    paths: Vec<PathBuf>,
}

impl Validate {
    pub fn run(self) -> Finished {
        let tutor = self.problem.find()?.require_tutor()?;
        if self.protocol.is_some() {
            return Ok(Exit::of_reply(protocols::validate_strictly(tutor)));
        }
        let mut searched = Vec::new();
        for path in &self.paths {
            let found = reference::discover(tutor, path)?;
            mention_strays(&found.strays);
            searched.push(found);
        }
        let inputs: Vec<_> =
            searched.iter().flat_map(|found| found.cases.iter().map(move |case| (found, case))).collect();
        let progress = Progress::new(Some(inputs.len()));
        let errors = parallel::map(&inputs, |(found, case)| {
            progress.advance(1);
            reference::read_input(tutor, &case.input, Bounds::Statement)
                .err()
                .map(|error| error.shown_in(&found.folder))
        });
        drop(progress);
        let (mut exit, mut legal) = (Exit::Done, inputs.len());
        for error in errors.into_iter().flatten() {
            legal -= 1;
            exit = exit.max(if matches!(error, CaseError::File(_)) { Exit::CouldNotJudge } else { Exit::Rejected });
            console::error(&error.without_remedy());
        }
        Console::Stdout.say(&format!("{legal} of {} legal\n", count(inputs.len(), "input")));
        Ok(exit)
    }
}

#[derive(clap::Args)]
pub struct Generate {
    #[command(flatten)]
    problem: ProblemArgument,
    /// The folder to write to
    dir: PathBuf,
    /// The same seed gives the same files on every machine [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many cases to write
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    count: u32,
    /// Make every case this large [default: a mix]
    #[arg(long, value_parser = values::scale())]
    size: Option<Scale>,
}

impl Generate {
    pub fn run(self) -> Finished {
        let tutor = self.problem.find()?.require_tutor()?;
        let total = self.count as usize;
        let seed = self.seed.unwrap_or_else(random::fresh_seed);
        let progress = Progress::new(Some(total));
        generate::write_cases(tutor, &self.dir, seed, self.size, total, &|cases| progress.advance(cases))?;
        let (cases, folder) = (count(total, "case"), label(&self.dir));
        progress.say(Console::Stdout, &format!("wrote {cases} to {folder} with --seed {seed}\n"));
        Ok(Exit::Done)
    }
}

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    problem: ProblemArgument,
    /// The package to write. DOMjudge takes the problem's id from its name
    #[arg(value_name = "FILE.zip")]
    zip: PathBuf,
    /// A folder or zip of cases in place of the bundled ones
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
}

impl Export {
    pub fn run(self) -> Finished {
        let problem = self.problem.find()?;
        let tutor = problem.require_tutor()?;
        export::check_target(&self.zip)?;
        let changes = Changes { cases: self.cases.as_deref(), ..Changes::default() };
        let set = problem.loaded(changes).map_err(CaseError::without_remedy)?.cases;
        mention_strays(&set.strays);
        export::export(tutor.facts(), &set, &self.zip)?;
        if !files::is_standard_stream(&self.zip) {
            Console::Stdout.say(&format!("wrote {} with {}\n", label(&self.zip), count(set.all.len(), "case")));
        }
        Ok(Exit::Done)
    }
}
