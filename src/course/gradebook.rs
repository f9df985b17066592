//! The teacher's own export, with one column filled in.

use super::columns::number;
use super::identify::person_of;
use super::table::{Change, Table, TableRow};
use super::{Assignment, Match, Roster};
use crate::basics::files::label;
use crate::basics::text::{count, did_you_mean, listed, pattern};
use crate::results::marks::{Marks, StudentMarks};
use crate::results::{Platform, Results, Verdict};
use std::collections::{BTreeMap, HashSet};

#[derive(Debug, thiserror::Error)]
pub enum GradebookError {
    #[error("--gradebook needs an --assignment file whose `roster` is the platform's export")]
    NoRoster,
    #[error("{roster}: {cause}")]
    Column { roster: String, cause: String },
    #[error("the gradebook is not written, because {0}")]
    Partial(String),
}

const NAMES_SHOWN: usize = 10;

pub struct Gradebook<'a> {
    assignment: &'a Assignment,
    roster: &'a Roster,
    header: &'a TableRow,
    column: usize,
}

#[derive(Default)]
pub struct Filled {
    pub content: Vec<u8>,
    pub notices: Vec<String>,
    /// Why a student's mark is in no row.
    pub faults: Vec<String>,
}

impl<'a> Gradebook<'a> {
    pub fn of(assignment: &'a Assignment) -> Result<Self, GradebookError> {
        let roster = assignment.roster.as_ref().ok_or(GradebookError::NoRoster)?;
        let refuse = |cause: String| GradebookError::Column { roster: label(&roster.path), cause };
        let header =
            roster.columns.header.ok_or_else(|| refuse("it has no header, so no column can be filled".into()))?;
        let header = &roster.table.rows[header];
        let column = choose_column(roster, header, assignment.column.as_deref()).map_err(refuse)?;
        if roster.platform() == Some(Platform::Moodle) && header.get(column + 1) == "Scale" {
            return Err(refuse(
                "the assignment is graded on a scale. Set it to points in Moodle, and export again".into(),
            ));
        }
        Ok(Self { assignment, roster, header, column })
    }

    /// What the platform says that the column is out of.
    pub fn maximum(&self) -> Option<f64> {
        let rows = &self.roster.table.rows;
        let stated = match self.roster.platform()? {
            Platform::Canvas => rows.iter().find(|row| row.get(0).contains("Points Possible"))?.get(self.column),
            Platform::Moodle => rows.last()?.get(self.column + 1),
            _ => pattern!(r"(?:MaxPoints:|\[[^:\]]*: )(\d+(?:[.,]\d\d?)?)[ >\]]")
                .captures(self.header.get(self.column))?
                .get(1)?
                .as_str(),
        };
        number(stated).filter(|&maximum| maximum > 0.0)
    }

    pub fn has_feedback_column(&self) -> bool {
        self.roster.columns.feedback.is_some()
    }

    /// Whether a file differs from the export only in the cells that are ours to fill.
    pub fn is_filled_copy(&self, content: &[u8]) -> bool {
        let is_ours = |column: usize| column == self.column || Some(column) == self.roster.columns.feedback;
        let is_same = |(one, other): (&TableRow, &TableRow)| {
            (0..one.cells.len().max(other.cells.len()))
                .all(|column| is_ours(column) || one.get(column) == other.get(column))
        };
        let (export, other) = (&self.roster.table.rows, Table::parse(content).rows);
        export.len() == other.len() && export.iter().zip(&other).all(is_same)
    }

    /// `feedback` gives a student's feedback as HTML.
    pub fn fill(
        &self,
        results: &Results,
        feedback: &dyn Fn(&StudentMarks) -> String,
    ) -> Result<Filled, GradebookError> {
        self.check_whole(results)?;
        let marks = Marks::of(results);
        let mut filled = Filled::default();
        let by_row = self.match_rows(&marks, &mut filled.faults);
        let (maximum, decimal_sign) = (self.maximum(), self.decimal_sign());
        let mut changes = Vec::new();
        let mut kept_count = self.roster.people.len();
        for (row, students) in by_row {
            let [student] = students[..] else {
                let names: Vec<_> = students.iter().map(|student| student.first().student()).collect();
                let line = self.roster.table.rows[row].line;
                filled.faults.push(format!(
                    "{} all match line {line} of the roster. Grade again with this assignment file",
                    names.join(" and ")
                ));
                continue;
            };
            // Canvas's mark for a student who is excused.
            let is_excused = self.roster.table.rows[row].get(self.column) == "EX";
            let Some(total) = student.total.filter(|_| !is_excused) else { continue };
            if let Some(maximum) =
                maximum.filter(|&maximum| total > maximum && self.roster.platform() == Some(Platform::Moodle))
            {
                let name = student.first().student();
                filled
                    .faults
                    .push(format!("{name} has {total} points, and Moodle would skip anything above {maximum}"));
                continue;
            }
            kept_count -= 1;
            changes.push(Change { row, column: self.column, text: total.to_string().replace('.', decimal_sign) });
            changes.extend(self.roster.columns.feedback.map(|column| Change { row, column, text: feedback(student) }));
        }
        filled.notices = self.notices(&marks, kept_count);
        filled.content = self.roster.table.with_changes(changes);
        Ok(filled)
    }

