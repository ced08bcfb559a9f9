"""The few source sentences that both checks read beside a sentence of the summary."""
