"""Streamlit only: one short script for each page."""
