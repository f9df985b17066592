//! The HTML report, in a real browser.

use crate::site::{Ran, Site, has};

#[test]
fn the_page_sorts_filters_explains_and_runs_nothing_of_a_students() {
    if !has("chromium") {
        return;
    }
    let site = Site::new();
    let markup = "</template></script><img src=x onerror=document.title=1>";
    site.copy("examples/class", "class");
    site.write(
        "class/<b id=injected>/pots.c",
        format!("int puts(const char *); int main(void) {{ puts(\"{markup}\"); }}"),
    );
    site.run("grade class --html page.html").exits(0);
    let page = site.read("page.html");
    assert!(!page.contains("http://") && !page.contains("https://"));
    site.copy("tests/data/use_report.js", "use.js");
    site.write("used.html", page.replace("</body>", &format!("<script>{}</script></body>", site.read("use.js"))));

    let mut browser = site.command("chromium");
    browser.args("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking".split(' '));
    browser.args("--disable-component-update --disable-sync --user-data-dir=profile --dump-dom used.html".split(' '));
    browser.args(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
    let dom = Ran::of(&mut browser, b"").exits(0).stdout;
    let seen = dom.split_once("<samp>").unwrap().1.split_once("</samp>").unwrap().0;
    crate::site::assert_snapshot("html", seen);
}
