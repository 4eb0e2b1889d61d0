"""The tree of questions: its shape, growing it, and carrying it between numberings."""
