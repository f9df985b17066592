//! Many edits in one build. Each edited place becomes a choice between its versions, and a header in
//! front of the input tells a run which to take. This only screens: the plain build decides.

use super::change::{Change, Splice, spliced};
use super::code::{Code, Role};
use crate::basics::text::pattern;
use crate::build::language::Family;
use std::collections::BTreeSet;
use std::ops::Range;

/// Counts steps, so that a loop is stopped soon and at the same point on every machine.
const C_PRELUDE: &str = r#"
#define BFSJUDGE_QUOTED(text) #text
#define BFSJUDGE_SYMBOL(prefix, name) __asm__(BFSJUDGE_QUOTED(prefix) name)
extern long bfsjudge_read(int, void *, unsigned long) BFSJUDGE_SYMBOL(__USER_LABEL_PREFIX__, "read");
extern int bfsjudge_print(int, const char *, ...) BFSJUDGE_SYMBOL(__USER_LABEL_PREFIX__, "dprintf");
extern void bfsjudge_exit(int) BFSJUDGE_SYMBOL(__USER_LABEL_PREFIX__, "_exit");
static unsigned long long bfsjudge_most, bfsjudge_steps;
static unsigned char bfsjudge_choices[PLACES];
__attribute__((constructor(101))) static void bfsjudge_start(void) {
    bfsjudge_read(0, &bfsjudge_most, 8);
    bfsjudge_read(0, bfsjudge_choices, PLACES);
}
__attribute__((destructor)) static void bfsjudge_end(void) { bfsjudge_print(2, "\nsteps %llu", bfsjudge_steps); }
#define bfsjudge_choice(place) bfsjudge_choices[place]
#define bfsjudge_step(place) (++bfsjudge_steps > bfsjudge_most ? (bfsjudge_exit(1), 0) : bfsjudge_choices[place])
"#;
const JAVA_POSTLUDE: &str = r#"
class Bfsjudge {
    static final byte[] header = new byte[8 + PLACES];
    static {
        try {
            new java.io.DataInputStream(new java.io.FileInputStream(java.io.FileDescriptor.in)).readFully(header);
        } catch (java.io.IOException error) {
            throw new java.lang.Error(error);
        }
    }
    static int choice(int place) { return header[8 + place] & 255; }
    static int step(int place) { return choice(place); }
    static void use(java.lang.Object value) {}
}
"#;

pub struct Switchboard<'a> {
    code: &'a Code<'a>,
    /// In order, and without overlaps.
    places: Vec<Place>,
}

struct Place {
    /// Empty between two statements.
    bytes: Range<usize>,
    role: Role,
    /// The first is the student's own. One that does not compile is `None`.
    versions: Vec<Option<String>>,
}

/// The version that a change takes at one place.
#[derive(Clone, Copy)]
pub struct Choice {
    place: usize,
    version: u8,
}

/// The program with its choices written out.
pub struct Wired {
    pub text: String,
    /// Where each version starts in `text`, in order. `None` is for the code between places.
    owners: Vec<(usize, Option<Choice>)>,
}

impl<'a> Switchboard<'a> {
    pub fn new(code: &'a Code) -> Self {
        let statements = code.blocks.iter().flat_map(|block| &block.statements);
        let gaps: BTreeSet<_> = (statements.flat_map(|statement| [statement.start, statement.end]))
            .filter_map(|next| Some(code.tokens[next.checked_sub(1)?].end()))
            .collect();
        let parts = code.parts.iter().map(|part| (code.span(&part.tokens), part.role));
        let mut places: Vec<_> = (parts.chain(gaps.into_iter().map(|gap| (gap..gap, Role::Statement))))
            .filter(|_| !code.is_python())
            .map(|(bytes, role)| Place { versions: vec![Some(code.text[bytes.clone()].to_owned())], bytes, role })
            .collect();
        places.sort_by_key(|place| (place.bytes.start, place.bytes.end));
        Self { code, places }
    }

    /// Makes room for a change. `None` if it needs a build of its own.
    pub fn add(&mut self, change: &Change) -> Option<Vec<Choice>> {
        let place_of = |splice: &Splice| {
            let holds = |place: &Place| place.bytes.start <= splice.old.start && splice.old.end <= place.bytes.end;
            self.places.iter().position(|place| holds(place) && place.bytes.is_empty() == splice.old.is_empty())
        };
        let placed: Vec<_> = change.splices.iter().map(|it| Some((place_of(it)?, it))).collect::<Option<_>>()?;
        let mut choices = Vec::new();
        for group in placed.chunk_by(|(one, _), (other, _)| one == other) {
            let place = group[0].0;
            let text =
                spliced(self.code.text, self.places[place].bytes.clone(), group.iter().map(|&(_, splice)| splice));
            if self.is_java() && !self.keeps_flow(&self.places[place], &text) {
                return None;
            }
            let versions = &mut self.places[place].versions;
            let known = versions.iter().position(|version| version.as_ref() == Some(&text));
            let version = u8::try_from(known.unwrap_or(versions.len())).ok()?;
            versions.extend(known.is_none().then_some(Some(text)));
            choices.push(Choice { place, version });
        }
        Some(choices)
    }

