//! Saved results: writing, reading and merging them.

use crate::basics::files::{self, AtPath, FileError};
use crate::basics::text::{self, visible};
use crate::results::{ExhibitPool, FORMAT, Outcome, Placement, Results};
use serde::{Deserialize, Deserializer, de};
use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::io::{self, BufReader, Write};
use std::path::{Path, PathBuf};

const MAX_RESULTS_BYTES: u64 = 4 << 30;
const MISSING_SHARDS_NAMED: usize = 20;

#[derive(Debug, thiserror::Error)]
pub enum ResultsError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: this cannot be read as results saved by --json: {}", files::label(.0), visible(.1.to_string()))]
    Malformed(PathBuf, serde_json::Error),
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

/// The file is never in memory as a whole.
pub fn read(path: &Path) -> Result<Results, ResultsError> {
    let text = BufReader::new(text::decoded(files::open(path, MAX_RESULTS_BYTES)?));
    match serde_json::from_reader(text) {
        Err(error) if error.is_io() => Ok(Err(error).at(path)?),
        parsed => parsed.map_err(|error| ResultsError::Malformed(path.to_owned(), error)),
    }
}

/// Refuses another format before its other fields are taken for faults.
pub(super) fn read_format<'de, D: Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
    match u32::deserialize(input)? {
        FORMAT => Ok(FORMAT),
        other => Err(de::Error::custom(format!(
            "install a newer bfsjudge, since this one reads format {FORMAT} and the file says format {other}"
        ))),
    }
}

/// Each row is made small as soon as it is read, and gets back what was not saved.
pub(super) fn read_rows<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Outcome>, D::Error> {
    struct Rows;
    impl<'de> de::Visitor<'de> for Rows {
        type Value = Vec<Outcome>;

        fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
            out.write_str("a list of rows")
        }

        fn visit_seq<A: de::SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let (mut rows, mut exhibits) = (Vec::new(), ExhibitPool::default());
            while let Some(mut row) = list.next_element::<Outcome>()? {
                for case in &mut row.cases {
                    let placement = Placement::of_name(std::mem::take(&mut case.name), case.visibility);
                    (case.name, case.group, case.visibility) = (placement.name, placement.group, placement.visibility);
                    exhibits.share(case);
                }
                row.cases.shrink_to_fit();
                rows.push(row);
            }
            Ok(rows)
        }
    }
    input.deserialize_seq(Rows)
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
        merged.judged_under.extend(part.judged_under);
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
