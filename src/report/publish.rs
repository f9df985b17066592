//! The report stage: every file that was asked for, and what is left for the user to do.

use super::recognise::ReportKind;
use super::{csv, feedback, gradescope, guard, html, junit, sources};
use crate::basics::files::{self, FileError};
use crate::build::language::Languages;
use crate::course::Assignment;
use crate::course::gradebook::{Gradebook, GradebookError};
use crate::intake::Plan;
use crate::results::baseline::Changes;
use crate::results::json::{self, ResultsError};
use crate::results::marks::Marks;
use crate::results::{Outcome, Platform, Results};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum PublishError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Baseline(#[from] ResultsError),
    #[error(transparent)]
    Gradebook(#[from] GradebookError),
    #[error("the gradebook lacks a mark: {0}")]
    NotInGradebook(String),
    #[error("the baseline has none of these submissions, so nothing was compared")]
    UnrelatedBaseline,
    #[error("{who} could not be {step}: {reason}")]
    Unsettled { who: String, step: &'static str, reason: String },
}

#[derive(Default)]
pub struct Destinations {
    pub json: Option<PathBuf>,
    pub csv: Option<PathBuf>,
    pub html: Option<PathBuf>,
    pub junit: Option<PathBuf>,
    pub gradescope: Option<PathBuf>,
    /// A folder, or a zip.
    pub feedback: Option<PathBuf>,
    pub gradebook: Option<PathBuf>,
    pub sources: Option<PathBuf>,
    /// Earlier results to compare with.
    pub baseline: Option<PathBuf>,
    /// Students may see the secret cases.
    pub reveals: bool,
}

impl Destinations {
    /// The reports that are one file each, and can be told by their content.
    pub(super) fn files(&self) -> impl Iterator<Item = (ReportKind, &Path)> {
        let paths = [
            (ReportKind::Json, self.json.as_deref()),
            (ReportKind::Csv, self.csv.as_deref()),
            (ReportKind::Html, self.html.as_deref()),
            (ReportKind::Junit, self.junit.as_deref()),
            (ReportKind::Gradescope, self.gradescope.as_deref()),
            (ReportKind::FeedbackZip, self.feedback.as_deref().filter(|_| self.feedback_folder().is_none())),
        ];
        paths.into_iter().filter_map(|(kind, path)| Some((kind, path?)))
    }

    pub(super) fn feedback_folder(&self) -> Option<&Path> {
        self.feedback.as_deref().filter(|path| files::extension(path) != "zip")
    }

    pub(super) fn written(&self) -> Vec<&Path> {
        let others = [self.feedback_folder(), self.gradebook.as_deref(), self.sources.as_deref()];
        self.files().map(|(_, path)| path).chain(others.into_iter().flatten()).collect()
    }

    pub(super) fn is_baseline(&self, path: &Path) -> bool {
        self.baseline.as_deref().is_some_and(|baseline| guard::real(baseline) == guard::real(path))
    }

    /// Everything that holds results, which programs must not see.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.written().into_iter().map(Path::to_owned).chain(self.baseline.clone()).collect()
    }

    pub fn takes_stdout(&self) -> bool {
        self.written().into_iter().any(files::is_standard_stream)
    }
}

/// Reports whose paths are known to work.
pub struct Publisher<'a> {
    to: &'a Destinations,
    assignment: &'a Assignment,
    gradebook: Option<Gradebook<'a>>,
    baseline: Option<Results>,
}

#[derive(Default)]
pub struct Published {
    pub notices: Vec<String>,
    /// Since the baseline, if there is one.
    pub changes: Option<Changes>,
    /// One report that fails does not cost the others, so there may be several.
    pub faults: Vec<PublishError>,
}

impl<'a> Publisher<'a> {
    /// Fails before any work is done if a report could not be written, or would replace one of `inputs`.
    pub fn prepare(
        to: &'a Destinations,
        assignment: &'a Assignment,
        inputs: &[&Path],
        languages: &Languages,
    ) -> Result<Self, PublishError> {
        let gradebook = to.gradebook.as_ref().map(|_| Gradebook::of(assignment)).transpose()?;
        let export = assignment.roster.iter().map(|roster| roster.path.as_path());
        let inputs: Vec<_> = inputs.iter().copied().chain(export).collect();
        guard::check(to, gradebook.as_ref(), &inputs, languages)?;
        Ok(Self { to, assignment, gradebook, baseline: to.baseline.as_deref().map(json::read).transpose()? })
    }

