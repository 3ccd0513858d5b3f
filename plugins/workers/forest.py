"""Disjoint sets of numbers, each named by its smallest member."""

from __future__ import annotations

from librt.vecs import vec
from mypy_extensions import i64


def find(parents: vec[i64], item: i64) -> i64:
    while parents[item] != item:
        parents[item] = parents[parents[item]]  # halving the path keeps long snakes cheap
        item = parents[item]
    return item


def unite(parents: vec[i64], a: i64, b: i64) -> None:
    a, b = find(parents, a), find(parents, b)
    parents[max(a, b)] = min(a, b)
