"""The web app and its commands."""
