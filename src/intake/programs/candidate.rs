//! A source that may be a student's program, with all that has been found out about it.

use super::clues::Mentions;
use super::evidence::{Evidence, Placement, Trial};
use super::item::Item;
use super::standing::Standing;
use super::tester::{Finding, Tester};
use crate::basics::cache::{self, Key};
use crate::basics::files::FileError;
use crate::build::language::Language;
use crate::build::{Source, is_program};
use crate::intake::problems::{ProblemRef, Problems};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub struct Candidate<'a> {
    pub item: Item<'a>,
    pub source: Result<Source, FileError>,
    /// The same for identical programs.
    pub key: Option<Key>,
    pub standing: Standing,
    pub named: Option<ProblemRef>,
    pub named_itself: Option<ProblemRef>,
    pub trials: Vec<Trial>,
    /// How many runs of each problem's trial were not in the cache.
    pub runs_made: BTreeMap<ProblemRef, usize>,
    /// Why a trial failed through no fault of the program.
    pub fault: Option<String>,
    pub may_run: bool,
    /// A dry run takes its name on trust.
    pub is_trusted: bool,
    origin: &'a Path,
    mentions: OnceLock<Mentions>,
}

impl<'a> Candidate<'a> {
    /// `all` are the student's sources and headers.
    pub fn new(
        item: &Item<'a>,
        language: &Arc<Language>,
        origin: &'a Path,
        all: &[&Item<'a>],
        problems: &Problems,
    ) -> Self {
        let source = item.gather(language, origin, all);
        let has_entry = is_program(language, origin) && !is_blank(&source);
        let least = if has_entry { Standing::Ordinary } else { Standing::Fragment };
        Self {
            item: item.clone(),
            key: source.as_ref().ok().map(|source| cache::key(&source.files)),
            may_run: has_entry && source.is_ok(),
            source,
            standing: item.standing().max(least),
            named: item.named(problems),
            named_itself: item.named_itself(problems),
            trials: Vec::new(),
            runs_made: BTreeMap::new(),
            fault: None,
            is_trusted: false,
            origin,
            mentions: OnceLock::new(),
        }
    }

    pub fn is_blank(&self) -> bool {
        is_blank(&self.source)
    }

    /// Whether the file at `origin` is part of this program, and not its main file.
    pub fn includes(&self, origin: &Path) -> bool {
        self.source.as_ref().is_ok_and(|source| source.files[1..].iter().any(|file| file.origin == origin))
    }

    /// Two that use each other are both programs.
    pub fn uses(&self, other: &Self) -> bool {
        self.includes(other.origin) && !(other.includes(self.origin) && other.standing != Standing::Fragment)
    }

    pub fn mentions(&self, tester: &Tester) -> &Mentions {
        self.mentions.get_or_init(|| {
            let files = self.source.iter().flat_map(|source| &source.files);
            tester.mentions(&bstr::join("\n", files.map(|file| &file.content)))
        })
    }

    pub fn learn(&mut self, finding: Finding) {
        match finding {
            Finding::Ran { trial, is_silent, made } => {
                // In a language with no `main`, that is how a module looks.
                let has_no_entries = self.source.as_ref().is_ok_and(|source| source.language.entry.is_none());
                if is_silent && has_no_entries && !self.passes_any() {
                    self.standing = self.standing.max(Standing::Fragment);
                } else if trial.passed > 0 && self.standing == Standing::Fragment {
                    self.standing = Standing::Ordinary;
                }
                self.runs_made.insert(trial.problem, made);
                self.trials.push(trial);
            }
            Finding::DoesNotCompile => self.may_run = false,
            Finding::Fault(fault) => (self.fault, self.may_run) = (Some(fault), false),
        }
    }

    pub fn was_tried_on(&self, problem: ProblemRef) -> bool {
        self.trials.iter().any(|trial| trial.problem == problem)
    }

    pub fn passes(&self, problem: ProblemRef) -> bool {
        let is_taken_on_trust = self.is_trusted && self.named == Some(problem);
        is_taken_on_trust || self.trials.iter().any(|trial| trial.problem == problem && trial.passed > 0)
    }

    pub fn passes_any(&self) -> bool {
        self.is_trusted || self.trials.iter().any(|trial| trial.passed > 0)
    }

    pub fn is_settled(&self, tester: &Tester) -> bool {
        self.is_trusted || self.with_evidence(tester, |evidence| evidence.is_settled())
    }

    pub fn placement(&self, tester: &Tester, is_taken: impl Fn(ProblemRef) -> bool) -> Option<Placement> {
        self.with_evidence(tester, |evidence| evidence.placement(tester.problems, is_taken))
    }

    fn with_evidence<T>(&self, tester: &Tester, conclude: impl FnOnce(Evidence) -> T) -> T {
        conclude(Evidence { trials: &self.trials, named: self.named, mentioned: &|| self.mentions(tester).clear })
    }
}

fn is_blank(source: &Result<Source, FileError>) -> bool {
    source.as_ref().is_ok_and(|source| source.main().content.trim_ascii().is_empty())
}
