//! Builds the tree of a slice, with [`Node::Omitted`] for each run of statements that is left out.

use super::statements::Statement;
use crate::shell::syntax::tree::{Arm, Node};
use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

struct Pruner<'a, 's> {
    arena: &'a Bump,
    statements: &'s [Statement<'a>],
    kept: &'s [bool],
    /// The place of the next node, which are taken in the order in which they were listed.
    at: usize,
}

pub fn prune<'a>(arena: &'a Bump, tree: &'a Node<'a>, statements: &[Statement<'a>], kept: &[bool]) -> Node<'a> {
    Pruner { arena, statements, kept, at: 0 }.node(tree)
}

impl<'a> Pruner<'a, '_> {
    fn boxed(&mut self, node: &'a Node<'a>) -> &'a Node<'a> {
        self.arena.alloc(self.node(node))
    }

    fn node(&mut self, node: &'a Node<'a>) -> Node<'a> {
        debug_assert!(std::ptr::eq(self.statements[self.at].node, node));
        if !self.kept[self.at] {
            self.at = self.statements[self.at].end;
            return match *node {
                // Without its definition, a call would be taken for a program that may run its arguments.
                Node::Function { name, .. } => Node::Function { name, body: &Node::Omitted },
                Node::Sequence([]) => *node,
                _ => Node::Omitted,
            };
        }
        self.at += 1;
        let arena = self.arena;
        match *node {
            Node::Sequence(nodes) => {
                let mut left = ArenaVec::new_in(arena);
                for node in nodes {
                    let node = self.node(node);
                    if !matches!((left.last(), node), (Some(Node::Omitted), Node::Omitted)) {
                        left.push(node);
                    }
                }
                Node::Sequence(left.into_bump_slice())
            }
            Node::Chain { first, links } => Node::Chain {
                first: self.boxed(first),
                links: arena.alloc_slice_fill_iter(links.iter().map(|(link, node)| (*link, self.node(node)))),
            },
            Node::If { condition, then, otherwise } => {
                Node::If { condition: self.boxed(condition), then: self.boxed(then), otherwise: self.boxed(otherwise) }
            }
            Node::While { condition, link, body } => {
                Node::While { condition: self.boxed(condition), link, body: self.boxed(body) }
            }
            Node::Case { subject, arms } => {
                let arms = arms.iter().map(|arm| Arm { body: self.node(&arm.body), ..*arm });
                Node::Case { subject, arms: arena.alloc_slice_fill_iter(arms) }
            }
            Node::Not(body) => Node::Not(self.boxed(body)),
            Node::Subshell(body) => Node::Subshell(self.boxed(body)),
            Node::Background(body) => Node::Background(self.boxed(body)),
            Node::For { name, items, is_menu, body } => Node::For { name, items, is_menu, body: self.boxed(body) },
            Node::Function { name, body } => Node::Function { name, body: self.boxed(body) },
            Node::Redirected { body, redirects } => Node::Redirected { body: self.boxed(body), redirects },
            Node::Simple(_)
            | Node::Pipeline(_)
            | Node::Test(_)
            | Node::Arithmetic(_)
            | Node::Broken { .. }
            | Node::Omitted => *node,
        }
    }
}
