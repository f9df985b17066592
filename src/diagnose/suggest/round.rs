//! Trying each single edit of one text, within a budget.

use super::Fault;
use super::change::{Change, Kind};
use super::code::Code;
use super::edits::{self, PublicText};
use super::order;
use super::prober::{Prober, Trial};
use super::probes::Probe;
use super::screen::{self, Baseline, Rating, Standing, Switched};
use super::search::{Confirmed, Draft, Search};
use super::switch::{Choice, Switchboard};
use crate::basics::parallel;
use crate::build::language::Family;
use crate::build::{Build, Remarks};
use crate::judge::Event;
use std::sync::Arc;

/// Edits are rated in batches, of a size that does not depend on the machine.
const BATCH: usize = 32;
const BUILDS_IN_A_BATCH: usize = 2;
/// An edit that has to be stopped counts as so many more.
const COST_OF_STOPPING: usize = 8;
/// On a larger input, each run takes so long that only a quarter of the edits are tried.
const SMALL_INPUT_BYTES: u64 = 10_000;

/// How many edits a round may try.
struct Budget {
    switched: usize,
    /// Those that need a build of their own.
    built: usize,
}

impl Budget {
    fn new(family: Family, has_heavy_headers: bool, divisor: usize) -> Self {
        let (switched, built) = match family {
            Family::Cpp if has_heavy_headers => (1600, 20),
            Family::C | Family::Cpp => (2400, 48),
            Family::Java => (400, 12),
            Family::Python | Family::Other => (0, 600),
        };
        Self { switched: switched / divisor, built: built / divisor.min(2) }
    }
}

struct Candidate {
    change: Change,
    /// `None` if it needs a build of its own.
    choices: Option<Vec<Choice>>,
}

/// An edit that got further.
pub struct Lead {
    pub draft: Draft,
    pub standing: Standing,
}

pub enum Ending {
    Repaired(Draft),
    Leads(Vec<Lead>),
}

struct Round<'r, 'a> {
    search: &'r mut Search<'a>,
    draft: &'r Draft,
    /// `None` if the draft does not compile.
    plain: Option<Prober<'a>>,
    baselines: Vec<Baseline<'a>>,
    switched: Option<Switched<'r>>,
}

pub fn run(search: &mut Search, draft: &Draft) -> Result<Ending, Fault> {
    let code = Code::read(&draft.text, search.subject.source.language.family);
    let Build { remarks, program } = search.build(&search.with_text(draft.file, &draft.text))?;
    let plain = program.map(|program| Prober::new(search.subject, program));
    let mut round = Round { search, draft, plain, baselines: Vec::new(), switched: None };
    for probe in round.search.probes.clone() {
        round.add_probe(probe)?;
    }
    let Some(failure) = round.baselines.iter().find(|baseline| !baseline.before.passes) else {
        return Ok(Ending::Leads(Vec::new()));
    };
    let is_large = failure.probe.case.input().length() > SMALL_INPUT_BYTES;
    let budget =
        Budget::new(code.family, round.search.header.is_some(), if is_large { 4 } else { draft.kinds.len() + 1 });
    let changes = round.changes(&code, &remarks, failure.before.printed.clone());
    let candidates = round.candidates(&code, changes, &budget, &remarks)?;
    round.try_all(&candidates, &budget)
}

impl<'r, 'a> Round<'r, 'a> {
    fn add_probe(&mut self, probe: Probe<'a>) -> Result<(), Fault> {
        let before = self.plain.as_ref().map_or(Ok(Trial::default()), |plain| plain.run(probe, &[]))?;
        let baseline = Baseline { probe, before };
        if let Some(switched) = &mut self.switched {
            switched.add_probe(&baseline)?;
        }
        self.baselines.push(baseline);
        Ok(())
    }

    /// The edits that may be made, the likeliest first.
    fn changes(&self, code: &Code, remarks: &Remarks, printed: String) -> Vec<Change> {
        let mut changes = match self.plain {
            None => edits::for_errors(code, self.search.path(self.draft.file), &remarks.diagnostics),
            Some(_) => edits::for_failures(code, &PublicText { answers: self.search.answers.clone(), printed }),
        };
        changes.retain(|change| self.search.allows(self.draft, change.kind));
        order::sort(&mut changes, code, &self.search.clues(self.draft, &self.baselines));
        changes
    }

