//! Edits to what is printed around the answer, and to formats.

use super::{Edits, PublicText, prints_constants, removal, replacement};
use crate::basics::text::pattern;
use crate::diagnose::suggest::change::{Kind, Splice};
use crate::diagnose::suggest::code::{Class, Code};
use regex_lite::{Captures, Regex};
use std::collections::BTreeSet;
use std::ops::Range;

/// So many of the public answers' words are tried for each text.
const WORDS_TRIED: usize = 3;
const LONGEST_PHRASE: usize = 30;
const MOST_PATTERNS: usize = 6;
const LINE_BREAK: &str = "\\n";

/// Turns the content of a string literal into another.
type Rewrite<'a> = Box<dyn Fn(&str) -> String + 'a>;

/// A place for a value in a format, as `printf` or Python writes it.
fn field() -> &'static Regex {
    pattern!(r"%[-+0#]*\d*(?:\.\d+)?(?:ll|l|h|I64)?[difsculg]|\{[^{}]*\}")
}

fn number() -> &'static Regex {
    pattern!(r"-?\d+(?:\.(\d+))?")
}

pub fn add(edits: &mut Edits, public: &PublicText) {
    let code = edits.code;
    let texts = (0..code.tokens.len()).filter(|&index| code.is(index, Class::Text));
    let (read, printed): (Vec<_>, Vec<_>) = texts.partition(|&index| is_argument_of(code, index, "scanf"));
    prompts(edits, public);
    labels(edits, &printed);
    rewrite(edits, Kind::Wording, &printed, &from_answers(public));
    rewrite(edits, Kind::Wording, &printed, &printing_rewrites());
    words(edits, &printed, public);
    rewrite(edits, Kind::Reading, &read, &reading_rewrites());
    for statement in code.statements().filter(|it| code.quote(it).contains("cout") && !code.quote(it).contains("endl"))
    {
        edits.replace_token(Kind::Wording, statement.end - 1, r#" << "\n";"#);
    }
}

fn is_argument_of(code: &Code, index: usize, function: &str) -> bool {
    code.before(index) == "(" && code.before(index - 1) == function
}

fn content<'a>(code: &Code<'a>, index: usize) -> &'a str {
    &code.text[code.tokens[index].inside()]
}

fn with_content(code: &Code, index: usize, new: String) -> Splice {
    Splice { old: code.tokens[index].inside(), new }
}

/// A literal's text without its fields and line breaks.
fn fixed_text(content: &str) -> String {
    field().replace_all(content, "").replace(LINE_BREAK, " ").trim().to_owned()
}

fn prompts(edits: &mut Edits, public: &PublicText) {
    let code = edits.code;
    let texts = |statement: &Range<usize>| {
        let texts = statement.clone().filter(|&index| code.is(index, Class::Text));
        texts.map(|index| fixed_text(content(code, index))).filter(|text| !text.is_empty()).collect::<Vec<_>>()
    };
    let messages: Vec<_> = code.statements().filter(|it| code.prints(it) && !texts(it).is_empty()).collect();
    let precedes_reading = |statement: &Range<usize>| {
        let next =
            code.parts.iter().find(|it| it.tokens.start >= statement.end && !code.quote(&it.tokens).contains("flush"));
        code.at(statement.end) != "}" && next.is_some_and(|next| code.reads(&next.tokens))
    };
    let is_stray = |statement: &Range<usize>| {
        let is_unwanted = |text: &String| !public.answers.iter().any(|answer| answer.contains(text));
        texts(statement).iter().any(|text| public.printed.contains(text) && is_unwanted(text))
    };
    let questions = (0..code.tokens.len())
        .filter(|&index| {
            code.is(index, Class::Text) && is_argument_of(code, index, "input") && code.at(index + 1) == ")"
        })
        .map(|index| replacement(code, index..index + 1, ""));
    let without = |is_wanted: &dyn Fn(&Range<usize>) -> bool| {
        let removals = messages.iter().filter(|it| is_wanted(it)).map(|it| removal(code, it));
        removals.chain(questions.clone()).collect::<Vec<_>>()
    };
    edits.add(Kind::Prompt, questions.clone());
    edits.add(Kind::Prompt, without(&|it| prints_constants(code, it) && precedes_reading(it)));
    edits.add(Kind::Wording, without(&|it| prints_constants(code, it) && is_stray(it)));
    edits.add(Kind::Wording, without(&precedes_reading));
    edits.add(Kind::Wording, without(&is_stray));
}

