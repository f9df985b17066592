//! The values in an assignment file that are checked as they are read.

use crate::basics::limits;
use crate::basics::text::pattern;
use jiff::civil::DateTime;
use regex_lite::Regex;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use std::time::Duration;

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(pub f64);

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Percentage(pub f64);

impl TryFrom<f64> for Points {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        (0.0..=1e6).contains(&number).then_some(Self(number)).ok_or("points are from 0 to 1,000,000")
    }
}

impl TryFrom<f64> for Percentage {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        (0.0..=100.0).contains(&number).then_some(Self(number)).ok_or("a percentage is from 0 to 100")
    }
}

/// Reads a value from its text, whether or not it was put in quotation marks.
fn parsed<'de, D: Deserializer<'de>, T>(value: D, parse: fn(&str) -> Result<T, String>) -> Result<Option<T>, D::Error> {
    let value = toml::Value::deserialize(value)?;
    parse(&value.as_str().map_or_else(|| value.to_string(), str::to_owned)).map(Some).map_err(D::Error::custom)
}

pub fn time_limit<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Duration>, D::Error> {
    parsed(value, limits::parse_time)
}

pub fn memory_limit<'de, D: Deserializer<'de>>(value: D) -> Result<Option<u64>, D::Error> {
    parsed(value, limits::parse_memory)
}

pub fn local_time<'de, D: Deserializer<'de>>(value: D) -> Result<Option<DateTime>, D::Error> {
    parsed(value, |text| {
        // A bare date could mean the day's start or its end, and a download's times have no zone.
        let time = text.parse().ok().filter(|_| pattern!(r"^[\d-]+[Tt ][\d:.]+$").is_match(text));
        time.ok_or_else(|| "give a date and a time of day without a zone, such as 2027-01-31T23:59:00".into())
    })
}

pub fn name_pattern<'de, D: Deserializer<'de>>(value: D) -> Result<Option<Regex>, D::Error> {
    parsed(value, |text| {
        let pattern = Regex::new(text).map_err(|error| format!("this is no regular expression: {error}"))?;
        let groups: Vec<_> = pattern.capture_names().flatten().collect();
        let is_known = groups.iter().all(|group| ["name", "id", "time"].contains(group));
        match is_known && groups.iter().any(|&group| group != "time") {
            true => Ok(pattern.clone()),
            false => Err("the pattern needs a group (?<name>...) or (?<id>...), and may have (?<time>...)".into()),
        }
    })
}
