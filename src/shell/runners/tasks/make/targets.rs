//! From make's goals, through their prerequisites, to the recipes that may run. No file is taken to be up to date.

use super::Make;
use super::expand::{stem, words};
use super::variables::Guard;
use crate::shell::limits::{Stop, Walk};
use crate::shell::names::NameMap;
use crate::shell::runners::tasks::files;
use crate::shell::runners::tasks::steps::MAX_DEPTH;
use crate::shell::{Partial, literal};
use std::mem;

/// In a Makefile with no hint, a rule is followed for this many of its targets. The rest are more of the same.
const MAX_USES: usize = 16;

/// A line of a recipe.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub text: Partial<'a>,
    pub guards: &'a [Guard],
}

#[derive(Clone, Debug)]
pub struct Rule<'a> {
    /// Not yet expanded.
    pub prerequisites: Partial<'a>,
    /// The middle part of `a b: %: %.c`.
    pub pattern: Option<Partial<'a>>,
    pub recipe: Vec<Line<'a>>,
    pub time: usize,
    pub guards: &'a [Guard],
    pub is_double: bool,
    pub uses: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Target {
    /// The places of its rules.
    rules: Vec<usize>,
    /// The [`Make::scope`] of each time that it may have been made.
    scopes: Vec<usize>,
    is_surely_made: bool,
}

/// A rule that applies to a target, and what its `%` stands for.
type Match<'a> = (usize, Option<Partial<'a>>);

