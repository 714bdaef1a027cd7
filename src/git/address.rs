//! A remote's URL → where it leads. Its login, which may hold a password, is dropped.

use super::ssh;
use crate::shell::{Call, Partial};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Address<'a> {
    /// A repository on this machine.
    Local,
    /// The host has no port, and the path no slash at either end. Either may have holes.
    Hosted {
        host: Partial<'a>,
        path: Partial<'a>,
    },
    Unknown,
}

impl<'a> Address<'a> {
    /// By "GIT URLS" in git-fetch(1). An ssh host is looked up in ssh's configuration, unless it is well known.
    pub fn parse(call: &mut Call<'_, 'a>, url: Partial<'a>, is_well_known: fn(&str) -> bool) -> Self {
        let (is_ssh, authority, path) = match (url.split_around("://"), url.split_once(':')) {
            _ if url.starts_with(['/', '.']) || url.starts_with(&*Partial::START) => return Self::Local,
            (Some((scheme, _)), _) if scheme == "file" => return Self::Local,
            // `HELPER::ADDRESS` means whatever that program makes of it.
            (_, Some((_, rest))) if rest.starts_with(':') => return Self::Unknown,
            (Some((scheme, rest)), _) => {
                let (authority, path) = rest.split_once('/').unwrap_or((rest, Partial::UNKNOWN));
                (scheme.contains("ssh"), authority, path)
            }
            // One letter is a drive.
            (None, Some((host, path))) if !host.contains('/') && (host.len() > 1 || !host.is_known()) => {
                (true, host, path)
            }
            _ if url.starts_unknown() => return Self::Unknown,
            _ => return Self::Local,
        };
        let host = authority.rsplit_once('@').map_or(authority, |(_, host)| host);
        let host = host.rsplit_once(':').filter(|_| !host.ends_with(']')).map_or(host, |(host, _)| host);
        let host = match host.known() {
            Some(name) if is_ssh && !is_well_known(name) => ssh::real_host(call, name).unwrap_or(Partial::UNKNOWN),
            _ => host,
        };
        let path = path.split_by(|c| matches!(c, '?' | '#')).next().unwrap_or(path);
        Self::Hosted { host, path: path.trim_by('/') }
    }
}
