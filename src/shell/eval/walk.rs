//! Walks a script's structure as bash would run it, but down every branch.

use super::flow::{Flow, Paths};
use super::shell::{Ending, Shell};
use super::variables::ShellOption;
use super::{arithmetic, jumps, loops};
use crate::shell::limits::{self, Stop, Walk};
use crate::shell::syntax::tree::{Arm, Link, Node, Word, bare};
use crate::shell::{Doubt, hole};
use wildmatch::WildMatch;

impl<'a> Shell<'a, '_> {
    pub fn node(&mut self, node: &'a Node<'a>) -> Walk {
        self.budget.spend(limits::WORD)?;
        if !self.flow.is_live {
            return Ok(());
        }
        match *node {
            Node::Simple(simple) => self.simple(simple)?,
            Node::Sequence([]) => self.flow = Flow::ok(self.flow.all()),
            Node::Sequence(nodes) => self.with(|_| {}, |shell| nodes.iter().try_for_each(|node| shell.node(node)))?,
            Node::Chain { first, links } => chain(self, first, links)?,
            Node::Pipeline(stages) => pipeline(self, stages)?,
            Node::Not(body) => {
                tested(self, body)?;
                self.flow = self.flow.negated();
            }
            Node::Subshell(body) => self.subshell(&mut |shell| shell.node(body))?,
            Node::Background(body) => {
                self.detached(&mut |shell| shell.node(body))?;
                self.flow = Flow::ok(self.flow.all());
            }
            Node::Test(words) => test(self, words)?,
            Node::Arithmetic(expression) => {
                self.loosely(&mut |shell| arithmetic::expand(shell, expression))?;
                self.flow = Flow::either(self.flow.all());
            }
            Node::If { condition, then, otherwise } => {
                tested(self, condition)?;
                let (met, unmet) = self.flow.split(true);
                let then = self.branch(met, &mut |shell| shell.node(then))?;
                let otherwise = self.branch(unmet, &mut |shell| shell.node(otherwise))?;
                self.join(&[then, otherwise])?;
            }
            Node::While { condition, link, body } => loops::while_loop(self, condition, link, body)?,
            Node::For { name, items, is_menu, body } => loops::for_loop(self, name, items, is_menu, body)?,
            Node::Case { subject, arms } => case(self, subject, arms)?,
            Node::Function { name, body } => self.define(name, body),
            Node::Redirected { body, redirects } => self.redirected(redirects, &mut |shell| shell.node(body))?,
            Node::Broken { text, commands } => broken(self, text, commands)?,
        }
        if let Node::Simple(_) | Node::Pipeline(_) | Node::Subshell(_) | Node::Test(_) | Node::Arithmetic(_) = node {
            jumps::check_status(self);
        }
        Ok(())
    }
}

fn tested<'a>(shell: &mut Shell<'a, '_>, node: &'a Node<'a>) -> Walk {
    shell.with(|context| context.is_tested = true, |shell| shell.node(node))
}

/// Walks commands of which any may run, so that none can rule another out.
pub fn any_of<'a>(shell: &mut Shell<'a, '_>, commands: &'a [Node<'a>]) -> Walk {
    for command in commands {
        // Where the command surely goes on, what it sets is taken to stand.
        let ending = shell.branch(shell.flow, &mut |shell| shell.node(command))?;
        if ending.flow.is_live {
            shell.join(&[ending])?;
        }
    }
    shell.flow = Flow::ANY;
    Ok(())
}

/// bash runs the lines before a syntax error, and another shell may run them all.
fn broken<'a>(shell: &mut Shell<'a, '_>, text: &str, commands: &'a [Node<'a>]) -> Walk {
    any_of(shell, commands)?;
    shell.budget.copy(text.len())?;
    let is_whole_command = shell.context.depth == 0;
    let is_in_play =
        shell.watchlist.is_tainted(text) || shell.has_tainted_arguments() || (shell.is_tainted && is_whole_command);
    if is_in_play && !shell.context.is_guess {
        shell.watcher.doubt(Doubt::Unread(Stop::Syntax));
    }
    Ok(())
}

/// `[[ … ]]`. The sides of a comparison of numbers are arithmetic.
fn test<'a>(shell: &mut Shell<'a, '_>, words: &'a [Word<'a>]) -> Walk {
    let compares = words.iter().any(|word| matches!(bare(word), Some("-eq" | "-ne" | "-lt" | "-le" | "-gt" | "-ge")));
    for word in words.iter().filter(|word| compares || bare(word).is_none()) {
        let text = shell.loosely(&mut |shell| shell.text(word))?;
        if compares {
            arithmetic::evaluate(shell, text)?;
        }
    }
    shell.flow = Flow::either(shell.flow.all());
    Ok(())
}

