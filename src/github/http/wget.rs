//! wget's arguments, with the commands of `--execute` and of a startup file that the command names.

use super::{Effect, Request, lines, send, targets};
use crate::shell::flags::{Abbreviated, Flags, OPERAND, Parsed};
use crate::shell::{Call, Partial, literal};
use bumpalo::Bump;

/// The flags of wget 1.21 and 1.25. `-nv` and `-nc` are `-n` with a value.
const FLAGS: Abbreviated = Abbreviated {
    common: Flags {
        valued: "--output-document/-O --header --method --post-data --post-file --body-data --body-file --execute/-e \
            --output-file/-o --append-output/-a --directory-prefix/-P --user-agent/-U --tries/-t --timeout/-T --wait/-w \
            --input-file/-i --base/-B --accept/-A --reject/-R --level/-l --domains/-D --quota/-Q --no/-n \
            --include-directories/-I --exclude-directories/-X",
        switches: "--help/-h --version/-V",
    },
    rare: Flags {
        valued: "--accept-regex --bind-address --ca-certificate --ca-directory --certificate --certificate-type \
            --ciphers --compression --config --connect-timeout --crl-file --cut-dirs --default-page \
            --dns-timeout --dot-style --egd-file --exclude-domains --follow-tags --ftp-password --ftp-user \
            --hsts-file --http-passwd --http-password --http-user --ignore-tags --limit-rate --load-cookies \
            --local-encoding --max-redirect --password --pinnedpubkey --prefer-family --private-key \
            --private-key-type --progress --proxy-passwd --proxy-password --proxy-user --random-file \
            --read-timeout --referer --regex-type --reject-regex --rejected-log --remote-encoding \
            --retry-on-http-error --save-cookies --secure-protocol --start-pos --use-askpass --user \
            --waitretry --warc-dedup --warc-file --warc-header --warc-max-size --warc-tempdir",
        switches: "--quiet --proxy --hsts",
    },
};

/// The commands that shape a request, each with the flag that does the same.
const COMMANDS: [(&str, &str); 8] = [
    ("method", "method"),
    ("postdata", "post-data"),
    ("postfile", "post-file"),
    ("bodydata", "body-data"),
    ("bodyfile", "body-file"),
    ("header", "header"),
    ("input", "input-file"),
    ("base", "base"),
];

/// A command such as `Post_Data = x`, as a flag. wget ignores letter case, dashes and underscores in its name.
fn as_flag(command: Partial<'_>) -> Option<(&str, Option<Partial<'_>>)> {
    let (name, value) = command.split_once('=')?;
    let name = name.trim().as_str().replace(['-', '_'], "");
    let (_, flag) = COMMANDS.iter().find(|(known, _)| name.eq_ignore_ascii_case(known))?;
    Some((flag, Some(value.trim())))
}

/// The flags in the order that wget applies them: the startup file's, then the arguments.
fn options<'a>(call: &mut Call<'_, 'a>) -> Parsed<'a> {
    let given = FLAGS.parse(call.args);
    let startup = given
        .values("config")
        .next()
        .or_else(|| call.variable("WGETRC"))
        .map_or(Partial::EMPTY, |path| call.read(path));
    let arguments = given.flags.iter().filter_map(|&flag| match flag {
        ("execute", command) => as_flag(command?),
        _ => Some(flag),
    });
    Parsed { flags: lines(startup).filter_map(as_flag).chain(arguments).collect(), ..Parsed::default() }
}

/// A line of `--input-file` as a whole URL, given `--base`.
fn resolve<'a>(arena: &'a Bump, base: Partial<'a>, url: Partial<'a>) -> Partial<'a> {
    let Some((_, rest)) = base.split_around("://").filter(|_| !url.contains("://")) else { return url };
    let end = if url.starts_with('/') { rest.find('/') } else { rest.rfind('/') };
    let path = url.part(url.as_str().trim_start_matches('/'));
    Partial::concat(arena, &[rest.slice(..end.unwrap_or(rest.len())), literal("/"), path])
}

pub fn judge(call: &mut Call) -> Vec<Effect> {
    let parsed = options(call);
    let text = parsed.value("post-data").or(parsed.value("body-data"));
    let file = parsed.value("post-file").or(parsed.value("body-file"));
    let mut request = Request {
        method: parsed.value("method"),
        headers: parsed.values("header").collect(),
        // A file is read only once the request is seen to go to GitHub.
        body: text.or(file.and(Some(Partial::UNKNOWN))),
        ..Request::default()
    };
    if !request.may_write() || parsed.has("help") || parsed.has("version") {
        return Vec::new();
    }
    let base = parsed.value("base").unwrap_or_default();
    let listed = lines(parsed.value("input-file").map_or(Partial::EMPTY, |path| call.read(path)));
    let (arena, mut urls) = (call.arena(), Vec::from_iter(parsed.values(OPERAND)));
    urls.extend(listed.take_while(|_| call.afford(base.len())).map(|url| resolve(arena, base, url)));
    let targets = targets(&urls, &parsed, call.arena());
    if let (None, Some(path), [_, ..]) = (text, file, &targets[..]) {
        request.body = Some(call.read(path));
    }
    send(request, &targets, call)
}
