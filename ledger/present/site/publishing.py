"""The site as static files. One whose facts have not changed is not even made again."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from zlib import crc32

from ledger.files.site_folder import SiteFile, SiteFolder
from ledger.model import Message
from ledger.present.site.addresses import PAGES, Address
from ledger.present.site.contents import Contents
from ledger.present.site.rendering import Renderer
from ledger.services.site import Site
from ledger.store.book import Book
from ledger.store.fingerprints import fingerprints


def publish(book: Book, folder: Path, title: str | None) -> Path:
    """Returns the front page."""
    book.matches.index_by_team()
    site, target = Site(book), SiteFolder(folder)
    contents = Contents(site, Renderer(site.masthead(title)), in_bulk=True)
    marks = _Marks(contents)
    files = {
        each.path: SiteFile(partial(contents.text, each, _root_of(each)), marks.of(each))
        for each in contents.addresses()
    }
    target.write(
        files | dict(_forwards(contents, marks, target, files)),
        partial(book.progress, Message("busy_publishing")),
    )
    return folder / "index.html"


def _forwards(
    contents: Contents, marks: "_Marks", target: SiteFolder, files: dict[str, SiteFile]
) -> Iterator[tuple[str, SiteFile]]:
    """For addresses that were published or had a name before: a page that leads on, or a copy."""
    for path in dict.fromkeys([*(each.path for each in contents.former_addresses()), *target.ours]):
        if path in files or not (now := contents.found(Address.parsed(path))):
            continue
        if now.kind in PAGES:
            page = contents.renderer.render("../", "moved.html", path=now.path, name=now.name)
            yield path, SiteFile(page.encode, None)
        elif now.kind != "matches":
            yield path, SiteFile(partial(contents.text, now, "../"), marks.of(now))


def _root_of(address: Address) -> str:
    return "" if address.kind == "file" else "../"


class _Marks:
    """For each file, a number that changes with anything that it shows; or None, for those that
    go by the day or by forecasts."""

    def __init__(self, contents: Contents) -> None:
        self._contents, self._site = contents, contents.site
        self._seasons, self._teams, rest = fingerprints(contents.site.book)
        package = Path(__file__).parents[2]
        sources = (each for end in ("py", "html", "toml") for each in package.rglob(f"*.{end}"))
        program = sum(crc32(each.read_bytes()) for each in sources)
        self._common = crc32(
            repr((program, rest, contents.renderer.masthead, self._site.book.publisher)).encode()
        )

    def of(self, address: Address) -> int | None:
        site, (kind, number, name) = self._site, address
        shown: object
        if kind.endswith("calendar"):
            shown = [(m.id, m.version) for m in self._contents.events_in(address)]
        elif kind == "matches":
            shown = self._teams[number]
        elif kind == "teams" and number not in site.fixtures_of:
            row = site.standing_of.get(name)
            shown = self._teams[number], row and (row.rank, row.rating), site.places.get(name)
        elif kind == "seasons" and number not in site.open_seasons:
            shown = self._seasons[number], site.neighbours(number), site.spans[number]
        else:
            return None
        return crc32(repr(shown).encode(), self._common)
