//! `grade`.

use super::console::{self, Progress};
use super::options::{CaseOptions, RunOptions, mention_loading, start_judge};
use super::reports::{self, MarkOptions, ReportOptions};
use super::{Exit, Finished, values};
use crate::basics::interrupt::Interrupt;
use crate::basics::text::count;
use crate::course::Assignment;
use crate::course::syllabus::Syllabus;
use crate::diagnose::Wanted;
use crate::grading::{Graded, Grading, Rules};
use crate::intake::{Download, HandedIn};
use crate::problem::Problem;
use crate::report::publish::{Destinations, Publisher};
use crate::report::{self, terminal};
use crate::results::{Scoring, Verdict};
use std::num::NonZero;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Grade {
    /// A folder or zip: a folder or file for each student, or a learning platform's download
    #[arg(value_name = "DIR|ZIP")]
    download: PathBuf,
    /// Only there to catch `grade PROBLEM DIR`, as the other commands would have it.
    #[arg(hide = true)]
    surplus: Option<PathBuf>,
    /// Grade this problem only [default: tell it from what each program does]
    #[arg(long, value_name = "ID", value_parser = values::ProblemName, hide_possible_values = true)]
    problem: Option<String>,
    /// Take the whole folder or zip as this one student's
    #[arg(long, value_name = "NAME", conflicts_with = "shard")]
    student: Option<String>,
    #[command(flatten)]
    cases: CaseOptions,
    /// How verdicts become a score [default: cases]
    #[arg(long, value_parser = values::scoring())]
    scoring: Option<Scoring>,
    /// After N time-outs of a program, fail its remaining cases without running them
    #[arg(long, value_name = "N")]
    give_up_after: Option<NonZero<usize>>,
    /// Look for the smallest change to each wrong program that passes every case
    #[arg(long)]
    suggest: bool,
    /// Print who and what would be judged, and why each other file is left out; judge nothing
    #[arg(long)]
    dry_run: bool,
    /// Judge everything again, whatever the cache holds
    #[arg(long)]
    fresh: bool,
    /// Grade only part K of N of the class; `report` merges the parts
    #[arg(long, value_name = "K/N", value_parser = values::shard)]
    shard: Option<(usize, usize)>,
    /// Write the files that were judged, as DIR/PROBLEM/STUDENT/...
    #[arg(long, value_name = "DIR")]
    sources: Option<PathBuf>,
    #[command(flatten)]
    marks: MarkOptions,
    #[command(flatten)]
    running: RunOptions,
    #[command(flatten)]
    reports: ReportOptions,
}

impl Grade {
    pub fn run(self, interrupt: &Interrupt) -> Finished {
        if let Some(surplus) = &self.surplus {
            let named = self.download.to_string_lossy();
            let problem = if Problem::find(&named).is_ok() { &named } else { "ID" };
            return Err(format!(
                "`grade` takes one folder or zip: `bfsjudge grade {} --problem {problem}`",
                surplus.display()
            )
            .into());
        }
        let assignment = Assignment::load(self.marks.assignment.as_deref())?;
        let destinations =
            Destinations { gradebook: self.marks.gradebook, sources: self.sources, ..self.reports.destinations() };
        let mut teachers_own = [destinations.paths(), assignment.own_files()].concat();
        teachers_own.extend(self.cases.cases.clone());
        let mut settings = self.running.settings(teachers_own.clone(), interrupt)?;
        let publisher = Publisher::prepare(&destinations, &assignment, &[&self.download], &settings.languages)?;
        let syllabus =
            Syllabus::choose(self.problem.as_deref(), &assignment, self.cases.changes(self.running.limits()))?;
        for problem in &syllabus.catalogue.problems {
            teachers_own.extend_from_slice(&problem.cases.locations);
            problem.cases.require_apart_from(&self.download)?;
            mention_loading(problem);
            settings.secrets.extend_from_slice(&problem.cases.locations);
        }
        settings.secrets.push(self.download.clone());
        settings.fresh = self.fresh;
        let judge = start_judge(settings)?;

        let download = Download {
            path: &self.download,
            student: self.student.as_deref(),
            skipped: &teachers_own,
            are_problems_set: syllabus.is_set || self.student.is_some(),
            shard: self.shard,
            is_own_report: report::is_own_report,
            is_dry_run: self.dry_run,
        };
        let explains = publisher.explains_failures();
        let diagnoses = Wanted {
            public_diagnosis: explains,
            counterexample: explains,
            faulty_line: explains,
            fix: self.suggest || assignment.near_miss.is_some(),
        };
        let rules = Rules {
            scoring: self.scoring.or(assignment.scoring).unwrap_or_default(),
            fails_fast: false,
            give_up_after: self.give_up_after.map(NonZero::get).or(assignment.give_up_after),
            is_recorded: true,
            diagnoses,
        };
        let progress = Progress::new(Some(0));
        let grading = Grading {
            judge: &judge,
            catalogue: &syllabus.catalogue,
            assignment: &assignment,
            rules,
            observer: &|event| progress.observe(&event),
        };
        if self.dry_run {
            let plan = grading.plan(&HandedIn::Class(download))?;
            drop(progress);
            console::Console::Stdout.say(&report::plan::render(&plan));
            let is_open = plan.rows.iter().any(|row| row.refusal() == Some(Verdict::JudgeError));
            return Ok(if is_open { Exit::CouldNotJudge } else { Exit::Done });
        }
        let Graded { plan, results, tally } = grading.run(&HandedIn::Class(download))?;
        drop(progress);

        report::plan::loose_files(&plan).iter().for_each(|notice| console::notice(notice));
        if tally.recalled > 0 {
            console::notice(&format!("{} made and {} taken from the cache", count(tally.made, "run"), tally.recalled));
        }
        let console = reports::console_beside(&destinations);
        console.say(&terminal::class(&results));
        Ok(reports::finish(publisher.publish(&results, Some(&plan)), console, Exit::Done))
    }
}
