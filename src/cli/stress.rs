//! `stress`.

use super::console::{Console, Progress};
use super::options::{ProblemArgument, RunOptions, start_judge};
use super::{Exit, Finished};
use crate::basics::cache;
use crate::basics::files::{self, AtPath};
use crate::basics::interrupt::Interrupt;
use crate::basics::limits::{self, Bounds};
use crate::basics::text::{count, visible};
use crate::grading::{self, Shrunk, Stressed};
use crate::problem::generate::{self, CasePaths};
use crate::problem::{Changes, Facts};
use crate::report::{explain, style};
use crate::results::{Outcome, Verdict};
use crate::stress::{self, Search};
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// A shrunk input up to this long is spelled out, in the message and in the command.
const SHORT_INPUT_BYTES: usize = 400;

#[derive(clap::Args)]
pub struct Stress {
    #[command(flatten)]
    problem: ProblemArgument,
    /// A source file or an executable
    solution: PathBuf,
    /// How long to look for a failure
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = limits::parse_time)]
    budget: Duration,
    /// Chooses the generated inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Run every legal Pots input, or every legal grid of up to 9 cells
    #[arg(long, conflicts_with_all = ["budget", "seed"])]
    exhaustive: bool,
    /// Where --exhaustive stops: the larger pot's litres, or a grid's cells (at most 12)
    #[arg(long, value_name = "N", requires = "exhaustive")]
    up_to: Option<usize>,
    /// Store the shrunk input in this folder, as a case
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[command(flatten)]
    running: RunOptions,
}

impl Stress {
    pub fn run(self, interrupt: &Interrupt) -> Finished {
        let problem = self.problem.find()?;
        let tutor = problem.require_tutor()?;
        let facts = tutor.facts();
        let largest_size = facts.largest_exhaustive_size;
        let size = self.up_to.unwrap_or(facts.usual_exhaustive_size);
        let input_count = self.exhaustive.then(|| stress::exhaustive_count(tutor, size.min(largest_size)));
        if size > largest_size || input_count == Some(0) {
            return Err(format!(
                "--up-to must admit some input, and is at most {largest_size} {} for {}",
                facts.size_unit, facts.id
            )
            .into());
        }
        if let Some(folder) = &self.save {
            std::fs::create_dir_all(folder).at(folder)?;
            files::check_writable(&folder.join("case.in"))?;
        }
        let problem =
            problem.loaded(Changes { cases: None, bounds: Bounds::Statement, limits: self.running.limits() })?;
        let judge = start_judge(self.running.settings(self.save.iter().cloned().collect(), interrupt)?)?;
        let search = if self.exhaustive {
            Search::Exhaustive { size }
        } else {
            Search::Random { seed: self.seed, budget: self.budget }
        };

        let (started, bundled_count) = (Instant::now(), problem.cases.all.len());
        let progress = Progress::new(input_count.map(|inputs| bundled_count + inputs));
        let finding =
            grading::stress(&judge, problem, tutor, &self.solution, &search, &|event| progress.observe(&event))?;
        drop(progress);
        match finding {
            Stressed::Passed { runs } => {
                let others = count(runs - bundled_count, "file");
                let inputs = match search {
                    Search::Exhaustive { .. } => {
                        format!("every legal input of up to {size} {} ({others})", facts.size_unit)
                    }
                    Search::Random { .. } => format!("generated inputs ({others})"),
                };
                let (verdict, seconds) = (style::verdict(Verdict::Accepted), started.elapsed().as_secs_f64());
                Console::Stdout.say(&format!(
                    "{verdict} no failure on the {bundled_count} bundled cases or on {inputs}, in {seconds:.1} s\n"
                ));
                Ok(Exit::Done)
            }
            Stressed::CannotRun(outcome) if outcome.verdict == Verdict::JudgeError => Err(outcome.reason().into()),
            Stressed::CannotRun(outcome) => {
                Console::Stdout.say(&explain::outcome(&outcome, 0, false));
                Ok(Exit::Rejected)
            }
            Stressed::Failed(shrunk, outcome) => self.show(facts, &shrunk, &outcome, &search),
        }
    }

    fn show(&self, facts: &Facts, failure: &Shrunk, outcome: &Outcome, search: &Search) -> Finished {
        let (solved, id) = (failure.case.solved()?, facts.id);
        let input = String::from_utf8_lossy(&solved.input);
        let is_short = input.len() <= SHORT_INPUT_BYTES;
        let spelled = match is_short {
            true => format!("`{}`", input.trim_end().replace('\n', "/")),
            false => format!("an input of {}", count(input.lines().count(), "line")),
        };
        let unit = facts.size_unit;
        let size =
            if failure.is_minimal { format!("; nothing with fewer {unit} fails this way") } else { String::new() };
        Console::Stdout.say(&format!(
            "fails on {spelled}{size}\nshrunk from {}, which failed after {:.2} s\n\n{}",
            failure.found_on,
            failure.found_after.as_secs_f64(),
            explain::outcome(outcome, 0, true)
        ));

        let command = |verb: &str, options: &[String]| {
            let start = ["bfsjudge", verb, id, &self.solution.to_string_lossy()].map(str::to_owned);
            let words = [&start, options, &self.running.as_typed()].concat();
            let is_plain =
                |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./=".contains(&byte));
            let quoted = words
                .iter()
                .map(|word| if is_plain(word) { word.into() } else { shlex::try_quote(word).unwrap_or_default() });
            visible(quoted.collect::<Vec<_>>().join(" "))
        };
        let repeat = if let Some(folder) = &self.save {
            let name = format!("stress-{}", &cache::short(&cache::key(&solved.input))[..8]);
            let CasePaths { input: input_path, answer: answer_path } = CasePaths::new(folder, &name);
            generate::create_unless_there(&input_path, &solved.input)?;
            generate::create_unless_there(&answer_path, &solved.answer)?;
            Console::Stdout.say(&format!("saved as {}\n", files::label(&input_path)));
            command("test", &["--cases".into(), input_path.to_string_lossy().into_owned()])
        } else if is_short {
            format!("printf '{}' | {}", input.replace('\n', "\\n"), command("test", &["--cases".into(), "-".into()]))
        } else {
            let search = match *search {
                Search::Exhaustive { size } => ["--exhaustive".to_owned(), format!("--up-to={size}")],
                Search::Random { seed, budget } => {
                    [format!("--seed={seed}"), format!("--budget={}ms", budget.as_millis())]
                }
            };
            command("stress", &[&search[..], &["--save=failing".into()]].concat())
        };
        Console::Stdout.say(&format!("repeat: {repeat}\n"));
        Ok(Exit::Rejected)
    }
}
