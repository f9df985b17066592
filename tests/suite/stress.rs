//! Finding, shrinking and explaining a failure.

use crate::diagnoses::edited;
use crate::site::{Site, files_under, has};
use crate::strength::write_wrong_programs;

#[test]
fn a_failure_shrinks_to_the_least_input_and_can_be_repeated() {
    if !has("g++") {
        return;
    }
    let site = Site::new();
    write_wrong_programs(&site, "find-a-way");
    let ran = site
        .run("stress find-a-way wrong/both-starts-are-walls/main.cpp")
        .exits(1)
        .says("fails on `2 2/")
        .says("start as a wall");
    site.shell(ran.stdout.split_once("repeat: ").unwrap().1).exits(1).says("expected `33`");

    site.run("stress find-a-way wrong/best-not-reset/main.cpp --save kept").exits(1).says("saved as kept/stress-");
    let saved = std::fs::read_to_string(&files_under(site.path("kept"))[0]).unwrap();
    assert_eq!((saved.matches("2 2\n").count(), saved.lines().count()), (2, 6), "{saved}");
    site.run("test find-a-way wrong/best-not-reset/main.cpp --cases kept").exits(1);
}

#[test]
fn generated_inputs_find_what_the_bundled_cases_miss() {
    let site = Site::new();
    site.write(
        "odd.c",
        edited("pots/AC/bfs.c", &[("return 1;", "return 1; if (goal == 7 && size[0] == 8) return 9;")]),
    );
    site.run("test pots odd.c").exits(0);
    site.run("stress pots odd.c --budget 200s").exits(1).says("fails on `8 1 7`").says("exit status 9");
}

#[test]
fn an_exhaustive_search_runs_every_input() {
    let site = Site::new();
    site.copy("submissions/pots/AC/bfs.c", "pots.c");
    site.run("stress pots pots.c --budget 0.3s").exits(0).says("no failure");
    site.run("stress pots pots.c --exhaustive --up-to 6").exits(0).says("(161 files)");
    let only_one_grid =
        "if (n == 2 && m == 3 && !memcmp(map + 203, \"@#M\", 3) && !memcmp(map + 405, \"@Y@\", 3)) best++; printf(";
    site.write("grids.c", edited("find-a-way/AC/getchar.c", &[("printf(", only_one_grid)]));
    site.run("stress find-a-way grids.c --exhaustive --up-to 5").exits(0);
    site.run("stress find-a-way grids.c --exhaustive --up-to 6").exits(1).says("fails on `2 3/@#M/@Y@`");
}

#[test]
fn a_program_that_does_not_compile_is_said_to() {
    Site::new().write("broken.c", "int main(").run("stress pots broken.c").exits(1).says("CE");
}

#[test]
fn a_slow_language_reaches_generated_inputs_whatever_the_budget() {
    if !has("python3") {
        return;
    }
    let site = Site::new();
    site.copy("submissions/pots/AC/bfs.py", "pots.py");
    assert!(!site.run("stress pots pots.py --budget 0.2s").exits(0).says("no failure").stdout.contains("(0 files)"));
}
