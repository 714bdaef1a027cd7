//! The `allow` and `deny` rules: reading them as people type them, and matching them to a change.

use crate::github::table::{self, Command, Effect};
use crate::github::{Change, Severity, endpoint};
use crate::shell::hole;
use crate::text;

/// `*` is the only wildcard, and runs across `/`.
type Pattern = wildmatch::WildMatchPattern<'*', '\u{ffff}'>;

const METHODS: [&str; 5] = ["POST", "PUT", "PATCH", "DELETE", "*"];

/// The operation of a push, which is the one git command that rules can name.
pub const PUSH: &str = "git push";

pub struct Rule {
    /// The rule in its standard spelling.
    pub text: String,
    pattern: String,
    /// The flag in a rule such as `pr comment --delete-last`.
    flag: Option<String>,
}

pub struct Problem {
    pub text: String,
    /// The rule surely does not say what was meant.
    pub is_fatal: bool,
}

#[derive(Default)]
pub struct Rules {
    pub all: Vec<Rule>,
    pub problems: Vec<Problem>,
    /// Some rule names pushes, or cannot be read and seems meant to.
    names_git_push: bool,
}

fn glob(pattern: &str, text: &str) -> bool {
    Pattern::new(&pattern.to_ascii_lowercase()).matches(&text.to_ascii_lowercase())
}

fn writes() -> impl Iterator<Item = &'static str> + Clone {
    table::COMMANDS.iter().filter(|command| is_operation(command)).map(|command| command.name).chain([PUSH])
}

/// Whether a change can bear the command's name. `gh extension exec poi` bears the extension's.
fn is_operation(command: &Command) -> bool {
    command.may_write() && !(command.effect == Effect::Extension && command.name.contains(' '))
}

/// The write that `typed` most resembles, and how many edits away it is.
fn nearest(typed: &str) -> (usize, &'static str) {
    let typed = &typed[..typed.floor_char_boundary(40)];
    let distance = |name: &str| match typed.contains(' ') {
        true => strsim::osa_distance(typed, name),
        false => {
            name.split(' ').chain([name]).map(|word| strsim::osa_distance(typed, word)).min().unwrap_or(usize::MAX)
        }
    };
    // Among equals, a pull request's command is the likeliest.
    writes()
        .map(|name| (distance(name), !name.starts_with("pr "), name))
        .min()
        .map_or((0, ""), |(edits, _, name)| (edits, name))
}

fn api_pattern(words: &[&str]) -> Result<String, String> {
    let words: Vec<&str> = words.iter().filter(|word| !matches!(**word, "-X" | "--method")).copied().collect();
    let method = |word: &str| METHODS.into_iter().find(|method| method.eq_ignore_ascii_case(word));
    match words[..] {
        [] | ["*"] => Ok("api *".into()),
        [graphql, ref field @ ..] if graphql.eq_ignore_ascii_case("graphql") && field.len() <= 1 => {
            Ok(format!("api graphql {}", field.first().unwrap_or(&"*")))
        }
        [verb, ref path @ ..] if path.len() <= 1 && method(verb).is_some() => {
            Ok(match path.first().map_or("*", |path| endpoint(path)) {
                "graphql" => "api graphql *".into(),
                path => format!("api {} {path}", verb.to_ascii_uppercase()),
            })
        }
        [path] if endpoint(path) == "graphql" => Ok("api graphql *".into()),
        [path] if path.contains('/') => Ok(format!("api * {}", endpoint(path))),
        _ => Err("is not of the form `api POST repos/*/issues` or `api graphql addComment`.".into()),
    }
}

/// Whether the words can mean nothing but a push: `git`, `git *`, `git p*`, `* push`.
fn is_push(name: &str) -> bool {
    let name = name.strip_suffix(" *").filter(|start| start.contains(' ')).unwrap_or(name);
    name == "git" || (name.contains(' ') && glob(name, PUSH) && writes().all(|one| one == PUSH || !glob(name, one)))
}

