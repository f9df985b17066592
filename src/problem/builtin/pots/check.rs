//! The checker: simulate the submitted list, and say where it goes wrong.

use super::input::Puzzle;
use super::moves::{self, EMPTY, IMPOSSIBLE, Move};
use super::solve::shortest;
use crate::basics::text::{Token, count, is_plain_number, quoted, tokens};
use crate::cases::Solved;
use crate::problem::slips;
use crate::results::Rejection;
use crate::results::exhibit::{Exhibit, Gauge, Levels, Step};
use bstr::ByteSlice;

/// Moves shown on each side of the one pointed at, and at the start of a list.
const STEPS_AROUND: usize = 10;
const STEPS_AT_START: usize = 4;
const ANSWER_LINES: usize = 9;
const OWN_LIST: &str = "the list in the output";

pub fn check(case: &Solved, output: &[u8]) -> Result<(), Rejection> {
    let puzzle =
        Puzzle::from_clean(&case.input).ok_or_else(|| Rejection::judge_error("the stored input is damaged".into()))?;
    let optimum = tokens(&case.answer).next().and_then(|first| number(first.text));
    Checker { puzzle, optimum, output }.check().map_err(|mut rejection| {
        rejection.exhibits.insert(0, Exhibit::head("input", &case.input, 1).into());
        let title = if optimum.is_some() { "expected, or any list as short" } else { "expected" };
        rejection.showing([Exhibit::head(title, &case.answer, ANSWER_LINES)])
    })
}

fn number(token: &[u8]) -> Option<usize> {
    token.to_str().ok().filter(|_| is_plain_number(token))?.parse().ok()
}

struct Checker<'a> {
    puzzle: Puzzle,
    /// `None` if the target cannot be measured.
    optimum: Option<usize>,
    output: &'a [u8],
}

impl Checker<'_> {
    fn check(&self) -> Result<(), Rejection> {
        let mut rest = tokens(self.output);
        let first = rest.next().ok_or_else(|| self.no_output())?;
        if first.text.eq_ignore_ascii_case(IMPOSSIBLE.as_bytes()) {
            return self.check_impossible(first, rest.next());
        }
        let Some(optimum) = self.optimum else {
            return Err(self.pointing_at(first, self.not_impossible(first)));
        };
        if !is_plain_number(first.text) {
            return Err(self.pointing_at(first, not_a_count(first, optimum)));
        }
        let list = rest
            .map(|token| Move::named(token.text).ok_or(token))
            .collect::<Result<Vec<_>, _>>()
            .map_err(|token| self.pointing_at(token, not_a_move(token)))?;
        if number(first.text) != Some(list.len()) {
            let message = format!(
                "line {}: the count is {}, but the list has {}",
                first.line,
                quoted(first.text),
                count(list.len(), "move")
            );
            let rejection = Rejection::wrong("the count disagrees with the list", message);
            return Err(self.pointing_at(first, rejection));
        }
        self.check_end(&list)?;
        self.check_length(&list, optimum)
    }

    fn no_output(&self) -> Rejection {
        let mut rejection = slips::no_output();
        rejection.message += &match self.optimum {
            Some(optimum) => format!("; the answer is a list of {}", count(optimum, "move")),
            None => format!("; the answer is `{IMPOSSIBLE}`"),
        };
        rejection
    }

    fn check_impossible(&self, word: Token, extra: Option<Token>) -> Result<(), Rejection> {
        let (line, found) = (word.line, quoted(word.text));
        if let Some(list) = shortest(self.puzzle, EMPTY) {
            let message =
                format!("line {line}: the output says {found}, but this list of {} works", count(list.len(), "move"));
            let rejection = Rejection::wrong("no list where one exists", message);
            return Err(rejection.showing([self.levels("a shortest list", &list, list.len())]));
        }
        if word.text != IMPOSSIBLE.as_bytes() {
            return Err(self.pointing_at(word, letter_case(word, IMPOSSIBLE)));
        }
        extra.map_or(Ok(()), |extra| {
            let text = quoted(extra.rest_of_line());
            let message = format!("line {}: {text} follows `impossible`, which is the whole answer", extra.line);
            Err(self.pointing_at(extra, Rejection::wrong("extra output", message)))
        })
    }

    /// Explains an output that starts with `first` where the answer is `impossible`.
    fn not_impossible(&self, first: Token) -> Rejection {
        let (line, target) = (first.line, self.puzzle.target);
        let reason = if target > self.puzzle.larger_pot() {
            format!("neither pot holds {target} litres")
        } else {
            let measure = self.puzzle.common_measure();
            format!("every level is a multiple of {measure}, and {target} is not")
        };
        let second = tokens(self.output).nth(1);
        let is_move = |token: Token| Move::named(token.text).is_some();
        if is_move(first) || (is_plain_number(first.text) && second.is_none_or(is_move)) {
            let message =
                format!("line {line}: the output gives a list, but none exists: {reason}. The answer is `impossible`");
            Rejection::wrong("a list where none exists", message)
        } else if second.is_none() && first.text.is_ascii() {
            let found = quoted(first.text);
            let message = format!("line {line}: no list exists, so print the word `impossible`, not {found}");
            Rejection::wrong("not an answer that the statement allows", message)
        } else {
            slips::unexpected(first, "the answer, `impossible`")
        }
    }

    fn check_end(&self, list: &[Move]) -> Result<(), Rejection> {
        let target = self.puzzle.target;
        let states = || moves::states(list, self.puzzle.capacities);
        let [first, second] = states().last().unwrap_or(EMPTY);
        if first == target || second == target {
            return Ok(());
        }
        let mut message = format!(
            "line {}: the list ends with {first} and {second} litres in the pots, and neither is {target}",
            self.line_of(list.len())
        );
        if let Some(index) = states().position(|state| state.contains(&target)) {
            message += &format!(". It had {target} after move {}, and went on", index + 1);
        }
        let rejection = Rejection::wrong("the list ends without the target", message);
        Err(rejection.showing([self.levels(OWN_LIST, list, list.len())]))
    }

    fn check_length(&self, list: &[Move], optimum: usize) -> Result<(), Rejection> {
        if list.len() == optimum {
            return Ok(());
        }
        let lengths = format!("{}, and the shortest has {optimum}", count(list.len(), "move"));
        if list.len() < optimum {
            return Err(Rejection::judge_error(format!("the reference is wrong: a valid list has {lengths}")));
        }
        let reached = moves::states(&list[..optimum], self.puzzle.capacities);
        let states: Vec<_> = std::iter::once(EMPTY).chain(reached).enumerate().collect();
        // Once a shortest finish is lost it stays lost, so bisection finds the move that lost it.
        let lost_at = states.partition_point(|&(made, state)| {
            shortest(self.puzzle, state).is_some_and(|finish| made + finish.len() == optimum)
        });
        let mut message = format!(
            "line {}: the list works but has {lengths}. After move {lost_at}, {}, no shortest finish is left",
            self.line_of(lost_at),
            list[lost_at - 1].name()
        );
        match shortest(self.puzzle, states[lost_at - 1].1).as_deref() {
            Some([better, ..]) => message += &format!("; {} keeps one", better.name()),
            _ => message += "; the target was reached before it",
        }
        Err(Rejection::wrong("not the shortest list", message).showing([self.levels(OWN_LIST, list, lost_at)]))
    }

    /// The line of the move with this number.
    fn line_of(&self, number: usize) -> usize {
        tokens(self.output).nth(number).map_or(1, |token| token.line)
    }

    fn pointing_at(&self, token: Token, rejection: Rejection) -> Rejection {
        rejection.showing([Exhibit::around("output", self.output, token.line)])
    }

    fn levels(&self, title: &str, list: &[Move], marked: usize) -> Exhibit {
        let capacities = self.puzzle.capacities;
        let is_short = list.len() <= 2 * STEPS_AROUND;
        let steps = (1..)
            .zip(list.iter().zip(moves::states(list, capacities)))
            .filter(|&(number, _)| is_short || number <= STEPS_AT_START || marked.abs_diff(number) < STEPS_AROUND)
            .map(|(number, (made, levels))| Step { number, label: made.name().into(), levels });
        Exhibit::Levels(Levels {
            title: title.to_owned(),
            gauges: [0, 1].map(|pot| Gauge { label: format!("pot {}", pot + 1), capacity: capacities[pot] }),
            target: self.puzzle.target,
            steps: steps.collect(),
            step_count: list.len(),
            marked,
        })
    }
}

