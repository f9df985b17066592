//! What is found out about a failing program, and how much of it its student sees.

use crate::site::{RIGHT_C, Site, WRONG_C, has, project};

/// A right program with some replacements.
pub fn edited(program: &str, edits: &[(&str, &str)]) -> String {
    let source = std::fs::read_to_string(project(&format!("submissions/{program}"))).unwrap();
    edits.iter().fold(source, |source, (old, new)| {
        assert!(source.contains(old), "{old}");
        source.replacen(old, new, 1)
    })
}

/// A right Pots program that runs `code` after it has read its input.
fn pots_with(code: &str) -> String {
    edited("pots/AC/bfs.c", &[("return 1;", &format!("return 1;\n{code}"))])
}

#[test]
fn a_program_cannot_carry_a_secret_into_what_its_student_sees() {
    let site = Site::new();
    site.write("cases/answer-is/forty-one.in", "83 97 41").write("cases/sample/1.in", "3 5 4");
    let forged = r#"if (size[0] == 83 && size[1] == 97) return fprintf(stderr, "runtime error: x\nsrc/submission.c:%d\n", 4100 + goal), 1;"#;
    site.write("class/s1/pots.c", pots_with(forged) + &"\n".repeat(5000));
    site.write("class/s2/pots.c", pots_with("if (size[0] == 83 && size[1] == 97)\n*(volatile int *)0 = 1;"));
    site.run("grade class --problem pots --cases cases --json saved.json --feedback now").exits(0);
    let saved = site.json("saved.json");
    assert_eq!(saved["results"][0]["faulty_line"]["line"], 4141);
    assert_eq!(saved["results"][1]["faulty_line"]["case"], "answer-is/forty-one");

    site.run("report saved.json --feedback later --gradescope scope.json").exits(0);
    for text in ["now/s1.txt", "now/s2.txt", "later/s1.txt", "later/s2.txt", "scope.json"].map(|file| site.read(file)) {
        assert!(text.contains("secret case 1"), "{text}");
        assert!(
            ["4141", "look at", "answer-is", "forty-one", "83"].iter().all(|secret| !text.contains(secret)),
            "{text}"
        );
    }
    site.run("report saved.json --feedback revealed --reveal").exits(0);
    assert!(site.read("revealed/s2.txt").contains("on answer-is/forty-one"));
}

#[test]
fn old_results_give_students_no_diagnosis_of_secret_cases() {
    let site = Site::new();
    site.copy("tests/data/results-format-1.json", "old.json").run("report old.json --feedback notes").exits(0);
    let text = site.read("notes/student-3.txt");
    assert!(text.contains("WA secret case 1: "), "{text}");
    assert!(["hidden", "look at", "likely cause"].iter().all(|secret| !text.contains(secret)), "{text}");
}

#[test]
fn a_student_gets_a_hint_and_a_counterexample_from_public_inputs() {
    let site = Site::new();
    site.write("cases/1.in", "70 90 13").write("cases/2.in", "7 9 8");
    site.write("class/s1/my pots.c", edited("pots/AC/bfs.c", &[("\"impossible\"", "\"-1\"")]));
    site.run("grade class --problem pots --cases cases --json saved.json --feedback notes").exits(0);
    assert_eq!(site.json("saved.json")["results"][0]["counterexample"]["input"], "2 2 1\n");
    let text = site.read("notes/s1.txt");
    assert!(text.contains("does not print `impossible`") && text.contains("expected: impossible"), "{text}");
    let command = text.lines().find_map(|line| line.strip_prefix("repeat: ")).unwrap();
    site.shell(&format!("cd class/s1; {command}")).exits(1).says("not `-1`");
}

#[test]
fn a_counterexample_is_generated_if_no_public_case_fails() {
    let site = Site::new();
    site.write("cases/1.in", "8 3 7").write("pots.c", pots_with("if (size[0] == 8 && goal > 4) return 9;"));
    let inputs = ["-j1", "-j4"].map(|jobs| {
        std::fs::remove_dir_all(site.path("cache")).ok();
        site.rows(&format!("test pots pots.c --cases cases {jobs}"), 1)[0]["counterexample"]["input"].clone()
    });
    assert_eq!(inputs, ["8 1 5\n"; 2]);
}

