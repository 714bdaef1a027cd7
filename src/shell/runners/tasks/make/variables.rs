//! make's variables. Every assignment is kept, and a value is worked out from them only when it is used.

use super::Make;
use super::expand::{find_outside, stem};
use super::parser::keyword;
use crate::shell::limits::Walk;
use crate::shell::runners::tasks::choices::Choices;
use crate::shell::runners::tasks::steps::{self, Environment};
use crate::shell::{Partial, literal};
use std::mem;

/// The most variables that a recipe's environment is given.
const MAX_EXPORTS: usize = 64;

/// An undecided condition, and the side of it that a line is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guard {
    pub condition: usize,
    pub holds: bool,
}

/// Where an assignment is made. A later one counts only if its origin is no weaker.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Origin {
    File,
    CommandLine,
    Override,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    /// `=`
    Recursive,
    /// `:=`
    Simple,
    /// `?=`
    Default,
    /// `+=`
    Append,
}

#[derive(Clone, Copy, Debug)]
pub struct Assignment<'a> {
    text: Partial<'a>,
    operator: Operator,
    pub origin: Origin,
    time: usize,
    guards: &'a [Guard],
    /// The targets that it is for, unless it is for all.
    targets: &'a [Partial<'a>],
}

impl<'a> Make<'_, 'a, '_> {
    /// Notes a line if it is an assignment or an `export`, and answers with whether it is.
    pub fn assignment(&mut self, line: Partial<'a>, origin: Origin, targets: &'a [Partial<'a>]) -> Walk<bool> {
        let at = find_outside(&line, b":=");
        let equals = at.map(|at| at + line[at..].bytes().take_while(|&byte| byte == b':').count());
        match (equals.filter(|&at| line[at..].starts_with('=')), keyword(line)) {
            (Some(at), _) => {
                let text = line.part(line.as_str()[at + 1..].trim_ascii_start());
                self.assign(line.slice(..at), text, origin, targets)?
            }
            (None, ("export", names)) if at.is_none() => {
                let names = if names.is_empty() { vec![names] } else { self.list(names)? };
                self.parsed.exports.extend(names.into_iter().map(|name| (name, self.guards.is_empty())));
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    pub fn define(&mut self, head: Partial<'a>, body: Partial<'a>) -> Walk {
        self.assign(head.trim().strip_suffix("=").unwrap_or(head), body, Origin::File, &[])
    }

    /// `head` is all that comes before the `=`.
    fn assign(
        &mut self,
        head: Partial<'a>,
        mut text: Partial<'a>,
        mut origin: Origin,
        targets: &'a [Partial<'a>],
    ) -> Walk {
        let mut name = head.part(head.as_str().trim_end_matches([':', '?', '+', '!'])).trim();
        let operator = match head.as_bytes().last() {
            Some(b':') => Operator::Simple,
            Some(b'?') => Operator::Default,
            Some(b'+') => Operator::Append,
            Some(b'!') => {
                text = Partial::concat(self.arena, &[literal("$(shell "), text, literal(")")]);
                Operator::Simple
            }
            _ => Operator::Recursive,
        };
        let mut is_exported = origin == Origin::CommandLine;
        while let (word @ ("export" | "override" | "private" | "define"), rest) = keyword(name)
            && !rest.is_empty()
        {
            is_exported |= word == "export";
            origin = if word == "override" { Origin::Override } else { origin };
            name = rest;
        }
        let name = self.expand(name)?;
        self.spend(60)?;
        let is_simple = |one: &Assignment| one.operator == Operator::Simple;
        if operator == Operator::Simple
            || (operator == Operator::Append
                && self.parsed.variables.get(&name).and_then(|all| all.first()).is_some_and(is_simple))
        {
            self.expand_for_effects(text)?;
        } else if self.may_have_effects(text)? {
            self.parsed.effectful.push(name);
        }
        // The command line's come before all others, even where they are added to a reading that was kept.
        if origin == Origin::CommandLine {
            let time = if operator == Operator::Recursive { 0 } else { self.tick() };
            let all = self.parsed.variables.entry(name.as_str());
            let place = all.iter().take_while(|one| one.origin == origin).count();
            all.insert(place, Assignment { text, operator, origin, time, guards: &[], targets });
            self.parsed.exports.insert(0, (name, true));
            return Ok(());
        }
        self.parsed.exports.extend(is_exported.then_some((name, self.guards.is_empty())));
        let (time, guards) = (self.tick(), self.guards);
        self.parsed.specific.extend((!targets.is_empty()).then_some((targets, time)));
        self.parsed.variables.entry(name.as_str()).push(Assignment { text, operator, origin, time, guards, targets });
        Ok(())
    }

    /// Adds to `MAKEFILE_LIST`, by which a Makefile finds its own folder.
    pub fn note_file(&mut self, text: Partial<'a>) {
        let (operator, origin, time) = (Operator::Append, Origin::File, self.tick());
        self.parsed.variables.entry("MAKEFILE_LIST").push(Assignment {
            text,
            operator,
            origin,
            time,
            guards: &[],
            targets: &[],
        });
    }

    /// What a variable holds before any assignment.
    pub fn given(&mut self, name: &str) -> Option<Partial<'a>> {
        Some(match name {
            "MAKE" => literal("make"),
            "SHELL" => literal("/bin/sh"),
            "CURDIR" | "PWD" => self.folder,
            "MAKECMDGOALS" => Partial::join(self.arena, &self.goals, " "),
            "MAKEFILE_LIST" | "MAKEFLAGS" | "MFLAGS" | ".DEFAULT_GOAL" => Partial::EMPTY,
            "CC" | "CXX" => literal("cc"),
            "RM" => literal("rm -f"),
            _ => return self.shell.variables().in_environment(name),
        })
    }

    /// The assignments that make up a variable's value, and whether this reading leaves it open which of them do.
    fn in_force(&mut self, name: &str) -> Walk<(Vec<Assignment<'a>>, bool)> {
        let all = self.parsed.variables.get(name).map_or(&[][..], Vec::as_slice);
        let cost = 40 + all.iter().map(|one| 6 + one.targets.len() * self.making.len() * 4).sum::<usize>();
        self.allowance.spend(self.shell.budget(), cost)?;
        let made = all.iter().filter(|one| one.time < self.as_of);
        let mut candidates: Vec<_> = made.clone().filter(|one| one.targets.is_empty()).copied().collect();
        for target in &self.making {
            candidates
                .extend(made.clone().filter(|one| one.targets.iter().any(|pattern| stem(*pattern, *target).is_some())));
        }
        let is_given = steps::given(self.shell, name).is_some();
        let (mut parts, mut is_open) = (Vec::<Assignment>::new(), false);
        for one in candidates {
            let is_needless = one.operator == Operator::Default && (is_given || !parts.is_empty()) && !is_open;
            if is_needless || parts.last().is_some_and(|last| last.origin > one.origin) {
                continue;
            }
            let mut holds = Some(true);
            for guard in one.guards {
                holds = if holds == Some(true) {
                    self.choices.holds(guard.condition).map(|it| it == guard.holds)
                } else {
                    holds
                };
            }
            if holds == Some(true) && matches!(one.operator, Operator::Recursive | Operator::Simple) {
                (parts, is_open) = (Vec::new(), false);
            }
            is_open |= holds.is_none();
            parts.extend((holds != Some(false)).then_some(one));
        }
        if let Some(consulted) = &mut self.consulted {
            let is_set = |one: &Assignment| {
                one.origin != Origin::CommandLine && matches!(one.operator, Operator::Recursive | Operator::Simple)
            };
            *consulted.entry(self.arena.alloc_str(name)) |= !parts.first().is_some_and(is_set);
        }
        Ok((parts, is_open))
    }

    /// A variable's text as it was written, for `ifdef` and `$(value …)`.
    pub fn unexpanded(&mut self, name: &str) -> Walk<Partial<'a>> {
        let (parts, is_open) = self.in_force(name)?;
        match parts[..] {
            [only] if only.operator != Operator::Simple && !is_open => Ok(only.text),
            _ => self.value(name),
        }
    }

    /// Where a variable's value comes from, as `$(origin …)` says it.
    pub fn origin(&mut self, name: &str) -> Walk<Partial<'a>> {
        let (parts, is_open) = self.in_force(name)?;
        Ok(match parts.last().filter(|_| !is_open).map(|last| last.origin) {
            Some(Origin::File) => literal("file"),
            Some(Origin::CommandLine) => literal("command line"),
            Some(Origin::Override) => literal("override"),
            None => Partial::UNKNOWN,
        })
    }

