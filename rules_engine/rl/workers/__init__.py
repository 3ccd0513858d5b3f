"""The compiled inner loops of the environments. They know nothing of NumPy."""