fn is_cd(node: &Node) -> bool {
    matches!(node, Node::Simple(simple) if simple.words.first().and_then(|word| bare(word)) == Some("cd"))
}

/// In `a && b && c`, `c` sees what `b` set, and what follows sees any start of the chain.
fn chain<'a>(shell: &mut Shell<'a, '_>, mut first: &'a Node<'a>, mut links: &'a [(Link, Node<'a>)]) -> Walk {
    let last = links.last().map(|(_, node)| node);
    let walk = |shell: &mut Shell<'a, '_>, node: &'a Node<'a>| match last {
        Some(last) if std::ptr::eq(last, node) => shell.node(node),
        _ => tested(shell, node),
    };
    walk(shell, first)?;
    // As far as values go, a `cd` is taken to succeed, so that `$(cd "$dir" && pwd)` is known.
    let mut lost = Flow::DEAD;
    while is_cd(first)
        && let [(Link::And, next), rest @ ..] = links
    {
        let (entering, skipping) = shell.flow.split(true);
        (first, links, lost, shell.flow) = (next, rest, lost.or(skipping), entering);
        walk(shell, first)?;
    }
    shell.flow = shell.flow.or(lost);
    for run in links.chunk_by(|(one, _), (other, _)| one == other) {
        let (mut endings, mark) = (Vec::new(), shell.variables.mark());
        let whole = shell.branch(shell.flow, &mut |shell| {
            for (link, node) in run {
                let (entering, skipping) = shell.flow.split(*link == Link::And);
                endings.push(Ending { flow: skipping, ..shell.ending_since(mark)? });
                shell.flow = entering;
                walk(shell, node)?;
            }
            Ok(())
        })?;
        endings.push(whole);
        shell.join(&endings)?;
    }
    Ok(())
}

fn pipeline<'a>(shell: &mut Shell<'a, '_>, stages: &'a [Node<'a>]) -> Walk {
    let pipefail = shell.variables.option(ShellOption::PipeFail);
    let mut stdin = shell.context.stdin;
    // The paths on which every stage so far has succeeded, and those on which one has failed.
    let (mut clean, mut spoilt) = (shell.flow.all(), Paths::NONE);
    for (index, stage) in stages.iter().enumerate() {
        let before = shell.flow.all();
        let mut run =
            |shell: &mut Shell<'a, '_>| shell.with(|context| context.stdin = stdin, |shell| shell.node(stage));
        if index + 1 < stages.len() {
            stdin = shell.capture(&mut |shell| shell.subshell(&mut run))?;
        } else if shell.variables.option(ShellOption::LastPipe) == Some(false) {
            shell.subshell(&mut run)?;
        } else {
            shell.maybe(&mut run)?;
        }
        let Flow { ok, failed, .. } = shell.flow;
        spoilt = spoilt.followed_by(before, shell.flow.all()).or(failed);
        clean = clean.followed_by(before, ok);
    }
    let strict = Flow { ok: clean, failed: spoilt, is_live: true };
    shell.flow = pipefail.map_or(shell.flow.or(strict), |is_on| if is_on { strict } else { shell.flow });
    Ok(())
}

fn case<'a>(shell: &mut Shell<'a, '_>, subject: Word<'a>, arms: &'a [Arm<'a>]) -> Walk {
    let subject = shell.loosely(&mut |shell| shell.text(subject))?;
    // Only a subject that is plainly known rules arms out, as in `./tool.sh status`.
    let is_known = (1..64).contains(&subject.len())
        && hole::is_known(subject)
        && shell.variables.option(ShellOption::NoCaseMatch) == Some(false);
    let mut endings = Vec::new();
    let (mut is_settled, mut is_entered) = (false, false);
    for arm in arms {
        for pattern in arm.patterns {
            let is_bare = bare(pattern).is_some();
            let pattern = shell.loosely(&mut |shell| shell.text(pattern))?;
            let is_plain = is_known && pattern.len() < 64 && hole::is_known(pattern) && !pattern.contains(['[', '(']);
            let is_match = (is_bare && pattern == "*") || (is_plain && WildMatch::new(pattern).matches(subject));
            is_entered |= is_match || !is_plain;
            is_settled |= is_match && (is_bare || pattern == subject) && !arm.falls_through;
        }
        if is_entered && arm.falls_through {
            shell.maybe(&mut |shell| shell.node(&arm.body))?;
        } else if is_entered {
            endings.push(shell.branch(shell.flow, &mut |shell| shell.node(&arm.body))?);
        }
        is_entered &= arm.falls_through;
        if is_settled {
            return shell.join(&endings);
        }
    }
    let falls_out = arms.iter().any(|arm| arm.falls_through);
    endings.push(if falls_out { shell.flow } else { Flow::DEAD }.or(Flow::ok(shell.flow.all())).into());
    shell.join(&endings)
}
