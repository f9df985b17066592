//! One student's sheet: for each problem the mark and what was found, beside the source.

use super::failures::Failures;
use super::parts::Parts;
use super::phrases::{Unit, badge, percent, points, problem_title, prose};
use super::{attention, source};
use crate::basics::text::{count, visible};
use crate::report::explain;
use crate::results::marks::{MarkedRow, Marks, StudentMarks};
use crate::results::{Outcome, Results};
use maud::{Markup, html};

pub struct Reviews<'a> {
    failures: Failures<'a>,
    unit: Unit,
}

impl<'a> Reviews<'a> {
    pub fn new(results: &'a Results, marks: &Marks) -> Self {
        Self { failures: Failures::new(&results.failed_cases), unit: Unit::of(marks) }
    }

    pub fn parts(&self) -> &Parts {
        &self.failures.parts
    }

    /// Returns the number of the sheet's part.
    pub fn add(&mut self, student: &StudentMarks) -> usize {
        let rows = &student.rows;
        let undecided = rows.iter().position(|row| row.open_question().is_some());
        let default = undecided.or_else(|| rows.iter().position(|row| !row.outcome.verdict.passed()));
        let sheet = html! {
            div.heading {
                h1 { (visible(student.first().student())) }
                p { b { (points(student.total, student.out_of)) } span.faint { "/" (student.out_of) } }
            }
            @if let Some(comment) = student.comment() {
                p.card.comment { b { "Your comment: " } @for line in comment.lines() { (visible(line)) "\n" } }
            }
            div.tabs data-arrows="choose" {
                @for (index, row) in rows.iter().enumerate() {
                    button.tab data-action="choose" data-problem=(row.outcome.problem) data-default[default == Some(index)] {
                        (self.headline(row))
                    }
                }
            }
            @for row in rows { (self.work(row)) }
        };
        self.failures.parts.add(&sheet)
    }

    fn headline(&self, row: &MarkedRow) -> Markup {
        html! { b { (problem_title(row.outcome)) } " " (badge(row.outcome.verdict)) " " (self.unit.worth(row)) }
    }

    fn work(&mut self, row: &MarkedRow) -> Markup {
        let outcome = row.outcome;
        html! {
            section.work hidden data-problem=(outcome.problem) {
                h2 { (self.headline(row)) }
                div.stack {
                    @if let Some(question) = row.open_question() {
                        div.card.decision { h2 { "Needs your decision" } (attention::question(question)) }
                    }
                    div.card.stack { (self.findings(row)) }
                    @if !outcome.cases.is_empty() { div.card.stack data-include=(self.failures.add_chooser(outcome)) {} }
                    @if let Some(found) = &outcome.counterexample { div.card.stack { (self.failures.counterexample(found)) } }
                }
                @if !outcome.files.is_empty() {
                    div.card.source data-include=(self.failures.parts.add(&source::render(outcome))) {}
                }
            }
        }
    }

    fn findings(&mut self, row: &MarkedRow) -> Markup {
        let outcome = row.outcome;
        html! {
            div {
                p { (judged(outcome)) }
                @if !outcome.source.is_empty() { small { (visible(&outcome.source)) } }
            }
            @for reason in &row.mark.reasons { p.remark { b { "Points: " } (prose(reason)) } }
            @if !outcome.message.is_empty() && row.open_question() != Some(&outcome.message) {
                @for line in outcome.message.lines() { p { (prose(line)) } }
            }
            (self.failures.exhibits(&outcome.exhibits))
            @if let Some(hint) = &outcome.hint { p.remark { b { "Likely cause: " } (prose(&explain::hint(hint))) } }
            @if let Some(fault) = &outcome.faulty_line {
                p.remark.fault { b { "Look at " } (visible(explain::faulty_line(fault))) br; code { (visible(&fault.code)) } }
            }
            @if let Some(fix) = &outcome.fix {
                div.remark { p { b { "Suggestion: " } (prose(&fix.description)) } (source::patch(fix)) }
            }
            @for note in outcome.all_notes() { p.remark { b { "Note: " } (prose(note)) } }
        }
    }
}

fn judged(outcome: &Outcome) -> Markup {
    let not_run = outcome.cases.iter().filter(|case| case.not_run).count();
    html! {
        @if outcome.score.is_some() { b { "Judged " (percent(outcome.score)) ": " } }
        (outcome.verdict.meaning())
        @if !outcome.cases.is_empty() { ", " (outcome.passed) " of " (count(outcome.total, "case")) " passed" }
        @if not_run > 0 { ", " (not_run) " not run" }
        @if let Some(usage) = explain::peak_usage(outcome) { " " small { (usage) } }
    }
}
