//! The top of a problem's section: marks, hard cases and common mistakes.

use super::exhibits::prose;
use crate::report::statistics::{self, Statistics};
use crate::results::Conditions;
use maud::{Markup, html};

const RANKED: usize = 5;

pub fn render(problem: &Statistics, conditions: Option<&Conditions>) -> Markup {
    let rows = || problem.rows.iter().copied();
    // Ten bands, and one more for full marks.
    let mut bands = [0_usize; 11];
    for score in rows().filter_map(|row| row.score) {
        bands[((score / 10.0) as usize).min(10)] += 1;
    }
    let tallest = bands.into_iter().max().unwrap_or(0).max(1);
    html! {
        h2 {
            (problem.title())
            @if let Some(conditions) = conditions.filter(|conditions| conditions.time_limit_ms > 0) {
                small {
                    (conditions.time_limit_ms as f64 / 1000.0) " s, " (conditions.memory_limit_kib / 1024) " MiB"
                    @if !conditions.sandbox { ", no sandbox" }
                }
            }
        }
        p.tally {
            @if let Some(mean) = statistics::mean_score(rows()) { span { "mean " b { (mean) } } }
            @for (verdict, number) in statistics::verdict_counts(rows()) {
                span { b { (number) } " " (verdict.meaning()) }
            }
        }
        div.cards {
            div.card {
                h3 { "Marks" }
                div.histogram {
                    @for (band, number) in bands.into_iter().enumerate() {
                        div {
                            b { @if number > 0 { (number) } }
                            i style={ "height:" (number * 84 / tallest) "px" } {}
                            span { (band * 10) @if band < 10 { "+" } }
                        }
                    }
                }
            }
            (ranking("Cases that fail most", &problem.hardest_cases(), problem.rows.len(), "No case fails."))
            (ranking("Likely mistakes: a program that…", &problem.commonest_hints(), problem.rows.len(), "None was recognised."))
        }
    }
}

fn ranking(title: &str, counts: &[(&str, usize)], total: usize, when_empty: &str) -> Markup {
    html! {
        div.card {
            h3 { (title) }
            @if counts.is_empty() { p.faint { (when_empty) } }
            @for (item, number) in counts.iter().take(RANKED) {
                div.rank style={ "--share:" (100 * number / total.max(1)) "%" } { span { (prose(item)) } b { (number) } }
            }
        }
    }
}