#[test]
fn grading_again_runs_nothing() {
    let site = Site::with_one_case();
    // Each run leaves a mark, which only an unconfined program can.
    let mark = format!("fputs(\"x\", fopen(\"{}\", \"a\"));", site.path("runs").display());
    site.write("class/s1/pots.c", pots_with(&format!("{mark} int few[2]; few[goal] = 1; return few[0] | 1;")));
    let grade = || site.run("grade class --cases cases --no-sandbox --feedback notes --html page.html").exits(0);
    grade();
    let (runs, feedback) = (site.read("runs"), site.read("notes/s1.txt"));
    assert!(runs.len() > 2 && feedback.contains("counterexample"), "{feedback}");
    grade();
    assert_eq!([site.read("runs"), site.read("notes/s1.txt")], [runs, feedback]);
}

#[test]
fn a_program_that_prints_the_same_for_every_input_is_noted() {
    let site = Site::new();
    site.write("same.c", WRONG_C).copy("submissions/pots/WA/one_way_round.c", "other.c");
    site.run("test pots same.c").exits(1).says("note: it prints the same for every input");
    assert!(!site.run("test pots other.c").exits(1).stdout.contains("the same for every input"));
}

#[test]
fn the_faulty_line_is_shown_and_changes_no_verdict() {
    let site = Site::with_one_case();
    let overflow = |then: &str| {
        format!(
            "struct {{ int moves[3], spare[9]; }} s;\n{}",
            RIGHT_C.replace("puts(", &format!("\ns.moves[getchar() - '0'] = 1;\n{then} puts("))
        )
    };
    site.write("class/s1/pots.c", overflow("if (0)")).write("lucky.c", overflow(""));
    site.run("test pots class/s1/pots.c --cases cases")
        .exits(1)
        .says("pots.c:4")
        .says("index 3 out of bounds")
        .says("WA 0 of 1");
    assert!(!site.run("test pots lucky.c --cases cases").exits(0).stdout.contains("look at"));

    if has("g++") {
        site.write("vector.cpp", "#include <vector>\nint main() {\n  std::vector<int> seen(3);\n  seen[3] = 1;\n}\n");
        site.run("test pots vector.cpp --cases cases").exits(1).says("vector.cpp:4").says("seen[3] = 1;");
    }
    site.write("row.c", "#include <stdio.h>\nchar line[3];\nint main(void) {\n  scanf(\"%[^x]\", line);\n}\n");
    site.run("test pots row.c --cases cases").exits(1).says("row.c:4");
}

#[test]
fn a_fault_that_does_no_harm_is_not_shown_and_hides_no_other() {
    let site = Site::new();
    site.write("cases/1.in", "3 5 4").write("cases/2.in", "30 51 9");
    let harmless = "static int near[9]; volatile int at = -1, far = 2147483647;\nif (near[at] == 7 && at >= 0) return 2;\n\
        if (goal == 9) far += far;";
    site.write("wrong.c", pots_with(&format!("{harmless}\nif (goal == 9) goal = 3;")));
    assert!(!site.run("test pots wrong.c --cases cases").exits(1).stdout.contains("look at"));
    site.write("crash.c", pots_with(&format!("{harmless}\ngoal += 0 * (at = 1 / (goal - 9) + 8 / (goal - 9));")));
    site.run("test pots crash.c --cases cases").exits(1).says("a division by zero");
}

#[test]
fn an_array_that_no_size_would_do_for_is_not_pointed_at() {
    let site = Site::new();
    site.write("count/sample/1.in", "900\n").write("count/sample/1.ans", "900\n");
    let counting = |step: u32| {
        format!(
            "#include <stdio.h>\nint todo[500];\nint main(void) {{ volatile int n, tail = 0; int k; scanf(\"%d\", &k);\n\
            for (n = 0; n < k; n += {step}) todo[tail++] = n;\nprintf(\"%d\\n\", todo[7] - 7 + (tail > 500 ? 0 : k)); }}\n"
        )
    };
    site.write("small.c", counting(1)).write("endless.c", counting(0));
    site.run("test ./count small.c").exits(1).says("look at: small.c:4");
    let ran = site.run("test ./count endless.c --memory-limit 16MiB").exits(1).says("a larger array does not help");
    assert!(!ran.stdout.contains("look at"));
}
