//! Any transcript is read to its end. Its records can be read back and claim no time, and any output is safe to draw.
#![no_main]

use command_log::api::journal::{Look, Seen};
use command_log::host::transcript::{OutputSearch, Reach, Reader, Sink};
use command_log::journal::{Origin, Record};
use command_log::text::visible;

struct Taken(Vec<Record>);

impl Sink for Taken {
    fn wants(&mut self, _: &Origin) -> bool {
        true
    }

    fn take(&mut self, record: Record, _: Option<i64>) {
        self.0.push(record);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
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
