//! A folder's remotes → the repository that gh picks, or that a push goes to.

use super::Target;
use super::target::{Chosen, DEFAULT_HOST};
use crate::git::{Address, Checkout, Config, Uncertainty};
use crate::shell::{Call, Partial, PartialBuf, literal};

/// The names that gh prefers, in its order. The rest follow in git's.
const PREFERRED: [&str; 3] = ["upstream", "github", "origin"];
const NAME_COLUMNS: usize = 40;
/// Hosts that are not GitHub, with those below them.
const SERVICES: [&str; 15] = [
    "gitlab.com",
    "bitbucket.org",
    "codeberg.org",
    "sr.ht",
    "gitee.com",
    "dev.azure.com",
    "visualstudio.com",
    "heroku.com",
    "huggingface.co",
    "hf.co",
    "googlesource.com",
    "launchpad.net",
    "kernel.org",
    "sourceforge.net",
    "overleaf.com",
];
/// A host whose name starts with one of these runs that software.
const SOFTWARE: [&str; 6] = ["gitlab.", "bitbucket.", "gitea.", "forgejo.", "gerrit.", "git-codecommit."];

/// How a command of gh chooses among the remotes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    /// The one that `gh repo set-default` marked, or else the first.
    Default,
    First,
    /// It is not known which of those two, so they must agree.
    Either,
}

#[derive(Clone, Copy, Debug)]
struct Remote<'a> {
    name: &'a str,
    host: Partial<'a>,
    repository: Partial<'a>,
}

fn is_service(host: &str) -> bool {
    SERVICES.iter().any(|service| host.strip_suffix(service).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')))
}

fn is_other_service(host: &str) -> bool {
    is_service(host) || SOFTWARE.iter().any(|name| host.starts_with(name))
}

/// A URL's address, with its host as gh spells it and no `.git`.
fn address<'a>(call: &mut Call<'_, 'a>, url: Partial<'a>) -> Address<'a> {
    let found = Address::parse(call, url, |host| host == DEFAULT_HOST || is_service(host));
    let Address::Hosted { host, path } = found else { return found };
    let host = host.strip_prefix("www.").unwrap_or(host).rewritten(call.arena(), str::to_ascii_lowercase);
    let host = if host == "ssh.github.com" { literal(DEFAULT_HOST) } else { host };
    Address::Hosted { host, path: path.strip_suffix(".git").unwrap_or(path) }
}

fn is_repository(path: Partial) -> bool {
    path.matches('/').count() == 1
}

/// The remote as gh sees it: by its fetch URL, or by its last push URL if the first names no repository.
fn remote<'a>(call: &mut Call<'_, 'a>, config: &Config<'a>, name: &'a str) -> Result<Option<Remote<'a>>, Uncertainty> {
    let word = Partial::clean(call.arena(), name);
    if !call.spare(config.push_cost(name)) {
        return Err(Uncertainty::Configuration);
    }
    for url in config.fetch_url(name).into_iter().chain(std::iter::once_with(|| config.push_urls(word).pop()).flatten())
    {
        match address(call, url) {
            Address::Local => {}
            Address::Hosted { host, path } if host.is_known() && path.is_known() => {
                if is_repository(path) {
                    return Ok(Some(Remote { name, host, repository: path }));
                }
            }
            _ => return Err(why_unknown(config)),
        }
    }
    Ok(None)
}

fn why_unknown(config: &Config) -> Uncertainty {
    let keys = [("remote", "url"), ("remote", "pushurl"), ("url", "insteadof"), ("remote", "gh-resolved")];
    keys.iter().find_map(|(section, name)| config.doubt(section, name)).unwrap_or(Uncertainty::Configuration)
}

