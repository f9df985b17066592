//! `test`.

use super::console::Progress;
use super::options::{CaseOptions, RunOptions, start_judge};
use super::reports::ReportOptions;
use super::values::{NamedProblem, ProblemParser};
use super::{Exit, Finished};
use crate::basics::interrupt::Interrupt;
use crate::build::Solution;
use crate::build::language::Languages;
use crate::cases::CaseSet;
use crate::cli::console::Console;
use crate::judge::{Event, Submission, Task, outputs};
use crate::report::explain;
use crate::results::outcome::{CaseOutcome, Conditions, Results, Scoring};
use std::collections::BTreeMap;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(clap::Args)]
pub struct Test {
    #[arg(value_parser = ProblemParser)]
    problem: NamedProblem,
    /// A source file (C, C++, Python, Java, Rust) or an executable
    #[arg(required_unless_present = "outputs")]
    solution: Option<PathBuf>,
    /// Judge ready-made outputs, NAME.out for case NAME, in place of a program
    #[arg(long, value_name = "DIR", conflicts_with_all = ["solution", "fail_fast"])]
    outputs: Option<PathBuf>,
    #[command(flatten)]
    cases: CaseOptions,
    /// How verdicts become a mark
    #[arg(long, value_enum, default_value_t)]
    scoring: Scoring,
    /// Stop at the first failing case
    #[arg(long, conflicts_with = "baseline")]
    fail_fast: bool,
    /// Explain every failing case in full
    #[arg(long, short)]
    verbose: bool,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    reports: ReportOptions,
}

impl Test {
    pub fn run(self, interrupt: &Interrupt) -> Finished {
        let path = self.solution.as_deref().or(self.outputs.as_deref()).ok_or("name a solution, or --outputs")?;
        let languages = self.running.languages()?;
        let reports = self.reports.prepare(&[path], &languages, self.cases.cases.as_deref())?;
        let set = self.cases.load(self.problem)?;
        let (results, already_shown) = match self.outputs {
            Some(_) => {
                let outcome = outputs::judge_outputs(&set, path, self.scoring)?.named_after(path);
                let conditions = Conditions { cases: set.digest(), ..Conditions::default() };
                (Results::new(BTreeMap::from([(outcome.problem.clone(), conditions)]), self.scoring, vec![outcome]), 0)
            }
            None => self.run_program(path, &languages, &set, reports.console, interrupt)?,
        };
        let outcome = &results.results[0];
        reports.console.say(&(explain::outcome(outcome, already_shown, self.verbose) + &explain::summary(outcome)));
        reports.finish(&results, if outcome.verdict.passed() { Exit::Done } else { Exit::Rejected })
    }

    /// Also says how many failures were shown while it ran.
    fn run_program(
        &self,
        path: &Path,
        languages: &Languages,
        set: &CaseSet,
        console: Console,
        interrupt: &Interrupt,
    ) -> Result<(Results, usize), Box<dyn Error>> {
        let submission = Submission::new(Solution::open(path, languages)?);
        let source = submission.solution.source();
        let own_folder = source.and_then(|source| source.main().origin.parent()).map(Path::to_owned);
        let secrets = [set.locations.clone(), self.reports.paths(), own_folder.into_iter().collect()].concat();
        let judge = start_judge(self.running.settings(secrets, interrupt))?;

        let is_failure = |case: &CaseOutcome| !case.verdict.passed();
        let task = Task { stop_at: self.fail_fast.then_some(&is_failure), ..Task::new(&submission, set) };
        let (progress, shown) = (Progress::new(Some(set.cases.len())), AtomicUsize::new(0));
        let judgement = judge.judge_one(task, &|event| match event {
            Event::Advanced(runs) => progress.advance(runs),
            Event::FirstFailure(case) => {
                shown.store(1, Ordering::Relaxed);
                progress.say(console, &explain::failure(case));
            }
        })?;
        drop(progress);
        let mut outcome = judge.conclude(&task, source, judgement, self.scoring).named_after(path);
        outcome.faulty_line = source.and_then(|source| judge.find_faulty_line(&task, source, &outcome));
        interrupt.check()?;
        let conditions = BTreeMap::from([(outcome.problem.clone(), judge.conditions(set, languages))]);
        Ok((Results::new(conditions, self.scoring, vec![outcome]), shown.into_inner()))
    }
}
