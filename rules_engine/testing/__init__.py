"""A test kit for plugin authors: `check_part` holds any part to its contract."""

from rules_engine.testing.check import ContractError, check_part

__all__ = ["ContractError", "check_part"]
