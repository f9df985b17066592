//! Things in a source that explain a failure, put so that a beginner can act on them.

use crate::basics::text::pattern;
use crate::build::language::Family;
use crate::build::{Source, has_void_main, without_comments};
use crate::results::Verdict;

/// The advice that bears on `verdict`. `diagnostics` are the compiler's errors or warnings.
pub fn find(source: &Source, diagnostics: &str, verdict: Verdict) -> Vec<String> {
    use Verdict::{CompileError, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};
    let text = String::from_utf8_lossy(&source.main().content);
    let code = without_comments(&source.main().content);
    let is_guarded = pattern!(r"(?m)^\s*#\s*if").is_match(&code);
    let rules: [(bool, &[Verdict], &str); 10] = [
        (
            pattern!(r"reference to .+ is ambiguous").is_match(diagnostics),
            &[CompileError],
            "a name such as `next` or `move` is also in namespace std; rename yours",
        ),
        (
            diagnostics.contains("__int64") || text.contains("%I64"),
            &[CompileError, WrongAnswer],
            "__int64 and %I64d exist on Windows only; use `long long` and %lld",
        ),
        (
            source.language.family == Family::C
                && pattern!(r"\busing\s+namespace\b|#\s*include\s*<\w+>").is_match(&code),
            &[CompileError],
            "this is C++ in a file named as C; end its name in .cpp",
        ),
        (
            pattern!(r"(?m)^\s*```").is_match(&text),
            &[CompileError],
            "the file holds Markdown fences (```); remove those lines and any text outside them",
        ),
        (
            pattern!(r"(?m)^(<{7}|>{7})").is_match(&text),
            &[CompileError],
            "the file holds merge markers (<<<<<<<); keep one version and remove the markers",
        ),
        (
            pattern!(r"\b(scanf|gets|strcpy|printf)_s\b").is_match(diagnostics),
            &[CompileError],
            "scanf_s and the other _s functions exist in Visual C++ only; use scanf and the plain ones",
        ),
        (
            pattern!(r"(?i)\b(stdafx|pch|conio|windows)\.h\b").is_match(diagnostics),
            &[CompileError],
            "a header that exists on Windows only is included; remove that #include and what needs it",
        ),
        (
            diagnostics.contains("must return") && has_void_main(&source.main().content),
            &[CompileError],
            "write `int main()`, not `void main()`",
        ),
        (
            !is_guarded && pattern!(r"\bfreopen\s*\(").is_match(&code),
            &[WrongAnswer, RuntimeError, TimeLimit, OutputLimit],
            "the program calls freopen, but the judge uses stdin and stdout; remove the call, or put it under `#ifndef ONLINE_JUDGE`",
        ),
        (
            diagnostics.contains("[-Wreturn-type]"),
            &[RuntimeError, TimeLimit, MemoryLimit, OutputLimit],
            "a function that is not void can end without `return`, and an optimised build then crashes or runs on; return a value or make it void",
        ),
    ];
    let applying = rules.into_iter().filter(|(applies, explains, _)| *applies && explains.contains(&verdict));
    applying.map(|(.., text)| text.to_owned()).collect()
}
