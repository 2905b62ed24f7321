"""The REST service and its widget, which need the extra `server`, and the tools for assistants, which need `mcp`."""
