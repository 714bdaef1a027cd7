//! What each rule has let through or refused, counted from records.

use super::{Approval, Record, Refusal};
use crate::api::guard::Passed;

/// `records` are newest first. The write for which a rule was remembered counts as the person's own Yes.
pub fn passed(records: &[Record]) -> Vec<Passed> {
    let mut all: Vec<Passed> = Vec::new();
    for write in records.iter().flat_map(|record| record.writes.iter().rev()) {
        let is_refused = write.refusal == Some(Refusal::Rule);
        let Some(rule) = write.rule.as_ref().filter(|_| is_refused || write.approval == Some(Approval::Rule)) else {
            continue;
        };
        match all.iter_mut().find(|one| one.rule == *rule && one.is_refused == is_refused) {
            Some(known) => known.count += 1,
            None => all.push(Passed { rule: rule.clone(), is_refused, count: 1, latest: write.sentence() }),
        }
    }
    all
}
