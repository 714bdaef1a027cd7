//! Works out what a name holds, and what a call gives back.

use super::code::Code;
use super::outline::{Assignment, Change, Invocation, Span};
use super::paths;
use super::tokens::Token::{Mark, Name, Text};
use super::tokens::{Language, TEMPLATE};
use super::value::Value;
use crate::shell::{Partial, literal};

impl<'a> Code<'a> {
    /// The name at `at`, on a `receiver` or on nothing, with its arguments if it is called. Also the place after it.
    pub(super) fn named(&mut self, receiver: Value<'a>, name: &'a str, at: usize, end: usize) -> (Value<'a>, usize) {
        if let Some(path) = self.own_path(name, at) {
            return (path, at + 1);
        }
        let arguments = match self.outline.token(at + 1) {
            Mark(b'(') if at + 1 < end => self.outline.inside(at + 1),
            Text(_) | Mark(TEMPLATE) if at + 1 < end && self.outline.language == Language::JavaScript => {
                at + 1..self.outline.after(at + 1)
            }
            _ => {
                let value = match receiver {
                    Value::Nothing => self.variable(name, at, self.outline.function_at(at)),
                    Value::Record(_) if name != "to_json" => self.item(receiver, Partial::clean(self.arena, name)),
                    // An attribute, or a constant of another module.
                    Value::Opaque([outer]) if outer.argument.is_none() && !matches!(outer.name, "args" | "options") => {
                        Some(self.variable(name, usize::MAX, None))
                            .filter(|found| found.links().len() != 1)
                            .unwrap_or_else(|| self.linked(receiver, name, None))
                    }
                    _ => self.applied(receiver, name, Value::List(&[])),
                };
                return (value, at + 1);
            }
        };
        let is_own = matches!(receiver, Value::Nothing)
            || matches!(receiver.links(), [one] if matches!(one.name, "self" | "this"));
        let call = Invocation { path: [name, if receiver == Value::Nothing { "" } else { "self" }, ""], at, arguments };
        let returned = self.callee(&call).filter(|_| is_own).and_then(|function| self.returned(function, &call));
        let value = returned.unwrap_or_else(|| {
            // Of a call that is not known, only the first arguments tell anything.
            let items = self.outline.items(call.arguments.clone());
            let is_short = |item: &&Span| item.len() < 200;
            let count = if paths::joins(name) { items.len() } else { 2 };
            let first = items
                .iter()
                .take(count)
                .take_while(is_short)
                .last()
                .map_or(0..0, |last| call.arguments.start..last.end);
            let arguments = Value::List(self.entries(first, false));
            self.applied(receiver, name, arguments)
        });
        (value, self.outline.after(at + 1))
    }

