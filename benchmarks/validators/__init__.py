"""The contenders of validator_speed.py."""
