//! Parsers for the values of arguments.

use crate::basics::limits::{LARGEST_MEMORY_LIMIT, LONGEST_TIME_LIMIT, MIB};
use crate::basics::text::visible;
use crate::problem::{Problem, builtin};
use clap::builder::{PossibleValue, TypedValueParser};
use std::ffi::OsStr;
use std::time::Duration;

pub type NamedProblem = &'static dyn Problem;

/// Accepts aliases too, and lists only the ids in help and completions.
#[derive(Clone)]
pub struct ProblemParser;

impl TypedValueParser for ProblemParser {
    type Value = NamedProblem;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<NamedProblem, clap::Error> {
        problem.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let facts = builtin::ALL.into_iter().map(Problem::facts);
        Some(Box::new(facts.map(|facts| PossibleValue::new(facts.id).alias(facts.alias))))
    }
}

pub fn problem(name: &str) -> Result<NamedProblem, String> {
    builtin::named(name).ok_or_else(|| {
        let ids = builtin::ALL.map(|problem| problem.facts().id).join(" or ");
        let names = builtin::ALL.into_iter().flat_map(|problem| [problem.facts().id, problem.facts().alias]);
        let likeness = |known: &&str| (100.0 * strsim::jaro(known, &name.to_lowercase())) as u32;
        match names.max_by_key(likeness).filter(|closest| likeness(closest) > 70) {
            _ if name.contains(['.', '/']) || std::path::Path::new(name).exists() => {
                format!(
                    "that looks like a path. The problem, {ids}, comes first: `bfsjudge COMMAND PROBLEM {}`",
                    visible(name)
                )
            }
            Some(closest) => format!("no such problem. Did you mean `{closest}`?"),
            None => format!("no such problem. It is {ids}"),
        }
    })
}

/// A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    (seconds.or_else(|| humantime::parse_duration(text).ok()))
        .filter(|time| (Duration::from_millis(1)..=LONGEST_TIME_LIMIT).contains(time))
        .ok_or_else(|| "give a time from 1ms to 1h, such as 1.5s or 500ms".to_owned())
}

pub fn memory(text: &str) -> Result<u64, String> {
    (text.parse::<bytesize::ByteSize>().ok().map(|size| size.0))
        .filter(|size| (MIB..=LARGEST_MEMORY_LIMIT).contains(size))
        .ok_or_else(|| "give a size with its unit, from 1MiB to 1TiB, such as 64MiB".to_owned())
}

pub fn shard(text: &str) -> Result<(usize, usize), String> {
    (text.split_once('/').and_then(|(number, of)| Some((number.parse().ok()?, of.parse().ok()?))))
        .filter(|&(number, of)| (1..=of).contains(&number))
        .ok_or_else(|| "give K/N with K from 1 to N, such as 2/4".to_owned())
}
