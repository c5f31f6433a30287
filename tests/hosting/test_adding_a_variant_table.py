"""Adds the table of docs/adding-a-variant-table.md to a copy of the project, exactly as it is printed there."""

import re
import shutil
import subprocess
import sys

from tests.site import ROOT, Site

PAGE = (ROOT / "docs" / "adding-a-variant-table.md").read_text("utf-8")
RULEBOOK = "eia_campaign/rules/empires/rulebook.py"
EXAMPLE_TESTS = "tests/variants/test_fortresses.py"
NEIGHBOURS = ["tests/variants/test_files.py::test_the_file_has_every_table_and_every_field"]


def insert_before(file, marker, text):
    source = file.read_text("utf-8")
    assert marker in source
    file.write_text(source.replace(marker, text + marker, 1), "utf-8")


def append(file, text):
    with file.open("a", encoding="utf-8") as opened:
        opened.write(text)


def test_a_table_takes_three_edits_and_a_migration(tmp_path):
    for name in ("eia_campaign", "variants", "fixtures", "templates", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "manage.py"):
        shutil.copy(ROOT / name, tmp_path)
    blocks = dict(re.findall(r"```python\n# (.+?)\n(.*?)```", PAGE, re.DOTALL))
    insert_before(tmp_path / RULEBOOK, "class Rulebook(", blocks.pop(RULEBOOK))
    insert_before(tmp_path / RULEBOOK, "    own_rules: Annotated", blocks.pop(f"{RULEBOOK}, in Rulebook"))
    assert list(blocks) == ["variants/models/rows.py", "variants/tables.py", EXAMPLE_TESTS]
    for path, text in blocks.items():
        append(tmp_path / path, text)

    (make_the_migration,) = re.findall(r"```sh\npython (.*?)\n```", PAGE)
    environment = Site(tmp_path, fresh=True).env
    for arguments in (make_the_migration.split(), ["-m", "pytest", "-q", "--tb=short", EXAMPLE_TESTS, *NEIGHBOURS]):
        command = [sys.executable, *arguments]
        result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
