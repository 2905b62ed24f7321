"""The Python API, which every interface calls."""
