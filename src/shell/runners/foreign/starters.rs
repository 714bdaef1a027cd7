//! Which calls start a process.

use super::outline::{Invocation, Outline};
use super::tokens::Token::{Line, Mark, Name, Text};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Starter {
    Sure,
    /// A function of some library whose name or arguments suggest it, such as `run`.
    Likely,
    /// GitPython's `repo.git.push(…)`, or simple-git's `git.push(…)`.
    GitPush,
    /// The gh-pages library, which does what its program does.
    Pages,
    /// A function that was made for one program, as by `gh = spawner("gh")`.
    Bound(&'static str),
}

/// What some code shows of how it starts processes.
#[derive(Debug, Default)]
pub struct Starters<'a> {
    names_subprocess: bool,
    names_simple_git: bool,
    /// Other names for a library's functions, as after `sh = promisify(exec)`, each with the real one.
    aliases: Vec<(&'a str, &'a str)>,
    /// Names for what a call with a program's name gave back, each with that program.
    bound: Vec<(&'a str, &'static str)>,
}

/// The name that the function which is named at `at`, and not called, is imported as or assigned to. For
/// an argument, the name that the call is assigned to.
fn alias<'a>(outline: &Outline<'a>, at: usize) -> Option<&'a str> {
    match (outline.token(at + 1), outline.token(at + 2)) {
        (Name("as"), Name(alias)) => Some(alias),
        (Mark(b')' | b',' | b';') | Line(_), _) => {
            let mut before = (at.saturating_sub(8)..at).rev().take_while(|at| !matches!(outline.token(*at), Line(_)));
            let equals = before.find(|at| outline.token(*at) == Mark(b'='))?;
            if let Name(alias) = outline.before(equals) { Some(alias) } else { None }
        }
        _ => None,
    }
}

impl<'a> Starters<'a> {
    pub fn of(outline: &Outline<'a>, programs: &[&'static str]) -> Self {
        let mut found = Self::default();
        for (at, token) in outline.tokens.iter().enumerate() {
            match *token {
                Name("subprocess") => found.names_subprocess = true,
                Text(text) if text == "simple-git" => found.names_simple_git = true,
                Text(text) if found.bound.len() < 16 && matches!(outline.before(at), Mark(b'(' | b',')) => {
                    let program = programs.iter().copied().find(|program| text == *program);
                    found.bound.extend(program.and_then(|program| Some((alias(outline, at)?, program))));
                }
                Name(
                    name @ ("exec" | "execFile" | "execSync" | "execFileSync" | "spawn" | "spawnSync" | "execa" | "run"
                    | "call" | "check_call" | "check_output" | "Popen"),
                ) if found.aliases.len() < 16
                    && outline.names.get(name).is_none_or(|uses| uses.functions.is_empty()) =>
                {
                    found.aliases.extend(alias(outline, at).map(|alias| (alias, name)))
                }
                _ => {}
            }
        }
        found
    }

    /// Gives a call by an alias its real name.
    pub fn unalias(&self, call: &mut Invocation<'a>) {
        let known = self.aliases.iter().find(|(alias, _)| *alias == call.path[0] && call.path[1].is_empty());
        call.path[0] = known.map_or(call.path[0], |(_, name)| name);
    }

    pub fn starter(&self, outline: &Outline, call: &Invocation) -> Option<Starter> {
        let [name, receiver, outer] = call.path;
        let is_library = matches!(
            receiver,
            "" | "cp" | "child_process" | "childProcess" | "shell" | "shelljs" | "exec" | "Kernel" | "os" | "()"
        );
        if let Some((_, program)) = self.bound.iter().find(|(bound, _)| *bound == name && receiver.is_empty()) {
            return Some(Starter::Bound(program));
        }
        Some(match name {
            "system" | "popen" | "Popen" | "popen3" | "capture2" | "capture2e" | "capture3" => Starter::Sure,
            "check_call" | "check_output" | "getoutput" | "getstatusoutput" => Starter::Sure,
            "create_subprocess_exec" | "create_subprocess_shell" | "shell_exec" | "passthru" => Starter::Sure,
            "proc_open" | "$" | "execSync" | "execFile" | "execFileSync" | "getExecOutput" => Starter::Sure,
            "run" | "call" if self.names_subprocess && matches!(receiver, "" | "subprocess" | "sp") => Starter::Sure,
            "push" if receiver == "git" && (!outer.is_empty() || self.names_simple_git) => Starter::GitPush,
            "publish" if receiver.eq_ignore_ascii_case("ghpages") => Starter::Pages,
            "Command" if receiver == "Deno" => Starter::Sure,
            "exec" | "execute" if !is_library => return None,
            "run" | "call" | "sh" | "shell" | "cmd" | "command" | "execute" => Starter::Likely,
            _ if name.starts_with("exec") || name.starts_with("spawn") => Starter::Sure,
            _ if name.starts_with("run") => Starter::Likely,
            // Whatever its name, a function that is handed a word and then a list may take them for a command.
            _ => match [0, 1, 2].map(|next| outline.token(call.arguments.start + next)) {
                [Text(word), Mark(b','), Mark(b'[')]
                    if receiver.is_empty() && name.starts_with(char::is_lowercase) && !word.contains(' ') =>
                {
                    Starter::Likely
                }
                _ => return None,
            },
        })
    }
}
