//! `test`.

use super::console::Progress;
use super::options::{CaseOptions, ProblemArgument, RunOptions, mention_loading, start_judge};
use super::reports::{self, ReportOptions};
use super::{Exit, Finished, values};
use crate::basics::interrupt::Interrupt;
use crate::course::Assignment;
use crate::diagnose::{Wanted, suggest};
use crate::grading::{Grading, Rules};
use crate::intake::HandedIn;
use crate::judge::Event;
use crate::problem::Catalogue;
use crate::report::explain;
use crate::report::publish::Publisher;
use crate::results::Scoring;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(clap::Args)]
pub struct Test {
    #[command(flatten)]
    problem: ProblemArgument,
    /// A source file (C, C++, Python, Java, Rust) or an executable
    #[arg(required_unless_present = "outputs")]
    solution: Option<PathBuf>,
    /// Judge ready-made outputs, NAME.out for case NAME, in place of a program
    #[arg(long, value_name = "DIR", conflicts_with_all = ["solution", "fail_fast"])]
    outputs: Option<PathBuf>,
    #[command(flatten)]
    cases: CaseOptions,
    /// How verdicts become a mark
    #[arg(long, value_parser = values::scoring(), default_value = "cases")]
    scoring: Scoring,
    /// After N time-outs of a program, fail its remaining cases without running them
    #[arg(long, value_name = "N")]
    give_up_after: Option<NonZero<usize>>,
    /// Stop at the first failing case
    #[arg(long, conflicts_with = "baseline")]
    fail_fast: bool,
    /// Look for the smallest change to the source that passes every case
    #[arg(long, conflicts_with = "outputs")]
    suggest: bool,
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
        let problem = self.problem.find()?;
        let path = self.solution.as_deref().or(self.outputs.as_deref()).ok_or("name a solution, or --outputs")?;
        let (destinations, assignment) = (self.reports.destinations(), Assignment::default());
        let console = reports::console_beside(&destinations);
        let mut settings = self.running.settings(destinations.paths(), interrupt)?;
        let publisher = Publisher::prepare(&destinations, &assignment, &[path], &settings.languages)?;
        let problem = problem.loaded(self.cases.changes(self.running.limits()))?;
        mention_loading(&problem);

        let own_folder = path.canonicalize().ok().and_then(|real| Some(real.parent()?.to_owned()));
        settings.secrets.extend(problem.cases.locations.iter().cloned().chain(own_folder));
        // Ready-made outputs run nothing, so they need no sandbox unless a checker does.
        settings.confined &= self.outputs.is_none() || problem.has_checker_program();
        let judge = start_judge(settings)?;
        let catalogue = Catalogue { problems: vec![problem] };
        let problem = &catalogue.problems[0].id;
        let handed_in = match self.outputs {
            Some(_) => HandedIn::Outputs { folder: path, problem },
            None => HandedIn::Program { path, problem },
        };

        let (progress, shown) = (Progress::new(Some(0)), AtomicUsize::new(0));
        let observer = |event: Event| {
            progress.observe(&event);
            if let Event::FirstFailure(case) = event {
                shown.store(1, Ordering::Relaxed);
                progress.say(console, &explain::failure(case));
            }
        };
        let diagnoses = Wanted {
            public_diagnosis: publisher.explains_failures(),
            counterexample: publisher.explains_failures(),
            faulty_line: true,
            fix: self.suggest,
        };
        let rules = Rules {
            scoring: self.scoring,
            fails_fast: self.fail_fast,
            give_up_after: self.give_up_after.map(NonZero::get),
            is_recorded: false,
            diagnoses,
        };
        let graded =
            Grading { judge: &judge, catalogue: &catalogue, assignment: &assignment, rules, observer: &observer }
                .run(&handed_in)?;
        drop(progress);

        let outcome = &graded.results.results[0];
        console.say(&explain::outcome(outcome, shown.into_inner(), self.verbose));
        if graded.plan.rows[0].source().is_some_and(|source| suggest::applies_to(outcome, source)) {
            console.say(&explain::search(outcome, self.suggest));
        }
        console.say(&explain::summary(outcome));
        Ok(reports::finish(
            publisher.publish(&graded.results, None),
            console,
            if outcome.verdict.passed() { Exit::Done } else { Exit::Rejected },
        ))
    }
}
