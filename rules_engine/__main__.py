"""`python -m rules_engine`."""

from rules_engine.cli.main import run

if __name__ == "__main__":
    run()