/// The remotes that gh chooses among, in its order.
fn candidates<'a>(call: &mut Call<'_, 'a>, config: &Config<'a>) -> Result<Vec<Remote<'a>>, Uncertainty> {
    let names = config.remotes()?;
    let rank = |name: &str| PREFERRED.iter().take_while(|one| !name.eq_ignore_ascii_case(one)).count();
    let only_host = call.variable("GH_HOST").map(|host| host.known().ok_or(Uncertainty::Hosts)).transpose()?;
    if !call.spare(names.len() * (200 + config.size() * 4)) {
        return Err(Uncertainty::Configuration);
    }
    let mut remotes = Vec::new();
    for place in 0..=PREFERRED.len() {
        for name in names.iter().filter(|name| rank(name) == place) {
            remotes.extend(remote(call, config, name)?);
        }
    }
    remotes.retain(|one| only_host.map_or(!is_other_service(&one.host), |host| one.host.eq_ignore_ascii_case(host)));
    // gh keeps those on the hosts in its `hosts.yml`, which holds tokens and so is not read. With one host, gh either
    // keeps them all or fails.
    if remotes.iter().any(|one| one.host != remotes[0].host) { Err(Uncertainty::Hosts) } else { Ok(remotes) }
}

/// The repository that gh picks in the call's folder.
pub fn pick(call: &mut Call, choice: Choice) -> Result<Target, Uncertainty> {
    let config = Checkout::find(call).config;
    let remotes = candidates(call, &config)?;
    // gh takes the key apart at its dots, so it misses a remote that has one in its name.
    let marked = remotes.iter().filter(|one| choice != Choice::First && !one.name.contains('.')).find_map(|one| {
        let own = config.value("remote", Some(one.name), "gh-resolved");
        Some((one, own.filter(|value| !value.is_empty())?))
    });
    let (remote, resolved) =
        marked.or(remotes.first().map(|first| (first, literal("base")))).ok_or(Uncertainty::NotFound)?;
    if choice == Choice::Either && (remote.name != remotes[0].name || resolved != "base") {
        return Err(Uncertainty::Configuration);
    }
    let target = match resolved.known().ok_or_else(|| why_unknown(&config))? {
        "base" => Target { repository: Some(PartialBuf::from_word(remote.repository)), ..Target::default() },
        _ => Target::named(resolved),
    };
    let mut target = target.on_host(remote.host);
    let origin = remotes.iter().find(|one| one.name == "origin");
    if !origin.zip(target.known_repository()).is_some_and(|(origin, name)| origin.repository.eq_ignore_ascii_case(name))
    {
        target.chosen_by = Some(match resolved == "base" {
            true => Chosen::Remote(PartialBuf::literal(remote.name).masked(NAME_COLUMNS)),
            false => Chosen::Default,
        });
    }
    Ok(target)
}

/// Where a push to `remote` goes, which is a remote's name or a URL: one target for each of its push URLs.
pub fn push_targets<'a>(call: &mut Call<'_, 'a>, checkout: &Checkout<'a>, remote: Partial<'a>) -> Vec<Target> {
    let config = &checkout.config;
    // A bare word that names no remote is a path to git. More likely it is a remote that could not be seen.
    let is_url = remote.contains(':') || remote.starts_with(['/', '.']) || remote.starts_with(&*Partial::START);
    let is_known = is_url
        || config.remotes().is_ok_and(|names| {
            remote.is_known() && (names.contains(&remote.as_str()) || remote.contains('/') || remote.ends_with(".git"))
        });
    let unknown = |call: &Call| Target::unnamed(call, config.remotes().err().or(config.doubt("remote", "url")));
    if !is_known || !call.spare(config.push_cost(&remote)) {
        return vec![unknown(call)];
    }
    let target = |url| match address(call, url) {
        Address::Unknown => unknown(call),
        Address::Local => Target { is_elsewhere: true, ..Target::default() },
        Address::Hosted { host, path } => {
            let is_elsewhere = is_other_service(&host);
            Target { repository: Some(PartialBuf::from_word(path)), is_elsewhere, ..Target::default() }.on_host(host)
        }
    };
    config.push_urls(remote).into_iter().map(target).collect()
}
