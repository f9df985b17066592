//! Languages: their commands and allowances, built in or from the user's TOML file.

mod toolchain;

pub use toolchain::{FIRST_JAVA_WITH_INSTANCE_MAIN, Tool, Toolchains};

use crate::basics::cache::{self, Key};
use crate::basics::files::{self, FileError};
use crate::basics::limits::{Limits, MIB};
use crate::basics::text;
use etcetera::BaseStrategy;
use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {cause}", files::label(path))]
    Invalid { path: PathBuf, cause: String },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    pub title: String,
    pub family: Family,
    pub extensions: Vec<String>,
    /// Extensions of files that are only ever included.
    pub headers: Vec<String>,
    /// Matches in a file that is a program and not a module.
    pub entry: Option<Pattern>,
    /// Its first group matches the names of the student's other files that a file uses.
    pub imports: Option<Pattern>,
    pub compile: Words,
    /// Added for more tries when the source does not compile as written.
    pub retry_flags: Choices,
    /// Added for the build that looks for the faulty line.
    pub checked_flags: Choices,
    pub run: Words,
    pub environment: Vec<String>,
    /// More paths that the toolchain needs to read.
    pub read: Vec<PathBuf>,
    pub time_factor: Option<f64>,
    /// Added to the memory limit, for the program's own data.
    pub extra_memory_mib: u32,
    /// Added again, for the runtime, and left out of `{memory_mib}`.
    pub runtime_memory_mib: u32,
    /// What the runtime prints when an allocation fails.
    pub out_of_memory: Vec<String>,
    /// A program that prints `ok`. If it fails, the toolchain is at fault and not the student.
    pub example: String,
}

/// Languages that need more than their commands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    C,
    Cpp,
    Java,
    Python,
    #[default]
    Other,
}

impl Family {
    pub fn is_c_or_cpp(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }
}

/// Sets of flags, which are tried in turn until one compiles.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "OneOrMore")]
pub struct Choices(pub Vec<Words>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "flags in a string, with each quotation mark closed, or a list of such strings")]
enum OneOrMore {
    One(Words),
    More(Vec<Words>),
}

impl From<OneOrMore> for Choices {
    fn from(written: OneOrMore) -> Self {
        let choices = match written {
            OneOrMore::One(flags) => vec![flags],
            OneOrMore::More(choices) => choices,
        };
        Self(choices.into_iter().filter(|flags| !flags.0.is_empty()).collect())
    }
}

/// A command line, split as a shell would split it but never given to one.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Words(pub Vec<String>);

impl TryFrom<String> for Words {
    type Error = &'static str;

    fn try_from(line: String) -> Result<Self, Self::Error> {
        shlex::split(&line).map(Self).ok_or("a quotation mark is not closed")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern(pub Regex);

impl TryFrom<String> for Pattern {
    type Error = regex_lite::Error;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        Regex::new(&pattern).map(Self)
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.0.to_string()
    }
}

impl Language {
    /// The problem's limits with this language's allowances.
    pub fn limits(&self, base: Limits) -> Limits {
        Limits {
            time: base.time.mul_f64(self.time_factor.unwrap_or(1.0)),
            memory: base.memory + (u64::from(self.extra_memory_mib) + u64::from(self.runtime_memory_mib)) * MIB,
        }
    }

    pub fn extension(&self) -> &str {
        self.extensions.first().map_or("script", String::as_str)
    }

    pub fn is_source(&self, path: &Path) -> bool {
        self.extensions.contains(&files::extension(path))
    }

    pub fn is_header(&self, path: &Path) -> bool {
        self.headers.contains(&files::extension(path))
    }

    fn complete(mut self, name: &str) -> Result<Self, String> {
        if self.run.0.is_empty() || self.extensions.is_empty() {
            return Err(format!("[languages.{name}] needs `extensions` and `run`"));
        }
        if self.time_factor.is_some_and(|factor| !(0.01..=100.0).contains(&factor)) {
            return Err(format!("[languages.{name}] needs a `time_factor` from 0.01 to 100"));
        }
        for extension in self.extensions.iter_mut().chain(&mut self.headers) {
            *extension = extension.trim_start_matches('.').to_lowercase();
        }
        if self.title.is_empty() {
            self.title = name.to_owned();
        }
        Ok(self)
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Config<T> {
    #[serde(default)]
    languages: BTreeMap<String, T>,
}

/// The user's own languages come first, so they win an extension.
pub struct Languages(pub Vec<Arc<Language>>);

impl Languages {
    pub fn default_file() -> Option<PathBuf> {
        Some(etcetera::choose_base_strategy().ok()?.config_dir().join("bfsjudge/config.toml"))
    }

    /// The built-in languages, changed by `file` if there is one.
    pub fn load(file: Option<&Path>) -> Result<Self, ConfigError> {
        let text = file.map(files::read_text).transpose()?.unwrap_or_default();
        Self::parse(&String::from_utf8_lossy(&text))
            .map_err(|cause| ConfigError::Invalid { path: file.unwrap_or(Path::new("builtin.toml")).to_owned(), cause })
    }

    fn parse(changes: &str) -> Result<Self, String> {
        let located = |error: toml::de::Error| {
            let line = text::line_at(changes.as_bytes(), error.span().map_or(0, |span| span.start));
            format!("line {line}: {}", error.message())
        };
        // Errors keep their line only before the tables are merged.
        toml::from_str::<Config<Language>>(changes).map_err(located)?;
        let tables = |text| toml::from_str::<Config<toml::Table>>(text).map(|config| config.languages).map_err(located);
        let mut builtin = tables(include_str!("builtin.toml"))?;
        let mut merged = Vec::new();
        for (name, changed) in tables(changes)? {
            let mut table = builtin.remove(&name).unwrap_or_default();
            table.extend(changed);
            merged.push((name, table));
        }
        let languages = merged
            .into_iter()
            .chain(builtin)
            .map(|(name, table)| table.try_into::<Language>().map_err(located)?.complete(&name).map(Arc::new));
        languages.collect::<Result<_, _>>().map(Self)
    }

    pub fn of_file(&self, path: &Path) -> Option<&Arc<Language>> {
        self.0.iter().find(|language| language.is_source(path))
    }

    /// Such as `.c, .cpp, .py`.
    pub fn extensions(&self) -> String {
        self.0.iter().map(|language| format!(".{}", language.extension())).collect::<Vec<_>>().join(", ")
    }

    pub fn digest(&self) -> Key {
        cache::key(&self.0)
    }
}
