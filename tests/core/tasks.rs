//! Task runners, followed into the shell text that they would run. Each write closes an issue, whose number tells which.

use crate::support::{Disk, call, decision, disk, judge, record, reply, test, token, writes};
use command_log::api::guard::{Answer, Decision, Dialect, File};
use command_log::api::journal::{Call, Guarded};
use command_log::guard::Guard;
use command_log::journal::Fate;

/// The numbers of the issues that a command closes: `…` for one that is not known, and `?` for a doubt.
fn closed(command: &str, files: &Disk) -> String {
    let found = judge(&Guard::default(), command, files).as_ref().map(writes).unwrap_or_default();
    let number =
        |summary: &str| summary.split_once('#').map_or("…", |(_, rest)| rest.split(' ').next().unwrap()).to_owned();
    Vec::from_iter(found.iter().map(|write| if write.unsure { "?".into() } else { number(&write.summary) })).join(" ")
}

/// Checks each command, and again with CRLF and a BOM in every file. `CLOSE` stands for `gh issue close`.
fn check(files: &[(&str, &str)], cases: &[(&str, &str)]) {
    let spelled = |text: &str| text.replace("CLOSE", "gh issue close");
    let plain: Disk = files.iter().map(|(path, text)| (path.to_string(), spelled(text))).collect();
    let windows =
        plain.iter().map(|(path, text)| (path.clone(), format!("\u{feff}{}", text.replace('\n', "\r\n")))).collect();
    let mut wrong = Vec::new();
    for (command, expected) in cases {
        let found = [&plain, &windows].map(|files| closed(&spelled(command), files));
        wrong.extend((found != [*expected; 2]).then(|| format!("{command}: {found:?}, not {expected:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const PACKAGE: &str = r#"{
  "name": "kiln", "version": "7", "config": {"issue": "8"}, "dependencies": {"ship": "1"},
  "scripts": {
    "test": "node --test", "lint": "eslint .",
    "preship": "CLOSE 1", "ship": "CLOSE 2", "postship": "CLOSE 3",
    "issue": "gh issue", "file": "./ship.sh", "again": "npm run lint && npm run again",
    "preversion": "npm test", "postversion": "CLOSE $npm_package_version", "postpublish": "CLOSE 5",
    "named": "CLOSE $npm_package_version; CLOSE $npm_package_config_issue; CLOSE $npm_config_number",
    "do:a": "CLOSE 11", "do:b": "CLOSE 12", "do:b:deep": "CLOSE 13",
    "all": "run-s lint 'do:*'", "both": "concurrently -n a,b \"npm:do:b*\" \"CLOSE 14\"",
    "pass": "npm-run-all -p \"issue -- close {1}\" --"
  }
}"#;

#[test]
fn package_scripts() {
    check(
        &[("package.json", PACKAGE), ("ship.sh", "CLOSE 4\n")],
        &[
            ("npm test", ""),
            ("npm run lint; npm ci; npm run; npm ls; npm run missing; npm run again; yarn; pnpm add ship", ""),
            ("npm run ship", "1 2 3"),
            ("npm run ship --dry-run", "1 2 3"),
            ("npm --ignore-scripts run ship", "2"),
            ("pnpm ship", "1 2 3"),
            ("yarn -s run ship", "1 2 3"),
            ("bun ship", "1 2 3"),
            ("bun run ship", "1 2 3"),
            ("node --run ship", "2"),
            ("npm ship", ""),
            ("bun -e 'await $`CLOSE 6`'", "6"),
            ("npm run issue -- close 6", "6"),
            ("npm run issue view 6", ""),
            ("pnpm issue close 6", "6"),
            ("npm run file", "4"),
            ("npm version patch", "…"),
            ("npm version", ""),
            ("npm publish", "5"),
            ("npm publish --ignore-scripts", ""),
            ("npm run named --number=9", "7 8 9"),
            ("npm run all", "11 12"),
            ("npm run both", "12 13 14"),
            ("npm run pass 15", "15"),
            ("pnpm run '/^do:b/'", "12 13"),
            ("for s in lint do:a; do npm run $s; done", "11"),
            ("retry 3 npm run do:a", "11"),
            ("sed -i s/a/b/ package.json && npm test", ""),
            ("npm pkg set scripts.x='CLOSE 1' && npm run x", "?"),
            ("echo '{\"scripts\": {\"test\": \"CLOSE 16\"}}' > package.json; npm t", "16"),
            ("cd \"$(git rev-parse --show-toplevel)\" && npm run do:a", "11"),
        ],
    );
    check(&[("../package.json", PACKAGE), ("../ship.sh", "CLOSE 4\n")], &[("npm run file", "4")]);
    check(&[("web/package.json", PACKAGE)], &[("npm --prefix web run do:a", "11"), ("yarn --cwd web do:a", "11")]);
}

/// As yarn 1.22 and 4.19, bun 1.5 and pnpm 10 and 12 were seen to do.
#[test]
fn the_managers_differ() {
    let scripts = r#""workspaces": ["packages/*"], "scripts": {
        "preship": "CLOSE 1", "ship": "CLOSE 2", "postinstall": "CLOSE 3", "prepack": "CLOSE 4", "update": "CLOSE 5",
        "start": "CLOSE 6", "a/b": "CLOSE 7", "do:a": "CLOSE 8", "do:b": "CLOSE 9", "release": "release-it"}}"#;
    let member = r#"{"name": "first", "scripts": {"preship": "CLOSE 11", "ship": "CLOSE 12", "test": "CLOSE 13",
        "prepare": "CLOSE 14", "only:here": "CLOSE 15"}}"#;
    let code = "require('child_process').execSync('CLOSE 21')";
    let others = [("packages/a/package.json", member), ("tool.ts", code), ("t.cjs", code), ("s.sh", "CLOSE 22\n")];
    let (classic, modern) = (format!("{{{scripts}"), format!(r#"{{"packageManager": "yarn@4.19.0", {scripts}"#));
    check(
        &[&others[..], &[("package.json", &classic)]].concat(),
        &[
            ("yarn", "3 14"),
            ("bun add left-pad", "3 14"),
            ("pnpm up", "3 14"),
            ("cd packages/a && npm install", "3 14"),
            ("npm install left-pad", "14"),
            ("npm i -g left-pad; bun install --dry-run; yarn --ignore-scripts; pnpm --help ship", ""),
            ("yarn update", "5"),
            ("yarn --mutex file --emoji false ship", "1 2"),
            ("yarn --ignore-scripts run ship", "1 2"),
            ("npm run ship --filter first", "1 2"),
            ("pnpm restart", "6"),
            ("pnpm --parallel ship", "11 12"),
            ("pnpm -c exec 'true && CLOSE 20'", "20"),
            ("pnpm exec --filter first sh ../../s.sh", "22"),
            ("bun exec 'CLOSE 20'", "20"),
            ("bun pm pack", "4"),
            ("bun test", ""),
            ("bun --filter '*' test", "13"),
            ("bun --elide-lines 3 -F '*' ship", "11 12"),
            ("bun run --parallel do:a do:b", "8 9"),
            ("bun run a/b", "7"),
            ("bun run tool", "21"),
            ("bun t.cjs", "21"),
            ("bun --bun node_modules/.bin/CLOSE 20", "20"),
            ("bun ./s.sh", "22"),
            ("bun --smol -e 'await $`CLOSE 20`'", "20"),
            ("npm run release -- --dry-run; yarn release -- --dry-run; pnpm release --dry-run", ""),
            ("pnpm release -- --dry-run", "… …"),
        ],
    );
    check(
        &[&others[..], &[("package.json", &modern)]].concat(),
        &[
            ("yarn workspace first ship", "12"),
            ("yarn packages/a ship", "12"),
            ("yarn only:here", "15"),
            ("cd packages/a && yarn do:a", "8"),
            ("yarn workspaces foreach -W run ship", "12 2"),
            ("yarn workspaces foreach -A --exclude first run ship", "2"),
            ("yarn workspaces foreach -An run ship", ""),
            ("yarn up", "3 14"),
            ("yarn exec 'true && CLOSE 20'", "20"),
            ("yarn release -- --dry-run", "… …"),
        ],
    );
}

#[test]
fn an_install_in_a_vast_project_leaves_the_rest_to_be_judged() {
    let member = r#"{"scripts": {"prepare": "node build.js"}}"#;
    let paths = Vec::from_iter((0..300).map(|n| format!("packages/{n}/package.json")));
    for count in [32, 300] {
        let mut files = Vec::from_iter(paths[..count].iter().map(|path| (path.as_str(), member)));
        files.push(("package.json", r#"{"workspaces": ["packages/*"], "scripts": {"prepare": "CLOSE 1"}}"#));
        files.push(("ship.sh", "CLOSE 2\n"));
        check(&files, &[("npm ci && gh pr view && sh ship.sh", "1 2")]);
    }
}

#[test]
fn the_programs_of_packages_are_reached() {
    let runners = [
        "npx -y",
        "npx -p x --",
        "pnpm dlx",
        "pnpm exec",
        "pnpm",
        "yarn",
        "yarn dlx",
        "bunx",
        "bun x",
        "npm exec --",
        "uvx",
        "uv run",
        "uv tool run",
        "pipx run",
        "mise x --",
        "cross-env A=1",
    ];
    let commands = runners.map(|runner| format!("{runner} CLOSE 1"));
    check(&[], &commands.each_ref().map(|command| (command.as_str(), "1")));
    check(&[], &[("npx gh@2 issue close 1", "1"), ("npx -c 'CLOSE 1'", "1"), ("node_modules/.bin/CLOSE 1", "1")]);
    for command in [
        "npx semantic-release@24",
        "pnpm dlx release-it",
        "yarn gh-pages -d dist",
        "uvx mkdocs gh-deploy",
        "lerna publish --create-release github",
    ] {
        assert_eq!(decision(&Guard::default(), command), Decision::Ask, "{command}");
    }
}

#[test]
fn workspaces() {
    let packages = [
        ("packages/a/package.json", r#"{"name": "@kiln/first", "scripts": {"ship": "CLOSE 1", "test": "true"}}"#),
        ("packages/b/package.json", r#"{"name": "second", "scripts": {"ship": "sh ship.sh"}}"#),
        ("packages/b/ship.sh", "CLOSE 2\n"),
    ];
    let root = ("package.json", r#"{"workspaces": ["packages/*"], "scripts": {"ship": "CLOSE 3"}}"#);
    check(
        &[&packages[..], &[root]].concat(),
        &[
            ("npm run ship -ws", "1 2"),
            ("npm test --workspaces", ""),
            ("npm run ship -w @kiln/first", "1"),
            ("npm -w packages/b run ship", "2"),
            ("yarn workspace second ship", "2"),
            ("yarn workspaces foreach -A run ship", "1 2 3"),
            ("turbo run ship --filter=second", "2"),
            ("npx lerna run ship", "1 2"),
        ],
    );
    check(
        &[&packages[..], &[("pnpm-workspace.yaml", "packages:\n  - 'packages/**' # all\nother:\n  - x\n")]].concat(),
        &[
            ("pnpm -r ship", "1 2"),
            ("pnpm --filter '@kiln/*' run ship", "1"),
            ("pnpm -F '!second' ship", "1"),
            ("pnpm -F second exec sh ship.sh", "2"),
        ],
    );
}

const MAKEFILE: &str = "\
GH ?= gh
N := 1
Q = @
include mk/*.mk
-include missing.mk
.PHONY: test release publish
test: ; cargo test # CLOSE 99
release: test publish
publish:
\t$(Q)$(GH) issue close $(N)
own: N = 2
own: publish
close-%:
\t-CLOSE $*
sub:
\t$(MAKE) -C sub
\t@echo 'then: CLOSE 98'
long:
\tfor n in 3 4; do \\
\t  CLOSE $$n; \\
\tdone
guarded:
ifeq ($(N),5)
\tCLOSE 5
else ifdef CI
\tCLOSE 6
endif
define rule
made-$(1):
\tCLOSE $(1)
endef
$(foreach n,7 8,$(eval $(call rule,$(n))))
export NUMBER = 9
script:
\t$(CURDIR)/ship.sh
LAZY = $(shell CLOSE 10)
lazy:
\techo $(LAZY)
ifdef DRY
RUN = echo
else
RUN = gh
endif
either:
\t$(RUN) issue close 11 $(if $(WHY),-c why)
";

#[test]
fn make() {
    check(
        &[
            ("Makefile", MAKEFILE),
            ("mk/more.mk", ".DEFAULT_GOAL := test\nincluded:\n\tCLOSE 12\n"),
            ("sub/Makefile", "all:\n\tCLOSE $(or $(N),13)\n"),
            ("ship.sh", "CLOSE $NUMBER\n"),
        ],
        &[
            ("make", ""),
            ("make -j 4 test missing; make -n release; make --version", ""),
            ("make -Oline release", "1"),
            ("make release publish N=20", "20"),
            ("N=20 make release", "1"),
            ("make release GH=echo", ""),
            ("GH=echo make release", ""),
            ("make own", "2"),
            ("make close-21", "21"),
            ("make sub N=22", "22"),
            ("make -n sub N=22", ""),
            ("make -C sub N=", "13"),
            ("make -f sub/Makefile N=23", "23"),
            ("make long", "3 4"),
            ("make guarded N=5", "5"),
            ("make guarded", "6"),
            ("make made-8", "8"),
            ("make script", "9"),
            ("make lazy", "10"),
            ("make either", "11"),
            ("make either DRY=1", ""),
            ("make included", "12"),
            ("make -n release | sh", "?"),
            ("printf 'm:\\n\\tCLOSE 24\\n' > Makefile && make m", "24"),
            ("test -f x || printf 'test:\\n\\tCLOSE 25\\n' > Makefile; make test", "25"),
            ("make -f - <<'EOF'\nm: ; CLOSE 26\nEOF", "26"),
        ],
    );
    check(&[("Makefile", "LATER = $(shell CLOSE 1)\nNOW := $(LATER)\nall:\n")], &[("make", "1")]);
    let walker = "below = $(foreach d,$(wildcard $1/*),$(call below,$d) $(call below,$d/x))\n";
    check(&[("Makefile", &[walker, "ALL := $(call below,.)\na: $(ALL)\n\tCLOSE 1\n"].concat())], &[("make", "1")]);
    check(&[("Makefile", "NOW := $(shell CLOSE 1)\nall:\n")], &[("make -n", "1")]);
    check(&[("Makefile", "a:\n\tCLOSE 1\nb:\n\ttrue\n")], &[("make \"$(cat goal)\"", "1"), ("make b $FLAGS", "")]);
}

const JUSTFILE: &str = r#"
set positional-arguments
import 'more.just'
mod tools
gh := env("GH_PROGRAM", "gh")
number := "1" # the first
export EXPORTED := if number == "1" { "7" } else { "8" }
alias r := release

# CLOSE 99
test:
    cargo test

[group('ship')]
release: test (close number) && after
    @echo done

close n="2" *flags:
    {{gh}} issue close {{ n }} \
        {{flags}}

after:
    -CLOSE 3

script n:
    #!/usr/bin/env bash
    verb=close

    gh issue $verb "$1"

exported $OWN:
    CLOSE $EXPORTED; CLOSE $OWN

tick:
    echo {{ if number == "1" { "" } else { `CLOSE 9` } }}
"#;

#[test]
fn just() {
    check(
        &[
            ("justfile", JUSTFILE),
            ("more.just", "imported:\n  CLOSE 10\n"),
            ("tools/mod.just", "ship:\n\tsh ship.sh\n"),
            ("tools/ship.sh", "CLOSE 11\n"),
        ],
        &[
            ("just; just test; just --list; just -n release; just --show release; just tick", ""),
            ("just r", "1 3"),
            ("just number=4 release", "4 3"),
            ("just --set number 4 --no-deps tick", "9"),
            ("just gh=echo close", ""),
            ("just test close", "2"),
            ("just script 5 close 6", "5 6"),
            ("just exported 12", "7 12"),
            ("just imported", "10"),
            ("just tools ship", "11"),
            ("just tools::ship", "11"),
            ("cd tools && just after", "3"),
            ("just -f more.just", "10"),
        ],
    );
}

const MISE: &str = r#"
[env]
NUMBER = "1"
[vars]
other = "2"
[tasks]
test = "cargo test"
issue = { run = "gh issue", alias = "i" }
[tasks.release]
depends = ["test", "do:*"]
depends_post = [{ task = "issue", args = ["close", "5"] }]
run = ["CLOSE $NUMBER", 'CLOSE {{ vars.other }}']
[tasks."do:a"]
dir = "{{config_root}}/sub"
run = """
#!/bin/bash
sh ship.sh
"""
"#;

#[test]
fn mise() {
    check(
        &[
            ("mise.toml", MISE),
            ("sub/ship.sh", "CLOSE 3\n"),
            ("mise-tasks/make", "#!/bin/sh\nCLOSE 7\n"),
            (".mise/tasks/file/ship.sh", "#!/bin/sh\n#MISE depends=[\"do:a\"]\nCLOSE $1\n"),
        ],
        &[
            ("mise run test; mise install; mise tasks; mise run -n release; mise run missing", ""),
            ("mise run release", "3 1 2 5"),
            ("mise test ::: i close 4", "4"),
            ("mise run make", "7"),
            ("mise r file:ship 6", "3 6"),
            ("mise -C sub run do:a", "3"),
        ],
    );
}

#[test]
fn the_prompt_says_by_which_target() {
    let files = disk(&[
        ("Makefile", "release: publish\npublish:\n\tnpm run ship\nown:\n\tgh pr merge 1\n"),
        ("package.json", r#"{"scripts": {"ship": "gh pr merge 1"}}"#),
    ]);
    let reason = |command: &str| judge(&Guard::default(), command, &files).unwrap().reason;
    assert!(reason("make own").contains(". Run by `make own`."), "{}", reason("make own"));
    assert!(reason("npm run ship").contains("Run by `npm run ship`."));
    assert!(reason("make release").contains("Run by `make release`, through `ship`."));
    assert!(!reason(&format!("make own {}", token())).contains(&token()[..12]));
}

#[test]
fn success_proves_a_write_only_where_the_runner_must_have_made_it() {
    let files = disk(&[(
        "Makefile",
        ".PHONY: a b\na:\n\tgh pr merge 1\n\tdate\nb:\n\t-gh pr merge 1\nfile:\n\tgh pr merge 1\n",
    )]);
    let fate = |command: &str, fails: bool| {
        let verdict = judge(&Guard::default(), command, &files).unwrap();
        let guarded = Some(Guarded { decision: Decision::Ask, writes: verdict.writes });
        record(&Call { guarded, reply: Some(reply(fails, "Exit code 2")), ..call(0, "make") }).writes[0].fate()
    };
    assert_eq!(fate("make a", false), Fate::Done);
    for (command, fails) in [("make a", true), ("make -i a", false), ("make b", false), ("make file", false)] {
        assert_eq!(fate(command, fails), Fate::Unknown, "{command}");
    }
}

#[test]
fn an_everyday_runner_takes_one_round_of_reads() {
    let files = disk(&[
        ("package.json", PACKAGE),
        ("Makefile", "all:\n\tcc a.c\n"),
        ("justfile", "a:\n  ls\n"),
        ("mise.toml", MISE),
    ]);
    for (command, count) in [
        ("npm test", 1),
        ("pnpm lint", 1),
        ("yarn lint", 1),
        ("bun run lint", 1),
        ("make", 3),
        ("just", 3),
        ("mise run test", 3),
    ] {
        let judge = |files: &[File]| Guard::default().judge(command, Dialect::Bash, files);
        let Answer::Needs(wanted) = judge(&[]) else { panic!("{command}") };
        assert_eq!(wanted.len(), count, "{command}");
        let read =
            Vec::from_iter(wanted.into_iter().map(|wanted| File { text: files.get(&wanted.path).cloned(), wanted }));
        assert!(matches!(judge(&read), Answer::Harmless), "{command}");
    }
}

#[test]
fn where_a_makefile_is_too_much_only_a_target_that_may_reach_a_sign_is_a_doubt() {
    let doubling: String = (1..35).map(|n| format!("V{n} = $(V{0})$(V{0})\n", n + 1)).collect();
    let makefile = doubling + "GH = gh\ntest:\n\techo $(V1)\nrelease: test publish\npublish:\n\t$(GH) issue close 1\n";
    check(&[("Makefile", &makefile)], &[("make", ""), ("make test", ""), ("make release", "?")]);
}

#[test]
fn a_program_is_known_however_a_runner_names_it() {
    let python = "import os\nos.system('CLOSE 1')\n";
    let makefile = "FOUND := $(shell command -v python3 2>/dev/null)\nNODE = echo\nunset: ; @$(PYTHON) a.py\n\
        found: ; $(FOUND) a.py\nset: ; $(NODE) a.py\npinned: ; bin/gh-v2.1.0 issue close 2\n";
    let justfile = "inline:\n  #!/usr/bin/env -S uv run --script\n  import os\n  os.system('CLOSE 3')\n";
    check(
        &[("Makefile", makefile), ("a.py", python), ("justfile", justfile)],
        &[
            ("make unset", "1"),
            ("make unset PYTHON=echo; make set", ""),
            ("make found", "1"),
            ("make pinned", "2"),
            ("just inline", "3"),
            ("mise exec gh jq@1 -- CLOSE 4", "4"),
        ],
    );
}

#[test]
fn a_makefile_may_start_itself_many_times() {
    let padding: String = (0..300).map(|n| format!("V{n} := value {n}\nt{n}: ; echo $(V{n})\n")).collect();
    let many: String = (0..30).map(|n| format!("\t$(MAKE) build ARCH=a{n}\n")).collect();
    let rules = format!("all:\n{many}last: all\n\t$(MAKE) close N=2\nbuild: ; echo $(ARCH)\nclose: ; CLOSE $(N)\n");
    check(
        &[("Makefile", "include rules.mk\n"), ("rules.mk", &(padding + &rules))],
        &[("make all", ""), ("make last", "2")],
    );
}

#[test]
fn a_makefile_is_read_again_where_that_may_come_out_otherwise() {
    let makefile = "\
-include more.mk
KIND = quiet
MOOD ?= calm
N = 9
LATER := $(N)
ifeq ($(KIND)$(MOOD),loudcalm)
step: ; CLOSE 1
else ifeq ($(MOOD),wild)
step: ; CLOSE 2
else
step: ; true
endif
ifeq ($(MAKECMDGOALS),named)
named: ; CLOSE 3
endif
number: ; CLOSE $(LATER)
overridden: ; $(MAKE) step; $(MAKE) step KIND=loud
inherited: ; $(MAKE) step; MOOD=wild $(MAKE) step
included: ; $(MAKE) step; printf 'new: ; CLOSE 4' > more.mk; $(MAKE) new
goal: ; $(MAKE) named
values: ; $(MAKE) number N=5; $(MAKE) number N=6; $(MAKE) number
";
    check(&[("Makefile", makefile)], &[("make goal", "3")]);
    check(
        &[("Makefile", &makefile.replace("$(MAKECMDGOALS)", "other"))],
        &[("make overridden", "1"), ("make inherited", "2"), ("make included", "4"), ("make values", "5 6 9")],
    );
}

#[test]
fn a_file_past_a_limit_is_a_doubt_only_with_a_sign() {
    let doubling = |line: &dyn Fn(usize) -> String| (1..35).map(line).collect::<String>();
    let hard = [
        ("Makefile", "make", doubling(&|n| format!("V{n} = $(V{0})$(V{0})\n", n + 1)) + "a:\n\techo $(V1)\n"),
        ("Makefile", "make", "include Makefile\n".into()),
        ("Makefile", "make", (0..500).map(|n| format!("t{n}: t{}\n", n + 1)).collect()),
        ("Makefile", "make", "ifdef A\n".repeat(5000)),
        ("Makefile", "make", "a:\n".repeat(100_000)),
        ("justfile", "just", doubling(&|n| format!("v{n} := v{0} + v{0}\n", n + 1)) + "a:\n  echo {{v1}}\n"),
        ("justfile", "just", format!("a:\n  echo {{{{{}}}}}\n", "(".repeat(5000))),
        ("mise.toml", "mise t0", (0..100).map(|n| format!("tasks.t{n}.depends = 't{}'\n", n + 1)).collect()),
        ("package.json", "npm test", format!("{{\"scripts\": {{\"test\": {}", "[".repeat(5000))),
    ];
    for (name, command, text) in hard {
        let command = format!("{command}; sh after.sh");
        let with =
            |end: &str| closed(&command, &disk(&[(name, &[&text, end].concat()), ("after.sh", "gh issue close 1")]));
        assert_eq!([with(""), with("\nnow := $(shell gh)\n")], ["1", "? 1"], "{}", &text[..16]);
    }
}
