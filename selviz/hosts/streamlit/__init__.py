"""The Streamlit app: its session, widgets, sidebar panels and socket."""
