//! How cases are coloured, and a row's cases as a strip.

use crate::report::statistics::Statistics;
use crate::results::{CaseOutcome, Outcome, Verdict};
use maud::{Markup, html};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// With more cases than this, a strip has no room for gaps between them.
const MOST_SPACED: usize = 100;

/// What a case is coloured as.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shade {
    Ran(Verdict),
    NotRun,
}

impl Shade {
    pub fn of(case: &CaseOutcome) -> Self {
        if case.not_run { Self::NotRun } else { Self::Ran(case.verdict) }
    }

    pub fn class(self) -> &'static str {
        match self {
            Self::Ran(verdict) => verdict.code(),
            Self::NotRun => "not-run",
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Ran(Verdict::Accepted) => "✓",
            Self::Ran(verdict) => &verdict.code()[..1],
            Self::NotRun => "–",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Ran(verdict) => verdict.meaning(),
            Self::NotRun => "not run",
        }
    }
}

pub fn legend(problems: &[Statistics]) -> Markup {
    let rows = problems.iter().flat_map(|problem| &problem.rows);
    let shades: BTreeSet<_> = rows.flat_map(|row| &row.cases).map(Shade::of).collect();
    html! {
        p.legend { @for shade in shades { span { b.verdict.(shade.class()) { (shade.symbol()) } " " (shade.meaning()) } } }
    }
}

/// It stretches to any width, so no case is cut off. A path for each shade keeps a large class light.
pub fn strip(row: &Outcome) -> Markup {
    let mut paths = BTreeMap::<_, String>::new();
    let mut start = 0;
    for run in row.cases.chunk_by(|one, next| Shade::of(one) == Shade::of(next)) {
        _ = write!(paths.entry(Shade::of(&run[0])).or_default(), "M{start} .5h{}", run.len());
        start += run.len();
    }
    let width = row.total.max(row.cases.len());
    html! {
        @if !paths.is_empty() {
            svg.strip.spaced[width <= MOST_SPACED] viewBox={ "0 0 " (width) " 1" } preserveAspectRatio="none" aria-hidden="true" {
                @for (shade, path) in paths { path class=(shade.class()) d=(path) {} }
            }
        }
    }
}
