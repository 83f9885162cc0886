"""Writes `network.Network` as int8 ONNX graphs, one per head, without PyTorch.

A graph reads posts of one length, and rounds each token on its own scale, so posts cannot affect each other.
"""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from classifiers.transformer.heads import head_depths
from classifiers.values import ModelError

# Seven bits: with eight, the sums overflow on processors that have AVX2 but not VNNI.
_LARGEST_WEIGHT = 63
_STEP, _ZERO = np.array(1 / 127, np.float32), np.array(128, np.uint8)
_FUSED = {"Gelu", "MatMulIntegerToFloat", "MultiHeadAttention", "SkipLayerNormalization"}


def build_stages(folder: Path, trained: Mapping[str, NDArray[Any]]) -> Iterator[bytes]:
    """The first takes token ids and the others the states before; each gives states, outputs and evidence."""
    weights = _Weights(folder, trained)
    depths = head_depths(weights.config["num_hidden_layers"])
    for head, (first, last) in enumerate(zip([0, *depths], depths, strict=False)):
        graph = _Graph(weights)
        states = "inputs" if head else graph.embed("inputs")
        for layer in range(first, last):
            states = graph.layer(states, f"encoder.layer.{layer}")
        outputs, evidence = graph.head(states, f"heads.{head}")
        yield graph.finish(TensorProto.FLOAT if head else TensorProto.INT64, [states, outputs, evidence])


class _Weights:
    def __init__(self, folder: Path, trained: Mapping[str, NDArray[Any]]) -> None:
        self.config = json.loads((folder / "config.json").read_bytes())
        if self.config.get("model_type", "bert") != "bert" or not (folder / "model.safetensors").exists():
            raise ModelError(f"The model in {folder} is not a BERT encoder with a model.safetensors.")
        self._file = safe_open(folder / "model.safetensors", "np")
        stored = self._file.keys()
        # Early checkpoints call a normalisation's weight and bias gamma and beta.
        self._names = {
            name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): name
            for name in stored
        }
        self._trained = {name.removeprefix("bert."): value for name, value in trained.items()}

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        value = self._trained[name] if name in self._trained else self._file.get_tensor(self._names[name])
        return value.astype(np.float32)

    def adapted(self, name: str) -> NDArray[np.float32]:
        change = self[f"{name}.up"] @ self[f"{name}.down"] if f"{name}.up" in self._trained else 0
        return self[f"{name}.weight"] + change


class _Graph:
    def __init__(self, weights: _Weights) -> None:
        self.weights = weights
        self.epsilon = weights.config.get("layer_norm_eps", 1e-12)
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def embed(self, ids: str) -> str:
        words = self.add("Gather", self.weights["embeddings.word_embeddings.weight"].astype(np.float16), ids)
        positions = self.weights["embeddings.position_embeddings.weight"]
        positions += self.weights["embeddings.token_type_embeddings.weight"][0]
        used = self.add("Slice", positions[None], np.array([0, 0]), self.add("Shape", ids))
        return self.normalise(self.add("Cast", words, to=TensorProto.FLOAT), used, "embeddings")

    def layer(self, states: str, name: str) -> str:
        inputs = self.linears(
            states, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        )
        attended = self.add(
            "MultiHeadAttention", *inputs, num_heads=self.weights.config["num_attention_heads"]
        )
        (attended,) = self.linears(attended, f"{name}.attention.output.dense")
        states = self.normalise(attended, states, f"{name}.attention.output")
        widened = self.add("Gelu", *self.linears(states, f"{name}.intermediate.dense"))
        (narrowed,) = self.linears(widened, f"{name}.output.dense")
        return self.normalise(narrowed, states, f"{name}.output")

    def head(self, states: str, name: str) -> tuple[str, str]:
        def exact_linear(inputs: str, part: str) -> str:
            product = self.add("MatMul", inputs, self.weights[f"{name}.{part}.weight"].T)
            return self.add("Add", product, self.weights[f"{name}.{part}.bias"])

        evidence = self.add("Transpose", exact_linear(states, "evidence"), perm=[0, 2, 1])
        weighted = self.add("MatMul", self.add("Softmax", evidence), states)
        first = self.add("Gather", states, np.array([0]), axis=1)
        return exact_linear(self.add("Concat", first, weighted, axis=2), "outputs"), evidence

    def linears(self, inputs: str, *names: str) -> Iterator[str]:
        sizes = self.add("ReduceMax", self.add("Abs", inputs), axes=[2])
        rounded = self.add("QuantizeLinear", self.add("Div", inputs, sizes), _STEP, _ZERO)
        for name in names:
            matrix = self.weights.adapted(name).T
            steps = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / _LARGEST_WEIGHT
            whole = np.round(matrix / steps).astype(np.int8)
            product = self.add("MatMulIntegerToFloat", rounded, whole, _STEP, steps, _ZERO)
            yield self.add("Add", self.add("Mul", product, sizes), self.weights[f"{name}.bias"])

    def normalise(self, inputs: str, skip: str, name: str) -> str:
        scale, shift = (self.weights[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        return self.add("SkipLayerNormalization", inputs, skip, scale, shift, epsilon=self.epsilon)

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        output = f"value{len(self.nodes)}"
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        domain = "com.microsoft" if operator in _FUSED else ""
        self.nodes.append(helper.make_node(operator, names, [output], domain=domain, **attributes))
        return output

    def finish(self, input_type: int, outputs: list[str]) -> bytes:
        graph = helper.make_graph(
            self.nodes,
            "stage",
            [helper.make_tensor_value_info("inputs", input_type, None)],
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs],
            self.constants,
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()

    def _constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return self.constants[-1].name
