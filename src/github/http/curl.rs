//! curl's arguments, with its files of options (`--config`) and its variables (`--variable`, `--expand-*`).

use super::{Doubt, Effect, Request, lines, send, targets};
use crate::github::watch::GITHUB;
use crate::secrets::is_secret_name;
use crate::shell::flags::{Abbreviated, Flags, OPERAND, Parsed};
use crate::shell::names::NameMap;
use crate::shell::{Call, Partial, limits, literal};
use bumpalo::Bump;

/// The flags of curl 7.88 and 8.23.
const FLAGS: Abbreviated = Abbreviated {
    common: Flags {
        valued: "--header/-H --request/-X --data/-d --output/-o --write-out/-w --user/-u --max-time/-m --url --json \
            --retry --form/-F --upload-file/-T --config/-K --user-agent/-A --referer/-e --cookie/-b --cookie-jar/-c \
            --dump-header/-D --proxy/-x --proxy-user/-U --range/-r --cert/-E --continue-at/-C --time-cond/-z \
            --speed-time/-y --speed-limit/-Y --ftp-port/-P --quote/-Q --telnet-option/-t",
        switches: "--fail/-f --get/-G --head/-I --next/-: --help/-h --version/-V --manual/-M",
    },
    rare: Flags {
        valued: "--abstract-unix-socket --alt-svc --aws-sigv4 --cacert --capath --cert-type --ciphers \
            --connect-timeout --connect-to --create-file-mode --crlfile --curves --data-ascii --data-binary \
            --data-raw --data-urlencode --delegation --dns-interface --dns-ipv4-addr --dns-ipv6-addr \
            --dns-servers --doh-url --ech --egd-file --engine --etag-compare --etag-save --expect100-timeout \
            --form-string --ftp-account --ftp-alternative-to-user --ftp-method --ftp-ssl-ccc-mode \
            --happy-eyeballs-timeout-ms --haproxy-clientip --hostpubmd5 --hostpubsha256 --hsts --interface \
            --ip-tos --ipfs-gateway --keepalive-cnt --keepalive-time --key --key-type --knownhosts --krb \
            --libcurl --limit-rate --local-port --login-options --mail-auth --mail-from --mail-rcpt \
            --max-filesize --max-redirs --netrc-file --noproxy --oauth2-bearer --output-dir --parallel-max \
            --parallel-max-host --pass --pinnedpubkey --preproxy --proto --proto-default --proto-redir \
            --proxy-cacert --proxy-capath --proxy-cert --proxy-cert-type --proxy-ciphers --proxy-crlfile \
            --proxy-header --proxy-key --proxy-key-type --proxy-pass --proxy-pinnedpubkey --proxy-service-name \
            --proxy-tls13-ciphers --proxy-tlsauthtype --proxy-tlspassword --proxy-tlsuser --proxy1.0 --pubkey \
            --random-file --rate --request-target --resolve --retry-delay --retry-max-time --sasl-authzid \
            --service-name --sigalgs --socks4 --socks4a --socks5 --socks5-gssapi-service --socks5-hostname \
            --ssl-sessions --stderr --tftp-blksize --tls-max --tls13-ciphers --tlsauthtype --tlspassword \
            --tlsuser --trace --trace-ascii --trace-config --unix-socket --upload-flags --url-query --variable \
            --vlan-priority",
        switches: "--silent --show-error --no-fail --fail-with-body --location --compressed --no-get --netrc --parallel \
            --crlf --ssl --ftp-ssl --ftp-ssl-ccc --socks5-gssapi",
    },
};

/// How deep files of options may name one another.
const MAX_CONFIG_DEPTH: usize = 5;
/// How much of a file of options is read, which leaves enough of the budget to report the rest.
const MAX_CONFIG_LINES: usize = 500;

/// Gathers curl's options in order, as one plain list for each request.
struct Options<'o> {
    arena: &'o Bump,
    variables: NameMap<'o, Partial<'o>>,
    /// The requests that `--next` has closed.
    earlier: Vec<Parsed<'o>>,
    current: Parsed<'o>,
    /// A file of options has a part that cannot be read, and may be about GitHub.
    is_unsure: bool,
}

