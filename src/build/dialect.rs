//! Spellings that are right where a student wrote them and wrong here. They are changed in the copy
//! that is built, within their line.

use crate::basics::text::pattern;
use crate::build::language::Family;
use regex_lite::Regex;

struct Rewrite {
    /// The pattern is only tried on a source that holds this.
    sign: &'static str,
    from: fn() -> &'static Regex,
    to: &'static str,
}

/// The original judges ran on Windows.
const FROM_WINDOWS: [Rewrite; 4] = [
    // A program that defines the type for itself then defines one that it does not use.
    Rewrite {
        sign: "__int64",
        from: || pattern!(r"(#\s*(?:define|undef|ifn?def)\s+|\busing\s+|defined[\s(]*)__int64\b|\b__int64(\s*;)"),
        to: "${1}unused_int64${2}",
    },
    Rewrite { sign: "__int64", from: || pattern!(r"\b__int64\b"), to: "long long" },
    Rewrite { sign: "I64", from: || pattern!(r"(%[-+#\d.*]*)I64([diouxX])"), to: "${1}ll${2}" },
    // Half of a character whose encoding was mistaken, which would join the next line to the comment.
    Rewrite { sign: "//", from: || pattern!(r"(//.*[^\x00-\x7f])\\(\r?\n)"), to: "${1}${2}" },
];

/// The source has been decoded, so the encoding that it names no longer holds (PEP 263).
const FROM_PYTHON: [Rewrite; 1] = [Rewrite {
    sign: "coding",
    from: || pattern!(r"\A((?:.*\n)??[ \t\f]*#.*?coding[:=][ \t]*)[-\w.]+"),
    to: "${1}utf-8",
}];

pub fn standard(family: Family, source: &[u8]) -> String {
    let rewrites: &[Rewrite] = match family {
        Family::C | Family::Cpp => &FROM_WINDOWS,
        Family::Python => &FROM_PYTHON,
        Family::Java | Family::Other => &[],
    };
    let mut text = String::from_utf8_lossy(source).into_owned();
    for rewrite in rewrites {
        if text.contains(rewrite.sign) {
            text = (rewrite.from)().replace_all(&text, rewrite.to).into_owned();
        }
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_foreign_spellings_change() {
        let lines = [
            (Family::C, "unsigned __int64 a; __int64_t b;", "unsigned long long a; __int64_t b;"),
            (Family::C, "typedef __int64 ll;", "typedef long long ll;"),
            (Family::C, "typedef long long __int64; __int64 a;", "typedef long long unused_int64; long long a;"),
            (Family::Cpp, "#define __int64 long long", "#define unused_int64 long long"),
            (Family::Cpp, r#"scanf("%I64d%5I64u", I64d)"#, r#"scanf("%lld%5llu", I64d)"#),
            (Family::Python, "#!/bin/python\n# -*- coding: gbk -*-\n", "#!/bin/python\n# -*- coding: utf-8 -*-\n"),
            (Family::Python, "#coding=cp932\n# coding: x", "#coding=utf-8\n# coding: x"),
            (Family::Python, "encoding=a\n\n# coding: gbk", "encoding=a\n\n# coding: gbk"),
            (Family::C, "// 皞\\\r\nint a; // b\\\n", "// 皞\r\nint a; // b\\\n"),
            (Family::Java, "__int64", "__int64"),
        ];
        for (family, written, built) in lines {
            assert_eq!(standard(family, written.as_bytes()), built);
        }
    }
}
