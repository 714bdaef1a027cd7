//! Programs that run a command for each of some items: `xargs`, `find`, `parallel` and `watch`.

use super::programs::Program;
use super::{launch, wrappers};
use crate::shell::eval::{Shell, io};
use crate::shell::limits::Walk;
use crate::shell::{Partial, has_word, literal};

/// `xargs` with more known lines than this runs once, with the line unknown.
const MAX_ITEMS: usize = 32;

/// Runs each command as a program of its own.
fn launch_each<'a, 'w>(shell: &mut Shell<'a, 'w>, commands: &[Vec<Partial<'a>>], is_repeated: bool) -> Walk {
    let mut run = |shell: &mut Shell<'a, 'w>| {
        commands.iter().try_for_each(|command| shell.detached(&mut |shell| launch(shell, command)))
    };
    if is_repeated { shell.repeatedly(&mut run) } else { run(shell) }
}

fn replaced<'a>(shell: &mut Shell<'a, '_>, words: &[Partial<'a>], mark: &str, item: Partial) -> Walk<Vec<Partial<'a>>> {
    let mut words = words.to_vec();
    for word in &mut words {
        shell.budget().scan(word.len() + word.matches(mark).count().saturating_mul(item.len()))?;
        *word = word.replace(shell.arena(), mark, item);
    }
    Ok(words)
}

pub fn xargs<'a>(shell: &mut Shell<'a, '_>, program: &Program, args: &[Partial<'a>]) -> Walk {
    let (arena, watchlist) = (shell.arena(), shell.watchlist());
    let (parsed, command) = program.flags.leading(args);
    let command = if command.is_empty() { const { &[literal("echo")] } } else { command };
    let input = io::known_input(shell)?;
    let input = if parsed.has("arg-file") || parsed.has("delimiter") { watchlist.made_from([input]) } else { input };
    shell.budget().scan(input.len() * 2)?;
    let default_mark = (parsed.has("i") || parsed.has("replace")).then_some(literal("{}"));
    let mark = ["I", "J", "replace"].iter().find_map(|flag| parsed.value(flag)).or(default_mark);
    let mut lines: Vec<Partial> = input.lines().filter(|line| !line.trim().is_empty()).collect();
    if lines.len() > MAX_ITEMS {
        lines = vec![watchlist.made_from([input])];
    }
    let mut commands = Vec::new();
    if let Some(mark) = mark.filter(|mark| !mark.is_empty()) {
        for line in &lines {
            commands.push(replaced(shell, command, &mark, line.trim())?);
        }
        return launch_each(shell, &commands, true);
    }
    let size = parsed.value("max-args").and_then(|count| count.parse().ok()).filter(|&size| size > 0);
    let is_raw = parsed.has("0") || parsed.has("null");
    let items = |line: &Partial<'a>| {
        let mut words = line.shell_words(arena).filter(|_| !is_raw).unwrap_or_else(|| vec![*line]);
        words
            .iter_mut()
            .filter(|word| **word == Partial::UNKNOWN && size != Some(1))
            .for_each(|word| *word = Partial::WORDS);
        words
    };
    let by_line: Vec<_> = lines.iter().map(items).collect();
    let all = by_line.concat();
    let batches: Vec<&[Partial]> = match parsed.has("L") {
        true => by_line.iter().map(Vec::as_slice).collect(),
        false => all.chunks(size.unwrap_or(usize::MAX)).collect(),
    };
    shell.budget().spend(batches.len().saturating_mul(command.len()))?;
    commands.extend(batches.iter().map(|batch| [command, batch].concat()));
    commands.extend(batches.is_empty().then(|| command.to_vec()));
    launch_each(shell, &commands, size.is_some() || parsed.has("L"))
}

pub fn find<'a>(shell: &mut Shell<'a, '_>, args: &[Partial<'a>]) -> Walk {
    let starts = |arg: &Partial| {
        matches!(arg.as_str(), "-exec" | "-execdir" | "-ok" | "-okdir" | "-x" | "-X" | "--exec" | "--exec-batch")
    };
    let mut commands = Vec::new();
    for clause in args.split(|arg| *arg == ";" || *arg == "+") {
        if let Some(at) = clause.iter().position(starts) {
            commands.push(replaced(shell, &clause[at + 1..], "{}", Partial::UNKNOWN)?);
        }
    }
    if has_word(args, "-execdir") || has_word(args, "-okdir") {
        shell.anywhere(&mut |shell| launch_each(shell, &commands, true))?;
    } else {
        launch_each(shell, &commands, true)?;
    }
    io::print_unknown(shell, &[])
}

/// `watch` and `parallel`.
pub fn joiner<'a>(shell: &mut Shell<'a, '_>, name: &str, program: &Program, args: &[Partial<'a>]) -> Walk {
    let (parsed, words) = program.flags.leading(args);
    let (command, items) = words.split_at(words.iter().position(|word| word.starts_with(":::")).unwrap_or(words.len()));
    if command.is_empty() {
        return wrappers::relay(shell, items);
    }
    let item = shell.watchlist().made_from(items.iter().copied().chain([io::known_input(shell)?]));
    let mut command = replaced(shell, command, "{}", item)?;
    if name == "parallel" && !words.iter().any(|word| word.contains('{')) {
        command.push(item);
    }
    if !(parsed.has("x") || parsed.has("exec") || parsed.has("q")) {
        command = vec![literal("sh"), literal("-c"), Partial::join(shell.arena(), &command, " ")];
    }
    launch_each(shell, &[command], true)
}
