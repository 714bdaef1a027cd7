//! Programs that run a command for each of some items: `xargs`, `find`, `parallel` and `watch`.

use super::programs::Program;
use crate::shell::eval::shell::Shell;
use crate::shell::hole;
use crate::shell::limits::Walk;

/// `xargs` with more known lines than this runs once, with the line unknown.
const MAX_ITEMS: usize = 32;

impl<'a> Shell<'a, '_> {
    /// Runs a command once for each of some items, as a program of its own.
    fn launch_each(&mut self, commands: &[Vec<&'a str>], is_repeated: bool) -> Walk {
        commands.iter().try_for_each(|command| {
            let enter = |context: &mut crate::shell::eval::shell::Context| context.is_in_loop |= is_repeated;
            self.with(enter, |shell| shell.detached(&mut |shell| shell.launch(command)))
        })
    }

    fn replaced(&mut self, words: &[&'a str], mark: &str, item: &str) -> Walk<Vec<&'a str>> {
        let mut replace = |word: &&'a str| {
            self.budget.scan(word.len() + word.matches(mark).count().saturating_mul(item.len()))?;
            Ok(&*self.arena.alloc_str(&word.replace(mark, item)))
        };
        words.iter().map(&mut replace).collect()
    }

    pub fn xargs(&mut self, program: &Program, args: &[&'a str]) -> Walk {
        let (parsed, command) = program.flags.leading(args);
        let command = if command.is_empty() { &["echo"] } else { command };
        let input = self.known_input()?;
        let input =
            if parsed.has("arg-file") || parsed.has("delimiter") { self.watchlist.made_from([input]) } else { input };
        self.budget.scan(input.len() * 2)?;
        let default_mark = (parsed.has("i") || parsed.has("replace")).then_some("{}");
        let mark = parsed
            .value("I")
            .or(parsed.value("J"))
            .or(parsed.value("replace"))
            .or(default_mark)
            .filter(|mark| !mark.is_empty());
        let mut lines: Vec<&str> = input.lines().filter(|line| !line.trim().is_empty()).collect();
        if lines.len() > MAX_ITEMS {
            lines = vec![self.watchlist.made_from([input])];
        }
        let mut commands = Vec::new();
        if let Some(mark) = mark {
            for line in &lines {
                commands.push(self.replaced(command, mark, line.trim())?);
            }
            return self.launch_each(&commands, true);
        }
        let size = parsed.value("max-args").and_then(|count| count.parse().ok()).filter(|&size| size > 0);
        let is_raw = parsed.has("0") || parsed.has("null");
        let mut items = |line: &str| {
            let words = shlex::split(line).filter(|_| !is_raw).unwrap_or_else(|| vec![line.into()]);
            let item = |word: String| {
                if word == hole::ONE && size != Some(1) { hole::MANY } else { &*self.arena.alloc_str(&word) }
            };
            words.into_iter().map(item).collect::<Vec<_>>()
        };
        let by_line: Vec<_> = lines.into_iter().map(&mut items).collect();
        let all = by_line.concat();
        let batches: Vec<&[&str]> = if parsed.has("L") {
            by_line.iter().map(Vec::as_slice).collect()
        } else {
            all.chunks(size.unwrap_or(usize::MAX)).collect()
        };
        self.budget.spend(batches.len().saturating_mul(command.len()))?;
        commands.extend(batches.iter().map(|batch| [command, batch].concat()));
        commands.extend(batches.is_empty().then(|| command.to_vec()));
        self.launch_each(&commands, size.is_some() || parsed.has("L"))
    }

    pub fn find(&mut self, args: &[&'a str]) -> Walk {
        let starts = |arg: &&str| {
            matches!(*arg, "-exec" | "-execdir" | "-ok" | "-okdir" | "-x" | "-X" | "--exec" | "--exec-batch")
        };
        let mut commands = Vec::new();
        for clause in args.split(|arg| matches!(*arg, ";" | "+")) {
            if let Some(at) = clause.iter().position(starts) {
                commands.push(self.replaced(&clause[at + 1..], "{}", hole::ONE)?);
            }
        }
        self.launch_each(&commands, true)?;
        self.print_unknown(&[])
    }

    /// `watch` and `parallel`.
    pub fn joiner(&mut self, name: &str, program: &Program, args: &[&'a str]) -> Walk {
        let (parsed, words) = program.flags.leading(args);
        let (command, items) =
            words.split_at(words.iter().position(|word| word.starts_with(":::")).unwrap_or(words.len()));
        if command.is_empty() {
            return self.relay(items);
        }
        let item = self.watchlist.made_from(items.iter().copied().chain([self.known_input()?]));
        let mut command = self.replaced(command, "{}", item)?;
        if name == "parallel" && !words.iter().any(|word| word.contains('{')) {
            command.push(item);
        }
        if parsed.has("x") || parsed.has("exec") || parsed.has("q") {
            return self.launch_each(&[command], true);
        }
        let text = self.arena.alloc_str(&command.join(" "));
        self.launch_each(&[vec!["sh", "-c", text]], true)
    }
}
