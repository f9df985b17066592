//! One self-contained page. maud escapes every value, so a program's output is only ever text.

mod exhibits;
mod overview;
mod students;

use super::statistics;
use crate::basics::text::count;
use crate::results::Results;
use maud::{DOCTYPE, PreEscaped, html};
use std::io::{self, Write};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let problems = statistics::by_problem(results);
    let students = count(statistics::by_student(results).len(), "student");
    let mut details = students::Details::default();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { "bfsjudge: " (students) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                header {
                    h1 { "bfsjudge " span { (students) @if let Some(shard) = &results.shard { ", shard " (shard) } } }
                    input #search type="search" placeholder="Find a student or mistake" aria-label="Find a student or mistake";
                    select #verdict aria-label="Verdict" {
                        option value="" { "All verdicts" }
                        @for (verdict, number) in statistics::verdict_counts(&results.results) {
                            option value=(verdict) { (verdict) ": " (verdict.meaning()) " (" (number) ")" }
                        }
                    }
                    output #shown {}
                }
                main {
                    @for problem in &problems {
                        section {
                            (overview::render(problem, problem.problem.and_then(|id| results.conditions.get(id))))
                            (students::table(problem, &mut details))
                        }
                    }
                }
                dialog {
                    form method="dialog" { h2 #title {} button aria-label="Close" { "×" } }
                    div #body {}
                }
                (details.templates())
                script { (PreEscaped(include_str!("report.js"))) }
            }
        }
    };
    out.write_all(page.0.as_bytes())
}
