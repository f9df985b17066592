//! The problems that a command knows, and finding one by its name.

use super::{Problem, builtin, plain_name};
use crate::basics::text::{closest, visible};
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

    /// The problem that a user typed.
    pub fn take(mut self, name: &str) -> Result<Problem, UnknownProblem> {
        let plain = plain_name(name);
        match self.problems.iter().position(|problem| problem.names.contains(&plain)) {
            Some(index) => Ok(self.problems.swap_remove(index)),
            None => Err(UnknownProblem { name: name.to_owned(), advice: self.advice(name) }),
        }
    }

    fn advice(&self, name: &str) -> String {
        let ids = || self.problems.iter().map(|problem| problem.id.as_str());
        let listed = ids().collect::<Vec<_>>().join(" or ");
        if name.contains(['.', '/']) || Path::new(name).exists() {
            let name = visible(name);
            return format!(
                "that looks like a path. The problem, {listed}, comes first: `bfsjudge COMMAND PROBLEM {name}`"
            );
        }
        let aliases = self.problems.iter().filter_map(|problem| Some(problem.tutor?.facts().alias));
        match closest(name, ids().chain(aliases.map(|alias| -> &str { alias }))) {
            Some(closest) => format!("no such problem. Did you mean `{closest}`?"),
            None => format!("no such problem. It is {listed}"),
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
