//! The catalogue of messages → a function for each, and the sentences of the operations.

use crate::{Result, emit, rows};
use std::{collections::BTreeMap, fmt::Write, fs};

/// The folders in `data/messages/` besides English, in the order of `Language`.
const TRANSLATIONS: [&str; 1] = ["ko"];

/// A key, its text and, for an operation, its notes.
type Row = [String; 3];

/// The rows of every file in one language's catalogue.
fn catalogue(language: &str) -> Result<Vec<Row>> {
    let mut all = Vec::new();
    for file in fs::read_dir(format!("data/messages/{language}"))? {
        if let Some(topic) = file?.file_name().to_string_lossy().strip_suffix(".tsv") {
            all.extend(rows(&format!("messages/{language}/{topic}"))?);
        }
    }
    all.sort();
    Ok(all)
}

/// What stands between each pair of braces in a sentence.
fn blanks(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// The catalogue's rows for operations, whose keys have a space in them.
pub fn operation_sentences() -> Result<Vec<Row>> {
    Ok(catalogue("en")?.into_iter().filter(|[key, ..]| key.contains(' ')).collect())
}

/// The sentence for an operation, as its place in the catalogue and the details that it shows.
pub fn sentence(sentences: &[[String; 3]], key: &str) -> Option<String> {
    let place = sentences.iter().position(|[known, ..]| known == key)?;
    let [_, text, notes] = &sentences[place];
    let mut shows = BTreeMap::new();
    for blank in blanks(text).chain(blanks(notes)).filter(|blank| !blank.starts_with(char::is_alphabetic)) {
        *shows.entry(blank.trim_start_matches('?')).or_insert(false) |= !blank.starts_with('?');
    }
    Some(format!("Sentence {{ place: {place}, details: &{:?} }}", Vec::from_iter(shows)))
}

/// The names of a sentence's blanks, in the order in which they first come.
fn parameters(text: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for name in blanks(text).filter_map(|blank| blank.split(':').next()) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The text with each blank's name turned into its place in `names`.
fn numbered([key, text, _]: &Row, names: &[&str]) -> Result<String> {
    if let Some(stray) = parameters(text).into_iter().find(|name| !names.contains(name)) {
        return Err(format!("data/messages/: the English of `{key}` has no blank `{stray}`").into());
    }
    Ok(names.iter().enumerate().fold(text.replace("\\n", "\n"), |text, (at, name)| {
        text.replace(&format!("{{{name}}}"), &format!("{{{at}}}")).replace(&format!("{{{name}:"), &format!("{{{at}:"))
    }))
}

/// The function for one message, given its row in each language.
fn function(rows: &[&Row]) -> Result<String> {
    let [key, english, _] = rows[0];
    let names = parameters(english);
    let texts = rows.iter().map(|row| numbered(row, &names)).collect::<Result<Vec<_>>>()?;
    if names.is_empty() {
        return Ok(format!("pub fn {key}() -> &'static str {{ pick(&{texts:?}) }}\n"));
    }
    let (typed, values) = (names.join(": impl Display, ") + ": impl Display", names.join(", &"));
    Ok(format!("pub fn {key}({typed}) -> String {{ render(&{texts:?}, &[&{values}]) }}\n"))
}

pub fn messages() -> Result {
    let translations = TRANSLATIONS.into_iter().map(catalogue).collect::<Result<Vec<_>>>()?;
    let (mut code, mut operations) = (String::new(), String::new());
    for english in &catalogue("en")? {
        // A row that is missing is said in English. The tests say which may be.
        let translated = translations.iter().map(|all| all.iter().find(|row| row[0] == english[0]).unwrap_or(english));
        let rows = Vec::from_iter([english].into_iter().chain(translated));
        if english[0].contains(' ') {
            write!(operations, "{:?},", [1, 2].map(|column| Vec::from_iter(rows.iter().map(|row| &row[column]))))?;
        } else {
            code += &function(&rows)?;
        }
    }
    writeln!(code, "pub(super) static OPERATIONS: &[[Texts; 2]] = &[{operations}];")?;
    emit("messages.rs", code)
}
