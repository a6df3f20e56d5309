"""Put strategies to the test: check, compare and grade."""
