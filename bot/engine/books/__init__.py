"""Rules files: finding the shipped ones, reading uploaded ones, and checking both."""
