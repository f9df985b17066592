//! The class, with one row for each student.

use super::attention::is_undecided;
use super::cases;
use super::phrases::{Unit, badge, percent, points, problem_title, prose};
use super::review::Reviews;
use crate::basics::text::visible;
use crate::report::statistics::{Statistics, counted_failures};
use crate::results::marks::{MarkedRow, Marks, StudentMarks};
use maud::{Markup, html};
use std::collections::HashMap;

/// More problems than this go on in a further line of the row.
const MOST_ACROSS: usize = 4;
/// The script sorts by a cell's place in its row, where the name comes before the total and the problems.
const TOTAL_COLUMN: usize = 1;

struct Column<'a> {
    problem: Option<&'a str>,
    /// Each failed case's place in the overview's ranking.
    ranks: HashMap<&'a str, usize>,
}

pub fn render(marks: &Marks, problems: &[Statistics], reviews: &mut Reviews) -> Markup {
    let columns: Vec<_> = problems.iter().map(Column::of).collect();
    let across = columns.len().clamp(1, MOST_ACROSS);
    let down = columns.len().div_ceil(across).max(1);
    html! {
        table.class.card style={ "--across:" (across) ";--down:" (down) } {
            thead data-arrows { tr {
                th data-column="" { button data-action="sort" { "Student" } }
                th data-column=(TOTAL_COLUMN) { button data-action="sort" { "Total" } }
                @for (column, problem) in (TOTAL_COLUMN + 1..).zip(problems) {
                    th data-column=(column) { button data-action="sort" { (problem.title()) } }
                }
            } }
            tbody #students data-arrows {
                @for student in &marks.students { (student_row(student, &columns, Unit::of(marks), reviews.add(student))) }
            }
        }
        (cases::legend(problems))
    }
}

fn student_row(student: &StudentMarks, columns: &[Column], unit: Unit, review: usize) -> Markup {
    let first = student.first();
    html! {
        tr.undecided[is_undecided(student)] data-action="open" data-student=(visible(first.student())) data-part=(review) {
            th scope="row" {
                button.link data-action="open" { (visible(&first.name)) }
                @if first.id != first.name { small { (visible(&first.id)) } }
            }
            td.total data-points=[student.total] {
                b { (points(student.total, student.out_of)) } span.faint { "/" (student.out_of) }
                @if is_undecided(student) { small { "to decide" } }
            }
            @for column in columns {
                @match student.rows.iter().find(|row| row.outcome.problem_id() == column.problem) {
                    Some(row) => (column.cell(row, unit)),
                    None => td {},
                }
            }
        }
    }
}

impl<'a> Column<'a> {
    fn of(problem: &Statistics<'a>) -> Self {
        let ranks = problem.hardest_cases().into_iter().enumerate().map(|(rank, (name, _))| (name, rank));
        Self { problem: problem.problem, ranks: ranks.collect() }
    }

    fn cell(&self, row: &MarkedRow, unit: Unit) -> Markup {
        let outcome = row.outcome;
        let failed = counted_failures(outcome).filter_map(|case| self.ranks.get(case.name.as_str()));
        let failed: Vec<_> = failed.map(usize::to_string).collect();
        let cause = outcome.hint.as_deref().unwrap_or_else(|| outcome.reason());
        html! {
            td data-problem=(outcome.problem) data-verdict=(outcome.verdict) data-points=[row.mark.points]
                data-mistake=[&outcome.hint] data-failed=(failed.join(" ")) data-action="open" {
                div.line {
                    small.problem-name { (problem_title(outcome)) }
                    (badge(outcome.verdict))
                    span { (unit.worth(row)) }
                    @if !outcome.cases.is_empty() { small title="cases passed" { (outcome.passed) " of " (outcome.total) } }
                }
                (cases::strip(outcome))
                @if !row.mark.reasons.is_empty() {
                    small.changed {
                        @if outcome.score.is_some() { "judged " (percent(outcome.score)) "; " }
                        (prose(&row.mark.reasons.join("; ")))
                    }
                }
                @if let Some(line) = cause.lines().next() { small.reason { (prose(line)) } }
            }
        }
    }
}
