//! The shapes of secrets → an automaton that finds them.

use crate::{Result, emit, rows, variant};
use regex_automata::{
    MatchKind,
    dfa::{StartKind, dense},
    util::syntax,
};
use std::{collections::BTreeSet, env};

pub fn secret_shapes() -> Result {
    let shapes = rows::<4>("secret-shapes")?;
    let patterns: Vec<_> = shapes.iter().map(|[_, pattern, ..]| pattern).collect();
    let config = dense::Config::new().start_kind(StartKind::Anchored).match_kind(MatchKind::All);
    let syntax = syntax::Config::new().unicode(false).utf8(false);
    let automaton = dense::Builder::new().configure(config).syntax(syntax).build_many(&patterns)?.to_sparse()?;
    let is_big_endian = env::var("CARGO_CFG_TARGET_ENDIAN")? == "big";
    emit(
        "shapes.dfa",
        if is_big_endian { automaton.to_bytes_big_endian() } else { automaton.to_bytes_little_endian() },
    )?;
    let rows: String =
        shapes.iter().map(|[kind, _, least, _]| format!("(Kind::{}, {least}),", variant(kind))).collect();
    // The last two have no shape: they are known by their label and by their place.
    let kinds = BTreeSet::from_iter(shapes.iter().map(|[kind, ..]| kind.as_str()).chain(["private-key", "password"]));
    let variants: String = kinds.iter().map(|kind| variant(kind) + ",").collect();
    emit(
        "shapes.rs",
        format!(
            "/// What a secret seems to be.\n#[derive(Clone, Copy, Debug, PartialEq)]\npub enum Kind {{ {variants} }}\n\
             static SHAPES: &[(Kind, usize)] = &[{rows}];"
        ),
    )?;
    let arm = |kind: &&str| format!("Kind::{} => message::seen_{}(),", variant(kind), kind.replace('-', "_"));
    emit("secret_names.rs", format!("match kind {{ {} }}", kinds.iter().map(arm).collect::<String>()))
}
