//! The `hooks` block that sets the binary up in Claude Code's settings.

use crate::args::Hook;
use anyhow::{Context, Result};
use command_log::words::message;
use serde_json::{Value, json};

pub fn settings(args: &Hook) -> Result<Value> {
    let Hook { rules, retention_days } = args;
    if let Some(problem) = rules.guard().problems().into_iter().next() {
        anyhow::bail!(problem);
    }
    let binary = std::env::current_exe().context(message::no_program())?;
    let mut words = vec![binary.to_string_lossy().into_owned(), "hook".into()];
    words.extend((!rules.ask_gh_write).then(|| "--ask-gh-write=false".into()));
    words.extend(rules.ask_git_push.then(|| "--ask-git-push".into()));
    words.extend(rules.allow.iter().map(|rules| format!("--allow={rules}")));
    words.extend(rules.deny.iter().map(|rules| format!("--deny={rules}")));
    words.extend((*retention_days > 0).then(|| format!("--retention-days={retention_days}")));
    let hooks = json!([{ "type": "command", "command": shlex::try_join(words.iter().map(String::as_str))? }]);
    let (on_tools, on_all) =
        (json!([{ "matcher": command_log::host::matcher(), "hooks": hooks }]), json!([{ "hooks": hooks }]));
    Ok(json!({ "hooks": {
        "PreToolUse": on_tools,
        "PostToolUse": on_tools,
        "PostToolUseFailure": on_tools,
        "PostToolBatch": on_all,
        "PreSkillShellCommand": on_all,
        "Stop": on_all,
    } }))
}
