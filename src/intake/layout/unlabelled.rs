//! The hand-ins among files and folders that no platform named.

use super::plain::{self, Stem};
use super::{Above, HandIn, Label, Layout};
use crate::basics::files;
use crate::build::MAX_SOURCE_BYTES;
use crate::intake::names;
use crate::intake::unpack::{Kind, Node, stem};
use crate::results::Alias;
use std::collections::HashSet;

const MODULE_WORDS: &str = "util utils helper helpers common lib module graph grid queue node state search bfs";

impl<'a> Layout<'a> {
    pub(super) fn plain_hand_ins(&self, nodes: &[Node<'a>], above: Above<'a>) -> Vec<HandIn<'a>> {
        // GitHub Classroom clones `<slug>-<login>` into `<slug>-submissions`.
        let above_name = names::without_copy_number(above.name);
        let slug = above_name.strip_suffix("submissions").filter(|slug| slug.ends_with('-')).unwrap_or_default();
        let stem_of = |node: &Node<'a>| {
            let text = node.stem().strip_prefix(slug).unwrap_or(node.stem());
            Stem { text, is_folder: node.is_plain_folder() }
        };
        let owners = plain::owners(&nodes.iter().map(stem_of).collect::<Vec<_>>(), self.problems);
        // With nothing but `pots.c` and `find_a_way.c` in it, the folder is itself a student's.
        let is_one_student = nodes.len() > 1 && owners.iter().all(|owner| owner.name.is_empty());
        let hand_in = |(&node, owner): (&Node<'a>, plain::Owner)| {
            let name = match owner.name {
                _ if is_one_student => stem(above.name).to_owned(),
                name if name.is_empty() => node.stem().to_owned(),
                name => name,
            };
            let file = if node.is_plain_folder() { "" } else { node.name() }.to_owned();
            let label = Label { who: Alias { name, id: String::new() }, file, ..Label::default() };
            HandIn { node, label, problem: owner.problem.or(above.problem), section: above.section }
        };
        nodes.iter().zip(owners).map(hand_in).collect()
    }
}

/// Takes the loose sources that are named as a part of a program, and not for a student, out of `students`.
pub fn take_modules<'a>(students: &mut Vec<Node<'a>>, others: &[Node<'a>]) -> Vec<Node<'a>> {
    let headers = others.iter().filter(|node| matches!(node.file_kind(), Some(Kind::Header(_))));
    let headers: HashSet<_> = headers.map(|node| node.stem()).collect();
    let is_module = |node: &Node| {
        matches!(node.file_kind(), Some(Kind::Source(_)))
            && (headers.contains(node.stem()) || names::has_word_of(node.stem(), MODULE_WORDS))
    };
    let modules: Vec<_> = students.iter().copied().filter(is_module).collect();
    if modules.is_empty() {
        return modules;
    }
    // A student may have named their program and its header alike, so somebody else must use it.
    let used: HashSet<_> = students
        .iter()
        .filter(|node| !is_module(node))
        .flat_map(|node| used_by(node, &modules))
        .map(|node| node.path)
        .collect();
    students.extract_if(.., |node| used.contains(node.path)).collect()
}

/// Those of `parts` whose name, less the extension, stands in the source.
fn used_by<'a>(source: &Node, parts: &[Node<'a>]) -> Vec<Node<'a>> {
    let Some(Kind::Source(file)) = source.file_kind() else { return Vec::new() };
    let text = files::read(file, MAX_SOURCE_BYTES).unwrap_or_default();
    let is_gap = |&byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && byte != b'_';
    let words: HashSet<_> = text.split(is_gap).collect();
    let quoted: HashSet<_> = text.split(|&byte| byte == b'"').collect();
    let is_used = |part: &Node| match part.file_kind() {
        Some(Kind::Header(_)) => quoted.contains(part.name().as_bytes()),
        _ => words.contains(part.stem().as_bytes()),
    };
    parts.iter().copied().filter(is_used).collect()
}

/// Where each student has a loose file, a header or module among those is the work of whoever uses it.
pub fn loose_parts<'a>(hand_ins: &[HandIn<'a>], others: &[Node<'a>], modules: &[Node<'a>]) -> Vec<HandIn<'a>> {
    let headers = others.iter().filter(|node| matches!(node.file_kind(), Some(Kind::Header(_))));
    let parts: Vec<_> = headers.chain(modules).copied().collect();
    let mut found = Vec::new();
    for hand_in in hand_ins.iter().filter(|_| !parts.is_empty()) {
        for node in used_by(&hand_in.node, &parts) {
            let label = Label { file: node.name().to_owned(), ..hand_in.label.clone() };
            found.push(HandIn { node, label, ..hand_in.clone() });
        }
    }
    found
}