    /// Whether some report shows the diagnoses that take time to make, now or later through `report`.
    pub fn explains_failures(&self) -> bool {
        let has_feedback_column = self.gradebook.as_ref().is_some_and(Gradebook::has_feedback_column);
        has_feedback_column
            || [&self.to.feedback, &self.to.html, &self.to.gradescope, &self.to.json].into_iter().any(Option::is_some)
    }

    /// `plan` is there if the results were judged just now.
    pub fn publish(&self, results: &Results, plan: Option<&Plan>) -> Published {
        let mut published = Published::default();
        if let Some(late) = &self.assignment.late {
            let can_be_late = |row: &Outcome| {
                late.due.and(row.delivery.time).is_some() || row.delivery.platform == Some(Platform::Canvas)
            };
            let notice = "lateness needs `due` and a download with times, so only `days_late` is charged";
            published.notices.extend((!results.results.iter().any(can_be_late)).then(|| notice.to_owned()));
        }
        let changes = self.baseline.as_ref().map(|baseline| Changes::between(baseline, results));
        let objection = changes.as_ref().and_then(|changes| changes.objection(results));
        for (kind, path) in self.to.files() {
            if let Some(objection) = objection.filter(|_| self.to.is_baseline(path)) {
                published.notices.push(format!("the baseline is not replaced, because {objection}"));
                continue;
            }
            let mut notice = None;
            let written = files::write(path, |out| self.write(kind, results, out).map(|said| notice = said));
            published.take(written.map(|()| notice));
        }
        if let Some(folder) = self.to.feedback_folder() {
            published.take(feedback::folder::write(results, folder, self.to.reveals));
        }
        if let Some((folder, plan)) = self.to.sources.as_ref().zip(plan) {
            published.take(sources::write(plan, results, folder).map(|()| None));
        }
        if let Err(fault) = self.write_gradebook(results, &mut published) {
            published.faults.push(fault);
        }
        published
            .faults
            .extend(changes.as_ref().is_some_and(Changes::is_unrelated).then_some(PublishError::UnrelatedBaseline));
        published.faults.extend(unsettled(results));
        Published { changes: changes.filter(|changes| !changes.is_unrelated()), ..published }
    }

    /// May return a notice.
    fn write(&self, kind: ReportKind, results: &Results, out: &mut dyn Write) -> io::Result<Option<String>> {
        match kind {
            ReportKind::Json => json::write(results, out)?,
            ReportKind::Csv => csv::write(results, out)?,
            ReportKind::Html => html::write(results, out)?,
            ReportKind::Junit => junit::write(results, out)?,
            ReportKind::Gradescope => {
                gradescope::write(results, self.to.reveals, out)?;
                let has_several = results.results.chunk_by(Outcome::is_same_student).nth(1).is_some();
                let notice = "the --gradescope file holds several students. Gradescope expects one, so do not show this file to them";
                return Ok(has_several.then(|| notice.to_owned()));
            }
            ReportKind::Feedback | ReportKind::FeedbackZip => {
                return feedback::archive::write(results, self.assignment.roster.as_ref(), self.to.reveals, out);
            }
        }
        Ok(None)
    }

    fn write_gradebook(&self, results: &Results, published: &mut Published) -> Result<(), PublishError> {
        let Some((gradebook, path)) = self.gradebook.as_ref().zip(self.to.gradebook.as_ref()) else { return Ok(()) };
        let filled = gradebook.fill(results, &|student| feedback::html(student, self.to.reveals))?;
        published.notices.extend(filled.notices);
        published.faults.extend(filled.faults.into_iter().map(PublishError::NotInGradebook));
        Ok(files::write(path, |out| out.write_all(&filled.content))?)
    }
}

impl Published {
    fn take(&mut self, written: Result<Option<String>, FileError>) {
        match written {
            Ok(notice) => self.notices.extend(notice),
            Err(error) => self.faults.push(error.into()),
        }
    }
}

fn unsettled(results: &Results) -> Option<PublishError> {
    let marks = Marks::of(results);
    let mut open =
        marks.students.iter().flat_map(|student| &student.rows).filter_map(|row| Some((row, row.open_question()?)));
    let (row, question) = open.next()?;
    let who = match open.count() {
        0 => row.outcome.student(),
        more => format!("{} and {more} more", row.outcome.student()),
    };
    let step = if row.mark.question.is_some() { "marked" } else { "judged" };
    Some(PublishError::Unsettled { who, step, reason: question.lines().next().unwrap_or_default().to_owned() })
}