/// The flag that a rule about pushes names, in its standard spelling.
fn push_flag(flag: &str) -> Result<String, String> {
    match flag {
        "--force" | "-f" => Ok("--force".into()),
        "--delete" | "-d" => Ok("--delete".into()),
        _ => Err(NO_SUCH_PUSH.into()),
    }
}

const NO_SUCH_PUSH: &str = "is none of the rules for git: `git push`, `git push --force` and `git push --delete`.";

fn command_pattern(name: &str, flag: Option<&str>) -> Result<String, String> {
    let group = name.strip_suffix(" *").unwrap_or(name);
    let takes = |command: &Command, flag: &str| command.exceptions.contains(&format!("{flag}=d"));
    match (table::command(name), table::under(group).next(), flag) {
        _ if name.starts_with("git ") => Err(NO_SUCH_PUSH.into()),
        (None, None, None) if name == "gh" || name.bytes().all(|byte| matches!(byte, b'*' | b' ')) => Ok("*".into()),
        (Some(command), _, None) if is_operation(command) => Ok(command.name.into()),
        (Some(command), _, Some(flag)) if takes(command, flag) => Ok(command.name.into()),
        (Some(command), _, Some(_)) if is_operation(command) => {
            Err(format!("has a flag that rules cannot name. `{}` names the command with any flags.", command.name))
        }
        (Some(_), ..) | (None, Some(_), None)
            if table::command(name).into_iter().chain(table::under(group)).all(|one| !one.may_write()) =>
        {
            Err("names a command that changes nothing on GitHub, and is never asked about.".into())
        }
        (Some(_), ..) | (None, Some(_), None) if !table::under(group).any(is_operation) => {
            Err("names no write. To name an extension, give its own name, such as `poi`.".into())
        }
        (None, Some(first), None) => {
            Ok(first.name.split(' ').take(group.split(' ').count()).chain(["*"]).collect::<Vec<_>>().join(" "))
        }
        (None, None, None) if name.contains('*') && writes().any(|write| glob(name, write)) => Ok(name.into()),
        // `pr comment *` is how the host's own rules are spelled.
        (None, None, None) if group != name => command_pattern(group, None),
        // Any other single word may be an extension.
        (None, None, None) if name.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_')) => {
            Ok(name.into())
        }
        _ => Err(format!("names no gh command. The nearest is `{}`.", nearest(name).1)),
    }
}

impl Rule {
    fn parse(typed: &str) -> Result<Self, String> {
        let mut words: Vec<&str> = typed.split_whitespace().collect();
        if words.len() > 1 && words[0].eq_ignore_ascii_case("gh") {
            words.remove(0);
        }
        if words[0].eq_ignore_ascii_case("api") {
            return api_pattern(&words[1..]).map(|pattern| Self { text: pattern.clone(), pattern, flag: None });
        }
        // `git push --force *` is how the host's own rules are spelled.
        if matches!(words[..], [.., flag, "*"] if flag.starts_with('-')) {
            words.pop();
        }
        let flag = words.pop_if(|word| word.starts_with('-')).map(str::to_ascii_lowercase);
        let name = words.join(" ").to_ascii_lowercase();
        let (pattern, flag) = match is_push(&name) {
            true => (PUSH.into(), flag.as_deref().map(push_flag).transpose()?),
            false => (command_pattern(&name, flag.as_deref())?, flag),
        };
        Ok(Self {
            text: flag.as_ref().map_or_else(|| pattern.clone(), |flag| format!("{pattern} {flag}")),
            pattern,
            flag,
        })
    }

    /// Whether it names pushes. A bare `*` does not: it means every write, and a push is one only with `askGitPush`.
    pub fn names_git_push(&self) -> bool {
        self.pattern != "*" && glob(&self.pattern, PUSH)
    }

    pub fn has_wildcard(&self) -> bool {
        self.pattern.contains('*')
    }

    /// Whether it takes in whole kinds of write without naming any.
    pub fn is_broad(&self) -> bool {
        self.pattern == "*" || (self.pattern.starts_with("api") && self.pattern.ends_with(" *"))
    }

