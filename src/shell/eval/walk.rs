//! Walks a script's structure as bash would run it, but down every branch.

use super::choices::Choices;
use super::files::{Files, NO_INPUT, Piece, Stream};
use super::variables::{Changes, Values, Variables};
use crate::shell::limits::{self, Budget, Stop, Walk};
use crate::shell::syntax::tree::{Arm, Link, Node, Word, bare};
use crate::shell::{Setting, Watcher, hole};
use bumpalo::Bump;
use std::collections::BTreeMap;
use wildmatch::WildMatch;

/// A `for` over more words than this is walked once, with the word unknown.
const MAX_UNROLLED: usize = 32;

/// How the command being walked comes to be run.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub stdin: Stream<'a>,
    /// Whether standard output goes somewhere that may be read again.
    pub is_captured: bool,
    /// It may not run, or may run more than once.
    pub is_uncertain: bool,
    /// The same, counting from where the capture of its output began.
    pub is_output_uncertain: bool,
    pub is_in_loop: bool,
    /// It may be no command at all, only words handed to a program that we do not know.
    pub is_guess: bool,
    /// It is another reading of the command just walked, for other values of its variables.
    pub is_alternative: bool,
    /// Tells one place in the text from another.
    pub site: usize,
    pub depth: usize,
    pub nesting: usize,
}

pub struct Shell<'a, 'w> {
    pub arena: &'a Bump,
    pub setting: Setting<'a>,
    pub budget: Budget,
    pub watcher: &'w mut dyn Watcher,
    pub variables: Variables<'a>,
    pub files: Files<'a>,
    pub context: Context<'a>,
    pub choices: Choices<'a>,
    pub output: Vec<Piece<'a>>,
    /// Every body that each name was given. The variable `()name` says which are in force.
    pub functions: BTreeMap<&'a str, Vec<&'a Node<'a>>>,
    pub aliases: BTreeMap<&'a str, &'a str>,
    /// The functions and scripts being run, each as its body and its arguments.
    pub running: Vec<(usize, Vec<&'a str>)>,
    /// The earlier values of the running functions' local variables.
    pub locals: Vec<(&'a str, Values<'a>)>,
    /// Whether the command, or a script it runs, shows a sign of GitHub.
    pub is_signed: bool,
}

impl<'a, 'w> Shell<'a, 'w> {
    pub fn new(arena: &'a Bump, setting: Setting<'a>, budget: Budget, watcher: &'w mut dyn Watcher) -> Self {
        let mut variables = Variables::new(arena);
        for (name, value) in setting.environment {
            variables.set(name, &[value]);
            variables.exported.push(name);
        }
        let context = Context {
            stdin: NO_INPUT,
            is_captured: false,
            is_uncertain: false,
            is_output_uncertain: false,
            is_in_loop: false,
            is_guess: false,
            is_alternative: false,
            site: 0,
            depth: 0,
            nesting: 0,
        };
        let files = Files::new(arena, setting.files);
        let (choices, output, functions, aliases, running, locals, is_signed) = Default::default();
        Self {
            arena,
            setting,
            budget,
            watcher,
            variables,
            files,
            context,
            choices,
            output,
            functions,
            aliases,
            running,
            locals,
            is_signed,
        }
    }

    /// Runs `walk` in a changed context, one level further in.
    pub fn with<T>(
        &mut self,
        change: impl FnOnce(&mut Context<'a>),
        walk: impl FnOnce(&mut Self) -> Walk<T>,
    ) -> Walk<T> {
        let outer = self.context;
        change(&mut self.context);
        self.context.nesting += 1;
        let walked = match self.context {
            Context { depth, .. } if depth > limits::MAX_DEPTH => Err(Stop::Depth),
            Context { nesting, .. } if nesting > limits::MAX_NESTING => Err(Stop::Nesting),
            _ => walk(self),
        };
        self.context = outer;
        walked
    }

    /// Runs `walk` so that no variable it sets outlives it.
    pub fn subshell(&mut self, walk: &mut dyn FnMut(&mut Self) -> Walk) -> Walk {
        let (mark, locals) = (self.variables.mark(), self.locals.len());
        let walked = self.with(|_| {}, walk);
        self.variables.rewind(mark);
        self.locals.truncate(locals);
        walked
    }

    /// Runs `walk` as something that may not happen, and answers with what it would have set.
    pub fn branch(&mut self, walk: &mut dyn FnMut(&mut Self) -> Walk) -> Walk<Changes<'a>> {
        let mark = self.variables.mark();
        self.with(|context| (context.is_uncertain, context.is_output_uncertain) = (true, true), walk)?;
        self.budget.spend(limits::WORD * (1 + self.variables.mark() - mark))?;
        Ok(self.variables.rewind(mark))
    }

