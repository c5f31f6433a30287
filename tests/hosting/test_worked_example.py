"""Adds the architecture page's house rule to a copy of the project, exactly as it is printed there."""

import re
import shutil
import subprocess
import sys

from tests.site import ROOT, Site

# Those that a new rule could break by being missing from some list.
NEIGHBOURS = ["tests/variants/test_variants.py", "tests/variants/workshop/test_rule_words.py"]


def test_a_house_rule_takes_one_module_one_row_and_one_test(tmp_path):
    for name in ("eia_campaign", "variants", "fixtures", "templates", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "manage.py"):
        shutil.copy(ROOT / name, tmp_path)
    blocks = re.findall(r"```\w+\n# (\S+)\n(.*?)```", (ROOT / "docs" / "architecture.md").read_text("utf-8"), re.DOTALL)
    module, row, test = (path for path, _ in blocks)
    assert [(tmp_path / path).exists() for path in (module, row, test)] == [False, True, False]
    for path, text in blocks:
        with (tmp_path / path).open("a", encoding="utf-8") as file:
            file.write(text)

    command = [sys.executable, "-m", "pytest", "-q", test, *NEIGHBOURS]
    result = subprocess.run(command, cwd=tmp_path, env=Site(tmp_path, fresh=True).env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:]
