"""Each piece of the published method, against a small worked example."""

import json
import random

import pytest
import torch
from safetensors.torch import load_file

from novelvoice.book import Character
from novelvoice.speakers.fitting import fit
from novelvoice.speakers.method import Job
from novelvoice.speakers.paper.course import PaperCourse, labelled_items
from novelvoice.speakers.paper.method import PaperSpc
from novelvoice.speakers.paper.model import PaperModel, context_loss, pooled_states, ranking_loss
from novelvoice.speakers.paper.settings import SETTINGS, WEIGHTS, PaperSettings
from novelvoice.speakers.sentences import read_text
from novelvoice.stages.evaluate import with_speakers

ROWS = [
    "李山走来。",
    "王兰“你好。”",
    "王兰问：",
    "王兰“去哪儿？”",
    "李山笑了。",
    "李山“镇上。”",
    "“好。”",
]
CPU = torch.device("cpu")


@pytest.fixture
def settings(tiny_bert):
    return lambda **changes: PaperSettings(language="zh", encoder=tiny_bert, **changes)


def shown(model, context):
    words = len(model.tokenizer)
    return "".join(
        f"C{token - words + 1}" if token >= words else model.tokenizer.convert_ids_to_tokens(token)
        for token in context.tokens
    )


def test_names_become_symbols_in_order_and_three_quotes_get_the_prompt(settings, place):
    model = PaperModel(settings())
    context = model.maker.context(place(ROWS, 3)[1])
    prompt = "（[MASK]说了这句话）"
    assert shown(model, context) == (
        f"[CLS]C1走来。「你好。」{prompt}C2问：「去哪儿？」{prompt}C1笑了。「镇上。」{prompt}「好。」[SEP]"
    )
    assert context.candidates == (1, 0)
    assert [quote for _, quote in context.neighbours] == ["1", "5"]


@pytest.mark.parametrize(("without", "prompts"), [("mmc", 3), ("auxiliary", 1), ("prompt", 0)])
def test_an_ablation_takes_its_prompts_away(settings, place, without, prompts):
    model = PaperModel(settings(without=without))
    assert shown(model, model.maker.context(place(ROWS, 3)[1])).count("[MASK]") == prompts


def test_the_context_is_21_sentences_and_its_symbols_are_its_own(settings, place):
    rows = [
        "李山走来。",
        "赵海走来。",
        *["雨停了。"] * 9,
        "“好。”",
        *["天黑了。"] * 9,
        "王兰笑了。",
        "李山笑了。",
    ]
    model = PaperModel(settings())
    context = model.maker.context(place(rows, 11)[1])
    assert shown(model, context).count("。") == 21
    assert context.candidates == (2, 0)


def test_a_long_context_is_cut_from_its_ends(settings, place):
    rows = ["李山" + "走" * 600 + "，王兰问：", "“去哪儿？”", "赵海" + "笑" * 600 + "。"]
    model = PaperModel(settings())
    context = model.maker.context(place(rows, 1)[1])
    assert 480 < len(context.tokens) <= 512
    assert "C1问：「去哪儿？」（[MASK]说了这句话）C2笑" in shown(model, context)


def test_a_brief_context_keeps_every_name_and_the_narration_beside_the_quote(settings, place):
    rows = ["雨停了，李山走来了。", "天黑了，王兰笑了问：", "“你去哪儿，赵海，镇上？”"]
    model = PaperModel(settings(brief=5, without="prompt"))
    context = model.maker.context(place(rows, 2)[1])
    assert shown(model, context) == "[CLS]雨停了C1了。天黑了，C2笑了问：「你去C3？」[SEP]"


def test_there_are_fifty_symbols_and_no_more(settings, chinese):
    cast = tuple(Character(f"Name{a}{b}") for a in "abcdef" for b in "abcdefghij")
    text = read_text(chinese(["，".join(c.name for c in cast), "“好。”"], cast))
    model = PaperModel(settings())
    assert model([model.maker.context(text.places["1"])])[0].shape == (1, 50)


def test_the_mask_passes_through_the_pretrained_transform_and_a_new_decoder(
    settings, place, tiny_bert, monkeypatch
):
    monkeypatch.setattr("novelvoice.speakers.paper.model.fast_dtype", lambda _: torch.float32)
    model = PaperModel(settings()).eval()
    context = model.maker.context(place(ROWS, 3)[1])
    table = torch.cat([model.encoder.get_input_embeddings().weight, model.symbols])
    state = model.encoder.bert(inputs_embeds=table[list(context.tokens)][None])[0][0, context.mask]
    stored = {
        name.removeprefix("cls.predictions.transform."): weight
        for name, weight in load_file(f"{tiny_bert}/model.safetensors").items()
    }
    dense = torch.nn.functional.gelu(stored["dense.weight"] @ state + stored["dense.bias"])
    normed = (dense - dense.mean()) / dense.std(correction=0)
    decoder = model.encoder.get_output_embeddings()
    assert decoder.weight.shape == (50, 16)
    torch.testing.assert_close(model([context])[0][0], decoder(normed)[:2])


