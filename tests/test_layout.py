"""The source stays easy to find one's way in."""

import ast

from tests.site import ROOT

MOST_MODULES = 22
FOLDERS = {
    path.parent
    for package in ("eia_campaign", "variants")
    for path in (ROOT / package).rglob("*.py")
    if "bundled" not in path.parts
}


def test_no_folder_holds_much_more_than_twenty_modules():
    assert [each for each in FOLDERS if len(list(each.glob("[!_]*.py"))) > MOST_MODULES] == []


def test_each_folder_says_what_belongs_there():
    assert [each for each in FOLDERS if not ast.get_docstring(ast.parse((each / "__init__.py").read_bytes()))] == []
