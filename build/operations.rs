//! The tables of operations, and of the ways to make each: gh, the API, release tools and SDKs.

use crate::messages::{operation_sentences, sentence};
use crate::{Result, emit, rows, variant};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// A row of `gh-commands.tsv` or `api-operations.tsv` as a `Command`.
fn command(
    [name, kind, exceptions, about, link]: [&str; 5],
    flags: [&str; 2],
    sentence: Option<String>,
) -> Result<String> {
    if sentence.is_none() && !matches!(kind, "read" | "local" | "extension") && name != "api" {
        return Err(format!("data/messages/en/ has no sentence for `{name}`").into());
    }
    let exception =
        |(condition, kind): (&str, &str)| format!("({:?}, Kind::{}),", condition.strip_prefix("--"), variant(kind));
    let exceptions: String = exceptions.split(' ').filter_map(|one| one.split_once('=')).map(exception).collect();
    Ok(format!(
        "Command {{ name: {name:?}, kind: Kind::{}, exceptions: &[{exceptions}], subject: Subject::{}, link: {link:?}, \
         sentence: {}, flags: Flags {{ valued: {:?}, switches: {:?} }} }},\n",
        variant(kind),
        if about.is_empty() { "Other".into() } else { variant(about) },
        sentence.map_or("None".into(), |sentence| format!("Some({sentence})")),
        flags[0],
        flags[1],
    ))
}

pub fn operations() -> Result {
    let (flags, sentences) = (rows::<3>("gh-flags")?, operation_sentences()?);
    let (commands, own) = (rows::<6>("gh-commands")?, rows::<4>("api-operations")?);
    let mut code = String::from("pub static COMMANDS: &[Command] = &[\n");
    let (mut spellings, mut places) = (BTreeMap::new(), BTreeMap::new());
    for (index, [name, aliases, kind, exceptions, about, link]) in commands.iter().enumerate() {
        let own_flags = flags.iter().find(|row| row[0] == *name);
        if own_flags.is_none() && !matches!(kind.as_str(), "read" | "local" | "extension") {
            return Err(format!("data/gh-flags.tsv has no row for `gh {name}`").into());
        }
        let [_, valued, switches] = &own_flags.cloned().unwrap_or_default();
        code += &command(
            [name, kind, exceptions, about, link],
            [valued, switches],
            sentence(&sentences, &format!("gh {name}")),
        )?;
        spellings
            .extend(aliases.split(',').chain([name.as_str()]).filter(|one| !one.is_empty()).map(|one| (one, index)));
        places.insert(name.as_str(), format!("COMMANDS[{index}]"));
    }
    code += "];\npub static API_OPERATIONS: &[Command] = &[\n";
    for (index, [name, kind, exceptions, about]) in own.iter().enumerate() {
        code += &command([name, kind, exceptions, about, ""], ["", ""], sentence(&sentences, name))?;
        places.insert(name, format!("API_OPERATIONS[{index}]"));
    }
    writeln!(code, "];\n/// Every spelling of a command, sorted, with its place in `COMMANDS`.")?;
    writeln!(code, "pub static SPELLINGS: &[(&str, usize)] = &{:?};", Vec::from_iter(spellings))?;
    let push = sentence(&sentences, "git push").ok_or("data/messages/en/ has no sentence for `git push`")?;
    writeln!(code, "pub const PUSH_SENTENCE: Sentence = {push};")?;
    let inverses = Vec::from_iter(rows::<3>("inverses")?.into_iter().map(<(String, String, String)>::from));
    writeln!(code, "pub static INVERSES: &[(&str, &str, &str)] = &{inverses:?};")?;
    emit("operations.rs", code + &routes()? + &forms(&places)?)?;
    publishers(&places)
}

/// The REST writes, each after its area, by which they are sorted.
fn sorted_routes() -> Result<BTreeSet<(String, [String; 3])>> {
    let area = |path: &str| {
        path.split('/').nth(3).filter(|_| path.starts_with("repos/")).or(path.split('/').next()).map(String::from)
    };
    Ok(rows::<3>("rest-writes")?.into_iter().map(|row| (area(&row[1]).unwrap_or_default(), row)).collect())
}

fn routes() -> Result<String> {
    let route = |(area, [method, path, id]): (String, [String; 3])| {
        let length = path.split('/').count();
        format!("Route {{ area: {area:?}, method: {method:?}, path: {path:?}, length: {length}, id: {id:?} }},\n")
    };
    Ok(format!("pub static ROUTES: &[Route] = &[{}];\n", String::from_iter(sorted_routes()?.into_iter().map(route))))
}

