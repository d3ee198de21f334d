import itertools
import json
import random
from dataclasses import replace

import pytest
import torch

from novelvoice import Book, Chapter, Character, NovelvoiceError
from novelvoice.dialogue.discovery import with_likely_genders
from novelvoice.speakers.adapter import SETTINGS, WEIGHTS, open_adapter
from novelvoice.speakers.events import CUES, VALUES, EventReader
from novelvoice.speakers.examples import UNLABELLED, every_example
from novelvoice.speakers.method import Job
from novelvoice.speakers.passages import read_passages
from novelvoice.speakers.spc import Spc
from novelvoice.speakers.tracker import Tracker
from novelvoice.speakers.turn_taking import marginals

HIDDEN = 4


@pytest.fixture(scope="module")
def shipped():
    return Spc(open_adapter(None, "zh"), "cpu")


@pytest.fixture
def maker(shipped):
    return shipped.scorer.maker


def first_window(book, maker, answers=None):
    (passage,) = read_passages(book, maker.encode, maker.prompting)
    span = maker.fill(passage, 0)
    return maker.window(passage, span, book.characters, answers or {}, random.Random(0))


def events_of(window, maker):
    """Each token's state is its position."""
    states = torch.arange(len(window.tokens)).float()[:, None].expand(-1, HIDDEN)
    reader = EventReader(maker.prompting, maker.encode)
    return reader.read(window, states)


@pytest.mark.parametrize("turns", [1, 2, 3, 5])
def test_the_chain_gives_what_trying_every_sharing_gives(turns):
    torch.manual_seed(turns)
    alone, links = torch.randn(turns, 3), 2 * torch.randn(turns, 3)
    expected = torch.zeros(turns, 3)
    for speakers in itertools.product(range(3), repeat=turns):
        score = 0
        for at, speaker in enumerate(speakers):
            last, before = (at >= back and speakers[at - back] == speaker for back in (1, 2))
            score += alone[at, speaker] + links[at][[last, before, last and before]].sum()
        expected[range(turns), speakers] += score.exp()
    expected /= expected.sum(1, keepdim=True)
    torch.testing.assert_close(marginals(alone, links).softmax(1), expected)


def test_events_are_names_pronouns_stops_and_quotes(chinese, maker):
    book = chinese(["王兰走来，她问：", "“李山，他呢？”", "“走了。”"])
    window = first_window(book, maker, {"2": 1})
    events = events_of(window, maker)
    wang, li, _ = window.symbols
    comma, she, colon, mask = *maker.encode("，她："), window.tokens[window.masks[0]]
    found = [window.tokens[int(position)] for position in events.states[:, 0]]
    assert found == [wang, li, wang, comma, she, colon, li, mask, li]
    assert events.names.sum(1).tolist() == [2, 3, 0]
    assert (events.asked.sum(), events.turns.sum()) == (1, 2)


def test_any_text_gives_cues_in_range_and_a_score_for_each_mask(chinese, maker):
    chance, tracker = random.Random(1), Tracker(HIDDEN).eval()
    pieces = [*"他她，。：；§…的对见只说道人某小", "王兰", "李山", "[MASK]"]
    for _ in range(60):
        texts = ["".join(chance.choices(pieces, k=chance.randint(1, 40))) for _ in range(6)]
        rows = [f"“{text}”" if chance.random() < 0.5 else text for text in texts]
        window = first_window(chinese(["“好。”", *rows]), maker)
        events = events_of(window, maker)
        assert events.cues.shape[1] == CUES
        assert 0 <= events.cues.min() <= events.cues.max() < VALUES
        scores = tracker(events)[-1]
        assert scores.shape == (len(window.masks), len(window.candidates))
        assert scores.isfinite().all()


def test_the_order_of_the_candidates_changes_no_score(chinese, maker):
    window = first_window(chinese(["王兰问李山：", "“赵海呢？”", "“走了。”"]), maker)
    events, tracker, order = events_of(window, maker), Tracker(HIDDEN).eval(), [2, 0, 3, 1]
    turned = replace(events, names=events.names[order], genders=events.genders[order])
    torch.testing.assert_close(tracker(turned)[-1], tracker(events)[-1][:, order])


