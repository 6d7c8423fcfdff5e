"""Sending a form: who may, storing it once, and saying what was wrong."""

from collections.abc import Callable
from hashlib import sha256
from secrets import token_urlsafe

from flask import abort, redirect, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import HiddenField

from ledger.api import Ledger
from ledger.model import Conflict, LedgerError, Receipt, StorageError
from ledger.web.context import Person, person, served

_TIMED_OUT = "This page had been open too long, so nothing was saved. Please send it again."


class Form(FlaskForm):  # type: ignore[misc]
    """`problem` is what to tell the sender, above the form."""

    once = HiddenField()  # tells this showing of the form from any other
    seen = HiddenField()  # the latest change when it was shown
    is_guarded = False  # whether any later change refuses it
    problem, status = "", 200

    @property
    def fresh_token(self) -> str:
        return token_urlsafe(12)

    def is_sound(self) -> bool:
        """Whether it has been sent, from one of our pages and with every field in order."""
        if self.validate_on_submit():
            return True
        if self.is_submitted():
            self.status = 400
            self.problem = (
                _TIMED_OUT if self.csrf_token.errors else "Nothing was saved. Please see below."
            )
        return False

    def refuse(self, error: LedgerError) -> None:
        self.problem = error.worded("browser")
        self.status = (
            409 if isinstance(error, Conflict) else 503 if isinstance(error, StorageError) else 400
        )


def require_person() -> Person:
    if not (who := person()):
        abort(
            403, "Only the organiser and volunteers can do that. Open the link that you were sent."
        )
    return who


def require_organiser() -> None:
    if not require_person().is_organiser:
        abort(403, "Only the organiser can do that.")


def send(form: Form, write: Callable[[Ledger], Receipt]) -> ResponseReturnValue | None:
    """Store a sound form, and lead to its receipt. None if the form is to be shown instead."""
    if not form.is_sound():
        return None
    # Changed and sent again, a form is another.
    typed = sorted(pair for pair in request.form.items(multi=True) if pair[0] != "csrf_token")
    token = sha256(repr((request.path, who := require_person().name, typed)).encode()).hexdigest()[
        :32
    ]
    seen = (
        (int(form.seen.data) if str(form.seen.data).isdecimal() else 0) if form.is_guarded else None
    )
    try:
        with served().writing:
            served().receipts.put(token, write(served().ledger.acting(who, once=token, seen=seen)))
    except LedgerError as error:
        if error.code != "already_saved":
            form.refuse(error)
            return None
    return redirect(f"/desk/done/{token}", 303)