    /// Whether this `allow` rule, which matches the change, may also pass it.
    pub fn covers(&self, change: &Change) -> bool {
        let is_weighty = change.is_unsure || change.severity > Severity::Plain;
        let is_too_vague = is_weighty && self.has_wildcard();
        !is_too_vague
            && !change.may_be_aggravated
            && change.aggravated_by.iter().all(|flag| self.flag.as_deref() == Some(flag))
    }

    /// The host's own permission rule that lets such a command run with nobody there.
    pub fn host_rule(&self) -> String {
        let words = self
            .pattern
            .split(' ')
            .take(if self.pattern.starts_with("api") { 1 } else { 3 })
            .take_while(|word| !word.contains('*'));
        let program = (self.pattern != PUSH).then_some("gh");
        format!("Bash({} *)", program.into_iter().chain(words).collect::<Vec<_>>().join(" "))
    }
}

impl Rules {
    pub fn parse(option: &str, list: &str) -> Self {
        let mut rules = Self::default();
        let typed = list
            .split([',', ';', '\n'])
            .map(|one| one.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\"'`[]".contains(c)));
        for typed in typed.filter(|typed| !typed.is_empty()) {
            let problem = |what: String, is_fatal| Problem {
                text: format!("The {option} rule `{}` {what}", text::line(&crate::secrets::mask(typed), 80)),
                is_fatal,
            };
            match Rule::parse(typed) {
                Err(what) => {
                    rules.names_git_push |= glob("*push*", typed) || glob("git *", typed);
                    rules.problems.push(problem(what, true));
                }
                Ok(rule) => {
                    let is_extension = !rule.pattern.contains([' ', '*']) && table::command(&rule.pattern).is_none();
                    if is_extension {
                        let (edits, name) = nearest(&rule.pattern);
                        let what = format!(
                            "names no gh command, so it is taken for an extension. The nearest command is `{name}`."
                        );
                        if edits <= rule.pattern.len() / 4 {
                            rules.names_git_push |= name == PUSH;
                            rules.problems.push(problem(what, true));
                        } else if crate::github::watch::is_known(typed) && !typed.contains(' ') {
                            let what = format!("names the extension `gh {}`, and not the program.", rule.pattern);
                            rules.problems.push(problem(what + " Rules name writes, such as `api *`.", false));
                        }
                    }
                    rules.names_git_push |= rule.names_git_push();
                    rules.all.push(rule);
                }
            }
        }
        rules
    }

    pub fn matching<'r>(&'r self, change: &Change) -> impl Iterator<Item = &'r Rule> {
        let flag_fits = |rule: &Rule| rule.flag.as_deref().is_none_or(|flag| change.aggravated_by.contains(&flag));
        self.all.iter().filter(move |rule| {
            !change.operation.is_empty() && flag_fits(rule) && glob(&rule.pattern, &change.operation)
        })
    }

    /// Whether some rule might match once the change's holes are filled: they agree as far as both are known.
    pub fn may_match(&self, change: &Change) -> bool {
        let operation = ["{owner}", "{repo}", ":owner", ":repo"]
            .iter()
            .fold(change.operation.to_ascii_lowercase(), |text, name| text.replace(name, hole::ONE));
        if hole::is_known(&operation) && !change.may_be_aggravated {
            return false;
        }
        let (start, end) = (operation.split(hole::is_hole).next(), operation.rsplit(hole::is_hole).next());
        self.all.iter().any(|rule| {
            let pattern = rule.pattern.to_ascii_lowercase();
            let starts_alike =
                pattern.split('*').next().zip(start).is_some_and(|(a, b)| a.starts_with(b) || b.starts_with(a));
            starts_alike && pattern.rsplit('*').next().zip(end).is_some_and(|(a, b)| a.ends_with(b) || b.ends_with(a))
        })
    }

    pub fn names_git_push(&self) -> bool {
        self.names_git_push
    }
}
