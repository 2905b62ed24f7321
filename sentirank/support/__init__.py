"""What every layer leans on: errors, progress, wording, and the plugin registry with its hooks."""
