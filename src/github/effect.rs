//! One change to GitHub, as data. Every client yields it, rules match it, history stores it, and `words` says it.

use super::{Operation, Target, Way, mentions};
use crate::secrets;
use crate::shell::partial::Secrecy;
use crate::shell::{Partial, PartialBuf};
use serde::{Deserialize, Serialize};

/// How much of a name or a flag's value is kept, and how much of a posted text.
const DETAIL_COLUMNS: usize = 160;
const QUOTE_COLUMNS: usize = 60;
const MAX_MENTIONS: usize = 8;
/// The name of the detail that says what a doubt is about.
const ABOUT: &str = "about";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    #[default]
    Plain,
    /// It reaches far, though it can be reversed.
    Drastic,
    Destructive,
}

/// Why the guard cannot tell what something does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Doubt {
    Syntax,
    Size,
    Depth,
    Nesting,
    Work,
    UnknownText,
    EditedScript,
    ForeignCode,
    Powershell,
    Alias,
    UnknownCommand,
    UnlistedCommand,
    Extension,
    OtherCode,
    Arguments,
    Method,
    Endpoint,
    Document,
    Mutation,
    OptionsFile,
    ManyUrls,
    UnknownTool,
    ToolInput,
    /// It stands for the writes past the most that a record lists.
    MoreWrites,
}

/// An operand or a flag that the operation's sentence mentions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    /// `0` for the first operand, `*` for all of them, or `--flag`.
    pub name: String,
    /// Empty for a switch that is on, and `None` for a flag that may or may not be given.
    pub value: Option<PartialBuf>,
}

/// What a posted text seems to hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Secret {
    /// Text that is not known, but was made from a secret.
    Hidden(Secrecy),
    /// Text that looks like one.
    Seen(secrets::Kind),
}

/// The text that a write publishes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Posted {
    pub title: PartialBuf,
    pub body: PartialBuf,
    /// What the body's file holds now, where the body is not known because a program may change that file first.
    pub body_now: Option<PartialBuf>,
    pub secret: Option<Secret>,
}

/// The flags that make an ordinary operation hard to undo, such as `--delete-last`. A rule must name them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GraveFlags {
    /// Without their dashes.
    pub given: Vec<&'static str>,
    /// An argument is not known, and might be one.
    pub may_be_hidden: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Effect {
    pub operation: Operation,
    /// How an operation that has a name is made, if not by gh's own command. Read it through [`Self::way`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub way: Option<Way>,
    pub target: Target,
    pub severity: Severity,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Doubt>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub details: Vec<Detail>,
    /// The settings that a call of the API changes and its sentence does not mention, as `key=value`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<PartialBuf>,
    /// Whom the posted text @-mentions, and then a hole if there are more. [`Self::masked`] fills it in.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub mentions: Vec<PartialBuf>,
    /// The start of the posted text, which is all of it that is stored. [`Self::masked`] fills it in.
    #[serde(skip_serializing_if = "PartialBuf::is_empty")]
    pub quote: PartialBuf,
    #[serde(skip)]
    pub posted: Posted,
    #[serde(skip)]
    pub grave_flags: GraveFlags,
    /// What it may do as well or instead, depending on a field that is not known. A rule must cover these too.
    #[serde(skip)]
    pub may_be: Vec<Effect>,
}

impl Posted {
    /// Searches a word that will be published, be it the title, the body or anything else.
    pub fn search(&mut self, word: Partial) {
        let hidden = || word.secrecy().map(Secret::Hidden);
        self.secret = self.secret.or_else(hidden).or_else(|| secrets::suspect(&word).map(Secret::Seen));
    }

    fn mentions(&self) -> Vec<PartialBuf> {
        let texts = [&self.title, &self.body].map(|text| mentions::searched(text.as_word()));
        let mut names: Vec<&str> = Vec::new();
        for name in texts.iter().flat_map(|text| mentions::mentions(text)) {
            if names.len() <= MAX_MENTIONS && !names.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                names.push(name);
            }
        }
        let listed = |(at, name)| if at < MAX_MENTIONS { PartialBuf::literal(name) } else { PartialBuf::unknown() };
        names.into_iter().enumerate().map(listed).collect()
    }
}

impl Effect {
    /// The name of the detail that has an extension's first word.
    pub const VERB: &str = "verb";
    /// The name of the detail that is there if a deciding field is not known. It lists the other operations in `may_be`.
    pub const MAY_BE: &str = "may_be";
    /// The name of the detail that has the program which makes it, where that is neither gh nor git.
    pub const BY: &str = "by";
    /// The same, where the program's settings or what it finds decide whether it does.
    pub const MAYBE_BY: &str = "maybe_by";

    /// Something that may be a write, of a kind that cannot be told.
    pub fn unsure(doubt: Doubt) -> Self {
        Self { doubt: Some(doubt), ..Self::default() }
    }

    /// Adds the name or endpoint that its doubt is about.
    pub fn about(mut self, word: Partial) -> Self {
        self.details.push(Detail { name: ABOUT.into(), value: Some(PartialBuf::from_word(word)) });
        self
    }

    /// The same, for text that is no word of the command.
    pub fn about_text(self, text: &str) -> Self {
        self.about(PartialBuf::literal(text).as_word())
    }

