//! Shell commands that show a failure again.

use super::Search;
use crate::basics::limits::{LimitChanges, Limits};
use crate::basics::text::visible;
use std::path::Path;

/// A longer input is not spelled out in a command.
const LONGEST_SPELLED: usize = 4000;

/// What every such command says.
pub struct Repeat<'a> {
    pub problem: &'a str,
    pub solution: &'a Path,
    /// Those that decide a verdict, as they would be typed.
    pub options: Vec<String>,
}

impl Repeat<'_> {
    /// The options that turn the `usual` limits into `limits`.
    pub fn limit_options(limits: Limits, usual: Limits) -> Vec<String> {
        let time = (limits.time != usual.time).then_some(limits.time);
        let memory = (limits.memory != usual.memory).then_some(limits.memory);
        LimitChanges { time, memory }.as_options()
    }

    pub fn on_file(&self, input: &Path) -> String {
        self.command("test", &["--cases", &input.to_string_lossy()])
    }

    /// For an input of a built-in problem. One that is too long to spell out is looked for again by `search`.
    pub fn on_input(&self, input: &str, search: Option<Search>) -> String {
        if input.len() <= LONGEST_SPELLED {
            return format!("printf '{}' | {}", input.replace('\n', "\\n"), self.on_file(Path::new("-")));
        }
        const SAVE: &str = "--save=failing";
        match search {
            None => self.command("stress", &[SAVE]),
            Some(Search::Exhaustive { size }) => {
                self.command("stress", &["--exhaustive", &format!("--up-to={size}"), SAVE])
            }
            Some(Search::Random { seed, budget }) => self
                .command("stress", &[&format!("--seed={seed}"), &format!("--budget={}ms", budget.as_millis()), SAVE]),
        }
    }

    fn command(&self, verb: &str, arguments: &[&str]) -> String {
        let solution = self.solution.to_string_lossy();
        // A name that starts with a dash would be read as an option.
        let solution = if solution.starts_with('-') { format!("./{solution}") } else { solution.into_owned() };
        let words = ["bfsjudge", verb, self.problem, &solution].into_iter().chain(arguments.iter().copied());
        let words = words.chain(self.options.iter().map(String::as_str));
        visible(words.map(quoted).collect::<Vec<_>>().join(" "))
    }
}

/// `shlex` would also quote the `=` of an option.
fn quoted(word: &str) -> String {
    let is_plain = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./=".contains(&byte));
    if is_plain { word.to_owned() } else { shlex::try_quote(word).unwrap_or_default().into_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_students_file_name_stays_one_word() {
        let long = "1\n".repeat(LONGEST_SPELLED);
        let commands = [
            ("pots.c", "2 2 1\n", r"printf '2 2 1\n' | bfsjudge test pots pots.c --cases - --time-limit=9ms"),
            ("a; $(b).c", "1\n", r"printf '1\n' | bfsjudge test pots 'a; $(b).c' --cases - --time-limit=9ms"),
            ("-j.c", &long, "bfsjudge stress pots ./-j.c --save=failing --time-limit=9ms"),
        ];
        for (name, input, command) in commands {
            let repeat =
                Repeat { problem: "pots", solution: Path::new(name), options: vec!["--time-limit=9ms".into()] };
            assert_eq!(repeat.on_input(input, None), command);
        }
    }
}
