//! A row's failures, each with its evidence and its case's whole text.

use super::cases::Shade;
use super::exhibits;
use super::parts::Parts;
use super::phrases::{badge, prose};
use crate::basics::text::{count, visible};
use crate::results::exhibit::Exhibit;
use crate::results::material::{CaseText, FailedCases};
use crate::results::{CaseOutcome, Counterexample, Outcome};
use maud::{Markup, html};
use std::collections::HashMap;
use std::sync::Arc;

/// An input that is no longer than this may be shown unfolded.
const SHORT_INPUT_BYTES: usize = 2000;

/// Draws failures into the store, so that what many students share is there once.
pub struct Failures<'a> {
    pub parts: Parts,
    texts: &'a FailedCases,
    /// By problem and case. A large input is then gone through only once.
    stored_cases: HashMap<(String, String), StoredCase>,
}

impl<'a> Failures<'a> {
    pub fn new(texts: &'a FailedCases) -> Self {
        Self { parts: Parts::default(), texts, stored_cases: HashMap::new() }
    }

    /// A button for each failing case, and the place where the chosen one is drawn. Returns the part's number.
    pub fn add_chooser(&mut self, row: &Outcome) -> usize {
        let deciding = row.deciding_case().map(|case| &case.name);
        let default = row.faulty_line.as_ref().map(|fault| &fault.case).or(deciding);
        let chooser = html! {
            div.groups data-arrows="choose" {
                @for group in row.cases.chunk_by(|one, next| one.group == next.group) {
                    small { (visible(&*group[0].group)) }
                    div.cases { @for case in group { (self.square(row, case, default == Some(&case.name))) } }
                }
            }
            @if deciding.is_some() { div.failure.stack aria-live="polite" {} }
        };
        self.parts.add(&chooser)
    }

    fn square(&mut self, row: &Outcome, case: &CaseOutcome, is_default: bool) -> Markup {
        let (shade, name) = (Shade::of(case), visible(&case.name));
        if case.verdict.passed() {
            return html! { i.case.(shade.class()) title=(name) { (shade.symbol()) } };
        }
        let failure = self.failure(&row.problem, case);
        html! {
            button.case.(shade.class()) title={ (name) ": " (shade.meaning()) } data-action="choose" data-case=(name)
                data-part=(self.parts.add(&failure)) data-default[is_default] { (shade.symbol()) }
        }
    }

    fn failure(&mut self, problem: &str, case: &CaseOutcome) -> Markup {
        html! {
            div {
                h2 { @if case.not_run { span.verdict.not-run { "not run" } } @else { (badge(case.verdict)) } " " (visible(&case.name)) }
                p { (prose(&case.message)) }
            }
            (self.exhibits(&case.exhibits))
            (self.case_text(problem, case))
        }
    }

    pub fn exhibits(&mut self, all: &[Arc<Exhibit>]) -> Markup {
        html! { div.exhibits { @for exhibit in all { figure data-include=(self.parts.add(&exhibits::draw(exhibit))) {} } } }
    }

    fn case_text(&mut self, problem: &str, case: &CaseOutcome) -> Markup {
        let Some(CaseText { input, answer }) = self.texts.get(problem, &case.name) else {
            return html! { p.faint { "The results do not hold this case's whole input. It is in the case's own file." } };
        };
        let stored = self.stored_cases.entry((problem.to_owned(), case.name.clone())).or_insert_with(|| StoredCase {
            input: StoredText::new(input, &mut self.parts),
            answer: StoredText::new(answer, &mut self.parts),
        });
        html! {
            (stored.input.fold("Whole input", &format!("{}.in", case.name), is_worth_unfolding(input, &case.exhibits)))
            (stored.answer.fold("Expected answer", &format!("{}.out", case.name), false))
        }
    }

    pub fn counterexample(&mut self, found: &Counterexample) -> Markup {
        let input = StoredText::new(&found.input, &mut self.parts);
        html! {
            div { h2 { (badge(found.verdict)) " A small input that it fails on" } p { (prose(&found.message)) } }
            (self.exhibits(&found.exhibits))
            (input.fold("Whole input", "counterexample.in", is_worth_unfolding(&found.input, &found.exhibits)))
            p { small { "To repeat it: " } code.command { (visible(&found.command)) } }
        }
    }
}

/// Whether an input is short, and no exhibit has all of it.
fn is_worth_unfolding(input: &str, exhibits: &[Arc<Exhibit>]) -> bool {
    let has_all = |exhibit: &Exhibit| matches!(exhibit, Exhibit::Listing(listing) if listing.text == input.trim_end());
    input.len() <= SHORT_INPUT_BYTES && !exhibits.iter().map(Arc::as_ref).any(has_all)
}

struct StoredCase {
    input: StoredText,
    answer: StoredText,
}

struct StoredText {
    part: usize,
    lines: usize,
}

impl StoredText {
    fn new(text: &str, parts: &mut Parts) -> Self {
        Self { part: parts.add_text(text), lines: text.lines().count() }
    }

    fn fold(&self, title: &str, file_name: &str, is_open: bool) -> Markup {
        html! {
            details open[is_open] data-text=(self.part) data-file=(file_name) {
                summary { (title) " " small { (count(self.lines, "line")) } }
                div.whole-text {}
                button.link data-action="save" { "Save as a file" }
            }
        }
    }
}