/// Text that is printed beside a value, as in `cout << "Answer: " << best`.
fn labels(edits: &mut Edits, literals: &[usize]) {
    let code = edits.code;
    let without = |&index: &usize| {
        let part = code.part_at(index).filter(|it| code.prints(&it.tokens) && !prints_constants(code, &it.tokens))?;
        let text = content(code, index);
        let is_joined = ["<<", "+"].contains(&code.at(index + 1)) || (code.is_python() && code.at(index + 1) == ",");
        match (fixed_text(text).is_empty(), is_joined && !field().is_match(text) && part.tokens.contains(&(index + 2)))
        {
            (true, _) => None,
            (false, true) => {
                Some(Splice { old: code.tokens[index].start..code.tokens[index + 2].start, new: String::new() })
            }
            (false, false) => Some(with_content(code, index, only_fields(text))),
        }
    };
    each_and_all(edits, Kind::Wording, literals.iter().filter_map(without).collect());
}

fn each_and_all(edits: &mut Edits, kind: Kind, splices: Vec<Splice>) {
    for splice in &splices {
        edits.add(kind, [splice.clone()]);
    }
    edits.add(kind, splices);
}

fn rewrite(edits: &mut Edits, kind: Kind, literals: &[usize], rewrites: &[Rewrite]) {
    let code = edits.code;
    for rewrite in rewrites {
        let rewritten = literals.iter().map(|&index| with_content(code, index, rewrite(content(code, index))));
        each_and_all(edits, kind, rewritten.collect());
    }
}

fn ending(text: &str) -> &'static str {
    if text.ends_with(LINE_BREAK) { LINE_BREAK } else { "" }
}

fn only_fields(text: &str) -> String {
    field().find_iter(text).map(|field| field.as_str()).collect::<Vec<_>>().join(" ") + ending(text)
}

fn replacing<'a>(old: &'a str, new: &'a str) -> Rewrite<'a> {
    Box::new(move |text| text.replace(old, new))
}

fn appending<'a>(separator: &'a str) -> Rewrite<'a> {
    Box::new(move |text| if text.ends_with(LINE_BREAK) { text.to_owned() } else { format!("{text}{separator}") })
}

/// Changes each word, and leaves fields and escapes as they are.
fn recasing<'a>(change: fn(&str) -> String) -> Rewrite<'a> {
    let word = pattern!(r"\\.|%[^a-zA-Z]*[a-zA-Z]+|\{[^{}]*\}|([a-zA-Z]+)");
    let recase = move |found: &Captures| found.get(1).map_or(found[0].to_owned(), |word| change(word.as_str()));
    Box::new(move |text| word.replace_all(text, recase).into_owned())
}

fn printing_rewrites<'a>() -> Vec<Rewrite<'a>> {
    let up_to_first_field = |text: &str| match field().find(text) {
        Some(first) => text[..first.end()].to_owned() + ending(text),
        None => text.to_owned(),
    };
    vec![
        recasing(str::to_lowercase),
        recasing(str::to_uppercase),
        recasing(|word| word[..1].to_uppercase() + &word[1..].to_lowercase()),
        appending(" "),
        appending(LINE_BREAK),
        replacing(" ", ""),
        replacing(LINE_BREAK, ""),
        replacing(",", " "),
        replacing("%I64", "%ll"),
        replacing("%d", "%lld"),
        replacing("%d", "%f"),
        replacing("%d", "%c"),
        Box::new(up_to_first_field),
    ]
}

