//! A class's results for the terminal.

use super::statistics::{self, Statistics};
use super::style::{self, NOTICE, STRONG, painted};
use crate::basics::text::{count, listed, visible};
use crate::results::marks::{MarkedRow, Marks};
use crate::results::{Outcome, Results, Verdict};
use comfy_table::{CellAlignment, Table, presets};
use std::collections::BTreeMap;

const HARDEST_SHOWN: usize = 5;
const NAMES_SHOWN: usize = 3;

pub fn class(results: &Results) -> String {
    let mut text = String::new();
    for problem in statistics::by_problem(results) {
        text += &format!("{}\n{}\n", painted(STRONG, problem.title()), table(&problem));
        let hardest = problem.hardest_cases();
        text += &ranking("cases that fail most:", &hardest[..hardest.len().min(HARDEST_SHOWN)]);
        text += &ranking("likely mistakes, a program that:", &problem.commonest_hints());
    }
    let marks = Marks::of(results);
    if marks.are_assigned {
        text += &format!("{}\n{}\n", painted(STRONG, "points"), points_table(&marks));
    }
    text + &notices(&marks) + &summary(results)
}

fn table(problem: &Statistics) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(["student", "score", "passed", "verdict", "first failure"]);
    for row in &problem.rows {
        let reason = match row.deciding_case() {
            Some(case) => format!("{}: {}", case.name, case.kind),
            None => row.verdict.meaning().to_owned(),
        };
        table.add_row([
            visible(row.student()),
            row.score.map_or("-".to_owned(), |score| format!("{score:.1}")),
            format!("{}/{}", row.passed, row.total),
            row.verdict.to_string(),
            if row.verdict.passed() { String::new() } else { visible(reason) },
        ]);
    }
    for column in table.column_iter_mut().skip(1).take(2) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.trim_fmt() + "\n"
}

fn points_table(marks: &Marks) -> String {
    let shown = |points: Option<f64>, out_of: f64| {
        format!("{}/{out_of}", points.map_or("-".to_owned(), |points| points.to_string()))
    };
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(["student", "total", "by problem"]);
    for student in &marks.students {
        let problems = student.rows.iter().map(|MarkedRow { outcome, mark }| {
            let reasons =
                if mark.reasons.is_empty() { String::new() } else { format!(" ({})", mark.reasons.join("; ")) };
            format!("{} {}{reasons}", outcome.problem, shown(mark.points, mark.maximum()))
        });
        let problems = visible(problems.collect::<Vec<_>>().join(", "));
        table.add_row([visible(student.first().student()), shown(student.total, student.out_of), problems]);
    }
    table.column_iter_mut().skip(1).take(1).for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt() + "\n"
}

fn ranking(title: &str, counts: &[(&str, usize)]) -> String {
    let lines: String = counts.iter().map(|(item, number)| format!(" {number:>5}  {}\n", visible(item))).collect();
    if lines.is_empty() { lines } else { format!(" {title}\n{lines}\n") }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    Note,
    Question,
    JudgeError,
}

/// Notes, and what the teacher must settle. One that many students share is given once.
fn notices(marks: &Marks) -> String {
    let mut whose: BTreeMap<(Urgency, &str), Vec<&Outcome>> = BTreeMap::new();
    for row in marks.students.iter().flat_map(|student| &student.rows) {
        let urgency = if row.mark.question.is_some() { Urgency::Question } else { Urgency::JudgeError };
        let notes = row.outcome.all_notes().map(|note| (Urgency::Note, note));
        for notice in notes.chain(row.open_question().map(|question| (urgency, question))) {
            whose.entry(notice).or_default().push(row.outcome);
        }
    }
    let mut text = String::new();
    for ((urgency, notice), rows) in whose {
        let mut names: Vec<_> = rows.iter().map(|row| row.student()).collect();
        names.dedup();
        let label = match urgency {
            Urgency::Note => painted(NOTICE, "note"),
            Urgency::Question => painted(NOTICE.bold(), "open"),
            Urgency::JudgeError => style::verdict(Verdict::JudgeError),
        };
        // Further lines are for pasting into the assignment file.
        let lines: Vec<_> = notice.lines().map(visible).collect();
        text += &format!("{label} {}: {}\n", visible(listed(names, NAMES_SHOWN)), lines.join("\n    "));
    }
    if text.is_empty() { text } else { text + "\n" }
}

fn summary(results: &Results) -> String {
    let mut line = count(results.results.chunk_by(Outcome::is_same_student).count(), "student");
    if let Some(shard) = &results.shard {
        line += &format!(" in shard {shard}");
    }
    let verdicts = statistics::verdict_counts(&results.results);
    line.extend(verdicts.into_iter().map(|(verdict, number)| format!(", {number} {}", style::verdict(verdict))));
    line.extend(statistics::mean_score(&results.results).map(|mean| format!("; mean score {mean}")));
    line + "\n"
}
