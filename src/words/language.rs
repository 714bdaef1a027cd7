//! The language that the person reads. Whatever is stored, or is for a program or the model, is made [`in_english`].

pub use crate::api::guard::Language;
use std::cell::Cell;

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Korean];

    pub fn current() -> Self {
        CURRENT.get()
    }

    /// Every sentence that this thread makes from here on is in this language.
    pub fn set(self) {
        CURRENT.set(self);
    }

    /// What `make` gives, with its sentences in this language.
    pub fn speak<T>(self, make: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(self);
        let made = make();
        CURRENT.set(before);
        made
    }

    /// The language of a locale such as `ko_KR.UTF-8`. All output is UTF-8, so one in another encoding gets English.
    pub fn of_locale(locale: &str) -> Self {
        let locale = locale.split('@').next().unwrap_or_default().to_ascii_lowercase();
        let (name, encoding) = locale.split_once('.').unwrap_or((&locale, "utf8"));
        match (name.split(['_', '-']).next(), encoding) {
            (Some("ko"), "utf8" | "utf-8") => Self::Korean,
            _ => Self::English,
        }
    }
}

pub fn in_english<T>(make: impl FnOnce() -> T) -> T {
    Language::English.speak(make)
}
