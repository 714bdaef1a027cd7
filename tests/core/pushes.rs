//! `git push`.
