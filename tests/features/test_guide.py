import re
import shlex
import subprocess
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs" / "guide.md"


def test_every_command_of_the_guide_runs(demo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = "".join(re.findall(r"```sh\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)).splitlines()
    assert len(lines) > 20
    for line in lines:
        if not line.startswith("collabcast "):
            subprocess.run(["sh", "-c", line], check=True)
            continue
        command, _, target = line.partition(" > ")
        result = demo.run(*shlex.split(command)[1:])
        assert result.exit_code == 0, (line, result.stderr)
        assert result.stdout
        if target:
            Path(target).write_text(result.stdout, encoding="utf-8")
