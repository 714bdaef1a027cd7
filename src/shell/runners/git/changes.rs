//! git's arguments → what they change of a repository's remotes, settings, branch and refs.

use crate::shell::flags::{Flags, Parsed};
use crate::shell::{Change, Partial, first_words, has_word, literal};
use bumpalo::Bump;

const UNKNOWN: Partial = Partial::UNKNOWN;
/// The flags that take a value, of all the subcommands below that make a repository.
const CREATING: Flags = Flags {
    valued: "--branch/-b -B --origin/-o --depth --config/-c --jobs/-j --filter --reference --template --name --reason \
        --upload-pack/-u --shallow-since --shallow-exclude --separate-git-dir --initial-branch --revision --ref-format \
        --object-format --reference-if-able --server-option --bundle-uri",
    switches: "",
};

fn unknown_setting<'a>(arena: &'a Bump, key: &[Partial]) -> Change<'a> {
    Change::Setting { key: Partial::join(arena, key, "."), value: UNKNOWN }
}

/// A branch may come to track another remote's.
fn tracking<'a>(arena: &'a Bump, branch: Partial) -> [Change<'a>; 2] {
    ["remote", "merge"].map(|name| unknown_setting(arena, &[literal("branch"), branch, literal(name)]))
}

fn new_ref<'a>(arena: &'a Bump, kind: &'static str, name: Partial) -> Change<'a> {
    Change::Ref(Partial::concat(arena, &[literal(kind), name]))
}

