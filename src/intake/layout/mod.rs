//! Where in a download the students' names stand, and what each of them handed in.

mod blackboard;
mod gradescope;
mod labels;
mod plain;
mod platform;
mod sharing;
mod time;
mod unlabelled;

pub use gradescope::METADATA as GRADESCOPE_METADATA;
pub use platform::{Attempt, Form, Label, label};

use super::names;
use super::problems::{ProblemRef, Problems};
use super::unpack::{Entry, Kind, Node, Skip};
use crate::basics::files::FileError;
use crate::course::{Match, Roster, Who};
use crate::results::Alias;
use regex_lite::Regex;
use relative_path::RelativePath;
use sharing::Sharing;
use std::collections::{HashMap, HashSet};

/// A file, an archive or a folder that is one student's.
#[derive(Clone, Debug)]
pub struct HandIn<'a> {
    pub node: Node<'a>,
    pub label: Label,
    /// What the names around the student's own files speak of.
    pub problem: Option<ProblemRef>,
    /// Empty where there are none.
    pub section: &'a RelativePath,
}

impl HandIn<'_> {
    /// The folder or archive that it lies in, with those of other students.
    pub fn download(&self) -> &RelativePath {
        self.node.path.parent().unwrap_or(self.node.path)
    }
}

#[derive(Default)]
pub struct Found<'a> {
    pub hand_ins: Vec<HandIn<'a>>,
    /// What is no student's.
    pub loose: Vec<&'a Entry>,
}

pub struct Layout<'a> {
    /// That of the download's own folder or archive.
    pub name: &'a str,
    pub problems: &'a Problems<'a>,
    pub pattern: Option<&'a Regex>,
    pub roster: Option<&'a Roster>,
}

/// What the folders above a level say.
#[derive(Clone, Copy)]
struct Above<'a> {
    name: &'a str,
    problem: Option<ProblemRef>,
    section: &'a RelativePath,
    /// Nothing but wrappings lie above.
    is_top: bool,
}

