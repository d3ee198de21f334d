import csv
import json

import pytest
import torch
from safetensors.torch import load_file
from transformers import AutoConfig, AutoModelForMaskedLM, AutoTokenizer

import novelvoice
from novelvoice import NovelvoiceError
from novelvoice.speakers.adapter import WEIGHTS, encoder_folder, open_adapter
from novelvoice.stages.corpora import read_corpora

SPEECHES = [
    ("Is the kettle on?", " asked Ada.", "Ada", "Explicit"),
    ("It has boiled dry,", " said Mr. Pym.", "Pym", "Explicit"),
    ("Then fill it again.", "", "Ada", "Implicit"),
    ("I suppose I must,", " he said.", "Pym", "Anaphoric"),
]
SENTENCES = (
    ["雨停了。"] * 9 + ["王小兰问：", "“你去哪儿？”", "“去镇上。”", "李大山说。"] + ["天黑了。"] * 9
)


@pytest.fixture(autouse=True)
def private_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("novelvoice.stages.evaluate.user_cache_path", lambda _: tmp_path / "cache")


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)


@pytest.fixture
def pdnc(here):
    folder = here / "pdnc" / "Kettle"
    folder.mkdir(parents=True)
    text = "Ada came into the kitchen, where Mr. Pym was reading the paper.\n\n"
    rows = [("quoteByteSpans", "speaker", "quoteType")]
    for words, tag, speaker, category in SPEECHES:
        rows.append(([[len(text) + 1, len(text) + 1 + len(words)]], speaker, category))
        text += f'"{words}"{tag}\n\n'
    (folder / "novel_text.txt").write_text(text)
    write_csv(folder / "quotation_info.csv", rows)
    people = [("Ada", {"Ada"}, "F"), ("Mr. Pym", {"Pym"}, "M"), ("_group", ["_group"], "X")]
    write_csv(folder / "character_info.csv", [("Main Name", "Aliases", "Gender"), *people])
    return folder.parent


@pytest.fixture
def wp(here):
    (here / "name_list.txt").write_text("0 王小兰 小兰\n1 李大山\n", encoding="utf-8")
    rows = []
    for index, speaker in enumerate(["王小兰", "李大山"]):
        rows += [f"Instance index: {index}", *SENTENCES[index : index + 21]]
        rows += [f"Speaker: {speaker}", f"Speaker index: {index}", "Category: explicit", ""]
    (here / "dev_unsplit.txt").write_bytes("\r\n".join(rows).encode())
    return here / "dev_unsplit.txt"


def small_encoder(language, folder):
    """The shipped adapter's architecture and vocabulary, with a few random weights."""
    source = encoder_folder(open_adapter(None, language).settings.encoder)
    config = AutoConfig.from_pretrained(source)
    config.update({"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2})
    torch.manual_seed(0)
    AutoModelForMaskedLM.from_config(config).save_pretrained(folder)
    AutoTokenizer.from_pretrained(source).save_pretrained(folder)
    return str(folder)


@pytest.mark.parametrize("given", ["list", "nothing"])
def test_pdnc_is_scored_from_raw_text_by_novel_and_category(pdnc, given):
    result = novelvoice.evaluate([pdnc], given=given)
    assert (result.overall.items, result.overall.accuracy, result.overall.coverage) == (4, 1, 1)
    assert list(result.by_novel) == ["Kettle"]
    assert result.by_category["explicit"].items == 2


def test_wp_and_jy_are_scored(wp, here):
    item = {"id": "书_1", "context": "".join(SENTENCES), "question": "“去镇上。”", "answer": "大山"}
    (here / "dev.jsonl").write_text(json.dumps(item) + "\n")
    (here / "书_answers.txt").write_text("0 王小兰\n1 李大山 大山\n", encoding="utf-8")
    result = novelvoice.evaluate([wp, "dev.jsonl"])
    assert [(score.items, score.accuracy) for score in result.by_novel.values()] == [(2, 1), (1, 1)]


def test_a_wp_row_that_holds_a_tag_is_split_and_keeps_its_label(wp):
    rows = wp.read_text(encoding="utf-8").replace("“去镇上。”", "“去镇上。”他说。“你呢？”")
    wp.write_text(rows, encoding="utf-8")
    (corpus,) = read_corpora([wp], "list")
    quotes = {quote.id: quote.text for quote in corpus.book.quotes()}
    assert list(quotes.values()) == ["“你去哪儿？”", "“去镇上。”", "“你呢？”"]
    assert quotes[corpus.labels[1].line] == "“去镇上。”"


@pytest.mark.parametrize(("language", "corpus", "kept"), [("en", "pdnc", 10), ("zh", "wp", 50)])
def test_an_interrupted_run_goes_on_to_the_same_weights(request, here, language, corpus, kept):
    data = [request.getfixturevalue(corpus)]
    choices = {"encoder": small_encoder(language, here / "small"), "steps": kept + 2}
    novelvoice.train(data, "whole", **choices)
    steps = []

    def stop_once(task, done, total):
        steps.append(done)
        if steps.count(kept + 1) == 1 and done == kept + 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        novelvoice.train(data, "resumed", progress=stop_once, **choices)
    novelvoice.train(data, "resumed", progress=stop_once, **choices)
    assert steps[-3:] == [0, kept + 1, kept + 2]
    whole, resumed = (load_file(here / name / WEIGHTS) for name in ("whole", "resumed"))
    torch.testing.assert_close(resumed, whole)
    assert all(weight.any() for weight in whole.values())
    with pytest.raises(NovelvoiceError, match="other data or settings"):
        novelvoice.train(data, "resumed", **{**choices, "steps": 13})


def test_a_tracker_learns_on_any_encoder(wp, here):
    novelvoice.train([wp], "mine", encoder=small_encoder("zh", here / "small"), steps=30)
    assert novelvoice.evaluate([wp], model="mine").overall.accuracy == 1


def test_the_shipped_chinese_adapter_can_be_tuned(wp, here):
    novelvoice.train([wp], "tuned", steps=3)
    before, after = (
        load_file(f / WEIGHTS) for f in (open_adapter(None, "zh").folder, here / "tuned")
    )
    assert any((before[name] != after[name]).any() for name in before)
    assert novelvoice.evaluate([wp], model="tuned").overall.accuracy == 1


def test_attribute_uses_an_adapter_tuned_on_a_corrected_project(attributed, line_with):
    novelvoice.assign(attributed, line_with(attributed, "Again, boy").id, "Captain Rudd")
    novelvoice.train([attributed.folder], "tuned", steps=1)
    assert novelvoice.attribute(attributed, model="tuned").chapters_redone == 2
    assert line_with(attributed, "By ten months").speaker == "Nora Whitlock"


def test_unlabelled_or_mixed_data_is_refused(ferry, pdnc, wp):
    with pytest.raises(NovelvoiceError, match="no labelled quotes"):
        novelvoice.train([ferry.folder], "mine")
    with pytest.raises(NovelvoiceError, match="one language at a time"):
        novelvoice.train([pdnc, wp], "mine")
