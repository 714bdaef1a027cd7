//! just's expressions, worked out as they are read. A function that is not here gives unknown text.

use super::Just;
use crate::shell::eval::resolve;
use crate::shell::limits::Walk;
use crate::shell::runners::tasks::files;
use crate::shell::runners::tasks::steps::{self, Step};
use crate::shell::{Partial, literal};
use std::mem;

#[derive(Debug)]
pub struct Parameter<'a> {
    pub name: Partial<'a>,
    pub default: Partial<'a>,
    pub is_variadic: bool,
    pub is_exported: bool,
}

fn skip_blanks(rest: &mut Partial) {
    let mut text = rest.as_str().trim_start_matches([' ', '\t', '\n', '\\']);
    while text.starts_with('#') {
        text = text[text.find('\n').unwrap_or(text.len())..].trim_ascii_start();
    }
    *rest = rest.part(text);
}

/// Takes `token` if it comes next.
pub fn take(rest: &mut Partial, token: &str) -> bool {
    skip_blanks(rest);
    rest.strip_prefix(token).map(|after| *rest = after).is_some()
}

/// Takes a name, which is empty if none comes next.
pub fn name<'a>(rest: &mut Partial<'a>) -> Partial<'a> {
    skip_blanks(rest);
    let (name, after) = rest
        .split_at(rest.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-')).count());
    *rest = after;
    name
}

/// The one or three quotes that a string starts with.
fn quotes(text: &str) -> &str {
    &text[..if matches!(text.as_bytes(), [a, b, c, ..] if a == b && b == c) { 3 } else { 1 }]
}

/// The length of the string that `text` starts with, quotes and all.
pub fn string_length(text: &str) -> usize {
    let (quotes, bytes) = (quotes(text).as_bytes(), text.as_bytes());
    let mut at = quotes.len();
    while at < bytes.len() && !(bytes[at] == quotes[0] && bytes[at..].starts_with(quotes)) {
        at += if bytes[at] == b'\\' && quotes[0] == b'"' { 2 } else { 1 };
    }
    bytes.len().min(at + quotes.len())
}

fn unescaped(text: &str) -> String {
    let plain = |part: &str| part.replace("\\\n", "").replace("\\n", "\n").replace("\\t", "\t").replace("\\\"", "\"");
    Vec::from_iter(text.split("\\\\").map(plain)).join("\\")
}

