//! The table of students with its map of cases, and what opens on a click.

use super::exhibits::{self, prose};
use crate::basics::text::visible;
use crate::report::explain;
use crate::report::statistics::Statistics;
use crate::results::{CaseOutcome, Outcome, Verdict};
use maud::{Markup, PreEscaped, html};
use std::collections::HashMap;

/// Explanations, each stored once however many students share it, and only parsed when opened.
#[derive(Default)]
pub struct Details {
    numbers: HashMap<blake3::Hash, usize>,
    templates: String,
}

impl Details {
    fn add(&mut self, markup: &Markup) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(blake3::hash(markup.0.as_bytes())).or_insert_with(|| {
            self.templates += &html! { template id={ "d" (next) } { (markup) } }.0;
            next
        })
    }

    pub fn templates(self) -> Markup {
        PreEscaped(self.templates)
    }
}

pub fn table(problem: &Statistics, details: &mut Details) -> Markup {
    let cases = problem.cases();
    let names: Vec<_> = cases.iter().map(|case| case.name.as_str()).collect();
    html! {
        div.scroll {
            table.students {
                thead { tr {
                    th aria-sort="ascending" { button data-sort="name" { "Student" } }
                    th { button data-sort="score" { "Mark" } }
                    th { button data-sort="verdict" { "Verdict" } }
                    th { div.map {
                        @for group in cases.chunk_by(|one, next| one.group == next.group) {
                            @let name = visible(&*group[0].group);
                            span.group style={ "--n:" (group.len()) } title=(name) { (name) }
                        }
                    } }
                } }
                tbody { @for row in &problem.rows { (table_row(row, &names, details)) } }
            }
        }
        p.legend {
            span { i.pass style="--n:1" {} " passed" }
            @for verdict in [Verdict::WrongAnswer, Verdict::TimeLimit, Verdict::MemoryLimit, Verdict::OutputLimit, Verdict::RuntimeError, Verdict::JudgeError] {
                span { i.cell.(verdict) { (verdict.code()[..1]) } " " (verdict.meaning()) }
            }
            span { "Click a student or a letter to see why." }
        }
    }
}

fn table_row(row: &Outcome, names: &[&str], details: &mut Details) -> Markup {
    let by_name: HashMap<_, _> = row.cases.iter().map(|case| (case.name.as_str(), case)).collect();
    let cases: Vec<Option<&CaseOutcome>> = names.iter().map(|name| by_name.get(name).copied()).collect();
    let passed = |case: &Option<&CaseOutcome>| case.map(|case| case.verdict.passed());
    let student = visible(row.student());
    html! {
        tr data-name=(student) data-score=(row.score.unwrap_or(-1.0)) data-verdict=(row.verdict) data-hint=[&row.hint] {
            th scope="row" { button.student data-detail=(details.add(&summary(row))) { (student) } }
            td.mark { (row.score.map_or("–".to_owned(), |score| format!("{score:.1}"))) }
            td { span.verdict.(row.verdict) { (row.verdict) } }
            td { div.map {
                @if row.cases.is_empty() { span.reason { (visible(&row.message)) } }
                // A run of passes is one element, which keeps a large class light.
                @else { @for run in cases.chunk_by(|one, next| passed(one) == passed(next) && passed(one) != Some(false)) {
                    @match run[0] {
                        Some(case) if !case.verdict.passed() => {
                            button.cell.(case.verdict) title=(visible(&case.name)) data-detail=(details.add(&failure(case))) {
                                (case.verdict.code()[..1])
                            }
                        }
                        Some(_) => i.pass style={ "--n:" (run.len()) } {},
                        None => i.group style={ "--n:" (run.len()) } {},
                    }
                } }
            } }
        }
    }
}

fn summary(row: &Outcome) -> Markup {
    html! {
        p.faint { (visible(&row.problem)) " · " (row.passed) " of " (row.total) " cases passed" @if !row.source.is_empty() { " · " (visible(&row.source)) } }
        @if !row.message.is_empty() {
            p { span.verdict.(row.verdict) { (row.verdict) } " " (visible(&row.message)) }
            (exhibits::render(&row.exhibits))
        }
        @if let Some(hint) = &row.hint { p.remark { b { "Likely cause: " } (prose(&explain::hint(hint))) } }
        @if let Some(fault) = &row.faulty_line {
            p.remark { b { "Look at " } (visible(explain::faulty_line(fault))) br; code { (visible(&fault.code)) } }
        }
        @for note in &row.notes { p.remark { b { "Note: " } (prose(note)) } }
    }
}

fn failure(case: &CaseOutcome) -> Markup {
    html! {
        p { span.verdict.(case.verdict) { (case.verdict) } " " (prose(&case.message)) }
        (exhibits::render(&case.exhibits))
    }
}
