//! The YAML files of the ICPC problem package format, legacy and 2025-09.
//!
//! An unknown key is an error, as the specification says: a mistyped one would change marks unnoticed.
//! So keys that do not bear on judging are listed too, as `IgnoredAny`.

use crate::basics::files;
use crate::basics::limits::MIB;
use crate::basics::text::visible;
use crate::cases::CaseError;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;
use std::path::Path;

const MAX_YAML_BYTES: u64 = MIB;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ProblemYaml {
    pub problem_format_version: Option<String>,
    /// One word or a list.
    pub r#type: Value,
    /// A text, or one for each language.
    pub name: Value,
    pub limits: Option<LimitsYaml>,
    pub validation: Option<String>,
    pub validator_flags: Option<String>,
    pub languages: Value,
    pub constants: Value,
    uuid: IgnoredAny,
    version: IgnoredAny,
    author: IgnoredAny,
    credits: IgnoredAny,
    source: IgnoredAny,
    source_url: IgnoredAny,
    license: IgnoredAny,
    rights_owner: IgnoredAny,
    embargo_until: IgnoredAny,
    keywords: IgnoredAny,
    #[serde(alias = "scoring")]
    grading: IgnoredAny,
    allow_file_writing: IgnoredAny,
}

/// Times are in seconds, and sizes in MiB.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LimitsYaml {
    pub time_limit: Option<f64>,
    pub memory: Option<f64>,
    pub output: Option<f64>,
    pub validation_time: Option<f64>,
    pub validation_memory: Option<f64>,
    time_multiplier: IgnoredAny,
    time_multipliers: IgnoredAny,
    time_safety_margin: IgnoredAny,
    time_resolution: IgnoredAny,
    code: IgnoredAny,
    compilation_time: IgnoredAny,
    compilation_memory: IgnoredAny,
    validation_output: IgnoredAny,
    validation_passes: IgnoredAny,
}

/// `testdata.yaml`, `test_group.yaml`, or one case's `NAME.yaml`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct GroupYaml {
    pub output_validator_flags: Option<String>,
    pub output_validator_args: Option<Vec<String>>,
    pub args: Option<Vec<String>>,
    pub grading: Option<String>,
    pub grader_flags: Option<String>,
    on_reject: IgnoredAny,
    accept_score: IgnoredAny,
    reject_score: IgnoredAny,
    range: IgnoredAny,
    max_score: IgnoredAny,
    score_aggregation: IgnoredAny,
    require_pass: IgnoredAny,
    input_validator_flags: IgnoredAny,
    input_validator_args: IgnoredAny,
    static_validator_args: IgnoredAny,
    static_validation_score: IgnoredAny,
    input_visualizer_args: IgnoredAny,
    output_visualizer_args: IgnoredAny,
    full_feedback: IgnoredAny,
    hint: IgnoredAny,
    description: IgnoredAny,
}

/// `None` if there is no such file.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<Option<T>, CaseError> {
    if !path.is_file() {
        return Ok(None);
    }
    let text = crate::basics::text::decode(files::read(path, MAX_YAML_BYTES)?);
    parse(&String::from_utf8_lossy(&text)).map(Some).map_err(|cause| CaseError::unusable(path, cause))
}

pub fn parse<T: DeserializeOwned + Default>(text: &str) -> Result<T, String> {
    let parsed = serde_saphyr::from_str::<Option<T>>(text);
    parsed.map(Option::unwrap_or_default).map_err(|error| visible(error.without_snippet().to_string()))
}

/// The words of a text such as `validator_flags`.
pub fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_owned).collect()
}