    /// Puts as many changes as it can into one build.
    fn candidates(
        &mut self,
        code: &'r Code,
        changes: Vec<Change>,
        budget: &Budget,
        remarks: &Remarks,
    ) -> Result<Vec<Candidate>, Fault> {
        let mut board = Switchboard::new(code);
        let within_budget = changes.into_iter().take(budget.switched + budget.built);
        let mut candidates: Vec<_> =
            within_budget.map(|change| Candidate { choices: board.add(&change), change }).collect();
        if self.plain.is_some() && candidates.iter().any(|candidate| candidate.choices.is_some()) {
            let (search, file) = (&*self.search, self.draft.file);
            let with_text = |text: &str| search.with_text(file, text);
            self.switched = Switched::build(search.subject, board, search.path(file), remarks, with_text)?;
        }
        if let Some(switched) = &mut self.switched {
            self.baselines.iter().try_for_each(|baseline| switched.add_probe(baseline))?;
        }
        self.switched.take_if(|switched| !switched.shows_failure());
        // No kind may use up the builds, unless they are all that there is.
        let most_of_a_kind = if self.switched.is_some() { budget.built / 2 } else { budget.built };
        let mut builds: Vec<Kind> = Vec::new();
        candidates.retain_mut(|candidate| {
            candidate.choices.take_if(|_| self.switched.is_none());
            let kind = candidate.change.kind;
            let has_room =
                builds.len() < budget.built && builds.iter().filter(|&&it| it == kind).count() < most_of_a_kind;
            let is_built = candidate.choices.is_none() && has_room;
            builds.extend(is_built.then_some(kind));
            is_built || candidate.choices.is_some()
        });
        // A build costs as much as hundreds of runs. But where behaviour is undefined, any edit may pass by
        // chance, so the edits that really mend it keep their place.
        let may_wait = |kind: Kind| !kind.is_harmless() && ![Kind::Initial, Kind::Size].contains(&kind);
        let is_shared = self.switched.is_some();
        candidates.sort_by_key(|it| is_shared && it.choices.is_none() && may_wait(it.change.kind));
        Ok(candidates)
    }

    fn try_all(&mut self, candidates: &[Candidate], budget: &Budget) -> Result<Ending, Fault> {
        let observer = self.search.subject.observer;
        observer(Event::Expected(candidates.len()));
        let (mut rest, mut leads, mut spent) = (candidates, Vec::<Lead>::new(), 0);
        let mut repaired = None;
        while let Some(next) = rest.first().filter(|_| repaired.is_none() && spent < budget.switched + budget.built) {
            // While a prompt is still printed, no change of method can help.
            if next.change.kind.is_logic() && leads.iter().any(|lead| lead.draft.kinds.last() == Some(&Kind::Prompt)) {
                break;
            }
            let batch;
            (batch, rest) = rest.split_at(batch_length(rest));
            let ratings = parallel::map_on(self.search.subject.threads, 1, batch, |candidate| self.rate(candidate));
            observer(Event::Advanced(batch.len()));
            for (candidate, rating) in batch.iter().zip(ratings) {
                let draft = || self.draft.after(&candidate.change);
                spent += 1;
                match rating? {
                    Rating::PassesAll => match self.search.confirm(&draft())? {
                        Confirmed::Passes => repaired = Some(draft()),
                        Confirmed::Fails(new_probe) => {
                            new_probe.map(|probe| self.add_probe(probe)).transpose()?;
                            leads.extend(new_probe.map(|_| Lead { draft: draft(), standing: Standing::BEST }));
                        }
                    },
                    Rating::Further(standing) => leads.push(Lead { draft: draft(), standing }),
                    Rating::Stopped => spent += COST_OF_STOPPING,
                    Rating::NoBetter => {}
                }
                if repaired.is_some() {
                    break;
                }
            }
        }
        observer(Event::Advanced(rest.len()));
        Ok(repaired.map_or(Ending::Leads(leads), Ending::Repaired))
    }

    fn rate(&self, candidate: &Candidate) -> Result<Rating, Fault> {
        if let (Some(switched), Some(choices)) = (&self.switched, &candidate.choices) {
            return switched.rate(choices);
        }
        let mut source = self.search.with_text(self.draft.file, &candidate.change.apply(&self.draft.text));
        // Python is compiled only to check its syntax, which a run does as well.
        if source.language.family == Family::Python && self.plain.is_some() {
            Arc::make_mut(&mut source.language).compile.0.clear();
        }
        let Some(program) = self.search.build(&source)?.program else { return Ok(Rating::NoBetter) };
        let prober = Prober::new(self.search.subject, program);
        Ok(match screen::rate(&self.baselines, |baseline| prober.run(baseline.probe, &[]))? {
            // To compile is to get further.
            Rating::NoBetter | Rating::Stopped if self.plain.is_none() => Rating::Further(Standing::default()),
            rating => rating,
        })
    }
}

fn batch_length(candidates: &[Candidate]) -> usize {
    let mut builds = candidates.iter().enumerate().filter(|(_, candidate)| candidate.choices.is_none());
    builds.nth(BUILDS_IN_A_BATCH).map_or(candidates.len(), |(index, _)| index).min(BATCH)
}
