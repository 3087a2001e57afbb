"""Where SGLang keeps its parser."""
