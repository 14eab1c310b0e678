"""The places where the engine runs. A host moves its messages and answers."""
