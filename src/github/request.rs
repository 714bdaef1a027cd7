//! Judges one request to GitHub's API, whichever program sends it.

use super::collector::Run;
use super::{Doubt, Effect, graphql, routes};
use crate::shell::flags::Parsed;
use crate::shell::{Call, Partial, PartialBuf, literal};
use serde::Deserialize;

#[derive(Debug, Default)]
pub struct Request<'r> {
    pub method: Option<Partial<'r>>,
    /// A path, or a whole URL.
    pub target: Partial<'r>,
    pub headers: Vec<Partial<'r>>,
    pub fields: Vec<(Partial<'r>, Partial<'r>)>,
    pub body: Option<Partial<'r>>,
    /// Some argument is not known, and might be a flag.
    pub has_unknown_flags: bool,
}

/// The members of a JSON body that are of interest.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Body<Text> {
    query: Option<Text>,
    operation_name: Option<Text>,
    title: Option<Text>,
    body: Option<Text>,
    force: bool,
}

/// Reads a JSON body, with `filler` for a hole inside a string and `null` for one outside.
fn read_json(json: Partial, filler: &str) -> Option<Body<String>> {
    let (mut filled, mut is_in_string, mut is_escaped) = (String::with_capacity(json.len()), false, false);
    for (known, hole) in json.stretches() {
        for c in known.chars() {
            match c {
                '\n' | '\r' | '\t' if is_in_string => filled.push_str("\\n"),
                _ => filled.push(c),
            }
            is_in_string ^= c == '"' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
        }
        if !hole.is_empty() {
            filled.push_str(if is_in_string { filler } else { "null" });
        }
    }
    serde_json::from_str(&filled).ok()
}

fn members(json: Partial) -> Option<Body<PartialBuf>> {
    let one = read_json(json, PartialBuf::FILLERS[0])?;
    let second = if json.is_known() { None } else { Some(read_json(json, PartialBuf::FILLERS[1])?) };
    let other = second.as_ref().unwrap_or(&one);
    let text = |member: fn(&Body<String>) -> &Option<String>| {
        Some(PartialBuf::from_readings(json, [member(&one).as_ref()?, member(other).as_ref()?]))
    };
    Some(Body {
        query: text(|json| &json.query),
        operation_name: text(|json| &json.operation_name),
        title: text(|json| &json.title),
        body: text(|json| &json.body),
        force: one.force,
    })
}

/// The path of an endpoint, as rules name it: no host, no query and no slash at either end.
pub fn endpoint(target: &str) -> &str {
    let path = &target[..memchr::memchr2(b'?', b'#', target.as_bytes()).unwrap_or(target.len())];
    let scheme = memchr::memchr_iter(b':', path.as_bytes()).find(|&at| path[at..].starts_with("://"));
    let path = scheme.map_or(path, |at| path[at + 3..].split_once('/').map_or("", |(_, path)| path)).trim_matches('/');
    path.strip_prefix("api/v3/").or(path.strip_prefix("api/").filter(|rest| *rest == "graphql")).unwrap_or(path)
}

pub fn from_gh<'a>(parsed: &Parsed<'a>, call: &mut Call<'_, 'a>) -> Run {
    let mut request =
        Request { method: parsed.value("method"), headers: parsed.values("header").collect(), ..Request::default() };
    let sends = !request.method.is_some_and(is_read);
    for (flag, field) in parsed.flags.iter().filter(|(flag, _)| matches!(*flag, "field" | "raw-field")) {
        let field = field.unwrap_or_default();
        let (key, value) = field.split_once('=').unwrap_or((field, Partial::EMPTY));
        request.fields.push((
            key,
            value.strip_prefix("@").filter(|_| *flag == "field" && sends).map_or(value, |path| call.read(path)),
        ));
    }
    request.body = parsed.value("input").filter(|path| !path.is_empty() && sends).map(|path| call.read(path));
    // gh takes one operand. Any other unknown word is a flag, or an error.
    request.target =
        parsed.operands.iter().find(|word| !word.is_unknown()).or(parsed.operands.first()).copied().unwrap_or_default();
    let unknown = parsed.operands.iter().filter(|word| word.starts_unknown()).count();
    request.has_unknown_flags = unknown > usize::from(request.target.starts_unknown())
        || (request.target == Partial::WORDS && parsed.flags.is_empty())
        || parsed.has_unknown_flag();
    let has_later_steps = parsed.has("jq") || parsed.has("template");
    let mut effects = request.judge(call);
    if let Some(host) = parsed.value("hostname") {
        effects.iter_mut().for_each(|effect| effect.target = std::mem::take(&mut effect.target).on_host(host));
    }
    Run { prints_links: effects.is_empty(), effects, has_later_steps, hides_refusal: false }
}

