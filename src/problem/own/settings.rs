//! What a problem's `problem.yaml` says, or what holds without one.

use super::unsupported;
use super::yaml::{self, LimitsYaml, ProblemYaml};
use crate::basics::files;
use crate::basics::limits::{self, LARGEST_MEMORY_LIMIT, LimitChanges, Limits, MIB};
use crate::basics::text::{quoted, visible};
use crate::cases::CaseError;
use serde_json::Value;
use std::path::Path;
use std::time::Duration;

pub const FILE: &str = "problem.yaml";

const DEFAULT_TIME: Duration = Duration::from_secs(2);
const PLAIN_MEMORY: u64 = 512 * MIB;
/// The specification's typical default.
const PACKAGE_MEMORY: u64 = 2048 * MIB;
const CHECKER_LIMITS: Limits = Limits { time: Duration::from_secs(10), memory: 2048 * MIB };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// There is no `problem.yaml`.
    Plain,
    Legacy,
    /// `2025-09`, which was once `2023-07-draft`.
    Current,
}

/// What a legacy package's `validation` says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Validation {
    Unstated,
    Default,
    Custom,
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub format: Format,
    pub title: Option<String>,
    pub stated_limits: LimitChanges,
    pub output_limit: Option<u64>,
    pub checker_limits: Limits,
    pub validation: Validation,
    /// For the checker, on every case.
    pub flags: Vec<String>,
}

impl Settings {
    pub fn read(root: &Path) -> Result<Self, CaseError> {
        let path = root.join(FILE);
        let mut settings = Self::of_yaml(yaml::read(&path)?).map_err(|cause| CaseError::unusable(&path, cause))?;
        if settings.stated_limits.time.is_none() {
            settings.stated_limits.time = domjudge_time_limit(root)?;
        }
        Ok(settings)
    }

    fn of_yaml(yaml: Option<ProblemYaml>) -> Result<Self, String> {
        let format = match yaml.as_ref().map(|yaml| yaml.problem_format_version.as_deref()) {
            None => Format::Plain,
            Some(None | Some("legacy" | "legacy-icpc")) => Format::Legacy,
            Some(Some("2025-09" | "2023-07-draft" | "2023-07")) => Format::Current,
            Some(Some(other)) => return Err(unsupported(&format!("`problem_format_version: {}`", visible(other)))),
        };
        let yaml = yaml.unwrap_or_default();
        refuse_what_is_unsupported(&yaml)?;
        let limits: LimitsYaml = yaml.limits.unwrap_or_default();
        let checker_limits = LimitChanges {
            time: seconds("validation_time", limits.validation_time)?,
            memory: mebibytes("validation_memory", limits.validation_memory)?,
        };
        Ok(Self {
            format,
            title: yaml.name.get("en").or(Some(&yaml.name)).and_then(|name| texts(name).first().map(visible)),
            stated_limits: LimitChanges {
                time: seconds("time_limit", limits.time_limit)?,
                memory: mebibytes("memory", limits.memory)?,
            },
            output_limit: mebibytes("output", limits.output)?,
            checker_limits: CHECKER_LIMITS.changed(checker_limits),
            validation: match yaml.validation.as_deref().map(str::trim) {
                None => Validation::Unstated,
                Some("default") => Validation::Default,
                Some("custom") => Validation::Custom,
                Some(other) => return Err(unsupported(&format!("`validation: {}`", visible(other)))),
            },
            flags: yaml::words(&yaml.validator_flags.unwrap_or_default()),
        })
    }

    pub fn limits(&self) -> Limits {
        let memory = if self.format == Format::Plain { PLAIN_MEMORY } else { PACKAGE_MEMORY };
        Limits { time: DEFAULT_TIME, memory }.changed(self.stated_limits)
    }
}

