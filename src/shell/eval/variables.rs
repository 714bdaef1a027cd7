//! Shell variables, each with every value it may hold once branches have met again.

use crate::shell::hole;
use bumpalo::Bump;
use std::collections::BTreeMap;

/// One value: an array's elements, or a single one.
pub type Value<'a> = &'a [&'a str];
pub type Values<'a> = &'a [Value<'a>];
/// What one branch left in each variable it set.
pub type Changes<'a> = Vec<(&'a str, Values<'a>)>;

/// What a variable holds that the command never set.
pub const INHERITED: Value = &[hole::MANY];
/// Past this many values, a variable keeps only what they have in common.
const MAX_VALUES: usize = 32;

pub struct Variables<'a> {
    arena: &'a Bump,
    values: BTreeMap<&'a str, Values<'a>>,
    /// The earlier value of everything set, so that a branch can be undone.
    trail: Changes<'a>,
    pub exported: Vec<&'a str>,
}

/// What is known of a variable from outside the command.
fn inherited(name: &str) -> Values<'static> {
    match name {
        "PWD" => &[&[hole::START]],
        "IFS" | "BASH_SOURCE" => &[&[""]],
        "SHELL" | "BASH" => &[&["bash"]],
        "GITHUB_API_URL" | "GITHUB_API_BASE_URL" | "GITHUB_API" => &[&["https://api.github.com"]],
        "GITHUB_GRAPHQL_URL" => &[&["https://api.github.com/graphql"]],
        "GH_TOKEN" | "GITHUB_TOKEN" | "GH_ENTERPRISE_TOKEN" | "GITHUB_PAT" => &[&[hole::TOKEN]],
        "GH" | "GH_BIN" | "GH_CLI" | "GH_CMD" | "GH_PATH" | "GH_EXE" => &[&[hole::SIGNED]],
        _ => &[INHERITED],
    }
}

impl<'a> Variables<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        Self { arena, values: BTreeMap::new(), trail: Vec::new(), exported: Vec::new() }
    }

    pub fn get(&self, name: &str) -> Values<'a> {
        self.values.get(name).copied().unwrap_or_else(|| inherited(name))
    }

    /// The variable as one word, with a hole where its values differ.
    pub fn text(&self, name: &str) -> &'a str {
        self.common(self.get(name)).first().copied().unwrap_or_default()
    }

    pub fn set_all(&mut self, name: &'a str, values: Values<'a>) {
        let earlier = self.values.insert(name, values);
        self.trail.push((name, earlier.unwrap_or_else(|| inherited(name))));
    }

    pub fn set(&mut self, name: &'a str, value: &[&'a str]) {
        self.set_all(name, self.arena.alloc([&*self.arena.alloc_slice_copy(value)]));
    }

    /// Sets a variable to any one of `values`.
    pub fn set_any(&mut self, name: &'a str, values: impl IntoIterator<Item = Value<'a>>) {
        let mut distinct: Vec<Value> = Vec::new();
        for value in values {
            if distinct.len() > MAX_VALUES || !distinct.contains(&value) {
                distinct.push(value);
            }
        }
        if distinct.len() > MAX_VALUES {
            distinct = vec![self.common(&distinct)];
        }
        self.set_all(name, self.arena.alloc_slice_copy(&distinct));
    }

    /// One value that covers all of `values`: the start they share, and then a hole.
    pub fn common(&self, values: &[Value<'a>]) -> Value<'a> {
        let (first, others) = match values {
            [] => return &[],
            [only] => return only,
            [first, others @ ..] => (first, others),
        };
        let shared =
            (0..first.len()).take_while(|&at| others.iter().all(|other| other.get(at) == first.get(at))).count();
        let is_scalar = values.iter().all(|value| value.len() == 1);
        let mut start = if is_scalar && shared == 0 { first[0] } else { "" };
        for other in others.iter().filter(|_| is_scalar) {
            let length = start.bytes().zip(other[0].bytes()).take_while(|(a, b)| a == b).count();
            start = &start[..start.floor_char_boundary(length)];
        }
        let rest = match hole::made_from(values.iter().flat_map(|value| value[shared..].iter().copied())) {
            hole::ONE if start.is_empty() || start.contains(' ') => hole::MANY,
            rest => rest,
        };
        let last = &*self.arena.alloc_str(&[start, rest].concat());
        self.arena.alloc_slice_copy(&[&first[..shared], &[last]].concat())
    }

    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Undoes everything set since `mark`, and answers with what that had changed.
    pub fn rewind(&mut self, mark: usize) -> Changes<'a> {
        let mut changes = BTreeMap::new();
        for (name, earlier) in self.trail.drain(mark..).rev() {
            let later = self.values.insert(name, earlier).unwrap_or(earlier);
            changes.entry(name).or_insert(later);
        }
        changes.into_iter().collect()
    }

    /// Lets each variable hold what any of `branches` left in it. Answers with the number of values weighed.
    pub fn join(&mut self, branches: &[Changes<'a>]) -> usize {
        let mut gathered: BTreeMap<&str, (usize, Vec<Value>)> = BTreeMap::new();
        for (name, values) in branches.iter().flatten() {
            let (count, all) = gathered.entry(name).or_default();
            *count += 1;
            all.extend(*values);
        }
        let mut weighed = 0;
        for (name, (count, values)) in gathered {
            let untouched = if count < branches.len() { self.get(name) } else { &[] };
            weighed += untouched.iter().chain(&values).map(|value| weight(value)).sum::<usize>();
            self.set_any(name, untouched.iter().copied().chain(values));
        }
        weighed
    }

    /// Enters a child process, which may not see what was never exported. Answers with the number of variables.
    pub fn enter_process(&mut self) -> usize {
        let is_private = |name: &str| !self.exported.contains(&name) && !matches!(name, "PWD" | "@" | "0");
        let private = self.values.keys().filter(|name| is_private(name)).map(|name| (*name, inherited(name))).collect();
        self.values.len() * (1 + self.exported.len() / 16) + self.join(&[private, Vec::new()])
    }
}

/// A measure of the work that it takes to compare or copy a value.
pub fn weight(value: &[&str]) -> usize {
    1 + value.iter().map(|element| 1 + element.len() / 64).sum::<usize>()
}
