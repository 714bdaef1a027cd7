//! Times and durations, as people read them.

use jiff::{Timestamp, civil::DateTime, tz::Offset};

/// At most seven columns, up to a hundred days.
pub fn duration(ms: u64) -> String {
    let seconds = ms / 1000;
    match seconds {
        0 => format!("{ms}ms"),
        1..60 => format!("{seconds}.{}s", ms % 1000 / 100),
        60..3600 => format!("{}m{:02}s", seconds / 60, seconds % 60),
        3600..360_000 => format!("{}h{:02}m", seconds / 3600, seconds % 3600 / 60),
        _ => format!("{}d{:02}h", seconds / 86_400, seconds % 86_400 / 3600),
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

/// How long ago, in at most four columns.
pub fn age(ms: i64) -> String {
    match ms / 60_000 {
        ..1 => crate::words::message::age_now().into(),
        minutes @ 1..60 => format!("{minutes}m"),
        minutes @ 60..2880 => format!("{}h", minutes / 60),
        minutes @ 2880..1_440_000 => format!("{}d", minutes / 1440),
        minutes => format!("{}y", (minutes / 525_600).min(999)),
    }
}
