//! The guard from end to end: a command is walked (`shell`), its effects are found (`github`), the rules are applied
//! (`policy`) and the verdict is put into words (`words`).

mod grants;
mod powershell;
mod previews;
mod recent;
mod report;

use crate::api::guard::{self as api, Answer, Decision, Dialect, File, Options, Preview, Wanted};
pub use crate::github::ENVIRONMENT;
use crate::github::watch::GitHub;
use crate::github::{Collector, Effect, Evidence, Finding, mcp};
use crate::policy::{Policy, Verdict, Write};
use crate::shell::profile::Profile;
use crate::shell::{self, Fate, Library, Outcome, Setting};
use crate::words;
pub use previews::{in_rows, list_of_writes};
use recent::Recent;
pub use report::{explain, to_json};
use std::cell::RefCell;

#[derive(Debug)]
pub struct Guard {
    policy: Policy,
    environment: Vec<(String, String)>,
    /// The person's shell. It is plain bash until it has been loaded.
    profile: Profile,
    /// The scripts of the command being judged, which is read again as its files arrive.
    library: RefCell<Library>,
    recent: RefCell<Recent>,
    /// Only tests turn this off, to see that the shortcuts change no verdict.
    pub takes_shortcuts: bool,
}

impl Default for Guard {
    fn default() -> Self {
        Self::new(Options::default(), String::new(), Vec::new())
    }
}

/// A verdict as the host is given it.
fn worded(verdict: Verdict, mut previews: Vec<Preview>) -> api::Verdict {
    let lines = words::verdict::lines(&verdict);
    if verdict.decision == Decision::Ask && verdict.rulings.len() > 1 {
        let every = words::verdict::every_line(&verdict);
        previews.extend(if every == lines { Vec::new() } else { list_of_writes(&every) });
    }
    let reason = [words::verdict::heading(&verdict), &lines].concat();
    api::Verdict {
        decision: verdict.decision,
        refusal: words::verdict::refusal(&verdict, &reason),
        explanation: words::verdict::explanation(&verdict, &lines),
        warning: words::verdict::warning(&verdict).map(String::from),
        reason,
        previews,
        writes: verdict.into_writes().iter().map(Write::pack).collect(),
    }
}

impl Guard {
    pub fn new(options: Options, granted: String, environment: Vec<(String, String)>) -> Self {
        Self {
            policy: Policy::new(options, &granted),
            environment: crate::windows::with_home(environment),
            profile: Profile::default(),
            library: RefCell::default(),
            recent: RefCell::default(),
            takes_shortcuts: true,
        }
    }

    pub fn environment(&self) -> &[(String, String)] {
        &self.environment
    }

    pub fn set_profile(&mut self, profile: Profile) {
        (self.profile, self.recent) = (profile, RefCell::default());
    }

    /// The dialect of the person's shell.
    pub fn dialect(&self) -> Dialect {
        if self.profile.dialect == shell::Dialect::Zsh { Dialect::Zsh } else { Dialect::Bash }
    }

    /// What is wrong with the rules, a sentence each.
    pub fn problems(&self) -> Vec<String> {
        self.policy.allow.problems.iter().chain(&self.policy.deny.problems).map(words::rules::problem).collect()
    }

    pub fn judge(&self, command: &str, dialect: Dialect, files: &[File]) -> Answer {
        match self.findings(command, dialect, files) {
            Err(wanted) => Answer::Needs(wanted),
            Ok(findings) if findings.is_empty() => Answer::Harmless,
            Ok(findings) => self.weigh(findings).map_or(Answer::Harmless, Answer::Writes),
        }
    }

    /// Judges a call of a tool whose `input` is JSON. `is_read_only` is what its server says of it.
    pub fn judge_tool(&self, name: &str, input: &str, is_read_only: bool) -> Option<api::Verdict> {
        let effects = mcp::effects(name, input, is_read_only);
        let if_failed = if effects.len() == 1 { Fate::Failed } else { Fate::Unknown };
        let finding = |effect: Effect| {
            let if_ok = if effect.doubt.is_none() { Fate::Done } else { Fate::Unknown };
            let link = effect.doubt.is_none().then(|| "*".into());
            Finding { effect, evidence: Evidence { if_ok, if_failed, link }, ..Finding::default() }
        };
        self.weigh(effects.into_iter().map(finding).collect())
    }

    fn weigh(&self, findings: Vec<Finding>) -> Option<api::Verdict> {
        let (mut rulings, mut previews) = (Vec::new(), Vec::new());
        let mut last_shown = None;
        for finding in &findings {
            let ruling = self.policy.ruling(finding);
            // A loop posts the same text many times.
            let posted = &finding.effect.posted;
            if ruling.decision == Decision::Ask && last_shown.replace(posted) != Some(posted) {
                previews.extend(previews::previews(&finding.effect, &ruling.write.effect));
            }
            rulings.push(ruling);
        }
        let verdict = Verdict::new(rulings);
        (!verdict.rulings.is_empty()).then(|| worded(verdict, previews))
    }

    /// Judges a command, fetching each file that it needs with `read`.
    pub fn judge_with(
        &self,
        command: &str,
        dialect: Dialect,
        read: impl FnMut(&Wanted) -> Option<String>,
    ) -> Option<api::Verdict> {
        self.weigh(self.findings_with(command, dialect, read))
    }

    pub fn findings_with(
        &self,
        command: &str,
        dialect: Dialect,
        mut read: impl FnMut(&Wanted) -> Option<String>,
    ) -> Vec<Finding> {
        let mut files = Vec::new();
        loop {
            match self.findings(command, dialect, &files) {
                Ok(findings) => return findings,
                Err(wanted) => files.extend(wanted.into_iter().map(|one| File { text: read(&one), wanted: one })),
            }
        }
    }

    /// The command's effects, not yet masked, or the files that it takes to tell.
    pub fn findings(&self, command: &str, dialect: Dialect, files: &[File]) -> Result<Vec<Finding>, Vec<Wanted>> {
        if let Some(recalled) = self.recent.borrow_mut().recall(command, dialect, files) {
            return recalled;
        }
        let (files, key) = (recent::without_rechecked(files), command);
        if files.is_empty() {
            self.library.take();
        }
        let library = &*self.library.borrow();
        let profile = (dialect == self.dialect()).then_some(&self.profile);
        let read_as = |read_as: shell::Dialect, command: &str| {
            let watchlist = &GitHub::new(self.policy.watches_pushes());
            let setting = Setting {
                environment: &self.environment,
                files,
                dialect: read_as,
                profile,
                library,
                watchlist,
                takes_shortcuts: self.takes_shortcuts,
            };
            let mut collector = Collector::default();
            let Outcome { mut wanted, flow } = shell::inspect(command, setting, &mut collector);
            let findings = flow.map(|flow| collector.finish(flow));
            // PowerShell's findings are not only those of the walk.
            if let Some(findings) = findings.as_ref().filter(|_| dialect != Dialect::Powershell) {
                self.recent.borrow_mut().keep(key, dialect, files, &wanted, findings);
            }
            if files.is_empty() {
                self.recent.borrow().anticipate(&mut wanted);
            }
            findings.filter(|_| wanted.is_empty()).ok_or(wanted)
        };
        let command = command.trim_start_matches('\u{feff}');
        match dialect {
            Dialect::Bash => read_as(shell::Dialect::Bash, command),
            Dialect::Zsh => read_as(shell::Dialect::Zsh, command),
            Dialect::Powershell => powershell::findings(command, |plain| read_as(shell::Dialect::Bash, plain)),
        }
    }
}