    /// Java reports a lost `return` or first assignment at some other line, where it could not be traced.
    fn keeps_flow(&self, place: &Place, version: &str) -> bool {
        let marks = pattern!(r"\b(?:return|throw|break|continue)\b|\bthis\.\w+\s*=|\b(\w+)\s*=[^=]");
        let is_unset =
            |name: &str| self.code.variables.iter().any(|it| it.name == name && it.value.is_none() && !it.is_fixed);
        marks
            .captures_iter(&self.code.text[place.bytes.clone()])
            .all(|mark| mark.get(1).is_some_and(|name| !is_unset(name.as_str())) || version.contains(&mark[0]))
    }

    pub fn is_java(&self) -> bool {
        self.code.family == Family::Java
    }

    pub fn has(&self, choices: &[Choice]) -> bool {
        choices.iter().all(|choice| self.places[choice.place].versions[usize::from(choice.version)].is_some())
    }

    /// What goes in front of the input.
    pub fn header(&self, choices: &[Choice], most_steps: u64) -> Vec<u8> {
        let mut versions = vec![0; self.places.len()];
        for choice in choices {
            versions[choice.place] = choice.version;
        }
        [&most_steps.to_ne_bytes()[..], &versions].concat()
    }

    pub fn wire(&self) -> Wired {
        let code = self.code;
        let is_java = self.is_java();
        let sized = |support: &str| support.replace("PLACES", &self.places.len().to_string());
        let mut wired = Wired { text: if is_java { String::new() } else { sized(C_PRELUDE) }, owners: Vec::new() };
        // Java reads the header when a choice is first needed, which must be before the program reads.
        let main = pattern!(r"\bvoid\s+main\s*\([^{]*\{").find(code.text).filter(|_| is_java).map(|main| main.end());
        let mut done = 0;
        for (index, place) in self.places.iter().enumerate() {
            let is_needed = place.versions.iter().flatten().count() > 1 || (!is_java && !place.bytes.is_empty());
            if (is_needed || main == Some(place.bytes.end)) && place.versions[0].is_some() && done <= place.bytes.start
            {
                wired.text += &code.text[done..place.bytes.start];
                wired.add(index, place, is_java);
                done = place.bytes.end;
            }
        }
        wired.text += &code.text[done..];
        wired.text.extend(is_java.then(|| sized(JAVA_POSTLUDE)));
        wired
    }

    /// Drops the versions that the compiler refused, and says whether there were any.
    pub fn drop_refused(&mut self, wired: &Wired, path: &str, diagnostics: &str) -> bool {
        let blame =
            pattern!(r"^:(\d+):(?:\d+:)?\s+(?:error|required from here|note: in expansion|note: in instantiation)");
        let lines = diagnostics.split(path).filter_map(|after| blame.captures(after)?[1].parse::<usize>().ok());
        let breaks: Vec<_> = wired.text.match_indices('\n').map(|(offset, _)| offset).collect();
        let owner = |line: usize| {
            let end = *breaks.get(line.checked_sub(1)?)?;
            wired.owners[wired.owners.partition_point(|&(start, _)| start <= end).checked_sub(1)?].1
        };
        let refused: Vec<_> = lines.filter_map(owner).collect();
        for choice in &refused {
            match &mut self.places[choice.place].versions[..] {
                all if choice.version == 0 => all.fill(None),
                all => all[usize::from(choice.version)] = None,
            }
        }
        !refused.is_empty()
    }
}

impl Wired {
    /// Each version gets lines of its own, so that an error can be traced to it.
    fn add(&mut self, index: usize, place: &Place, is_java: bool) {
        let prefix = if is_java { "Bfsjudge." } else { "bfsjudge_" };
        let (opening, closing) = match place.role {
            Role::Statement => ("{", "}"),
            Role::Step if is_java => ("Bfsjudge.use(", ")"),
            _ => ("(", ")"),
        };
        let versions: Vec<_> =
            (0..=u8::MAX).zip(&place.versions).filter_map(|(it, text)| Some((it, text.as_ref()?))).collect();
        self.text += opening;
        for (count, &(version, text)) in versions.iter().enumerate() {
            self.start_line(Some(Choice { place: index, version }));
            let test = format!("{prefix}{}({index}) == {version}", if version == 0 { "step" } else { "choice" });
            let value = match place.role {
                Role::Statement => format!("{{ {text} }}"),
                Role::Condition => format!("!!({text})"),
                Role::Step if !is_java => format!("(void)({text})"),
                Role::Step | Role::Value => format!("({text})"),
            };
            // The last version needs no test, unless it is the only one and so has to count the step.
            self.text += &match (place.role, count + 1 == versions.len(), count == 0) {
                (_, true, false) => value,
                (Role::Statement, true, true) => format!("if ({test}) {value} else {value}"),
                (Role::Statement, false, _) => format!("if ({test}) {value} else"),
                (_, true, true) => format!("{test} ? {value} : {value}"),
                (_, false, _) => format!("{test} ? {value} :"),
            };
        }
        self.start_line(None);
        self.text += closing;
    }

    fn start_line(&mut self, owner: Option<Choice>) {
        self.text.push('\n');
        self.owners.push((self.text.len(), owner));
    }
}

/// How many steps a run took, if it came to its end.
pub fn steps_taken(stderr: &[u8]) -> Option<u64> {
    String::from_utf8_lossy(stderr).rsplit_once("\nsteps ")?.1.parse().ok()
}
