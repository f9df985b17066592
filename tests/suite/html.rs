//! The HTML report, in a real browser.

mod browser;

use crate::site::{Site, has};
use browser::Browser;
use serde_json::{Value, json};
use std::sync::LazyLock;

const NAMES: &str = "#students th button";
const MARKUP: &str = "</script><!--<script><img src=x onerror=document.title=1>";
const ASSIGNMENT: &str = "[problems.pots]\npoints = 10\n[problems.find-a-way]\npoints = 15\n\
    [late]\npercent_per_day = 10\n[students.student-3]\npoints = { pots = 9 }\ncomment = 'Shown in the lab.'\n";

/// The example class, and one student who prints markup. It is graded once for all the tests.
static RESULTS: LazyLock<Value> = LazyLock::new(|| {
    let site = Site::new();
    let program = format!("int puts(const char *);\nint main(void) {{ puts(\"{MARKUP}\"); }}\n");
    site.copy("examples/class", "class").write("class/<b id=injected>/pots.c", program);
    site.run("grade class --json results.json --html page.html").exits(0);
    site.json("results.json")
});

/// Opens the page that `report` makes of the results after `change`.
fn open(change: impl FnOnce(&mut Value)) -> Option<(Browser, Site)> {
    has("chromium").then(|| {
        let (site, mut results) = (Site::new(), RESULTS.clone());
        change(&mut results);
        site.write("results.json", results.to_string()).write("assignment.toml", ASSIGNMENT);
        site.run("report results.json --assignment assignment.toml --html page.html");
        (Browser::open(&site, "page.html"), site)
    })
}

fn row<'a>(results: &'a mut Value, name: &str, problem: &str) -> &'a mut Value {
    let mut rows = results["results"].as_array_mut().unwrap().iter_mut();
    rows.find(|row| row["name"] == name && row["problem"] == problem).unwrap()
}

/// Adds a student who has only `student-2`'s Pots program, with this mistake.
fn add_student(results: &mut Value, name: &str, hint: &str) {
    let mut copy = row(results, "student-2", "pots").clone();
    (copy["name"], copy["hint"]) = (name.into(), hint.into());
    results["results"].as_array_mut().unwrap().push(copy);
}

fn add_crowd(results: &mut Value) {
    (0..60).for_each(|number| add_student(results, &format!("s{number}"), &format!("has mistake {}", number % 8)));
}

fn cell(name: &str, problem: &str) -> String {
    format!("tr[data-student='{name}'] [data-problem={problem}]")
}

#[track_caller]
fn assert_shows(browser: &mut Browser, selector: &str, wanted: &str) {
    let text = browser.text(selector);
    assert!(text.contains(wanted), "no `{wanted}` in {selector}:\n{text}");
}

#[test]
fn a_student_is_reviewed_with_the_source_beside_the_failure() {
    let Some((mut browser, _site)) = open(|_| {}) else { return };
    assert_eq!(browser.texts("tr[data-student=student-1] .total"), ["25/25"]);
    let score = row(&mut RESULTS.clone(), "student-3", "pots")["score"].as_f64().unwrap();
    assert_shows(&mut browser, &cell("student-3", "pots"), &format!("judged {score}%; the teacher gave 9 points"));
    browser.click("tr[data-student=student-3] button");
    assert_shows(&mut browser, ".comment", "Shown in the lab.");
    assert_shows(&mut browser, ".fault", "FindAWay.c:10");
    assert_shows(&mut browser, ".source .marked", "queue[length++]");
    assert_eq!(browser.evaluate("$$('.source span').indexOf($('.source .marked')) + 1"), 10);
    let is_beside = "$('.failure').getBoundingClientRect().right < $('.source').getBoundingClientRect().left";
    assert_eq!(browser.evaluate(is_beside), true);
    assert!(browser.is_in_sight(".source .marked"));

    browser.click(".failure summary");
    let case = browser.evaluate("$('.case[aria-pressed=true]').dataset.case");
    let input = &RESULTS["failed_cases"]["find-a-way"][case.as_str().unwrap()]["input"];
    assert!(input.as_str().unwrap().lines().count() > 200);
    assert_eq!(
        &browser.evaluate(r"$$('.failure .whole-text pre').map((block) => `${block.textContent}\n`).join('')"),
        input
    );

    browser.click(".tab[data-problem=pots]");
    assert_shows(&mut browser, ".remark", "does not print impossible");
    assert_shows(&mut browser, ".failure", "2 2 1");
    assert_shows(&mut browser, ".failure", "impossible");
    browser.press("k");
    assert_eq!(browser.texts(".source h3"), ["poj3414.c"]);
    assert_shows(&mut browser, ".failure figure:has(.levels) figcaption", "a shortest list");
    browser.click(".tab[data-problem=find-a-way]");
    assert_eq!(browser.texts(".failure .grid .route").len(), 2);
    browser.press("j");
    browser.press("j");
    browser.click("[data-case='sample/statement']");
    assert_eq!(browser.text(".failure .whole-text").lines().count(), 16);
}

