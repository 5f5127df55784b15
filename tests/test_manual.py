import json
import pkgutil
import re
from pathlib import Path

import pytest

from jacky_console.declarations import known_settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", prose(page), flags=re.MULTILINE)
    return {re.sub(r"\]\(.*?\)|[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_every_python_name_exists():
    names = {name for page in PAGES for name in re.findall(r"`(jacky_\w+(?:\.\w+)+)`", prose(page))}
    assert names and all(map(pkgutil.resolve_name, names))


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in readme] == []


def test_the_settings_page_has_every_setting_with_its_default():
    sections = (ROOT / "docs" / "settings.md").read_text().split("### [")[1:]
    row = re.compile(r"^\| `(\w+)`[^|]*\| `?([^|`]*)`? \|", flags=re.MULTILINE)
    documented = {section.partition("]")[0]: dict(row.findall(section)) for section in sections}
    assert documented == {
        node: {setting.name: json.dumps(setting.default).strip('"') for setting in known}
        for node, known in known_settings().items()
        if known
    }
