//! Works out which paths a start-up file may mean by a word, whatever the order in which things are set.
//!
//! A *pattern* is a word with its quotes removed and `${name}` for each variable. A variable holds every pattern that
//! was ever assigned to it.

/// The most steps that one pattern is given. `PATH=$PATH:x` would never end.
const MAX_STEPS: usize = 512;
const MAX_LENGTH: usize = 512;
const MAX_VALUES: usize = 2048;

/// The most work on all the patterns together, in the units of [`crate::shell::limits`].
const MAX_WORK: usize = 600_000;

#[derive(Debug, Default)]
pub struct Patterns {
    values: Vec<(String, String)>,
    work: usize,
}

/// The pattern of a file that is sourced.
#[derive(Debug)]
pub struct Sourced {
    pattern: String,
    /// How many values there were when its paths were last worked out, and the variables that this took.
    known: Option<(usize, Vec<String>)>,
}

impl From<String> for Sourced {
    fn from(pattern: String) -> Self {
        Self { pattern, known: None }
    }
}

pub fn variable(name: &str) -> String {
    ["${", name, "}"].concat()
}

impl Patterns {
    pub fn assign(&mut self, name: &str, pattern: &str) {
        let mark = variable(name);
        if self.values.len() < MAX_VALUES && pattern.len() < MAX_LENGTH && !pattern.contains(&mark) {
            self.values.push((mark, pattern.into()));
        }
    }

    /// The absolute paths that a pattern may be, which may still have a `*` in them. Nothing if they are as they were.
    pub fn new_paths(&mut self, sourced: &mut Sourced) -> Vec<String> {
        if let Some((count, used)) = &mut sourced.known {
            let added = &self.values[std::mem::replace(count, self.values.len())..];
            self.work += added.len() * used.len();
            if self.work > MAX_WORK || !added.iter().any(|(mark, _)| used.contains(mark)) {
                return Vec::new();
            }
        }
        let (_, used) = sourced.known.insert((self.values.len(), Vec::new()));
        let (mut pending, mut paths) = (vec![sourced.pattern.clone()], Vec::new());
        for _ in 0..MAX_STEPS {
            let Some(pattern) = pending.pop().filter(|_| self.work < MAX_WORK) else { break };
            let waiting = pending.len();
            let braces = pattern.find('}').and_then(|end| Some((pattern[..end].rfind('{')?, end)));
            match braces {
                _ if pattern.len() > MAX_LENGTH || pending.len() > MAX_STEPS => {}
                Some((start, end)) if pattern[..start].ends_with('$') => {
                    let name = pattern[start - 1..=end].to_owned();
                    let values = self.values.iter().filter(|(mark, _)| *mark == name);
                    pending.extend(values.map(|(mark, value)| pattern.replace(mark, value)));
                    self.work += self.values.len() / 2 + used.len();
                    used.extend((!used.contains(&name)).then_some(name));
                }
                Some((start, end)) => {
                    let items = pattern[start + 1..end].split(',');
                    pending.extend(items.map(|item| [&pattern[..start], item, &pattern[end + 1..]].concat()));
                }
                // zsh's qualifiers, as in `*.zsh(N)`, only leave files out.
                None if pattern.starts_with('/') || crate::windows::is_absolute(&pattern) => {
                    paths.extend(pattern.split('(').next().map(String::from))
                }
                None => {}
            }
            self.work += pattern.len() + 20 + pending[waiting..].iter().map(|made| 20 + made.len() / 4).sum::<usize>();
        }
        paths
    }
}
