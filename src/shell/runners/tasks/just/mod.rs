//! just: its command line, and the recipes that a goal leads to.
//!
//! `parser` splits a justfile into its items, and `expressions` works out what they hold when it is needed.

mod expressions;
mod parser;

use super::choices::Choices;
use super::files::{self, Search, TaskFile};
use super::steps::{self, Allowance, MAX_DEPTH, Step};
use crate::shell::eval::{Shell, io, resolve};
use crate::shell::limits::{Stop, Walk};
use crate::shell::runners::programs::Program;
use crate::shell::runners::{launch, unknown};
use crate::shell::{Partial, literal};
use bumpalo::Bump;
use parser::{Justfile, Recipe};
use std::mem;
use std::rc::Rc;

const NAMES: &[Partial] = &[literal("justfile"), literal("Justfile"), literal(".justfile")];
/// The flags with which it runs nothing.
const QUERIES: &str = "l list summary s show dump json fmt n dry-run variables groups init e edit h help V version man \
                       changelog completions usage";

type Bindings<'a> = Vec<(Partial<'a>, Partial<'a>)>;

/// One run of just.
struct Just<'s, 'a, 'w> {
    shell: &'s mut Shell<'a, 'w>,
    arena: &'a Bump,
    allowance: Allowance,
    root: TaskFile<'a>,
    overrides: Bindings<'a>,
    skips_dependencies: bool,
    /// The text of each file that has been read.
    texts: Vec<Partial<'a>>,
    /// The justfile or module in use, and the parameters of the recipe.
    file: Rc<Justfile<'a>>,
    parameters: Bindings<'a>,
    choices: Choices,
    /// The expression is in a branch that is not taken, and is only read past.
    is_skipping: bool,
    depth: usize,
    /// Each recipe that has run, as the place of its text, with its arguments.
    done: Vec<(usize, Vec<Partial<'a>>)>,
    steps: Vec<Step<'a>>,
}

pub fn run<'a>(shell: &mut Shell<'a, '_>, program: &Program, args: &[Partial<'a>]) -> Walk {
    let (arena, mut overrides) = (shell.arena(), Vec::new());
    let (mut parsed, mut words) = program.flags.leading(args);
    loop {
        // `--set` takes two words.
        if let (Some(("set", Some(name))), [value, rest @ ..]) = (parsed.flags.last().copied(), words) {
            overrides.push((name, *value));
            parsed.flags.pop();
            words = rest;
        } else if let Some(pair) = words.first().and_then(|word| word.split_once('=')) {
            overrides.push(pair);
            words = &words[1..];
        } else {
            break;
        }
        let (more, rest) = program.flags.leading(words);
        parsed.flags.extend(more.flags);
        words = rest;
    }
    if QUERIES.split(' ').any(|flag| parsed.has(flag)) {
        return steps::run(shell, &[], &[], args);
    } else if let Some(program) = parsed.value("command") {
        let at = args.iter().position(|arg| *arg == program).unwrap_or(args.len());
        return shell.subshell(&mut |shell| launch(shell, &args[at..]));
    }
    let (mut words, mut folder) = (words.to_vec(), files::current_folder(shell));
    if let Some((path, name)) = words.first().and_then(|word| word.rsplit_once('/')) {
        folder = io::path(shell, path);
        words[0] = name;
        words.retain(|word| !word.is_empty() || !name.is_empty());
    }
    let search = match parsed.value("justfile") {
        Some(path) => files::within(shell, folder, &[path])?,
        None if parsed.has("g") || parsed.has("global-justfile") => {
            let home = shell.variables().text("HOME");
            files::first(shell, &[resolve(arena, home, literal(".config/just")), home], NAMES)?
        }
        None => files::nearest(shell, folder, NAMES)?,
    };
    let Search::Found(mut root) = search else { return unknown::program(shell, args) };
    root.folder = parsed.value("working-directory").map_or(root.folder, |folder| io::path(shell, folder));
    let (texts, file, parameters, done, steps) = Default::default();
    let mut just = Just {
        shell,
        arena,
        allowance: Allowance::FULL,
        root,
        overrides,
        skips_dependencies: parsed.has("no-deps"),
        texts,
        file,
        parameters,
        choices: Choices::NONE,
        is_skipping: false,
        depth: 0,
        done,
        steps,
    };
    let planned = just.load(root).and_then(|()| if parsed.has("evaluate") { Ok(()) } else { just.goals(&words) });
    let Just { steps, texts, .. } = just;
    steps::recover(shell, planned, &texts)?;
    steps::run(shell, &[&[literal("just")], &words[..words.len().min(1)]].concat(), &steps, args)
}

