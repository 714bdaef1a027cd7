//! Loops. One over a short known list is unrolled. Any other is walked until a round changes nothing more.

use super::expand::Expander;
use super::flow::{Flow, Paths};
use super::jumps::{self, Jump};
use super::shell::{Context, Shell, Step};
use super::store::{Key, Values};
use super::variables::{INHERITED, Variables};
use super::{locate, repeats, walk};
use crate::shell::Partial;
use crate::shell::limits::{self, Walk};
use crate::shell::slice::runs_variable;
use crate::shell::syntax::tree::{Link, Node, Word};

/// A `for` over more words than this is walked with the word unknown.
const MAX_UNROLLED: usize = 32;
/// A variable that still takes new values after this many rounds, as a growing string does, becomes unknown.
const EXACT_ROUNDS: usize = 2;

/// Whether a round gave a variable a value that no earlier round was walked with, so that another is needed.
fn has_new_value<'a>(variables: &Variables<'a>, earlier: Values<'a>, later: Values<'a>) -> bool {
    let has_unknown = earlier
        .iter()
        .any(|value| value.last() == Some(&Partial::WORDS) && value.iter().all(|element| element.is_unknown()));
    // An unknown value already stands for any other, unless that one is tainted or secret.
    match has_unknown {
        true => {
            let origin = variables.made_from(earlier);
            origin.merged(variables.made_from(later)) != origin
        }
        false => later.iter().any(|value| !earlier.contains(value)),
    }
}

/// Walks rounds of a loop of unknown length. `test` decides whether there is another, as a `while`'s condition does.
fn repeat<'a, 'w>(shell: &mut Shell<'a, 'w>, test: Step<'_, 'a, 'w>, body: Step<'_, 'a, 'w>) -> Walk {
    jumps::catch(shell, Jump::Break, &mut |shell| {
        for round in 0.. {
            let (entering, files) = (shell.flow.all(), shell.files.activity());
            let enter = |context: &mut Context| {
                context.is_in_loop = true;
                context.is_alternative |= round > 0;
            };
            let mut walk_round = |shell: &mut Shell<'a, 'w>| {
                shell.with(|context| context.is_tested = true, &mut *test)?;
                if !shell.flow.is_live {
                    return Ok(());
                }
                jumps::may_jump(shell, Jump::Break, Flow::either(shell.flow.failed))?;
                shell.flow = Flow::ok(shell.flow.ok);
                jumps::catch(shell, Jump::Continue, body)
            };
            let ending = shell.with(enter, |shell| shell.branch(Flow::ok(entering), &mut walk_round))?;
            let changed = ending
                .changes
                .iter()
                .filter(|(key, values)| has_new_value(&shell.variables, shell.variables.at(*key), values));
            let changed: Vec<Key> = changed.map(|(key, _)| *key).collect();
            let is_settled = changed.is_empty()
                && entering.or(ending.flow.all()) == entering
                && (round > 0 || !shell.files.has_read_and_written_since(files));
            // A reading that waits for a file is only there to find out which others it needs.
            let is_last = is_settled || (shell.is_hurried() && shell.is_provisional()) || !ending.flow.is_live;
            shell.join(&[Flow::ok(entering).into(), ending])?;
            if is_last {
                break;
            }
            let gives_up = round >= EXACT_ROUNDS || (shell.is_hurried() && !repeats::holds_clue(shell, &changed));
            for key in changed.into_iter().filter(|_| gives_up) {
                shell.variables.widen(key);
            }
        }
        // Every path has left by the test or by a `break`. The values that the last round made may be among theirs.
        shell.flow = Flow::ok(Paths::NONE);
        Ok(())
    })
}

pub fn while_loop<'a>(shell: &mut Shell<'a, '_>, condition: &'a Node<'a>, link: Link, body: &'a Node<'a>) -> Walk {
    let mut test = |shell: &mut Shell<'a, '_>| {
        walk::node(shell, condition)?;
        shell.flow = if link == Link::And { shell.flow } else { shell.flow.negated() };
        Ok(())
    };
    repeat(shell, &mut test, &mut |shell| walk::node(shell, body))
}

/// `for`, or `select` if `is_menu`.
pub fn for_loop<'a>(
    shell: &mut Shell<'a, '_>,
    name: &'a str,
    items: Option<&'a [Word<'a>]>,
    is_menu: bool,
    body: &'a Node<'a>,
) -> Walk {
    let lists = match items {
        None => shell.variables.get("@").to_vec(),
        Some(items) => Expander::each(shell, &mut |reading| reading.fields(items))?,
    };
    let scripts = if let [[pattern]] = lists[..]
        && pattern.ends_with(".sh")
        && runs_variable(body, name)
    {
        locate::matching(shell, *pattern)?
    } else {
        Vec::new()
    };
    for script in scripts {
        // The command may add more, so the loop is walked for any other name as well.
        repeats::note(shell, script)?;
        shell.maybe(&mut |shell| {
            shell.variables.set_named(Partial::from_walk(name), &[script]);
            shell.repeatedly(&mut |shell| {
                jumps::catch(shell, Jump::Break, &mut |shell| {
                    jumps::catch(shell, Jump::Continue, &mut |shell| walk::node(shell, body))
                })
            })
        })?;
    }
    let names = Vec::from_iter(name.split_ascii_whitespace().map(Partial::from_walk));
    let is_zsh = shell.is_zsh();
    // zsh's patterns have more marks, and the whole of such a word is taken for unknown.
    let is_pattern = |item: &Partial| is_zsh && item.contains(['(', '<']) && !item.contains(' ');
    let is_known = |item: &Partial| !item.is_unknown() && !item.contains(['*', '?']) && !is_pattern(item);
    if let [items] = lists[..]
        && !is_menu
        && (1..=MAX_UNROLLED).contains(&items.len())
        && items.iter().all(is_known)
    {
        return jumps::catch(shell, Jump::Break, &mut |shell| {
            for items in items.chunks(names.len()) {
                shell.budget.spend(limits::COMMAND * 2)?;
                items.iter().try_for_each(|item| repeats::note(shell, *item))?;
                for (at, name) in names.iter().enumerate() {
                    shell.variables.set_named(*name, &[items.get(at).copied().unwrap_or_default()]);
                }
                let round = |shell: &mut Shell<'a, '_>| {
                    jumps::catch(shell, Jump::Continue, &mut |shell| walk::node(shell, body))
                };
                shell.with(|context| context.is_in_loop = true, round)?;
                if !shell.flow.is_live {
                    break;
                }
            }
            Ok(())
        });
    }
    let arena = shell.arena;
    let one = |item: &Partial<'a>| {
        let item = if is_pattern(item) { shell.watchlist.made_from([*item]) } else { *item };
        item.replace(arena, "*", Partial::UNKNOWN).replace(arena, "?", Partial::UNKNOWN).as_one_word(arena)
    };
    let mut values: Vec<_> = lists.iter().copied().flatten().map(|item| &arena.alloc([one(item)])[..]).collect();
    if values.is_empty() || names.len() > 1 {
        values.push(&[Partial::UNKNOWN]);
    }
    let mut test = |shell: &mut Shell<'a, '_>| {
        shell.flow = Flow::either(shell.flow.all());
        Ok(())
    };
    repeat(shell, &mut test, &mut |shell| {
        names.iter().for_each(|name| shell.variables.set_any_named(*name, &values));
        if is_menu {
            shell.variables.set("REPLY", INHERITED);
        }
        walk::node(shell, body)
    })
}
