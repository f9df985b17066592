//! Any bytes are refused, or give an answer that the checker accepts and can explain.
#![no_main]

use bfsjudge::Verdict;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for problem in ["pots", "find-a-way"] {
        if let Ok(answer) = bfsjudge::solve(problem, input) {
            assert_eq!(bfsjudge::check(problem, input, answer).unwrap().verdict, Verdict::Accepted);
            assert_eq!(bfsjudge::check(problem, input, "0").unwrap().verdict, Verdict::WrongAnswer);
        }
    }
});
