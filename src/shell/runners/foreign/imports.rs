//! Finds the local modules that a script imports, without tokenizing it: most scripts have nothing to do with what is
//! watched, and must stay cheap.

use super::code::Code;
use super::tokens::{Language, is_name_byte};
use crate::shell::eval::{Shell, locate, scripts};
use crate::shell::limits::{MAX_BYTES, Walk};
use crate::shell::{Partial, literal};

/// How many imports deep modules are read, and how many once there is a hint. Each level is a round of file reads.
const LEVELS: usize = 2;
const HINTED_LEVELS: usize = 4;
/// The most folders of `PYTHONPATH` and `sys.path` that are searched.
const MAX_ROOTS: usize = 4;
/// Modules of Python's own, and packages in wide use, which are not worth a look on the disk.
const NOT_LOCAL: &str = " __future__ abc argparse ast asyncio base64 click collections concurrent contextlib copy csv \
    dataclasses datetime enum fnmatch functools glob hashlib http httpx importlib io itertools json logging math \
    matplotlib numpy os pandas pathlib pickle platform pprint pydantic pytest random re requests shlex shutil signal socket \
    sqlite3 string struct subprocess sys tempfile textwrap threading time tomllib torch traceback typing unittest urllib \
    uuid warnings xml yaml zipfile ";

/// A file of code, and the folder that it is in, with a slash at the end unless that is empty.
#[derive(Clone, Copy, Debug)]
pub struct Module<'a> {
    pub path: Partial<'a>,
    pub code: Partial<'a>,
    pub folder: Partial<'a>,
}

impl<'a> Module<'a> {
    pub fn at(path: Partial<'a>, code: Partial<'a>) -> Self {
        Self { path, code, folder: path.slice(..path.rfind('/').map_or(0, |slash| slash + 1)) }
    }
}

/// The modules that Python code imports, as paths with no ending. A relative one starts with `./`.
fn python(code: &str) -> Vec<String> {
    /// The longest list of names in brackets, in bytes, and the most names whose uses are looked for.
    const MAX_LIST: usize = 1024;
    const MAX_SEARCHES: usize = 16;
    let (mut found, mut searches) = (Vec::new(), 0);
    for mut line in code.lines().map(str::trim_ascii_start).filter(|line| line.starts_with(['f', 'i'])) {
        if line.starts_with("from ") && line.trim_ascii_end().ends_with(" import (") {
            let rest = &code[line.as_ptr().addr() - code.as_ptr().addr()..];
            line = &rest[..rest.bytes().take(MAX_LIST).position(|byte| byte == b')').unwrap_or(line.len())];
        }
        for statement in line.split(';').map(str::trim_ascii) {
            let (package, names) = match (statement.strip_prefix("from "), statement.strip_prefix("import ")) {
                (Some(rest), _) => rest.split_once(" import ").unwrap_or_default(),
                (_, names) => ("", names.unwrap_or_default()),
            };
            let names = names
                .trim_start_matches('(')
                .split(',')
                .map(|name| name.trim_end_matches(')').split_ascii_whitespace());
            let names = names.filter_map(|mut words| words.next().map(|name| (name, words.nth(1).unwrap_or(name))));
            let dots = package.bytes().take_while(|byte| *byte == b'.').count();
            let start = if dots == 0 { String::new() } else { ["./", &"../".repeat(dots - 1)].concat() };
            let package = package[dots..].trim_ascii();
            let is_installed = |module: &str| {
                dots == 0 && NOT_LOCAL.contains(&[" ", module.split('.').next().unwrap_or_default(), " "].concat())
            };
            if !package.is_empty() && is_installed(package) {
                continue;
            }
            // `from tools import release` may name a module, if the name has no capital and is used before a dot.
            let mut may_be_module = |used: &str| {
                searches += 1;
                searches > MAX_SEARCHES
                    || memchr::memmem::find(code.as_bytes(), [used, "."].concat().as_bytes()).is_some()
            };
            let inner = names.filter(|(name, used)| {
                !name.starts_with(char::is_uppercase) && (package.is_empty() || may_be_module(used))
            });
            let inner = inner
                .take(if package.is_empty() { 16 } else { 4 })
                .map(|(name, _)| if package.is_empty() { name.to_owned() } else { [package, ".", name].concat() });
            for module in [package.to_owned()].into_iter().chain(inner) {
                let is_name = !module.is_empty() && module.bytes().all(|byte| is_name_byte(byte) || byte == b'.');
                if is_name && !is_installed(&module) {
                    found.push([&start, &*module.replace('.', "/")].concat());
                }
            }
        }
    }
    found
}

/// The paths that JavaScript or Ruby code imports. A relative one starts with `./`, and one under `@/` with its name.
fn quoted_paths(code: &str) -> Vec<String> {
    let path = |at: usize| {
        let before = code[..at].trim_ascii_end().trim_end_matches('(');
        let is_beside = before.ends_with("require_relative");
        let is_local = matches!(code.as_bytes()[at + 1..], [b'.', ..] | [b'@' | b'~', b'/', ..]);
        let is_import = is_local && ["from", "require", "import"].iter().any(|word| before.ends_with(word));
        let path = code[at + 1..].split(['"', '\'', '\n']).next().filter(|_| is_beside || is_import)?;
        (path.len() < 200 && !path.ends_with(".json")).then(|| match path.starts_with(['@', '~']) {
            true => path[1..].trim_start_matches('/').to_owned(),
            false => ["./", path].concat(),
        })
    };
    memchr::memchr2_iter(b'"', b'\'', code.as_bytes()).filter_map(path).collect()
}

