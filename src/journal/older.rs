//! Brings a record of an earlier release up to today's rules as it is shown or exported. Its file is not changed.

use super::record::{MASKING, Record};
use super::write::GithubWrite;
use crate::api::guard::Dialect;
use crate::github::{Effect, Evidence, Operation, PUSH, Posted};
use crate::guard::Guard;
use crate::host::Action;
use crate::secrets::{self, MASK};
use crate::shell::Fate;
use crate::shell::syntax::tree::name_length;
use std::borrow::Cow;

fn mask_again(text: &mut String) {
    if let Cow::Owned(masked) = secrets::mask(text) {
        *text = masked;
    }
}

/// Whether a command may bring in a secret that its own text does not show.
fn draws_on_secret(command: &str) -> bool {
    let mut names =
        command.split('$').skip(1).map(|rest| rest.trim_start_matches('{')).map(|rest| &rest[..name_length(rest)]);
    let mut words = command.split(|c: char| c.is_whitespace() || "\"';()<|&=@".contains(c));
    names.any(secrets::is_secret_name)
        || (command.contains('$') && command.contains(MASK))
        || words.any(secrets::is_secret_file)
}

/// 0.1 quoted posted text with its variables filled in. Only the words that the command spells out are safe.
fn without_filled_words(summary: &str, command: &str) -> Option<String> {
    let (sentence, quote) = summary.strip_suffix('"')?.split_once(": \"")?;
    let words =
        quote.split(' ').map(|word| if command.contains(word.trim_end_matches(['…', '↵'])) { word } else { MASK });
    Some(format!("{sentence}: \"{}\"", words.collect::<Vec<_>>().join(" ")))
}

/// The same for the path of a request.
fn without_filled_segments(write: &mut GithubWrite, command: &str) {
    let operation = write.operation.clone();
    let Some((_, path)) = operation.strip_prefix("api ").and_then(|rest| rest.split_once(' ')) else { return };
    for segment in path.split('/').filter(|segment| segment.len() > 5 && !command.contains(segment)) {
        write.operation = write.operation.replace(segment, MASK);
        write.summary = write.summary.replace(segment, MASK);
    }
}

impl Record {
    pub fn is_older(&self) -> bool {
        self.masking.is_none_or(|revision| revision < MASKING)
    }

    pub fn bring_up_to_date(&mut self) {
        let is_spelled_out = self.infer_results();
        let is_from_0_1 = self.masking.is_none() && !self.writes.is_empty();
        let draws_on_secret = is_from_0_1 && draws_on_secret(&self.command);
        // What a script drew on can no longer be seen.
        let has_filled_secrets = draws_on_secret || (is_from_0_1 && !is_spelled_out);
        let texts = [&mut self.command, &mut self.description, &mut self.folder];
        texts.into_iter().chain(&mut self.urls).chain(&mut self.agent).chain(&mut self.plugin).for_each(mask_again);
        for write in &mut self.writes {
            if let Some(safe) = without_filled_words(&write.summary, &self.command).filter(|_| has_filled_secrets) {
                write.summary = safe;
            }
            if draws_on_secret {
                without_filled_segments(write, &self.command);
            }
            [&mut write.operation, &mut write.summary]
                .into_iter()
                .chain(&mut write.rule)
                .chain(&mut write.way)
                .chain(&mut write.url)
                .for_each(mask_again);
            write.effect = write.effect.as_ref().map(Effect::masked);
        }
    }

    /// Judges the command again, with no file to read. If that finds the same writes, its exit code proves what it would
    /// today. Answers with whether the command spells out those writes and their text.
    fn infer_results(&mut self) -> bool {
        if self.writes.iter().all(|write| write.result.is_some()) {
            return true;
        }
        let mut today = match Action::of(self.tool.as_deref().unwrap_or("Bash"), &self.command) {
            Some(Action::Shell { text, dialect }) => {
                Guard::default().findings_with(text, dialect.unwrap_or(Dialect::Bash), |_| None)
            }
            _ => Vec::new(),
        };
        // 0.1 listed a push only where an option asked for that.
        if self.writes.iter().all(|write| write.operation != PUSH) {
            today.retain(|finding| finding.effect.operation != Operation::Push);
        }
        let names = today.iter().map(|finding| finding.effect.spelling().to_string());
        let is_same = self.command_bytes.is_none() && names.eq(self.writes.iter().map(|write| write.operation.clone()));
        let pending = |at: usize| if is_same { today[at].evidence.clone() } else { Evidence::default() };
        let fates: Vec<Fate> = (0..self.writes.len()).map(|at| pending(at).fate_in(self)).collect();
        self.writes.iter_mut().zip(fates).for_each(|(write, fate)| write.inferred = Some(fate));
        let is_known = |posted: &Posted| posted.title.known().and(posted.body.known()).is_some();
        is_same && today.iter().all(|finding| is_known(&finding.effect.posted))
    }
}
