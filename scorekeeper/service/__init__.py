"""Between the pure core and the store: the write path, caches, waking streams, import and export."""