def test_the_ranking_loss_has_a_margin_of_one_averaged_over_the_wrong_candidates():
    assert ranking_loss(torch.tensor([2.0, 1.5, 0.0, 3.0]), 0) == pytest.approx((0.5 + 0 + 2) / 3)
    assert ranking_loss(torch.tensor([2.0]), 0) == 0


def test_mmc_hides_half_of_the_adjacent_names_that_stand_elsewhere_too(settings, place):
    maker, chance = PaperModel(settings()).maker, random.Random(1)
    context = maker.context(place(ROWS, 3)[1])
    hidden = [s for _ in range(400) for s in maker.hide_mentions(context, chance).hidden]
    # 王兰 is named only in the sentence before, and the first 李山 is not adjacent.
    assert set(hidden) == {context.symbols[2]}
    assert 170 < len(hidden) < 230


def test_nusc_and_mmc_each_weigh_three_tenths(settings, place):
    model = PaperModel(settings())
    context = model.maker.hide_mentions(model.maker.context(place(ROWS, 3)[1]), random.Random(1))
    assert "[MASK]笑了" in shown(model, context)
    scores = torch.tensor([[0.0, 0.5], [1.0, 0.0], [0.0, 0.0], [0.0, 3.0]])
    assert context_loss(context, scores, 1, [1, 0]) == pytest.approx(0.5 + 0.3 * 1.5 + 0.3 * 4)
    assert context_loss(context, scores, 1, [None, 0]) == pytest.approx(0.5 + 0.3 * 1 + 0.3 * 4)


def test_labels_decide_no_prompt_and_an_absent_speaker_stays_an_item(settings, chinese):
    maker = PaperModel(settings()).maker
    plain = list(labelled_items([chinese(ROWS)], maker))
    absent = list(labelled_items([chinese([*ROWS[:5], "赵海“镇上。”", ROWS[6]])], maker))
    assert [item.context for item in absent] == [item.context for item in plain]
    assert (absent[1].neighbours, absent[2].speaker) == ((1, None), None)


def test_without_the_prompt_a_candidate_pools_the_quote_a_mention_and_the_gap(settings, place):
    context = PaperModel(settings(without="prompt")).maker.context(place(ROWS, 3)[1])
    positions = torch.arange(len(context.tokens), dtype=torch.float)[:, None]
    assert context.utterance == (13, 19)
    assert pooled_states(context, positions).tolist() == [[18, 19, 0], [18, 10, 12]]


def test_the_default_schedule_is_the_papers(settings, chinese):
    course = PaperCourse([chinese(ROWS)], [], settings(), CPU)
    course.learn(2)
    assert course.steps == 50
    assert type(course.optimizer) is torch.optim.Adam
    assert [group["lr"] for group in course.optimizer.param_groups] == [2e-5 * 0.98**2] * 2
    assert all(weight.requires_grad for weight in course.weights.values())


@pytest.mark.parametrize("without", [None, "prompt"])
def test_it_learns_and_the_best_epoch_on_dev_is_the_one_in_use(settings, chinese, here, without):
    book = chinese(ROWS)
    fast = settings(without=without, epochs=25, rate=0.01, thrifty=True)
    fit(PaperCourse([book], [book], fast, CPU), here, lambda *_: None)
    result = json.loads((here / SETTINGS).read_text())
    assert result["dev_accuracy"] == 1
    assert result["best_epoch"] < 25
    guesses = PaperSpc(here, "zh", "cpu").attribute(Job(with_speakers(book, {})))
    assert [guesses[quote].speaker for quote in "135"] == ["王兰", "王兰", "李山"]


def test_an_interrupted_run_goes_on_for_more_epochs_to_the_same_weights(settings, chinese, here):
    def run(name, report=lambda *_: None, epochs=3):
        fit(
            PaperCourse([chinese(ROWS)], [], settings(epochs=epochs, batch=2), CPU),
            here / name,
            report,
        )
        return load_file(here / name / WEIGHTS)

    def stop(step, *_):
        if step == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run("resumed", stop, epochs=2)
    torch.testing.assert_close(run("resumed"), run("whole"), rtol=0, atol=0)
