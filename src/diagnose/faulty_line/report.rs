//! Reading what the compiler's run-time checks print.

use crate::basics::text::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    OutsideArray,
    Overflow,
    NoReturn,
    DivisionByZero,
    DeepRecursion,
    EmptyContainer,
    BadPointer,
    Abort,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Unknown,
}

/// One report. A run can have many, since it goes on after a fault where it can.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The file's place among the program's.
    pub file: usize,
    pub line: usize,
    pub kind: Kind,
    pub access: Access,
    pub message: String,
}

impl Kind {
    fn of(message: &str) -> Self {
        let signs = [
            (Self::OutsideArray, &["out of bounds", "buffer-", "__n < ", "insufficient space"][..]),
            (Self::Overflow, &["integer overflow"]),
            (Self::NoReturn, &["without returning"]),
            (Self::DivisionByZero, &["division by zero"]),
            (Self::DeepRecursion, &["stack-overflow"]),
            (Self::EmptyContainer, &["empty()"]),
            (Self::BadPointer, &["null pointer", "SEGV", "use-after"]),
            (Self::Abort, &["ABRT"]),
        ];
        let found = signs.into_iter().find(|(_, signs)| signs.iter().any(|sign| message.contains(sign)));
        found.map_or(Self::Other, |(kind, _)| kind)
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::OutsideArray => "an access outside an array",
            Self::Overflow => "a number too large for its type",
            Self::NoReturn => "a function that ends without its `return`",
            Self::DivisionByZero => "a division by zero",
            Self::DeepRecursion => "a recursion that is too deep",
            Self::EmptyContainer => "a use of an empty container",
            Self::BadPointer => "a bad pointer",
            Self::Abort => "an abort",
            Self::Other => "undefined behaviour",
        }
    }
}

impl Fault {
    pub fn is_on_line_of(&self, other: &Self) -> bool {
        self.file == other.file && self.line == other.line
    }

    /// Whether an operand is a value that programs use for "never reached", or the sum of two.
    pub fn overflows_infinity(&self) -> bool {
        const INFINITIES: [i128; 7] = [
            i32::MAX as i128,
            i64::MAX as i128,
            0x3f3f_3f3f,
            2 * 0x3f3f_3f3f,
            0x7f7f_7f7f,
            0x3f3f_3f3f_3f3f_3f3f,
            0x7f7f_7f7f_7f7f_7f7f,
        ];
        let mut operands = self.message.split(' ').filter_map(|word| word.parse().ok());
        self.kind == Kind::Overflow && operands.any(|operand| INFINITIES.contains(&operand))
    }
}

/// The reports in `stderr` that name a line in one of `paths`, in order.
pub fn read(stderr: &str, paths: &[&str]) -> Vec<Fault> {
    let start = pattern!(r"(?m)^.*runtime error: (.+)|^.*(Assertion '.+' failed)|ERROR: AddressSanitizer: ([\w-]+)");
    let starts: Vec<_> = start.captures_iter(stderr).collect();
    let offsets: Vec<_> = starts.iter().filter_map(|start| Some(start.get(0)?.start())).chain([stderr.len()]).collect();
    let mut faults = Vec::new();
    for (index, start) in starts.iter().enumerate() {
        let message = start.iter().skip(1).flatten().next().map_or("", |found| found.as_str());
        // Without /proc the sanitizer loses track of the stack after an exception, and says so.
        if message.starts_with("stack-") && stderr[..offsets[index]].contains("False positive") {
            continue;
        }
        // A failed assertion of the library aborts, and only the report of that has the student's line.
        let reports = if message.starts_with("Assertion") { 2 } else { 1 };
        let report = &stderr[offsets[index]..offsets[(index + reports).min(starts.len())]];
        faults.extend(fault(message, report, paths));
    }
    faults
}

fn fault(message: &str, report: &str, paths: &[&str]) -> Option<Fault> {
    // The first place named in the student's own files is the nearest to the fault.
    let (file, line) = pattern!(r"(src/[^\s:]+):(\d+)").captures_iter(report).find_map(|place| {
        let file = paths.iter().position(|path| place[1].ends_with(path))?;
        Some((file, place[2].parse().ok()?))
    })?;
    let access = if report.contains("\nWRITE of size") || message.starts_with("store to") {
        Access::Write
    } else if report.contains("\nREAD of size") || message.starts_with("load of") || message.starts_with("index -") {
        // The check of an index does not say which, but a write at -1 is rare and gets a second report.
        Access::Read
    } else {
        Access::Unknown
    };
    Some(Fault { file, line, kind: Kind::of(message), access, message: message.to_owned() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(stderr: &str) -> String {
        let faults = read(stderr, &["src/submission.c", "src/util.h"]);
        let parts =
            faults.iter().map(|fault| format!("{}:{} {:?} {:?}", fault.file, fault.line, fault.kind, fault.access));
        parts.collect::<Vec<_>>().join(", ")
    }

    #[test]
    fn each_report_gives_the_students_nearest_line() {
        let below = "src/submission.c:7:9: runtime error: index -1 out of bounds for type 'int [9]'\n";
        let write = "==9==ERROR: AddressSanitizer: global-buffer-overflow on address 0x1\nWRITE of size 4 at 0x1\n\
            #0 0x2 in memset ../../../src/libsanitizer/memory.inc:799\n#1 0x3 in go src/util.h:3\n#2 0x4 in main src/submission.c:20\n";
        let assertion = "/usr/include/c++/12/bits/stl_queue.h:232: front(): Assertion '!this->empty()' failed.\n\
            ==9==ERROR: AddressSanitizer: ABRT on unknown address 0x1\n#5 0x4 in main src/submission.c:12\n";
        let lost_track = "False positive error reports may follow\n\
            ==9==ERROR: AddressSanitizer: stack-buffer-underflow on address 0x1\n#0 0x4 in main src/submission.c:5\n";
        let table = [
            (below.to_owned(), "0:7 OutsideArray Read"),
            (format!("debug\n{below}{write}"), "0:7 OutsideArray Read, 1:3 OutsideArray Write"),
            (assertion.to_owned(), "0:12 EmptyContainer Unknown, 0:12 Abort Unknown"),
            (lost_track.to_owned(), ""),
            (format!("/usr/include/x.h:1:2: runtime error: division by zero\n{below}"), "0:7 OutsideArray Read"),
            ("src/submission.c:99999999999999999999: runtime error: x".to_owned(), ""),
        ];
        for (stderr, expected) in table {
            assert_eq!(summary(&stderr), expected, "{stderr}");
        }
    }

    #[test]
    fn only_a_usual_infinity_is_taken_for_one() {
        for (sum, is_infinity) in
            [("2147483647 + 1", true), ("2122219134 * 11", true), ("2000000000 + 200000000", false)]
        {
            let stderr = format!("src/a.c:1:1: runtime error: signed integer overflow: {sum} cannot be represented");
            assert_eq!(read(&stderr, &["src/a.c"])[0].overflows_infinity(), is_infinity, "{sum}");
        }
    }
}
