//! Precompiled headers for the include lines that several C++ sources start with.
//!
//! A header only stands in for standard headers that the source itself includes before anything
//! else. The standard lets those come in any order, so the program means the same.

use super::comments::without_comments;
use super::source::Part;
use super::{Builder, Source};
use crate::basics::text::pattern;
use crate::build::language::{Family, Language};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use tempfile::TempDir;

/// Building a header costs about as much as this many uses of it save.
const USES_TO_PAY: usize = 4;
const MOST_HEADERS: usize = 8;
const MOST_CANDIDATES: usize = 24;
const EVERYTHING: &str = "bits/stdc++.h";

type Includes = BTreeSet<String>;

pub struct Header {
    language: Arc<Language>,
    includes: Includes,
    folder: OnceLock<Option<TempDir>>,
}

impl Header {
    /// The file to include, built on first use. `None` if it cannot be built.
    pub fn file(&self, builder: &Builder) -> Option<PathBuf> {
        let folder = self.folder.get_or_init(|| {
            let text: String = self.includes.iter().map(|name| format!("#include <{name}>\n")).collect();
            let folder = builder.sandbox.folder().ok()?;
            let path = |name| folder.path().join(name);
            std::fs::write(path("shared.h"), text).ok()?;
            let inputs = ["-c", "-x", "c++-header", "shared.h"];
            builder.compile(&self.language, &inputs, &[], None, folder.path()).ok()?.is_success.then_some(())?;
            std::fs::rename(path("program"), path("shared.h.gch")).ok()?;
            Some(folder)
        });
        folder.as_ref().map(|folder| folder.path().join("shared.h"))
    }

    /// Roughly how long its includes take to compile.
    pub fn weight(&self) -> usize {
        weight(&self.includes)
    }
}

fn weight(includes: &Includes) -> usize {
    if includes.contains(EVERYTHING) {
        return 100;
    }
    let is_from_c = |name: &str| name.ends_with(".h") || (name.starts_with('c') && name != "cmath");
    let heavy = includes.iter().filter(|name| !is_from_c(name)).count();
    if heavy == 0 { 0 } else { (15 + 3 * heavy).min(60) }
}

fn leading_includes(source: &Source) -> Includes {
    if source.language.family != Family::Cpp || source.units(Part::UnlikelyUnit).len() > 1 {
        return Includes::new();
    }
    let standard = pattern!(
        r"^\s*#\s*include\s*<([a-z_]+|bits/stdc\+\+\.h|(?:assert|ctype|float|limits|math|stddef|stdint|stdio|stdlib|string|time)\.h)>\s*$"
    );
    let code = without_comments(&source.main().content);
    let lines = code.lines().filter(|line| !line.trim().is_empty());
    lines.map_while(|line| Some(standard.captures(line)?.get(1)?.as_str().to_owned())).collect()
}

/// Chooses the headers that pay, and gives each source its own, if any.
pub fn plan(sources: &[Option<&Source>], jobs: usize) -> Vec<Option<Arc<Header>>> {
    let mut chosen: Vec<Option<Arc<Header>>> = vec![None; sources.len()];
    let present = || sources.iter().flatten();
    // With few sources for each worker, the others would only wait for the one that builds it.
    let Some(language) = (present().map(|source| &source.language).find(|language| language.family == Family::Cpp))
        .filter(|_| present().count() > USES_TO_PAY * jobs.min(crate::basics::parallel::core_count()))
    else {
        return chosen;
    };
    let includes: Vec<_> = (sources.iter())
        .map(|source| {
            source.filter(|source| Arc::ptr_eq(&source.language, language)).map(leading_includes).unwrap_or_default()
        })
        .collect();
    let candidates = candidates(&includes);
    for _ in 0..MOST_HEADERS {
        let saving = |candidate: &Includes, index: usize| {
            let already = chosen[index].as_ref().map_or(0, |header| header.weight());
            if candidate.is_subset(&includes[index]) { weight(candidate).saturating_sub(already) } else { 0 }
        };
        let gain = |candidate: &Includes| {
            let saved: usize = (0..sources.len()).map(|index| saving(candidate, index)).sum();
            saved.saturating_sub(USES_TO_PAY * weight(candidate))
        };
        let Some(best) = candidates.iter().max_by_key(|candidate| gain(candidate)).filter(|best| gain(best) > 0) else {
            break;
        };
        let users: Vec<_> = (0..sources.len()).filter(|&index| saving(best, index) > 0).collect();
        let header =
            Arc::new(Header { language: Arc::clone(language), includes: best.clone(), folder: OnceLock::new() });
        for index in users {
            chosen[index] = Some(Arc::clone(&header));
        }
    }
    chosen
}

/// The commonest lists, and what each two of them have in common.
fn candidates(includes: &[Includes]) -> BTreeSet<Includes> {
    let mut uses = BTreeMap::new();
    for list in includes {
        *uses.entry(list).or_insert(0) += 1;
    }
    let mut lists: Vec<_> = uses.keys().copied().collect();
    lists.sort_by_key(|list| std::cmp::Reverse(uses[list]));
    lists.truncate(MOST_CANDIDATES);
    lists.iter().flat_map(|&one| lists.iter().map(move |&other| one & other)).collect()
}
