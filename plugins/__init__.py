"""The built-in parts. They use the same hooks and the same public names as any plugin.

Each folder is one plugin, whose `__init__.py` registers its parts. A part is a module with its
options, which are all that a designer sees. Its `bind` makes a worker, and `workers/` is compiled.
"""
