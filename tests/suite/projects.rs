//! Programs of several files, in the layouts that students use.

use crate::site::{RIGHT_C, Site, columns, has};

const SAY: &str = "void say(void) { puts(\"1 FILL(1)\"); }";
const MUMBLE: &str = "void say(void) { puts(\"?\"); }";
const HEADER: &str = "#pragma once\n#include <stdio.h>\nvoid say(void);\n";

fn including(header: &str, code: &str) -> String {
    format!("#include {header}\n{code}\n")
}

fn main_including(header: &str) -> String {
    including(header, "int main(void) { say(); }")
}

/// The first file is the program. `grade` must agree with `test`.
#[track_caller]
fn assert_accepted(files: &[(&str, String)]) {
    let site = Site::with_one_case();
    files.iter().for_each(|(name, text)| _ = site.write(&format!("class/s1/{name}"), text));
    site.run(&format!("test pots class/s1/{} --cases cases", files[0].0)).exits(0);
    assert_eq!(columns(&site.rows("grade class --student s1 --problem pots --cases cases", 0), &["verdict"]), ["AC"]);
}

#[test]
fn headers_and_sources_may_lie_in_folders_of_their_own() {
    for header in ["\"search.h\"", "\"../include/search.h\"", "\"include/Search.h\""] {
        assert_accepted(&[
            ("pots/src/main.c", main_including(header)),
            ("pots/src/search.c", including(header, SAY)),
            ("pots/include/search.h", HEADER.into()),
        ]);
    }
    assert_accepted(&[
        ("pots.c", main_including("<course/say.h>")),
        ("src/words.c", including("<course/say.h>", SAY)),
        ("include/course/say.h", HEADER.into()),
    ]);
}

#[test]
fn a_program_is_built_without_the_parts_of_another() {
    let common = "\"common.h\"";
    let shared =
        [("pots.c", main_including(common)), ("find_a_way.c", main_including(common)), ("common.h", HEADER.into())];
    let parts = [
        [("pots_part.c", including(common, SAY)), ("find_a_way_part.c", including(common, MUMBLE))],
        [("common.c", including(common, SAY)), ("grid.c", including(common, "unfinished"))],
        [("find_words.c", including(common, SAY)), ("unused.h", String::new())],
    ];
    for parts in parts {
        assert_accepted(&[&shared[..], &parts].concat());
    }

    let site = Site::with_one_case();
    let unclear = [("a.c", including(common, SAY)), ("b.c", including(common, MUMBLE))];
    shared.iter().chain(&unclear).for_each(|(name, text)| _ = site.write(name, text));
    site.run("test pots pots.c --cases cases").exits(2).complains("not clear which of a.c, b.c");
}

#[test]
fn a_limit_of_the_judge_is_named() {
    let site = Site::with_one_case();
    let includes: String = (0..300).map(|number| format!("#include \"h{number}.h\"\n")).collect();
    (0..300).for_each(|number| _ = site.write(&format!("class/s1/h{number}.h"), ""));
    site.write("class/s1/pots.c", includes + RIGHT_C)
        .write("class/s2/pots.c", main_including("\"say.h\""))
        .write("class/s2/say.h", HEADER)
        .write("class/s2/say.c", including("\"say.h\"", SAY) + &" ".repeat(1 << 20));
    let rows = columns(&site.rows("grade class --problem pots --cases cases", 2), &["verdict", "message"]);
    assert!(rows[0].starts_with("JE") && rows[0].contains("limit of 256 files"), "{rows:?}");
    assert!(rows[1].starts_with("JE") && rows[1].contains("1.0 MiB"), "{rows:?}");
}

#[test]
fn a_module_is_found_at_the_end_of_a_very_long_import() {
    if has("python3") {
        let names: Vec<_> = (0..20_000).map(|number| format!("m{number}")).collect();
        let program = format!("if False:\n import {}, words\nprint(__import__('words').ALL)", names.join(","));
        assert_accepted(&[("pots.py", program), ("words.py", "ALL = '1 FILL(1)'".into())]);
    }
}

#[test]
fn java_gets_the_nearest_class_of_a_name_and_whole_packages() {
    if has("javac") {
        let main = "import words.*; class Main { public static void main(String[] a) { new Node(All.TEXT); } }";
        assert_accepted(&[
            ("pots/Main.java", main.into()),
            ("pots/Node.java", "class Node { Node(String text) { System.out.println(text); } }".into()),
            (
                "pots/words/All.java",
                "package words; public class All { public static String TEXT = \"1 FILL(1)\"; }".into(),
            ),
            ("Node.java", "class Node { Node(String text) {} }".into()),
        ]);
    }
}
