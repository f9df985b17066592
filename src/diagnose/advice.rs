//! Things in a source that explain a failure, put so that a beginner can act on them.

use crate::basics::text::pattern;
use crate::build::language::Family;
use crate::build::{Source, has_void_main, without_comments};
use crate::results::Verdict;

struct Rule {
    applies: bool,
    explains: &'static [Verdict],
    text: &'static str,
}

/// The advice that bears on `verdict`. `diagnostics` are the compiler's errors or warnings.
pub fn find(source: &Source, diagnostics: &str, verdict: Verdict) -> Vec<String> {
    use Verdict::{CompileError, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
    let text = String::from_utf8_lossy(&source.main().content);
    let code = without_comments(&source.main().content);
    let is_guarded = pattern!(r"(?m)^\s*#\s*if").is_match(&code);
    let rules = [
        Rule {
            applies: source.language.family == Family::C
                && pattern!(r"\busing\s+namespace\b|#\s*include\s*<\w+>").is_match(&code),
            explains: &[CompileError],
            text: "this is C++ in a file named as C; end its name in .cpp",
        },
        Rule {
            applies: pattern!(r"(?m)^\s*```").is_match(&text),
            explains: &[CompileError],
            text: "the file holds Markdown fences (```); remove those lines and any text outside them",
        },
        Rule {
            applies: pattern!(r"(?m)^(<{7}|>{7})").is_match(&text),
            explains: &[CompileError],
            text: "the file holds merge markers (<<<<<<<); keep one version and remove the markers",
        },
        Rule {
            applies: pattern!(r"\b(scanf|gets|strcpy|printf)_s\b").is_match(diagnostics),
            explains: &[CompileError],
            text: "scanf_s and the other _s functions exist in Visual C++ only; use scanf and the plain ones",
        },
        Rule {
            applies: pattern!(r"(?i)\b(stdafx|pch|conio|windows)\.h\b").is_match(diagnostics),
            explains: &[CompileError],
            text: "a header that exists on Windows only is included; remove that #include and what needs it",
        },
        Rule {
            applies: diagnostics.contains("must return") && has_void_main(&source.main().content),
            explains: &[CompileError],
            text: "write `int main()`, not `void main()`",
        },
        Rule {
            applies: !is_guarded && pattern!(r"\bfreopen\s*\(").is_match(&code),
            explains: &[WrongAnswer, RuntimeError, TimeLimit, OutputLimit],
            text: "the program calls freopen, but the judge uses stdin and stdout; remove the call, or put it under `#ifndef ONLINE_JUDGE`",
        },
        Rule {
            applies: diagnostics.contains("[-Wreturn-type]"),
            explains: &[RuntimeError, TimeLimit, MemoryLimit, OutputLimit],
            text: "a function that is not void can end without `return`, and an optimised build then crashes or runs on; return a value or make it void",
        },
    ];
    let applying = rules.into_iter().filter(|rule| rule.applies && rule.explains.contains(&verdict));
    let clash = clashing_name(diagnostics).filter(|_| verdict == CompileError);
    let clash =
        clash.map(|name| format!("the name `{name}` is also in namespace std or a system header; rename yours"));
    clash.into_iter().chain(applying.map(|rule| rule.text.to_owned())).collect()
}

/// A name of the student's that a system header has too, as gcc or clang tell it.
fn clashing_name(diagnostics: &str) -> Option<&str> {
    let clash = pattern!(
        r"reference to ['‘](\w+)['’] is ambiguous|(\w+)(?: ?[\[(][^'’\n]*)?['’] (?:redeclared )?as different kind of"
    );
    // Otherwise the student has used one name twice.
    let names_the_library = pattern!(r"/include/|std::|built-in").is_match(diagnostics);
    let found = clash.captures(diagnostics).filter(|_| names_the_library)?;
    Some(found.iter().skip(1).flatten().next()?.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_name_that_clashes_is_found() {
        let errors = [
            ("error: reference to ‘count’ is ambiguous\nnote: std::count", Some("count")),
            ("error: reference to 'rank' is ambiguous\nnote: 'std::rank'", Some("rank")),
            ("error: ‘int y1’ redeclared as different kind of entity\n/usr/include/math.h", Some("y1")),
            ("error: ‘int time [9][9]’ redeclared as different kind of entity\n/usr/include/time.h", Some("time")),
            ("error: redefinition of 'y0' as different kind of symbol\n/usr/include/math.h", Some("y0")),
            ("error: ‘a’ redeclared as different kind of symbol\nsrc/submission.c:1: note", None),
        ];
        for (diagnostics, name) in errors {
            assert_eq!(clashing_name(diagnostics), name, "{diagnostics}");
        }
    }
}