    pub(super) fn item(&mut self, value: Value<'a>, key: Partial<'a>) -> Value<'a> {
        match (value, key.known()) {
            (Value::Record(_), Some(key)) if value.get(key).is_some() || !value.is_incomplete() => {
                value.get(key).unwrap_or(Value::Nothing)
            }
            (Value::List(_), Some(key)) if !value.is_incomplete() => {
                key.parse().ok().and_then(|place| value.positional().nth(place)).unwrap_or(Value::UNKNOWN)
            }
            _ => self.linked(value, key.as_str(), None),
        }
    }

    fn each(&mut self, value: Value<'a>) -> Value<'a> {
        match value {
            Value::List(items) => items.get(self.pick(items.len())).map_or(Value::UNKNOWN, |(_, item)| *item),
            Value::Opaque(_) => value,
            _ => Value::UNKNOWN,
        }
    }

    /// What a function of a library gives back.
    fn applied(&mut self, receiver: Value<'a>, name: &'a str, arguments: Value<'a>) -> Value<'a> {
        if let Some(path) = self.path_function(receiver, name, arguments) {
            return path;
        }
        let (first, second) = (arguments.entries().first().map(|(_, first)| *first), arguments.positional().nth(1));
        match (name, receiver, first, second) {
            ("getenv" | "get" | "fetch", _, Some(Value::Text(key)), Some(default))
                if name == "getenv" || receiver.is_from_environment() =>
            {
                let unknown = self.linked(receiver, name, Some(key));
                self.either(unknown, default)
            }
            ("split", Value::Text(text), ..) | ("split", Value::Opaque(_), Some(Value::Text(text)), _)
                if text.trim().len() > 1 =>
            {
                let words = text.shell_words(self.arena).unwrap_or(vec![Partial::WORDS]);
                Value::List(self.arena.alloc_slice_fill_iter(words.into_iter().map(|word| ("", Value::Text(word)))))
            }
            ("join", _, Some(Value::Text(blank)), None) if blank == " " => Value::Text(self.text(receiver)),
            ("join", Value::Text(blank), Some(list), _) if blank == " " => Value::Text(self.text(list)),
            ("quote" | "shellescape", _, Some(value), _)
            | ("join", Value::Opaque(_), Some(value @ Value::List(_)), _) => {
                let arena = self.arena;
                let quoted = |word: Partial<'a>| match word
                    .contains([' ', '\n', '\'', '"', '$', '(', ';', '&', '|', '#', '`'])
                {
                    true => Partial::concat(
                        arena,
                        &[literal("'"), word.replace(arena, "'", literal("'\\''")), literal("'")],
                    ),
                    false => word,
                };
                let words = self.words_of(Value::List(arena.alloc([("", value)])));
                Value::Text(self.joined(&Vec::from_iter(words.into_iter().map(quoted)), " "))
            }
            ("urljoin", _, Some(base), Some(path)) | ("URL", _, Some(path), Some(base)) => self.plus(base, path),
            ("concat", Value::List(_), Some(more), _) => self.plus(receiver, more),
            ("find", Value::List(_), ..) => self.each(receiver),
            ("get", Value::Record(_), Some(Value::Text(key)), _) => self.item(receiver, key),
            ("dict", ..) if arguments.positional().next().is_none() => Value::Record(arguments.entries()),
            (
                "encode" | "strip" | "rstrip" | "lstrip" | "trim" | "format" | "toString" | "to_s" | "to_json"
                | "freeze" | "href" | "items" | "filter" | "flat" | "copy" | "upper" | "toUpperCase" | "request_uri",
                Value::Text(_) | Value::List(_) | Value::Record(_),
                ..,
            ) => receiver,
            (
                "str" | "String" | "int" | "Number" | "list" | "tuple" | "which" | "dumps" | "stringify" | "URL"
                | "URI" | "gql" | "dedent" | "entries" | "encodeURIComponent" | "bytes",
                _,
                Some(value),
                _,
            ) => value,
            ("parse", Value::Opaque([library]), Some(value), _) if library.name == "URI" => value,
            _ => {
                // A client is made with the address that its requests start with.
                let base =
                    |options: Value<'a>| ["baseURL", "base_url", "prefixUrl"].iter().find_map(|key| options.get(key));
                let argument = base(arguments).or(first.and_then(base)).or(first).map(|first| self.text(first));
                self.linked(receiver, name, argument)
            }
        }
    }

    /// What a function of the code's own gives back, if anything is known of that.
    fn returned(&mut self, function: usize, call: &Invocation) -> Option<Value<'a>> {
        let body = self.outline.functions[function].body.clone();
        if self.callers.iter().any(|(running, _)| *running == function) || body.len() > 120 || !self.afford(body.len())
        {
            return None;
        }
        let mut returns =
            Vec::from_iter(body.clone().filter(|at| self.outline.tokens[*at] == Name("return")).map(|at| at + 1));
        returns.extend((self.outline.before(body.start) == Mark(super::tokens::ARROW)).then_some(body.start));
        let start = *returns.get(self.pick(returns.len()))?;
        self.callers.push((function, call.arguments.clone()));
        let value = self.value(self.outline.expression(start, false));
        self.callers.pop();
        Some(value).filter(|value| !matches!(value, Value::Nothing | Value::Opaque([])))
    }

    /// The value of a parameter, if the function has one of this name.
    fn parameter(&mut self, function: usize, name: &'a str) -> Option<Value<'a>> {
        let outline = &self.outline;
        let mut parameters = outline.items(outline.functions[function].parameters.clone());
        parameters.retain(|one| !matches!(outline.token(one.start), Name("self" | "cls")));
        let is_it = |one: &Span| {
            outline
                .top(one.clone())
                .map(|at| outline.tokens[at])
                .find(|token| !matches!(token, Mark(b'*') | Name("private" | "readonly")))
                == Some(Name(name))
        };
        let member = |one: &Span| outline.items(outline.inside(one.start)).into_iter().find(is_it);
        let found = |(place, one): (usize, &Span)| match outline.token(one.start) {
            Mark(b'{') => Some((place, member(one)?, true)),
            _ => is_it(one).then(|| (place, one.clone(), false)),
        };
        let (place, own, is_member) = parameters.iter().enumerate().find_map(found)?;
        let Some(caller) = self.callers.iter().rfind(|(known, _)| *known == function) else {
            self.wanted.get_or_insert(function);
            return Some(self.linked(Value::UNKNOWN, name, None));
        };
        let has_star = outline.token(own.start) == Mark(b'*');
        // `{ a, ...rest }` is taken for the whole record.
        let (is_rest, is_member) = (has_star && !is_member, is_member && !has_star);
        let is_after_rest = parameters[..place].iter().any(|one| outline.token(one.start) == Mark(b'*'));
        let marks = if outline.language == Language::Ruby { &b"=:"[..] } else { b"=" };
        let default =
            outline.top(own.clone()).find(|at| matches!(outline.tokens[*at], Mark(mark) if marks.contains(&mark)));
        let mut given = Vec::new();
        for item in outline.items(caller.1.clone()) {
            // Arguments that are of no use are not worked out, so that their own callers are not looked for.
            let (key, rest) = self.keyed(item);
            let is_needed = is_rest || key == name || key == Value::SPREAD || (key.is_empty() && given.len() == place);
            let value = if is_needed { self.value(rest) } else { Value::UNKNOWN };
            if key == Value::SPREAD { self.spread(&mut given, value) } else { given.push((key, value)) }
        }
        let is_declared = |key: &str| parameters.iter().any(|one| self.outline.token(one.start) == Name(key));
        if is_rest {
            let mut skipped = 0..if is_after_rest { usize::MAX } else { place };
            given.retain(|(key, _)| if key.is_empty() { skipped.next().is_none() } else { !is_declared(key) });
            let is_record = !given.is_empty() && given.iter().all(|(key, _)| !key.is_empty() && *key != Value::SPREAD);
            let given = self.arena.alloc_slice_copy(&given);
            return Some(if is_record { Value::Record(given) } else { Value::List(given) });
        }
        let given = Value::List(self.arena.alloc_slice_copy(&given));
        let mut value = given.get(name).or(given.positional().nth(place).filter(|_| !is_after_rest));
        if is_member {
            value = value.map(|record| self.item(record, Partial::clean(self.arena, name)));
        }
        Some(match (value.filter(|value| *value != Value::Nothing), default) {
            (Some(value), _) => value,
            (None, _) if given.is_incomplete() => Value::UNKNOWN,
            (None, Some(mark)) if mark + 1 < own.end => self.value(mark + 1..own.end),
            _ => Value::Nothing,
        })
    }

    /// The assignments of one scope that may have run before `at`, the latest first.
    fn assignments(&mut self, name: &str, at: usize, scope: Option<usize>, is_own_scope: bool) -> Vec<Assignment<'a>> {
        let outline = &self.outline;
        let all = outline.names.get(name).map_or(&[][..], |uses| &uses.assignments);
        let is_near = |one: &&Assignment| outline.file_of(one.value.start) == outline.file_of(at);
        let is_earlier =
            |one: &&Assignment| one.value.end <= at || !(is_own_scope && is_near(one) || one.value.contains(&at));
        let scoped = all.iter().rev().filter(|one| one.scope == scope).filter(is_earlier);
        let has_near = scoped.clone().any(|one| is_near(&one));
        let found = scoped.filter(|one| !has_near || is_near(one)).cloned().collect();
        self.afford(all.len() * 2);
        found
    }

    /// What the name at `at` holds, looking outward from a function.
    fn variable(&mut self, name: &'a str, at: usize, own_scope: Option<usize>) -> Value<'a> {
        let mut scope = own_scope;
        loop {
            let mut all = self.assignments(name, at, scope, scope == own_scope);
            let sets = |one: &Assignment| matches!(one.change, Change::Set | Change::Each | Change::Part);
            let last = all.iter().position(|one| sets(one) && at < one.block_end);
            all.truncate(last.map_or(all.len(), |last| last + 1));
            let parameter = scope.filter(|_| last.is_none()).and_then(|function| self.parameter(function, name));
            let starts = Vec::from_iter((0..all.len()).rev().filter(|one| sets(&all[*one])));
            if !starts.is_empty() || parameter.is_some() {
                let (value, later) = match starts.get(self.pick(starts.len() + usize::from(parameter.is_some()))) {
                    Some(&start) => (self.assigned(name, &all[start]), &all[..start]),
                    None => (parameter.unwrap_or(Value::UNKNOWN), &all[..]),
                };
                let value = self.changed(value, &Vec::from_iter(later.iter().rev().filter(|one| !sets(one))), at);
                // A variable's name may be all that tells what it holds.
                return if value == Value::UNKNOWN { self.linked(value, name, None) } else { value };
            }
            match scope {
                Some(function) => scope = self.outline.functions[function].outer,
                None => return self.linked(Value::UNKNOWN, name, None),
            }
        }
    }

    fn assigned(&mut self, name: &'a str, assignment: &Assignment<'a>) -> Value<'a> {
        let value = self.value(assignment.value.clone());
        match assignment.change {
            Change::Each => self.each(value),
            Change::Part => self.item(value, Partial::clean(self.arena, name)),
            _ => value,
        }
    }

    /// A value after what is added to it. Of the changes that may not run, a reading takes all, one or none.
    fn changed(&mut self, mut value: Value<'a>, changes: &[&Assignment<'a>], at: usize) -> Value<'a> {
        let is_sure = |one: &Assignment| at < one.block_end || matches!(one.change, Change::Member(_));
        let changes = Vec::from_iter(changes.iter().filter(|one| !self.is_ruled_out(one.value.start)));
        let mut blocks = Vec::from_iter(changes.iter().filter(|one| !is_sure(one)).map(|one| one.block_end));
        blocks.dedup();
        let taken = self.pick(blocks.len() + blocks.len().min(2)).checked_sub(1);
        let only = taken.map(|taken| blocks.get(taken).filter(|_| blocks.len() > 1));
        for one in
            changes.into_iter().filter(|one| is_sure(one) || only.is_none_or(|only| only == Some(&one.block_end)))
        {
            value = match (one.change, value) {
                (Change::Member(key), Value::Record(entries)) => {
                    let member = [(key, self.value(one.value.clone()))];
                    Value::Record(self.arena.alloc_slice_copy(&[entries, &member].concat()))
                }
                (Change::Add, Value::List(_)) => {
                    let added = match self.outline.back(one.value.start, 2) {
                        Name("append" | "push") => Value::List(self.entries(one.value.clone(), false)),
                        _ => match self.value(one.value.clone()) {
                            text @ Value::Text(_) => Value::List(self.arena.alloc([("", text)])),
                            other => other,
                        },
                    };
                    self.plus(value, added)
                }
                (Change::Add, Value::Text(_)) => {
                    let added = self.value(one.value.clone());
                    self.plus(value, added)
                }
                _ => value,
            };
        }
        value
    }
}