fn letter_case(token: Token, right: &str) -> Rejection {
    let message = format!("line {}: {} must be `{right}`: letter case matters", token.line, quoted(token.text));
    Rejection::wrong("wrong letter case", message)
}

fn not_a_count(token: Token, optimum: usize) -> Rejection {
    let (line, found) = (token.line, quoted(token.text));
    if Move::named(token.text).is_some() {
        let message = format!("line {line}: the number of moves must come before the first move, {found}");
        Rejection::wrong("the count is missing", message)
    } else if token.text.starts_with(b"-") && number(&token.text[1..]).is_some() {
        let message = format!("line {line}: the count is {found}, but a list of {} exists", count(optimum, "move"));
        Rejection::wrong("a negative count", message)
    } else {
        slips::unexpected(token, "the number of moves")
    }
}

fn not_a_move(token: Token) -> Rejection {
    let (line, found) = (token.line, quoted(token.text));
    let squeezed: Vec<u8> =
        token.rest_of_line().iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(16).collect();
    for name in Move::ALL.map(Move::name) {
        if token.text.eq_ignore_ascii_case(name.as_bytes()) {
            return letter_case(token, name);
        }
        if token.text.len() < name.len() && squeezed.starts_with_str(name) {
            let text = quoted(token.rest_of_line().trim_ascii());
            let message = format!("line {line}: {text} has a space inside a move; write `{name}`");
            return Rejection::wrong("a space inside a move", message);
        }
    }
    let verbs = ["FILL", "DROP", "POUR"];
    let has_verb = verbs.iter().any(|verb| squeezed.to_ascii_uppercase().starts_with_str(verb));
    if has_verb || token.text.ends_with(b")") {
        let names = Move::ALL.map(Move::name).join(" ");
        return Rejection::wrong("not a move", format!("line {line}: {found} is not a move; the moves are {names}"));
    }
    slips::unexpected(token, "a move")
}
