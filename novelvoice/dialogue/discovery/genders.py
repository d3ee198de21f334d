"""Tell gender from titles, given names, pronouns, and how others address a speaker."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from novelvoice.book import Gender, Language
from novelvoice.dialogue.discovery.names import Name
from novelvoice.dialogue.discovery.sightings import Sighting

_KNOWN: tuple[Gender, Gender] = ("female", "male")


def without_idle_pronouns(sightings: list[Sighting], language: Language) -> list[Sighting]:
    """Drop the hints of a book that writes 他 for women too, as older Chinese does."""
    hints = Counter(sighting.hint for sighting in sightings)
    if language == "zh" and hints["male"] > 30 + 100 * hints["female"]:
        return [replace(sighting, hint="unknown") for sighting in sightings]
    return sightings


def with_address_hints(sightings: list[Sighting], names: Mapping[str, Name]) -> list[Sighting]:
    """Add what "sir" and "madam" say of the next speaker."""
    addressed = {
        sighting.turn + 1: names[sighting.name].gender
        for sighting in sightings
        if sighting.role == "address" and sighting.turn is not None
    }
    return [
        replace(s, hint=addressed[s.turn])
        if s.role == "tag" and s.hint == "unknown" and s.turn in addressed
        else s
        for s in sightings
    ]


def infer_gender(uses: Counter[Name], hints: Counter[Gender], margin: float) -> Gender:
    """Return what titles prove, or else what the hints suggest by this margin."""
    proven: Counter[Gender] = Counter()
    for name, count in uses.items():
        proven[name.gender] += count
    if proven["unknown"] * 2 <= uses.total() and proven["female"] != proven["male"]:
        return max(_KNOWN, key=proven.__getitem__)
    votes = {
        gender: hints[gender] + 4 * proven[gender] + _from_names(uses, gender) for gender in _KNOWN
    }
    margin += uses.total() / 200
    loser, winner = sorted(_KNOWN, key=votes.__getitem__)
    return winner if votes[winner] >= votes[loser] * (1 + margin / 3) + margin else "unknown"


def _from_names(uses: Counter[Name], gender: Gender) -> float:
    fitting = (name for name in uses if name.likely_gender == gender)
    return max((6 if n.personal else 3 if n.given else 0.5 for n in fitting), default=0)
