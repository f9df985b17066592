//! `stress`.

use super::console::{Console, Progress};
use super::options::{ProblemArgument, RunOptions, start_judge};
use super::{Exit, Finished};
use crate::basics::files::{self, AtPath};
use crate::basics::interrupt::Interrupt;
use crate::basics::text::count;
use crate::basics::{cache, limits};
use crate::cases::Solved;
use crate::grading::{StressTest, Stressed};
use crate::judge::Event;
use crate::problem::generate::{self, CasePaths};
use crate::problem::{Changes, Facts};
use crate::report::{explain, style};
use crate::results::Verdict;
use crate::stress::{self, Finding, Repeat, Search};
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// A shrunk input up to this long is spelled out in the first line.
const SHORT_INPUT_BYTES: usize = 400;

#[derive(clap::Args)]
pub struct Stress {
    #[command(flatten)]
    problem: ProblemArgument,
    /// A source file or an executable
    solution: PathBuf,
    /// How long to try generated inputs, after the bundled cases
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
        let problem = problem.loaded(Changes { limits: self.running.limits(), ..Changes::default() })?;
        let judge = start_judge(self.running.settings(self.save.iter().cloned().collect(), interrupt)?)?;
        let search = if self.exhaustive {
            Search::Exhaustive { size }
        } else {
            Search::Random { seed: self.seed, budget: self.budget }
        };

        let (started, bundled_count) = (Instant::now(), problem.cases.all.len());
        let (progress, runs) = (Progress::new(input_count.map(|inputs| bundled_count + inputs)), AtomicUsize::new(0));
        let observer = |event: Event| {
            progress.observe(&event);
            if let Event::Advanced(more) = event {
                runs.fetch_add(more, Ordering::Relaxed);
            }
        };
        let stressed =
            StressTest { judge: &judge, problem: &problem, tutor, observer: &observer }.run(&self.solution, search)?;
        drop(progress);
        match stressed {
            Stressed::Passed => {
                let others = count(runs.into_inner().saturating_sub(bundled_count), "file");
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
            Stressed::Failed(finding, outcome) => {
                Console::Stdout.say(&(headline(&finding, facts) + &explain::outcome(&outcome, 0, true)));
                let repeat = Repeat { problem: facts.id, solution: &self.solution, options: self.running.as_typed() };
                self.keep(&finding.shrunk.failure.solved, &repeat, search)
            }
        }
    }

    /// Saves the input if that is asked for, and says how to run it again.
    fn keep(&self, solved: &Solved, repeat: &Repeat, search: Search) -> Finished {
        let command = match &self.save {
            Some(folder) => {
                let name = format!("stress-{}", &cache::short(&cache::key(&solved.input))[..8]);
                let paths = CasePaths::new(folder, &name);
                generate::create_unless_there(&paths.input, &solved.input)?;
                generate::create_unless_there(&paths.answer, &solved.answer)?;
                Console::Stdout.say(&format!("saved as {}\n", files::label(&paths.input)));
                repeat.on_file(&paths.input)
            }
            None => repeat.on_input(&String::from_utf8_lossy(&solved.input), Some(search)),
        };
        Console::Stdout.say(&format!("repeat: {command}\n"));
        Ok(Exit::Rejected)
    }
}

fn headline(finding: &Finding, facts: &Facts) -> String {
    let input = String::from_utf8_lossy(&finding.shrunk.failure.solved.input);
    let mut text = match input.len() <= SHORT_INPUT_BYTES {
        true => format!("fails on `{}`", input.trim_end().replace('\n', "/")),
        false => format!("fails on an input of {}", count(input.lines().count(), "line")),
    };
    if finding.shrunk.is_minimal {
        text += &format!("; nothing with fewer {} fails this way", facts.size_unit);
    }
    let seconds = finding.found_after.as_secs_f64();
    text + &format!("\nshrunk from {}, which failed after {seconds:.2} s\n\n", finding.found_on)
}
