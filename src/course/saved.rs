//! Saved results under an assignment file that may have changed since they were judged.

use super::Assignment;
use crate::basics::cache;
use crate::basics::files::{AtPath, FileError};
use crate::results::{Results, Scoring};
use serde::Serialize;
use std::collections::BTreeMap;
use std::io;

const FILES: &str = "files";
const NEAR_MISS: &str = "near_miss";

fn digest<T: Serialize>(values: impl Iterator<Item = T>) -> Option<String> {
    let values: Vec<_> = values.collect();
    (!values.is_empty()).then(|| cache::short(&cache::key(&values)))
}

/// A hash of each key of the file that only judging can apply. `searches_fixes` is what `near_miss` needs.
pub fn judging_keys(assignment: &Assignment, searches_fixes: bool) -> BTreeMap<String, String> {
    let (problems, students) = (|| assignment.problems.iter(), assignment.students.iter());
    let digests = [
        ("path", digest(problems().filter_map(|rules| rules.path.as_ref()))),
        ("cases", digest(problems().filter_map(|rules| rules.cases.as_ref()))),
        ("time_limit", digest(problems().filter_map(|rules| Some((&rules.key, rules.limits().time?))))),
        ("memory_limit", digest(problems().filter_map(|rules| Some((&rules.key, rules.limits().memory?))))),
        ("give_up_after", digest(assignment.give_up_after.iter())),
        (FILES, digest(students.filter(|rules| !rules.files.is_empty()).map(|rules| (&rules.key, &rules.files)))),
        (NEAR_MISS, searches_fixes.then(String::new)),
    ];
    digests.into_iter().filter_map(|(key, digest)| Some((key.to_owned(), digest?))).collect()
}

/// The results under the file's scoring. It is an error if the file asks for something that needs judging.
pub fn bring_up_to_date(mut results: Results, assignment: &Assignment) -> Result<Results, FileError> {
    let Some(path) = &assignment.path else { return Ok(results) };
    let refuse = |cause: String| Err(io::Error::other(cause + ". Grade again")).at(path);
    // Without an assignment file, the cases and limits came from the command line.
    let had_file = results.results.iter().any(|row| row.mark.is_some());
    let lacks_fixes = assignment.near_miss.is_some() && results.results.iter().all(|row| row.fix.is_none());
    for (key, digest) in judging_keys(assignment, lacks_fixes) {
        if results.judged_under.get(&key) != Some(&digest) && (had_file || key == FILES || key == NEAR_MISS) {
            return refuse(format!("these results were not judged with this `{key}`"));
        }
    }
    let Some(scoring) = assignment.scoring.filter(|&scoring| scoring != results.scoring) else { return Ok(results) };
    for row in results.results.iter_mut().filter(|row| !row.cases.is_empty() && row.score.is_some()) {
        let skipped_by_scoring = results.scoring != Scoring::Cases && row.cases.iter().any(|case| case.not_run);
        if row.cases.len() < row.total || skipped_by_scoring {
            return refuse(format!("`scoring` has changed, and some cases of {} were not run", row.student()));
        }
        row.score = Some(scoring.score(&row.cases));
    }
    Ok(Results { scoring, ..results })
}
