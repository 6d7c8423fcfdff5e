"""Rules as a user names them: a preset, a TOML file, or a `Rules`."""

from ledger.files.source import PathLike, as_path, files_named, read_toml
from ledger.model import InvalidInput
from ledger.rating.presets import DEFAULT_PRESET, preset, presets
from ledger.rating.rules import Rules

RulesLike = Rules | PathLike


def load_rules(source: RulesLike = DEFAULT_PRESET, keeping: Rules | None = None) -> Rules:
    """A preset by name, or a TOML file of settings.

    `keeping` is a ledger's present rules: its own match types and its default type carry over.
    """
    base = Rules()
    if keeping:
        weights = {**keeping.weights, **base.weights}
        base = Rules(weights=weights, natures=keeping.natures, default_type=keeping.default_type)
    if isinstance(source, Rules):
        return base._replace(natures={**source.natures, **base.natures}).changed(source.settings())
    if isinstance(source, str) and source.lower() in presets():
        return preset(source.lower(), base)
    if not (path := as_path(files_named(source)[0])).is_file():
        raise InvalidInput("no_such_rules", field="rules", name=source, candidates=presets())
    settings = {"name": path.stem, **read_toml(source)}
    settings.pop("description", None)
    if (name := str(settings.pop("base", "elo"))) not in presets():
        raise InvalidInput("no_such_base", file=source, candidates=presets())
    return preset(name, base).changed(settings)
