//! The class as a whole: its totals, and each problem's mistakes and hard cases.

use super::phrases::{points, prose};
use crate::basics::text::visible;
use crate::report::explain;
use crate::report::statistics::{self, Statistics};
use crate::results::marks::Marks;
use crate::results::{Conditions, Results};
use maud::{Markup, html};

const HARDEST_SHOWN: usize = 5;
/// A histogram has this many bands, and one more for full marks.
const BANDS: usize = 10;

pub fn render(results: &Results, marks: &Marks, problems: &[Statistics]) -> Markup {
    html! {
        aside #overview.stack {
            (totals(marks))
            @for problem in problems {
                @if let Some(id) = problem.problem { (problem_card(id, problem, results.conditions.get(id))) }
            }
        }
    }
}

fn totals(marks: &Marks) -> Markup {
    let out_of = marks.students.iter().map(|student| student.out_of).fold(0.0, f64::max);
    let totals: Vec<_> = marks.students.iter().filter_map(|student| student.total).collect();
    if totals.is_empty() || out_of <= 0.0 {
        return html! {};
    }
    let mut bands = [0_usize; BANDS + 1];
    for total in &totals {
        bands[((BANDS as f64 * total / out_of) as usize).min(BANDS)] += 1;
    }
    let tallest = bands.into_iter().max().unwrap_or(1);
    let mean = totals.iter().sum::<f64>() / totals.len() as f64;
    html! {
        details.card open {
            summary { h2 { "Totals" } small { "mean " (points(Some(mean), out_of)) " of " (out_of) } }
            div.histogram {
                @for (band, number) in bands.into_iter().enumerate() {
                    div {
                        b { @if number > 0 { (number) } }
                        i style={ "--share:" (100 * number / tallest) } {}
                        span.faint { (points(Some(out_of * band as f64 / BANDS as f64), out_of)) }
                    }
                }
            }
        }
    }
}

fn problem_card(id: &str, problem: &Statistics, conditions: Option<&Conditions>) -> Markup {
    let rows = || problem.rows.iter().copied();
    let verdicts = statistics::verdict_counts(rows()).into_iter();
    let verdicts: Vec<_> = verdicts.map(|(verdict, number)| format!("{number}\u{a0}{verdict}")).collect();
    let (mistakes, hardest) = (problem.commonest_hints(), problem.hardest_cases());
    let share = |number: usize| format!("--share:{}", 100 * number / problem.rows.len());
    html! {
        details.card open data-problem=(id) data-arrows {
            summary {
                h2 { (problem.title()) }
                @if let Some(mean) = statistics::mean_score(rows()) { small { "mean " (mean) "%" } }
            }
            p { (verdicts.join(", ")) }
            @if let Some(conditions) = conditions.filter(|conditions| conditions.time_limit_ms > 0) {
                small {
                    (conditions.time_limit_ms as f64 / 1000.0) " s, " (conditions.memory_limit_kib / 1024) " MiB"
                    @if !conditions.sandbox { ", no sandbox" }
                }
            }
            @if !mistakes.is_empty() { h3 { "Likely mistakes: a program that…" } }
            @for (hint, number) in mistakes {
                button.rank data-action="filter" data-mistake=(hint) style=(share(number))
                    title={ (problem.title()) ": " (visible(explain::hint(hint))) } {
                    span { (prose(hint)) } b { (number) }
                }
            }
            @if !hardest.is_empty() {
                h3 {
                    "Cases that fail most "
                    @if hardest.len() > HARDEST_SHOWN { small { (HARDEST_SHOWN) " of " (hardest.len()) } }
                }
            }
            @for (rank, &(case, number)) in hardest.iter().enumerate().take(HARDEST_SHOWN) {
                button.rank data-action="filter" data-fails=(rank) style=(share(number))
                    title={ (problem.title()) ": fails " (visible(case)) } {
                    span { (visible(case)) } b { (number) }
                }
            }
        }
    }
}
