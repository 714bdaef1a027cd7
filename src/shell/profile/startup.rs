//! Reads a shell's start-up files for what they may define, and for the other files that they may source.
//!
//! Nothing is run and no condition is tested, so every branch counts. What only running them would show, such as the
//! output of `eval "$(tool init)"`, is left to the snapshot.

use super::patterns::{Patterns, Sourced, variable};
use super::{Kind, Profile, normalized};
use crate::shell::Watchlist;
use crate::shell::limits::Budget;
use crate::shell::syntax::parse_as;
use crate::shell::syntax::tree::{Node, Part, Simple, Word, is_assignment, name_length};
use bumpalo::Bump;

/// The most `source` commands that are kept.
const MAX_SOURCES: usize = 256;
/// What matters of all that oh-my-zsh loads, by a function that is beyond this reader. `%` is its folder.
const OH_MY_ZSH: [&str; 4] = [
    "%/lib/git.zsh",
    "%/plugins/${plugins}/${plugins}.plugin.zsh",
    "${ZSH_CUSTOM}/plugins/${plugins}/${plugins}.plugin.zsh",
    "${ZSH_CUSTOM}/*.zsh",
];

#[derive(Debug, Default)]
pub struct Startup {
    variables: Patterns,
    sources: Vec<Sourced>,
    /// It is shared by all the files.
    budget: Budget,
    loops: usize,
    /// The folder of the plugins that come with oh-my-zsh.
    stock_plugins: Option<String>,
}

/// The reading of one file.
struct Reading<'r> {
    startup: &'r mut Startup,
    profile: &'r mut Profile,
    path: &'r str,
    /// The variables of the loops around this point, each with a name that no other loop has.
    scopes: Vec<(String, String)>,
}

impl Startup {
    pub fn new(environment: &[(String, String)]) -> Self {
        let mut startup = Self::default();
        environment.iter().for_each(|(name, value)| startup.variables.assign(name, value));
        startup
    }

    /// Every path that the files read so far may source, but for some that were given before. One may have a `*` in it.
    pub fn sourced(&mut self) -> Vec<String> {
        self.sources.iter_mut().flat_map(|sourced| self.variables.new_paths(sourced)).collect()
    }

    pub fn read(&mut self, path: &str, text: &str, profile: &mut Profile, watchlist: &dyn Watchlist) {
        if let Some(folder) = path.strip_suffix("/oh-my-zsh.sh") {
            self.stock_plugins = Some([folder, "/plugins/"].concat());
            self.variables.assign("ZSH_CUSTOM", &[folder, "/custom"].concat());
            return self.sources.extend(OH_MY_ZSH.map(|pattern| pattern.replace('%', folder).into()));
        }
        // Most of those are for other tools, and parsing them would be most of the work.
        let is_stock = self.stock_plugins.as_ref().is_some_and(|folder| path.starts_with(folder));
        if is_stock
            && !watchlist.has_hint(text)
            && !watchlist.main_programs().iter().any(|name| path.contains(&["/", name].concat()))
        {
            return;
        }
        Reading { startup: self, profile, path, scopes: Vec::new() }.text(&normalized(text), 0);
    }
}