/// The folder that a clone of `url` gets where none is named.
pub fn cloned_folder(url: Partial<'_>) -> Partial<'_> {
    let path = url.trim_by('/');
    let name = path.strip_suffix("/.git").unwrap_or(path).split_by(|c| matches!(c, '/' | ':')).last();
    name.map_or(UNKNOWN, |name| name.strip_suffix(".git").unwrap_or(name))
}

pub fn of<'a>(arena: &'a Bump, subcommand: Partial, args: &[Partial<'a>]) -> Vec<Change<'a>> {
    let operands = |flags: Flags| flags.parse(args).operands;
    match (subcommand.as_str(), first_words(args)) {
        ("checkout" | "switch", _) => checkout(arena, subcommand == "switch", args),
        ("branch", _) => branch(arena, &Flags { valued: "--set-upstream-to/-u", switches: "" }.parse(args)),
        ("remote", _) => remote(arena, args),
        ("config", _) => {
            Vec::from_iter(config(&Flags { valued: "--file/-f --type --default", switches: "" }.parse(args)))
        }
        ("tag", _) => {
            let parsed = Flags { valued: "--message/-m --file/-F --local-user/-u", switches: "--list/-l" }.parse(args);
            let name = parsed.operands.first().filter(|_| !parsed.has("list"));
            Vec::from_iter(name.map(|name| new_ref(arena, "refs/tags/", *name)))
        }
        ("clone", _) => match operands(CREATING)[..] {
            [url] => vec![Change::Created(cloned_folder(url))],
            [_, folder] => vec![Change::Created(folder)],
            _ => vec![Change::Created(UNKNOWN)],
        },
        ("init", _) => vec![Change::Created(operands(CREATING).last().copied().unwrap_or(literal(".")))],
        ("worktree", ["add"]) => vec![Change::Created(operands(CREATING).get(1).copied().unwrap_or(UNKNOWN))],
        // Each submodule is somewhere below.
        ("worktree", ["move"]) | ("submodule", ["add" | "update" | "sync" | "set-url" | "deinit"]) => {
            vec![Change::Created(literal("*"))]
        }
        ("push" | "pull" | "fetch", _) if has_word(args, "--set-upstream") || has_word(args, "-u") => {
            tracking(arena, UNKNOWN).into()
        }
        ("rebase", _) if operands(Flags { valued: "--onto --exec/-x -s -X", switches: "" }).len() > 1 => {
            vec![Change::Branch(UNKNOWN)]
        }
        ("symbolic-ref", _) if operands(Flags::NONE).len() > 1 => vec![Change::Branch(UNKNOWN)],
        ("bisect", _) | ("stash", ["branch"]) => vec![Change::Branch(UNKNOWN)],
        _ if subcommand.is_known() => Vec::new(),
        _ => vec![Change::Branch(UNKNOWN), unknown_setting(arena, &[UNKNOWN])],
    }
}

fn checkout<'a>(arena: &'a Bump, is_switch: bool, args: &[Partial<'a>]) -> Vec<Change<'a>> {
    let parsed = Flags { valued: "-b -B --create/-c --force-create/-C --orphan", switches: "--track/-t --detach/-d" }
        .parse(args);
    let created = ["b", "B", "create", "force-create", "orphan"].iter().find_map(|flag| parsed.value(flag));
    let has_paths = !is_switch && args.iter().rev().skip(1).any(|arg| *arg == "--");
    let (change, tracked) = match (created, &parsed.operands[..]) {
        (Some(name), []) => (Change::Branch(name), None),
        (Some(name), _) => (Change::Branch(name), Some(name)),
        _ if has_paths || has_word(args, ".") => return Vec::new(),
        (None, &[name]) if name != "-" && !name.contains('@') && !parsed.has("detach") && !parsed.has("track") => {
            (if is_switch { Change::Branch(name) } else { Change::CheckedOut(name) }, Some(name))
        }
        _ => (Change::Branch(UNKNOWN), None),
    };
    tracked.into_iter().flat_map(|name| tracking(arena, name)).chain([change]).collect()
}

fn branch<'a>(arena: &'a Bump, parsed: &Parsed<'a>) -> Vec<Change<'a>> {
    let has = |flags: &[&str]| flags.iter().any(|flag| parsed.has(flag));
    match parsed.operands[..] {
        [name] if has(&["m", "M", "move"]) => [&tracking(arena, name)[..], &[Change::Branch(name)]].concat(),
        _ if has(&["m", "M", "move"]) => vec![Change::Branch(UNKNOWN)],
        _ if has(&["set-upstream-to", "unset-upstream"]) => tracking(arena, UNKNOWN).into(),
        [name, ..] if parsed.flags.is_empty() || has(&["f", "force", "t", "track"]) => {
            [&tracking(arena, name)[..], &[new_ref(arena, "refs/heads/", name)]].concat()
        }
        _ => Vec::new(),
    }
}

fn remote<'a>(arena: &'a Bump, args: &[Partial<'a>]) -> Vec<Change<'a>> {
    let Some(at) = args.iter().position(|arg| !arg.starts_with('-')) else { return Vec::new() };
    match (args[at].as_str(), &args[at + 1..]) {
        ("get-url" | "show" | "prune" | "update" | "set-branches", _) => Vec::new(),
        ("set-head", _) => vec![new_ref(arena, "refs/remotes/", UNKNOWN)],
        ("add" | "set-url", &[name, value]) if !name.starts_with('-') => {
            vec![Change::Setting { key: Partial::join(arena, &[literal("remote"), name, literal("url")], "."), value }]
        }
        _ => [&tracking(arena, UNKNOWN)[..], &[unknown_setting(arena, &[literal("remote"), UNKNOWN])]].concat(),
    }
}

fn config<'a>(parsed: &Parsed<'a>) -> Option<Change<'a>> {
    let has = |start: &str| parsed.flags.iter().any(|(flag, _)| flag.starts_with(start));
    let is_plain = parsed.flags.iter().all(|(flag, _)| *flag == "local");
    let (verb, operands) = match parsed.operands.split_first() {
        Some((verb, rest)) if verb.is_known() && !verb.contains('.') => (verb.as_str(), rest),
        _ => ("", &parsed.operands[..]),
    };
    let (key, value) = match (verb, operands) {
        _ if has("get") => return None,
        _ if has("re") && !has("replace") || parsed.has("e") || parsed.has("edit") => (UNKNOWN, UNKNOWN),
        ("" | "set", &[key, value]) if is_plain => (key, value),
        ("" | "set", &[key, _, ..]) | ("unset", &[key, ..]) => (key, UNKNOWN),
        ("", &[key]) if has("unset") || key.is_unknown() => (key, UNKNOWN),
        ("" | "get" | "list", _) => return None,
        _ => (UNKNOWN, UNKNOWN),
    };
    // The runner follows the aliases that the command itself sets.
    (!key.starts_with("alias.")).then_some(Change::Setting { key, value })
}
