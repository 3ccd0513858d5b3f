"""Every benchmark, or the named ones: python tests/benchmarks [boards games release ...]."""

import subprocess
import sys
from pathlib import Path

for name in sys.argv[1:] or [
    "boards",
    "bots",
    "bundled",
    "clock",
    "frames",
    "games",
    "generating",
    "growth",
    "hosting",
    "levels",
    "publishing",
    "release",
    "scaling",
    "solving",
]:
    print(f"\n{name}", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py")], check=True)