    /// A variable's value. One that nothing sets may come from the person's environment.
    pub fn value(&mut self, name: &str) -> Walk<Partial<'a>> {
        self.spend(self.locals.len())?;
        if let Some((_, value)) = self.locals.iter().rfind(|(local, _)| *local == name) {
            return Ok(*value);
        }
        let (parts, is_open) = self.in_force(name)?;
        let mut texts = Vec::new();
        match parts.first().map(|first| first.operator) {
            None => texts.push(self.given(name).unwrap_or(Partial::WORDS)),
            Some(Operator::Append) => texts.extend(self.given(name).filter(|text| !text.is_empty())),
            Some(_) => {}
        }
        let mut is_simple = false;
        for part in parts {
            is_simple = part.operator == Operator::Simple || (is_simple && part.operator == Operator::Append);
            texts.push(if is_simple { self.expand_as_of(part.text, part.time)? } else { self.expand(part.text)? });
        }
        let value = if is_open { self.either(&texts)? } else { self.joined(&texts)? };
        Ok(self.shell.variables().concealed(name, value))
    }

    /// Tells apart the sets of target-specific assignments that hold for the target being made. It is 0 for none.
    pub fn scope(&mut self) -> Walk<usize> {
        self.spend(self.parsed.specific.iter().map(|(targets, _)| 1 + targets.len() * self.making.len() * 4).sum())?;
        let is_being_made = |pattern: &Partial| self.making.iter().any(|name| stem(*pattern, *name).is_some());
        let times = self.parsed.specific.iter().filter(|(targets, _)| targets.iter().any(is_being_made));
        Ok(times.fold(0, |scope: usize, (_, time)| scope.wrapping_mul(31).wrapping_add(*time)))
    }

    /// The variables that a recipe's shell is given.
    pub fn environment(&mut self) -> Walk<Environment<'a>> {
        let is_shared = self.scope()? == 0;
        if let Some((_, variables)) = self.exported.filter(|(time, _)| is_shared && *time == self.parsed.clock) {
            return Ok(variables);
        }
        let mut names = self.parsed.exports.clone();
        let inherited = self.shell.variables().exports();
        let assigned = self.parsed.variables.entries().iter().map(|(name, _)| Partial::from_walk(name));
        let is_special =
            |name: &str| name.starts_with(['.']) || name.starts_with("MAKE") || matches!(name, "SHELL" | "PWD");
        let all = names.iter().filter(|(name, _)| name.is_empty()).map(|(_, is_sure)| *is_sure).max();
        names.extend(
            assigned.filter_map(|name| Some((name, inherited.contains(&name.as_str()).then_some(true).or(all)?))),
        );
        self.spend(self.parsed.variables.entries().len() * (1 + inherited.len() / 4))?;
        let (choices, mut variables) = (mem::replace(&mut self.choices, Choices::NONE), Vec::new());
        names.retain(|(name, _)| !name.is_empty() && name.is_known() && !is_special(name));
        names.truncate(MAX_EXPORTS);
        for &(name, is_sure) in &names {
            let value = self.value(&name)?;
            // `override` takes back the export that the command line made.
            let is_overridden = self
                .parsed
                .variables
                .get(&name)
                .is_some_and(|all| all.iter().any(|one| one.origin == Origin::Override));
            let is_sure = (is_sure || names.contains(&(name, true))) && !is_overridden;
            variables.push((name, if is_sure { value } else { self.shell.watchlist().made_from([value]) }));
        }
        self.choices = choices;
        variables.push((literal("MAKEFLAGS"), self.passed_on));
        let variables = &*self.arena.alloc_slice_copy(&variables);
        // `export NAME = $@` differs from one target to the next.
        let names_target =
            variables.iter().any(|(_, value)| self.making.last().is_some_and(|name| value.contains(&**name)));
        self.exported = (is_shared && !names_target).then_some((self.parsed.clock, variables));
        Ok(variables)
    }
}
