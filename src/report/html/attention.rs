//! What comes first: the marks that wait for the teacher, and the notes that are for the teacher alone.

use super::phrases::{problem_title, prose};
use crate::basics::text::visible;
use crate::results::Outcome;
use crate::results::marks::{Marks, StudentMarks};
use maud::{Markup, html};
use std::collections::BTreeMap;

pub fn is_undecided(student: &StudentMarks) -> bool {
    student.rows.iter().any(|row| row.open_question().is_some())
}

pub fn render(marks: &Marks) -> Markup {
    let questions: Vec<_> = marks.students.iter().flat_map(questions_about).collect();
    let notes = notes(marks);
    html! {
        @if !questions.is_empty() {
            details.attention.card.decision open { (list("Needs your decision", &questions)) }
        }
        @if !notes.is_empty() { details.attention.card { (list("Worth a look", &notes)) } }
    }
}

/// Lateness, say, is one question, though each of the student's rows has it.
fn questions_about(student: &StudentMarks) -> Vec<Markup> {
    let alike = student.rows.chunk_by(|one, next| one.open_question() == next.open_question());
    let items = alike.filter_map(|rows| {
        let text = rows[0].open_question()?;
        let problems: Vec<_> = rows.iter().map(|row| problem_title(row.outcome)).collect();
        Some(html! { li { (opener(rows[0].outcome)) span.faint { (problems.join(", ")) } (question(text)) } })
    });
    items.collect()
}

/// Each note once, with all whom it is about.
fn notes(marks: &Marks) -> Vec<Markup> {
    let mut about = BTreeMap::<_, Vec<_>>::new();
    for row in marks.students.iter().flat_map(|student| &student.rows) {
        for note in &row.outcome.teacher_notes {
            about.entry((problem_title(row.outcome), note)).or_default().push(row.outcome);
        }
    }
    let items = about.into_iter().map(|((problem, note), rows)| {
        html! { li { @for row in rows { (opener(row)) } span.faint { (problem) } p { (prose(note)) } } }
    });
    items.collect()
}

/// The first line says what is wrong, and any others are for the assignment file.
pub fn question(text: &str) -> Markup {
    let mut lines = text.lines();
    let first = lines.next().unwrap_or_default();
    let to_paste: Vec<_> = lines.map(visible).collect();
    html! { p { (prose(first)) } @if !to_paste.is_empty() { pre { (to_paste.join("\n")) } } }
}

fn list(title: &str, items: &[Markup]) -> Markup {
    html! {
        summary { h2 { (title) " (" (items.len()) ")" } }
        ul data-arrows { @for item in items { (item) } }
    }
}

fn opener(outcome: &Outcome) -> Markup {
    let student = visible(outcome.student());
    html! {
        button.link data-action="open" data-student=(student) data-problem=(outcome.problem) { (student) }
    }
}
