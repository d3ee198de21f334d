import random

import pytest

from novelvoice import Book, Chapter, Character, Line
from novelvoice.speakers.adapter import open_adapter
from novelvoice.speakers.passages import read_passages
from novelvoice.speakers.vocabulary import window_maker

CAST = (Character("Ysolde", (), "female"), Character("Mr. Quill", (), "male"))


@pytest.fixture(scope="module")
def maker():
    return window_maker(open_adapter(None, "en").settings)


def window(maker, *texts, cast=CAST, narrator=None, answers=None, language="en"):
    lines = tuple(
        Line(str(n), "quote" if text[0] in "“‘—「" else "narration", text, n)
        for n, text in enumerate(texts)
    )
    book = Book("", "", language, (Chapter(1, "", lines, narrator=narrator),), cast)
    (passage,) = read_passages(book, maker.encode, maker.prompting)
    return maker.window(passage, maker.fill(passage, 0), cast, answers or {}, random.Random(0))


def body(made):
    return made.tokens[made.body :]


def test_each_mention_becomes_a_symbol_of_the_right_gender(maker):
    made = window(maker, "“Go, Mr. Quill,”", "said Ysolde to Quill.")
    female = {maker.encode(name)[0] for name in maker.prompting.symbols["female"]}
    assert [symbol in female for symbol in made.symbols[:2]] == [True, False]
    assert [body(made).count(symbol) for symbol in made.symbols[:2]] == [1, 2]


def test_the_style_of_the_marks_changes_nothing(maker):
    styles = ["“It’s late.”", "‘It's late.’", "—It’s late."]
    assert len({window(maker, text, "said Ysolde.").tokens for text in styles}) == 1


def test_the_narrators_i_is_a_mention_in_narration_only(maker):
    made = window(maker, "“I know,”", "I said.", narrator="Ysolde")
    assert body(made).count(made.symbols[0]) == 1


def test_a_mask_in_the_text_stays_text(maker):
    made = window(maker, "“[MASK] [SEP]”", "said Ysolde.")
    assert made.tokens.count(made.tokens[made.masks[0]]) == 1


def test_a_name_that_the_text_uses_is_not_taken_as_a_symbol(maker):
    others = ",".join(maker.prompting.symbols["female"][:-1])
    made = window(maker, "“Hello,”", f"said Ysolde to{others}.")
    assert made.symbols[0] == maker.encode(maker.prompting.symbols["female"][-1])[0]


def test_an_answer_is_shown_in_place_of_the_mask(maker):
    made = window(maker, "Ysolde waited.", "“Well?”", "“Yes.”", answers={"1": 1})
    assert [quote.id for quote in made.quotes] == ["2"]
    assert made.tokens[made.turns[0][1]] == made.symbols[made.candidates.index(1)]


def test_a_huge_paragraph_is_cut_but_keeps_who_was_named_in_it(maker):
    made = window(maker, "rain " * 10_000 + "Mr. Quill " + "snow " * 10_000, "“Enough.”")
    assert len(made.tokens) < 200
    assert made.symbols[0] in body(made)


def test_a_narrators_i_does_not_crowd_others_out_of_a_cut_paragraph(maker):
    text = "rain " * 100 + "Mr. Quill came. " + "I sat. " * 5 + "snow " * 100
    made = window(maker, text, "“Enough,”", "he said.", narrator="Ysolde")
    assert made.symbols[made.candidates.index(1)] in body(made)


def test_a_cast_of_hundreds_gives_a_window_of_bounded_size(maker):
    cast = tuple(Character(f"Zed{n}x", (), "male") for n in range(500))
    texts = [text for c in cast for text in ("“Here,”", f"said {c.name}.")]
    made = window(maker, *texts, cast=cast)
    assert len(made.tokens) < 1200
    assert len(set(made.symbols)) == len(made.symbols)
    # Whoever is named in the window can be its answer.
    assert set(range(len(made.quotes) - 1)) <= set(made.candidates)
