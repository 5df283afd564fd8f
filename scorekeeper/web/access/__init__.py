"""Who gets in: the gate, the cookie, rate limits, and the addresses that phones can reach."""
