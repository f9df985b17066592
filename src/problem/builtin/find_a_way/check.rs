//! Explaining an output that differs from the reference's.

use super::grid::{Grid, WALKERS};
use super::input::clean_grids;
use super::solve::{MINUTES_PER_STEP, Search};
use crate::basics::text::{Token, count, is_plain_number, quoted, split_lines, tokens};
use crate::cases::Solved;
use crate::problem::slips;
use crate::results::Rejection;
use crate::results::diff::diff;
use crate::results::exhibit::{Exhibit, Map, Place, Route};

/// The most rows and columns of a grid that are drawn.
const WINDOW: [usize; 2] = [15, 31];

pub fn explain(case: &Solved, output: &[u8]) -> Rejection {
    let total = case.part_lines.len();
    let pairs = || tokens(&case.answer).zip(tokens(output));
    let agreeing = pairs().take_while(|(expected, actual)| expected.text == actual.text).count();
    let (expected, actual) = (tokens(&case.answer).nth(agreeing), tokens(output).nth(agreeing));
    let input_line = case.part_lines.get(agreeing).copied().unwrap_or(0);
    let grid_name = format!("grid {} (input line {input_line})", agreeing + 1);
    let (given, all_numbers) =
        tokens(output).fold((0, true), |(given, all), token| (given + 1, all && is_number(token)));
    let counts = format!("the output has {} for {}", count(given, "answer"), count(total, "grid"));

    let rejection = match (expected, actual) {
        (_, None) if agreeing == 0 => slips::no_output(),
        (_, None) => Rejection::wrong("missing answers", format!("{counts}; none is given for {grid_name}")),
        (_, Some(actual)) if !is_number(actual) => {
            return slips::unexpected(actual, "an answer").showing([answer_diff(case, output, false)]);
        }
        (None, Some(actual)) => {
            let message = format!("line {}: {counts}; {} is the first extra one", actual.line, quoted(actual.text));
            Rejection::wrong("extra answers", message)
        }
        (Some(expected), Some(actual)) => {
            let (right, found) = (quoted(expected.text), quoted(actual.text));
            let mut message = format!("line {}: expected {right} for {grid_name}, found {found}", actual.line);
            let wrong = pairs().filter(|(expected, actual)| expected.text != actual.text).count();
            let mut kind = "a wrong number of minutes";
            if given > total {
                kind = "extra answers";
                message += &format!("; {counts}, so some may be debug text");
            } else if given < total {
                kind = "missing answers";
                message += &format!("; {counts}, so some are missing");
            } else if total > 1 {
                message += &format!("; wrong answers: {wrong} of {total}");
            }
            Rejection::wrong(kind, message)
        }
    };
    let map = clean_grids(&case.input).nth(agreeing).and_then(|grid| draw(&grid, &grid_name));
    rejection.showing([answer_diff(case, output, all_numbers)]).showing(map)
}

fn is_number(token: Token) -> bool {
    is_plain_number(token.text.strip_prefix(b"-").unwrap_or(token.text))
}

/// Numbers are compared one by one however they are laid out, and other text line by line.
fn answer_diff(case: &Solved, output: &[u8], all_numbers: bool) -> Exhibit {
    let numbered = |text| tokens(text).map(|token| (token.line, token.text));
    if all_numbers {
        return diff(numbered(&case.answer), numbered(output));
    }
    let lines = (1..).zip(split_lines(output).map(<[u8]>::trim_ascii));
    diff(numbered(&case.answer), lines.filter(|(_, line)| !line.is_empty()))
}

fn draw(grid: &Grid, name: &str) -> Option<Exhibit> {
    let mut search = Search::default();
    let meeting = search.best_meeting(grid)?;
    let goal = grid.place(meeting.kfc);
    let sides = [grid.height, grid.width];
    let [rows, columns] = [0, 1].map(|axis| {
        let length = sides[axis].min(WINDOW[axis]);
        let start = (goal[axis] as usize - 1).saturating_sub(length / 2).min(sides[axis] - length);
        start..start + length
    });
    let mut title = format!("{name}, {} x {}", grid.height, grid.width);
    if [rows.len(), columns.len()] != sides {
        let [down, across] = [&rows, &columns].map(|range| format!("{} to {}", range.start + 1, range.end));
        title += &format!(", cropped to rows {down} and columns {across}");
    }
    let is_shown =
        |&[row, column]: &Place| rows.contains(&(row as usize - 1)) && columns.contains(&(column as usize - 1));
    let routes = WALKERS.map(char::from).into_iter().enumerate().map(|(walker, symbol)| {
        let places: Vec<_> = search.route(grid, walker, meeting.kfc).iter().map(|&cell| grid.place(cell)).collect();
        let steps = count(meeting.steps[walker] as usize, "step");
        Route {
            symbol: symbol.to_ascii_lowercase(),
            label: format!("{symbol} walks {steps} from {}", spelled(places[0])),
            places: places.into_iter().filter(is_shown).collect(),
        }
    });
    let [first, second] = meeting.steps;
    Some(Exhibit::Map(Map {
        title,
        corner: [rows.start as u32 + 1, columns.start as u32 + 1],
        rows: (grid.rows().skip(rows.start).take(rows.len()))
            .map(|row| String::from_utf8_lossy(&row[columns.clone()]).into_owned())
            .collect(),
        goal,
        goal_label: format!(
            "the best KFC, at {}: ({first} + {second}) x {MINUTES_PER_STEP} = {} minutes",
            spelled(goal),
            meeting.minutes()
        ),
        routes: routes.collect(),
    }))
}

fn spelled([row, column]: Place) -> String {
    format!("row {row}, column {column}")
}
