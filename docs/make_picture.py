"""Redraw the README's picture: python docs/make_picture.py. It needs Chromium."""

import shutil
import tempfile
from base64 import b64encode
from pathlib import Path
from threading import Thread

from playwright.sync_api import sync_playwright

from ledger import Ledger
from ledger.web import Server

FRAME = "width: 375px; margin: 10px; border: 8px solid #17202b; border-radius: 28px"

with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    ledger = Ledger.demo(Path(folder) / "demo.db")
    server = Server(ledger, port=0)
    Thread(target=server.run, daemon=True).start()
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    phone, shots = browser.new_page(viewport={"width": 375, "height": 600}), []
    secret = ledger.add_link("Pat", "Valley League").secret
    for path in ("/", "/teams/1.html", f"/join?key={secret}"):
        phone.goto(server.url + path)
        shots.append(b64encode(phone.screenshot()).decode())
    sheet = browser.new_page(viewport={"width": 1249, "height": 656})
    sheet.set_content("".join(f'<img style="{FRAME}" src="data:;base64,{each}">' for each in shots))
    sheet.screenshot(path=Path(__file__).with_name("demo.png"), omit_background=True)
