//! Parsers for the values of arguments.

use crate::interop::protocols::Protocol;
use crate::problem::{Catalogue, Scale};
use crate::results::Scoring;
use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use std::ffi::OsStr;

/// Takes any text, which is looked up later, and offers the built-in problems to completions.
#[derive(Clone)]
pub struct ProblemName;

impl TypedValueParser for ProblemName {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let tutors = Catalogue::builtin().problems.into_iter().filter_map(|problem| problem.tutor);
        Some(Box::new(tutors.map(|tutor| PossibleValue::new(tutor.facts().id))))
    }
}

/// Each choice is its name, its value and its help.
fn one_of<T: Copy + Send + Sync>(choices: &'static [(&str, T, &str)]) -> impl TypedValueParser<Value = T> {
    let names = choices.iter().map(|&(name, _, help)| PossibleValue::new(name).help(help));
    PossibleValuesParser::new(names).try_map(|typed| {
        choices.iter().find(|(name, ..)| *name == typed).map(|&(_, value, _)| value).ok_or("no such value")
    })
}

pub fn scoring() -> impl TypedValueParser<Value = Scoring> {
    one_of(&[
        ("cases", Scoring::Cases, "The share of cases passed"),
        ("groups", Scoring::Groups, "The share of groups (subfolders) in which every case passed"),
        ("all", Scoring::All, "100 if every case passed, else 0"),
    ])
}

pub fn scale() -> impl TypedValueParser<Value = Scale> {
    one_of(&[
        ("tiny", Scale::Tiny, "Small enough to solve by eye"),
        ("small", Scale::Small, "Small enough to solve by hand"),
        ("medium", Scale::Medium, "Between small and full"),
        ("full", Scale::Full, "As large as the statement allows"),
    ])
}

pub fn protocol() -> impl TypedValueParser<Value = Protocol> {
    one_of(&[
        ("testlib", Protocol::Testlib, "IN OUT ANS [REPORT [-appes]]; exit 0, 1, or 3 for the jury's fault"),
        ("kattis", Protocol::Kattis, "IN ANS FEEDBACKDIR < OUT; exit 42 or 43"),
        ("hustoj", Protocol::Hustoj, "IN ANS OUT; exit 0 or 1"),
    ])
}

pub fn shard(text: &str) -> Result<(usize, usize), String> {
    (text.split_once('/').and_then(|(number, of)| Some((number.parse().ok()?, of.parse().ok()?))))
        .filter(|&(number, of)| (1..=of).contains(&number))
        .ok_or_else(|| "give K/N with K from 1 to N, such as 2/4".to_owned())
}
