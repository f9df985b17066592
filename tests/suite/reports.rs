//! Marks, report formats and baselines.

use crate::site::{INPUT, RIGHT_C, Site, WRONG_C, assert_snapshot, columns, files_under, has};

/// Prints its input as its answer, on both streams.
const ECHO_C: &str = "#include <stdio.h>\nint main(void) { char s[99]; fgets(s, 99, stdin); printf(\"saw \\033\\1\\xff<%s\", s); fputs(s, stderr); }";

#[test]
fn each_scoring_gives_its_mark() {
    let site = Site::new();
    site.write("c/a/1.in", INPUT)
        .write("c/a/2.in", INPUT)
        .write("c/b/1.in", INPUT)
        .write("c/b/2.in", "2 2 1")
        .write("c/c/1.in", INPUT);
    site.write("partly.c", RIGHT_C);
    for (scoring, score) in [("cases", "80.0"), ("groups", "66.7"), ("all", "0.0")] {
        assert_eq!(
            columns(&site.rows(&format!("test pots partly.c --cases c --scoring {scoring}"), 1), &["score"]),
            [score]
        );
    }
}

#[test]
fn stored_results_of_format_1_open_whole() {
    let site = Site::new();
    site.copy("tests/data/results-format-1.json", "old.json");
    let ran = site.run("report old.json --json new.json --csv marks.csv").exits(0);
    assert_eq!(site.json("new.json"), site.json("old.json"));
    assert_snapshot("class", &format!("{}\n{}", ran.stdout, site.read("marks.csv").replace("\r\n", "\n")));

    let least = r#"{"format": 1, "results": [{"name": "s1", "problem": "pots", "source": "a.c", "verdict": "AC", "passed": 1,
        "total": 1, "score": 100, "cases": [{"name": "sample", "verdict": "AC", "cpu_ms": 0.6, "memory_kib": 1480, "message": ""}]}]}"#;
    site.pipe("report - --html page.html", least).exits(0).says("1 AC");
    site.pipe("report -", r#"{"format": 2, "rows": []}"#).exits(2).complains("format 2");
    site.pipe("report -", "name,score").exits(2).complains("line 1");
}

#[test]
fn reports_from_saved_results_equal_those_made_at_once() {
    let site = Site::new();
    let flags = |folder: &str| {
        ["csv", "html", "junit", "gradescope", "feedback"]
            .map(|format| format!("--{format} {folder}/{format}"))
            .join(" ")
    };
    site.copy("examples/class", "class").shell("mkdir now later").exits(0);
    site.run(&format!("grade class --json saved.json {}", flags("now"))).exits(0);
    site.run(&format!("report saved.json {}", flags("later"))).exits(0);
    site.shell("diff -r now later").exits(0);
}

#[test]
fn the_csv_opens_in_excel_and_holds_no_formula() {
    let site = Site::with_one_case();
    for name in ["=1+1", "@a", "-2", "a;+b", "学生, \"甲\""] {
        site.write(&format!("class/{name}/pots.c"), RIGHT_C);
    }
    site.write("class/none/notes.pdf", "").run("grade class --cases cases --csv marks.csv").exits(0);
    let text = site.read("marks.csv");
    let mut table = csv::Reader::from_reader(text.strip_prefix('\u{feff}').unwrap().as_bytes());
    let mut rows: Vec<_> =
        table.records().map(|row| row.map(|row| format!("{} {} {}", &row[0], &row[3], &row[4])).unwrap()).collect();
    rows.sort();
    assert_eq!(
        rows,
        ["'-2 AC 100", "'=1+1 AC 100", "'@a AC 100", "a;'+b AC 100", "none MISSING 0", "学生, \"甲\" AC 100"]
    );
}

#[test]
fn students_see_nothing_of_secret_cases_or_of_each_other() {
    let site = Site::new();
    site.write("cases/sample/a.in", "3 5 4").write("cases/hidden/b.in", "73 91 37");
    site.write("class/first/pots.c", ECHO_C).write("class/second/pots.c", WRONG_C).write("class/third/pots.c", "?");
    for (option, reveals) in [("", false), ("--reveal", true)] {
        site.run(&format!("grade class --cases cases --feedback notes {option}")).exits(0);
        site.run(&format!("test pots class/first/pots.c --cases cases --gradescope scope.json {option}")).exits(1);
        for text in [site.read("notes/first.txt"), site.read("scope.json")] {
            assert!(
                text.contains("3 5 4") && text.contains("hidden") == reveals && text.contains("prompt or debug text"),
                "{text}"
            );
            assert_eq!(text.contains("73 91"), reveals, "{text}");
            assert!(!text.contains("second") && !text.contains('\x1b'));
        }
    }
    assert_eq!(files_under(site.path("notes")).len(), 3);
    let scope = site.json("scope.json");
    assert_eq!(columns(std::slice::from_ref(&scope), &["score", "output_format"]), ["0.0 text"]);
    assert_eq!(columns(scope["tests"].as_array().unwrap(), &["status"]), ["failed"; 2]);

    site.write("cases/hidden/b.out", "0")
        .run("test pots class/first/pots.c --cases cases --gradescope scope.json")
        .exits(2)
        .complains("the expected output is wrong");
    assert!(site.json("scope.json").get("score").is_none() && !site.read("scope.json").contains("b.out"));
}

