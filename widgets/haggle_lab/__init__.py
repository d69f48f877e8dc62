"""The Haggle lab: build a hand and watch every rule card react."""
