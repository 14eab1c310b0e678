"""Static pages, in which the engine runs in the reader's browser, in a Pyodide worker."""
