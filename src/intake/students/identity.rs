//! Which hand-ins of a download are one person's, going by the download alone.

use crate::course::fold_name;
use crate::intake::layout::HandIn;
use crate::intake::names;
use crate::intake::problems::the_only;
use crate::results::{Alias, Platform};
use relative_path::RelativePath;
use std::collections::{BTreeMap, HashMap, HashSet};

/// One person or group, as the download knows them.
pub struct Identity<'a> {
    /// Never empty.
    pub hand_ins: Vec<&'a HandIn<'a>>,
}

/// Within one of these, different names or ids are surely different people.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Namespace<'a> {
    Plain,
    Platform(Platform),
    /// Moodle numbers the same people anew in each assignment.
    MoodleDownload(&'a RelativePath),
}

impl<'a> Namespace<'a> {
    pub fn of(hand_in: &'a HandIn) -> Self {
        match hand_in.label.platform {
            None => Self::Plain,
            Some(Platform::Moodle) => Self::MoodleDownload(hand_in.download()),
            Some(platform) => Self::Platform(platform),
        }
    }
}

impl<'a> Identity<'a> {
    pub fn first(&self) -> &'a HandIn<'a> {
        self.hand_ins[0]
    }

    pub fn who(&self) -> &'a Alias {
        &self.first().label.who
    }

    pub fn platform(&self) -> Option<Platform> {
        self.first().label.platform
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Key<'a> {
    name: String,
    id: String,
    section: &'a RelativePath,
}

fn key<'a>(hand_in: &HandIn<'a>) -> Key<'a> {
    let (Alias { name, id }, section) = (&hand_in.label.who, hand_in.section);
    match hand_in.label.platform {
        // A quiz keeps the underscore and drops other letters. An anonymous id's letter case counts.
        Some(Platform::Canvas) => {
            let name = name.chars().filter(char::is_ascii_alphabetic).collect();
            Key { name, id: id.clone(), section }
        }
        Some(Platform::Moodle) => Key { name: fold_name(name), id: id.clone(), section },
        _ if id.is_empty() => Key { name: fold_name(name), id: String::new(), section },
        _ => Key { name: String::new(), id: fold_name(id), section },
    }
}

pub fn identities<'a>(hand_ins: &'a [HandIn<'a>]) -> Vec<Identity<'a>> {
    let mut by_key: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for hand_in in hand_ins {
        by_key.entry(key(hand_in)).or_default().push(hand_in);
    }
    let all = by_key.into_values().map(|hand_ins| Identity { hand_ins });
    let (moodle, others): (Vec<_>, Vec<_>) = all.partition(|identity| identity.platform() == Some(Platform::Moodle));
    others.into_iter().chain(join_assignments(moodle)).collect()
}

/// One of Moodle's downloads.
#[derive(Default)]
struct Participants<'a> {
    /// How many have each name.
    names: HashMap<String, usize>,
    hand_ins: Vec<&'a HandIn<'a>>,
}

impl Participants<'_> {
    /// Whether the two are different assignments of one class, and not different sections.
    fn are_same_class(&self, other: &Self) -> bool {
        let problem = |download: &Self| the_only(download.hand_ins.iter().map(|hand_in| hand_in.problem)).flatten();
        let place = |download: &Self| download.hand_ins[0].download().as_str().to_owned();
        let shared = self.names.keys().filter(|name| other.names.contains_key(*name)).count();
        match problem(self).zip(problem(other)) {
            Some((one, another)) if one == another => false,
            Some(_) if !names::is_section(&place(self)) => true,
            _ => 2 * shared > self.names.len().min(other.names.len()),
        }
    }
}

/// Makes one of those who alone have their name in each of a class's assignments.
fn join_assignments(identities: Vec<Identity>) -> Vec<Identity> {
    let mut downloads: HashMap<_, Participants> = HashMap::new();
    for identity in &identities {
        let download = downloads.entry(identity.first().download()).or_default();
        *download.names.entry(fold_name(&identity.who().name)).or_default() += 1;
        download.hand_ins.push(identity.first());
    }
    let mut known = HashMap::new();
    let mut are_same_class = |one, other| {
        one != other && *known.entry((one, other)).or_insert_with(|| downloads[one].are_same_class(&downloads[other]))
    };
    let mut joined: Vec<Identity> = Vec::new();
    let mut by_name: HashMap<String, Vec<usize>> = HashMap::new();
    for identity in identities {
        let (name, download) = (fold_name(&identity.who().name), identity.first().download());
        if downloads[download].names[&name] > 1 {
            joined.push(identity);
            continue;
        }
        let places = by_name.entry(name).or_default();
        let is_same = |&place: &usize| {
            let others: HashSet<_> = joined[place].hand_ins.iter().map(|hand_in| hand_in.download()).collect();
            others.into_iter().all(|other| downloads.contains_key(other) && are_same_class(other, download))
        };
        match places.iter().copied().find(is_same) {
            Some(place) => joined[place].hand_ins.extend(identity.hand_ins),
            None => {
                places.push(joined.len());
                joined.push(identity);
            }
        }
    }
    joined
}
