//! A package manager's command line → what it asks of each package.

use super::{Manager, Run};
use crate::shell::{Partial, literal};

const INSTALL: &str = "pnpm:devPreinstall preinstall install postinstall prepublish preprepare prepare postprepare \
                       dependencies";
const INSTALL_AND_TEST: &str = "pnpm:devPreinstall preinstall install postinstall prepublish preprepare prepare \
                                postprepare dependencies pretest test posttest";
const RESTART: &str = "prerestart restart prestop stop poststop prestart start poststart postrestart";
pub const VERSION: &str = "preversion version postversion";
const PACK: &str = "prepack prepare postpack";
const PUBLISH: &str = "prepublishOnly prepack prepare postpack publish postpublish";
const PUBLISH_WITH_PREPUBLISH: &str = "prepublish prepublishOnly prepack prepare postpack publish postpublish";

/// The commands that add, remove or update dependencies, and then install.
const CHANGES: &str = "add remove update upgrade up uninstall rm un dedupe";

#[derive(Clone, Copy, Debug)]
pub enum Request<'s, 'a> {
    /// A script, with those before and after it. Where there is none of that name, `or_program` runs a program.
    Script {
        name: Partial<'a>,
        args: &'s [Partial<'a>],
        or_program: bool,
    },
    /// Each of these scripts, as with `bun run --parallel`.
    Several(&'s [Partial<'a>]),
    /// Those of these scripts that the package has.
    Lifecycle(&'static str),
    /// The same for the project's root and for each of its workspaces, wherever in the project it is started.
    Install {
        root: &'static str,
        members: &'static str,
    },
    Program(&'s [Partial<'a>]),
    Nothing,
}

const FULL_INSTALL: Request = Request::Install { root: INSTALL, members: INSTALL };

fn is_listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|one| one == word)
}

impl Manager {
    /// The commands that run none of the project's scripts, and that no script can take the name of in any release.
    fn own_commands(self) -> &'static str {
        match self {
            Self::Yarn => "bin cache config help info init link unlink unplug why",
            Self::Pnpm => "audit bin cache config create help info init link list login logout ls outdated unlink why",
            Self::Bun => "audit config create help info init link list login logout outdated pm unlink upgrade why",
            Self::Npm | Self::Node => "",
        }
    }
}

