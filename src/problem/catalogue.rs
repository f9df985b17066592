//! The problems that a command knows, and finding one by its name.

use super::{Problem, builtin, plain_name};
use crate::basics::text::{closest, visible};
use crate::cases::Folder;
use std::path::Path;

pub struct Catalogue {
    pub problems: Vec<Problem>,
}

#[derive(Debug, thiserror::Error)]
#[error("`{}`: {advice}", visible(name))]
pub struct UnknownProblem {
    pub name: String,
    advice: String,
}

impl Catalogue {
    /// The built-in problems, with no cases loaded.
    pub fn builtin() -> Self {
        Self { problems: builtin::ALL.map(Problem::builtin).into() }
    }

    pub fn get(&self, id: &str) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.id == id)
    }

    /// The problem with this name, in any letter case and punctuation.
    pub fn named(&self, name: &str) -> Option<&Problem> {
        let name = plain_name(name);
        self.problems.iter().find(|problem| problem.names.contains(&name))
    }

    /// Like `named`, but not for a bare number, which as a file's or folder's name may be anything.
    pub fn named_in_words(&self, name: &str) -> Option<&Problem> {
        self.named(name).filter(|_| name.contains(char::is_alphabetic))
    }

    /// Like `named`, but not for what is typed as a path, such as `./pots`.
    pub fn named_as_typed(&self, typed: &str) -> Option<&Problem> {
        self.named(typed).filter(|_| !typed.contains('/'))
    }

    pub(super) fn unknown(&self, name: &str) -> UnknownProblem {
        UnknownProblem { name: name.to_owned(), advice: self.advice(name) }
    }

    fn advice(&self, name: &str) -> String {
        let ids = || self.problems.iter().map(|problem| problem.id.as_str());
        let choices = format!("{}, or a folder or zip of your own", ids().collect::<Vec<_>>().join(", "));
        let path = Path::new(name);
        if Folder::is_at(path) || (name.contains('/') && path.extension().is_none() && !path.exists()) {
            return "there is no such folder or zip".to_owned();
        }
        if name.contains(['.', '/']) || path.exists() {
            let name = visible(name);
            return format!(
                "that looks like a path to a file. The problem comes first: `bfsjudge COMMAND PROBLEM {name}`. It is {choices}"
            );
        }
        let aliases = self.problems.iter().filter_map(|problem| Some(problem.tutor?.facts().alias));
        match closest(name, ids().chain(aliases.map(|alias| -> &str { alias }))) {
            Some(closest) => format!("no such problem. Did you mean `{closest}`?"),
            None => format!("no such problem. It is {choices}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_is_found_under_any_of_its_names() {
        let catalogue = Catalogue::builtin();
        let names = [("POJ-3414", Some("pots")), ("Find_a_Way", Some("find-a-way")), ("2612", None), ("spots", None)];
        for (name, id) in names {
            assert_eq!(catalogue.named_in_words(name).map(|problem| problem.id.as_str()), id, "{name}");
        }
    }
}
