//! Which file is the program, and which problem it is for.

use super::{GRID_C, VAGUE_C, assert_has, both, graded, pots, site_with, table};
use crate::site::{RIGHT_C, WRONG_C, columns, has};

/// It does not compile, and only its words tell its problem.
const BROKEN_GRID_C: &str = "int main(void) { return cell == '@' || cell == 'Y'; }";
const RIGHT_PY: &str = "def solve():\n    return '1\\nFILL(1)'\nif __name__ == '__main__':\n    print(solve())\n";

#[test]
fn the_problem_is_told_by_what_the_program_does() {
    let files = [
        ("nameless/q1.c", GRID_C),
        ("nameless/q2.c", RIGHT_C),
        ("one-left/a.c", VAGUE_C),
        ("one-left/b.c", GRID_C),
        ("swapped/find_a_way.c", RIGHT_C),
        ("swapped/pots.c", GRID_C),
        ("unbuilt/main.c", BROKEN_GRID_C),
        ("vague/main.c", VAGUE_C),
    ];
    let rows = graded(&files, "", 2);
    let expected = [
        "AC nameless/q1.c",
        "AC nameless/q2.c",
        "AC one-left/b.c",
        "WA one-left/a.c",
        "AC swapped/pots.c",
        "AC swapped/find_a_way.c",
        "CE unbuilt/main.c",
        "MISSING ",
        "JE vague/main.c",
        "JE vague/main.c",
    ];
    assert_eq!(columns(&rows, &["verdict", "source"]), expected);
    assert_has(&rows[4]["notes"], "swapped/pots.c is judged as find-a-way");
}

#[test]
fn with_one_problem_the_others_program_is_left_out() {
    let grid = std::fs::read_to_string(crate::site::project("examples/class/student-1/find_a_way.c")).unwrap();
    let files = [
        ("a_1_7_main.c", RIGHT_C),
        ("a_1_8_main-1.c", &grid),
        ("b_2_9_main.c", &grid),
        ("c_3_10_find_a_way.c", RIGHT_C),
        ("d_4_11_pots.c", &grid),
        ("e_5_12_main.c", VAGUE_C),
    ];
    let rows = graded(&files, "--problem pots", 0);
    assert_eq!(columns(&rows, &["verdict"]), ["AC", "MISSING", "AC", "MISSING", "WA"]);
    assert_has(&rows[1]["notes"], "it is for find-a-way, which is not graded");
}

#[test]
fn a_teachers_own_problems_are_told_apart_by_their_cases_alone() {
    let program = |sign| {
        format!("#include <stdio.h>\nint main() {{ int a, b; scanf(\"%d%d\", &a, &b); printf(\"%d\", a {sign} b); }}")
    };
    let site = site_with(&[("s1/a.c", program('*')), ("s1/b.c", program('+')), ("s2/sum.c", program('*'))]);
    // Both programs pass the first case of each.
    for (name, input, sum, product) in [(1, "2 2", "4", "4"), (2, "3 4", "7", "12"), (3, "5 6", "11", "30")] {
        site.write(&format!("sum/{name}.in"), input).write(&format!("sum/{name}.out"), sum);
        site.write(&format!("product/{name}.in"), input).write(&format!("product/{name}.out"), product);
    }
    site.write("a.toml", "[problems.sum]\npath = 'sum'\n[problems.product]\npath = 'product'\n");
    let rows = site.rows("grade download --assignment a.toml", 0);
    assert_eq!(table(&rows), ["s1 product AC", "s1 sum AC", "s2 product AC", "s2 sum MISSING"]);
}

#[test]
fn only_problems_that_were_handed_in_have_rows_unless_they_are_set() {
    let right = std::fs::read_to_string(crate::site::project("submissions/pots/AC/bfs.c")).unwrap();
    let site = site_with(&[("s1/main.c", &right), ("s2/main.c", &right)]);
    site.run("grade download --dry-run").exits(0).says("2 students, 2 programs to judge, 0 files");
    site.run("grade download --dry-run --cases cases").exits(0).says("2 programs to judge, 2 MISSING");
}

#[test]
fn a_draft_or_a_tool_is_never_judged_in_place_of_the_program() {
    let files = [
        ("draft/pots.c", WRONG_C),
        ("draft/pots_old.c", RIGHT_C),
        ("hidden/.history/pots_1.c", WRONG_C),
        ("hidden/main.c", RIGHT_C),
        ("only/test.c", RIGHT_C),
        ("typo/backup/pots.c", RIGHT_C),
        ("typo/pots.c", "int mian(void) {}"),
        ("unsure/main.c", VAGUE_C),
        ("unsure/pots_old.c", RIGHT_C),
    ];
    let rows = graded(&files, "--problem pots", 2);
    assert_eq!(columns(&rows, &["verdict"]), ["WA", "AC", "AC", "JE", "JE"]);
    assert_has(&rows[0]["notes"], "draft/pots_old.c is not judged");
    assert_has(&rows[1]["notes"], "pots_1.c is not judged");
}

