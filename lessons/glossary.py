"""The page of notation and terms, which every lesson links to."""

from pathlib import Path

GLOSSARY = Path(__file__).with_suffix(".md").read_text(encoding="utf-8")
