//! Sources as people write them, toolchains, and the configuration file.

use crate::site::{INPUT, RIGHT_C, Ran, Site, columns, has, has_toolchain_for, utf16};
use std::path::Path;

const JAVA: &str = "public class Any { public static void main(String[] a) { System.out.println(\"1 FILL(1)\"); } }\n";

#[test]
fn sources_work_in_any_encoding_and_under_any_name() {
    let site = Site::with_one_case();
    let gbk = |source: &str| [b"/* \xd6\xd0\xce\xc4 */\r\n", source.as_bytes()].concat();
    let sources = [
        ("gbk.c", gbk(RIGHT_C)),
        ("gbk.java", gbk(JAVA)),
        ("gbk.py", b"# \xd6\xd0\xce\xc4\nprint('1 FILL(1)')".to_vec()),
        (
            "shift-jis.c",
            [b"// \x89\xc2\x94\x5c\r\n#define SAY puts\n", RIGHT_C.replace("puts", "SAY").as_bytes()].concat(),
        ),
        ("big5.c", [b"// \xa6\xa8\xa5\x5c\n#define SAY puts\n", RIGHT_C.replace("puts", "SAY").as_bytes()].concat()),
        ("named.java", bstr::ByteSlice::replace(JAVA.as_bytes(), "Any", b"\xb5\xb9\xcb\xae")),
        ("declared.py", b"# coding: gbk\n\xcb\xae = '1 FILL(1)' # \xcb\xae\nprint(\xcb\xae)".to_vec()),
        ("wide.cpp", utf16(RIGHT_C)),
        ("wide.py", utf16("print('1 FILL(1)')\r\n")),
        ("marked-1.java", format!("\u{feff}{JAVA}").into_bytes()),
        ("queue.py", b"import queue\nqueue.Queue()\nprint('1 FILL(1)')".to_vec()),
        ("it's Σ/-o $(我的) @题.C", RIGHT_C.into()),
        ("script", b"#!/bin/sh\nread a b c\necho 1 'FILL(1)'\n".to_vec()),
    ];
    for (name, content) in sources.iter().filter(|(name, _)| has_toolchain_for(Path::new(name))) {
        site.write(name, content);
        Ran::of(site.judge("test pots --cases cases").arg(name), b"").exits(0);
    }
}

#[test]
fn a_program_may_have_its_own_headers_and_modules() {
    let programs: [&[(&str, &str)]; 4] = [
        &[
            ("main.c", "#include \"lib/Say.h\"\nint main(void) { say(); }"),
            ("lib/say.h", "#include <stdio.h>\nvoid say(void);"),
            ("lib/say.c", "#include \"say.h\"\nvoid say(void) { puts(\"1 FILL(1)\"); }"),
        ],
        &[
            ("main.py", "from lib import say\nsay.it()"),
            ("lib/say.py", "import words\ndef it(): print(words.ALL)"),
            ("words.py", "ALL = '1 FILL(1)'"),
        ],
        &[
            ("Main.java", "import lib.Say;\npublic class Main { public static void main(String[] a) { Say.it(); } }"),
            (
                "lib/Say.java",
                "package lib;\npublic class Say { public static void it() { System.out.println(\"1 FILL(1)\"); } }",
            ),
        ],
        &[("main.rs", "mod say;\nfn main() { say::it() }"), ("say/mod.rs", "pub fn it() { println!(\"1 FILL(1)\") }")],
    ];
    for files in programs.iter().filter(|files| has_toolchain_for(Path::new(files[0].0))) {
        let site = Site::with_one_case();
        files.iter().for_each(|(name, text)| _ = site.write(&format!("class/s1/{name}"), text));
        site.run(&format!("test pots class/s1/{} --cases cases", files[0].0)).exits(0);
        assert_eq!(columns(&site.rows("grade class --problem pots --cases cases", 0), &["name", "verdict"]), ["s1 AC"]);
    }
}

#[test]
fn an_executable_is_judged_as_it_is() {
    let site = Site::with_one_case();
    site.write("right.c", RIGHT_C)
        .write("notes.docx", "")
        .shell("cc -o right right.c; cp right stiff; chmod -x stiff")
        .exits(0);
    site.run("test pots right --cases cases").exits(0);
    site.run("test pots stiff --cases cases").exits(2).complains("chmod +x");
    site.run("test pots notes.docx --cases cases").exits(2).complains("known language");
}

#[test]
fn a_missing_or_broken_toolchain_is_never_the_students_fault() {
    let site = Site::with_one_case();
    site.write("right.c", RIGHT_C);
    let settings = [
        ("compile = 'no-such-cc {sources}'", "not installed"),
        ("compile = 'gcc --nonsense {sources}'", "known to be right"),
        ("run = 'false'", "known to be right"),
    ];
    for (setting, cause) in settings {
        site.write("my.toml", format!("[languages.c]\n{setting}\n"));
        site.run("test pots right.c --cases cases --config my.toml --json result.json").exits(2).complains(cause);
        assert_eq!(
            columns(site.json("result.json")["results"].as_array().unwrap(), &["verdict", "score"]),
            ["JE null"]
        );
    }
    site.run("doctor --config my.toml").exits(2).says("broken");
    site.run("doctor").exits(0).says("Landlock").says("gcc");
}

