//! `grade`.

use super::console::{self, Progress};
use super::options::{CaseOptions, RunOptions, catch_signals};
use super::reports::ReportOptions;
use super::values::{self, NamedProblem, ProblemParser};
use super::{Exit, Finished};
use crate::basics::interrupt::Interrupt;
use crate::basics::text::count;
use crate::intake::{Class, Grading, Reading};
use crate::judge::{Judge, Settings};
use crate::report::terminal;
use crate::results::outcome::{Results, Scoring};
use std::path::PathBuf;

const SKIPPED_NAMED: usize = 10;

#[derive(clap::Args)]
pub struct Grade {
    /// A folder or zip: a folder or file for each student, or a Canvas, Moodle or Blackboard download
    #[arg(value_name = "DIR|ZIP")]
    download: PathBuf,
    /// Only there to catch `grade PROBLEM DIR`, as the other commands would have it.
    #[arg(hide = true)]
    surplus: Option<PathBuf>,
    /// Grade this problem only [default: tell it from each file's path]
    #[arg(long, value_name = "ID", value_parser = ProblemParser)]
    problem: Option<NamedProblem>,
    /// Take the whole folder or zip as this one student's
    #[arg(long, value_name = "NAME", conflicts_with = "shard")]
    student: Option<String>,
    #[command(flatten)]
    cases: CaseOptions,
    /// How verdicts become a mark
    #[arg(long, value_enum, default_value_t)]
    scoring: Scoring,
    /// Judge everything again, whatever the cache holds
    #[arg(long)]
    fresh: bool,
    /// Grade only part K of N of the class; `report` merges the parts
    #[arg(long, value_name = "K/N", value_parser = values::shard)]
    shard: Option<(usize, usize)>,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    reports: ReportOptions,
}

impl Grade {
    pub fn run(self, interrupt: &Interrupt) -> Finished {
        if let Some(surplus) = &self.surplus {
            let problem = values::problem(&self.download.to_string_lossy()).map_or("ID", |problem| problem.facts().id);
            return Err(format!(
                "`grade` takes one folder or zip: `bfsjudge grade {} --problem {problem}`",
                surplus.display()
            )
            .into());
        }
        let languages = self.running.languages()?;
        let reports = self.reports.prepare(&[&self.download], &languages, self.cases.cases.as_deref())?;
        catch_signals(interrupt)?;
        let mut teachers_own = self.reports.paths();
        teachers_own.extend(self.cases.cases.clone());
        let reading = Reading {
            problem: self.problem,
            student: self.student.as_deref(),
            languages: &languages,
            skipped: &teachers_own,
            interrupt,
        };
        let mut class = Class::read(&self.download, &reading)?;
        if let Some((number, of)) = self.shard {
            class.keep_shard(number, of);
        }
        let sets = class.problems.iter().map(|&problem| self.cases.load(problem)).collect::<Result<Vec<_>, _>>();
        let sets = sets.map_err(|error| match (class.problems.len() > 1, &self.cases.cases) {
            (true, Some(_)) => format!("{error}. The class has several problems: give --cases a subfolder for each, named by its id, or pass --problem"),
            _ => error.to_string(),
        })?;

        let locations = sets.iter().flat_map(|set| set.locations.clone());
        let secrets = locations.chain(teachers_own).chain([self.download.clone()]).collect();
        let judge = Judge::new(Settings { fresh: self.fresh, ..self.running.settings(secrets, interrupt) })?;
        let grading = Grading::new(&class, &sets);
        let progress = Progress::new(Some(grading.run_count()));
        let graded =
            grading.run(&judge, self.scoring, self.reports.feedback.is_some(), &|runs| progress.advance(runs))?;
        drop(progress);

        let conditions = sets.iter().map(|set| (set.problem.facts().id.to_owned(), judge.conditions(set, &languages)));
        let results =
            Results { shard: class.shard.clone(), ..Results::new(conditions.collect(), self.scoring, graded.outcomes) };
        if !class.skipped.is_empty() {
            let named = class.skipped[..class.skipped.len().min(SKIPPED_NAMED)].join(", ");
            console::notice(&format!(
                "skipped {} with no program, such as {named}",
                count(class.skipped.len(), "loose file")
            ));
        }
        if graded.recalled > 0 {
            console::notice(&format!(
                "{} made and {} taken from the cache",
                count(graded.runs, "run"),
                graded.recalled
            ));
        }
        reports.console.say(&terminal::class(&results));
        reports.finish(&results, Exit::Done)
    }
}
