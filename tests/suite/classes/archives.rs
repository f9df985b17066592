//! Opening what students pack, within limits.

use super::{assert_has, graded, pots, site, table};
use crate::site::{RIGHT_C, WRONG_C, columns, zip};
use bstr::ByteSlice;
use std::io::{Cursor, Write};
use zip::CompressionMethod;

#[test]
fn tar_files_and_other_zip_methods_are_opened() {
    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(RIGHT_C.len() as u64);
    tar.append_data(&mut header, "./lab/pots.c", RIGHT_C.as_bytes()).unwrap();
    let tar = tar.into_inner().unwrap();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    let mut xz = lzma_rust2::XzWriter::new(Vec::new(), lzma_rust2::XzOptions::with_preset(0)).unwrap();
    [&mut gzip as &mut dyn Write, &mut bzip2, &mut xz].into_iter().for_each(|out| out.write_all(&tar).unwrap());
    let zipped = |method| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file("pots.c", zip::write::SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(RIGHT_C.as_bytes()).unwrap();
        zip.finish().unwrap().into_inner()
    };
    let files = [
        ("s1.tar.gz", gzip.finish().unwrap()),
        ("s2/lab.tar.bz2", bzip2.finish().unwrap()),
        ("s3.txz", xz.finish().unwrap()),
        ("s4.tar", tar),
        ("s5.zip", zipped(CompressionMethod::Bzip2)),
        ("s6.zip", zipped(CompressionMethod::Xz)),
    ];
    assert_eq!(pots(&files, 0), ["s1 AC", "s2 AC", "s3 AC", "s4 AC", "s5 AC", "s6 AC"]);
}

#[test]
fn a_zip_from_chinese_windows_keeps_its_names() {
    let site = site();
    let download = zip(&[("AAAAAA\\pots.c", RIGHT_C), ("BB\\pots.c", RIGHT_C)]);
    let gbk = |name| encoding_rs::GBK.encode(name).0;
    site.write("download.zip", download.replace("AAAAAA", gbk("学生甲")).replace("BB\\", gbk("学\\")));
    assert_eq!(table(&site.rows("grade download.zip --cases cases/pots", 0)), ["学 pots AC", "学生甲 pots AC"]);
}

#[test]
fn a_bad_archive_is_a_judge_error_that_spares_the_others() {
    let bomb = zip(&Vec::from_iter((0..70).map(|number| (format!("{number}.h"), vec![b' '; 1 << 20]))));
    let twice = zip(&[("pots.c", RIGHT_C), ("potz.c", WRONG_C)]).replace("potz.c", "pots.c");
    let files = [
        ("bomb/work.zip", bomb),
        ("damaged/work.zip", b"not a zip".into()),
        ("deep/work.zip", zip(&[("a/".repeat(5000) + "pots.c", RIGHT_C)])),
        ("fine/pots.c", RIGHT_C.into()),
        ("foreign/pots.rar", Vec::new()),
        ("huge/pots.c", vec![b' '; 2 << 20]),
        ("twice/work.zip", twice),
    ];
    let rows = graded(&files, "--problem pots", 2);
    let expected = ["JE null", "JE null", "JE null", "AC 100.0", "JE null", "JE null", "JE null"];
    assert_eq!(columns(&rows, &["verdict", "score"]), expected);
    for (row, cause) in
        rows.iter().zip(["limit", "not a zip", "limit of 32", "", "not a zip", "limit", "two different"])
    {
        assert_has(&row["message"], cause);
    }
}

#[test]
fn skipped_folders_and_sections_are_not_held_to_a_students_limits() {
    let many = |folder: &str| Vec::from_iter((0..10_001).map(|number| (format!("{folder}/{number}.png"), "")));
    let with_environment = [many("env/lib"), vec![("env/pyvenv.cfg".into(), ""), ("pots.c".into(), RIGHT_C)]];
    let folder = |number| format!("s{number}_{number}_assignsubmission_file");
    let section = [many(&folder(2)), Vec::from_iter([2, 3].map(|number| (folder(number) + "/pots.c", RIGHT_C)))];
    let files = [("s1.zip", zip(&with_environment.concat())), ("section.zip", zip(&section.concat()))];
    assert_eq!(pots(&files, 0), ["s1 AC", "s2 2 AC", "s3 3 AC"]);
}

#[test]
fn nothing_leads_out_of_a_submission() {
    let site = site();
    site.write("class/honest/pots.c", RIGHT_C).write("class/borrower/pots.c", "#include \"../honest/pots.c\"\n");
    site.shell("mkdir class/linker; ln -s ../honest/pots.c class/linker/pots.c; ln -s ../honest class/linker/more")
        .exits(0);
    let rows = site.rows("grade class --cases cases/pots", 2);
    assert_eq!(table(&rows), ["borrower pots CE", "honest pots AC", "linker pots JE"]);
    assert_has(&rows[2]["message"], "links are not followed");

    let outside = site.path("escaped/pots.c").display().to_string();
    site.write("slip.zip", zip(&[("../../escaped/pots.c", RIGHT_C), (&outside, RIGHT_C)]))
        .run("grade slip.zip --cases cases")
        .exits(0);
    assert!(!site.path("escaped").exists() && !site.path("tmp/escaped").exists());
}
