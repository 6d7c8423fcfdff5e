import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from ledger import Conflict, InvalidInput, Ledger
from ledger.present.site.rendering import Renderer
from ledger.services import pages
from ledger.store.access import Access
from ledger.store.database import Database

AWKWARD = [
    "<script>alert(1)</script>",
    "[/bold]",
    r"$\frac$",
    "../x",
    "الأهلي",
    "浦和レッズ",
    "CON",
    "W" * 60,
]


@pytest.fixture
def awkward(demo):
    for name in AWKWARD:
        demo.add_match(
            name, "Brookside", "2-1", date="2020-01-04", competition="</title><i>", create=True
        )
        demo.add_match("Elm Park", name, "0-1", date="2020-01-11", competition="</title><i>")
    return demo


def test_names_stay_text_and_give_safe_distinct_files(awkward, cli):
    awkward.publish("site")
    files = list(Path("site/teams").iterdir())
    assert len(files) == 8 + len(AWKWARD)
    assert all(re.fullmatch(r"[a-z0-9-]+\.html", page.name) for page in files)
    text = "".join(page.read_text("utf-8") for page in Path("site").rglob("*.html"))
    assert ("<script>alert" in text, "</title><i>" in text, "&lt;script&gt;alert" in text) == (
        False,
        False,
        True,
    )
    assert not re.search(r"(https?:)?//\w", text)
    printed = cli("standings --active-within 100y").out
    assert [name for name in AWKWARD if name not in printed] == []


def test_names_stay_text_in_a_chart(awkward):
    svg = ElementTree.parse(awkward.plot(*AWKWARD, out="chart.svg"))
    labels = [
        element.text.rpartition("  ")[0] for element in svg.iter("{http://www.w3.org/2000/svg}text")
    ]
    assert set(AWKWARD) <= set(labels)


@pytest.mark.parametrize(("suffix", "opening"), [("png", b"\x89PNG"), ("pdf", b"%PDF")])
def test_charts_of_rank_in_other_formats(demo, suffix, opening):
    assert demo.plot(top=3, rank=True, out=f"chart.{suffix}").read_bytes().startswith(opening)


def test_a_chart_needs_teams_and_a_format(demo):
    for options in ({"out": "chart.png"}, {"top": 2, "out": "chart.gif"}):
        with pytest.raises(InvalidInput):
            demo.plot(**options)


def test_publishing_again_replaces_only_its_own_files(demo):
    demo.publish("site")
    mine = [Path("site/CNAME"), Path("site/teams/photos.html"), Path("outside.html")]
    for path in mine:
        path.write_text("mine")
    with open("site/.league-ledger", "a") as manifest:
        manifest.write("../outside.html\n")
    demo.rename_team("Brookside", "Riverside")
    demo.publish("site")
    assert [path.read_text() for path in mine] == ["mine"] * 3
    assert [path.name[:9] for path in Path("site/teams").glob("*side*")] == ["riverside"]


def test_a_file_that_is_not_ours_is_not_overwritten(demo):
    Path("index.html").write_text("mine")
    with pytest.raises(Conflict, match=r"index\.html"):
        demo.publish(".")
    assert sorted(os.listdir()) == ["index.html", "ledger.db"]


def test_an_empty_ledger_makes_a_site(ledger):
    ledger.init(name="Sunday League")
    assert "Sunday League" in ledger.publish("site").read_text("utf-8")


@pytest.fixture
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("there is no chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-background-networking"]
        )


def test_the_site_works_in_a_browser_on_a_phone(awkward, browser):
    front = awkward.publish("site").resolve().as_uri()
    page, faults = browser.new_page(viewport={"width": 375, "height": 700}), []
    page.on("console", lambda message: faults.append(message.text))
    for event in ("pageerror", "dialog", "requestfailed"):
        page.on(event, lambda fault: faults.append(fault))

    seen, waiting = set(), [front]
    while waiting:
        if (address := waiting.pop()) not in seen:
            seen.add(address)
            page.goto(address)
            assert page.evaluate("document.documentElement.scrollWidth") <= 375, address
            waiting += page.eval_on_selector_all("a", "links => links.map(link => link.href)")
    assert len(seen) == len(list(Path("site").rglob("*.html")))

    page.goto(front)
    names = page.locator(".searchable tr:visible a")
    best_first = names.all_inner_texts()
    assert best_first == [row.team for row in awkward.standings()]
    page.click(".searchable th:has-text('Rating')")
    assert names.all_inner_texts()[0] == best_first[-1]
    page.fill("input[type=search]", "ROVERS")
    assert names.all_inner_texts() == ["Castle Rovers"]
    page.keyboard.press("Enter")
    page.wait_for_url("**/teams/castle-rovers-*")
    assert page.locator(".changes tbody tr").count() == len(awkward.history("Castle Rovers"))
    assert faults == []

    plain = browser.new_page(java_script_enabled=False)
    plain.goto(front)
    assert plain.locator(".searchable a").all_inner_texts() == best_first


def test_a_chart_names_the_font_it_lacks_and_finds_one_that_is_there(ledger, monkeypatch):
    from matplotlib import get_data_path

    notices, fonts = [], []
    monkeypatch.setattr("ledger.present.chart.findSystemFonts", lambda: fonts)
    ledger.add_match("মোহনবাগান", "Club \N{SCRIPT SMALL G}", "1-0")
    watched = Ledger(ledger.path, notify=notices.append)
    watched.plot("মোহনবাগান", out="chart.png")
    assert "Install Noto Sans Bengali," in notices.pop()
    watched.plot("Club \N{SCRIPT SMALL G}", out="chart.png")
    assert "No installed font" in notices.pop()
    fonts.append(f"{get_data_path()}/fonts/ttf/STIXGeneralItalic.ttf")
    watched.plot("Club \N{SCRIPT SMALL G}", out="chart.png")
    assert notices == []


def test_one_page_can_be_made_alone_with_any_addresses(demo):
    def team_page(book):
        site = pages.Site(book)
        renderer = Renderer(pages.masthead(site), lambda address: f"/{address.kind}/{address.id}")
        return renderer.render(pages.team_page(site, book.teams.require("Brookside")))

    links = set(
        re.findall(r'href="(/.*?)"', Access(Database(demo.path), print, print).read(team_page))
    )
    assert links == {"/file/0", *(f"/teams/{number}" for number in range(1, 9))}


def test_a_shoot_out_winners_name_and_a_type_stay_text(ledger):
    ledger.init(), ledger.add_type("<u>", 5)
    ledger.add_match("<u>", "B", "1-1", shootout_winner="<u>", type="<u>")
    text = "".join(
        page.read_text("utf-8") for page in ledger.publish("site").parent.rglob("*.html")
    )
    assert ("<u>" in text, "&lt;u&gt; won on pens" in text) == (False, True)
