//! The catalogue of messages → a function for each, and the sentences of the operations.

use crate::{Result, emit, rows};
use std::{collections::BTreeMap, fmt::Write};

/// The rows of every file in the catalogue of messages.
fn catalogue() -> Result<Vec<[String; 3]>> {
    let mut all = Vec::new();
    for topic in ["dialog", "guard", "history", "operations", "pushes", "rules", "sessions", "targets", "transcripts"] {
        all.extend(rows(&format!("messages/en/{topic}"))?);
    }
    Ok(all)
}

/// What stands between each pair of braces in a sentence.
fn blanks(text: &str) -> impl Iterator<Item = &str> {
    text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0))
}

/// The catalogue's rows for operations, whose keys have a space in them.
pub fn operation_sentences() -> Result<Vec<[String; 3]>> {
    Ok(catalogue()?.into_iter().filter(|[key, ..]| key.contains(' ')).collect())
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

pub fn messages() -> Result {
    let mut code = String::new();
    for [key, text, _] in catalogue()?.into_iter().filter(|[key, ..]| !key.contains(' ')) {
        let (mut names, mut numbered) = (Vec::new(), text.replace("\\n", "\n"));
        for name in blanks(&text).filter_map(|blank| blank.split(':').next()) {
            if !names.contains(&name) {
                let (whole, counted) = (format!("{{{name}}}"), format!("{{{name}:"));
                numbered = numbered
                    .replace(&whole, &format!("{{{}}}", names.len()))
                    .replace(&counted, &format!("{{{}:", names.len()));
                names.push(name);
            }
        }
        let parameters = names.iter().map(|name| format!("{name}: impl Display")).collect::<Vec<_>>().join(", ");
        match names.join(", &") {
            list if list.is_empty() => writeln!(code, "pub fn {key}() -> &'static str {{ {numbered:?} }}")?,
            list => writeln!(code, "pub fn {key}({parameters}) -> String {{ render({numbered:?}, &[&{list}]) }}")?,
        }
    }
    let sentences = operation_sentences()?;
    let pairs = Vec::from_iter(sentences.iter().map(|[_, text, notes]| (text, notes)));
    writeln!(code, "pub(super) static OPERATIONS: &[(&str, &str)] = &{pairs:?};")?;
    emit("messages.rs", code)
}
