"""What is taught. Nothing here knows of Streamlit."""
