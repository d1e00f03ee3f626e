"""A pydantic model as a server enforces it, and as a language model reads it. Neither form can be recursive."""

import json
from functools import cache
from typing import Any

from pydantic import BaseModel

Node = dict[str, Any]

# Strict servers reject these, or some of them; llama.cpp enforces them, which keeps a small model from rambling.
_BOUNDS = ("minLength", "maxLength", "minItems", "maxItems", "minimum", "maximum")
_NAMES = {"string": "text", "boolean": "true or false"}


@cache
def strict_schema(schema: type[BaseModel], *, bounded: bool) -> Node:
    """Every field required, no others allowed, and no keyword that strict mode rejects."""
    return _strict(_inlined(schema), ("type", "enum", *(_BOUNDS if bounded else ())))


@cache
def description(schema: type[BaseModel]) -> str:
    """Short, since a local model reads it slowly, and always the same, so that it stays in the prefix cache."""
    lines = [f"{name}: {_explained(field)}" for name, field in _inlined(schema)["properties"].items()]
    return "\n".join(["Answer with one JSON object only. Its keys:", *lines])


def _inlined(schema: type[BaseModel]) -> Node:
    root = schema.model_json_schema()

    def inline(node: Node) -> Node:
        node = dict(node)
        if reference := node.pop("$ref", None):
            # A class's docstring is written for programmers.
            node = {**root["$defs"][reference.rpartition("/")[2]], "description": "", **node}
        if "const" in node:
            node["enum"] = [node.pop("const")]
        if options := node.pop("oneOf", None) or node.get("anyOf"):
            node["anyOf"] = [inline(option) for option in options]
        if "items" in node:
            node["items"] = inline(node["items"])
        if "properties" in node:
            node["properties"] = {name: inline(field) for name, field in node["properties"].items()}
        return node

    return inline(root)


def _strict(node: Node, keywords: tuple[str, ...]) -> Node:
    strict = {keyword: node[keyword] for keyword in keywords if keyword in node}
    if "anyOf" in node:
        # llama.cpp reads a length only beside the type that it bounds.
        length = {"maxLength": strict.pop("maxLength")} if "maxLength" in strict else {}
        options = [option | length if option.get("type") == "string" else option for option in node["anyOf"]]
        strict["anyOf"] = [_strict(option, keywords) for option in options]
    if "items" in node:
        strict["items"] = _strict(node["items"], keywords)
    if "properties" in node:
        fields = {name: _strict(field, keywords) for name, field in node["properties"].items()}
        strict |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return strict


def _explained(node: Node) -> str:
    return f"{_kind(node)} ({node['description']})" if node.get("description") else _kind(node)


def _kind(node: Node) -> str:
    if "enum" in node:
        return "|".join(json.dumps(value, ensure_ascii=False) for value in node["enum"])
    if "anyOf" in node:
        return " or ".join(map(_kind, node["anyOf"]))
    if "items" in node:
        return f"list of {_kind(node['items'])}"
    if "properties" in node:
        return "{" + ", ".join(f"{name}: {_explained(field)}" for name, field in node["properties"].items()) + "}"
    kind: str = node.get("type", "anything")
    if "minimum" in node and "maximum" in node:
        return f"{kind} {node['minimum']:g} to {node['maximum']:g}"
    return _NAMES.get(kind, kind)
