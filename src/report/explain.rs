//! One submission's failures, in words.

use super::draw;
use super::style::{self, BAD, FAINT, GOOD, NOTICE, STRONG, painted};
use crate::basics::text::{count, visible};
use crate::results::exhibit::Exhibit;
use crate::results::{CaseOutcome, Counterexample, FaultyLine, Fix, Outcome, Rejection, Verdict};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Unless all are asked for: so many failures in full, each of another kind, and so many in a line.
const FULL_FAILURES: usize = 3;
const SHORT_FAILURES: usize = 8;

/// A verdict on something, the reason, and the evidence.
pub fn block(verdict: Verdict, subject: &str, message: &str, exhibits: &[Arc<Exhibit>]) -> String {
    let mut text = format!("{} {}\n", style::verdict(verdict), painted(STRONG, visible(subject)));
    if !message.is_empty() {
        text += &format!("  {}\n", visible(message));
    }
    for exhibit in exhibits {
        text.push('\n');
        text.extend(draw::lines(exhibit).iter().map(|line| format!("  {line}\n")));
    }
    text
}

pub fn rejection(rejection: &Rejection) -> String {
    block(rejection.verdict, rejection.kind, &rejection.message, &rejection.exhibits)
}

pub fn failure(case: &CaseOutcome) -> String {
    block(case.verdict, &case.name, &case.message, &case.exhibits) + "\n"
}

pub fn hint(hint: &str) -> String {
    format!("the results match a program that {hint}")
}

pub fn faulty_line(fault: &FaultyLine) -> String {
    let detail = if fault.message.is_empty() { String::new() } else { format!(" ({})", fault.message) };
    format!(
        "{}:{}: on {}, the compiler's run-time checks report {}{detail}",
        fault.file, fault.line, fault.case, fault.kind
    )
}

/// All that there is to say, but for the first `already_shown` failures.
pub fn outcome(outcome: &Outcome, already_shown: usize, shows_all: bool) -> String {
    let mut text = String::new();
    if !outcome.message.is_empty() {
        text += &(block(outcome.verdict, outcome.verdict.meaning(), &outcome.message, &outcome.exhibits) + "\n");
    }
    let (mut kinds, mut brief) = (BTreeSet::new(), Vec::new());
    for (index, case) in outcome.failures().filter(|case| !case.not_run).enumerate() {
        let has_more_to_show = !case.exhibits.is_empty() || case.verdict == Verdict::JudgeError;
        let is_full = shows_all || (has_more_to_show && kinds.len() < FULL_FAILURES && kinds.insert(&case.kind));
        match (index < already_shown, is_full && has_more_to_show) {
            (true, _) => {}
            (false, true) => text += &failure(case),
            (false, false) => brief.push(case),
        }
    }
    // For a secret case such a line is all that a student gets, so then none is cut.
    let is_cut = !shows_all && !brief.iter().any(|case| case.is_withheld);
    let listed = if is_cut { brief.len().min(SHORT_FAILURES) } else { brief.len() };
    for case in &brief[..listed] {
        text += &format!("{} {}: {}\n", style::verdict(case.verdict), visible(&case.name), visible(&case.message));
    }
    if listed < brief.len() {
        text += &painted(FAINT, format!("… and {}\n", count(brief.len() - listed, "more failing case")));
    }
    let not_run: Vec<_> = outcome.failures().filter(|case| case.not_run).collect();
    if let Some(first) = not_run.first() {
        text += &format!("{} {}\n", count(not_run.len(), "more case"), visible(&first.message));
    }
    if !brief.is_empty() || !not_run.is_empty() {
        text.push('\n');
    }
    text + &remarks(outcome) + &outcome.fix.as_ref().map(fix).unwrap_or_default()
}

/// What there is to say of the search for a change, if it has none to show.
pub fn search(outcome: &Outcome, was_wanted: bool) -> String {
    let remark = match was_wanted {
        _ if outcome.fix.is_some() => return String::new(),
        false => "--suggest looks for a small change that makes it pass",
        true if outcome.is_search_unfinished => "the search for a change could not be finished; try again",
        true => "no small change was found that makes it pass",
    };
    painted(FAINT, remark) + "\n"
}

