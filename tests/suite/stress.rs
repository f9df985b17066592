//! Finding, shrinking and explaining a failure.

use crate::site::{RIGHT_C, Site, files_under, has, project};
use crate::strength::write_wrong_programs;

/// A right program with one replacement.
fn edited(program: &str, old: &str, new: &str) -> String {
    let source = std::fs::read_to_string(project(&format!("submissions/{program}"))).unwrap();
    assert!(source.contains(old));
    source.replacen(old, new, 1)
}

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
    site.write("odd.c", edited("pots/AC/bfs.c", "return 1;", "return 1; if (goal == 7 && size[0] == 8) return 9;"));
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
    site.write("grids.c", edited("find-a-way/AC/getchar.c", "printf(", only_one_grid));
    site.run("stress find-a-way grids.c --exhaustive --up-to 5").exits(0);
    site.run("stress find-a-way grids.c --exhaustive --up-to 6").exits(1).says("fails on `2 3/@#M/@Y@`");
}

#[test]
fn a_program_that_does_not_compile_is_said_to() {
    Site::new().write("broken.c", "int main(").run("stress pots broken.c").exits(1).says("CE");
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
    site.run("grade class --cases cases --feedback notes").exits(0);
    let feedback = site.read("notes/s1.txt");
    assert!(
        feedback.contains("pots.c:4") && feedback.contains("outside an array") && !feedback.contains("index 3"),
        "{feedback}"
    );

    if has("g++") {
        site.write("vector.cpp", "#include <vector>\nint main() {\n  std::vector<int> seen(3);\n  seen[3] = 1;\n}\n");
        site.run("test pots vector.cpp --cases cases").exits(1).says("vector.cpp:4").says("seen[3] = 1;");
    }
    site.write("row.c", "#include <stdio.h>\nchar line[3];\nint main(void) {\n  scanf(\"%[^x]\", line);\n}\n");
    site.run("test pots row.c --cases cases").exits(1).says("row.c:4");
}