#[test]
fn the_configuration_changes_or_adds_a_language() {
    let site = Site::with_one_case();
    let flagged = "[languages.c]\ncompile = 'gcc -DSAY=puts -o program {sources}'\n";
    site.write("class/pots.c", RIGHT_C.replace("puts", "SAY"))
        .write("class/config.toml", flagged)
        .write("config.toml", flagged);
    site.run("test pots class/pots.c --cases cases").exits(1).says("CE");
    site.write("config/bfsjudge/config.toml", flagged).run("test pots class/pots.c --cases cases").exits(0);

    site.write("sh.toml", "[languages.shell]\nextensions = ['.SH']\nrun = 'sh {dir}/{source}'\n")
        .write("a.sh", "echo 1 'FILL(1)'");
    site.run("test pots a.sh --cases cases --config sh.toml").exits(0);
    site.write("typo.toml", "[languages.c]\n\ncompiler = 'gcc'\n");
    site.run("test pots a.sh --config typo.toml").exits(2).complains("typo.toml: line 3: unknown field `compiler`");
}

#[test]
fn shared_precompiled_headers_change_no_verdict() {
    if !has("g++") {
        return;
    }
    let site = Site::with_one_case();
    let (includes, say) = ("#include <iostream>\n#include <queue>\n", "std::cout << \"1 FILL(1)\";");
    let programs = [
        (
            "names",
            format!("{includes}using namespace std;\nint map, y1, next;\nint main() {{ map = y1 = 1; {say} }}"),
            "AC",
        ),
        ("read-write", format!("{includes}int read, write;\nint main() {{ std::cin >> read >> write; {say} }}"), "AC"),
        (
            "define-first",
            format!(
                "#define _GLIBCXX_ASSERTIONS\n{includes}int main() {{ std::vector<int> v(1); v.pop_back(); v[0]; {say} }}"
            ),
            "RE",
        ),
        ("pragma-first", format!("#pragma GCC poison vector\n{includes}int main() {{ {say} }}"), "CE"),
        (
            "commented-out",
            format!("#include <iostream>\n// \\\n#include <queue>\nint main() {{ std::queue<int> q; {say} }}"),
            "CE",
        ),
        (
            "fewer-includes",
            format!("#include <iostream>\nusing namespace std;\nint queue;\nint main() {{ queue = 1; {say} }}"),
            "AC",
        ),
        ("old-habit", format!("{includes}int main() {{ char line[9]; gets(line); {say} }}"), "AC"),
        (
            "far-read",
            format!("{includes}volatile char a[9];\nint main() {{ volatile int i = 12000; a[i]; {say} }}"),
            "RE",
        ),
    ];
    for (name, source, _) in &programs {
        site.write(&format!("class/{name}.cpp"), source);
    }
    (0..8).for_each(|number| {
        _ = site.write(&format!("class/z{number}.cpp"), format!("{includes}int z{number};\nint main() {{ {say} }}"))
    });
    // This compiler fails on a source that mentions `z0` unless it comes with a shared header.
    site.write(
        "spy",
        "#!/bin/sh\ncase \"$*\" in *shared.h*) ;; *) ! grep -qs z0 src/*.cpp || exit 1 ;; esac\nexec g++ \"$@\"\n",
    );
    let compile = format!("{} -std=gnu++17 -O2 -o program {{sources}}", site.path("spy").display());
    site.write("spy.toml", format!("[languages.cpp]\ncompile = '{compile}'\n")).shell("chmod +x spy").exits(0);
    let graded = columns(
        &site.rows("grade class --problem pots --cases cases --jobs 1 --config spy.toml", 0),
        &["name", "verdict"],
    );
    assert!(graded.contains(&"z0 AC".to_owned()), "{graded:?}");
    for (name, _, verdict) in programs {
        let plain =
            format!("g++ -O2 -w -std=gnu++{} class/{name}.cpp -o plain", if name == "old-habit" { 11 } else { 17 });
        let by_hand = site.shell(&format!("{plain} || exit 90; ./plain < cases/one.in"));
        let plain_verdict = match by_hand.code {
            Some(0) => "AC",
            Some(90) => "CE",
            _ => "RE",
        };
        assert_eq!(plain_verdict, verdict, "{name}");
        assert!(graded.contains(&format!("{name} {verdict}")), "{name}: {graded:?}");
    }
}

#[test]
fn a_missing_main_is_said_in_plain_words() {
    let site = Site::with_one_case();
    site.write("a.c", RIGHT_C.replace("main", "mian")).run("test pots a.c --cases cases").exits(1).says("no `main`");
    if has("javac") {
        site.write("A.java", JAVA.replace("main", "Main"));
        site.run("test pots A.java --cases cases").exits(1).says("CE").says("no class has a `main`");
    }
}

#[test]
fn an_instance_main_runs_on_a_jdk_that_has_it() {
    if !has("javac") {
        return;
    }
    let site = Site::with_one_case();
    let version = site.shell("javac -version 2>&1").stdout;
    let release: u32 = version.split([' ', '.', '\n', '-']).nth(1).unwrap().parse().unwrap();
    site.write("A.java", "class A { void main() { System.out.println(\"1 FILL(1)\"); } }");
    let ran = site.run("test pots A.java --cases cases");
    if release >= 21 {
        ran.exits(0)
    } else {
        ran.exits(1).says("before Java 21")
    };
}

#[test]
fn clang_builds_old_c_and_finds_the_faulty_line() {
    if !has("clang") {
        return;
    }
    let site = Site::new();
    site.write("cases/sample/1.in", INPUT)
        .write("config/bfsjudge/config.toml", "[languages.c]\ncompile = 'clang -std=gnu11 -O2 -o program {sources}'")
        .write(
            "old.c",
            "say() { puts(\"1 FILL(1)\"); return; }\nmain() { char line[9]; gets(line); say(); return 0; }",
        );
    site.run("test pots old.c --cases cases").exits(0);
    for array in ["int a[3];", "int *a = malloc(12);"] {
        let faulty = format!("#include <stdlib.h>\nint main(void) {{ volatile int i = 3; {array}\na[i] = 1;\n}}");
        site.write("faulty.c", faulty).run("test pots faulty.c --cases cases").exits(1).says("faulty.c:3");
    }
}
