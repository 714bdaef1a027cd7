//! Works out which paths a start-up file may mean by a word, whatever the order in which things are set.
//!
//! A *pattern* is a word with its quotes removed and `${name}` for each variable. A variable holds every pattern that
//! was ever assigned to it.

/// The most steps that one pattern is given. `PATH=$PATH:x` would never end.
const MAX_STEPS: usize = 512;
const MAX_LENGTH: usize = 512;
const MAX_VALUES: usize = 2048;

#[derive(Debug, Default)]
pub struct Patterns(Vec<(String, String)>);

pub fn variable(name: &str) -> String {
    ["${", name, "}"].concat()
}

impl Patterns {
    pub fn assign(&mut self, name: &str, pattern: &str) {
        let mark = variable(name);
        if self.0.len() < MAX_VALUES && pattern.len() < MAX_LENGTH && !pattern.contains(&mark) {
            self.0.push((mark, pattern.into()));
        }
    }

    /// The absolute paths that a pattern may be, which may still have a `*` in them.
    pub fn paths(&self, pattern: &str) -> Vec<String> {
        let (mut pending, mut paths) = (vec![pattern.to_owned()], Vec::new());
        for _ in 0..MAX_STEPS {
            let Some(pattern) = pending.pop() else { break };
            let braces = pattern.find('}').and_then(|end| Some((pattern[..end].rfind('{')?, end)));
            match braces {
                _ if pattern.len() > MAX_LENGTH || pending.len() > MAX_STEPS => {}
                Some((start, end)) if pattern[..start].ends_with('$') => {
                    let values = self.0.iter().filter(|(mark, _)| *mark == pattern[start - 1..=end]);
                    pending.extend(values.map(|(mark, value)| pattern.replace(mark, value)));
                }
                Some((start, end)) => {
                    let items = pattern[start + 1..end].split(',');
                    pending.extend(items.map(|item| [&pattern[..start], item, &pattern[end + 1..]].concat()));
                }
                // zsh's qualifiers, as in `*.zsh(N)`, only leave files out.
                None if pattern.starts_with('/') || pattern.get(1..2) == Some(":") => {
                    paths.extend(pattern.split('(').next().map(String::from))
                }
                None => {}
            }
        }
        paths
    }
}
