//! The students' names in files and folders that no platform named, such as `NAME_pots.c`.

use crate::basics::text::pattern;
use crate::course::fold_name;
use crate::intake::names::{self, without_copy_number};
use crate::intake::problems::{Mention, ProblemRef, Problems, without_spans};
use std::collections::{HashMap, HashSet};

/// The name of a student's file, archive or folder, without any extension.
#[derive(Clone, Copy)]
pub struct Stem<'a> {
    pub text: &'a str,
    pub is_folder: bool,
}

#[derive(Debug)]
pub struct Owner {
    /// Empty if the name is only that of a problem.
    pub name: String,
    pub problem: Option<ProblemRef>,
}

/// Each name is read in the light of the others.
pub fn owners(stems: &[Stem], problems: &Problems) -> Vec<Owner> {
    let texts = without_copy_numbers(stems);
    let mut owners: Vec<_> = texts.iter().map(|text| without_problem_words(text, problems)).collect();
    drop_problem_numbers(&mut owners, problems);

    // A folder called `Hot Pot` is a team, unless such names are the class's rule or it has a twin.
    let folders = || stems.iter().zip(&owners).filter(|(stem, _)| stem.is_folder).map(|(_, owner)| owner);
    let is_the_rule = 2 * folders().filter(|owner| owner.problem.is_some()).count() > folders().count().max(2);
    let mut named_for: HashMap<_, HashSet<_>> = HashMap::new();
    for owner in &owners {
        named_for.entry(fold_name(&owner.name)).or_default().extend(owner.problem);
    }
    for ((owner, stem), text) in owners.iter_mut().zip(stems).zip(texts) {
        let has_twin = || named_for[&fold_name(&owner.name)].len() > 1;
        if stem.is_folder && !(owner.problem.is_some() && (has_twin() || (is_the_rule && !owner.name.is_empty()))) {
            owner.name = text;
        }
    }
    owners
}

/// `s (1)` and `s (2)` with no `s` are how Windows numbers different files.
fn without_copy_numbers(stems: &[Stem]) -> Vec<String> {
    let bases: Vec<_> = stems.iter().map(|stem| without_copy_number(stem.text).into_owned()).collect();
    let mut forms: HashMap<&str, HashSet<&str>> = HashMap::new();
    for (base, stem) in bases.iter().zip(stems) {
        forms.entry(base).or_default().insert(stem.text);
    }
    let is_copy = |base: &str| forms[base].len() == 1 || forms[base].contains(base);
    bases.iter().zip(stems).map(|(base, stem)| if is_copy(base) { base } else { stem.text }.to_owned()).collect()
}

fn without_problem_words(text: &str, problems: &Problems) -> Owner {
    let mentions = problems.mentions(text).into_iter().filter(|mention| !mention.is_weak);
    let mut spans: Vec<_> = mentions.map(|mention| mention.span).collect();
    let follows_a_name = spans.first().is_some_and(|first| first.start > 0);
    match spans.last_mut() {
        // As in `NAME_pots_final`.
        Some(last) if follows_a_name && names::is_impersonal(&text[last.end..]) => last.end = text.len(),
        Some(_) => {}
        None => spans.extend(exercise_tag(text)),
    }
    Owner { name: without_spans(text, spans), problem: problems.named_in_words(text) }
}

/// As in `NAME_q1`.
fn exercise_tag(text: &str) -> Option<std::ops::Range<usize>> {
    let tag = pattern!(r"(?i)[-_ ](?:(?:q|ex|exercise|part|problem|question|task)[-_ ]?[1-9]|main)$");
    tag.find(text).map(|found| found.range()).filter(|span| !names::is_impersonal(&text[..span.start]))
}

/// A number such as 3414 is a problem's, unless other students have other numbers in its place, or the same
/// name stands with another problem.
fn drop_problem_numbers(owners: &mut [Owner], problems: &Problems) {
    let number_in = |owner: &Owner| -> Option<Mention> {
        problems.mentions(&owner.name).into_iter().rfind(|mention| names::is_number(&owner.name[mention.span.clone()]))
    };
    let shape = |name: &str| fold_name(name).replace(|symbol: char| symbol.is_ascii_digit(), "0");
    let numbers: Vec<_> = owners.iter().map(number_in).collect();
    let mut students_shapes = HashSet::new();
    for (owner, number) in owners.iter().zip(&numbers) {
        if number.as_ref().is_none_or(|number| owner.problem.is_some_and(|named| named != number.problem)) {
            students_shapes.insert(shape(&owner.name));
        }
    }
    for (owner, number) in owners.iter_mut().zip(numbers) {
        let Some(number) = number.filter(|_| !students_shapes.contains(&shape(&owner.name))) else { continue };
        let rest = without_spans(&owner.name, [number.span]);
        // What is left of `s3414` or `3414` is no name.
        if rest.len() > 1 {
            *owner = Owner { name: rest, problem: Some(number.problem) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Catalogue;

    #[test]
    fn a_name_loses_its_problem_and_nothing_of_its_student() {
        let catalogue = Catalogue::builtin();
        let classes = [
            ("s1_pots|findAWay-s1|s2_POJ3414_pots|s3_pots_final", false, "s1|s1|s2|s3"),
            ("one_3414|one_2612|two_q1|two_main", false, "one|one|two|two"),
            ("id3413|id3414|3414_pots", false, "id3413|id3414|3414"),
            ("one_3414_pots|one_3414_find_a_way", false, "one_3414|one_3414"),
            ("s1 (1)|s1|s2_pots (1)|t (1)|t (2)", false, "s1|s1|s2|t (1)|t (2)"),
            ("s_pots_1|s_pots_2|pots", false, "s_1|s_2|"),
            ("s1_pots|s1_find_a_way|s2_pots", true, "s1|s1|s2"),
            ("Hot Pot|pots|s1|s2|s3", true, "Hot Pot|pots|s1|s2|s3"),
        ];
        for (names, is_folder, expected) in classes {
            let stems: Vec<_> = names.split('|').map(|text| Stem { text, is_folder }).collect();
            let found: Vec<_> = owners(&stems, &Problems::new(&catalogue)).into_iter().map(|own| own.name).collect();
            assert_eq!(found.join("|"), expected);
        }
    }
}
