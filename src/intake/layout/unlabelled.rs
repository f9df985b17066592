//! The hand-ins among files and folders that no platform named.

use super::plain::{self, Stem};
use super::{Above, HandIn, Label, Layout};
use crate::basics::files;
use crate::build::MAX_SOURCE_BYTES;
use crate::intake::names;
use crate::intake::unpack::{Kind, Node, stem};
use crate::results::Alias;
use std::collections::{BTreeSet, HashMap};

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

/// Where each student has a loose file, a header among those is the work of whoever includes it.
pub fn loose_headers<'a>(hand_ins: &[HandIn<'a>], others: &[Node<'a>]) -> Vec<HandIn<'a>> {
    let headers = others.iter().filter(|node| matches!(node.file_kind(), Some(Kind::Header(_))));
    let headers: HashMap<_, _> = headers.map(|&node| (node.name().as_bytes(), node)).collect();
    let mut found = Vec::new();
    for hand_in in hand_ins.iter().filter(|_| !headers.is_empty()) {
        let Some(Kind::Source(file)) = hand_in.node.file_kind() else { continue };
        let source = files::read(file, MAX_SOURCE_BYTES).unwrap_or_default();
        let quoted: BTreeSet<_> = source.split(|&byte| byte == b'"').collect();
        for &node in quoted.into_iter().filter_map(|name| headers.get(name)) {
            let label = Label { file: node.name().to_owned(), ..hand_in.label.clone() };
            found.push(HandIn { node, label, ..hand_in.clone() });
        }
    }
    found
}
