//! Generated Makefiles, run by real GNU make with a stub for gh, against what the guard said they would do.
//!
//! Every write that happens must have been listed. `MAKEFILES` in the environment sets how many are tried.

use crate::support::{Disk, judge, test, writes};
use command_log::guard::Guard;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use std::cell::Cell;
use std::os::unix::fs::PermissionsExt;
use std::{fs, process::Command};
use wildmatch::WildMatch;

const GH: &str = "#!/bin/sh\n[ \"$2\" = close ] && echo \"$3\" >> \"$HOME/log\"\nexit 0\n";
const START: &str = "GH ?= gh\nV = close\nN = 1\nL = 2 3\n.PHONY: a b\n";
const FILES: [(&str, &str); 3] = [
    ("more.mk", "N := 4$(N)\nc: p-5\n"),
    ("sub/Makefile", "N ?= 6\nall:\n\tgh issue close 7$(N)\n"),
    ("s.sh", "gh issue close 8$N\n"),
];
const LINES: [&str; 30] = [
    "N = 9",
    "N := 1$(N)",
    "N ?= 11",
    "override N = 12",
    "M = $(N)",
    "M := $(N)",
    "L += 13",
    "L := $(filter-out 2,$(L)) $(words $(L))",
    "L := $(patsubst %,1%,$(L))",
    "V = view",
    "V := $(if $(filter 1,$(N)),view,close)",
    "GH = echo",
    "export N",
    "export",
    "a: N = 14",
    "b: V = close",
    "p-%: N = 15",
    "a: b",
    "b: c | p-16",
    "c: $(addprefix p-,$(L))",
    "include more.mk",
    "X := $(shell gh issue close 17)",
    "Y = $(shell gh issue close 18)",
    ".DEFAULT_GOAL := b",
    "define TWO\n@gh issue close 19\n-gh issue $(V) 2$(1)\nendef",
    "$(foreach n,$(L),$(eval a: p-2$(n)))",
    "$(eval N := 2$$(N))",
    "p-%:\n\t$(GH) issue $(V) $*",
    "p-2 p-3: p-%:\n\tgh issue close 3$*",
    "N = 22 # a \\\n comment",
];
const RECIPES: [&str; 17] = [
    "$(GH) issue $(V) $(N)",
    "@${GH} issue close 4$(M)",
    "+gh issue close 23",
    "echo gh issue close 24",
    "echo $(Y)",
    "sh s.sh",
    "$(MAKE) -C sub",
    "$(MAKE) -C sub N=25",
    "$(call TWO,6)",
    "$(foreach n,$(L),gh issue $(V) $(n);)",
    "for n in $(L); do \\\n\t  gh issue close $$n; \\\n\tdone",
    "gh issue close $(lastword $(L:%=5%))",
    "gh issue close $(subst a,27,$(subst b,28,$(@:c=29)))",
    "$(if $(FLAG),gh issue close 30,true)",
    "gh issue close $(or $(FLAG),$(word 1,$(L)))",
    "$(eval M := 31)",
    "gh issue close 6$(words $^)",
];
const TESTS: [&str; 6] = [
    "ifdef FLAG",
    "ifndef M",
    "ifeq ($(N),1)",
    "ifneq \"$(V)\" \"close\"",
    "ifeq ($(shell echo 1), 1)",
    "ifneq (,$(findstring 3,$(L)))",
];
const WORDS: [&str; 10] = ["a", "a", "b", "c", "p-32", "N=33", "V=view", "FLAG=34", "-n", "-k"];

fn makefiles() -> impl Strategy<Value = String> {
    let recipe = prop::collection::vec(select(&RECIPES[..]), 1..3).prop_map(|lines| lines.join("\n\t"));
    let rule = (select(&["a", "b", "c", "a c"][..]), recipe).prop_map(|(head, recipe)| format!("{head}:\n\t{recipe}"));
    let item = prop_oneof![2 => select(&LINES[..]).prop_map(String::from), 1 => rule];
    let item = item.prop_recursive(2, 6, 2, |inner| {
        (select(&TESTS[..]), inner.clone(), inner)
            .prop_map(|(test, one, other)| format!("{test}\n{one}\nelse\n{other}\nendif"))
    });
    prop::collection::vec(item, 3..12).prop_map(|items| format!("{START}{}\n", items.join("\n")))
}

#[test]
fn the_guard_lists_the_writes_that_make_makes() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path();
    for (name, text) in FILES.into_iter().chain([("bin/gh", GH)]) {
        fs::create_dir_all(home.join(name).parent().unwrap()).unwrap();
        fs::write(home.join(name), text).unwrap();
        fs::set_permissions(home.join(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let cases = std::env::var("MAKEFILES").map_or(500, |count| count.parse().unwrap());
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(cases.into()), failure_persistence: None, ..Config::default() };
    let [all, exact, quiet, passed] = [0; 4].map(Cell::new);
    let compare = |(makefile, flag, words): (String, &str, Vec<&str>)| {
        fs::write(home.join("Makefile"), &makefile).unwrap();
        fs::write(home.join("log"), "").unwrap();
        let (command, path) = (format!("make {}", words.join(" ")), std::env::var("PATH").unwrap());
        // The guard is not told of `FLAG`, as it is not told of the person's own variables.
        let environment = [
            ("HOME", home.display().to_string()),
            ("PATH", format!("{}/bin:{path}", home.display())),
            ("FLAG", flag.into()),
        ];
        Command::new("make")
            .args(&words)
            .current_dir(home)
            .env_clear()
            .envs(environment)
            .output()
            .expect("GNU make is installed");
        let files: Disk = FILES
            .into_iter()
            .chain([("Makefile", &*makefile)])
            .map(|(name, text)| (name.into(), text.into()))
            .collect();
        let listed = judge(&Guard::default(), &command, &files).as_ref().map(writes).unwrap_or_default();
        let numbers = Vec::from_iter(
            listed
                .iter()
                .map(|write| write.summary.split_once('#').map_or("…", |(_, rest)| rest.split(' ').next().unwrap())),
        );
        let log = fs::read_to_string(home.join("log")).unwrap();
        for number in log.lines() {
            let is_listed = numbers.iter().any(|said| WildMatch::new(&said.replace('…', "*")).matches(number));
            prop_assert!(is_listed, "{number} is not among {numbers:?}\n{command}\n{makefile}");
            all.set(all.get() + 1);
            exact.set(exact.get() + u32::from(numbers.contains(&number)));
        }
        quiet.set(quiet.get() + u32::from(log.is_empty()));
        passed.set(passed.get() + u32::from(listed.is_empty()));
        Ok(())
    };
    let inputs = (makefiles(), select(&["", "35"][..]), prop::collection::vec(select(&WORDS[..]), 0..4));
    TestRunner::new(config).run(&inputs, compare).unwrap_or_else(|error| panic!("{error}"));
    let [all, exact, quiet, passed] = [all, exact, quiet, passed].map(Cell::into_inner);
    println!(
        "{cases} runs made {all} writes, of which {exact} were named in full. {quiet} made none, and {passed} passed"
    );
    // Saying "unknown" of everything would pass the check above.
    assert!(all > cases / 3 && exact > all * 2 / 3 && passed > quiet / 3, "{all} {exact} {quiet} {passed}");
}
