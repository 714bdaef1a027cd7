//! A folder's remotes → the repository that gh picks.
