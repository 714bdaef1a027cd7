//! The person's gh aliases: those in `config.yml`, and those that the command itself sets.

use super::table;
use crate::shell::flags::Flags;
use crate::shell::{Call, Partial, PartialBuf, limits, literal};
use crate::windows;
use yaml_rust2::parser::{Event, Parser};

/// Names and their expansions. The last of a name counts.
type Table = Vec<(String, PartialBuf)>;

#[derive(Debug)]
pub enum Expansion<'a> {
    Words(Vec<Partial<'a>>),
    Shell(Partial<'a>),
    Unreadable,
}

#[derive(Debug, Default)]
pub struct Aliases {
    /// The aliases of each configuration file read so far.
    files: Vec<(PartialBuf, Table)>,
    set_here: Table,
}

/// The pairs of the mapping under `section`, or of the whole document. `filler` stands for a value that is not known.
fn pairs(yaml: &str, section: Option<&str>, filler: &str) -> Vec<(String, String)> {
    let mut parser = Parser::new_from_str(yaml);
    let mut table = Vec::new();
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
            Event::Alias(_) => Some(filler.into()),
            _ => continue,
        };
        let Some((key, outer)) = keys.split_last_mut() else { continue };
        match (key.take(), value) {
            (None, value) => *key = value,
            (Some(name), Some(value)) if outer.iter().map(Option::as_deref).eq(section.map(Some)) => {
                table.push((canonical(&name), value))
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

fn config_path<'a>(call: &Call<'_, 'a>) -> Option<Partial<'a>> {
    let places =
        [("GH_CONFIG_DIR", ""), ("XDG_CONFIG_HOME", "/gh"), ("APPDATA", "/GitHub CLI"), ("HOME", "/.config/gh")];
    // gh looks in APPDATA only on Windows, which the form of the path gives away.
    places.iter().find_map(|(name, folder)| {
        let base = call.variable(name).filter(|path| *name != "APPDATA" || windows::is_absolute(path))?;
        Some(Partial::concat(call.arena(), &[base, literal(folder), literal("/config.yml")]))
    })
}

fn read(path: Partial, section: Option<&str>, call: &mut Call) -> Option<Table> {
    let yaml = Some(call.read(path)).filter(|text| *text != Partial::UNKNOWN)?;
    if !call.afford(yaml.len() * 3) {
        return Some(Table::new());
    }
    let reading = |filler| pairs(&yaml.filled(filler), section, filler);
    let one = reading(PartialBuf::FILLERS[0]);
    // A YAML alias, which starts with `*`, is not followed.
    let has_unknowns = !yaml.is_known() || yaml.contains('*');
    let other = if has_unknowns && call.afford(yaml.len() * 3) { reading(PartialBuf::FILLERS[1]) } else { one.clone() };
    let pair = |((name, one), (_, other)): ((String, String), (String, String))| {
        (name, PartialBuf::from_readings(yaml, [&one, &other]))
    };
    Some(one.into_iter().zip(other).map(pair).collect())
}

impl Aliases {
    /// Hears of `gh alias set` or `gh alias import`.
    pub fn learn<'a>(&mut self, command: &str, args: &[Partial<'a>], call: &mut Call<'_, 'a>) {
        let parsed = Flags { valued: "", switches: "--shell/-s" }.parse(args);
        match (command, &parsed.operands[..]) {
            ("alias set", &[name, expansion]) => {
                let expansion = if expansion == "-" { call.read(expansion) } else { expansion };
                let bang = if parsed.is_on("shell") && !expansion.starts_with('!') { "!" } else { "" };
                let text = Partial::concat(call.arena(), &[literal(bang), expansion]);
                self.set_here.push((canonical(&name), PartialBuf::from_word(text)));
            }
            ("alias import", paths) => self
                .set_here
                .extend(read(paths.first().copied().unwrap_or(literal("-")), None, call).unwrap_or_default()),
            _ => {}
        }
    }

    fn find<'a>(&mut self, name: &str, call: &mut Call<'_, 'a>) -> Option<Partial<'a>> {
        let path = config_path(call).unwrap_or_default();
        let at = self.files.iter().position(|(known, _)| known.as_word() == path).unwrap_or(self.files.len());
        if at == self.files.len() {
            let configured = if path.is_empty() { None } else { read(path, Some("aliases"), call) };
            // With no configuration file, gh has one alias of its own.
            let defaults = || vec![("co".into(), PartialBuf::literal("pr checkout"))];
            self.files.push((PartialBuf::from_word(path), configured.unwrap_or_else(defaults)));
        }
        let configured = &self.files[at].1;
        call.afford(at + configured.len() + self.set_here.len()).then_some(())?;
        let (_, text) = configured.iter().chain(&self.set_here).rfind(|(known, _)| known == name)?;
        call.afford(text.len() / 16).then(|| Partial::concat(call.arena(), &[text.as_word()]))
    }

    /// What `gh name args…` stands for, if `name` is an alias.
    pub fn expand<'a>(
        &mut self,
        name: Partial,
        args: &[Partial<'a>],
        call: &mut Call<'_, 'a>,
    ) -> Option<Expansion<'a>> {
        let mut text = self.find(&canonical(name.known()?), call)?;
        if let Some(shell) = text.strip_prefix("!") {
            return Some(Expansion::Shell(shell));
        }
        // As in gh: `$1` is replaced as text, and arguments are appended only once no `$` is left.
        let mut extra = Vec::new();
        for (index, &arg) in args.iter().enumerate() {
            let mark = format!("${}", index + 1);
            if !text.contains('$') {
                extra.push(arg);
            } else if call.afford(text.len() + text.matches(&mark).count().saturating_mul(arg.len())) {
                text = text.replace(call.arena(), &mark, arg);
            }
        }
        let words = text.shell_words(call.arena()).filter(|_| call.afford(text.len()));
        Some(words.map_or(Expansion::Unreadable, |words| Expansion::Words([words, extra].concat())))
    }
}