#[test]
fn a_python_program_is_told_from_its_tests_and_modules() {
    if !has("python3") {
        return;
    }
    let library = "def solve():\n    return '1\\nFILL(1)'\n";
    let files = [
        ("s1/pots.py", RIGHT_PY),
        ("s1/test_pots.py", "from pots import solve\nassert solve()\n"),
        ("s2/pots/__init__.py", ""),
        ("s2/pots/main.py", RIGHT_PY),
        ("s2/pots/tempCodeRunnerFile.py", "solve()\n"),
        ("s2/pots/unused.py", library),
        ("s2/pots.py", ""),
        ("s3/main.py", "import pots\nprint(pots.solve())\n"),
        ("s3/pots.py", library),
        ("s3/sandbox/bin/activate_this.py", "print('active')\n"),
        ("s3/sandbox/pyvenv.cfg", ""),
        ("s4/plot.py", "import pots, no_such_library\n"),
        ("s4/pots.py", RIGHT_PY),
        ("s5/solver.py", library),
        ("s5/test.py", "import solver\nprint(solver.solve())\n"),
    ];
    let expected = ["AC s1/pots.py", "AC s2/pots/main.py", "AC s3/main.py", "AC s4/pots.py", "AC s5/test.py"];
    assert_eq!(columns(&graded(&files, "--problem pots", 0), &["verdict", "source"]), expected);
}

#[test]
fn real_rivals_are_not_settled_by_their_scores() {
    let files = [
        ("a_1_7_pots.c", WRONG_C),
        ("a_1_8_pots2.c", RIGHT_C),
        ("b_2_9_hw-1.c", RIGHT_C),
        ("b_2_10_hw-2.c", VAGUE_C),
        ("c_3_11_pots.c", RIGHT_C),
        ("c_3_12_pots (1).c", RIGHT_C),
        ("c_3_13_pots.pdf", "%PDF"),
    ];
    assert_eq!(pots(&files, 2), ["a 1 JE", "b 2 JE", "c 3 AC"]);
    let later =
        [("Lab_s1_attempt_2025-03-14-09-26-53_pots.c", RIGHT_C), ("Lab_s1_attempt_2025-03-15-09-26-53_a.c", VAGUE_C)];
    assert_eq!(both(&later, 2), ["s1 s1 find-a-way JE", "s1 s1 pots JE"]);
}

#[test]
fn work_that_cannot_be_read_is_no_zero() {
    let files = [
        ("a_1_7_pots.c", WRONG_C),
        ("a_1_8_pots.rar", ""),
        ("b_2_9_main.cp", RIGHT_C),
        ("c_3_10_main", RIGHT_C),
        ("d_4_link.html", "<a href=\"https://example.org\">"),
        ("e_5_11_pots.docx", "PK"),
        ("f_6_12_main.go", ""),
        ("g_7_13_where.txt", "https://example.org/lab"),
        ("h_8_14_essay.pdf", "%PDF"),
    ];
    assert_eq!(columns(&graded(&files, "--problem pots", 2), &["verdict"]).join(" "), "JE JE JE JE JE JE JE MISSING");
    assert_eq!(pots(&[("s1_pots.c", RIGHT_C), ("s1_pots.pdf", "%PDF"), ("s2_pots.docx", "PK")], 2), ["s1 AC", "s2 JE"]);
}

#[test]
fn a_shard_tries_only_its_own_programs_and_the_judging_reuses_the_runs() {
    let numbered = |number: usize| (format!("s{number}/main.c"), format!("{RIGHT_C}int number = {number};\n"));
    let site = site_with(&[numbered(1), numbered(2), numbered(3), ("s4/pots.c".into(), RIGHT_C.into())]);
    let entries = || crate::site::files_under(site.path("cache")).len();
    let grade = "grade download --cases cases --problem pots";
    site.run(&format!("{grade} --dry-run --shard 4/4")).exits(0);
    assert_eq!(entries(), 0, "a clear name is believed in a dry run");
    site.run(&format!("{grade} --dry-run --shard 1/4")).exits(0);
    let for_one = entries();
    site.run(&format!("{grade} --dry-run")).exits(0);
    assert!(for_one > 0 && entries() > for_one);
    site.run(grade).exits(0).complains("1 run made and 3 taken from the cache");
    assert!(!site.run(&format!("{grade} --fresh")).exits(0).stderr.contains("cache"));
}

#[test]
fn another_attempt_may_bring_a_header_but_displaces_nothing_on_a_guess() {
    let files = [
        ("Lab_s1_attempt_2027-01-01-09-00-00_pots.c", RIGHT_C),
        ("Lab_s1_attempt_2027-01-02-09-00-00_find_a_way.c", GRID_C),
        ("Lab_s1_attempt_2027-01-02-09-00-00_makemap.c", VAGUE_C),
        ("Lab_s2_attempt_2027-01-01-09-00-00_pots.c", "#include \"own.h\"\nint main(void) { run(); }"),
        ("Lab_s2_attempt_2027-01-01-09-02-00_own.h", "int puts(const char *);\n#define run() puts(\"1\\nFILL(1)\")\n"),
        ("Lab_s3_attempt_2027-01-01-09-00-00_pots.rar", ""),
        ("Lab_s3_attempt_2027-01-05-09-00-00_find_a_way.c", GRID_C),
    ];
    let rows = graded(&files, "", 2);
    assert_eq!(columns(&rows, &["verdict"]), ["AC", "JE", "MISSING", "AC", "AC", "JE"]);
    assert_eq!(rows[5]["delivery"]["time"], "2027-01-01T09:00:00");
}

#[test]
fn work_in_an_odd_place_is_no_zero() {
    let files = [
        ("s1/.vscode/pots.c", RIGHT_C),
        ("s2/README.md", "My code: https://example.org/lab"),
        ("s3/README.md", "The task: https://example.org/lab"),
        ("s3/pots.c", RIGHT_C),
    ];
    assert_eq!(columns(&graded(&files, "", 2), &["verdict"]), ["MISSING", "AC", "JE", "JE", "MISSING", "AC"]);
}
