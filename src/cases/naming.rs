//! The ways that judges and people name inputs and their answers.

use crate::basics::files::without_txt;
use relative_path::{RelativePath, RelativePathBuf};

/// What a file is to its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Answer,
    /// A file with no extension, which is an input if it is all digits or has an answer.
    Bare,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Naming {
    pub role: Role,
    /// The case's name, as an input gives it.
    pub name: RelativePathBuf,
    /// The same for an input and its answer.
    pub key: String,
}

const INPUT_FOLDERS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_FOLDERS: [&str; 3] = ["out", "output", "outputs"];
const DOCUMENTS: [&str; 5] = ["readme", "license", "licence", "notes", "makefile"];

/// An extension that gives a role, such as `in`, `ans` or `ou1`.
struct Marker<'a> {
    role: Role,
    letters: &'a str,
    number: &'a str,
}

impl<'a> Marker<'a> {
    fn of(extension: &'a str) -> Option<Self> {
        let letters = extension.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        let role = match letters.to_ascii_lowercase().as_str() {
            "in" => Role::Input,
            "out" | "ou" | "ans" | "a" => Role::Answer,
            _ => return None,
        };
        Some(Self { role, letters, number: extension.strip_prefix(letters)? })
    }
}

/// A file's name, taken apart.
struct FileName<'a> {
    stem: &'a str,
    marker: Option<Marker<'a>>,
    /// The `.txt` at its end as it is written, or nothing.
    txt: &'a str,
}

impl<'a> FileName<'a> {
    fn of(path: &'a RelativePath) -> Self {
        let whole = path.file_name().unwrap_or_default();
        let name = RelativePath::new(without_txt(whole));
        let marker = name.extension().and_then(Marker::of);
        let stem = name.file_stem().filter(|_| marker.is_some()).unwrap_or(name.as_str());
        Self { stem, marker, txt: whole.strip_prefix(name.as_str()).unwrap_or_default() }
    }

    fn is_text(&self) -> bool {
        !self.txt.is_empty()
    }

    fn is_bare(&self) -> bool {
        !self.is_text() && self.marker.is_none() && RelativePath::new(self.stem).extension().is_none()
    }

    /// The `1` of `input1.txt`, for the word `input` in any letter case.
    fn after(&self, word: &str) -> Option<&'a str> {
        let (start, rest) = self.stem.split_at_checked(word.len())?;
        (self.is_text() && start.eq_ignore_ascii_case(word)).then_some(rest)
    }
}

fn position(names: &[&str], name: &str) -> Option<usize> {
    names.iter().position(|known| known.eq_ignore_ascii_case(name))
}

fn folders(path: &RelativePath) -> impl DoubleEndedIterator<Item = &str> {
    path.parent().into_iter().flat_map(RelativePath::iter)
}

fn role_of_folder(folder: &str) -> Option<Role> {
    let input = position(&INPUT_FOLDERS, folder).map(|_| Role::Input);
    input.or(position(&ANSWER_FOLDERS, folder).map(|_| Role::Answer))
}

/// `path` is relative to the folder of cases. `None` is for a file that is no part of a case.
pub fn read(path: &RelativePath) -> Option<Naming> {
    let file = FileName::of(path);
    let group: RelativePathBuf = folders(path).filter(|folder| role_of_folder(folder).is_none()).collect();
    let named = |role, name: &str| {
        let name = group.join(name);
        Some(Naming { role, key: name.as_str().to_lowercase(), name })
    };
    match file.marker {
        Some(Marker { role, number: "", .. }) => return named(role, file.stem),
        Some(Marker { role, number, .. }) => return named(role, &format!("{}.{number}", file.stem)),
        None if !(file.is_text() || file.is_bare()) || position(&DOCUMENTS, file.stem).is_some() => return None,
        None => {}
    }
    if let Some(rest) = file.after("output") {
        named(Role::Answer, &format!("input{rest}"))
    } else if let Some(role) = folders(path).rev().find_map(role_of_folder) {
        named(role, file.stem)
    } else if file.is_bare() {
        named(Role::Bare, file.stem)
    } else {
        file.after("input").and_then(|_| named(Role::Input, file.stem))
    }
}

/// Whether a file that follows no convention is still likely to be an input, such as `2.txt`.
pub fn looks_like_a_case(path: &RelativePath) -> bool {
    let is_numbered = path.file_stem().is_some_and(|stem| stem.contains(|symbol: char| symbol.is_ascii_digit()));
    let is_data = path.extension().is_some_and(|extension| position(&["input", "inp", "dat"], extension).is_some());
    is_numbered && (is_data || FileName::of(path).is_text())
}