    pub fn join(&mut self, branches: &[Changes<'a>]) -> Walk {
        let weighed = self.variables.join(branches);
        self.budget.spend(weighed * 2)
    }

    /// Runs `walk`, and answers with what it printed.
    pub fn capture(&mut self, walk: &mut dyn FnMut(&mut Self) -> Walk) -> Walk<Stream<'a>> {
        let start = self.output.len();
        self.with(|context| (context.is_captured, context.is_output_uncertain) = (true, false), walk)?;
        let printed = self.arena.alloc_slice_copy(&self.output[start..]);
        self.output.truncate(start);
        Ok(printed)
    }

    pub fn node(&mut self, node: &'a Node<'a>) -> Walk {
        self.budget.spend(limits::WORD)?;
        match *node {
            Node::Simple(simple) => self.simple(simple),
            Node::Sequence(nodes) => self.with(|_| {}, |shell| nodes.iter().try_for_each(|node| shell.node(node))),
            Node::Chain { first, links } => self.chain(first, links),
            Node::Not(body) => self.node(body),
            Node::Test(words) => {
                words.iter().try_for_each(|word| self.loosely(&mut |shell| shell.text(word)).map(drop))
            }
            Node::Arithmetic(word) => self.loosely(&mut |shell| shell.text(word)).map(drop),
            Node::Broken { text, commands } => self.broken(text, commands),
            Node::Pipeline(stages) => self.pipeline(stages),
            Node::Subshell(body) | Node::Background(body) => self.subshell(&mut |shell| shell.node(body)),
            Node::If { condition, then, otherwise } => {
                self.with(|_| {}, |shell| shell.node(condition))?;
                let branches =
                    [self.branch(&mut |shell| shell.node(then))?, self.branch(&mut |shell| shell.node(otherwise))?];
                self.join(&branches)
            }
            Node::While { condition, body, .. } => {
                self.repeat(&mut |shell| shell.node(condition).and_then(|()| shell.node(body)))
            }
            Node::For { name, items, body, .. } => self.for_loop(name, items, body),
            Node::Case { subject, arms } => self.case(subject, arms),
            Node::Function { name, body } => {
                self.define(name, body);
                Ok(())
            }
            Node::Redirected { body, redirects } => self.redirected(redirects, &mut |shell| shell.node(body)),
        }
    }

    /// bash runs the lines before a syntax error, and another shell may run them all.
    fn broken(&mut self, text: &str, commands: &'a [Node<'a>]) -> Walk {
        commands.iter().try_for_each(|command| self.node(command))?;
        self.budget.copy(text.len())?;
        let is_in_play =
            hole::is_signed(text) || self.has_signed_arguments() || (self.is_signed && self.context.depth == 0);
        if is_in_play && !self.context.is_guess {
            self.watcher.doubt(Stop::Syntax.to_string());
        }
        Ok(())
    }

