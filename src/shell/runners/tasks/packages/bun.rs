//! bun runs files as well as scripts, by the same command line.

use crate::shell::eval::Shell;
use crate::shell::flags::Flags;
use crate::shell::limits::Walk;
use crate::shell::runners::tasks::files;
use crate::shell::runners::{foreign, launch, shells, unknown};
use crate::shell::{Partial, literal};

pub const FLAGS: Flags = Flags {
    valued: "--cwd --filter/-F --preload/--require/--import/-r --env-file --shell --elide-lines --port --conditions \
             --define/-d --loader/-l --tsconfig-override --install --title --watch-kill-signal --console-depth \
             --tag --otp --access --registry",
    switches: "",
};

/// What bun tries after a name that has no extension, in its order.
const ENDINGS: [&str; 6] = [".tsx", ".ts", ".mjs", ".js", "/index.ts", "/index.js"];

fn has_extension(name: &str, list: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, end)| list.split(' ').any(|one| one == end))
}

/// Whether bun may take the word for a file, even where a script has that name.
pub fn is_file(name: &str) -> bool {
    name == "-" || name.contains('/') || has_extension(name, "ts js mjs cjs mts cts tsx jsx sh")
}

/// Runs the file that a name stands for. Answers with whether there is one.
pub fn run_file<'a>(shell: &mut Shell<'a, '_>, name: Partial<'a>, args: &[Partial<'a>]) -> Walk<bool> {
    if name.contains("node_modules/.bin/") {
        return launch(shell, &[&[name], args].concat()).map(|()| true);
    } else if has_extension(&name, "sh") {
        return shells::script_file(shell, name, args, None).map(|()| true);
    } else if name == "-" || has_extension(&name, "ts js mjs cjs mts") {
        return foreign::interpreter(shell, "bun", &[&[name], args].concat()).map(|()| true);
    }
    let endings = if is_file(&name) { &[""][..] } else { &[] }.iter().chain(&ENDINGS);
    let names = Vec::from_iter(endings.map(|ending| Partial::concat(shell.arena(), &[name, literal(ending)])));
    let Some(file) = files::within(shell, files::current_folder(shell), &names)?.found() else { return Ok(false) };
    foreign::run_code(shell, "bun", file.path, file.text)?;
    unknown::program(shell, args).map(|()| true)
}
