//! PowerShell is not parsed. One plain command is judged as bash; anything else that names gh is asked about.

use crate::api::guard::Wanted;
use crate::github::{Doubt, Effect, Finding, has_sign, watch};

type Findings = Result<Vec<Finding>, Vec<Wanted>>;

/// Whether the text is words and simple quotations alone, which both shells read alike.
fn is_plain(text: &str) -> bool {
    let mut quote = None;
    let all_plain = text.chars().all(|c| match (quote, c) {
        (_, '‘'..='„') => false,
        (None, '\'' | '"') => quote.replace(c).is_none(),
        (Some(open), _) if c == open => quote.take().is_some(),
        (Some('\''), _) => true,
        (Some(_), _) => !matches!(c, '$' | '`'),
        (None, _) => !"$`;|&(){}<>@\r\n".contains(c),
    });
    all_plain && quote.is_none()
}

pub fn findings(command: &str, as_bash: impl Fn(&str) -> Findings) -> Findings {
    let command = command.trim();
    if is_plain(command) && command.split_ascii_whitespace().next().is_some_and(watch::is_known) {
        as_bash(&command.replace('\\', "/"))
    } else if has_sign(&command.replace('`', "")) {
        Ok(vec![Finding { effect: Effect::unsure(Doubt::Powershell), ..Finding::default() }])
    } else {
        Ok(Vec::new())
    }
}