    /// In `a && b && c`, `c` sees what `b` set, and what follows sees any start of the chain.
    fn chain(&mut self, mut first: &'a Node<'a>, mut links: &'a [(Link, Node<'a>)]) -> Walk {
        let is_cd = |node: &Node| matches!(node, Node::Simple(simple) if simple.words.first().and_then(|word| bare(word)) == Some("cd"));
        // A `cd` is taken to succeed, so that `$(cd "$dir" && pwd)` is known.
        self.node(first)?;
        while is_cd(first)
            && let [(Link::And, next), rest @ ..] = links
        {
            (first, links) = (next, rest);
            self.node(first)?;
        }
        for run in links.chunk_by(|_, (link, _)| *link == Link::And) {
            let mut endings = vec![Changes::new()];
            let mark = self.variables.mark();
            self.branch(&mut |shell| {
                run.iter().try_for_each(|(_, node)| {
                    shell.node(node)?;
                    let so_far = shell.variables.rewind(mark);
                    so_far.iter().for_each(|(name, values)| shell.variables.set_all(name, values));
                    shell.budget.spend(limits::WORD * so_far.len())?;
                    endings.push(so_far);
                    Ok(())
                })
            })?;
            self.join(&endings)?;
        }
        Ok(())
    }

    fn pipeline(&mut self, stages: &'a [Node<'a>]) -> Walk {
        let mut stdin = self.context.stdin;
        for (index, stage) in stages.iter().enumerate() {
            let mut run = |shell: &mut Self| {
                shell.subshell(&mut |shell| shell.with(|context| context.stdin = stdin, |shell| shell.node(stage)))
            };
            if index + 1 == stages.len() {
                run(self)?;
            } else {
                stdin = self.capture(&mut run)?;
            }
        }
        Ok(())
    }

    /// A loop of unknown length: a second round sees what the first one set.
    fn repeat(&mut self, round: &mut dyn FnMut(&mut Self) -> Walk) -> Walk {
        for is_again in [false, true] {
            let enter = |context: &mut Context| {
                context.is_in_loop = true;
                context.is_alternative |= is_again;
            };
            let changes = self.with(enter, |shell| shell.branch(round))?;
            // A variable that only ever becomes unknown teaches a second round nothing new.
            let is_news = |(name, values): &(&str, Values)| {
                let earlier = self.variables.get(name);
                earlier != [super::variables::INHERITED] && values.iter().any(|value| !earlier.contains(value))
                    || values.iter().any(|value| value.iter().any(|element| hole::is_signed(element)))
            };
            let has_news = changes.iter().any(is_news);
            self.join(&[Changes::new(), changes])?;
            if !has_news {
                break;
            }
        }
        Ok(())
    }

    fn for_loop(&mut self, name: &'a str, items: Option<&'a [Word<'a>]>, body: &'a Node<'a>) -> Walk {
        let lists = match items {
            None => self.variables.get("@").iter().map(|value| value.to_vec()).collect(),
            Some(items) => self.each_choice(&mut |shell| shell.fields(items))?,
        };
        let is_known = |item: &&str| !hole::is_unknown(item) && !item.contains(['*', '?']);
        if let [items] = &lists[..]
            && (1..=MAX_UNROLLED).contains(&items.len())
            && items.iter().all(is_known)
        {
            return items.iter().try_for_each(|item| {
                self.variables.set(name, &[item]);
                self.with(|context| context.is_in_loop = true, |shell| shell.node(body))
            });
        }
        let arena = self.arena;
        let one = |item: &str| &*arena.alloc_str(&item.replace(['*', '?', '\x01'], hole::ONE));
        let values: Vec<_> = lists.iter().flatten().map(|item| &arena.alloc([one(item)])[..]).collect();
        self.variables.set_any(name, if values.is_empty() { vec![&[hole::ONE][..]] } else { values });
        self.repeat(&mut |shell| shell.node(body))
    }

    fn case(&mut self, subject: Word<'a>, arms: &'a [Arm<'a>]) -> Walk {
        let subject = self.loosely(&mut |shell| shell.text(subject))?;
        // Only a subject that is plainly known rules arms out, as in `./tool.sh status`.
        let is_known = !subject.is_empty() && subject.len() < 64 && hole::is_known(subject) && !self.context.is_in_loop;
        let mut branches = Vec::new();
        let (mut is_settled, mut is_entered) = (false, false);
        for arm in arms {
            for pattern in arm.patterns {
                let is_bare = bare(pattern).is_some();
                let pattern = self.loosely(&mut |shell| shell.text(pattern))?;
                let is_plain =
                    is_known && pattern.len() < 64 && hole::is_known(pattern) && !pattern.contains(['[', '(']);
                let is_match = (is_bare && pattern == "*") || (is_plain && WildMatch::new(pattern).matches(subject));
                is_entered |= is_match || !is_plain;
                is_settled |= is_match && (is_bare || pattern == subject) && !arm.falls_through;
            }
            if is_entered {
                branches.push(self.branch(&mut |shell| shell.node(&arm.body))?);
            }
            if arm.falls_through {
                self.join(&[Changes::new(), branches.last().cloned().unwrap_or_default()])?;
            }
            is_entered &= arm.falls_through;
            if is_settled {
                return self.join(&branches);
            }
        }
        branches.push(Changes::new());
        self.join(&branches)
    }
}