@pytest.mark.parametrize(("paragraphs", "marks"), [([0, 0, 1], 2), ([0, 1, 2], 0), ([0, 0, 0], 0)])
def test_paragraphs_are_shown_only_where_they_tell_something(chinese, maker, paragraphs, marks):
    book = chinese(["王兰问：", "“去哪儿？”", "“镇上。”"])
    pairs = zip(book.chapters[0].lines, paragraphs, strict=True)
    lines = tuple(replace(line, paragraph=number) for line, number in pairs)
    book = Book("", "", "zh", (Chapter(1, "", lines),), book.characters)
    assert first_window(book, maker).tokens.count(maker.encode("§")[0]) == marks


def test_a_paragraphs_start_is_an_event_and_hides_no_subject(chinese, maker):
    book = chinese(["王兰问：", "“去哪儿？”", "“镇上。”"])
    first, second, third = book.chapters[0].lines
    lines = (first, replace(second, paragraph=0), third)
    marked = replace(book, chapters=(Chapter(1, "", lines),))
    plain, shown = (events_of(first_window(b, maker), maker) for b in (book, marked))
    assert len(shown.cues) == len(plain.cues) + 2
    assert shown.cues[shown.names[0] > 0].equal(plain.cues[plain.names[0] > 0])


def test_a_speaker_whom_no_window_could_show_is_not_taught(chinese, maker):
    rows = [
        "赵海走了。王兰、李山来了。",
        *["雨停了。" * 40, "“好。”"] * 4,
        "赵海“走。”",
        "李山“好。”",
    ]
    (example,) = every_example([chinese(rows)], maker, seed=1)
    assert example.targets[-2] == UNLABELLED
    assert example.window.candidates[example.targets[-1]] == 1


def test_pronouns_are_followed_when_the_list_gives_no_genders(chinese, shipped):
    habits = ["王兰起得早。她去挑水。", "李山起得晚。他去砍柴。"] * 3
    rows = [*habits, "李山和王兰在村口碰上了。", "“去哪儿？”", "她问。", "“镇上。”", "他说。"]
    book = chinese(rows, (Character("王兰"), Character("李山"), Character("赵海")))
    assert [c.gender for c in with_likely_genders(book).characters] == ["female", "male", "unknown"]
    assert [guess.speaker for guess in shipped.attribute(Job(book)).values()] == ["王兰", "李山"]


def test_a_speaker_outside_the_cast_is_not_taken_for_the_nearest_name(chinese, shipped):
    rows = ["李山和王兰在车站等车。", "“车怎么还不来？”", "李山问。", "“路断了，今天没有车。”"]
    rows += ["周国强说。", "“那怎么办？”", "王兰问。"]
    guesses = shipped.attribute(Job(chinese(rows))).values()
    assert [guess.speaker for guess in guesses] == ["李山", "narrator", "王兰"]


def test_one_answer_turns_a_whole_chinese_exchange(chinese, shipped):
    words = ["你去哪儿？", "去镇上。", "去做什么？", "买点盐。", "几时回来？", "天黑以前。"]

    def speakers(first):
        rows = ["李山和赵海在村口碰上了。", f"{first}“{words[0]}”", *(f"“{w}”" for w in words[1:])]
        return [guess.speaker for guess in shipped.attribute(Job(chinese(rows))).values()]

    assert speakers("李山") == ["赵海", "李山", "赵海", "李山", "赵海"]
    assert speakers("赵海") == ["李山", "赵海", "李山", "赵海", "李山"]


@pytest.mark.parametrize(
    ("trackers", "size"),
    [
        (None, None),
        ({"layers": [4], "count": 0}, None),
        ({"layers": []}, None),
        ({"layers": [40], "count": 3}, None),
        ({"layers": [4], "count": 1}, None),
        ({"layers": [4], "count": 3}, 1000),
    ],
)
def test_an_adapter_that_does_not_fit_is_refused(chinese, here, trackers, size):
    shipped = open_adapter(None, "zh")
    (here / SETTINGS).write_text(json.dumps(shipped.settings.model_dump() | {"trackers": trackers}))
    (here / WEIGHTS).write_bytes((shipped.folder / WEIGHTS).read_bytes()[:size])
    with pytest.raises(NovelvoiceError, match="train"):
        Spc(open_adapter(str(here), "zh"), "cpu").attribute(Job(chinese(["王兰问：", "“好。”"])))
