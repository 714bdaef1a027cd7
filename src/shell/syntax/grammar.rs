//! Gives a lexed script its structure. This is the only module that knows rable.

use super::tree::{Arm, Node, Script, Simple, bare};
use crate::shell::limits::{self, Budget, Stop, Walk};
use bumpalo::Bump;
use rable::{ListOperator, NodeKind};

pub fn tree<'a>(arena: &'a Bump, script: &'a Script<'a>, budget: &mut Budget) -> Walk<&'a Node<'a>> {
    if let Some(tree) = script.tree.get() {
        return Ok(tree);
    }
    let tree = if script.skeleton == "c0" {
        Node::Simple(&script.commands[0])
    } else {
        budget.spend(script.skeleton.len() * limits::SKELETON_BYTE)?;
        let lines = rable::parse(script.skeleton, false).map_err(|_| Stop::Syntax)?;
        let builder = Builder { arena, commands: script.commands };
        Node::Sequence(builder.each(&lines, |line| builder.node(line))?)
    };
    let tree = &*arena.alloc(tree);
    script.tree.set(Some(tree));
    Ok(tree)
}

struct Builder<'a> {
    arena: &'a Bump,
    commands: &'a [Simple<'a>],
}

impl<'a> Builder<'a> {
    fn each<T, U: Copy>(&self, items: &[T], build: impl Fn(&T) -> Walk<U>) -> Walk<&'a [U]> {
        Ok(self.arena.alloc_slice_try_fill_with(items.len(), |index| build(&items[index]))?)
    }

    /// The command that a name in the skeleton stands for.
    fn named(&self, name: &str) -> Walk<&'a Simple<'a>> {
        let index = name.strip_prefix('c').and_then(|digits| digits.parse::<usize>().ok());
        index.and_then(|index| self.commands.get(index)).ok_or(Stop::Syntax)
    }

    fn simple(&self, node: &rable::Node) -> Walk<&'a Simple<'a>> {
        match &node.kind {
            NodeKind::Word { value, .. } => self.named(value),
            NodeKind::Redirect { target, .. } => self.simple(target),
            _ => Err(Stop::Syntax),
        }
    }

    fn boxed(&self, node: &rable::Node) -> Walk<&'a Node<'a>> {
        Ok(self.arena.alloc(self.node(node)?))
    }

    fn node(&self, node: &rable::Node) -> Walk<Node<'a>> {
        let (body, redirects) = match &node.kind {
            NodeKind::Empty => return Ok(Node::Sequence(&[])),
            NodeKind::List { .. } => return self.list(node),
            NodeKind::Pipeline { commands, .. } => {
                return Ok(Node::Pipeline(self.each(commands, |one| self.node(one))?));
            }
            NodeKind::Function { name, body } => {
                let name = self.named(name)?.words.first().and_then(|word| bare(word)).ok_or(Stop::Syntax)?;
                return Ok(Node::Function { name, body: self.boxed(body)? });
            }
            NodeKind::Command { words, redirects, .. } => match &words[..] {
                [word] => (Node::Simple(self.simple(word)?), redirects),
                _ => return Err(Stop::Syntax),
            },
            NodeKind::BraceGroup { body, redirects } => (self.node(body)?, redirects),
            NodeKind::Subshell { body, redirects } => (Node::Subshell(self.boxed(body)?), redirects),
            NodeKind::If { condition, then_body, else_body, redirects } => {
                let otherwise = else_body
                    .as_ref()
                    .map_or_else(|| Ok(&*self.arena.alloc(Node::Sequence(&[]))), |body| self.boxed(body))?;
                (Node::If { condition: self.boxed(condition)?, then: self.boxed(then_body)?, otherwise }, redirects)
            }
            NodeKind::While { condition, body, redirects } | NodeKind::Until { condition, body, redirects } => {
                let round = Node::Sequence(self.each(&[condition, body], |one| self.node(one))?);
                (Node::While(self.arena.alloc(round)), redirects)
            }
            NodeKind::For { var, body, redirects, .. } | NodeKind::Select { var, body, redirects, .. } => {
                (Node::For { header: self.named(var)?.words, body: self.boxed(body)? }, redirects)
            }
            NodeKind::Case { word, patterns, redirects } => {
                let first_word = |node: &rable::Node| self.simple(node)?.words.first().copied().ok_or(Stop::Syntax);
                let arms = self.each(patterns, |arm| {
                    let body = arm.body.as_ref().map_or(Ok(Node::Sequence(&[])), |body| self.node(body))?;
                    Ok(Arm {
                        patterns: self.each(&arm.patterns, first_word)?,
                        body,
                        falls_through: arm.terminator != ";;",
                    })
                })?;
                (Node::Case { subject: first_word(word)?, arms }, redirects)
            }
            _ => return Err(Stop::Syntax),
        };
        Ok(match &redirects[..] {
            [] => body,
            [all] => Node::Redirected { body: self.arena.alloc(body), redirects: self.simple(all)?.redirects },
            _ => return Err(Stop::Syntax),
        })
    }

    /// rable nests a list to the left, one level for each item, so this takes it apart in a loop.
    fn list(&self, mut node: &rable::Node) -> Walk<Node<'a>> {
        let is_chain = |operator| matches!(operator, Some(ListOperator::And | ListOperator::Or));
        let starts_chain =
            matches!(&node.kind, NodeKind::List { items } if items.iter().any(|item| is_chain(item.operator)));
        let mut reversed = Vec::new();
        let mut is_detached = false;
        while let NodeKind::List { items } = &node.kind
            && let [left, right @ ..] = &items[..]
            && is_chain(left.operator) == starts_chain
        {
            for item in right.iter().rev() {
                reversed.push((left.operator == Some(ListOperator::Or), self.item(&item.command, is_detached)?));
            }
            is_detached = left.operator == Some(ListOperator::Background);
            node = &left.command;
        }
        reversed.push((false, self.item(node, is_detached)?));
        let items = reversed.into_iter().rev();
        Ok(match starts_chain {
            true => Node::Chain(self.arena.alloc_slice_fill_iter(items)),
            false => Node::Sequence(self.arena.alloc_slice_fill_iter(items.map(|(_, node)| node))),
        })
    }

    fn item(&self, node: &rable::Node, is_detached: bool) -> Walk<Node<'a>> {
        if is_detached { Ok(Node::Subshell(self.boxed(node)?)) } else { self.node(node) }
    }
}
