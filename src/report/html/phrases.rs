//! Small pieces that every part of the page sets alike.

use crate::basics::text::visible;
use crate::results::marks::{Mark, MarkedRow, Marks, rounded};
use crate::results::{Outcome, Verdict};
use maud::{Markup, html};

/// A message, with what stands between backticks set as code.
pub fn prose(message: &str) -> Markup {
    let text = visible(message);
    if text.matches('`').count() % 2 == 1 {
        return html! { (text) };
    }
    html! { @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

/// A line of a program, whose tabs the page can show as they are.
pub fn code_line(line: &[u8]) -> String {
    line.split(|&byte| byte == b'\t').map(visible).collect::<Vec<_>>().join("\t")
}

pub fn badge(verdict: Verdict) -> Markup {
    html! { span.verdict.(verdict) title=(verdict.meaning()) { (verdict) } }
}

pub fn problem_title(row: &Outcome) -> String {
    visible(row.problem_id().unwrap_or("unknown problem"))
}

/// Points, or a question mark while they are not known.
pub fn points(points: Option<f64>, out_of: f64) -> String {
    points.map_or("?".to_owned(), |points| rounded(points, out_of, 2).to_string())
}

pub fn percent(score: Option<f64>) -> String {
    score.map_or("?".to_owned(), |score| format!("{score}%"))
}

/// How a row's worth is given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Points,
    /// No assignment file gave the problems points.
    Percent,
}

impl Unit {
    pub fn of(marks: &Marks) -> Self {
        if marks.are_assigned { Self::Points } else { Self::Percent }
    }

    pub fn worth(self, row: &MarkedRow) -> Markup {
        let Mark { points: earned, out_of, .. } = *row.mark;
        match self {
            Self::Points => html! { b { (points(earned, out_of)) } span.faint { "/" (points(Some(out_of), out_of)) } },
            Self::Percent => html! { b { (percent(row.outcome.score)) } },
        }
    }
}