impl<'a> Make<'_, 'a, '_> {
    pub fn add_rule(&mut self, targets: &[Partial<'a>], rule: Rule<'a>) -> Walk<usize> {
        self.spend(targets.len() * 60)?;
        let place = self.parsed.rules.len();
        for &target in targets {
            if target.contains('%') || !(target.is_known() || target.is_unknown()) {
                self.parsed.patterns.push((target, place));
            } else {
                self.parsed.targets.entry(target.as_str()).rules.push(place);
            }
        }
        let is_ordinary = |name: &&Partial| !name.contains('%') && (!name.starts_with('.') || name.contains('/'));
        if let Some(&first) = targets.iter().find(is_ordinary).filter(|_| !self.parsed.has_default_goal) {
            self.parsed.default_goals.push(first);
            self.parsed.has_default_goal = rule.guards.is_empty() && !self.parsed.has_versions;
        }
        self.parsed.rules.push(rule);
        Ok(place)
    }

    pub fn rules_of(&self, name: &str) -> &[usize] {
        self.parsed.targets.get(name).map_or(&[], |target| &target.rules)
    }

    pub fn make_goals(&mut self) -> Walk {
        self.parsed
            .exports
            .extend((!self.rules_of(".EXPORT_ALL_VARIABLES").is_empty()).then_some((Partial::EMPTY, true)));
        self.goes_on |= !self.rules_of(".IGNORE").is_empty() || self.parsed.has_versions;
        for name in mem::take(&mut self.parsed.missing_includes) {
            if !self.rules_of(&name).is_empty() && name.is_known() {
                self.make(name, true, &[])?;
            }
        }
        let (mut goals, mut is_optional) = (self.goals.clone(), self.goes_on);
        if goals.is_empty() {
            for reading in self.readings(literal("$(.DEFAULT_GOAL)"))? {
                let named = words(reading).next().filter(|name| !name.is_unknown());
                goals.extend(named.map_or_else(|| mem::take(&mut self.parsed.default_goals), |name| vec![name]));
            }
            is_optional |= goals.len() > 1;
        } else if goals[0].is_unknown() {
            goals = self.parsed.targets.entries().iter().map(|(name, _)| Partial::from_walk(name)).collect();
            is_optional = true;
        }
        let mut phony = Vec::new();
        for place in self.rules_of(".PHONY").to_vec() {
            phony.extend(words(self.parsed.rules[place].prerequisites));
        }
        self.spend(phony.len() * 10)?;
        goals.into_iter().try_for_each(|goal| self.make(goal.strip_prefix("./").unwrap_or(goal), is_optional, &phony))
    }

    /// The rules with a `%` or a hole that may make a target. Which prerequisites exist is not known.
    fn implicit_rules(&mut self, name: Partial<'a>, has_recipe: bool) -> Walk<Vec<Match<'a>>> {
        self.spend(self.parsed.patterns.len() * 30)?;
        let file_name = name.split('/').next_back().unwrap_or(name);
        let mut found = Vec::new();
        for &(pattern, place) in &self.parsed.patterns {
            if !pattern.contains('%') {
                let is_same = pattern == name
                    || (name.is_known() && pattern.known_chars().count() > 3 && files::fits(pattern, &name));
                found.extend(is_same.then_some((place, None)));
            // A rule for every name is there for goals, and would otherwise be tried on each source file.
            } else if !has_recipe && (pattern != "%" || self.making.is_empty() || !name.contains(['.', '/'])) {
                let stem = stem(pattern, name).or_else(|| stem(pattern, file_name).filter(|_| !pattern.contains('/')));
                let is_usable = |stem: &Partial| {
                    !stem.is_empty() && !self.parsed.rules[place].recipe.is_empty() && name.len() < 200
                };
                found.extend(stem.filter(is_usable).map(|stem| (place, Some(stem))));
            }
        }
        // make takes the shortest stem among the rules that it can use, and one with no prerequisite is such a rule.
        let is_sure = |place: usize| {
            self.parsed.rules[place].prerequisites.trim().is_empty() && self.parsed.rules[place].guards.is_empty()
        };
        let shortest =
            found.iter().filter(|(place, _)| is_sure(*place)).filter_map(|(_, stem)| Some(stem.as_ref()?.len())).min();
        found.retain(|(_, stem)| stem.zip(shortest).is_none_or(|(stem, shortest)| stem.len() <= shortest));
        Ok(found)
    }

    fn make(&mut self, name: Partial<'a>, is_optional: bool, phony: &[Partial<'a>]) -> Walk {
        self.spend(80 + phony.len())?;
        // A target that may have been left out before is made again where other variables hold.
        let scope = self.scope()?;
        let target = self.parsed.targets.entry(name.as_str());
        let is_made = target.is_surely_made || target.scopes.contains(&scope) || self.making.contains(&name);
        target.is_surely_made |= !is_optional;
        target.scopes.extend((!is_made).then_some(scope));
        if is_made {
            return Ok(());
        } else if self.making.len() > MAX_DEPTH {
            return Err(Stop::Nesting);
        }
        if !name.is_known() && name.known_chars().count() > 1 {
            self.spend(self.parsed.targets.entries().len() * 40)?;
            let names = self.parsed.targets.entries().iter().map(|(other, _)| Partial::from_walk(other));
            for other in Vec::from_iter(names.filter(|other| files::fits(name, other))) {
                self.make(other, true, phony)?;
            }
        }
        let is_phony = phony.contains(&name);
        let explicit = self.rules_of(&name).iter();
        let mut matches: Vec<Match> =
            explicit.map(|&place| (place, self.parsed.rules[place].pattern.and_then(|it| stem(it, name)))).collect();
        // Of several recipes the last one counts, unless a condition may leave it out.
        let is_final = |rule: &Rule| !rule.recipe.is_empty() && rule.guards.is_empty() && !rule.is_double;
        let last = matches
            .iter()
            .rposition(|(place, _)| is_final(&self.parsed.rules[*place]))
            .filter(|_| !self.parsed.has_versions);
        let explicit = matches.len();
        let has_recipe = matches.iter().any(|(place, _)| {
            !self.parsed.rules[*place].recipe.is_empty() && self.parsed.rules[*place].guards.is_empty()
        });
        // One rule with a `%` is not used again for its own prerequisite.
        let is_chained = self.making.iter().rev().take_while(|outer| self.rules_of(outer).is_empty()).count() > 2;
        matches.extend(self.implicit_rules(name, has_recipe || is_phony || is_chained)?);
        if matches.is_empty() && !name.contains(['.', '/']) {
            matches.extend(self.rules_of(".DEFAULT").iter().map(|&place| (place, None)));
        }
        self.making.push(name);
        let (mut prerequisites, mut is_exact) = (Vec::new(), true);
        for (at, &(place, stem)) in matches.iter().enumerate() {
            let names = self.prerequisites(place, name, stem)?;
            let is_optional = is_optional
                || at >= explicit
                || !self.parsed.rules[place].guards.is_empty()
                || self.parsed.rules[place].prerequisites.contains('$');
            is_exact &=
                self.parsed.rules[place].guards.is_empty() && !self.parsed.rules[place].prerequisites.contains('$');
            for &prerequisite in names.iter().filter(|name| **name != "|") {
                self.make(prerequisite, is_optional, phony)?;
            }
            self.spend(prerequisites.len() + matches.len())?;
            let ordinary = names.into_iter().take_while(|name| *name != "|");
            let place = if self.parsed.rules[place].recipe.is_empty() { prerequisites.len() } else { 0 };
            prerequisites = [&prerequisites[..place], &Vec::from_iter(ordinary), &prerequisites[place..]].concat();
        }
        let mut seen = NameMap::<bool>::default();
        prerequisites.retain(|name| !mem::replace(seen.entry(name.as_str()), true));
        prerequisites.extend((!is_exact).then_some(Partial::WORDS));
        for (at, &(place, stem)) in matches.iter().enumerate().skip(last.unwrap_or(0)) {
            let rule = &mut self.parsed.rules[place];
            rule.uses += 1;
            if !rule.recipe.is_empty() && (self.parsed.has_hint || rule.uses <= MAX_USES || is_phony) {
                let is_replaced =
                    matches[at + 1..].iter().any(|(later, _)| !self.parsed.rules[*later].recipe.is_empty());
                let outer = self.set_automatic(name, stem, &prerequisites)?;
                self.recipe(place, name, is_optional || !is_phony || is_replaced)?;
                self.locals.truncate(outer);
            }
        }
        self.making.pop();
        Ok(())
    }

    fn prerequisites(&mut self, place: usize, name: Partial<'a>, stem: Option<Partial<'a>>) -> Walk<Vec<Partial<'a>>> {
        let Rule { prerequisites, time, .. } = self.parsed.rules[place];
        let (outer, making) = (mem::replace(&mut self.as_of, time), mem::take(&mut self.making));
        let mut names = self.list(prerequisites)?;
        (self.as_of, self.making) = (outer, making);
        if names.iter().any(|name| name.contains('$')) && !self.rules_of(".SECONDEXPANSION").is_empty() {
            let (outer, text) = (self.set_automatic(name, stem, &[])?, self.joined(&names)?);
            names = self.list(text)?;
            self.locals.truncate(outer);
        }
        Ok(names.into_iter().map(|name| stem.map_or(name, |stem| name.replacen(self.arena, "%", stem, 1))).collect())
    }

    /// Sets `$@` and the like. Answers with how many locals there were.
    fn set_automatic(
        &mut self,
        name: Partial<'a>,
        stem: Option<Partial<'a>>,
        prerequisites: &[Partial<'a>],
    ) -> Walk<usize> {
        let (outer, all) = (self.locals.len(), self.joined(prerequisites)?);
        let (first, stem) = (prerequisites.first().copied().unwrap_or_default(), stem.unwrap_or(Partial::UNKNOWN));
        self.locals.extend(
            [("@", name), ("<", first), ("^", all), ("+", all), ("*", stem)]
                .map(|(name, value)| (literal(name), value)),
        );
        Ok(outer)
    }
}