impl<'a> Just<'_, 'a, '_> {
    fn spend(&mut self, units: usize) -> Walk {
        self.allowance.spend(self.shell.budget(), units)
    }

    /// Runs `walk` one level further in.
    fn nested<T>(&mut self, walk: impl FnOnce(&mut Self) -> Walk<T>) -> Walk<T> {
        self.depth += 1;
        let walked = if self.depth > MAX_DEPTH { Err(Stop::Nesting) } else { walk(self) };
        self.depth -= 1;
        walked
    }

    /// Makes a justfile or a module the one in use. just works out all of its variables, whichever recipe is run.
    fn load(&mut self, source: TaskFile<'a>) -> Walk {
        let mut file = Justfile { folder: source.folder, ..Justfile::default() };
        self.parse(source, &mut file)?;
        self.file = Rc::new(file);
        let file = self.file.clone();
        for variable in file.variables.iter().filter(|one| one.text.contains('`') || one.text.contains("shell")) {
            if !file.is_on("lazy") {
                self.variable(&variable.name)?;
            }
        }
        Ok(())
    }

    /// Runs each recipe on a command line, which takes as many of the words after it as it has parameters.
    fn goals(&mut self, mut words: &[Partial<'a>]) -> Walk {
        loop {
            let (name, rest) = words.split_first().map_or((Partial::EMPTY, words), |(name, rest)| (*name, rest));
            words = &rest[self.invoke(name, rest, false)?.min(rest.len())..];
            if words.is_empty() {
                return Ok(());
            }
        }
    }

    /// Runs a recipe, an alias, or a recipe of a module. Answers with how many of the words it takes.
    fn invoke(&mut self, name: Partial<'a>, words: &[Partial<'a>], is_optional: bool) -> Walk<usize> {
        let file = self.file.clone();
        self.spend(40 + (file.recipes.len() + file.aliases.len()) * 4)?;
        let name = file.aliases.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, name)| *name);
        let (first, inner) = name.split_around("::").map_or((name, None), |(first, inner)| (first, Some(inner)));
        if let Some((_, paths)) = file.modules.iter().find(|(module, _)| *module == first) {
            let Search::Found(source) = files::first(self.shell, &[file.folder], paths)? else {
                return Ok(words.len());
            };
            let skipped = usize::from(inner.is_none() && !words.is_empty());
            let name = inner.or(words.first().copied()).unwrap_or_default();
            let taken =
                self.nested(|just| just.load(source).and_then(|()| just.invoke(name, &words[skipped..], is_optional)));
            self.file = file.clone();
            return Ok(skipped + taken?);
        }
        let default = || file.recipes.iter().find(|one| one.attribute("default").is_some()).or(file.recipes.first());
        let name = if name.is_empty() { default().map_or(name, |recipe| recipe.name) } else { name };
        let is_usable = !name.is_unknown() || steps::is_any_goal(self.shell, name);
        // Several may have one name, each for another system.
        let recipes: Vec<_> =
            file.recipes.iter().filter(|recipe| is_usable && files::fits(name, &recipe.name)).collect();
        let mut taken = None;
        for recipe in &recipes {
            let is_optional = is_optional || recipes.len() > 1 || !name.is_known();
            taken = taken.max(Some(self.nested(|just| just.recipe(recipe, words, is_optional))?));
        }
        if taken.is_none() && file.is_on("fallback") && !file.folder.ends_with('/') {
            let above = files::parent(self.shell, file.folder);
            if let Search::Found(source) = files::nearest(self.shell, above, NAMES)? {
                return self.nested(|just| just.load(source).and_then(|()| just.invoke(name, words, is_optional)));
            }
        }
        Ok(taken.unwrap_or(words.len()))
    }

    fn recipe(&mut self, recipe: &Recipe<'a>, words: &[Partial<'a>], is_optional: bool) -> Walk<usize> {
        let outer = mem::take(&mut self.parameters);
        let (mut args, mut exported, mut taken, mut rest) = (Vec::new(), Vec::new(), 0, recipe.signature);
        // With `[arg(…, long)]`, the words are not in the order of the parameters.
        let has_options = recipe.attribute("arg").is_some() && words.iter().any(|word| word.starts_with('-'));
        while let Some(parameter) = self.parameter(&mut rest, words.len() <= taken)? {
            let given = &words[taken..if parameter.is_variadic { words.len() } else { words.len().min(taken + 1) }];
            let value = match given {
                _ if has_options => self.shell.watchlist().made_from(words.iter().copied()),
                [] => parameter.default,
                _ => Partial::join(self.arena, given, " "),
            };
            taken += given.len();
            args.extend(if given.is_empty() && !value.is_empty() { std::slice::from_ref(&value) } else { given });
            self.parameters.push((parameter.name, value));
            exported.extend((parameter.is_exported || self.file.is_on("export")).then_some((parameter.name, value)));
        }
        let run = (recipe.signature.as_ptr().addr(), args);
        self.spend(self.done.len() * 2)?;
        if !self.done.contains(&run) {
            self.done.push(run.clone());
            expressions::take(&mut rest, ":");
            self.dependencies(&mut rest, is_optional)?;
            self.body(recipe, &run.1, exported, is_optional)?;
            if expressions::take(&mut rest, "&&") {
                self.dependencies(&mut rest, is_optional)?;
            }
        }
        self.parameters = outer;
        Ok(if has_options { words.len() } else { taken })
    }

    fn dependencies(&mut self, rest: &mut Partial<'a>, is_optional: bool) -> Walk {
        while let Some((name, args)) = self.dependency(rest)? {
            if !self.skips_dependencies {
                self.invoke(name, &args, is_optional)?;
            }
        }
        Ok(())
    }

    fn body(&mut self, recipe: &Recipe<'a>, args: &[Partial<'a>], exported: Bindings<'a>, is_optional: bool) -> Walk {
        let (arena, file) = (self.arena, self.file.clone());
        let mut environment = Vec::new();
        for variable in file.variables.iter().filter(|variable| variable.is_exported || file.is_on("export")) {
            environment.push((variable.name, self.variable(&variable.name)?));
        }
        environment.extend(exported);
        let mut folder = self.folder()?;
        if recipe.attribute("no-cd").is_some() {
            folder = files::current_folder(self.shell);
        } else if let Some(&inner) = self.values(recipe.attribute("working-directory"))?.first() {
            folder = resolve(arena, folder, inner);
        }
        let has_arguments = file.is_on("positional-arguments") || recipe.attribute("positional-arguments").is_some();
        let step = Step {
            name: recipe.name,
            folder,
            environment: arena.alloc_slice_copy(&environment),
            interpreter: arena.alloc_slice_copy(&self.values(file.setting("shell"))?),
            args: if has_arguments { arena.alloc_slice_copy(args) } else { &[] },
            is_optional,
            ..Step::default()
        };
        let mut lines = recipe.lines();
        if let Some(script) = recipe.attribute("script") {
            let mut program =
                self.values(Some(script).filter(|it| !it.is_empty()).or(file.setting("script-interpreter")))?;
            // As in `uv run --script`.
            program =
                if program.first().is_some_and(|first| *first == "uv") { vec![literal("python")] } else { program };
            lines.insert(0, Partial::concat(arena, &[literal("#!"), Partial::join(arena, &program, " ")]));
        }
        if lines.first().is_some_and(|first| first.starts_with("#!")) {
            let readings = self.readings(Partial::join(arena, &lines, "\n"))?;
            self.steps.push(Step { readings, ..step });
            return Ok(());
        }
        let mut command = Vec::new();
        for line in lines {
            let part = if command.is_empty() { line } else { line.part(line.as_str().trim_ascii_start()) };
            command.push(part.strip_suffix("\\").unwrap_or(part));
            if !part.ends_with('\\') {
                let whole = Partial::concat(arena, &mem::take(&mut command));
                let text = whole.part(whole.as_str().trim_start_matches(['@', '-']));
                if !text.is_empty() && !text.starts_with('#') {
                    let is_optional = is_optional || whole[..whole.len() - text.len()].contains('-');
                    let readings = self.readings(text)?;
                    self.steps.push(Step { readings, is_optional, ..step.clone() });
                }
            }
        }
        Ok(())
    }

    /// Where commands run, unless a recipe says otherwise.
    fn folder(&mut self) -> Walk<Partial<'a>> {
        let inner = self.values(self.file.setting("working-directory"))?;
        Ok(resolve(self.arena, self.file.folder, inner.first().copied().unwrap_or_default()))
    }
}
