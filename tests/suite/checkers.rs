//! Custom checkers: ICPC output validators, and testlib-style ones beside the cases.

use crate::own_problems::{ECHO_C, site_with, verdicts};
use crate::site::{Site, columns, files_under, has, project};

/// Does what its input says: ends with that status, crashes or never ends.
const OBEDIENT_C: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int count, char **paths) {
    char order[16];
    fscanf(fopen(paths[1], "r"), "%15s", order);
    fprintf(stderr, "told to %s", order);
    if (order[0] == 'c') abort();
    for (volatile int spins = order[0] == 's'; spins;) {}
    return atoi(order);
}
"#;

/// An ICPC validator that accepts a number as near to the answer as its last argument says.
const NEAR_C: &str = r#"#include <stdio.h>
#include <stdlib.h>
int main(int count, char **arguments) {
    int answer, output = 0;
    char path[4096];
    fscanf(fopen(arguments[2], "r"), "%d", &answer);
    scanf("%d", &output);
    if (abs(output - answer) <= (count > 4 ? atoi(arguments[count - 1]) : 0)) return 42;
    sprintf(path, "%sjudgemessage.txt", arguments[3]);
    fprintf(fopen(path, "a"), "the password is %d\n", answer);
    return 43;
}
"#;

fn add_cases(site: &Site, folder: &str, cases: &[(&str, &str, &str)]) {
    for (name, input, answer) in cases {
        site.write(&format!("{folder}/{name}.in"), input).write(&format!("{folder}/{name}.ans"), answer);
    }
}

#[test]
fn only_a_known_exit_code_is_the_students_verdict() {
    let conventions = [
        ("checker.c", [("0", "AC"), ("1", "WA"), ("2", "WA"), ("3", "JE"), ("7", "JE"), ("42", "JE")]),
        ("output_validator/v.c", [("0", "JE"), ("1", "JE"), ("2", "JE"), ("42", "AC"), ("43", "WA"), ("44", "JE")]),
    ];
    for (checker, by_status) in conventions {
        let site = site_with(&[("p/problem.yaml", "limits: {validation_time: 0.2}")]);
        site.write(&format!("p/{checker}"), OBEDIENT_C);
        let orders = [&by_status[..], &[("crash", "JE"), ("spin", "JE")]].concat();
        orders.iter().for_each(|(order, _)| add_cases(&site, "p", &[(order, order, "")]));
        let rows = site.rows("test p echo.c", 2);
        let cases = rows[0]["cases"].as_array().unwrap();
        let expected: Vec<_> = orders.iter().map(|(order, verdict)| format!("{order} {verdict}")).collect();
        assert_eq!(columns(cases, &["name", "verdict"]), expected);
        assert!(rows[0]["score"].is_null());
        let messages = columns(cases, &["message"]).join("\n");
        assert!(
            ["SIGABRT", "time limit of 200ms", "told to 2"].iter().all(|words| messages.contains(words)),
            "{messages}"
        );
        assert!(!columns(cases, &["kind"]).concat().contains("told"));
    }
}

#[test]
fn a_checker_that_cannot_work_fails_no_student() {
    let site =
        site_with(&[("p/1.in", ""), ("p/1.out", ""), ("p/checker.c", "#include \"testlib.h\"\nint main(void) {}")]);
    site.run("test p echo.c").exits(2).complains("Put a copy of testlib.h beside it");
    site.write("p/checker.py", "import sys\nint(open(sys.argv[2]).read())");
    site.run("test p echo.c").exits(2).complains("is a checker too");
    if has("python3") {
        site.shell("rm p/checker.c; bfsjudge test p echo.c").exits(2).complains("ValueError");
    }
}

#[test]
fn every_validator_gets_the_flags_of_the_problem_and_the_group() {
    let site = site_with(&[
        ("p/problem.yaml", "validation: custom\nvalidator_flags: '1'"),
        ("p/data/secret/wide/testdata.yaml", "output_validator_flags: '5'"),
        ("p/output_validators/near.c", NEAR_C),
        (
            "p/output_validators/odd/odd.c",
            "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); return 43 - n % 2; }",
        ),
        ("p/output_validators/odd/build", "#!/bin/sh -e\r\ncc -o odd odd.c\r\nchmod +x odd run\r\n"),
        ("p/output_validators/odd/run", "#!/bin/sh\n\"$(dirname \"$0\")/odd\"\n"),
    ]);
    add_cases(&site, "p/data/secret", &[("a", "5", "4"), ("b", "7", "4"), ("c", "4", "4"), ("wide/a", "7", "4")]);
    assert_eq!(verdicts(&site, "test p echo.c", 1), ["secret/a AC", "secret/b WA", "secret/c WA", "secret/wide/a AC"]);

    site.write("p/problem.yaml", "name: Switched off");
    site.shell("rm p/data/secret/wide/testdata.yaml; bfsjudge test p echo.c").says("1 of 4").complains("is not used");
}

