"""Generates text with a language model of transformers, greedily.

python generate.py "The capital of France is" --time 2m
"""

import argparse

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, TextStreamer

import lowtune


def main() -> None:
    parser = argparse.ArgumentParser(description="Generates text greedily.")
    parser.add_argument("prompt")
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--tokens", type=int, default=50, help="how many to generate, at most")
    parser.add_argument("--time", help="to search for the prefill, and as long for the step")
    options = parser.parse_args()

    tokenizer = AutoTokenizer.from_pretrained(options.model)
    model = AutoModelForCausalLM.from_pretrained(options.model, dtype=torch.float32)
    prompt = tokenizer(options.prompt).input_ids
    decoder = lowtune.Decoder(model, max_tokens=len(prompt) + options.tokens - 1, time=options.time)

    printer = TextStreamer(tokenizer, skip_special_tokens=True)
    printer.put(torch.tensor(prompt))
    for token in decoder.stream(prompt):
        printer.put(torch.tensor([token]))
    printer.end()


if __name__ == "__main__":
    main()