fn imports(code: &str, language: Language) -> Vec<String> {
    match language {
        Language::Python => python(code),
        Language::JavaScript | Language::Ruby => quoted_paths(code),
        Language::Awk | Language::Other => Vec::new(),
    }
}

/// Whether code imports anything that may be local.
pub fn has_any(code: &str, language: Language) -> bool {
    !imports(code, language).is_empty()
}

/// The files that an import may mean, the likeliest first.
fn candidates(import: &str, language: Language, is_typed: bool) -> Vec<String> {
    let (stem, endings): (_, &[&str]) = match (language, import.rsplit_once('.')) {
        (Language::Python, _) => (import, &[".py", "/__init__.py"]),
        (Language::Ruby, _) => (import.trim_end_matches(".rb"), &[".rb"]),
        // TypeScript imports a file by the name that it has once it is compiled.
        (_, Some((stem, "js"))) if is_typed => (stem, &[".ts", ".js"]),
        (_, Some((stem, "mjs"))) if is_typed => (stem, &[".mts", ".mjs"]),
        (_, Some((_, "js" | "mjs" | "cjs" | "ts" | "mts"))) => (import, &[""]),
        _ if is_typed => (import, &[".ts", "/index.ts", ".js"]),
        _ => (import, &[".js", "/index.js"]),
    };
    endings.iter().map(|ending| [stem, ending].concat()).collect()
}

/// The folders that a module adds to `sys.path`. Only its start is read, up to the blank line after it last does so.
fn added_folders<'a>(shell: &mut Shell<'a, '_>, module: Module<'a>) -> Walk<Vec<Partial<'a>>> {
    let bytes = module.code.as_bytes();
    let Some(last) = memchr::memmem::find_iter(bytes, b"sys.path.").last() else { return Ok(Vec::new()) };
    let end = memchr::memmem::find(&bytes[last..], b"\n\n").map_or(bytes.len(), |length| last + length);
    shell.budget().spend(end)?;
    let (start, granted) = (Module { code: module.code.slice(..end), ..module }, shell.budget().left());
    let mut code = Code::new(shell.arena(), shell.watchlist(), Language::Python, &[start], granted);
    let folders = code.added_folders();
    shell.budget().spend(granted - code.work).map(|()| folders)
}

/// A script and the modules that it imports, and whether any of it has a hint.
pub fn read<'a>(
    shell: &mut Shell<'a, '_>,
    script: Module<'a>,
    language: Language,
    is_typed: bool,
) -> Walk<(Vec<Module<'a>>, bool)> {
    let (arena, watchlist) = (shell.arena(), shell.watchlist());
    let (mut modules, mut tried, mut bytes) = (vec![(script, 0)], Vec::new(), script.code.len());
    let (mut next, mut has_hint) = (0, false);
    let search_path = shell.variables().in_environment("PYTHONPATH").filter(|_| language == Language::Python);
    let mut roots =
        Vec::from_iter(search_path.iter().flat_map(|path| path.split(':')).filter(|it| !it.starts_unknown()));
    while let Some(&(module, level)) = modules.get(next) {
        next += 1;
        shell.budget().spend(module.code.len() / 8)?;
        has_hint = has_hint || watchlist.has_hint(&module.code);
        if level >= if has_hint { HINTED_LEVELS } else { LEVELS } {
            continue;
        }
        let imports = imports(&module.code, language);
        if language == Language::Python && !imports.is_empty() {
            roots.extend(added_folders(shell, module)?);
        }
        roots.truncate(MAX_ROOTS);
        // A module that is one file has none within it.
        let mut single = String::from("\n");
        for import in imports {
            if import.starts_with(&single) {
                continue;
            }
            let mut folders = match import.starts_with('.') {
                true => vec![module.folder],
                false if language != Language::Python => vec![literal("src/"), literal("")],
                // A package of the project is often found from the folder that the script is run in.
                false if import.contains('/') && !script.folder.is_empty() => vec![script.folder, literal("")],
                false => vec![script.folder],
            };
            // In a package under `src/`, the package's own name is found from there.
            let source = script.folder.rfind("/src/").map(|at| script.folder.slice(..at + 5));
            let is_own = |source: &Partial| script.folder[source.len()..].split('/').next() == import.split('/').next();
            folders.extend(source.filter(is_own));
            let added = roots.iter().filter(|_| !import.starts_with('.'));
            folders.extend(added.map(|root| Partial::concat(arena, &[*root, literal("/")])));
            let names = candidates(&import, language, is_typed);
            for (folder, name) in folders.iter().flat_map(|folder| names.iter().map(move |name| (*folder, name))) {
                let path = locate::resolved(
                    shell,
                    Partial::concat(arena, &[folder, Partial::clean(arena, arena.alloc_str(name))]),
                );
                if tried.contains(&path) {
                    continue;
                } else if bytes >= MAX_BYTES || !locate::spare_import(shell) {
                    break;
                }
                tried.push(path);
                if let Some(located) = locate::files(shell, path)?.first() {
                    let code = scripts::read_code(shell, located.stream)?.text;
                    bytes += code.len();
                    modules.extend((bytes <= MAX_BYTES).then_some((Module::at(located.path, code), level + 1)));
                    // The looks that are saved go to other modules, which may take another round.
                    if !has_hint {
                        continue;
                    } else if language == Language::Python && !name.ends_with("/__init__.py") {
                        single = [&import, "/"].concat();
                    }
                    break;
                }
            }
        }
    }
    Ok((modules.into_iter().map(|(module, _)| module).collect(), has_hint))
}
