//! Compiles the tables in `data/` into Rust, and the secret patterns into an automaton, so that
//! nothing is parsed or built when the guard starts.

use regex_automata::{
    MatchKind,
    dfa::{StartKind, dense},
    util::syntax,
};
use std::{collections::BTreeMap, env, error::Error, fmt::Write, fs, path::PathBuf};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// A table's rows, each padded to `N` columns.
fn rows<const N: usize>(name: &str) -> Result<Vec<[String; N]>> {
    let text = fs::read_to_string(format!("data/{name}.tsv"))?;
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let row = |line: &str| {
        let mut cells = line.split('\t');
        std::array::from_fn(|_| cells.next().unwrap_or_default().to_owned())
    };
    Ok(lines.map(row).collect())
}

fn emit(name: &str, content: impl AsRef<[u8]>) -> Result {
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join(name), content)?)
}

fn variant(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

fn gh_commands() -> Result {
    let flags = rows::<3>("gh-flags")?;
    let commands = rows::<6>("gh-commands")?;
    let mut code = String::from("pub static COMMANDS: &[Command] = &[\n");
    let mut names = BTreeMap::new();
    for (index, [name, aliases, effect, exceptions, wording, notes]) in commands.iter().enumerate() {
        let [_, valued, switches] = flags.iter().find(|row| row[0] == *name).cloned().unwrap_or_default();
        let effect = variant(effect);
        writeln!(
            code,
            "Command {{ name: {name:?}, effect: Effect::{effect}, exceptions: {exceptions:?}, wording: {wording:?}, \
             notes: {notes:?}, flags: Flags {{ valued: {valued:?}, switches: {switches:?} }} }},"
        )?;
        for spelling in aliases.split(',').chain([name.as_str()]).filter(|one| !one.is_empty()) {
            names.insert(spelling, index);
        }
    }
    let names = Vec::from_iter(names);
    writeln!(code, "];\n/// Every spelling of a command, sorted, with its place in `COMMANDS`.")?;
    writeln!(code, "pub static SPELLINGS: &[(&str, usize)] = &{names:?};")?;
    emit("gh_commands.rs", code)
}

fn programs() -> Result {
    let mut code = String::from("match name {\n");
    for [names, kind, valued, lead, edits] in rows("programs")? {
        let names = names.split(' ').map(|name| format!("{name:?}")).collect::<Vec<_>>().join(" | ");
        let flags = format!("Flags {{ valued: {valued:?}, switches: \"\" }}");
        writeln!(
            code,
            "{names} => Some(&Program {{ kind: Kind::{}, flags: {flags}, lead: {lead:?}, edits_with: {edits:?} }}),",
            variant(&kind)
        )?;
    }
    emit("programs.rs", code + "_ => None }")
}

fn secret_shapes() -> Result {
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
    let rows = shapes.iter().map(|[name, _, shortest, _]| format!("({name:?}, {shortest}),"));
    emit("shapes.rs", format!("&[{}]", rows.collect::<String>()))
}

fn main() -> Result {
    println!("cargo::rerun-if-changed=data");
    gh_commands()?;
    programs()?;
    secret_shapes()
}
