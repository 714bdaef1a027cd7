//! GNU make: its command line, and the state of one run.
//!
//! `parser` notes a Makefile's rules and assignments in `parsed`, and expands as little as it can. `targets` goes from the
//! goals through their prerequisites, and `recipes` has `expand`, `variables` and `functions` turn each into shell text.

mod expand;
mod functions;
mod outline;
mod parsed;
mod parser;
mod recipes;
mod targets;
mod variables;

use super::choices::Choices;
use super::files::{self, Search};
use super::steps::{self, Allowance, Environment, Step};
use crate::shell::eval::{Shell, io, scripts};
use crate::shell::limits::{Budget, Walk};
use crate::shell::runners::programs::Program;
use crate::shell::runners::unknown;
use crate::shell::{Partial, literal};
use bumpalo::Bump;
pub use parsed::Makefiles;
use parsed::{Consulted, Parsed};
use variables::{Guard, Origin};

const NAMES: &[Partial] = &[literal("GNUmakefile"), literal("makefile"), literal("Makefile")];

/// One run of make.
struct Make<'s, 'a, 'w> {
    shell: &'s mut Shell<'a, 'w>,
    arena: &'a Bump,
    allowance: Allowance,
    folder: Partial<'a>,
    goals: Vec<Partial<'a>>,
    include_folders: Vec<Partial<'a>>,
    /// With `-n`, `-q` or `-t`, only the lines that start another make are run.
    is_dry: bool,
    /// With `-i` or `-k`, a failure does not stop it.
    goes_on: bool,
    /// What another make is handed in `MAKEFLAGS`.
    passed_on: Partial<'a>,

    parsed: Parsed<'a>,
    /// It is noted only while a Makefile is read that may be kept.
    consulted: Option<Consulted<'a>>,
    /// The undecided conditions around the line that is being parsed.
    guards: &'a [Guard],

    choices: Choices,
    /// A `:=` is expanded only when it is used, from the assignments made before this time.
    as_of: usize,
    /// The environment of a recipe, and the time at which it was worked out.
    exported: Option<(usize, Environment<'a>)>,
    /// Automatic variables, and those of `call` and `foreach`.
    locals: Vec<(Partial<'a>, Partial<'a>)>,
    /// The target being made, after those that need it.
    making: Vec<Partial<'a>>,
    /// The text is a list of names, so that where a condition is undecided it may hold those of both sides.
    is_listing: bool,
    depth: usize,
    steps: Vec<Step<'a>>,
}