fn refuse_what_is_unsupported(yaml: &ProblemYaml) -> Result<(), String> {
    let kinds = yaml::words(&texts(&yaml.r#type).join(" "));
    if kinds.iter().any(|kind| kind != "pass-fail") {
        return Err(unsupported(&format!("`type: {}`", visible(kinds.join(" ")))));
    }
    if !texts(&yaml.constants).is_empty() {
        return Err(unsupported("`constants`"));
    }
    if texts(&yaml.languages).iter().any(|language| language != "all") {
        return Err(unsupported("`languages`") + ". Without that key, every language is judged");
    }
    Ok(())
}

/// Every text and number in a value, which may be a list or a map.
fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => vec![text.clone()],
        Value::Array(values) => values.iter().flat_map(texts).collect(),
        Value::Object(values) => values.values().flat_map(texts).collect(),
        other => vec![other.to_string()],
    }
}

fn seconds(key: &str, value: Option<f64>) -> Result<Option<Duration>, String> {
    let time = value.map(|seconds| limits::parse_time(&seconds.to_string())).transpose();
    time.map_err(|_| format!("`limits.{key}` must be a number of seconds, from 0.001 to 3600"))
}

fn mebibytes(key: &str, value: Option<f64>) -> Result<Option<u64>, String> {
    let most = LARGEST_MEMORY_LIMIT / MIB;
    match value {
        Some(size) if !(1.0..=most as f64).contains(&size) => {
            Err(format!("`limits.{key}` must be a number of MiB, from 1 to {most}"))
        }
        _ => Ok(value.map(|size| (size * MIB as f64) as u64)),
    }
}

/// The legacy format has no key for a time limit, so DOMjudge reads one from two other files.
fn domjudge_time_limit(root: &Path) -> Result<Option<Duration>, CaseError> {
    let in_ini = |text: &str| {
        let mut entries = text.lines().filter_map(|line| line.split_once('='));
        let (_, value) = entries.find(|(key, _)| key.trim() == "timelimit")?;
        Some(value.trim().trim_matches(['"', '\'']).to_owned())
    };
    for name in [".timelimit", "domjudge-problem.ini"] {
        let path = root.join(name);
        if !path.is_file() {
            continue;
        }
        let text = String::from_utf8_lossy(&files::read_text(&path)?).trim().to_owned();
        if let Some(stated) = if name == ".timelimit" { Some(text) } else { in_ini(&text) } {
            let refusal = |remedy| CaseError::unusable(&path, format!("{}: {remedy}", quoted(stated.as_bytes())));
            return limits::parse_time(&stated).map(Some).map_err(refusal);
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(text: &str) -> Result<Settings, String> {
        Settings::of_yaml(Some(yaml::parse(text)?))
    }

    #[test]
    fn both_formats_give_a_title_and_limits() {
        let files = [
            ("", Format::Legacy, None, 2000, 2048),
            ("# nothing\nlimits:\nvalidator_flags:\n", Format::Legacy, None, 2000, 2048),
            ("name: 2048\r\nlimits:\r\n  memory: 64\r\n", Format::Legacy, Some("2048"), 2000, 64),
            (
                "problem_format_version: 2025-09\nname: {de: Springer, en: Knight}\ntype: [pass-fail]\nlimits: {time_limit: 0.5}",
                Format::Current,
                Some("Knight"),
                500,
                2048,
            ),
        ];
        for (text, format, title, milliseconds, mebibytes) in files {
            let settings = settings(text).unwrap();
            let limits = Limits { time: Duration::from_millis(milliseconds), memory: mebibytes * MIB };
            assert_eq!((settings.format, settings.title.as_deref(), settings.limits()), (format, title, limits));
        }
    }

    #[test]
    fn what_cannot_be_judged_rightly_is_refused_by_name() {
        let files = [
            ("type: scoring", "`type: scoring`"),
            ("type: [interactive, multi-pass]", "`type: interactive multi-pass`"),
            ("validation: custom interactive", "`validation: custom interactive`"),
            ("constants: {most: 5}", "`constants`"),
            ("languages: [c]", "`languages`"),
            ("problem_format_version: 2031-01", "2031-01"),
            ("limits: {time_limit: 0}", "`limits.time_limit` must be"),
            ("limits: {memory: -1}", "`limits.memory` must be"),
            ("name: x\nvalidator_flag: y", "`validator_flag`"),
            ("name: x\nlimits: {time: 1}", "line 2"),
        ];
        for (text, complaint) in files {
            let error = settings(text).unwrap_err();
            assert!(error.contains(complaint), "{error}");
        }
    }
}
