//! Lists a script's statements, each with what would put it in the slice.

use super::names::{self, Name, Visitor};
use super::{Aim, Cut, Shown};
use crate::shell::eval::{constant, declares};
use crate::shell::names::NameMap;
use crate::shell::runners::role::{Role, role};
use crate::shell::syntax::Parsed;
use crate::shell::syntax::tree::{Arm, Node, Part, Redirect, Simple, Word, bare, name_length};
use crate::shell::{Partial, Watchlist, literal};
use bumpalo::Bump;
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub enum Cause {
    /// It provides this name.
    Name(Name),
    /// It sets a variable of the function at this place, which matters only if the function does.
    Local(Name, usize),
    /// It steers the block at this place, as `break` does.
    Within(usize),
}

#[derive(Debug)]
pub struct Statement<'a> {
    pub node: &'a Node<'a>,
    pub parent: Option<usize>,
    /// The place after the last statement that is inside it.
    pub end: usize,
    /// It is kept whatever else is.
    pub is_root: bool,
    pub causes: Range<usize>,
}

/// The blocks around a statement, each by its place.
#[derive(Clone, Copy, Debug, Default)]
struct Around {
    parent: Option<usize>,
    function: Option<usize>,
    repeat: Option<usize>,
    subshell: Option<usize>,
    /// What it prints goes to provide this name.
    output: Option<Name>,
    /// What it prints may be used where this script cannot see.
    is_output_shared: bool,
    /// It is in a function with the name of a watched program, whose tests may be decided.
    is_in_stand_in: bool,
}

pub struct Listing<'a, 'w> {
    /// In the order of the text, each block before what is in it.
    pub statements: Vec<Statement<'a>>,
    pub provided: Vec<Cause>,
    /// Each variable that is set, with the place of the statement that sets it.
    pub assigned: Vec<(&'a str, usize)>,
    pub has_eval: bool,
    /// The last stage of a pipeline may run in the shell itself.
    has_last_pipe: bool,
    arena: &'a Bump,
    watchlist: &'w dyn Watchlist,
    pub shown: Shown,
    has_hint: bool,
    cut: Cut,
    /// Other text runs in the same shell, and may use any variable or define any function.
    shares_shell: bool,
    functions: NameMap<'a, ()>,
    /// The variables that the function being listed has surely declared.
    locals: Vec<&'a str>,
    around: Around,
    is_root: bool,
    /// The command being visited is the statement itself, and not one in a substitution or a pipeline.
    is_own: bool,
    /// That command only stores or prints its words.
    hands_on: bool,
    sets_path: bool,
    reads: bool,
    fetches: bool,
    /// The words of the command being visited in which a sign is only read or searched for.
    harmless: &'a [Word<'a>],
    /// The same goes for the patterns of these.
    arms: &'a [Arm<'a>],
}

fn find_functions<'a>(node: &'a Node<'a>, functions: &mut NameMap<'a, ()>) {
    if let Node::Function { name, .. } = node {
        functions.place(name);
    } else {
        names::each_child(node, &mut |child| find_functions(child, functions));
    }
}

fn is_arithmetic(assignment: Word) -> bool {
    matches!(assignment, [Part::Bare(_), Part::Arithmetic(_)])
}

impl<'a, 'w> Listing<'a, 'w> {
    pub fn of(
        arena: &'a Bump,
        tree: &'a Node<'a>,
        parsed: &Parsed<'a>,
        has_hint: bool,
        cut: Cut,
        watchlist: &'w dyn Watchlist,
    ) -> Self {
        let (mut has_eval, mut has_last_pipe, mut shares_shell) = (false, false, cut.is_sourced);
        for simple in &parsed.commands {
            match simple.words.first().and_then(|word| bare(word)) {
                Some("eval" | "alias") => (has_eval, shares_shell) = (true, true),
                Some("trap") => has_eval = true,
                Some("source" | ".") => shares_shell = true,
                Some("shopt") => has_last_pipe |= simple.words.iter().any(|word| bare(word) == Some("lastpipe")),
                Some("set") => shares_shell |= simple.words.iter().filter_map(|word| bare(word)).any(exports_all),
                _ => {}
            }
        }
        let (statements, provided, mut functions, locals, around, is_root, is_own) = Default::default();
        find_functions(tree, &mut functions);
        let mut listing = Self {
            statements,
            provided,
            assigned: Vec::new(),
            has_eval,
            has_last_pipe,
            hands_on: false,
            arena,
            watchlist,
            has_hint,
            cut,
            shown: Shown::Nothing,
            harmless: &[],
            arms: &[],
            sets_path: false,
            reads: false,
            fetches: false,
            shares_shell,
            functions,
            locals,
            around,
            is_root,
            is_own,
        };
        listing.add(tree);
        listing
    }

