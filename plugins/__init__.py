"""The built-in parts. They use the same hooks and the same public names as any plugin.

Each folder is one plugin. Its `__init__.py` holds the options, which is all that a designer
sees; the files beside it hold the workers, which are compiled.
"""
