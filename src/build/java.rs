//! Java's rules on what files are called, and which class to start.

use super::artifacts::Artifact;
use super::comments::without_comments;
use super::source::SOURCE_FOLDER;
use crate::basics::text::pattern;
use crate::build::language::FIRST_JAVA_WITH_INSTANCE_MAIN;
use bstr::ByteSlice;
use relative_path::{RelativePath, RelativePathBuf};

/// Where a source must lie for javac: under its package, and named for its public class.
pub fn required_path(source: &[u8], fallback_name: &str) -> RelativePathBuf {
    let mut depth = 0_usize;
    let mut top_level = without_comments(source);
    top_level.retain(|symbol| {
        let was_outside = depth == 0;
        match symbol {
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        was_outside
    });
    let found = |pattern: &regex_lite::Regex| Some(pattern.captures(&top_level)?.get(1)?.as_str());
    let package = found(pattern!(r"\bpackage\s+((?:[^\s;./\x00]+\.)*[^\s;./\x00]+)\s*;"));
    let class = found(pattern!(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+([^\s{<(./\x00]+)"));
    let folder: RelativePathBuf = package.into_iter().flat_map(|package| package.split('.')).collect();
    folder.join(format!("{}.java", class.unwrap_or(fallback_name)))
}

/// The class that a source is named after.
pub fn own_class(source: &RelativePath) -> String {
    name_below(SOURCE_FOLDER, source)
}

fn name_below(top: &str, path: &RelativePath) -> String {
    path.strip_prefix(top).unwrap_or(path).with_extension("").iter().collect::<Vec<_>>().join(".")
}

/// The class to start, or why there is none. `release` is the runtime's, such as 21.
pub fn main_class(source: &RelativePath, artifacts: &[Artifact], release: Option<u32>) -> Result<String, &'static str> {
    // Each name and signature that a class uses is in its constant pool, after a tag and its length.
    let mentions = |class: &Artifact, text: &str| {
        class.content.contains_str([&[1][..], &(text.len() as u16).to_be_bytes(), text.as_bytes()].concat())
    };
    let takes_arguments = |class: &Artifact| mentions(class, "([Ljava/lang/String;)V");
    let class_name = |class: &Artifact| name_below("classes", class.path.as_ref());
    let own = own_class(source);

    let classes: Vec<_> = artifacts.iter().filter(|artifact| artifact.path.ends_with(".class")).collect();
    let with_main = || classes.iter().filter(|class| mentions(class, "main"));
    let allows_any_main = release.is_none_or(|release| release >= FIRST_JAVA_WITH_INSTANCE_MAIN);
    let best = with_main().filter(|class| allows_any_main || takes_arguments(class)).min_by_key(|class| {
        let is_from_source = mentions(class, source.file_name().unwrap_or_default());
        (!is_from_source, !takes_arguments(class), class_name(class) != own, class_name(class))
    });
    match best {
        Some(class) => Ok(class_name(class)),
        // The configuration may pack the classes, or start them in a way of its own.
        None if classes.is_empty() && !artifacts.is_empty() => Ok(own),
        None if with_main().next().is_some() => {
            Err("before Java 21, `main` must be declared as `public static void main(String[] args)`")
        }
        None => Err("no class has a `main` method; a program starts at `public static void main(String[] args)`"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_lies_under_its_package_and_public_class() {
        let sources = [
            ("class A {}", "Main.java"),
            ("package a.b; public final class Pots<T> {}", "a/b/Pots.java"),
            ("// public class Old\nclass A { public class Inner {} }", "Main.java"),
            ("void main() {}", "Main.java"),
            ("public class 水壶{}", "水壶.java"),
        ];
        for (source, path) in sources {
            assert_eq!(required_path(source.as_bytes(), "Main"), path);
        }
    }

    #[test]
    fn the_class_to_start_has_a_main_that_the_runtime_knows() {
        const STATIC: &[u8] = b"\x01\x00\x04main\x01\x00\x16([Ljava/lang/String;)V";
        const INSTANCE: &[u8] = b"\x01\x00\x04main\x01\x00\x09Main.java";
        let class = |name: &str, pool: &[u8]| Artifact { path: format!("classes/{name}.class"), content: pool.into() };
        let builds = [
            (vec![class("A", STATIC), class("Main", STATIC)], 17, Some("Main")),
            (vec![class("p/A", STATIC), class("Main", INSTANCE)], 17, Some("p.A")),
            (vec![class("p/A", STATIC), class("Main", INSTANCE)], 25, Some("Main")),
            (vec![class("Main", INSTANCE)], 17, None),
            (vec![class("Main", b"")], 25, None),
        ];
        for (classes, release, started) in builds {
            assert_eq!(main_class("src/Main.java".as_ref(), &classes, Some(release)).ok().as_deref(), started);
        }
    }
}