#[test]
fn decisions_come_first_and_every_finding_is_shown() {
    let Some((mut browser, _site)) = open(|results| {
        row(results, "student-1", "pots")["delivery"]["late"] = true.into();
        let row = row(results, "student-4", "pots");
        row["teacher_notes"] = json!(["a note for the teacher"]);
        row["fix"] =
            json!({"description": "one change", "edits": 1, "patch": "--- a\n+++ b\n@@ -1 +1 @@\n-x<y\n+x<=y\n"});
        row["counterexample"] = json!({"input": "7 8 1\n", "command": "a command", "verdict": "WA", "message": "why"});
        row["cases"][1] = json!({"name": "small/all-ones", "verdict": "TLE", "not_run": true});
    }) else {
        return;
    };
    assert_shows(&mut browser, "main .card:first-child pre", "days_late = 1");
    assert_shows(&mut browser, "tr.undecided .total", "?/25");
    browser.click(".attention:not(.decision) summary");
    assert_shows(&mut browser, ".attention li", "a note for the teacher");
    browser.click(".attention:not(.decision) button");
    assert_eq!(browser.texts(".remark .actual, .remark .expected"), ["-x<y", "+x<=y"]);
    assert_shows(&mut browser, ".whole-text", "7 8 1");
    assert_shows(&mut browser, ".command", "a command");
    browser.click("button.not-run");
    assert_eq!(browser.texts(".failure h2"), ["not run small/all-ones"]);
}

#[test]
fn the_search_finds_names_however_they_are_spelt_and_mistakes_by_word() {
    let Some((mut browser, _site)) = open(|results| {
        add_crowd(results);
        for name in ["Naïve", "Re\u{301}sume\u{301}", "Brød", "Li Sample", "学生甲", "pupilcivic"] {
            add_student(results, name, "has mistake 0");
        }
    }) else {
        return;
    };
    let searches = [
        ("naive", "Naïve"),
        ("NAI\u{308}VE", "Naïve"),
        ("Résumé", "Re\u{301}sume\u{301}"),
        ("brod", "Brød"),
        ("Li", "Li Sample"),
        ("sample, li", "Li Sample"),
        ("生甲", "学生甲"),
        ("vic", "pupilcivic"),
        ("print `impossible` when", "student-3"),
        ("print imposs", "student-3"),
    ];
    for (typed, found) in searches {
        browser.evaluate("scrollTo(0, 2000)");
        assert!(browser.is_in_sight("#search"));
        browser.fill("#search", typed);
        assert_eq!(browser.texts(NAMES), [found], "{typed}");
        assert!(browser.is_in_sight(NAMES), "{typed}");
    }
    browser.fill("#search", "lis");
    assert_eq!(browser.texts("#shown"), ["No student matches."]);

    assert_eq!(browser.texts("#overview [data-problem=pots] [data-mistake]").len(), 10);
    browser.click(".rank[data-mistake*='`impossible`']");
    assert_eq!(browser.texts(NAMES), ["student-3"]);
    browser.click("[data-problem=pots] .rank[data-fails]");
    assert_eq!(browser.texts(NAMES).len().to_string(), browser.text(".rank[aria-pressed=true] b"));
}

#[test]
fn the_controls_and_the_rows_agree_after_back_and_after_sorting() {
    let Some((mut browser, site)) = open(add_crowd) else { return };
    let by_name = browser.texts(NAMES);
    browser.click("[data-column='1'] button");
    let lowest_first = browser.texts(NAMES);
    browser.click("[data-column='1'] button");
    assert_eq!(browser.texts(NAMES)[0], "student-1");
    browser.click("[data-column='1'] button");
    assert_eq!(browser.texts(NAMES), lowest_first);
    browser.click("[data-column=''] button");
    assert_eq!(browser.texts(NAMES), by_name);

    browser.fill("#search", "student");
    browser.evaluate("$('#verdict').value = 'CE'; $('#verdict').dispatchEvent(new Event('input'))");
    browser.click(NAMES);
    assert_eq!(browser.texts("h1"), ["student-5"]);
    browser.back();
    let state = "[$('#search').value, $('#verdict').value, ...$$('#students th').map((name) => name.textContent)]";
    assert_eq!(browser.evaluate(state), json!(["student", "CE", "student-5"]));
    site.write("elsewhere.html", "<p>");
    browser.visit(&site, "elsewhere.html");
    browser.back();
    assert_eq!(browser.evaluate(state), json!(["student", "CE", "student-5"]));
}

