//! The table of programs that the shell walk knows.

use crate::{Result, emit, rows, variant};
use std::fmt::Write;

pub fn programs() -> Result {
    let mut code = String::from("static PROGRAMS: &[Program] = &[\n");
    let mut by_initial = vec![Vec::new(); 128];
    let rows = rows("programs")?;
    for (place, [names, kind, valued, lead, edits]) in rows.iter().enumerate() {
        let flags = format!("Flags {{ valued: {valued:?}, switches: \"\" }}");
        writeln!(
            code,
            "Program {{ kind: Kind::{}, flags: {flags}, lead: {lead:?}, edits_with: {edits:?} }},",
            variant(kind)
        )?;
        names.split(' ').for_each(|name| by_initial[usize::from(name.as_bytes()[0])].push((name, place)));
    }
    let lists: String = by_initial.iter().map(|names| format!("&{names:?},")).collect();
    writeln!(code, "];\n/// For each first byte, the names and their places in `PROGRAMS`.")?;
    writeln!(code, "static BY_INITIAL: &[&[(&str, usize)]] = &[{lists}];")?;
    emit("programs.rs", code)
}
