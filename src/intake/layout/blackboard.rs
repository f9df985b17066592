//! Blackboard joins the assignment's title and the user's name with an underscore, which both may hold.

use super::{Form, HandIn};
use crate::basics::text::{self, pattern};
use crate::basics::{files, limits};
use crate::intake::problems::Problems;
use crate::intake::unpack::Kind;
use crate::results::{Alias, Platform};
use std::collections::{BTreeSet, HashMap};

/// Gives each of Blackboard's hand-ins its student, from the receipts where there are any.
pub fn name_students(hand_ins: &mut [HandIn], problems: &Problems) {
    let mut own: Vec<_> = hand_ins.iter_mut().filter(|own| own.label.platform == Some(Platform::Blackboard)).collect();
    let receipts: HashMap<_, _> =
        own.iter().filter_map(|hand_in| on_receipt(hand_in)).map(|s| (s.id, s.name)).collect();
    let joined: BTreeSet<_> = own.iter().map(|hand_in| hand_in.label.title.clone()).collect();
    let guesses = title_lengths(joined.iter().map(String::as_str), problems);
    for hand_in in &mut own {
        let joined = &hand_in.label.title;
        let mut gaps = joined.match_indices('_').map(|(gap, _)| gap);
        let length = gaps.find(|gap| receipts.contains_key(&joined[gap + 1..])).unwrap_or(guesses[joined.as_str()]);
        let user = joined[length + 1..].to_owned();
        hand_in.label.who = Alias { name: receipts.get(&user).unwrap_or(&user).clone(), id: user };
        hand_in.label.title.truncate(length);
        hand_in.problem = problems.named_in_words(&hand_in.label.title).or(hand_in.problem);
    }
}

/// A receipt starts with `Name: Full Name (user)`, in the course's language.
fn on_receipt(hand_in: &HandIn) -> Option<Alias> {
    let (Form::Receipt, Kind::Unknown(file, _)) = (hand_in.label.form, hand_in.node.file_kind()?) else {
        return None;
    };
    let receipt = text::decode(files::read(file, limits::MIB).ok()?);
    let line = text::visible(text::split_lines(&receipt).next()?.trim_ascii());
    let found = pattern!(r"^[^:：]+[:：]\s*(.+?)\s*[(（]([^()（）]+)[)）]$").captures(&line)?;
    let student = Alias { name: found[1].to_owned(), id: found[2].to_owned() };
    hand_in.label.title.ends_with(&format!("_{}", student.id)).then_some(student)
}

/// Where each title ends. It takes in every space and problem's name, and then whatever all its names share.
fn title_lengths<'a>(joined: impl Iterator<Item = &'a str>, problems: &Problems) -> HashMap<&'a str, usize> {
    let mut by_start: HashMap<_, Vec<_>> = HashMap::new();
    for name in joined {
        let Some(last_gap) = name.rfind('_') else { continue };
        let mentions = problems.mentions(&name[..last_gap]).into_iter().filter(|mention| !mention.is_weak);
        let sure = mentions.map(|mention| mention.span.end).chain(name[..last_gap].rfind(' ')).max().unwrap_or(0);
        let length = name[sure..].find('_').map_or(last_gap, |gap| sure + gap);
        by_start.entry(&name[..length]).or_default().push(name);
    }
    let mut lengths = HashMap::new();
    for (start, names) in by_start {
        let gaps = names[0].match_indices('_').map(|(gap, _)| gap);
        let shared = gaps.take_while(|&gap| names.iter().all(|name| name.starts_with(&names[0][..=gap]))).last();
        // One name shares everything with itself.
        let length = shared.filter(|_| names.len() > 1 || !start.contains(' ')).unwrap_or(start.len());
        lengths.extend(names.into_iter().map(|name| (name, length)));
    }
    lengths
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Catalogue;

    #[test]
    fn a_title_is_parted_from_the_user() {
        let catalogue = Catalogue::builtin();
        let classes = [
            (["Lab_3_a_one", "Lab_3_b_one"], ["a_one", "b_one"]),
            (["Lab_pots_s1", "Lab_find_a_way_s1"], ["s1", "s1"]),
            (["Lab 3_a_one", "Lab 4_a_one"], ["a_one", "a_one"]),
        ];
        for (joined, users) in classes {
            let lengths = title_lengths(joined.into_iter(), &Problems::new(&catalogue));
            assert_eq!(joined.map(|name| &name[lengths[name] + 1..]), users);
        }
    }
}
