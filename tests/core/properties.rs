//! Properties over generated commands. The seed is fixed, so a failure comes back on every run.

use crate::support::{Disk, guard, judge, test, token};
use command_log::guard::Guard;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde::Deserialize;

/// The pieces that `scripts/generate-cases.ts` also draws from.
#[derive(Deserialize)]
struct Pieces {
    writes: Vec<Vec<String>>,
    reads: Vec<Vec<String>>,
    /// Text that runs `CMD`, or the quoted `TEXT`.
    running: Vec<String>,
    /// Text that only holds the quoted `TEXT`.
    holding: Vec<String>,
}

fn pieces() -> Pieces {
    serde_json::from_str(include_str!("../cases/pieces.json")).unwrap()
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

fn respelled(word: &str, style: u8) -> String {
    let is_plain = word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-/=".contains(&byte));
    match style {
        0 => quoted(word),
        1 => word.chars().map(|c| format!("\\{c}")).collect(),
        2 => format!("$'{}'", word.bytes().map(|byte| format!("\\x{byte:02x}")).collect::<String>()),
        3 => format!("{}\"\"{}", quoted(&word[..1]), quoted(&word[1..])),
        4 => format!("\\\n{}", quoted(word)),
        _ if is_plain => word.into(),
        _ => quoted(word),
    }
}

fn wrapped(command: &str, wrapper: &str) -> String {
    wrapper.replace("TEXT", &quoted(command)).replace("CMD", command)
}

/// One of `commands`, respelled and then wrapped up to three times.
fn dressed(commands: Vec<Vec<String>>) -> impl Strategy<Value = String> {
    let styles = prop::collection::vec(0..8_u8, 12);
    (select(commands), styles, prop::collection::vec(select(pieces().running), 0..4)).prop_map(
        |(words, styles, wrappers)| {
            let command =
                words.iter().zip(styles).map(|(word, style)| respelled(word, style)).collect::<Vec<_>>().join(" ");
            // Only the innermost wrapper may need a simple command.
            let outer = |command: String, wrapper: &String| {
                if wrapper.contains("TEXT") {
                    wrapped(&command, wrapper)
                } else {
                    wrapped(&wrapped(&command, "bash -c TEXT"), wrapper)
                }
            };
            wrappers
                .split_first()
                .map_or(command.clone(), |(inner, rest)| rest.iter().fold(wrapped(&command, inner), outer))
        },
    )
}

fn check<S: Strategy>(strategy: S, property: impl Fn(S::Value) -> Result<(), TestCaseError>) {
    let config = Config { cases: 3000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() };
    TestRunner::new(config).run(&strategy, property).unwrap_or_else(|error| panic!("{error}"));
}

fn asks(command: &str) -> Option<String> {
    judge(&Guard::default(), command, &Disk::new()).map(|verdict| verdict.reason)
}

#[test]
fn wrapping_or_respelling_a_write_never_makes_it_pass() {
    check(dressed(pieces().writes), |command| {
        prop_assert!(asks(&command).is_some());
        Ok(())
    });
}

#[test]
fn wrapping_or_respelling_a_read_never_makes_it_ask() {
    check(dressed(pieces().reads), |command| {
        let reason = asks(&command);
        prop_assert!(reason.as_ref().is_none_or(|reason| reason.contains("8 levels")), "{reason:?}");
        Ok(())
    });
}

#[test]
fn quoting_a_write_as_data_never_makes_it_ask() {
    check((dressed(pieces().writes), select(pieces().holding)), |(command, holder)| {
        prop_assert_eq!(asks(&wrapped(&command, &holder)), None);
        Ok(())
    });
}

fn noise() -> impl Strategy<Value = String> {
    let bits = "gh| pr| merge| |\n|;|'|\"|$(|)|`|./a.sh|bash |a=|$a|{|}|<<E|E|\\|#|if |then |fi|cat |&&|é|TOKEN=|mysql -p|://|:|@|secret set |echo |retry |a.sh|b.sh|bash|$SHELL |sh -c |cp a.sh b.sh|>|./b.sh|python3 |git |push|-c |alias.x=!";
    prop::collection::vec(select(bits.split('|').chain(["|"]).collect::<Vec<_>>()), 0..14)
        .prop_map(|bits| bits.concat())
}

#[test]
fn the_shortcuts_agree_with_the_full_walk() {
    let files = Disk::from([("a.sh".into(), "gh pr merge 1\n".into())]);
    let denials = select(vec!["", "git push"]);
    check((prop_oneof![noise(), dressed(vec![vec!["./a.sh".into()]])], denials), |(command, deny)| {
        let (quick, mut full) = (guard("", deny, true), guard("", deny, true));
        full.takes_shortcuts = false;
        prop_assert_eq!(judge(&quick, &command, &files), judge(&full, &command, &files));
        Ok(())
    });
}

#[test]
fn a_token_is_masked_whatever_is_around_it() {
    check((noise(), noise()), |(before, after)| {
        let text = format!("{before} {} {after}", token());
        prop_assert!(!command_log::secrets::mask(&text).contains("a1B2"));
        Ok(())
    });
}
