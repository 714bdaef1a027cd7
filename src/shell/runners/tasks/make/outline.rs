//! For a Makefile that is too much to work out: whether a goal may reach a sign, going only by which names each rule and
//! each variable mentions.

use crate::shell::Partial;
use crate::shell::limits::{Budget, Walk};
use crate::shell::names::NameMap;
use crate::shell::runners::tasks::steps::Allowance;

/// A line at the margin, with the recipe or the definition under it. It is emptied once it is reached.
type Block<'a> = Vec<Partial<'a>>;

fn names(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_' && c != '-').filter(|name| !name.is_empty())
}

/// The lines of `texts` that the goals may lead to.
pub fn reached<'a>(budget: &mut Budget, texts: &[Partial<'a>], goals: &[Partial<'a>]) -> Walk<Vec<Partial<'a>>> {
    let (mut blocks, mut by_name, mut pending) = (Vec::<Block>::new(), NameMap::<Vec<usize>>::default(), Vec::new());
    let (mut wants_first_rule, mut is_defining, mut is_continued) = (goals.is_empty(), false, false);
    let mut allowance = Allowance::FULL;
    let is_any_goal = goals.iter().any(|goal| !goal.is_known());
    for (at, text) in texts.iter().enumerate().filter(|(at, text)| !texts[..*at].contains(text)) {
        allowance.spend(budget, text.len() / 2 + at)?;
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            let is_conditional =
                ["ifeq", "ifneq", "ifdef", "ifndef", "else", "endif"].iter().any(|word| line.starts_with(word));
            let is_under = is_defining || is_continued || is_conditional || line.is_empty() || line.starts_with('\t');
            is_defining = (is_defining || line.starts_with("define ")) && !line.starts_with("endef");
            is_continued = line.ends_with('\\');
            if !is_under || blocks.is_empty() {
                let (head, rest) = line.as_str().split_at(line.find([':', '=']).unwrap_or(line.len()));
                let is_rule = rest.starts_with(':') && !rest.contains('=') && !head.starts_with('.');
                let is_run_at_once =
                    (rest.is_empty() && !is_defining) || rest.contains("shell") || rest.contains("eval");
                let is_first = is_rule && std::mem::take(&mut wants_first_rule);
                if is_any_goal || is_run_at_once || is_first || head.contains('%') || head.starts_with(".DEFAULT") {
                    pending.push(blocks.len());
                }
                names(head).for_each(|name| by_name.entry(name).push(blocks.len()));
                blocks.push(Block::default());
            }
            blocks.last_mut().into_iter().for_each(|block| block.push(line));
        }
    }
    let (mut lines, mut searched) = (goals.to_vec(), 0);
    loop {
        if let Some(line) = lines.get(searched) {
            allowance.spend(budget, line.len())?;
            names(line.as_str()).for_each(|name| pending.append(by_name.entry(name)));
            searched += 1;
        } else if let Some(block) = pending.pop().map(|at| &mut blocks[at]) {
            lines.append(block);
        } else {
            return Ok(lines);
        }
    }
}
