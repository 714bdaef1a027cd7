//! Functions: their definitions, their calls, and their arguments and local variables.

use super::flow::Flow;
use super::jumps::{self, Jump};
use super::shell::{Shell, Step};
use super::traps;
use super::variables::Key;
use crate::shell::hole;
use crate::shell::limits::{self, Walk};
use crate::shell::syntax::tree::Node;

impl<'a, 'w> Shell<'a, 'w> {
    pub fn define(&mut self, name: &'a str, body: &'a Node<'a>) {
        let bodies = self.functions.entry(name).or_default();
        let number = bodies.iter().position(|known| std::ptr::eq(*known, body)).unwrap_or(bodies.len());
        bodies.extend((number == bodies.len()).then_some(body));
        self.variables.define(name, Some(number));
        self.flow = Flow::ok(self.flow.all());
        traps::note_definition(self);
    }

    /// Calls each function that the name may mean, as `do_$step` does several, or else launches a program.
    pub fn call_or_launch(&mut self, argv: &[&'a str]) -> Walk {
        let name = argv[0];
        let mut bodies = Vec::new();
        if let Some((start, _)) = name.split_once(hole::is_hole).filter(|(start, _)| !start.is_empty()) {
            self.budget.spend(self.functions.len())?;
            let named = self.functions.iter().filter(|(one, _)| one.starts_with(start));
            bodies.extend(named.flat_map(|(_, bodies)| bodies).map(|body| Some(*body)).chain([None]));
        } else if let Some(known) = self.functions.get(name) {
            bodies.extend(self.variables.definitions(name).map(|number| known.get(number?).copied()));
        } else {
            return self.launch(argv);
        }
        self.one_of(&bodies, &mut |shell, body| match body {
            Some(body) => shell.call(body, argv),
            None => shell.launch(argv),
        })
    }

    fn call(&mut self, body: &'a Node<'a>, argv: &[&'a str]) -> Walk {
        self.once(std::ptr::from_ref(body).addr(), argv, &mut |shell| {
            let first_local = shell.locals.len();
            shell.with_arguments(&argv[1..], &mut |shell| {
                jumps::catch(shell, Jump::Return, &mut |shell| {
                    shell.with(|context| context.is_in_function = true, |shell| shell.node(body))
                })
            })?;
            let locals = shell.locals.split_off(first_local);
            shell.variables.restore(&locals);
            Ok(())
        })
    }

    /// Runs a function or script, unless the same `body` is already running with the same arguments.
    pub fn once(&mut self, body: usize, argv: &[&'a str], walk: Step<'_, 'a, 'w>) -> Walk {
        self.budget.spend(limits::COMMAND + argv.len() + self.running.len())?;
        if self.running.iter().any(|(other, args)| *other == body && args == argv) {
            self.flow = Flow::ANY;
            return Ok(());
        }
        self.running.push((body, argv.to_vec()));
        let walked = self.with(|_| {}, walk);
        self.running.pop();
        walked
    }

    pub fn with_arguments(&mut self, args: &[&'a str], walk: Step<'_, 'a, 'w>) -> Walk {
        let outer = self.variables.get("@");
        self.variables.set("@", args);
        walk(self)?;
        self.variables.put(Key::Variable("@"), outer);
        Ok(())
    }
}
