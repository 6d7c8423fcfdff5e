"""What an import tells the user: its counts, its conflicts, and the names worth a second look."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import Any

from ledger.api.base import Write
from ledger.api.corrections import differences
from ledger.api.lookup import describe
from ledger.errors import Conflict
from ledger.files.results import Batch
from ledger.league.plan import Plan
from ledger.values.names import lookalikes
from ledger.values.words import count, indented, listed, shell_word

_COMPARED = 400  # new teams, at most
_EXAMINED, _SUGGESTED = 12, 5  # pairs of teams
_OTHER_COUNTS = {
    "filled": "fixtures filled",
    "moved": "fixtures moved",
    "updated": "matches updated",
    "shootouts": "shoot-outs attached",
    "kept": "conflicts settled for the ledger",
}


class Findings:
    def __init__(self, write: Write) -> None:
        self.write, self.book, self.counts = write, write.book, write.receipt.counts
        self._conflicts: list[str] = []
        self._updates: list[str] = []
        self._new_teams: list[int] = []
        self._seasons: dict[int, None] = {}

    def record(
        self, batch: Batch, plan: Plan, added: Mapping[str, Any], new_teams: Collection[int]
    ) -> None:
        self._record_conflicts(batch, plan)
        self.counts.update(plan.counts)
        self.counts.update(
            added=len(added["date"]), fixtures=added["home_score"].count(None), teams=len(new_teams)
        )
        self._new_teams += sorted(new_teams)
        self._seasons |= dict.fromkeys(added["season_id"])
        for old, new in islice((pair for pair in plan.updates if pair[0].played), 20):
            self._updates.append(
                f"Match {old.id}, {describe(self.book, old)}: {differences(self.book, old, new)}."
            )

    def record_shootouts(self, batch: Batch, plan: Plan, strays: Sequence[str]) -> None:
        self._record_conflicts(batch, plan)
        self.counts.update(shootouts=plan.counts.pop("updated", 0), skipped=len(strays))
        self.counts.update(plan.counts)
        if strays:
            self.write.note(
                f"No match was found for {count(len(strays), 'shoot-out')}:{indented(strays, 10)}"
            )

    def refuse_other_spellings(self, stored_as: Mapping[int, int]) -> None:
        if stored_as:
            names = self.book.teams.names
            commands = [
                f"ledger team alias {shell_word(names[old])} {shell_word(names[new])}"
                for new, old in stored_as.items()
            ]
            raise Conflict(
                f"Nothing was imported: {count(len(commands), 'new name')} came with results that "
                "the ledger "
                f"holds under another name, and would count twice. Run:{indented(commands, 200)}\n"
                "then import again. If they are different teams, add --on-conflict add."
            )

    def finish(self, batches: Sequence[Batch], labels: Sequence[str], dry_run: bool) -> None:
        """Raise the conflicts together, or else write the receipt."""
        counts, say, note = self.counts, self.write.say, self.write.note
        for batch in batches if dry_run else ():
            mapping = (
                f"{field} ← {batch.sheet.headers[p]}" for field, p in batch.sheet.positions.items()
            )
            say(f"Columns of {batch.sheet.label}: {', '.join(mapping)}")
        if self._conflicts:
            raise Conflict(
                f"Nothing was imported: {count(len(self._conflicts), 'row')} in conflict with the "
                "ledger."
                f"{indented(self._conflicts)}\nSettle it with --on-conflict keep (the ledger's "
                "version), "
                "update (the file's) or add (both)."
            )
        left_out = sum((batch.left_out for batch in batches), Counter[str]())
        problems = [problem for batch in batches for problem in batch.problems]
        counts.update(added=0, unchanged=0, skipped=left_out.total() + len(problems))
        added = f"{counts['added']:,} added"
        added += f" ({count(counts['fixtures'], 'fixture')})" if counts["fixtures"] else ""
        say(
            f"{'Dry run of' if dry_run else 'Imported'} {listed(labels, 3)}: {added}, "
            f"{counts['unchanged']:,} unchanged, {counts['skipped']:,} skipped."
        )
        if others := [
            f"{what}: {counts[key]:,}" for key, what in _OTHER_COUNTS.items() if counts[key]
        ]:
            say("; ".join(others).capitalize() + ".")
        self.write.receipt.lines += self._updates
        if reasons := [f"{number:,} {reason}" for reason, number in left_out.items()]:
            say(f"Left out: {', '.join(reasons)}.")
        if seasons := list(map(self.book.competitions.title, self._seasons)):
            say(f"Into {count(len(seasons), 'season')}: {listed(seasons, 3)}.")
        if teams := list(map(self.book.teams.names.get, self._new_teams)):
            say(f"{count(len(teams), 'new team')}: {listed(teams, 4)}.")
        if dry_run:
            say("Nothing was stored.")
        if problems:
            note(f"Skipped {count(len(problems), 'bad row')}:{indented(problems, 50)}")
        if merges := self._merges():
            note(f"Some new teams look like others. If they are the same, run:{indented(merges)}")

    def _record_conflicts(self, batch: Batch, plan: Plan) -> None:
        for row, stored, cause in sorted(plan.disputes, key=lambda dispute: dispute.row.id):
            text = f"{batch.sheet.place(batch.columns['line'][row.id])}: {cause}"
            if len(self._conflicts) < 20:
                text += f"\n    file:   {describe(self.book, row)}"
                text += "".join(
                    f"\n    ledger: {describe(self.book, fact)} (match {fact.id})"
                    for fact in stored
                )
            self._conflicts.append(text)

    def _merges(self) -> list[str]:
        teams = self.book.teams
        if not self._new_teams:
            return []
        pairs = lookalikes(
            [teams.names[team] for team in self._new_teams[-_COMPARED:]], teams.names.values()
        )
        ids = dict.fromkeys(
            (max(pair), min(pair)) for pair in (list(map(teams.require, pair)) for pair in pairs)
        )
        examined = list(islice(ids, _EXAMINED))
        days = self.book.matches.days_of({team for pair in examined for team in pair})
        # Teams that have both played on one day are surely two.
        plausible = [(new, old) for new, old in examined if days[new].isdisjoint(days[old])]
        return [
            f"ledger team merge {shell_word(teams.names[new])} {shell_word(teams.names[old])}"
            for new, old in plausible[:_SUGGESTED]
        ]
