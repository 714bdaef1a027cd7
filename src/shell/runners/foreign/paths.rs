//! Paths that code puts together, most often from that of its own file, to find a script or a module.

use super::code::Code;
use super::outline::Invocation;
use super::tokens::Token::{Mark, Name};
use super::value::Value;
use crate::shell::eval::resolve;
use crate::shell::{Partial, literal};

/// How many of `Path.parents` are listed.
const MAX_PARENTS: usize = 8;

/// Whether every argument of a function of this name may be a part of a path.
pub fn joins(name: &str) -> bool {
    matches!(name, "join" | "resolve" | "joinpath" | "Path")
}

impl<'a> Code<'a> {
    fn parent(&mut self, path: Partial<'a>) -> Partial<'a> {
        self.afford(path.len());
        Some(resolve(self.arena, path, literal(".."))).filter(|parent| !parent.is_empty()).unwrap_or(literal("."))
    }

    /// What `__file__`, `__dirname` or the like holds, if that is the name here.
    pub(super) fn own_path(&mut self, name: &str, at: usize) -> Option<Value<'a>> {
        let is_meta = self.outline.before(at) == Mark(b'.') && self.outline.back(at, 2) == Name("meta");
        let is_folder = match name {
            "__file__" | "__filename" | "__FILE__" => false,
            "__dirname" | "__dir__" => true,
            "url" | "filename" if is_meta => false,
            "dirname" | "dir" if is_meta => true,
            _ => return None,
        };
        let path = Some(self.paths[self.outline.file_of(at)]).filter(|path| !path.is_empty())?;
        Some(Value::Text(if is_folder { self.parent(path) } else { path }))
    }

    /// The parts with a slash between each two, from the last one that is absolute if `restarts`.
    pub(super) fn path_of(&mut self, parts: &[Value<'a>], restarts: bool) -> Value<'a> {
        let parts = Vec::from_iter(parts.iter().map(|part| self.text(*part)));
        let start = parts.iter().rposition(|part| restarts && part.starts_with('/')).unwrap_or(0);
        Value::Text(self.joined(&parts[start..], "/"))
    }

    /// What a function of pathlib, `os.path` or Node's `path` gives back, if this is one.
    pub(super) fn path_function(&mut self, receiver: Value<'a>, name: &str, arguments: Value<'a>) -> Option<Value<'a>> {
        let given = Vec::from_iter(arguments.positional());
        let is_library = match receiver.links() {
            [] => receiver == Value::Nothing,
            [.., last] => [last.name, last.argument.map_or("", Partial::as_str)]
                .iter()
                .any(|name| matches!(*name, "path" | "node:path" | "posix" | "pathlib" | "os" | "url" | "File")),
        };
        let has_text = given.iter().any(|part| matches!(part, Value::Text(_)));
        Some(match (name, receiver, &given[..]) {
            _ if arguments.is_incomplete() => return None,
            ("resolve" | "absolute" | "as_posix" | "pathname", Value::Text(_), []) => receiver,
            ("parent", Value::Text(path), []) => Value::Text(self.parent(path)),
            ("parents", Value::Text(mut path), []) => {
                let parents = [(); MAX_PARENTS].map(|()| {
                    path = self.parent(path);
                    ("", Value::Text(path))
                });
                Value::List(self.arena.alloc(parents))
            }
            ("joinpath", Value::Text(_), _) => self.path_of(&[&[receiver], &given[..]].concat(), true),
            ("with_name", Value::Text(path), &[other]) | ("URL", _, &[other, Value::Text(path)])
                if path.starts_with('/') =>
            {
                let folder = Value::Text(self.parent(path));
                self.path_of(&[folder, other], true)
            }
            _ if !is_library || !has_text => return None,
            ("dirname", _, &[Value::Text(path)]) => Value::Text(self.parent(path)),
            ("abspath" | "realpath" | "normpath" | "fspath" | "fileURLToPath", _, &[path]) => path,
            _ if joins(name) => self.path_of(&given, name != "join" || self.is_python()),
            _ => return None,
        })
    }

    /// The folders that Python code adds to `sys.path`.
    pub(super) fn added_folders(&mut self) -> Vec<Partial<'a>> {
        let mut folders = Vec::new();
        let is_addition = |call: &Invocation| matches!(call.path, ["insert" | "append", "path", "sys"]);
        for call in self.calls().into_iter().filter(is_addition) {
            let read = |code: &mut Self| code.arguments(&call).positional().last().map(|folder| code.text(folder));
            self.readings(call.at, &read, &mut |_, folder| {
                folders.extend((!folder.starts_unknown()).then_some(folder))
            });
        }
        folders
    }
}
