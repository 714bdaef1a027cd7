"""component.py COMPONENT BINARY: under wasmtime, the component gives the binary's verdict on every case."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

from wasmtime import Engine, Store
from wasmtime.component import Component, Linker

engine = Engine()
store = Store(engine)
instance = Linker(engine).instantiate(store, Component.from_file(engine, sys.argv[1]))
guard = instance.get_export_index(store, "command-log:core/guard")
judge = instance.get_func(store, instance.get_export_index(store, "judge", guard))


def by_component(command, shell, texts):
    files = []
    while True:
        answer = judge(store, command, shell, files)
        judge.post_return(store)
        if not isinstance(answer, list):
            return (answer.decision, answer.reason) if answer else ("pass", None)
        files += [
            SimpleNamespace(wanted=one, text=texts.get(one.path) if one.aspect == "text" else None) for one in answer
        ]


def by_binary(command, shell, texts):
    with tempfile.TemporaryDirectory() as folder:
        for name, text in texts.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(text.encode())
        check = [Path(sys.argv[2]).resolve(), "check", "--json", "--shell", shell]
        done = subprocess.run(check, input=command.encode(), cwd=folder, env={}, capture_output=True, check=False)
    verdict = json.loads(done.stdout)
    return verdict["decision"], verdict["reason"]


lines = [line for file in Path(__file__).parent.glob("cases/*.jsonl") for line in file.read_text("utf-8").splitlines()]
failed = 0
for case in map(json.loads, lines):
    given = case["command"], case.get("shell", "bash"), case.get("files", {})
    ours, theirs = by_component(*given), by_binary(*given)
    has_rules = "allow" in case or "deny" in case
    if ours != theirs or (not has_rules and case["expect"] not in (ours[0], "either")):
        failed += 1
        print(case["command"], ours, theirs)
print(f"{len(lines) - failed} passed, {failed} failed")
sys.exit(1 if failed or not lines else 0)
