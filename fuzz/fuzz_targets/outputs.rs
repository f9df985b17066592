//! Any bytes are a right or a wrong answer, with a message that is safe to print.
#![no_main]

use bfsjudge::Verdict;

const CASES: [(&str, &str); 5] = [
    ("pots", "3 5 4"),
    ("pots", "7 7 7"),
    ("pots", "1 4 2"),
    ("pots", "2 2 1"),
    ("find-a-way", "2 2\nY@\n.M\n2 3\nYM@\n...\n2 2\nY#\nM@\n"),
];

libfuzzer_sys::fuzz_target!(|output: &[u8]| {
    for (problem, input) in CASES {
        let checked = bfsjudge::check(problem, input, output).unwrap();
        assert!(matches!(checked.verdict, Verdict::Accepted | Verdict::WrongAnswer));
        assert!(!checked.message.contains(char::is_control));
    }
});
