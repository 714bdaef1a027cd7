//! A justfile's items: settings, variables, aliases, imports, modules and recipes. Their expressions are kept as text.

use super::Just;
use super::expressions::{name, string_length, take};
use crate::shell::eval::resolve;
use crate::shell::limits::Walk;
use crate::shell::runners::tasks::files::{self, Search, TaskFile};
use crate::shell::{Partial, literal};

#[derive(Debug, Default)]
pub struct Justfile<'a> {
    pub folder: Partial<'a>,
    pub settings: Vec<(Partial<'a>, Partial<'a>)>,
    pub variables: Vec<Variable<'a>>,
    pub aliases: Vec<(Partial<'a>, Partial<'a>)>,
    /// Each module's name, and the paths that its file may have.
    pub modules: Vec<(Partial<'a>, Vec<Partial<'a>>)>,
    pub recipes: Vec<Recipe<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Variable<'a> {
    pub name: Partial<'a>,
    pub text: Partial<'a>,
    pub is_exported: bool,
}

#[derive(Debug)]
pub struct Recipe<'a> {
    pub name: Partial<'a>,
    /// Its parameters, a colon, and its dependencies.
    pub signature: Partial<'a>,
    attributes: Vec<Partial<'a>>,
    body: Partial<'a>,
}

impl<'a> Justfile<'a> {
    pub fn setting(&self, name: &str) -> Option<Partial<'a>> {
        self.settings.iter().rfind(|(other, _)| *other == name).map(|(_, value)| *value)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.setting(name).is_some_and(|value| !value.starts_with("false"))
    }
}

impl<'a> Recipe<'a> {
    /// The arguments of an attribute, which may have none.
    pub fn attribute(&self, wanted: &str) -> Option<Partial<'a>> {
        let starts = self
            .attributes
            .iter()
            .flat_map(|line| line.as_str().match_indices(['[', ',']).map(|(at, _)| line.slice(at + 1..)));
        let mut rest = starts.filter_map(|mut rest| (name(&mut rest) == wanted).then_some(rest)).next()?;
        Some(if take(&mut rest, "(") || take(&mut rest, ":") { rest } else { Partial::EMPTY })
    }

    /// The lines of its body, without the indent of the first.
    pub fn lines(&self) -> Vec<Partial<'a>> {
        let lines: Vec<_> = self.body.lines().skip_while(|line| line.trim().is_empty()).collect();
        let indent = lines.first().map_or("", |first| &first.as_str()[..first.len() - first.trim_ascii_start().len()]);
        lines.iter().map(|line| line.strip_prefix(indent).unwrap_or(*line)).collect()
    }
}

/// Takes an item's text, which goes on for as long as a string or a bracket is open, without its last comment.
fn item<'a>(rest: &mut Partial<'a>) -> Partial<'a> {
    let (bytes, mut at, mut depth, mut comment) = (rest.as_bytes(), 0, 0, None);
    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'\n' || depth > 0) {
        at += match byte {
            b'"' | b'\'' | b'`' => string_length(&rest[at..]),
            b'#' => {
                comment = (depth <= 0).then_some(at);
                memchr::memchr(b'\n', &bytes[at..]).unwrap_or(bytes.len() - at)
            }
            b'\\' if bytes.get(at + 1) == Some(&b'\n') => 2,
            _ => {
                depth += i32::from(matches!(byte, b'(' | b'[' | b'{')) - i32::from(matches!(byte, b')' | b']' | b'}'));
                1
            }
        };
    }
    let text = rest.slice(..comment.unwrap_or(at));
    *rest = rest.slice(rest.len().min(at + 1)..);
    text
}

/// Takes the lines that are indented or empty.
fn indented<'a>(rest: &mut Partial<'a>) -> Partial<'a> {
    let bytes = rest.as_bytes();
    let mut starts = [0].into_iter().chain(memchr::memchr_iter(b'\n', bytes).map(|at| at + 1));
    let end = starts.find(|&at| !matches!(bytes.get(at), Some(b' ' | b'\t' | b'\n'))).unwrap_or(bytes.len());
    let (body, after) = rest.split_at(end);
    *rest = after;
    body
}

impl<'a> Just<'_, 'a, '_> {
    pub fn parse(&mut self, source: TaskFile<'a>, file: &mut Justfile<'a>) -> Walk {
        self.texts.push(source.text);
        self.spend(source.text.len() / 8)?;
        let (arena, mut rest, mut attributes, mut imports) = (self.arena, source.text, Vec::new(), Vec::new());
        while !rest.is_empty() {
            let whole = item(&mut rest);
            self.spend(40 + whole.len() / 2)?;
            if whole.starts_with('[') {
                attributes.extend((attributes.len() < 16 && whole.len() < 512).then_some(whole));
                continue;
            }
            let mut text = whole.strip_prefix("@").unwrap_or(whole);
            let first = name(&mut text);
            if first.is_empty() {
                continue;
            }
            let (attributes, mut after) = (std::mem::take(&mut attributes), text);
            let is_optional = take(&mut after, "?");
            let second = name(&mut after);
            let is_assigned = take(&mut after, ":=");
            let is_bare = after.trim().is_empty() || after.trim().starts_with(['"', '\'']) || is_optional;
            match (first.as_str(), is_assigned) {
                (_, true) if second.is_empty() => {
                    let is_exported = attributes.iter().any(|line| line.contains("export"));
                    file.variables.push(Variable { name: first, text: after, is_exported })
                }
                ("export" | "eager", true) => {
                    file.variables.push(Variable { name: second, text: after, is_exported: first == "export" })
                }
                ("alias", true) => file.aliases.push((second, after.trim())),
                ("set", _) if is_assigned || is_bare => file.settings.push((second, after.trim())),
                ("import", false) if is_bare => imports.extend(self.values(Some(after))?),
                ("mod", false) if is_bare => {
                    let given = self.values(Some(after))?.first().copied();
                    let ends = [
                        if given.is_some() { "" } else { ".just" },
                        "/mod.just",
                        "/justfile",
                        "/Justfile",
                        "/.justfile",
                    ];
                    let path = |end| {
                        resolve(arena, source.folder, Partial::concat(arena, &[given.unwrap_or(second), literal(end)]))
                    };
                    file.modules.push((second, ends.into_iter().map(path).collect()));
                }
                ("unexport", false) if is_bare => {}
                _ => file.recipes.push(Recipe { name: first, signature: text, attributes, body: indented(&mut rest) }),
            }
        }
        // What a file defines stands above what it imports.
        for path in imports {
            let home = self.shell.variables().text("HOME");
            let path = path.strip_prefix("~").map_or(path, |rest| Partial::concat(arena, &[home, rest]));
            self.spend(self.texts.len())?;
            if let Search::Found(imported) = files::within(self.shell, source.folder, &[path])?
                && self.texts.iter().filter(|text| **text == imported.text).count() < 2
            {
                let (recipes, variables) = (file.recipes.len(), std::mem::take(&mut file.variables));
                self.nested(|just| just.parse(imported, file))?;
                file.variables.extend(variables);
                self.spend(recipes * (file.recipes.len() - recipes))?;
                for recipe in file.recipes.split_off(recipes) {
                    let is_replaced =
                        file.recipes[..recipes].iter().any(|own| own.name == recipe.name && own.attributes.is_empty());
                    file.recipes.extend((!is_replaced).then_some(recipe));
                }
            }
        }
        Ok(())
    }
}