    fn add(&mut self, node: &'a Node<'a>) {
        let (at, first, outer) = (self.statements.len(), self.provided.len(), self.around);
        (self.is_root, self.is_own) = (false, matches!(node, Node::Simple(_)));
        self.hands_on = false;
        self.harmless = match *node {
            Node::Test(words) => words,
            _ => &[],
        };
        self.arms = if let Node::Case { arms, .. } = node { arms } else { &[] };
        names::visit_own(node, self);
        self.provided.extend(outer.function.filter(|_| outer.is_in_stand_in).map(Cause::Within));
        let mut inner = Around { parent: Some(at), ..outer };
        match *node {
            Node::Function { name, .. } => {
                let (output, is_output_shared) =
                    (Some(Name::of(name).output()), self.cut.is_sourced && self.cut.aim == Aim::Everything);
                inner = Around { parent: Some(at), function: Some(at), output, is_output_shared, ..Around::default() };
                inner.is_in_stand_in = self.watchlist.main_programs().contains(&name);
                self.locals.clear();
            }
            Node::Pipeline(_) => self.provided.extend(outer.output.map(Cause::Name)),
            Node::While { .. } => inner.repeat = Some(at),
            Node::For { name, .. } => {
                inner.repeat = Some(at);
                self.provided.push(Cause::Name(Name::of(name)));
            }
            Node::Subshell(_) | Node::Background(_) => inner.subshell = Some(at),
            Node::Arithmetic(expression) => self.counts(expression),
            Node::Test(words) => words.iter().for_each(|word| self.counts(word)),
            Node::Redirected { redirects, .. } => {
                for redirect in redirects {
                    if let Redirect::Write { to, .. } = redirect {
                        (inner.output, inner.is_output_shared) = (Name::of_file(to), is_shared_file(to));
                    }
                }
                self.redirects(redirects);
            }
            _ => {}
        }
        let (parent, causes) = (outer.parent, first..self.provided.len());
        self.statements.push(Statement { node, parent, end: 0, is_root: self.is_root, causes });
        self.around = inner;
        let declared = self.locals.len();
        names::each_child(node, &mut |child| {
            self.add(child);
            // A `local` in a branch or a loop may not have run, so what is set after that may be global.
            if !matches!(node, Node::Sequence(_)) {
                self.locals.truncate(declared);
            }
        });
        self.around = outer;
        self.statements[at].end = self.statements.len();
    }

    /// The statement is kept with a block, or always if it is in none of that kind.
    fn steers(&mut self, block: Option<usize>) {
        self.is_root |= block.is_none();
        self.provided.extend(block.map(Cause::Within));
    }

    fn sets(&mut self, variable: &'a str, is_count: bool) {
        let name = Name::of(variable);
        self.sets_path |= variable == "PATH";
        self.assigned.push((variable, self.statements.len()));
        match self.around.function {
            Some(function) if self.locals.contains(&variable) => {
                // A function of another file sees it too. Those that are meant for that are written in capitals.
                let is_open = self.has_eval || (self.shares_shell && !variable.contains(char::is_lowercase));
                self.provided.push(if is_open { Cause::Within(function) } else { Cause::Local(name, function) });
            }
            function => {
                let is_shared = match self.cut.aim {
                    _ if is_read_by_programs(variable) => true,
                    Aim::Scripts => self.shares_shell && function.is_none(),
                    Aim::Everything => self.shares_shell,
                };
                self.is_root |= is_shared && !(is_count && function.is_some());
                self.provided.push(Cause::Name(name));
            }
        }
    }

    /// Sets the variable that a word starts with.
    fn assigns(&mut self, word: Word<'a>) {
        if matches!(word, [Part::Bare(text), ..] if text[name_length(text)..].starts_with('[')) {
            self.counts(word);
        }
        match word {
            [Part::Bare(text) | Part::Quoted(text), ..] if text.starts_with('-') => {}
            [Part::Bare(text) | Part::Quoted(text), ..] => self.sets(&text[..name_length(text)], is_arithmetic(word)),
            // Which variable it is cannot be told.
            _ => self.is_root = true,
        }
    }

