//! The ways that judges and people name inputs and their answers.

/// What a file is to its case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Answer,
    /// A file with no extension, which is an input if it is all digits or has an answer.
    Bare,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Naming {
    pub role: Role,
    /// The case's name, as an input gives it.
    pub name: String,
    /// The same for an input and its answer.
    pub key: String,
}

const INPUT_FOLDERS: [&str; 3] = ["in", "input", "inputs"];
const ANSWER_FOLDERS: [&str; 3] = ["out", "output", "outputs"];
const DOCUMENTS: [&str; 5] = ["readme", "license", "licence", "notes", "makefile"];

/// Splits `text` after a leading `prefix` in any letter case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.get(..prefix.len()).filter(|start| start.eq_ignore_ascii_case(prefix))?;
    Some(&text[prefix.len()..])
}

fn position(names: &[&str], name: &str) -> Option<usize> {
    names.iter().position(|known| known.eq_ignore_ascii_case(name))
}

/// Splits a path into its folders, stem and extension.
fn parts(path: &str) -> (Vec<&str>, &str, &str) {
    let mut folders: Vec<_> = path.split('/').collect();
    let file = folders.pop().unwrap_or_default();
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    (folders, stem, extension)
}

/// The role that an extension such as `in`, `ans` or `ou1` gives, and its number.
fn by_extension(extension: &str) -> Option<(Role, &str)> {
    let letters = extension.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let role = match letters.to_ascii_lowercase().as_str() {
        "in" => Role::Input,
        "out" | "ou" | "ans" | "a" => Role::Answer,
        _ => return None,
    };
    Some((role, &extension[letters.len()..]))
}

/// `path` is relative to the folder of cases. `None` is for a file that is no part of a case.
pub fn read(path: &str) -> Option<Naming> {
    let (mut folders, mut stem, extension) = parts(path);
    let mut folder_role = None;
    folders.retain(|folder| {
        let roles = [(INPUT_FOLDERS, Role::Input), (ANSWER_FOLDERS, Role::Answer)];
        let role = roles.iter().find(|(names, _)| position(names, folder).is_some());
        folder_role = role.map(|&(_, role)| role).or(folder_role);
        role.is_none()
    });
    let is_text = extension.eq_ignore_ascii_case("txt");
    let mut marker = extension;
    // Notepad saves `1.in` as `1.in.txt`.
    if let Some(inner) = stem.rsplit_once('.').filter(|inner| is_text && by_extension(inner.1).is_some()) {
        (stem, marker) = inner;
    }
    let mut name = stem.to_owned();
    let mut key = None;
    let role = if let Some((role, number)) = by_extension(marker) {
        if !number.is_empty() {
            name = format!("{stem}.{number}");
        }
        role
    } else if !(is_text || extension.is_empty()) || position(&DOCUMENTS, stem).is_some() {
        return None;
    } else if let Some(rest) = after(stem, "output").filter(|_| is_text) {
        key = Some(format!("input{rest}"));
        Role::Answer
    } else if let Some(role) = folder_role {
        role
    } else if is_text {
        after(stem, "input").map(|_| Role::Input)?
    } else {
        Role::Bare
    };
    let within = |file: &str| folders.iter().copied().chain([file]).collect::<Vec<_>>().join("/");
    Some(Naming { role, key: within(key.as_ref().unwrap_or(&name)).to_lowercase(), name: within(&name) })
}

/// Whether a file that follows no convention is still likely to be an input, such as `2.txt`.
pub fn looks_like_a_case(path: &str) -> bool {
    let (_, stem, extension) = parts(path);
    stem.contains(|symbol: char| symbol.is_ascii_digit())
        && position(&["txt", "input", "inp", "dat"], extension).is_some()
}

/// Where the answer to `input` goes. `usual` is the extension of the folder's other answers.
pub fn answer_path(input: &str, usual: Option<&str>) -> String {
    let (mut folders, stem, extension) = parts(input);
    let mut is_in_answer_folder = false;
    for folder in &mut folders {
        if let Some(index) = position(&INPUT_FOLDERS, folder) {
            (*folder, is_in_answer_folder) = (ANSWER_FOLDERS[index], true);
        }
    }
    let file = match (by_extension(extension), stem.rsplit_once('.'), after(stem, "input")) {
        (Some((_, number)), ..) => format!("{stem}.{}{number}", usual.unwrap_or("out")),
        (_, Some((base, inner)), _) if by_extension(inner).is_some() => {
            format!("{base}.out{}.{extension}", &inner["in".len()..])
        }
        _ if extension.is_empty() && is_in_answer_folder => stem.to_owned(),
        _ if extension.is_empty() => format!("{stem}.{}", usual.unwrap_or("a")),
        (.., Some(rest)) => format!("output{rest}.{extension}"),
        _ if is_in_answer_folder => format!("{stem}.{extension}"),
        _ => format!("{stem}.out"),
    };
    folders.push(&file);
    folders.join("/")
}

/// The extension of an answer file without its number, if it marks an answer.
pub fn answer_extension(path: &str) -> Option<&str> {
    let (.., extension) = parts(path);
    let (_, number) = by_extension(extension)?;
    extension.strip_suffix(number)
}
