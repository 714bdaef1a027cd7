//! A GraphQL request → the effects of its mutations. A query has none.

use super::Sent;
use super::fields::{Fields, nested, within};
use super::selection::{Definition, Selected, UNKNOWN, definitions};
use crate::github::{Doubt, Effect, Target, Way};
use crate::shell::{Call, Partial, PartialBuf};
use apollo_parser::TokenKind;

/// The text of a string or of any other scalar.
fn scalar(token: &str) -> PartialBuf {
    let text = match token.strip_prefix("\"\"\"") {
        Some(block) => block.strip_suffix("\"\"\"").unwrap_or(block).into(),
        None => serde_json::from_str(token).unwrap_or_else(|_| token.trim_matches('"').to_owned()),
    };
    PartialBuf::literal(&text).forgetting(UNKNOWN)
}

/// A mutation's arguments, with its variables filled in and without the `input` that nearly all are wrapped in.
fn arguments(field: &Selected, variables: &Fields, has_defaults: bool, call: &mut Call) -> Fields {
    let mut fields = Fields { is_incomplete: field.is_damaged, ..Fields::default() };
    let (mut objects, mut key, mut awaits_value) = (Vec::<String>::new(), String::new(), false);
    let mut tokens = field.arguments.iter().peekable();
    while let Some(token) = tokens.next() {
        match token.kind() {
            TokenKind::Name if tokens.next_if(|next| next.kind() == TokenKind::Colon).is_some() => {
                let is_wrapper = objects.is_empty() && token.data() == "input";
                key = nested(objects.last().map_or("", String::as_str), if is_wrapper { "" } else { token.data() });
                fields.is_incomplete |= token.data().contains(UNKNOWN);
                awaits_value = true;
                continue;
            }
            TokenKind::LCurly => objects.push(key.clone()),
            TokenKind::RCurly => key = objects.pop().unwrap_or_default(),
            TokenKind::Dollar if call.afford(variables.all.len() * 4) => {
                let (name, before) = (tokens.next().map_or("", |name| name.data()), fields.all.len());
                for (variable, value) in &variables.all {
                    if let Some(member) = within(variable, name).filter(|_| call.afford(value.len() / 16)) {
                        fields.push(if member.is_empty() { key.clone() } else { nested(&key, member) }, value.clone());
                    }
                }
                if fields.all.len() == before && (has_defaults || variables.is_incomplete || name.contains(UNKNOWN)) {
                    fields.push(key.clone(), PartialBuf::unknown());
                }
            }
            // A hole where no value is due may be any arguments.
            TokenKind::Name if token.data().contains(UNKNOWN) && !awaits_value => fields.is_incomplete = true,
            TokenKind::Name if token.data() == "null" => {}
            TokenKind::Name | TokenKind::StringValue | TokenKind::Int | TokenKind::Float => {
                fields.push(key.clone(), scalar(token.data()));
            }
            _ => {}
        }
        awaits_value &= token.kind() == TokenKind::LBracket;
    }
    // The input as a whole is not known.
    fields.is_incomplete |= fields.get("").is_some();
    fields
}

fn mutation(field: &Selected, variables: &Fields, has_defaults: bool, call: &mut Call) -> Vec<Effect> {
    if field.name.contains(UNKNOWN) {
        return vec![Effect::unsure(Doubt::Mutation)];
    }
    let fields = arguments(field, variables, has_defaults, call);
    if field.name == "__typename" || !call.afford(400 + fields.weight()) {
        return Vec::new();
    }
    let target = Target { repository: fields.get("branch.repositoryNameWithOwner").cloned(), ..Target::default() };
    Sent { name: Some(field.name), way: Way::Mutation(field.name.into()), fields, target }.effects()
}

/// `given` are the fields of the request. gh makes a variable of each that is not the query, and JSON has them apart.
pub fn effects(given: Fields, call: &mut Call) -> Vec<Effect> {
    let query = given.values("query").last().map(PartialBuf::as_word).filter(|query| call.afford(query.len() * 2));
    let document = query.unwrap_or(Partial::UNKNOWN).filled(UNKNOWN);
    let is_readable = |one: &Definition| matches!(one.keyword, "" | "query" | "mutation" | "subscription" | "fragment");
    let Some(all) = definitions(&document).filter(|all| !all.is_empty() && all.iter().all(is_readable)) else {
        return vec![Effect::unsure(Doubt::Document)];
    };
    let named = given.values("operationName").last().and_then(PartialBuf::known).map(String::from);
    let chosen =
        named.as_deref().filter(|name| all.iter().any(|one| one.keyword != "fragment" && one.name == Some(name)));
    let mut variables =
        Fields { is_incomplete: given.is_incomplete || given.get("variables").is_some(), ..Fields::default() };
    for (key, value) in given.all {
        variables.push(within(&key, "variables").unwrap_or(&key).into(), value);
    }
    let mut effects = Vec::new();
    for one in all.iter().filter(|one| one.keyword == "mutation" && chosen.is_none_or(|name| one.name == Some(name))) {
        effects.extend(one.fields.is_empty().then(|| Effect::unsure(Doubt::Mutation)));
        effects.extend(one.fields.iter().flat_map(|field| mutation(field, &variables, one.has_defaults, call)));
    }
    effects
}
