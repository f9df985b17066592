//! The platform's labels on one level of a download. Canvas's are so plain that other names can pass for them.

use super::{Label, Layout, is_ignored, label};
use crate::basics::parallel;
use crate::intake::unpack::Node;
use crate::results::{Alias, Platform};
use std::collections::HashSet;

impl Layout<'_> {
    pub(super) fn labels(&self, nodes: &[Node]) -> Vec<Option<Label>> {
        let is_only_for_files = |label: &Label| matches!(label.platform, Some(Platform::Canvas | Platform::Blackboard));
        let mut labels = parallel::map(nodes, |node| {
            let label = label(node.name(), self.pattern).filter(|_| !is_ignored(node));
            label.filter(|label| !(is_only_for_files(label) && node.is_plain_folder()))
        });
        let is_canvas = |label: &Label| label.platform == Some(Platform::Canvas);
        let plain =
            nodes.iter().zip(&labels).filter(|(node, label)| label.is_none() && !node.is_folder && node.has_work());
        let canvas: Vec<_> = labels.iter().flatten().filter(|label| is_canvas(label)).collect();
        if canvas.len() < plain.count() || !self.could_be_canvas(&canvas) {
            labels.iter_mut().for_each(|label| _ = label.take_if(|label| is_canvas(label)));
        }
        labels
    }

    /// Names such as `cs_2027_1001_pots.c` look like Canvas's too, but there the second number is the student.
    fn could_be_canvas(&self, labels: &[&Label]) -> bool {
        let students: HashSet<_> = labels.iter().map(|label| &label.who).collect();
        let ids: HashSet<_> = students.iter().map(|who| &who.id).collect();
        let files: HashSet<_> = labels.iter().map(|label| (&label.who, &label.file)).collect();
        let is_for_problem = |who: &&Alias| self.problems.named_in_words(&who.name).is_some();
        // Canvas numbers a file that a student hands in again, so a class never has each file twice.
        let has_one_name = students.iter().all(|who| who.name == labels[0].who.name);
        let repeats_files = has_one_name && files.len() < labels.len() && 2 * ids.len() <= labels.len();
        2 * ids.len() > students.len() && !students.iter().all(is_for_problem) && !repeats_files
    }
}
