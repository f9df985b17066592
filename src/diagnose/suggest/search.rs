//! The search for one program: single edits first, and then more from those that got furthest.

use super::change::{Change, Kind};
use super::code::Code;
use super::order::Clues;
use super::probes::{self, Probe};
use super::round::{self, Ending, Lead};
use super::screen::Baseline;
use super::{Fault, Subject};
use crate::build::precompiled::{self, Header};
use crate::build::{Build, Solution, Source, Variant};
use crate::cases::Case;
use crate::judge::{Submission, Task};
use crate::results::{Diagnosis, Verdict};
use crate::stress::is_failure;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::sync::Arc;

const MOST_EDITS: usize = 3;
const MOST_ROUNDS: usize = 6;
/// So many of the first edits are taken further. After that, only the best is.
const FIRST_LEADS: usize = 3;
const MOST_CONFIRMATIONS: usize = 12;
const MOST_FILES: usize = 3;
const LARGEST_FILE_BYTES: usize = 32 << 10;
/// A second or third change of method needs so many cases for each, or it is likely to fit them by chance.
const CASES_FOR_EACH_EDIT: usize = 3;

/// A file's text after which the program passed every case.
#[derive(Serialize, Deserialize)]
pub struct Repair {
    pub file: usize,
    pub text: String,
    pub edits: usize,
}

/// One of the program's files, after some edits.
pub struct Draft {
    pub file: usize,
    pub text: String,
    pub kinds: Vec<Kind>,
}

impl Draft {
    pub fn after(&self, change: &Change) -> Self {
        Self { file: self.file, text: change.apply(&self.text), kinds: [&self.kinds[..], &[change.kind]].concat() }
    }
}

pub enum Confirmed<'a> {
    Passes,
    /// With the case that it fails, if that is a new probe.
    Fails(Option<Probe<'a>>),
}

pub struct Search<'a> {
    pub subject: Subject<'a>,
    pub probes: Vec<Probe<'a>>,
    pub answers: Vec<String>,
    generated: &'a [Case],
    /// The cases can tell a method from a lucky constant.
    is_tested: bool,
    confirmations: usize,
    /// Precompiled, for a C++ program that includes much.
    pub header: Option<Arc<Header>>,
}

pub fn run(subject: Subject) -> Result<Option<Repair>, Fault> {
    let Subject { problem, source, .. } = subject;
    let files = source.files.iter().enumerate().filter(|(_, file)| file.content.len() <= LARGEST_FILE_BYTES);
    let mut drafts: VecDeque<_> = (files.take(MOST_FILES))
        .map(|(index, file)| Draft {
            file: index,
            text: String::from_utf8_lossy(&file.content).into(),
            kinds: Vec::new(),
        })
        .collect();
    let reads = |draft: &Draft| {
        let code = Code::read(&draft.text, source.language.family);
        code.reads(&(0..code.tokens.len())) || draft.text.contains("open(0")
    };
    let mut search = Search {
        subject,
        probes: probes::choose(&subject),
        answers: probes::public_answers(problem)?,
        generated: &probes::generated(problem),
        is_tested: probes::answers_differ(problem)? && drafts.iter().any(reads),
        confirmations: 0,
        header: precompiled::plan(&[Some(source); MOST_CONFIRMATIONS], 1).pop().flatten(),
    };
    for _ in 0..MOST_ROUNDS {
        let Some(draft) = drafts.pop_front().filter(|_| search.confirmations < MOST_CONFIRMATIONS) else { break };
        match round::run(&mut search, &draft)? {
            Ending::Repaired(Draft { file, text, kinds }) => {
                return Ok(Some(Repair { file, text, edits: kinds.len() }));
            }
            Ending::Leads(_) if draft.kinds.len() + 1 == MOST_EDITS => {}
            Ending::Leads(leads) => {
                drafts.extend(best(leads).take(if draft.kinds.is_empty() { FIRST_LEADS } else { 1 }))
            }
        }
    }
    Ok(None)
}

