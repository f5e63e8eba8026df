"""The lists, trees and graphs among the arguments of `--call`."""

from __future__ import annotations

import os
from itertools import zip_longest
from typing import Any, NamedTuple

from .channel import lock
from .current import send
from .files import NODE_FIELDS

LIST_FIELDS = ("children", "neighbors")
# A reference has taken the call, so a value that no node has was meant as a plain value.
IS_CALL_SOUND = bool(os.environ.pop("RECURTRACE_SOUND_CALL", ""))

# The nodes of the current call, each with its value.
made: list[tuple[object, object]] = []


class ListNode:
    def __init__(self, val: object = 0, next: object = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: object = 0, left: object = None, right: object = None) -> None:
        self.val, self.left, self.right = val, left, right


class Node:
    def __init__(self, val: object = 0, *links: object, **named: object) -> None:
        self.val = named.get("x", val)
        for field, link in zip_longest(NODE_FIELDS, links):
            link = named.get(field, link)
            setattr(self, field, [] if link is None and field in LIST_FIELDS else link)


class Graph(NamedTuple):
    """LeetCode's nodes, as `run/arguments.rs` describes them."""

    values: list[object]
    links: list[tuple[int, str, int]]

    def build(self, node_type: Any) -> Any:
        nodes = [make(value, node_type) for value in self.values]
        for node in nodes:
            for field in LIST_FIELDS:
                # A default of `[]` would be one list for all the nodes.
                if hasattr(node, field) and not getattr(node, field):
                    setattr(node, field, [])
        for node, field, other in self.links:
            if field in LIST_FIELDS:
                getattr(nodes[node], field).append(nodes[other])
            else:
                setattr(nodes[node], field, nodes[other])
        return nodes[0] if nodes else None


def make(value: object, node_type: Any) -> Any:
    made.append((value, node_type(value)))
    return made[-1][1]


def with_value(value: object) -> object:
    for known, node in made:
        if known == value:
            return node
    if IS_CALL_SOUND:
        return value
    with lock:
        send("F", 0, f"a0{value}".encode("utf-8", "replace"))
    os._exit(2)


def linked(items: list[Any], node_type: Any) -> Any:
    nodes = [make(item, node_type) for item in items]
    for node, following in zip_longest(nodes, nodes[1:]):
        node.next = following
    return nodes[0] if nodes else None


def level_order(items: list[Any], node_type: Any) -> Any:
    nodes = [None if item is None else make(item, node_type) for item in items]
    children = iter(nodes[1:])
    for parent in nodes:
        if parent is not None:
            parent.left, parent.right = next(children, None), next(children, None)
    return nodes[0] if nodes else None
