//! What a source's name says about whether it is the program.

use crate::intake::names::{has_word_of, looks_like_litter};

const TEST_WORDS: &str = "test tests testing tester unittest conftest gen generate generator check checker validator \
    brute stress tester benchmark setup 测试";
const DRAFT_WORDS: &str =
    "old older bak backup backups draft drafts copy orig prev previous scratch tmp temp 副本 备份 旧";

/// The likeliest to be the program comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    Ordinary,
    /// It has no `main`, or prints nothing.
    Fragment,
    Draft,
    Test,
    Leftover,
}

impl Standing {
    /// `names` are those of the file and of the student's folders above it.
    pub fn by_names<'a>(names: impl Iterator<Item = &'a str>) -> Self {
        let by_name = |name: &str| match name {
            // Beginners often save their work in the folder of this editor's settings.
            ".vscode" => Self::Ordinary,
            _ if looks_like_litter(name) || name.starts_with("tempCodeRunnerFile") => Self::Leftover,
            _ if has_word_of(name, TEST_WORDS) => Self::Test,
            _ if has_word_of(name, DRAFT_WORDS) => Self::Draft,
            _ => Self::Ordinary,
        };
        names.map(by_name).max().unwrap_or(Self::Ordinary)
    }

    /// Why another program goes before one of this standing.
    pub fn description(self) -> &'static str {
        match self {
            Self::Ordinary => "it shows no sign of solving the problem",
            Self::Fragment => "it is no whole program",
            Self::Draft => "its name is that of a draft or a copy",
            Self::Test => "its name is that of a test or a tool",
            Self::Leftover => "its name is that of an editor's leftover",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_a_standing() {
        let names = [
            (&["pots_v2", "latest"][..], Standing::Ordinary),
            (&["pots - Copy"], Standing::Draft),
            (&["pots", "old"], Standing::Draft),
            (&["PotsTest"], Standing::Test),
            (&["tempCodeRunnerFile", "pots"], Standing::Leftover),
            (&["pots", ".history"], Standing::Leftover),
        ];
        for (names, standing) in names {
            assert_eq!(Standing::by_names(names.iter().copied()), standing, "{names:?}");
        }
    }
}
