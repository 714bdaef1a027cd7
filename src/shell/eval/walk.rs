//! Walks a script's structure as bash would run it, but down every branch: lists, pipelines, `if` and `case`.
//!
//! Each branch is walked from the same state and undone, and then what they left is joined.

use super::edits::{Edit, Reach};
use super::expand::Expander;
use super::files::Piece;
use super::flow::{Flow, Paths};
use super::shell::{BranchEnd, Shell};
use super::variables::ShellOption;
use super::{arithmetic, command, conditions, functions, io, jumps, loops, scripts, zsh};
use crate::shell::limits::{self, Stop, Walk};
use crate::shell::syntax::tree::{Arm, Link, Node, Word, bare};
use crate::shell::{Obstacle, Partial};
use wildmatch::WildMatch;

pub fn node<'a>(shell: &mut Shell<'a, '_>, tree: &'a Node<'a>) -> Walk {
    shell.budget.spend(limits::WORD)?;
    if !shell.flow.is_live || shell.repeats.trial == Some(true) {
        return Ok(());
    }
    shell.weigh_going_on();
    match *tree {
        Node::Simple(simple) => command::simple(shell, simple)?,
        Node::Sequence([]) => shell.flow = Flow::ok(shell.flow.all()),
        Node::Sequence(nodes) => shell.with(|_| {}, |shell| nodes.iter().try_for_each(|tree| node(shell, tree)))?,
        Node::Chain { first, links } => chain(shell, first, links)?,
        Node::Pipeline(stages) => pipeline(shell, stages)?,
        Node::Not(body) => {
            tested(shell, body)?;
            shell.flow = shell.flow.negated();
        }
        Node::Subshell(body) => shell.subshell(&mut |shell| node(shell, body))?,
        Node::Background(body) => {
            shell.detached(&mut |shell| node(shell, body))?;
            shell.flow = Flow::ok(shell.flow.all());
        }
        Node::Test(words) => test(shell, words)?,
        Node::Arithmetic(expression) => {
            Expander::loose(shell).arithmetic(expression)?;
            shell.flow = Flow::either(shell.flow.all());
        }
        Node::If { condition, then, otherwise } if let Some(holds) = conditions::decided(shell, condition)? => {
            shell.nested(&mut |shell| node(shell, if holds { then } else { otherwise }))?
        }
        Node::If { condition, then, otherwise } => {
            tested(shell, condition)?;
            let (met, unmet) = shell.flow.split(true);
            let then = shell.branch(met, &mut |shell| node(shell, then))?;
            let otherwise = shell.branch(unmet, &mut |shell| node(shell, otherwise))?;
            shell.join(&[then, otherwise])?;
        }
        Node::While { condition, link, body } => loops::while_loop(shell, condition, link, body)?,
        Node::For { name, items, is_menu, body } => loops::for_loop(shell, name, items, is_menu, body)?,
        Node::Case { subject, arms } => case(shell, subject, arms)?,
        Node::Function { name, body } => {
            functions::define(shell, name, body);
            if shell.is_zsh() {
                zsh::note_definition(shell, name)?;
            }
        }
        Node::Redirected { body, redirects } => io::redirected(shell, redirects, &mut |shell| node(shell, body))?,
        Node::Omitted => omitted(shell)?,
        Node::Broken { text, commands } => broken(shell, text, commands)?,
    }
    if let Node::Simple(_) | Node::Pipeline(_) | Node::Subshell(_) | Node::Test(_) | Node::Arithmetic(_) = tree {
        jumps::check_status(shell);
    }
    Ok(())
}

/// Statements that start nothing and set nothing that is used. They may still print, fail, or change a file.
fn omitted(shell: &mut Shell) -> Walk {
    shell.set_status(None);
    jumps::may_abort(shell, shell.flow.all());
    jumps::check_status(shell);
    shell.files.edit(Edit { folder: Partial::START, args: &[Partial::UNKNOWN], reach: Reach::Anywhere });
    if shell.context.is_captured {
        let mut printed = shell.variables.made_from(shell.variables.get("@"));
        if !matches!(shell.context.stdin, [Piece::Text(Partial::WORDS | Partial::UNKNOWN)]) {
            printed = io::made_from(shell, shell.context.stdin, &[printed])?;
        }
        shell.output.push(Piece::Text(printed));
    }
    Ok(())
}

fn tested<'a>(shell: &mut Shell<'a, '_>, tree: &'a Node<'a>) -> Walk {
    shell.with(|context| context.is_tested = true, |shell| node(shell, tree))
}