    /// Any variable in an arithmetic expression may be set by it.
    fn counts(&mut self, expression: Word<'a>) {
        for part in expression {
            if let Part::Bare(text) | Part::Quoted(text) = *part
                && (text.contains('=') || text.contains("++") || text.contains("--"))
            {
                let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
                self.provided.extend(words.filter(|word| !word.is_empty()).map(|word| Cause::Name(Name::of(word))));
            }
        }
    }

    fn writes(&mut self, file: Word<'a>) {
        // A function's caller knows the file by another name.
        let is_handed = |name: &str| name.starts_with(|c: char| c.is_ascii_digit()) || self.locals.contains(&name);
        let is_handed = matches!(file, [.., Part::Parameter { parameter, .. }] if is_handed(parameter.name));
        self.is_root |= is_handed || is_shared_file(file);
        self.provided.extend(Name::of_file(file).map(Cause::Name));
    }

    fn redirects(&mut self, redirects: &[Redirect<'a>]) {
        for redirect in redirects {
            if let Redirect::Write { to, .. } | Redirect::WriteOther(to) = *redirect
                && !bare(to).is_some_and(|path| path.starts_with("/dev/") || path.len() == 1)
            {
                self.writes(to);
            }
        }
    }

    fn builtin(&mut self, name: &str, args: &'a [Word<'a>]) {
        let Around { parent, function, repeat, subshell, .. } = self.around;
        let fails = || args.first().and_then(|status| bare(status)).is_some_and(|status| status != "0");
        match name {
            "break" | "continue" => self.steers(repeat),
            "return" | "shift" => self.steers(function),
            // Any statement that is left out is taken for one that may fail and end the shell.
            "exit" if fails() => self.steers(parent),
            "exit" | "cd" | "pushd" | "popd" => self.steers(subshell),
            "set" | "shopt" => self.steers(subshell.or(function.filter(|_| args.iter().any(is_errexit)))),
            _ if declares(name) => {
                let flags = || args.iter().filter_map(|arg| bare(arg)).filter(|arg| arg.starts_with('-'));
                self.is_root |= name == "export" || flags().any(|flag| flag.contains(['x', 'n']));
                let is_local = !matches!(name, "export" | "readonly") && !flags().any(|flag| flag.contains('g'));
                for arg in args {
                    if let (true, [Part::Bare(text), ..]) = (is_local && self.locals.len() < 64, arg) {
                        self.locals.push(&text[..name_length(text)]);
                    }
                    self.assigns(arg);
                }
            }
            "read" | "mapfile" | "readarray" | "getopts" | "let" | "wait" => {
                args.iter().filter(|_| name == "let").for_each(|arg| self.counts(arg));
                let implied = ["REPLY", "MAPFILE", "OPTARG"];
                self.provided.extend(implied.map(|name| Cause::Name(Name::of(name))));
                args.iter()
                    .filter(|arg| matches!(arg, [Part::Bare(_) | Part::Quoted(_)]))
                    .for_each(|arg| self.assigns(arg));
                self.is_root |= name == "read" && args.last().is_some_and(|last| bare(last).is_none());
            }
            _ => self.is_root = true,
        }
    }
}

/// Whether a variable steers the shell or a program without being named, or even exported here.
fn is_read_by_programs(variable: &str) -> bool {
    matches!(variable, "PATH" | "HOME" | "IFS") || ["GH", "GIT", "XDG"].iter().any(|start| variable.starts_with(start))
}

fn exports_all(flag: &str) -> bool {
    flag == "allexport" || (flag.starts_with('-') && flag.contains('a'))
}

/// A function that only turns `set -e` off and on again leaves nothing behind.
fn is_errexit(word: &Word) -> bool {
    matches!(bare(word), Some("-e" | "+e"))
}

/// Whether another script may read a file without this one naming it again: it is a script, or is in no folder that a
/// variable stands for.
fn is_shared_file(word: Word) -> bool {
    let is_script = matches!(word, [.., Part::Bare(end) | Part::Quoted(end)] if end.ends_with("sh"));
    is_script || word.iter().all(|part| matches!(part, Part::Bare(_) | Part::Quoted(_)))
}

