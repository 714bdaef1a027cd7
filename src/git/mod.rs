//! What git would find in a folder: its configuration, its remotes and its branch.