/// Walks commands of which any may run, so that none can rule another out.
pub fn any_of<'a>(shell: &mut Shell<'a, '_>, commands: &'a [Node<'a>]) -> Walk {
    for command in commands {
        // Where the command surely goes on, what it sets is taken to stand.
        let ending = shell.branch(shell.flow, &mut |shell| node(shell, command))?;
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
    let is_in_play = shell.watchlist.is_tainted(Partial::from_walk(text))
        || scripts::has_tainted_arguments(shell)
        || (shell.is_tainted && is_whole_command);
    if is_in_play && !shell.context.is_guess {
        shell.doubt(Obstacle::Unread(Stop::Syntax));
    }
    Ok(())
}

/// `[[ … ]]`. The sides of a comparison of numbers are arithmetic.
fn test<'a>(shell: &mut Shell<'a, '_>, words: &'a [Word<'a>]) -> Walk {
    let compares = words.iter().any(|word| matches!(bare(word), Some("-eq" | "-ne" | "-lt" | "-le" | "-gt" | "-ge")));
    for word in words.iter().filter(|word| compares || bare(word).is_none()) {
        let text = Expander::loose(shell).text(word)?;
        if compares {
            arithmetic::evaluate(shell, text)?;
        }
    }
    shell.flow = Flow::either(shell.flow.all());
    Ok(())
}

fn is_cd(tree: &Node) -> bool {
    matches!(tree, Node::Simple(simple) if simple.words.first().and_then(|word| bare(word)) == Some("cd"))
}

/// In `a && b && c`, `c` sees what `b` set, and what follows sees any start of the chain.
fn chain<'a>(shell: &mut Shell<'a, '_>, mut first: &'a Node<'a>, mut links: &'a [(Link, Node<'a>)]) -> Walk {
    let last = links.last().map(|(_, tree)| tree);
    let walk = |shell: &mut Shell<'a, '_>, tree: &'a Node<'a>| match last {
        Some(last) if std::ptr::eq(last, tree) => node(shell, tree),
        _ => tested(shell, tree),
    };
    while let Some(holds) = conditions::decided(shell, first)? {
        let Some(at) = links.iter().position(|(link, _)| (*link == Link::And) == holds) else {
            shell.set_status(Some(holds));
            return Ok(());
        };
        (first, links) = (&links[at].1, &links[at + 1..]);
    }
    let start = shell.files.mark();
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
    let mut previous = Some(first);
    for run in links.chunk_by(|(one, _), (other, _)| one == other) {
        let (mut endings, mark) = (Vec::new(), shell.variables.mark());
        let whole = shell.branch(shell.flow, &mut |shell| {
            for (link, tree) in run {
                let (entering, skipping) = shell.flow.split(*link == Link::And);
                endings.push(BranchEnd { flow: skipping, ..shell.ending_since(mark)? });
                shell.flow = entering;
                if let (Link::And, Some(Node::Simple(simple))) = (link, previous.replace(tree)) {
                    shell.files.confirm_notes(start, std::ptr::from_ref(*simple).addr());
                }
                walk(shell, tree)?;
            }
            Ok(())
        })?;
        endings.push(whole);
        previous = None;
        shell.budget.spend(shell.files.doubt_notes_since(start))?;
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
            |shell: &mut Shell<'a, '_>| shell.with(|context| context.stdin = stdin, |shell| node(shell, stage));
        if index + 1 < stages.len() {
            stdin = io::capture(shell, &mut |shell| shell.subshell(&mut run))?;
        } else if shell.is_zsh() && shell.variables.option(ShellOption::WordSplit) == Some(false) {
            // The last stage runs in the shell itself, unless zsh is imitating sh.
            run(shell)?;
        } else if !shell.is_zsh() && shell.variables.option(ShellOption::LastPipe) == Some(false) {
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
    let subject = Expander::loose(shell).text(subject)?;
    // Only a subject that is plainly known rules arms out, as in `./tool.sh status`.
    let is_known = (1..64).contains(&subject.len())
        && subject.is_known()
        && shell.variables.option(ShellOption::NoCaseMatch) == Some(false);
    let mut endings = Vec::new();
    let (mut is_settled, mut is_entered) = (false, false);
    for arm in arms {
        for pattern in arm.patterns {
            let is_bare = bare(pattern).is_some();
            let pattern = Expander::loose(shell).text(pattern)?;
            let is_plain = is_known && pattern.len() < 64 && pattern.is_known() && !pattern.contains(['[', '(']);
            let is_plain = is_plain && !(shell.is_zsh() && pattern.contains(zsh::PATTERN_MARKS));
            let is_match = (is_bare && pattern == "*") || (is_plain && WildMatch::new(&pattern).matches(&subject));
            is_entered |= is_match || !is_plain;
            is_settled |= is_match && (is_bare || pattern == subject) && !arm.falls_through;
        }
        if is_entered && arm.falls_through {
            shell.maybe(&mut |shell| node(shell, &arm.body))?;
        } else if is_entered {
            endings.push(shell.branch(shell.flow, &mut |shell| node(shell, &arm.body))?);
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
