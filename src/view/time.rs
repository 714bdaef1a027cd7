//! Times and durations, as people read them.

use crate::text;
use crate::words::{Language, message};
use jiff::{Timestamp, civil::DateTime, tz::Offset};

/// The columns that a table keeps for a duration. One of many hours may take more.
pub fn duration_columns() -> usize {
    match Language::current() {
        Language::English => 6,
        Language::Korean => 8,
    }
}

pub fn duration(ms: u64) -> String {
    let (seconds, two_digits) = (ms / 1000, |number: u64| format!("{number:02}"));
    match seconds {
        0 => message::duration_milliseconds(ms),
        1..60 => message::duration_seconds(format!("{seconds}.{}", ms % 1000 / 100)),
        60..3600 => message::duration_minutes(seconds / 60, two_digits(seconds % 60)),
        3600..360_000 => message::duration_hours(seconds / 3600, two_digits(seconds % 3600 / 60)),
        _ => message::duration_days(seconds / 86_400, two_digits(seconds % 86_400 / 3600)),
    }
}

pub fn civil(ms: i64, offset_minutes: i32) -> DateTime {
    let offset = Offset::from_seconds(offset_minutes.saturating_mul(60)).unwrap_or(Offset::UTC);
    offset.to_datetime(Timestamp::from_second(ms.div_euclid(1000)).unwrap_or_default())
}

/// `2027-01-02 19:08:18`.
pub fn local(ms: i64, offset_minutes: i32) -> String {
    let time = civil(ms, offset_minutes);
    format!("{} {}", time.date(), time.time())
}

/// `2027-01-02T10:08:18Z`.
pub fn utc(ms: i64) -> String {
    format!("{}Z", civil(ms, 0))
}

/// How long ago.
pub fn age(ms: i64) -> String {
    match ms / 60_000 {
        ..1 => message::age_now().into(),
        minutes @ 1..60 => message::age_minutes(minutes),
        minutes @ 60..2880 => message::age_hours(minutes / 60),
        minutes @ 2880..1_440_000 => message::age_days(minutes / 1440),
        minutes => message::age_years((minutes / 525_600).min(999)),
    }
}

/// The same as the last column of a table, with a gap before it.
pub fn age_column(ms: i64) -> String {
    let columns = match Language::current() {
        Language::English => 5,
        Language::Korean => 7,
    };
    text::align_right(&age(ms), columns)
}
