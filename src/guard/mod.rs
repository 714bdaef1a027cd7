//! Effects and the person's rules → a verdict, and its wording.

mod powershell;
mod prompt;
mod report;
mod rules;

use crate::api::guard::{Answer, Decision, Dialect, File, Options, Verdict, Wanted};
use crate::github::watch::GitHub;
use crate::github::{Change, Changes, Severity};
use crate::shell::{self, Setting};
pub use report::{explain, to_json};
use rules::Rules;

/// The variables that the guard wants from the environment that commands run in.
pub const ENVIRONMENT: [&str; 5] = ["HOME", "XDG_CONFIG_HOME", "APPDATA", "GH_CONFIG_DIR", "GH_REPO"];

pub struct Guard {
    options: Options,
    allow: Rules,
    deny: Rules,
    /// The rules given with `/command-log allow`, as they are spelled in `allow`.
    granted: String,
    environment: Vec<(String, String)>,
    /// Only tests turn this off, to see that the shortcuts change no verdict.
    pub takes_shortcuts: bool,
}

/// What the rules make of one change.
struct Ruling<'g> {
    decision: Decision,
    rule: Option<&'g str>,
    /// Why it is asked about, where the person might expect that it would not be.
    remark: Option<String>,
}

impl Decision {
    pub fn name(self) -> &'static str {
        ["pass", "ask", "deny"][self as usize]
    }
}

impl Default for Options {
    fn default() -> Self {
        Self { ask_gh_write: true, ask_git_push: false, allow: String::new(), deny: String::new() }
    }
}

impl Default for Guard {
    fn default() -> Self {
        Self::new(Options::default(), String::new(), Vec::new())
    }
}

impl Guard {
    pub fn new(options: Options, granted: String, environment: Vec<(String, String)>) -> Self {
        let allow = Rules::parse("allow", &[&options.allow, ",", &granted].concat());
        let deny = Rules::parse("deny", &options.deny);
        Self { options, allow, deny, granted, environment, takes_shortcuts: true }
    }

    /// What is wrong with the rules, a sentence each.
    pub fn problems(&self) -> Vec<String> {
        let effect = " Until it is mended, every write is asked about.";
        let denied = self
            .deny
            .problems
            .iter()
            .map(|problem| [problem.text.as_str(), if problem.is_fatal { effect } else { "" }].concat());
        self.allow.problems.iter().map(|problem| problem.text.clone()).chain(denied).collect()
    }

    pub fn judge(&self, command: &str, dialect: Dialect, files: &[File]) -> Answer {
        let command = command.trim_start_matches('\u{feff}');
        let changes = match dialect {
            Dialect::Bash => self.changes(command, files),
            Dialect::Powershell => powershell::changes(command, |plain| self.changes(plain, files)),
        };
        match changes {
            Err(wanted) => Answer::Needs(wanted),
            Ok(changes) if changes.is_empty() => Answer::Harmless,
            Ok(changes) => Answer::Writes(prompt::verdict(
                &changes,
                &Vec::from_iter(changes.iter().map(|change| self.rule_on(change))),
            )),
        }
    }

    /// Judges a command, fetching each file that it needs with `read`.
    pub fn judge_with(
        &self,
        command: &str,
        dialect: Dialect,
        mut read: impl FnMut(&Wanted) -> Option<String>,
    ) -> Option<Verdict> {
        let mut files = Vec::new();
        loop {
            match self.judge(command, dialect, &files) {
                Answer::Harmless => return None,
                Answer::Writes(verdict) => return Some(verdict),
                Answer::Needs(wanted) => {
                    files.extend(wanted.into_iter().map(|one| File { text: read(&one), wanted: one }))
                }
            }
        }
    }

    fn changes(&self, command: &str, files: &[File]) -> Result<Vec<Change>, Vec<Wanted>> {
        let watches_git = self.options.ask_git_push || self.deny.names_git_push();
        let watchlist = &GitHub { watches_git };
        let setting =
            Setting { environment: &self.environment, files, watchlist, takes_shortcuts: self.takes_shortcuts };
        let mut changes = Changes::default();
        shell::inspect(command, setting, &mut changes).map(|flow| changes.into_vec(flow))
    }

    fn rule_on(&self, change: &Change) -> Ruling<'_> {
        let ruled = |decision, rule| Ruling { decision, rule, remark: None };
        let ask = |remark: String| Ruling { decision: Decision::Ask, rule: None, remark: Some(remark) };
        // A push that is watched for one rule's sake does not thereby become a write that `*` refuses.
        let is_write = change.operation != rules::PUSH || self.options.ask_git_push;
        if let Some(rule) = self.deny.matching(change).find(|rule| is_write || rule.names_git_push()) {
            return ruled(Decision::Deny, Some(&rule.text));
        }
        let allowing =
            self.allow.matching(change).filter(|rule| rule.covers(change)).min_by_key(|rule| rule.is_broad());
        let asks = if change.operation == rules::PUSH { self.options.ask_git_push } else { self.options.ask_gh_write };
        if self.deny.problems.iter().any(|problem| problem.is_fatal) {
            return ask("A deny rule cannot be read: see /command-log doctor.".into());
        } else if self.might_be_denied(change, allowing.is_some_and(|rule| !rule.is_broad()))
            && (allowing.is_some() || !asks)
        {
            return ask("It might be a denied write in another form.".into());
        }
        match (allowing, self.allow.matching(change).next()) {
            (Some(rule), _) if change.secret.is_none() => ruled(Decision::Pass, Some(&rule.text)),
            (None, _) if !asks => ruled(Decision::Pass, None),
            (None, Some(rule)) => ask(format!("The rule `{}` does not cover it.", rule.text)),
            _ => ruled(Decision::Ask, None),
        }
    }

    fn might_be_denied(&self, change: &Change, is_named: bool) -> bool {
        let is_api = change.operation.starts_with("api ");
        let has_api_rules = self.deny.all.iter().any(|rule| rule.text.starts_with("api"));
        !self.deny.all.is_empty()
            && (((is_api || change.is_unsure) && !is_named)
                || self.deny.may_match(change)
                || (has_api_rules && !is_api && !is_named && change.severity > Severity::Plain))
    }
}
