//! A Makefile's lines: conditionals, includes, assignments and rules.

use super::Make;
use super::expand::{find_outside, words};
use super::targets::{Line, Rule};
use super::variables::{Guard, Origin};
use crate::shell::limits::{Stop, Walk};
use crate::shell::runners::tasks::files::{self, Search};
use crate::shell::runners::tasks::steps::MAX_DEPTH;
use crate::shell::{Partial, literal};

/// An open `ifeq` or the like.
#[derive(Clone, Copy, Debug)]
struct Conditional<'a> {
    /// The undecided conditions around it, and those with which an `else` is reached.
    outer: &'a [Guard],
    otherwise: &'a [Guard],
    /// No later branch can be taken.
    is_settled: bool,
    is_skipped: bool,
}

/// Takes the next line, with those that a backslash joins to it.
fn next_line<'a>(rest: &mut Partial<'a>) -> Option<Partial<'a>> {
    let bytes = Some(rest.as_bytes()).filter(|bytes| !bytes.is_empty())?;
    let is_end = |&at: &usize| bytes[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0;
    let end = memchr::memchr_iter(b'\n', bytes).find(is_end).unwrap_or(bytes.len());
    let line = rest.slice(..end);
    *rest = rest.slice(rest.len().min(end + 1)..);
    Some(line)
}

/// The first word, and the text after it.
pub fn keyword(line: Partial<'_>) -> (&str, Partial<'_>) {
    let (word, rest) =
        line.split_at(line.bytes().position(|byte| matches!(byte, b' ' | b'\t' | b'(')).unwrap_or(line.len()));
    (word.as_str(), rest.part(rest.as_str().trim_ascii_start()))
}

impl<'a> Make<'_, 'a, '_> {
    /// A line that is no recipe, with its parts joined and without its comment.
    fn plain(&self, mut line: Partial<'a>) -> Partial<'a> {
        if memchr::memchr(b'\n', line.as_bytes()).is_some() {
            let parts = line.lines().map(|part| part.strip_suffix("\\").unwrap_or(part).trim());
            line = Partial::join(self.arena, &Vec::from_iter(parts), " ");
        }
        if memchr::memchr(b'#', line.as_bytes()).is_some() {
            line =
                line.slice(..find_outside(&line, b"#").unwrap_or(line.len())).replace(self.arena, "\\#", literal("#"));
        }
        line.part(line.as_str().trim_ascii_start())
    }

    pub fn parse(&mut self, text: Partial<'a>) -> Walk {
        if self.depth > MAX_DEPTH {
            return Err(Stop::Nesting);
        }
        let guards = self.guards;
        self.depth += 2;
        let parsed = self.lines(text);
        (self.depth, self.guards) = (self.depth - 2, guards);
        parsed
    }

    fn lines(&mut self, mut rest: Partial<'a>) -> Walk {
        // A condition may leave it open which of several rules a recipe belongs to.
        let (mut open, mut rules, mut prefix) = (Vec::<Conditional>::new(), Vec::<usize>::new(), b'\t');
        while let Some(raw) = next_line(&mut rest) {
            self.spend(10 + raw.len() / 16)?;
            let is_skipped = open.last().is_some_and(|conditional| conditional.is_skipped);
            match raw.as_bytes() {
                [] | [b'#', ..] => continue,
                [first, ..] if *first == prefix && !rules.is_empty() => {
                    let line = Line { text: raw.slice(1..), guards: self.guards };
                    self.spend(rules.len())?;
                    rules.iter().filter(|_| !is_skipped).for_each(|&at| self.parsed.rules[at].recipe.push(line));
                    continue;
                }
                _ => self.spend(40 + raw.len() / 2)?,
            }
            let line = self.plain(raw);
            let (word, after) = keyword(line);
            let is_directive = !after.starts_with(['=', ':']) && !after.starts_with("+=") && !after.starts_with("?=");
            match word {
                "" if line.is_empty() => continue,
                "ifeq" | "ifneq" | "ifdef" | "ifndef" if is_directive => {
                    let (outer, otherwise) = (self.guards, self.guards);
                    open.push(self.branch(Conditional { outer, otherwise, is_settled: is_skipped, is_skipped }, line)?);
                    if open.len() > MAX_DEPTH {
                        return Err(Stop::Nesting);
                    }
                }
                "else" if is_directive => {
                    if let Some(conditional) = open.last_mut() {
                        *conditional = self.branch(*conditional, after)?;
                    }
                }
                "endif" if is_directive => {
                    self.guards = open.pop().map_or(self.guards, |conditional| conditional.outer)
                }
                _ if word == "define" || (matches!(word, "export" | "override") && keyword(after).0 == "define") => {
                    let body = self.definition(&mut rest)?;
                    if !is_skipped {
                        self.define(line, body)?;
                        rules.clear();
                    }
                }
                _ if is_skipped => {}
                "include" | "-include" | "sinclude" if is_directive => {
                    rules.clear();
                    self.include(after)?;
                }
                "unexport" | "vpath" | "undefine" | "load" if is_directive => {}
                ".RECIPEPREFIX" => {
                    prefix = line.trim().bytes().last().filter(|last| last.is_ascii() && *last != b'=').unwrap_or(b'\t')
                }
                _ => {
                    let guards = self.guards;
                    // A rule under `else` may stand in for one under `if`.
                    rules.retain(|&at| {
                        self.parsed.rules[at].recipe.is_empty()
                            && !guards.is_empty()
                            && self.parsed.rules[at].guards.len() == guards.len()
                            && self.parsed.rules[at].guards != guards
                    });
                    if !self.assignment(line, Origin::File, &[])? {
                        rules.extend(self.rule(line, raw)?);
                    }
                }
            }
        }
        Ok(())
    }

    /// Enters the next branch of a conditional. `test` is empty for a plain `else`.
    fn branch(&mut self, conditional: Conditional<'a>, test: Partial<'a>) -> Walk<Conditional<'a>> {
        self.guards = conditional.otherwise;
        if conditional.is_settled {
            return Ok(Conditional { is_skipped: true, ..conditional });
        }
        if let Some(holds) = self.test(test)? {
            return Ok(Conditional { is_settled: holds, is_skipped: !holds, ..conditional });
        }
        let condition = self.tick();
        let [then, otherwise] = [true, false].map(|holds| {
            &*self.arena.alloc_slice_copy(&[conditional.otherwise, &[Guard { condition, holds }]].concat())
        });
        self.guards = then;
        Ok(Conditional { otherwise, is_skipped: false, ..conditional })
    }