impl<'a> Just<'_, 'a, '_> {
    /// Each text that a line may be, with values in place of its `{{…}}`.
    pub fn readings(&mut self, line: Partial<'a>) -> Walk<Vec<Partial<'a>>> {
        let (outer, mut readings) = (mem::take(&mut self.choices), Vec::new());
        loop {
            let reading = self.interpolated(line)?;
            readings.extend((!readings.contains(&reading)).then_some(reading));
            if !self.choices.advance() {
                self.choices = outer;
                return Ok(readings);
            }
        }
    }

    fn interpolated(&mut self, mut rest: Partial<'a>) -> Walk<Partial<'a>> {
        let mut parts = Vec::new();
        self.spend(rest.len() / 4)?;
        while let Some((before, after)) = rest.split_around("{{") {
            rest = after;
            if let Some(after) = rest.strip_prefix("{{") {
                parts.extend([before, literal("{{")]);
                rest = after;
                continue;
            }
            let value = self.expression(&mut rest)?;
            let (unread, after) = rest.split_around("}}").unwrap_or((rest, Partial::EMPTY));
            parts.extend([before, if unread.trim().is_empty() { value } else { self.unknown(&[value, unread]) }]);
            rest = after;
        }
        parts.push(rest);
        self.joined(&parts, "")
    }

    fn joined(&mut self, parts: &[Partial<'a>], separator: &'static str) -> Walk<Partial<'a>> {
        self.spend(parts.iter().map(|part| 2 + part.len() / 4).sum())?;
        Ok(Partial::join(self.arena, parts, separator))
    }

    fn unknown(&self, sources: &[Partial<'a>]) -> Partial<'a> {
        self.shell.watchlist().made_from(sources.iter().copied())
    }

    /// The values of a setting or an attribute, which may be a list.
    pub fn values(&mut self, text: Option<Partial<'a>>) -> Walk<Vec<Partial<'a>>> {
        let Some(mut rest) = text else { return Ok(Vec::new()) };
        take(&mut rest, "[");
        self.list(&mut rest)
    }

    /// Takes expressions up to a closing bracket, and that too.
    fn list(&mut self, rest: &mut Partial<'a>) -> Walk<Vec<Partial<'a>>> {
        let mut values = Vec::new();
        while !(take(rest, ")") || take(rest, "]")) {
            let length = rest.len();
            let value = self.expression(rest)?;
            if rest.len() == length {
                break;
            }
            values.push(value);
            take(rest, ",");
        }
        Ok(values)
    }

    /// Takes a recipe's next parameter. Its default is worked out only if it `is_wanted`.
    pub fn parameter(&mut self, rest: &mut Partial<'a>, is_wanted: bool) -> Walk<Option<Parameter<'a>>> {
        let (is_variadic, is_exported) = (take(rest, "*") || take(rest, "+"), take(rest, "$"));
        let name = name(rest);
        self.spend(20)?;
        let default = if take(rest, "=") { self.only_if(is_wanted, rest, Self::value)? } else { Partial::EMPTY };
        Ok((!name.is_empty()).then_some(Parameter { name, default, is_variadic, is_exported }))
    }

    /// Takes a recipe's next dependency, with its arguments.
    pub fn dependency(&mut self, rest: &mut Partial<'a>) -> Walk<Option<(Partial<'a>, Vec<Partial<'a>>)>> {
        let (has_arguments, mut path) = (take(rest, "("), vec![name(rest)]);
        while take(rest, "::") {
            path.push(name(rest));
        }
        let args = if has_arguments { self.list(rest)? } else { Vec::new() };
        Ok(Some((self.joined(&path, "::")?, args)).filter(|(name, _)| !name.is_empty()))
    }

    pub fn variable(&mut self, name: &str) -> Walk<Partial<'a>> {
        self.spend(20 + self.file.variables.len() * 2 + self.parameters.len() * 2)?;
        let given = self.overrides.iter().chain(&self.parameters).rfind(|(other, _)| *other == name);
        let value = match (given, self.file.variables.iter().rfind(|variable| variable.name == name)) {
            _ if self.is_skipping => Partial::EMPTY,
            (Some((_, value)), _) => *value,
            (None, Some(variable)) => {
                let (mut text, parameters) = (variable.text, mem::take(&mut self.parameters));
                let value = self.expression(&mut text)?;
                self.parameters = parameters;
                if text.trim().is_empty() { value } else { self.unknown(&[value, text]) }
            }
            (None, None) => Partial::UNKNOWN,
        };
        Ok(self.shell.variables().concealed(name, value))
    }

    /// Takes what `read` takes, and works it out only if it `is_wanted`.
    fn only_if(
        &mut self,
        is_wanted: bool,
        rest: &mut Partial<'a>,
        read: fn(&mut Self, &mut Partial<'a>) -> Walk<Partial<'a>>,
    ) -> Walk<Partial<'a>> {
        let outer = self.is_skipping;
        self.is_skipping |= !is_wanted;
        let value = self.nested(|just| read(just, rest));
        self.is_skipping = outer;
        value
    }

    fn expression(&mut self, rest: &mut Partial<'a>) -> Walk<Partial<'a>> {
        let mut value = self.nested(|just| just.value(rest))?;
        while let Some(operator) = ["+", "/", "||", "&&"].into_iter().find(|operator| take(rest, operator)) {
            let other = self.nested(|just| just.value(rest))?;
            value = match operator {
                "+" => self.joined(&[value, other], "")?,
                "/" => self.joined(&[value, other], "/")?,
                _ if value.is_unknown() => self.unknown(&[value, other]),
                _ if value.is_empty() == (operator == "||") => other,
                _ => value,
            };
        }
        Ok(value)
    }

    fn value(&mut self, rest: &mut Partial<'a>) -> Walk<Partial<'a>> {
        self.spend(30)?;
        if take(rest, "(") {
            let values = self.list(rest)?;
            return self.joined(&values, " ");
        }
        let word = name(rest);
        if matches!(word.as_str(), "" | "x" | "f") && rest.starts_with(['"', '\'', '`']) {
            return self.string(word, rest);
        } else if word == "if" {
            return self.conditional(rest);
        }
        match rest.strip_prefix("(") {
            _ if word.is_empty() => Ok(word),
            Some(after) => {
                *rest = after;
                let args = self.list(rest)?;
                self.function(&word, &args)
            }
            None => self.variable(&word),
        }
    }

    fn string(&mut self, prefix: Partial, rest: &mut Partial<'a>) -> Walk<Partial<'a>> {
        let (whole, after) = rest.split_at(string_length(rest));
        *rest = after;
        self.spend(whole.len())?;
        let (quotes, inner) = (quotes(whole.as_str()), whole.slice(quotes(&whole).len()..));
        let mut text = inner.strip_suffix(quotes).unwrap_or(inner);
        if quotes.starts_with('"') && text.contains('\\') {
            text = text.rewritten(self.arena, unescaped);
        }
        match prefix.as_str() {
            _ if quotes.starts_with('`') => self.run_shell(text, &[]),
            "f" => self.interpolated(text),
            _ => Ok(text),
        }
    }

    fn conditional(&mut self, rest: &mut Partial<'a>) -> Walk<Partial<'a>> {
        let (place, left) = (rest.as_ptr().addr(), self.expression(rest)?);
        let operator = ["==", "!=", "=~", "!~"].into_iter().find(|operator| take(rest, operator));
        let right = self.expression(rest)?;
        let holds = match operator {
            _ if self.is_skipping => Some(true),
            Some(operator @ ("==" | "!=")) if left.is_known() && right.is_known() => {
                Some((left == right) == (operator == "=="))
            }
            _ => self.choices.holds(place),
        };
        let mut sides = [Partial::EMPTY; 2];
        for (side, is_then) in sides.iter_mut().zip([true, false]) {
            if is_then || take(rest, "else") {
                let is_block = take(rest, "{");
                *side = self.only_if(holds != Some(!is_then), rest, Self::expression)?;
                _ = is_block && take(rest, "}");
            }
        }
        Ok(holds.map_or_else(|| self.unknown(&sides), |holds| sides[usize::from(!holds)]))
    }

    /// Notes the command of a backtick as a step, and answers with what it prints.
    fn run_shell(&mut self, command: Partial<'a>, args: &[Partial<'a>]) -> Walk<Partial<'a>> {
        self.spend(self.steps.len() * 2)?;
        if !self.is_skipping && !self.steps.iter().any(|step| step.readings == [command] && step.args == args) {
            let (folder, args) = (self.file.folder, &*self.arena.alloc_slice_copy(args));
            self.steps.push(Step { readings: vec![command], folder, args, is_optional: true, ..Step::default() });
        }
        Ok(steps::printed_by(self.shell, command))
    }

    fn function(&mut self, name: &str, args: &[Partial<'a>]) -> Walk<Partial<'a>> {
        let arena = self.arena;
        self.spend(args.iter().map(|arg| arg.len()).sum())?;
        Ok(match (name.strip_suffix("ectory").unwrap_or(name), args) {
            ("env" | "env_var" | "env_var_or_default", [variable, default @ ..]) => {
                // An empty default only serves to ask whether the variable is set.
                let default = default.first().map(|text| if text.is_empty() { Partial::WORDS } else { *text });
                let given = steps::given(self.shell, variable).or(default);
                self.shell.variables().concealed(variable, given.unwrap_or(Partial::UNKNOWN))
            }
            ("shell", [command, args @ ..]) => self.run_shell(*command, args)?,
            ("justfile_dir", _) => self.root.folder,
            ("source_dir" | "module_dir", _) => self.file.folder,
            ("invocation_dir" | "invocation_directory_native", _) => files::current_folder(self.shell),
            ("home_dir", _) => self.shell.variables().text("HOME"),
            ("justfile", _) => self.root.path,
            ("just_executable", _) => literal("just"),
            ("require" | "which" | "clean", [text]) => *text,
            ("absolute_path" | "canonicalize", [path]) => resolve(arena, self.file.folder, *path),
            ("parent_dir", [path]) => files::parent(self.shell, *path),
            ("join", _) => self.joined(args, "/")?,
            ("quote", [text]) => steps::quoted(arena, *text),
            ("trim", [text]) => text.trim(),
            _ => self.unknown(args),
        })
    }
}
