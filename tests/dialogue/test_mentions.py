import pytest

from novelvoice.book import Character
from novelvoice.dialogue.mentions import MentionFinder

HALES = (
    Character("Richard Hale", ("Hale",), "male"),
    Character("Margaret Hale", ("Miss Hale",), "female"),
    Character("Maria Hale", ("Mrs. Hale",), "female"),
)
TOMS = (Character("Tom Pike", ("Tom",)), Character("Tom Reed", ("Tom",)))


def found(cast, text, language="en"):
    mentions = MentionFinder(cast, language, text).find(text)
    return [(text[m.start : m.end], cast[m.character].name) for m in mentions]


def test_titles_tell_relatives_apart():
    assert found(HALES, "Mr. Hale, Mrs. Hale and Miss Hale sat.") == [
        ("Mr. Hale", "Richard Hale"),
        ("Mrs. Hale", "Maria Hale"),
        ("Miss Hale", "Margaret Hale"),
    ]


def test_daughter_is_not_taken_for_a_mother_who_is_not_in_the_cast():
    assert found(HALES[:2], "Mrs. Hale sat.") == []


def test_families_and_places_are_not_mentions():
    assert found(HALES, "The Hales, the Hale girls and the Miss Hales went to Hale Park.") == []


def test_stranger_with_the_same_surname_is_not_a_mention():
    assert found(HALES, "Susan Hale wrote.") == []


def test_given_name_and_possessive_are_found_without_being_listed():
    assert found(HALES, "Margaret's hat") == [("Margaret", "Margaret Hale")]


def test_husbands_given_name_is_not_his_wifes():
    assert found((Character("Mrs. John Ashby", gender="female"),), "John came.") == []


def test_name_that_is_also_a_word_needs_its_capital():
    assert found((Character("Will"),), "Will will go.") == [("Will", "Will")]


def test_descriptions_need_no_capital():
    cast = (Character("The Old Woman"), Character("My Father"))
    assert [name for _, name in found(cast, "the old woman met my father, not her father")] == [
        "The Old Woman",
        "My Father",
    ]


def test_a_rank_stands_for_its_holder():
    cast = (Character("Count Orlo"), Character("Dr. Wren"), Character("Major Tull"))
    assert found(cast, "The count paid the doctor for the major part.") == [
        ("The count", "Count Orlo"),
        ("the doctor", "Dr. Wren"),
    ]


@pytest.mark.parametrize("more", [" Pell", " de Winter", " of Marn", "-palatine"])
def test_a_longer_title_is_not_the_holder_of_its_rank(more):
    cast = (Character("The Count Orlo"),)
    assert found(cast, f"the Count{more} met the Count I knew") == [("the Count", "The Count Orlo")]


@pytest.mark.parametrize("other", [Character("The Doctor"), Character("Bob", ("Doctor",))])
def test_an_alias_outranks_a_rank(other):
    text = "Dr. Wren left, and I gave the Doctor Ann's letter."
    assert [name for _, name in found((Character("Dr. Wren"), other), text)][1:] == [other.name]


def test_a_doctors_wife_is_not_the_doctor():
    assert found((Character("Doctor's Wife"),), "said the doctor") == []


@pytest.mark.parametrize("title", ["Duke", "Earl", "King", "Lady", "Aunt"])
def test_a_short_title_at_the_end_of_a_sentence_is_no_abbreviation(title):
    cast = (Character(f"The {title}"), Character("Ann"))
    assert [words for words, _ in found(cast, f"said the {title}. Ann sat")] == [
        f"the {title}",
        "Ann",
    ]


def test_shared_alias_goes_to_whoever_was_named_last():
    names = [name for _, name in found(TOMS, "Tom Reed came. Tom sat. Tom Pike came. Tom stood.")]
    assert names == ["Tom Reed", "Tom Reed", "Tom Pike", "Tom Pike"]


def test_shared_alias_returns_to_its_usual_owner_long_after_a_namesake_left():
    text = "Tom Pike came. Tom Pike sat. Tom Reed called. " + "It rained. " * 2000 + "Tom woke."
    assert found(TOMS, text)[-1] == ("Tom", "Tom Pike")


def test_one_character_alias_is_not_found_inside_words():
    cast = (Character("金秀", ("秀",)),)
    assert found(cast, "那个秀才很优秀。秀笑了，他对秀说。", "zh") == [("秀", "金秀")] * 2


def test_longest_chinese_alias_wins():
    cast = (Character("张三"), Character("张三丰"))
    assert [name for _, name in found(cast, "张三丰看着张三。", "zh")] == ["张三丰", "张三"]
