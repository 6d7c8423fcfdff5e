"""Checking a structure that a user has written."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from ledger.competition.draws import MOST_TEAMS, written_tie
from ledger.competition.structure import Carry, Stage, Structure, places_in, structure_of
from ledger.competition.table_rules import parse_tiebreak
from ledger.model import InvalidInput, LedgerError, Message
from ledger.values.names import clean_name, name_key
from ledger.values.slots import stored_slot

MOST_STAGES, MOST_MEETINGS = 10, 20

_Name = Annotated[str, AfterValidator(lambda text: clean_name(text, "stage"))]
_Number = Annotated[int, Field(ge=1, le=MOST_TEAMS)]
_Legs = Literal[1, 2]
_Places = Annotated[str, Field(pattern=r"^[1-9]\d{0,2}(-[1-9]\d{0,2})?$")]
_Points = Annotated[float, Field(ge=0, le=100, multiple_of=0.5)]
_Tiebreak = Annotated[list[str], AfterValidator(lambda names: list(parse_tiebreak(names)))]
_UNSAID: Any = None  # never dumped, so the defaults are those of Stage and Structure


class _Stage(BaseModel, extra="forbid", strict=True):
    name: _Name
    teams: _Number | None = _UNSAID


class _RoundRobin(_Stage):
    kind: Literal["round-robin"] = _UNSAID
    meetings: Annotated[int, Field(ge=1, le=MOST_MEETINGS)] = _UNSAID
    matches_each: _Number | None = _UNSAID
    groups: _Number | None = _UNSAID
    group_size: Annotated[_Number, Field(ge=2)] | None = _UNSAID
    split: dict[_Name, _Places] | None = _UNSAID
    carry: Carry = _UNSAID
    win_points: _Points | None = _UNSAID
    draw_points: _Points | None = _UNSAID
    tiebreak: _Tiebreak | None = _UNSAID
    across_groups: _Tiebreak | None = _UNSAID


class _Knockout(_Stage):
    kind: Literal["knockout"]
    places: _Places | None = _UNSAID
    drawn: bool = _UNSAID
    legs: _Legs = _UNSAID
    final_legs: _Legs = _UNSAID
    replays: bool = _UNSAID
    away_goals: bool = _UNSAID
    third_place: bool = _UNSAID
    promotes: bool = _UNSAID
    rounds: dict[_Name, Annotated[list[str], Field(max_length=MOST_TEAMS)]] | None = _UNSAID
    allocation: Annotated[str, Field(pattern=r"^[A-Z\s]*$")] | None = _UNSAID


class _File(BaseModel, extra="forbid", strict=True):
    name: _Name
    description: str = ""
    league: bool = _UNSAID
    stages: Annotated[list[dict[str, Any]], Field(min_length=1, max_length=MOST_STAGES)]


def checked_structure(document: Mapping[str, Any], file: object) -> Structure:
    def refusal(stage: int | None, cause: object) -> InvalidInput:
        return InvalidInput("bad_structure", field="structure", file=file, stage=stage, cause=cause)

    def valid(model: type[BaseModel], part: Mapping[str, Any], stage: int | None) -> Any:
        try:
            return model.model_validate(part).model_dump(exclude_unset=True)
        except ValidationError as error:
            fault: Mapping[str, Any] = error.errors()[0]
        ours, key = fault.get("ctx", {}).get("error"), fault["loc"][0]
        if fault["type"] == "extra_forbidden":
            ours = InvalidInput("no_such_key", name=key, candidates=model.model_fields)
        cause = ours if isinstance(ours, LedgerError) else None
        raise refusal(stage, cause or Message("bad_value", name=key, cause=fault["msg"]))

    whole = valid(_File, document, None)
    whole["stages"] = [
        valid(_Knockout if stage.get("kind") == "knockout" else _RoundRobin, stage, number)
        for number, stage in enumerate(whole["stages"], 1)
    ]
    structure = structure_of(whole)
    for number, stage in enumerate(structure.stages):
        for fault in _faults(stage, structure.stages[:number]):
            raise refusal(number + 1, fault)
    return structure


def _faults(stage: Stage, earlier: tuple[Stage, ...]) -> Iterator[Message]:
    """What keeps a stage from following those before it."""
    if any(name_key(each.name) == name_key(stage.name) for each in earlier):
        yield Message("stage_named_twice", name=stage.name)
    if earlier and earlier[-1].kind == "knockout":
        yield Message("stage_after_knockout")
    if stage.kind == "knockout":
        if bool(stage.places or stage.drawn) + bool(stage.rounds) not in (1, bool(earlier)):
            yield Message("knockout_needs_sides")
        if stage.places and len(places_in(stage.places)) < 1:
            yield Message("places_clash")
        yield from _faults_in_rounds(stage)
    elif bool(earlier) != bool(stage.split) or (stage.carry != "none" and not earlier):
        yield Message("split_misplaced")
    elif earlier and (stage.has_groups or earlier[-1].has_groups):
        yield Message("split_of_groups")
    elif stage.split:
        ranges = list(map(places_in, stage.split.values()))
        places = [place for each in ranges for place in each]
        if places != sorted(set(places)) or min(map(len, ranges)) < 2:
            yield Message("places_clash")


def _faults_in_rounds(stage: Stage) -> Iterator[Message]:
    numbers, used = list[int](), set[str]()
    for name, texts in (stage.rounds or {}).items():
        for text in texts:
            if not (tie := written_tie(text, name)) or (numbers and tie.number <= numbers[-1]):
                yield Message("not_a_tie", value=text)
                continue
            for side in tie.slots:
                slot = stored_slot(side)
                if (
                    not slot
                    or side in used
                    or (slot.kind != "place" and slot.number not in numbers)
                ):
                    yield Message("bad_slot", slot=side, value=text)
                used.add(side)
            numbers.append(tie.number)