/// It is no part of `remarks`, which Gradescope shows to students who can hand in again.
fn fix(fix: &Fix) -> String {
    let mut text = format!("{} {}\n", label("suggestion"), visible(&fix.description));
    for line in fix.patch.lines().skip_while(|line| !line.starts_with("@@")) {
        let style = match line.chars().next() {
            Some('-') => BAD,
            Some('+') => GOOD,
            _ => FAINT,
        };
        text += &format!("  {}\n", painted(style, visible(line.replace('\t', "    "))));
    }
    text
}

fn label(label: &str) -> String {
    painted(NOTICE.bold(), format!("{label}:"))
}

fn counterexample(found: &Counterexample) -> String {
    format!(
        "{} {}\n{} {}\n",
        label("counterexample"),
        block(found.verdict, found.verdict.meaning(), &found.message, &found.exhibits),
        label("repeat"),
        visible(&found.command)
    )
}

/// What was found out about the program as a whole.
pub fn remarks(outcome: &Outcome) -> String {
    let mut text = outcome.counterexample.as_ref().map(counterexample).unwrap_or_default();
    if let Some(model) = &outcome.hint {
        text += &format!("{} {}\n", label("likely cause"), visible(hint(model)));
    }
    if let Some(fault) = &outcome.faulty_line {
        text += &format!("{} {}\n", label("look at"), visible(faulty_line(fault)));
        text += &format!("  {} {}\n", painted(FAINT, format!("{:>5} |", fault.line)), visible(&fault.code));
    }
    text.extend(outcome.notes.iter().map(|note| format!("{} {}\n", label("note"), visible(note))));
    text
}

/// The one line that stands for all cases.
pub fn summary(outcome: &Outcome) -> String {
    let mut parts = vec![format!("{} of {} passed", outcome.passed, count(outcome.total, "case"))];
    let mut failures = BTreeMap::new();
    outcome.failures().filter(|case| !case.not_run).for_each(|case| *failures.entry(case.verdict).or_insert(0) += 1);
    parts.extend(failures.iter().map(|(verdict, number)| format!("{number} {verdict}")));
    let run = outcome.cases.iter().filter(|case| !case.not_run).count();
    if 0 < run && run < outcome.total {
        parts.push(format!("{} not run", outcome.total - run));
    }
    parts.push(outcome.score.map_or("no score".to_owned(), |score| format!("score {score}")));
    let mut line = format!("{} {}", style::verdict(outcome.verdict), parts.join(", "));
    line.extend(peak_usage(outcome).map(|usage| painted(FAINT, format!(" {usage}"))));
    line + "\n"
}

/// `None` if no run was measured.
pub fn peak_usage(outcome: &Outcome) -> Option<String> {
    let memory_kib = outcome.cases.iter().map(|case| case.memory_kib).max().filter(|&most| most > 0)?;
    let cpu_ms = outcome.cases.iter().map(|case| case.cpu_ms).fold(0.0, f64::max);
    Some(format!("(at most {cpu_ms:.1} ms, {:.1} MiB)", memory_kib as f64 / 1024.0))
}

/// What a test report lists: a case, or the submission itself where no case ran.
pub struct Check<'a> {
    pub name: &'a str,
    pub verdict: Verdict,
    pub message: &'a str,
    pub cpu_ms: f64,
    exhibits: &'a [Arc<Exhibit>],
}

impl Check<'_> {
    /// Plain text, and empty for a pass.
    pub fn details(&self) -> String {
        if self.verdict.passed() {
            return String::new();
        }
        style::plain(&block(self.verdict, self.name, self.message, self.exhibits))
    }
}

pub fn checks(outcome: &Outcome) -> impl Iterator<Item = Check<'_>> {
    let Outcome { verdict, message, exhibits, cases, .. } = outcome;
    let whole =
        cases.is_empty().then_some(Check { name: "submission", verdict: *verdict, message, cpu_ms: 0.0, exhibits });
    whole.into_iter().chain(cases.iter().map(|CaseOutcome { name, verdict, message, cpu_ms, exhibits, .. }| Check {
        name,
        verdict: *verdict,
        message,
        cpu_ms: *cpu_ms,
        exhibits,
    }))
}
