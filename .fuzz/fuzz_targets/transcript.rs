//! Any transcript is read to its end. Its records can be read back and claim no time, and any output is safe to draw.
//! An input with a file `input` is instead a call of the MCP tool that it names, under the rules in `allow` and `deny`.
#![no_main]

use command_log::api::guard::Options;
use command_log::api::journal::{Look, Seen};
use command_log::guard::Guard;
use command_log::host::Action;
use command_log::host::transcript::{OutputSearch, Reach, Reader, Sink};
use command_log::journal::{About, Origin, Record};
use command_log::text::visible;
use command_log_fuzz::{Input, assert_safe_to_draw};

struct Taken(Vec<Record>);

impl Sink for Taken {
    fn wants(&mut self, _: &Origin) -> bool {
        true
    }

    fn take(&mut self, record: Record, _: Option<i64>) {
        self.0.push(record);
    }
}

fn call_tool(call: &Input, json: &str) {
    let [allow, deny] = ["allow", "deny"].map(|list| call.text(list).unwrap_or_default());
    let options = Options { allow: allow.into(), deny: deny.into(), ..Options::default() };
    let guard = Guard::new(options, allow.into(), Vec::new());
    let _ = (guard.problems(), guard.list_rules(&[]), guard.grant(deny, "composer"), guard.revoke(deny, Some(allow)));
    let Some(action) = Action::of(call.command, json) else { return };
    action.judge_with(&guard, |_| None).inspect(assert_safe_to_draw);
    let _ = (action.text(), action.whole_text());
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let call = Input::parse(str::from_utf8(input).unwrap_or_default());
    if let Some(json) = call.text("input") {
        return call_tool(&call, json);
    }
    About::updated(b"", input);
    let (mut reader, mut taken) = (Reader::default(), Taken(Vec::new()));
    input.split(|&byte| byte == b'\n').for_each(|line| _ = reader.line(line, &mut taken));
    reader.end(&mut taken);
    for record in taken.0 {
        assert!(record.imported && record.run_ms.is_none() && !record.outcome.is_open());
        assert_eq!(Record::from_line(record.to_line().as_bytes()).map(|read| read.to_line()), Ok(record.to_line()));
        let mut search = OutputSearch::new("", &record, Reach::IN_MOD);
        while let Some(look) = search.next_look() {
            search.saw(match look {
                Look::Names(_) => Seen::Texts(vec!["app".into()]),
                Look::Size(_) => Seen::Size(input.len() as f64),
                Look::Lines(_) => Seen::Texts(String::from_utf8_lossy(input).lines().map(String::from).collect()),
            });
        }
        let tail = &search.output().expect("nothing is left to look at").tail;
        assert_eq!(&visible(tail), tail);
    }
});
