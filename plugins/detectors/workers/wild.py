"""Which keys are wild."""

from __future__ import annotations

from librt.vecs import vec


def wild_table(wild_keys: list[int]) -> vec[bool]:
    return vec[bool]([key in wild_keys for key in range(256)])