/// Where the answer to `input` goes. `usual` is the extension of the folder's other answers.
pub fn answer_path(input: &RelativePath, usual: Option<&str>) -> RelativePathBuf {
    let for_answers = |folder| position(&INPUT_FOLDERS, folder).map_or(folder, |index| ANSWER_FOLDERS[index]);
    let folder: RelativePathBuf = folders(input).map(for_answers).collect();
    let is_in_input_folder = folders(input).any(|folder| role_of_folder(folder) == Some(Role::Input));
    let file = FileName::of(input);
    let FileName { stem, txt, .. } = file;
    folder.join(match (&file.marker, file.after("input")) {
        (Some(marker), _) => format!("{stem}.{}{}{txt}", usual.unwrap_or("out"), marker.number),
        (None, Some(rest)) => format!("output{rest}{txt}"),
        _ if is_in_input_folder => format!("{stem}{txt}"),
        _ if file.is_bare() => format!("{stem}.{}", usual.unwrap_or("a")),
        _ => format!("{}.out", input.file_stem().unwrap_or(stem)),
    })
}

/// The extension that marks a file as an answer, without its number.
pub fn answer_extension(path: &RelativePath) -> Option<&str> {
    FileName::of(path).marker.filter(|marker| marker.role == Role::Answer).map(|marker| marker.letters)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn a_file_is_read_as_part_of_a_case() {
        let files = [
            ("1.in", Some((Role::Input, "1"))),
            ("big/One.ANS", Some((Role::Answer, "big/One"))),
            ("1.in.txt", Some((Role::Input, "1"))),
            ("case.a.TXT", Some((Role::Answer, "case"))),
            ("pots.in3", Some((Role::Input, "pots.3"))),
            ("pots.ou3", Some((Role::Answer, "pots.3"))),
            ("input07.txt", Some((Role::Input, "input07"))),
            ("Output07.txt", Some((Role::Answer, "input07"))),
            ("big/inputs/1.txt", Some((Role::Input, "big/1"))),
            ("out/big/1", Some((Role::Answer, "big/1"))),
            ("tests/01", Some((Role::Bare, "tests/01"))),
            ("in/README.txt", None),
            ("2.txt", None),
            ("1.in.statement", None),
            ("solution.cpp", None),
        ];
        for (file, expected) in files {
            let naming = read(RelativePath::new(file));
            assert_eq!(naming.as_ref().map(|naming| (naming.role, naming.name.as_str())), expected, "{file}");
        }
    }

    #[test]
    fn an_answer_is_named_after_its_input() {
        let inputs = [
            ("1.in", None, "1.out"),
            ("big/1.IN", Some("ans"), "big/1.ans"),
            ("pots.in3", Some("ou"), "pots.ou3"),
            ("1.in.txt", None, "1.out.txt"),
            ("case.a.txt", None, "case.out.txt"),
            ("input/input07.txt", None, "output/output07.txt"),
            ("in/1.txt", Some("ans"), "out/1.txt"),
            ("01", None, "01.a"),
            ("grid.dat", None, "grid.out"),
        ];
        for (input, usual, answer) in inputs {
            assert_eq!(answer_path(RelativePath::new(input), usual), answer, "{input}");
        }
    }

    #[test]
    fn a_numbered_data_file_looks_like_a_case() {
        for (file, looks) in [("2.txt", true), ("t2.INP", true), ("notes.txt", false), ("lab2.pdf", false)] {
            assert_eq!(looks_like_a_case(RelativePath::new(file)), looks, "{file}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 4000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_name_has_an_answer_that_pairs_with_it(
            path in "((in|Inputs|out|big)/){0,2}(input|output|case|é|1|İ){1,2}(\\.(in|IN|a|ou|ans|out|txt|TXT|é|)[0-9]?){0,3}",
            usual in prop::option::of("out|ans|a"),
        ) {
            let path = RelativePath::new(&path);
            let answer = answer_path(path, usual.as_deref());
            if let Some(input) = read(path).filter(|naming| naming.role != Role::Answer) {
                prop_assert_eq!(read(&answer).map(|naming| (naming.role, naming.key)), Some((Role::Answer, input.key)));
            }
        }
    }
}
