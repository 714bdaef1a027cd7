//! The person's gh aliases: those in `config.yml`, and those that the command itself sets.

use super::table;
use crate::shell::flags::Flags;
use crate::shell::{Call, hole, limits};
use std::collections::BTreeMap;
use yaml_rust2::parser::{Event, Parser};

type Table = BTreeMap<String, String>;

pub enum Expansion {
    Words(Vec<String>),
    Shell(String),
    Unreadable,
}

#[derive(Default)]
pub struct Aliases {
    /// The aliases of each configuration file read so far.
    files: BTreeMap<String, Table>,
    set_here: Table,
}

/// The pairs of the mapping under `section`, or of the whole document.
fn pairs(yaml: &str, section: Option<&str>) -> Table {
    let mut parser = Parser::new_from_str(yaml);
    let mut table = Table::new();
    // For each open collection, the key whose value is being read.
    let mut keys: Vec<Option<String>> = Vec::new();
    while let Ok((event, _)) = parser.next_token() {
        let value = match event {
            Event::StreamEnd => break,
            Event::MappingStart(..) | Event::SequenceStart(..) if keys.len() < limits::MAX_DEPTH => {
                keys.push(None);
                continue;
            }
            Event::MappingStart(..) | Event::SequenceStart(..) => break,
            Event::MappingEnd | Event::SequenceEnd => keys.pop().and(None),
            Event::Scalar(text, ..) => Some(text),
            Event::Alias(_) => Some(hole::MANY.into()),
            _ => continue,
        };
        let Some((key, outer)) = keys.split_last_mut() else { continue };
        match (key.take(), value) {
            (None, value) => *key = value,
            (Some(name), Some(value)) if outer.iter().map(Option::as_deref).eq(section.map(Some)) => {
                _ = table.insert(canonical(&name), value)
            }
            _ => {}
        }
    }
    table
}

/// An alias's name with its group spelled in full: `cs up` is `codespace up`.
fn canonical(name: &str) -> String {
    let Some((group, word)) = name.trim().rsplit_once(' ') else { return name.trim().into() };
    let depth = group.split(' ').count();
    let full =
        table::under(group).next().map(|command| command.name.split(' ').take(depth).collect::<Vec<_>>().join(" "));
    format!("{} {word}", full.as_deref().unwrap_or(group))
}

fn config_path(call: &Call) -> Option<String> {
    let places =
        [("GH_CONFIG_DIR", ""), ("XDG_CONFIG_HOME", "/gh"), ("APPDATA", "/GitHub CLI"), ("HOME", "/.config/gh")];
    // gh looks in APPDATA only on Windows, which the form of the path gives away.
    let is_windows = |path: &str| path.contains('\\') || path.get(1..2) == Some(":");
    places.iter().find_map(|(name, folder)| {
        let base = call.variable(name).filter(|path| *name != "APPDATA" || is_windows(path))?;
        Some(format!("{base}{folder}/config.yml"))
    })
}

fn read(path: &str, section: Option<&str>, call: &mut Call) -> Option<Table> {
    let text = call.read(path);
    (text != hole::ONE).then(|| if call.afford(text.len() * 3) { pairs(text, section) } else { Table::new() })
}

impl Aliases {
    /// Hears of `gh alias set` or `gh alias import`.
    pub fn learn(&mut self, command: &str, args: &[&str], call: &mut Call) {
        let parsed = Flags { valued: "", switches: "--shell/-s" }.parse(args);
        match (command, &parsed.operands[..]) {
            ("alias set", [name, expansion]) => {
                let expansion = if *expansion == "-" { call.read("-") } else { expansion };
                let bang = if parsed.is_on("shell") && !expansion.starts_with('!') { "!" } else { "" };
                self.set_here.insert(canonical(name), [bang, expansion].concat());
            }
            ("alias import", paths) => {
                self.set_here.extend(read(paths.first().unwrap_or(&"-"), None, call).unwrap_or_default())
            }
            _ => {}
        }
    }

    /// What `gh name args…` stands for, if `name` is an alias.
    pub fn expand(&mut self, name: &str, args: &[&str], call: &mut Call) -> Option<Expansion> {
        if !hole::is_known(name) {
            return None;
        }
        let name = canonical(name);
        let path = config_path(call).unwrap_or_default();
        // With no configuration file, gh has one alias of its own.
        let defaults = || pairs("co: pr checkout", None);
        let load = |path: &String| {
            if path.is_empty() { None } else { read(path, Some("aliases"), call) }.unwrap_or_else(defaults)
        };
        let configured = self.files.entry(path).or_insert_with_key(load);
        let mut text = self.set_here.get(&name).or(configured.get(&name))?.clone();
        if let Some(shell) = text.strip_prefix('!') {
            return Some(Expansion::Shell(shell.into()));
        }
        // As in gh: `$1` is replaced as text, and arguments are appended only once no `$` is left.
        let mut extra = Vec::new();
        for (index, arg) in args.iter().enumerate() {
            let mark = format!("${}", index + 1);
            if !text.contains('$') {
                extra.push(String::from(*arg));
            } else if call.afford(text.len() + text.matches(&mark).count().saturating_mul(arg.len())) {
                text = text.replace(&mark, arg);
            }
        }
        let words = shlex::split(&text).filter(|_| call.afford(text.len()));
        Some(words.map_or(Expansion::Unreadable, |words| Expansion::Words([words, extra].concat())))
    }
}
