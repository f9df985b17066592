//! One student's files, as the student knows them.

use super::standing::Standing;
use crate::basics::files::{FileError, without_txt};
use crate::basics::text::pattern;
use crate::build::language::Language;
use crate::build::{Neighbours, Source};
use crate::intake::layout::{Attempt, HandIn};
use crate::intake::problems::{ProblemRef, Problems};
use crate::intake::unpack::{Entry, Kind, stem};
use relative_path::{RelativePath, RelativePathBuf};
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

#[derive(Clone)]
pub struct Item<'a> {
    pub entry: &'a Entry,
    pub hand_in: &'a HandIn<'a>,
    /// Its path among the student's files, without the platform's additions.
    pub own_path: RelativePathBuf,
    /// What the student called the file or archive that it came in, before Canvas numbered it.
    upload: Arc<str>,
}

/// Files that were handed in together, and may use each other.
#[derive(PartialEq, Eq)]
struct Bundle<'a> {
    folder: &'a RelativePath,
    attempt: Attempt,
}

pub fn items<'a>(hand_ins: &[&'a HandIn<'a>], problems: &Problems) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    for &hand_in in hand_ins {
        let upload: Arc<str> = first_name(hand_in, hand_ins, problems).into();
        items.extend(hand_in.node.entries.iter().map(|entry| {
            let own_path = match entry.path.trim_prefix(hand_in.node.path) {
                inside if hand_in.node.is_folder => inside,
                _ if upload.is_empty() => RelativePath::new(entry.name()),
                _ => RelativePath::new(&*upload),
            };
            Item { entry, hand_in, own_path: own_path.to_owned(), upload: Arc::clone(&upload) }
        }));
    }
    items
}

/// Canvas adds `-1`, `-2` and in the end a UUID to a name that a student has used before.
fn without_canvas_number(name: &str) -> Cow<'_, str> {
    if !name.contains('-') {
        return name.into();
    }
    pattern!(r"-(?:\d\d?|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})((?:\.tar)?\.[^.]+)?$").replace(name, "$1")
}

/// `hw-1.c` and `hw-2.c` may be the student's own names, unless there is a `hw.c` or they name a problem.
fn first_name<'a>(hand_in: &'a HandIn, all: &[&HandIn], problems: &Problems) -> Cow<'a, str> {
    let name = hand_in.label.file.as_str();
    let base = without_canvas_number(name);
    if hand_in.label.attachment.is_none() || base == name {
        return name.into();
    }
    let others = || all.iter().map(|other| other.label.file.as_str()).filter(|&other| other != name);
    let is_own_name = others().any(|other| [name, &base].contains(&&*without_canvas_number(other)));
    let is_numbered = others().any(|other| other == base) || problems.named(stem(&base)).is_some() || !is_own_name;
    if is_numbered { base } else { name.into() }
}

