"""The words that SPC puts into a book's text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import cast

from novelvoice.book import Gender, Language


@dataclass(frozen=True)
class CueWords:
    """The one-token words that a tracker is told about."""

    events: str
    """A tracker takes a step at each of these, in narration or between paragraphs."""
    stops: str
    commas: str
    colons: str
    pronouns: str
    prepositions: str
    speech: str
    openers: str
    """These may stand before the subject of a clause."""
    people: str
    """Early in a clause, these are part of an unnamed subject: 那人, 小厮, 众丫头."""
    governors: str
    """A person who follows one of these is an object."""
    perceptions: str
    presenters: str
    """Before a verb of perception, these bring a new subject on stage: 只见, 忽听."""
    before: str
    """Each of these has a meaning of its own just before a mention; likewise the next two."""
    after: str
    clause_starts: str


@dataclass(frozen=True)
class Prompting:
    """How one language is shown to the encoder."""

    prompt: tuple[str, str]
    """What stands before and after the mask."""
    marks: tuple[str, str]
    """Every style of quotation mark is shown as this pair."""
    gap: str
    """Stands for text that was cut."""
    paragraph: str
    """Stands at the start of a paragraph."""
    narration_kept: tuple[int, int]
    """How many tokens are kept at the start and the end of a long narration."""
    quote_kept: tuple[int, int]
    header: str
    legend: str
    """Follows a symbol in the header, and says who it stands for."""
    symbols: dict[Gender, list[str]]
    nobody: str
    """The answer for a speaker who is not a candidate."""
    first_person: re.Pattern[str]
    """In narration these words name the narrator. A `possessive` group keeps its ending."""
    possessive: str
    spell: Callable[[str], str]
    """Evens out typography and script, which must not change a result."""
    prefix: str = ""
    """Stands before each symbol, to make it read as a name."""
    lower_case: bool = False
    """BERT's Chinese vocabulary has no capital letters."""
    cues: CueWords | None = None
    """Given where the language's encoders need a tracker."""


_ENGLISH_TYPE = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "—": "--", "―": "--", "…": "...", "\n": " "}
)
# BERT's Chinese vocabulary has no curly quotes, ellipsis or long dash.
_CHINESE_TYPE = str.maketrans("“”‘’…—―︰:,!?;", "「」『』⋯──：：，！？；")


@cache
def _simplifier() -> Callable[[str], str]:
    import opencc

    return cast(Callable[[str], str], opencc.OpenCC("t2s").convert)


def _spell_chinese(text: str) -> str:
    return _simplifier()(text).translate(_CHINESE_TYPE)


def _names(names: str) -> list[str]:
    return [f" {name}" for name in names.split()]


_ENGLISH = Prompting(
    prompt=(" (said", ")"),
    marks=('"', '"'),
    gap=" ...",
    paragraph="\n",
    narration_kept=(40, 64),
    quote_kept=(32, 24),
    header="Characters:",
    legend=" ({name}),",
    symbols={
        "female": _names(
            "Mary Anna Sarah Alice Emma Jane Laura Helen Susan Julia Emily Lucy Rachel Kate Clara "
            "Nancy Linda Karen Maria Lisa Amy Ruth Ellen Sophie Diana Hannah Martha Rebecca Claire "
            "Barbara Margaret Elizabeth Catherine Caroline Jessica Jennifer Michelle Amanda Betty"
        ),
        "male": _names(
            "John Peter David Paul James Henry George Robert Thomas Michael Richard Edward Charles "
            "Daniel Andrew Simon Arthur Harry Philip Walter Stephen Joseph Brian Kevin Eric Adam "
            "Roger Ralph Albert Carl Luke Patrick Oliver Hugh Fred Anthony Matthew Jacob Samuel"
        ),
        "unknown": _names(
            "Jordan Morgan Taylor Casey Robin Alex Jamie Riley Quinn Kelly Lee Blake Cameron "
            "Parker Bailey Dana Leslie Terry Kim Sam Chris Harper Logan Murphy Carter Ellis"
        ),
    },
    nobody=" someone",
    first_person=re.compile(r"\b(?:I|me|(?P<possessive>[Mm]y))\b"),
    possessive="'s",
    spell=lambda text: text.translate(_ENGLISH_TYPE),
)

_CHINESE = Prompting(
    prompt=("（", "说）"),
    marks=("「", "」"),
    gap="⋯",
    paragraph="§",
    narration_kept=(48, 112),
    quote_kept=(18, 12),
    header="",
    legend="",
    symbols={
        "female": list("娟芳丽娜婷霞梅莉萍玲琴燕兰凤莲琳雯倩媛颖蓉薇菊慧敏珍娥妮莹蕾茜芬"),
        "male": list("强军伟刚勇涛杰磊斌鹏辉峰龙虎彪凯浩锋健超坤毅雄昊豪波俊刘赵陈郑吴"),
        "unknown": list("宁晨青雨乐安冬秋叶林夏江柳杨童舒凡佳"),
    },
    nobody="某",
    first_person=re.compile(r"我(?![们們])(?P<possessive>)"),
    possessive="",
    spell=_spell_chinese,
    prefix="小",
    lower_case=True,
    cues=CueWords(
        events="他她伊，；。！？：§⋯",
        stops="。！？",
        commas="，；",
        colons="：",
        pronouns="他她",
        prepositions="对向给和跟把被让问叫朝着见与同为替的了在到是",
        speech="说问道喊叫答想嚷骂曰",
        openers="那这只却又因原来才也但可而于是时候此里后然忽突不料谁知当下正偏还惟有猛接着",
        people="人众婆汉僧厮兵女童者丫妇妖",
        governors="对向给和跟把被让问叫朝见听看命令唤与同将着了",
        perceptions="见听得的闻看",
        presenters="只忽但却猛果突",
        before="向对和跟给朝把被让问叫命着了住见听得的那是与同在到将、",
        after="的道说笑问听见心一便又也忙和、，。：们等身手叫大在已向对",
        clause_starts="那众有一又因便忙说心他她只道问叫向对转回笑",
    ),
)

PROMPTING: dict[Language, Prompting] = {"en": _ENGLISH, "zh": _CHINESE}
