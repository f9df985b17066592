//! Saved results: writing, reading and merging them.

use crate::basics::files::{self, FileError};
use crate::basics::text::{self, visible};
use crate::results::{FORMAT, Placement, Results};
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const MAX_RESULTS_BYTES: u64 = 4 << 30;
const MISSING_SHARDS_NAMED: usize = 20;

#[derive(Debug, thiserror::Error)]
pub enum ResultsError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: these are not results saved by --json: {}", files::label(.0), visible(.1.to_string()))]
    Malformed(PathBuf, serde_json::Error),
    #[error("{}: the results are in format {}, and this bfsjudge reads format {FORMAT}. Install a newer one", files::label(.0), .1)]
    Format(PathBuf, u32),
    #[error("{} and {} cannot be merged: {}", files::label(.0), files::label(.1), visible(.2))]
    Clash(PathBuf, PathBuf, String),
    #[error("the class is not complete. Missing: shard {0}")]
    MissingShards(String),
}

/// A line for each row and each case, which keeps the file small and its changes readable.
pub fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Default)]
    struct RowPerLine {
        depth: usize,
    }
    impl serde_json::ser::Formatter for RowPerLine {
        fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
            self.depth += 1;
            out.write_all(if first { b"" } else { b"," })?;
            out.write_all(if self.depth <= 2 { b"\n" } else { b"" })
        }

        fn end_array_value<W: ?Sized + Write>(&mut self, _: &mut W) -> io::Result<()> {
            self.depth -= 1;
            Ok(())
        }
    }
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, RowPerLine::default());
    serde::Serialize::serialize(results, &mut serializer)?;
    writeln!(out)
}

pub fn read(path: &Path) -> Result<Results, ResultsError> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        format: u32,
    }
    let text = text::decode(files::read(path, MAX_RESULTS_BYTES)?);
    let parsed = serde_json::from_slice::<Results>(&text);
    let format = match &parsed {
        Ok(results) => results.format,
        Err(_) => serde_json::from_slice::<Versioned>(&text).map_or(FORMAT, |versioned| versioned.format),
    };
    if format != FORMAT {
        return Err(ResultsError::Format(path.to_owned(), format));
    }
    let mut results = parsed.map_err(|error| ResultsError::Malformed(path.to_owned(), error))?;
    for case in results.results.iter_mut().flat_map(|row| &mut row.cases) {
        let placement = Placement::of_name(std::mem::take(&mut case.name), case.visibility);
        (case.name, case.group, case.visibility) = (placement.name, placement.group, placement.visibility);
    }
    Ok(results)
}

/// Reads results that were judged alike and do not overlap, as one.
pub fn merge(paths: &[PathBuf]) -> Result<Results, ResultsError> {
    let parts: Vec<_> = paths.iter().map(|path| read(path)).collect::<Result<_, _>>()?;
    let mut owners = HashMap::new();
    for (index, (part, path)) in parts.iter().zip(paths).enumerate() {
        let clash = |earlier: usize, cause| Err(ResultsError::Clash(paths[earlier].clone(), path.clone(), cause));
        if let Some((earlier, cause)) =
            (0..index).find_map(|earlier| Some((earlier, difference(&parts[earlier], part)?)))
        {
            return clash(earlier, cause);
        }
        for row in &part.results {
            if let Some(earlier) = owners.insert(row.identity(), index) {
                return clash(earlier, format!("they overlap, both having {} on {}", row.student(), row.problem));
            }
        }
    }
    let shards: Vec<_> = parts.iter().filter_map(|part| part.shard.as_ref()).collect();
    let of = shards.first().map_or(0, |shard| shard.of);
    let missing = (1..=of).filter(|&number| shards.iter().all(|shard| shard.number != number));
    let missing: Vec<_> = missing.take(MISSING_SHARDS_NAMED).map(|number| format!("{number}/{of}")).collect();
    if !missing.is_empty() {
        return Err(ResultsError::MissingShards(missing.join(", ")));
    }
    let scoring = parts.first().map(|part| part.scoring).unwrap_or_default();
    let mut merged = Results::new(BTreeMap::new(), scoring, Vec::new());
    for part in parts {
        merged.conditions.extend(part.conditions);
        merged.results.extend(part.results);
        merged.failed_cases.absorb(part.failed_cases);
    }
    Ok(merged.sorted())
}

fn difference(one: &Results, other: &Results) -> Option<String> {
    if let (Some(one), Some(other)) = (&one.shard, &other.shard) {
        if one.of != other.of || one.class != other.class {
            return Some(format!("shards {one} and {other} are not parts of one split of one class"));
        }
        if one.number == other.number {
            return Some(format!("they overlap, both being shard {one}"));
        }
    }
    if one.scoring != other.scoring {
        return Some("they were marked with different --scoring".into());
    }
    one.conditions.iter().find_map(|(problem, one)| {
        let other = other.conditions.get(problem).filter(|other| *other != one)?;
        let what = if one.cases != other.cases {
            "cases"
        } else if (one.time_limit_ms, one.memory_limit_kib) != (other.time_limit_ms, other.memory_limit_kib) {
            "limits"
        } else {
            "language or sandbox settings"
        };
        Some(format!("{problem} was judged with different {what}"))
    })
}