    /// Whether a condition holds, if that is known.
    fn test(&mut self, test: Partial<'a>) -> Walk<Option<bool>> {
        let (word, operands) = keyword(test);
        let operands = operands.trim();
        let sides = match (word, operands.strip_prefix("(").and_then(|inner| inner.strip_suffix(")"))) {
            ("", _) => return Ok(Some(true)),
            ("ifdef" | "ifndef", _) => {
                Some((Partial::concat(self.arena, &[literal("$(value "), operands, literal(")")]), Partial::EMPTY))
            }
            (_, Some(inner)) => {
                find_outside(&inner, b",").map(|at| (inner.slice(..at).trim(), inner.slice(at + 1..).trim()))
            }
            _ => operands.shell_words(self.arena).and_then(|sides| Some((*sides.first()?, *sides.get(1)?))),
        };
        let Some((left, right)) = sides else { return Ok(None) };
        let (left, right) = (self.readings(left)?, self.readings(right)?);
        let compare = |left: &Partial, right: &Partial| match (left.known(), right.known()) {
            (Some(left), Some(right)) => Some(left == right),
            (Some(""), None) | (None, Some("")) if !left.is_unknown() && !right.is_unknown() => Some(false),
            _ => None,
        };
        let mut outcomes = left.iter().flat_map(|left| right.iter().map(move |right| compare(left, right)));
        let first = outcomes.next().flatten();
        Ok(first
            .filter(|_| outcomes.all(|other| other == first))
            .map(|is_equal| is_equal == matches!(word, "ifeq" | "ifndef")))
    }

    /// Takes the lines of a `define`, up to its `endef`.
    fn definition(&mut self, rest: &mut Partial<'a>) -> Walk<Partial<'a>> {
        let (whole, mut depth) = (*rest, 1);
        loop {
            let length = whole.len() - rest.len();
            let Some(line) = next_line(rest) else { return Ok(whole) };
            self.spend(20 + line.len() / 16)?;
            match keyword(line.trim()).0 {
                "define" if !line.starts_with('\t') => depth += 1,
                "endef" if depth == 1 => return Ok(whole.slice(..length.saturating_sub(1))),
                "endef" => depth -= 1,
                _ => {}
            }
        }
    }

    fn include(&mut self, names: Partial<'a>) -> Walk {
        for name in self.list(names)? {
            let paths = if name.contains('*') { files::glob(self.shell, self.folder, name)? } else { vec![name] };
            // A compiler writes a `.d` file for each source, and it holds no recipe.
            for path in paths.into_iter().filter(|path| !path.ends_with(".d") && !path.ends_with(".Po")) {
                let mut search = files::within(self.shell, self.folder, &[path])?;
                if let Search::Missing = search {
                    let folders = self.include_folders.iter().map(|other| self.path(*other)).collect::<Vec<_>>();
                    search = files::first(self.shell, &folders, &[path])?;
                }
                self.parsed.includes.push((path, search.found().map(|file| file.text)));
                match search {
                    Search::Found(file) => self.read(path, file.text, file.has_versions)?,
                    Search::Missing => self.parsed.missing_includes.push(path),
                    Search::Unread => self.parsed.lacks_include = true,
                }
            }
        }
        Ok(())
    }

    /// Notes a rule, and answers with its place. `raw` is the line as it was written.
    fn rule(&mut self, line: Partial<'a>, raw: Partial<'a>) -> Walk<Option<usize>> {
        let Some(colon) = find_outside(&line, b":") else {
            // It is expanded for what it does, as with `$(eval …)`, and may turn out to be a rule.
            for text in self.readings(line)? {
                if find_outside(&text, b":").is_some() {
                    self.parse(text)?;
                }
            }
            return Ok(None);
        };
        let (head, tail) = (line.slice(..colon), line.slice(colon + 1..));
        let (is_double, tail) = tail.strip_prefix(":").map_or((false, tail), |tail| (true, tail));
        let targets = self.list(head.strip_suffix("&").unwrap_or(head))?;
        let end = find_outside(&tail, b";=");
        if end.is_some_and(|at| tail.as_bytes()[at] == b'=') {
            self.assignment(tail.trim(), Origin::File, self.arena.alloc_slice_copy(&targets))?;
            return Ok(None);
        }
        let mut prerequisites = tail.slice(..end.unwrap_or(tail.len()));
        let mut pattern = None;
        if let Some(at) = find_outside(&prerequisites, b":") {
            pattern = words(self.expand(prerequisites.slice(..at))?).next();
            prerequisites = prerequisites.slice(at + 1..);
        }
        self.expand_for_effects(prerequisites)?;
        let guards = self.guards;
        let inline = end.and_then(|_| find_outside(&raw, b";")).map(|at| Line { text: raw.slice(at + 1..), guards });
        let (recipe, time) = (Vec::from_iter(inline), self.tick());
        self.add_rule(&targets, Rule { prerequisites, pattern, recipe, time, guards, is_double, uses: 0 }).map(Some)
    }
}
