//! `--suggest`: the changes that it finds, and those that it must not.

use crate::site::{Site, has, project};
use serde_json::Value;

const RIGHT_C: &str = "#include <stdio.h>
int main(void) {
    int n, x, sum = 0;
    scanf(\"%d\", &n);
    for (int i = 0; i < n; i++) {
        scanf(\"%d\", &x);
        sum += x;
    }
    printf(\"%d\\n\", sum);
    return 0;
}
";
const PROMPT: (&str, &str) = ("    scanf(\"%d\", &n);", "    puts(\"How many?\");\n    scanf(\"%d\", &n);");
const ONE_SHORT: (&str, &str) = ("i = 0", "i = 1");

/// With the problem `sum`, whose first case is the sample.
fn site_with(cases: &[(&str, &str)]) -> Site {
    let site = Site::new();
    for (index, (input, answer)) in cases.iter().enumerate() {
        let stem = format!("sum/{}/{index}", if index == 0 { "sample" } else { "secret" });
        site.write(&format!("{stem}.in"), input).write(&format!("{stem}.out"), answer);
    }
    site
}

fn sums() -> Site {
    site_with(&[("2\n3 4\n", "7\n"), ("1\n5\n", "5\n"), ("4\n10 -2 30 9\n", "47\n")])
}

fn changed(text: &str, slips: &[(&str, &str)]) -> String {
    slips.iter().fold(text.to_owned(), |text, (right, wrong)| {
        assert!(text.contains(right), "no `{right}` in {text}");
        text.replacen(right, wrong, 1)
    })
}

fn fix_for(site: &Site, problem: &str, name: &str, program: &str) -> Value {
    site.write(name, program).rows(&format!("test {problem} '{name}' --suggest"), 1)[0]["fix"].clone()
}

/// Applies the suggested patch as a student would, and has the result judged.
#[track_caller]
fn assert_repaired(site: &Site, problem: &str, name: &str, program: &str, edits: usize) {
    let fix = fix_for(site, problem, name, program);
    assert_eq!(fix["edits"], edits, "{program}\n{fix}");
    assert_eq!(site.read(name), program, "the student's file was touched");
    site.write("fix.diff", fix["patch"].as_str().unwrap()).shell("patch --fuzz=0 < fix.diff").exits(0);
    site.run(&format!("test {problem} '{name}'")).exits(0);
}

#[test]
fn slips_in_c_are_repaired() {
    let slips = [
        PROMPT,
        ONE_SHORT,
        ("sum += x", "sum += n"),
        ("sum += x", "sum -= x"),
        ("\"%d\\n\", sum", "\"The sum is %d.\\n\", sum"),
        ("return 0", "return sum"),
        ("    scanf(\"%d\", &n);", "    freopen(\"in.txt\", \"r\", stdin);\n    scanf(\"%d\", &n);"),
        ("sum += x;", "sum += x"),
    ];
    let site = sums();
    for slip in slips {
        assert_repaired(&site, "sum", "a.c", &changed(RIGHT_C, &[slip]), 1);
    }
    assert_repaired(&site, "sum", "a.c", &format!("Here it is:\n```c\n{RIGHT_C}```\n"), 1);
    assert_repaired(&site, "sum", "a.c", &changed(RIGHT_C, &[PROMPT, ONE_SHORT]), 2);
}

#[test]
fn the_patch_fits_the_file_as_it_was_saved() {
    let program = changed(RIGHT_C, &[("return 0;\n}\n", "return 1; }")]).replace('\n', "\r\n");
    assert_repaired(&sums(), "sum", "my sum.c", &format!("\u{feff}{program}"), 1);
}

#[test]
fn other_languages_are_repaired() {
    let programs = [
        ("python3", "a.py", "n = int(input('How many? '))\nprint(sum(map(int, input().split())))\n"),
        (
            "python3",
            "a.py",
            "n = int(input())\nxs = input().split()\ns = 0\nfor i in range(1, n):\n    s += int(xs[i])\nprint(s)\n",
        ),
        (
            "g++",
            "a.cpp",
            "#include <cstdio>\n#include <cmath>\nint n, x, y1;\nint main() { scanf(\"%d\", &n);\n\
             while (n--) { scanf(\"%d\", &x); y1 += x; }\nprintf(\"%d\\n\", y1); }\n",
        ),
        (
            "javac",
            "Sum.java",
            "public class Sum { public static void main(String[] args) {\n\
             java.util.Scanner in = new java.util.Scanner(System.in);\nint n = in.nextInt();\nint sum = 0;\n\
             for (int i = 0; i <= n; i++) sum += in.nextInt();\nSystem.out.println(sum); } }\n",
        ),
    ];
    for (_, name, program) in programs.into_iter().filter(|(tool, ..)| has(tool)) {
        assert_repaired(&sums(), "sum", name, program, 1);
    }
}

#[test]
fn no_answer_is_written_for_the_student() {
    let reading = |rest: &str| format!("#include <stdio.h>\nint main(void) {{ int n; scanf(\"%d\", &n); {rest} }}\n");
    let one_case = site_with(&[("1\n", "42\n")]);
    assert_eq!(fix_for(&one_case, "sum", "a.c", &reading("int x = 41; printf(\"%d\", x);")), Value::Null);
    let same_answers = site_with(&[("1\n", "yes\n"), ("2\n", "yes\n")]);
    assert_eq!(fix_for(&same_answers, "sum", "a.c", &reading("puts(\"no\");")), Value::Null);
    let two_cases = site_with(&[("1\n", "42\n"), ("2\n", "7\n")]);
    let table = reading("if (n == 1) printf(\"%d\", 41); else puts(\"7\");");
    assert_eq!(fix_for(&two_cases, "sum", "a.c", &table), Value::Null);
}

#[test]
fn a_word_comes_from_a_public_answer_and_never_from_a_secret_one() {
    let program = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); puts(n % 2 ? \"odd\" : \"par\"); }\n";
    let (odd, even) = (("1\n", "odd\n"), ("2\n", "even\n"));
    assert_repaired(&site_with(&[even, odd]), "sum", "a.c", program, 1);
    assert_eq!(fix_for(&site_with(&[odd, even]), "sum", "a.c", program), Value::Null);
}

#[test]
fn on_a_built_in_problem_a_change_must_survive_generated_inputs() {
    let site = Site::new();
    site.write("few/1.in", "3 5 4\n").write("few/2.in", "2 4 3\n");
    let right = std::fs::read_to_string(project("submissions/pots/AC/bfs.cpp")).unwrap();
    // Only the case that is given needs the word, and none of them needs pot 1.
    let program = changed(&right, &[("\"impossible\"", "\"Impossible\""), ("a == C || b == C", "b == C")]);
    if has("g++") {
        assert_eq!(fix_for(&site, "pots --cases few", "a.cpp", &program), Value::Null);
        assert_repaired(&site, "pots --cases few", "a.cpp", &changed(&right, &[("impossible", "Impossible")]), 1);
    }
}

#[test]
fn one_edit_earns_credit_and_gradescope_does_not_show_it() {
    let site = sums();
    site.write("assignment.toml", "near_miss = 80\n[problems.sum]\npath = 'sum'\npoints = 10\n")
        .write("class/s1/sum.c", changed(RIGHT_C, &[PROMPT]))
        .write("class/s2/sum.c", changed(RIGHT_C, &[PROMPT, ONE_SHORT]));
    let rows = site.rows("grade class --assignment assignment.toml --feedback notes --gradescope scope.json", 0);
    let points: Vec<_> = rows.iter().map(|row| row["mark"]["points"].as_f64()).collect();
    assert_eq!(points, [Some(8.0), Some(0.0)]);
    let feedback = site.read("notes/s1.txt");
    assert!(feedback.contains("with this change to line 4 it passes all 3 cases"), "{feedback}");
    assert!(!site.read("scope.json").contains("puts("));
}

#[test]
fn a_failing_test_mentions_the_flag_and_a_search_says_if_it_finds_nothing() {
    let site = sums();
    site.write("a.c", "int main(void) { return 0; }\n");
    site.run("test sum a.c").exits(1).says("--suggest");
    site.run("test sum a.c --suggest").exits(1).says("no small change");
}