#[test]
fn junit_is_well_formed_whatever_programs_print() {
    if !has("python3") {
        return;
    }
    let site = Site::with_one_case();
    site.write("class/a.b/pots.c", ECHO_C)
        .write("class/a_b/pots.c", RIGHT_C)
        .write("class/c/pots.c", "?")
        .write("class/d/pots.rar", "?");
    site.run("grade class --cases cases --junit junit.xml").exits(2).complains("d could not be judged");
    site.write("list.py", "import xml.etree.ElementTree as xml\nfor case in xml.parse('junit.xml').iter('testcase'): print(case.get('classname'), case.get('name'), *[part.tag for part in case])");
    let listed = site.shell("python3 list.py").exits(0).stdout;
    assert_eq!(listed, "a_b pots one failure\na_b pots_ one\nc pots submission failure\nd pots submission error\n");
}

#[test]
fn a_baseline_tells_regressions_from_known_failures() {
    let site = Site::with_one_case();
    site.write("cases/two.in", "2 2 1").write("v1.c", RIGHT_C).write("v2.c", WRONG_C).write("v3.c", "?");
    site.run("test pots v1.c --cases cases --json old.json").exits(1);
    let compare = |source: &str| site.run(&format!("test pots {source} --cases cases --baseline old.json"));
    compare("v1.c").exits(0).says("0 newly failing");
    compare("v2.c").exits(1).says("newly fails: v2 pots one: WA").says("newly passes: v2 pots two");
    compare("v3.c").exits(1).says("newly fails: v3 pots: CE");

    site.write("class/s1/pots.c", RIGHT_C).write("class/s2/pots.c", RIGHT_C);
    site.run("grade class --cases cases --baseline old.json").exits(2).complains("none of these");
    site.run("grade class --cases cases --json old.json").exits(0);
    site.write("class/s2/pots.c", WRONG_C)
        .run("grade class --cases cases --baseline old.json --json new.json")
        .exits(1);
    site.run("report new.json --baseline old.json").exits(1).says("newly fails: s2 pots one");
}

#[test]
fn a_regression_is_not_forgotten() {
    let site = Site::with_one_case();
    site.write("class/s1/pots.c", RIGHT_C)
        .write("class/s2/pots.c", RIGHT_C)
        .run("grade class --cases cases --json old.json")
        .exits(0);
    site.shell("mv class/s2 class/s3").exits(0);
    for _ in 0..2 {
        site.run("grade class --cases cases --baseline old.json --json old.json")
            .exits(1)
            .says("s2 pots: no longer there");
    }
}

#[test]
fn a_baseline_sees_a_lost_problem_and_marks_that_moved() {
    let site = Site::with_one_case();
    site.write("cases/a/two.in", "2 2 1").write("class/s1/pots.c", RIGHT_C);
    site.run("grade class --cases cases --json old.json").exits(0);
    site.run("grade class --cases cases --baseline old.json --scoring all")
        .exits(0)
        .says("mark moved: s1 pots: score 50 to 0");

    site.write("class/s1/find_a_way.c", WRONG_C).run("grade class --json old.json").exits(0);
    site.shell("rm class/s1/find_a_way.c").exits(0);
    site.run("grade class --baseline old.json").exits(1).says("find-a-way: the problem is no longer there");
}

#[test]
fn an_incomplete_run_never_becomes_the_baseline() {
    let site = Site::with_one_case();
    site.write("class/s1/pots.c", RIGHT_C).write("class/s2/pots.c", RIGHT_C);
    site.write("broken.toml", "[languages.c]\ncompile = 'no-such-cc {sources}'\n");
    site.run("grade class --cases cases --json old.json").exits(0);
    let before = site.read("old.json");
    for (flags, code, cause) in
        [("--shard 1/2", 0, "only one shard"), ("--config broken.toml", 2, "not everything could be judged")]
    {
        site.run(&format!("grade class --cases cases --baseline old.json --json ./old.json {flags}"))
            .exits(code)
            .complains(cause);
        assert_eq!(site.read("old.json"), before);
    }
}
