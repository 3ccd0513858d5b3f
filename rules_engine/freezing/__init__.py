"""What PyInstaller needs to freeze a host. It finds this through an entry point."""

import os


def hook_folders() -> list[str]:
    return [os.path.dirname(__file__)]
