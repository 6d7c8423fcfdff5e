"""Text, as people type it, becomes typed values. Pure."""
