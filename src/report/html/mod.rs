//! One self-contained page. maud escapes every value, so a program's output is only ever text.

mod assets;
mod attention;
mod cases;
mod exhibits;
mod failures;
mod overview;
mod parts;
mod phrases;
mod review;
mod source;
mod table;

use super::statistics;
use crate::basics::text::count;
use crate::results::Results;
use crate::results::marks::Marks;
use maud::{DOCTYPE, Markup, html};
use review::Reviews;
use std::io::{self, Write};

const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let marks = Marks::of(results);
    let problems = statistics::by_problem(results);
    let students = count(marks.students.len(), "student");
    let mut reviews = Reviews::new(results, &marks);
    let head = html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content=(POLICY);
            title { "bfsjudge: " (students) }
            (assets::style())
        }
    };
    let views = html! {
        div #class {
            header.bar {
                h1 { "bfsjudge " small { (students) @if let Some(shard) = &results.shard { ", shard " (shard) } } }
                (filters(results, &marks))
            }
            main.page.columns {
                div.stack {
                    (attention::render(&marks))
                    p #filters.card role="status" { b #shown {} span #chosen {} button.link data-action="clear" { "Show all" } }
                    (table::render(&marks, &problems, &mut reviews))
                }
                (overview::render(results, &marks, &problems))
            }
        }
        div #review hidden { (review_bar()) main #student.page.stack tabindex="-1" {} }
    };
    // The parts are most of the page, so they go out without being copied into it.
    write!(out, r#"{}<html lang="en">{}<body>{}"#, DOCTYPE.0, head.0, views.0)?;
    reviews.parts().write(out)?;
    write!(out, "{}</body></html>", assets::script().0)
}

fn filters(results: &Results, marks: &Marks) -> Markup {
    let undecided = marks.students.iter().filter(|student| attention::is_undecided(student)).count();
    html! {
        input #search.control type="search" autocomplete="off" aria-keyshortcuts="/"
            placeholder="Find a student or mistake" aria-label="Find a student or mistake";
        select #verdict.control autocomplete="off" aria-label="Verdict" {
            option value="" { "All verdicts" }
            @if undecided > 0 { option value="undecided" { "Needs your decision" } }
            @for verdict in statistics::verdict_counts(&results.results).into_keys() {
                option value=(verdict) { (verdict) ": " (verdict.meaning()) }
            }
        }
    }
}

fn review_bar() -> Markup {
    html! {
        nav.bar {
            button.control data-action="close" aria-keyshortcuts="Escape" title="Class (Esc)" { "←" span { " Class" } }
            b #reviewed {}
            span #place.faint {}
            button #previous.control data-action="step" aria-keyshortcuts="k" title="Previous (k)" { "‹" span { " Previous" } }
            button #next.control data-action="step" aria-keyshortcuts="j" title="Next (j)" { span { "Next " } "›" }
        }
    }
}