#[test]
fn outputs_and_single_checks_go_through_the_checker_in_the_sandbox() {
    let site = site_with(&[("private.txt", "")]);
    let confined = format!("if (fopen(\"{}\", \"r\")) return 9;\n    char path", site.path("private.txt").display());
    site.write("p/output_validator/near.c", NEAR_C.replace("char path", &confined));
    site.write("p/test_group.yaml", "output_validator_args: ['1']");
    add_cases(&site, "p", &[("1", "a", "10"), ("2", "b", "20")]);
    site.write("made/1.out", "11").write("made/2.out", "22").write("elsewhere.txt", "a\r\n");
    assert_eq!(verdicts(&site, "test p --outputs made", 1), ["1 AC", "2 WA"]);
    site.run("check p p/1.in made/1.out").exits(0);
    site.run("check p elsewhere.txt made/1.out").exits(0);
    site.run("check p p/1.in made/1.out p/2.ans").exits(1).says("the password is 20");
    site.run("check p private.txt made/1.out").exits(2).complains("its answer is not known");
    site.run("check --protocol testlib p p/2.in made/2.out p/2.ans").exits(1).complains("wrong answer");
    site.run("check --no-sandbox p p/1.in made/1.out").exits(2).complains("exit status 9");
}

#[test]
fn a_student_learns_nothing_from_the_problems_files_or_a_secret_case() {
    let site = site_with(&[("p/output_validator/near.c", NEAR_C), ("p/solution.c", ECHO_C), ("class/s1/p.c", ECHO_C)]);
    add_cases(&site, "p", &[("sample/1", "1", "1234"), ("secret/1", "1", "987654")]);
    // The folder is granted to C programs, as a folder of libraries that held the problem would be.
    site.write("config/bfsjudge/config.toml", format!("[languages.c]\nread = [{:?}]", site.path("")));
    let tries = files_under(site.path("p")).into_iter().map(|path| format!("if (fopen({path:?}, \"r\")) return 1;"));
    let granted = format!("if (!fopen({:?}, \"r\")) return 2;", site.path("echo.c"));
    site.write(
        "class/s2/p.c",
        format!("#include <stdio.h>\nint main(void) {{ {} {granted} }}", tries.collect::<String>()),
    );

    let rows = site.rows("grade class --problem p --feedback feedback", 0);
    assert_eq!(columns(&rows, &["name", "verdict"]), ["s1 WA", "s2 WA"]);
    assert!(rows[0]["cases"][1]["message"].as_str().unwrap().contains("the password is 987654"));
    let feedback: String =
        files_under(site.path("feedback")).iter().map(|path| std::fs::read_to_string(path).unwrap()).collect();
    assert!(feedback.contains("the password is 1234") && !feedback.contains("987654"), "{feedback}");
}

#[test]
fn the_cache_and_merging_notice_a_change_of_an_answer_or_the_checker() {
    let checker = "#include <stdio.h>\n#include \"rule.h\"\nint main(int count, char **paths) { return fgetc(fopen(paths[3], \"r\")) != WANTED; }";
    let site = site_with(&[("p/checker.c", checker), ("p/rule.h", "#define WANTED 'a'\n")]);
    site.write("class/s1/p.c", ECHO_C).write("class/s2/p.c", ECHO_C);
    add_cases(&site, "p", &[("1", "", "a")]);
    let changes = [("p/1.ans", "b", "WA"), ("p/rule.h", "#define WANTED 'b'\n", "AC")];
    for (path, text, verdict) in changes {
        site.run("grade class --problem p --shard 1/2 --json before.json").exits(0);
        site.write(path, text).run("grade class --problem p --shard 2/2 --json after.json").exits(0);
        assert_eq!(site.json("after.json")["results"][0]["verdict"], verdict);
        site.run("report before.json after.json").exits(2).complains("cases");
    }
    site.run("grade class --problem p").exits(0).complains("taken from the cache");
}

#[test]
fn the_example_problem_takes_any_shortest_route() {
    if has("g++") {
        let site = Site::new();
        site.copy("examples/knight", "knight");
        site.run("test knight knight/submissions/accepted/forwards.c").exits(0);
        site.run("test knight knight/submissions/wrong_answer/greedy.c").exits(1).says("the shortest has 200");
        site.shell("rm knight/*/*.out; bfsjudge answers knight").exits(0);
        site.shell(&format!("diff -r knight {:?}", project("examples/knight"))).exits(0);
    }
}