impl<'o> Options<'o> {
    fn read(&mut self, args: &[Partial<'o>], depth: usize, call: &mut Call<'_, 'o>) {
        for (flag, value) in FLAGS.parse(args).flags {
            let (flag, value) = match flag.strip_prefix("expand-") {
                Some(flag) => (flag, value.map(|value| self.expand(value, call))),
                None => (flag, value),
            };
            match (flag, value) {
                ("next", _) => self.earlier.push(std::mem::take(&mut self.current)),
                ("variable", Some(definition)) => self.define(definition, call),
                ("config", Some(path)) if depth < MAX_CONFIG_DEPTH => {
                    self.read_config(call.read(path), depth + 1, call)
                }
                ("url", Some(url)) if url.starts_with('@') => {
                    self.current.flags.extend(lines(call.read(url.slice(1..))).map(|url| (OPERAND, Some(url))))
                }
                ("url", _) => self.current.flags.push((OPERAND, value)),
                _ => self.current.flags.push((flag, value)),
            }
        }
    }

    /// Reads lines such as `request = "PUT"`, `url: …` and `-X PUT`.
    fn read_config(&mut self, text: Partial<'o>, depth: usize, call: &mut Call<'_, 'o>) {
        self.is_unsure |= lines(text).nth(MAX_CONFIG_LINES).is_some() && GITHUB.is_tainted(text);
        for line in lines(text).take(MAX_CONFIG_LINES) {
            if !call.afford(limits::COMMAND + line.len()) {
                return;
            }
            let is_dashed = line.starts_with('-');
            let is_gap = |c: char| c.is_whitespace() || (!is_dashed && matches!(c, '=' | ':'));
            let (name, rest) = line.split_at(line.find(is_gap).unwrap_or(line.len()));
            if !name.is_known() && !is_dashed {
                self.is_unsure |= ![Partial::UNKNOWN, Partial::SECRET].contains(&GITHUB.made_from([line]));
                continue;
            }
            let flag = if is_dashed { name } else { Partial::concat(self.arena, &[literal("--"), name]) };
            let rest = rest.part(rest.as_str().trim_start_matches(is_gap));
            match (rest.strip_prefix("\""), rest.as_str().split_whitespace().next()) {
                (Some(quoted), _) => self.read(&[flag, quoted.rewritten(self.arena, unquote)], depth, call),
                (None, Some(word)) => self.read(&[flag, rest.part(word)], depth, call),
                (None, None) => self.read(&[flag], depth, call),
            }
        }
    }

    /// Takes in `name=text`, `name@file`, or `%NAME` from the environment, where a text or file is only the default.
    fn define(&mut self, definition: Partial<'o>, call: &mut Call<'_, 'o>) {
        let imported = definition.strip_prefix("%");
        let body = imported.unwrap_or(definition);
        let (name, source) = body.split_at(body.find(|c| !is_name(c)).unwrap_or(body.len()));
        let value = match (imported, source.strip_prefix("="), source.strip_prefix("@")) {
            (Some(_), ..) => call.variable(&name).unwrap_or_else(|| {
                GITHUB.made_from([definition, if is_secret_name(&name) { Partial::SECRET } else { Partial::EMPTY }])
            }),
            (None, Some(text), _) => text,
            (None, _, Some(path)) => call.read(path),
            (None, ..) => GITHUB.made_from([definition]),
        };
        *self.variables.entry(name.as_str()) = value;
    }

    /// Replaces each `{{name}}` and `{{name:function}}`.
    fn expand(&self, template: Partial<'o>, call: &mut Call) -> Partial<'o> {
        let mut pieces = template.as_str().split("{{").map(|piece| template.part(piece));
        let (mut done, mut last) = (Vec::new(), pieces.next().unwrap_or_default());
        for piece in pieces {
            let unescaped = last.strip_suffix("\\");
            let blank = piece.split_around("}}").filter(|_| unescaped.is_none());
            let name = blank.and_then(|(inner, _)| inner.split(':').next()).unwrap_or_default();
            let Some((inner, after)) = blank.filter(|_| !name.is_empty() && name.known_chars().all(is_name)) else {
                done.extend([unescaped.unwrap_or(last), literal("{{")]);
                last = piece;
                continue;
            };
            // curl reads an undefined variable as empty, but it may be defined where we cannot see.
            let mut value = self.variables.get(&name).copied().unwrap_or(Partial::UNKNOWN);
            for function in inner.split(':').skip(1) {
                if call.afford(value.len()) {
                    value = apply(self.arena, &function, value);
                }
            }
            if !call.afford(limits::WORD + value.len()) {
                return Partial::UNKNOWN;
            }
            done.extend([last, value]);
            last = after;
        }
        done.push(last);
        Partial::concat(self.arena, &done)
    }
}

fn is_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// One of the functions that a variable can be put through.
fn apply<'o>(arena: &'o Bump, function: &str, value: Partial<'o>) -> Partial<'o> {
    match function {
        "trim" => value.trim(),
        "json" => value.rewritten(arena, |text| text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n")),
        "url" if value.known_chars().all(|c| is_name(c) || "-.~".contains(c)) => value,
        _ => GITHUB.made_from([value]),
    }
}

/// The text up to the closing quote.
fn unquote(quoted: &str) -> String {
    let mut chars = quoted.chars();
    let next = || match chars.next().filter(|c| *c != '"')? {
        '\\' => chars.next().map(|c| match c {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'v' => '\x0b',
            other => other,
        }),
        c => Some(c),
    };
    std::iter::from_fn(next).collect()
}

fn request<'o>(parsed: &Parsed<'o>, call: &mut Call<'_, 'o>) -> Request<'o> {
    let mut request = Request::default();
    // `--get` moves data into the URL, but leaves a form or an upload as it is.
    let sends_data = !parsed.stands("get");
    let (mut implied, mut body) = (None, Vec::new());
    for (flag, value) in parsed.flags.iter().filter_map(|(flag, value)| Some((*flag, (*value)?))) {
        let part = match (flag, value.strip_prefix("@")) {
            ("header", path) => {
                request.headers.extend(lines(path.map_or(value, |path| call.read(path))));
                continue;
            }
            ("upload-file", _) if !value.is_empty() => {
                implied = Some(literal("PUT"));
                Partial::UNKNOWN
            }
            ("form" | "form-string", _) => value,
            ("data" | "data-ascii" | "data-binary" | "json", Some(path)) if sends_data => call.read(path),
            ("data" | "data-ascii" | "data-binary" | "data-raw" | "data-urlencode" | "json", _) if sends_data => value,
            _ => continue,
        };
        body.extend([literal(if flag == "json" || body.is_empty() { "" } else { "&" }), part]);
    }
    request.body = (!body.is_empty()).then(|| Partial::concat(call.arena(), &body));
    request.method = parsed.value("request").or(parsed.stands("head").then_some(literal("HEAD"))).or(implied);
    request
}

pub fn fails_when_refused(args: &[Partial]) -> bool {
    let parsed = FLAGS.parse(args);
    parsed.stands("fail") || parsed.stands("fail-with-body")
}

pub fn judge(call: &mut Call) -> Vec<Effect> {
    let arena = call.arena();
    let mut options = Options {
        arena,
        variables: NameMap::default(),
        earlier: Vec::new(),
        current: Parsed::default(),
        is_unsure: false,
    };
    options.read(call.args, 0, call);
    let all = || options.earlier.iter().chain([&options.current]);
    let mut effects = Vec::new();
    if all().flat_map(|parsed| &parsed.flags).any(|(flag, _)| matches!(*flag, "help" | "version" | "manual")) {
        return effects;
    } else if options.is_unsure {
        effects.push(Effect::unsure(Doubt::OptionsFile));
    }
    for parsed in all() {
        let mut targets = targets(&Vec::from_iter(parsed.values(OPERAND)), parsed, call.arena());
        if targets.is_empty() {
            continue;
        } else if let Some(path) = parsed.value("request-target") {
            targets.fill(path);
        }
        effects.extend(send(request(parsed, call), &targets, call));
    }
    effects
}
