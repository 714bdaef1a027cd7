//! git's settings, from all of their sources in order, and the remotes that they define.

use super::Uncertainty;
use crate::shell::Partial;
use crate::sort::sorted;
use bumpalo::Bump;

/// The most rules for URLs that are compared where they fit equally well.
const MAX_TIES: usize = 8;

/// Stands for any section, subsection or name, in a setting of which that part is not known.
const ANY: &str = "\n";

/// `section.subsection.name = value`. Only the subsection and the value keep their letter case.
#[derive(Clone, Copy, Debug)]
pub struct Setting<'a> {
    pub section: &'a str,
    pub subsection: Option<&'a str>,
    pub name: &'a str,
    pub value: Partial<'a>,
    /// Why it may or may not be in force.
    pub doubt: Option<Uncertainty>,
}

impl<'a> Setting<'a> {
    /// From a key as it is written on a command line.
    pub fn new(key: Partial<'a>, value: Partial<'a>, doubt: Option<Uncertainty>) -> Self {
        let (section, rest) = key.split_once('.').unwrap_or((key, Partial::UNKNOWN));
        let (subsection, name) = match rest.rsplit_once('.') {
            Some((subsection, name)) => (Some(subsection), name),
            None => ((!rest.is_known()).then_some(rest), rest),
        };
        let part = |part: Partial<'a>| part.known().unwrap_or(ANY);
        let doubt = doubt.or((!key.is_known()).then_some(Uncertainty::Configuration));
        Self { section: part(section), subsection: subsection.map(part), name: part(name), value, doubt }
    }

    /// Whether it may be `section.….name`.
    pub fn is(&self, section: &str, name: &str) -> bool {
        let fits = |part: &str, wanted: &str| part.eq_ignore_ascii_case(wanted) || part == ANY;
        fits(self.section, section) && fits(self.name, name)
    }

    fn is_key(&self, section: &str, subsection: Option<&str>, name: &str) -> bool {
        self.is(section, name) && (self.subsection == subsection || self.subsection == Some(ANY))
    }

    fn sure_value(&self) -> Partial<'a> {
        if self.doubt.is_none() { self.value } else { Partial::UNKNOWN }
    }
}

#[derive(Debug)]
pub struct Config<'a> {
    pub(super) arena: &'a Bump,
    pub(super) settings: Vec<Setting<'a>>,
    /// Why some settings may be missing.
    pub(super) gap: Option<Uncertainty>,
}

impl<'a> Config<'a> {
    /// How many settings there are, as a measure of the work that a look-up takes.
    pub fn size(&self) -> usize {
        self.settings.len()
    }

    /// Every value of a key, in order. One that may or may not be in force is a hole.
    pub fn values(&self, section: &str, subsection: Option<&str>, name: &str) -> Vec<Partial<'a>> {
        let found = self.settings.iter().filter(|setting| setting.is_key(section, subsection, name));
        found.map(Setting::sure_value).collect()
    }

    /// The value that counts, which is the last.
    pub fn value(&self, section: &str, subsection: Option<&str>, name: &str) -> Option<Partial<'a>> {
        self.values(section, subsection, name).pop()
    }

    /// Whether a switch is surely on.
    pub fn is_on(&self, section: &str, subsection: Option<&str>, name: &str) -> bool {
        self.value(section, subsection, name).is_some_and(|value| is_true(&value))
    }

    /// Why the keys `section.….name` may have other values than those here, if they may.
    pub fn doubt(&self, section: &str, name: &str) -> Option<Uncertainty> {
        self.gap.or_else(|| self.settings.iter().filter(|one| one.is(section, name)).find_map(|one| one.doubt))
    }

    /// Sets a key in place of the values that it had. If that is in doubt, so are they.
    pub(super) fn replace(&mut self, setting: Setting<'a>) {
        let Setting { subsection, doubt, .. } = setting;
        self.settings.retain_mut(|old| {
            let is_same = old.subsection == subsection && old.name != ANY && setting.is(old.section, old.name);
            let may_be_same = (subsection == Some(ANY) || is_same) && setting.is(old.section, old.name);
            old.doubt = old.doubt.or(doubt.filter(|_| may_be_same));
            !is_same || doubt.is_some()
        });
        self.settings.push(setting);
    }

    /// The names of the remotes in byte order, as git lists them.
    pub fn remotes(&self) -> Result<Vec<&'a str>, Uncertainty> {
        let mut names = Vec::new();
        for setting in self.settings.iter().filter(|one| one.is("remote", "url") || one.is("remote", "pushurl")) {
            if let (Some(ANY), Some(doubt)) = (setting.subsection, setting.doubt) {
                return Err(doubt);
            }
            names.extend(setting.subsection);
        }
        names = sorted(names);
        names.dedup();
        self.gap.map_or(Ok(names), Err)
    }

    /// A remote's URLs as they are written. An empty one clears those before it.
    fn urls(&self, remote: &str, name: &str) -> Vec<Partial<'a>> {
        let urls = self.values("remote", Some(remote), name);
        urls.rsplit(|url| url.is_empty()).next().unwrap_or_default().to_vec()
    }

    /// The URL after the longest `url.BASE.RULE` that it starts with, if there is one.
    fn rewritten(&self, url: Partial<'a>, rule: &str) -> Option<Partial<'a>> {
        let rules = self.settings.iter().filter(|one| one.is("url", rule) && one.subsection.is_some());
        let fitting = rules.clone().filter(|one| !one.value.is_known() || url.starts_with(&*one.value));
        if fitting.clone().any(|one| !one.sure_value().is_known()) {
            return Some(Partial::UNKNOWN);
        }
        let length = fitting.clone().map(|one| one.value.len()).max()?;
        // Of two that are as long, git takes the base that was mentioned first.
        let longest = fitting.filter(|one| one.value.len() == length).map(|one| one.subsection);
        let longest = Vec::from_iter(longest.take(MAX_TIES));
        let base = rules.map(|one| one.subsection).find(|base| longest.contains(base))??;
        Some(Partial::concat(self.arena, &[Partial::clean(self.arena, base), url.slice(length..)]))
    }

    /// The URL that a remote is fetched from.
    pub fn fetch_url(&self, remote: &str) -> Option<Partial<'a>> {
        let url = *self.urls(remote, "url").first()?;
        Some(self.rewritten(url, "insteadof").unwrap_or(url))
    }

    /// The work that [`Self::push_urls`] takes, and making a target of each.
    pub fn push_cost(&self, remote: &str) -> usize {
        (self.urls(remote, "url").len() + self.urls(remote, "pushurl").len()) * (1000 + self.size() * 8)
    }

    /// The URLs that a push goes to. As in git, a word that names no remote is itself a URL.
    pub fn push_urls(&self, remote: Partial<'a>) -> Vec<Partial<'a>> {
        let (mut urls, explicit) = (self.urls(&remote, "url"), self.urls(&remote, "pushurl"));
        urls.extend(urls.is_empty().then_some(remote));
        let for_pushes = Vec::from_iter(urls.iter().filter_map(|url| self.rewritten(*url, "pushinsteadof")));
        if explicit.is_empty() && !for_pushes.is_empty() {
            return for_pushes;
        }
        let urls = if explicit.is_empty() { urls } else { explicit };
        urls.into_iter().map(|url| self.rewritten(url, "insteadof").unwrap_or(url)).collect()
    }
}

/// Whether git reads the text as a switch that is on.
pub fn is_true(text: &str) -> bool {
    ["true", "yes", "on"].iter().any(|word| text.eq_ignore_ascii_case(word))
        || text.parse::<usize>().is_ok_and(|number| number > 0)
}
