//! The assignment file.

mod problem_names;
mod values;

use super::Roster;
use super::table::encoding_of;
use crate::basics::files::{self, FileError};
use crate::basics::limits::{LimitChanges, MIB};
use crate::basics::text::{self, did_you_mean};
use crate::results::Scoring;
use jiff::civil::DateTime;
use regex_lite::Regex;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml::Spanned;
use values::{Percentage, Points, local_time, memory_limit, name_pattern, time_limit};

const MAX_ASSIGNMENT_BYTES: u64 = 16 * MIB;

#[derive(Debug, thiserror::Error)]
pub enum AssignmentError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: line {line}: {cause}", files::label(path))]
    Invalid { path: PathBuf, line: usize, cause: String },
}

/// The default stands for no file at all.
#[derive(Default)]
pub struct Assignment {
    pub path: Option<PathBuf>,
    /// What its paths are relative to.
    pub folder: PathBuf,
    pub roster: Option<Roster>,
    pub column: Option<String>,
    pub scoring: Option<Scoring>,
    pub give_up_after: Option<usize>,
    /// A percentage.
    pub near_miss: Option<f64>,
    pub pattern: Option<Regex>,
    pub late: Option<LateRules>,
    /// These two are in the order of the file.
    pub problems: Vec<ProblemRules>,
    pub students: Vec<StudentRules>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    roster: Option<Spanned<PathBuf>>,
    column: Option<String>,
    scoring: Option<Scoring>,
    give_up_after: Option<NonZero<usize>>,
    near_miss: Option<Percentage>,
    #[serde(default, deserialize_with = "name_pattern")]
    pattern: Option<Regex>,
    late: Option<LateRules>,
    #[serde(default)]
    problems: BTreeMap<Spanned<String>, ProblemRules>,
    #[serde(default)]
    students: BTreeMap<Spanned<String>, StudentRules>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProblemRules {
    #[serde(skip)]
    pub key: String,
    #[serde(skip)]
    pub line: usize,
    pub path: Option<PathBuf>,
    pub points: Option<Points>,
    pub cases: Option<PathBuf>,
    #[serde(deserialize_with = "time_limit")]
    time_limit: Option<Duration>,
    #[serde(deserialize_with = "memory_limit")]
    memory_limit: Option<u64>,
    pub names: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LateRules {
    #[serde(default, deserialize_with = "local_time")]
    pub due: Option<DateTime>,
    #[serde(default)]
    pub percent_per_day: Percentage,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StudentRules {
    #[serde(skip)]
    pub key: String,
    #[serde(skip)]
    pub line: usize,
    pub also: Vec<String>,
    /// By problem id, as typed: from the assignment's folder, or inside the download.
    pub files: BTreeMap<String, PathBuf>,
    pub days_late: Option<u32>,
    /// By problem id.
    pub points: BTreeMap<String, Points>,
    pub comment: Option<String>,
}

impl ProblemRules {
    pub fn limits(&self) -> LimitChanges {
        LimitChanges { time: self.time_limit, memory: self.memory_limit }
    }
}

impl Assignment {
    pub fn load(path: Option<&Path>) -> Result<Self, AssignmentError> {
        let Some(path) = path else { return Ok(Self::default()) };
        let bytes = files::read(path, MAX_ASSIGNMENT_BYTES)?;
        Self::parse(path, &encoding_of(&bytes).decode(&bytes).0)
    }

    pub(super) fn parse(path: &Path, text: &str) -> Result<Self, AssignmentError> {
        let line_at = |span: std::ops::Range<usize>| text::line_at(text.as_bytes(), span.start);
        let folder = path.parent().unwrap_or(path).to_owned();
        let mut assignment = Self { path: Some(path.to_owned()), folder, ..Self::default() };
        let written: Written = toml::from_str(text)
            .map_err(|error| assignment.error_at(error.span().map_or(1, line_at), with_suggestion(error.message())))?;

        if let Some(roster) = written.roster {
            let line = line_at(roster.span());
            let path = assignment.existing(roster.get_ref(), line)?;
            assignment.roster = Some(Roster::read(&path)?);
        }
        for (key, rules) in written.problems {
            assignment.problems.push(ProblemRules { line: line_at(key.span()), key: key.into_inner(), ..rules });
        }
        for (key, rules) in written.students {
            assignment.students.push(StudentRules { line: line_at(key.span()), key: key.into_inner(), ..rules });
        }
        assignment.problems.sort_by_key(|rules| rules.line);
        assignment.students.sort_by_key(|rules| rules.line);
        let mut assignment = Self {
            column: written.column,
            scoring: written.scoring,
            give_up_after: written.give_up_after.map(usize::from),
            near_miss: written.near_miss.map(|percentage| percentage.0),
            pattern: written.pattern,
            late: written.late,
            ..assignment
        };
        assignment.resolve_problems()?;
        assignment.check()?;
        Ok(assignment)
    }

    fn check(&self) -> Result<(), AssignmentError> {
        let has_points = self.problems.iter().any(|rules| rules.points.is_some());
        if let Some(rules) = self.problems.iter().find(|rules| has_points && rules.points.is_none()) {
            return Err(
                self.error_at(rules.line, format!("`{}` needs `points`, as the other problems have them", rules.key))
            );
        }
        let is_charged = |rules: &&StudentRules| rules.days_late.is_some_and(|days| days > 0);
        match self.students.iter().find(is_charged).filter(|_| self.late.is_none()) {
            Some(rules) => Err(self.error_at(rules.line, "`days_late` needs a [late] table with `percent_per_day`")),
            None => Ok(()),
        }
    }

    pub fn error_at(&self, line: usize, cause: impl Into<String>) -> AssignmentError {
        AssignmentError::Invalid { path: self.path.clone().unwrap_or_default(), line, cause: cause.into() }
    }

    /// A path of the file's, which must exist.
    pub fn existing(&self, typed: &Path, line: usize) -> Result<PathBuf, AssignmentError> {
        let path = self.folder.join(typed);
        if path.exists() {
            return Ok(path);
        }
        let folder = Path::new(".").join(path.parent().unwrap_or(&self.folder));
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let names: Vec<_> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        let typed_name = typed.file_name().unwrap_or_default().to_string_lossy();
        let advice = did_you_mean(&typed_name, names.iter().map(String::as_str));
        Err(self
            .error_at(line, format!("there is no {}; paths start at this file's folder{advice}", files::label(&path))))
    }

    /// The teacher's files, which are no student's and which programs must not see.
    pub fn own_files(&self) -> Vec<PathBuf> {
        let problems = self.problems.iter().flat_map(|rules| [&rules.path, &rules.cases]).flatten();
        let roster = self.roster.iter().map(|roster| roster.path.clone());
        problems.map(|path| self.folder.join(path)).chain(roster).chain(self.path.clone()).collect()
    }
}

/// serde says "unknown field `a`, expected one of `b`, `c`".
fn with_suggestion(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let typed = quoted.next().filter(|_| message.starts_with("unknown "));
    let advice = typed.map(|typed| did_you_mean(typed, quoted)).unwrap_or_default();
    message.replace("unknown field", "unknown key") + &advice
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_is_refused_with_its_line() {
        let slips = [
            ("[problems.pots]\npionts = 1", "line 2: unknown key `pionts`", "Did you mean `points`?"),
            ("scoring = 'group'", "line 1: ", "Did you mean `groups`?"),
            ("\n\nnear_miss = 101", "line 3: ", "from 0 to 100"),
            ("[late]\ndue = 2027-01-02", "line 2: ", "time of day"),
            ("[late]\ndue = 2027-01-02T10:00:00+02:00", "line 2: ", "without a zone"),
            ("pattern = '(?<user>.+)'", "line 1: ", "(?<name>"),
            ("[problems.pots]\npoints = 1\n[problems.hdu2612]", "line 3: ", "needs `points`"),
            ("[students.7]\ndays_late = 1", "line 1: ", "[late]"),
            ("[students.7]\npoints = { pots = -1 }", "line 2: ", "from 0"),
            ("roster = 'Cargo.tom'", "line 1: there is no", "`Cargo.toml`?"),
        ];
        for (text, start, advice) in slips {
            let error = Assignment::parse(Path::new("a.toml"), text).err().unwrap().to_string();
            assert!(error.starts_with(&format!("a.toml: {start}")) && error.contains(advice), "{error}");
        }
    }

    #[test]
    fn times_are_read_with_or_without_quotation_marks() {
        for (limit, due) in
            [("2", "2027-01-02T23:59:00"), ("'2s'", "'2027-01-02 23:59'"), ("2.0", "2027-01-02 23:59:00")]
        {
            let text = format!("[problems.pots]\ntime_limit = {limit}\n[late]\ndue = {due}");
            let assignment = Assignment::parse(Path::new("a.toml"), &text).unwrap();
            assert_eq!(assignment.problems[0].limits().time, Some(Duration::from_secs(2)));
            assert_eq!(assignment.late.unwrap().due, Some(jiff::civil::date(2027, 1, 2).at(23, 59, 0, 0)));
        }
    }
}
