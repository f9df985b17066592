//! The assignment file.

use super::Roster;
use super::table::encoding_of;
use crate::basics::files::{self, FileError};
use crate::basics::limits::{self, LimitChanges, MIB};
use crate::basics::text::{self, closest, pattern};
use crate::problem::Catalogue;
use crate::results::Scoring;
use jiff::civil::DateTime;
use regex_lite::Regex;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use std::collections::BTreeMap;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml::Spanned;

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

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(pub f64);

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Percentage(pub f64);

impl TryFrom<f64> for Points {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        (0.0..=1e6).contains(&number).then_some(Self(number)).ok_or("points are from 0 to 1,000,000")
    }
}

impl TryFrom<f64> for Percentage {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        (0.0..=100.0).contains(&number).then_some(Self(number)).ok_or("a percentage is from 0 to 100")
    }
}

/// Reads a value from its text, whether or not it was put in quotation marks.
fn parsed<'de, D: Deserializer<'de>, T>(value: D, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>, D::Error> {
    let value = toml::Value::deserialize(value)?;
    parse(&value.as_str().map_or_else(|| value.to_string(), str::to_owned)).map(Some).map_err(D::Error::custom)
}

fn time_limit<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Duration>, D::Error> {
    parsed(value, limits::parse_time)
}

fn memory_limit<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u64>, D::Error> {
    parsed(value, limits::parse_memory)
}

fn local_time<'de, D: Deserializer<'de>>(value: D) -> Result<Option<DateTime>, D::Error> {
    parsed(value, |text| {
        // A bare date could mean the day's start or its end, and a download's times have no zone.
        let time = text.parse().ok().filter(|_| pattern!(r"^[\d-]+[Tt ][\d:.]+$").is_match(text));
        time.ok_or_else(|| "give a date and a time of day without a zone, such as 2027-01-31T23:59:00".into())
    })
}

fn name_pattern<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Regex>, D::Error> {
    parsed(value, |text| {
        let pattern = Regex::new(text).map_err(|error| format!("this is no regular expression: {error}"))?;
        let groups: Vec<_> = pattern.capture_names().flatten().collect();
        let is_known = groups.iter().all(|group| ["name", "id", "time"].contains(group));
        match is_known && groups.iter().any(|&group| group != "time") {
            true => Ok(pattern.clone()),
            false => Err("the pattern needs a group (?<name>...) or (?<id>...), and may have (?<time>...)".into()),
        }
    })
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

    /// Replaces a built-in problem's other names by its id, and refuses a name that is no problem's.
    fn resolve_problems(&mut self) -> Result<(), AssignmentError> {
        let builtin = Catalogue::builtin();
        let mut ids: Vec<String> = Vec::new();
        for rules in &self.problems {
            let id = match (&rules.path, builtin.named(&rules.key)) {
                (Some(_), _) => rules.key.clone(),
                (None, Some(problem)) => problem.id.clone(),
                (None, None) => {
                    let advice = did_you_mean(&rules.key, builtin.problems.iter().map(|problem| problem.id.as_str()));
                    let cause = format!("`{}` is not built in, so it needs a `path`{advice}", rules.key);
                    return Err(self.error_at(rules.line, cause));
                }
            };
            if ids.contains(&id) {
                return Err(self.error_at(rules.line, format!("`{id}` already has a table")));
            }
            ids.push(id);
        }
        self.problems.iter_mut().zip(&ids).for_each(|(rules, id)| rules.key.clone_from(id));

        let id_of = |typed: String| {
            builtin.named(&typed).filter(|_| !ids.contains(&typed)).map_or(typed, |problem| problem.id.clone())
        };
        for rules in &mut self.students {
            rules.files =
                std::mem::take(&mut rules.files).into_iter().map(|(typed, file)| (id_of(typed), file)).collect();
            rules.points =
                std::mem::take(&mut rules.points).into_iter().map(|(typed, points)| (id_of(typed), points)).collect();
        }
        if ids.is_empty() {
            Ok(())
        } else {
            self.check_problems_named(&ids.iter().map(String::as_str).collect::<Vec<_>>())
        }
    }

    /// Refuses a student's `files` or `points` for a problem that is not among `ids`.
    pub(super) fn check_problems_named(&self, ids: &[&str]) -> Result<(), AssignmentError> {
        for rules in &self.students {
            if let Some(typed) =
                rules.files.keys().chain(rules.points.keys()).find(|typed| !ids.contains(&typed.as_str()))
            {
                let advice = did_you_mean(typed, ids.iter().copied());
                return Err(self.error_at(rules.line, format!("`{typed}` is not one of the problems{advice}")));
            }
        }
        Ok(())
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

/// A sentence to add to an error, or nothing if no known name is near.
pub fn did_you_mean<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    closest(typed, known).map(|name| format!(". Did you mean `{name}`?")).unwrap_or_default()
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
            ("[problems.a]\npoints = 1\n[problems.b]", "line 3: ", "needs `points`"),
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
