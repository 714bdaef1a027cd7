//! Where a push goes, once git has filled in from its configuration what the arguments leave out.

use super::arguments::Arguments;
use super::refspec::{Ref, Refspec, Source, is_head};
use super::remote;
use crate::git::{Checkout, Config, RefKind};
use crate::github::Target;
use crate::github::remotes::push_targets;
use crate::shell::{Call, Partial, literal};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Force {
    None,
    /// It overwrites only what was last fetched. A side branch is one that is known, and is not the default.
    Lease {
        is_on_side_branch: bool,
    },
    Always,
}

/// What becomes of one ref, or of all that fit a pattern.
#[derive(Clone, Copy, Debug)]
pub struct Update<'a> {
    pub source: Source<'a>,
    pub destination: Ref<'a>,
    pub force: Force,
    /// It has a lease, and is surely on the default branch.
    pub is_default_branch: bool,
    /// The setting that forces it, where no argument does.
    pub setting: Option<Partial<'a>>,
}

#[derive(Debug)]
pub struct Plan<'a> {
    /// One for each push URL.
    pub targets: Vec<Target>,
    pub updates: Vec<Update<'a>>,
    /// The remote's name or URL, where that is known.
    pub shown_remote: Option<Partial<'a>>,
    pub mirrors: bool,
    pub prunes: bool,
    pub may_hide_flags: bool,
}

/// A refspec, and whether it is from `remote.NAME.push`.
type Sourced<'a> = (Refspec<'a>, bool);

/// Where `push.default=upstream` sends a local branch.
fn upstream<'a>(config: &Config<'a>, branch: Partial<'a>) -> Option<Refspec<'a>> {
    config.value("push", None, "default").filter(|mode| matches!(mode.as_str(), "upstream" | "tracking"))?;
    let merged = config.value("branch", Some(&branch), "merge")?;
    Some(Refspec { source: Source::Named(branch), ..Refspec::to(Ref::parse(merged)) })
}

/// What is pushed where nothing names a ref.
fn by_default<'a>(config: &Config<'a>, branch: Option<Partial<'a>>) -> Refspec<'a> {
    match config.value("push", None, "default").map(Partial::known) {
        Some(Some("matching")) => Refspec::MATCHING,
        Some(Some("upstream" | "tracking") | None) => {
            branch.and_then(|branch| upstream(config, branch)).unwrap_or(Refspec::to_branch(Partial::UNKNOWN))
        }
        _ => Refspec::to(Ref::Current),
    }
}

struct Planner<'p, 'c, 'a> {
    call: &'p mut Call<'c, 'a>,
    checkout: &'p Checkout<'a>,
    arguments: &'p Arguments<'a>,
    remote: Partial<'a>,
    /// The current branch, where it is known.
    branch: Option<Partial<'a>>,
}

