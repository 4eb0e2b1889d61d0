"""Training, storing and asking ID3 trees."""
