//! The Korean catalogue, set against the English one.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

/// The file that no other language has.
const UNTRANSLATED: &str = "untranslated.tsv";
/// Particles whose form depends on the last sound of the word before them, which is not known for a name.
const VARYING_PARTICLES: [&str; 14] =
    ["은", "는", "이", "가", "을", "를", "과", "와", "로", "으로", "나", "라", "란", "랑"];

/// Each row's text and notes, by its file and key.
fn catalogue(language: &str) -> BTreeMap<(String, String), String> {
    let mut rows = BTreeMap::new();
    for file in fs::read_dir(format!("{}/data/messages/{language}", env!("CARGO_MANIFEST_DIR"))).unwrap() {
        let file = file.unwrap();
        let (name, text) = (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap());
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (key, text) = line.split_once('\t').expect(line);
            assert!(rows.insert((name.clone(), key.into()), text.into()).is_none(), "{key} comes twice");
        }
    }
    rows
}

/// The names of the blanks, without the nouns that English puts after a number.
fn blanks(text: &str) -> BTreeSet<&str> {
    text.split('{').skip(1).map(|rest| rest.split(['}', ':']).next().unwrap()).collect()
}

/// What an operation's sentence needs: the blanks outside any choice, those of each alternative in a choice, and those of
/// each note.
fn shape(row: &str) -> (BTreeSet<&str>, BTreeSet<BTreeSet<&str>>, Vec<BTreeSet<&str>>) {
    let (text, notes) = row.split_once('\t').unwrap_or((row, ""));
    let pieces = || text.split(['[', ']']);
    let alternatives = pieces().skip(1).step_by(2).flat_map(|choice| choice.split('|')).map(blanks);
    (
        pieces().step_by(2).flat_map(blanks).collect(),
        alternatives.filter(|names| !names.is_empty()).collect(),
        notes.split("; ").map(blanks).collect(),
    )
}

#[test]
fn korean_has_every_sentence_and_no_other() {
    let english = BTreeSet::from_iter(catalogue("en").into_keys().filter(|(file, _)| file != UNTRANSLATED));
    let korean = BTreeSet::from_iter(catalogue("ko").into_keys());
    let (missing, stray) = (&english - &korean, &korean - &english);
    assert!(missing.is_empty() && stray.is_empty(), "ko/ lacks {missing:?}, and should not have {stray:?}");
}

#[test]
fn korean_has_the_same_blanks() {
    let english = catalogue("en");
    for (place @ (_, key), korean) in &catalogue("ko") {
        let Some(english) = english.get(place) else { continue };
        assert_eq!(blanks(korean), blanks(english), "{key}");
        assert_eq!(korean.matches("\\n").count(), english.matches("\\n").count(), "{key}");
        if key.contains(' ') {
            assert_eq!(shape(korean), shape(english), "{key}");
        }
    }
}

#[test]
fn no_particle_depends_on_a_name() {
    for ((_, key), text) in catalogue("ko") {
        for (at, _) in
            text.match_indices('}').filter(|(at, _)| !text[..*at].rsplit('{').next().unwrap().starts_with('?'))
        {
            // What follows the blank, or the choice that it ends.
            let after = text[at + 1..].trim_start_matches(['`', '"', '\'', ')']);
            let after = if after.starts_with(['|', ']']) { after.split_once(']').unwrap().1 } else { after };
            let starts = after.strip_prefix('[').map_or(vec![after], |choice| choice.split(['|', ']']).collect());
            for start in starts
                .into_iter()
                .map(|start| start.strip_prefix("{?").map_or(start, |rest| rest.split_once('}').unwrap().1))
            {
                assert!(!VARYING_PARTICLES.iter().any(|particle| start.starts_with(particle)), "{key}: {start}");
            }
        }
        assert!(!VARYING_PARTICLES.iter().any(|particle| text.contains(&format!("({particle})"))), "{key}");
    }
}
