"""Download HuggingFaceTB/SmolLM2-135M-Instruct and write it as a GGUF file for llama.cpp."""

import json
import struct
import sys
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

REPOSITORY = "HuggingFaceTB/SmolLM2-135M-Instruct"
Tensor = NDArray[np.float32]


def download(name: str) -> Path:
    return Path(hf_hub_download(REPOSITORY, name))


def settings(name: str) -> Any:
    return json.loads(download(name).read_text())


def tensors() -> dict[str, Tensor]:
    """Reads the safetensors file. NumPy has no bfloat16, which is the top half of a float32."""
    data = download("model.safetensors").read_bytes()
    (size,) = struct.unpack("<Q", data[:8])
    header = json.loads(data[8 : 8 + size])
    header.pop("__metadata__", None)
    found = {}
    for name, entry in header.items():
        if entry["dtype"] != "BF16":
            sys.exit(f"{name} is {entry['dtype']}, and only BF16 is read")
        start, end = (8 + size + offset for offset in entry["data_offsets"])
        halves = np.frombuffer(data[start:end], dtype="<u2").astype(np.uint32)
        found[name] = (halves << 16).view(np.float32).reshape(entry["shape"])
    return found


def interleaved(weights: Tensor, heads: int) -> Tensor:
    """llama.cpp rotates neighbouring rows of a head, where Transformers pairs its two halves."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_tokenizer(writer: gguf.GGUFWriter, config: Any) -> None:
    tokenizer = settings("tokenizer.json")
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if t in special else gguf.TokenType.NORMAL for t in tokens])
    writer.add_token_merges([m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(settings("tokenizer_config.json")["chat_template"])


def main(output: Path) -> None:
    config = settings("config.json")
    heads, kv_heads = config["num_attention_heads"], config["num_key_value_heads"]
    draft = output.with_suffix(".draft")
    writer = gguf.GGUFWriter(draft, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(kv_heads)
    writer.add_rope_dimension_count(config["hidden_size"] // heads)
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    add_tokenizer(writer, config)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weights in tensors().items():
        if "q_proj" in name or "k_proj" in name:
            weights = interleaved(weights, heads if "q_proj" in name else kv_heads)
        theirs = names.get_name(name, try_suffixes=(".weight",))
        if theirs is None:
            sys.exit(f"llama.cpp has no tensor for {name}")
        writer.add_tensor(theirs, weights.astype(np.float16) if weights.ndim == 2 else weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    draft.replace(output)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: smollm_gguf.py OUTPUT.gguf")
    main(Path(sys.argv[1]))
