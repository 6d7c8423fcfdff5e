"""`serve`: the site, with forms for the organiser and for volunteers."""

from ledger.web.app import create_app
from ledger.web.server import Server

__all__ = ["Server", "create_app"]
