"""Catalogues as they are kept: importing, export, and the snapshot that ranking reads."""
