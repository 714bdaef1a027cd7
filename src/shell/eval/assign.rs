//! Assignments, and the builtins whose arguments are assignments: `export`, `local` and their kin.

use super::flow::Flow;
use super::shell::Shell;
use super::variables::{INHERITED, Value, weight};
use super::{arithmetic, files};
use crate::shell::hole;
use crate::shell::limits::Walk;
use crate::shell::syntax::tree::{Part, Word, bare, is_assignment, name_length};

/// The variable that an assignment sets.
pub fn assigned_name<'a>(word: Word<'a>) -> &'a str {
    if let [Part::Bare(first), ..] = word { &first[..name_length(first)] } else { "_" }
}

/// Whether programs run a variable of this name as a command.
fn names_a_command(name: &str) -> bool {
    ["PAGER", "BROWSER", "EDITOR", "VISUAL", "_COMMAND"].iter().any(|end| name.ends_with(end))
}

impl<'a> Shell<'a, '_> {
    pub fn assign(&mut self, word: Word<'a>, exports: bool) -> Walk {
        let name = assigned_name(word);
        let values = self.each_choice(&mut |shell| shell.assigned(name, word))?;
        self.budget.spend(values.iter().map(|value| weight(value)).sum())?;
        self.variables.set_any(name, values);
        if exports {
            self.variables.export(name, Some(true));
        }
        if exports && names_a_command(name) && self.is_tainted {
            self.guess(&mut |shell| shell.child_shell(shell.variables.text(name), "sh", &[hole::ONE]))?;
        }
        Ok(())
    }

    fn assigned(&mut self, name: &'a str, word: Word<'a>) -> Walk<Value<'a>> {
        // A variable that the command never set is taken to be empty, as in `args+=(-q)`.
        let earlier = |shell: &mut Self| shell.chosen(name).map(|value| if value == INHERITED { &[] } else { value });
        if let [Part::Bare(target), Part::Array(elements)] = word {
            let kept = if target.ends_with("+=") { earlier(self)? } else { &[] };
            let keyless = |element: &'a str| {
                element.strip_prefix('[').and_then(|rest| rest.split_once("]=")).map_or(element, |(_, value)| value)
            };
            let added: Vec<_> = self.fields(elements)?.into_iter().map(keyless).collect();
            return Ok(self.arena.alloc_slice_copy(&[kept, &added].concat()));
        }
        let (target, mut text) = self.text(word)?.split_once('=').unwrap_or_default();
        if matches!(word, [Part::Bare(first), ..] if first.starts_with(&[target, "=~/"].concat())) {
            text = self.arena.alloc_str(&[self.variables.text("HOME"), &text[1..]].concat());
        }
        if target == name {
            // On an array, this sets the first element alone.
            let is_array = self.variables.get(name).iter().any(|value| value.len() > 1);
            let others = if is_array { earlier(self)?.get(1..).unwrap_or_default() } else { &[] };
            return Ok(self.arena.alloc_slice_copy(&[&[text], others].concat()));
        }
        let mut elements = earlier(self)?.to_vec();
        let index = target[name.len()..].trim_end_matches('+').trim_matches(['[', ']']);
        arithmetic::evaluate(self, index)?;
        if !index.is_empty() && index.parse::<usize>().ok().is_none_or(|index| index > elements.len()) {
            // Which element is set is not known, so no element is.
            return Ok(self.variables.unknown(elements.iter().copied().chain([text])));
        }
        match elements.get_mut(if index.is_empty() { 0 } else { index.parse().unwrap_or(usize::MAX) }) {
            Some(element) if target.ends_with('+') => {
                self.budget.copy(element.len())?;
                *element = self.arena.alloc_str(&[element, text].concat());
            }
            Some(element) => *element = text,
            None => elements.push(text),
        }
        Ok(self.arena.alloc_slice_copy(&elements))
    }

    /// `export`, `local` and their kin.
    pub fn declare(&mut self, name: &str, words: &'a [Word<'a>]) -> Walk {
        // Outside a function bash refuses `local`, and zsh takes it.
        if name == "local" && !self.context.is_in_function {
            return self.maybe(&mut |shell| shell.declare("declare", words));
        }
        let has = |letter| {
            words
                .iter()
                .take(4)
                .filter_map(|word| bare(word))
                .any(|word| word.starts_with('-') && word.contains(letter))
        };
        let is_export = name == "export";
        let exports = if is_export && has('n') { Some(false) } else { (is_export || has('x')).then_some(true) };
        let is_local = !matches!(name, "export" | "readonly") && self.context.is_in_function && !has('g');
        let mut declared = Vec::new();
        for word in words {
            if is_assignment(word) {
                self.localize(assigned_name(word), is_local);
                self.assign(word, exports == Some(true))?;
                declared.push(assigned_name(word));
                continue;
            }
            for text in self
                .loosely(&mut |shell| shell.fields(&[word]))?
                .into_iter()
                .filter(|text| !text.starts_with(['-', '+']))
            {
                let (variable, value) = text.split_once('=').map_or((text, None), |(name, value)| (name, Some(value)));
                self.localize(variable, is_local);
                match value {
                    Some(value) => self.variables.set(variable, &[value]),
                    None if !hole::is_known(variable) => self.variables.doubt_all(),
                    None if is_local => self.variables.set(variable, &[]),
                    None => {}
                }
                declared.push(variable);
            }
        }
        for &variable in &declared {
            if exports.is_some() {
                self.variables.export(variable, exports);
            }
            if has('n') && !is_export {
                // Setting either name of a reference sets the other.
                let target = self.variables.text(variable);
                self.variables.set_all(variable, self.variables.get(target));
                [variable, target].into_iter().for_each(|name| self.variables.unsettle(name, &[INHERITED]));
            } else if has('i') || has('l') || has('u') {
                self.variables.unsettle(variable, &[&[hole::ONE]]);
            } else if name == "readonly" || has('r') {
                self.variables.unsettle(variable, self.variables.get(variable));
            }
        }
        if has('p') && !declared.is_empty() {
            let values: Vec<_> = declared.iter().map(|name| self.readable(name, self.variables.text(name))).collect();
            self.print(&[files::Piece::Text(self.watchlist.made_from(values))])?;
        } else if declared.is_empty() && name != "local" && !has('f') && !has('F') {
            self.print(files::ENVIRONMENT)?;
        }
        self.flow = Flow::either(self.flow.all());
        Ok(())
    }

    /// Has the running function put a variable back as it is now, when it returns.
    fn localize(&mut self, name: &'a str, is_local: bool) {
        if is_local {
            self.locals.extend(self.variables.saved(name));
            self.variables.settle(name);
        }
    }
}
