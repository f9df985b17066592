//! Finding each student's programs in what a teacher is handed.

mod any_class;
mod archives;
mod layouts;
mod programs;
mod settling;

use crate::site::{Site, columns, zip};
use serde_json::Value;

/// Right on the one case of Find a way that `site` holds.
const GRID_C: &str = "int puts(const char *); int main(void) { puts(\"22\"); }";
/// Wrong for both problems, with nothing in it that tells which was meant.
const VAGUE_C: &str = "int puts(const char *); int main(void) { puts(\"0\"); }";

/// With one case of each problem in `cases`.
fn site() -> Site {
    let site = Site::new();
    site.write("cases/pots/one.in", "3 5 3").write("cases/find-a-way/one.in", "2 2\nY@\n.M");
    site
}

/// With the files both in `download/` and in `download.zip`.
fn site_with<N: AsRef<str>, C: AsRef<[u8]>>(files: &[(N, C)]) -> Site {
    let site = site();
    site.write("download.zip", zip(files));
    files.iter().for_each(|(name, content)| _ = site.write(&format!("download/{}", name.as_ref()), content));
    site
}

/// Grades the files as a zip and as a folder, which must agree.
#[track_caller]
fn graded<C: AsRef<[u8]>>(files: &[(&str, C)], options: &str, code: i32) -> Vec<Value> {
    let site = site_with(files);
    let [zipped, unzipped] =
        ["download.zip", "download"].map(|path| site.rows(&format!("grade {path} --cases cases {options}"), code));
    assert_eq!(table(&zipped), table(&unzipped));
    zipped
}

/// The table of a grading of Pots alone.
#[track_caller]
fn pots<C: AsRef<[u8]>>(files: &[(&str, C)], code: i32) -> Vec<String> {
    table(&graded(files, "--problem pots", code)).iter().map(|row| row.replace(" pots ", " ")).collect()
}

/// The table of a grading of both problems.
#[track_caller]
fn both<C: AsRef<[u8]>>(files: &[(&str, C)], code: i32) -> Vec<String> {
    table(&graded(files, "", code))
}

fn table(rows: &[Value]) -> Vec<String> {
    columns(rows, &["name", "id", "problem", "verdict"]).iter().map(|row| row.replace(" null", "")).collect()
}

#[track_caller]
fn assert_has(field: &Value, text: &str) {
    assert!(field.to_string().contains(text), "no `{text}` in {field}");
}