impl Reading<'_> {
    fn text(&mut self, text: &str, depth: usize) {
        let arena = Bump::new();
        let Ok(parsed) = parse_as(self.profile.dialect, &arena, text, 0, &mut self.startup.budget) else { return };
        parsed.functions.iter().for_each(|(name, body)| self.profile.define(Kind::Function, name, body));
        self.node(&parsed.tree, depth);
    }

    /// `depth` counts the conditions and loops around it.
    fn node(&mut self, node: &Node, depth: usize) {
        match *node {
            Node::Simple(simple) => self.command(simple, depth),
            Node::Sequence(nodes) | Node::Broken { commands: nodes, .. } => {
                nodes.iter().for_each(|node| self.node(node, depth))
            }
            Node::Redirected { body, .. } => self.node(body, depth),
            Node::Chain { first, links } => {
                self.node(first, depth);
                links.iter().for_each(|(_, node)| self.node(node, depth + 1));
            }
            Node::If { condition, then, otherwise } => {
                [condition, then, otherwise].into_iter().for_each(|node| self.node(node, depth + 1))
            }
            Node::Case { arms, .. } => arms.iter().for_each(|arm| self.node(&arm.body, depth + 1)),
            Node::While { body, .. } | Node::Not(body) => self.node(body, depth + 1),
            Node::For { name, items, body, .. } => {
                self.startup.loops += 1;
                let unique = [name, " ", &self.startup.loops.to_string()].concat();
                self.assign(&unique, items.unwrap_or_default());
                self.scopes.push((name.into(), unique));
                self.node(body, depth + 1);
                self.scopes.pop();
            }
            _ => {}
        }
    }

    fn assign(&mut self, name: &str, values: &[Word]) {
        for value in values {
            let pattern = self.pattern(value);
            self.startup.variables.assign(name, &pattern);
        }
    }

    fn command(&mut self, simple: &Simple, depth: usize) {
        let words = simple.split().1;
        let words = &words[usize::from(matches!(words, [[Part::Bare("builtin")], ..]))..];
        let name = words.first().map(|word| self.pattern(word)).unwrap_or_default();
        // A helper such as `source_if_there FILE`.
        let sources = |body: &str| body.len() < 512 && (body.contains("source ") || body.contains(" . "));
        let name = if self.profile.named(&name).any(|helper| sources(&helper.text)) { "source" } else { &name };
        match name {
            "" | ":" | "export" | "typeset" | "declare" | "local" | "readonly" => {
                simple.words.iter().for_each(|word| self.assignment(word))
            }
            "alias" | "source" | "." | "setopt" | "unsetopt" | "set" | "emulate" => {
                let args = Vec::from_iter(words[1..].iter().map(|word| self.pattern(word)));
                self.builtin(name, &args, depth);
            }
            _ => {}
        }
    }

    fn assignment(&mut self, word: Word) {
        match word {
            [Part::Bare(target), Part::Array(elements)] => self.assign(&target[..name_length(target)], elements),
            _ if is_assignment(word) => {
                if let Some((target, value)) = self.pattern(word).split_once('=') {
                    let home = value.strip_prefix('~').map(|rest| variable("HOME") + rest);
                    self.startup.variables.assign(target, home.as_deref().unwrap_or(value));
                }
            }
            // `: ${name:=value}` assigns as it is expanded.
            _ => drop(self.pattern(word)),
        }
    }

    fn builtin(&mut self, name: &str, args: &[String], depth: usize) {
        match (name, args) {
            ("alias", _) if !args.iter().any(|arg| arg == "-s") => {
                for (name, text) in args.iter().filter_map(|arg| arg.split_once('=')) {
                    self.profile.define(Kind::Alias, name, text);
                }
            }
            ("source" | ".", [path, ..]) if self.startup.sources.len() < MAX_SOURCES => {
                self.startup.sources.push(path.clone().into())
            }
            ("setopt" | "unsetopt", _) => {
                args.iter().for_each(|option| self.profile.choose(option, name == "setopt", depth == 0))
            }
            ("set", [flag, option]) if flag.ends_with('o') => self.profile.choose(option, flag == "-o", depth == 0),
            ("emulate", [.., flag, text]) if flag == "-c" && depth < 8 => self.text(text, depth + 1),
            ("emulate", [mode]) if mode != "zsh" => {
                ["shwordsplit", "ksharrays"].iter().for_each(|option| self.profile.choose(option, true, false))
            }
            _ => {}
        }
    }

    /// A word as a pattern. What cannot be told is a variable that has no value.
    fn pattern(&mut self, word: Word) -> String {
        let folder = self.path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let mut pattern = String::new();
        for part in word {
            match *part {
                Part::Bare(text) if pattern.is_empty() && text.starts_with("~/") => {
                    pattern = variable("HOME") + &text[1..]
                }
                Part::Bare(text) | Part::Quoted(text) => pattern.push_str(text),
                // These are the usual ways for a file to name its own folder.
                Part::Parameter { parameter, .. } if matches!(parameter.name, "" | "0" | "BASH_SOURCE") => {
                    pattern.push_str(folder)
                }
                Part::Output { body: Node::Simple(Simple { words: [[Part::Bare("dirname")], ..], .. }), .. } => {
                    pattern.push_str(folder)
                }
                Part::Parameter { parameter, .. } => {
                    let scoped = self.scopes.iter().rfind(|(name, _)| name == parameter.name);
                    pattern += &variable(scoped.map_or(parameter.name, |(_, unique)| unique));
                    if parameter.operator.ends_with(['-', '=']) {
                        self.assign(parameter.name, &[parameter.operand]);
                    }
                }
                _ => pattern += &variable("_"),
            }
        }
        pattern
    }
}
