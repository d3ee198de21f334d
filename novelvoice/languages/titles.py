"""English titles that stand before a name, and what each gives away."""

from novelvoice.book import Gender

_MALE = (
    "mr mister sir lord master monsieur m signor signore señor senor herr don king prince "
    "duke count earl baron marquis uncle father brother squire viscount emperor comte "
    "grandpa grandfather friar parson mas'r massa mistah"
)
_FEMALE = (
    "mrs miss ms madam madame mme mademoiselle mlle lady dame signora signorina señora senora "
    "frau fräulein fraulein doña queen princess duchess countess baroness aunt auntie aunty mother "
    "sister mistress widow marchioness marquise empress grandma grandmother granny missus goody "
    "viscountess comtesse contessa"
)
_EITHER = (
    "dr doctor professor prof captain capt cap'n colonel col major general lieutenant lt sergeant "
    "sgt admiral inspector detective constable officer judge reverend rev cousin nurse corporal "
    "commander agent sheriff deputy senator governor president mayor bishop deacon pastor comrade "
    "coach superintendent"
)

TITLES: dict[str, Gender] = {
    **dict.fromkeys(_MALE.split(), "male"),
    **dict.fromkeys(_FEMALE.split(), "female"),
    **dict.fromkeys(_EITHER.split(), "unknown"),
}
"""Keys are in lower case, without a full stop."""

ABBREVIATED = frozenset("mr mrs ms m mme mlle dr prof capt col lt sgt rev st".split())
"""Titles whose full stop ends no sentence."""

_SPELLINGS = {
    "mr": "mister mistah monsieur m signor signore señor senor herr",
    "mrs": "madam madame mme signora señora senora frau missus",
    "miss": "mademoiselle mlle signorina fräulein fraulein",
    "master": "mas'r massa",
    "doctor": "dr",
    "professor": "prof",
    "captain": "capt cap'n",
    "colonel": "col",
    "lieutenant": "lt",
    "sergeant": "sgt",
    "reverend": "rev",
    "aunt": "auntie aunty",
    "mother": "mom mum mommy mummy mama mamma ma",
    "father": "dad daddy papa pa",
    "grandmother": "grandma granny gran grandmamma nana",
    "grandfather": "grandpa granddad grandad grandpapa",
}
SAME_TITLE = {other: title for title, others in _SPELLINGS.items() for other in others.split()}
"""Abbreviations, foreign forms and pet forms, each with the one spelling that stands for it."""

EXCLUSIVE_TITLES = (
    frozenset({"mrs", "miss"}),
    frozenset({"lady", "miss"}),
    frozenset({"lady", "mrs"}),
    frozenset({"mr", "sir", "lord"}),
    frozenset({"king", "prince"}),
    frozenset({"queen", "princess"}),
)
"""With one surname, two titles of a set are two relatives."""

BEFORE_GIVEN_NAME = frozenset({"sir", "dame", "don", "doña"})
RANKS = frozenset("captain colonel major general admiral reverend bishop judge squire".split())
"""Next to "Mrs. Vane" or "Miss Vane", one of these before "Vane" is a man of the family."""
STYLES = frozenset(
    "count countess earl duke duchess baron baroness marquis prince princess squire admiral "
    "colonel captain lieutenant sergeant inspector doctor professor bishop judge".split()
)
"""A narrator may call Count Vane "the count". "General" and "major" are too often adjectives."""
COURTESIES = frozenset("sir mr mrs miss ms lord lady master mistress".split())
"""Alone, these are said to anyone."""
MARRIED = frozenset({"mrs", "lady"})
"""A wife may bear these with her husband's given name."""