/// A change of method often gets further by chance, so the best edit of another sort goes first.
fn best(mut leads: Vec<Lead>) -> impl Iterator<Item = Draft> {
    leads.sort_by_key(|lead| Reverse(lead.standing));
    leads.dedup_by(|one, other| one.standing == other.standing && one.draft.kinds == other.draft.kinds);
    if let Some(place) = leads.iter().position(|lead| lead.draft.kinds.last().is_some_and(|kind| !kind.is_logic())) {
        leads[..=place].rotate_right(1);
    }
    leads.into_iter().map(|lead| lead.draft)
}

impl<'a> Search<'a> {
    /// Whether passing the cases after such an edit would show that it is a repair.
    pub fn allows(&self, draft: &Draft, kind: Kind) -> bool {
        let most_logic = (self.subject.problem.cases.all.len() / CASES_FOR_EACH_EDIT).max(1);
        let logic = draft.kinds.iter().chain([&kind]).filter(|kind| kind.is_logic()).count();
        kind.is_harmless() || (self.is_tested && logic <= most_logic)
    }

    pub fn clues(&self, draft: &Draft, baselines: &[Baseline]) -> Clues {
        let source = self.subject.source;
        // Both are of the program as it was handed in.
        let diagnosis = if draft.kinds.is_empty() { self.subject.diagnosis() } else { Diagnosis::default() };
        let is_here =
            |file: &str| source.files[draft.file].own_path.file_name().is_some_and(|name| file.ends_with(name));
        let fault = diagnosis.faulty_line.filter(|fault| is_here(&fault.file));
        let first_failure = baselines.iter().find(|baseline| !baseline.before.passes);
        Clues {
            ends_well: first_failure.is_some_and(|failure| failure.before.ends_well),
            passes_some: baselines.iter().any(|baseline| baseline.before.passes),
            hint: diagnosis.hint,
            faulty: fault.map(|fault| super::code::line_bytes(&draft.text, fault.line)),
        }
    }

    pub fn path(&self, file: usize) -> &'a str {
        &self.subject.source.files[file].path
    }

    pub fn with_text(&self, file: usize, text: &str) -> Source {
        let mut source = self.subject.source.clone();
        source.files[file].content = text.into();
        source
    }

    pub fn build(&self, source: &Source) -> Result<Build, Fault> {
        let Subject { judge, problem, .. } = self.subject;
        Ok(judge.builder().build(source, Variant::Passing(self.header.as_deref()), problem.limits)?)
    }

    /// Judges a draft as any program is judged, and then on the generated cases.
    pub fn confirm(&mut self, draft: &Draft) -> Result<Confirmed<'a>, Fault> {
        if self.confirmations == MOST_CONFIRMATIONS {
            return Ok(Confirmed::Fails(None));
        }
        self.confirmations += 1;
        let Subject { judge, problem, .. } = self.subject;
        let submission = Submission::new(Solution::Source(self.with_text(draft.file, &draft.text)));
        for cases in [&problem.cases.all[..], self.generated] {
            let task = Task { cases, stop_at: Some(&is_failure), keeps_build: true, ..Task::new(&submission, problem) };
            let runs = judge.run_one(task, &|_| {})?;
            runs.remarks.map_err(Fault::Judge)?;
            if let Some((case, run)) = cases.iter().zip(&runs.cases).find(|(_, run)| is_failure(run)) {
                return match run.verdict {
                    Verdict::JudgeError => Err(Fault::Judge(run.kind.clone())),
                    _ => Ok(Confirmed::Fails(self.add_probe(case))),
                };
            }
            if runs.cases.len() < cases.len() {
                return Ok(Confirmed::Fails(None));
            }
        }
        Ok(Confirmed::Passes)
    }

    fn add_probe(&mut self, case: &'a Case) -> Option<Probe<'a>> {
        let is_new = !self.probes.iter().any(|probe| std::ptr::eq(probe.case, case));
        let probe = is_new.then(|| Probe::new(&self.subject, case));
        self.probes.extend(probe);
        probe
    }
}