impl<'a> Planner<'_, '_, 'a> {
    fn refspecs(&mut self, mirrors: bool) -> Vec<Sourced<'a>> {
        // A mirror deletes whatever its refspecs do not send, so they narrow nothing.
        if mirrors {
            return vec![(Refspec::to(Ref::Everything), false)];
        }
        let (config, arguments) = (&self.checkout.config, self.arguments);
        let configured: Vec<_> =
            config.values("remote", Some(&self.remote), "push").into_iter().filter_map(Refspec::parse).collect();
        let mut refspecs = Vec::new();
        for &given in &arguments.refspecs {
            // Each is looked up in the configuration.
            if self.call.afford(config.size() + configured.len() * 8) {
                refspecs.push(self.mapped(given, &configured));
            }
        }
        let every = [(arguments.has_all, Ref::Branch(literal("*"))), (arguments.has_tags, Ref::Tag(literal("*")))];
        refspecs.extend(every.into_iter().filter(|(is_on, _)| *is_on).map(|(_, all)| (Refspec::to(all), false)));
        if refspecs.is_empty() {
            refspecs.extend(configured.iter().map(|refspec| (*refspec, true)));
        }
        if refspecs.is_empty() {
            refspecs.push((by_default(config, self.branch), false));
        }
        refspecs
    }

    /// A local ref that is given alone goes where the configuration sends it, with the force that it has there.
    fn mapped(&mut self, given: Refspec<'a>, configured: &[Refspec<'a>]) -> Sourced<'a> {
        if given.source != Source::Same || given.is_forced || given.destination.is_many() {
            return (given, false);
        }
        let (arena, local) = (self.call.arena(), self.looked_up(given));
        let tracked = || match local {
            Ref::Branch(name) | Ref::BranchOrTag(name) => upstream(&self.checkout.config, name),
            _ => None,
        };
        match configured.iter().find_map(|refspec| refspec.map(arena, local)) {
            Some(mapped) => (mapped, true),
            None => (tracked().unwrap_or(Refspec::to(local)), false),
        }
    }

    /// The destination, with a short name told to be a branch or a tag wherever the local refs show which.
    fn looked_up(&mut self, refspec: Refspec<'a>) -> Ref<'a> {
        let Ref::BranchOrTag(name) = refspec.destination else { return refspec.destination };
        let mut kind_of = |local: Ref<'a>| match local {
            Ref::BranchOrTag(name) if name.is_known() && !local.is_many() => {
                match self.checkout.kind_of(self.call, self.remote_name(), &name) {
                    Some(RefKind::Branch) => Ref::Branch(name),
                    Some(RefKind::Tag) => Ref::Tag(name),
                    None => local,
                }
            }
            other => other,
        };
        // A name that the remote does not have takes the kind of its source.
        match (kind_of(refspec.destination), refspec.source) {
            (Ref::BranchOrTag(_), Source::Named(source)) if is_head(source) => Ref::Branch(name),
            (Ref::BranchOrTag(_), Source::Named(source)) => match kind_of(Ref::parse(source)) {
                Ref::Branch(_) => Ref::Branch(name),
                Ref::Tag(_) => Ref::Tag(name),
                _ => refspec.destination,
            },
            (found, _) => found,
        }
    }

    /// The remote, unless it is a URL or a path.
    fn remote_name(&self) -> Option<&'a str> {
        self.remote.known().filter(|name| !name.contains(':') && !name.starts_with(['.', '/']))
    }

    fn has_lease(&self, destination: Ref<'a>) -> bool {
        let is_sure = |name: &Partial| name.is_known() && !name.contains('*');
        let fits = |leased: Partial<'a>| match (Ref::parse(leased).name(), destination.name()) {
            (Some(leased), Some(name)) if is_sure(&leased) && is_sure(&name) => leased == name,
            _ => true,
        };
        self.arguments.leases.iter().any(|lease| lease.is_none_or(fits))
    }

    /// `forcing` is the setting that forces every ref, if one does.
    fn update(&mut self, (refspec, is_configured): Sourced<'a>, forcing: Option<&'static str>) -> Update<'a> {
        let destination = match self.looked_up(refspec) {
            Ref::Current => self.branch.map_or(Ref::Current, Ref::Branch),
            other => other,
        };
        let is_told_to = self.arguments.forces || self.arguments.mirrors;
        let mut is_default_branch = false;
        let force = if is_told_to || forcing.is_some() || refspec.is_forced {
            Force::Always
        } else if self.has_lease(destination) {
            let is_default = match destination {
                Ref::Branch(name) | Ref::BranchOrTag(name) if name.is_known() && !destination.is_many() => {
                    let default = self.remote_name().and_then(|remote| self.checkout.default_branch(self.call, remote));
                    is_default_branch = default == Some(name.as_str());
                    is_default_branch || (default.is_none() && remote::is_named_as_default(self.checkout, name))
                }
                _ => true,
            };
            Force::Lease { is_on_side_branch: !is_default }
        } else {
            Force::None
        };
        let key = forcing.or((is_configured && refspec.is_forced).then_some(".push")).filter(|_| !is_told_to);
        let setting =
            key.map(|key| Partial::concat(self.call.arena(), &[literal("remote."), self.remote, literal(key)]));
        Update { source: refspec.source, destination, force, is_default_branch, setting }
    }
}

impl<'a> Plan<'a> {
    pub fn new(call: &mut Call<'_, 'a>, mut arguments: Arguments<'a>) -> Self {
        let checkout = &Checkout::find(call);
        let may_hide_flags = arguments.may_hide_flags(|word| remote::is_remote(checkout, word));
        arguments.skip_to_remote(|word| remote::is_remote(checkout, word));
        let branch = checkout.branch(call);
        let remote = arguments.remote.unwrap_or_else(|| remote::by_default(call.arena(), checkout, branch));
        let forcing = checkout.config.is_on("remote", Some(&remote), "mirror").then_some(".mirror");
        let mirrors = arguments.mirrors || forcing.is_some();
        let targets = match arguments.remote {
            // It may be any URL, so it is not even known to be one of this folder's remotes.
            Some(given) if given.is_unknown() => vec![Target::named(Partial::UNKNOWN)],
            _ => push_targets(call, checkout, remote),
        };
        let mut planner = Planner { call, checkout, arguments: &arguments, remote, branch };
        let updates = planner.refspecs(mirrors).into_iter().map(|refspec| planner.update(refspec, forcing)).collect();
        let shown_remote = Some(remote).filter(|name| !name.is_unknown());
        Self { targets, updates, shown_remote, mirrors, prunes: arguments.prunes, may_hide_flags }
    }
}