impl<'a> Run<'a> {
    /// Takes the flags at the start of `words`, and answers with the rest.
    fn take_flags<'s>(&mut self, words: &'s [Partial<'a>]) -> &'s [Partial<'a>] {
        let (parsed, rest) = self.known_flags.leading(words);
        self.flags.flags.extend(parsed.flags);
        rest
    }

    /// Takes the flags and the words that only choose packages, and answers with the rest.
    fn take_choice<'s>(&mut self, words: &'s [Partial<'a>]) -> &'s [Partial<'a>] {
        let mut words = self.take_flags(words);
        while let [first, rest @ ..] = words {
            words = match (self.manager, first.as_str(), rest) {
                (Manager::Yarn, "workspace", [name, rest @ ..]) => {
                    self.selection.filters.push(*name);
                    rest
                }
                (Manager::Yarn, "workspaces", [verb, ..]) if *verb == "run" => {
                    self.selection.is_all = true;
                    rest
                }
                (Manager::Yarn, "workspaces", [verb, rest @ ..]) if *verb == "foreach" => {
                    let rest = self.take_flags(rest);
                    self.selection.is_all = true;
                    self.selection.has_root = !self.flags.has("filter");
                    if self.flags.has("n") || self.flags.has("dry-run") { &[const { literal("help") }] } else { rest }
                }
                // The value of a flag that need not have one, as in `--emoji false`.
                (Manager::Yarn, "true" | "false", _) if !self.flags.flags.is_empty() => rest,
                (Manager::Pnpm, "recursive" | "multi" | "m", _) => {
                    self.selection.is_all = true;
                    rest
                }
                _ => break,
            };
            words = self.take_flags(words);
        }
        words
    }

    /// What `run` asks for, which all but npm let one leave out.
    fn named<'s>(&self, words: &'s [Partial<'a>], or_program: bool) -> Request<'s, 'a> {
        match words {
            [] => Request::Nothing,
            _ if self.manager == Manager::Bun && (self.flags.has("parallel") || self.flags.has("sequential")) => {
                Request::Several(words)
            }
            [name, args @ ..] => Request::Script { name: *name, args, or_program },
        }
    }

    pub(super) fn request<'s>(&mut self, words: &'s [Partial<'a>]) -> Request<'s, 'a> {
        use Manager::{Bun, Node, Npm, Pnpm, Yarn};
        let words = self.take_choice(words);
        let [verb, rest @ ..] = words else {
            let installs = self.manager == Yarn
                && !["v", "version", "h", "ignore-scripts"].iter().any(|flag| self.flags.is_on(flag));
            return if installs { FULL_INSTALL } else { Request::Nothing };
        };
        self.started.push(*verb);
        let script = |name, args| Request::Script { name, args, or_program: false };
        let next = rest.first().map_or("", |word| word.as_str());
        let request = match (self.manager, verb.as_str()) {
            (Node, _) => return script(*verb, rest),
            (_, "run" | "run-script") | (Npm, "rum" | "urn") => {
                let rest = if self.manager == Npm { rest } else { self.take_flags(rest) };
                self.started.extend(rest.first());
                return self.named(rest, matches!(self.manager, Yarn | Bun));
            }
            (Npm | Pnpm, "test" | "t" | "tst") => return script(literal("test"), rest),
            (Npm, "start" | "stop") => return script(*verb, rest),
            (Pnpm, "exec" | "dlx") => return Request::Program(self.take_flags(rest)),
            (_, "exec") | (Yarn, "dlx") | (Npm | Bun, "x") => return Request::Program(rest),
            (Npm | Pnpm, "restart") => Request::Lifecycle(RESTART),
            (Npm, "it" | "cit" | "install-test" | "install-ci-test") => {
                Request::Install { root: INSTALL_AND_TEST, members: INSTALL }
            }
            (Pnpm, "it" | "install-test") => Request::Install { root: INSTALL_AND_TEST, members: INSTALL_AND_TEST },
            (_, "install") | (Npm | Pnpm | Bun, "i" | "ci") | (Npm, "clean-install") => FULL_INSTALL,
            (Npm | Pnpm, "rebuild" | "rb") | (Bun, "a" | "add" | "remove" | "rm" | "update" | "up") => FULL_INSTALL,
            (Npm | Pnpm, verb) if is_listed(CHANGES, verb) => FULL_INSTALL,
            (Yarn, "add" | "remove") => FULL_INSTALL,
            (Yarn, "workspaces") if next == "focus" => FULL_INSTALL,
            (Npm | Pnpm | Yarn, "version") => Request::Lifecycle(VERSION),
            (Npm | Pnpm | Yarn, "pack") => Request::Lifecycle(PACK),
            (Pnpm | Yarn, "publish") => Request::Lifecycle(PUBLISH_WITH_PREPUBLISH),
            (_, "publish") => Request::Lifecycle(PUBLISH),
            (Yarn, "npm") if next == "publish" => Request::Lifecycle(PUBLISH_WITH_PREPUBLISH),
            (Bun, "pm") if next == "version" => Request::Lifecycle(VERSION),
            (Bun, "pm") if next == "pack" => Request::Lifecycle(PACK),
            (Bun, "test" | "build") if !self.flags.has("filter") && !self.flags.has("workspaces") => {
                return Request::Nothing;
            }
            (Npm, _) => return Request::Nothing,
            (manager, verb) if is_listed(manager.own_commands(), verb) => return Request::Nothing,
            _ => return self.named(words, true),
        };
        let parsed = self.known_flags.parse(rest);
        self.flags.flags.extend(parsed.flags);
        let has_operands = !parsed.operands.is_empty();
        match (self.manager, request) {
            _ if self.flags.is_on("ignore-scripts") || self.flags.has("global") || self.flags.has("g") => {
                Request::Nothing
            }
            (Npm | Pnpm, Request::Lifecycle(VERSION)) if !has_operands => Request::Nothing,
            (Bun, Request::Install { .. }) if self.flags.is_on("dry-run") => Request::Nothing,
            (Npm, Request::Install { root: INSTALL, members }) if has_operands || is_listed(CHANGES, verb) => {
                Request::Install { root: "dependencies", members }
            }
            (Pnpm, Request::Lifecycle(PACK)) => {
                self.selection.has_root |= self.flags.has("r") || self.flags.has("recursive");
                request
            }
            _ => request,
        }
    }

    /// What the command line may ask for besides. Each of these words installs in one line of yarn's releases, and is
    /// the name of a script in the other.
    pub(super) fn other_request(&self) -> Option<Request<'a, 'a>> {
        let installs = matches!(self.started[..], [_, verb] if is_listed("upgrade up rebuild dedupe", &verb));
        (self.manager == Manager::Yarn && installs).then_some(FULL_INSTALL)
    }
}
