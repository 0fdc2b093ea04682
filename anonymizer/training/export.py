"""torch to ONNX, and the weights back again for fine-tuning."""

import io
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.quantization.quant_utils import add_pre_process_metadata
from torch import Tensor, nn

from anonymizer.models.graphs import TABLE, mapped_tables, table_file

_SMALL = 4096
_TABLE = 200_000


def export(
    network: nn.Module,
    path: Path,
    inputs: Mapping[str, Tensor],
    outputs: list[str],
    dynamic_axes: Mapping[str, list[int]],
    *,
    levels: int = 127,
) -> None:
    """Write `network.forward(*inputs)`. Large `nn.Embedding`s become int8 in ±`levels`, matrices float16."""
    buffer = io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            network.eval(),
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes={
                name: {axis: f"{name}{axis}" for axis in axes} for name, axes in dynamic_axes.items()
            },
            opset_version=17,
            dynamo=False,
            # Folding would rename and reorder the weights that `load_weights` reads back.
            do_constant_folding=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    _shrink(model.graph, levels)
    _move_tables_out(model.graph, path)
    onnx.save(model, path)


def make_integer(path: Path) -> None:
    """Put a graph's LSTMs in int8: twice as fast, but scaled by the largest values in each batch."""
    with tempfile.TemporaryDirectory() as scratch:
        # The quantizer needs the weights as constants in ONNX's own order.
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.optimized_model_filepath = f"{scratch}/folded.onnx"
        onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
        folded = onnx.load(options.optimized_model_filepath)
    # Folding declares every operator set that this onnxruntime knows, and older ones refuse those.
    del folded.opset_import[:]
    folded.opset_import.extend(onnx.load(path).opset_import)
    add_pre_process_metadata(folded)
    # Seven bits, because eight overflow on processors without VNNI.
    quantize_dynamic(folded, path, op_types_to_quantize=["LSTM"], per_channel=True, reduce_range=True)


def stored_weights(path: Path) -> dict[str, Tensor]:
    """An exported graph's weights, under the names that they had in torch."""
    graph = onnx.load(path).graph
    stored = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    stored |= mapped_tables(path, (each.name for each in graph.input))
    weights = {}
    for stored_name, array in stored.items():
        name, _, form = stored_name.partition(":")
        if stored_name.endswith(TABLE):
            weights[name] = torch.tensor(array * stored[f"{name}:scale"])
        elif form != "scale":
            weights[name] = torch.tensor(array)
    # The exporter stores equal tensors once.
    copies = {node.output[0]: node.input[0] for node in graph.node if node.op_type == "Identity"}
    return weights | {name: weights[source] for name, source in copies.items() if source in weights}


def load_weights(network: nn.Module, path: Path) -> None:
    """Put an exported graph's weights into the module that it was exported from."""
    network.load_state_dict(stored_weights(path), strict=False)


def _shrink(graph: onnx.GraphProto, levels: int) -> None:
    nodes, weights = list(graph.node), []
    for tensor in graph.initializer:
        name, array = tensor.name, numpy_helper.to_array(tensor)
        readers = [node for node in nodes if name in node.input]
        if array.dtype != np.float32 or array.size < _SMALL:
            weights.append(numpy_helper.from_array(array, name))
        elif array.size >= _TABLE and array.ndim == 2 and all(node.op_type == "Gather" for node in readers):
            # Rare outliers are clipped, so that they do not cost every other row its precision.
            scale = (np.maximum(np.quantile(np.abs(array), 0.9999, axis=0), 1e-8) / levels).astype(np.float32)
            table = np.clip(np.rint(array / scale), -levels, levels).astype(np.int8)
            weights += (
                numpy_helper.from_array(table, name + TABLE),
                numpy_helper.from_array(scale, f"{name}:scale"),
            )
            for node in readers:
                rows, position = node.output[0], nodes.index(node)
                nodes[position : position + 1] = [
                    helper.make_node("Gather", [name + TABLE, node.input[1]], [f"{rows}:int8"]),
                    helper.make_node("Cast", [f"{rows}:int8"], [f"{rows}:float"], to=TensorProto.FLOAT),
                    helper.make_node("Mul", [f"{rows}:float", f"{name}:scale"], [rows]),
                ]
        else:
            weights.append(numpy_helper.from_array(array.astype(np.float16), f"{name}:half"))
            nodes.insert(0, helper.make_node("Cast", [f"{name}:half"], [name], to=TensorProto.FLOAT))
    graph.CopyFrom(helper.make_graph(nodes, graph.name, graph.input, graph.output, weights))


def _move_tables_out(graph: onnx.GraphProto, path: Path) -> None:
    for tensor in [each for each in graph.initializer if each.name.endswith(TABLE)]:
        np.save(table_file(path, tensor.name), numpy_helper.to_array(tensor))
        graph.input.append(helper.make_tensor_value_info(tensor.name, tensor.data_type, tensor.dims))
        graph.initializer.remove(tensor)