    pub fn subject_of_doubt(&self) -> PartialBuf {
        self.detail(ABOUT).cloned().unwrap_or_default()
    }

    pub fn detail(&self, name: &str) -> Option<&PartialBuf> {
        self.details.iter().find(|detail| detail.name == name)?.value.as_ref()
    }

    pub fn way(&self) -> Option<&Way> {
        if let Operation::Unnamed(way) = &self.operation { Some(way) } else { self.way.as_ref() }
    }

    /// The name of the way that it is made, which for gh's own commands is the operation's.
    pub fn spelling(&self) -> PartialBuf {
        self.way().map_or_else(|| self.operation.name(), Way::name)
    }

    /// Whether it is named for an issue, though the API does the same to a pull request and the call does not tell which.
    pub fn may_be_on_pull_request(&self) -> bool {
        let Operation::Command(command) = self.operation else { return false };
        matches!(command.name.strip_prefix("issue "), Some("comment" | "edit" | "close" | "reopen" | "lock" | "unlock"))
            && self.way.as_ref().is_some_and(|way| !matches!(way, Way::Mutation(name) if name.contains("Issue")))
    }

    /// Whether it may be any operation at all: the guard cannot tell, or it is a request that GitHub does not list.
    pub fn is_unreadable(&self) -> bool {
        self.doubt.is_some() || self.way().is_some_and(|way| !way.is_listed())
    }

    pub fn move_to(&mut self, host: Partial) {
        self.target = std::mem::take(&mut self.target).on_host(host);
        self.may_be.iter_mut().for_each(|other| other.move_to(host));
    }

    pub fn is_hard_to_undo(&self) -> bool {
        self.severity > Severity::Plain
    }

    /// Whether it befalls a whole repository, and not something in one.
    pub fn is_on_whole_repository(&self) -> bool {
        match &self.operation {
            Operation::Command(command) => command.name.strip_prefix("repo ").is_some_and(|verb| !verb.contains(' ')),
            Operation::Unnamed(_) | Operation::Extension(_) | Operation::Push | Operation::Unknown => false,
        }
    }

    /// Whether the two are the same kind of write, so that they can be merged.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.operation, &self.way, self.severity, self.doubt, &self.grave_flags.given)
            == (&other.operation, &other.way, other.severity, other.doubt, &other.grave_flags.given)
    }

    /// Becomes what is known of a write that is either this one or `other`.
    pub fn merge(&mut self, other: Self) {
        self.target.merge(other.target);
        for detail in &mut self.details {
            match (
                &mut detail.value,
                other.details.iter().find(|one| one.name == detail.name).and_then(|one| one.value.as_ref()),
            ) {
                (Some(ours), Some(theirs)) => ours.merge(theirs),
                (ours, _) => *ours = None,
            }
        }
        for Detail { name, .. } in other.details {
            if self.details.iter().all(|detail| detail.name != name) {
                self.details.push(Detail { name, value: None });
            }
        }
        if self.fields != other.fields {
            self.fields = vec![PartialBuf::unknown()];
        }
        for one in other.may_be {
            match self.may_be.iter_mut().find(|known| known.is_like(&one)) {
                Some(known) => known.merge(one),
                None => self.may_be.push(one),
            }
        }
        self.posted.title.merge(&other.posted.title);
        self.posted.body.merge(&other.posted.body);
        self.posted.body_now.take_if(|ours| Some(&*ours) != other.posted.body_now.as_ref());
        self.posted.secret = self.posted.secret.or(other.posted.secret);
        self.grave_flags.may_be_hidden |= other.grave_flags.may_be_hidden;
    }

    /// The effect as it may be shown and stored: every text masked, short and safe to draw.
    pub fn masked(&self) -> Self {
        let short = |text: &PartialBuf| text.masked(DETAIL_COLUMNS);
        let name = |name: &str| short(&PartialBuf::literal(name)).to_string();
        let operation = match &self.operation {
            Operation::Extension(extension) => Operation::Extension(name(extension)),
            Operation::Unnamed(way) => Operation::Unnamed(way.edited(&short)),
            fixed => fixed.clone(),
        };
        let mut target = self.target.clone();
        target.parts().into_iter().flatten().for_each(|part| *part = short(part));
        let detail = |detail: &Detail| Detail { name: detail.name.clone(), value: detail.value.as_ref().map(short) };
        let quoted = [&self.posted.title, &self.posted.body, &self.quote].into_iter().find(|text| !text.is_blank(' '));
        let mentioned = if mentions::notifies(&self.operation) { self.posted.mentions() } else { Vec::new() };
        Self {
            operation,
            way: self.way.as_ref().map(|way| way.edited(&short)),
            target,
            fields: self.fields.iter().map(|field| field.masked(QUOTE_COLUMNS)).collect(),
            mentions: self.mentions.iter().chain(&mentioned).map(short).collect(),
            may_be: Vec::new(),
            details: self.details.iter().map(detail).collect(),
            quote: quoted.map(|text| text.masked(QUOTE_COLUMNS)).unwrap_or_default(),
            posted: Posted { secret: self.posted.secret, ..Posted::default() },
            grave_flags: self.grave_flags.clone(),
            ..*self
        }
    }
}
