//! A plan for the terminal: what would be judged and why, and what is left out.

use super::style::{self, NOTICE, STRONG, painted};
use crate::basics::text::{count, visible};
use crate::intake::{Entry, LeftOut, Plan, Row};
use crate::results::Verdict;
use std::collections::HashMap;

const LOOSE_FILES_NAMED: usize = 10;

pub fn render(plan: &Plan) -> String {
    let mut left_out: HashMap<_, Vec<_>> = HashMap::new();
    for file in &plan.left_out {
        left_out.entry(file.student.as_ref()).or_default().push(file);
    }
    let lines_of = |student| left_out.get(&student).into_iter().flatten().map(|file| left_out_line(file));
    let width = plan.rows.iter().map(|row| row.problem.chars().count()).max().unwrap_or(0);
    let students: Vec<_> = plan.rows.chunk_by(|one, next| one.student == next.student).collect();
    let mut text = String::new();
    for rows in &students {
        text += &format!("{}\n", painted(STRONG, visible(rows[0].student.to_string())));
        text.extend(rows.iter().map(|row| row_lines(row, width)));
        text.extend(lines_of(Some(&rows[0].student)));
    }
    if left_out.contains_key(&None) {
        text += &format!("{}\n", painted(STRONG, "no student's"));
        text.extend(lines_of(None));
    }
    let programs = plan.rows.iter().filter(|row| row.solution().is_some()).count();
    text += &format!("\n{}, {} to judge", count(students.len(), "student"), count(programs, "program"));
    for verdict in [Verdict::CompileError, Verdict::Missing, Verdict::JudgeError] {
        let rows = plan.rows.iter().filter(|row| row.refusal() == Some(verdict)).count();
        text.extend((rows > 0).then(|| format!(", {rows} {}", style::verdict(verdict))));
    }
    text + &format!(", {} left out\n", count(plan.left_out.len(), "file"))
}

fn row_lines(row: &Row, width: usize) -> String {
    let what = match &row.entry {
        Entry::Refused(verdict, message) => {
            // Further lines are for pasting into the assignment file.
            format!("{}: {}", style::verdict(*verdict), message.lines().map(visible).collect::<Vec<_>>().join("\n    "))
        }
        Entry::Program(_) | Entry::Outputs(_) => visible(format!("{}: {}", row.shown, row.reason)),
    };
    let modules = row.files.iter().filter(|file| file.as_str() != row.shown);
    let modules: String = modules.map(|file| format!("  {:width$}  with {}\n", "", visible(file.as_str()))).collect();
    format!("  {:width$}  {what}\n{modules}", visible(&row.problem))
}

fn left_out_line(file: &LeftOut) -> String {
    format!("  {} {}\n", painted(NOTICE, "left out"), visible(format!("{}: {}", file.path, file.reason)))
}

/// What a grading says about the files that are nobody's, if there are any that someone might miss.
pub fn loose_files(plan: &Plan) -> Option<String> {
    let loose = plan.left_out.iter().filter(|file| file.student.is_none() && !file.is_expected);
    let paths: Vec<_> = loose.map(|file| file.path.as_str()).collect();
    let named = paths[..paths.len().min(LOOSE_FILES_NAMED)].join(", ");
    (!paths.is_empty())
        .then(|| format!("skipped {} with no program, such as {named}", count(paths.len(), "loose file")))
}
