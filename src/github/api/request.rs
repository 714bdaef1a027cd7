//! Judges one request to GitHub's API, whichever program sends it.

use super::fields::Fields;
use super::{graphql, rest, routes};
use crate::github::collector::Run;
use crate::github::{Doubt, Effect, Operation};
use crate::shell::flags::Parsed;
use crate::shell::{Call, Partial, PartialBuf, literal};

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
    if let Some(host) = parsed.value("hostname").filter(|_| request.host().is_none()) {
        effects.iter_mut().for_each(|effect| effect.move_to(host));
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
        } else if is_read(method) {
            return Vec::new();
        }
        let Some(method) = method.known().map(str::to_ascii_uppercase) else {
            return vec![Effect::unsure(Doubt::Method).about(path)];
        };
        if !call.afford(self.body.as_ref().map_or(0, |body| if body.is_known() { body.len() / 2 } else { body.len() }))
        {
            return Vec::new();
        }
        let fields = self.all_fields();
        if !call.afford(fields.weight()) {
            return Vec::new();
        }
        let mut effects = match is_graphql && method == "POST" {
            true => graphql::effects(fields, call),
            false => rest::effects(&method, path, fields, call),
        };
        let is_secret =
            |effect: &&mut Effect| matches!(effect.operation, Operation::Command(one) if one.name == "secret set");
        if let Some(Effect { posted, .. }) = effects.last_mut().filter(|effect| !is_secret(effect)) {
            // Reading JSON or GraphQL forgets which holes were secrets, and what could not be read has not been searched.
            self.fields.iter().map(|(_, value)| *value).chain(self.body).for_each(|text| posted.search(text));
        }
        if let Some(host) = self.host() {
            effects.iter_mut().for_each(|effect| effect.move_to(host));
        }
        effects
    }

    /// The host of a whole URL, as a repository's address has it.
    fn host(&self) -> Option<Partial<'r>> {
        let (_, rest) = self.target.split_around("://")?;
        let host = rest.split_by(|c| matches!(c, '/' | '?' | '#')).next()?.split('@').next_back()?.split(':').next()?;
        let is_service =
            |(name, _): &(Partial, Partial)| ["api", "uploads"].iter().any(|one| name.eq_ignore_ascii_case(one));
        Some(host.split_once('.').filter(is_service).map_or(host, |(_, rest)| rest).trim_by('.'))
    }

    fn all_fields(&self) -> Fields {
        let mut fields = Fields::default();
        let query = self.target.split('#').next().and_then(|url| url.split_once('?'));
        for pair in query.into_iter().flat_map(|(_, query)| query.split('&')) {
            let (key, value) = pair.split_once('=').unwrap_or((pair, Partial::EMPTY));
            fields.push_bracketed(routes::decoded(key).as_word(), routes::decoded(value));
        }
        self.fields.iter().for_each(|(key, value)| fields.push_bracketed(*key, PartialBuf::from_word(*value)));
        fields.add_json(self.body.unwrap_or_default());
        fields
    }
}
