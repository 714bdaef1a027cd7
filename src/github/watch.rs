//! What the shell is told to watch for, so that it need know nothing of GitHub.

use super::sign::{Sign, names_library, strongest_sign};
use super::{code, http, publishers, push};
use crate::shell::{self, Code, Mention, Partial, Requests, Watchlist, first_words, has_word, literal};

/// The programs that can change GitHub by themselves.
#[derive(Clone, Copy, Debug)]
pub struct GitHub {
    /// The weakest sign that makes text which cannot be read worth a question.
    least_sign: Sign,
}

impl GitHub {
    /// `stops_any_push` says that the person's options may stop even a push that destroys nothing.
    pub fn new(stops_any_push: bool) -> Self {
        Self { least_sign: if stops_any_push { Sign::OrdinaryPush } else { Sign::Write } }
    }
}

/// The watchlist for judging text that is already known to go to gh or an HTTP client.
pub const GITHUB: &dyn Watchlist = &GitHub { least_sign: Sign::Write };

/// Whether the guard knows what this program does with its arguments.
pub fn is_known(word: &str) -> bool {
    shell::is_listed(word) || GITHUB.watches(&shell::program_name(word))
}

impl Watchlist for GitHub {
    fn watches(&self, program: &str) -> bool {
        program == "gh" || http::is_client(program) || publishers::find(program).is_some()
    }

    fn mention(&self, program: &str, args: &[Partial]) -> Mention {
        match publishers::find(program) {
            None => Mention::MayRun,
            Some(publisher) if args.first().is_some_and(|verb| publisher.writes_with(verb.as_bytes())) => Mention::Runs,
            Some(_) => Mention::Name,
        }
    }

    fn watches_git_command(&self, subcommand: &str) -> bool {
        push::may_push(subcommand)
    }

    fn only_reads(&self, program: &str, args: &[Partial]) -> bool {
        program == "gh" && super::reads::only_reads(args)
    }

    fn needs_sign(&self, program: &str) -> bool {
        http::is_client(program)
    }

    fn has_marker(&self, text: &str) -> bool {
        memchr::memchr_iter(b'/', text.as_bytes()).any(|at| text[at..].starts_with("/vnd.github"))
    }

    fn main_programs(&self) -> &'static [&'static str] {
        &["gh", "git"]
    }

    fn suspect(&self, args: &[Partial], is_tainted: bool) -> &'static str {
        // Without taint, `$TOOL push` is as likely to be docker.
        if is_tainted && first_words(args) == ["push"] { "git" } else { "gh" }
    }

    fn typical_command(&self) -> &'static str {
        "gh pr close 1; git push"
    }

    fn has_sign(&self, text: &str) -> bool {
        strongest_sign(text) >= self.least_sign
    }

    fn is_address(&self, text: &str) -> bool {
        text.starts_with("https://") && !text.bytes().any(|byte| byte.is_ascii_whitespace())
    }

    fn runs_writer(&self, text: &str) -> bool {
        // A manifest names such programs among its dependencies.
        !text.starts_with('{') && publishers::is_hinted(text)
    }

    fn has_hint(&self, text: &str) -> bool {
        strongest_sign(text) > Sign::None || names_library(text) || publishers::is_hinted(text)
    }

    fn inherited(&self, variable: &str) -> Option<Partial<'static>> {
        Some(match variable {
            "GITHUB_API_URL" | "GITHUB_API_BASE_URL" | "GITHUB_API" => literal("https://api.github.com"),
            "GITHUB_GRAPHQL_URL" => literal("https://api.github.com/graphql"),
            "GH_TOKEN" | "GITHUB_TOKEN" | "GH_ENTERPRISE_TOKEN" | "GITHUB_PAT" => Partial::TOKEN,
            "GH" | "GH_BIN" | "GH_CLI" | "GH_CMD" | "GH_PATH" | "GH_EXE" => Partial::TAINTED,
            "GIT" | "GIT_BIN" | "GIT_CMD" | "GIT_EXE" => literal("git"),
            _ => return None,
        })
    }

    fn output(&self, program: &str, args: &[Partial]) -> Partial<'static> {
        let about = |args: &[Partial]| GITHUB.made_from(args.iter().copied()).without_secret();
        let filter = || {
            let apart = args.windows(2).rfind(|pair| pair[0] == "--jq" || pair[0] == "-q").map(|pair| pair[1]);
            apart.or_else(|| args.iter().find_map(|arg| arg.strip_prefix("--jq=")))
        };
        match (program, first_words(args)) {
            ("gh", _) if filter().is_some_and(|filter| shell::selects_numbers(&filter)) => Partial::NUMBERS,
            ("gh", ["auth", "token"]) => Partial::TOKEN,
            ("gh", ["auth", "status"]) if has_word(args, "-t") || has_word(args, "--show-token") => Partial::TOKEN,
            ("gh", ["api", _]) if !about(args.get(2..).unwrap_or_default()).has_taint() => Partial::ANSWER,
            _ if !http::is_client(program) => about(args),
            _ if about(args) == Partial::UNKNOWN => Partial::UNKNOWN,
            _ => Partial::ANSWER,
        }
    }

    fn saved_files<'a>(&self, args: &[Partial<'a>]) -> Vec<Partial<'a>> {
        let is_output_flag = |flag: &str| {
            matches!(flag, "--output" | "--output-document" | "--dir")
                || (flag.starts_with('-') && flag.ends_with(['o', 'O', 'D']))
        };
        let saved = args.windows(2).filter(|pair| is_output_flag(&pair[0])).map(|pair| pair[1]);
        saved.chain(args.iter().copied().filter(|arg| arg.starts_with("--output"))).collect()
    }

    fn find_requests(&self, code: &mut Code) -> Requests {
        Requests { program: code::PROGRAM, has_unread: code::find_requests(code) }
    }
}
