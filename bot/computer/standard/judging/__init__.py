"""What a sketched position is worth: what it pays now, and what self-play has shown that it will come to."""
