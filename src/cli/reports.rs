//! The report flags, and `report`.

use super::console::{self, Console};
use super::{Exit, Finished};
use crate::build::language::Languages;
use crate::course::{self, Assignment, Scope};
use crate::report::publish::{Destinations, Published, Publisher};
use crate::report::{changes, explain, terminal};
use crate::results::json;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(next_help_heading = "Reports (- is stdout)")]
pub struct ReportOptions {
    /// All results, for `report` and --baseline
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// A row for each student and problem
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// One page with every failure
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// JUnit XML, for CI
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Gradescope's results.json, for one student
    #[arg(long, value_name = "FILE")]
    gradescope: Option<PathBuf>,
    /// A text file for each student; as a zip, in the form that Moodle or Canvas takes in bulk
    #[arg(long, value_name = "DIR|FILE.zip")]
    feedback: Option<PathBuf>,
    /// Let students see inputs, answers and outputs outside the `sample` group
    #[arg(long)]
    reveal: bool,
    /// List what changed since these results, and exit 1 only on a regression
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Marks")]
pub struct MarkOptions {
    /// The problems, points, roster, lateness and corrections. `init` writes one
    #[arg(long, value_name = "FILE")]
    pub assignment: Option<PathBuf>,
    /// The assignment's roster, with one column filled in
    #[arg(long, value_name = "FILE", requires = "assignment")]
    pub gradebook: Option<PathBuf>,
}

impl ReportOptions {
    pub fn destinations(self) -> Destinations {
        let Self { json, csv, html, junit, gradescope, feedback, reveal, baseline } = self;
        Destinations {
            json,
            csv,
            html,
            junit,
            gradescope,
            feedback,
            baseline,
            reveals: reveal,
            ..Destinations::default()
        }
    }
}

/// Where messages for people go.
pub fn console_beside(destinations: &Destinations) -> Console {
    if destinations.takes_stdout() { Console::Stderr } else { Console::Stdout }
}

/// `by_verdicts` is the exit code where there is no baseline and nothing is unsettled.
pub fn finish(published: Published, console: Console, by_verdicts: Exit) -> Exit {
    published.notices.iter().for_each(|notice| console::notice(notice));
    published.changes.iter().for_each(|changes| console.say(&changes::render(changes)));
    published.faults.iter().for_each(|fault| console::error(fault));
    match published.changes {
        _ if !published.faults.is_empty() => Exit::CouldNotJudge,
        Some(changes) if changes.has_regression() => Exit::Rejected,
        Some(_) => Exit::Done,
        None => by_verdicts,
    }
}

#[derive(clap::Args)]
pub struct Report {
    /// Files written by --json
    #[arg(value_name = "RESULTS.json", required = true)]
    results: Vec<PathBuf>,
    #[command(flatten)]
    marks: MarkOptions,
    #[command(flatten)]
    reports: ReportOptions,
}

impl Report {
    pub fn run(self) -> Finished {
        let assignment = Assignment::load(self.marks.assignment.as_deref())?;
        let destinations = Destinations { gradebook: self.marks.gradebook, ..self.reports.destinations() };
        let inputs: Vec<_> = self.results.iter().map(PathBuf::as_path).collect();
        let publisher = Publisher::prepare(&destinations, &assignment, &inputs, &Languages::load(None)?)?;
        let saved = json::merge(&self.results)?;
        if assignment.scoring.is_some_and(|scoring| scoring != saved.scoring) {
            console::notice("the assignment's `scoring` replaces the one that these results were saved with");
        }
        let results = course::bring_up_to_date(saved, &assignment)?;
        let results = course::mark(results, &assignment, Scope::Class)?;
        let console = console_beside(&destinations);
        if let [only] = &results.results[..] {
            console.say(&explain::outcome(only, 0, false));
        }
        console.say(&terminal::class(&results));
        Ok(finish(publisher.publish(&results, None), console, Exit::Done))
    }
}