fn reading_rewrites<'a>() -> Vec<Rewrite<'a>> {
    vec![
        Box::new(|text| only_fields(text).replace(LINE_BREAK, "")),
        replacing("%c", " %c"),
        replacing("%d", "%f"),
        replacing("%f", "%lf"),
        replacing("%lf", "%f"),
        replacing("%d", "%lld"),
        replacing("%I64", "%ll"),
        replacing("%s", "%[^\\n]"),
    ]
}

/// Text that means the same inside any literal.
fn is_quotable(text: &str) -> bool {
    !text.contains(|symbol: char| symbol.is_control() || "\"'\\%{}\u{fffd}".contains(symbol))
}

/// Formats that fit a public answer: its numbers' width or decimals, and the text between them.
fn from_answers(public: &PublicText) -> Vec<Rewrite<'_>> {
    let lines = || public.answers.iter().flat_map(|answer| answer.lines());
    let styles: BTreeSet<_> =
        lines().flat_map(|line| number().captures_iter(line)).filter_map(|it| style(&it)).collect();
    let layouts: BTreeSet<Vec<_>> = (lines().filter(|line| is_quotable(line) && number().is_match(line)))
        .map(|line| number().split(line).collect())
        .collect();
    let mut rewrites: Vec<Rewrite> = Vec::new();
    for style in styles.into_iter().take(MOST_PATTERNS) {
        let restyle = move |field: &Captures| match field[0].strip_suffix('}') {
            Some(open) => format!("{}:{style}}}", open.split(':').next().unwrap_or(open)),
            None => format!("%{style}"),
        };
        rewrites.push(Box::new(move |text| field().replace_all(text, &restyle).into_owned()));
    }
    for between in layouts.into_iter().take(MOST_PATTERNS) {
        rewrites.push(Box::new(move |text| {
            let fields: Vec<_> = field().find_iter(text).map(|field| field.as_str()).chain([ending(text)]).collect();
            match fields.len() == between.len() {
                true => between.iter().zip(fields).flat_map(|(&fixed, field)| [fixed, field]).collect(),
                false => text.to_owned(),
            }
        }));
    }
    rewrites
}

/// How `printf` would be told to write a number so, if it has to be told.
fn style(number: &Captures) -> Option<String> {
    match (number.get(1), &number[0]) {
        (Some(decimals), _) => Some(format!(".{}f", decimals.len())),
        (None, digits) => (digits.len() > 1 && digits.starts_with('0')).then(|| format!("0{}d", digits.len())),
    }
}

/// A word for one from a public answer. Numbers are worked out and not spelt, so only `-1` counts as a word.
fn words(edits: &mut Edits, literals: &[usize], public: &PublicText) {
    let code = edits.code;
    let is_word = |text: &&str| *text == "-1" || text.contains(char::is_alphabetic);
    let known: BTreeSet<_> = (public.answers.iter().flat_map(|answer| answer.lines().chain(answer.split_whitespace())))
        .map(str::trim)
        .filter(|text| is_word(text) && is_quotable(text) && text.len() <= LONGEST_PHRASE)
        .collect();
    for &index in literals {
        let text = content(code, index);
        let old = text.trim_end_matches(LINE_BREAK).trim();
        if !is_word(&old) || field().is_match(old) {
            continue;
        }
        let has_digits = |text: &str| text != "-1" && text.contains(|symbol: char| symbol.is_ascii_digit());
        let mut near: Vec<_> = known.iter().filter(|&&new| new != old && has_digits(new) == has_digits(old)).collect();
        near.sort_by_key(|new| strsim::levenshtein(&new.to_lowercase(), &old.to_lowercase()));
        for new in near.into_iter().take(WORDS_TRIED) {
            let same = literals.iter().filter(|&&other| content(code, other) == text);
            let replaced = |&other: &usize| with_content(code, other, text.replacen(old, new, 1));
            edits.add(Kind::Wording, [replaced(&index)]);
            edits.add(Kind::Wording, same.map(replaced));
        }
    }
}