impl<'a> Visitor<'a> for Listing<'a, '_> {
    fn command(&mut self, simple: &'a Simple<'a>) {
        let (is_own, (assignments, words)) = (std::mem::take(&mut self.is_own), simple.split());
        self.redirects(simple.redirects);
        self.hands_on = words.first().is_none_or(|first| {
            bare(first).is_some_and(|name| matches!(name, "cat" | "echo" | "printf") || declares(name))
        });
        let [first, args @ ..] = words else {
            return assignments.iter().filter(|_| is_own).for_each(|word| self.assigns(word));
        };
        self.sets_path |=
            assignments.iter().any(|word| matches!(word, [Part::Bare(text), ..] if text.starts_with("PATH=")));
        let word = constant(self.arena, first).unwrap_or(Partial::WORDS);
        let is_function = self.functions.get(&word).is_some();
        if is_function {
            self.provided.push(Cause::Name(Name::of(&word).effect()));
        }
        let (role, is_survey) =
            (role(self.arena, word, args, simple.redirects, self.watchlist), self.cut.aim == Aim::Scripts);
        let is_message = is_own && matches!(simple.redirects, [] | [Redirect::Write { to: [Part::Bare("2")], .. }]);
        self.harmless = match (role, word.as_str()) {
            (Role::Reads, _) => &words[..1],
            (Role::Prints, "grep" | "[" | "test") => args,
            (Role::Prints, "echo" | "printf")
                if is_message && args.first().is_none_or(|arg| bare(arg) != Some("-v")) =>
            {
                args
            }
            (Role::Prints, "which" | "type" | "hash") => args,
            (_, "command") if args.first().is_some_and(|arg| bare(arg) == Some("-v")) => args,
            _ => &[],
        };
        if self.has_hint && role == Role::Starts && (word == "git" || self.watchlist.watches(&word)) {
            // Its hint may be spread over several words.
            let line = Vec::from_iter(words.iter().map(|word| constant(self.arena, word).unwrap_or(literal("$@"))));
            self.shown =
                self.shown.max(if self.watchlist.has_hint_in(&line) { Shown::Suspicion } else { Shown::Nothing });
        }
        // What one program reads may tell another where to write.
        (self.reads, self.fetches) = (self.reads || role == Role::Reads, self.fetches || role == Role::Fetches);
        if self.reads && self.fetches {
            self.shown = Shown::Suspicion;
        }
        match role {
            Role::Unknown if is_function && (is_survey || !self.shares_shell) => {}
            Role::Unknown if is_survey && !self.shares_shell && !self.sets_path => {}
            Role::Fetches if !is_survey => self.is_root = true,
            Role::Starts | Role::Unknown => self.is_root = true,
            Role::Reads => {}
            Role::Builtin if is_own || self.has_last_pipe => self.builtin(&word, args),
            Role::Builtin => {}
            Role::Edits | Role::Fetches => {
                let files = args.iter().filter_map(|arg| Name::of_file(arg));
                self.provided.extend(files.map(Cause::Name));
            }
            Role::Prints if word == "printf" && args.len() > 1 && bare(args[0]) == Some("-v") => self.assigns(args[1]),
            Role::Prints if is_own && !simple.redirects.iter().any(|one| matches!(one, Redirect::Write { .. })) => {
                self.is_root |= self.around.is_output_shared;
                self.provided.extend(self.around.output.map(Cause::Name));
            }
            Role::Prints => {}
        }
    }

    fn part(&mut self, part: &'a Part<'a>) {
        match *part {
            Part::Bare(text) | Part::Quoted(text)
                if self.has_hint && text.len() > 1 && self.watchlist.has_hint(text) =>
            {
                let mut harmless = self.harmless.iter().chain(self.arms.iter().flat_map(|arm| arm.patterns));
                let is_harmless = harmless.any(|word| word.as_ptr_range().contains(&std::ptr::from_ref(part)));
                self.shown = self.shown.max(if is_harmless { Shown::Interest } else { Shown::Suspicion });
                // What a script prints may be run by its caller, but not the name of a program that only reads.
                self.is_root |= !is_harmless || text.len() > 2;
            }
            // A script's path or text may be run by other text, under a name that is not seen here.
            Part::Bare(text) | Part::Quoted(text) if self.hands_on && text.ends_with(".sh") && !text.contains(' ') => {
                self.is_root = true;
            }
            Part::Parameter { parameter, .. } => {
                // A subscript and an offset are arithmetic.
                self.counts(parameter.index.unwrap_or_default());
                self.counts(if parameter.operator == ":" { parameter.operand } else { &[] });
                if parameter.operator.ends_with('=') {
                    self.sets(parameter.name, false);
                }
                if self.watchlist.inherited(parameter.name).is_some()
                    || (self.has_hint && self.watchlist.has_sign(parameter.name))
                {
                    self.shown = Shown::Suspicion;
                }
            }
            Part::Arithmetic(expression) => self.counts(expression),
            _ => {}
        }
    }
}
