"""Adds the architecture page's house rule and page to a copy of the project, exactly as it is printed there."""

import re
import shutil
import subprocess
import sys

from tests.site import ROOT, Site

# Those that a new rule could break by being missing from some list.
NEIGHBOURS = ["tests/variants/test_variants.py", "tests/variants/workshop/test_rule_words.py"]


def test_a_house_rule_and_a_page_are_added_as_the_manual_says(tmp_path):
    for name in ("eia_campaign", "variants", "fixtures", "templates", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "manage.py"):
        shutil.copy(ROOT / name, tmp_path)
    manual = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    blocks = dict(re.findall(r"```\w+\n\{?# (\S+)(?: #\})?\n(.*?)```", manual, re.DOTALL))
    assert [path for path in blocks if (tmp_path / path).exists()] == ["fixtures/nebo/rules.yaml"]
    for path, text in blocks.items():
        with (tmp_path / path).open("a", encoding="utf-8") as file:
            file.write(text)

    rule_test, page_test = (path for path in blocks if path.startswith("tests/"))
    command = [sys.executable, "-m", "pytest", "-q", rule_test, page_test, *NEIGHBOURS]
    result = subprocess.run(command, cwd=tmp_path, env=Site(tmp_path, fresh=True).env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout[-3000:]
