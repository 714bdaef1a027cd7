//! Guesses, from the tokens of code in another language, which commands it starts.
//!
//! A string with a hint is tried as shell text, and a list that starts with a program as its arguments.

use super::tokens::Token;
use crate::shell::limits::{self, Budget, Walk};
use crate::shell::runners::programs::{Kind, program_name, watched_kind};
use crate::shell::{Partial, Watchlist, literal};
use bumpalo::Bump;

type Argv<'a> = Vec<Partial<'a>>;

const STARTERS: [&str; 30] = [
    "subprocess",
    "system",
    "popen",
    "Popen",
    "popen3",
    "spawn",
    "spawnSync",
    "spawnlp",
    "spawnvp",
    "exec",
    "execSync",
    "execFile",
    "execFileSync",
    "execa",
    "execaSync",
    "execvp",
    "execlp",
    "execv",
    "execl",
    "execute",
    "shell_exec",
    "passthru",
    "proc_open",
    "Command",
    "Open3",
    "create_subprocess_exec",
    "create_subprocess_shell",
    "getline",
    "shell",
    "$",
];
/// A string handed to one of these is only text.
const PRINTERS: [&str; 24] = [
    "print",
    "printf",
    "puts",
    "say",
    "echo",
    "log",
    "info",
    "warn",
    "warning",
    "error",
    "debug",
    "exit",
    "die",
    "write",
    "write_text",
    "writeFile",
    "writeFileSync",
    "appendFileSync",
    "replace",
    "sub",
    "includes",
    "startswith",
    "search",
    "count",
];

/// Adds a hole for a name's value to the pieces of a string, unless they end with one.
fn push_unknown(pieces: &mut Vec<Partial>) {
    if pieces.last().is_none_or(|last| last.is_empty() || !last.known_end().is_empty()) {
        pieces.push(Partial::UNKNOWN);
    }
}

