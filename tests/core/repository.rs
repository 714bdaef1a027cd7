//! Which repository a write lands in.
