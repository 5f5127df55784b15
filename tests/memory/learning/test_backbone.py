import numpy as np
import onnx.parser
import pytest
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from jacky_common import models as table
from jacky_common.settings import Settings
from jacky_memory import readiness, settings
from jacky_memory.language import embedder

# A stand-in with the inputs of Qwen3-Embedding's export. A token's state is the sum of the ids so far, and its place.
DECODER = """
<ir_version: 9, opset_import: ["" : 17]>
decoder (int64[1, N] input_ids, int64[1, N] attention_mask, int64[1, N] position_ids,
         float[B, 8, P, 128] "past_key_values.0.key") => (float[1, N, 1024] last_hidden_state)
<int64 one = {1}, int64[1] last = {2}, int64[6] pads = {0, 0, 0, 0, 0, 1022}> {
    sums = CumSum(input_ids, one)
    first = Unsqueeze(sums, last)
    second = Unsqueeze(position_ids, last)
    both = Concat<axis = 2>(first, second)
    numbers = Cast<to = 1>(both)
    last_hidden_state = Pad(numbers, pads)
}
"""


@pytest.mark.parametrize(
    ("given", "name"),
    [
        ({}, "multilingual-minilm"),
        ({"profile": "gpu"}, "qwen3-embedding-0.6b"),
        ({"profile": "gpu", "embedder": "off"}, None),
    ],
)
def test_the_profile_chooses_the_backbone(given, name):
    assert readiness.models_needed({"memory": Settings("memory", settings.MEMORY, given)}) == [name] * bool(name)
    assert name in (None, *table.table())


def test_a_decoder_is_read_at_its_end_mark_and_only_a_query_is_instructed(tmp_path):
    onnx.save(onnx.parser.parse_model(DECODER), tmp_path / "model.onnx")
    tokenizer = Tokenizer(models.WordLevel({"?": 0, "tea": 1, "Instruct": 2, "<end>": 3}, "?"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing(single="$A <end>", special_tokens=[("<end>", 3)])
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    embed = embedder.OnnxEmbedder(str(tmp_path))

    def slope(vector):
        assert (len(vector), np.linalg.norm(vector)) == (embedder.QWEN_DIMENSIONS, pytest.approx(1))
        return vector[0] / vector[1]

    assert slope(embed("tea tea")) == pytest.approx(5 / 2)
    assert slope(embed("tea " * 1000)) == pytest.approx((255 + 3) / 255)
    assert slope(embed.query("tea")) == pytest.approx(6 / len(tokenizer.encode(embedder.QWEN_QUERY.format(""))))