impl<'a> Item<'a> {
    /// Its path in the download.
    pub fn shown(&self) -> &'a RelativePath {
        &self.entry.path
    }

    pub fn name(&self) -> &str {
        self.own_path.file_name().unwrap_or_default()
    }

    /// The names that the student chose for it, from the file's own upward.
    fn own_names(&self) -> impl Iterator<Item = &str> {
        let folders = self.own_path.parent().into_iter().flat_map(|folder| folder.iter().rev());
        let archive = Some(stem(&self.upload)).filter(|name| self.hand_in.node.is_folder && !name.is_empty());
        [stem(self.name())].into_iter().chain(folders).chain(archive)
    }

    /// Whether the name of the upload is also the student's, as in `NAME_pots.c`.
    pub fn is_named_after_student(&self) -> bool {
        self.hand_in.label.platform.is_none()
    }

    pub fn standing(&self) -> Standing {
        // A student may be called Old or Test.
        let is_theirs = |name| self.is_named_after_student() && name == self.hand_in.node.stem();
        let student = self.hand_in.label.who.name.as_str();
        let after_student = |name| str::trim_start_matches(name, student).trim_start_matches('.');
        let names = self.own_names().map(|name| if is_theirs(name) { after_student(name) } else { name });
        Standing::by_names(names)
    }

    /// The problem in the file's own name.
    pub fn named_itself(&self, problems: &Problems) -> Option<ProblemRef> {
        let name = stem(self.name());
        let may_hold_their_number = !self.hand_in.node.is_folder && self.is_named_after_student();
        match may_hold_their_number && self.hand_in.problem != problems.named(name) {
            true => problems.named_in_words(name),
            false => problems.named(name),
        }
    }

    /// The problem in the nearest name that has one.
    pub fn named(&self, problems: &Problems) -> Option<ProblemRef> {
        let folders = self.own_path.iter().count().saturating_sub(usize::from(self.is_named_after_student()));
        let above = || self.own_names().skip(1).take(folders).find_map(|name| problems.named(name));
        self.named_itself(problems).or_else(above).or(self.hand_in.problem)
    }

    /// Only a platform can say so: by a later time, or by a later upload under the same name.
    pub fn is_after(&self, other: &Self) -> bool {
        let (own, others) = (&self.hand_in.label, &other.hand_in.label);
        let is_later_upload = own.attachment.zip(others.attachment).is_some_and(|(own, others)| own > others);
        // `pots.rar` may be the next version of `pots.c`, but `pots.py` is its rival.
        let is_same_name = match self.entry.kind {
            Kind::Source(_) => self.upload == other.upload,
            _ => stem(&self.upload) == stem(&other.upload),
        };
        own.attempt.is_after(others.attempt) || (is_later_upload && is_same_name)
    }

    fn canvas_number(&self) -> Option<&str> {
        stem(&self.hand_in.label.file).strip_prefix(stem(&self.upload))
    }

    fn bundle(&self) -> Bundle<'a> {
        let HandIn { node, label, .. } = self.hand_in;
        Bundle { folder: if node.is_folder { node.path } else { self.hand_in.download() }, attempt: label.attempt }
    }

    /// A file that was forgotten may have come in another attempt. Of those, only what is asked for by name is used.
    fn may_use(&self, other: &Self, language: &Language, all: &[&Self]) -> bool {
        let is_header = |item: &Self| matches!(item.entry.kind, Kind::Header(_));
        let has_header = || all.iter().any(|item| is_header(item) && stem(item.name()) == stem(other.name()));
        other.bundle() == self.bundle()
            || (other.bundle().attempt != self.bundle().attempt && (!language.family.is_c_or_cpp() || has_header()))
    }

    /// The program whose main file this is, and which lies at `origin`. `all` are the student's files.
    pub fn gather(&self, language: &Arc<Language>, origin: &Path, all: &[&Self]) -> Result<Source, FileError> {
        let mut beside: Vec<_> = all.iter().filter(|other| self.may_use(other, language, all)).collect();
        // `main-1.c` beside a `main.c` goes with `queue-1.h`. Otherwise a file's latest version counts.
        let has_versions = beside.iter().filter(|other| other.own_path == self.own_path).count() > 1;
        beside.sort_by_key(|other| {
            let label = &other.hand_in.label;
            let is_of_another_version = has_versions && other.canvas_number() != self.canvas_number();
            (other.bundle() != self.bundle(), is_of_another_version, Reverse((label.attempt, label.attachment)))
        });
        let mut files = BTreeMap::new();
        for other in beside {
            let (Kind::Source(file) | Kind::Header(file)) = &other.entry.kind else { continue };
            files.entry(without_txt(other.own_path.as_str())).or_insert(file);
            // What looks like Canvas's number may be part of a header's name.
            if matches!(other.entry.kind, Kind::Header(_)) && !other.hand_in.node.is_folder {
                files.entry(&other.hand_in.label.file).or_insert(file);
            }
        }
        let files = files.into_iter().map(|(name, file)| (name.to_owned(), file.clone()));
        Source::gather(language, without_txt(self.own_path.as_str()), origin, &Neighbours::among(files))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn canvass_renamings_are_undone() {
        let names = [
            ("pots-1.c", "pots.c"),
            ("lab-3-7.tar.gz", "lab-3.tar.gz"),
            ("a-0f8fad5b-d9cb-469f-a165-70867728950e.c", "a.c"),
            ("poj-3414.c", "poj-3414.c"),
        ];
        for (name, expected) in names {
            assert_eq!(without_canvas_number(name), expected);
        }
    }
}