    /// What the teacher should look at before importing.
    fn notices(&self, marks: &Marks, kept_count: usize) -> Vec<String> {
        let whose = |holds: &dyn Fn(&StudentMarks) -> bool| {
            let names = marks.students.iter().filter(|student| holds(student)).map(|student| student.first().student());
            Some(listed(names, NAMES_SHOWN)).filter(|names| !names.is_empty())
        };
        let absent = whose(&|student| {
            student.total == Some(0.0) && student.rows.iter().all(|row| row.outcome.verdict == Verdict::Missing)
        });
        let above = whose(&|student| student.total > Some(student.out_of));
        let out_of = marks.students.iter().map(|student| student.out_of).fold(0.0, f64::max);
        let other_maximum = self.maximum().filter(|&maximum| maximum != out_of);
        let notices = [
            (kept_count > 0).then(|| {
                format!(
                    "the gradebook keeps the exported cell in {}: unsettled, excused, or not in the results",
                    count(kept_count, "row")
                )
            }),
            absent.map(|names| format!("no points, since nothing was handed in: {names}")),
            above.map(|names| format!("more than the full {out_of} points: {names}")),
            other_maximum.map(|maximum| {
                format!("the problems are worth {out_of} points, but the gradebook's column is out of {maximum}")
            }),
        ];
        notices.into_iter().flatten().collect()
    }

    /// A total over only some of the problems would be a wrong mark.
    fn check_whole(&self, results: &Results) -> Result<(), GradebookError> {
        if let Some(shard) = &results.shard {
            return Err(GradebookError::Partial(format!("this is only shard {shard}. Merge the shards with `report`")));
        }
        let judged: HashSet<_> = results.results.iter().map(|row| &row.problem).collect();
        match self.assignment.problems.iter().find(|rules| !judged.contains(&rules.key)) {
            Some(rules) => {
                Err(GradebookError::Partial(format!("the assignment's problem `{}` was not judged", rules.key)))
            }
            None => Ok(()),
        }
    }

    fn match_rows<'m>(
        &self,
        marks: &'m Marks<'m>,
        faults: &mut Vec<String>,
    ) -> BTreeMap<usize, Vec<&'m StudentMarks<'m>>> {
        let mut by_row: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for student in &marks.students {
            let people = match person_of(student.first(), self.roster, self.assignment) {
                Match::One(person) => vec![person],
                Match::Group(members) => members,
                // Its `JE` already says so.
                _ if student.total.is_none() => Vec::new(),
                unsure => {
                    let what = if unsure == Match::None { "no row" } else { "several rows" };
                    let name = student.first().student();
                    faults.push(format!(
                        "{name} matches {what} of the roster. Add the name to `also` in the right student's table"
                    ));
                    Vec::new()
                }
            };
            people.into_iter().for_each(|person| by_row.entry(person.row).or_default().push(student));
        }
        by_row
    }

    /// That of the export's own numbers. Without any, a semicolon between cells stands for a comma in numbers.
    fn decimal_sign(&self) -> &'static str {
        let first = self.roster.columns.grades.first().map_or(self.column, |&first| first.min(self.column));
        let mut cells = self.roster.table.rows.iter().flat_map(|row| row.texts().skip(first));
        let has_comma = cells.find(|text| pattern!(r"^\d+[.,]\d+$").is_match(text)).map(|text| text.contains(','));
        if has_comma.unwrap_or(self.roster.table.separator == b';') { "," } else { "." }
    }
}

/// The column with that header, or else the only one that starts so. A worksheet has only one.
fn choose_column(roster: &Roster, header: &TableRow, wanted: Option<&str>) -> Result<usize, String> {
    let grades = &roster.columns.grades;
    let wanted = wanted.filter(|_| roster.platform() != Some(Platform::Moodle)).map(str::trim);
    let fitting: Vec<_> = match wanted {
        None if roster.platform().is_some() => grades.clone(),
        None => Vec::new(),
        Some(wanted) => {
            match grades.iter().filter(|&&column| header.get(column) == wanted).copied().collect::<Vec<_>>() {
                exact if !exact.is_empty() => exact,
                _ => grades.iter().filter(|&&column| header.get(column).starts_with(wanted)).copied().collect(),
            }
        }
    };
    let headers = |columns: &[usize]| {
        columns.iter().map(|&column| format!("`{}`", header.get(column))).collect::<Vec<_>>().join(", ")
    };
    let runs_on = |column: usize, wanted: &str| {
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        wanted.ends_with(is_digit)
            && header.get(column).strip_prefix(wanted).is_some_and(|rest| rest.starts_with(is_digit))
    };
    match (&fitting[..], wanted) {
        (&[column], Some(wanted)) if runs_on(column, wanted) => {
            Err(format!("it has no column `{wanted}`, only {}", headers(&fitting)))
        }
        (&[column], _) => Ok(column),
        ([], _) if grades.is_empty() => {
            Err("it has no column for marks. Export it again with the assignment's column".into())
        }
        ([], Some(wanted)) => {
            let advice = did_you_mean(wanted, grades.iter().map(|&column| header.get(column)));
            Err(format!("no column starts with `{wanted}`; it has {}{advice}", headers(grades)))
        }
        (_, Some(wanted)) => {
            Err(format!("several columns start with `{wanted}`: {}. Give more of the header", headers(&fitting)))
        }
        (_, None) => Err(format!("name one of {} as `column` in the assignment file", headers(grades))),
    }
}
