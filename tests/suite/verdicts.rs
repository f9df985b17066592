//! Each misbehaviour gets its verdict, and load changes none.

use crate::site::{INPUT, RIGHT_C, Site, WRONG_C, columns, files_under, has_toolchain_for, project};
use std::fs;

#[test]
fn each_behaviour_gets_the_verdict_that_the_docs_give() {
    let table = fs::read_to_string(project("docs/verdicts.md")).unwrap();
    let site = Site::with_one_case();
    let programs: Vec<_> =
        files_under(project("submissions/behaviour")).into_iter().filter(|path| !path.ends_with("README.md")).collect();
    for program in programs.iter().filter(|program| has_toolchain_for(program)) {
        let [name, verdict] =
            [program.as_path(), program.parent().unwrap()].map(|path| path.file_name().unwrap().to_str().unwrap());
        let is_listed =
            table.lines().any(|row| row.contains(&format!("| {verdict} |")) && row.contains(&format!("`{name}`")));
        assert!(is_listed, "{verdict}/{name} is not in the table");
        let ran = site.run(&format!("test pots '{}' --cases cases --json result.json", program.display()));
        assert_eq!(site.json("result.json")["results"][0]["verdict"], verdict, "{name}:\n{}", ran.stdout);
        let source = fs::read_to_string(program).unwrap();
        let expected = source
            .lines()
            .find_map(|line| line.split_once("expect: "))
            .map_or("", |(_, text)| text.trim_end_matches(" */"));
        // The expectation is in the source, which a message may quote.
        assert!(
            ran.stdout.lines().any(|line| line.contains(expected) && !line.contains("expect: ")),
            "{name}:\n{}",
            ran.stdout
        );
        ran.exits(i32::from(verdict != "AC"));
    }
    let listed = regex_lite::Regex::new(r"(?m)^\|.*\| (?:AC|WA|TLE|MLE|OLE|RE|CE) \|(.*)\|$").unwrap();
    assert_eq!(listed.captures_iter(&table).map(|row| row[1].matches('`').count() / 2).sum::<usize>(), programs.len());
    assert_eq!(fs::read_dir(site.path("tmp")).unwrap().count(), 0);
}

#[test]
fn a_runaway_is_stopped_near_its_limit() {
    let site = Site::with_one_case();
    site.copy("submissions/behaviour/MLE/endless_recursion.c", "runaway.c");
    let rows = site.rows("test pots runaway.c --cases cases", 1);
    assert!(rows[0]["cases"][0]["memory_kib"].as_u64().unwrap() < 400 << 10);
}

#[test]
fn the_judges_own_memory_is_not_charged_to_the_program() {
    let site = Site::new();
    let rows = format!("Y@M{}\n", ".".repeat(3997)) + &format!("{}\n", "#".repeat(4000)).repeat(3999);
    site.write("cases/large.in", format!("4000 4000\n{rows}"))
        .write("right.c", "int puts(const char *); int main(void) { puts(\"22\"); }");
    let rows = site.rows("test find-a-way right.c --cases cases --beyond-statement", 0);
    assert!(rows[0]["cases"][0]["memory_kib"].as_u64().unwrap() < 12 << 10);
}

fn burning(seconds: &str) -> String {
    let burn = format!("double seconds = {seconds}; while (clock() < seconds * CLOCKS_PER_SEC) {{}} puts(");
    format!("#include <time.h>\n#include <sys/stat.h>\n{}", RIGHT_C.replace("puts(", &burn))
}

#[test]
fn far_more_jobs_than_cores_change_no_verdict() {
    let site = Site::new();
    (0..48).for_each(|number| _ = site.write(&format!("cases/{number}.in"), INPUT));
    site.write("busy.c", burning("0.08"));
    site.run("test pots busy.c --cases cases --time-limit 0.2s --jobs 48").exits(0);
}

#[test]
fn a_doubtful_timeout_is_run_again() {
    for first_run in ["0.6", "100"] {
        let site = Site::with_one_case();
        site.write(
            "once.c",
            burning(&format!("mkdir(\"{}\", 0700) == 0 ? {first_run} : 0", site.path("ran").display())),
        );
        site.run("test pots once.c --cases cases --time-limit 0.5s --no-sandbox").exits(0);
        assert!(site.path("ran").exists());
    }
}

#[test]
fn limits_can_be_changed() {
    let site = Site::with_one_case();
    site.write("busy.c", burning("0.2")).copy("submissions/behaviour/MLE/brief_peak.c", "large.c");
    site.run("test pots busy.c --cases cases --time-limit 100ms").exits(1).says("TLE");
    site.run("test pots large.c --cases cases --memory-limit 100MiB").exits(0);
}

#[test]
fn the_first_failure_in_name_order_decides_even_if_it_ends_last() {
    let site = Site::new();
    site.write("cases/1.in", INPUT)
        .write("cases/2.in", "3 5 3")
        .write("cases/3.in", "1 1 1")
        .write("cases/0.in", "2 2 1");
    site.write(
        "mixed.c",
        format!(
            "#include <unistd.h>\n{}",
            WRONG_C.replace("puts(", "int c = getchar(); if (c == '1') return 1; if (c == '3') usleep(200000); puts(")
        ),
    );
    for jobs in [1, 4] {
        let rows = site.rows(&format!("test pots mixed.c --cases cases --jobs {jobs}"), 1);
        assert_eq!(columns(&rows, &["name", "verdict", "passed", "total", "score"]), ["mixed WA 1 4 25.0"]);
        let rows = site.rows(&format!("test pots mixed.c --cases cases --jobs {jobs} --fail-fast"), 1);
        assert_eq!(columns(rows[0]["cases"].as_array().unwrap(), &["name", "verdict"]), ["0 AC", "1 WA"]);
        assert!(rows[0]["score"].is_null());
    }
}