impl<'a> Layout<'a> {
    pub fn of_class(&self, root: Node<'a>) -> Result<Found<'a>, FileError> {
        let mut found = Found::default();
        let above = Above { name: self.name, problem: self.graded_in(self.name), section: root.path, is_top: true };
        self.read(root, above, &mut found)?;
        blackboard::name_students(&mut found.hand_ins, self.problems);
        Ok(found)
    }

    /// Everything is this one student's.
    pub fn of_one(&self, root: Node<'a>, name: &str) -> Found<'a> {
        let label = Label { who: Alias { name: name.to_owned(), id: String::new() }, ..Label::default() };
        let hand_in = HandIn { node: root, label, problem: self.graded_in(self.name), section: root.path };
        Found { hand_ins: vec![hand_in], loose: Vec::new() }
    }

    /// The teacher's choice of problems beats the name of the download as a whole.
    fn graded_in(&self, name: &str) -> Option<ProblemRef> {
        self.problems.named_in_words(name).filter(|&problem| self.problems.is_graded(problem))
    }

    fn read(&self, folder: Node<'a>, above: Above<'a>, found: &mut Found<'a>) -> Result<(), FileError> {
        let children = folder.children();
        let mut submitters =
            if gradescope::is_export(&children) { gradescope::labels(&children)? } else { HashMap::new() };
        let mut unlabelled = Vec::new();
        for (&node, label) in children.iter().zip(self.labels(&children)) {
            let labels = submitters.remove(node.name()).unwrap_or_else(|| Vec::from_iter(label));
            if labels.is_empty() {
                unlabelled.push(node);
            }
            let hand_in = |label| HandIn { node, label, problem: above.problem, section: RelativePath::new("") };
            found.hand_ins.extend(labels.into_iter().map(hand_in));
        }

        let is_all_plain = unlabelled.len() == children.len();
        let is_alone = is_all_plain && unlabelled.iter().filter(|node| self.may_be_student(node)).count() == 1;
        let has_loose_work = unlabelled.iter().any(|node| !node.is_folder && node.has_work());
        let (mut students, mut others) = (Vec::new(), Vec::new());
        for (&node, sharing) in unlabelled.iter().zip(self.sharing(&unlabelled, is_all_plain && above.is_top)) {
            let Some(sharing) = sharing else {
                match self.may_be_student(&node) || (has_loose_work && self.is_named_like_work(&node)) {
                    true => students.push(node),
                    false => others.push(node),
                }
                continue;
            };
            let is_top = above.is_top && is_alone;
            let named = if is_top { self.graded_in(node.stem()) } else { self.problems.named_in_words(node.stem()) };
            let section = if sharing == Sharing::Section { node.path } else { above.section };
            self.read(node, Above { name: node.stem(), problem: named.or(above.problem), section, is_top }, found)?;
        }
        let modules = unlabelled::take_modules(&mut students, &others);
        let hand_ins = self.plain_hand_ins(&students, above);
        let parts = unlabelled::loose_parts(&hand_ins, &others, &modules);
        let taken: HashSet<_> = parts.iter().map(|part| part.node.path).collect();
        found.loose.extend(others.iter().filter(|node| !taken.contains(node.path)).flat_map(|node| node.entries));
        found.hand_ins.extend(hand_ins.into_iter().chain(parts));
        Ok(())
    }

    /// A folder is a student's even with no work in it, unless its name is nobody's.
    fn may_be_student(&self, node: &Node) -> bool {
        let is_nobodys = || names::looks_like_litter(node.name()) || self.problems.is_impersonal(node.stem());
        let is_backup = node.file_kind().is_some_and(|kind| !matches!(kind, Kind::Source(_)))
            && names::looks_like_litter(node.name());
        (node.has_work() && !is_backup) || (node.is_folder && !is_ignored(node) && !is_nobodys())
    }

    /// As `NAME_pots.docx`, which is no source but stands where one should.
    fn is_named_like_work(&self, node: &Node) -> bool {
        let ends_so = self.problems.mentions(node.stem()).last().is_some_and(|last| last.span.end == node.stem().len());
        matches!(node.file_kind(), Some(Kind::Document | Kind::Unknown(..)))
            && !node.entries[0].is_data()
            && ends_so
            && self.problems.named_in_words(node.stem()).is_some()
            && !names::looks_like_litter(node.name())
            && !self.problems.is_impersonal(node.stem())
    }

    /// Whether the roster has somebody of this name.
    fn is_known(&self, node: &Node) -> bool {
        let who = Who { name: node.stem(), id: "", platform: None };
        self.roster.is_some_and(|roster| matches!(roster.find(&who), Match::One(_) | Match::Several(_)))
    }
}

/// Whether it holds the teacher's files or our reports, and nothing but litter beside them.
fn is_ignored(node: &Node) -> bool {
    let is_ours = |entry: &Entry| matches!(entry.kind, Kind::Skipped(Skip::Teachers | Skip::OwnReport));
    node.entries.iter().any(is_ours) && node.entries.iter().all(|entry| matches!(entry.kind, Kind::Skipped(_)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::intake::unpack::listing;
    use crate::problem::Catalogue;
    use std::collections::BTreeSet;

    #[test]
    fn the_students_are_found_in_any_layout() {
        let classes = [
            ("s1/pots.c", "s1"),
            ("lab/s1/pots.c lab/s2/report.pdf lab/notes.pdf", "s1 s2"),
            ("pots/s1.c find-a-way/s1/main.c find-a-way/s2/main.c", "s1 s2"),
            ("all/q1/s1.c all/q1/s2.c all/q2/s1.c all/q2/s2.c", "s1 s2"),
            ("CS-Pots-7/s1.c CS-Pots-7/s2.c CS-FindAWay-8/s1.c CS-FindAWay-8/s2.c", "s1 s2"),
            ("pots/jugs.c s1/pots.c s2/pots.c", "pots s1 s2"),
            ("s1/pots.c s1/in_3_5_4.c s1/in_2_3_1.c s2/pots.c", "s1 s2"),
            ("s1/jugs/main.c s1/kfc/main.c s2/water/main.c s2/maze/main.c", "s1 s2"),
            ("s1/v1/pots.c s1/v2/pots.c s2/essay.pdf", "s1 s2"),
            ("sec1/s1/main.c sec2/s2/main.c sec2/s3/main.c", "s1 s2 s3"),
            ("x/s1/pots.c x/s2/pots.c y/s3/pots.c y/s4/essay.pdf", "s1 s2 s3 s4"),
            ("x/s1/pots.c y/s2/pots.c y/s3/pots.c", "s1 s2 s3"),
            ("sec1.zip/sec1/s1/a.c sec1.zip/sec1/s2/a.c sec2.zip/s3/a.c", "s1 s2 s3"),
            ("am.zip/all/a_1_7_pots.c pm.zip", "a pm"),
            ("pots_1_7_main.c b_2_8_main.c", "b pots"),
            ("cs_2027_1001_pots.c cs_2027_1002_pots.c", "cs_2027_1001 cs_2027_1002"),
            ("one_1_2_final/pots.c s2/pots.c", "one_1_2_final s2"),
            ("~s1/pots.c .s2/pots.c .cache2/a.pdf docs/a.pdf", ".s2 ~s1"),
            ("lab-3-submissions/lab-3-s-1/pots.c", "s-1"),
            ("s1_pots.c s2_pots.docx s3_pots.in statement_pots.pdf", "s1 s2"),
            ("pots.c find_a_way.c", "download"),
        ];
        let catalogue = Catalogue::builtin();
        let problems = Problems::new(&catalogue);
        for (paths, expected) in classes {
            let entries = listing(paths.split(' '));
            let layout = Layout { name: "download", problems: &problems, pattern: None, roster: None };
            let found = layout.of_class(Node::root(&entries)).unwrap();
            let names: BTreeSet<_> = found.hand_ins.iter().map(|hand_in| hand_in.label.who.name.as_str()).collect();
            assert_eq!(Vec::from_iter(names).join(" "), expected, "{paths}");
        }
    }
}
