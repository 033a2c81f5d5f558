"""The process that serves the app, and the routes that need no page."""
