//! A teacher's own problems: folders and zips of cases, ICPC packages, and their answers.

use crate::site::{Site, columns, utf16, zip};

/// Prints its input, so a case's input is what is compared with its answer.
pub const ECHO_C: &str = "#include <stdio.h>\nint main(void) { for (int c; (c = getchar()) != EOF;) putchar(c); }\n";

pub fn site_with(files: &[(&str, &str)]) -> Site {
    let site = Site::new();
    site.write("echo.c", ECHO_C);
    files.iter().for_each(|(path, text)| _ = site.write(path, text));
    site
}

/// The name and verdict of each case.
#[track_caller]
pub fn verdicts(site: &Site, arguments: &str, code: i32) -> Vec<String> {
    columns(site.rows(arguments, code)[0]["cases"].as_array().unwrap(), &["name", "verdict"])
}

#[test]
fn a_folder_or_zip_of_cases_is_a_problem() {
    let cases = [
        ("sample/1.in", "1  2"),
        ("sample/1.out", "1\n2\n"),
        ("input/input2.txt", "Yes"),
        ("output/output2.txt", "yes"),
        ("submissions/old/9.in", ""),
    ];
    let site = site_with(&[]);
    cases.iter().for_each(|(path, text)| _ = site.write(&format!("words/{path}"), text));
    site.write("words.zip", zip(&cases));
    site.write("wrapped/words.zip", zip(&cases.map(|(path, text)| (format!("w\\{path}"), text))));
    for problem in ["words", "./words/", "words.zip", "wrapped/words.zip"] {
        let rows = site.rows(&format!("test {problem} echo.c"), 1);
        assert_eq!(rows[0]["problem"], "words");
        assert_eq!(columns(rows[0]["cases"].as_array().unwrap(), &["name", "verdict"]), ["input2 WA", "sample/1 AC"]);
    }
    site.run("test words echo.c").says("`Yes` must be `yes`: letter case matters").complains("default of 2 s");
    assert_eq!(site.run("test words echo.c --time-limit 1s").stderr, "");
    assert_eq!(std::fs::read_dir(site.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_built_in_name_wins_over_a_folder() {
    let site = site_with(&[("pots/1.in", "x"), ("pots/1.out", "x")]);
    site.run("test pots echo.c").exits(1);
    site.run("test ./pots echo.c").exits(0).says("1 of 1");
    site.run("test ./find-a-way echo.c").exits(2).complains("no such folder or zip");
    for command in
        ["solve ./pots", "validate ./pots pots", "generate ./pots new", "stress ./pots echo.c", "export ./pots p.zip"]
    {
        site.run(command).exits(2).complains("needs a built-in problem");
    }
}

#[test]
fn a_program_gets_its_input_as_it_is_but_for_an_editors_marks() {
    let text = " a\t b \n\n\u{a0}é\rlast";
    let site = site_with(&[("p/problem.yaml", "\u{feff}validator_flags: space_change_sensitive\r\n")]);
    let crlf = text.replace('\n', "\r\n");
    let large = text.repeat(200_000);
    let saved = [crlf.clone().into(), format!("\u{feff}{text}").into(), utf16(&crlf)];
    for (number, input) in saved.iter().enumerate() {
        site.write(&format!("p/{number}.in"), input).write(&format!("p/{number}.out"), text);
    }
    site.write("p/large.in", utf16(&large.replace('\n', "\r\n"))).write("p/large.out", &large);
    site.write("p/spaced.in", "a b\n").write("p/spaced.out", "a b \n");
    site.write("p/wrong-at-the-end.in", &large).write("p/wrong-at-the-end.out", large.replace("last", "lasT") + "s");
    let expected = ["0 AC", "1 AC", "2 AC", "large AC", "spaced WA", "wrong-at-the-end WA"];
    assert_eq!(verdicts(&site, "test p echo.c", 1), expected);
}

#[test]
fn a_package_is_compared_as_its_groups_say() {
    let legacy = [
        ("problem.yaml", "name: Legacy\nvalidator_flags: float_absolute_tolerance 0.5"),
        ("data/secret/testdata.yaml", "on_reject: break\noutput_validator_flags: case_sensitive"),
        ("data/secret/loose/testdata.yaml", "output_validator_flags: ''"),
    ];
    let current = [
        ("problem.yaml", "problem_format_version: 2025-09\nname: {en: Current}\nuuid: x"),
        ("data/sample/test_group.yaml", "output_validator_args: [float_tolerance, 0.5]"),
        ("data/secret/test_group.yaml", "output_validator_args: [case_sensitive, float_tolerance, '0.5']"),
        ("data/secret/loose/1.yaml", "output_validator_args: [float_absolute_tolerance, 5e-1]"),
        ("data/sample/only-shown.out", "x"),
    ];
    for settings in [&legacy[..], &current] {
        let site = site_with(&[("p/data/invalid_input/1.in", ""), ("p/data/secret/-draft.in", "")]);
        settings.iter().for_each(|(path, text)| _ = site.write(&format!("p/{path}"), text));
        for name in ["sample/1", "secret/10", "secret/9", "secret/deep/er/1", "secret/loose/1"] {
            let input = if name == "secret/9" { "yes 1.25" } else { "YES 1.25" };
            site.write(&format!("p/data/{name}.in"), input).write(&format!("p/data/{name}.ans"), "yes 1");
        }
        let expected = ["sample/1 AC", "secret/10 WA", "secret/9 AC", "secret/deep/er/1 WA", "secret/loose/1 AC"];
        assert_eq!(verdicts(&site, "test p echo.c", 1), expected);

        site.write("exam/p/1.in", "yes 1.25").write("exam/p/1.out", "yes 1").write("exam/other/1.in", "");
        assert_eq!(verdicts(&site, "test p echo.c --cases exam", 0), ["1 AC"]);
        site.run("check p p/data/sample/1.in p/data/sample/1.in").exits(0);
        site.run("check p p/data/secret/10.in p/data/secret/10.in").exits(1).says("letter case");
    }
}

#[test]
fn a_problems_limits_come_from_any_file_that_states_them() {
    let files = [
        ("problem.yaml", "limits: {time_limit: 1.5, memory: 100}", "1500 102400"),
        (".timelimit", "3\n", "3000 524288"),
        ("domjudge-problem.ini", "name = x\r\ntimelimit = '0.25'\r\n", "250 524288"),
    ];
    for (name, text, limits) in files {
        let site = site_with(&[("p/1.in", ""), ("p/1.out", ""), (&format!("p/{name}"), text)]);
        assert_eq!(site.run("test p echo.c --json r.json").exits(0).stderr, "");
        let conditions = [site.json("r.json")["conditions"]["p"].clone()];
        assert_eq!(columns(&conditions, &["time_limit_ms", "memory_limit_kib"]), [limits]);
    }
    let long = "x".repeat(2 << 20);
    let site = site_with(&[("p/1.in", &long), ("p/1.out", "x"), ("p/problem.yaml", "limits: {output: 1}")]);
    site.write("class/s1/p.c", ECHO_C);
    assert_eq!(verdicts(&site, "grade class --problem p", 0), ["1 OLE"]);
    site.write("p/problem.yaml", "limits: {output: 3}");
    assert_eq!(verdicts(&site, "grade class --problem p", 0), ["1 WA"]);
}

#[test]
fn what_cannot_be_judged_rightly_is_refused_by_name() {
    let parts = [
        ("problem.yaml", "type: interactive", "p/problem.yaml: `type: interactive` is not supported"),
        ("problem.yaml", "validation: custom", "holds no program"),
        ("problem.yaml", "name: [", "p/problem.yaml: "),
        ("problem.yaml", "validator_flags: float_tolerence 1", "Did you mean `float_tolerance`?"),
        ("data/secret/testdata.yaml", "output_validator_flags: exact", "testdata.yaml: `exact` is no flag"),
        ("data/secret/testdata.yaml", "grader_flags: accept_if_any_accepted", "accept_if_any_accepted"),
        ("data/secret/1.yaml", "args: [--fast]", "`args`"),
        ("data/secret/1.files/table.txt", "", "`.files`"),
        ("include/c/main.c", "", "`include/`"),
        ("interactor.cpp", "", "`interactor`"),
        (
            "data/secret/2.in",
            "",
            "p/data/secret/2.in: this input has no answer. Add it, or make it with `bfsjudge answers p`",
        ),
    ];
    for (path, text, complaint) in parts {
        let site = site_with(&[("p/problem.yaml", ""), ("p/data/secret/1.in", ""), ("p/data/secret/1.ans", "")]);
        site.write(&format!("p/{path}"), text).run("test p echo.c").exits(2).complains(complaint);
    }
}

#[test]
fn a_students_files_never_become_cases() {
    let site = site_with(&[("lab/1.in", "a"), ("lab/1.out", "a"), ("lab/class/s1/lab.c", ECHO_C)]);
    assert_eq!(verdicts(&site, "grade lab/class --problem lab", 0), ["1 AC"]);
    site.write("lab/class/s1/mine.in", "b").write("lab/class/s1/mine.out", "c");
    site.run("grade lab/class --problem lab").exits(2).complains("mine.in: this would be a case");
}

#[test]
fn a_bad_zip_is_refused_under_its_own_name() {
    let site = site_with(&[("text.zip", "no zip")]);
    site.write("out.zip", zip(&[("../1.in", "")])).write("orphan.zip", zip(&[("1.in", ""), ("2.out", "")]));
    site.run("test text.zip echo.c").exits(2).complains("text.zip: this is not a zip");
    site.run("test out.zip echo.c").exits(2).complains("leads out of the zip");
    site.run("test orphan.zip echo.c").exits(2).complains("error: orphan.zip/2.out: this answer file has no input");
    site.write("open.zip", zip(&[("1.in", "")])).run("answers open.zip").exits(2).complains("Unpack it");
    assert_eq!(std::fs::read_dir(site.path("tmp")).unwrap().count(), 0);
}

#[test]
fn answers_come_from_the_solution_and_only_from_runs_that_end_well() {
    let solution =
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); return n == 3; }";
    let site = site_with(&[("p/1.in", "1"), ("p/1.ans", "old"), ("p/2.in", "2"), ("p/3.in", "3")]);
    site.run("answers p").exits(2).complains("there is no solution");
    site.write("p/solution.c", "no C").run("answers p").exits(2).complains("p/solution.c: it does not compile");
    site.write("p/solution.c", solution).write("p/solution.md", "An editorial.");
    site.run("answers p")
        .exits(2)
        .says("1 written")
        .complains("p/3.in: no answer was written")
        .complains("exit status 1");
    assert_eq!([site.read("p/1.ans"), site.read("p/2.ans")], ["old", "4\n"]);
    assert!(!site.path("p/3.ans").exists());
    site.shell("rm p/3.in; bfsjudge answers p --force")
        .exits(0)
        .says("replaced p/1.ans")
        .says("left p/2.ans, which is right");
    site.run("test p p/solution.c").exits(0);

    site.write("q/problem.yaml", "problem_format_version: 2025-09")
        .write("q/submissions/accepted/many/main.c", solution);
    site.write("q/data/sample/1.in", "4").write("q/data/sample/1.out", "shown");
    site.run("answers q").exits(0);
    site.run("test q q/submissions/accepted/many").exits(0);
    site.write("q/submissions/accepted/many/other.c", solution);
    site.run("test q q/submissions/accepted/many").exits(2).complains("does not hold exactly one program");
    assert_eq!([site.read("q/data/sample/1.ans"), site.read("q/data/sample/1.out")], ["8\n", "shown"]);
}

#[test]
fn a_case_may_be_much_larger_than_what_the_judge_holds() {
    let site = site_with(&[("p/1.out", "1"), ("one.c", "#include <stdio.h>\nint main(void) { puts(\"1\"); }")]);
    site.write("p/1.in", "123456789\n".repeat(6_000_000));
    let mut judge = site.judge("test p one.c").stdout(std::process::Stdio::null()).spawn().unwrap();
    let (status, mut peak_kib) = (format!("/proc/{}/status", judge.id()), 0);
    while judge.try_wait().unwrap().is_none() {
        let text = std::fs::read_to_string(&status).unwrap_or_default();
        let peak = text.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak_kib = peak.unwrap_or(peak_kib);
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(judge.wait().unwrap().success());
    assert!((1..50_000).contains(&peak_kib), "{peak_kib} KiB");
}