#[test]
fn a_keyboard_needs_few_stops_and_no_stray_click_closes_a_review() {
    let Some((mut browser, _site)) = open(add_crowd) else { return };
    let is_at_table = "document.activeElement.matches('#students *')";
    let stops = (1..10).find(|_| {
        browser.press("Tab");
        browser.evaluate(is_at_table) == true
    });
    assert!(stops.is_some());
    browser.press("Tab");
    assert_eq!(browser.evaluate(is_at_table), false);
    assert!(
        browser.evaluate("$$('button, input, select, summary').filter((one) => one.tabIndex >= 0).length").as_u64()
            < Some(15)
    );

    browser.click_times(&cell("student-2", "pots"), 2);
    assert_eq!(browser.texts(".source h3"), ["poj3414.c"]);
    browser.click_times(".source span", 3);
    assert_eq!(browser.evaluate("getSelection().toString().trim()"), "#include <stdio.h>");
    assert_eq!(browser.texts("h1"), ["student-2"]);
    browser.press("Escape");
    assert!(browser.is_in_sight("tr[data-student=student-2] button"));
    browser.press("ArrowDown");
    browser.press("Enter");
    assert_eq!(browser.texts("h1"), ["student-3"]);
}

#[test]
fn nothing_is_cut_off_on_a_phone_or_on_paper() {
    let Some((mut browser, _site)) = open(|_| {}) else { return };
    let overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth";
    let cases_in_sight = "$$('.strip path').filter((path) => path.getBoundingClientRect().right <= innerWidth).length";
    let all_cases = browser.evaluate(cases_in_sight);
    assert!(all_cases.as_u64() > Some(10));
    for (media, width) in [("screen", 390), ("print", 700)] {
        browser.call("Emulation.setEmulatedMedia", json!({"media": media}));
        browser.resize(width, 800);
        assert_eq!(browser.evaluate(overflow), 0, "{media}");
        assert_eq!(browser.evaluate(cases_in_sight), all_cases, "{media}");
        browser.click(&cell("student-2", "pots"));
        assert_eq!(browser.evaluate(overflow), 0, "{media}");
        let tallest_move = "Math.max(...$$('.levels tr:has(.level)').map((move) => move.offsetHeight))";
        assert!((10..30).contains(&browser.evaluate(tallest_move).as_u64().unwrap()), "{media}");
        assert_eq!(browser.texts(".source h3").len(), if media == "print" { 2 } else { 1 });
        browser.back();
    }
}

#[test]
fn the_page_runs_nothing_of_a_students_and_fetches_nothing() {
    let Some((mut browser, site)) = open(|_| {}) else { return };
    let page = site.read("page.html");
    assert!(!page.contains("http://") && !page.contains("https://"));
    browser.click(&cell("<b id=injected>", "pots"));
    assert_shows(&mut browser, ".source", MARKUP);
    assert_shows(&mut browser, ".failure", MARKUP);
    assert_eq!(browser.evaluate("document.querySelectorAll('img, #injected').length"), 0);
}

#[test]
fn results_without_sources_or_inputs_still_give_a_page() {
    if !has("chromium") {
        return;
    }
    let site = Site::new();
    site.copy("tests/data/results-format-1.json", "old.json").run("report old.json --html page.html").exits(0);
    let mut browser = Browser::open(&site, "page.html");
    browser.click("td[data-verdict=WA]");
    assert_shows(&mut browser, ".failure", "do not hold this case's whole input");
    assert_eq!(browser.texts(".source"), [""; 0]);
}

#[test]
fn whole_cases_are_saved_once_and_reach_no_student() {
    let site = Site::new();
    site.write("cases/passed.in", "2 2 1\n").write("cases/failed.in", "73 91 73\n");
    for name in ["s1", "s2"] {
        site.write(&format!("class/{name}/pots.c"), crate::site::WRONG_C);
    }
    for number in 1..=2 {
        site.run(&format!("grade class --cases cases --shard {number}/2 --json {number}.json")).exits(0);
    }
    site.run("report 1.json 2.json --json all.json --feedback feedback --gradescope gradescope.json").exits(0);
    let all = site.json("all.json");
    assert_eq!(all["failed_cases"], json!({"pots": {"failed": {"input": "73 91 73\n", "answer": "1\nFILL(1)\n"}}}));
    assert_eq!(all["results"][1]["files"], json!([{"name": "pots.c", "text": crate::site::WRONG_C}]));
    for shown in [site.read("feedback/s1.txt"), site.read("gradescope.json")] {
        assert!(!shown.contains("73 91") && !shown.contains("stdio.h"), "{shown}");
    }
}
