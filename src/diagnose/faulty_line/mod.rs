//! Finding the line at fault, by running a failing case under the compiler's run-time checks.
//! They also report much that does no harm, so each report is tested before it is shown.

mod checked;
mod enlarge;
mod report;

use super::{Observation, Unfinished};
use crate::basics::text::{clipped, split_lines};
use crate::build::Source;
use crate::cases::Case;
use crate::judge::Judge;
use crate::problem::Problem;
use crate::results::exhibit::LINE_WIDTH;
use crate::results::{FaultyLine, Verdict};
use bstr::ByteSlice;
use checked::Checked;
use report::{Access, Fault, Kind};
use std::time::Duration;

/// So many of the smallest passing cases are run for comparison.
const SMALL_CONTROLS: usize = 4;
/// A case that timed out is run for this part of the limit, since a fault that leads to that comes early.
const TIMEOUT_SHARE: u32 = 2;
/// An enlarged array has room for as many `int`s as the memory limit, up to so many.
const MOST_PLACES: u64 = 32_000_000;
const TIME_TO_FILL: Duration = Duration::from_secs(6);

pub enum Pointer {
    Line(FaultyLine),
    /// An array overflows, but its size is not the mistake.
    Note(String),
}

pub struct Inspector<'a> {
    pub judge: &'a Judge,
    pub problem: &'a Problem,
    pub source: &'a Source,
}

impl Inspector<'_> {
    /// Tries the first failure and the first crash of `observed`, which is in order of size.
    /// `is_explained` says that a hint already tells why an array overflows.
    pub fn inspect(&self, observed: &[Observation], is_explained: bool) -> Result<Option<Pointer>, Unfinished> {
        let first = |is_wanted: fn(Verdict) -> bool| observed.iter().find(|seen| is_wanted(seen.outcome.verdict));
        let mut suspects: Vec<_> = first(|verdict| !verdict.passed()).into_iter().collect();
        suspects.extend(first(|verdict| verdict == Verdict::RuntimeError));
        suspects.dedup_by_key(|seen| seen.case.digest);
        if suspects.is_empty() || self.source.language.checked_flags.0.is_empty() {
            return Ok(None);
        }
        // The sanitizers' libraries may be installed later, so a failed build is not remembered.
        let checked = Checked::build(self.judge, self.source, self.problem.limits)?.ok_or(Unfinished)?;
        let passing: Vec<_> =
            observed.iter().filter(|seen| seen.outcome.verdict.passed()).map(|seen| seen.case).collect();
        for Observation { case, outcome, .. } in suspects {
            let share = if outcome.verdict == Verdict::TimeLimit { TIMEOUT_SHARE } else { 1 };
            let faults = checked.run(case, self.problem.limits.time / share)?.faults;
            let Some(fault) = self.first_harmful(faults, &checked, &passing)? else { continue };
            let note = if is_explained { None } else { self.endless_overflow(&fault, case)? };
            return Ok(note.map(Pointer::Note).or_else(|| self.faulty_line(&fault, case).map(Pointer::Line)));
        }
        Ok(None)
    }

    /// A fault that a small case passes with is harmless. A large case can pass by luck with an array
    /// that is too small, so that speaks only for a read.
    fn first_harmful(
        &self,
        all: Vec<Fault>,
        checked: &Checked,
        passing: &[&Case],
    ) -> Result<Option<Fault>, Unfinished> {
        let is_stray_read = |fault: &Fault| {
            let on_its_line = |access| all.iter().any(|other| other.is_on_line_of(fault) && other.access == access);
            fault.kind == Kind::OutsideArray && on_its_line(Access::Read) && !on_its_line(Access::Write)
        };
        // The answers of the built-in problems are small, so only an "infinity" can overflow there.
        let is_infinity = |fault: &Fault| {
            fault.overflows_infinity() || (fault.kind == Kind::Overflow && self.problem.tutor.is_some())
        };
        let is_untestable = |fault: &Fault| passing.is_empty() && is_stray_read(fault);
        let mut faults: Vec<_> = all.iter().filter(|fault| !is_infinity(fault) && !is_untestable(fault)).collect();

        let (small, large) = passing.split_at(passing.len().min(SMALL_CONTROLS));
        let controls = small.iter().map(|case| (case, true)).chain(large.last().map(|case| (case, false)));
        for (case, is_small) in controls {
            let is_testable = |fault: &Fault| is_small || is_stray_read(fault);
            if faults.iter().any(|fault| is_testable(fault)) {
                let harmless = checked.run(case, self.problem.limits.time)?.faults;
                let recurs =
                    |fault: &Fault| harmless.iter().any(|same| same.is_on_line_of(fault) && same.kind == fault.kind);
                faults.retain(|fault| !(is_testable(fault) && recurs(fault)));
            }
        }
        Ok(faults.first().copied().cloned())
    }

    /// A note, if the array that overflows does so however large it is made.
    fn endless_overflow(&self, fault: &Fault, case: &Case) -> Result<Option<String>, Unfinished> {
        let places = MOST_PLACES.min(self.problem.limits.memory / size_of::<i32>() as u64);
        let mut source = self.source.clone();
        let file = &mut source.files[fault.file];
        let line = self.code(fault).unwrap_or_default().to_str_lossy();
        let Some(text) = enlarge::enlarged(&file.content.to_str_lossy(), &line, &fault.message, places) else {
            return Ok(None);
        };
        file.content = text.into_bytes();
        let Some(checked) = Checked::build(self.judge, &source, self.problem.limits)? else { return Ok(None) };
        let run = checked.run(case, TIME_TO_FILL)?;
        let again = format!("index {places} out of bounds");
        let is_endless = run.is_out_of_memory || run.faults.iter().any(|fault| fault.message.starts_with(&again));
        Ok(is_endless.then(|| {
            format!(
                "an array runs full, but a larger array does not help: with {places} places it runs full too. \
                Look for states that are never marked as visited, or for another loop that does not end"
            )
        }))
    }

    fn code(&self, fault: &Fault) -> Option<&[u8]> {
        split_lines(&self.source.files[fault.file].content).nth(fault.line.checked_sub(1)?)
    }

    fn faulty_line(&self, fault: &Fault, case: &Case) -> Option<FaultyLine> {
        let path = &self.source.files[fault.file].path;
        Some(FaultyLine {
            case: case.name().to_owned(),
            file: self.source.with_own_names(path).trim_start_matches("src/").to_owned(),
            line: fault.line,
            code: clipped(self.code(fault)?.trim_ascii(), LINE_WIDTH),
            kind: fault.kind.words().to_owned(),
            message: clipped(fault.message.as_bytes(), LINE_WIDTH),
        })
    }
}