/// `places` has the Rust for each operation, by its name.
fn forms(places: &BTreeMap<&str, String>) -> Result<String> {
    let ids = BTreeSet::from_iter(rows("rest-writes")?.into_iter().map(|[_, _, id]| id));
    let mut by_name = BTreeMap::from_iter(rows("graphql-mutations")?.into_iter().map(|[name]| (name, Vec::new())));
    let mut code = String::from("pub static FORMS: &[Form] = &[\n");
    for (place, [names, conditions, line]) in rows("forms")?.into_iter().enumerate() {
        for name in names.split(' ') {
            if !(ids.contains(name) || by_name.contains_key(name) || name.contains('_') || name == "CodeHost") {
                return Err(format!("data/forms.tsv: `{name}` is no REST operation, mutation or tool").into());
            }
            by_name.entry(name.into()).or_default().push(place);
        }
        let words = Vec::from_iter(line.split(' '));
        let command =
            (1..=words.len()).rev().find_map(|length| Some((places.get(&*words[..length].join(" "))?, length)));
        let (command, arguments) = match command {
            Some((command, length)) => (format!("Some(&{command})"), &words[length..]),
            None if line == "read" => ("None".into(), &[][..]),
            None => return Err(format!("data/forms.tsv: `{line}` is no operation").into()),
        };
        let is_partial = conditions.starts_with('+');
        let conditions = Vec::from_iter(conditions.trim_start_matches('+').split_whitespace());
        writeln!(
            code,
            "Form {{ conditions: &{conditions:?}, is_partial: {is_partial}, command: {command}, arguments: &{arguments:?} }},"
        )?;
    }
    let by_name: String = by_name.iter().map(|(name, rows)| format!("({name:?}, &{rows:?}),")).collect();
    Ok(format!("{code}];\nstatic FORMS_BY_NAME: &[(&str, &[u16])] = &[{by_name}];\n"))
}

/// A step of `publisher-commands.tsv` as a `Step`.
fn step(line: &str, places: &BTreeMap<&str, String>) -> Result<String> {
    let words = Vec::from_iter(line.trim_start_matches('?').split(' '));
    let operation = (1..=words.len()).rev().find_map(|length| Some((places.get(&*words[..length].join(" "))?, length)));
    let (action, length) = match (&words[..], operation) {
        (["api" | "git" | "unknown"], _) => (variant(words[0]), 1),
        (["git", "push", ..], _) => ("Push".into(), 1),
        (_, Some((command, length))) => (format!("Operation(&{command})"), length),
        _ => return Err(format!("data/publisher-commands.tsv: `{line}` is no operation").into()),
    };
    let (is_sure, words) = (!line.starts_with('?'), words[length..].join(" "));
    Ok(format!("Step {{ action: Action::{action}, is_sure: {is_sure}, words: {words:?} }},"))
}

fn publishers(places: &BTreeMap<&str, String>) -> Result {
    let (programs, commands) = (rows::<5>("publishers")?, rows::<4>("publisher-commands")?);
    let is_of = |names: &str, program: &str| names.split(' ').next() == Some(program);
    if let Some([stray, ..]) = commands.iter().find(|row| !programs.iter().any(|[names, ..]| is_of(names, &row[0]))) {
        return Err(format!("data/publishers.tsv has no row for `{stray}`").into());
    }
    let (mut code, mut by_initial) = (String::from("pub static PUBLISHERS: &[Publisher] = &["), vec![Vec::new(); 26]);
    for (place, [names, hint, valued, switches, style]) in programs.iter().enumerate() {
        let mut own = String::new();
        for [_, verbs, conditions, steps] in commands.iter().filter(|row| is_of(names, &row[0])) {
            let steps: String = steps.split_terminator("; ").map(|line| step(line, places)).collect::<Result<_>>()?;
            writeln!(own, "Row {{ verbs: {verbs:?}, conditions: {conditions:?}, steps: &[{steps}] }},")?;
        }
        writeln!(
            code,
            "Publisher {{ hint: Hint::{}, flags: Flags {{ valued: {valued:?}, switches: {switches:?} }}, \
             has_go_flags: {}, rows: &[{own}] }},",
            variant(if hint.is_empty() { "none" } else { hint }),
            style == "go",
        )?;
        names.split(' ').for_each(|name| by_initial[usize::from(name.as_bytes()[0] - b'a')].push((name, place)));
    }
    let lists: String = by_initial.iter().map(|names| format!("&{names:?},")).collect();
    emit("publishers.rs", format!("{code}];\nconst BY_INITIAL: [&[(&str, usize)]; 26] = [{lists}];"))
}

pub fn sdk_methods() -> Result {
    let (routes, mutations) = (sorted_routes()?, rows::<1>("graphql-mutations")?);
    let (mut code, mut by_name) = (String::from("static METHODS: &[Method] = &["), BTreeMap::<_, Vec<_>>::new());
    for (place, [library, names, receivers, id, parameters]) in rows("sdk-methods")?.into_iter().enumerate() {
        let route = routes.iter().position(|(_, [.., known])| *known == id);
        if route.is_none() && !mutations.iter().any(|[name]| *name == id) {
            return Err(format!("data/sdk-methods.tsv: `{id}` is no REST operation or mutation").into());
        }
        let (is_ruby, parameters) = (library == "ruby", if route.is_some() { parameters } else { id });
        writeln!(
            code,
            "Method {{ is_ruby: {is_ruby}, receivers: {receivers:?}, route: {route:?}, parameters: {parameters:?} }},"
        )?;
        names.split(' ').for_each(|name| by_name.entry(name.to_owned()).or_default().push(place));
    }
    let by_name: String = by_name.iter().map(|(name, rows)| format!("({name:?}, &{rows:?}),")).collect();
    let ids = routes.iter().enumerate().map(|(place, (_, [.., id]))| (id.replace('-', ""), place));
    writeln!(code, "];\nstatic METHODS_BY_NAME: &[(&str, &[u16])] = &[{by_name}];")?;
    writeln!(code, "static BY_OPERATION_ID: &[(&str, usize)] = &{:?};", Vec::from_iter(BTreeMap::from_iter(ids)))?;
    emit("sdk.rs", code)
}