fn is_read(method: Partial) -> bool {
    ["", "GET", "HEAD"].iter().any(|read| method.eq_ignore_ascii_case(read))
}

impl<'r> Request<'r> {
    /// The method that counts. An override header can make a read a write, but never the reverse.
    fn method(&self) -> Partial<'r> {
        let implied = if self.fields.is_empty() && self.body.is_none() { "GET" } else { "POST" };
        let overrides = self.headers.iter().filter_map(|header| header.split_once(':'));
        let mut overrides = overrides
            .filter(|(name, _)| name.trim().eq_ignore_ascii_case("x-http-method-override"))
            .map(|(_, method)| method.trim());
        overrides.find(|method| !is_read(*method)).or(self.method).unwrap_or(literal(implied))
    }

    /// Whether the method is anything but a read's, wherever the request goes.
    pub fn may_write(&self) -> bool {
        !is_read(self.method())
    }

    pub fn judge(&self, call: &mut Call) -> Vec<Effect> {
        let (method, path) = (self.method(), self.target.part(endpoint(self.target.as_str())));
        let is_graphql = path == "graphql" || (path.starts_unknown() && path.ends_with("/graphql"));
        // Where the method is spelled as a read, the rest is taken for its parameters.
        if self.has_unknown_flags
            && !self.method.is_some_and(is_read)
            && !(is_graphql && self.fields.iter().any(|(key, _)| *key == "query"))
        {
            return vec![Effect::unsure(Doubt::Arguments).about(path)];
        } else if is_read(method) || (method.eq_ignore_ascii_case("POST") && routes::stores_nothing(path)) {
            return Vec::new();
        }
        let Some(method) = method.known().map(str::to_ascii_uppercase) else {
            return vec![Effect::unsure(Doubt::Method).about(path)];
        };
        if !call.afford(self.body.as_ref().map_or(0, |body| if body.is_known() { body.len() / 2 } else { body.len() }))
        {
            return Vec::new();
        }
        let field = |name: &str| {
            self.fields.iter().rfind(|(key, _)| *key == name).map(|(_, value)| PartialBuf::from_word(*value))
        };
        let body = match self.body {
            Some(json) => members(json).unwrap_or_default(),
            None => Body {
                query: field("query"),
                operation_name: field("operationName"),
                title: field("title"),
                body: field("body"),
                ..Body::default()
            },
        };
        let mut effects = match body.query.as_ref().map(PartialBuf::as_word) {
            query if is_graphql && method == "POST" => {
                let query = query.filter(|query| call.afford(query.len() * 2));
                graphql::judge(
                    query.unwrap_or(Partial::UNKNOWN),
                    body.operation_name.as_ref().and_then(PartialBuf::known),
                )
            }
            _ => {
                let is_forced = self.fields.contains(&(literal("force"), literal("true"))) || body.force;
                vec![routes::effect(&method, path, is_forced, call)]
            }
        };
        if let Some(Effect { posted, .. }) = effects.first_mut() {
            posted.title = body.title.unwrap_or_default();
            posted.body = body.body.unwrap_or_default();
            // What is sent to a secret's endpoint is meant to be one.
            if !path.contains("/secrets/") {
                self.fields
                    .iter()
                    .for_each(|&(key, value)| posted.search(Partial::join(call.arena(), &[key, value], "=")));
                posted.search(self.body.unwrap_or_default());
            }
        }
        effects
    }
}