/// The items of a list or call, from its first token to its closing bracket. Inner lists are flattened.
fn items<'a>(arena: &'a Bump, tokens: &[Token<'a>]) -> Argv<'a> {
    let (mut items, mut item, mut depth) = (Vec::new(), Vec::new(), 0);
    let mut rest = tokens.iter().take(400).peekable();
    while let Some(token) = rest.next() {
        match token {
            Token::Mark(b'(' | b'{') => depth += 1,
            Token::Mark(b'[') if depth > 0 || !item.is_empty() => depth += 1,
            Token::Mark(b')' | b'}' | b']') if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            Token::Mark(b']') if rest.peek() == Some(&&Token::Mark(b'+')) => {
                items.push(Partial::concat(arena, &std::mem::take(&mut item)));
                rest.next();
                item.extend((rest.peek() != Some(&&Token::Mark(b'['))).then_some(Partial::WORDS));
            }
            Token::Mark(b')' | b']' | b';' | b'}' | b'=') => break,
            Token::Mark(b',') => items.push(Partial::concat(arena, &std::mem::take(&mut item))),
            Token::Mark(b'*' | b'.') if item.is_empty() => item.push(Partial::WORDS),
            Token::Text(text) => item.extend((!text.is_empty()).then_some(*text)),
            Token::Name(_) if rest.peek() == Some(&&Token::Mark(b'=')) => break,
            Token::Name(_) => push_unknown(&mut item),
            _ => {}
        }
    }
    items.push(Partial::concat(arena, &item));
    items.retain(|item| !item.is_empty());
    items
}

/// A string and whatever is joined to it.
fn joined<'a>(arena: &'a Bump, tokens: &[Token<'a>]) -> Partial<'a> {
    let mut pieces = Vec::new();
    for (at, token) in tokens.iter().enumerate().take(64) {
        match token {
            Token::Mark(b'\n') if matches!(tokens.get(at + 1), Some(Token::Text(_))) => {}
            Token::Text(part) | Token::Ticked(part) => pieces.push(*part),
            Token::Name(_) => push_unknown(&mut pieces),
            Token::Mark(b'+') => {}
            Token::Mark(_) => break,
        }
    }
    Partial::concat(arena, &pieces)
}

/// The list that starts at `at`, and whatever is later added to the variable that it is put in.
fn grown<'a>(arena: &'a Bump, tokens: &[Token<'a>], at: usize, budget: &mut Budget) -> Walk<Argv<'a>> {
    let mut list = items(arena, &tokens[at..]);
    let start = tokens[..at].iter().rposition(|token| *token != Token::Mark(b'\n')).unwrap_or(0);
    if let [.., variable @ Token::Name(_), Token::Mark(b'=')] = &tokens[..start] {
        budget.spend(tokens.len() - at)?;
        for later in (at..tokens.len()).filter(|&later| tokens[later] == *variable) {
            match &tokens[later + 1..] {
                [Token::Mark(b'+'), Token::Mark(b'='), rest @ ..]
                | [Token::Mark(b'.'), Token::Name("append" | "extend" | "push"), Token::Mark(b'('), rest @ ..] => {
                    budget.spend(limits::COMMAND * 4)?;
                    list.extend(items(arena, rest));
                }
                [Token::Mark(b'='), ..] => break,
                _ => {}
            }
        }
    }
    Ok(list)
}

fn as_shell(text: Partial<'_>) -> Argv<'_> {
    vec![literal("sh"), literal("-c"), text]
}

/// The words before the unknown rest, in a helper's `["git", "remote", *args]` or `"git " + args`.
fn open_start<'a>(command: &[Partial<'a>], watchlist: &dyn Watchlist) -> Option<Argv<'a>> {
    let is_main = |program: &str| watchlist.main_programs().contains(&&*program_name(program));
    match command {
        [_, _, text] if command[0] == "sh" => {
            let (program, rest) = text.split_once(' ')?;
            (is_main(&program) && rest.starts_unknown()).then(|| vec![program])
        }
        [program, ..] if !is_main(program) => None,
        [program] => Some(vec![*program]),
        [start @ .., last] if *last == Partial::WORDS && start.len() <= 2 => Some(start.to_vec()),
        [program, first, ..] => first.starts_unknown().then(|| vec![*program]),
        [] => None,
    }
}

pub fn commands<'a>(
    arena: &'a Bump,
    tokens: &[Token<'a>],
    language: &str,
    watchlist: &dyn Watchlist,
    budget: &mut Budget,
) -> Walk<Vec<Argv<'a>>> {
    let is_awk = language.ends_with("awk");
    let can_start = tokens.iter().any(|token| {
        matches!(token, Token::Name(name) if STARTERS.contains(name)) || (is_awk && *token == Token::Mark(b'|'))
    });
    let prints =
        |name: &str| PRINTERS.contains(&name) || ["Error", "Exit", "Exception"].iter().any(|end| name.ends_with(end));
    let names_watched = |text: &str| {
        watchlist.has_hint(text)
            || text.split(' ').next().is_some_and(|first| watchlist.main_programs().contains(&first))
    };
    // Lists that do not start with a program are tails, which a helper may hand to a watched program.
    let (mut commands, mut tails) = (Vec::new(), Vec::new());
    // For each open bracket, the name before it and whether it holds a command's words.
    let mut open: Vec<(&str, bool)> = Vec::new();
    let mut last = None;
    for (at, token) in tokens.iter().enumerate().filter(|(_, token)| **token != Token::Mark(b'\n')) {
        let before = last.replace(token);
        let name_before = if let Some(Token::Name(name)) = before { name } else { "" };
        match token {
            Token::Mark(b'(' | b'[' | b'{') => open.push((name_before, false)),
            Token::Mark(b')' | b']' | b'}') => _ = open.pop(),
            Token::Ticked(_) if !language.starts_with("py") => commands.push(as_shell(joined(arena, &tokens[at..]))),
            Token::Text(text) if can_start => {
                budget.spend(limits::COMMAND + text.len() / 4)?;
                let callee = open.iter().rev().take(4).map(|(name, _)| *name).find(|name| !name.is_empty());
                let is_printed = callee.is_some_and(prints) || (prints(name_before) && !is_awk);
                let is_first = matches!(before, Some(Token::Mark(b'(' | b'[')));
                let is_listed = open.last().is_some_and(|(_, is_argv)| *is_argv);
                let is_docstring = matches!(tokens[..at].last(), None | Some(Token::Mark(b'\n'))) && open.is_empty();
                if is_printed || is_listed || is_docstring {
                    continue;
                } else if text.contains(char::is_whitespace) {
                    commands.extend(names_watched(text).then(|| as_shell(joined(arena, &tokens[at..]))));
                    tails.extend(is_first.then(|| joined(arena, &tokens[at..]).shell_words(arena)).flatten());
                } else if watched_kind(text, watchlist)
                    .is_some_and(|kind| is_first || (kind == Kind::Client && !open.is_empty()))
                {
                    commands.push(grown(arena, tokens, at, budget)?);
                    open.last_mut().into_iter().for_each(|(_, is_argv)| *is_argv = is_first);
                } else if is_first {
                    tails.push(grown(arena, tokens, at, budget)?);
                }
            }
            _ => {}
        }
    }
    let mut starts: Vec<_> = commands.iter().filter_map(|command| open_start(command, watchlist)).collect();
    starts.dedup();
    if !tails.is_empty() {
        budget.spend(starts.len() * tails.iter().map(Vec::len).sum::<usize>())?;
        commands.retain(|command| open_start(command, watchlist).is_none() || command.len() > 3);
        commands.extend(starts.iter().flat_map(|start| tails.iter().map(|tail| [&start[..], tail].concat())));
    }
    Ok(commands)
}
