//! `package.json`: its scripts, and the variables that a script is given.

use super::Request;
use crate::shell::eval::Shell;
use crate::shell::flags::Parsed;
use crate::shell::limits::{Stop, Walk};
use crate::shell::runners::tasks::files::{self, TaskFile};
use crate::shell::runners::tasks::steps::{self, Environment};
use crate::shell::{Partial, literal};
use serde::Deserialize;
use serde_json::Value;

/// The fields that matter. The rest are skipped unread, and a field of the wrong type counts as missing.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Fields {
    name: Value,
    version: Value,
    scripts: Value,
    config: Value,
    workspaces: Value,
    package_manager: Value,
}

type Pairs<'a> = Vec<(Partial<'a>, Partial<'a>)>;

#[derive(Debug)]
pub struct Package<'a> {
    pub file: TaskFile<'a>,
    pub name: Partial<'a>,
    version: Partial<'a>,
    pub scripts: Pairs<'a>,
    config: Pairs<'a>,
    pub workspaces: Vec<Partial<'a>>,
    /// Since its second release, yarn runs no `pre` or `post` script.
    pub has_modern_yarn: bool,
}

/// Whether a file may have a script that the request names. One that has none is not parsed.
pub fn may_have(file: &TaskFile, request: Request) -> bool {
    let has = |name: &str| memchr::memmem::find(file.text.as_bytes(), ["\"", name, "\""].concat().as_bytes()).is_some();
    match request {
        Request::Lifecycle(names) => names.split(' ').any(has),
        Request::Script { name, .. } => !name.is_known() || !name.is_ascii() || name.contains(['*', '/']) || has(&name),
        _ => false,
    }
}

impl<'a> Package<'a> {
    pub fn read(shell: &mut Shell<'a, '_>, file: TaskFile<'a>) -> Walk<Self> {
        shell.budget().scan(file.text.len())?;
        let arena = shell.arena();
        let kept = |text: &str| Partial::clean(arena, arena.alloc_str(text));
        let text = |value: &Value| value.as_str().map(kept);
        let pairs = |value: &Value| -> Pairs<'a> {
            let entries = value.as_object().into_iter().flatten();
            entries
                .filter(|(key, _)| !key.is_empty())
                .filter_map(|(key, value)| Some((kept(key), text(value)?)))
                .collect()
        };
        let (name, version, scripts, config, workspaces, has_modern_yarn) = Default::default();
        let mut package = Self { file, name, version, scripts, config, workspaces, has_modern_yarn };
        for fields in serde_json::Deserializer::from_str(steps::without_holes(arena, file.text)).into_iter::<Fields>() {
            let Ok(fields) = fields else {
                // bun allows comments, and the others stop.
                steps::recover(shell, Err(Stop::Syntax), &[file.text])?;
                break;
            };
            package.name = text(&fields.name).unwrap_or_default();
            package.version = text(&fields.version).unwrap_or_default();
            package.scripts.extend(pairs(&fields.scripts));
            package.config = pairs(&fields.config);
            let patterns = fields.workspaces.get("packages").unwrap_or(&fields.workspaces);
            package.workspaces.extend(patterns.as_array().into_iter().flatten().filter_map(text));
            let yarn = fields.package_manager.as_str().and_then(|manager| manager.strip_prefix("yarn@"));
            package.has_modern_yarn = yarn.is_some_and(|release| !release.starts_with("1."));
        }
        shell.budget().spend((package.scripts.len() + package.config.len() + package.workspaces.len()) * 40)?;
        Ok(package)
    }

    /// The scripts that a name or a pattern means. `*` stops at a colon and `**` does not, and pnpm takes `/^a:.*/`.
    pub fn names_like(&self, shell: &mut Shell<'a, '_>, mut pattern: Partial<'a>) -> Walk<Vec<Partial<'a>>> {
        let arena = shell.arena();
        if let Some(expression) = pattern.strip_prefix("/").and_then(|rest| rest.strip_suffix("/")) {
            let start = expression.split_by(|c| r".*+?[(|\$".contains(c)).next().filter(|_| !expression.contains('|'));
            let start = start.unwrap_or_default();
            let start = start.strip_prefix("^").unwrap_or_else(|| Partial::concat(arena, &[literal("**"), start]));
            pattern = Partial::concat(arena, &[start, literal("**")]);
        } else if pattern.is_unknown() && !steps::is_any_goal(shell, pattern) {
            return Ok(Vec::new());
        }
        let is_plain = pattern.is_known() && !pattern.contains('*');
        shell.budget().spend(self.scripts.len() * if is_plain { 2 } else { 200 })?;
        let is_deep = pattern.contains("**") || !pattern.is_known();
        let is_meant = |name: &Partial| match is_plain {
            true => *name == pattern,
            false => files::fits(pattern, name) && (is_deep || name.split(':').count() == pattern.split(':').count()),
        };
        let mut names: Vec<_> = self.scripts.iter().map(|(name, _)| *name).filter(is_meant).collect();
        names.dedup();
        Ok(names)
    }

    /// What the manager sets for a script. npm makes a variable of each flag that it does not know.
    pub fn environment(
        &self,
        shell: &mut Shell<'a, '_>,
        script: Partial<'a>,
        request: Request,
        flags: &Parsed<'a>,
    ) -> Environment<'a> {
        let arena = shell.arena();
        let named =
            |start, key: Partial<'a>| Partial::concat(arena, &[literal(start), key.replace(arena, "-", literal("_"))]);
        // A new version is in the file by the time that the script runs.
        let is_changing =
            matches!(request, Request::Lifecycle(super::VERSION)) || shell.may_have_changed(self.file.path);
        let mut variables = vec![
            (literal("npm_lifecycle_event"), script),
            (literal("npm_package_name"), self.name),
            (literal("npm_package_version"), if is_changing { Partial::UNKNOWN } else { self.version }),
            (literal("npm_execpath"), literal("npm")),
            (literal("INIT_CWD"), files::current_folder(shell)),
        ];
        variables.extend(self.config.iter().map(|&(key, value)| (named("npm_package_config_", key), value)));
        for &(flag, value) in &flags.flags {
            variables.push((named("npm_config_", Partial::from_walk(flag)), value.unwrap_or(literal("true"))));
        }
        variables.retain(|(name, _)| name.is_known());
        arena.alloc_slice_copy(&variables)
    }
}