/// Runs make.
pub fn run<'a>(shell: &mut Shell<'a, '_>, program: &Program, args: &[Partial<'a>]) -> Walk {
    let arena = shell.arena();
    let mut inherited =
        shell.variables().in_environment("MAKEFLAGS").and_then(|flags| flags.shell_words(arena)).unwrap_or_default();
    if let Some(first) = inherited.first_mut().filter(|first| first.bytes().all(|byte| byte.is_ascii_alphabetic())) {
        *first = Partial::concat(arena, &[literal("-"), *first]);
    }
    inherited.retain(|word| word.starts_with('-') || word.contains('='));
    // The letters of `-Oline` are no flags.
    inherited.extend(args.iter().filter(|arg| !arg.starts_with("-O")));
    let parsed = program.flags.parse(&inherited);
    let has = |flags: &str| flags.split(' ').any(|flag| parsed.has(flag));
    if has("v version h help") {
        return unknown::program(shell, args);
    }
    let folder =
        parsed.values("directory").fold(files::current_folder(shell), |from, to| io::path_from(shell, from, to));
    let (overrides, mut goals): (Vec<Partial>, Vec<Partial>) =
        parsed.operands.iter().partition(|word| word.contains('='));
    // `-j` and `-l` may or may not be followed by a number.
    goals.retain(|goal| !(goal.is_empty() || (has("j jobs l") && goal.bytes().all(|byte| byte.is_ascii_digit()))));
    let is_alone = goals.len() == 1;
    goals.retain(|goal| !goal.is_unknown() || (is_alone && steps::is_any_goal(shell, *goal)));
    let is_dry = has("n just-print dry-run recon q question t touch");
    let passed_on = steps::with_arguments(arena, literal(if is_dry { "-n" } else { "" }), &overrides);
    let mut make = Make {
        shell,
        arena,
        allowance: Allowance::FULL,
        folder,
        goals,
        include_folders: parsed.values("include-dir").collect(),
        is_dry,
        goes_on: has("i ignore-errors k keep-going"),
        passed_on,
        parsed: Parsed::default(),
        consulted: None,
        guards: &[],
        choices: Choices::NONE,
        as_of: usize::MAX,
        exported: None,
        locals: Vec::new(),
        making: Vec::new(),
        is_listing: false,
        depth: 0,
        steps: Vec::new(),
    };
    let planned = make.plan(&overrides, &Vec::from_iter(parsed.values("eval")), &Vec::from_iter(parsed.values("file")));
    let Make { goals, steps, parsed: Parsed { texts, .. }, .. } = make;
    let texts = [overrides, texts].concat();
    if planned.is_err() {
        // The command's own budget may be what ran out, so this is paid for afterwards.
        let mut advance = Budget::default();
        let reached = outline::reached(&mut advance, &texts, &goals);
        _ = shell.budget().spend(Budget::default().left() - advance.left());
        steps::recover(shell, planned, reached.as_ref().unwrap_or(&texts))?;
    }
    if is_dry {
        // What it prints may be piped to a shell.
        io::print_unknown(shell, &texts)?;
    }
    steps::run(shell, &[&[literal("make")], &goals[..]].concat(), &steps, args)
}

impl<'a> Make<'_, 'a, '_> {
    fn spend(&mut self, units: usize) -> Walk {
        self.allowance.spend(self.shell.budget(), units)
    }

    fn tick(&mut self) -> usize {
        self.parsed.clock += 1;
        self.parsed.clock
    }

    fn take_overrides(&mut self, overrides: &[Partial<'a>]) -> Walk {
        overrides.iter().try_for_each(|text| self.assignment(*text, Origin::CommandLine, &[]).map(drop))
    }

    /// Works out the steps.
    fn plan(&mut self, overrides: &[Partial<'a>], evaluated: &[Partial<'a>], named: &[Partial<'a>]) -> Walk {
        self.take_overrides(overrides)?;
        self.parsed.texts.extend(evaluated);
        evaluated.iter().try_for_each(|text| self.parse(*text))?;
        if named.is_empty() {
            let Search::Found(file) = files::within(self.shell, self.folder, NAMES)? else { return self.make_goals() };
            self.folder = file.folder;
            self.read_once(file.path.part(file.path.as_str().rsplit('/').next().unwrap_or_default()), file, overrides)?;
        }
        for &name in named {
            if name == "-" || name == "/dev/stdin" {
                let text = scripts::read_code(self.shell, io::stdin(self.shell))?.text;
                self.read(name, text, false)?;
            } else if let Search::Found(file) = files::within(self.shell, self.folder, &[name])? {
                if named.len() == 1 {
                    self.read_once(name, file, overrides)
                } else {
                    self.read(name, file.text, file.has_versions)
                }?;
            }
        }
        // With a part of the Makefile on its way, what the goals would run is only a guess.
        if self.parsed.lacks_include && self.shell.is_waiting() {
            self.steps.clear();
            return Ok(());
        }
        self.make_goals()
    }

    fn read(&mut self, name: Partial<'a>, text: Partial<'a>, has_versions: bool) -> Walk {
        self.parsed.texts.push(text);
        self.spend(text.len() / 32)?;
        self.parsed.has_hint = self.parsed.has_hint || self.shell.watchlist().is_worth_following(text);
        self.parsed.has_versions |= has_versions;
        self.note_file(name);
        self.parse(text)
    }
}
