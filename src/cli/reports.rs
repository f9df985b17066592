//! The report flags, and `report`.

use super::console::{self, Console};
use super::{Exit, Finished};
use crate::basics::files::{self, FileError};
use crate::build::language::Languages;
use crate::cases::naming;
use crate::report::{csv, explain, feedback, gradescope, html, junit, terminal};
use crate::results::baseline::Changes;
use crate::results::{Results, Verdict, json};
use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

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
    /// A text file for each student
    #[arg(long, value_name = "DIR")]
    pub feedback: Option<PathBuf>,
    /// Let students see inputs, answers and outputs outside the `sample` group
    #[arg(long)]
    reveal: bool,
    /// List what changed since these results, and exit 1 only on a regression
    #[arg(long, value_name = "OLD.json")]
    baseline: Option<PathBuf>,
}

type Writer = fn(&ReportOptions, &Results, &mut dyn Write) -> io::Result<()>;

/// Reports whose paths are known to work.
pub struct Reports<'a> {
    options: &'a ReportOptions,
    baseline: Option<Results>,
    /// Where messages for people go: stderr, if a report takes stdout.
    pub console: Console,
}

fn real(path: &Path) -> PathBuf {
    std::fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_default()
}

impl ReportOptions {
    fn files(&self) -> impl Iterator<Item = (&Path, Writer)> {
        let all: [(_, Writer); 5] = [
            (&self.json, |_, results, out| json::write(results, out)),
            (&self.csv, |_, results, out| csv::write(results, out)),
            (&self.html, |_, results, out| html::write(results, out)),
            (&self.junit, |_, results, out| junit::write(results, out)),
            (&self.gradescope, |options, results, out| gradescope::write(results, options.reveal, out)),
        ];
        all.into_iter().filter_map(|(path, writer)| Some((path.as_deref()?, writer)))
    }

    /// Everything that holds results, which programs must not see.
    pub fn paths(&self) -> Vec<PathBuf> {
        let others = [&self.feedback, &self.baseline].into_iter().flatten().cloned();
        self.files().map(|(path, _)| path.to_owned()).chain(others).collect()
    }

    /// Fails if a report would replace a source or a case, or feedback would go among sources.
    fn spare(&self, languages: &Languages, cases: Option<&Path>) -> Result<(), String> {
        let is_source = |path: &Path| languages.of_file(path).is_some();
        let is_case = |path: &Path| {
            let inside = cases.and_then(|cases| Some(real(path).strip_prefix(real(cases)).ok()?.to_owned()));
            inside.is_some_and(|inside| {
                inside == Path::new("")
                    || naming::read(relative_path::RelativePath::new(&inside.to_string_lossy())).is_some()
            })
        };
        if let Some((path, _)) = self.files().find(|(path, _)| path.is_file() && (is_source(path) || is_case(path))) {
            return Err(format!("{} is a source or a case; give the report another name", path.display()));
        }
        let in_feedback = self.feedback.iter().flat_map(|folder| WalkDir::new(folder).max_depth(2)).flatten();
        match in_feedback.into_iter().find(|entry| is_source(entry.path())) {
            Some(entry) => {
                Err(format!("--feedback needs a folder of its own, and that one holds {}", entry.path().display()))
            }
            None => Ok(()),
        }
    }

    /// Fails before any work is done if a report could not be written, or would replace one of `inputs`.
    pub fn prepare(
        &self,
        inputs: &[&Path],
        languages: &Languages,
        cases: Option<&Path>,
    ) -> Result<Reports<'_>, Box<dyn Error>> {
        self.spare(languages, cases)?;
        let mut taken: Vec<_> =
            inputs.iter().filter(|path| !files::is_standard_stream(path)).map(|path| real(path)).collect();
        for (path, _) in self.files() {
            files::check_writable(path)?;
            let is_old_results =
                self.baseline.as_deref().map(real) == Some(real(path)) && self.json.as_deref() != Some(path);
            if (taken.contains(&real(path)) || is_old_results) && path != Path::new("/dev/null") {
                return Err(format!(
                    "{} is already an input or another report; give each report a file of its own",
                    path.display()
                )
                .into());
            }
            taken.push(real(path));
        }
        let baseline = self.baseline.as_deref().map(json::read).transpose()?;
        self.feedback.as_deref().map(feedback::check_writable).transpose()?;
        let takes_stdout = self.files().any(|(path, _)| files::is_standard_stream(path));
        Ok(Reports { options: self, baseline, console: if takes_stdout { Console::Stderr } else { Console::Stdout } })
    }
}

impl Reports<'_> {
    /// Writes every report. `by_verdicts` is the exit code where there is no baseline and no `JE`.
    pub fn finish(self, results: &Results, by_verdicts: Exit) -> Finished {
        let options = self.options;
        let changes = self.baseline.as_ref().map(|baseline| Changes::between(baseline, results));
        // A second try would otherwise find no regression.
        let kept = options
            .baseline
            .as_deref()
            .map(real)
            .filter(|_| changes.as_ref().is_some_and(|changes| changes.has_regression() || changes.is_unrelated()));
        let (withheld, due): (Vec<_>, Vec<_>) = options.files().partition(|(path, _)| Some(real(path)) == kept);
        if !withheld.is_empty() {
            console::notice("the baseline is not replaced, because these results are not as good");
        }
        // One report that fails must not cost the others.
        let mut written: Vec<_> =
            due.into_iter().map(|(path, writer)| files::write(path, |out| writer(options, results, out))).collect();
        written.extend(options.feedback.iter().map(|folder| feedback::write(results, folder, options.reveal)));
        written.into_iter().collect::<Result<(), FileError>>()?;
        if options.gradescope.is_some()
            && results.results.iter().any(|row| row.student() != results.results[0].student())
        {
            console::notice(
                "the --gradescope file holds several students. Gradescope expects one, so do not show this file to them",
            );
        }
        let mut exit = by_verdicts;
        if let Some(changes) = changes {
            if changes.is_unrelated() {
                return Err("the baseline has none of these submissions, so nothing was compared".into());
            }
            self.console.say(&crate::report::changes::render(&changes));
            exit = if changes.has_regression() { Exit::Rejected } else { Exit::Done };
        }
        let mut unjudged = results.results.iter().filter(|row| row.verdict == Verdict::JudgeError);
        match (unjudged.next(), unjudged.count()) {
            (None, _) => Ok(exit),
            (Some(row), 0) => Err(format!("{} could not be judged: {}", row.student(), row.reason()).into()),
            (Some(row), more) => {
                Err(format!("{} and {more} more could not be judged: {}", row.student(), row.reason()).into())
            }
        }
    }
}

#[derive(clap::Args)]
pub struct Report {
    /// Files written by --json
    #[arg(value_name = "RESULTS.json", required = true)]
    results: Vec<PathBuf>,
    #[command(flatten)]
    reports: ReportOptions,
}

impl Report {
    pub fn run(self) -> Finished {
        let inputs: Vec<_> = self.results.iter().map(PathBuf::as_path).collect();
        let reports = self.reports.prepare(&inputs, &Languages::load(None)?, None)?;
        let results = json::merge(&self.results)?;
        if let [only] = &results.results[..] {
            reports.console.say(&explain::outcome(only, 0, false));
        }
        reports.console.say(&terminal::class(&results));
        reports.finish(&results, Exit::Done)
    }
}
